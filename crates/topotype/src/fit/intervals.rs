//! How sure a mixture's shares are.

use super::recipe::{Part, shares};
use super::search::Search;
use super::statistics::{Profile, average};
use super::target::Target;
use crate::base::stats::sample_std;
use crate::generate::Spec;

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
        let equals = ranked.iter().filter(|(_, score)| *score <= 1.15 * least + 2.0).map(|&(search, _)| search);
        let (mut intervals, mut distinct) = ([[1.0f64, 0.0]; 7], Vec::<(Spec, [f64; 7])>::new());
        for search in equals {
            let (shares, deviations) = (shares(&search.point), deviations(search, samples, target));
            for (([low, high], share), deviation) in intervals.iter_mut().zip(shares).zip(deviations) {
                let half = (2.5 * deviation * misfit.sqrt()).hypot(0.06 * share.sqrt());
                (*low, *high) = (low.min(share - half).max(0.0), high.max(share + half).min(1.0));
            }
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
