//! The search for the hierarchy with the shortest description.
//!
//! Blocks are first merged, a few at a time, from one for each node down to one (Peixoto 2014). The stage that is
//! shortest by itself gets a hierarchy in the same way, and finer stages are put under it for as long as that pays.
//! Rounds of moves, merges and splits at every level then refine the whole.

use super::combinatorics::LOGARITHMS;
use super::hierarchy::{Hierarchy, without_gaps};
use super::moves::Search;
use super::multigraph::{Multigraph, count, renumber};
use super::prices::Prices;
use super::state::{Code, State};
use crate::base::disjoint_sets::DisjointSets;
use crate::base::random::Rng;
use crate::{Context, Result};

/// The share of blocks that a stage keeps while they have under so many nodes on average, in a graph of over so many.
const KEPT_AT_FIRST: f64 = 0.55;
const SMALL_BLOCK: usize = 6;
const FEW_NODES: usize = 100;
/// The temperature of each sweep in a round of refinement, in nats.
const TEMPERATURES: [f64; 5] = [1.0, 0.7, 0.4, 0.0, 0.0];
/// Prices are kept for every pair of blocks above, so a level has at most this many of those.
const MOST_PARENTS: usize = 4000;
/// A stage is past the best once it is longer than the one before, this many times running.
const RISES: usize = 3;
/// Fewer blocks than this get levels of their own making. More take those of a coarser stage, which is far quicker.
const MANY_BLOCKS: usize = 300;

/// How closely a search looks.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// First hierarchies for each unit of effort, of which the shortest is refined.
    pub starts: usize,
    /// The share of blocks that a stage of merges keeps.
    kept: f64,
    /// Sweeps after each stage.
    sweeps: usize,
    /// Rounds of refinement for each unit of effort, with degree correction and without.
    pub rounds: [usize; 2],
    /// The first round in which the levels above are built afresh.
    first_afresh: usize,
}

impl Schedule {
    /// Each later round would gain about a thousandth of the saving.
    const USUAL: Self = Self { starts: 2, kept: 0.75, sweeps: 2, rounds: [6, 3], first_afresh: 1 };
    /// This takes two thirds of the time and saves about 1% less, on co-authors with 120,000 edges.
    const BRISK: Self = Self { starts: 2, kept: KEPT_AT_FIRST, sweeps: 1, rounds: [4, 2], first_afresh: 4 };
    /// In a small, sparse network, two starts miss most of the structure about one time in sixteen.
    const SMALL: Self = Self { starts: 4, ..Self::USUAL };
    const SMALL_EDGES: usize = 5000;
    const BRISK_EDGES: usize = 200_000;
    /// The levels above are built afresh in one round of so many.
    const AFRESH: usize = 3;

    pub fn for_edges(edges: usize) -> Self {
        match edges {
            ..Self::SMALL_EDGES => Self::SMALL,
            Self::BRISK_EDGES.. => Self::BRISK,
            _ => Self::USUAL,
        }
    }

    pub fn is_afresh(&self, round: usize) -> bool {
        round.checked_sub(self.first_afresh).is_some_and(|since| since.is_multiple_of(Self::AFRESH))
    }
}

pub struct Fitter<'a> {
    pub rng: Rng,
    pub schedule: Schedule,
    pub context: &'a Context,
}

impl Fitter<'_> {
    /// A first hierarchy, by merging from these `blocks` on.
    pub fn agglomerated(&mut self, graph: &Multigraph, code: Code, blocks: Vec<u32>) -> Result<Hierarchy> {
        let mut stages = self.stages(graph, code, blocks)?;
        // Levels above only make more blocks worth having, so the search goes on from the best stage without any.
        let start = (0..stages.len()).min_by(|&a, &b| stages[a].length.total_cmp(&stages[b].length)).unwrap_or(0);
        stages.truncate(start + 1);
        let flat = stages.pop().expect("the coarsest stage is always there");
        let above = self.above(&graph.collapsed(&flat.levels[0]))?;
        let mut best = Hierarchy::under(graph, code, flat.levels[0].clone(), above).shorter(flat);
        for mut stage in stages.into_iter().rev() {
            let blocks = stage.levels.swap_remove(0);
            let above = self.above_within(&graph.collapsed(&blocks), best.above(&blocks))?;
            let nested = Hierarchy::under(graph, code, blocks, above);
            if nested.length > best.length {
                break;
            }
            best = nested;
        }
        Ok(best)
    }

    /// A first hierarchy for a graph of blocks.
    fn above(&mut self, graph: &Multigraph) -> Result<Hierarchy> {
        match graph.node_count() {
            1 => Ok(Hierarchy::NONE),
            2 => Ok(Hierarchy::flat(graph, Code::Multigraph, vec![0; 2])),
            nodes => self.agglomerated(graph, Code::Multigraph, (0..nodes as u32).collect()),
        }
    }

    /// A hierarchy for a graph of blocks. If they are many, it is these `levels`, with or without the lowest.
    fn above_within(&mut self, graph: &Multigraph, levels: Vec<Vec<u32>>) -> Result<Hierarchy> {
        self.context.check()?;
        let ([first, second, upper @ ..], MANY_BLOCKS..) = (&levels[..], graph.node_count()) else {
            return self.above(graph);
        };
        let grandparents = first.iter().map(|&parent| second[parent as usize]).collect();
        let without = Hierarchy::of(graph, Code::Multigraph, &without_gaps(grandparents, upper));
        if second.len() > MOST_PARENTS {
            return Ok(without);
        }
        Ok(without.shorter(Hierarchy::of(graph, Code::Multigraph, &levels)))
    }

    /// Ever fewer blocks, until they only get worse, and then one for each mode.
    fn stages(&mut self, graph: &Multigraph, code: Code, mut blocks: Vec<u32>) -> Result<Vec<Hierarchy>> {
        let nodes = graph.node_count();
        let mut coarsest: Vec<u32> = (0..nodes).map(|node| u32::from(!graph.same_mode(0, node))).collect();
        let (mut stages, fewest) = (Vec::new(), count(&coarsest));
        while count(&blocks) > fewest {
            let used = count(&blocks);
            let state = State::new(graph, code, blocks, used);
            let mut search = Search { state, prices: None, rng: &mut self.rng, context: self.context };
            if used < nodes {
                (0..self.schedule.sweeps).try_for_each(|_| search.sweep(0.0))?;
                stages.extend((code != Code::Multigraph || used <= MOST_PARENTS).then(|| search.state.flat()));
            }
            if stages.last_chunk::<{ RISES + 1 }>().is_some_and(|last| last.is_sorted_by(|a, b| a.length < b.length)) {
                break;
            }
            let is_early = used * SMALL_BLOCK > nodes && nodes > FEW_NODES;
            let kept = if is_early { KEPT_AT_FIRST } else { self.schedule.kept };
            let merges = search.best_merges()?;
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
        let mut slots = used + used / 4 + 2;
        if code == Code::Multigraph {
            slots = slots.min(used.max(MOST_PARENTS));
        }
        let mut prices = Prices::of(&graph.collapsed(&levels[0]), &levels[1..]);
        prices.parents.resize(slots, 0);
        let state = State::new(graph, code, levels[0].clone(), slots);
        let mut search = Search { state, prices: Some(prices), rng: &mut self.rng, context: self.context };
        search.split()?;
        search.merge()?;
        TEMPERATURES.into_iter().try_for_each(|temperature| search.sweep(temperature))?;

        // Blocks may have come and gone, and their ancestors with them.
        let parents = search.prices.map(|prices| prices.parents).unwrap_or_default();
        let mut upper = without_gaps(search.state.blocks, std::iter::once(&parents).chain(levels.iter().skip(2)));
        let blocks = upper.remove(0);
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
    let mut groups = DisjointSets::new(count(blocks));
    for &(_, block, other) in merges {
        wanted -= usize::from(wanted > 0 && groups.join([block, other]));
    }
    blocks.iter_mut().for_each(|block| *block = groups.root(*block));
    renumber(blocks);
}
