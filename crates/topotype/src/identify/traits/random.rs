//! Random: no other trait.

use std::collections::BTreeMap;

use super::{Effect, Evidence, SIGNIFICANT_Z, Trait, unless};
use crate::Topology;

pub fn judge(evidence: &Evidence, others: &BTreeMap<Topology, Trait>) -> Trait {
    let margin = others.values().map(|other| other.margin).fold(f64::MIN, f64::max);
    let contrasts = [
        ("clustering", &evidence.clustering),
        ("paths", &evidence.pace),
        ("modularity", &evidence.modularity),
        ("degrees", &evidence.unevenness),
        ("core", &evidence.core_fit),
    ];
    let unusual = contrasts.iter().filter(|(_, contrast)| contrast.z.abs() >= SIGNIFICANT_Z);
    let unusual = unusual.map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
    let facts = match (unusual.is_empty(), margin < 0.0) {
        (true, true) => "clustering, paths, modularity, degrees and core are all within reach of chance".to_owned(),
        (true, false) => "it has another trait".to_owned(),
        (false, true) => format!("no trait is strong enough, though it differs from chance in {unusual}"),
        (false, false) => format!("differs from chance in {unusual}"),
    };
    let z = contrasts.iter().map(|(_, contrast)| contrast.z.abs()).fold(0.0, f64::max);
    // The largest of five standard normal deviations, in size, has this mean and spread.
    let effect = Effect { name: "minus the largest z", observed: -z, chance: -1.57, size: 1.57 - z, uncertainty: 0.56 };
    let random = Trait::new(effect, facts, vec![(unless("largest margin of another trait", margin), "")]);
    Trait { present: margin < 0.0, ..random }
}
