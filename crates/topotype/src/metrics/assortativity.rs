//! Whether like degrees are tied.

use crate::base::stats::ratio;
use crate::graph::Adjacency;

/// Pearson's correlation of the degrees at the two ends of an edge (Newman 2002); 0 where all ends are alike.
pub fn assortativity(ties: &Adjacency) -> f64 {
    let squares: f64 = ties.degrees().map(|degree| (degree * degree) as f64).sum();
    let mean = ratio(squares, ties.entry_count() as f64);
    let (mut covariance, mut variance) = (0.0, 0.0);
    for node in ties.nodes() {
        let degree = ties.degree(node) as f64;
        let around: usize = ties.neighbors(node).iter().map(|&other| ties.degree(other)).sum();
        covariance += (degree - mean) * (around as f64 - degree * mean);
        variance += degree * (degree - mean).powi(2);
    }
    ratio(covariance, variance)
}
