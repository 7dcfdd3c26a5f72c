//! Twins: nodes with the same neighbours, such as a star's leaves or the genes of one set of regulators.
//!
//! Swapping two twins leaves the graph as it was, so they have the same values, and no shortest path from one passes
//! another. A search thus needs two of each class: the first as itself, and the second in place of all the others.

use std::borrow::Cow;
use std::ops::Range;

use hashbrown::HashTable;

use super::layout::{Steps, sort_by_degree};
use crate::base::random::mix;
use crate::graph::{Node, Rows, places};

/// Twins are merged if no more than this share of the pairs of a source and a target is then left.
const MOST_PAIRS_LEFT: f64 = 0.85;

/// Some pieces of a graph, with two nodes at most of each class of twins.
pub(super) struct Reduced<'a> {
    outward: Cow<'a, Rows>,
    /// `None` where it is the same.
    inward: Option<Cow<'a, Rows>>,
    pub pieces: Vec<Range<Node>>,
    /// Each node's number in the whole graph.
    pub originals: Vec<Node>,
    /// How many twins each node stands for on a path, or at its end.
    pub copies: Vec<u32>,
    /// How many it stands for at a path's start: all of its class if it is the first, and otherwise none.
    pub class_sizes: Vec<u32>,
    /// For each node of the whole graph, the node here that has its values; `Node::MAX` outside the pieces.
    pub stand_ins: Vec<Node>,
}

/// How to reduce a graph.
#[derive(Clone, Copy)]
pub(super) struct Reduction<'a> {
    /// Pieces of fewer nodes are not worth a look for twins.
    pub fewest_nodes: usize,
    /// Twins must agree in these too.
    pub weights: Option<&'a [f64]>,
    /// Whether to number each piece's nodes by degree.
    pub sorts: bool,
}

impl<'a> Reduced<'a> {
    /// No edge may leave one of the `pieces`.
    pub fn of(steps: Steps<'a>, pieces: &[Range<Node>], how: Reduction<'_>) -> Self {
        let nodes = steps.outward.node_count();
        let mut firsts: Vec<Node> = steps.outward.nodes().collect();
        for piece in pieces.iter().filter(|piece| piece.len() >= how.fewest_nodes) {
            find_firsts(steps, piece, how.weights, &mut firsts);
        }
        let mut sizes = vec![0u32; nodes];
        firsts.iter().for_each(|&first| sizes[first as usize] += 1);
        let (mut pairs, mut pairs_left) = (0.0, 0.0);
        for piece in pieces {
            let sizes = &sizes[piece.start as usize..piece.end as usize];
            let kept = |most: u32| f64::from(sizes.iter().map(|&size| size.min(most)).sum::<u32>());
            (pairs, pairs_left) = (pairs + (piece.len() as f64).powi(2), pairs_left + kept(1) * kept(2));
        }
        if pairs_left >= MOST_PAIRS_LEFT * pairs && !how.sorts {
            return Self::whole(steps, pieces);
        }

        let (mut originals, mut ranges, mut met) = (Vec::new(), Vec::new(), vec![0u32; nodes]);
        for piece in pieces {
            let start = originals.len();
            originals.extend(piece.clone().filter(|&node| {
                let met = &mut met[firsts[node as usize] as usize];
                *met += 1;
                *met <= 2
            }));
            if how.sorts {
                sort_by_degree(&mut originals[start..], |node| steps.outward.degree(node) + steps.inward.degree(node));
            }
            ranges.push(start as Node..originals.len() as Node);
        }
        let copies = |&node: &Node| match firsts[node as usize] {
            first if first == node => 1,
            first => sizes[first as usize] - 1,
        };
        let (place, outward) = (places(&originals, nodes), steps.outward.among(steps.inward, &originals));
        Self {
            inward: (!steps.is_symmetric()).then(|| Cow::Owned(outward.reversed())),
            outward: Cow::Owned(outward),
            pieces: ranges,
            copies: originals.iter().map(copies).collect(),
            class_sizes: originals.iter().map(|&node| sizes[node as usize]).collect(),
            stand_ins: firsts.iter().map(|&first| place[first as usize]).collect(),
            originals,
        }
    }

    /// The graph as it is.
    pub fn whole(steps: Steps<'a>, pieces: &[Range<Node>]) -> Self {
        let nodes = steps.outward.node_count();
        let mut stand_ins = vec![Node::MAX; nodes];
        pieces.iter().cloned().flatten().for_each(|node| stand_ins[node as usize] = node);
        Self {
            outward: Cow::Borrowed(steps.outward),
            inward: (!steps.is_symmetric()).then_some(Cow::Borrowed(steps.inward)),
            pieces: pieces.to_vec(),
            originals: steps.outward.nodes().collect(),
            copies: vec![1; nodes],
            class_sizes: vec![1; nodes],
            stand_ins,
        }
    }

    pub fn steps(&self) -> Steps<'_> {
        Steps { outward: &self.outward, inward: self.inward.as_ref().unwrap_or(&self.outward) }
    }

    /// Each node of the pieces, by its number in the whole graph, with its stand-in's value.
    pub fn spread<T: Copy>(&self, values: &[T]) -> impl Iterator<Item = (Node, T)> {
        (0..).zip(&self.stand_ins).filter_map(|(node, &stand_in)| Some((node, *values.get(stand_in as usize)?)))
    }
}

/// Enters the first twin of each of a piece's nodes. Without direction, twins may also be joined to each other.
fn find_firsts(steps: Steps<'_>, piece: &Range<Node>, weights: Option<&[f64]>, firsts: &mut [Node]) {
    let Steps { outward, inward } = steps;
    let weight = |node: Node| weights.map_or(0, |weights| weights[node as usize].to_bits());
    // A sum, so that a node can be added to its own list.
    let sum = |list: &[Node]| list.iter().fold(0u64, |sum, &node| sum.wrapping_add(mix(node.into())));
    let hash = |node: Node| {
        let arriving = if steps.is_symmetric() { 0 } else { sum(inward.neighbors(node)).rotate_left(32) };
        sum(outward.neighbors(node)).wrapping_add(arriving).wrapping_add(mix(weight(node)))
    };
    let hashes: Vec<u64> = piece.clone().map(hash).collect();
    let mut sort_out = |hash: &dyn Fn(Node) -> u64, are_twins: &dyn Fn(Node, Node) -> bool| {
        let mut classes = HashTable::with_capacity(piece.len().min(1 << 16));
        for node in piece.clone() {
            if firsts[node as usize] == node {
                let is_twin = |&first: &Node| weight(first) == weight(node) && are_twins(first, node);
                firsts[node as usize] = *classes.entry(hash(node), is_twin, |&first| hash(first)).or_insert(node).get();
            }
        }
    };
    let hash = |node: Node| hashes[(node - piece.start) as usize];
    sort_out(&hash, &|u, v| outward.neighbors(u) == outward.neighbors(v) && inward.neighbors(u) == inward.neighbors(v));
    if steps.is_symmetric() {
        let others = |u: Node, v: Node| outward.neighbors(u).iter().filter(move |&&other| other != v);
        let are_joined_twins = |u, v| outward.contains(u, v) && others(u, v).eq(others(v, u));
        sort_out(&|node| hash(node).wrapping_add(mix(node.into())), &are_joined_twins);
    }
}
