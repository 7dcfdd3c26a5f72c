//! What a measure finds on one graph.

use super::value::{Uncertainty, Value};
use crate::algo::sample::mean_and_error;
use crate::base::stats::{self, ratio};

/// Places among a measure's four values.
pub(super) const MEAN: usize = 2;
pub(super) const STD: usize = 3;

/// One measure's findings.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    /// The least, greatest, mean and standard deviation; for a measure of the whole network, just the first.
    pub values: [Value; 4],
    /// Each node's value, in the graph's order; NaN where it is undefined or the node was not sampled.
    pub per_node: Vec<f64>,
    /// Whether those are whole numbers.
    pub are_counts: bool,
    /// Whether those are estimates.
    pub are_estimates: bool,
    /// Whether the values are uncertain by their nature, and not through a sample of sources.
    pub is_random: bool,
}

impl Findings {
    /// One number for the whole network; NaN if it is undefined.
    pub(super) fn of_network(value: impl Into<Value>) -> Self {
        Self { values: [value.into(); 4], ..Self::default() }
    }

    /// One number from a random search or simulation, which another seed would change.
    pub(super) fn of_random_run(number: f64, uncertainty: Uncertainty) -> Self {
        Self { is_random: true, ..Self::of_network(Value { number, uncertainty: Some(uncertainty) }) }
    }

    /// A number for each node. Those that are NaN are left out of the four statistics.
    pub(super) fn of_nodes(values: impl IntoIterator<Item = f64>) -> Self {
        let per_node: Vec<f64> = values.into_iter().collect();
        let values = if per_node.iter().fold(false, |any, value| any | value.is_nan()) {
            let defined: Vec<f64> = per_node.iter().copied().filter(|value| !value.is_nan()).collect();
            over_nodes(&defined, defined.len())
        } else {
            over_nodes(&per_node, per_node.len())
        };
        Self { values, per_node, ..Self::default() }
    }

    /// Betweenness, from each node's scores over the pairs that begin in each half of a sample, and the halves' sizes.
    pub(super) fn of_sampled_betweenness([first, second]: [&[f64]; 2], sizes: [usize; 2]) -> Self {
        let (nodes, [first_size, second_size]) = (first.len() as f64, sizes.map(|size| size as f64));
        let (scale, drawn) = (ratio(nodes, (nodes - 1.0) * (nodes - 2.0)), first_size + second_size);
        let mut found = Self::of_nodes(first.iter().zip(second).map(|(a, b)| (a + b) * scale / drawn));
        // Sampling noise widens the spread of the estimates; the gap between the two halves measures it.
        let gaps: Vec<f64> =
            first.iter().zip(second).map(|(a, b)| (a / first_size - b / second_size) * scale).collect();
        let noise = stats::std(&gaps).powi(2) * first_size * second_size / (drawn * drawn) * (1.0 - drawn / nodes);
        found.values[STD].number = (found.values[STD].number.powi(2) - noise).max(0.0).sqrt();
        Self { values: found.values.map(|value| Value::estimate(value.number, None)), are_estimates: true, ..found }
    }

    /// The share of nodes in some part, from a 1 for each that is and a 0 for each that is not.
    pub(super) fn of_members(marks: Vec<f64>) -> Self {
        let share = Self::of_network(stats::mean(&marks));
        Self { per_node: marks, are_counts: true, ..share }
    }

    /// The same findings, with each node's value shown as a whole number.
    pub(super) fn counted(self) -> Self {
        Self { are_counts: true, ..self }
    }
}

/// The least, greatest, mean and standard deviation over `nodes` nodes, from the `values` of all or a sample of them.
pub(super) fn over_nodes(values: &[f64], nodes: usize) -> [Value; 4] {
    if values.is_empty() {
        return [Value::exact(f64::NAN); 4];
    }
    let least = fold_in_lanes(values, f64::INFINITY, |value| value, |a, b| if b < a { b } else { a });
    let greatest = fold_in_lanes(values, f64::NEG_INFINITY, |value| value, |a, b| if b > a { b } else { a });
    if values.len() == nodes {
        let sum = fold_in_lanes(values, 0.0, |value| value, |a, b| a + b);
        // With the clamp, equal values have exactly their own mean, and no spread.
        let mean = (sum / nodes as f64).clamp(least, greatest);
        let squares = fold_in_lanes(values, 0.0, |value| (value - mean).powi(2), |a, b| a + b);
        return [least, greatest, mean, (squares / nodes as f64).sqrt()].map(Value::exact);
    }
    let (mean, error) = mean_and_error(values, nodes);
    let spread = stats::sample_std(values) * (1.0 - 1.0 / nodes as f64).sqrt();
    let squares: Vec<f64> = values.iter().map(|value| (value - mean).powi(2)).collect();
    [
        Value { number: least, uncertainty: Some(Uncertainty::UpperBound) },
        Value { number: greatest, uncertainty: Some(Uncertainty::LowerBound) },
        Value::estimate(mean, Some(error)),
        Value::estimate(spread, Some(ratio(mean_and_error(&squares, nodes).1, 2.0 * spread))),
    ]
}

/// Joins each value's `term` to one of several running results, so that no step waits for the last.
fn fold_in_lanes(values: &[f64], start: f64, term: impl Fn(f64) -> f64, join: impl Fn(f64, f64) -> f64) -> f64 {
    let ((chunks, rest), mut lanes) = (values.as_chunks::<8>(), [start; 8]);
    for chunk in chunks {
        lanes.iter_mut().zip(chunk).for_each(|(lane, &value)| *lane = join(*lane, term(value)));
    }
    lanes.into_iter().chain(rest.iter().map(|&value| term(value))).fold(start, join)
}
