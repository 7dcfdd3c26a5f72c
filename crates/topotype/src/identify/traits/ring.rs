//! Ring lattice: a ring with next to no shortcuts.

use super::{Effect, Evidence, Trait, at_least};

pub fn judge(evidence: &Evidence) -> Trait {
    let (share, distance) = (evidence.ring_share, evidence.ring_distance);
    let facts = format!("{:.0}% of nodes have a ring's neighbourhood; paths {distance:.2}x a ring's", 100.0 * share);
    let tests = vec![
        (at_least("share of nodes with a ring's degree and triangles", share, 0.9, 0.03), ""),
        (at_least("mean distance over a ring's", distance, 0.5, 0.05), ""),
        (at_least("nodes", evidence.nodes as f64, 2.0 * evidence.mean_degree() + 1.0, 1.0), "too few nodes to tell"),
    ];
    Trait::new(Effect::of("mean distance", &evidence.distance), facts, tests)
}
