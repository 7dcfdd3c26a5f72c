//! The chain's edges in a hash table of 9 to 18 bytes an edge, where a question costs one cache line.

use std::collections::BTreeSet;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::PairSet;
use crate::base::simd::prefetch;
use crate::graph::Node;

/// The most pairs that a bucket holds on average; at 7, one bucket in 400 is full.
const LOAD: usize = 7;
const EMPTY: u32 = 0;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket([u32; 16]);

/// A pair's bucket and its tag there. Together they hold all of a reversible hash, so they name the pair exactly.
type Place = (usize, u32);

/// A set of pairs, in buckets that one vector comparison searches.
pub struct PairTable<S: Simd> {
    simd: S,
    node_bits: u32,
    bucket_bits: u32,
    buckets: Vec<Bucket>,
    /// What full buckets had no room for.
    spilled: BTreeSet<Place>,
}

impl<S: Simd> PairTable<S> {
    /// An empty table with room for `edges` pairs of these nodes.
    pub fn new(simd: S, nodes: usize, edges: usize) -> Self {
        let node_bits = nodes.max(2).next_power_of_two().ilog2();
        let bucket_bits = (edges / LOAD).max(2).next_power_of_two().ilog2().max((2 * node_bits).saturating_sub(31));
        let buckets = vec![Bucket([EMPTY; 16]); 1 << bucket_bits];
        Self { simd, node_bits, bucket_bits, buckets, spilled: BTreeSet::new() }
    }

    #[inline(always)]
    fn place(&self, [u, v]: [Node; 2]) -> Place {
        // The key fills the top of the word, where both odd multipliers and the fold between them are reversible.
        let (high, low) = (64 - self.node_bits, 64 - 2 * self.node_bits);
        let key = (u64::from(u.max(v)) << high | u64::from(u.min(v)) << low).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = (key ^ (key >> high << low)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((hash >> (64 - self.bucket_bits)) as usize, (hash >> low) as u32 | 1 << 31)
    }

    /// A bit for each of a bucket's slots that holds `tag`.
    #[inline(always)]
    fn slots(&self, bucket: usize, tag: u32) -> u64 {
        u32x16::load_array_ref(self.simd, &self.buckets[bucket].0).simd_eq(tag).to_bitmask()
    }

    #[inline(always)]
    fn holds(&self, (bucket, tag): Place) -> bool {
        (self.slots(bucket, tag) != 0) | (self.slots(bucket, EMPTY) == 0 && self.spilled.contains(&(bucket, tag)))
    }

    #[inline(always)]
    fn add(&mut self, (bucket, tag): Place) {
        match self.slots(bucket, EMPTY) {
            0 => drop(self.spilled.insert((bucket, tag))),
            free => self.buckets[bucket].0[free.trailing_zeros() as usize % 16] = tag,
        }
    }

    #[inline(always)]
    fn remove(&mut self, (bucket, tag): Place) {
        let slot = self.slots(bucket, tag).trailing_zeros() as usize;
        if self.slots(bucket, EMPTY) == 0 {
            self.remove_from_full((bucket, tag), slot);
        } else {
            self.buckets[bucket].0[slot % 16] = EMPTY;
        }
    }

    /// Keeps a bucket full for as long as any of its pairs are spilled.
    #[cold]
    fn remove_from_full(&mut self, (bucket, tag): Place, slot: usize) {
        if !self.spilled.remove(&(bucket, tag)) {
            let waiting = self.spilled.extract_if((bucket, 0)..(bucket + 1, 0), |_| true).next();
            self.buckets[bucket].0[slot] = waiting.map_or(EMPTY, |(_, tag)| tag);
        }
    }
}

impl<S: Simd> PairSet for PairTable<S> {
    const DISTANT: bool = true;

    #[inline(always)]
    fn insert(&mut self, pair: [Node; 2]) {
        self.add(self.place(pair));
    }

    #[inline(always)]
    fn exchange(&mut self, old: [[Node; 2]; 2], new: [[Node; 2]; 2]) -> bool {
        let (first, second) = (self.place(new[0]), self.place(new[1]));
        if (new[0][0] == new[0][1]) | (new[1][0] == new[1][1]) | self.holds(first) | self.holds(second) {
            return false;
        }
        self.remove(self.place(old[0]));
        self.remove(self.place(old[1]));
        self.add(first);
        self.add(second);
        true
    }

    #[inline(always)]
    fn expect(&self, pair: [Node; 2]) {
        prefetch(&self.buckets[self.place(pair).0]);
    }
}
