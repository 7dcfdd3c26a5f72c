//! Spatial: paths far longer than chance's, because no tie reaches far.
//!
//! Chains of groups and of hubs make paths long too, so the more uneven the degrees, the longer the paths must be.

use super::{Effect, Evidence, Trait, at_least, at_most, significant};

pub fn judge(evidence: &Evidence) -> Trait {
    let stretch = evidence.stretch();
    let times = stretch.times_chance();
    let paths = if std::ptr::eq(stretch, &evidence.pace) { "paths" } else { "routes between junctions" };
    let facts = format!("{paths} {times:.1}x as long as by chance; dimension {:.1}", evidence.dimension.observed);
    let needed = 1.25 + 2.0 * evidence.unevenness.gap().max(0.0);
    let most_dimensions = if times >= 2.0 { 4.0 } else { 2.7 };
    let close = 0.03 + 2.0 * stretch.uncertainty() / stretch.chance.max(0.1) / 3.0;
    let mut tests = vec![
        (
            at_least("paths over chance's", times, needed, close),
            if times >= 1.25 { "too short for degrees so uneven" } else { "" },
        ),
        significant(stretch),
        (at_least("ties beyond a tree", evidence.cycles() as f64, 4.5, 0.01), "too few cycles to show a layout"),
        (
            at_most("share of nodes with a ring's degree and triangles", ring_share(evidence), 0.75, 0.05),
            "laid out along a ring",
        ),
        (at_most("dimension", evidence.dimension.observed, most_dimensions, 0.1), "too high for a map"),
    ];
    let shortcuts = |most| at_most("share of shortcuts between cells", evidence.shortcuts, most, 0.06);
    tests.extend(most_shortcuts(evidence, times).map(|most| (shortcuts(most), "some ties reach far")));
    Trait::new(Effect::of("mean distance over log size", stretch), facts, tests)
}

/// The share of shortcuts that a map may have, if its paths are so many `times` as long as chance's.
///
/// The loops of a sparse map are as long as its paths, and where paths are very long, the few far ties do no work.
fn most_shortcuts(evidence: &Evidence, times: f64) -> Option<f64> {
    let (clustered, very_long) = (evidence.clustering.observed >= 0.25, times >= 3.0);
    let long_loops = !clustered && (very_long || evidence.mean_degree() < 4.0);
    (!long_loops).then_some(if very_long { 0.5 } else { 0.15 })
}

/// The share of nodes laid out as on a ring. Stops along a line look like a ring of degree 2, and do not count.
fn ring_share(evidence: &Evidence) -> f64 {
    let only_stops = evidence.mean_degree() <= 3.0 && evidence.ring_distance < 0.5;
    if only_stops { 0.0 } else { evidence.ring_share }
}
