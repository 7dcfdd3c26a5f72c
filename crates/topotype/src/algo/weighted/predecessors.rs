//! Betweenness from a batch's distances: one more sweep finds each node's predecessors in all lanes at once.
//!
//! With measured weights a node nearly always has just one. The paths then form a tree, and a node's dependency is the
//! number of nodes below it. Otherwise the paths are counted.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, u64x8};

use super::dependencies::Dependencies;
use super::lanes::{LANES, Row, VECTORS};
use super::lists::Lists;
use super::reach::TIED;
use crate::graph::Node;

/// A word holds two numbers, and this is one of the upper.
const UPPER: u64 = 1 << 32;

/// One thread's space for the predecessors of a batch. Nodes are counted from the first of its scope.
#[derive(Default)]
pub(super) struct Predecessors {
    nodes: usize,
    /// For each lane in turn, each node's only predecessor; or `nodes`, if it has none or several.
    parents: Vec<Node>,
    /// For each lane, the steps to the nodes that have several, in the order of those nodes.
    tied: [Vec<[Node; 2]>; LANES],
    /// A bit for each lane in which rounding hides where some node's paths come from.
    unclear: u64,
    /// For each node, how many successors it still waits for; and in the upper half, how many nodes are below it.
    tallies: Vec<u64>,
    queue: Vec<Node>,
    /// Where each node's steps start among the `tied`.
    starts: Vec<u32>,
}

impl Predecessors {
    /// Finds them, given the distances in `rows`.
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, inward: &Lists, rows: &[Row], scope: &Range<usize>) {
        let (nodes, none) = (scope.len(), u64x8::splat(simd, 0));
        (self.nodes, self.unclear) = (nodes, 0);
        self.parents.resize(LANES * nodes, 0);
        self.tied.iter_mut().for_each(Vec::clear);
        for node in 0..nodes {
            let (steps, own) = (inward.of(scope.start + node), rows[scope.start + node].load(simd));
            let mut limits = own;
            for vector in 0..VECTORS {
                limits[vector] = own[vector].simd_lt(f64::INFINITY).select(own[vector] * TIED, f64x8::splat(simd, 0.0));
            }
            // The upper half counts the predecessors, and the lower half adds up their numbers.
            let mut found = [none; VECTORS];
            for step in steps {
                let before = rows[step.node as usize].load(simd);
                let mark = u64x8::splat(simd, UPPER + (step.node as usize - scope.start) as u64);
                for vector in 0..VECTORS {
                    let serves = (before[vector] + step.length).simd_le(limits[vector]);
                    found[vector] = serves.select(found[vector] + mark, found[vector]);
                }
            }
            let (mut several, mut parents) = (0, [[0; 8]; VECTORS]);
            for vector in 0..VECTORS {
                several |= found[vector].simd_ge(2 * UPPER).to_bitmask() << (8 * vector);
                let parent = found[vector] - UPPER;
                parent.simd_lt(UPPER).select(parent, none + nodes as u64).store_array(&mut parents[vector]);
            }
            for lane in 0..LANES {
                self.parents[lane * nodes + node] = parents[lane / 8][lane % 8] as Node;
            }
            if several == 0 {
                continue;
            }
            let mut served = 0;
            for step in steps {
                let (before, mut lanes) = (rows[step.node as usize].load(simd), 0);
                for vector in 0..VECTORS {
                    // An edge shorter than the tolerance would otherwise serve both ways.
                    let nearer = before[vector].simd_lt(own[vector]);
                    lanes |=
                        (nearer & (before[vector] + step.length).simd_le(limits[vector])).to_bitmask() << (8 * vector);
                }
                lanes &= several;
                served |= lanes;
                while lanes != 0 {
                    self.tied[lanes.trailing_zeros() as usize].push([step.node - scope.start as Node, node as Node]);
                    lanes &= lanes - 1;
                }
            }
            self.unclear |= several & !served;
        }
    }

    /// Adds the dependencies of one lane's source to `scores`, and returns their sum. It adds nothing, and returns
    /// `None`, if some edges are too short for the distances to tell their ends apart.
    pub fn add(&mut self, lane: usize, source: usize, paths: &mut Dependencies, scores: &mut [f64]) -> Option<f64> {
        if self.unclear >> lane & 1 == 1 {
            return None;
        }
        let leaves = self.queue_leaves(lane);
        if self.tied[lane].is_empty() {
            return self.add_tree(lane, leaves, source, scores);
        }
        self.list_steps(lane, leaves, &mut paths.steps).then(|| paths.add(source, scores))
    }

    /// Counts each node's successors, queues those that have none, and says how many they are.
    fn queue_leaves(&mut self, lane: usize) -> usize {
        let nodes = self.nodes;
        self.tallies.clear();
        self.tallies.resize(nodes + 1, 0);
        self.queue.resize(nodes + 1, 0);
        let (tallies, queue) = (&mut self.tallies[..], &mut self.queue[..]);
        // The parent of those that have none is never ready.
        tallies[nodes] = 1;
        self.parents[lane * nodes..][..nodes].iter().for_each(|&parent| tallies[parent as usize] += 1);
        self.tied[lane].iter().for_each(|&[from, _]| tallies[from as usize] += 1);
        let mut end = 0;
        for node in 0..nodes {
            queue[end] = node as Node;
            end += usize::from(tallies[node] == 0);
        }
        end
    }

    fn add_tree(&mut self, lane: usize, mut end: usize, source: usize, scores: &mut [f64]) -> Option<f64> {
        let (parents, tallies, queue) =
            (&self.parents[lane * self.nodes..][..self.nodes], &mut self.tallies[..], &mut self.queue[..]);
        let mut next = 0;
        while next < end {
            let node = queue[next] as usize;
            let parent = parents[node];
            let tally = tallies[parent as usize] + tallies[node] + UPPER - 1;
            tallies[parent as usize] = tally;
            queue[end] = parent;
            end += usize::from(tally.is_multiple_of(UPPER));
            next += 1;
        }
        if end < self.nodes {
            return None;
        }
        tallies[source] = 0;
        let mut passed = 0;
        for (score, tally) in scores.iter_mut().zip(tallies) {
            *score += f64::from((*tally / UPPER) as i32);
            passed += *tally / UPPER;
        }
        Some(passed as f64)
    }

    /// Lists the steps in the order that [`Dependencies`] needs, and says whether there is one.
    fn list_steps(&mut self, lane: usize, mut end: usize, steps: &mut Vec<[Node; 2]>) -> bool {
        let Self { nodes, parents, tied, tallies, queue, starts, .. } = self;
        let (nodes, tied) = (*nodes, &tied[lane]);
        starts.clear();
        starts.resize(nodes + 1, 0);
        tied.iter().for_each(|&[_, to]| starts[to as usize + 1] += 1);
        (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
        steps.clear();
        let mut next = 0;
        while next < end {
            let node = queue[next] as usize;
            let only = [[parents[lane * nodes + node], node as Node]];
            let has_one = only[0][0] as usize != nodes;
            for &step in if has_one { &only } else { &tied[starts[node] as usize..starts[node + 1] as usize] } {
                steps.push(step);
                tallies[step[0] as usize] -= 1;
                queue[end] = step[0];
                end += usize::from(tallies[step[0] as usize] == 0);
            }
            next += 1;
        }
        steps.reverse();
        end == nodes
    }
}
