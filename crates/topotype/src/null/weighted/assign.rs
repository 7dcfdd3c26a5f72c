//! Dealing a network's weights to other edges, so that each node has nearly its own strength again.
//!
//! The weights are dealt at random. Iterative scaling then finds a factor for each node that would put its strength
//! right, and the weights are dealt again by the rank of the scaled ones. A few such rounds leave small errors, which
//! swaps of two weights remove. Every step is a pass or a sort over the edges, where annealing takes millions of trials.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Edge;
use crate::base::random::Rng;
use crate::base::stats::ratio;
use crate::graph::Node;
use crate::{Context, Graph, Result};

/// On connectomes of 100 to 300 nodes, half as many rounds already leave strengths within 0.01%.
const ROUNDS: usize = 8;
const SCALINGS: usize = 3;
const SWEEPS: usize = 64;
/// A swap that changes the error by no more than rounding is made, so that errors of whole weights can meet and cancel.
const ROUNDING: f64 = 1e-9;

/// The weights of one sign, and the strengths that they give.
pub struct Strengths {
    /// The weights as they were given, the weakest first.
    weights: Vec<f64>,
    /// How strong each of those is, as a share of the strongest.
    sizes: Vec<f64>,
    /// Each node's sum of sizes. If directed, those of arcs out are followed by those of arcs in.
    targets: Vec<f64>,
    /// Where the arcs in begin among the targets; 0 if undirected.
    heads: Node,
}

impl Strengths {
    /// From some of a graph's edges.
    pub fn of(edges: &[Edge], graph: &Graph) -> Self {
        let size = |weight: f64| graph.weight_kind().strength(weight).abs();
        let heads = if graph.is_directed() { graph.node_count() as Node } else { 0 };
        let mut edges = edges.to_vec();
        edges.sort_unstable_by(|a, b| size(a.1).total_cmp(&size(b.1)));
        let (pairs, weights): (Vec<_>, Vec<_>) = edges.iter().map(|&([u, v], weight)| ([u, v + heads], weight)).unzip();
        let strongest = weights.last().map_or(1.0, |&weight| size(weight));
        let sizes: Vec<f64> = weights.iter().map(|&weight| size(weight) / strongest).collect();
        Self { targets: sums(&pairs, &sizes, graph.node_count() + heads as usize), weights, sizes, heads }
    }

    /// Adds the `pairs`, which are as many as the weights, to `edges`. Returns the share by which strengths are missed.
    pub fn assign(
        &self,
        mut pairs: Vec<[Node; 2]>,
        edges: &mut Vec<Edge>,
        rng: &mut Rng,
        context: &Context,
    ) -> Result<f64> {
        // Throughout, a pair has the weight at its own place in the list.
        pairs.iter_mut().for_each(|[_, head]| *head += self.heads);
        pairs.shuffle(rng);
        for _ in 0..ROUNDS {
            context.check()?;
            pairs = self.ranked(&pairs);
        }
        let mut errors = sums(&pairs, &self.sizes, self.targets.len());
        errors.iter_mut().zip(&self.targets).for_each(|(error, target)| *error -= target);
        for _ in 0..SWEEPS {
            context.check()?;
            // Each order of magnitude is as likely: distant weights mend large errors, and near ones small errors.
            let reach = 1 << rng.random_range(0..pairs.len().max(2).ilog2());
            self.swap_where_better(&mut pairs, &mut errors, rng.random_range(reach..2 * reach));
        }
        edges.extend(pairs.iter().zip(&self.weights).map(|(&[u, v], &weight)| ([u, v - self.heads], weight)));
        Ok(ratio(errors.iter().map(|error| error.abs()).sum(), self.targets.iter().sum()))
    }

    /// The pairs in the order of their weights, once those are scaled towards the targets.
    fn ranked(&self, pairs: &[[Node; 2]]) -> Vec<[Node; 2]> {
        let mut scaled = self.sizes.clone();
        for _ in 0..SCALINGS {
            let mut factors = sums(pairs, &scaled, self.targets.len());
            // An edge takes a factor from both ends, so each end goes half the way.
            factors.iter_mut().zip(&self.targets).for_each(|(sum, &target)| *sum = ratio(target, *sum).sqrt());
            for (size, &[u, v]) in scaled.iter_mut().zip(pairs) {
                *size *= factors[u as usize] * factors[v as usize];
            }
        }
        let mut ranked: Vec<_> = scaled.iter().map(|size| size.to_bits()).zip(pairs.iter().copied()).collect();
        ranked.sort_unstable_by_key(|&(size, _)| size);
        ranked.into_iter().map(|(_, pair)| pair).collect()
    }

    /// Swaps the weights that lie `gap` places apart, wherever that does not raise the sum of squared errors.
    fn swap_where_better(&self, pairs: &mut [[Node; 2]], errors: &mut [f64], gap: usize) {
        for (weak, strong) in (gap..pairs.len()).enumerate() {
            let ([a, b], [c, d]) = (pairs[weak].map(|end| end as usize), pairs[strong].map(|end| end as usize));
            let step = self.sizes[strong] - self.sizes[weak];
            let pull = (errors[c] + errors[d] - errors[a] - errors[b]) * (1.0 + ROUNDING);
            // A node at both edges keeps its strength, so the swap then costs half as much.
            if pull >= step && (pull >= 2.0 * step || a == c || a == d || b == c || b == d) {
                errors[a] += step;
                errors[b] += step;
                errors[c] -= step;
                errors[d] -= step;
                pairs.swap(weak, strong);
            }
        }
    }
}

/// The sum of the sizes at each of so many ends.
fn sums(pairs: &[[Node; 2]], sizes: &[f64], ends: usize) -> Vec<f64> {
    let mut sums = vec![0.0; ends];
    for (&[u, v], size) in pairs.iter().zip(sizes) {
        sums[u as usize] += size;
        sums[v as usize] += size;
    }
    sums
}
