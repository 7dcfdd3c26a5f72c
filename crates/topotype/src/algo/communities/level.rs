//! The graphs that a search climbs through: the network itself, and then one node for each community of the level below.

use std::borrow::Cow;

use crate::base::simd::{outgrows_cache, prefetch};
use crate::graph::{Adjacency, Node};

/// How many nodes ahead a merge fetches.
const AHEAD: usize = 8;
/// Weights are rounded to whole numbers that add up to about this at most, which leaves room in a volume.
const MOST_WEIGHT: f64 = (1 << 30) as f64;
/// The mean weight fills no more than this share of a link, so that few edges need several.
const MEAN_FILL: f64 = 0.25;

/// How a link is packed into a word: the node that it leads to in the low bits, and its weight less 1 above them.
///
/// The network's own lists thus serve as links. A weight too large for its bits is spread over several links.
#[derive(Clone, Copy)]
pub struct Packing {
    node_bits: u32,
}

impl Packing {
    fn for_nodes(nodes: usize) -> Self {
        Self { node_bits: nodes.max(2).next_power_of_two().ilog2() }
    }

    #[inline(always)]
    pub fn node(self, link: u32) -> usize {
        (link & !(!0 << self.node_bits)) as usize
    }

    /// How many edges a link stands for.
    #[inline(always)]
    pub fn weight(self, link: u32) -> u32 {
        (link >> self.node_bits) + 1
    }

    #[inline(always)]
    fn link(self, node: Node, weight: u32) -> u32 {
        node | weight.wrapping_sub(1) << self.node_bits
    }

    fn heaviest(self) -> u32 {
        self.weight(u32::MAX)
    }
}

/// A weighted graph without loops.
pub struct Level<'a> {
    offsets: Vec<u32>,
    links: Cow<'a, [u32]>,
    pub packing: Packing,
    /// The sum of the degrees that each node stands for.
    pub volumes: Vec<u32>,
}

impl<'a> Level<'a> {
    pub fn of(adjacency: &'a Adjacency) -> Self {
        Self {
            offsets: adjacency
                .nodes()
                .map(|node| adjacency.span(node).start as u32)
                .chain([adjacency.entry_count() as u32])
                .collect(),
            links: adjacency.targets().into(),
            packing: Packing::for_nodes(adjacency.node_count()),
            volumes: adjacency.degrees().map(|degree| degree as u32).collect(),
        }
    }

    /// The network with a weight for each entry, given as its share of their sum. None is rounded to nothing.
    pub fn weighted(adjacency: &Adjacency, shares: &[f64]) -> Level<'static> {
        let packing = Packing::for_nodes(adjacency.node_count());
        let total = MOST_WEIGHT.min(MEAN_FILL * f64::from(packing.heaviest()) * shares.len() as f64);
        let (mut offsets, mut links, mut volumes) = (vec![0], Vec::with_capacity(shares.len()), Vec::new());
        for node in adjacency.nodes() {
            let mut volume = 0;
            for (&other, share) in adjacency.neighbors(node).iter().zip(&shares[adjacency.span(node)]) {
                let mut left = ((share * total).round() as u32).max(1);
                volume += left;
                while left > 0 {
                    let weight = left.min(packing.heaviest());
                    links.push(packing.link(other, weight));
                    left -= weight;
                }
            }
            offsets.push(links.len() as u32);
            volumes.push(volume);
        }
        Level { offsets, links: links.into(), packing, volumes }
    }

    pub fn node_count(&self) -> usize {
        self.volumes.len()
    }

    pub fn is_cached(&self) -> bool {
        !outgrows_cache(self.node_count())
    }

    #[inline(always)]
    pub fn links(&self, node: usize) -> &[u32] {
        &self.links[self.offsets[node] as usize..self.offsets[node + 1] as usize]
    }

    /// The weight of all links, each of which is listed at both ends.
    pub fn total_weight(&self) -> u64 {
        self.links.iter().map(|&link| u64::from(self.packing.weight(link))).sum()
    }

    /// The graph with one node for each of `count` communities.
    pub fn merged(&self, of_node: &[u32], count: usize) -> Level<'static> {
        let (mut starts, mut volumes) = (vec![0; count + 1], vec![0; count]);
        for (node, &community) in of_node.iter().enumerate() {
            starts[community as usize + 1] += self.links(node).len() as u32;
            volumes[community as usize] += self.volumes[node];
        }
        (0..count).for_each(|community| starts[community + 1] += starts[community]);
        let (mut links, mut ends) = (vec![0; self.links.len()], starts.clone());
        let packing = Packing::for_nodes(count);
        self.deal_links(of_node, packing, &mut links, &mut ends);
        let offsets = join_parallel_links(&mut links, &starts[..count], &ends, packing);
        Level { offsets, links: links.into(), packing, volumes }
    }

    /// Lists each link that leaves a community under that community, from its place in `ends` on.
    fn deal_links(&self, of_node: &[u32], packing: Packing, dealt: &mut [u32], ends: &mut [u32]) {
        let (own, cached) = (self.packing, self.is_cached());
        for (node, &community) in of_node.iter().enumerate() {
            if !cached && let Some(&later) = of_node.get(node + 2 * AHEAD) {
                prefetch(&ends[later as usize]);
                dealt.get(ends[of_node[node + AHEAD] as usize] as usize).into_iter().for_each(prefetch);
                self.links(node + AHEAD).iter().for_each(|&link| prefetch(&of_node[own.node(link)]));
            }
            let mut end = ends[community as usize] as usize;
            for &link in self.links(node) {
                // Whether a link leaves its community cannot be predicted, so it is written down either way.
                let other = of_node[own.node(link)];
                dealt[end] = packing.link(other, own.weight(link));
                end += usize::from(other != community);
            }
            ends[community as usize] = end as u32;
        }
    }
}

/// Adds up each node's links to the same neighbour, closes the gaps between the lists, and returns their offsets.
fn join_parallel_links(links: &mut Vec<u32>, starts: &[u32], ends: &[u32], packing: Packing) -> Vec<u32> {
    let (mut weights, mut offsets, mut kept) = (vec![0; starts.len()], vec![0], 0);
    for (&start, &end) in starts.iter().zip(ends) {
        let span = start as usize..end as usize;
        links[span.clone()].iter().for_each(|&link| weights[packing.node(link)] += packing.weight(link));
        for place in span {
            let other = packing.node(links[place]);
            let weight = packing.heaviest().min(weights[other]);
            weights[other] -= weight;
            links[kept] = packing.link(other as Node, weight);
            kept += usize::from(weight > 0);
        }
        offsets.push(kept as u32);
    }
    links.truncate(kept);
    links.shrink_to_fit();
    offsets
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weight_too_large_for_one_link_takes_several() {
        let packing = Packing { node_bits: 30 };
        let mut links = [(1, 3), (0, 1), (1, 3), (1, 1)].map(|(node, weight)| packing.link(node, weight)).to_vec();
        assert_eq!(join_parallel_links(&mut links, &[0, 4], &[4, 4], packing), [0, 3, 3]);
        let opened: Vec<_> = links.iter().map(|&link| (packing.node(link), packing.weight(link))).collect();
        assert_eq!(opened, [(1, 4), (0, 1), (1, 3)]);
    }
}
