//! An adjacency matrix at one bit a pair, for small or dense graphs.

use super::{Adjacency, Node};

/// One row of bits for each node.
#[derive(Clone, Debug, Default)]
pub struct BitRows {
    words: usize,
    bits: Vec<u64>,
}

impl BitRows {
    /// A matrix of zeros.
    pub fn empty(rows: usize, columns: usize) -> Self {
        let words = columns.div_ceil(64);
        Self { words, bits: vec![0; rows * words] }
    }

    /// The matrix of these lists. Its rows are a multiple of four words long, for vector instructions.
    pub fn of(lists: &Adjacency) -> Self {
        let mut rows = Self::empty(lists.node_count(), lists.node_count().next_multiple_of(256));
        for (node, row) in lists.nodes().zip(rows.bits.chunks_mut(rows.words.max(1))) {
            // The lists ascend, so a word is built up in a register and never read back.
            let (mut place, mut word) = (0, 0);
            for &other in lists.neighbors(node) {
                word = if other / 64 == place { word } else { 0 } | 1 << (other % 64);
                place = other / 64;
                row[place as usize] = word;
            }
        }
        rows
    }

    /// How many words make a row.
    #[inline]
    pub fn words(&self) -> usize {
        self.words
    }

    /// A node's row.
    #[inline]
    pub fn row(&self, u: Node) -> &[u64] {
        &self.bits[u as usize * self.words..][..self.words]
    }

    /// Whether `u`'s row holds `v`.
    #[inline]
    pub fn get(&self, u: Node, v: Node) -> bool {
        self.bits[self.word(u, v)] >> (v % 64) & 1 == 1
    }

    /// Puts `v` in `u`'s row.
    #[inline]
    pub fn set(&mut self, u: Node, v: Node) {
        let word = self.word(u, v);
        self.bits[word] |= 1 << (v % 64);
    }

    /// Takes `v` out of `u`'s row.
    #[inline]
    pub fn clear(&mut self, u: Node, v: Node) {
        let word = self.word(u, v);
        self.bits[word] &= !(1 << (v % 64));
    }

    #[inline]
    fn word(&self, u: Node, v: Node) -> usize {
        u as usize * self.words + v as usize / 64
    }
}

/// The places of a word's set bits, ascending.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}
