//! The discrete maximum-likelihood exponent, above the cut-off where the law fits best.

use schemars::JsonSchema;
use serde::Serialize;

use super::zeta::scaled_zeta;
use crate::base::stats;

/// The fewest nodes in a tail.
const SMALLEST_TAIL: usize = 10;
/// The steepest law that is fitted. One so steep says only that the degrees have no tail.
const STEEPEST: f64 = 100.0;
/// Newton's method stops after this many steps, or once one is shorter than the precision.
const MOST_STEPS: usize = 50;
const PRECISION: f64 = 1e-5;
/// The relative step of the finite differences: near the fourth root of `f64`'s precision, as suits a second derivative.
const DIFFERENCE_STEP: f64 = 3e-4;

/// P(k) ∝ k^-`exponent`, for degrees from `cutoff` up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PowerLaw {
    /// The maximum-likelihood exponent.
    pub exponent: f64,
    /// The exponent's standard error, with the cut-off taken as known.
    pub standard_error: f64,
    /// The smallest degree in the tail.
    pub cutoff: usize,
    /// How many nodes the tail holds.
    pub tail_nodes: usize,
    /// The Kolmogorov-Smirnov distance between the tail and the law.
    pub distance: f64,
}

/// The power law that best fits these degrees; `None` unless ten are positive and two of those differ.
///
/// Every cut-off that leaves such a tail is tried, and the one with the least distance is kept. With d distinct
/// degrees that takes O(d²) at worst, after one pass over the nodes.
pub fn fit(degrees: impl IntoIterator<Item = usize>) -> Option<PowerLaw> {
    fit_tally(&tally(degrees))
}

/// A degree, and how many nodes have it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bin {
    pub degree: f64,
    pub nodes: usize,
}

/// The positive degrees that occur, ascending.
pub(super) fn tally(degrees: impl IntoIterator<Item = usize>) -> Vec<Bin> {
    let occurring = stats::tally(degrees).into_iter().enumerate().skip(1).filter(|&(_, nodes)| nodes > 0);
    occurring.map(|(degree, nodes)| Bin { degree: degree as f64, nodes }).collect()
}

pub(super) fn fit_tally(bins: &[Bin]) -> Option<PowerLaw> {
    let mut tail_nodes: usize = bins.iter().map(|bin| bin.nodes).sum();
    let mut log_sum: f64 = bins.iter().map(|bin| bin.nodes as f64 * bin.degree.ln()).sum();
    let mut best: Option<PowerLaw> = None;
    for (place, &Bin { degree: cutoff, nodes }) in bins.iter().enumerate().take(bins.len().saturating_sub(1)) {
        if tail_nodes < SMALLEST_TAIL {
            break;
        }
        let (exponent, information) = likeliest_exponent(cutoff, log_sum / tail_nodes as f64 - cutoff.ln());
        let to_beat = best.map_or(f64::INFINITY, |law| law.distance);
        if let Some(distance) = distance_below(to_beat, &bins[place..], tail_nodes, exponent) {
            let standard_error = (tail_nodes as f64 * information).sqrt().recip();
            best = Some(PowerLaw { exponent, standard_error, cutoff: cutoff as usize, tail_nodes, distance });
        }
        tail_nodes -= nodes;
        log_sum -= nodes as f64 * cutoff.ln();
    }
    best
}

/// Newton's method on the likelihood, given the tail's mean ln(k / cutoff). Also gives one node's Fisher information.
fn likeliest_exponent(cutoff: f64, mean_log: f64) -> (f64, f64) {
    let mut exponent = (1.0 + 1.0 / (mean_log + (cutoff / (cutoff - 0.5)).ln())).min(STEEPEST);
    let mut information = 1.0;
    for _ in 0..MOST_STEPS {
        let gap = DIFFERENCE_STEP * (exponent - 1.0);
        let [below, here, above] = [-gap, 0.0, gap].map(|shift| scaled_zeta(exponent + shift, cutoff).ln());
        information = ((above - 2.0 * here + below) / (gap * gap)).max(1e-12);
        let step = -((above - below) / (2.0 * gap) + mean_log) / information;
        let next = (exponent + step.clamp((1.0 - exponent) / 2.0, exponent - 1.0)).min(STEEPEST);
        if (std::mem::replace(&mut exponent, next) - next).abs() < PRECISION {
            break;
        }
    }
    (exponent, information)
}

/// The Kolmogorov-Smirnov distance over all whole numbers, unless it reaches `limit`, as most do within a few bins.
fn distance_below(limit: f64, tail: &[Bin], tail_nodes: usize, exponent: f64) -> Option<f64> {
    let cutoff = tail[0].degree;
    let whole = scaled_zeta(exponent, cutoff);
    let (mut remaining, mut distance) = (tail_nodes, 0.0_f64);
    for bin in tail {
        let probability = (bin.degree / cutoff).powf(-exponent) / whole;
        let at_least = probability * scaled_zeta(exponent, bin.degree);
        distance = distance.max((at_least - remaining as f64 / tail_nodes as f64).abs());
        remaining -= bin.nodes;
        distance = distance.max((at_least - probability - remaining as f64 / tail_nodes as f64).abs());
        if distance >= limit {
            return None;
        }
    }
    Some(distance)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand_distr::Zeta;

    use super::*;
    use crate::base::random::stream;

    #[test]
    fn recovers_a_planted_exponent_and_cutoff() {
        let (mut rng, law) = (stream(1, 0), Zeta::new(2.5).unwrap());
        let tail = std::iter::repeat_with(|| rng.sample::<f64, _>(law) as usize).filter(|&degree| degree >= 6);
        let found = fit(tail.take(5000).chain((0..6000).map(|node| node % 6))).unwrap();
        assert!((6..=9).contains(&found.cutoff), "{found:?}");
        assert!((found.exponent - 2.5).abs() < 3.0 * found.standard_error, "{found:?}");
        assert!((found.standard_error * (found.tail_nodes as f64).sqrt() - 1.5).abs() < 0.1, "{found:?}");
    }

    #[test]
    fn even_degrees_have_no_tail() {
        assert_eq!([fit([]), fit([0; 50]), fit([4; 50]), fit(1..10)], [None; 4]);
        assert_eq!(fit([5000; 900].into_iter().chain([5001])).unwrap().exponent, STEEPEST);
    }
}
