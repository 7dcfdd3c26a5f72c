//! The edges among one node's neighbours, as a small symmetric bit matrix.
//!
//! Every operation takes up to 64 rows at a time, one in each lane, and runs down the columns. By symmetry, the rows
//! that hold a column are spelt out in that column's own row, which is the lane mask as it stands.

use fearless_simd::{f64x8, mask32x16, prelude::*, u8x32, u8x64, u32x16, u64x4};

use crate::algo::masks::mask;
use crate::graph::{BitRows, Node};

/// Rows come in whole blocks of this many.
pub(super) const BLOCK: usize = 16;
/// How many columns of the whole graph's matrix one shuffle reads.
const SHUFFLED: Node = 256;

/// 64 columns of a row, as bytes so that a mask is loaded with no shift.
type Word = [u8; 8];

#[derive(Default)]
pub(super) struct Matrix {
    size: usize,
    /// `size` in whole blocks.
    height: usize,
    /// Word `w` of row `r` is at `w * height + r`.
    bits: Vec<Word>,
    /// The columns beyond each row's reach, laid out likewise in half words; and those beyond one step more.
    beyond: Vec<u32>,
    further: Vec<u32>,
}

impl Matrix {
    fn clear(&mut self, size: usize) {
        (self.size, self.height) = (size, size.next_multiple_of(BLOCK));
        self.bits.clear();
        self.bits.resize(size.div_ceil(64) * self.height, [0; 8]);
    }

    #[inline(always)]
    pub fn fill_from_pairs(&mut self, size: usize, pairs: &[[u32; 2]]) {
        self.clear(size);
        for &[a, b] in pairs {
            add_bits(&mut self.bits[b as usize / 64 * self.height + a as usize], 1 << (b % 64));
            add_bits(&mut self.bits[a as usize / 64 * self.height + b as usize], 1 << (a % 64));
        }
    }

    /// Cuts the ascending `members`' rows and columns out of the whole graph's matrix.
    ///
    /// A shuffle brings each column's byte to that column's lane, where one test picks out its bit.
    #[inline(always)]
    pub fn fill_from_rows<S: Simd>(&mut self, simd: S, rows: &BitRows, members: &[Node]) {
        self.clear(members.len());
        let powers = u8x64::simd_from(simd, const { powers_of_two() });
        for (word, columns) in members.chunks(64).enumerate() {
            let mut places = [0; 64];
            for lane in 0..columns.len() {
                places[lane] = (columns[lane] % SHUFFLED) as u8;
            }
            let places = u8x64::simd_from(simd, places);
            let (bytes, bits) = (places >> 3, powers.swizzle_dyn_within_blocks(places & 7));
            let (cut, mut first) = (&mut self.bits[word * self.height..][..members.len()], 0);
            while first < columns.len() {
                let part = columns[first] / SHUFFLED;
                let end = first + columns[first..].partition_point(|&column| column / SHUFFLED == part);
                let (lanes, source) = (lowest_bits(end - first) << first, rows.part(part as usize));
                for row in 0..members.len() {
                    let whole = u64x4::load_array_ref(simd, source(members[row]));
                    let shuffled = whole.to_bytes().combine(u8x32::splat(simd, 0)).swizzle_dyn(bytes);
                    add_bits(&mut cut[row], (shuffled & bits).simd_ne(0).to_bitmask() & lanes);
                }
                first = end;
            }
        }
    }

    #[inline(always)]
    pub fn edge_count(&self) -> u64 {
        self.bits.iter().map(|&word| u64::from(u64::from_le_bytes(word).count_ones())).sum::<u64>() / 2
    }

    /// Adds to each row's sum the `arcs` of its columns, each of which is 1 or 2.
    #[inline(always)]
    pub fn count_arcs(&self, arcs: &[f64], sums: &mut [f64]) {
        for (word, arcs) in arcs.chunks(64).enumerate() {
            let double = (0..arcs.len()).fold(0, |double, column| double | u64::from(arcs[column] > 1.0) << column);
            let (rows, sums) = (self.holders(word), &mut sums[..self.size]);
            for row in 0..self.size {
                let bits = u64::from_le_bytes(rows[row]);
                sums[row] += f64::from((bits.count_ones() + (bits & double).count_ones()) as i32);
            }
        }
    }

    /// Adds to each row's sum the `weights` of its columns. The sums run to a whole [`BLOCK`].
    #[inline(always)]
    pub fn weigh_rows<S: Simd>(&self, simd: S, weights: &[f64], sums: &mut [f64]) {
        for (word, sums) in sums.chunks_mut(64).enumerate() {
            match sums.len() / BLOCK {
                1 => weigh::<S, 2>(simd, self.holders(word), weights, sums),
                2 => weigh::<S, 4>(simd, self.holders(word), weights, sums),
                3 => weigh::<S, 6>(simd, self.holders(word), weights, sums),
                _ => weigh::<S, 8>(simd, self.holders(word), weights, sums),
            }
        }
    }

    /// The sum of 1 / distance over ordered pairs, by widening every row's reach one step at a time.
    #[inline(always)]
    pub fn inverse_distances<S: Simd>(&mut self, simd: S) -> f64 {
        self.mark_unjoined(simd);
        let (mut left, mut distance) = (count(simd, &self.beyond), 1.0);
        let mut total = ((self.size * (self.size - 1)) as u64 - left) as f64;
        while left > 0 {
            self.widen(simd);
            let fresh = left - count(simd, &self.beyond);
            if fresh == 0 {
                break;
            }
            (left, distance) = (left - fresh, distance + 1.0);
            total += fresh as f64 / distance;
        }
        total
    }

    /// Puts beyond each row all the other rows that it is not joined to.
    #[inline(always)]
    fn mark_unjoined<S: Simd>(&mut self, simd: S) {
        self.beyond.resize(2 * self.bits.len(), 0);
        self.further.resize(2 * self.bits.len(), 0);
        let (zero, lanes) = (u32x16::splat(simd, 0), u32x16::from_fn(simd, |lane| lane as u32));
        for (half, beyond) in self.beyond.chunks_mut(self.height).enumerate() {
            let columns = lowest_bits(self.size.saturating_sub(32 * half).min(32)) as u32;
            let joined = self.bits[half / 2 * self.height..].as_flattened().as_chunks::<64>().0;
            for (block, beyond) in beyond.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
                let first: u32x16<S> = u8x64::load_array_ref(simd, &joined[2 * block]).bitcast();
                let second = u8x64::load_array_ref(simd, &joined[2 * block + 1]).bitcast::<u32x16<S>>();
                let joined = if half % 2 == 0 { first.unzip_low(second) } else { first.unzip_high(second) };
                let rows = lanes + (BLOCK * block) as u32;
                let own = (rows >> 5).simd_eq(half as u32).select(u32x16::splat(simd, 1) << (rows & 31), zero);
                rows.simd_lt(self.size as u32).select(!(joined | own) & columns, zero).store_array(beyond);
            }
        }
    }

    #[inline(always)]
    fn widen<S: Simd>(&mut self, simd: S) {
        for rows in 0..self.size.div_ceil(64) {
            for columns in 0..self.size.div_ceil(64) {
                match (self.height / BLOCK - 4 * rows, self.size <= 32) {
                    (1, true) => self.widen_tile::<S, 1, 1>(simd, rows, columns),
                    (_, true) => self.widen_tile::<S, 2, 1>(simd, rows, columns),
                    (1, _) => self.widen_tile::<S, 1, 2>(simd, rows, columns),
                    (2, _) => self.widen_tile::<S, 2, 2>(simd, rows, columns),
                    (3, _) => self.widen_tile::<S, 3, 2>(simd, rows, columns),
                    _ => self.widen_tile::<S, 4, 2>(simd, rows, columns),
                }
            }
        }
        if self.size <= 32 {
            self.further[self.height..].fill(0);
        }
        std::mem::swap(&mut self.beyond, &mut self.further);
    }

    /// In one word of rows and one of columns, keeps beyond a row only what is beyond all its neighbours too.
    #[inline(always)]
    fn widen_tile<S: Simd, const BLOCKS: usize, const HALVES: usize>(&mut self, simd: S, rows: usize, columns: usize) {
        let start = |half: usize| (2 * columns + half) * self.height;
        let (holders, mut tile) = (self.holders(rows), [[u32x16::splat(simd, 0); BLOCKS]; HALVES]);
        let beyond: [&[u32]; HALVES] = std::array::from_fn(|half| &self.beyond[start(half)..][..holders.len()]);
        for half in 0..HALVES {
            for block in 0..BLOCKS {
                let first = start(half) + 64 * rows + BLOCK * block;
                tile[half][block] = u32x16::from_slice(simd, &self.beyond[first..][..BLOCK]);
            }
        }
        for first in (0..holders.len().div_ceil(32)).map(|run| 32 * run) {
            let mut any = u32x16::splat(simd, 0);
            for &vector in tile.as_flattened() {
                any |= vector;
            }
            if any.simd_eq(0).all_true() {
                break;
            }
            for column in first..holders.len().min(first + 32) {
                for block in 0..BLOCKS {
                    let lanes = u16::from_le_bytes(holders[column].as_chunks().0[block]);
                    let holds = mask32x16::from_bitmask(simd, lanes.into());
                    for half in 0..HALVES {
                        tile[half][block] = holds.select(tile[half][block] & beyond[half][column], tile[half][block]);
                    }
                }
            }
        }
        for half in 0..HALVES {
            for block in 0..BLOCKS {
                tile[half][block].store_slice(&mut self.further[start(half) + 64 * rows + BLOCK * block..][..BLOCK]);
            }
        }
    }

    /// For each column, which of one word of rows hold it.
    #[inline(always)]
    fn holders(&self, word: usize) -> &[Word] {
        &self.bits[word * self.height..][..self.size]
    }
}

/// Adds to each of these rows' sums the `weights` of the columns that it holds.
#[inline(always)]
fn weigh<S: Simd, const VECTORS: usize>(simd: S, holders: &[Word], weights: &[f64], out: &mut [f64]) {
    let (mut sums, weights) = ([f64x8::splat(simd, 0.0); VECTORS], &weights[..holders.len()]);
    for column in 0..holders.len() {
        for vector in 0..VECTORS {
            sums[vector] = mask(simd, holders[column][vector], 0).select(sums[vector] + weights[column], sums[vector]);
        }
    }
    for vector in 0..VECTORS {
        let out = &mut out[8 * vector..][..8];
        (f64x8::from_slice(simd, out) + sums[vector]).store_slice(out);
    }
}

#[inline(always)]
fn add_bits(word: &mut Word, bits: u64) {
    *word = (u64::from_le_bytes(*word) | bits).to_le_bytes();
}

#[inline(always)]
fn lowest_bits(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count as u32)
}

/// 1, 2, 4... 128, over and over.
const fn powers_of_two() -> [u8; 64] {
    let (mut powers, mut lane) = ([0; 64], 0);
    while lane < 64 {
        powers[lane] = 1 << (lane % 8);
        lane += 1;
    }
    powers
}

#[inline(always)]
fn count<S: Simd>(simd: S, halves: &[u32]) -> u64 {
    let mut counts = u32x16::splat(simd, 0);
    for block in halves.as_chunks().0 {
        counts += u32x16::load_array_ref(simd, block).count_ones();
    }
    let (low, high) = counts.widen();
    (low + high).reduce_sum()
}
