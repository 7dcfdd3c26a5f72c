//! Measures that use the edges' weights. Paths follow arcs, and an edge's length is 1 over its strength.
//!
//! In a graph without weights every edge weighs 1. All but [`strength`] refuse what
//! [`Graph::require_positive_weights`] does.

mod clustering;
mod dependencies;
mod dijkstra;
mod eliminated;
mod lanes;
mod lists;
mod paths;
mod predecessors;
mod reach;

pub use clustering::clustering;
pub(crate) use paths::{Found, Paths};
pub use reach::Reach;

use crate::base::stats::ratio;
use crate::base::text::counted;
use crate::graph::Node;
use crate::{Context, Graph, Result, refuse};

/// Each node's strength: the sum of its edges' strengths, both in and out (Barrat et al. 2004). They may be negative.
pub fn strength(graph: &Graph) -> Result<Vec<f64>> {
    graph.require_finite_weights()?;
    let rows = graph.arcs().map_or(graph.adjacency().rows(), |arcs| &arcs.outward);
    let mut sums = vec![0.0; graph.node_count()];
    for ([from, to], strength) in rows.entries().zip(strengths(graph)) {
        sums[from as usize] += strength;
        if graph.is_directed() {
            sums[to as usize] += strength;
        }
    }
    Ok(sums)
}

/// The distances from each of these sources, or from every node, summed up.
///
/// 32 sources are searched at once in SIMD lanes, in O(n + m) memory. Each takes a few times O(m), and at worst
/// O(m log n).
pub fn reach(graph: &Graph, sources: Option<&[Node]>, context: &Context) -> Result<Vec<Reach>> {
    Ok(search(graph, sources, false, context)?.reach)
}

/// The mean distance over the reachable pairs that begin at these sources, or at any node; 0 if there are none.
///
/// ```
/// # use topotype::{Context, Graph, algo::weighted, graph::WeightKind};
/// # let context = Context::default();
/// let path = Graph::from_edges(3, &[[0, 1], [1, 2]], false, &context)?;
/// let path = path.with_weights(vec![1.0, 0.5], WeightKind::Strength)?;
/// assert_eq!(weighted::mean_distance(&path, None, &context)?, 2.0);
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn mean_distance(graph: &Graph, sources: Option<&[Node]>, context: &Context) -> Result<f64> {
    Ok(mean_of(&reach(graph, sources, context)?))
}

/// The mean distance over the pairs that these sources reach.
pub(crate) fn mean_of(reach: &[Reach]) -> f64 {
    ratio(reach.iter().map(|reach| reach.total).sum(), reach.iter().map(|reach| f64::from(reach.nodes)).sum())
}

/// Each node's share of every ordered pair's shortest paths, summed, over (n - 1)(n - 2) (Brandes 2001).
///
/// Paths whose lengths agree to a relative 1e-10 are equally short. It costs about twice as much as [`reach`].
///
/// ```
/// # use topotype::{Context, Graph, algo::weighted, graph::WeightKind};
/// # let context = Context::default();
/// let triangle = Graph::from_edges(3, &[[0, 1], [0, 2], [1, 2]], false, &context)?;
/// let triangle = triangle.with_weights(vec![0.1, 0.3, 0.2], WeightKind::Length)?;
/// assert_eq!(weighted::betweenness(&triangle, &context)?, [0.0, 0.5, 0.0]);
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn betweenness(graph: &Graph, context: &Context) -> Result<Vec<f64>> {
    Ok(search(graph, None, true, context)?.betweenness())
}

impl Found {
    /// Each node's betweenness, if every node was a source.
    pub fn betweenness(&self) -> Vec<f64> {
        let others = self.scores.len() as f64 - 1.0;
        self.scores.iter().map(|&score| ratio(score, others * (others - 1.0))).collect()
    }
}

fn search(graph: &Graph, sources: Option<&[Node]>, between: bool, context: &Context) -> Result<Found> {
    graph.require_positive_weights()?;
    let sources = sources.map_or_else(|| graph.adjacency().nodes().collect(), Vec::from);
    if let Some(source) = sources.iter().find(|&&source| source as usize >= graph.node_count()) {
        refuse!("the source {source} is beyond the {} numbered from 0", counted(graph.node_count(), "node"));
    }
    Paths::new(graph, sources.len(), context)?.search(&sources, between, &|_| (), context)
}

/// A strength for each outward arc; without direction, for each entry of the adjacency.
fn strengths(graph: &Graph) -> impl Iterator<Item = f64> {
    let (weights, kind) = (graph.arc_weights().or_else(|| graph.neighbor_weights()), graph.weight_kind());
    let count = graph.edge_count() * if graph.is_directed() { 1 } else { 2 };
    (0..count).map(move |entry| weights.map_or(1.0, |weights| kind.strength(weights[entry])))
}
