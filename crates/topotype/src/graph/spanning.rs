//! The strongest edges that hold a network together.

use super::Node;

/// Whether each edge is in a maximum spanning forest, by Kruskal's method. Direction is set aside.
///
/// Equal strengths can leave a choice of forests. An edge then counts if it is in any of them, so that the order of
/// the nodes never matters. An edge of unknown strength (NaN) is in none.
pub(crate) fn in_spanning_forest(nodes: usize, edges: &[([Node; 2], f64)]) -> Vec<bool> {
    let mut order: Vec<_> =
        edges.iter().map(|edge| edge.1).zip(0..).filter(|(strength, _)| !strength.is_nan()).collect();
    order.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    let (mut parents, mut chosen) = (Vec::from_iter(0..nodes), vec![false; edges.len()]);
    let mut trees = nodes;
    for equal in order.chunk_by(|a, b| a.0 == b.0) {
        let roots = |parents: &mut [usize], edge: usize| edges[edge].0.map(|end| root(parents, end as usize));
        for &(_, edge) in equal {
            let [first, second] = roots(&mut parents, edge);
            chosen[edge] = first != second;
        }
        for &(_, edge) in equal {
            let [first, second] = roots(&mut parents, edge);
            parents[first] = second;
            trees -= usize::from(first != second);
        }
        if trees == 1 {
            break;
        }
    }
    chosen
}

fn root(parents: &mut [usize], mut node: usize) -> usize {
    while parents[node] != node {
        parents[node] = parents[parents[node]];
        node = parents[node];
    }
    node
}
