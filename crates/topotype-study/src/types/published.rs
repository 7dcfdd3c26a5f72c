//! Airoldi and Carley's figures, to show beside ours: plain errors of their Poisson naive Bayes.

use topotype::Topology::{self, Cellular, CorePeriphery, Random, RingLattice, ScaleFree, SmallWorld, Spatial};

/// The types in the order of Table 4, and then ours.
pub(super) const ORDER: [Topology; 7] = [RingLattice, Random, SmallWorld, ScaleFree, Cellular, CorePeriphery, Spatial];

/// Table 4 in hundredths of a percent. Each row begins on the diagonal, where a ring lattice has no figure.
const TABLE_4: [&[u16]; 6] = [
    &[0, 2700, 745, 0, 0, 0],
    &[0, 4122, 2794, 3255, 2500],
    &[2478, 866, 1312, 531],
    &[7, 2645, 3333],
    &[1764, 3715],
    &[5000],
];

/// Table 4's error between two types in its order, or among the algorithms of one type given twice.
pub(super) fn between_types(first: Topology, second: Topology) -> Option<f64> {
    let [row, column] = [first, second].map(|topology| ORDER.iter().position(|known| *known == topology));
    Some(f64::from(*TABLE_4.get(row?)?.get(column?.checked_sub(row?)?)?) / 1e4)
}

/// Table 3's error between two small-world algorithms.
pub(super) fn between_algorithms(first: &str, second: &str) -> Option<f64> {
    match (first.strip_prefix("small-world-")?, second.strip_prefix("small-world-")?) {
        ("rewire", "kleinberg") => Some(0.1604),
        ("rewire", "airoldi") => Some(0.2112),
        ("kleinberg", "airoldi") => Some(0.1331),
        _ => None,
    }
}
