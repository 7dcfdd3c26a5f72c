//! Cellular: cells that hold far more of the ties than chance's do, and that every search finds again.
//!
//! Lattices, maps and trees have high modularity too, but their cuts can fall anywhere.

use super::{Effect, Evidence, Trait, against, at_least, significant, unless};
use crate::base::text::counted;

/// `spatial` is the margin of the spatial trait.
pub fn judge(evidence: &Evidence, spatial: f64) -> Trait {
    let Evidence { modularity, separation, stability, .. } = evidence;
    let needed = if is_lattice_like(evidence) { 0.88 } else { stability.chance + 0.4 * (1.0 - stability.chance) };
    let stable = at_least("agreement of searches", stability.observed, needed, 0.04 + 2.0 * stability.error);
    let noun = if stable.margin >= 0.0 { "stable cell" } else { "cell" };
    let facts = format!("{}; modularity {}", counted(evidence.cells, noun), against(modularity));
    let tests = vec![
        (at_least("modularity above chance", modularity.gap(), 0.1, 0.01), ""),
        (at_least("excess separation", separation.excess(), 0.25, 0.03), ""),
        significant(modularity),
        (at_least("ties beyond a tree", evidence.cycles() as f64, 0.5, 0.01), "any tree falls into branches"),
        (stable, "searches disagree on them"),
        (unless("margin of the spatial trait", spatial), "any map falls into regions"),
    ];
    Trait::new(Effect::of("modularity", modularity), facts, tests)
}

/// Searches cut a rewired lattice into much the same arcs each time, so there they must agree all but exactly.
fn is_lattice_like(evidence: &Evidence) -> bool {
    let local = evidence.clustering.gap() >= 0.1 || evidence.stretch().times_chance() >= 1.25;
    local && evidence.unevenness.gap() <= 0.05
}
