//! What a fit aims at, and the simulations that it compares with that.

use super::factor::Factor;
use super::statistics::{COUNT, STATISTICS, Signature, average, signature};
use crate::base::algebra::dot;
use crate::base::context::Stage;
use crate::base::random::derive;
use crate::generate::Spec;
use crate::graph::Adjacency;
use crate::{Context, Result};

// Set by hand. `benches/recovery.py parameters` measures what they recover.

/// How often the network is measured.
const MEASUREMENTS: u64 = 4;
/// Once samples are known, a miss is set against their covariance, widened by a share of each statistic's tolerance for
/// all that a model lacks. The share is the first of these at which the loss is no more than noise alone would give.
const TOLERANCE_SHARES: [f64; 5] = [0.1, 0.15, 0.22, 0.33, 0.5];
const LOSS_OF_NOISE: f64 = 0.36 * COUNT as f64;
/// With this many samples, their correlations are believed by half.
const SAMPLES_FOR_CORRELATIONS: f64 = 16.0;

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

/// A network's signature, and the units in which misses are counted.
#[derive(Clone)]
pub struct Target {
    pub signature: Signature,
    /// The covariance of the misses that a true model would have.
    units: Factor,
}

impl Target {
    /// Measures the network several times, since some statistics are sampled.
    pub fn of(adjacency: &Adjacency, seed: u64, context: &Context) -> Result<Self> {
        let signatures = context.map(0..MEASUREMENTS, |run| signature(adjacency, derive(seed, run), context))?;
        Ok(Self::within(average(&signatures), STATISTICS.map(|statistic| statistic.tolerance)))
    }

    /// With a unit for each statistic alone.
    pub fn within(signature: Signature, units: Signature) -> Self {
        Self { signature, units: widened(vec![vec![0.0; COUNT]; COUNT], units) }
    }

    /// Another signature, in the same units.
    pub fn moved_to(&self, signature: Signature) -> Self {
        Self { signature, units: self.units.clone() }
    }

    /// Counts misses by how the samples of each of the leading models vary: the more finely, the better the first fits.
    ///
    /// One model's noise alone would favour that model, by forgiving most where it is vaguest.
    pub fn allowing_for(&self, models: &[Vec<Signature>]) -> Self {
        let mut offsets = vec![Vec::new(); COUNT];
        for samples in models {
            for (index, centre) in average(samples).into_iter().enumerate() {
                offsets[index].extend(samples.iter().map(|sample| sample[index] - centre));
            }
        }
        let (centre, count) = (average(&models[0]), (offsets[0].len() - models.len()) as f64);
        let belief = |i, j| if i == j { 1.0 } else { count / (count + SAMPLES_FOR_CORRELATIONS) };
        let row = |i: usize| (0..=i).map(|j| belief(i, j) * dot(&offsets[i], &offsets[j]) / count).collect();
        let covariance = Vec::from_iter((0..COUNT).map(row));
        let [finer @ .., coarsest] = TOLERANCE_SHARES.map(|share| {
            let units = widened(covariance.clone(), STATISTICS.map(|statistic| share * statistic.tolerance));
            Self { signature: self.signature, units }
        });
        finer.into_iter().find(|target| target.loss(&centre) <= LOSS_OF_NOISE).unwrap_or(coarsest)
    }

    /// Differences in the statistics, as unrelated numbers of units.
    pub fn in_units(&self, mut differences: Signature) -> Signature {
        self.units.whiten(&mut differences);
        differences
    }

    /// By how many units a signature misses.
    pub fn misses(&self, signature: &Signature) -> Signature {
        self.in_units(std::array::from_fn(|index| signature[index] - self.signature[index]))
    }

    /// The pseudo-Huber loss: half the squared misses where they are small, and their size where large, so that
    /// none dominates.
    pub fn loss(&self, signature: &Signature) -> f64 {
        self.misses(signature).iter().map(|miss| (1.0 + miss * miss).sqrt() - 1.0).sum()
    }

    /// The mean relative miss, with each statistic weighted by how closely it should be met.
    pub fn error(&self, signature: &Signature) -> f64 {
        let weighted = |miss: &dyn Fn(usize) -> f64| (0..COUNT).map(|i| miss(i) / STATISTICS[i].tolerance).sum::<f64>();
        weighted(&|index| (signature[index] - self.signature[index]).abs()) / weighted(&|_| 1.0)
    }
}

/// The factor of a covariance with the squares of these `deviations` added.
fn widened(mut covariance: Vec<Vec<f64>>, deviations: Signature) -> Factor {
    (0..COUNT).for_each(|index| covariance[index][index] += deviations[index].powi(2));
    Factor::of(covariance)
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
        Target::within([0.0; COUNT], STATISTICS.map(|statistic| statistic.tolerance))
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
        let (plain, allowing) = (at_zero(), at_zero().allowing_for(&[vec![missing(-10.0), missing(10.0)]]));
        let [before, after] = [plain, allowing].map(|target| target.misses(&[1.0; COUNT]));
        assert!(after[0] < before[0] / 5.0 && (1..COUNT).all(|index| after[index] >= before[index]));
    }

    #[test]
    fn a_miss_against_the_grain_of_the_samples_counts_for_more() {
        let both = |first: f64, second: f64| std::array::from_fn(|index| [first, second, 0.0][index.min(2)]);
        let target = at_zero().allowing_for(&[[both(0.3, 0.3), both(-0.3, -0.3)].repeat(50)]);
        assert!(target.loss(&both(0.3, -0.3)) > 3.0 * target.loss(&both(0.3, 0.3)));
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
