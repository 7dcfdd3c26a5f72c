//! Neighbour lists in compressed sparse rows.

use std::ops::{Deref, Range};

use super::Node;

/// A list of nodes for each node, ascending, without loops or repeats: the heads of its arcs, say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rows {
    // Kernels index without checks on the strength of these: offsets ascend from 0 to `targets.len()`, and every
    // target is below `offsets.len() - 1`.
    pub(super) offsets: Vec<u32>,
    pub(super) targets: Vec<Node>,
}

impl Rows {
    /// How many nodes there are.
    #[inline]
    pub fn node_count(&self) -> usize {
        self.offsets.len() - 1
    }

    /// The nodes' numbers.
    #[inline]
    pub fn nodes(&self) -> Range<Node> {
        0..self.node_count() as Node
    }

    /// The lists' total length: the arcs of a directed graph, or twice the edges of an undirected one.
    #[inline]
    pub fn entry_count(&self) -> usize {
        self.targets.len()
    }

    /// Where a node's list lies among all entries, for data kept beside each entry.
    #[inline]
    pub fn span(&self, node: Node) -> Range<usize> {
        self.offsets[node as usize] as usize..self.offsets[node as usize + 1] as usize
    }

    /// Where the lists of a run of nodes lie among all entries.
    #[inline]
    pub(crate) fn spans(&self, nodes: &Range<Node>) -> Range<usize> {
        self.offsets[nodes.start as usize] as usize..self.offsets[nodes.end as usize] as usize
    }

    /// All lists, one after another.
    #[inline]
    pub fn targets(&self) -> &[Node] {
        &self.targets
    }

    /// A node's neighbours, ascending.
    #[inline]
    pub fn neighbors(&self, node: Node) -> &[Node] {
        &self.targets[self.span(node)]
    }

    /// How many neighbours a node has.
    #[inline]
    pub fn degree(&self, node: Node) -> usize {
        (self.offsets[node as usize + 1] - self.offsets[node as usize]) as usize
    }

    /// Every node's degree, in order.
    pub fn degrees(&self) -> impl ExactSizeIterator<Item = usize> + Clone + '_ {
        self.offsets.windows(2).map(|ends| (ends[1] - ends[0]) as usize)
    }

    /// Whether `v` is in `u`'s list.
    #[inline]
    pub fn contains(&self, u: Node, v: Node) -> bool {
        self.neighbors(u).binary_search(&v).is_ok()
    }

    /// Every node paired with each entry in its list, ascending.
    pub fn entries(&self) -> impl Iterator<Item = [Node; 2]> + '_ {
        self.nodes().flat_map(|u| self.neighbors(u).iter().map(move |&v| [u, v]))
    }

    /// The lists with every arc turned round.
    pub fn reversed(&self) -> Self {
        let mut offsets = vec![0; self.offsets.len()];
        self.targets.iter().for_each(|&v| offsets[v as usize + 1] += 1);
        (1..offsets.len()).for_each(|node| offsets[node] += offsets[node - 1]);
        Self::scatter(offsets, self.entries())
    }

    /// The lists among these distinct nodes, with `kept[i]` numbered `i`. It needs them `reversed` too.
    pub(crate) fn among(&self, reversed: &Self, kept: &[Node]) -> Self {
        let place = &places(kept, self.node_count());
        let entries =
            (0..).zip(kept).flat_map(|(u, &old)| reversed.neighbors(old).iter().map(move |&v| [u, place[v as usize]]));
        let mut offsets = vec![0; kept.len() + 1];
        for (new, &old) in kept.iter().enumerate() {
            let degree = match kept.len() == self.node_count() {
                true => self.degree(old),
                false => self.neighbors(old).iter().filter(|&&v| place[v as usize] != Node::MAX).count(),
            };
            offsets[new + 1] = offsets[new] + degree as u32;
        }
        Self::scatter(offsets, entries.filter(|&[_, v]| v != Node::MAX))
    }

    /// Lists each entry's first node under its second. Entries that ascend give sorted lists with no sorting.
    pub(super) fn scatter(offsets: Vec<u32>, entries: impl Iterator<Item = [Node; 2]>) -> Self {
        let mut next = offsets.clone();
        let mut targets = vec![0; offsets[offsets.len() - 1] as usize];
        entries.for_each(|[u, v]| {
            targets[next[v as usize] as usize] = u;
            next[v as usize] += 1;
        });
        Self { offsets, targets }
    }
}

/// Symmetric [`Rows`]: each node's neighbours, with every edge listed at both ends.
///
/// It can be read as rows, but rows of arcs cannot pass for it:
///
/// ```compile_fail,E0277
/// # use topotype::{Context, Graph, graph::Rows};
/// Graph::from(Rows::directed(2, &[[0, 1]], &Context::default()).unwrap());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adjacency(pub(super) Rows);

impl Deref for Adjacency {
    type Target = Rows;

    #[inline(always)]
    fn deref(&self) -> &Rows {
        &self.0
    }
}

impl Adjacency {
    /// The lists, with each edge as an arc both ways.
    #[inline]
    pub fn rows(&self) -> &Rows {
        &self.0
    }

    /// How many edges there are.
    #[inline]
    pub fn edge_count(&self) -> usize {
        self.targets.len() / 2
    }

    /// Each edge once, the smaller node first.
    pub fn edges(&self) -> impl Iterator<Item = [Node; 2]> + '_ {
        self.entries().filter(|[u, v]| u < v)
    }

    /// The same edges, collected quickly.
    pub fn edge_list(&self) -> Vec<[Node; 2]> {
        let mut pairs = Vec::with_capacity(self.edge_count());
        for u in self.nodes() {
            let neighbors = self.neighbors(u);
            pairs.extend(neighbors[neighbors.partition_point(|&v| v < u)..].iter().map(|&v| [u, v]));
        }
        pairs
    }

    /// The graph among these distinct nodes, with `kept[i]` numbered `i`.
    pub fn induced(&self, kept: &[Node]) -> Self {
        Self(self.among(self, kept))
    }
}

/// Where each of `nodes` nodes stands in `order`; `Node::MAX` for one that is not there.
pub fn places(order: &[Node], nodes: usize) -> Vec<Node> {
    let mut place = vec![Node::MAX; nodes];
    (0..).zip(order).for_each(|(new, &old)| place[old as usize] = new);
    place
}
