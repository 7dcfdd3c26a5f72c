//! The edges among one node's neighbours, as a small symmetric bit matrix.
//!
//! Every operation takes 32 rows at a time, one in each lane, and runs down the columns. By symmetry, the rows that
//! hold a column are spelt out in that column's own row, which is the lane mask as it stands.

use fearless_simd::{f64x8, prelude::*, u64x8};

use crate::algo::masks::mask;
use crate::graph::{BitRows, Node};

pub(super) const BLOCK: usize = 32;

#[derive(Default)]
pub(super) struct Matrix {
    size: usize,
    /// `size` in whole blocks.
    height: usize,
    /// Word `w` of row `r` is at `w * height + r`.
    bits: Vec<u64>,
    reach: Vec<u64>,
    wider: Vec<u64>,
}

impl Matrix {
    fn clear(&mut self, size: usize) {
        (self.size, self.height) = (size, size.next_multiple_of(BLOCK));
        self.bits.clear();
        self.bits.resize(size.div_ceil(64) * self.height, 0);
    }

    #[inline(always)]
    pub fn fill_from_pairs(&mut self, size: usize, pairs: &[[u32; 2]]) {
        self.clear(size);
        for &[a, b] in pairs {
            self.bits[b as usize / 64 * self.height + a as usize] |= 1 << (b % 64);
            self.bits[a as usize / 64 * self.height + b as usize] |= 1 << (a % 64);
        }
    }

    /// Cuts the ascending `members`' rows and columns out of the whole graph's matrix.
    #[inline(always)]
    pub fn fill_from_rows<S: Simd>(&mut self, simd: S, rows: &BitRows, members: &[Node]) {
        self.clear(members.len());
        let (zero, mut first) = (u64x8::splat(simd, 0), 0);
        while first < members.len() {
            // A run of columns that share a word in both matrices.
            let (word, limit) = (members[first] as usize / 64, members.len().min((first / 64 + 1) * 64));
            let end = first + members[first..limit].partition_point(|&member| member as usize / 64 == word);
            self.reach.clear();
            self.reach.extend(members.iter().map(|&member| rows.row(member)[word]));
            self.reach.resize(self.height, 0);
            let targets = self.bits[first / 64 * self.height..].as_chunks_mut::<BLOCK>().0;
            for (block, source) in self.reach.as_chunks::<BLOCK>().0.iter().enumerate() {
                let (source, mut cut) = (load(simd, source), load(simd, &targets[block]));
                for column in first..end {
                    let old = u64x8::splat(simd, 1 << (members[column] % 64));
                    let new = u64x8::splat(simd, 1 << (column % 64));
                    for vector in 0..4 {
                        cut[vector] = (source[vector] & old).simd_eq(zero).select(cut[vector], cut[vector] | new);
                    }
                }
                store(cut, &mut targets[block]);
            }
            first = end;
        }
    }

    #[inline(always)]
    pub fn edge_count(&self) -> u64 {
        count(&self.bits) / 2
    }

    /// Adds to each row's sum the `arcs` of its columns, each of which is 1 or 2.
    #[inline(always)]
    pub fn count_arcs(&self, arcs: &[f64], sums: &mut [f64]) {
        for (word, arcs) in arcs.chunks(64).enumerate() {
            let double = (0..arcs.len()).fold(0, |double, column| double | u64::from(arcs[column] > 1.0) << column);
            let (rows, sums) = (&self.bits[word * self.height..][..self.size], &mut sums[..self.size]);
            for row in 0..self.size {
                sums[row] += f64::from((rows[row].count_ones() + (rows[row] & double).count_ones()) as i32);
            }
        }
    }

    /// Adds to each row's sum the `weights` of its columns. The sums run to a whole [`BLOCK`].
    #[inline(always)]
    pub fn weigh_rows<S: Simd>(&self, simd: S, weights: &[f64], sums: &mut [f64]) {
        for (block, out) in sums.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let mut sums = [f64x8::splat(simd, 0.0); 4];
            for (column, &holders) in self.holders(block).iter().enumerate() {
                for (vector, sum) in sums.iter_mut().enumerate() {
                    *sum = mask(simd, holders >> (block % 2 * BLOCK), vector).select(*sum + weights[column], *sum);
                }
            }
            for vector in 0..4 {
                (f64x8::from_slice(simd, &out[8 * vector..][..8]) + sums[vector])
                    .store_slice(&mut out[8 * vector..][..8]);
            }
        }
    }

    /// The sum of 1 / distance over ordered pairs, by widening every row's reach one step at a time.
    #[inline(always)]
    pub fn inverse_distances<S: Simd>(&mut self, simd: S) -> f64 {
        self.reach.clone_from(&self.bits);
        (0..self.size).for_each(|row| self.reach[row / 64 * self.height + row] |= 1 << (row % 64));
        self.wider.resize(self.reach.len(), 0);
        let (mut reached, mut distance) = (count(&self.reach), 1.0);
        let mut total = (reached - self.size as u64) as f64;
        while reached < (self.size * self.size) as u64 {
            self.widen(simd);
            let fresh = count(&self.reach) - reached;
            if fresh == 0 {
                break;
            }
            (reached, distance) = (reached + fresh, distance + 1.0);
            total += fresh as f64 / distance;
        }
        total
    }

    #[inline(always)]
    fn widen<S: Simd>(&mut self, simd: S) {
        let mut wider = std::mem::take(&mut self.wider);
        for word in 0..self.size.div_ceil(64) {
            let reach = &self.reach[word * self.height..][..self.height];
            let wider = wider[word * self.height..].as_chunks_mut().0;
            let full = u64::MAX >> (64 - (self.size - word * 64).min(64));
            for (block, own) in reach.as_chunks().0.iter().enumerate() {
                let (mut rows, holders) = (load(simd, own), self.holders(block));
                for first in (0..self.size.div_ceil(BLOCK)).map(|run| run * BLOCK) {
                    if (rows[0] & rows[1] & rows[2] & rows[3]).simd_eq(full).all_true() {
                        break;
                    }
                    for column in first..self.size.min(first + BLOCK) {
                        for (vector, row) in rows.iter_mut().enumerate() {
                            *row = mask(simd, holders[column] >> (block % 2 * BLOCK), vector)
                                .select(*row | reach[column], *row);
                        }
                    }
                }
                store(rows, &mut wider[block]);
            }
        }
        self.wider = std::mem::replace(&mut self.reach, wider);
    }

    /// For each column, the word that says which rows of `block` hold it.
    #[inline(always)]
    fn holders(&self, block: usize) -> &[u64] {
        &self.bits[block / 2 * self.height..][..self.size]
    }
}

#[inline(always)]
fn count(words: &[u64]) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}

#[inline(always)]
fn load<S: Simd>(simd: S, block: &[u64; BLOCK]) -> [u64x8<S>; 4] {
    let mut vectors = [u64x8::splat(simd, 0); 4];
    for vector in 0..4 {
        vectors[vector] = u64x8::from_slice(simd, &block[8 * vector..][..8]);
    }
    vectors
}

#[inline(always)]
fn store<S: Simd>(vectors: [u64x8<S>; 4], block: &mut [u64; BLOCK]) {
    for vector in 0..4 {
        vectors[vector].store_slice(&mut block[8 * vector..][..8]);
    }
}
