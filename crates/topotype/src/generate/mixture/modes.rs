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

    /// A node at about the place of `near`, of the mode that `node` is not.
    pub fn across(self, node: Node, near: Node) -> Node {
        let ([first, second], nodes, near) = (self.sizes().map(|size| size as u64), self.nodes as u64, u64::from(near));
        let found = match self.is_second(node) {
            true => near * first / nodes * nodes / first,
            false => ((near * second / nodes + 1) * nodes).div_ceil(second) - 1,
        };
        found as Node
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_nodes_across_are_exactly_the_other_mode() {
        for (nodes, share) in (2..30).flat_map(|nodes| [0.01, 0.3, 0.5, 0.9].map(|share| (nodes, share))) {
            let (modes, all) = (Modes::new(nodes, share).unwrap(), 0..nodes as Node);
            assert_eq!(all.clone().filter(|&node| modes.is_second(node)).count(), modes.sizes()[1]);
            for node in all.clone() {
                let found: BTreeSet<_> = all.clone().map(|near| modes.across(node, near)).collect();
                assert!(found.into_iter().eq(all.clone().filter(|&other| modes.differ([node, other]))));
            }
        }
    }
}
