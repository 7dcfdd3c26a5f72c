//! Lane masks from the bits of a word.

use fearless_simd::mask64x8;
use fearless_simd::prelude::*;

/// The mask of one vector of eight lanes, out of a bit for each lane.
#[inline(always)]
pub(super) fn mask<S: Simd>(simd: S, lanes: impl Into<u64>, vector: usize) -> mask64x8<S> {
    mask64x8::from_bitmask(simd, lanes.into() >> (8 * vector))
}
