//! The strongest edges of a network that has too many for them to show a shape.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Pattern, are_varied};
use crate::graph::{Direction, Network, Parts, Threshold};
use crate::identify::closest::{FEWEST_NODES, HIGHEST_DENSITY};
use crate::null::modes;
use crate::{Context, Graph, Result};

/// The density at which correlation matrices are most often studied.
const CORRELATION_DENSITY: f64 = 0.1;
/// Any other cut keeps at most this share of the edges.
const MOST_KEPT: f64 = 0.25;

/// How a network was typed from its weights.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Cut {
    /// How many of the strongest edges were kept. The verdict's `evidence` is about these.
    pub edges: usize,
    /// What all the weights show; absent for correlations, two modes, or under 25 nodes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<Pattern>,
    /// The strongest edges, on the network's own nodes.
    #[serde(skip)]
    pub graph: Graph,
}

impl Cut {
    /// Whether the edges of an undirected graph say nothing by themselves, and its user has not cut it.
    pub(in crate::identify) fn is_needed(graph: &Graph) -> bool {
        let is_dense = || {
            let nodes = joined_nodes(graph);
            let density = graph.adjacency().entry_count() as f64 / (nodes * nodes.saturating_sub(1)) as f64;
            nodes >= FEWEST_NODES && density > HIGHEST_DENSITY && modes::sides(graph).is_none() && are_varied(graph)
        };
        graph.is_weighted() && !graph.threshold().is_set() && (is_full_matrix(graph) || is_dense())
    }

    /// Cuts a graph that needs it, or refuses weights that cannot be ranked.
    pub(in crate::identify) fn of(graph: &Graph, seed: u64, context: &Context) -> Result<Self> {
        let at = |density| Threshold { density: Some(density), ..Threshold::default() };
        if let Some(origin) = graph.origin().filter(|origin| origin.network.is_correlation()) {
            let graph = origin.network.graph(&at(CORRELATION_DENSITY), context)?;
            return Ok(Self { edges: graph.edge_count(), pattern: None, graph });
        }
        graph.require_finite_weights()?;
        let (weights, nodes) = (graph.edge_strengths(), joined_nodes(graph));
        let has_pattern = nodes >= FEWEST_NODES && graph.sides().is_none();
        let pattern = has_pattern.then(|| Pattern::of(graph, &weights, seed, context)).transpose()?;
        let parts = Parts {
            nodes: graph.node_count(),
            pairs: graph.edges().collect(),
            weights: Some(weights),
            sides: graph.sides().map(Vec::from),
            ..Parts::default()
        };
        let network = Arc::new(Network::declared(parts, Direction::Undirected, Some(false), context)?);
        // A mean degree of 2 ln n is twice what holds a random graph together. An even one lets a ring show.
        let wanted = (nodes as f64 * (nodes as f64).ln().round()).min(MOST_KEPT * graph.edge_count() as f64);
        let graph = network.graph(&at(wanted / network.possible_pairs()), context)?.with_nodes_of(graph)?;
        Ok(Self { edges: graph.edge_count(), pattern, graph })
    }
}

/// Whether it is a correlation matrix, or nearly every pair has a weight.
fn is_full_matrix(graph: &Graph) -> bool {
    graph.origin().is_some_and(|origin| origin.network.needs_threshold())
}

fn joined_nodes(graph: &Graph) -> usize {
    graph.adjacency().degrees().filter(|&degree| degree > 0).count()
}
