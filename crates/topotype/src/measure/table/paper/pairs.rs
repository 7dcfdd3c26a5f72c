//! Statistics of the distances between all reachable pairs.

use crate::algo::distances::Reach;
use crate::algo::sample::mean_and_error;
use crate::base::stats::ratio;
use crate::measure::value::{Uncertainty, Value};

/// The least, greatest, mean and standard deviation, from the `reach` of all or a sample of `nodes` nodes.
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
        Value { number: greatest.into(), uncertainty: Some(Uncertainty::LowerBound) },
        Value::estimate(mean, mean_error),
        Value::estimate(variance.sqrt(), variance_error.map(|error| ratio(error, 2.0 * variance.sqrt()))),
    ]
}
