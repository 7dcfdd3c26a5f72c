//! Whether like nodes are joined.

use crate::base::stats::ratio;
use crate::graph::{Adjacency, Node};

/// A sum of squares below this is only the rounding of the mean.
const ROUNDING: f64 = 1e-9;

/// Pearson's correlation of the degrees at the two ends of an edge (Newman 2002); 0 where all ends are alike.
///
/// It takes O(n + m).
///
/// ```
/// # use topotype::{Context, Graph, algo::assortativity};
/// # let context = Context::default();
/// let graph = Graph::from_edges(3, &[[0, 1], [1, 2]], false, &context)?;
/// assert_eq!(assortativity::assortativity(graph.adjacency()), -1.0);
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn assortativity(adjacency: &Adjacency) -> f64 {
    end_correlation(adjacency, |node| adjacency.degree(node) as f64)
}

/// The same for any value of the nodes.
pub fn end_correlation(adjacency: &Adjacency, value: impl Fn(Node) -> f64) -> f64 {
    let total: f64 = adjacency.nodes().map(|node| adjacency.degree(node) as f64 * value(node)).sum();
    let mean = ratio(total, adjacency.entry_count() as f64);
    let (mut covariance, mut variance) = (0.0, 0.0);
    for node in adjacency.nodes() {
        let (degree, off) = (adjacency.degree(node) as f64, value(node) - mean);
        let around: f64 = adjacency.neighbors(node).iter().map(|&other| value(other)).sum();
        covariance += off * (around - degree * mean);
        variance += degree * off.powi(2);
    }
    if variance > ROUNDING { covariance / variance } else { 0.0 }
}
