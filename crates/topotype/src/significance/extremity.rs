//! The statistic by which tests of unlike metrics and nulls are set against one another.
//!
//! It is a value's rank from the nearer end, which treats a skewed or a coarse metric like any other. With many tests,
//! many samples lie beyond all the others in some test, so how far out a value lies breaks ties of rank.

use std::f64::consts::TAU;

use super::Test;
use super::test::{slack, sorted_defined};
use crate::base::stats::{self, ratio};
use crate::significance::Largest;

/// A tail is the outer tenth of the values, and at least ten of them. Fewer give a noisy scale, and more let a long
/// tail on one side hide a value far out on the other.
const TAIL: usize = 10;
/// Where tests stop early, the first round gets one part in this many of the level, and the later rounds the rest.
const FIRST_ROUND_PARTS: f64 = 2.5;

/// The tests' p-values, corrected by the most extreme test of each sample.
///
/// Each null's first samples are taken together, and so on. The nulls are independent, so that errs on the safe side.
pub fn corrected(tests: &[&Test]) -> Vec<f64> {
    let columns: Vec<Vec<f64>> = tests.iter().map(|test| extremities(test.observed, &test.values, from_mean)).collect();
    let mut largest = Largest::new(&columns.iter().map(|column| column[0]).collect::<Vec<_>>());
    (0..columns.first().map_or(0, Vec::len)).for_each(|row| largest.add(|test| columns[test][row]));
    largest.p_values()
}

/// Like [`corrected`], for tests that share only their `first` samples.
///
/// A test is a finding by the most extreme test of each shared sample, or else by Holm's bound on its own p-value, each
/// at its part of the level. Every finding leaves fewer tests for both, which keeps the level (Goeman and Solari 2010).
pub fn corrected_in_rounds(tests: &[&Test], first: usize) -> Vec<f64> {
    let columns: Vec<Vec<f64>> =
        tests.iter().map(|test| extremities(test.observed, &test.values[..first], into_tail)).collect();
    let (mut left, mut adjusted, mut least) = (Vec::from_iter(0..tests.len()), vec![1.0; tests.len()], 0.0);
    while !left.is_empty() {
        let most_extreme = |row: usize| left.iter().map(|&test| columns[test][row]).fold(f64::MIN, f64::max);
        let largest: Vec<f64> = (0..=first).map(most_extreme).collect();
        let level = |&test: &usize| {
            let reached = largest.iter().filter(|&&other| other >= columns[test][0]).count();
            let by_largest = FIRST_ROUND_PARTS * reached as f64 / largest.len() as f64;
            let by_holm = tests[test].p * left.len() as f64 / (1.0 - FIRST_ROUND_PARTS.recip());
            if left.len() == 1 { tests[test].p } else { by_largest.min(by_holm).clamp(tests[test].p, 1.0) }
        };
        let (place, level) =
            left.iter().map(level).enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).expect("one is left");
        least = level.max(least);
        adjusted[left.remove(place)] = least;
    }
    adjusted
}

/// How extreme the network is, and then each sample, among them all. NaN where the value is undefined.
///
/// `distance` is given the values, ascending. What it gives for any two must differ by less than 1.
fn extremities<D: Fn(f64) -> f64>(observed: f64, samples: &[f64], distance: impl Fn(Vec<f64>) -> D) -> Vec<f64> {
    let all: Vec<f64> = [observed].into_iter().chain(samples.iter().copied()).collect();
    let sorted = sorted_defined(&all);
    let tie_break = distance(sorted.clone());
    let extremity = |&value: &f64| {
        let as_low = sorted.partition_point(|&other| other <= value + slack(value));
        let as_high = sorted.len() - sorted.partition_point(|&other| other < value - slack(value));
        (tie_break(value) - as_low.min(as_high) as f64) / sorted.len() as f64
    };
    all.iter().map(|value| if value.is_nan() { f64::NAN } else { extremity(value) }).collect()
}

/// How far a value lies from the mean. None lies √count standard deviations from it.
fn from_mean(values: Vec<f64>) -> impl Fn(f64) -> f64 {
    let (mean, farthest) = (stats::mean(&values), stats::std(&values) * (values.len() as f64).sqrt());
    move |value| ratio((value - mean).abs(), farthest)
}

/// How far a value lies into its own tail. That is noisier than [`from_mean`], but it settles in the first round a value
/// beyond the short side of a skewed null, which would otherwise draw hundreds of samples more.
fn into_tail(mut ascending: Vec<f64>) -> impl Fn(f64) -> f64 {
    let lower = Tail::of(&ascending.iter().map(|value| -value).collect::<Vec<_>>());
    let median = stats::quantile(&ascending, 0.5);
    ascending.reverse();
    let upper = Tail::of(&ascending);
    move |value| if value < median { lower.depth(-value) } else { upper.depth(value) }
}

/// The highest of some values.
struct Tail {
    /// The next value below them, if there is one.
    base: f64,
    /// Their mean excess over the base. The highest is left out, so that it does not hide itself.
    scale: f64,
}

impl Tail {
    fn of(descending: &[f64]) -> Self {
        let last = (descending.len() / TAIL).max(TAIL).min(descending.len() / 2);
        let lowest = descending[last];
        let base = descending[last..].iter().copied().find(|&value| value < lowest - slack(lowest)).unwrap_or(lowest);
        let excesses: Vec<f64> = descending[1..=last].iter().map(|value| value - base).collect();
        Self { base, scale: stats::mean(&excesses).max(slack(base)) }
    }

    /// Rises with how many scales a value lies above the base, and spans less than one rank.
    fn depth(&self, value: f64) -> f64 {
        (value - self.base).atan2(self.scale) / TAU
    }
}
