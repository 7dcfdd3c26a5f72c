//! The seven pure types.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::error::{Error, Result};
use super::text::choose;

/// A pure topology type: Airoldi and Carley's six, and spatial.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub enum Topology {
    /// Each node is tied to its nearest neighbours on a ring.
    RingLattice,
    /// Clustered like a lattice, with shortcuts that keep paths short.
    SmallWorld,
    /// Ties fall anywhere.
    Random,
    /// A heavy tail of hubs.
    ScaleFree,
    /// A dense core, and a periphery that is tied to little else.
    CorePeriphery,
    /// Dense cells with few ties between them.
    Cellular,
    /// Ties join nodes that are near in a space of two or more dimensions.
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

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Topology {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("type", name, Self::ALL, |topology| topology.name())
    }
}

impl TryFrom<String> for Topology {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        name.parse()
    }
}

impl From<Topology> for &'static str {
    fn from(topology: Topology) -> Self {
        topology.name()
    }
}
