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
use crate::Topology::{self, Cellular, CorePeriphery, ScaleFree, SmallWorld, Spatial};
use crate::base::algebra::softmax;
use crate::base::topology::{PerType, hedged};

/// A network of fewer nodes, or of a higher density, is too small or too dense to tell.
pub(super) const FEWEST_NODES: usize = 25;
pub(super) const HIGHEST_DENSITY: f64 = 0.5;
/// In a network without a trait, this share of belief is spread evenly, which keeps every type under a half.
const NO_TYPE: f64 = 0.6;
/// Which of a mixture's traits names it is partly convention, so this share of belief is spread evenly over them.
const CONVENTION: f64 = 0.3;
/// A type whose trait is absent is at most this many times as likely as the best type whose trait is present.
const WITHOUT_ITS_TRAIT: f64 = 0.9;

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
    let present = Topology::ALL.map(|topology| traits[&topology].present);
    Topology::ALL.into_iter().zip(hedged(within_the_traits(shares, present))).collect()
}

/// The `shares`, changed as little as keeps them from contradicting the traits that are `present`.
///
/// Every generated network is of some type, so the weights cannot learn that a real one may be of none.
pub fn within_the_traits(shares: PerType, present: [bool; Topology::ALL.len()]) -> PerType {
    let best_present = shares.into_iter().zip(present).filter(|&(_, present)| present).map(|(share, _)| share);
    let Some(best) = best_present.reduce(f64::max) else {
        return shares.map(|share| (1.0 - NO_TYPE) * share + NO_TYPE / shares.len() as f64);
    };
    // A share that underflows to 0 would take all the others with it.
    let best = best.max(f64::MIN_POSITIVE);
    let capped: PerType = std::array::from_fn(|t| match present[t] {
        true => shares[t].max(f64::MIN_POSITIVE),
        false => shares[t].min(WITHOUT_ITS_TRAIT * best),
    });
    let total: f64 = capped.iter().sum();
    let (mixed, count) = (is_mixture(present), present.into_iter().filter(|&present| present).count());
    let convention = if mixed { CONVENTION } else { 0.0 };
    std::array::from_fn(|t| (1.0 - convention) * capped[t] / total + convention * f64::from(present[t]) / count as f64)
}

/// Whether the traits that are `present` include hubs or a core, and also one that is made of neighbourhoods.
pub(super) fn is_mixture(present: [bool; Topology::ALL.len()]) -> bool {
    let any = |topologies: &[Topology]| topologies.iter().any(|&topology| present[topology as usize]);
    any(&[ScaleFree, CorePeriphery]) && any(&[Cellular, SmallWorld, Spatial])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_type_leads_or_is_likely_without_its_trait() {
        let sure = [0.0, 0.01, 0.0, 0.0, 0.0, 0.99, 0.0];
        let overruled = within_the_traits(sure, Topology::ALL.map(|topology| topology == Topology::SmallWorld));
        assert!(
            overruled[1] > overruled[5] && overruled[1] < 0.55 && (overruled.iter().sum::<f64>() - 1.0).abs() < 1e-12
        );
        let guess = within_the_traits(sure, [false; 7]);
        assert!(guess[5] < 0.5 && guess[5] > guess[1]);
    }

    #[test]
    fn the_weights_keep_their_signs() {
        for (signal, row) in SIGNALS.iter().zip(weights::WEIGHTS) {
            let within = |topology: Topology| signal.bounds(topology).contains(&row[topology as usize]);
            assert!(Topology::ALL.into_iter().all(within), "{}", signal.name);
        }
    }
}
