//! What a comparison found.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Covariate, Difference, Estimate, Imbalance, Measured, Subject, Thresholds};
use crate::base::stats::mean;
use crate::base::table::Table;
use crate::graph::Summary;
use crate::significance::Correction;

/// One subject's measurements.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Member {
    /// Its name.
    pub name: String,
    /// Its group's name.
    pub group: Option<String>,
    /// Its pair's name.
    pub pair: Option<String>,
    /// The mean weight of its edges before any threshold; 1 without weights.
    pub mean_weight: f64,
    /// Its size at each threshold, and how it was read.
    pub graphs: Vec<Summary>,
    /// Its density at each threshold.
    pub densities: Vec<f64>,
    /// For each threshold, its value in each of the comparison's tests; NaN where undefined.
    pub values: Vec<Vec<f64>>,
}

impl Member {
    pub(super) fn of(subject: &Subject, Measured { graphs, densities, values, .. }: Measured) -> Self {
        let (Subject { name, group, pair, .. }, weights) = (subject.clone(), subject.weights());
        let mean_weight = if weights.is_empty() { f64::NAN } else { mean(&weights) };
        Self { name, group, pair, mean_weight, graphs, densities, values }
    }

    /// Its value in one test at each threshold.
    pub(super) fn curve(&self, test: usize) -> Vec<f64> {
        self.values.iter().map(|values| values[test]).collect()
    }
}

/// A group of subjects.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Group {
    /// Its name.
    pub name: String,
    /// How many networks it has.
    pub networks: usize,
}

/// Two groups out of several, in one metric.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(transform = crate::base::schema::may_be_undefined)]
pub struct Contrast {
    /// Their names. The difference is the first less the second.
    pub groups: [String; 2],
    /// The test.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// The p-value, corrected for the contrasts of all the metrics.
    pub p_adjusted: f64,
    /// The higher of the two, if they differ significantly.
    pub higher_in: Option<String>,
}

/// One metric or trait strength, tested between the groups or along the predictor.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(transform = crate::base::schema::may_be_undefined)]
pub struct Test {
    /// The metric's or the type's name.
    pub metric: &'static str,
    /// The node, in a test of one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node: Option<String>,
    /// The test of its value, or over a sweep of its mean across the thresholds.
    #[serde(flatten)]
    pub overall: Difference,
    /// The p-value, corrected for the number of tests.
    #[schemars(with = "Option<f64>")]
    pub p_adjusted: f64,
    /// If it is a finding, the group in which it is highest, or the predictor's end, such as `high age`.
    pub higher_in: Option<String>,
    /// With more than two groups, the test of each pair.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub contrasts: Vec<Contrast>,
    /// Over a sweep, the same test at each threshold, not corrected.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub curve: Vec<Difference>,
    /// Each subject's value, in the order of [`Comparison::members`].
    #[serde(skip)]
    pub values: Vec<f64>,
}

impl Test {
    /// Whether enough subjects have a value for there to be a test.
    pub fn was_made(&self) -> bool {
        !self.overall.estimate.p.is_nan()
    }
}

/// What could pass for a difference in shape.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Confounds {
    /// The number of nodes.
    pub nodes: Difference,
    /// The density as compared, averaged over the thresholds.
    pub density: Difference,
    /// The mean weight before any threshold.
    pub mean_weight: Difference,
}

/// Groups of networks, compared.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Comparison {
    /// The groups. A difference is the first less the second. There are none with a predictor.
    pub groups: Vec<Group>,
    /// The number that the networks were tested against, in place of groups.
    pub predictor: Option<String>,
    /// What the tests allow for.
    pub covariates: Vec<Covariate>,
    /// The column within whose categories subjects were permuted.
    pub within: Option<String>,
    /// Whether the tests are those of a linear model, and not Welch's or the paired t.
    pub linear_model: bool,
    /// Whether subjects were swapped only within their pairs.
    pub paired: bool,
    /// The thresholds.
    #[serde(flatten)]
    pub cut: Thresholds,
    /// How many permutations were tried.
    pub permutations: usize,
    /// Whether those are all there are.
    pub exact: bool,
    /// The seed.
    pub seed: u64,
    /// How the number of tests was allowed for.
    pub correction: Correction,
    /// The level at which an adjusted p-value is a finding.
    pub alpha: f64,
    /// Each metric's test.
    pub tests: Vec<Test>,
    /// Each node's test in each measure, if asked for. They are corrected together.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub per_node: Vec<Test>,
    /// The groups' sizes, densities and weights.
    pub confounds: Confounds,
    /// The table's unused columns that differ between the groups, or go with the predictor.
    pub imbalances: Vec<Imbalance>,
    /// What was done, with references, as a paragraph for a paper.
    pub methods: String,
    /// What a reader should know, in sentences.
    pub notes: Vec<String>,
    /// Those of the notes without which the tests could mislead.
    #[serde(skip)]
    pub warnings: Vec<String>,
    /// The subjects' measurements, if asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_subject: Option<Table>,
    /// The subjects' measurements, in the order given.
    #[serde(skip)]
    pub members: Vec<Member>,
    /// Each subject's value of the predictor, if there is one.
    #[serde(skip)]
    pub predictor_values: Vec<f64>,
    /// The least p-value that the permutations can give.
    #[serde(skip)]
    pub(super) least_p: f64,
}

impl Comparison {
    /// How many tests were made, and so corrected for.
    pub fn made(&self) -> usize {
        self.tests.iter().filter(|test| test.was_made()).count()
    }
}
