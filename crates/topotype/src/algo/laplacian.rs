//! Solving L x = b, where L is a graph's Laplacian: its nodes' total weights less its matrix of weights.
//!
//! Conjugate gradients scaled by the degrees settle a well-knit graph in a few dozen steps, but need about as many
//! steps as a graph is long. Where they lag, they go on with an approximate Cholesky factor (Kyng and Sachdeva 2016).
//! That is exact on trees and chains, and leaves a few dozen steps on lattices and maps of any size.

use rand::RngExt;

use crate::base::algebra::{add_scaled, dot};
use crate::base::random::stream;
use crate::base::stats::ratio;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// After a few steps' grace, the squared residual must shrink by this factor a step, or the factor is worth making:
/// that costs about as much as the hundred steps that this rate leads to.
const SLOWEST_RATE: f64 = 0.65;
const GRACE: usize = 8;

/// An x with L x = `right`, which must sum to 0 on each component. Each component's x may be off by any constant.
///
/// `weights` has one for each entry of the adjacency, and they are small whole numbers. `tolerance` is about the root mean square error that is left in x's difference across an edge.
pub fn solve(
    adjacency: &Adjacency,
    weights: &[f32],
    right: Vec<f64>,
    tolerance: f64,
    context: &Context,
) -> Result<Vec<f64>> {
    let enough = tolerance * tolerance * adjacency.edge_count() as f64;
    let mut search = Search { adjacency, weights, solution: vec![0.0; right.len()], residual: right, enough, context };
    let total = |node| edges_of(adjacency, weights, node).map(|(_, weight)| weight).sum();
    let inverses: Vec<f64> = adjacency.nodes().map(|node| ratio(1.0, total(node))).collect();
    let by_degree = |vector: &mut [f64]| vector.iter_mut().zip(&inverses).for_each(|(value, by)| *value *= by);
    if !search.run(by_degree, Some(SLOWEST_RATE))? {
        let factor = Factor::of(adjacency, weights, context)?;
        search.run(|vector| factor.solve(vector), None)?;
    }
    Ok(search.solution)
}

fn edges_of(adjacency: &Adjacency, weights: &[f32], node: Node) -> impl Iterator<Item = (Node, f64)> {
    adjacency.neighbors(node).iter().zip(&weights[adjacency.span(node)]).map(|(&other, &weight)| (other, weight.into()))
}

struct Search<'a> {
    adjacency: &'a Adjacency,
    weights: &'a [f32],
    solution: Vec<f64>,
    residual: Vec<f64>,
    /// The squared residual, as the preconditioner weighs it, at which to stop.
    enough: f64,
    context: &'a Context,
}

impl Search<'_> {
    /// Preconditioned conjugate gradients. Says whether they converged before they fell behind the `slowest` rate.
    fn run(&mut self, precondition: impl Fn(&mut [f64]), slowest: Option<f64>) -> Result<bool> {
        let (mut direction, mut work) = (vec![0.0; self.residual.len()], self.residual.clone());
        precondition(&mut work);
        let mut size = dot(&self.residual, &work);
        let (mut allowed, mut kept, mut steps) = (size, 0.0, 0);
        while size > self.enough {
            self.context.check()?;
            steps += 1;
            if let Some(rate) = slowest.filter(|_| steps > GRACE) {
                allowed *= rate;
                if size > allowed {
                    return Ok(false);
                }
            }
            direction.iter_mut().zip(&work).for_each(|(old, new)| *old = new + kept * *old);
            for (node, product) in self.adjacency.nodes().zip(&mut work) {
                let own = direction[node as usize];
                let edges = edges_of(self.adjacency, self.weights, node);
                *product = edges.map(|(other, weight)| weight * (own - direction[other as usize])).sum();
            }
            let stride = size / dot(&direction, &work);
            add_scaled(&mut self.solution, stride, &direction);
            add_scaled(&mut self.residual, -stride, &work);
            work.copy_from_slice(&self.residual);
            precondition(&mut work);
            let before = std::mem::replace(&mut size, dot(&self.residual, &work));
            kept = size / before;
        }
        Ok(true)
    }
}

/// Gaussian elimination, lowest degree first, in which a random tree stands for the clique that each step would add.
struct Factor {
    /// Each node in its turn, the inverse of its total weight (0 for a component's last), and where its shares end.
    pivots: Vec<(Node, f64, usize)>,
    /// Each neighbour that a node had in its turn, with its share of the node's weight.
    shares: Vec<(Node, f64)>,
}

impl Factor {
    fn of(adjacency: &Adjacency, weights: &[f32], context: &Context) -> Result<Self> {
        let mut edges: Vec<Vec<_>> =
            adjacency.nodes().map(|node| edges_of(adjacency, weights, node).collect()).collect();
        let mut queue = Queue::of(adjacency);
        let (mut pivots, mut shares, mut sums) = (Vec::with_capacity(edges.len()), Vec::new(), Vec::new());
        // The draws change only how fast the search converges, so their seed is fixed.
        let mut rng = stream(0, 0);
        while let Some(node) = queue.pop() {
            context.check_now_and_then(pivots.len(), 1 << 12)?;
            let mut star = std::mem::take(&mut edges[node as usize]);
            star.retain(|&(other, _)| !queue.is_done[other as usize]);
            star.iter().for_each(|&(other, _)| queue.degrees[other as usize] -= 1);
            merge_and_sort_by_weight(&mut star);
            sums.clear();
            let total = star.iter().fold(0.0, |sum, &(_, weight)| {
                sums.push(sum + weight);
                sum + weight
            });
            // Each neighbour is joined to one heavier one, with the weight that it would have had to them all.
            for place in 0..star.len().saturating_sub(1) {
                let (one, heavier) = (star[place].0, total - sums[place]);
                let point = sums[place] + heavier * rng.random::<f64>();
                let other = star[sums.partition_point(|&sum| sum <= point).min(star.len() - 1)].0;
                for [from, to] in [[one, other], [other, one]] {
                    edges[from as usize].push((to, star[place].1 * heavier / total));
                    queue.degrees[from as usize] += 1;
                }
            }
            star.iter().for_each(|&(other, _)| queue.push(other));
            shares.extend(star.iter().map(|&(other, weight)| (other, weight / total)));
            pivots.push((node, ratio(1.0, total), shares.len()));
        }
        Ok(Self { pivots, shares })
    }

    /// Solves the factor's system in place, with each component's last node at 0.
    fn solve(&self, vector: &mut [f64]) {
        let shares = |turn: usize| {
            let start = turn.checked_sub(1).map_or(0, |before| self.pivots[before].2);
            &self.shares[start..self.pivots[turn].2]
        };
        for (turn, &(node, ..)) in self.pivots.iter().enumerate() {
            let value = vector[node as usize];
            shares(turn).iter().for_each(|&(other, share)| vector[other as usize] += share * value);
        }
        for (turn, &(node, inverse, _)) in self.pivots.iter().enumerate().rev() {
            let around: f64 = shares(turn).iter().map(|&(other, share)| share * vector[other as usize]).sum();
            vector[node as usize] = inverse * vector[node as usize] + around;
        }
    }
}

/// Adds up the edges to each neighbour, and puts the lightest first.
fn merge_and_sort_by_weight(star: &mut Vec<(Node, f64)>) {
    star.sort_by_key(|&(other, _)| other);
    star.dedup_by(|later, first| {
        let is_repeat = later.0 == first.0;
        if is_repeat {
            first.1 += later.1;
        }
        is_repeat
    });
    star.sort_by(|a, b| a.1.total_cmp(&b.1));
}

/// The nodes that are left, by degree. A node is pushed again when its degree changes, and stale entries are skipped.
struct Queue {
    degrees: Vec<usize>,
    is_done: Vec<bool>,
    buckets: Vec<Vec<Node>>,
    lowest: usize,
}

impl Queue {
    fn of(adjacency: &Adjacency) -> Self {
        let (degrees, is_done) = (adjacency.degrees().collect(), vec![false; adjacency.node_count()]);
        let mut queue = Self { degrees, is_done, buckets: Vec::new(), lowest: 0 };
        adjacency.nodes().for_each(|node| queue.push(node));
        queue
    }

    fn push(&mut self, node: Node) {
        let degree = self.degrees[node as usize];
        self.buckets.resize(self.buckets.len().max(degree + 1), Vec::new());
        self.buckets[degree].push(node);
        self.lowest = self.lowest.min(degree);
    }

    fn pop(&mut self) -> Option<Node> {
        loop {
            match self.buckets.get_mut(self.lowest)?.pop() {
                None => self.lowest += 1,
                Some(node) if self.is_done[node as usize] || self.degrees[node as usize] != self.lowest => {}
                Some(node) => {
                    self.is_done[node as usize] = true;
                    return Some(node);
                }
            }
        }
    }
}
