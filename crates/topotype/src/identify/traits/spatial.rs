//! Spatial: paths that are many cycles long, with no hubs or shortcuts to speed them.

use super::super::evidence::MOST_DIMENSIONS;
use super::small_world::{MOST_DIMENSIONS_CLOSE, SHORTCUTS_MATTER, SHORTCUTS_MATTER_CLOSE, clustered};
use super::{Effect, Evidence, SIGNIFICANT_Z, Trait, at_least, at_most, either, hubs, significant, unless};
use crate::base::text::{counted, percent};

/// The least width, as a multiple of the rewirings'. Social networks without hubs stay below it.
const WIDE: f64 = 1.5;
/// A close call is this wide, plus two thirds of the multiple's own uncertainty.
const WIDE_CLOSE: f64 = 0.03;
/// Keeps that uncertainty finite where the rewirings have no width.
const LEAST_NULL_WIDTH: f64 = 0.01;
/// A small, crowded map has no room to be [`WIDE`]. This is enough where at most one edge in so many is a shortcut.
const CROWDED: f64 = 1.3;
const EDGES_PER_SHORTCUT: usize = 200;
/// Cycles must be at most this share of the rewirings' length, unless triangles abound: a bottleneck between two
/// random graphs makes paths long too, but leaves cycles nearly as they were.
const SHORT_CYCLES: f64 = 0.87;
const SHORT_CYCLES_CLOSE: f64 = 0.02;
/// A network falls into its communities if less than this share of the pairs across them stay connected.
const HOLDS_TOGETHER: f64 = 0.25;
const HOLDS_TOGETHER_CLOSE: f64 = 0.1;
/// A few communities with few edges between them are wide too. They show where every search finds them, and where
/// the edges between them lie in under this share of the triangles that those within do.
const CRISP_AGREEMENT: f64 = 0.98;
const CRISP_AGREEMENT_CLOSE: f64 = 0.03;
const WEAK_BOUNDARY: f64 = 0.42;
const WEAK_BOUNDARY_CLOSE: f64 = 0.06;
/// A sparse map is full of holes, and the roads across them pass for shortcuts. True shortcuts make balls grow faster
/// than in a plane. So below this mean degree, that of a lattice with an edge in eight gone, shortcuts count only above
/// this dimension.
const SPARSE_DEGREE: f64 = 3.5;
const FLAT: f64 = 2.2;

pub fn rule() -> String {
    format!(
        "a width of {WIDE} times the rewirings' ({CROWDED} with at most one shortcut in {EDGES_PER_SHORTCUT} edges), \
         with z ≥ {SIGNIFICANT_Z}; cycles at most {SHORT_CYCLES} times as long as theirs, or a small world's \
         clustering; a dimension of at most {MOST_DIMENSIONS}; a CV² below that for hubs; an agreement of at most \
         {CRISP_AGREEMENT} or, except in a correlation matrix, a boundary strength of {WEAK_BOUNDARY}; without \
         shortcuts, {} of the pairs across communities still connected and paths at most {SHORTCUTS_MATTER} times as \
         long (unless the mean degree is under {SPARSE_DEGREE} and the dimension at most {FLAT}); and no ring trait",
        percent(HOLDS_TOGETHER, 0)
    )
}

/// `ring` is the margin of the ring trait.
pub fn judge(evidence: &Evidence, ring: f64) -> Trait {
    let Some(width) = &evidence.width else {
        return Trait::undefined("width", "cycles", "no cycles to show a layout");
    };
    let (times, paths) = (width.times_null(), evidence.scaled_distance.times_null());
    let dimension = evidence.dimension.observed;
    let mut facts = format!("width {times:.1}x that when rewired (paths {paths:.1}x, cycles {:.1}x)", paths / times);
    facts += &format!("; dimension {dimension:.1}");
    let relative_uncertainty = width.uncertainty() / width.null_mean.max(LEAST_NULL_WIDTH);
    let close = WIDE_CLOSE + 2.0 * relative_uncertainty / 3.0;
    let unaided = evidence.shortcuts.is_some_and(|cut| cut.count * EDGES_PER_SHORTCUT <= evidence.edges);
    let needed = if unaided { CROWDED } else { WIDE };
    let short_cycles =
        at_most("cycles, as a multiple of the rewirings'", paths / times, SHORT_CYCLES, SHORT_CYCLES_CLOSE);
    let vague = at_most("agreement of searches", evidence.stability.observed, CRISP_AGREEMENT, CRISP_AGREEMENT_CLOSE);
    let embedded = at_least("boundary strength", evidence.boundary_strength, WEAK_BOUNDARY, WEAK_BOUNDARY_CLOSE);
    // Correlation is transitive, so there even the edges between communities lie in triangles.
    let continuous = if width.noise.is_some() { vague } else { either(vague, embedded) };
    let mut tests = vec![
        (at_least("width, as a multiple of the rewirings'", times, needed, close), "too compact for a map"),
        significant(width),
        (either(short_cycles, clustered(evidence)), "cycles too long for a map"),
        (
            unless("degrees far more uneven than a random graph's", hubs::uneven(evidence).margin),
            "degrees too uneven for a map",
        ),
        (unless("the ring trait", ring), "laid out along a ring"),
        (at_most("dimension", dimension, MOST_DIMENSIONS, MOST_DIMENSIONS_CLOSE), "too many dimensions for a map"),
        (continuous, "its regions are separate communities"),
    ];
    let found = counted(evidence.shortcuts.map_or(0, |cut| cut.count), "shortcut");
    let (stretched, apart) = (format!("its paths rely on {found}"), format!("it falls apart without {found}"));
    if let Some(cut) = evidence.shortcuts {
        let is_sparse_map = evidence.mean_degree() < SPARSE_DEGREE && dimension <= FLAT;
        let lengthening =
            at_most("paths without shortcuts, as a multiple", cut.path_ratio, SHORTCUTS_MATTER, SHORTCUTS_MATTER_CLOSE);
        tests.extend((!is_sparse_map).then_some((lengthening, stretched.as_str())));
        tests.push((
            at_least("pairs still connected without shortcuts", cut.connected, HOLDS_TOGETHER, HOLDS_TOGETHER_CLOSE),
            &apart,
        ));
    }
    Trait::new(Effect::of("width", width), facts, tests)
}
