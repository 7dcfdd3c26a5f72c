//! The small neural network that turns a walk's features into probabilities.
//!
//! `cargo run --release --example train_walk` writes its weights.

use std::fmt;
use std::sync::LazyLock;

use super::evidence::{FEATURES, Features};
use crate::Topology;
use crate::base::algebra::softmax;
use crate::base::topology::{LEAST_PROBABILITY, PerType, hedged};

/// How many units each layer has, from the features to the types.
pub const WIDTHS: [usize; 4] = [FEATURES, 64, 32, Topology::ALL.len()];

/// Features are cut off this many standard deviations from their mean, so that no strange network is extrapolated to.
const REACH: f32 = 4.0;

/// The most that one of so many types can be given.
pub(super) fn surest_among(types: usize) -> f64 {
    let most = 1.0 - LEAST_PROBABILITY * (Topology::ALL.len() - 1) as f64;
    most / (most + LEAST_PROBABILITY * (types - 1) as f64)
}

static LEARNT: LazyLock<Net> = LazyLock::new(|| {
    let lines = include_str!("weights.txt").lines().filter(|line| !line.starts_with('#'));
    let mut numbers = lines.flat_map(str::split_whitespace).map(|number| number.parse().expect("a number"));
    let mut take = |count: usize| numbers.by_ref().take(count).collect::<Vec<f32>>();
    let (centres, scales) = (take(FEATURES), take(FEATURES));
    Net { centres, scales, layers: std::array::from_fn(|layer| take((WIDTHS[layer] + 1) * WIDTHS[layer + 1])) }
});

/// Rectified linear layers under a softmax.
#[derive(Clone, Debug)]
pub struct Net {
    /// Each feature's mean.
    pub centres: Vec<f32>,
    /// Each feature's standard deviation.
    pub scales: Vec<f32>,
    /// For each layer, a row of weights for each input, and then a row of biases.
    pub layers: [Vec<f32>; WIDTHS.len() - 1],
}

/// What each layer's units put out; the last are log odds.
pub type Activity = [[f32; FEATURES]; WIDTHS.len()];

impl Net {
    /// The one that our agent uses.
    pub(super) fn learnt() -> &'static Self {
        &LEARNT
    }

    /// Runs every layer.
    #[inline(always)]
    pub fn activity(&self, features: &Features) -> Activity {
        let mut units = [[0.0; FEATURES]; WIDTHS.len()];
        let (centres, scales) = (&self.centres[..FEATURES], &self.scales[..FEATURES]);
        for i in 0..FEATURES {
            units[0][i] = ((features[i] - centres[i]) / scales[i]).clamp(-REACH, REACH);
        }
        units[1] = self.layer::<{ WIDTHS[1] }>(0, &units[0], 0.0);
        units[2] = self.layer::<{ WIDTHS[2] }>(1, &units[1], 0.0);
        units[3] = self.layer::<{ WIDTHS[3] }>(2, &units[2], f32::MIN);
        units
    }

    /// A fixed width and plain loops let the sums stay in registers.
    #[inline(always)]
    fn layer<const WIDTH: usize>(&self, layer: usize, inputs: &Features, floor: f32) -> Features {
        let (biases, rows) = self.layers[layer].as_chunks::<WIDTH>().0.split_last().expect("a row of biases");
        let mut sums = *biases;
        for input in 0..rows.len() {
            for unit in 0..WIDTH {
                sums[unit] += inputs[input] * rows[input][unit];
            }
        }
        let mut units = [0.0; FEATURES];
        for unit in 0..WIDTH {
            units[unit] = sums[unit].max(floor);
        }
        units
    }

    /// The probabilities that the last layer's units stand for.
    #[inline(always)]
    pub fn softmax(activity: &Activity) -> PerType {
        let mut shares: PerType = std::array::from_fn(|place| f64::from(activity[WIDTHS.len() - 1][place]));
        softmax(&mut shares);
        shares
    }

    /// The probability of each type, where all are equally likely beforehand.
    pub fn beliefs(&self, features: &Features) -> PerType {
        hedged(Self::softmax(&self.activity(features)))
    }
}

/// The text of `weights.txt`.
impl fmt::Display for Net {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "# Written by `cargo run --release --example train_walk`: centres, scales, then each layer's rows."
        )?;
        let layers = self.layers.iter().zip(&WIDTHS[1..]).flat_map(|(layer, &width)| layer.chunks(width));
        [&self.centres[..], &self.scales[..]].into_iter().chain(layers).try_for_each(|row| {
            writeln!(f, "{}", row.iter().map(|number| format!("{number:.3}")).collect::<Vec<_>>().join(" "))
        })
    }
}
