//! How many arcs are returned.

use crate::Graph;

/// The share of arcs whose reverse is an arc too: 1 if the graph is undirected, and NaN if it has no edges.
///
/// ```
/// # use topotype::{Context, Graph, algo::reciprocity::reciprocity};
/// let graph = Graph::from_edges(4, &[[0, 1], [1, 0], [1, 2], [2, 3]], true, &Context::default())?;
/// assert_eq!(reciprocity(&graph), 0.5);
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn reciprocity(graph: &Graph) -> f64 {
    let arcs = if graph.is_directed() { graph.edge_count() } else { 2 * graph.edge_count() };
    // A mutual pair is two arcs, but one edge of the undirected view.
    (2 * (arcs - graph.adjacency().edge_count())) as f64 / arcs as f64
}
