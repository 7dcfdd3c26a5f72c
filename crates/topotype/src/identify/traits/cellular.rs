//! Cellular: communities that hold far more of the edges than the rewirings' do, and that every search finds again.
//!
//! Lattices, maps and trees have high modularity too, but their cuts can fall anywhere.

use super::super::evidence::{EXCESS_MODULARITY, FIRM_AGREEMENT};
use super::{
    Effect, Evidence, REWIRED, SIGNIFICANT_Z, Trait, against, at_least, count_of, either, significant, unless,
};
use crate::base::stats::ratio;
use crate::base::text::grouped;

/// The shares of the way from the rewirings' value to 1 that separation and agreement must go.
const EXCESS_SEPARATION: f64 = 0.25;
const EXCESS_AGREEMENT: f64 = 0.4;
/// Separation that goes this share of the way is enough whatever the modularity, which stays low with few communities.
const SEALED: f64 = 0.85;
/// A network looks like a rewired lattice if its degrees' CV² is within this of a random graph's, and its clustering
/// this far above the rewirings'.
const EVEN_DEGREES: f64 = 0.05;
const LATTICE_CLUSTERING: f64 = 0.1;
/// From this z, `significance` would mostly find the modularity higher than the rewirings', at its level of 0.05.
const DETECTABLE_Z: f64 = 1.96;

pub fn rule() -> String {
    format!(
        "modularity {EXCESS_MODULARITY} above the rewirings' with an excess separation of {EXCESS_SEPARATION}, or \
         else an excess separation of {SEALED}; z ≥ {SIGNIFICANT_Z} for modularity; an excess agreement of \
         {EXCESS_AGREEMENT} (an agreement of {FIRM_AGREEMENT} where degrees are even and clustering is \
         {LATTICE_CLUSTERING} above the rewirings', as in a rewired lattice); a cycle; and no ring or spatial trait"
    )
}

/// `lattice` is the larger of the margins of the ring and spatial traits.
pub fn judge(evidence: &Evidence, lattice: f64) -> Trait {
    let Evidence { modularity, separation, stability, .. } = evidence;
    let usual = stability.null_mean + EXCESS_AGREEMENT * (1.0 - stability.null_mean);
    let needed = if is_lattice_like(evidence) { FIRM_AGREEMENT } else { usual };
    let stable = at_least("agreement of searches", stability.observed, needed, 0.04 + 2.0 * stability.error);
    let kind = if evidence.two_mode { "two-mode modularity" } else { "modularity" };
    let facts = format!("{}; {kind} {}", communities(evidence), against(modularity, REWIRED));
    let faint = format!("modularity is not {EXCESS_MODULARITY} above the rewirings'");
    let modular = at_least("modularity above the rewirings'", modularity.gap(), EXCESS_MODULARITY, 0.01);
    let separate = at_least("excess separation", separation.excess(), EXCESS_SEPARATION, 0.03);
    let sealing = ratio(evidence.settled_separation - separation.null_mean, 1.0 - separation.null_mean);
    let sealed = at_least("excess separation, enough by itself", sealing, SEALED, 0.03);
    let tests = vec![
        (count_of("cycles", evidence.cycles(), 1), "any tree falls into branches"),
        (either(modular, sealed.clone()), faint.as_str()),
        (either(separate, sealed), "not separate enough for their size"),
        significant(modularity),
        (unless("the ring and spatial traits", lattice), "any lattice or map falls into regions"),
        (stable, "searches disagree on them"),
    ];
    let mut cellular = Trait::new(Effect::of("modularity", modularity), facts, tests);
    // Webs are routinely tested for modularity, and a test asks less than this trait does.
    if evidence.two_mode && !cellular.present && lattice < 0.0 && modularity.z >= DETECTABLE_Z {
        cellular.sentence += &format!(
            ". The gap of {:.2} (z = {:.1}) may well be significant in a test, but cellular asks for more: a gap of \
             {EXCESS_MODULARITY}, and well-separated communities that every search finds",
            modularity.gap(),
            modularity.z
        );
    }
    cellular
}

/// `2 communities and 10 tiny ones`.
fn communities(evidence: &Evidence) -> String {
    let noun = if evidence.communities == 1 { "community" } else { "communities" };
    let main = format!("{} {noun}", grouped(evidence.communities));
    match evidence.minor_communities {
        0 => main,
        1 => format!("{main} and a tiny one"),
        minor => format!("{main} and {} tiny ones", grouped(minor)),
    }
}

/// Searches cut a rewired lattice at the same weak spots each time, so there they must agree all but exactly.
fn is_lattice_like(evidence: &Evidence) -> bool {
    evidence.clustering.gap().max(evidence.squares.gap()) >= LATTICE_CLUSTERING
        && evidence.degree_cv2.gap() <= EVEN_DEGREES
}
