//! Core-periphery: a dense core that nearly every tie touches.
//!
//! Degrees alone explain a single core (Kojaku and Masuda 2018), so rewirings are no yardstick. The fit must beat
//! ties that fall anywhere, and what a heavy tail of hubs gives by itself.

use super::{Effect, Evidence, Trait, against, at_least, at_most, significant};
use crate::base::text::counted;

pub fn judge(evidence: &Evidence) -> Trait {
    let fit = &evidence.core_fit;
    let facts = format!("the best core, of {}, fits {}", counted(evidence.core_nodes, "node"), against(fit));
    // Only a dense core fits as well as 0.6, whatever the tail.
    let beyond_tail = (evidence.heavy_tail_core_fit + 0.08).min(0.6);
    let tests = vec![
        (at_least("excess fit", fit.excess(), 0.2, 0.02 + fit.spread / 2.0), ""),
        significant(fit),
        (at_most("share of ties within the periphery", evidence.periphery_ties, 0.3, 0.02), "many ties avoid it"),
        (at_least("fit, against a heavy tail's", fit.observed, beyond_tail, 0.03), "hubs alone would do as well"),
    ];
    Trait::new(Effect::of("core fit", fit), facts, tests)
}
