//! One node's weighted distances, summed up.

/// Two paths are equally short if their lengths are within this ratio: far more than rounding, and far less than any
/// difference that was measured. igraph uses the same.
pub(super) const TIED: f64 = 1.0 + 1e-10;

/// The shortest paths from one node to those that it reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// How many other nodes it reaches.
    pub nodes: u32,
    /// The sum of the distances.
    pub total: f64,
    /// The sum of their inverses.
    pub inverses: f64,
    /// How many nodes its paths pass through in all, if betweenness was asked for.
    pub(crate) passed: f64,
}
