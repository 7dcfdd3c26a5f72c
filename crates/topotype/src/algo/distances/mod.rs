//! Hop distances: one bit-parallel search serves closeness, levels, efficiency and the distance statistics.

mod counts;
pub(crate) mod eliminated;
mod padded;
mod reach;
mod search;

use std::ops::Range;

use fearless_simd::dispatch;

use super::batches::{self, Batch};
use super::bit_set::Weights;
use super::chain::Chain;
use super::layout::{Layout, Steps};
use super::twins::{Reduced, Reduction};
use super::{Progress, pieces};
use crate::graph::{Node, ones};
use crate::{Context, Graph, Result};
pub use counts::distance_counts;
pub(super) use counts::{check_sources, distance_counts_of_each};
use padded::PaddedSteps;
pub use reach::Reach;
use search::{Search, Sources, Visitor};

/// In a component of fewer nodes, merging twins costs more than it tends to save.
const FEWEST_NODES_FOR_TWINS: usize = 6000;

/// The lengths of each node's shortest paths along arcs, summed up.
///
/// Breadth-first searches take O(nm) time and O(n + m) memory; up to 512 run at once, one bit each (Then et al. 2014).
/// Graphs with many twins take far less, and so do undirected paths, rings and maps.
///
/// ```
/// # use topotype::{Context, Graph, algo::distances};
/// # let context = Context::default();
/// let graph = Graph::from_edges(3, &[[0, 1], [1, 2]], false, &context)?;
/// let end = distances::reach(&graph, &context)?[0];
/// assert_eq!((end.nodes, end.farthest, end.total), (2, 2, 3.0));
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn reach(graph: &Graph, context: &Context) -> Result<Vec<Reach>> {
    let layout = Layout::of(graph, context)?;
    Ok(layout.restore(from_all(&layout, &|_| (), context)?))
}

/// Every node's reach, in the layout's order.
pub(crate) fn from_all(layout: &Layout<'_>, progress: Progress<'_>, context: &Context) -> Result<Vec<Reach>> {
    if layout.arcs().is_none()
        && let Some(small) = layout.small()
    {
        return Ok(small.reach(context));
    }
    let mut reach = vec![Reach::default(); layout.node_count()];
    let mut keep = |(node, own): (Node, Reach)| reach[node as usize] = own;
    let (mut others, mut share) =
        (Vec::from_iter(layout.components.iter().filter(|part| part.len() > 1).cloned()), 1.0);
    if layout.arcs().is_none() {
        others = Chain::sift(&layout.adjacency, &others, |chain| along_chain(&chain).into_iter().for_each(&mut keep));
        let solve =
            |part: &Range<Node>, progress: Progress<'_>| eliminated::reach(&layout.adjacency, part, progress, context);
        (others, share) = pieces::sift(&others, solve, &mut keep, progress, context)?;
    }
    if others.is_empty() {
        return Ok(reach);
    }
    let how = Reduction { fewest_nodes: FEWEST_NODES_FOR_TWINS, weights: None, sorts: false };
    let reduced = Reduced::of(layout.steps(), &others, how);
    let search = match reduced.pieces.iter().map(|part| part.len()).max().unwrap_or(0) {
        ..=64 => search_all::<1>,
        65..=256 => search_all::<4>,
        _ => search_all::<8>,
    };
    reduced.spread(&search(&reduced, &|done| progress(done * share), context)?).for_each(keep);
    Ok(reach)
}

fn along_chain(Chain { nodes, is_ring }: &Chain) -> Vec<(Node, Reach)> {
    let mut within = vec![Reach::default(); nodes.len()];
    for distance in 1..nodes.len() {
        within[distance] = within[distance - 1];
        within[distance].add(&Reach::one_at(distance as u32), 1);
    }
    let both_ways = |(place, &node): (usize, &Node)| {
        let behind = if *is_ring { nodes.len() / 2 } else { place };
        let mut reach = within[behind];
        reach.add(&within[nodes.len() - 1 - behind], 1);
        (node, reach)
    };
    nodes.iter().enumerate().map(both_ways).collect()
}

/// Searches against the arcs from every node, so that a count of bits tells a node how many it reaches at a level.
fn search_all<const WORDS: usize>(
    graph: &Reduced<'_>,
    progress: Progress<'_>,
    context: &Context,
) -> Result<Vec<Reach>> {
    let (steps, nodes) = (graph.steps().reversed(), graph.copies.len());
    let is_source: Vec<bool> = steps.outward.degrees().map(|degree| degree > 0).collect();
    let (batches, padded) = (batches::nearby(steps, &graph.pieces, &is_source, WORDS * 64), PaddedSteps::of(steps));
    let search = |(space, reach): &mut (Search<WORDS>, Vec<Reach>), batch: Batch| {
        let copies = Weights::of(batch.sources.iter().map(|&source| graph.copies[source as usize]));
        let mut by_node = ByNode { level: Reach::one_at(1), copies, reach };
        let trail = dispatch!(context.simd(), _ => space.run(&padded, &batch, &mut by_node));
        progress(batch.share);
        let take = |node: Node| (node, std::mem::take(&mut reach[node as usize]));
        Ok(match trail {
            Some(trail) => trail.iter().copied().map(take).filter(|(_, reach)| reach.nodes > 0).collect::<Vec<_>>(),
            None => batch.scope.map(take).collect(),
        })
    };
    let (mut whole, zeros) = (vec![Reach::default(); nodes], || vec![Reach::default(); nodes]);
    context.fold_with(
        batches,
        || (Search::new(nodes), zeros()),
        search,
        |part| {
            part.iter().for_each(|(node, part)| whole[*node as usize].add(part, 1));
            Ok(())
        },
    )?;
    Ok(whole)
}

struct ByNode<'a, const WORDS: usize> {
    level: Reach,
    /// How many twins each source stands for.
    copies: Weights<WORDS>,
    reach: &'a mut [Reach],
}

impl<const WORDS: usize> Visitor<WORDS> for ByNode<'_, WORDS> {
    #[inline(always)]
    fn reach(&mut self, node: Node, sources: &Sources<WORDS>) {
        self.reach[node as usize].add(&self.level, self.copies.total(sources));
    }

    #[inline(always)]
    fn end_level(&mut self) {
        self.level = Reach::one_at(self.level.farthest + 1);
    }
}

/// The reach of these nodes alone.
pub(crate) fn from_some(
    steps: Steps<'_>,
    sources: &[Node],
    progress: Progress<'_>,
    context: &Context,
) -> Result<Vec<Reach>> {
    let padded = PaddedSteps::of(steps);
    let search = |space: &mut Search<1>, batch: Batch| {
        let mut by_source = BySource { level: 1, counts: [0; 64], reach: vec![Reach::default(); batch.sources.len()] };
        dispatch!(context.simd(), _ => space.run(&padded, &batch, &mut by_source));
        progress(batch.share);
        Ok(by_source.reach)
    };
    let batches = batches::scattered(steps.outward, sources, 64);
    Ok(context.map_with(batches, || Search::new(steps.outward.node_count()), search)?.concat())
}

struct BySource {
    level: u32,
    counts: [u32; 64],
    reach: Vec<Reach>,
}

impl Visitor<1> for BySource {
    #[inline(always)]
    fn reach(&mut self, _: Node, &[sources]: &Sources<1>) {
        ones(sources).for_each(|lane| self.counts[lane] += 1);
    }

    #[inline(always)]
    fn end_level(&mut self) {
        let level = Reach::one_at(self.level);
        for (reach, count) in self.reach.iter_mut().zip(&mut self.counts).filter(|(_, count)| **count > 0) {
            reach.add(&level, std::mem::take(count));
        }
        self.level += 1;
    }
}
