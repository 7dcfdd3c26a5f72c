//! Dijkstra's search from one source, for what lanes do not suit: huge graphs, winding paths and vanishing lengths.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::lists::Lengths;
use super::reach::{Reach, TIED};
use crate::graph::Node;

/// One thread's space for searches. Nodes are counted from the first of the source's scope.
#[derive(Default)]
pub(super) struct Dijkstra {
    distances: Vec<f64>,
    /// The nodes that were reached, the nearest first.
    order: Vec<Node>,
    /// Distances by their bits, which rank as they do.
    heap: BinaryHeap<Reverse<(u64, Node)>>,
}

impl Dijkstra {
    pub fn search(&mut self, graph: &Lengths, source: usize, scope: &Range<usize>) -> Reach {
        let Self { distances, order, heap } = self;
        order.clear();
        distances.clear();
        distances.resize(scope.len(), f64::INFINITY);
        distances[source] = 0.0;
        heap.push(Reverse((0, source as Node)));
        while let Some(Reverse((bits, node))) = heap.pop() {
            let distance = distances[node as usize];
            if bits != distance.to_bits() {
                continue;
            }
            order.push(node);
            for step in graph.outward.of(scope.start + node as usize) {
                let (next, through) = (step.node as usize - scope.start, distance + step.length);
                if through < distances[next] {
                    distances[next] = through;
                    heap.push(Reverse((through.to_bits(), next as Node)));
                }
            }
        }
        let reached = || distances.iter().filter(|&&distance| distance > 0.0 && distance < f64::INFINITY);
        let inverses = reached().fold(0.0, |sum, distance| sum + distance.recip());
        Reach {
            nodes: order.len() as u32 - 1,
            total: reached().fold(0.0, |sum, next| sum + next),
            inverses,
            passed: 0.0,
        }
    }

    /// Lists the steps of the last search's shortest paths, those to the nearest nodes first.
    pub fn list_steps(&self, graph: &Lengths, scope: &Range<usize>, steps: &mut Vec<[Node; 2]>) {
        let mut settled = vec![false; scope.len()];
        steps.clear();
        for &node in &self.order {
            let limit = self.distances[node as usize] * TIED;
            for step in graph.inward().of(scope.start + node as usize) {
                let before = step.node as usize - scope.start;
                if self.distances[before] + step.length <= limit && settled[before] {
                    steps.push([before as Node, node]);
                }
            }
            settled[node as usize] = true;
        }
    }
}
