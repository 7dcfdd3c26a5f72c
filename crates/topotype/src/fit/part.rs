//! The parts of a mixture.

use crate::base::text::known_by_name;

/// Where a share of a mixture's edges go. `part as usize` is the coordinate of its weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Part {
    /// Between any two nodes.
    Anywhere,
    /// Between neighbours on a ring.
    Ring,
    /// Between neighbours in a plane.
    Plane,
    /// Within communities.
    Communities,
    /// Within a core, or to it.
    Core,
    /// Within overlapping cliques.
    Teams,
    /// Between nodes with a common neighbour.
    Closure,
}

impl Part {
    /// Every part.
    pub const ALL: [Self; 7] =
        [Self::Anywhere, Self::Ring, Self::Plane, Self::Communities, Self::Core, Self::Teams, Self::Closure];

    /// Its name, which is also that of its share in the model.
    pub fn name(self) -> &'static str {
        ["anywhere", "ring", "plane", "cells", "core", "teams", "closure"][self as usize]
    }
}

known_by_name!(Part, "part");
