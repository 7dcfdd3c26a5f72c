//! The tail of a degree distribution.

use crate::figure::{Axis, Plot};

/// An empty plot for tails.
pub(crate) fn tail_plot() -> Plot {
    Plot::new(Axis::log("degree"), Axis::log("share of nodes with at least this"))
}

/// The share of nodes with each degree or more, at up to a few hundred of the degrees that occur.
pub(crate) fn degree_tail(degrees: impl Iterator<Item = usize>) -> Vec<[f64; 2]> {
    let mut counts = Vec::new();
    for degree in degrees {
        counts.resize(counts.len().max(degree + 1), 0usize);
        counts[degree] += 1;
    }
    let nodes: usize = counts.iter().sum();
    let (mut left, mut points) = (nodes, Vec::<[f64; 2]>::new());
    for (degree, count) in counts.into_iter().enumerate().filter(|&(_, count)| count > 0) {
        let point = [degree as f64, left as f64 / nodes as f64];
        let apart = points.last().is_none_or(|last| point[0] > 1.03 * last[0] || point[1] < 0.9 * last[1]);
        points.extend((apart || left == count).then_some(point));
        left -= count;
    }
    points
}

/// The tail of a Poisson distribution without its zeros, down to a share of `floor`.
pub(crate) fn poisson_tail(mean: f64, floor: f64) -> Vec<[f64; 2]> {
    let (mut log_probability, mut left, mut points) = (-mean, 1.0 - (-mean).exp(), Vec::new());
    let whole = left;
    for degree in (1..).map(f64::from) {
        if left < floor * whole / 2.0 {
            break;
        }
        points.extend((left < 0.9999 * whole || degree >= mean / 2.0).then_some([degree, left / whole]));
        log_probability += (mean / degree).ln();
        left -= log_probability.exp().max(f64::from(degree > mean) * 1e-12);
    }
    points
}
