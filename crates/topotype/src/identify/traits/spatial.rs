//! Spatial: paths that are many cycles long, with no hubs or shortcuts to speed them.

use super::super::evidence::MOST_DIMENSIONS;
use super::small_world::SHORTCUTS_MATTER;
use super::{Effect, Evidence, Trait, at_least, at_most, hubs, significant, unless};
use crate::base::text::counted;

/// The least width, as a multiple of the rewirings'. Social networks without hubs stay below it.
const WIDE: f64 = 1.5;
/// A network falls apart if less than this share of its connected pairs stay so.
const HOLDS_TOGETHER: f64 = 0.4;

/// `ring` is the margin of the ring trait.
pub fn judge(evidence: &Evidence, ring: f64) -> Trait {
    let Some(width) = &evidence.width else {
        return Trait::undefined("width", "cycles", "no cycles to show a layout");
    };
    let (times, paths) = (width.times_chance(), evidence.scaled_distance.times_chance());
    let dimension = evidence.dimension.observed;
    let mut facts = format!("paths {paths:.1}x and cycles {:.1}x as long as when rewired", paths / times);
    facts += &format!("; dimension {dimension:.1}");
    let close = 0.03 + 2.0 * width.uncertainty() / width.chance.max(0.01) / 3.0;
    let mut tests = vec![
        (at_least("paths over cycles, as a multiple of the rewirings'", times, WIDE, close), "too compact for a map"),
        significant(width),
        (unless("margin of uneven degrees", hubs::uneven(evidence).margin), "degrees too uneven for a map"),
        (unless("margin of the ring trait", ring), "laid out along a ring"),
        (at_most("dimension", dimension, MOST_DIMENSIONS, 0.1), "too many dimensions for a map"),
    ];
    let found = counted(evidence.shortcuts.map_or(0, |cut| cut.count), "shortcut");
    let (stretched, apart) = (format!("its paths rely on {found}"), format!("it falls apart without {found}"));
    if let Some(cut) = evidence.shortcuts {
        tests
            .push((at_most("paths without shortcuts, as a multiple", cut.stretch, SHORTCUTS_MATTER, 0.06), &stretched));
        tests.push((at_least("pairs connected without shortcuts", cut.connected, HOLDS_TOGETHER, 0.1), &apart));
    }
    Trait::new(Effect::of("width", width), facts, tests)
}
