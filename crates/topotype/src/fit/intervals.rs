//! How sure a mixture's shares are.
//!
//! Two uncertainties add up: sampling noise moves the shares of given parts, and other parts may fit nearly as well.
//! Each search that cannot be ruled out therefore gets intervals of its own, and the result spans them all,
//! and the best one's known disguises.
//! `benches/recovery.py shares` measures how often that holds the truth.

use super::disguises::{as_a_map, disguises};
use super::part::Part;
use super::recipe::shares;
use super::search::Search;
use super::statistics::{Signature, average};
use super::target::Target;
use crate::base::stats::{extent, sample_std};
use crate::generate::Spec;

// Set by hand, against that measurement.

/// How far a score may lie above the best for its search to be named as an alternative, and not to be ruled out.
const AS_GOOD: f64 = 0.5;
const POSSIBLE: f64 = 1.0;
/// Both margins grow by this share of the best score, as the scores' noise does.
const SCORE_NOISE: f64 = 0.06;
/// How far from its optimum a search may leave a share, over the root of that share.
const SEARCH_NOISE: f64 = 0.025;
/// An alternative places at least this share of the edges differently.
const DISTINCT: f64 = 0.2;
/// The radius of the linear model that turns noise in the statistics into noise in the shares, and its longest step.
const RADIUS: f64 = 0.04;
const LONGEST_STEP: f64 = 0.5;
/// Half a 95% interval, in standard deviations: more than the normal distribution's 1.96, since the linear model's
/// own noise flattens the refits.
const DEVIATIONS: f64 = 2.2;

/// Parts are reported together only if one's interval is this wide, and their sum's at most half as wide.
const WIDE: f64 = 0.3;
/// Each of them is unsure by this much itself, and a sum of more than this many says nothing. Edges anywhere count
/// as two.
const UNSURE: f64 = 0.15;
const MOST_TOGETHER: usize = 3;
/// In choosing them, each part counts as this much width.
const WIDTH_PER_PART: f64 = 0.04;

/// A fitted mixture for a connected network.
pub struct Blend {
    pub spec: Spec,
    pub shares: [f64; 7],
    /// Mixtures of other parts that fit as well, with their shares.
    pub alternatives: Vec<(Spec, [f64; 7])>,
    /// Those that cannot be ruled out, this one among them.
    possible: Vec<Estimate>,
    /// How many times worse the fit is than sampling noise would leave it.
    misfit: f64,
}

/// A search's shares, and what they would be for each of several samples.
struct Estimate {
    shares: [f64; 7],
    refits: Vec<[f64; 7]>,
}

impl Estimate {
    fn exactly(shares: [f64; 7]) -> Self {
        Self { shares, refits: vec![shares; 2] }
    }
}

impl Blend {
    /// From the searches with their scores, the best first, and samples of the best.
    pub fn new(ranked: &[(&Search, f64)], samples: &[Signature], target: &Target) -> Self {
        let (best, least) = ranked[0];
        let own = target.moved_to(best.signature);
        let noise = samples.iter().map(|sample| own.loss(sample)).sum::<f64>() / samples.len() as f64;
        let misfit = (target.loss(&best.signature) / noise.max(1.0)).max(1.0);
        let within = |margin: f64| {
            let limit = (1.0 + SCORE_NOISE) * least + margin;
            ranked.iter().filter(move |(_, score)| *score <= limit).map(|&(search, _)| search)
        };
        let estimate =
            |search: &Search| Estimate { shares: shares(&search.point), refits: refits(search, samples, target) };
        let mut distinct: Vec<(Spec, [f64; 7])> = Vec::new();
        for search in within(AS_GOOD) {
            let shares = shares(&search.point);
            if distinct.iter().all(|(_, known)| moved(known, &shares) > DISTINCT) {
                distinct.push((search.spec.clone(), shares));
            }
        }
        let (spec, shares) = distinct.remove(0);
        let disguised = disguises(&spec, &shares).into_iter().map(Estimate::exactly);
        let possible = within(POSSIBLE).map(estimate).chain(disguised).collect();
        Self { spec, shares, alternatives: distinct, possible, misfit }
    }

    /// Allows for other evidence that the network lies in a plane.
    pub fn allow_for_a_map(&mut self) {
        self.possible.extend(as_a_map(&self.shares).map(Estimate::exactly));
    }

    /// A 95% interval for the share of these parts together.
    pub fn interval(&self, parts: &[Part]) -> [f64; 2] {
        let ends = |estimate: &Estimate| {
            let share = sum(&estimate.shares, parts);
            let deviation = sample_std(&Vec::from_iter(estimate.refits.iter().map(|shares| sum(shares, parts))));
            let half = (DEVIATIONS * deviation * self.misfit.sqrt()).hypot(SEARCH_NOISE * share.sqrt());
            [share - half, share + half]
        };
        extent(self.possible.iter().flat_map(ends)).map(|end| end.clamp(0.0, 1.0))
    }

    /// Parts that cannot be told apart, but whose sum is known: the least sure part, and those that it trades with.
    pub fn confounded(&self) -> Option<Vec<Part>> {
        let width = |parts: &[Part]| {
            let [low, high] = self.interval(parts);
            high - low
        };
        let widest = Part::ALL.into_iter().max_by(|&a, &b| width(&[a]).total_cmp(&width(&[b])))?;
        let of_bits = |bits: u32| Vec::from_iter(Part::ALL.into_iter().filter(|&part| bits >> part as u32 & 1 == 1));
        let cost = |parts: &[Part]| width(parts) + WIDTH_PER_PART * parts.len() as f64;
        let will_do = |parts: &Vec<Part>| {
            parts.contains(&widest)
                && parts.len() + usize::from(parts.contains(&Part::Anywhere)) <= MOST_TOGETHER
                && parts.iter().all(|&part| width(&[part]) >= UNSURE)
        };
        let sets = (0..1 << Part::ALL.len()).map(of_bits).filter(will_do);
        let best = sets.min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
        (width(&[widest]) >= WIDE.max(2.0 * width(&best))).then_some(best)
    }
}

/// The share of these parts together.
pub fn sum(shares: &[f64; 7], parts: &[Part]) -> f64 {
    parts.iter().map(|&part| shares[part as usize]).sum()
}

/// The share of edges that two mixtures place differently.
fn moved(a: &[f64; 7], b: &[f64; 7]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<f64>() / 2.0
}

/// The shares when the search's linear model is refitted to the random differences of the samples.
fn refits(search: &Search, samples: &[Signature], target: &Target) -> Vec<[f64; 7]> {
    let (linear, centre) = (search.linearise(&search.point, RADIUS).anchored(&search.signature, 1.0), average(samples));
    let refit = |sample: &Signature| {
        let signature = std::array::from_fn(|index| search.signature[index] + sample[index] - centre[index]);
        shares(&linear.best(&target.moved_to(signature), LONGEST_STEP))
    };
    samples.iter().map(refit).collect()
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
        Blend::new(&ranked, &[[0.0; COUNT]; 4], &Target::within([0.0; COUNT], [1.0; COUNT]))
    }

    #[test]
    fn a_clear_winner_keeps_narrow_intervals() {
        let blend = blend(&[(Part::Ring, 1.0), (Part::Plane, 50.0)]);
        assert_eq!(blend.interval(&[Part::Ring]), [1.0 - SEARCH_NOISE, 1.0]);
        assert_eq!(blend.interval(&[Part::Plane]), [0.0, 0.0]);
        assert!(blend.alternatives.is_empty() && blend.confounded().is_none());
    }

    #[test]
    fn intervals_span_all_that_is_possible_but_only_distinct_equals_are_named() {
        let blend = blend(&[(Part::Ring, 1.0), (Part::Ring, 1.1), (Part::Plane, 1.5), (Part::Teams, 1.0 + POSSIBLE)]);
        assert_eq!([Part::Ring, Part::Plane, Part::Teams].map(|part| blend.interval(&[part])), [[0.0, 1.0]; 3]);
        assert_eq!(blend.alternatives.iter().map(|(spec, _)| &spec.model).collect::<Vec<_>>(), ["plane"]);
        assert_eq!(blend.confounded().unwrap(), [Part::Ring, Part::Plane, Part::Teams]);
    }
}
