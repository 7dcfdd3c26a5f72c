//! Betweenness: for each node, the shares of shortest paths through it, summed over ordered pairs.

mod blocks;
mod lanes;
mod ring;
mod single;

use std::cmp::Reverse;

use fearless_simd::dispatch;

use super::Progress;
use super::batches::{self, Batch};
use super::chain::Chain;
use super::layout::{Layout, Steps};
use crate::graph::Node;
use crate::{Context, Result};
use lanes::Lanes;
use single::Single;

/// Above this many nodes, rows of 32 lanes outgrow a core's cache, and 16 are faster.
const MOST_NODES_FOR_WIDE_ROWS: usize = 3500;
/// The memory for lanes that each thread brings. Where lanes need more, fewer threads run them, or none.
const BYTES_A_THREAD: usize = 200 << 20;
/// Nodes are sorted by degree within runs of this many, which keeps a large graph's neighbours close in memory.
const SORTED_RUN: usize = 8192;

/// A graph to search, and how many nodes each of its nodes stands for.
struct Problem<'a> {
    steps: Steps<'a>,
    weights: Vec<f64>,
}

/// Every node's score, exactly.
pub(super) fn from_all(layout: &Layout<'_>, progress: Progress<'_>, context: &Context) -> Result<Vec<f64>> {
    if layout.arcs().is_some() {
        let mut order: Vec<Node> = layout.ties.nodes().collect();
        let span = |part: &std::ops::Range<Node>| part.start as usize..part.end as usize;
        layout
            .components
            .iter()
            .for_each(|part| sort_by_degree(&mut order[span(part)], |node| layout.ties.degree(node)));
        let groups = layout.components.iter().map(|part| &order[span(part)]);
        let sorted = Layout::ordered(&layout.ties, layout.arcs(), groups, context)?;
        let problem = Problem { steps: sorted.steps(), weights: vec![1.0; order.len()] };
        let batches = |lanes| batches::nearby(&sorted.ties, sorted.components.iter().cloned(), lanes);
        return Ok(sorted.restore(problem.search_all(batches, progress, context)?));
    }
    let (blocks, mut scores) = blocks::split(layout, context)?;
    let problem = Problem { steps: Steps::symmetric(&blocks.ties), weights: blocks.weights };
    let mut others = Vec::new();
    for block in blocks.ranges {
        let Some(Chain { nodes, .. }) = Chain::of(&blocks.ties, &block) else {
            others.push(block);
            continue;
        };
        let weights: Vec<f64> = nodes.iter().map(|&node| problem.weights[node as usize]).collect();
        for (&node, score) in nodes.iter().zip(ring::scores(&weights)) {
            scores[blocks.originals[node as usize] as usize] += score;
        }
    }
    let batches = |lanes| batches::nearby(&blocks.ties, others.iter().cloned(), lanes);
    let within = problem.search_all(batches, progress, context)?;
    blocks.originals.iter().zip(within).for_each(|(&node, score)| scores[node as usize] += score);
    Ok(scores)
}

/// For each of two sets of sources, every node's score over the pairs that begin there.
pub(super) fn from_some(
    layout: &Layout<'_>,
    halves: [&[Node]; 2],
    progress: Progress<'_>,
    context: &Context,
) -> Result<[Vec<f64>; 2]> {
    let problem = Problem { steps: layout.steps(), weights: vec![1.0; layout.node_count()] };
    let search = |sources| {
        problem.search::<1>(batches::scattered(&layout.ties, sources, 8), &|share| progress(share / 2.0), context)
    };
    Ok([search(halves[0])?, search(halves[1])?])
}

/// Puts hubs first, and nodes of one degree together.
fn sort_by_degree(nodes: &mut [Node], degree: impl Fn(Node) -> usize) {
    nodes.chunks_mut(SORTED_RUN).for_each(|run| run.sort_by_key(|&node| Reverse(degree(node))));
}

impl Problem<'_> {
    fn search_all(
        &self,
        batches: impl Fn(usize) -> Vec<Batch>,
        progress: Progress<'_>,
        context: &Context,
    ) -> Result<Vec<f64>> {
        if self.weights.len() <= MOST_NODES_FOR_WIDE_ROWS {
            self.search::<4>(batches(32), progress, context)
        } else {
            self.search::<2>(batches(16), progress, context)
        }
    }

    fn search<const VECTORS: usize>(
        &self,
        batches: Vec<Batch>,
        progress: Progress<'_>,
        context: &Context,
    ) -> Result<Vec<f64>> {
        let nodes = self.weights.len();
        let bytes = Lanes::<VECTORS>::bytes(nodes);
        let has_lanes = bytes <= 2 * BYTES_A_THREAD;
        let threads = if has_lanes { context.threads() * BYTES_A_THREAD / bytes.max(1) } else { usize::MAX };
        let scratch = || (has_lanes.then(|| Lanes::<VECTORS>::new(nodes)), None);
        let work = |(lanes, single): &mut (Option<Lanes<VECTORS>>, Option<Single>), batch: Batch| {
            let scores =
                match lanes.as_mut().and_then(|lanes| dispatch!(context.simd(), simd => lanes.run(simd, self, &batch)))
                {
                    Some(scores) => scores,
                    None => single.get_or_insert_with(|| Single::new(nodes)).run(self, &batch, context)?,
                };
            progress(batch.share);
            Ok((batch.scope.start as usize, scores))
        };
        let mut scores = vec![0.0; nodes];
        let steps = batches.len() * self.steps.outward.entry_count() * 4;
        context.sized_for(steps).at_most(threads).fold(batches, scratch, work, |(first, part)| {
            scores[first..].iter_mut().zip(part).for_each(|(whole, part)| *whole += part);
            Ok(())
        })?;
        Ok(scores)
    }
}
