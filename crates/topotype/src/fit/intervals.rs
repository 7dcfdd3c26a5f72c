//! How sure a mixture's shares are.
//!
//! Two uncertainties add up: sampling noise moves the shares of given parts, and other parts may fit nearly as well.
//! Each search that cannot be ruled out therefore gets intervals of its own, and the result spans them all.
//! `benches/recovery.py shares` measures how often that holds the truth.

use super::recipe::{Part, shares};
use super::search::Search;
use super::statistics::{Signature, average};
use super::target::Target;
use crate::base::stats::sample_std;
use crate::generate::Spec;

// Set by hand, against that measurement.

/// How far a score may lie above the best for its search to be named as an alternative, and not to be ruled out.
const AS_GOOD: f64 = 2.0;
const POSSIBLE: f64 = 5.0;
/// Both margins grow by this share of the best score, as the scores' noise does.
const SCORE_NOISE: f64 = 0.15;
/// How far from its optimum a search may leave a share, over the root of that share.
const SEARCH_NOISE: f64 = 0.06;
/// An alternative places at least this share of the edges differently.
const DISTINCT: f64 = 0.2;
/// The radius of the linear model that turns noise in the statistics into noise in the shares, and its longest step.
const RADIUS: f64 = 0.04;
const LONGEST_STEP: f64 = 0.5;
/// Half a 95% interval, in standard deviations: the normal distribution's 1.96, rounded.
const DEVIATIONS: f64 = 2.0;

/// A fitted mixture for a connected network.
pub struct Blend {
    pub spec: Spec,
    pub shares: [f64; 7],
    /// A 95% interval for each share.
    pub intervals: [[f64; 2]; 7],
    /// Mixtures of other parts that fit as well, with their shares.
    pub alternatives: Vec<(Spec, [f64; 7])>,
}

impl Blend {
    /// From the searches with their scores, the best first, and samples of the best.
    pub fn new(ranked: &[(&Search, f64)], samples: &[Signature], target: &Target) -> Self {
        let (best, least) = ranked[0];
        let own = Target { signature: best.signature, units: target.units };
        let noise = samples.iter().map(|sample| own.loss(sample)).sum::<f64>() / samples.len() as f64;
        let misfit = (target.loss(&best.signature) / noise.max(1.0)).max(1.0);
        let within = |margin: f64| {
            ranked
                .iter()
                .filter(move |(_, score)| *score <= (1.0 + SCORE_NOISE) * least + margin)
                .map(|&(search, _)| search)
        };
        let mut intervals = [[1.0f64, 0.0]; 7];
        for search in within(POSSIBLE) {
            let estimates = shares(&search.point).into_iter().zip(deviations(search, samples, target));
            for ([low, high], (share, deviation)) in intervals.iter_mut().zip(estimates) {
                let half = (DEVIATIONS * deviation * misfit.sqrt()).hypot(SEARCH_NOISE * share.sqrt());
                (*low, *high) = (low.min(share - half).max(0.0), high.max(share + half).min(1.0));
            }
        }
        let mut distinct: Vec<(Spec, [f64; 7])> = Vec::new();
        for search in within(AS_GOOD) {
            let shares = shares(&search.point);
            if distinct.iter().all(|(_, known)| moved(known, &shares) > DISTINCT) {
                distinct.push((search.spec.clone(), shares));
            }
        }
        let (spec, shares) = distinct.remove(0);
        Self { spec, shares, intervals, alternatives: distinct }
    }
}

/// The share of edges that two mixtures place differently.
fn moved(a: &[f64; 7], b: &[f64; 7]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<f64>() / 2.0
}

/// How much each share moves when the search's linear model is refitted to the random differences of the samples.
fn deviations(search: &Search, samples: &[Signature], target: &Target) -> [f64; 7] {
    let (linear, centre) = (search.linearise(&search.point, RADIUS).anchored(&search.signature, 1.0), average(samples));
    let refit = |sample: &Signature| {
        let signature = std::array::from_fn(|index| search.signature[index] + sample[index] - centre[index]);
        shares(&linear.best(&Target { signature, units: target.units }, LONGEST_STEP))
    };
    let refits: Vec<_> = samples.iter().map(refit).collect();
    Part::ALL.map(|part| sample_std(&refits.iter().map(|shares| shares[part as usize]).collect::<Vec<_>>()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fit::statistics::COUNT;

    /// The blend of mixtures that each have one part, with these scores, where samples never vary.
    fn blend(scored: &[(Part, f64)]) -> Blend {
        let only = |&(part, _): &(Part, f64)| {
            let point = Part::ALL.map(|other| f64::from(other == part)).to_vec();
            Search::new(point, Spec::new(part.name()), Vec::new(), 1)
        };
        let searches: Vec<_> = scored.iter().map(only).collect();
        let ranked: Vec<_> = searches.iter().zip(scored).map(|(search, &(_, score))| (search, score)).collect();
        Blend::new(&ranked, &[[0.0; COUNT]; 4], &Target { signature: [0.0; COUNT], units: [1.0; COUNT] })
    }

    #[test]
    fn a_clear_winner_keeps_narrow_intervals() {
        let blend = blend(&[(Part::Ring, 1.0), (Part::Plane, 50.0)]);
        assert_eq!(blend.intervals[Part::Ring as usize], [1.0 - SEARCH_NOISE, 1.0]);
        assert_eq!(blend.intervals[Part::Plane as usize], [0.0, 0.0]);
        assert!(blend.alternatives.is_empty());
    }

    #[test]
    fn intervals_span_all_that_is_possible_but_only_distinct_equals_are_named() {
        let blend = blend(&[(Part::Ring, 1.0), (Part::Ring, 1.1), (Part::Plane, 2.0), (Part::Teams, 5.0)]);
        assert_eq!([Part::Ring, Part::Plane, Part::Teams].map(|part| blend.intervals[part as usize]), [[0.0, 1.0]; 3]);
        assert_eq!(blend.alternatives.iter().map(|(spec, _)| &spec.model).collect::<Vec<_>>(), ["plane"]);
    }
}
