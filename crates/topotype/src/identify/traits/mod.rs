//! The traits. Each is present when all its criteria are met, so it needs both significance and a size that matters.

mod cellular;
mod core;
mod hubs;
mod random;
mod ring;
mod small_world;
mod spatial;

use std::collections::BTreeMap;

use serde::Serialize;

use super::contrast::Contrast;
use super::evidence::Evidence;
use crate::Topology;

/// How many standard deviations from chance count as significant. Six traits are tested, so this is strict.
pub(super) const SIGNIFICANT_Z: f64 = 3.0;

/// A trait, and why it is present or absent.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trait {
    /// Whether the network has it.
    pub present: bool,
    /// Whether the deciding criterion is so near its cut-off that another seed, or a few ties, could tip it.
    pub close_call: bool,
    /// The evidence in plain words.
    pub sentence: String,
    /// How large the trait is, present or not.
    pub effect: Effect,
    /// What it needs.
    pub criteria: Vec<Criterion>,
    /// The least of the criteria's margins: 0 or more if the trait is present, and within ±1 in a close call.
    pub margin: f64,
}

/// A trait's size.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Effect {
    /// What is measured.
    pub name: &'static str,
    /// The network's value.
    pub observed: f64,
    /// The value expected by chance.
    pub chance: f64,
    /// The effect size: `observed` less `chance`.
    pub size: f64,
    /// The standard deviation of `size`, from chance's spread and the method's own.
    pub uncertainty: f64,
}

/// A value that must reach, or stay within, a cut-off.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Criterion {
    /// What is measured.
    pub name: &'static str,
    /// The network's value.
    pub value: f64,
    /// `at least` or `at most`.
    pub needs: &'static str,
    /// The cut-off.
    pub cutoff: f64,
    /// How far the value is on the right side of the cut-off, in units of what counts as close.
    pub margin: f64,
}

/// Every trait of a network with this evidence.
pub fn judge(evidence: &Evidence) -> BTreeMap<Topology, Trait> {
    let ring = ring::judge(evidence);
    let spatial = spatial::judge(evidence);
    let mut traits = BTreeMap::from([
        (Topology::SmallWorld, small_world::judge(evidence, ring.margin.max(spatial.margin))),
        (Topology::ScaleFree, hubs::judge(evidence)),
        (Topology::CorePeriphery, core::judge(evidence)),
        (Topology::Cellular, cellular::judge(evidence, spatial.margin)),
        (Topology::RingLattice, ring),
        (Topology::Spatial, spatial),
    ]);
    traits.insert(Topology::Random, random::judge(evidence, &traits));
    traits
}

impl Trait {
    /// From criteria in the order that a reader would check them, each with what to say if it is the first to fail.
    fn new(effect: Effect, facts: String, tests: Vec<(Criterion, &str)>) -> Self {
        let margin = tests.iter().map(|(criterion, _)| criterion.margin).fold(f64::MAX, f64::min);
        let sentence = match tests.iter().find(|(criterion, _)| criterion.margin < 0.0) {
            Some((_, objection)) if !objection.is_empty() => format!("{facts}; {objection}"),
            _ => facts,
        };
        let criteria = tests.into_iter().map(|(criterion, _)| criterion).collect();
        Self { present: margin >= 0.0, close_call: margin.abs() < 1.0, sentence, effect, criteria, margin }
    }
}

impl Effect {
    fn of(name: &'static str, contrast: &Contrast) -> Self {
        let (observed, chance) = (contrast.observed, contrast.chance);
        Self { name, observed, chance, size: contrast.gap(), uncertainty: contrast.uncertainty() }
    }
}

/// `close` is how near the cut-off a value must be to count as a close call.
fn at_least(name: &'static str, value: f64, cutoff: f64, close: f64) -> Criterion {
    Criterion { name, value, needs: "at least", cutoff, margin: (value - cutoff) / close }
}

fn at_most(name: &'static str, value: f64, cutoff: f64, close: f64) -> Criterion {
    Criterion { name, value, needs: "at most", cutoff, margin: (cutoff - value) / close }
}

fn significant(contrast: &Contrast) -> (Criterion, &'static str) {
    let objection =
        if contrast.noise.is_some() { "within reach of correlated noise" } else { "within reach of chance" };
    (at_least("z", contrast.z, SIGNIFICANT_Z, 1.25), objection)
}

/// A trait that rules another out, as a criterion of that other.
fn unless(name: &'static str, margin: f64) -> Criterion {
    at_most(name, margin, 0.0, 1.0)
}

/// `0.60, against 0.26 by chance`.
fn against(contrast: &Contrast) -> String {
    let noise = contrast.noise.map(|noise| format!(" and {noise:.2} in noise")).unwrap_or_default();
    let decimals = |value: f64| if value > 0.0 && value < 0.01 { 4 } else { 2 };
    let (observed, chance) = (contrast.observed, contrast.chance);
    format!("{observed:.*}, against {chance:.*} by chance{noise}", decimals(observed), decimals(chance))
}
