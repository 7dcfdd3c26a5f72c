//! Weighted distances on a map or lattice, where sweeps would be many: one pass up its tree of elimination and one down.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::{Lanes, VECTORS, shortened};
use super::lists::{Lengths, Lists, Step};
use crate::algo::elimination::{CHECKED_NODES, Outline, Price, Tree};
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// Rough timings, in nanoseconds, of this kernel on maps and lattices.
const PRICE: Price = Price { by_search, fork: 2.0, node: 30.0, link: 8.0 };

/// The sweeps grow with the number of times that paths turn back.
fn by_search(&Outline { nodes, entries, depth }: &Outline) -> f64 {
    nodes * (4.0 + depth / 4.0).min(100.0) * (0.25 * nodes + 0.07 * entries)
}

/// A component's links, with the length of the shortest paths that each stands for.
pub(super) struct Links {
    /// The nodes, each after all that it links up to. The lists are in this order.
    order: Vec<Node>,
    upward: Lists,
    /// The same links, with their lengths on the way down.
    downward: Lists,
}

impl Links {
    /// Eliminates a component, if that beats sweeping from this share of its nodes. `adjacency` is numbered as `graph`.
    pub fn of(
        graph: &Lengths,
        adjacency: &Adjacency,
        scope: &Range<usize>,
        share: f64,
        context: &Context,
    ) -> Result<Option<Self>> {
        let (piece, price) = (scope.start as Node..scope.end as Node, Price { fork: PRICE.fork / share, ..PRICE });
        let Some(order) = price.order(adjacency, &piece) else { return Ok(None) };
        let (tree, numbers) = Tree::new(adjacency, piece.start, &order);
        // For each link, its length up and its length down.
        let (mut lengths, mut link_to) = (vec![[f64::INFINITY; 2]; tree.uppers.len()], vec![0; scope.len()]);
        for node in (0..scope.len()).rev() {
            context.check_now_and_then(node, CHECKED_NODES)?;
            tree.index_links(node, &mut link_to);
            for (way, lists) in [&graph.outward, graph.inward()].into_iter().enumerate() {
                for step in lists.of(tree.originals[node] as usize) {
                    let upper = numbers[step.node as usize - scope.start] as usize;
                    if upper < node {
                        lengths[link_to[upper] as usize][way] = step.length;
                    }
                }
            }
            for (_, near, farther) in tree.forks(node) {
                let [near_up, near_down] = lengths[near];
                for far in farther {
                    let ([far_up, far_down], link) = (lengths[far], link_to[tree.uppers[far] as usize] as usize);
                    let [up, down] = lengths[link];
                    lengths[link] = [up.min(near_down + far_up), down.min(far_down + near_up)];
                }
            }
        }
        let [upward, downward] = [0, 1].map(|way| {
            let step =
                |link: usize| Step { node: tree.originals[tree.uppers[link] as usize], length: lengths[link][way] };
            let mut lists = Lists::with_capacity(lengths.len());
            (0..scope.len()).for_each(|node| lists.push(tree.links(node).map(step)));
            lists
        });
        Ok(Some(Self { order: tree.originals, upward, downward }))
    }

    /// Finds the distances from a batch of the component's nodes.
    #[inline(always)]
    pub fn pass<S: Simd>(&self, simd: S, lanes: &mut Lanes, sources: &[Node], scope: &Range<usize>) {
        lanes.begin(sources, scope);
        let Lanes { rows, due } = lanes;
        sources.iter().for_each(|&source| due[source as usize] = true);
        for place in (0..self.order.len()).rev() {
            let node = self.order[place] as usize;
            if !due[node] {
                continue;
            }
            let own = rows[node].load(simd);
            for step in self.upward.of(place) {
                let mut upper = rows[step.node as usize].load(simd);
                for vector in 0..VECTORS {
                    upper[vector] = upper[vector].min(own[vector] + step.length);
                }
                rows[step.node as usize].store(upper);
                due[step.node as usize] = true;
            }
        }
        for place in 0..self.order.len() {
            let node = self.order[place] as usize;
            let own = shortened(simd, rows[node].load(simd), self.downward.of(place), rows);
            rows[node].store(own);
        }
    }
}
