//! One node's distances, summed up.

/// The distances from one node to those that it reaches.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Reach {
    /// How many other nodes it reaches.
    pub nodes: u32,
    /// The largest distance: its eccentricity.
    pub farthest: u32,
    /// The sum of the distances.
    pub total: f64,
    /// The sum of their squares.
    pub squares: f64,
    /// The sum of their inverses.
    pub inverses: f64,
}

impl Reach {
    /// One node at this distance.
    #[inline(always)]
    pub(in crate::algo) fn one_at(distance: u32) -> Self {
        let length = f64::from(distance);
        Self { nodes: 1, farthest: distance, total: length, squares: length * length, inverses: 1.0 / length }
    }

    #[inline(always)]
    pub(in crate::algo) fn add(&mut self, other: &Self, times: u32) {
        self.nodes += other.nodes * times;
        self.farthest = self.farthest.max(other.farthest);
        self.total += other.total * f64::from(times);
        self.squares += other.squares * f64::from(times);
        self.inverses += other.inverses * f64::from(times);
    }
}
