//! Arithmetic that the models and their priors share.

use std::ops::Range;

/// How many unordered pairs there are.
pub fn pairs_of(nodes: f64) -> f64 {
    (nodes * (nodes - 1.0) / 2.0).max(0.0)
}

/// How many nodes have this many pairs.
pub fn nodes_with(pairs: f64) -> f64 {
    0.5 + (0.25 + 2.0 * pairs).sqrt()
}

/// The probability that gives `wanted` successes in `tries`, or comes nearest.
pub fn probability(wanted: f64, tries: f64) -> f64 {
    if tries > 0.0 { (wanted / tries).clamp(0.0, 1.0) } else { 0.0 }
}

/// The value a `share` of the way from `low` to `high`.
pub fn linear(share: f64, low: f64, high: f64) -> f64 {
    low + share * (high - low)
}

/// The value a `share` of the way from `low` to `high` on a logarithmic scale.
pub fn logarithmic(share: f64, low: f64, high: f64) -> f64 {
    low * (high / low).powf(share)
}

/// Where between `low` and `high` a rising function reaches `target`, to about nine digits.
pub fn solve(target: f64, low: f64, high: f64, rising: impl Fn(f64) -> f64) -> f64 {
    bisect(32, target, low, high, rising)
}

/// The same after only so many halvings, for a function that is costly.
pub fn bisect(halvings: usize, target: f64, mut low: f64, mut high: f64, rising: impl Fn(f64) -> f64) -> f64 {
    for _ in 0..halvings {
        let middle = low.midpoint(high);
        *(if rising(middle) < target { &mut low } else { &mut high }) = middle;
    }
    low.midpoint(high)
}

/// Runs of these sizes, laid end to end from 0.
pub fn runs(sizes: impl IntoIterator<Item = usize>) -> Vec<Range<usize>> {
    let mut end = 0;
    let run = |size| {
        end += size;
        end - size..end
    };
    sizes.into_iter().map(run).collect()
}
