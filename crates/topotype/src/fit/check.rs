//! Could the network have come from this model? A Monte Carlo test on the statistic that it misses most.

use schemars::JsonSchema;
use serde::Serialize;

use super::statistics::{COUNT, STATISTICS, Signature, average, column};
use super::target::{Simulator, Target};
use crate::base::random::derive;
use crate::base::stats::{extent, mean, sample_std};
use crate::generate::{Model, Spec};
use crate::{Result, Topology};

// Set by hand. `benches/recovery.py level` measures what they recover.

/// How many samples are looked at before deciding whether more are worth drawing.
const FIRST_LOOK: usize = 4;
/// A miss is glaring beyond this many of those samples' standard deviations, and this log ratio (about 35%).
const GLARING_DEVIATIONS: f64 = 12.0;
const GLARING_LOG_RATIO: f64 = 0.3;
/// This many glaring misses reject a model without more samples.
const GLARING_MISSES: usize = 3;
/// A statistic that never varies is taken to vary by this share of its tolerance.
const LEAST_DEVIATION: f64 = 0.25;

/// A fitted model, and how it fares against the network.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Candidate {
    /// The type that the model is named for; a mixture has none.
    #[serde(rename = "type")]
    pub topology: Option<Topology>,
    /// The model and its estimated parameters.
    #[serde(flatten)]
    pub spec: Spec,
    /// The mean relative difference between the network's statistics and its samples'.
    pub error: f64,
    /// Whether the network could have come from it, at the 5% level.
    pub plausible: bool,
    /// The test's p-value; none if the first few samples were too far off for more to be drawn.
    pub p: Option<f64>,
    /// How many samples were drawn.
    pub samples: usize,
    /// The names of the statistics that it misses by more than sampling noise, the worst first.
    pub misses: Vec<&'static str>,
    /// Every statistic.
    pub statistics: Vec<Comparison>,
}

impl Candidate {
    /// A model is rejected when its p-value is no more than this.
    pub const LEVEL: f64 = 0.05;
}

/// One statistic of the network, beside a model's samples.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Comparison {
    /// Its name.
    pub name: &'static str,
    /// The network's value.
    pub observed: f64,
    /// The samples' typical value.
    pub expected: f64,
    /// The samples' least and greatest.
    pub range: [f64; 2],
}

/// Tests a model. `observed` is the network measured once, just as each sample is.
pub fn check(
    spec: Spec,
    observed: &Signature,
    target: &Target,
    count: usize,
    seed: u64,
    simulator: &Simulator,
) -> Result<Candidate> {
    let mut samples = simulator.repeat(&spec, FIRST_LOOK, derive(seed, 0))?;
    let glaring = glaring_misses(observed, &samples);
    let (p, mut misses) = if glaring.len() >= GLARING_MISSES {
        (None, glaring)
    } else {
        samples.extend(simulator.repeat(&spec, count.saturating_sub(FIRST_LOOK), derive(seed, 1))?);
        let (p, misses) = test(observed, &samples);
        (Some(p), misses)
    };
    let centre = average(&samples);
    let miss = |index: usize| (observed[index] - centre[index]).abs() / STATISTICS[index].tolerance;
    misses.sort_by(|&a, &b| miss(b).total_cmp(&miss(a)));
    let compare = |index: usize| {
        let (statistic, values) = (&STATISTICS[index], column(&samples, index));
        let range = extent(values).map(|end| statistic.plain(end));
        let [observed, expected] = [observed[index], centre[index]].map(|value| statistic.plain(value));
        Comparison { name: statistic.name, observed, expected, range }
    };
    Ok(Candidate {
        topology: Model::named(&spec.model)?.topology,
        spec,
        error: target.error(&centre),
        plausible: p.is_some_and(|p| p > Candidate::LEVEL),
        p,
        samples: samples.len(),
        misses: misses.into_iter().map(|index| STATISTICS[index].name).collect(),
        statistics: (0..COUNT).map(compare).collect(),
    })
}

/// The statistics that a few samples miss by far more than sampling noise could.
fn glaring_misses(observed: &Signature, samples: &[Signature]) -> Vec<usize> {
    let glares = |&index: &usize| {
        let values = column(samples, index);
        (observed[index] - mean(&values)).abs() > (GLARING_DEVIATIONS * sample_std(&values)).max(GLARING_LOG_RATIO)
    };
    (0..COUNT).filter(glares).collect()
}

/// The p-value, and the statistics that would each reject the model alone.
///
/// The network and every sample are scored alike, by their largest deviation from all the others. If the model is
/// true, the network's rank is therefore uniform, however many statistics there are and however they are related.
fn test(observed: &Signature, samples: &[Signature]) -> (f64, Vec<usize>) {
    let all: Vec<_> = std::iter::once(observed).chain(samples).copied().collect();
    let (count, mut deviations) = (all.len() as f64, vec![[0.0; COUNT]; all.len()]);
    for index in 0..COUNT {
        let values = column(&all, index);
        let (centre, squares) = (mean(&values), sample_std(&values).powi(2) * (count - 1.0));
        for (deviation, value) in deviations.iter_mut().zip(values) {
            // The mean and spread of the others follow from those of all.
            let off = (value - centre).abs() * count / (count - 1.0);
            let others = ((squares - off * (value - centre).abs()).max(0.0) / (count - 2.0)).sqrt();
            deviation[index] = off / others.hypot(STATISTICS[index].tolerance * LEAST_DEVIATION);
        }
    }
    let worst: Vec<f64> = deviations.iter().map(|row| row.iter().copied().fold(0.0, f64::max)).collect();
    let p = |deviation: f64| (1 + worst[1..].iter().filter(|&&other| other >= deviation - 1e-6).count()) as f64 / count;
    (p(worst[0]), (0..COUNT).filter(|&index| p(deviations[0][index]) <= Candidate::LEVEL).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::stream;
    use rand::RngExt;

    /// Signatures whose statistics are skewed and share a common part.
    fn noise(count: usize, seed: u64) -> Vec<Signature> {
        let mut rng = stream(seed, 0);
        let draw = |_| {
            let common: f64 = rng.random();
            std::array::from_fn(|_| 0.1 * (common + rng.random::<f64>().powi(3)))
        };
        (0..count).map(draw).collect()
    }

    #[test]
    fn of_twenty_like_signatures_each_takes_one_rank() {
        let mut all = noise(20, 1);
        let mut ranks = Vec::new();
        for _ in 0..20 {
            all.rotate_left(1);
            ranks.push((20.0 * test(&all[0], &all[1..]).0).round() as usize);
        }
        ranks.sort_unstable();
        assert_eq!(ranks, Vec::from_iter(1..=20));
    }

    #[test]
    fn a_statistic_that_is_far_off_rejects_the_model_and_is_named() {
        let samples = noise(39, 2);
        let mut observed = average(&samples);
        assert_eq!(test(&observed, &samples), (1.0, vec![]));
        observed[5] += 2.0;
        assert_eq!(test(&observed, &samples), (1.0 / 40.0, vec![5]));
        assert_eq!(glaring_misses(&observed, &samples[..FIRST_LOOK]), [5]);
    }

    #[test]
    fn a_small_miss_does_not_glare_even_where_samples_never_vary() {
        assert!(glaring_misses(&[0.1; COUNT], &[[0.0; COUNT]; FIRST_LOOK]).is_empty());
    }
}
