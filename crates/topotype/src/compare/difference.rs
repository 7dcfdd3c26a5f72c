//! What a test is given and what it finds, whichever way the subjects are permuted.

use schemars::JsonSchema;
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::base::stats::{mean, sample_std};
use crate::significance::Largest;

/// Values this close, relative to their size, differ only by the order of their sums.
pub const ROUNDING: f64 = 1e-9;
/// A variance is raised to this share of the whole, so that a perfect fit has a finite statistic.
pub const LEAST_VARIANCE: f64 = 1e-12;
/// The standard normal's quantile for an interval of 95%.
pub const NORMAL_95: f64 = 1.96;

/// A difference or a slope, and its test. A number that is undefined is NaN, which JSON spells `null`.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(transform = crate::base::schema::may_be_undefined)]
pub struct Estimate {
    /// The first group's mean less the second's, or the slope on the predictor, adjusted for any covariates.
    /// Undefined for more than two groups.
    pub difference: f64,
    /// Its 95% interval, from Student's t.
    pub difference_interval: Option<[f64; 2]>,
    /// Hedges' g for two groups, partial eta squared for more, or the partial correlation with the predictor.
    pub effect: Option<f64>,
    /// An approximate 95% interval for the effect.
    pub effect_interval: Option<[f64; 2]>,
    /// The t statistic, or F for more than two groups.
    pub statistic: f64,
    /// The two-sided p-value, not corrected; never 0. Undefined if too few subjects have a value.
    pub p: f64,
    /// The p-value, corrected by the largest statistic of its family.
    #[serde(skip)]
    pub(super) p_by_largest: f64,
}

impl Estimate {
    pub(super) const UNDEFINED: Self = Self {
        difference: f64::NAN,
        difference_interval: None,
        effect: None,
        effect_interval: None,
        statistic: f64::NAN,
        p: f64::NAN,
        p_by_largest: f64::NAN,
    };

    /// A difference with this standard error, on so many degrees of freedom.
    pub(super) fn with_error(difference: f64, error: f64, freedom: f64) -> Self {
        let t = StudentsT::new(0.0, 1.0, freedom).ok().filter(|_| error > 0.0);
        let reach = t.map(|t| t.inverse_cdf(0.975) * error);
        Self {
            difference,
            difference_interval: reach.map(|reach| [difference - reach, difference + reach]),
            statistic: reach.map_or(f64::NAN, |_| difference / error),
            ..Self::UNDEFINED
        }
    }

    /// With an effect and its standard error.
    pub(super) fn with_effect(self, effect: f64, error: f64) -> Self {
        let interval = [effect - NORMAL_95 * error, effect + NORMAL_95 * error];
        Self { effect: Some(effect), effect_interval: Some(interval), ..self }
    }

    /// With its p-value before and after the correction by the largest statistic.
    pub(super) fn with_p(self, [p, p_by_largest]: [f64; 2]) -> Self {
        Self { p, p_by_largest, ..self }
    }
}

/// A difference over a standard deviation on so many degrees of freedom, less its bias in small samples.
pub fn hedges_g(difference: f64, spread: f64, freedom: f64) -> f64 {
    difference / spread * (1.0 - 3.0 / (4.0 * freedom - 1.0))
}

/// One quantity across the groups, or along the predictor.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(transform = crate::base::schema::may_be_undefined)]
pub struct Difference {
    /// Each group's mean; with a predictor, that of all subjects.
    pub means: Vec<f64>,
    /// Each group's standard deviation.
    pub stds: Vec<f64>,
    /// In a linear model, each group's mean if it had the whole study's covariates.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub adjusted_means: Vec<f64>,
    /// The test.
    #[serde(flatten)]
    pub estimate: Estimate,
}

impl Difference {
    /// From each group's defined values.
    pub(super) fn of(groups: &[Vec<f64>], estimate: Estimate) -> Self {
        let each = |least: usize, statistic: fn(&[f64]) -> f64| {
            groups.iter().map(|values| if values.len() < least { f64::NAN } else { statistic(values) }).collect()
        };
        Self { means: each(1, mean), stds: each(2, sample_std), adjusted_means: Vec::new(), estimate }
    }

    /// The means that were compared: the adjusted ones, if there are any.
    pub fn compared_means(&self) -> &[f64] {
        if self.adjusted_means.is_empty() { &self.means } else { &self.adjusted_means }
    }
}

/// One quantity to test.
pub struct Response {
    /// Each subject's value; NaN where undefined.
    pub values: Vec<f64>,
    /// The number of the family of tests that it is corrected with, if any. Only those in one get contrasts.
    pub family: Option<usize>,
}

/// What the test of a [`Response`] finds.
pub struct Finding {
    pub overall: Difference,
    /// With more than two groups, one for each of [`pairs`].
    pub contrasts: Vec<Estimate>,
}

/// Each pair of so many groups, in order.
pub fn pairs(groups: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..groups).flat_map(move |first| (first + 1..groups).map(move |second| [first, second]))
}

/// Counts how often permutations reach the observed statistics.
pub struct Tally {
    observed: Vec<f64>,
    reached: Vec<usize>,
    families: Vec<Largest>,
    samples: usize,
}

impl Tally {
    /// Starts from each test's statistic, or NaN, and its family. The observation counts as the first permutation.
    pub fn new(statistics: &[f64], families: &[Option<usize>]) -> Self {
        let observed: Vec<f64> = statistics.iter().map(|statistic| statistic * (1.0 - ROUNDING) - 1e-18).collect();
        let family = |number: usize| {
            let own = |(&statistic, &family)| if family == Some(number) { statistic } else { f64::NAN };
            Largest::new(&observed.iter().zip(families).map(own).collect::<Vec<_>>())
        };
        let families = (0..families.iter().flatten().max().map_or(0, |last| last + 1)).map(family).collect();
        let mut tally = Self { reached: vec![0; observed.len()], observed, families, samples: 0 };
        tally.add(statistics);
        tally
    }

    /// Adds one permutation's statistics.
    pub fn add(&mut self, statistics: &[f64]) {
        for (test, reached) in self.reached.iter_mut().enumerate() {
            *reached += usize::from(statistics[test] >= self.observed[test]);
        }
        self.families.iter_mut().for_each(|largest| largest.add(|test| statistics[test]));
        self.samples += 1;
    }

    /// Each test's p-value, and that corrected by the largest statistic of its family.
    pub fn p_values(&self) -> Vec<[f64; 2]> {
        let corrected: Vec<_> = self.families.iter().map(Largest::p_values).collect();
        let both = |(test, &reached): (usize, &usize)| {
            let p = if self.observed[test].is_nan() { f64::NAN } else { reached as f64 / self.samples as f64 };
            [p, corrected.iter().map(|family| family[test]).fold(f64::NAN, f64::max)]
        };
        self.reached.iter().enumerate().map(both).collect()
    }
}
