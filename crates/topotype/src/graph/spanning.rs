//! The strongest edges that hold a network together.

use super::Node;
use crate::base::disjoint_sets::DisjointSets;

/// Whether each edge is in a maximum spanning forest, by Kruskal's method. Direction is set aside.
///
/// Equal strengths can leave a choice of forests. An edge then counts if it is in any of them, so that the order of
/// the nodes never matters. An edge of unknown strength (NaN) is in none.
pub(crate) fn in_spanning_forest(nodes: usize, edges: &[([Node; 2], f64)]) -> Vec<bool> {
    let mut order: Vec<_> =
        edges.iter().map(|edge| edge.1).zip(0..).filter(|(strength, _)| !strength.is_nan()).collect();
    order.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    let (mut forest, mut chosen) = (DisjointSets::new(nodes), vec![false; edges.len()]);
    let mut trees = nodes;
    for equal in order.chunk_by(|a, b| a.0 == b.0) {
        for &(_, edge) in equal {
            let [first, second] = edges[edge].0.map(|end| forest.root(end));
            chosen[edge] = first != second;
        }
        trees -= equal.iter().filter(|&&(_, edge)| forest.join(edges[edge].0)).count();
        if trees == 1 {
            break;
        }
    }
    chosen
}
