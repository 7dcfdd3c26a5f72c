//! An adjacency matrix at one bit a pair, for small or dense graphs.

use super::{Adjacency, Node};

/// The rows of four words that have one bit set. Such a row is built up in vector registers.
static ALONE: [[u64; 4]; 256] = {
    let (mut rows, mut bit) = ([[0; 4]; 256], 0);
    while bit < rows.len() {
        rows[bit][bit / 64] = 1 << (bit % 64);
        bit += 1;
    }
    rows
};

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
            if let Ok(short) = <&mut [u64; 4]>::try_from(&mut *row) {
                let with = |bits: [u64; 4], &other: &Node| {
                    std::array::from_fn(|word| bits[word] | ALONE[other as usize % ALONE.len()][word])
                };
                *short = lists.neighbors(node).iter().fold([0; 4], with);
                continue;
            }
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

    /// Reads the `index`th four words of any row, in a matrix made [`of`](Self::of) lists.
    #[inline(always)]
    pub(crate) fn part<'a>(&'a self, index: usize) -> impl Fn(Node) -> &'a [u64; 4] {
        let (parts, per_row) = (&self.bits.as_chunks().0[index..], self.words / 4);
        move |node| &parts[node as usize * per_row]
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
