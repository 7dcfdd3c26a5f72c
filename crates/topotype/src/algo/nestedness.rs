//! Nestedness: how far the partners of a two-mode network's specialists are among those of its generalists.
//!
//! NODF is defined over all pairs of one mode, but needs no pass over them. What a node shares with all nodes of higher
//! degree is the sum, over its partners, of how many such nodes each partner has.

use std::cmp::Reverse;

use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

const NODES_BETWEEN_CHECKS: usize = 1 << 12;

/// NODF, from 0 to 100 (Almeida-Neto et al. 2008), exactly and in O(n + m); NaN if neither mode has two nodes.
///
/// A pair of one mode scores the share of the lesser node's partners that the greater has too, or 0 if their degrees
/// are equal. Every edge must run between the `sides`.
///
/// ```
/// # use topotype::{Context, Graph, algo::nestedness};
/// let stairs = Graph::from_edges(4, &[[0, 2], [0, 3], [1, 2]], false, &Context::default())?;
/// assert_eq!(nestedness::nodf(stairs.adjacency(), &[false, false, true, true]), 100.0);
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn nodf(adjacency: &Adjacency, sides: &[bool]) -> f64 {
    // How many neighbours of a higher degree than the present one each node has.
    let (mut higher, mut overlap) = (vec![0u32; adjacency.node_count()], 0.0);
    for equals in by_falling_degree(adjacency).chunk_by(|&u, &v| adjacency.degree(u) == adjacency.degree(v)) {
        let mut shared = 0;
        for &node in equals {
            for &partner in adjacency.neighbors(node) {
                shared += u64::from(higher[partner as usize]);
            }
        }
        for &node in equals {
            for &partner in adjacency.neighbors(node) {
                higher[partner as usize] += 1;
            }
        }
        overlap += shared as f64 / adjacency.degree(equals[0]).max(1) as f64;
    }
    100.0 * overlap / pairs_within(sides)
}

/// Weighted NODF (Almeida-Neto and Ulrich 2011), exactly and in O(m log n).
///
/// As [`nodf`], but a shared partner counts only if its edge to the lesser node is the weaker of the two. There is one
/// of the `strengths` for each entry of the adjacency, and only their order matters.
pub fn weighted_nodf(adjacency: &Adjacency, strengths: &[f64], sides: &[bool], context: &Context) -> Result<f64> {
    let (mut edges, mut ranked, mut overlap) = (Vec::new(), Vec::new(), 0.0);
    for partner in adjacency.nodes() {
        context.check_now_and_then(partner as usize, NODES_BETWEEN_CHECKS)?;
        let own = &strengths[adjacency.span(partner)];
        ranked.clear();
        ranked.extend_from_slice(own);
        ranked.sort_unstable_by(|a, b| b.total_cmp(a));
        // For each edge, the degree at its far end, and how many of the partner's edges are stronger.
        let edge = |(&node, strength)| (adjacency.degree(node), ranked.partition_point(|other| other > strength));
        edges.clear();
        edges.extend(adjacency.neighbors(partner).iter().zip(own).map(edge));
        edges.sort_unstable_by_key(|&(degree, _)| Reverse(degree));
        let mut higher = RankCounts(vec![0; edges.len() + 1]);
        for equals in edges.chunk_by(|a, b| a.0 == b.0) {
            overlap += equals.iter().map(|&(_, rank)| higher.before(rank)).sum::<u64>() as f64 / equals[0].0 as f64;
            equals.iter().for_each(|&(_, rank)| higher.add(rank));
        }
    }
    Ok(100.0 * overlap / pairs_within(sides))
}

/// The nodes from the highest degree down, by a counting sort.
pub(super) fn by_falling_degree(adjacency: &Adjacency) -> Vec<Node> {
    let mut next = vec![0u32; adjacency.degrees().max().unwrap_or(0) + 1];
    adjacency.degrees().for_each(|degree| next[degree] += 1);
    let mut placed = 0;
    next.iter_mut().rev().for_each(|count| placed += std::mem::replace(count, placed));
    let mut order = vec![0; adjacency.node_count()];
    for (node, degree) in (0..).zip(adjacency.degrees()) {
        order[next[degree] as usize] = node;
        next[degree] += 1;
    }
    order
}

/// How many pairs of nodes are of one mode.
fn pairs_within(sides: &[bool]) -> f64 {
    let second = sides.iter().filter(|&&side| side).count();
    let pairs = |count: usize| count * count.saturating_sub(1) / 2;
    (pairs(second) + pairs(sides.len() - second)) as f64
}

/// A Fenwick tree of how often each rank was added.
struct RankCounts(Vec<u32>);

impl RankCounts {
    fn add(&mut self, rank: usize) {
        let mut place = rank + 1;
        while place < self.0.len() {
            self.0[place] += 1;
            place += place & place.wrapping_neg();
        }
    }

    /// How many of those added are less than `rank`.
    fn before(&self, rank: usize) -> u64 {
        let (mut place, mut count) = (rank, 0);
        while place > 0 {
            count += u64::from(self.0[place]);
            place &= place - 1;
        }
        count
    }
}
