//! The chain's edges at one bit a pair: no hashing and no branches, while the matrix stays in cache.

use super::PairSet;
use crate::graph::Node;

/// The lower triangle of the adjacency matrix. The diagonal is set, so that a loop is refused as a repeat is.
pub struct PairMatrix {
    nodes: u32,
    words: Vec<u32>,
}

impl PairMatrix {
    /// Whether the matrix is small, or no larger than a table of these edges.
    pub fn suits(nodes: usize, edges: usize) -> bool {
        nodes < 1 << 16 && nodes * nodes / 8 <= (1 << 21).min(2048 * edges).max(12 * edges)
    }

    /// A matrix without edges, for fewer than 2^16 nodes.
    pub fn new(nodes: usize) -> Self {
        let mut matrix = Self { nodes: nodes as u32, words: vec![0; (nodes * nodes).div_ceil(32)] };
        (0..nodes as Node).for_each(|node| matrix.insert([node, node]));
        matrix
    }

    #[inline(always)]
    fn place(&self, [u, v]: [Node; 2]) -> (usize, u32) {
        let bit = u.max(v) * self.nodes + u.min(v);
        (bit as usize / 32, bit % 32)
    }
}

impl PairSet for PairMatrix {
    const DISTANT: bool = false;

    #[inline(always)]
    fn insert(&mut self, pair: [Node; 2]) {
        let (word, bit) = self.place(pair);
        self.words[word] |= 1 << bit;
    }

    #[inline(always)]
    fn exchange(&mut self, old: [[Node; 2]; 2], new: [[Node; 2]; 2]) -> bool {
        let places = [self.place(new[0]), self.place(new[1]), self.place(old[0]), self.place(old[1])];
        let words = self.words.as_mut_slice();
        let free = !(words[places[0].0] >> places[0].1 | words[places[1].0] >> places[1].1) & 1;
        for (word, bit) in places {
            words[word] ^= free << bit;
        }
        free == 1
    }
}
