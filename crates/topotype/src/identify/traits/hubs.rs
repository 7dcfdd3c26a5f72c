//! Scale free, in the sense of a heavy tail of hubs. Whether the tail is a power law is a separate question.

use super::{AT_RANDOM, Criterion, Effect, Evidence, Trait, against, at_least, significant};
use crate::base::text::grouped;

/// How far the degrees' CV² must exceed a random graph's, and how many times the degree ranked √n the largest must be.
const EXCESS_CV2: f64 = 1.0 / 3.0;
const HUB_LEAD: f64 = 1.75;
/// From this many nodes for each unit of mean degree, preferential attachment gives twice that excess. Below it, hubs
/// have less room, and both cut-offs shrink as its excess does: with the logarithm.
const FULL_ROOM: f64 = 55.0;
/// They shrink no further than this: degrees that vary by under half their mean are no heavy tail at any size.
const LEAST_ROOM: f64 = 0.75;

pub fn judge(evidence: &Evidence) -> Trait {
    let cv2 = &evidence.degree_cv2;
    let [_, median, most] = evidence.degrees.map(grouped);
    let mut facts = format!("degrees run from a median of {median} up to {most}");
    if uneven(evidence).margin < 0.0 {
        facts = format!("degree CV² {}", against(cv2, AT_RANDOM));
    }
    // A core has high degrees too, but they are all alike.
    let lead = HUB_LEAD.powf(room(evidence));
    let tests = vec![
        (uneven(evidence), "too like a random graph's degrees for hubs"),
        significant(cv2),
        (at_least("largest degree over that ranked √n", evidence.hub_lead, lead, 0.1), "the highest are all alike"),
    ];
    let mut hubs = Trait::new(Effect::of("squared CV of degrees", cv2), facts, tests);
    if hubs.present {
        hubs.sentence.insert_str(0, "heavy-tailed: ");
    }
    hubs
}

/// Whether the degrees are far more uneven than a random graph's.
pub fn uneven(evidence: &Evidence) -> Criterion {
    let room = room(evidence);
    at_least("degree CV² above a random graph's", evidence.degree_cv2.gap(), EXCESS_CV2 * room, 0.04 * room)
}

/// How much room there is for hubs, up to 1.
fn room(evidence: &Evidence) -> f64 {
    (evidence.nodes as f64 / evidence.mean_degree()).log(FULL_ROOM).clamp(LEAST_ROOM, 1.0)
}
