//! Could the network have come from this model? A Monte Carlo test on the statistic that it misses most.

use schemars::JsonSchema;
use serde::Serialize;

use super::statistics::{COUNT, Profile, STATISTICS, average, column};
use super::target::{Simulator, Target};
use crate::base::random::derive;
use crate::base::stats::{extent, mean, sample_std};
use crate::generate::{Model, Spec};
use crate::{Result, Topology};

/// A model is rejected when its p-value is no more than this.
const LEVEL: f64 = 0.05;
/// How many samples are looked at before deciding whether more are worth drawing.
const FIRST_LOOK: usize = 4;

/// A fitted model, and how it fares against the network.
#[derive(Clone, Debug, Serialize, JsonSchema)]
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
    /// The names of the statistics that it misses by more than chance, the worst first.
    pub misses: Vec<&'static str>,
    /// Every statistic.
    pub statistics: Vec<Comparison>,
}

/// One statistic of the network, beside a model's samples.
#[derive(Clone, Debug, Serialize, JsonSchema)]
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
    observed: &Profile,
    target: &Target,
    count: usize,
    seed: u64,
    simulator: &Simulator,
) -> Result<Candidate> {
    let mut samples = simulator.repeat(&spec, FIRST_LOOK, derive(seed, 0))?;
    let glaring = glaring_misses(observed, &samples);
    let (p, mut misses) = if glaring.len() >= 3 {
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
        plausible: p.is_some_and(|p| p > LEVEL),
        p,
        samples: samples.len(),
        misses: misses.into_iter().map(|index| STATISTICS[index].name).collect(),
        statistics: (0..COUNT).map(compare).collect(),
    })
}

/// The statistics that a few samples miss by far more than chance could.
fn glaring_misses(observed: &Profile, samples: &[Profile]) -> Vec<usize> {
    let glares = |&index: &usize| {
        let values = column(samples, index);
        (observed[index] - mean(&values)).abs() > (12.0 * sample_std(&values)).max(0.3)
    };
    (0..COUNT).filter(glares).collect()
}

/// The p-value, and the statistics that would each reject the model alone.
///
/// The network and every sample are scored alike, by their largest deviation from all the others. If the model is
/// true, the network's rank is therefore uniform, however many statistics there are and however they are related.
fn test(observed: &Profile, samples: &[Profile]) -> (f64, Vec<usize>) {
    let all: Vec<_> = std::iter::once(observed).chain(samples).copied().collect();
    let (count, mut deviations) = (all.len() as f64, vec![[0.0; COUNT]; all.len()]);
    for index in 0..COUNT {
        let values = column(&all, index);
        let (centre, squares) = (mean(&values), sample_std(&values).powi(2) * (count - 1.0));
        for (deviation, value) in deviations.iter_mut().zip(values) {
            // The mean and spread of the others follow from those of all.
            let off = (value - centre).abs() * count / (count - 1.0);
            let others = ((squares - off * (value - centre).abs()).max(0.0) / (count - 2.0)).sqrt();
            deviation[index] = off / others.hypot(STATISTICS[index].tolerance / 4.0);
        }
    }
    let worst: Vec<f64> = deviations.iter().map(|row| row.iter().copied().fold(0.0, f64::max)).collect();
    let p = |deviation: f64| (1 + worst[1..].iter().filter(|&&other| other >= deviation - 1e-6).count()) as f64 / count;
    (p(worst[0]), (0..COUNT).filter(|&index| p(deviations[0][index]) <= LEVEL).collect())
}
