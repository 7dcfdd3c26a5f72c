//! A guess at what swaps do to the distances, from those that the last survey found at their four nodes.
//!
//! Most swaps make shortcuts. Without this guess, a batch that is chosen for its local statistics nearly always does.

use fearless_simd::{i8x64, mask8x64, prelude::*};

use super::ends::Ends;
use super::global::{Shape, Surveyor};
use crate::graph::Node;

/// A node that loses its only way toward a source is taken to find a detour of this many more steps, unless it is a leaf.
const DETOUR: i8 = 2;
/// The weight of the latest batch in learning how far the guesses fall short.
const RECENCY: f64 = 0.05;
/// The bounds on that factor.
const FACTORS: [f64; 2] = [0.5, 50.0];

/// What some swaps add to the nodes' summed distances from the sources, and to those sums' squared deviations.
#[derive(Clone, Copy, Default)]
pub struct Drift([f64; 2]);

#[derive(Default)]
pub struct Forecaster {
    /// About how many nodes each one is the only way to, with itself.
    followers: Vec<f64>,
    /// Running means of the guessed change in distance times the true one, and times itself.
    moments: [f64; 2],
}

impl Forecaster {
    pub fn count_followers(&mut self, ends: &Ends) {
        let of_node =
            |node| 1.0 + ends.neighbors(node).iter().map(|&other| (ends.degree(other) as f64).powi(-2)).sum::<f64>();
        self.followers = (0..ends.node_count() as Node).map(of_node).collect();
    }

    /// The drift once a-b and c-d are swapped for a-c and b-d.
    #[inline(always)]
    pub fn after<S: Simd>(
        &self,
        simd: S,
        mut drift: Drift,
        [a, b, c, d]: [Node; 4],
        ends: &Ends,
        last: &Surveyor,
    ) -> Drift {
        for [node, old, new] in [[a, b, c], [b, a, d], [c, d, a], [d, c, b]] {
            let own = i8x64::load_array_ref(simd, &last.depths[node as usize]);
            let [to_old, to_new] = [
                i8x64::load_array_ref(simd, &last.depths[old as usize]) - own,
                i8x64::load_array_ref(simd, &last.depths[new as usize]) - own,
            ];
            let is_stranded = to_old.simd_lt(0) & !mask8x64::from_bitmask(simd, last.several_ways[node as usize]);
            let detour = i8x64::splat(simd, if ends.degree(node) == 1 { i8::MAX } else { DETOUR });
            let (low, high) = is_stranded.select(detour, i8x64::splat(simd, 0)).min(to_new + 1).widen();
            let steps = self.followers[node as usize] * f64::from((low + high).reduce_sum());
            drift.0[0] += steps;
            drift.0[1] += steps * 2.0 * last.excess_remoteness(node);
        }
        drift
    }

    /// The shape that a drift leads to.
    #[inline(always)]
    pub fn shape(&self, shape: &Shape, Drift(drift): Drift, last: &Surveyor) -> Shape {
        let factor =
            if self.moments[1] > 0.0 { (self.moments[0] / self.moments[1]).clamp(FACTORS[0], FACTORS[1]) } else { 1.0 };
        let per_pair = factor / last.known_pairs();
        shape.drifted(drift[0] * per_pair, drift[1] * per_pair)
    }

    /// Learns from the change in mean distance that followed a drift.
    pub fn learn(&mut self, Drift(drift): Drift, change: f64, last: &Surveyor) {
        let guess = drift[0] / last.known_pairs();
        for (moment, value) in self.moments.iter_mut().zip([change, guess]) {
            *moment += RECENCY * (guess * value - *moment);
        }
    }
}
