//! Trophic levels, by the definition that needs no basal nodes (MacKay, Johnson and Sansom 2020).

use super::laplacian;
use crate::base::stats::ratio;
use crate::graph::{Components, Node};
use crate::{Context, Graph, Result};

/// The error that is left in the climb of an arc, for levels that are shown and for a null sample's incoherence.
const PRECISE: f64 = 1e-11;
const ROUGH: f64 = 1e-4;
/// Levels are rounded to this many parts of one, so that whole levels come out whole.
const PARTS: f64 = 1e8;

/// The levels that bring the arcs, by least squares, nearest to climbing one level each.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Levels {
    /// Each node's level. The lowest in each weak component is 0.
    pub of_node: Vec<f64>,
    /// F0, the mean of (climb - 1)² over the arcs: 0 if all climb one level, and 1 if all nodes are level.
    pub incoherence: f64,
}

impl Levels {
    /// How many whole levels the nodes span, from 0 up to the one nearest to the highest.
    pub fn count(&self) -> usize {
        self.of_node.iter().copied().fold(0.0, f64::max).round() as usize + 1
    }
}

/// Each node's trophic level, in near-linear time. An edge counts as an arc each way.
///
/// ```
/// # use topotype::{Context, Graph, algo::trophic};
/// # let context = Context::default();
/// let food_chain = Graph::from_edges(3, &[[0, 1], [1, 2]], true, &context)?;
/// let levels = trophic::levels(&food_chain, &context)?;
/// assert_eq!((levels.of_node, levels.incoherence), (vec![0.0, 1.0, 2.0], 0.0));
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn levels(graph: &Graph, context: &Context) -> Result<Levels> {
    let mut of_node = heights(graph, PRECISE, context)?;
    for members in Components::of(graph.adjacency()).iter() {
        let lowest = members.iter().map(|&node| of_node[node as usize]).fold(f64::INFINITY, f64::min);
        for &node in members {
            of_node[node as usize] = ((of_node[node as usize] - lowest) * PARTS).round() / PARTS;
        }
    }
    Ok(Levels { incoherence: incoherence(graph, &of_node), of_node })
}

/// The incoherence to about six decimals, in half the time.
pub(crate) fn rough_incoherence(graph: &Graph, context: &Context) -> Result<f64> {
    Ok(incoherence(graph, &heights(graph, ROUGH, context)?))
}

/// The levels, each component's off by some constant.
fn heights(graph: &Graph, tolerance: f64, context: &Context) -> Result<Vec<f64>> {
    let Some(arcs) = graph.arcs() else { return Ok(vec![0.0; graph.node_count()]) };
    let surplus = arcs.inward.degrees().zip(arcs.outward.degrees()).map(|(into, from)| into as f64 - from as f64);
    // A mutual pair weighs double in the Laplacian.
    let weight = |u: Node, v: Node| f32::from(1 + u8::from(arcs.outward.contains(u, v) && arcs.inward.contains(u, v)));
    let weights = match graph.edge_count() == graph.adjacency().edge_count() {
        true => vec![1.0; graph.adjacency().entry_count()],
        false => graph.adjacency().entries().map(|[u, v]| weight(u, v)).collect(),
    };
    laplacian::solve(graph.adjacency(), &weights, surplus.collect(), tolerance, context)
}

fn incoherence(graph: &Graph, levels: &[f64]) -> f64 {
    let misses = graph.edges().map(|[tail, head]| (levels[head as usize] - levels[tail as usize] - 1.0).powi(2));
    ratio(misses.sum(), graph.edge_count() as f64)
}
