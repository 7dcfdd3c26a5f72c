//! The two modes of a mixture's main component.

use crate::generate::draw::Pair;
use crate::graph::Node;

/// Which nodes are of the second mode: they are spread evenly over the layout, so every place has both.
#[derive(Clone, Copy)]
pub struct Modes {
    nodes: usize,
    second: usize,
}

impl Modes {
    /// With this share of the nodes in the second mode, and at least one in each. A share of 0 means one mode.
    pub fn new(nodes: usize, share: f64) -> Option<Self> {
        let second = || ((share * nodes as f64).round() as usize).clamp(1, nodes - 1);
        (share > 0.0 && nodes >= 2).then(|| Self { nodes, second: second() })
    }

    /// How many nodes each mode has.
    pub fn sizes(self) -> [usize; 2] {
        [self.nodes - self.second, self.second]
    }

    pub fn is_second(self, node: Node) -> bool {
        node as u64 * self.second as u64 % self.nodes as u64 + self.second as u64 >= self.nodes as u64
    }

    pub fn differ(self, [u, v]: Pair) -> bool {
        self.is_second(u) != self.is_second(v)
    }

    /// A spanning tree of near pairs: each node, and the latest before it of the other mode, or else the first.
    pub fn links(self) -> impl Iterator<Item = Pair> {
        let first_of = |second| (0..self.nodes as Node).find(|&node| self.is_second(node) == second).unwrap_or(0);
        let mut latest = [false, true].map(first_of);
        (0..self.nodes as Node).map(move |node| {
            latest[usize::from(self.is_second(node))] = node;
            latest
        })
    }
}
