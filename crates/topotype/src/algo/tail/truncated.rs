//! The power law with an exponential cut-off, P(k) ∝ k^-exponent e^(-rate k), as an alternative to the pure one.

use statrs::function::erf::erfc;

use super::alternatives::{LikelihoodRatio, summit, total};
use super::fit::{Bin, PowerLaw};
use super::zeta::scaled_zeta;

/// The normaliser adds this many terms one by one, and integrates the rest in this many steps.
const TERMS: usize = 256;
const STEPS: usize = 400;
/// The integral ends where the terms have fallen by e to this power.
const DECAY: f64 = 40.0;

/// The pure law is the case of rate 0, so it is never the likelier, and twice the log of the ratio is tested as χ² with
/// one degree of freedom (Clauset, Shalizi and Newman, appendix C).
pub fn truncated(law: &PowerLaw, tail: &[Bin]) -> LikelihoodRatio {
    let (from, nodes) = (law.cutoff as f64, law.tail_nodes as f64);
    let (logs, excess) = (total(tail, |degree| (degree / from).ln()), total(tail, |degree| degree - from));
    let likelihood =
        |exponent: f64, rate: f64| -exponent * logs - rate * excess - nodes * normaliser(exponent, rate, from).ln();
    // A cut-off can only flatten the exponent. The slowest one searched leaves even the largest degree alone.
    let best_at = |log_rate: f64| summit(-1.0, law.exponent, |exponent| likelihood(exponent, log_rate.exp())).1;
    let best = summit((1e-4 / tail[tail.len() - 1].degree).ln(), 3.0, best_at).1;
    let gain = (best + law.exponent * logs + nodes * scaled_zeta(law.exponent, from).ln()).max(0.0);
    LikelihoodRatio { log_ratio: 0.0 - gain, p: erfc(gain.sqrt()) }
}

/// Σ (k / `from`)^-`exponent` e^(-`rate` (k - `from`)) over k = `from`, `from` + 1, ...
fn normaliser(exponent: f64, rate: f64, from: f64) -> f64 {
    let term = |k: f64| (-exponent * (k / from).ln() - rate * (k - from)).exp();
    let first: f64 = (0..TERMS).map(|step| term(from + step as f64)).sum();
    // Simpson's rule over ln k.
    let start = from + TERMS as f64 - 0.5;
    let width = (DECAY / (rate * start)).ln_1p().min(DECAY / (exponent - 1.0).max(0.0)) / STEPS as f64;
    let height = |step: usize| {
        let k = start * (step as f64 * width).exp();
        k * term(k)
    };
    let inner: f64 = (1..STEPS).map(|step| height(step) * if step % 2 == 1 { 4.0 } else { 2.0 }).sum();
    first + (height(0) + inner + height(STEPS)) * width / 3.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_normaliser_agrees_with_a_plain_sum() {
        for (exponent, rate, from) in [(2.5, 1e-4, 1.0), (0.3, 1e-3, 7.0), (-1.0, 0.5, 2.0), (60.0, 1e-4, 5000.0)] {
            let terms = (0..400_000).map(f64::from).map(|k| (1.0 + k / from).powf(-exponent) * (-rate * k).exp());
            assert!((normaliser(exponent, rate, from) / terms.sum::<f64>() - 1.0).abs() < 1e-5, "{exponent}");
        }
    }
}
