//! A plan of communities that have the wanted sizes.
//!
//! No swap changes the communities that a search finds in a way that can be foreseen. So a plan is drawn up, and swaps
//! make it a little more modular than those, until searches find the plan.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use super::broad::size_spread;
use super::goal::Targets;
use crate::algo::communities::Partition;
use crate::base::random::Rng;
use crate::generate::draw::below;
use crate::generate::mixture::partition;
use crate::generate::numbers::solve;
use crate::graph::{Adjacency, Node, places};

// Set by hand, against `benches/lookalikes.py`.

/// The passes over the nodes that draw the borders up, and that adjust them to a graph that has changed.
const FIRST_PASSES: usize = 20;
const LATER_PASSES: usize = 3;
/// A community's size is missed relative to the wanted one plus this share of the mean, so that 0 can be wanted.
const LEAST_SCALE: f64 = 0.1;

#[derive(Clone)]
pub struct Plan {
    /// The wanted sizes, the largest first. Any further community should vanish.
    wanted: Vec<usize>,
    /// Each node's community. It is empty until the plan first [`follow`](Self::follow)s a graph.
    pub of_node: Vec<u32>,
}

impl Plan {
    /// For this many nodes, if the targets give the communities' number and spread.
    pub fn of(nodes: usize, targets: &Targets) -> Option<Self> {
        let (count, spread) = (targets.get("communities")?, targets.get("community_spread")?);
        let sizes = |shape| partition(nodes, count.round() as usize, 2, shape);
        let shape = solve(*spread, 0.0, 3.0, |shape| size_spread(&sizes(shape)));
        Some(Self { wanted: sizes(shape), of_node: Vec::new() })
    }

    /// Moves the borders to where they cut least, and returns the modularity. A new plan starts from those `found`.
    pub fn follow(&mut self, adjacency: &Adjacency, found: &Partition, rng: &mut Rng) -> f64 {
        if !self.of_node.is_empty() {
            return self.move_borders(adjacency, LATER_PASSES, rng);
        }
        let (sizes, mut order) = (found.sizes(), Vec::from_iter(0..found.count as u32));
        order.sort_by_key(|&community| Reverse(sizes[community as usize]));
        let ranks = places(&order, found.count);
        self.of_node.extend(found.of_node.iter().map(|&community| ranks[community as usize]));
        for community in found.count..self.wanted.len() {
            self.split_off(adjacency, community, below(adjacency.node_count(), rng) as Node);
        }
        self.move_borders(adjacency, FIRST_PASSES, rng)
    }

    /// Makes a new community of the nodes nearest to `centre` in its own.
    fn split_off(&mut self, adjacency: &Adjacency, community: usize, centre: Node) {
        let old = std::mem::replace(&mut self.of_node[centre as usize], community as u32);
        let (mut members, mut place) = (vec![centre], 0);
        while let Some(&member) = members.get(place) {
            for &other in adjacency.neighbors(member) {
                if members.len() < self.wanted[community] && self.of_node[other as usize] == old {
                    self.of_node[other as usize] = community as u32;
                    members.push(other);
                }
            }
            place += 1;
        }
    }

    /// Moves each node as Louvain's method would, but drawn to communities that are too small. Returns the modularity.
    fn move_borders(&mut self, adjacency: &Adjacency, passes: usize, rng: &mut Rng) -> f64 {
        let Self { wanted, of_node } = self;
        let count = of_node.iter().map(|&community| community as usize + 1).fold(wanted.len(), usize::max);
        let (ends, least_scale) = (adjacency.entry_count() as f64, LEAST_SCALE * (of_node.len() / wanted.len()) as f64);
        let [mut sizes, mut volumes, mut links] = [0.0; 3].map(|none: f64| vec![none; count]);
        for (&community, degree) in of_node.iter().zip(adjacency.degrees()) {
            sizes[community as usize] += 1.0;
            volumes[community as usize] += degree as f64;
        }
        let mut order = Vec::from_iter(adjacency.nodes());
        order.shuffle(rng);
        for &node in order.iter().cycle().take(passes * order.len()) {
            let (own, degree) = (of_node[node as usize] as usize, adjacency.degree(node) as f64);
            sizes[own] -= 1.0;
            volumes[own] -= degree;
            let worth = |community: usize, links: f64| {
                let size = wanted.get(community).map_or(0.0, |&size| size as f64);
                links / degree - volumes[community] / ends + (size - sizes[community]) / (size + least_scale)
            };
            let around = || adjacency.neighbors(node).iter().map(|&other| of_node[other as usize] as usize);
            around().for_each(|community| links[community] += 1.0);
            let (mut best, mut most) = (own, worth(own, links[own]));
            for community in around() {
                let found = worth(community, std::mem::take(&mut links[community]));
                if found > most {
                    (best, most) = (community, found);
                }
            }
            of_node[node as usize] = best as u32;
            sizes[best] += 1.0;
            volumes[best] += degree;
        }
        let within = adjacency.entries().filter(|&[u, v]| of_node[u as usize] == of_node[v as usize]).count();
        within as f64 / ends - volumes.iter().map(|volume| (volume / ends).powi(2)).sum::<f64>()
    }
}
