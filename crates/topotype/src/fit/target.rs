//! What a fit aims at, and the simulations that it compares with that.

use super::statistics::{COUNT, Profile, STATISTICS, average, column, profile};
use crate::base::context::Stage;
use crate::base::random::derive;
use crate::base::stats::sample_std;
use crate::generate::Spec;
use crate::graph::Adjacency;
use crate::{Context, Result};

/// Draws and measures samples, and counts them as progress.
pub struct Simulator<'a> {
    pub context: &'a Context,
    pub stage: Stage<'a>,
}

impl Simulator<'_> {
    /// The profile of one sample of each spec.
    pub fn profiles<'s>(&self, specs: impl Iterator<Item = &'s Spec> + Send, seed: u64) -> Result<Vec<Profile>> {
        let serial = self.context.serial();
        self.context.map(specs.enumerate(), |(index, spec)| {
            let seed = derive(seed, index as u64);
            let measured = profile(spec.sample(seed, &serial)?.adjacency(), derive(seed, 0), &serial);
            self.stage.advance(1);
            measured
        })
    }

    /// Profiles for the models that these smaller ones stand in for. The first stands in for `spec`, and the gap
    /// between the samples of those two is added to all.
    pub fn through_stand_ins(&self, spec: &Spec, stand_ins: &[Spec], seed: u64) -> Result<Vec<Profile>> {
        let profiles = self.profiles(std::iter::once(spec).chain(stand_ins), seed)?;
        let scaled_up = |small: &Profile| std::array::from_fn(|i| profiles[0][i] + (small[i] - profiles[1][i]));
        Ok(profiles[1..].iter().map(scaled_up).collect())
    }

    /// The profiles of several samples of one spec.
    pub fn repeat(&self, spec: &Spec, count: usize, seed: u64) -> Result<Vec<Profile>> {
        self.profiles(std::iter::repeat_n(spec, count), seed)
    }
}

/// A network's profile, and the unit in which each statistic's miss is counted.
#[derive(Clone)]
pub struct Target {
    pub profile: Profile,
    pub units: Profile,
}

impl Target {
    /// Measures the network several times, since some statistics are sampled.
    pub fn of(adjacency: &Adjacency, seed: u64, context: &Context) -> Result<Self> {
        let profiles = context.map(0..4, |run| profile(adjacency, derive(seed, run), context))?;
        Ok(Self { profile: average(&profiles), units: STATISTICS.map(|statistic| statistic.tolerance) })
    }

    /// Counts a miss for less where these samples of one model show that chance alone gives as much.
    pub fn allowing_for(&self, samples: &[Profile]) -> Self {
        let unit = |index: usize| (STATISTICS[index].tolerance / 2.0).hypot(sample_std(&column(samples, index)) * 0.7);
        Self { profile: self.profile, units: std::array::from_fn(unit) }
    }

    /// Half the squared misses where they are small, and their size where large, so that none dominates.
    pub fn loss(&self, profile: &Profile) -> f64 {
        (0..COUNT)
            .map(|index| ((profile[index] - self.profile[index]) / self.units[index]).powi(2))
            .map(|square| (1.0 + square).sqrt() - 1.0)
            .sum()
    }

    /// The mean relative miss, with each statistic weighted by how closely it should be met.
    pub fn error(&self, profile: &Profile) -> f64 {
        let weighted = |miss: &dyn Fn(usize) -> f64| (0..COUNT).map(|i| miss(i) / STATISTICS[i].tolerance).sum::<f64>();
        weighted(&|index| (profile[index] - self.profile[index]).abs()) / weighted(&|_| 1.0)
    }
}
