//! The closest pure type: a softmax over scores that are linear in a few bounded signals.
//!
//! Each weight has a fixed sign, so more evidence for a type never counts against it. The example `calibrate` fits
//! the weights to generated networks and writes them to `weights.rs`.

mod signals;
#[rustfmt::skip]
mod weights;

use std::collections::BTreeMap;

pub use signals::{SIGNALS, Signal, signals};

use super::evidence::Evidence;
use super::traits::Trait;
use crate::Topology;
use crate::base::algebra::softmax;
use crate::base::topology::{PerType, hedged};

/// A network of fewer nodes, or of a higher density, is too small or too dense to tell.
pub(super) const FEWEST_NODES: usize = 25;
pub(super) const HIGHEST_DENSITY: f64 = 0.5;

/// Each type's probability, given a row of `weights` for each of the `signals`.
pub fn shares(weights: &[PerType], signals: &[f64]) -> PerType {
    let score = |topology: usize| weights.iter().zip(signals).map(|(row, signal)| row[topology] * signal).sum::<f64>();
    let mut shares: PerType = std::array::from_fn(score);
    softmax(&mut shares);
    shares
}

pub(super) fn probabilities(evidence: &Evidence, traits: &BTreeMap<Topology, Trait>) -> BTreeMap<Topology, f64> {
    // Calibration says nothing of networks that are too small or too dense, so the scores fade towards a tie there.
    let smallness = (evidence.nodes as f64 / FEWEST_NODES as f64).min(1.0);
    let sparseness = ((1.0 - evidence.density) / (1.0 - HIGHEST_DENSITY)).clamp(0.1, 1.0);
    let trust = smallness.powi(2) * sparseness;
    let shares = shares(&weights::WEIGHTS, &signals(evidence, traits).map(|signal| signal * trust));
    Topology::ALL.into_iter().zip(hedged(shares)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_keep_their_signs() {
        for (signal, row) in SIGNALS.iter().zip(weights::WEIGHTS) {
            let within = |topology: Topology| signal.bounds(topology).contains(&row[topology as usize]);
            assert!(Topology::ALL.into_iter().all(within), "{}", signal.name);
        }
    }
}
