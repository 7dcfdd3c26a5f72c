//! The tests of one network, corrected for their number, and what they say.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::schedule::Schedule;
use super::{Correction, Options, Reading, Test, USUAL_SAMPLES, extremity};
use crate::base::table::{Outcome, Table};
use crate::base::text::{counted, grouped, printable, significant, wrapped};
use crate::base::warnings;
use crate::glossary::footnotes;
use crate::graph::Summary;
use crate::{option, row};

/// A network's metrics against null models.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Significance {
    /// The network.
    pub graph: Summary,
    /// The null models.
    pub nulls: Vec<NullUsed>,
    /// How many networks were drawn from each null; the most, if tests stopped early.
    pub samples: usize,
    /// How many samples all tests shared, if each could stop after them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_round: Option<usize>,
    /// The swap trials for each edge in each sample that swaps edges; the most, if the nulls differ.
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
    pub disagreements: Vec<String>,
    /// What a reader should know, in sentences.
    pub notes: Vec<String>,
}

/// A null model that the network was tested against.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NullUsed {
    /// What the tests call it.
    pub name: String,
    /// What its samples are, for a methods paragraph.
    pub description: String,
    /// The swap trials for each edge, if it swaps edges.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swaps: Option<usize>,
}

impl Significance {
    pub(super) fn of(
        graph: Summary,
        nulls: Vec<NullUsed>,
        mut tests: Vec<Test>,
        options: &Options,
        schedule: Schedule,
        notes: Vec<String>,
    ) -> Self {
        let Options { seed, correction, alpha, .. } = *options;
        let samples = tests.iter().map(|test| test.samples).max().unwrap_or(0);
        let first_round = schedule.stops_early().then_some(schedule.first);
        let swaps = nulls.iter().filter_map(|null| null.swaps).max();
        let made: Vec<&Test> = tests.iter().filter(|test| test.was_made()).collect();
        let p_values: Vec<f64> = made.iter().map(|test| test.p).collect();
        let adjusted = correction.adjust(&p_values, || match first_round {
            Some(first) => extremity::corrected_in_rounds(&made, first),
            None => extremity::corrected(&made),
        });
        // With these many, Holm's correction makes a finding of a value beyond them all, and the others do no worse.
        let corrected_for = if correction == Correction::None { 1 } else { made.len() };
        let enough = ((2.0 * corrected_for as f64 / alpha).ceil() as usize).max(2 * samples);
        for (test, p_adjusted) in tests.iter_mut().filter(|test| test.was_made()).zip(adjusted) {
            test.p_adjusted = p_adjusted;
            if p_adjusted <= alpha {
                test.reading = if test.p_greater < test.p_less { Reading::Higher } else { Reading::Lower };
            } else if test.is_beyond_every_sample() {
                test.reading = Reading::Unresolved;
                test.warnings.push(format!(
                    "An unresolved value lies beyond every sample, but the samples are too few to make it a finding; \
                     take {}.",
                    option("samples").set_to(enough)
                ));
            }
        }
        let disagreements = Vec::new();
        let mut result =
            Self { graph, nulls, samples, first_round, swaps, seed, correction, alpha, tests, disagreements, notes };
        let disputed = result.by_metric().filter(|tests| readings(tests).len() > 1);
        result.disagreements = disputed.map(|tests| tests[0].metric.clone()).collect();
        for warning in result.tests.iter().flat_map(|test| &test.warnings) {
            if !result.notes.contains(warning) {
                result.notes.push(warning.clone());
            }
        }
        result.notes.extend(result.remarks_on_variability());
        result.notes.extend(result.stopping());
        result
    }

    /// The tests of each metric.
    pub fn by_metric(&self) -> impl Iterator<Item = &[Test]> {
        self.tests.chunk_by(|a, b| a.metric == b.metric)
    }

    /// How many tests were made, and so corrected for.
    pub fn made(&self) -> usize {
        self.tests.iter().filter(|test| test.was_made()).count()
    }

    /// How many samples the tests drew: `999 samples`, or `99 to 249 samples`.
    pub fn samples_drawn(&self) -> String {
        match self.tests.iter().map(|test| test.samples).min().filter(|&fewest| fewest < self.samples) {
            Some(fewest) => format!("{} to {}", grouped(fewest), counted(self.samples, "sample")),
            None => counted(self.samples, "sample"),
        }
    }

    /// That tests stopped early and what follows from it, in sentences, if they did.
    fn stopping(&self) -> Option<String> {
        let later = if self.correction == Correction::Max && self.made() > 1 {
            " Samples after the first round count under Holm's correction."
        } else {
            ""
        };
        let first = grouped(self.first_round?);
        Some(format!(
            "After a first round of {first} samples, each test stopped once it was settled, and its p-value allows for \
             that.{later} For smaller p-values, draw a fixed number, as with {}.",
            option("samples").set_to(USUAL_SAMPLES)
        ))
    }

    fn remarks_on_variability(&self) -> Vec<String> {
        let remark = |first: &Test| {
            let still = self.tests.iter().filter(|test| test.null == first.null && test.null_std == 0.0);
            let metrics = still.map(|test| test.metric.as_str()).collect::<Vec<_>>().join(", ");
            (!metrics.is_empty()).then(|| format!("The {} samples have no variability in {metrics}.", first.null))
        };
        self.by_metric().next().unwrap_or_default().iter().filter_map(remark).collect()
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
    fn omissions(&self) -> Vec<String> {
        self.graph.omissions()
    }

    fn table(&self) -> Table {
        let columns = "metric null observed null_mean null_std z p_greater p_less p p_adjusted reading samples warning";
        let row = |test: &Test| {
            let Test { ref metric, observed, null_mean, null_std, z, p_greater, p_less, p, p_adjusted, .. } = *test;
            let reading: &str = test.reading.into();
            let mut row =
                row![metric.as_str(), &*test.null, observed, null_mean, null_std, z, p_greater, p_less, p, p_adjusted];
            row.extend(row![reading, test.samples, warnings::cell(&test.warnings)]);
            row
        };
        Table::new(columns.split(' '), self.tests.iter().map(row))
    }
}

impl fmt::Display for Significance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {} of each null", self.graph, self.samples_drawn())?;
        for (name, swaps) in self.nulls.iter().filter_map(|null| Some((&null.name, null.swaps?))) {
            write!(f, " ({name}: {} swap trials an edge)", grouped(swaps))?;
        }
        let rows = self.by_metric().flat_map(|tests| tests.iter().enumerate()).map(|(place, test)| {
            let first = (place == 0).then_some(test);
            let (z, reading): (_, &str) = (test.z.map(|z| (z * 10.0).round() / 10.0), test.reading.into());
            let [p, one_sided, adjusted] = [test.p, test.p_greater.min(test.p_less), test.p_adjusted]
                .map(|p| (!p.is_nan()).then(|| significant(p, 2)));
            let (metric, observed) = (first.map(|test| test.metric.as_str()), first.map(|test| test.observed));
            let z = z.map(|z| format!("{:+.1}", z + 0.0));
            let mut row =
                row![metric, observed, &*test.null, test.null_mean, test.null_std, z, one_sided, p, adjusted, reading];
            row.extend(self.first_round.map(|_| test.samples.into()));
            row
        });
        let columns = ["metric", "observed", "null", "mean", "sd", "z", "one-sided", "p", "adjusted", "reading"];
        let columns = columns.into_iter().chain(self.first_round.map(|_| "samples"));
        write!(f, "\n\n{}\n\n", Table::new(columns, rows))?;
        write!(f, "Readings are two-sided, at {}, with {}.", self.alpha, self.correction.described(self.made()))?;
        for tests in self.by_metric().filter(|tests| self.disagreements.contains(&tests[0].metric)) {
            write!(
                f,
                "\nThe nulls disagree on {}: {}.",
                printable(&tests[0].metric),
                printable(&readings(tests).join("; "))
            )?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n{}", printable(note)))?;
        for NullUsed { name, description, .. } in &self.nulls {
            write!(f, "\n{}", wrapped(&format!("The {} samples are {description}.", printable(name)), 0))?;
        }
        f.write_str(&footnotes("null model, z, p, adjusted p"))
    }
}
