//! A graph whose nodes keep their ends of edges, while those are paired anew.

use std::ops::Range;

use crate::generate::draw::Pair;
use crate::graph::{Adjacency, BitRows, Node};
use crate::{Context, Result};

/// A node gets a row of bits if it is joined to one node in this many, so rows take at most 64 bytes for each end.
const ROW_FROM_ONE_IN: usize = 512;
const NO_ROW: u32 = u32::MAX;
/// Where an end leads while it is unpaired.
pub const NOWHERE: Node = Node::MAX;

#[derive(Clone)]
pub struct Ends<'a> {
    /// The graph at the start, which still tells where each node's ends lie.
    start: &'a Adjacency,
    owners: Vec<Node>,
    /// The end that each is paired with, and that one's owner.
    mates: Vec<u32>,
    neighbors: Vec<Node>,
    row_of: Vec<u32>,
    rows: BitRows,
}

impl<'a> Ends<'a> {
    pub fn new(start: &'a Adjacency) -> Self {
        let (nodes, mut count) = (start.node_count(), 0);
        let mut row_of = vec![NO_ROW; nodes];
        for (row, _) in row_of.iter_mut().zip(start.degrees()).filter(|(_, degree)| degree * ROW_FROM_ONE_IN >= nodes) {
            (*row, count) = (count, count + 1);
        }
        let mate = |[u, v]: Pair| (start.span(v).start + start.neighbors(v).partition_point(|&w| w < u)) as u32;
        let mut ends = Self {
            start,
            owners: start.entries().map(|[u, _]| u).collect(),
            mates: start.entries().map(mate).collect(),
            neighbors: start.targets().to_vec(),
            row_of,
            rows: BitRows::empty(count as usize, nodes),
        };
        (0..ends.count()).for_each(|end| ends.lead(end, ends.neighbors[end]));
        ends
    }

    pub fn node_count(&self) -> usize {
        self.start.node_count()
    }

    /// How many ends there are.
    pub fn count(&self) -> usize {
        self.owners.len()
    }

    #[inline(always)]
    pub fn of(&self, node: Node) -> Range<usize> {
        self.start.span(node)
    }

    #[inline(always)]
    pub fn degree(&self, node: Node) -> usize {
        self.start.degree(node)
    }

    #[inline(always)]
    pub fn neighbors(&self, node: Node) -> &[Node] {
        &self.neighbors[self.of(node)]
    }

    #[inline(always)]
    pub fn owner(&self, end: usize) -> Node {
        self.owners[end]
    }

    #[inline(always)]
    pub fn mate(&self, end: usize) -> usize {
        self.mates[end] as usize
    }

    /// An end's owner, and the node that it leads to.
    #[inline(always)]
    pub fn edge(&self, end: usize) -> Pair {
        [self.owners[end], self.neighbors[end]]
    }

    pub fn adjacency(&self, context: &Context) -> Result<Adjacency> {
        Adjacency::undirected(self.node_count(), &self.pairs(), context)
    }

    pub fn pairs(&self) -> Vec<Pair> {
        (0..self.count()).map(|end| self.edge(end)).filter(|[u, v]| u < v).collect()
    }

    #[inline(always)]
    fn lead(&mut self, end: usize, to: Node) {
        let (row, old) = (self.row_of[self.owners[end] as usize], std::mem::replace(&mut self.neighbors[end], to));
        match (row, to) {
            (NO_ROW, _) => {}
            (_, NOWHERE) => self.rows.clear(row, old),
            _ => self.rows.set(row, to),
        }
    }

    /// Parts an end from its mate.
    #[inline(always)]
    pub fn part(&mut self, end: usize) {
        self.lead(end, NOWHERE);
        self.lead(self.mate(end), NOWHERE);
    }

    /// Pairs two unpaired ends.
    #[inline(always)]
    pub fn pair(&mut self, [a, b]: [usize; 2]) {
        (self.mates[a], self.mates[b]) = (b as u32, a as u32);
        self.lead(a, self.owners[b]);
        self.lead(b, self.owners[a]);
    }

    /// The two nodes, the one of lower degree first.
    #[inline(always)]
    pub fn ordered(&self, [u, v]: Pair) -> Pair {
        if self.degree(u) <= self.degree(v) { [u, v] } else { [v, u] }
    }

    /// Whether `node` is joined to `other`: quickest if `node` has the higher degree.
    #[inline(always)]
    pub fn has(&self, node: Node, other: Node) -> bool {
        match self.row_of[node as usize] {
            NO_ROW => self.neighbors(node).contains(&other),
            row => self.rows.get(row, other),
        }
    }

    /// How many neighbours two nodes share, and about how many steps it took to count them.
    #[inline(always)]
    pub fn shared(&self, pair: Pair) -> (u32, usize) {
        let [small, large] = self.ordered(pair);
        let (row, words) = (self.row_of[small as usize], self.rows.words());
        if row != NO_ROW && words <= 3 * self.degree(small) {
            let (a, b, mut count) = (self.rows.row(row), self.rows.row(self.row_of[large as usize]), 0);
            for word in 0..words {
                count += (a[word] & b[word]).count_ones();
            }
            return (count, 4 + words / 3);
        }
        let mut count = 0;
        for &other in self.neighbors(small) {
            count += u32::from(other != NOWHERE && self.has(large, other));
        }
        (count, 4 + 2 * self.degree(small))
    }
}
