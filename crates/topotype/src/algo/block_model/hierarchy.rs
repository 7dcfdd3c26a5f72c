//! The search for the hierarchy with the shortest description.
//!
//! Blocks are first merged, a few at a time, from one for each node down to one (Peixoto 2014). The best stage is
//! chosen with its own hierarchy, found the same way. Rounds of moves, merges and splits at every level then refine it.

use super::combinatorics::LOGARITHMS;
use super::moves::Search;
use super::multigraph::{Multigraph, count, renumber};
use super::prices::Prices;
use super::state::{Code, State};
use crate::base::random::Rng;
use crate::{Context, Result};

/// The share of blocks that a stage keeps, and the share while blocks have under so many nodes on average.
const KEPT: f64 = 0.75;
const KEPT_AT_FIRST: f64 = 0.55;
const SMALL_BLOCK: usize = 6;
/// Sweeps after each stage.
const STAGE_SWEEPS: usize = 2;
/// The temperature of each sweep in a round of refinement, in nats.
const SCHEDULE: [f64; 5] = [1.0, 0.7, 0.4, 0.0, 0.0];
/// Prices are kept for every pair of blocks above, so a level has at most this many of those.
const MOST_PARENTS: usize = 4000;

/// Levels of blocks: each node's, then each of those blocks', and so on up to one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hierarchy {
    /// The levels, from the nodes up. Each numbers its blocks from 0.
    pub levels: Vec<Vec<u32>>,
    /// The description length, in nats.
    pub length: f64,
}

impl Hierarchy {
    /// These blocks, with at most one level above them.
    pub(super) fn flat(graph: &Multigraph, code: Code, blocks: Vec<u32>) -> Self {
        let above = match count(&blocks) {
            1 => Self { levels: Vec::new(), length: 0.0 },
            count => Self::flat(&graph.collapsed(&blocks), Code::Multigraph, vec![0; count]),
        };
        Self::under(graph, code, blocks, above)
    }

    fn under(graph: &Multigraph, code: Code, blocks: Vec<u32>, mut above: Self) -> Self {
        let slots = count(&blocks);
        let state = State::new(graph, code, blocks, slots);
        above.length += state.length();
        above.levels.insert(0, state.blocks);
        above
    }

    pub(super) fn shorter(self, other: Self) -> Self {
        if other.length < self.length { other } else { self }
    }
}

pub struct Fitter<'a> {
    pub rng: Rng,
    pub context: &'a Context,
}

impl Fitter<'_> {
    /// A first hierarchy, by merging from these `blocks` on.
    pub fn agglomerated(&mut self, graph: &Multigraph, code: Code, blocks: Vec<u32>) -> Result<Hierarchy> {
        let mut stages = self.stages(graph, code, blocks)?;
        // Levels above only make more blocks worth having, so the search goes up from the best stage without any.
        let start = (0..stages.len()).min_by(|&a, &b| stages[a].length.total_cmp(&stages[b].length)).unwrap_or(0);
        stages.truncate(start + 1);
        let mut best = stages[start].clone();
        for (tried, mut stage) in stages.into_iter().rev().enumerate() {
            let blocks = stage.levels.swap_remove(0);
            if count(&blocks) == graph.node_count() && code == Code::Multigraph {
                break;
            }
            let above = self.above(&graph.collapsed(&blocks))?;
            let nested = Hierarchy::under(graph, code, blocks, above);
            if tried > 0 && nested.length > best.length {
                break;
            }
            best = best.shorter(nested);
        }
        Ok(best)
    }

    /// A first hierarchy for a graph of blocks.
    fn above(&mut self, graph: &Multigraph) -> Result<Hierarchy> {
        match graph.node_count() {
            1 => Ok(Hierarchy { levels: Vec::new(), length: 0.0 }),
            2 => Ok(Hierarchy::flat(graph, Code::Multigraph, vec![0; 2])),
            nodes => self.agglomerated(graph, Code::Multigraph, (0..nodes as u32).collect()),
        }
    }

    /// Ever fewer blocks, down to one for each mode.
    fn stages(&mut self, graph: &Multigraph, code: Code, mut blocks: Vec<u32>) -> Result<Vec<Hierarchy>> {
        let nodes = graph.node_count();
        let mut coarsest: Vec<u32> = (0..nodes).map(|node| u32::from(!graph.same_mode(0, node))).collect();
        let (mut stages, fewest) = (Vec::new(), count(&coarsest));
        loop {
            let used = count(&blocks);
            if used == fewest {
                break;
            }
            let state = State::new(graph, code, blocks, used);
            let mut search = Search { state, prices: None, rng: &mut self.rng, context: self.context };
            for _ in 0..STAGE_SWEEPS {
                search.sweep(0.0)?;
            }
            let merges = search.best_merges()?;
            if used < nodes && (code != Code::Multigraph || used <= MOST_PARENTS) {
                stages.push(search.state.flat());
            }
            let kept = if used * SMALL_BLOCK > nodes && nodes > 100 { KEPT_AT_FIRST } else { KEPT };
            blocks = search.state.blocks;
            join(&mut blocks, &merges, used - ((kept * used as f64) as usize).max(fewest));
        }
        renumber(&mut coarsest);
        stages.push(Hierarchy::flat(graph, code, coarsest));
        Ok(stages)
    }

    /// One round of moves at every level. With `afresh`, new levels above are tried as well as the old.
    pub fn refined(&mut self, graph: &Multigraph, code: Code, levels: &[Vec<u32>], afresh: bool) -> Result<Hierarchy> {
        let used = count(&levels[0]);
        let slots = used + used / 4 + 2;
        let mut prices = Prices::of(&graph.collapsed(&levels[0]), &levels[1..]);
        prices.parents.resize(slots, 0);
        let state = State::new(graph, code, levels[0].clone(), slots);
        let mut search = Search { state, prices: Some(prices), rng: &mut self.rng, context: self.context };
        search.split()?;
        search.merge()?;
        for temperature in SCHEDULE {
            search.sweep(temperature)?;
        }
        let (mut blocks, parents) =
            (search.state.blocks, search.prices.map(|prices| prices.parents).unwrap_or_default());

        // Blocks may have come and gone, and their ancestors with them.
        let (mut old, mut upper) = (renumber(&mut blocks), Vec::new());
        for level in std::iter::once(&parents).chain(levels.iter().skip(2)) {
            if old.len() > 1 {
                upper.push(old.iter().map(|&block| level[block as usize]).collect::<Vec<_>>());
                old = renumber(upper.last_mut().expect("a level"));
            }
        }
        let collapsed = graph.collapsed(&blocks);
        let mut above = match collapsed.node_count() {
            ..=2 => self.above(&collapsed)?,
            _ => self.refined(&collapsed, Code::Multigraph, &upper, afresh && code != Code::Multigraph)?,
        };
        if afresh && collapsed.node_count() > 2 {
            above = above.shorter(self.above(&collapsed)?);
        }
        // A level that joins nothing only adds to the length.
        if code == Code::Multigraph && collapsed.node_count() == graph.node_count() {
            return Ok(above);
        }
        Ok(Hierarchy::under(graph, code, blocks, above))
    }
}

impl State<'_> {
    /// What [`Hierarchy::flat`] gives, without the work of collapsing the graph.
    fn flat(&self) -> Hierarchy {
        let (blocks, graph) = (self.sizes.len(), self.graph);
        let pairs = if graph.is_directed() { blocks * blocks } else { blocks * (blocks + 1) / 2 };
        let links = (0..graph.node_count()).flat_map(|node| graph.links[0].of(node)).map(|link| link[1] as usize);
        let ends = links.sum::<usize>() + graph.loops.iter().map(|&loops| loops as usize).sum::<usize>();
        let top = LOGARITHMS.multiset(pairs, ends * graph.links.len() / 2) + (blocks as f64).ln();
        Hierarchy { levels: vec![self.blocks.clone(), vec![0; blocks]], length: self.length() + top }
    }
}

/// Makes the first `wanted` of the merges that still join two groups, and renumbers.
fn join(blocks: &mut [u32], merges: &[(f64, u32, u32)], mut wanted: usize) {
    let mut leaders = Vec::from_iter(0..count(blocks) as u32);
    let leader = |leaders: &mut [u32], mut block: u32| {
        while leaders[block as usize] != block {
            leaders[block as usize] = leaders[leaders[block as usize] as usize];
            block = leaders[block as usize];
        }
        block
    };
    for &(_, block, other) in merges {
        let (block, other) = (leader(&mut leaders, block), leader(&mut leaders, other));
        if wanted > 0 && block != other {
            leaders[block as usize] = other;
            wanted -= 1;
        }
    }
    blocks.iter_mut().for_each(|block| *block = leader(&mut leaders, *block));
    renumber(blocks);
}
