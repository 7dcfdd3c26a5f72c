//! From null values to p-values, and what they say.

use std::fmt;

use serde::Serialize;

use super::Options;
use crate::base::stats;
use crate::base::table::{Outcome, Table};
use crate::base::text::{counted, grouped, printable, significant};
use crate::graph::Summary;
use crate::null::Correction;
use crate::row;

/// Values this close, relative to their size, differ only by the order of their sums.
const ROUNDING: f64 = 1e-9;

/// Where the observed value lies, once the number of tests is allowed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "&'static str")]
pub enum Reading {
    /// Above what the null gives.
    Higher,
    /// Below what the null gives.
    Lower,
    /// Not told apart from what the null gives.
    Consistent,
    /// Every sample has the observed value, so nothing was tested.
    Fixed,
}

impl From<Reading> for &'static str {
    fn from(reading: Reading) -> Self {
        ["higher", "lower", "consistent", "fixed"][reading as usize]
    }
}

/// One metric against one null.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Test {
    /// The metric's name.
    pub metric: &'static str,
    /// The null's name.
    pub null: String,
    /// The network's value.
    pub observed: f64,
    /// The samples' mean.
    pub null_mean: f64,
    /// Their standard deviation: exactly 0 if they do not vary.
    pub null_std: f64,
    /// The range of their middle 95%.
    pub null_interval: [f64; 2],
    /// How many standard deviations the network lies above the mean, if the samples vary.
    pub z: Option<f64>,
    /// The share of the samples, and the network itself, that are at least as high.
    pub p_greater: f64,
    /// The share that are at least as low.
    pub p_less: f64,
    /// The two-sided p-value: twice the smaller of those, and at most 1.
    pub p: f64,
    /// The two-sided p-value, corrected for the number of tests.
    pub p_adjusted: f64,
    /// The conclusion.
    pub reading: Reading,
    /// For a type, the same test against each of its models alone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub algorithms: Vec<Algorithm>,
    /// Each sample's value, in the order drawn.
    #[serde(skip)]
    pub values: Vec<f64>,
}

impl Test {
    /// The test, not yet corrected for others.
    pub(super) fn of(metric: &'static str, null: &str, observed: f64, values: Vec<f64>) -> Self {
        let mut sorted = values.clone();
        sorted.sort_by(f64::total_cmp);
        let (least, most) = (sorted[0], sorted[sorted.len() - 1]);
        let slack = ROUNDING * observed.abs() + 1e-15;
        let share = |count: usize| (count + 1) as f64 / (sorted.len() + 1) as f64;
        let p_greater = share(sorted.len() - sorted.partition_point(|&value| value < observed - slack));
        let p_less = share(sorted.partition_point(|&value| value <= observed + slack));
        let p = (2.0 * p_greater.min(p_less)).min(1.0);
        let varies = most - least > ROUNDING * most.abs() + 1e-15;
        let (null_mean, null_std) =
            if varies { (stats::mean(&values), stats::sample_std(&values)) } else { (least, 0.0) };
        Self {
            metric,
            null: null.to_owned(),
            observed,
            null_mean,
            null_std,
            null_interval: [0.025, 0.975].map(|share| stats::quantile(&sorted, share)),
            z: varies.then(|| (observed - null_mean) / null_std),
            p_greater,
            p_less,
            p,
            p_adjusted: p,
            reading: if p_greater.min(p_less) == 1.0 { Reading::Fixed } else { Reading::Consistent },
            algorithms: Vec::new(),
            values,
        }
    }
}

/// A test against just those samples of a type that one model drew.
#[derive(Clone, Debug, PartialEq, Serialize)]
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

/// A network's metrics against null models.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Significance {
    /// The network.
    pub graph: Summary,
    /// How many networks were drawn from each null.
    pub samples: usize,
    /// The swap trials for each edge in each `degree` sample.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swaps: Option<usize>,
    /// The seed of the samples.
    pub seed: u64,
    /// How the number of tests was allowed for.
    pub correction: Correction,
    /// The level at which an adjusted p-value is a finding.
    pub alpha: f64,
    /// Each metric against each null.
    pub tests: Vec<Test>,
    /// The metrics whose reading depends on the null.
    pub disagreements: Vec<&'static str>,
    /// What a reader should know, in sentences.
    pub notes: Vec<String>,
}

impl Significance {
    pub(super) fn of(graph: Summary, mut tests: Vec<Test>, options: &Options, notes: Vec<String>) -> Self {
        let &Options { samples, swaps, seed, correction, alpha, .. } = options;
        let made: Vec<_> = tests.iter_mut().filter(|test| test.reading != Reading::Fixed).collect();
        let adjusted = correction.adjust(&made.iter().map(|test| test.p).collect::<Vec<_>>());
        for (test, p_adjusted) in made.into_iter().zip(adjusted) {
            test.p_adjusted = p_adjusted;
            if p_adjusted <= alpha {
                test.reading = if test.p_greater < test.p_less { Reading::Higher } else { Reading::Lower };
            }
        }
        let mut result =
            Self { graph, samples, swaps, seed, correction, alpha, tests, disagreements: Vec::new(), notes };
        let disputed = result.by_metric().filter(|tests| readings(tests).len() > 1);
        result.disagreements = disputed.map(|tests| tests[0].metric).collect();
        result.notes.extend(result.remarks_on_variability().into_iter().chain(result.remark_on_resolution()));
        result
    }

    /// The tests of each metric.
    pub fn by_metric(&self) -> impl Iterator<Item = &[Test]> {
        self.tests.chunk_by(|a, b| a.metric == b.metric)
    }

    fn made(&self) -> usize {
        self.tests.iter().filter(|test| test.reading != Reading::Fixed).count()
    }

    fn remarks_on_variability(&self) -> Vec<String> {
        let remark = |first: &Test| {
            let still = self.tests.iter().filter(|test| test.null == first.null && test.z.is_none());
            let metrics = still.map(|test| test.metric).collect::<Vec<_>>().join(", ");
            (!metrics.is_empty()).then(|| format!("The {} samples have no variability in {metrics}.", first.null))
        };
        self.by_metric().next().unwrap_or_default().iter().filter_map(remark).collect()
    }

    /// Says so if a value beyond every sample was still no finding.
    fn remark_on_resolution(&self) -> Option<String> {
        let least = 2.0 / (self.samples + 1) as f64;
        let tests = if self.correction == Correction::None { 1 } else { self.made() };
        let needed = (2.0 * tests as f64 / self.alpha).ceil();
        let lost = self.tests.iter().any(|test| test.p <= least && test.reading == Reading::Consistent);
        lost.then(|| {
            format!("The samples are too few for any finding, however extreme; take `--samples {needed}` or more.")
        })
    }
}

/// Each reading that some null gives, with those nulls.
fn readings(tests: &[Test]) -> Vec<String> {
    let kinds =
        [(Reading::Higher, "higher than"), (Reading::Lower, "lower than"), (Reading::Consistent, "consistent with")];
    let phrase = |(reading, words)| {
        let nulls: Vec<_> =
            tests.iter().filter(|test| test.reading == reading).map(|test| test.null.as_str()).collect();
        (!nulls.is_empty()).then(|| format!("{words} {}", nulls.join(", ")))
    };
    kinds.into_iter().filter_map(phrase).collect()
}

impl Outcome for Significance {
    fn table(&self) -> Table {
        let columns = "metric null observed null_mean null_std z p_greater p_less p p_adjusted reading";
        let row = |test: &Test| {
            let Test { metric, observed, null_mean, null_std, z, p_greater, p_less, p, p_adjusted, .. } = *test;
            let reading: &str = test.reading.into();
            row![metric, &*test.null, observed, null_mean, null_std, z, p_greater, p_less, p, p_adjusted, reading]
        };
        Table::new(columns.split(' '), self.tests.iter().map(row))
    }
}

impl fmt::Display for Significance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {} of each null", self.graph, counted(self.samples, "sample"))?;
        if let Some(swaps) = self.swaps {
            write!(f, " (degree: {} swap trials an edge)", grouped(swaps))?;
        }
        let rows = self.by_metric().flat_map(|tests| tests.iter().enumerate()).map(|(place, test)| {
            let first = (place == 0).then_some(test);
            let (z, reading): (_, &str) = (test.z.map(|z| (z * 10.0).round() / 10.0), test.reading.into());
            let [p, one_sided, adjusted] =
                [test.p, test.p_greater.min(test.p_less), test.p_adjusted].map(|p| significant(p, 2));
            let (metric, observed) = (first.map(|test| test.metric), first.map(|test| test.observed));
            let z = z.map(|z| format!("{:+.1}", z + 0.0));
            row![metric, observed, &*test.null, test.null_mean, test.null_std, z, one_sided, p, adjusted, reading]
        });
        let columns = ["metric", "observed", "null", "mean", "sd", "z", "one-sided", "p", "adjusted", "reading"];
        write!(f, "\n\n{}\n\n", Table::new(columns, rows))?;
        write!(f, "Readings are two-sided, at {}, with {}.", self.alpha, self.correction.described(self.made()))?;
        for tests in self.by_metric().filter(|tests| self.disagreements.contains(&tests[0].metric)) {
            write!(f, "\nThe nulls disagree on {}: {}.", tests[0].metric, printable(&readings(tests).join("; ")))?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n{}", printable(note)))
    }
}
