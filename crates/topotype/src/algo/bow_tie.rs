//! The bow-tie: where each node lies in relation to the largest strong component (Broder et al. 2000).

use super::components::strong;
use crate::base::text::known_by_name;
use crate::graph::{Node, Rows};
use crate::{Context, Graph, Result};

/// A part of the bow-tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// The largest strong component; of equal ones, that with the first node.
    Core,
    /// The other nodes that reach the core.
    In,
    /// The other nodes that the core reaches.
    Out,
    /// The nodes on paths from `In` to `Out` that miss the core.
    Tubes,
    /// The rest of the core's weak component.
    Tendrils,
    /// The other weak components.
    Disconnected,
}

impl Part {
    /// Every part.
    pub const ALL: [Self; 6] = [Self::Core, Self::In, Self::Out, Self::Tubes, Self::Tendrils, Self::Disconnected];

    /// The public name, such as `core`.
    pub fn name(self) -> &'static str {
        ["core", "in", "out", "tubes", "tendrils", "disconnected"][self as usize]
    }

    /// The share of these nodes that are in this part.
    pub fn share(self, of_node: &[Self]) -> f64 {
        of_node.iter().filter(|&&part| part == self).count() as f64 / of_node.len() as f64
    }
}

known_by_name!(Part, "part of the bow-tie");

/// Each node's part, in O(n + m). `None` if the graph has no cycle of arcs, and so no core.
///
/// ```
/// # use topotype::{Context, Graph, algo::bow_tie::{Part, parts}};
/// # let context = Context::default();
/// let graph = Graph::from_edges(4, &[[0, 1], [1, 2], [2, 1], [2, 3]], true, &context)?;
/// assert_eq!(parts(&graph, &context)?, Some(vec![Part::In, Part::Core, Part::Core, Part::Out]));
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn parts(graph: &Graph, context: &Context) -> Result<Option<Vec<Part>>> {
    let (components, adjacency) = (strong(graph, context)?, graph.adjacency().rows());
    let size = |&node: &Node| components.sizes[components.of_node[node as usize] as usize];
    let Some(root) = adjacency.nodes().rev().max_by_key(size).filter(|root| size(root) > 1) else { return Ok(None) };
    let (outward, inward) = graph.arcs().map_or((adjacency, adjacency), |arcs| (&arcs.outward, &arcs.inward));
    let [after, before, joined] = [outward, inward, adjacency].map(|rows| reached(rows, vec![root]));
    let marked = |marks: &[bool]| adjacency.nodes().filter(|&node| marks[node as usize]).collect();
    let (from_in, to_out) = (reached(outward, marked(&before)), reached(inward, marked(&after)));
    let part = |node: usize| match (before[node], after[node]) {
        (true, true) => Part::Core,
        (true, false) => Part::In,
        (false, true) => Part::Out,
        _ if from_in[node] && to_out[node] => Part::Tubes,
        _ if joined[node] => Part::Tendrils,
        _ => Part::Disconnected,
    };
    Ok(Some((0..graph.node_count()).map(part).collect()))
}

/// Whether each node is one of the `sources`, or is reached from one along the rows.
fn reached(rows: &Rows, mut sources: Vec<Node>) -> Vec<bool> {
    let mut is_reached = vec![false; rows.node_count()];
    sources.iter().for_each(|&node| is_reached[node as usize] = true);
    while let Some(node) = sources.pop() {
        let neighbors = rows.neighbors(node).iter();
        sources.extend(neighbors.filter(|&&next| !std::mem::replace(&mut is_reached[next as usize], true)));
    }
    is_reached
}
