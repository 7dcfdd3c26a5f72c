//! Random: like its null models in every statistic, with enough cycles for a difference to have shown.

use std::collections::BTreeMap;

use super::{Contrast, Effect, Evidence, SIGNIFICANT_Z, Trait, at_most, count_of, unless};
use crate::Topology;
use crate::base::text::{counted, listed};

/// With fewer independent cycles than this, maps often pass for their own rewirings. So do networks with fewer gaps.
pub const FEWEST_CYCLES: usize = 25;
/// The mean and the standard deviation of the largest of the six statistics' z in a random graph.
const LARGEST_Z: [f64; 2] = [1.5, 0.6];
/// How near [`SIGNIFICANT_Z`] the largest z must be for a close call.
const LARGEST_Z_CLOSE: f64 = 0.75;

/// A statistic in which the network is unlike its null model.
pub struct Departure {
    pub name: &'static str,
    /// Whether correlated noise departs as far.
    pub within_noise: bool,
}

/// Each statistic, with the sign of the departures that count. Degrees that are more even than a random graph's, as in
/// a random regular graph, are no structure.
fn statistics(evidence: &Evidence) -> impl Iterator<Item = (&'static str, &Contrast, f64)> {
    let either_way = |name, contrast| (name, Some(contrast), Contrast::direction(contrast));
    let all = [
        either_way("clustering", &evidence.clustering),
        either_way("paths", &evidence.scaled_distance),
        ("cycles", evidence.width.as_ref(), 1.0),
        ("modularity", Some(&evidence.modularity), 1.0),
        ("degrees", Some(&evidence.degree_cv2), 1.0),
        ("core", evidence.core_fit.as_ref(), 1.0),
    ];
    all.into_iter().filter_map(|(name, contrast, sign)| Some((name, contrast?, sign)))
}

pub fn departures(evidence: &Evidence) -> Vec<Departure> {
    let unusual = statistics(evidence).filter(|(_, contrast, sign)| sign * contrast.plain_z >= SIGNIFICANT_Z);
    unusual.map(|(name, contrast, sign)| Departure { name, within_noise: sign * contrast.z < SIGNIFICANT_Z }).collect()
}

pub fn rule() -> String {
    format!(
        "z < {SIGNIFICANT_Z} for clustering, path length, width, modularity, degree CV² and core fit; {FEWEST_CYCLES} \
         independent cycles, and as many pairs without an edge; and no other trait"
    )
}

pub fn judge(evidence: &Evidence, others: &BTreeMap<Topology, Trait>) -> Trait {
    let z = statistics(evidence).map(|(_, contrast, sign)| sign * contrast.plain_z).fold(0.0, f64::max);
    let other = others.values().map(|other| other.margin).fold(f64::MIN, f64::max);
    let unlike = format!("unlike its null models in {}", listed(departures(evidence).iter().map(|one| one.name)));
    let few_cycles = format!("too sparse to tell, with {}", counted(evidence.cycles(), "cycle"));
    let tests = vec![
        (at_most("largest z", z, SIGNIFICANT_Z, LARGEST_Z_CLOSE), unlike.as_str()),
        (count_of("cycles", evidence.cycles(), FEWEST_CYCLES), &few_cycles),
        (count_of("pairs without an edge", evidence.non_edges, FEWEST_CYCLES), "too nearly complete to tell"),
        (unless("any other trait", other), "it has another trait"),
    ];
    let [usual, uncertainty] = LARGEST_Z;
    let (observed, null_mean) = (Some(-z), Some(-usual));
    let effect = Effect { name: "minus the largest z", observed, null_mean, size: usual - z, uncertainty };
    let mut random = Trait::new(effect, String::new(), tests);
    if random.present {
        random.sentence = format!("like its null models in {}", listed(statistics(evidence).map(|(name, ..)| name)));
    }
    random
}
