//! An estimate from random pairs, 64 to a pass over the graph.

use rand::RngExt;

use crate::algo::condensation::Condensation;
use crate::algo::layout::Layout;
use crate::algo::sample::Sample;
use crate::base::random;
use crate::graph::Node;
use crate::{Context, Result};

/// How many pairs have no least upper bound, and that estimate's standard error, from 64 random pairs for each sampled source.
pub(crate) fn estimate(
    layout: &Layout<'_>,
    graph: &Condensation,
    sample: Sample,
    context: &Context,
) -> Result<[f64; 2]> {
    let mut pairs = 0;
    let pairs_through = layout.components.iter().map(|part| {
        pairs += (part.len() * (part.len() - 1) / 2) as u64;
        pairs
    });
    let pairs_through: Vec<u64> = pairs_through.collect();
    if pairs == 0 {
        return Ok([0.0; 2]);
    }
    let stage = context.stage("upper bounds", sample.size);
    let count = |marks: &mut Vec<[u64; 3]>, round: usize| {
        let mut rng = random::stream(sample.seed, round as u64 + 1);
        marks.clear();
        marks.resize(graph.sizes.len(), [0; 3]);
        for lane in 0..64 {
            let pair = rng.random_range(0..pairs);
            let part = &layout.components[pairs_through.partition_point(|&through| through <= pair)];
            let (one, other) = (rng.random_range(part.clone()), rng.random_range(part.start..part.end - 1));
            for (end, node) in [one, other + Node::from(other >= one)].into_iter().enumerate() {
                marks[graph.of_node[node as usize] as usize][end] |= 1 << lane;
            }
        }
        stage.advance(1);
        Ok(unbounded_lanes(graph, marks).count_ones())
    };
    let drawn = 64.0 * sample.size as f64;
    let share = context.map_with(0..sample.size, Vec::new, count)?.into_iter().map(f64::from).sum::<f64>() / drawn;
    Ok([share, (share * (1.0 - share) / drawn).sqrt()].map(|share| share * pairs as f64))
}

/// Carries each lane's two ends, and then its last common ancestor, up through the parents.
fn unbounded_lanes(graph: &Condensation, marks: &mut [[u64; 3]]) -> u64 {
    let (mut has_candidate, mut has_second) = (0, 0);
    for node in graph.parents.nodes().rev() {
        let [one, other, mut candidate] = marks[node as usize];
        if one | other == 0 {
            continue;
        }
        candidate |= one & other & !has_candidate;
        has_candidate |= candidate;
        has_second |= one & other & !candidate;
        for &parent in graph.parents.neighbors(node) {
            marks[parent as usize].iter_mut().zip([one, other, candidate]).for_each(|(mark, own)| *mark |= own);
        }
    }
    !has_candidate | has_second
}
