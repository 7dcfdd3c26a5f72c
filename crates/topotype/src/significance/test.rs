//! One metric against one null: from its samples to its p-value.

use schemars::JsonSchema;
use serde::Serialize;

use crate::base::stats;
use crate::base::text::grouped;

/// Values this close, relative to their size, differ only by the order of their sums.
const ROUNDING: f64 = 1e-9;

/// How far another value may be from this one and still equal it.
pub(super) fn slack(value: f64) -> f64 {
    ROUNDING * value.abs() + 1e-15
}

/// The values that are defined, ascending.
pub(super) fn sorted_defined(values: &[f64]) -> Vec<f64> {
    let mut sorted = stats::defined(values);
    sorted.sort_by(f64::total_cmp);
    sorted
}

fn two_sided(p_greater: f64, p_less: f64) -> f64 {
    (2.0 * p_greater.min(p_less)).clamp(0.0, 1.0)
}

/// Where the observed value lies, once the number of tests is allowed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reading {
    /// Above what the null gives.
    Higher,
    /// Below what the null gives.
    Lower,
    /// Not told apart from what the null gives.
    Consistent,
    /// Every sample has the observed value, so nothing was tested.
    Fixed,
    /// Beyond every sample, but those are too few to make that a finding.
    Unresolved,
    /// The metric has no value on the network, or on any sample, so nothing was tested.
    Undefined,
}

impl From<Reading> for &'static str {
    fn from(reading: Reading) -> Self {
        ["higher", "lower", "consistent", "fixed", "unresolved", "undefined"][reading as usize]
    }
}

/// One metric against one null. A number that is undefined is NaN, which JSON spells `null`.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(transform = crate::base::schema::may_be_undefined)]
#[non_exhaustive]
pub struct Test {
    /// The metric's name.
    pub metric: String,
    /// The null's name.
    pub null: String,
    /// The network's value.
    pub observed: f64,
    /// How many samples the test drew.
    pub samples: usize,
    /// The samples' mean.
    pub null_mean: f64,
    /// Their standard deviation: exactly 0 if they do not vary.
    pub null_std: f64,
    /// The range of their middle 95%.
    pub null_interval: [f64; 2],
    /// How many standard deviations the network lies above the mean, if the samples vary.
    pub z: Option<f64>,
    /// The share of the samples, and the network itself, that are at least as high. It allows for an early stop.
    pub p_greater: f64,
    /// The share that are at least as low.
    pub p_less: f64,
    /// The two-sided p-value: twice the smaller of those, and at most 1.
    pub p: f64,
    /// The two-sided p-value, corrected for the number of tests.
    pub p_adjusted: f64,
    /// The conclusion.
    pub reading: Reading,
    /// What a reader of this test should know, in sentences.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// For a type, the same test against each of its models alone, on the first round's samples.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub algorithms: Vec<Algorithm>,
    /// Each sample's value, in the order drawn.
    #[serde(skip)]
    pub values: Vec<f64>,
}

impl Test {
    /// The test, not yet corrected for others, among the samples on which the metric is defined.
    pub(super) fn of(metric: &str, null: &str, observed: f64, values: Vec<f64>) -> Self {
        let sorted = sorted_defined(&values);
        let [least, most] = [sorted.first(), sorted.last()].map(|end| end.copied().unwrap_or(f64::NAN));
        let undefined = observed.is_nan() || sorted.is_empty();
        let share = |count: usize| if undefined { f64::NAN } else { (count + 1) as f64 / (sorted.len() + 1) as f64 };
        let p_greater = share(sorted.len() - sorted.partition_point(|&value| value < observed - slack(observed)));
        let p_less = share(sorted.partition_point(|&value| value <= observed + slack(observed)));
        let p = two_sided(p_greater, p_less);
        let varies = most - least > slack(most);
        let (null_mean, null_std) = match varies {
            true => (stats::mean(&sorted), stats::sample_std(&sorted)),
            false => (least, if sorted.is_empty() { f64::NAN } else { 0.0 }),
        };
        let reading = match p_greater.min(p_less) {
            _ if undefined => Reading::Undefined,
            1.0 => Reading::Fixed,
            _ => Reading::Consistent,
        };
        let left_out = values.len() - sorted.len();
        let warning = match observed.is_nan() {
            true => Some(format!("{metric} is undefined on this network, so it was not tested.")),
            false => (left_out > 0).then(|| {
                format!("{metric} is undefined on {} of the {null} samples, which were left out.", grouped(left_out))
            }),
        };
        Self {
            metric: metric.to_owned(),
            null: null.to_owned(),
            observed,
            samples: values.len(),
            null_mean,
            null_std,
            null_interval: [0.025, 0.975].map(|share| if varies { stats::quantile(&sorted, share) } else { least }),
            z: (varies && !undefined).then(|| (observed - null_mean) / null_std),
            p_greater,
            p_less,
            p,
            p_adjusted: p,
            reading,
            warnings: Vec::from_iter(warning),
            algorithms: Vec::new(),
            values,
        }
    }

    /// The test with these one-sided p-values instead.
    pub(super) fn with_p(self, p_greater: f64, p_less: f64) -> Self {
        let p = two_sided(p_greater, p_less);
        Self { p_greater, p_less, p, p_adjusted: p, ..self }
    }

    /// Whether there was anything to test.
    pub fn was_made(&self) -> bool {
        !matches!(self.reading, Reading::Fixed | Reading::Undefined)
    }

    pub(super) fn is_beyond_every_sample(&self) -> bool {
        let defined = self.values.iter().filter(|value| !value.is_nan()).count();
        self.p_greater.min(self.p_less) <= 1.0 / (defined + 1) as f64
    }
}

/// A test against just those samples of a type that one model drew.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Algorithm {
    /// The model's name.
    pub model: &'static str,
    /// How many samples it drew.
    pub samples: usize,
    /// Their mean.
    pub null_mean: f64,
    /// Their standard deviation.
    pub null_std: f64,
    /// The two-sided p-value, not corrected.
    pub p: f64,
}

impl Algorithm {
    pub(super) fn of(model: &'static str, observed: f64, values: Vec<f64>) -> Option<Self> {
        let samples = values.len();
        let Test { null_mean, null_std, p, .. } = (samples > 0).then(|| Test::of("", model, observed, values))?;
        Some(Self { model, samples, null_mean, null_std, p })
    }
}
