//! The traits. Each is present when all its criteria are met, so it needs both significance and a size that matters.
//!
//! A constant whose name ends in `_CLOSE` goes with a cut-off: a value within that distance of it is a close call.

mod cellular;
mod core;
pub(super) mod further;
mod hubs;
pub(super) mod in_weights;
pub(super) mod of_weights;
mod random;
mod ring;
mod small_world;
mod spatial;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::contrast::Contrast;
use super::evidence::Evidence;
use crate::Topology;
use crate::base::text;
pub(super) use random::{FEWEST_CYCLES, departures};

/// How many standard deviations from the null's mean count as significant. Six traits are tested, so this is strict.
pub(super) const SIGNIFICANT_Z: f64 = 3.0;
const SIGNIFICANT_Z_CLOSE: f64 = 1.25;
/// The margin of a criterion that is met beyond doubt.
const CLEARLY: f64 = 50.0;

/// A trait, and why it is present or absent.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Trait {
    /// Whether the network has it.
    pub present: bool,
    /// Whether the deciding criterion is so near its cut-off that another seed, or a few edges, could tip it.
    pub close_call: bool,
    /// The evidence in plain words.
    pub sentence: String,
    /// How large the trait is, present or not.
    pub effect: Effect,
    /// What it needs.
    pub criteria: Vec<Criterion>,
    /// The least of the criteria's margins: 0 or more if the trait is present, and within ±1 in a close call.
    pub margin: f64,
    /// For a trait that is present against random networks, and that degrees may explain: whether it goes beyond them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beyond_degrees: Option<bool>,
}

/// A trait's size.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Effect {
    /// What is measured.
    pub name: &'static str,
    /// The network's value; `None` where it is undefined.
    pub observed: Option<f64>,
    /// The null model's mean.
    #[serde(rename = "chance")]
    pub null_mean: Option<f64>,
    /// The effect size: `observed` less `null_mean`, or 0 where they are undefined.
    pub size: f64,
    /// The standard deviation of `size`, from the null's spread and the method's own.
    pub uncertainty: f64,
}

/// A value that must reach, or stay within, a cut-off.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Criterion {
    /// What is measured.
    pub name: &'static str,
    /// The network's value; for another trait that must be absent, that trait's margin.
    pub value: f64,
    /// `at least` or `at most`.
    pub needs: &'static str,
    /// The cut-off.
    pub cutoff: f64,
    /// How far the value is on the right side of the cut-off, in units of what counts as close.
    pub margin: f64,
    /// Whether it names another trait that must be absent, whose margin is the `value`.
    #[serde(skip)]
    excludes: bool,
}

impl Criterion {
    /// The network's value and what is needed, as people read them.
    pub fn in_words(&self) -> [String; 2] {
        match self.excludes {
            true => [if self.margin >= 0.0 { "absent" } else { "present" }.to_owned(), "absent".to_owned()],
            false => {
                [text::significant(self.value, 3), format!("{} {}", self.needs, text::significant(self.cutoff, 3))]
            }
        }
    }
}

/// What each type and further trait needs, by its name in the glossary, as words that follow "needs".
pub fn cutoffs() -> Vec<(&'static str, String)> {
    let types = [ring::rule, small_world::rule, random::rule, hubs::rule, core::rule, cellular::rule, spatial::rule];
    let types = Topology::ALL.into_iter().zip(types).map(|(topology, rule)| (topology.words(), rule()));
    types.chain(further::rules()).chain(of_weights::rules()).collect()
}

/// Every trait of a network with this evidence.
pub fn judge(evidence: &Evidence) -> BTreeMap<Topology, Trait> {
    let ring = ring::judge(evidence);
    let spatial = spatial::judge(evidence, ring.margin);
    let mut traits = BTreeMap::from([
        (Topology::SmallWorld, small_world::judge(evidence, ring.margin.max(spatial.margin))),
        (Topology::ScaleFree, hubs::judge(evidence)),
        (Topology::CorePeriphery, core::judge(evidence)),
        (Topology::Cellular, cellular::judge(evidence, ring.margin.max(spatial.margin))),
        (Topology::RingLattice, ring),
        (Topology::Spatial, spatial),
    ]);
    traits.insert(Topology::Random, random::judge(evidence, &traits));
    traits
}

/// A criterion, with the reason to give if it is the first to fail.
type Test<'a> = (Criterion, &'a str);

impl Trait {
    /// From tests in the order that a reader would check them.
    fn new(effect: Effect, facts: String, tests: Vec<Test<'_>>) -> Self {
        let margin = tests.iter().map(|(criterion, _)| criterion.margin).fold(f64::MAX, f64::min);
        let sentence = match tests.iter().find(|(criterion, _)| criterion.margin < 0.0) {
            Some((_, reason)) if facts.is_empty() => (*reason).to_owned(),
            Some((_, reason)) => format!("{reason}: {facts}"),
            None => facts,
        };
        let criteria = tests.into_iter().map(|(criterion, _)| criterion).collect();
        Self {
            present: margin >= 0.0,
            close_call: margin.abs() < 1.0,
            sentence,
            effect,
            criteria,
            margin,
            beyond_degrees: None,
        }
    }

    /// A trait whose statistic `name` is undefined, because the network has none of the things `needed`.
    fn undefined(name: &'static str, needed: &'static str, reason: &str) -> Self {
        let effect = Effect { name, observed: None, null_mean: None, size: 0.0, uncertainty: 0.0 };
        Self::new(effect, String::new(), vec![(count_of(needed, 0, 1), reason)])
    }
}

impl Effect {
    fn of(name: &'static str, contrast: &Contrast) -> Self {
        let (observed, null_mean) = (Some(contrast.observed), Some(contrast.null_mean));
        Self { name, observed, null_mean, size: contrast.gap(), uncertainty: contrast.uncertainty() }
    }
}

/// `close` is how near the cut-off a value must be to count as a close call.
fn at_least(name: &'static str, value: f64, cutoff: f64, close: f64) -> Criterion {
    Criterion { name, value, needs: "at least", cutoff, margin: (value - cutoff) / close, excludes: false }
}

fn at_most(name: &'static str, value: f64, cutoff: f64, close: f64) -> Criterion {
    Criterion { name, value, needs: "at most", cutoff, margin: (cutoff - value) / close, excludes: false }
}

/// A count is exact, so it is never a close call.
fn count_of(name: &'static str, count: usize, least: usize) -> Criterion {
    let margin = if count >= least { CLEARLY } else { -CLEARLY };
    Criterion { name, value: count as f64, needs: "at least", cutoff: least as f64, margin, excludes: false }
}

fn significant(contrast: &Contrast) -> Test<'static> {
    let reason = match contrast.noise.is_some() && contrast.plain_z >= SIGNIFICANT_Z {
        true => "too close to correlated noise for a trait",
        false => "too close to the null model for a trait",
    };
    (at_least("z", contrast.z, SIGNIFICANT_Z, SIGNIFICANT_Z_CLOSE), reason)
}

/// A trait that rules another out, as a criterion of that other. A margin is already in units of a close call.
fn unless(name: &'static str, margin: f64) -> Criterion {
    Criterion { excludes: true, ..at_most(name, margin, 0.0, 1.0) }
}

/// Whichever of two ways to pass does better.
fn either(first: Criterion, second: Criterion) -> Criterion {
    if second.margin > first.margin { second } else { first }
}

const REWIRED: &str = "when rewired";
const AT_RANDOM: &str = "in random graphs";

/// `0.60, against 0.26 when rewired`.
fn against(contrast: &Contrast, null: &str) -> String {
    let noise = contrast.noise.map(|noise| format!(" and {noise:.2} in noise")).unwrap_or_default();
    let decimals = |value: f64| if value > 0.0 && value < 0.01 { 4 } else { 2 };
    let (observed, null_mean) = (contrast.observed, contrast.null_mean);
    format!("{observed:.*}, against {null_mean:.*} {null}{noise}", decimals(observed), decimals(null_mean))
}
