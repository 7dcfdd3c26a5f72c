//! A measurement beside what a null model gives.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::stats::{mean, ratio, sample_std};

/// With fewer samples than this, their own spread is not trusted alone.
const ENOUGH_SAMPLES: usize = 8;

/// A statistic of the network, and of its null samples.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Contrast {
    /// The network's value: the mean of several runs, where the method draws at random.
    pub observed: f64,
    /// The standard error of `observed` over those runs; 0 if it is exact.
    pub error: f64,
    /// The mean of the null samples.
    #[serde(rename = "chance")]
    pub null_mean: f64,
    /// The standard deviation of the null samples. Of a single one, it is estimated from the network's size and runs.
    pub spread: f64,
    /// The mean of thresholded noise, for a network cut from a correlation matrix.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub noise: Option<f64>,
    /// How many standard deviations the network lies above the null, allowing for the errors of both. Where there is
    /// `noise`, it is the nearer to 0 of that and the same figure against the noise; 0 if their signs differ.
    pub z: f64,
    /// The same against the null samples alone, whatever the noise.
    pub plain_z: f64,
    /// The null samples' values; the noise's, where there is any.
    #[serde(skip)]
    pub samples: Vec<f64>,
}

impl Contrast {
    /// From the values of the runs on a network of `edges` edges, of the null samples, and of any noise.
    pub(super) fn new(runs: &[f64], samples: Vec<f64>, noise: Vec<f64>, edges: usize) -> Self {
        let (observed, error) = (mean(runs), ratio(sample_std(runs), (runs.len() as f64).sqrt()));
        let edges = edges.max(1) as f64;
        let cautious_spread = |samples: &[f64]| {
            // A mean over edges varies by about 1/√edges of its scale, and no statistic is finer than one edge.
            let least = if samples.len() < ENOUGH_SAMPLES { edges.sqrt() } else { edges };
            // A single sample is measured no more exactly than a single run on the network.
            let seen = sample_std(if samples.len() == 1 { runs } else { samples });
            seen.max(mean(samples).abs().max(1.0) / least)
        };
        let z = |samples: &[f64]| {
            let spread = cautious_spread(samples) * (1.0 + ratio(1.0, samples.len() as f64)).sqrt();
            (observed - mean(samples)) / spread.hypot(error)
        };
        let null_mean = mean(&samples);
        let spread = if samples.len() == 1 { cautious_spread(&samples) } else { sample_std(&samples) };
        let plain_z = z(&samples);
        if noise.is_empty() {
            return Self { observed, error, null_mean, spread, noise: None, z: plain_z, plain_z, samples };
        }
        let noisy = z(&noise);
        let z = if plain_z * noisy > 0.0 { plain_z.abs().min(noisy.abs()).copysign(plain_z) } else { 0.0 };
        Self { observed, error, null_mean, spread, noise: Some(mean(&noise)), z, plain_z, samples: noise }
    }

    /// The network's value less the null's.
    pub fn gap(&self) -> f64 {
        self.observed - self.null_mean
    }

    /// 1 if the network's value is the higher, and otherwise -1.
    pub(super) fn direction(&self) -> f64 {
        self.plain_z.signum()
    }

    /// How far the network goes from the null's mean towards 1, as a share of the way.
    pub fn excess(&self) -> f64 {
        ratio(self.gap(), 1.0 - self.null_mean).clamp(-1.0, 1.0)
    }

    /// The network's value over the null's; 1 where that is 0.
    pub fn times_null(&self) -> f64 {
        if self.null_mean > 0.0 { self.observed / self.null_mean } else { 1.0 }
    }

    /// The standard deviation of [`gap`](Self::gap) that comes from the null's spread and the method's own.
    pub fn uncertainty(&self) -> f64 {
        self.spread.hypot(self.error)
    }
}
