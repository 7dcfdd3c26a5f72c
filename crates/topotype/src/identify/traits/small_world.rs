//! Small world: far more clustering than rewirings have, with paths that stay short (Watts and Strogatz 1998).

use super::super::evidence::MOST_DIMENSIONS;
use super::{Contrast, Criterion, Effect, Evidence, REWIRED, SIGNIFICANT_Z, Trait};
use super::{against, at_least, at_most, either, significant, unless};
use crate::base::text::percent;

/// Clustering must exceed the rewirings' by this much, and by this share of theirs.
const LEAST_CLUSTERING: f64 = 0.05;
const OVER_REWIRED: f64 = 0.3;
const CLUSTERING_CLOSE: f64 = 0.01;
/// Squares stand in for triangles from this multiple of the rewirings'. A network that merely has two sides, as many
/// food webs nearly do, already has twice as many.
const SQUARES_OF_A_LATTICE: f64 = 4.0;
/// Paths of up to this multiple of the rewirings' are short in themselves.
const SHORT: f64 = 2.0;
const SHORT_CLOSE: f64 = 0.15;
/// Shortcuts matter if paths would be this many times as long without them. Maps and power grids stay under 1.2.
pub const SHORTCUTS_MATTER: f64 = 1.3;
pub const SHORTCUTS_MATTER_CLOSE: f64 = 0.06;
/// The width of a close call about [`MOST_DIMENSIONS`].
pub const MOST_DIMENSIONS_CLOSE: f64 = 0.1;
/// Paths cannot be short if most nodes are out of reach.
const MOST_NODES: f64 = 0.5;
const MOST_NODES_CLOSE: f64 = 0.02;

pub fn rule() -> String {
    format!(
        "clustering at least {LEAST_CLUSTERING} and {} above the rewirings', with z ≥ {SIGNIFICANT_Z} (by squares, \
         where triangles are rare and squares {SQUARES_OF_A_LATTICE} times the rewirings'); {} of the nodes in one \
         component; paths at most {SHORT} times as long as the rewirings', or {SHORTCUTS_MATTER} times as long \
         without shortcuts, or a dimension over {MOST_DIMENSIONS}; and no ring or spatial trait",
        percent(OVER_REWIRED, 0),
        percent(MOST_NODES, 0)
    )
}

/// `lattice` is the larger of the margins of the ring and spatial traits.
pub fn judge(evidence: &Evidence, lattice: f64) -> Trait {
    let (name, clustering) = clustering(evidence);
    let paths = evidence.scaled_distance.times_null();
    let mut facts = format!("{name} {}; paths {paths:.1}x as long", against(clustering, REWIRED));
    let shortened = match evidence.shortcuts {
        Some(cut) => {
            at_least("paths without shortcuts, as a multiple", cut.path_ratio, SHORTCUTS_MATTER, SHORTCUTS_MATTER_CLOSE)
        }
        None => at_least("dimension", evidence.dimension.observed, MOST_DIMENSIONS, MOST_DIMENSIONS_CLOSE),
    };
    if let Some(cut) = evidence.shortcuts.filter(|_| shortened.margin >= 0.0) {
        facts += &format!(", and {:.1}x longer still without its shortcuts", cut.path_ratio);
    }
    let tests = vec![
        (clustered(evidence), "too little clustering"),
        significant(clustering),
        (
            at_least(
                "share of nodes in the largest component",
                evidence.largest_component,
                MOST_NODES,
                MOST_NODES_CLOSE,
            ),
            "in pieces",
        ),
        (either(at_most("paths over the rewirings'", paths, SHORT, SHORT_CLOSE), shortened), "paths too long"),
        (unless("the ring and spatial traits", lattice), "a lattice or map, with no shortcuts to speak of"),
    ];
    Trait::new(Effect::of(name, clustering), facts, tests)
}

/// Whether the clustering is far enough above the rewirings'.
pub fn clustered(evidence: &Evidence) -> Criterion {
    let (_, clustering) = clustering(evidence);
    let needed = LEAST_CLUSTERING.max(OVER_REWIRED * clustering.null_mean);
    at_least(
        "clustering above the rewirings'",
        clustering.gap(),
        needed,
        CLUSTERING_CLOSE + clustering.uncertainty() / 2.0,
    )
}

/// By triangles, or by squares in a network that has those instead, as a square lattice does.
fn clustering(evidence: &Evidence) -> (&'static str, &Contrast) {
    let few_triangles = evidence.clustering.observed < LEAST_CLUSTERING;
    let many_squares = evidence.squares.gap() >= LEAST_CLUSTERING
        && evidence.squares.observed >= SQUARES_OF_A_LATTICE * evidence.squares.null_mean;
    match evidence.two_mode {
        true => ("square clustering", &evidence.clustering),
        false if few_triangles && many_squares => ("square clustering", &evidence.squares),
        false => ("clustering", &evidence.clustering),
    }
}
