//! The k-core: the largest subgraph in which every node has at least k neighbours (Seidman 1983).

use crate::graph::{Adjacency, Node};

/// Each node's core number: the largest k whose k-core holds it.
///
/// Nodes are peeled off in order of the degree that they have left (Batagelj and Zaversnik 2003). A node is looked at
/// once for each level up to its own, which is at most its degree, so the cost is O(n + m).
///
/// ```
/// # use topotype::{Context, Graph, algo::k_core};
/// # let context = Context::default();
/// let graph = Graph::from_edges(4, &[[0, 1], [1, 2], [0, 2], [2, 3]], false, &context)?;
/// assert_eq!(k_core::core_numbers(graph.adjacency()), [2, 2, 2, 1]);
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn core_numbers(adjacency: &Adjacency) -> Vec<u32> {
    let mut degrees: Vec<_> = adjacency.degrees().map(|degree| degree as u32).collect();
    let (mut left, mut peeled): (Vec<_>, Vec<Node>) = (adjacency.nodes().collect(), Vec::new());
    while let Some(level) = left.iter().map(|&u| degrees[u as usize]).min() {
        peeled.extend(left.iter().filter(|&&u| degrees[u as usize] == level));
        while let Some(u) = peeled.pop() {
            for &v in adjacency.neighbors(u) {
                let before = degrees[v as usize];
                degrees[v as usize] -= u32::from(before > level);
                peeled.extend((before == level + 1).then_some(v));
            }
        }
        left.retain(|&u| degrees[u as usize] > level);
    }
    degrees
}
