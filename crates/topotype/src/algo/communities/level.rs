//! The graphs that a search climbs through: the network itself, and then one node for each community of the level below.

use std::borrow::Cow;

use super::moves::move_nodes;
use super::search::Hierarchical;
use crate::base::random::Rng;
use crate::base::simd::{outgrows_cache, prefetch};
use crate::base::stats::ratio;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// How many nodes ahead a merge fetches.
const AHEAD: usize = 8;
/// Weights are rounded to whole numbers that add up to about this at most, which leaves room in a volume.
const MOST_WEIGHT: f64 = (1 << 30) as f64;
/// The mean weight fills no more than this share of a link, so that few edges need several.
const MEAN_FILL: f64 = 0.25;

/// How a link is packed into a word: the node that it leads to in the low bits, and its weight less 1 above them.
///
/// The network's own lists thus serve as links. A weight too large for its bits is spread over several links.
#[derive(Clone, Copy, PartialEq)]
pub struct Packing {
    node_bits: u32,
}

impl Packing {
    /// Every link is one edge. A loop that is compiled for this constant has nothing to unpack.
    pub const PLAIN: Self = Self { node_bits: u32::BITS };

    fn for_nodes(nodes: usize) -> Self {
        Self { node_bits: nodes.max(2).next_power_of_two().ilog2() }
    }

    #[inline(always)]
    pub fn node(self, link: u32) -> usize {
        (u64::from(link) & !(!0 << self.node_bits)) as usize
    }

    /// How many edges a link stands for.
    #[inline(always)]
    pub fn weight(self, link: u32) -> u32 {
        (u64::from(link) >> self.node_bits) as u32 + 1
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
        let starts = adjacency.nodes().map(|node| adjacency.span(node).start as u32);
        let offsets = starts.chain([adjacency.entry_count() as u32]).collect();
        Self::plain(offsets, adjacency.targets().into(), adjacency.degrees().map(|degree| degree as u32).collect())
    }

    /// A network of plain edges, from its lists and each node's volume.
    pub fn plain(offsets: Vec<u32>, links: Cow<'a, [Node]>, volumes: Vec<u32>) -> Self {
        Self { offsets, links, packing: Packing::PLAIN, volumes }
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

    pub fn is_cached(&self) -> bool {
        !outgrows_cache(self.node_count())
    }

    #[inline(always)]
    pub fn links(&self, node: usize) -> &[u32] {
        &self.links[self.offsets[node] as usize..self.offsets[node + 1] as usize]
    }

    /// Lists each link that leaves a community under that community, from its place in `ends` on.
    #[inline(always)]
    fn deal_links(&self, of_node: &[u32], [own, packing]: [Packing; 2], dealt: &mut [u32], ends: &mut [u32]) {
        let cached = self.is_cached();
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

impl Hierarchical for Level<'_> {
    fn node_count(&self) -> usize {
        self.volumes.len()
    }

    fn link_count(&self) -> usize {
        self.links.len()
    }

    #[inline(always)]
    fn neighbors(&self, node: usize) -> impl Iterator<Item = (usize, f64)> {
        let packing = self.packing;
        self.links(node).iter().map(move |&link| (packing.node(link), packing.weight(link).into()))
    }

    fn move_nodes(&self, of_node: &mut [u32], rng: &mut Rng, context: &Context) -> Result<()> {
        move_nodes(self, of_node, rng, context)
    }

    fn merged(&self, of_node: &[u32], count: usize) -> Self {
        let (mut starts, mut volumes) = (vec![0; count + 1], vec![0; count]);
        for (node, &community) in of_node.iter().enumerate() {
            starts[community as usize + 1] += self.links(node).len() as u32;
            volumes[community as usize] += self.volumes[node];
        }
        (0..count).for_each(|community| starts[community + 1] += starts[community]);
        let (mut links, mut ends) = (vec![0; self.links.len()], starts.clone());
        let packing = Packing::for_nodes(count);
        match self.packing {
            Packing::PLAIN => self.deal_links(of_node, [Packing::PLAIN, packing], &mut links, &mut ends),
            own => self.deal_links(of_node, [own, packing], &mut links, &mut ends),
        }
        let offsets = join_parallel_links(&mut links, &starts[..count], &ends, packing);
        Level { offsets, links: links.into(), packing, volumes }
    }

    fn scores(&self, of_node: &[u32], count: usize, cut: f64) -> [f64; 2] {
        let mut volumes = vec![0; count];
        of_node.iter().zip(&self.volumes).for_each(|(&community, volume)| volumes[community as usize] += volume);
        let total: f64 = volumes.iter().map(|&volume| f64::from(volume)).sum();
        let concentration = volumes.iter().map(|&volume| ratio(volume.into(), total).powi(2)).sum();
        [ratio(total - 2.0 * cut, total) - concentration, concentration]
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
