//! Betweenness: for each node, the shares of shortest paths through it, summed over ordered pairs.

mod blocks;
pub(crate) mod eliminated;
mod eliminated_arcs;
mod flow;
mod lanes;
mod problem;
mod ring;
mod scores;
mod single;

use std::ops::Range;

use fearless_simd::dispatch;

use super::batches::{self, Batch};
use super::chain::Chain;
use super::layout::{Layout, Steps};
use super::twins::{Reduced, Reduction};
use super::{Progress, pieces};
use crate::base::stats::ratio;
use crate::graph::Node;
use crate::{Context, Graph, Result};
use lanes::Lanes;
use problem::Problem;
use single::Single;

/// Above this many nodes, rows of 32 lanes outgrow a core's cache, and 16 are faster.
const MOST_NODES_FOR_WIDE_ROWS: usize = 3500;
/// Where one thread's lanes would take more memory than this, sources are searched one at a time.
const MOST_LANE_BYTES: usize = 400_000_000;
/// Up to this many sources in all are searched one at a time, which is quicker than to clear the lanes' rows.
const FEW_SOURCES: usize = 4;
/// In a deeper graph, random sources seldom reach a node at the same level, and are searched one at a time too.
const MOST_SHARED_LEVELS: u32 = 100;
/// In a piece of fewer nodes, a look for twins costs more than it tends to save.
const FEWEST_NODES_FOR_TWINS: usize = 300;

/// Each node's share of every ordered pair's shortest paths, summed, over (n - 1)(n - 2) (Freeman 1977).
///
/// Paths follow arcs. Brandes's (2001) searches take O(nm) time and O(n + m) memory; up to 32 run at once in SIMD lanes.
/// Trees, rings, maps, sparse directed graphs and graphs with many twins take far less.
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
    let scores = if layout.arcs().is_some() {
        along_arcs(layout, progress, context)?
    } else if let Some(scores) = layout.small().and_then(|small| small.betweenness(context)) {
        scores
    } else {
        by_blocks(layout, progress, context)?
    };
    let others = layout.node_count() as f64 - 1.0;
    Ok(layout.restore(scores).into_iter().map(|score| ratio(score, others * (others - 1.0))).collect())
}

fn along_arcs(layout: &Layout<'_>, progress: Progress<'_>, context: &Context) -> Result<Vec<f64>> {
    let pieces: Vec<_> = layout.components.iter().filter(|part| part.len() > 2).cloned().collect();
    let how = Reduction { fewest_nodes: FEWEST_NODES_FOR_TWINS, weights: None, sorts: true };
    let reduced = Reduced::of(layout.steps(), &pieces, how);
    let (problem, mut found) = (Problem::of(&reduced, None), Vec::new());
    let solve =
        |piece: &Range<Node>, progress: Progress<'_>| eliminated_arcs::scores(&problem, piece, progress, context);
    let (others, share) = pieces::sift(&reduced.pieces, solve, |solved| found.push(solved), progress, context)?;
    let mut within = problem.search_all(&others, &|done| progress(done * share), context)?;
    found.into_iter().for_each(|(node, score)| within[node as usize] = score);
    let mut scores = vec![0.0; layout.node_count()];
    reduced.spread(&within).for_each(|(node, score)| scores[node as usize] = score);
    Ok(scores)
}

fn by_blocks(layout: &Layout<'_>, progress: Progress<'_>, context: &Context) -> Result<Vec<f64>> {
    let (blocks, mut scores) = blocks::split(layout, context)?;
    let (adjacency, weights) = (&*blocks.adjacency, &blocks.weights[..]);
    let mut add = |(node, score): (Node, f64)| scores[blocks.originals[node as usize] as usize] += score;
    let others = Chain::sift(adjacency, &blocks.ranges, |Chain { nodes, .. }| {
        let weights: Vec<f64> = nodes.iter().map(|&node| weights[node as usize]).collect();
        nodes.into_iter().zip(ring::scores(&weights)).for_each(&mut add);
    });
    let solve =
        |block: &Range<Node>, progress: Progress<'_>| eliminated::scores(adjacency, block, weights, progress, context);
    let (others, share) = pieces::sift(&others, solve, &mut add, progress, context)?;
    let how = Reduction { fewest_nodes: FEWEST_NODES_FOR_TWINS, weights: Some(weights), sorts: false };
    let reduced = Reduced::of(Steps::symmetric(adjacency), &others, how);
    let within =
        Problem::of(&reduced, how.weights).search_all(&reduced.pieces, &|done| progress(done * share), context)?;
    reduced.spread(&within).for_each(add);
    Ok(scores)
}

/// For each of two sets of sources, every node's score over the pairs that begin there.
///
/// `depth` is the greatest distance from any of them.
pub(crate) fn from_some(
    layout: &Layout<'_>,
    halves: [&[Node]; 2],
    depth: u32,
    progress: Progress<'_>,
    context: &Context,
) -> Result<[Vec<f64>; 2]> {
    let [first, second] = halves.map(|sources| batches::scattered(&layout.adjacency, sources, 8));
    let tagged = first.into_iter().map(|batch| (0, batch)).chain(second.into_iter().map(|batch| (1, batch)));
    let (problem, suits_lanes) = (Problem::plain(layout.steps()), depth <= MOST_SHARED_LEVELS);
    problem.search::<1, 2>(tagged.collect(), suits_lanes, &|share| progress(share / 2.0), context)
}

impl Problem<'_> {
    /// The scores over all pairs within these components.
    fn search_all(&self, components: &[Range<Node>], progress: Progress<'_>, context: &Context) -> Result<Vec<f64>> {
        let is_wide = self.weights.len() <= MOST_NODES_FOR_WIDE_ROWS;
        let batches = batches::nearby(self.steps, components, &self.is_source, if is_wide { 32 } else { 16 });
        let suits_lanes = batches.iter().map(|batch| batch.sources.len()).sum::<usize>() > FEW_SOURCES;
        let search = if is_wide { Self::search::<4, 1> } else { Self::search::<2, 1> };
        let [scores] =
            search(self, batches.into_iter().map(|batch| (0, batch)).collect(), suits_lanes, progress, context)?;
        Ok(scores)
    }

    /// Searches each batch, and adds its scores to the one of the `SUMS` that it names.
    fn search<const VECTORS: usize, const SUMS: usize>(
        &self,
        batches: Vec<(usize, Batch)>,
        suits_lanes: bool,
        progress: Progress<'_>,
        context: &Context,
    ) -> Result<[Vec<f64>; SUMS]> {
        let nodes = self.weights.len();
        let has_lanes = suits_lanes && Lanes::<VECTORS>::bytes(nodes) <= MOST_LANE_BYTES;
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
            Ok((sum, scores))
        };
        let mut sums = [(); SUMS].map(|()| vec![0.0; nodes]);
        let steps = batches.len() * self.steps.outward.entry_count() * 4;
        context.sized_for(steps).at_most(threads).fold_with(batches, scratch, work, |(sum, scores)| {
            scores.into_iter().for_each(|(node, score)| sums[sum][node as usize] += score);
            Ok(())
        })?;
        Ok(sums)
    }
}

/// Whether a directed graph's largest weak component is eliminated, and not searched.
#[cfg(test)]
pub(crate) fn eliminates_arcs(graph: &Graph) -> bool {
    let context = &Context::default();
    let layout = Layout::of(graph, context).unwrap();
    let largest = layout.components.iter().max_by_key(|part| part.len()).unwrap();
    eliminated_arcs::scores(&Problem::plain(layout.steps()), largest, &|_| (), context).unwrap().is_some()
}
