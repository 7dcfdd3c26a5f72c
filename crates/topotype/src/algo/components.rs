//! Connected components, weak and strong.

use super::condensation::Condensation;
use super::layout::Layout;
use crate::graph::{Adjacency, Components};
use crate::{Context, Graph, Result};

/// The sets of nodes that paths join, whatever their direction. Breadth-first search finds them in O(n + m).
///
/// ```
/// # use topotype::{Context, Graph, algo::components};
/// # let context = Context::default();
/// let graph = Graph::from_edges(3, &[[0, 1]], false, &context)?;
/// assert_eq!(components::connected(graph.adjacency()).largest(), [0, 1]);
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn connected(adjacency: &Adjacency) -> Components {
    Components::of(adjacency)
}

/// A graph's strong components, numbered so that no arc leads to a lower number.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StrongComponents {
    /// Each node's component.
    pub of_node: Vec<u32>,
    /// How many nodes each component has.
    pub sizes: Vec<u32>,
}

/// The sets of nodes that all reach each other along arcs. Kosaraju's two searches (Sharir 1981) take O(n + m).
///
/// ```
/// # use topotype::{Context, Graph, algo::components};
/// # let context = Context::default();
/// let graph = Graph::from_edges(3, &[[0, 1], [1, 0], [1, 2]], true, &context)?;
/// assert_eq!(components::strong(&graph, &context)?.of_node, [0, 0, 1]);
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn strong(graph: &Graph, context: &Context) -> Result<StrongComponents> {
    let layout = Layout::of(graph, context)?;
    let Condensation { of_node, sizes, .. } = Condensation::new(&layout, layout.steps(), context)?;
    Ok(StrongComponents { of_node: layout.restore(of_node), sizes })
}
