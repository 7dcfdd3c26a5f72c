//! Betweenness: for each node, the shares of shortest paths through it, summed over ordered pairs.

mod blocks;
pub(crate) mod eliminated;
mod lanes;
mod problem;
mod ring;
mod single;

use std::ops::Range;

use fearless_simd::dispatch;

use super::batches::{self, Batch};
use super::chain::Chain;
use super::layout::{Layout, Steps};
use super::{Progress, pieces};
use crate::base::algebra::add_scaled;
use crate::base::stats::ratio;
use crate::graph::{Adjacency, Node};
use crate::{Context, Graph, Result};
use blocks::sort_by_degree;
use lanes::Lanes;
use problem::Problem;
use single::Single;

/// Above this many nodes, rows of 32 lanes outgrow a core's cache, and 16 are faster.
const MOST_NODES_FOR_WIDE_ROWS: usize = 3500;
/// Where one thread's lanes would take more memory than this, sources are searched one at a time.
const MOST_LANE_BYTES: usize = 400_000_000;
/// No more threads run than keep a job within this, or within twice what its graph takes.
const JOB_BYTES: usize = 1_000_000_000;
/// Each node's share of every ordered pair's shortest paths, summed, over (n - 1)(n - 2) (Freeman 1977).
///
/// Paths follow arcs. Brandes's (2001) searches take O(nm) time and O(n + m) memory; up to 32 run at once in SIMD lanes.
/// Without direction, trees, rings and maps take far less.
///
/// ```
/// # use topotype::{Context, Graph, algo::betweenness};
/// # let context = Context::default();
/// let graph = Graph::from_edges(3, &[[0, 1], [1, 2]], false, &context)?;
/// assert_eq!(betweenness::centrality(&graph, &context)?, [0.0, 1.0, 0.0]);
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn centrality(graph: &Graph, context: &Context) -> Result<Vec<f64>> {
    from_all(&Layout::of(graph, context)?, &|_| (), context)
}

/// [`centrality`] on a graph that is laid out already. The values are in the original's order.
pub(crate) fn from_all(layout: &Layout<'_>, progress: Progress<'_>, context: &Context) -> Result<Vec<f64>> {
    let search = if layout.arcs().is_some() { along_arcs } else { by_blocks };
    let (scores, others) = (search(layout, progress, context)?, layout.node_count() as f64 - 1.0);
    Ok(layout.restore(scores).into_iter().map(|score| ratio(score, others * (others - 1.0))).collect())
}

fn along_arcs(layout: &Layout<'_>, progress: Progress<'_>, context: &Context) -> Result<Vec<f64>> {
    let mut order: Vec<Node> = layout.adjacency.nodes().collect();
    let span = |part: &Range<Node>| part.start as usize..part.end as usize;
    for part in &layout.components {
        sort_by_degree(&mut order[span(part)], |node| layout.adjacency.degree(node));
    }
    let groups = layout.components.iter().map(|part| &order[span(part)]);
    let sorted = Layout::ordered(&layout.adjacency, layout.arcs(), groups, context)?;
    let problem = Problem { steps: sorted.steps(), weights: vec![1.0; order.len()] };
    Ok(sorted.restore(problem.search_all(&sorted.adjacency, &sorted.components, progress, context)?))
}

fn by_blocks(layout: &Layout<'_>, progress: Progress<'_>, context: &Context) -> Result<Vec<f64>> {
    let (blocks, mut scores) = blocks::split(layout, context)?;
    let problem = Problem { steps: Steps::symmetric(&blocks.adjacency), weights: blocks.weights };
    let solve = |block: &Range<Node>, progress: Progress<'_>| match Chain::of(&blocks.adjacency, block) {
        Some(Chain { nodes, .. }) => {
            let weights: Vec<f64> = nodes.iter().map(|&node| problem.weights[node as usize]).collect();
            Ok(Some(nodes.into_iter().zip(ring::scores(&weights)).collect()))
        }
        None => eliminated::scores(&blocks.adjacency, block, &problem.weights, progress, context),
    };
    let mut add = |(node, score): (Node, f64)| scores[blocks.originals[node as usize] as usize] += score;
    let (others, share) = pieces::sift(&blocks.ranges, solve, &mut add, progress, context)?;
    let within = problem.search_all(&blocks.adjacency, &others, &|done| progress(done * share), context)?;
    (0..).zip(within).for_each(add);
    Ok(scores)
}

/// For each of two sets of sources, every node's score over the pairs that begin there.
pub(crate) fn from_some(
    layout: &Layout<'_>,
    halves: [&[Node]; 2],
    progress: Progress<'_>,
    context: &Context,
) -> Result<[Vec<f64>; 2]> {
    let problem = Problem { steps: layout.steps(), weights: vec![1.0; layout.node_count()] };
    let [first, second] = halves.map(|sources| batches::scattered(&layout.adjacency, sources, 8));
    let tagged = first.into_iter().map(|batch| (0, batch)).chain(second.into_iter().map(|batch| (1, batch)));
    problem.search::<1, 2>(tagged.collect(), &|share| progress(share / 2.0), context)
}

impl Problem<'_> {
    /// The scores over all pairs within these components.
    fn search_all(
        &self,
        adjacency: &Adjacency,
        components: &[Range<Node>],
        progress: Progress<'_>,
        context: &Context,
    ) -> Result<Vec<f64>> {
        let batches =
            |lanes| batches::nearby(adjacency, components, lanes).into_iter().map(|batch| (0, batch)).collect();
        let [scores] = match self.weights.len() {
            ..=MOST_NODES_FOR_WIDE_ROWS => self.search::<4, 1>(batches(32), progress, context)?,
            _ => self.search::<2, 1>(batches(16), progress, context)?,
        };
        Ok(scores)
    }

    /// Searches each batch, and adds its scores to the one of the `SUMS` that it names.
    fn search<const VECTORS: usize, const SUMS: usize>(
        &self,
        batches: Vec<(usize, Batch)>,
        progress: Progress<'_>,
        context: &Context,
    ) -> Result<[Vec<f64>; SUMS]> {
        let nodes = self.weights.len();
        let has_lanes = Lanes::<VECTORS>::bytes(nodes) <= MOST_LANE_BYTES;
        let threads =
            self.spare_bytes() / if has_lanes { Lanes::<VECTORS>::bytes(nodes) } else { Single::bytes(nodes) }.max(1);
        let scratch = || (has_lanes.then(|| Lanes::<VECTORS>::new(nodes)), None);
        let work = |(lanes, single): &mut (Option<Lanes<VECTORS>>, Option<Single>), (sum, batch): (usize, Batch)| {
            let in_lanes =
                |lanes: &mut Lanes<VECTORS>| dispatch!(context.simd(), simd => lanes.run(simd, self, &batch));
            let scores = match lanes.as_mut().and_then(in_lanes) {
                Some(scores) => scores,
                None => single.get_or_insert_with(|| Single::new(nodes)).run(self, &batch, context)?,
            };
            progress(batch.share);
            Ok((sum, batch.scope.start as usize, scores))
        };
        let mut sums = [(); SUMS].map(|()| vec![0.0; nodes]);
        let steps = batches.len() * self.steps.outward.entry_count() * 4;
        context.sized_for(steps).at_most(threads).fold_with(batches, scratch, work, |(sum, first, scores)| {
            add_scaled(&mut sums[sum][first..], 1.0, &scores);
            Ok(())
        })?;
        Ok(sums)
    }

    /// The memory that all threads together may take.
    fn spare_bytes(&self) -> usize {
        // The graph and its renumbered copy; if directed, each lists an arc four times.
        let listings = if self.steps.is_symmetric() { 2 } else { 8 };
        let held = size_of::<Node>() * listings * self.steps.outward.entry_count() + 48 * self.weights.len();
        JOB_BYTES.saturating_sub(held).max(held)
    }
}
