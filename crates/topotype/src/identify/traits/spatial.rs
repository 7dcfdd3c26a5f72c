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
    // The loops of a sparse map are long, and where paths are this long, the few far ties do no work.
    let most_shortcuts = if evidence.mean_degree() < 4.0 || times >= 3.0 { 0.6 } else { 0.15 };
    // Stops along a line look like a ring of degree 2.
    let ring_share =
        if evidence.mean_degree() > 3.0 || evidence.ring_distance >= 0.5 { evidence.ring_share } else { 0.0 };
    let close = 0.03 + 2.0 * stretch.uncertainty() / stretch.chance.max(0.1) / 3.0;
    let tests = vec![
        (
            at_least("paths over chance's", times, needed, close),
            if times >= 1.25 { "too short for degrees so uneven" } else { "" },
        ),
        significant(stretch),
        (at_least("ties beyond a tree", evidence.cycles() as f64, 4.5, 0.01), "too few cycles to show a layout"),
        (at_most("share of nodes with a ring's degree and triangles", ring_share, 0.75, 0.05), "laid out along a ring"),
        (at_most("share of shortcuts between cells", evidence.shortcuts, most_shortcuts, 0.06), "some ties reach far"),
    ];
    Trait::new(Effect::of("mean distance over log size", stretch), facts, tests)
}
