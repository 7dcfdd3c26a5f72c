//! The ranks of weights. Tests on them depend on no unit, and one huge weight cannot sway them.

use crate::base::stats::{rank_shares, ratio, std};

/// Where each value stands among all.
pub struct Ranks {
    /// The share of the values below each, with half of those equal to it. Their mean is a half.
    pub shares: Vec<f64>,
    spread: f64,
}

/// How some edges' weights stand to the others': Mann and Whitney's test, whose null shuffles the weights.
#[derive(Clone, Copy, Debug)]
pub struct Lead {
    /// The probability that one of them outweighs one of the others, with ties counted as half.
    pub probability: f64,
    /// Its standard deviation under the null.
    pub spread: f64,
    /// How many of those it lies above a half.
    pub z: f64,
}

impl Ranks {
    pub fn of(values: &[f64]) -> Self {
        let shares = rank_shares(values);
        Self { spread: std(&shares), shares }
    }

    /// The lead of `count` values whose shares have this `sum`; `None` if they are none or all.
    pub fn lead(&self, count: usize, sum: f64) -> Option<Lead> {
        let all = self.shares.len();
        let scale = ratio(all as f64, (count * (all - count)) as f64);
        let (gap, spread) = (scale * (sum - count as f64 / 2.0), scale * self.spread * spread_of_sum(count, all));
        (scale > 0.0).then(|| Lead { probability: 0.5 + gap, spread, z: ratio(gap, spread) })
    }
}

/// The standard deviation of the sum of `count` values drawn without replacement from `all`, whose own is 1.
pub fn spread_of_sum(count: usize, all: usize) -> f64 {
    ratio((count * (all - count)) as f64, (all - 1) as f64).sqrt()
}
