//! From values for nodes and pairs to the metrics' own values, exact or estimated.

use super::sample::Doubt;
use crate::algo::distances::Reach;
use crate::algo::sample::mean_and_error;
use crate::base::stats::{self, ratio};

/// Places among a family's four values.
pub(super) const MEAN: usize = 2;
pub(super) const STD: usize = 3;

/// A metric's value, and how far to trust it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Value {
    pub number: f64,
    pub doubt: Option<Doubt>,
}

impl Value {
    pub fn exact(number: f64) -> Self {
        Self { number, doubt: None }
    }

    pub fn estimate(number: f64, standard_error: Option<f64>) -> Self {
        Self { number, doubt: Some(Doubt::Estimate { standard_error }) }
    }

    pub fn standard_error(self) -> Option<f64> {
        self.doubt.and_then(Doubt::standard_error)
    }
}

/// The least, greatest, mean and standard deviation over `nodes` nodes, from the `values` of all or a sample of them.
pub(super) fn over_nodes(values: &[f64], nodes: usize) -> [Value; 4] {
    let least = values.iter().copied().fold(f64::INFINITY, f64::min);
    let greatest = values.iter().copied().fold(0.0, f64::max);
    if values.len() == nodes {
        return [least, greatest, stats::mean(values).clamp(least, greatest), stats::std(values)].map(Value::exact);
    }
    let (mean, error) = mean_and_error(values, nodes);
    let spread = stats::sample_std(values) * (1.0 - 1.0 / nodes as f64).sqrt();
    let squares: Vec<f64> = values.iter().map(|value| (value - mean).powi(2)).collect();
    [
        Value { number: least, doubt: Some(Doubt::UpperBound) },
        Value { number: greatest, doubt: Some(Doubt::LowerBound) },
        Value::estimate(mean, Some(error)),
        Value::estimate(spread, Some(ratio(mean_and_error(&squares, nodes).1, 2.0 * spread))),
    ]
}

/// The same four over the distances of reachable pairs, from the `reach` of all or a sample of `nodes` nodes.
pub(super) fn over_pairs(reach: &[Reach], nodes: usize, has_edges: bool) -> [Value; 4] {
    let sum = |part: fn(&Reach) -> f64| reach.iter().map(part).sum::<f64>();
    let pairs = sum(|reach| reach.nodes.into());
    let mean = ratio(sum(|reach| reach.total), pairs);
    let variance = (ratio(sum(|reach| reach.squares), pairs) - mean * mean).max(0.0);
    let (least, greatest) =
        (f64::from(u8::from(has_edges)), reach.iter().map(|reach| reach.farthest).max().unwrap_or(0));
    if reach.len() == nodes {
        return [least, greatest.into(), mean, variance.sqrt()].map(Value::exact);
    }
    // Both are ratios of sums over sources, whose errors come from each source's residual.
    let error = |residual: &dyn Fn(&Reach) -> f64| {
        let residuals: Vec<f64> = reach.iter().map(residual).collect();
        (pairs > 0.0).then(|| mean_and_error(&residuals, nodes).1 * reach.len() as f64 / pairs)
    };
    let mean_error = error(&|reach| reach.total - mean * f64::from(reach.nodes));
    let variance_error =
        error(&|reach| reach.squares - 2.0 * mean * reach.total + (mean * mean - variance) * f64::from(reach.nodes));
    [
        Value::exact(least),
        Value { number: greatest.into(), doubt: Some(Doubt::LowerBound) },
        Value::estimate(mean, mean_error),
        Value::estimate(variance.sqrt(), variance_error.map(|error| ratio(error, 2.0 * variance.sqrt()))),
    ]
}
