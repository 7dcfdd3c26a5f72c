//! Chains: nodes of degree 2 that lie along the edges of a backbone, as stops do along a line.

use crate::base::random::Rng;
use crate::generate::draw::{Pair, below};
use crate::generate::numbers::nodes_with;
use crate::graph::Node;

/// A connected graph without its chains.
pub struct Backbone {
    pub nodes: usize,
    pub edges: usize,
    /// How many nodes the chains add, each with one edge.
    chained: usize,
}

impl Backbone {
    /// That of a graph with about this `share` of its nodes in chains. It keeps enough nodes to hold every cycle.
    pub fn of(nodes: usize, edges: usize, share: f64) -> Self {
        let fewest = nodes_with((edges + 1 - nodes) as f64).ceil() as usize + 1;
        let chained = ((share * nodes as f64).round() as usize).min(nodes.saturating_sub(fewest));
        Self { nodes: nodes - chained, edges: edges - chained, chained }
    }

    pub fn degree(&self) -> f64 {
        2.0 * self.edges as f64 / self.nodes as f64
    }

    /// The spread of its degrees that gives all nodes together this one.
    pub fn spread(&self, of_all: f64) -> f64 {
        if self.chained == 0 {
            return of_all;
        }
        let [nodes, ends] = [self.nodes + self.chained, 2 * (self.edges + self.chained)].map(|count| count as f64);
        let squares = (1.0 + of_all * of_all) * ends * ends / nodes - 4.0 * self.chained as f64;
        (squares / self.nodes as f64 / self.degree().powi(2) - 1.0).max(0.0).sqrt()
    }

    /// Puts each of the chains' nodes in the middle of a random edge.
    pub fn add_chains(&self, pairs: &mut Vec<Pair>, rng: &mut Rng) {
        for node in self.nodes..self.nodes + self.chained {
            let edge = below(pairs.len(), rng);
            let end = std::mem::replace(&mut pairs[edge][1], node as Node);
            pairs.push([node as Node, end]);
        }
    }
}
