//! What every classifier is given, and what it gives back.

use fearless_simd::Level;
use topotype::internal::random::DEFAULT_SEED;

/// How a classifier is trained.
#[derive(Clone, Copy, Debug)]
pub struct Training {
    /// The seed of every random choice.
    pub seed: u64,
    /// The most rows of one class to learn from. Each tree of the ensemble draws its own.
    pub cap: usize,
}

impl Default for Training {
    fn default() -> Self {
        Self { seed: DEFAULT_SEED, cap: 2000 }
    }
}

/// What a classifier has learnt.
pub(super) trait Learnt: Send + Sync {
    /// Writes each class's score for each of the scaled rows. `scores` starts at 0; the caller normalises it.
    fn score(&self, rows: &[f32], scores: &mut [f64], simd: Level);
}
