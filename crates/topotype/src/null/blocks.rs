//! The `blocks` null: the degree-corrected block model that fits the network best.

use super::{NullModel, Sampler, Tuning};
use crate::algo::block_model::{fit, shuffle};
use crate::base::random::DEFAULT_SEED;
use crate::graph::{Need, Needs};
use crate::{Context, Graph, Result};

pub struct WithinBlocks;

impl NullModel for WithinBlocks {
    fn description(&self) -> String {
        "rewirings that keep each node's degree, and the number of edges between each pair of blocks in the nested \
         degree-corrected block model (Peixoto 2017)"
            .to_owned()
    }

    fn needs(&self) -> Needs {
        Needs { direction: Need::IfPresent, modes: Need::IfPresent, ..Needs::EDGES }
    }

    fn prepare(&self, graph: &Graph, _: Tuning, context: &Context) -> Result<Sampler> {
        let blocks = fit(graph, 1, DEFAULT_SEED, context)?.corrected.levels.swap_remove(0);
        let graph = graph.clone();
        let sampler = Sampler::new(move |rng, context| {
            let mut edges: Vec<_> = graph.edges().collect();
            shuffle(&mut edges, &blocks, graph.is_directed(), rng, context)?;
            Graph::from_edges(graph.node_count(), &edges, graph.is_directed(), context)
        });
        Ok(sampler.warning_if(true, "The blocks were fitted to this network, so tests against them are conservative."))
    }
}
