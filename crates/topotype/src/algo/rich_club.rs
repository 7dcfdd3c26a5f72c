//! Rich clubs: the nodes above each degree, and the edges among them.
//!
//! Every list here has an entry for each k below the largest degree, about the nodes of degree above k.

use crate::base::stats::{ratio, tally};
use crate::graph::Adjacency;

/// The clubs of a network.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clubs {
    /// How many nodes each has.
    pub nodes: Vec<usize>,
    /// How many edges lie among them.
    pub edges: Vec<usize>,
}

/// Counts the nodes and edges of every club, in O(n + m).
///
/// ```
/// # use topotype::{Context, Graph, algo::rich_club};
/// let kite = Graph::from_edges(4, &[[0, 1], [1, 2], [0, 2], [2, 3]], false, &Context::default())?;
/// let clubs = rich_club::clubs(kite.adjacency());
/// assert_eq!((clubs.density(0), clubs.density(1)), (4.0 / 6.0, 1.0));
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn clubs(adjacency: &Adjacency) -> Clubs {
    let mut nodes: Vec<usize> = tally(adjacency.degrees()).into_iter().skip(1).collect();
    (1..nodes.len()).rev().for_each(|k| nodes[k - 1] += nodes[k]);
    Clubs { nodes, edges: totals(adjacency, std::iter::repeat(1.0)).into_iter().map(|count| count as usize).collect() }
}

/// Each club's sum of `values`, which has one for each of the adjacency's edges in their order.
pub fn totals(adjacency: &Adjacency, values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut totals = vec![0.0; adjacency.degrees().max().unwrap_or(0)];
    for ([u, v], value) in adjacency.edges().zip(values) {
        totals[adjacency.degree(u).min(adjacency.degree(v)) - 1] += value;
    }
    (1..totals.len()).rev().for_each(|k| totals[k - 1] += totals[k]);
    totals
}

impl Clubs {
    /// The share of a club's pairs that are joined (Zhou and Mondragón 2004); 0 for a club of one.
    pub fn density(&self, k: usize) -> f64 {
        ratio(2.0 * self.edges[k] as f64, (self.nodes[k] * (self.nodes[k] - 1)) as f64)
    }

    /// The most that each club's edges could weigh: the sum of as many of the strongest `weights`. A club's own weight
    /// over that is the weighted coefficient of Opsahl et al. (2008).
    pub fn greatest_weights(&self, weights: &[f64]) -> Vec<f64> {
        let mut sums = weights.to_vec();
        sums.sort_unstable_by(|a, b| b.total_cmp(a));
        (1..sums.len()).for_each(|count| sums[count] += sums[count - 1]);
        self.edges.iter().map(|&edges| edges.checked_sub(1).map_or(0.0, |last| sums[last])).collect()
    }
}
