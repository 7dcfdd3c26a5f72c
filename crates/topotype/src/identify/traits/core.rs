//! Core-periphery: a dense core that nearly every edge touches.
//!
//! Degrees alone explain a single core (Kojaku and Masuda 2018), so rewirings are no yardstick. The fit must beat
//! edges that fall anywhere, and what a heavy tail of hubs gives by itself.

use super::{AT_RANDOM, Effect, Evidence, SIGNIFICANT_Z, Trait, against, at_least, at_most, significant};
use crate::base::text::{counted, percent};

/// The share of the way from a random graph's fit to a perfect one.
const EXCESS_FIT: f64 = 0.2;
const EXCESS_FIT_CLOSE: f64 = 0.02;
/// The most edges that may avoid the core.
const WITHIN_PERIPHERY: f64 = 0.3;
const WITHIN_PERIPHERY_CLOSE: f64 = 0.02;
/// The fit must exceed a heavy tail's by about twice the spread of that, or be one that only a dense core reaches.
const BEYOND_TAIL: f64 = 0.08;
const BEYOND_TAIL_CLOSE: f64 = 0.03;
const DENSE_FIT: f64 = 0.6;

pub fn rule() -> String {
    format!(
        "an excess core fit of {EXCESS_FIT} over random graphs, with z ≥ {SIGNIFICANT_Z}; at most {} of the edges \
         within the periphery; and a core fit of {DENSE_FIT}, or {BEYOND_TAIL} above that of power-law networks with \
         as large a hub",
        percent(WITHIN_PERIPHERY, 0)
    )
}

pub fn judge(evidence: &Evidence) -> Trait {
    let Some(fit) = &evidence.core_fit else {
        return Trait::undefined("core fit", "nodes in a core", "no nodes of high degree are joined into a core");
    };
    let facts = format!("a core of {}; core fit {}", counted(evidence.core_nodes, "node"), against(fit, AT_RANDOM));
    let beyond_tail = (evidence.heavy_tail_core_fit + BEYOND_TAIL).min(DENSE_FIT);
    let avoiding = at_most(
        "share of edges within the periphery",
        evidence.periphery_edges,
        WITHIN_PERIPHERY,
        WITHIN_PERIPHERY_CLOSE,
    );
    let tests = vec![
        (at_least("excess core fit", fit.excess(), EXCESS_FIT, EXCESS_FIT_CLOSE + fit.spread / 2.0), "too weak a core"),
        significant(fit),
        (avoiding, "many edges avoid the core"),
        (
            at_least("core fit, against what hubs alone give", fit.observed, beyond_tail, BEYOND_TAIL_CLOSE),
            "hubs alone would do as well",
        ),
    ];
    Trait::new(Effect::of("core fit", fit), facts, tests)
}
