//! The signals that the closest type is read from, and the way in which each may bear on each type.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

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
    /// The least size of its weights, for the conventions that generated networks alone would not teach.
    pub least: f64,
    read: fn(&Evidence, &Traits) -> f64,
}

const fn signal(
    name: &'static str,
    favors: &'static [Topology],
    opposes: &'static [Topology],
    read: fn(&Evidence, &Traits) -> f64,
) -> Signal {
    Signal { name, favors, opposes, least: 0.0, read }
}

impl Signal {
    const fn at_least(self, least: f64) -> Self {
        Self { least, ..self }
    }

    /// The weights that it may have for a type.
    pub fn bounds(&self, topology: Topology) -> RangeInclusive<f64> {
        match (self.favors.contains(&topology), self.opposes.contains(&topology)) {
            (true, true) => f64::MIN..=f64::MAX,
            (true, false) => self.least..=f64::MAX,
            (false, true) => f64::MIN..=-self.least,
            (false, false) => 0.0..=0.0,
        }
    }
}

/// A type whose trait is present starts with odds of e³ = 20 over one whose trait is absent.
const TRAIT: f64 = 1.5;
const LOCAL: &[Topology] = &[SmallWorld, Cellular, Spatial];
/// The types that are no more than their degrees.
const UNSTRUCTURED: &[Topology] = &[Random, ScaleFree, CorePeriphery];

/// The signals, in the order of the weights.
pub const SIGNALS: [Signal; 32] = [
    signal("constant", &Topology::ALL, &Topology::ALL, |_, _| 1.0),
    signal("ring trait", &[RingLattice], &[], |_, traits| margin(traits, RingLattice)).at_least(TRAIT),
    signal("small-world trait", &[SmallWorld], &[], |_, traits| margin(traits, SmallWorld)).at_least(TRAIT),
    signal("random trait", &[Random], &[], |_, traits| margin(traits, Random)).at_least(TRAIT),
    signal("scale-free trait", &[ScaleFree], &[], |_, traits| margin(traits, ScaleFree)).at_least(TRAIT),
    signal("core trait", &[CorePeriphery], &[], |_, traits| margin(traits, CorePeriphery)).at_least(TRAIT),
    signal("cellular trait", &[Cellular], &[], |_, traits| margin(traits, Cellular)).at_least(TRAIT),
    signal("spatial trait", &[Spatial], &[], |_, traits| margin(traits, Spatial)).at_least(TRAIT),
    // Dense communities make a small world, so where there are both, the communities are the better description.
    signal("communities explain clustering", &[], &[SmallWorld], |_, traits| margin(traits, Cellular).midpoint(1.0))
        .at_least(TRAIT),
    // A network that is more than its degrees needs great hubs to be named for them.
    signal("structure without hubs", &[], &[ScaleFree], |e, traits| {
        trust(e.modularity.z) * (-margin(traits, ScaleFree)).midpoint(1.0)
    })
    .at_least(2.0),
    signal("structure with mild hubs", &[], &[ScaleFree], |e, _| {
        trust(e.modularity.z) * (-e.degree_cv2.gap().max(0.0)).exp()
    })
    .at_least(3.0),
    signal("structure", LOCAL, UNSTRUCTURED, |e, _| trust(e.modularity.z)),
    signal("clustering", LOCAL, &[Random, CorePeriphery], |e, _| level(&e.clustering, e.clustering.excess(), 0.2)),
    signal("transitivity", LOCAL, UNSTRUCTURED, |e, _| level(&e.transitivity, e.transitivity.excess(), 0.15)),
    signal("long paths", &[Spatial, RingLattice], &[Random, SmallWorld, CorePeriphery], |e, _| {
        level(&e.scaled_distance, e.scaled_distance.times_null() - 1.0, 0.5)
    }),
    signal("very long paths", &[Spatial, RingLattice], &[Cellular], |e, _| {
        level(&e.scaled_distance, e.scaled_distance.times_null() - 1.5, 1.5)
    }),
    signal("many cycles wide", &[Spatial], &[Random], |e, _| {
        e.width.as_ref().map_or(0.0, |width| level(width, width.times_null() - 1.0, 1.0))
    }),
    signal("a lattice under shortcuts", &[SmallWorld], &[Spatial, RingLattice, Cellular], |e, _| {
        e.shortcuts.map_or(0.0, |cut| ((cut.path_ratio - 1.0).max(0.0) / 0.5).tanh())
    }),
    signal("pieces under shortcuts", &[Cellular], &[Spatial, SmallWorld], |e, _| {
        e.shortcuts.map_or(0.0, |cut| 1.0 - cut.connected)
    }),
    signal("modularity", LOCAL, UNSTRUCTURED, |e, _| level(&e.modularity, e.modularity.gap(), 0.25)),
    signal("separation", &[Cellular], UNSTRUCTURED, |e, _| level(&e.modularity, e.separation.excess(), 0.8)),
    signal("stable communities", &[Cellular], &[SmallWorld, Spatial], |e, _| {
        trust(e.modularity.z) * ((e.stability.observed - 1.0) / 0.15).exp()
    }),
    signal("weak boundaries", &[Cellular], &[], |e, _| level(&e.modularity, 1.0 - e.boundary_strength, 1.0)),
    signal("tight communities", &[Cellular], &[SmallWorld, Spatial], |e, _| {
        trust(e.modularity.z) * e.community_density() * (1.0 - e.boundary_strength).max(0.0).powi(2)
    }),
    signal("even degrees", &[SmallWorld, Spatial, RingLattice], &[Random, Cellular], |e, _| {
        trust(-e.degree_cv2.z) * (1.0 - e.degree_cv2.times_null()).max(0.0)
    }),
    signal("uneven degrees", &[ScaleFree, CorePeriphery], &[Random, Spatial, RingLattice], |e, _| {
        level(&e.degree_cv2, e.degree_cv2.gap(), 0.3)
    }),
    signal("hubs", &[ScaleFree], &[SmallWorld, Spatial], |e, _| {
        level(&e.degree_cv2, e.degree_cv2.gap().max(0.0).ln_1p(), 2.0)
    }),
    signal("tapering tail", &[ScaleFree], &[CorePeriphery], |e, _| level(&e.degree_cv2, e.hub_lead.ln(), 2.0)),
    signal("core fit", &[CorePeriphery], &[Random], |e, _| core(e, |fit| level(fit, fit.excess(), 0.6))),
    signal("core beyond hubs", &[CorePeriphery], &[ScaleFree], |e, _| {
        core(e, |fit| level(fit, fit.observed - e.heavy_tail_core_fit, 0.3))
    }),
    signal("empty periphery", &[CorePeriphery], &[], |e, _| {
        core(e, |fit| trust(fit.z)) * (-e.periphery_edges / 0.1).exp()
    }),
    signal("crowd round a core", &[CorePeriphery], &[], |e, _| {
        core(e, |fit| level(fit, e.core_edges, 0.3)) * (1.0 - e.degrees[1] as f64 / e.mean_degree()).max(0.0)
    }),
];

/// The value of each of the [`SIGNALS`].
pub fn signals(evidence: &Evidence, traits: &Traits) -> [f64; SIGNALS.len()] {
    SIGNALS.map(|signal| (signal.read)(evidence, traits))
}

fn margin(traits: &Traits, topology: Topology) -> f64 {
    traits[&topology].margin.tanh()
}

/// A signal from the core's fit; 0 where there is no core to fit.
fn core(evidence: &Evidence, read: impl Fn(&Contrast) -> f64) -> f64 {
    evidence.core_fit.as_ref().map_or(0.0, read)
}

/// An effect that levels off beyond `scale`, and fades where it is not significant.
fn level(contrast: &Contrast, effect: f64, scale: f64) -> f64 {
    trust(contrast.z) * (effect.max(0.0) / scale).tanh()
}

fn trust(z: f64) -> f64 {
    (z / (2.0 * SIGNIFICANT_Z)).clamp(0.0, 1.0)
}
