//! How many samples each test draws, and p-values that allow for stopping early.
//!
//! All tests share a first round. What it shows of one side of a test decides how that side goes on:
//!
//! | Samples that reach the network's value | Then | One-sided p |
//! |---|---|---|
//! | Many | It is settled. | That of the first round |
//! | A few | It draws all samples. | The probability of fewer, or of a few with no more in the end |
//! | None | It draws until one does, or until it is a finding. | 1 / the number of the first sample that does |
//!
//! The last is Besag and Clifford's (1991) sequential p-value. It only falls as samples come, so a test may stop for
//! any reason, such as the other tests' p-values. Each row's outcomes are less extreme than the next row's, and each
//! p is the null's probability of an outcome at least as extreme, so it is valid at every level.

use statrs::distribution::{Discrete, Hypergeometric};

use super::test::slack;
use super::{Correction, Options, Reading, Test};
use crate::Graph;

/// A first round of this many, the network included, is the least. It gives p-values in hundredths.
const ROUND: usize = 100;
/// The nodes and edges that a first round may draw in all: about five seconds of a core with the usual metrics.
const FIRST_ROUND_SIZE: usize = 12_000_000;
/// In a smaller first round, most samples would be the most extreme in some test.
const SAMPLES_PER_TEST: usize = 5;
/// The first round has room for a finding under `max` even if one sample is more extreme, at this many over the level.
const SAMPLES_TIMES_LEVEL: f64 = 5.0;
/// A test is close if its first round is within this factor of the p-value that a finding needs.
const CLOSE: f64 = 3.0;
/// Each later round adds a quarter, and at least this many.
const LEAST_LATER_ROUND: usize = 50;

/// The rounds of one run.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// The samples that every test draws.
    pub first: usize,
    /// The samples that no test exceeds.
    pub most: usize,
    /// A test is close if from one to this many samples of the first round reach the network's value.
    close: usize,
}

impl Schedule {
    /// It depends on the network's size alone, and never on a value that is tested.
    pub fn new(options: &Options, graph: &Graph) -> Self {
        let (most, nulls) = (options.sample_count(), options.null.len());
        let tests = options.metric.len() * nulls;
        let affordable = FIRST_ROUND_SIZE / (nulls * (graph.node_count() + graph.edge_count())).max(1);
        let needed = (SAMPLES_PER_TEST * tests).max((SAMPLES_TIMES_LEVEL / options.alpha).min(most as f64) as usize);
        let round = needed.next_multiple_of(ROUND).max(affordable / ROUND * ROUND);
        // Stopping early costs a little power, which is not worth less than half the time.
        if options.samples.is_some() || 2 * round > most + 1 {
            return Self { first: most, most, close: 0 };
        }
        let shared_by = if matches!(options.correction, Correction::Max | Correction::Holm) { tests } else { 1 };
        let close = CLOSE * round as f64 * options.alpha / (2 * shared_by) as f64;
        Self { first: round - 1, most, close: close as usize }
    }

    /// Whether a test may stop before the most samples.
    pub fn stops_early(&self) -> bool {
        self.first < self.most
    }

    /// How many samples an open test has after one more round.
    pub fn after(&self, drawn: usize) -> usize {
        self.most.min(drawn + LEAST_LATER_ROUND.max(drawn / 4))
    }

    /// Whether a test, with its reading, needs another round.
    pub fn is_open(&self, test: &Test) -> bool {
        let is_close = |side: &Side| (1..=self.close).contains(&reaching(&side.first));
        test.samples < self.most
            && test.was_made()
            && (test.reading == Reading::Unresolved || self.sides(test).iter().any(is_close))
    }

    /// The test with p-values that allow for its stopping when it did.
    pub fn revised(&self, test: Test) -> Test {
        if !self.stops_early() || !test.was_made() {
            return test;
        }
        let [greater, less] = self.sides(&test).map(|side| side.p(self.close, test.samples == self.most));
        test.with_p(greater, less)
    }

    /// The upper side and the lower.
    fn sides(&self, test: &Test) -> [Side; 2] {
        [1.0, -1.0].map(|sign| {
            let reaches = |value: &f64| sign * (value - test.observed) >= -slack(test.observed);
            let marks = |values: &[f64]| values.iter().filter(|value| !value.is_nan()).map(reaches).collect();
            Side { first: marks(&test.values[..self.first]), later: marks(&test.values[self.first..]) }
        })
    }
}

/// For each sample, whether it reaches the network's value on one side.
struct Side {
    first: Vec<bool>,
    later: Vec<bool>,
}

fn reaching(samples: &[bool]) -> usize {
    samples.iter().filter(|&&reaches| reaches).count()
}

impl Side {
    fn p(&self, close: usize, is_complete: bool) -> f64 {
        let (first, all, early) = (self.first.len(), self.first.len() + self.later.len(), reaching(&self.first));
        let close = close.min(first);
        let share = |count: usize| (count + 1) as f64 / (first + 1) as f64;
        match early {
            0 => 1.0 / (first + self.later.iter().take_while(|&&reaches| !reaches).count() + 1) as f64,
            _ if early > close => share(early),
            // The most that it can come to.
            _ if !is_complete => share(close),
            _ => {
                // The network's rank is uniform, and the samples that reach it come in a random order.
                let was_close = |total: usize| {
                    let early = Hypergeometric::new(all as u64, total as u64, first as u64).expect("parts of all");
                    (1..=close).map(|count| early.ln_pmf(count as u64).exp()).sum::<f64>()
                };
                share(0) + (1..=early + reaching(&self.later)).map(was_close).sum::<f64>() / (all + 1) as f64
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Goes through every order in which the network and twelve samples can rank.
    #[test]
    fn each_p_is_the_probability_of_one_as_small() {
        const ALL: u32 = 12;
        let outcome = |reached: u32| {
            let marks: Vec<bool> = (0..ALL).map(|sample| reached >> sample & 1 == 1).collect();
            let orders = statrs::function::factorial::binomial(ALL.into(), reached.count_ones().into());
            let side = Side { first: marks[..5].to_vec(), later: marks[5..].to_vec() };
            assert!(side.p(2, false) >= side.p(2, true) - 1e-12);
            (side.p(2, true), 1.0 / (orders * f64::from(ALL + 1)))
        };
        let outcomes: Vec<(f64, f64)> = (0..1 << ALL).map(outcome).collect();
        for &(p, _) in outcomes.iter().step_by(7) {
            let as_small: f64 = outcomes.iter().filter(|other| other.0 <= p + 1e-12).map(|other| other.1).sum();
            assert!((as_small - p).abs() < 1e-9, "{p} has probability {as_small}");
        }
    }
}
