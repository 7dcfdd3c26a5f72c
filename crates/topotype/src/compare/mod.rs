//! Do two groups of networks differ? Subjects are permuted between the groups, at one threshold or over a sweep.

mod design;
mod notes;
mod outcome;
mod permutation;
mod roster;
mod screen;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

pub use outcome::{Comparison, Confounds, Group, Member, Test};
pub use permutation::Difference;
pub use roster::{Roster, Source};

use crate::base::random::DEFAULT_SEED;
use crate::base::stats::{self, ratio};
use crate::base::text::grouped;
use crate::graph::{Network, Threshold};
use crate::measure::{Selection, USUAL};
use crate::significance::Correction;
use crate::sweep::{Sweep, Thresholds};
use crate::{Context, Graph, Result, option, refuse};
use design::Design;

const MAX_PERMUTATIONS: usize = 10_000_000;
/// The densities for weighted networks that all have this many edges.
const USUAL_DENSITIES: [f64; 6] = [0.05, 0.1, 0.15, 0.2, 0.25, 0.3];

/// One network of a group.
#[derive(Clone, Debug)]
pub struct Subject {
    /// What the results call it.
    pub name: String,
    /// Its group's name.
    pub group: String,
    /// What it shares with its partner in the other group, if it has one.
    pub pair: Option<String>,
    /// Its edges, before any threshold.
    pub network: Arc<Network>,
}

impl Subject {
    /// The subject with its group and pair in one Unicode form, so that `é` and `e` with an accent are the same.
    fn normalised(&self) -> Self {
        Self { group: composed(&self.group), pair: self.pair.as_deref().map(composed), ..self.clone() }
    }

    /// The known weights of its edges, loops aside.
    fn weights(&self) -> Vec<f64> {
        self.network
            .edges()
            .filter(|&([u, v], weight)| u != v && weight.is_finite())
            .map(|(_, weight)| weight)
            .collect()
    }

    /// The share of its possible edges that a graph cut from it has.
    fn density(&self, graph: &Graph) -> f64 {
        ratio(graph.edge_count() as f64, self.network.possible_pairs() * if graph.is_directed() { 2.0 } else { 1.0 })
    }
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
    /// Cut every network to these densities. Weighted networks are cut to equal densities if no threshold is given.
    pub density: Option<Sweep>,
    /// Cut every network at these weights.
    pub min_weight: Option<Sweep>,
    /// Rank edges by the size of their weight, whatever its sign.
    pub absolute: bool,
    /// Keep the strongest spanning tree too, so that the cut splits nothing. Its edges count towards the density.
    pub spanning_tree: bool,
    /// Swap subjects only within their pairs.
    pub paired: bool,
    /// How many permutations to draw; all are tried if there are no more than that.
    pub permutations: usize,
    /// How to allow for the number of tests; max goes by the most extreme test of each sample.
    pub correction: Correction,
    /// The level at which an adjusted p-value is a finding.
    #[schemars(extend("placeholder" = "P"))]
    pub alpha: f64,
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
            paired: false,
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
        self.selection().map(drop)
    }

    /// The metrics to compare. Here the traits are among the default ones, and among `all`.
    fn selection(&self) -> Result<Selection> {
        let mut names: Vec<&str> = self.metric.iter().flat_map(|names| names.split(',')).map(str::trim).collect();
        if names.is_empty() {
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

/// Tests whether two groups of networks differ. The first group is that of the first subject.
pub fn compare(subjects: &[Subject], options: &Options, context: &Context) -> Result<Comparison> {
    options.check()?;
    let subjects = &subjects.iter().map(Subject::normalised).collect::<Vec<_>>();
    let (selection, design) = (options.selection()?, Design::of(subjects, options.paired)?);
    let cut = match options.thresholds() {
        Some(asked) => asked,
        None => Thresholds {
            density: equal_densities(subjects, context)?,
            min_weight: None,
            absolute: options.absolute,
            spanning_tree: options.spanning_tree,
        },
    };
    let (thresholds, within) = (cut.each(), context.serial());
    let stage = context.stage("networks", subjects.len() * thresholds.len());
    let measure = |subject: &Subject| {
        let mut member = Member::of(subject);
        for threshold in &thresholds {
            let graph = subject.network.graph(threshold, &within)?;
            member.graphs.push(selection.view(&graph)?.summary());
            // Every subject gets the same seed, so that its values do not depend on its place in the list.
            member.values.push(selection.values(&graph, options.seed, &within)?);
            member.densities.push(subject.density(&graph));
            stage.advance(1);
        }
        Ok(member)
    };
    let members =
        context.map(subjects, |subject| measure(subject).map_err(|error: crate::Error| error.within(&subject.name)))?;
    drop(stage);
    Comparison::of(members, selection.names(), &design, cut, options, context)
}

/// Densities that all the networks can be cut to, if they are weighted.
fn equal_densities(subjects: &[Subject], context: &Context) -> Result<Option<Sweep>> {
    let Some(weighted) = subjects.iter().find(|subject| stats::std(&subject.weights()) > 0.0) else { return Ok(None) };
    if let Some(plain) = subjects.iter().find(|subject| subject.network.weights().is_none()) {
        refuse!(
            "{} is weighted and {} is not; give weights for all, or {}",
            weighted.name,
            plain.name,
            option("weight").set_to("none")
        );
    }
    let uncut = |subject: &Subject| Ok(subject.density(&subject.network.graph(&Threshold::default(), context)?));
    let sparsest = context.map(subjects, uncut)?.into_iter().filter(|&density| density > 0.0).fold(1.0, f64::min);
    let usual = USUAL_DENSITIES.iter().all(|&density| density <= sparsest);
    Sweep::new(if usual { USUAL_DENSITIES.into() } else { vec![sparsest] }).map(Some)
}
