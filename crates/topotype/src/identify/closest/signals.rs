//! The signals that the closest type is read from, and the way in which each may bear on each type.

use std::collections::BTreeMap;

use crate::Topology::{self, Cellular, CorePeriphery, Random, RingLattice, ScaleFree, SmallWorld, Spatial};
use crate::identify::contrast::Contrast;
use crate::identify::evidence::Evidence;
use crate::identify::traits::{SIGNIFICANT_Z, Trait};

type Traits = BTreeMap<Topology, Trait>;

/// A summary of the evidence, between -1 and 1.
pub struct Signal {
    /// What it measures.
    pub name: &'static str,
    /// The types whose scores may only rise with it.
    pub favors: &'static [Topology],
    /// The types whose scores may only fall with it. It has no bearing on types in neither list.
    pub opposes: &'static [Topology],
    read: fn(&Evidence, &Traits) -> f64,
}

const fn signal(
    name: &'static str,
    favors: &'static [Topology],
    opposes: &'static [Topology],
    read: fn(&Evidence, &Traits) -> f64,
) -> Signal {
    Signal { name, favors, opposes, read }
}

/// The signals, in the order of the weights.
pub const SIGNALS: [Signal; 23] = [
    signal("constant", &Topology::ALL, &Topology::ALL, |_, _| 1.0),
    signal("ring trait", &[RingLattice], &[], |_, traits| margin(traits, RingLattice)),
    signal("small-world trait", &[SmallWorld], &[], |_, traits| margin(traits, SmallWorld)),
    signal("random trait", &[Random], &[], |_, traits| margin(traits, Random)),
    signal("scale-free trait", &[ScaleFree], &[], |_, traits| margin(traits, ScaleFree)),
    signal("core trait", &[CorePeriphery], &[], |_, traits| margin(traits, CorePeriphery)),
    signal("cellular trait", &[Cellular], &[], |_, traits| margin(traits, Cellular)),
    signal("spatial trait", &[Spatial], &[], |_, traits| margin(traits, Spatial)),
    signal("clustering", &[SmallWorld, Cellular, Spatial], &[Random, CorePeriphery], |e, _| {
        level(&e.clustering, e.clustering.excess(), 0.2)
    }),
    signal("transitivity", &[SmallWorld, Cellular, Spatial], &[Random, ScaleFree, CorePeriphery], |e, _| {
        level(&e.transitivity, e.transitivity.excess(), 0.15)
    }),
    signal("long paths", &[Spatial, RingLattice], &[Random, SmallWorld, CorePeriphery], |e, _| {
        level(e.stretch(), e.stretch().times_chance() - 1.0, 0.5)
    }),
    signal("shortcuts", &[], &[Spatial, RingLattice], |e, _| (e.shortcuts / 0.3).tanh()),
    signal("modularity", &[Cellular, SmallWorld, Spatial], &[Random, ScaleFree, CorePeriphery], |e, _| {
        level(&e.modularity, e.modularity.gap(), 0.25)
    }),
    signal("separation", &[Cellular], &[Random, ScaleFree, CorePeriphery], |e, _| {
        level(&e.modularity, e.separation.excess(), 0.8)
    }),
    signal("stable cells", &[Cellular], &[SmallWorld, Spatial], |e, _| {
        level(&e.modularity, e.stability.excess().max(0.0).powi(2), 1.0)
    }),
    signal("weak boundaries", &[Cellular], &[], |e, _| level(&e.modularity, (1.0 - e.boundary_strength).max(0.0), 1.0)),
    signal("even degrees", &[SmallWorld, Spatial, RingLattice], &[Random, Cellular], |e, _| {
        trust(-e.unevenness.z) * (1.0 - e.unevenness.times_chance()).max(0.0)
    }),
    signal("uneven degrees", &[ScaleFree, CorePeriphery], &[Random, Spatial, RingLattice], |e, _| {
        level(&e.unevenness, e.unevenness.gap(), 0.3)
    }),
    signal("hubs", &[ScaleFree], &[SmallWorld, Spatial], |e, _| {
        level(&e.unevenness, e.unevenness.gap().max(0.0).ln_1p(), 2.0)
    }),
    signal("tapering tail", &[ScaleFree], &[CorePeriphery], |e, _| level(&e.unevenness, e.hub_lead.ln(), 2.0)),
    signal("core fit", &[CorePeriphery], &[Random], |e, _| level(&e.core_fit, e.core_fit.excess(), 0.6)),
    signal("core beyond hubs", &[CorePeriphery], &[ScaleFree], |e, _| {
        level(&e.core_fit, e.core_fit.observed - e.heavy_tail_core_fit, 0.3)
    }),
    signal("empty periphery", &[CorePeriphery], &[], |e, _| {
        level(&e.core_fit, 1.0, 0.1) * (-e.periphery_ties / 0.1).exp()
    }),
];

/// The value of each of the [`SIGNALS`].
pub fn signals(evidence: &Evidence, traits: &Traits) -> [f64; SIGNALS.len()] {
    SIGNALS.map(|signal| (signal.read)(evidence, traits))
}

fn margin(traits: &Traits, topology: Topology) -> f64 {
    (traits[&topology].margin / 3.0).tanh()
}

/// An effect that levels off beyond `scale`, and fades where it is not significant.
fn level(contrast: &Contrast, effect: f64, scale: f64) -> f64 {
    trust(contrast.z) * (effect.max(0.0) / scale).tanh()
}

fn trust(z: f64) -> f64 {
    (z / (2.0 * SIGNIFICANT_Z)).clamp(0.0, 1.0)
}
