//! The statistic by which tests of unlike metrics and nulls are set against one another.
//!
//! It is a value's rank from the nearer end, which treats a skewed or a coarse metric like any other. With many tests,
//! many samples lie beyond all the others in some test, so the distance from the mean breaks ties of rank.

use super::Test;
use super::test::{slack, sorted_defined};
use crate::base::stats::{self, ratio};
use crate::significance::Largest;

/// The tests' p-values, corrected by the most extreme test of each sample.
///
/// Each null's first samples are taken together, and so on. The nulls are independent, so that errs on the safe side.
pub fn corrected(tests: &[&Test]) -> Vec<f64> {
    let columns: Vec<Vec<f64>> = tests.iter().map(|test| extremities(test)).collect();
    let mut largest = Largest::new(&columns.iter().map(|column| column[0]).collect::<Vec<_>>());
    (0..columns.first().map_or(0, Vec::len)).for_each(|row| largest.add(|test| columns[test][row]));
    largest.p_values()
}

/// How extreme the network is, and then each sample, among them all. NaN where the value is undefined.
fn extremities(test: &Test) -> Vec<f64> {
    let all: Vec<f64> = [test.observed].into_iter().chain(test.values.iter().copied()).collect();
    let sorted = sorted_defined(&all);
    let (mean, std, count) = (stats::mean(&sorted), stats::std(&sorted), sorted.len() as f64);
    let extremity = |&value: &f64| {
        let as_low = sorted.partition_point(|&other| other <= value + slack(value));
        let as_high = sorted.len() - sorted.partition_point(|&other| other < value - slack(value));
        // No value lies √count standard deviations from the mean, so this is less than one rank.
        let tie_break = ratio((value - mean).abs(), std * count.sqrt());
        (tie_break - as_low.min(as_high) as f64) / count
    };
    all.iter().map(|value| if value.is_nan() { f64::NAN } else { extremity(value) }).collect()
}
