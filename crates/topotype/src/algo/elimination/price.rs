//! Whether elimination beats searching. The costs are rough, since near a draw either method will do.

use std::ops::Range;

use feral_amd::{CscPattern, amd_order_with_stats};

use super::limits::{FAR, LANES, MOST_FILL};
use crate::graph::{Adjacency, Node};

/// A smaller piece is searched in one batch, which nothing beats.
const FEWEST_NODES: usize = 32;
/// Nanoseconds to order and link a node, and one of its entries.
const ORDERING: [f64; 2] = [150.0, 25.0];
/// The ordering is wasted if the links turn out too many, so it is tried only where this many times its cost can be won.
const ORDERING_MARGIN: f64 = 2.5;

/// What a job costs either way, in nanoseconds.
pub(in crate::algo) struct Price {
    pub by_search: fn(&Outline) -> f64,
    /// For each pair of links from one node.
    pub fork: f64,
    /// For each node, and each link, in one pass.
    pub node: f64,
    pub link: f64,
}

/// What one search shows of a connected graph.
pub(in crate::algo) struct Outline {
    pub nodes: f64,
    pub entries: f64,
    /// How many levels the search had.
    pub depth: f64,
}

impl Outline {
    /// `None` unless every level is thin. A level is a separator, so a wide one foretells many links.
    pub fn of(adjacency: &Adjacency, piece: &Range<Node>) -> Option<Self> {
        let widest = piece.len() / (piece.len().isqrt().isqrt() / 2).max(5);
        let (mut seen, mut queue) = (vec![false; piece.len()], vec![piece.start; piece.len() + 1]);
        let (mut level, mut end, mut depth) = (0..1, 1, 0);
        seen[0] = true;
        while !level.is_empty() {
            for place in level.clone() {
                for &other in adjacency.neighbors(queue[place]) {
                    queue[end] = other;
                    end += usize::from(!std::mem::replace(&mut seen[(other - piece.start) as usize], true));
                }
                if end - level.end > widest {
                    return None;
                }
            }
            (level, depth) = (level.end..end, depth + 1);
        }
        Some(Self { nodes: piece.len() as f64, entries: adjacency.spans(piece).len() as f64, depth: depth as f64 })
    }
}

impl Price {
    /// The order in which to eliminate a piece's nodes, counted from its first; `None` if searching is cheaper.
    pub fn order(&self, adjacency: &Adjacency, piece: &Range<Node>) -> Option<Vec<Node>> {
        let outline = (piece.len() >= FEWEST_NODES).then(|| Outline::of(adjacency, piece))??;
        if 2.0 * outline.depth >= FAR.into() {
            return None;
        }
        let (Outline { nodes, entries, .. }, by_search) = (&outline, (self.by_search)(&outline));
        let rest = |links: f64, forks: f64| {
            self.fork * forks + (nodes / LANES as f64 / 2.0 + 1.0) * (self.node * nodes + self.link * links)
        };
        let ordering = ORDERING[0] * nodes + ORDERING[1] * entries;
        if ORDERING_MARGIN * ordering + rest(entries / 2.0, entries * entries / nodes / 4.0) > by_search {
            return None;
        }
        let (order, links, forks) = minimum_degree(adjacency, piece)?;
        let is_cheaper = rest(links as f64, forks as f64) < by_search;
        (is_cheaper && links <= (MOST_FILL * *entries as u64).min(u32::MAX.into())).then_some(order)
    }
}

/// An order that adds few links, with about how many links and forks it gives.
pub(in crate::algo) fn minimum_degree(adjacency: &Adjacency, piece: &Range<Node>) -> Option<(Vec<Node>, u64, u64)> {
    let entries = adjacency.spans(piece);
    i32::try_from(entries.len()).ok()?;
    let ends = piece.clone().map(|node| (adjacency.span(node).end - entries.start) as i32);
    let starts: Vec<i32> = std::iter::once(0).chain(ends).collect();
    let rows: Vec<i32> = adjacency.targets()[entries].iter().map(|&node| (node - piece.start) as i32).collect();
    let (order, counts) = amd_order_with_stats(&CscPattern::new(piece.len(), &starts, &rows)?).ok()?;
    Some((order.into_iter().map(|node| node as Node).collect(), counts.ndiv, counts.nms_ldl))
}
