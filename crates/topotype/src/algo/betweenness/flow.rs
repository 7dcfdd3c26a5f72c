//! Path counts and shares as they pass along the links of an elimination.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use crate::algo::masks::mask;
use crate::base::algebra::add_scaled;

/// What some pairs add up to.
pub(super) struct Sums {
    /// For each node, the shares of the paths that go on from one link to the next there.
    pub scores: Vec<f64>,
    /// For each link, the shares that pass along any one of its paths.
    pub shares: Vec<f64>,
}

impl Sums {
    pub fn add(&mut self, part: &Self) {
        add_scaled(&mut self.scores, 1.0, &part.scores);
        add_scaled(&mut self.shares, 1.0, &part.shares);
    }
}

pub(super) type Values<const VECTORS: usize> = [[f64; 8]; VECTORS];

/// A node's values for each source.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row<const VECTORS: usize> {
    pub paths: Values<VECTORS>,
    /// What each of those paths carries, to the node and beyond.
    pub shares: Values<VECTORS>,
}

impl<const VECTORS: usize> Row<VECTORS> {
    pub const ZERO: Self = Self { paths: [[0.0; 8]; VECTORS], shares: [[0.0; 8]; VECTORS] };

    /// Counts, in these lanes, the paths that go on from `before` in any of so many `ways`.
    #[inline(always)]
    pub fn count<S: Simd>(&mut self, simd: S, before: &Self, ways: f64, lanes: u64) {
        for vector in 0..VECTORS {
            let paths = f64x8::load_array_ref(simd, &self.paths[vector]);
            let more = f64x8::load_array_ref(simd, &before.paths[vector]) * ways;
            mask(simd, lanes, vector).select(paths + more, paths).store_array(&mut self.paths[vector]);
        }
    }

    /// Gives the paths that end here their own pair's share, in these lanes. The node has this `weight`.
    #[inline(always)]
    pub fn aim<S: Simd>(&mut self, simd: S, weight: f64, source_weights: &Values<VECTORS>, lanes: u64) {
        for vector in 0..VECTORS {
            let pairs = f64x8::load_array_ref(simd, &source_weights[vector]) * weight;
            let shares = pairs / f64x8::load_array_ref(simd, &self.paths[vector]);
            mask(simd, lanes, vector).select(shares, f64x8::splat(simd, 0.0)).store_array(&mut self.shares[vector]);
        }
    }

    /// Takes back the shares of the paths that `after` counted, and says how much goes by each of the `ways`.
    #[inline(always)]
    pub fn share<S: Simd>(&mut self, simd: S, after: &Self, ways: f64, lanes: u64) -> f64 {
        let zero = f64x8::splat(simd, 0.0);
        let mut passing = [zero; 2];
        for vector in 0..VECTORS {
            let beyond = mask(simd, lanes, vector).select(f64x8::load_array_ref(simd, &after.shares[vector]), zero);
            passing[vector % 2] += beyond * f64x8::load_array_ref(simd, &self.paths[vector]);
            (f64x8::load_array_ref(simd, &self.shares[vector]) + beyond * ways).store_array(&mut self.shares[vector]);
        }
        (passing[0] + passing[1]).reduce_sum()
    }
}
