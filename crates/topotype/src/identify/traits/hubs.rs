//! Scale free, in the sense of a heavy tail of hubs. Whether the tail is a power law is a separate question.

use super::{AT_RANDOM, Contrast, Criterion, Effect, Evidence, SIGNIFICANT_Z, Trait, against, at_least, significant};
use crate::base::text::{counted, grouped};
use crate::identify::evidence::ModeDegrees;

/// How far the degrees' CV² must exceed a random graph's, and how many times the degree ranked √n the largest must be.
const EXCESS_CV2: f64 = 1.0 / 3.0;
const HUB_LEAD: f64 = 1.75;
/// From this many nodes for each unit of mean degree, preferential attachment gives twice that excess. Below it, hubs
/// have less room, and both cut-offs shrink as its excess does: with the logarithm.
const FULL_ROOM: f64 = 55.0;
/// They shrink no further than this: degrees that vary by under half their mean are no heavy tail at any size.
const LEAST_ROOM: f64 = 0.75;

pub fn rule() -> String {
    format!(
        "a degree CV² at least {EXCESS_CV2:.2}r above a random graph's, with z ≥ {SIGNIFICANT_Z}, and a hub lead of \
         {HUB_LEAD} to the power r; r allows for small networks, and is the logarithm to base {FULL_ROOM} of nodes \
         over mean degree (of 1 over density, within either of two modes), held between {LEAST_ROOM} and 1"
    )
}

/// A two-mode network is judged within each mode, since a small mode has high degrees for its size alone.
pub fn judge(evidence: &Evidence) -> Trait {
    let room = room(evidence);
    let within = |mode: &ModeDegrees| {
        let mut hubs = among(&mode.degree_cv2, mode.degrees, mode.hub_lead, room);
        hubs.sentence += &format!(", in the mode with {}", counted(mode.nodes, "node"));
        hubs
    };
    let mut modes: Vec<Trait> = evidence.modes.iter().map(within).collect();
    modes.sort_by(|a, b| a.margin.total_cmp(&b.margin));
    let mut hubs =
        modes.pop().unwrap_or_else(|| among(&evidence.degree_cv2, evidence.degrees, evidence.hub_lead, room));
    if let Some(other) = modes.pop() {
        hubs.sentence += match (hubs.present, other.present) {
            (true, true) => "; the other has hubs too",
            (true, false) => "; the other has no hubs",
            (false, _) => "; nor has the other any hubs",
        };
    }
    hubs
}

/// The trait among nodes with these degrees.
fn among(cv2: &Contrast, degrees: [usize; 3], hub_lead: f64, room: f64) -> Trait {
    let [_, median, most] = degrees.map(grouped);
    let mut facts = format!("degrees run from a median of {median} up to {most}");
    if excess(cv2, room).margin < 0.0 {
        facts = format!("degree CV² {}", against(cv2, AT_RANDOM));
    }
    // A core has high degrees too, but they are all alike.
    let lead = HUB_LEAD.powf(room);
    let even = if cv2.gap() < 0.0 { "degrees more even than a random graph's" } else { "degrees too even for hubs" };
    let tests = vec![
        (excess(cv2, room), even),
        significant(cv2),
        (at_least("hub lead", hub_lead, lead, 0.1), "no hub stands out from the other high degrees"),
    ];
    let mut hubs = Trait::new(Effect::of("squared CV of degrees", cv2), facts, tests);
    if hubs.present {
        hubs.sentence.insert_str(0, "heavy-tailed: ");
    }
    hubs
}

/// Whether the degrees are far more uneven than a random graph's.
pub fn uneven(evidence: &Evidence) -> Criterion {
    excess(&evidence.degree_cv2, room(evidence))
}

fn excess(cv2: &Contrast, room: f64) -> Criterion {
    at_least("degree CV² above a random graph's", cv2.gap(), EXCESS_CV2 * room, 0.04 * room)
}

/// How much room there is for hubs, up to 1. A two-mode network's nodes have only the other mode to be joined to.
fn room(evidence: &Evidence) -> f64 {
    let reach =
        if evidence.two_mode { evidence.density.recip() } else { evidence.nodes as f64 / evidence.mean_degree() };
    reach.log(FULL_ROOM).clamp(LEAST_ROOM, 1.0)
}
