//! How sure a mixture's shares are.
//!
//! Two doubts add up: chance moves the shares of given parts, and other parts may fit nearly as well. Each search
//! that cannot be ruled out therefore gets intervals of its own, and the result spans them all.
//! `benches/recovery.py shares` measures how often that holds the truth.

use super::recipe::{Part, shares};
use super::search::Search;
use super::statistics::{Profile, average};
use super::target::Target;
use crate::base::stats::sample_std;
use crate::generate::Spec;

/// How far a score may lie above the best for its search to be named as a rival, and for it not to be ruled out.
const RIVAL: f64 = 2.0;
const POSSIBLE: f64 = 5.0;
/// Both margins grow by this share of the best score, as the scores' noise does.
const SCORE_NOISE: f64 = 0.15;
/// How far from its optimum a search may leave a share, over the root of that share.
const SEARCH_NOISE: f64 = 0.06;
/// A rival places at least this share of the edges differently.
const DISTINCT: f64 = 0.2;

/// A fitted mixture for a connected network.
pub struct Blend {
    pub spec: Spec,
    pub shares: [f64; 7],
    /// A 95% interval for each share.
    pub intervals: [[f64; 2]; 7],
    /// Mixtures of other parts that fit as well, with their shares.
    pub rivals: Vec<(Spec, [f64; 7])>,
}

impl Blend {
    /// From the searches with their scores, the best first, and samples of the best.
    pub fn new(ranked: &[(&Search, f64)], samples: &[Profile], target: &Target) -> Self {
        let (best, least) = ranked[0];
        let own = Target { profile: best.profile, units: target.units };
        let by_chance = samples.iter().map(|sample| own.loss(sample)).sum::<f64>() / samples.len() as f64;
        let misfit = (target.loss(&best.profile) / by_chance.max(1.0)).max(1.0);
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
                let half = (2.0 * deviation * misfit.sqrt()).hypot(SEARCH_NOISE * share.sqrt());
                (*low, *high) = (low.min(share - half).max(0.0), high.max(share + half).min(1.0));
            }
        }
        let mut distinct: Vec<(Spec, [f64; 7])> = Vec::new();
        for search in within(RIVAL) {
            let shares = shares(&search.point);
            if distinct.iter().all(|(_, known)| moved(known, &shares) > DISTINCT) {
                distinct.push((search.spec.clone(), shares));
            }
        }
        let (spec, shares) = distinct.remove(0);
        Self { spec, shares, intervals, rivals: distinct }
    }
}

/// The share of edges that two mixtures place differently.
fn moved(a: &[f64; 7], b: &[f64; 7]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<f64>() / 2.0
}

/// How much each share moves when the search's linear model is refitted to the chance differences of the samples.
fn deviations(search: &Search, samples: &[Profile], target: &Target) -> [f64; 7] {
    let (linear, centre) = (search.linearise(&search.point, 0.04).anchored(&search.profile, 1.0), average(samples));
    let refit = |sample: &Profile| {
        let profile = std::array::from_fn(|index| search.profile[index] + sample[index] - centre[index]);
        shares(&linear.best(&Target { profile, units: target.units }, 0.5))
    };
    let refits: Vec<_> = samples.iter().map(refit).collect();
    Part::ALL.map(|part| sample_std(&refits.iter().map(|shares| shares[part as usize]).collect::<Vec<_>>()))
}
