//! The Louvain method on weights, which are rounded to whole numbers so that the same exact search serves.

use super::level::Level;
use super::louvain_from;
use super::partition::Partition;
use super::search::search;
use super::two_mode::directed_louvain;
use crate::base::random::Rng;
use crate::{Context, Graph, Result};

/// One run of the Louvain method on the strengths of the undirected view (Newman 2004). Their unit does not matter.
///
/// The search sees rounded strengths, but the modularity is that of the true ones.
pub fn weighted_louvain(graph: &Graph, rng: &mut Rng, context: &Context) -> Result<Partition> {
    graph.require_positive_weights()?;
    let (adjacency, kind) = (graph.adjacency(), graph.weight_kind());
    let Some(weights) = graph.neighbor_weights().filter(|weights| !weights.is_empty()) else {
        return louvain_from(adjacency, rng, context);
    };
    // Over the largest first, so that the sum cannot overflow.
    let largest = weights.iter().map(|&weight| kind.strength(weight)).fold(0.0, f64::max);
    let mut shares: Vec<f64> = weights.iter().map(|&weight| kind.strength(weight) / largest).collect();
    let total: f64 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);

    let network = Level::weighted(adjacency, &shares);
    let Partition { of_node, count, .. } = search(&network, adjacency.nodes().collect(), None, rng, context)?;
    let (mut volumes, mut within) = (vec![0.0; count], 0.0);
    for ([u, v], share) in adjacency.entries().zip(shares) {
        volumes[of_node[u as usize] as usize] += share;
        within += if of_node[u as usize] == of_node[v as usize] { share } else { 0.0 };
    }
    let concentration: f64 = volumes.iter().map(|volume| volume * volume).sum();
    Ok(Partition { of_node, count, modularity: within - concentration, concentration })
}

/// Like [`weighted_louvain`], but a directed graph's modularity is Leicht and Newman's, which keeps its arcs apart.
pub fn weighted_louvain_of_arcs(graph: &Graph, rng: &mut Rng, context: &Context) -> Result<Partition> {
    graph.require_positive_weights()?;
    directed_louvain(graph, rng, context)?.map_or_else(|| weighted_louvain(graph, rng, context), Ok)
}
