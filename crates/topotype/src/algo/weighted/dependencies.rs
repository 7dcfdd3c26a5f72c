//! Brandes's (2001) dependencies of one source, from the last steps of its shortest paths.

use crate::graph::Node;

/// A count above this, 2^400, is divided by it and its `power` raised.
const STEP: f64 = f64::from_bits((1023 + 400) << 52);

/// A number of paths, `value` times `STEP^power`, which cannot overflow.
#[derive(Clone, Copy, Default)]
struct Count {
    value: f64,
    power: i32,
}

impl Count {
    /// Its value at a power no lower than its own.
    #[inline]
    fn at(self, power: i32) -> f64 {
        if power == self.power { self.value } else { self.value * STEP.powi(self.power - power) }
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        let power = self.power.max(other.power);
        let value = self.at(power) + other.at(power);
        if value > STEP { Self { value: value / STEP, power: power + 1 } } else { Self { value, power } }
    }
}

/// One thread's space for a source's paths. Nodes are counted from the first of the source's scope.
#[derive(Default)]
pub(super) struct Dependencies {
    /// Each step of a shortest path. All the steps to a node come before any from it.
    pub steps: Vec<[Node; 2]>,
    counts: Vec<Count>,
    dependencies: Vec<f64>,
}

impl Dependencies {
    /// Adds the source's dependency on each other node to `scores`, and returns their sum.
    pub fn add(&mut self, source: usize, scores: &mut [f64]) -> f64 {
        let Self { steps, counts, dependencies } = self;
        counts.clear();
        counts.resize(scores.len(), Count::default());
        counts[source].value = 1.0;
        for &[from, to] in steps.iter() {
            counts[to as usize] = counts[to as usize].plus(counts[from as usize]);
        }
        dependencies.clear();
        dependencies.resize(scores.len(), 0.0);
        for &[from, to] in steps.iter().rev() {
            let all = counts[to as usize];
            let share = counts[from as usize].at(all.power) / all.value;
            dependencies[from as usize] += share * (1.0 + dependencies[to as usize]);
        }
        dependencies[source] = 0.0;
        scores.iter_mut().zip(dependencies.iter()).for_each(|(score, dependency)| *score += dependency);
        dependencies.iter().sum()
    }
}
