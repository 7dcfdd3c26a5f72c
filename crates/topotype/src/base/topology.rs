//! The seven pure types.

use super::error::Result;
use super::text::known_by_name;

/// A pure topology type: Airoldi and Carley's six, and spatial.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Topology {
    /// Each node is joined to its nearest neighbours on a ring.
    RingLattice,
    /// Clustered like a lattice, with shortcuts that keep paths short.
    SmallWorld,
    /// Edges fall anywhere.
    Random,
    /// A heavy tail of hubs.
    ScaleFree,
    /// A dense core, and a periphery that is joined to little else.
    CorePeriphery,
    /// Dense communities with few edges between them.
    Cellular,
    /// Edges join nodes that are near in a space of two or more dimensions.
    Spatial,
}

impl Topology {
    /// Every type; `topology as usize` is its place here.
    pub const ALL: [Self; 7] = [
        Self::RingLattice,
        Self::SmallWorld,
        Self::Random,
        Self::ScaleFree,
        Self::CorePeriphery,
        Self::Cellular,
        Self::Spatial,
    ];

    /// The public name, such as `small-world`.
    pub fn name(self) -> &'static str {
        ["ring-lattice", "small-world", "random", "scale-free", "core-periphery", "cellular", "spatial"][self as usize]
    }

    /// The name within a sentence, such as `small world`.
    pub fn words(self) -> &'static str {
        ["ring lattice", "small world", "random", "scale free", "core-periphery", "cellular", "spatial"][self as usize]
    }
}

/// A number for each type, in the order of [`Topology::ALL`].
pub type PerType = [f64; Topology::ALL.len()];

/// No type is given less than this: generated networks cannot vouch for more certainty about real ones.
pub(crate) const LEAST_PROBABILITY: f64 = 0.001;

/// The types' shares, moved toward equality by as much as keeps each above [`LEAST_PROBABILITY`].
pub(crate) fn hedged(shares: PerType) -> PerType {
    let free = 1.0 - LEAST_PROBABILITY * Topology::ALL.len() as f64;
    shares.map(|share| LEAST_PROBABILITY + free * share)
}

known_by_name!(Topology, "type");
