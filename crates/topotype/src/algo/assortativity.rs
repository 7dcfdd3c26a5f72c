//! Whether like nodes are joined.

use crate::base::stats::{ratio, tally};
use crate::graph::{Adjacency, Node};

/// A spread below this share of the mean is only the rounding of that.
const ROUNDING: f64 = 1e-12;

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
        let around: f64 = adjacency.neighbors(node).iter().map(|&other| value(other) - mean).sum();
        covariance += off * around;
        variance += degree * off.powi(2);
    }
    let noise = adjacency.entry_count() as f64 * (ROUNDING * mean).powi(2);
    if variance > noise { covariance / variance } else { 0.0 }
}

/// Newman's (2003) assortativity of the nodes' categories, which are numbered from 0: 1 if edges join only like to like.
pub fn of_categories(edges: &[[Node; 2]], categories: &[u32]) -> f64 {
    let ends = tally(edges.as_flattened().iter().map(|&end| categories[end as usize] as usize));
    let expected: f64 = ends.iter().map(|&count| (count as f64 / (2 * edges.len()) as f64).powi(2)).sum();
    let alike = edges.iter().filter(|&&[u, v]| categories[u as usize] == categories[v as usize]).count();
    ratio(ratio(alike as f64, edges.len() as f64) - expected, 1.0 - expected)
}
