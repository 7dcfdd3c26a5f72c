//! What a fit aims at, and the simulations that it compares with that.

use super::statistics::{COUNT, STATISTICS, Signature, average, column, signature};
use crate::base::context::Stage;
use crate::base::random::derive;
use crate::base::stats::sample_std;
use crate::generate::Spec;
use crate::graph::Adjacency;
use crate::{Context, Result};

// Set by hand. `benches/recovery.py parameters` measures what they recover.

/// How often the network is measured.
const MEASUREMENTS: u64 = 4;
/// Once samples are known, a unit of misfit combines these shares of a statistic's tolerance and of its deviation.
const TOLERANCE_SHARE: f64 = 0.5;
const DEVIATION_SHARE: f64 = 0.7;

/// Draws and measures samples, and counts them as progress.
pub struct Simulator<'a> {
    pub context: &'a Context,
    pub stage: Stage<'a>,
}

impl Simulator<'_> {
    /// The signature of one sample of each spec.
    pub fn signatures<'s>(&self, specs: impl Iterator<Item = &'s Spec> + Send, seed: u64) -> Result<Vec<Signature>> {
        let serial = self.context.serial();
        self.context.map(specs.enumerate(), |(index, spec)| {
            let seed = derive(seed, index as u64);
            let measured = signature(spec.sample(seed, &serial)?.adjacency(), derive(seed, 0), &serial);
            self.stage.advance(1);
            measured
        })
    }

    /// Signatures for the models that these smaller ones stand in for. The first stands in for `spec`, and the gap
    /// between the samples of those two is added to all.
    pub fn through_stand_ins(&self, spec: &Spec, stand_ins: &[Spec], seed: u64) -> Result<Vec<Signature>> {
        let signatures = self.signatures(std::iter::once(spec).chain(stand_ins), seed)?;
        let scaled_up = |small: &Signature| std::array::from_fn(|i| signatures[0][i] + (small[i] - signatures[1][i]));
        Ok(signatures[1..].iter().map(scaled_up).collect())
    }

    /// The signatures of several samples of one spec.
    pub fn repeat(&self, spec: &Spec, count: usize, seed: u64) -> Result<Vec<Signature>> {
        self.signatures(std::iter::repeat_n(spec, count), seed)
    }
}

/// A network's signature, and the unit in which each statistic's miss is counted.
#[derive(Clone)]
pub struct Target {
    pub signature: Signature,
    pub units: Signature,
}

impl Target {
    /// Measures the network several times, since some statistics are sampled.
    pub fn of(adjacency: &Adjacency, seed: u64, context: &Context) -> Result<Self> {
        let signatures = context.map(0..MEASUREMENTS, |run| signature(adjacency, derive(seed, run), context))?;
        Ok(Self { signature: average(&signatures), units: STATISTICS.map(|statistic| statistic.tolerance) })
    }

    /// Counts a miss for less where these samples of one model show that sampling noise alone gives as much.
    pub fn allowing_for(&self, samples: &[Signature]) -> Self {
        let unit = |index: usize| {
            (STATISTICS[index].tolerance * TOLERANCE_SHARE).hypot(sample_std(&column(samples, index)) * DEVIATION_SHARE)
        };
        Self { signature: self.signature, units: std::array::from_fn(unit) }
    }

    /// The pseudo-Huber loss: half the squared misses where they are small, and their size where large, so that
    /// none dominates.
    pub fn loss(&self, signature: &Signature) -> f64 {
        (0..COUNT)
            .map(|index| ((signature[index] - self.signature[index]) / self.units[index]).powi(2))
            .map(|square| (1.0 + square).sqrt() - 1.0)
            .sum()
    }

    /// The mean relative miss, with each statistic weighted by how closely it should be met.
    pub fn error(&self, signature: &Signature) -> f64 {
        let weighted = |miss: &dyn Fn(usize) -> f64| (0..COUNT).map(|i| miss(i) / STATISTICS[i].tolerance).sum::<f64>();
        weighted(&|index| (signature[index] - self.signature[index]).abs()) / weighted(&|_| 1.0)
    }
}

#[cfg(test)]
impl<'a> Simulator<'a> {
    pub fn for_tests(context: &'a Context) -> Self {
        Self { context, stage: context.stage("simulating", 0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_zero() -> Target {
        Target { signature: [0.0; COUNT], units: STATISTICS.map(|statistic| statistic.tolerance) }
    }

    /// A signature that misses the first statistic alone, by this many tolerances.
    fn missing(tolerances: f64) -> Signature {
        std::array::from_fn(|index| if index == 0 { tolerances * STATISTICS[0].tolerance } else { 0.0 })
    }

    #[test]
    fn the_loss_is_quadratic_near_the_target_and_linear_far_from_it() {
        let loss = |tolerances| at_zero().loss(&missing(tolerances));
        assert_eq!(loss(0.0), 0.0);
        assert!((loss(-0.01) - 0.01 * 0.01 / 2.0).abs() < 1e-8);
        assert!((loss(1001.0) - loss(1000.0) - 1.0).abs() < 1e-5);
    }

    #[test]
    fn missing_every_statistic_by_a_tenth_is_an_error_of_a_tenth() {
        assert!((at_zero().error(&[-0.1; COUNT]) - 0.1).abs() < 1e-12);
    }

    #[test]
    fn a_miss_counts_for_less_only_where_samples_vary() {
        let (plain, allowing) = (at_zero(), at_zero().allowing_for(&[missing(-10.0), missing(10.0)]));
        assert!(allowing.units[0] > 5.0 * plain.units[0]);
        assert!((1..COUNT).all(|index| allowing.units[index] <= plain.units[index]));
    }

    #[test]
    fn stand_ins_give_the_full_models_level_and_their_own_differences() {
        let context = Context::default();
        let ring = |nodes, neighbors| Spec::new("ring-lattice").with("nodes", nodes).with("neighbors", neighbors);
        let stand_ins = [ring(40.0, 4.0), ring(40.0, 8.0)];
        let found = Simulator::for_tests(&context).through_stand_ins(&ring(400.0, 4.0), &stand_ins, 1).unwrap();
        let value = |sample: usize, name: &str| {
            let index = STATISTICS.iter().position(|statistic| statistic.name == name).unwrap();
            STATISTICS[index].plain(found[sample][index])
        };
        // A ring's mean distance is about its nodes over twice its degree.
        assert!((value(0, "mean distance") - 50.0).abs() < 1.0);
        assert!((value(1, "mean degree") - 8.0).abs() < 1e-6);
    }
}
