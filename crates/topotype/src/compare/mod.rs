//! Do two groups of networks differ? Subjects are permuted between the groups, at one threshold or over a sweep.

mod outcome;
mod permutation;
mod roster;
mod sweep;
#[cfg(test)]
mod tests;
mod thresholds;

use std::sync::Arc;

use serde::Deserialize;

pub use outcome::{Comparison, Confounds, Group, Member, Test};
pub use permutation::Difference;
pub use roster::{Roster, Source};
pub use sweep::{Sweep, Swept};
pub use thresholds::Thresholds;

use crate::base::random::{DEFAULT_SEED, stream};
use crate::base::text::grouped;
use crate::graph::Network;
use crate::null::{Correction, Measures};
use crate::{Context, Graph, Result, Topology, identify, refuse};
use permutation::Design;

const MAX_PERMUTATIONS: usize = 10_000_000;
/// Chance samples behind a trait's strength. Their noise is the same in both groups, so it costs only a little power.
const TRAIT_SAMPLES: usize = 4;
/// What `traits` stands for.
const TRAITS: [Topology; 5] =
    [Topology::SmallWorld, Topology::ScaleFree, Topology::CorePeriphery, Topology::Cellular, Topology::Spatial];

/// One network of a group.
#[derive(Clone, Debug)]
pub struct Subject {
    /// What the results call it.
    pub name: String,
    /// Its group's name.
    pub group: String,
    /// What it shares with its partner in the other group, if it has one.
    pub pair: Option<String>,
    /// Its ties, before any threshold.
    pub network: Arc<Network>,
}

/// What to compare, and how.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Metrics, families, types or `traits`; [`Measures::DEFAULT`] and `traits` if empty.
    pub metric: Vec<String>,
    /// Cut every network to these densities. Weighted networks are cut to equal densities if no threshold is given.
    pub density: Option<Sweep>,
    /// Cut every network at these weights.
    pub min_weight: Option<Sweep>,
    /// Rank ties by the size of their weight, whatever its sign.
    pub absolute: bool,
    /// Swap subjects only within their pairs.
    pub paired: bool,
    /// How many permutations to draw; all are tried if there are no more than that.
    pub permutations: usize,
    /// How to allow for the number of tests.
    pub correction: Correction,
    /// The level at which an adjusted p-value is a finding.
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
            refuse!("`--permutations` must be from 1 to {}, not {}", grouped(MAX_PERMUTATIONS), self.permutations);
        }
        Correction::check_alpha(self.alpha)?;
        Thresholds::asked(self)?;
        Quantities::parse(&self.metric).map(drop)
    }
}

/// Tests whether two groups of networks differ. The first group is that of the first subject.
pub fn compare(subjects: &[Subject], options: &Options, context: &Context) -> Result<Comparison> {
    options.check()?;
    let (quantities, design) = (Quantities::parse(&options.metric)?, Design::of(subjects, options.paired)?);
    let cut = Thresholds::of(subjects, options, context)?;
    let (thresholds, within) = (cut.each(), context.serial());
    let stage = context.stage("networks", subjects.len() * thresholds.len());
    let members = context.map(subjects, |subject| {
        let measure = |threshold| {
            let graph = subject.network.graph(threshold, &within)?;
            let values = quantities.values(&graph, options.seed, &within)?;
            stage.advance(1);
            Ok((thresholds::density(&subject.network, &graph), values))
        };
        let steps = thresholds.iter().map(measure).collect::<Result<_>>();
        Ok(Member::of(subject, steps.map_err(|error| error.within(&subject.name))?))
    })?;
    drop(stage);
    Comparison::of(members, &quantities.names(), &design, cut, options, context)
}

/// The metrics and trait strengths to compare.
struct Quantities {
    measures: Measures,
    traits: Vec<Topology>,
}

impl Quantities {
    fn parse(given: &[String]) -> Result<Self> {
        let mut names: Vec<&str> = given.iter().flat_map(|names| names.split(',')).map(str::trim).collect();
        if names.is_empty() {
            names.extend(Measures::DEFAULT.into_iter().chain(["traits"]));
        }
        let every_trait = names.contains(&"traits") || names.contains(&"all");
        let named = |topology| names.iter().any(|name| name.parse().ok() == Some(topology));
        let traits =
            Topology::ALL.into_iter().filter(|&of| named(of) || (every_trait && TRAITS.contains(&of))).collect();
        names.retain(|&name| name != "traits" && name.parse::<Topology>().is_err());
        match Measures::parse(&names) {
            Ok(measures) => Ok(Self { measures, traits }),
            Err(unknown) => refuse!("{unknown}; or a type such as cellular, or traits"),
        }
    }

    fn names(&self) -> Vec<&'static str> {
        self.measures.names().iter().copied().chain(self.traits.iter().map(|topology| topology.name())).collect()
    }

    /// Every subject gets the same seed, so that its values do not depend on its place in the list.
    fn values(&self, graph: &Graph, seed: u64, context: &Context) -> Result<Vec<f64>> {
        let mut values = self.measures.values(graph, &mut stream(seed, 0), context)?;
        // Strengths are read against rewirings, so the matrix behind the graph is left out.
        let bare = || {
            graph
                .sides()
                .into_iter()
                .try_fold(Graph::from(graph.ties().clone()), |bare, sides| bare.with_sides(sides.into()))
        };
        let options = identify::Options { samples: Some(TRAIT_SAMPLES), seed, ..Default::default() };
        let wanted = !self.traits.is_empty() && graph.edge_count() > 0;
        let verdict = wanted.then(|| identify::identify(&bare()?, &options, context)).transpose()?;
        values.extend(
            self.traits.iter().map(|&topology| verdict.as_ref().map_or(0.0, |verdict| verdict.strength(topology))),
        );
        Ok(values)
    }
}
