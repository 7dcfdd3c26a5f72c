//! What a comparison found.

use schemars::JsonSchema;
use serde::Serialize;

use super::design::Design;
use super::{Difference, Options, Subject, Thresholds};
use crate::base::stats::mean;
use crate::base::table::Table;
use crate::graph::Summary;
use crate::significance::Correction;
use crate::{Context, Result};

/// One subject's measurements.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Member {
    /// Its name.
    pub name: String,
    /// Its group's name.
    pub group: String,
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
    /// A subject that is yet to be measured.
    pub(super) fn of(subject: &Subject) -> Self {
        let (Subject { name, group, pair, .. }, weights) = (subject.clone(), subject.weights());
        let mean_weight = if weights.is_empty() { f64::NAN } else { mean(&weights) };
        Self { name, group, pair, mean_weight, graphs: Vec::new(), densities: Vec::new(), values: Vec::new() }
    }

    /// Its value in one test at each threshold.
    fn curve(&self, test: usize) -> Vec<f64> {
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

/// One metric or trait strength, tested between the groups.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Test {
    /// The metric's or the type's name.
    pub metric: &'static str,
    /// The test of its value, or over a sweep of the area under its curve.
    #[serde(flatten)]
    pub overall: Difference,
    /// The p-value, corrected for the number of tests.
    #[schemars(with = "Option<f64>")]
    pub p_adjusted: f64,
    /// The group in which it is higher, if they differ significantly.
    pub higher_in: Option<String>,
    /// Over a sweep, the same test at each threshold, not corrected.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub curve: Vec<Difference>,
    /// Each subject's value or area, in the order of [`Comparison::members`].
    #[serde(skip)]
    pub values: Vec<f64>,
}

impl Test {
    /// Whether enough subjects have a value for there to be a test.
    pub fn was_made(&self) -> bool {
        !self.overall.p.is_nan()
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

/// Two groups of networks, compared.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Comparison {
    /// The groups. A difference is the first less the second.
    pub groups: [Group; 2],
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
    /// The groups' sizes, densities and weights.
    pub confounds: Confounds,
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
}

impl Comparison {
    /// How many tests were made, and so corrected for.
    pub fn made(&self) -> usize {
        self.tests.iter().filter(|test| test.was_made()).count()
    }

    pub(super) fn of(
        members: Vec<Member>,
        metrics: &[&'static str],
        design: &Design,
        cut: Thresholds,
        options: &Options,
        context: &Context,
    ) -> Result<Self> {
        let &Options { paired, permutations, correction, alpha, seed, .. } = options;
        let column = |value: &dyn Fn(&Member) -> f64| members.iter().map(value).collect::<Vec<_>>();
        let test = |columns: &[Vec<f64>]| design.test(columns, permutations, seed, context);
        let groups = design
            .groups
            .each_ref()
            .map(|group| Group { name: members[group[0]].group.clone(), networks: group.len() });
        let steps = Some(members[0].values.len()).filter(|&steps| steps > 1).unwrap_or(0);

        let areas: Vec<_> = (0..metrics.len()).map(|place| column(&|member| cut.area(&member.curve(place)))).collect();
        let mut tests = Vec::new();
        for (place, (overall, values)) in test(&areas)?.into_iter().zip(areas.clone()).enumerate() {
            let columns: Vec<_> = (0..steps).map(|step| column(&|member| member.values[step][place])).collect();
            let curve = if columns.is_empty() { Vec::new() } else { test(&columns)? };
            tests.push(Test { metric: metrics[place], p_adjusted: overall.p, overall, higher_in: None, curve, values });
        }
        let mut made: Vec<_> = tests.iter_mut().filter(|test| test.was_made()).collect();
        let (p_values, by_largest): (Vec<_>, _) =
            made.iter().map(|test| (test.overall.p, test.overall.p_by_largest)).unzip();
        for (test, p_adjusted) in made.iter_mut().zip(correction.adjust(&p_values, || by_largest)) {
            test.p_adjusted = p_adjusted;
            test.higher_in =
                (p_adjusted <= alpha).then(|| groups[usize::from(test.overall.difference < 0.0)].name.clone());
        }
        let nodes = column(&|member| member.graphs[0].nodes as f64);
        let mut found =
            test(&[nodes, column(&|member| mean(&member.densities)), column(&|member| member.mean_weight)])?;
        let confounds = Confounds { nodes: found.remove(0), density: found.remove(0), mean_weight: found.remove(0) };
        let exact = design.is_exact(permutations);
        let permutations = if exact { design.arrangements() as usize } else { permutations };
        let (notes, per_subject) = (Vec::new(), None);
        let mut result = Self {
            groups,
            paired,
            cut,
            permutations,
            exact,
            seed,
            correction,
            alpha,
            tests,
            confounds,
            notes,
            warnings: Vec::new(),
            per_subject,
            members,
        };
        result.warnings = result.cautions();
        result.notes = [result.warnings.clone(), result.remarks(options)].concat();
        result.per_subject = options.per_subject.then(|| result.subject_table());
        Ok(result)
    }
}
