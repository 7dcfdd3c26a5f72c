//! Scale free, in the sense of a heavy tail of hubs. Whether the tail is a power law is a separate question.

use super::{Effect, Evidence, Trait, at_least, significant};
use crate::base::text::grouped;

pub fn judge(evidence: &Evidence) -> Trait {
    let unevenness = &evidence.unevenness;
    let uneven = at_least("squared CV of degrees above chance", unevenness.gap(), 1.0 / 3.0, 0.04);
    // A core has high degrees too, but they are all alike.
    let tapering = at_least("largest degree over that ranked √n", evidence.hub_lead, 1.75, 0.1);
    let [least, median, most] = evidence.degrees.map(grouped);
    let facts = match uneven.margin >= 0.0 {
        true => format!("degrees run from a median of {median} up to {most}"),
        false => format!("degrees are too even for hubs ({least} to {most})"),
    };
    let tests = vec![(uneven, ""), significant(unevenness), (tapering, "the highest are all alike")];
    let mut hubs = Trait::new(Effect::of("squared CV of degrees", unevenness), facts, tests);
    if hubs.present {
        hubs.sentence.insert_str(0, "heavy-tailed: ");
    }
    hubs
}
