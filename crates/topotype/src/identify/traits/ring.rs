//! Ring lattice: a ring with next to no shortcuts.

use super::{Effect, Evidence, Trait, at_least, count_of};
use crate::base::text::percent;

/// A few missing or stray edges leave this share of nodes as they were.
const ON_THE_RING: f64 = 0.9;
const ON_THE_RING_CLOSE: f64 = 0.03;
/// Shortcuts that halve its paths make a ring a small world.
const RING_DISTANCE: f64 = 0.5;
const RING_DISTANCE_CLOSE: f64 = 0.05;
/// A ring within one node of the fewest that its degree needs is a close call.
const NODES_CLOSE: f64 = 1.0;

pub fn rule() -> String {
    format!(
        "{} of the nodes (all, if k is 2) with a ring's degree k and its 3k(k - 2)/8 triangles; paths at least \
         {RING_DISTANCE} times as long as that ring's; and over 2k nodes",
        percent(ON_THE_RING, 0)
    )
}

pub fn judge(evidence: &Evidence) -> Trait {
    let (share, distance) = (evidence.ring_share, evidence.ring_distance);
    let facts = format!("{:.0}% of nodes have a ring's neighbourhood; paths {distance:.2}x a ring's", 100.0 * share);
    // Any line of stops has the degree and the triangles of a ring of two neighbours, so there nothing else may differ.
    let [least, median, most] = evidence.degrees;
    let unbroken = median > 2 || (least, most) == (2, 2);
    let tests = vec![
        (
            at_least("share of nodes with a ring's degree and triangles", share, ON_THE_RING, ON_THE_RING_CLOSE),
            "not a ring",
        ),
        (count_of("unbroken rings", usize::from(unbroken), 1), "a line with ends or junctions"),
        (at_least("mean distance over a ring's", distance, RING_DISTANCE, RING_DISTANCE_CLOSE), "too short for a ring"),
        (
            at_least("nodes", evidence.nodes as f64, 2.0 * evidence.mean_degree() + 1.0, NODES_CLOSE),
            "too few nodes to tell",
        ),
    ];
    Trait::new(Effect::of("mean distance", &evidence.distance), facts, tests)
}
