//! The dimension of a network, from how fast its balls grow.
//!
//! In d dimensions, doubling a ball's radius multiplies its nodes by 2^d: 2 on a ring, 4 on a road map. In a small
//! world, balls grow exponentially, and the figure rises without limit as the network grows.

use crate::base::stats::ratio;

/// The share of a component that the larger ball holds: beyond it, the boundary slows all growth.
const OUTER_SHARE: f64 = 1.0 / 3.0;

/// The mean ball around a node.
#[derive(Clone, Debug, PartialEq)]
pub struct Balls {
    /// The mean number of nodes within each distance, from 0.
    pub sizes: Vec<f64>,
}

impl Balls {
    /// From the number of nodes at each distance from `sources` nodes. The count at distance 0 is not read.
    pub fn from_counts(counts: &[u64], sources: usize) -> Self {
        let mut sizes = vec![1.0];
        for &count in counts.iter().skip(1).take_while(|&&count| count > 0) {
            sizes.push(sizes[sizes.len() - 1] + count as f64 / sources as f64);
        }
        Self { sizes }
    }

    /// The mean size of a source's component.
    pub fn reach(&self) -> f64 {
        self.sizes[self.sizes.len() - 1]
    }

    /// The mean distance between connected nodes.
    pub fn mean_distance(&self) -> f64 {
        ratio(self.sizes.iter().map(|size| self.reach() - size).sum(), self.reach() - 1.0)
    }

    /// The base-2 logarithm of the ball that holds a third of the component, over the ball of half its radius.
    pub fn dimension(&self) -> f64 {
        // A ball of r steps is taken to end at r + 1/2, and to grow as a power in between.
        let curve: Vec<_> =
            (0..).zip(&self.sizes).map(|(r, size)| [(f64::from(r) + 0.5).log2(), size.log2()]).collect();
        let along = |from: usize, at: f64| {
            let Some([near, far]) = curve.array_windows().find(|[_, far]| far[from] >= at) else { return 0.0 };
            let to = 1 - from;
            near[to] + (far[to] - near[to]) * ratio(at - near[from], far[from] - near[from])
        };
        let outer = (self.reach() * OUTER_SHARE).log2();
        (outer - along(0, along(1, outer) - 1.0)).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lattices_have_their_dimension() {
        let dimension = |shell: fn(u64) -> u64| Balls::from_counts(&Vec::from_iter((0..60).map(shell)), 1).dimension();
        assert!((dimension(|_| 2) - 1.0).abs() < 0.01);
        assert!((dimension(|r| 4 * r) - 2.0).abs() < 0.01);
        assert!((dimension(|r| 4 * r * r + 2) - 3.0).abs() < 0.01);
    }

    #[test]
    fn a_path_of_three_has_its_mean_distance() {
        assert!((Balls::from_counts(&[3, 4, 2], 3).mean_distance() - 4.0 / 3.0).abs() < 1e-12);
        assert_eq!(Balls::from_counts(&[], 0).dimension(), 0.0);
    }
}
