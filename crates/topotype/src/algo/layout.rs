//! Renumbering a graph so that each component is one run of nodes, and neighbours lie close in memory.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;
use std::sync::OnceLock;

use super::small::Small;
use crate::graph::{Adjacency, Components, Node, Rows};
use crate::{Context, Graph, Result};

/// Up to this many nodes, the kernels' data stays in cache in any order.
pub(crate) const CACHED_NODES: usize = 2000;
/// Nodes are sorted by degree within runs of this many, which keeps a large graph's neighbours close in memory.
const SORTED_RUN: usize = 8192;

/// Lists to follow arcs by; for an undirected graph both are the same.
#[derive(Clone, Copy)]
pub(crate) struct Steps<'a> {
    pub outward: &'a Rows,
    pub inward: &'a Rows,
}

impl<'a> Steps<'a> {
    /// A graph's arcs, if it is directed.
    pub fn arcs_of(graph: &'a Graph) -> Option<Self> {
        graph.arcs().map(|arcs| Self { outward: &arcs.outward, inward: &arcs.inward })
    }

    pub fn symmetric(adjacency: &'a Adjacency) -> Self {
        Self { outward: adjacency, inward: adjacency }
    }

    pub fn is_symmetric(self) -> bool {
        std::ptr::eq(self.outward, self.inward)
    }

    pub fn reversed(self) -> Self {
        Self { outward: self.inward, inward: self.outward }
    }
}

/// A graph whose weak components are runs of consecutive nodes.
pub(crate) struct Layout<'a> {
    pub adjacency: Cow<'a, Adjacency>,
    arcs: Option<[Cow<'a, Rows>; 2]>,
    pub components: Vec<Range<Node>>,
    /// Each node's number in the original, unless it kept it.
    original: Option<Vec<Node>>,
    small: OnceLock<Option<Small>>,
}

impl<'a> Layout<'a> {
    pub fn of(graph: &'a Graph, context: &Context) -> Result<Self> {
        Self::new(graph.adjacency(), Steps::arcs_of(graph), context)
    }

    pub fn new(adjacency: &'a Adjacency, arcs: Option<Steps<'a>>, context: &Context) -> Result<Self> {
        let components = Components::of(adjacency);
        if components.count() == 1 && adjacency.node_count() <= CACHED_NODES {
            let arcs = arcs.map(|steps| [steps.outward, steps.inward].map(Cow::Borrowed));
            return Ok(Self {
                adjacency: Cow::Borrowed(adjacency),
                arcs,
                components: vec![adjacency.nodes()],
                original: None,
                small: OnceLock::new(),
            });
        }
        let (mut order, mut ranges) = (Vec::with_capacity(adjacency.node_count()), Vec::new());
        for members in components.iter() {
            ranges.push(order.len() as Node..(order.len() + members.len()) as Node);
            order.extend_from_slice(members);
        }
        let renumber = |steps: Steps<'_>| {
            let outward = steps.outward.among(steps.inward, &order);
            let inward = outward.reversed();
            [outward, inward].map(Cow::Owned)
        };
        let (arcs, adjacency) = (arcs.map(renumber), adjacency.renumbered(&order, context)?);
        Ok(Self {
            adjacency: Cow::Owned(adjacency),
            arcs,
            components: ranges,
            original: Some(order),
            small: OnceLock::new(),
        })
    }

    pub fn node_count(&self) -> usize {
        self.adjacency.node_count()
    }

    pub fn arcs(&self) -> Option<Steps<'_>> {
        self.arcs.as_ref().map(|[outward, inward]| Steps { outward, inward })
    }

    /// The undirected view, if the kernels for small graphs suit it.
    pub(super) fn small(&self) -> Option<&Small> {
        self.small.get_or_init(|| Small::of(&self.adjacency)).as_ref()
    }

    pub fn steps(&self) -> Steps<'_> {
        self.arcs().unwrap_or(Steps::symmetric(&self.adjacency))
    }

    /// A node's number in the original.
    pub fn original(&self, node: Node) -> Node {
        self.original.as_ref().map_or(node, |original| original[node as usize])
    }

    /// A value for each node, back in the original's order.
    pub fn restore<T: Clone + Default>(&self, values: Vec<T>) -> Vec<T> {
        let Some(original) = &self.original else { return values };
        let mut restored = vec![T::default(); values.len()];
        original.iter().zip(values).for_each(|(&node, value)| restored[node as usize] = value);
        restored
    }
}

/// Puts hubs first, and nodes of one degree together.
pub(super) fn sort_by_degree(nodes: &mut [Node], degree: impl Fn(Node) -> usize) {
    nodes.chunks_mut(SORTED_RUN).for_each(|run| run.sort_by_key(|&node| Reverse(degree(node))));
}
