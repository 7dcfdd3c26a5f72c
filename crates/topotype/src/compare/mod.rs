//! Do groups of networks differ, or do networks change along a predictor? Subjects are permuted, at one threshold or
//! over a sweep, and a linear model allows for covariates.

mod column;
mod design;
mod difference;
mod freedman_lane;
mod imbalance;
mod methods;
mod model;
mod nodes;
mod notes;
mod outcome;
mod plan;
mod roster;
mod screen;
mod task;
#[cfg(test)]
mod tests;
mod two_groups;
mod welch;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

pub use design::Covariate;
pub use difference::{Difference, Estimate};
pub use imbalance::Imbalance;
pub use outcome::{Comparison, Confounds, Contrast, Group, Member, Test};
pub use plan::Plan;
pub use roster::{Roles, Roster, Source};
pub use task::{Measured, Task};

use crate::base::random::DEFAULT_SEED;
use crate::base::stats::ratio;
use crate::base::text::grouped;
use crate::graph::Network;
use crate::measure::{Scope, Selection, USUAL};
use crate::significance::Correction;
use crate::sweep::{Sweep, Thresholds};
use crate::{Context, Graph, Result, option, refuse};

const MAX_PERMUTATIONS: usize = 10_000_000;
/// The metrics for a test of each node, when none are named. Mean degree would only repeat the density.
const USUAL_OF_NODES: [&str; 3] = ["degree_std", "clustering_mean", "betweenness_mean"];

/// One network of a group.
#[derive(Clone, Debug)]
pub struct Subject {
    /// What the results call it.
    pub name: String,
    /// Its group's name. It needs none for a test against a predictor.
    pub group: Option<String>,
    /// What it shares with its partners in the other groups, if it has any.
    pub pair: Option<String>,
    /// What else is known of it, such as its age: each column's name and value, or `None` where that is missing.
    pub columns: Vec<(String, Option<String>)>,
    /// Its edges, before any threshold.
    pub network: Arc<Network>,
}

impl Subject {
    /// The subject with its texts in one Unicode form, so that `é` and `e` with an accent are the same.
    fn normalised(&self) -> Self {
        let tidy = |text: &Option<String>| text.as_deref().map(composed);
        let columns = self.columns.iter().map(|(name, value)| (composed(name), tidy(value))).collect();
        Self { group: tidy(&self.group), pair: tidy(&self.pair), columns, ..self.clone() }
    }

    /// The known weights of its edges, loops aside.
    fn weights(&self) -> Vec<f64> {
        self.network
            .edges()
            .filter(|&([u, v], weight)| u != v && weight.is_finite())
            .map(|(_, weight)| weight)
            .collect()
    }
}

/// The share of a network's possible edges that a graph cut from it has.
fn density(network: &Network, graph: &Graph) -> f64 {
    ratio(graph.edge_count() as f64, network.possible_pairs() * if graph.is_directed() { 2.0 } else { 1.0 })
}

fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// What to compare, and how.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The metrics, families or types to test, or traits, or all; by default five metrics and the traits.
    pub metric: Vec<String>,
    /// Cut every network to these densities. By default weighted networks are cut to equal densities, unless every
    /// measure uses weights.
    pub density: Option<Sweep>,
    /// Cut every network at these weights.
    pub min_weight: Option<Sweep>,
    /// Rank edges by the size of their weight, whatever its sign.
    pub absolute: bool,
    /// Keep the strongest spanning tree too, so that the cut splits nothing. Its edges count towards the density.
    pub spanning_tree: bool,
    /// The columns to adjust for, such as age and site: numbers or categories.
    #[schemars(extend("placeholder" = "COLUMNS"))]
    pub covariates: Vec<String>,
    /// The columns whose numbers are codes for categories.
    #[schemars(extend("placeholder" = "COLUMNS"))]
    pub categorical: Vec<String>,
    /// A column of numbers to test against, in place of groups.
    #[schemars(extend("placeholder" = "COLUMN"))]
    pub predictor: Option<String>,
    /// Permute only within the categories of this column, such as sites or subjects, and give each its own level.
    #[schemars(extend("placeholder" = "COLUMN"))]
    pub within: Option<String>,
    /// Swap subjects only within their pairs.
    pub paired: bool,
    /// How many permutations to draw; all are tried if there are no more than that.
    pub permutations: usize,
    /// How to allow for the number of tests; max goes by the most extreme test of each sample.
    pub correction: Correction,
    /// The level at which an adjusted p-value is a finding.
    #[schemars(extend("placeholder" = "P"))]
    pub alpha: f64,
    /// Test each node too, in the measures that have a value for each.
    pub per_node: bool,
    /// Give each subject's values.
    pub per_subject: bool,
    /// The seed of the permutations, and of modularity and the traits.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            metric: Vec::new(),
            density: None,
            min_weight: None,
            absolute: false,
            spanning_tree: false,
            covariates: Vec::new(),
            categorical: Vec::new(),
            predictor: None,
            within: None,
            paired: false,
            per_node: false,
            permutations: 9999,
            correction: Correction::default(),
            alpha: Correction::DEFAULT_ALPHA,
            per_subject: false,
            seed: DEFAULT_SEED,
        }
    }
}

impl Options {
    /// Refuses values that make no sense for any networks.
    pub fn check(&self) -> Result<()> {
        if !(1..=MAX_PERMUTATIONS).contains(&self.permutations) {
            refuse!(
                "{} must be from 1 to {}, not {}",
                option("permutations"),
                grouped(MAX_PERMUTATIONS),
                self.permutations
            );
        }
        Correction::check_alpha(self.alpha)?;
        self.thresholds().map_or(Ok(()), |thresholds| thresholds.check())?;
        if self.paired && self.within.is_some() {
            refuse!("give {} or {}, not both; the other can be a covariate", option("paired"), option("within"));
        }
        let of_nodes = self.selection()?.measures().iter().any(|measure| measure.scope == Scope::Node);
        if self.per_node && !of_nodes {
            refuse!("{} needs a {} that each node has, such as degree", option("per_node"), option("metric"));
        }
        Ok(())
    }

    /// The metrics to compare. Here the traits are among the default ones, and among `all`.
    fn selection(&self) -> Result<Selection> {
        let mut names: Vec<&str> = self.metric.iter().flat_map(|names| names.split(',')).map(str::trim).collect();
        if names.is_empty() && self.per_node {
            names.extend(USUAL_OF_NODES);
        } else if names.is_empty() {
            names.extend(USUAL.into_iter().chain(["traits"]));
        } else if names.contains(&"all") {
            names.push("traits");
        }
        Selection::parse(&names)
    }

    fn thresholds(&self) -> Option<Thresholds> {
        let (density, min_weight) = (self.density.clone(), self.min_weight.clone());
        Some(Thresholds { density, min_weight, absolute: self.absolute, spanning_tree: self.spanning_tree })
            .filter(|asked| asked.sweep().is_some())
    }
}

/// Tests whether groups of networks differ, or change along a predictor. The first group is that of the first subject.
pub fn compare(subjects: &[Subject], options: &Options, context: &Context) -> Result<Comparison> {
    Plan::new(subjects, options, context)?.run(context)
}
