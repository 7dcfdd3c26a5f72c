//! The `degree` null: uniform over the simple graphs that have the network's degrees.

use super::swap::{MOST_TRIALS, rewired, rewired_arcs, sufficient_arc_trials, sufficient_trials};
use super::{NullModel, Sampler, Tuning};
use crate::graph::{Need, Needs};
use crate::{Context, Graph, Result, option};

pub struct Degree;

impl NullModel for Degree {
    fn description(&self) -> String {
        "rewirings that keep each node's degree (in and out, if directed) and any two modes".to_owned()
    }

    fn needs(&self) -> Needs {
        Needs { direction: Need::IfPresent, modes: Need::IfPresent, ..Needs::EDGES }
    }

    fn prepare(&self, graph: &Graph, tuning: Tuning, context: &Context) -> Result<Sampler> {
        let swaps = match (tuning.swaps, graph.arcs()) {
            (Some(swaps), _) => swaps,
            (None, Some(arcs)) => sufficient_arc_trials(arcs, graph.sides(), context)?,
            (None, None) => sufficient_trials(graph.adjacency(), graph.sides(), context)?,
        };
        let graph = graph.clone();
        let sampler = Sampler::new(move |rng, context| match graph.arcs() {
            Some(arcs) => {
                let pairs = rewired_arcs(arcs, graph.sides(), swaps, rng, context)?;
                Ok(Graph::from_distinct_arcs(graph.node_count(), &pairs))
            }
            None => Ok(rewired(graph.adjacency(), graph.sides(), swaps as f64, rng, context)?.into()),
        });
        Ok(swapping(sampler, swaps))
    }
}

/// The sampler, marked as making this many swap trials for each edge.
pub(super) fn swapping(mut sampler: Sampler, swaps: usize) -> Sampler {
    sampler.swaps = Some(swaps);
    let unsettled =
        &format!("The swap chain may still remember its start; see whether more {} move the result.", option("swaps"));
    sampler.warning_if(swaps == MOST_TRIALS, unsettled)
}
