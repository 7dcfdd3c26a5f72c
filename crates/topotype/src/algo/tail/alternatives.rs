//! Vuong's likelihood-ratio test of the power law against other tails, on the same nodes.

use std::f64::consts::{PI, SQRT_2};

use schemars::JsonSchema;
use serde::Serialize;
use statrs::function::erf::erfc;

use super::fit::{Bin, PowerLaw};
use super::zeta::scaled_zeta;
use crate::base::stats::ratio;

/// The power law against an alternative tail, each at its likeliest parameters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct LikelihoodRatio {
    /// The log of the ratio: positive where the power law is likelier.
    pub log_ratio: f64,
    /// The probability of a ratio so far from even, were the two equally good.
    pub p: f64,
}

impl LikelihoodRatio {
    pub(super) fn favors_alternative(&self) -> bool {
        self.log_ratio < 0.0 && self.p < super::LEVEL
    }

    fn against(law: &PowerLaw, tail: &[Bin], log_probability: impl Fn(f64) -> f64) -> Self {
        let (cutoff, nodes) = (law.cutoff as f64, law.tail_nodes as f64);
        let normaliser = scaled_zeta(law.exponent, cutoff).ln();
        let advantage = |degree: f64| -law.exponent * (degree / cutoff).ln() - normaliser - log_probability(degree);
        let log_ratio = total(tail, advantage);
        let squares = total(tail, |degree| (advantage(degree) - log_ratio / nodes).powi(2));
        Self { log_ratio, p: erfc(ratio(log_ratio.abs(), (2.0 * squares).sqrt())) }
    }
}

/// Against the geometric distribution.
pub fn exponential(law: &PowerLaw, tail: &[Bin]) -> LikelihoodRatio {
    let cutoff = law.cutoff as f64;
    let mean = total(tail, |degree| degree - cutoff) / law.tail_nodes as f64;
    LikelihoodRatio::against(law, tail, |degree| -mean.ln_1p() - (degree - cutoff) * mean.recip().ln_1p())
}

/// Against a log-normal variable rounded to the nearest whole number.
pub fn lognormal(law: &PowerLaw, tail: &[Bin]) -> LikelihoodRatio {
    let lowest = law.cutoff as f64 - 0.5;
    let log_probability = |location: f64, scale: f64| {
        let score = move |value: f64| ((value / lowest).ln() - location) / scale;
        let whole = log_normal_tail(score(lowest));
        move |degree: f64| log_normal_between(score(degree - 0.5), score(degree + 0.5)) - whole
    };
    // A wide log-normal centred far below the cut-off is a power law, so the search reaches that far.
    let highest = (tail[tail.len() - 1].degree / lowest).ln();
    let best_at = |scale: f64| {
        let lowest = -scale * (10.0 + 2.0 * law.exponent * scale);
        summit(lowest, highest, |location| total(tail, log_probability(location, scale)))
    };
    let scale = summit(-7.0, 4.0, |log_scale| best_at(log_scale.exp()).1).0.exp();
    LikelihoodRatio::against(law, tail, log_probability(best_at(scale).0, scale))
}

pub(super) fn total(tail: &[Bin], of_degree: impl Fn(f64) -> f64) -> f64 {
    tail.iter().map(|bin| bin.nodes as f64 * of_degree(bin.degree)).sum()
}

/// Where a function with one peak is highest, and its height there, by golden sections.
pub(super) fn summit(mut low: f64, mut high: f64, height: impl Fn(f64) -> f64) -> (f64, f64) {
    const GOLDEN: f64 = 0.381_966_011_250_105;
    let at = |place: f64| (place, height(place));
    let mut best = at(low + GOLDEN * (high - low));
    for _ in 0..36 {
        let far = if best.0 - low > high - best.0 { low } else { high };
        let probe = at(best.0 + GOLDEN * (far - best.0));
        let worse = if probe.1 > best.1 { std::mem::replace(&mut best, probe) } else { probe };
        *(if worse.0 < best.0 { &mut low } else { &mut high }) = worse.0;
    }
    best
}

/// ln P(low < Z < high) for a standard normal Z, far into either tail.
fn log_normal_between(low: f64, high: f64) -> f64 {
    let (near, far) = if low + high < 0.0 { (-high, -low) } else { (low, high) };
    let beyond = log_normal_tail(near);
    beyond + (-(log_normal_tail(far) - beyond).exp_m1()).max(f64::MIN_POSITIVE).ln()
}

/// ln P(Z > score), by Laplace's continued fraction where the probability is tiny.
fn log_normal_tail(score: f64) -> f64 {
    if score < 8.0 {
        return (erfc(score / SQRT_2) / 2.0).ln();
    }
    let fraction = (1..=14).rev().fold(score, |rest, depth| score + f64::from(depth) / rest);
    -score * score / 2.0 - (fraction * (2.0 * PI).sqrt()).ln()
}
