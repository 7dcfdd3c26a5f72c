//! Betweenness: for each node, the shares of shortest paths through it, summed over ordered pairs.

mod lanes;
mod single;
mod trees;

use std::cmp::Reverse;

use fearless_simd::dispatch;

use super::Progress;
use super::batches::{self, Batch};
use super::layout::{Layout, Steps};
use crate::graph::Node;
use crate::{Context, Result};
use lanes::Lanes;
use single::Single;

/// Above this many nodes, rows of lanes would take several times the graph's own memory on each thread.
const MOST_NODES_FOR_LANES: usize = 1 << 20;
/// Nodes are sorted by degree within runs of this many, which keeps a large graph's neighbours close in memory.
const SORTED_RUN: usize = 8192;

/// A graph to search, and how many nodes each of its nodes stands for.
struct Problem<'a> {
    steps: Steps<'a>,
    weights: &'a [f64],
}

/// Every node's score, exactly.
pub(super) fn from_all(layout: &Layout<'_>, progress: Progress<'_>, context: &Context) -> Result<Vec<f64>> {
    let nodes = layout.node_count();
    let trees::Peeled { degrees, weights, mut scores } = match layout.arcs() {
        None => trees::peel(layout),
        Some(_) => {
            let degrees = layout.ties.degrees().map(|degree| degree as u32).collect();
            trees::Peeled { degrees, weights: vec![1.0; nodes], scores: vec![0.0; nodes] }
        }
    };
    let left = layout.components.iter().map(|component| {
        let mut left: Vec<Node> = component.clone().filter(|&node| degrees[node as usize] > 0).collect();
        left.chunks_mut(SORTED_RUN).for_each(|run| run.sort_by_key(|&node| Reverse(degrees[node as usize])));
        left
    });
    let left: Vec<_> = left.filter(|left| !left.is_empty()).collect();
    let core = Layout::ordered(&layout.ties, layout.arcs(), left.iter().map(Vec::as_slice), context)?;
    let weights: Vec<f64> = core.ties.nodes().map(|node| weights[core.original(node) as usize]).collect();

    let lanes = std::env::var("LANES").map_or(32, |x| x.parse().unwrap());
    let batches = batches::nearby(&core.ties, core.components.iter().cloned(), lanes);
    let problem = Problem { steps: core.steps(), weights: &weights };
    let found = search(&problem, batches, lanes, progress, context)?;
    core.ties.nodes().zip(found).for_each(|(node, score)| scores[core.original(node) as usize] += score);
    Ok(scores)
}

/// Every node's score over the pairs that begin at these sources.
pub(super) fn from_some(
    layout: &Layout<'_>,
    sources: &[Node],
    progress: Progress<'_>,
    context: &Context,
) -> Result<Vec<f64>> {
    let problem = Problem { steps: layout.steps(), weights: &vec![1.0; layout.node_count()] };
    search(&problem, batches::scattered(&layout.ties, sources, 8), 8, progress, context)
}

fn search(
    problem: &Problem<'_>,
    batches: Vec<Batch>,
    lanes: usize,
    progress: Progress<'_>,
    context: &Context,
) -> Result<Vec<f64>> {
    match lanes {
        32 => search_with::<4>(problem, batches, progress, context),
        16 => search_with::<2>(problem, batches, progress, context),
        _ => search_with::<1>(problem, batches, progress, context),
    }
}

fn search_with<const VECTORS: usize>(
    problem: &Problem<'_>,
    batches: Vec<Batch>,
    progress: Progress<'_>,
    context: &Context,
) -> Result<Vec<f64>> {
    let nodes = problem.weights.len();
    let scratch = || ((nodes <= MOST_NODES_FOR_LANES).then(|| Lanes::<VECTORS>::new(nodes)), None);
    let work = |(lanes, single): &mut (Option<Lanes<VECTORS>>, Option<Single>), batch: Batch| {
        let scores =
            lanes.as_mut().and_then(|lanes| dispatch!(context.simd(), simd => lanes.run(simd, problem, &batch)));
        let scores = scores.unwrap_or_else(|| single.get_or_insert_with(|| Single::new(nodes)).run(problem, &batch));
        progress(batch.sources.iter().map(|&source| problem.weights[source as usize] as usize).sum());
        Ok((batch.scope.start as usize, scores))
    };
    let mut scores = vec![0.0; nodes];
    let context = context.sized_for(batches.len() * problem.steps.outward.entry_count() * 4);
    context.fold(batches, scratch, work, |(first, part)| {
        scores[first..].iter_mut().zip(part).for_each(|(whole, part)| *whole += part);
        Ok(())
    })?;
    Ok(scores)
}
