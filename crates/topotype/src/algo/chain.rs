//! Paths and rings, for which closed forms stand in for the longest searches there are.

use std::ops::Range;

use crate::graph::{Adjacency, Node};

/// A component in which no node has more than two neighbours.
pub(super) struct Chain {
    /// Its nodes, in their order along it.
    pub nodes: Vec<Node>,
    pub is_ring: bool,
}

impl Chain {
    /// Hands `solve` each of these components that is a chain, and returns the others.
    pub fn sift(adjacency: &Adjacency, components: &[Range<Node>], mut solve: impl FnMut(Self)) -> Vec<Range<Node>> {
        components
            .iter()
            .filter(|component| Self::of(adjacency, component).map(&mut solve).is_none())
            .cloned()
            .collect()
    }

    pub fn of(adjacency: &Adjacency, component: &Range<Node>) -> Option<Self> {
        if component.clone().any(|node| adjacency.degree(node) > 2) {
            return None;
        }
        let end = component.clone().find(|&node| adjacency.degree(node) < 2);
        let start = end.unwrap_or(component.start);
        let onward =
            |&(before, node): &(Node, Node)| Some((node, *adjacency.neighbors(node).iter().find(|&&v| v != before)?));
        let nodes = std::iter::successors(Some((start, start)), onward).map(|(_, node)| node).take(component.len());
        Some(Self { nodes: nodes.collect(), is_ring: end.is_none() })
    }
}
