//! Betweenness on a sparse or nearly acyclic directed graph, from its [`ArcElimination`].
//!
//! Searches that run together reach each node of such a graph at many different levels. Here a batch of sources meets
//! each link once: distances go up the rising links and down the falling ones, and the links that prove to lie on a
//! shortest path then carry the counts forward and the shares back.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8, u16x32};

use super::flow::{Row, Sums};
use super::problem::Problem;
use crate::algo::Progress;
use crate::algo::elimination::{ArcElimination, Budget, FAR, Fork, Link, MOST_FILL, MOST_TASKS};
use crate::algo::masks::mask;
use crate::algo::pieces::Solved;
use crate::algo::tasks::interleaved;
use crate::graph::Node;
use crate::{Context, Result};

const LANES: usize = 32;
const VECTORS: usize = LANES / 8;
/// A task has a sum for every link, which this many batches make worth while.
const FEWEST_BATCHES: usize = 4;
/// Rough timings, in nanoseconds, of a search's visit to a node and to each of its arcs.
const SEARCH: [f64; 2] = [16.0, 2.5];
/// Likewise of a pass, for each node and link that it meets, and for each that it reaches.
const MET: [f64; 2] = [3.0, 1.2];
const REACHED: [f64; 2] = [12.0, 5.0];
/// The share of the searches' time that may go on an elimination.
const MOST_SPENT: f64 = 0.4;
/// In a small world, no path is longer than this many times the logarithm of the nodes.
const SHALLOW: u32 = 4;
/// Path counts must stay well within `f64`, and their inverses too.
const MOST_PATHS: f64 = 1e280;

/// Each node of a weak component with its score; `None` if searching is cheaper, or a count or length is too large.
pub(super) fn scores(
    problem: &Problem<'_>,
    piece: &Range<Node>,
    progress: Progress<'_>,
    context: &Context,
) -> Result<Solved<f64>> {
    let Some(graph) = &eliminated(problem, piece, context)? else { return Ok(None) };
    let is_source = |&node: &usize| problem.is_source[graph.originals[node] as usize];
    let sources: Vec<usize> = (0..piece.len()).filter(is_source).collect();
    let tasks = sources.chunks(LANES * sources.len().div_ceil(LANES * MOST_TASKS).max(FEWEST_BATCHES));
    let longest = graph.links.iter().map(|link| link.length).max().unwrap_or(0);
    // One more of each, for the steps that are no link.
    let zeros = || Sums { scores: vec![0.0; piece.len() + 1], shares: vec![0.0; graph.links.len() + 1] };
    let has_failed = AtomicBool::new(false);
    let work = |flow: &mut Flow<'_>, task: &[usize]| {
        let mut sums = zeros();
        for batch in task.chunks(LANES).take_while(|_| !has_failed.load(Relaxed)) {
            context.check()?;
            let fits = dispatch!(context.simd(), simd => flow.run(simd, batch, FAR - longest, &mut sums));
            has_failed.fetch_or(!fits, Relaxed);
            progress(batch.len() as f64 / sources.len() as f64);
        }
        Ok(sums)
    };
    let mut whole = zeros();
    let threads = problem.spare_bytes() / Flow::bytes(piece.len(), graph.links.len());
    context.sized_for(sources.len() * graph.links.len() / 8).at_most(threads).fold_with(
        interleaved(tasks.collect()),
        || Flow::new(graph, problem),
        work,
        |part| {
            whole.add(&part);
            Ok(())
        },
    )?;
    let Sums { mut scores, mut shares } = whole;
    for &Fork { node, before, after, whole } in graph.forks.iter().rev() {
        let (share, [into, out]) =
            (shares[whole as usize], [before, after].map(|link| graph.links[link as usize].paths));
        if share > 0.0 {
            shares[before as usize] += share * out;
            shares[after as usize] += share * into;
            scores[node as usize] += share * into * out;
        }
    }
    Ok((!has_failed.into_inner()).then(|| graph.originals.iter().copied().zip(scores).collect()))
}

/// The piece's elimination, if that beats searching.
fn eliminated(problem: &Problem<'_>, piece: &Range<Node>, context: &Context) -> Result<Option<ArcElimination>> {
    let sources: Vec<Node> = piece.clone().filter(|&node| problem.is_source[node as usize]).collect();
    let (batches, arcs) = (sources.len().div_ceil(LANES) as f64, problem.steps.outward.spans(piece).len());
    if sources.is_empty() || Flow::bytes(piece.len(), arcs) > super::MOST_LANE_BYTES {
        return Ok(None);
    }
    let trial = Trial::of(problem, piece, sources.iter().step_by(sources.len().div_ceil(LANES)));
    let price =
        |[node, link]: [f64; 2], [nodes, links]: [usize; 2]| batches * (node * nodes as f64 + link * links as f64);
    let by_search = price(SEARCH, trial.visited);
    let by_passes = |links: usize| price(MET, [piece.len(), links]) + price(REACHED, trial.reached);
    let budget = Budget {
        nanoseconds: (by_search - by_passes(arcs)).min(MOST_SPENT * by_search),
        links: (MOST_FILL as usize * arcs).min(u32::MAX as usize / 2),
        is_shallow: trial.depth <= SHALLOW * piece.len().ilog2(),
    };
    if budget.nanoseconds <= 0.0 {
        return Ok(None);
    }
    let graph = ArcElimination::of(problem.steps, piece, &problem.copies, &budget, context)?;
    Ok(graph.filter(|graph| by_passes(graph.links.len()) < by_search))
}

/// What one batch of searches meets, in nodes and their arcs.
#[derive(Default)]
struct Trial {
    /// Counting a node once for each level at which a source reaches it.
    visited: [usize; 2],
    reached: [usize; 2],
    depth: u32,
}

impl Trial {
    fn of<'a>(problem: &Problem<'_>, piece: &Range<Node>, sources: impl Iterator<Item = &'a Node>) -> Self {
        let (mut trial, outward) = (Self::default(), problem.steps.outward);
        let (mut seen, mut arriving) = (vec![0u32; piece.len()], vec![0u32; piece.len()]);
        let mut frontier: Vec<(Node, u32)> = (0..).zip(sources).map(|(lane, &node)| (node, 1 << lane)).collect();
        let mut touched = vec![0; piece.len() + 1];
        while !frontier.is_empty() {
            for &(node, lanes) in &frontier {
                let (seen, work) = (&mut seen[(node - piece.start) as usize], [1, outward.degree(node)]);
                for part in 0..2 {
                    trial.visited[part] += work[part];
                    trial.reached[part] += work[part] * usize::from(*seen == 0);
                }
                *seen |= lanes;
            }
            let mut count = 0;
            for (node, lanes) in frontier.drain(..) {
                for &next in outward.neighbors(node) {
                    let place = (next - piece.start) as usize;
                    let fresh = lanes & !seen[place];
                    touched[count] = next;
                    count += usize::from((arriving[place] == 0) & (fresh != 0));
                    arriving[place] |= fresh;
                }
            }
            let arrived = |&node: &Node| (node, std::mem::take(&mut arriving[(node - piece.start) as usize]));
            frontier.extend(touched[..count].iter().map(arrived));
            trial.depth += 1;
        }
        trial
    }
}

/// A length for each source.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lengths([u16; LANES]);

/// The lanes in which shortest paths go on from one row to another.
#[derive(Clone, Copy, Default)]
struct Step {
    from: u32,
    to: u32,
    lanes: u32,
    /// The node that they leave, and the link that they take; one past the last where they turn from rising to falling.
    node: Node,
    link: u32,
}

/// One thread's space for passes.
struct Flow<'a> {
    graph: &'a ArcElimination,
    problem: &'a Problem<'a>,
    lengths: Vec<Lengths>,
    /// A row for all paths to each node, and then one for the paths that only rise to each of the `lineage`.
    rows: Vec<Row<VECTORS>>,
    /// The nodes that links lead up to from the sources, ascending.
    lineage: Vec<usize>,
    /// For each node of the lineage, its second row and the lanes in which a shortest path only rises to it.
    risen: Vec<[u32; 2]>,
    /// The lane of which each node is the source, as a bit.
    own_lanes: Vec<u32>,
    /// The nodes that sources reach, and in which lanes.
    reached: Vec<[u32; 2]>,
    rising_steps: Vec<Step>,
    /// Only the first `falls` count.
    falling_steps: Vec<Step>,
    falls: usize,
}

impl<'a> Flow<'a> {
    /// Roughly how much memory it takes.
    fn bytes(nodes: usize, links: usize) -> usize {
        nodes * (size_of::<Row<VECTORS>>() + size_of::<Lengths>() + 32) + links * (size_of::<Step>() + 8)
    }

    fn new(graph: &'a ArcElimination, problem: &'a Problem<'a>) -> Self {
        let nodes = graph.originals.len();
        Self {
            graph,
            problem,
            lengths: vec![Lengths([FAR; LANES]); nodes],
            rows: Vec::with_capacity(nodes + nodes / 2 + LANES),
            lineage: Vec::new(),
            risen: vec![[0; 2]; nodes],
            own_lanes: vec![0; nodes + 1],
            reached: Vec::new(),
            rising_steps: Vec::new(),
            falling_steps: vec![Step::default(); graph.links.len() + 1],
            falls: 0,
        }
    }

    /// Adds the pairs that begin at these ascending sources. Says whether no distance reached `too_far`, and every
    /// count fitted.
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, sources: &[usize], too_far: u16, sums: &mut Sums) -> bool {
        let mut source_weights = Row::<VECTORS>::ZERO.paths;
        for (lane, &source) in sources.iter().enumerate() {
            (self.lengths[source].0[lane], self.own_lanes[source]) = (0, 1 << lane);
            source_weights[lane / 8][lane % 8] = self.problem.source_weights[self.graph.originals[source] as usize];
        }
        self.rise(simd, sources[0]);
        let farthest = self.fall(simd);
        self.list_rising_steps(simd);
        for steps in [&self.rising_steps[..], &self.falling_steps[..self.falls]] {
            for step in steps {
                let [from, to] = step.rows(&mut self.rows);
                to.count(simd, from, step.ways(self.graph), step.lanes.into());
            }
        }
        let mut most_paths = f64x8::splat(simd, 0.0);
        for &[node, lanes] in &self.reached {
            let row = &mut self.rows[node as usize];
            let weight = self.problem.weights[self.graph.originals[node as usize] as usize];
            row.aim(simd, weight, &source_weights, (lanes & !self.own_lanes[node as usize]).into());
            for vector in 0..VECTORS {
                let paths = f64x8::load_array_ref(simd, &row.paths[vector]);
                most_paths += mask(simd, lanes, vector).select(paths, f64x8::splat(simd, 0.0));
            }
            self.lengths[node as usize].0 = [FAR; LANES];
        }
        self.share_out(simd, sums);
        sources.iter().for_each(|&source| self.own_lanes[source] = 0);
        farthest < too_far && most_paths.reduce_sum() < MOST_PATHS
    }

    /// Finds the shortest ways up from the sources, of which this is the first.
    #[inline(always)]
    fn rise<S: Simd>(&mut self, simd: S, first: usize) {
        self.lineage.clear();
        for node in first..self.lengths.len() {
            let own = u16x32::load_array_ref(simd, &self.lengths[node].0);
            if own.simd_eq(FAR).all_true() {
                continue;
            }
            self.risen[node] = [(self.lengths.len() + self.lineage.len()) as u32, self.own_lanes[node]];
            self.lineage.push(node);
            for &Link { upper, length, .. } in &self.graph.links[self.graph.rising(node)] {
                let known = &mut self.lengths[upper as usize].0;
                (own + length).min(u16x32::load_array_ref(simd, known)).store_array(known);
            }
        }
        self.rows.truncate(self.lengths.len());
        self.rows.resize(self.lengths.len() + self.lineage.len(), Row::ZERO);
    }

    /// Finds the distances and the falling steps, and returns the greatest distance.
    #[inline(always)]
    fn fall<S: Simd>(&mut self, simd: S) -> u16 {
        let (mut farthest, mut falls) = (u16x32::splat(simd, 0), 0);
        let (lengths, steps) = (&mut self.lengths[..], &mut self.falling_steps[..]);
        self.reached.clear();
        for node in (0..self.lineage[self.lineage.len() - 1] + 1).rev() {
            let (numbers, mut own) = (self.graph.falling(node), u16x32::load_array_ref(simd, &lengths[node].0));
            let links = &self.graph.links[numbers.clone()];
            for link in links {
                own = own.min(u16x32::load_array_ref(simd, &lengths[link.upper as usize].0) + link.length);
            }
            let is_unreached = own.simd_eq(FAR);
            if is_unreached.all_true() {
                continue;
            }
            for place in 0..links.len() {
                let Link { upper, length, .. } = links[place];
                let through = u16x32::load_array_ref(simd, &lengths[upper as usize].0) + length;
                let (lanes, link) = (through.simd_eq(own).to_bitmask() as u32, (numbers.start + place) as u32);
                steps[falls] = Step { from: upper, to: node as u32, lanes, node: upper, link };
                falls += usize::from(lanes != 0);
            }
            own.store_array(&mut lengths[node].0);
            farthest = is_unreached.select(farthest, farthest.max(own));
            self.rows[node].paths = Row::ZERO.paths;
            self.reached.push([node as u32, !(is_unreached.to_bitmask() as u32)]);
        }
        self.falls = falls;
        let mut lanes = [0; LANES];
        farthest.store_array(&mut lanes);
        lanes.into_iter().max().unwrap_or(0)
    }

    #[inline(always)]
    fn list_rising_steps<S: Simd>(&mut self, simd: S) {
        let (no_node, no_link) = (self.lengths.len() as Node, self.graph.links.len() as u32);
        self.rising_steps.clear();
        for &node in &self.lineage {
            let ([from, risen], own) = (self.risen[node], u16x32::load_array_ref(simd, &self.lengths[node].0));
            if risen == 0 {
                continue;
            }
            if self.own_lanes[node] != 0 {
                self.rows[from as usize].paths.as_flattened_mut()[self.own_lanes[node].trailing_zeros() as usize] = 1.0;
            }
            let mut end = self.rising_steps.len() + 1;
            let turn = Step { from, to: node as u32, lanes: risen, node: no_node, link: no_link };
            self.rising_steps.resize(end + self.graph.rising(node).len(), turn);
            for link in self.graph.rising(node) {
                let Link { upper, length, .. } = self.graph.links[link];
                let is_shortest = (own + length).simd_eq(u16x32::load_array_ref(simd, &self.lengths[upper as usize].0));
                let (lanes, [to, upper_risen]) =
                    (is_shortest.to_bitmask() as u32 & risen, &mut self.risen[upper as usize]);
                *upper_risen |= lanes;
                self.rising_steps[end] = Step { from, to: *to, lanes, node: node as Node, link: link as u32 };
                end += usize::from(lanes != 0);
            }
            self.rising_steps.truncate(end);
        }
    }

    /// Takes each pair's share back along the steps.
    #[inline(always)]
    fn share_out<S: Simd>(&mut self, simd: S, sums: &mut Sums) {
        for steps in [&self.falling_steps[..self.falls], &self.rising_steps[..]] {
            for place in (0..steps.len()).rev() {
                let step = steps[place];
                let ([from, to], ways) = (step.rows(&mut self.rows), step.ways(self.graph));
                // A source does not lie between on its own paths.
                let own = step.lanes & self.own_lanes[step.node as usize];
                let mut share = from.share(simd, to, ways, (step.lanes ^ own).into());
                sums.scores[step.node as usize] += share * ways;
                if own != 0 {
                    share += to.shares.as_flattened()[own.trailing_zeros() as usize];
                }
                sums.shares[step.link as usize] += share;
            }
        }
    }
}

impl Step {
    #[inline(always)]
    fn rows<'a>(&self, rows: &'a mut [Row<VECTORS>]) -> [&'a mut Row<VECTORS>; 2] {
        rows.get_disjoint_mut([self.from as usize, self.to as usize]).expect("a step joins two rows")
    }

    /// How many paths it stands for.
    #[inline(always)]
    fn ways(&self, graph: &ArcElimination) -> f64 {
        graph.links.get(self.link as usize).map_or(1.0, |link| link.paths)
    }
}
