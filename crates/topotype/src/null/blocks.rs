//! The degree-corrected block model as a null: the one that fits the network best, or one that was saved.

use rand::RngExt;

use super::{NullModel, Sampler, Tuning};
use crate::algo::block_model::{fit, shuffle};
use crate::base::random::DEFAULT_SEED;
use crate::generate::block_model::Model;
use crate::graph::{Need, Needs};
use crate::{Context, Graph, Result, option, refuse};

const CONSERVATIVE: &str = "Tests against blocks that were fitted to the same network are conservative.";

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
        Ok(sampler.warning_if(true, CONSERVATIVE))
    }
}

pub struct SavedBlocks<'a> {
    pub name: &'a str,
    pub model: &'a Model,
}

impl NullModel for SavedBlocks<'_> {
    fn description(&self) -> String {
        format!("networks with the degrees, and the numbers of edges between blocks, of the block model {}", self.name)
    }

    fn needs(&self) -> Needs {
        let need = |has: bool| if has { Need::Required } else { Need::Ignored };
        Needs { direction: need(self.model.is_directed()), modes: need(self.model.is_two_mode()), ..Needs::EDGES }
    }

    fn check(&self, graph: &Graph) -> Result<()> {
        if self.model.nodes_in(graph).is_none() {
            refuse!(
                "{} is a block model of other nodes; to fit one to this network, give {} the name blocks",
                self.name,
                option("null")
            );
        }
        Ok(())
    }

    fn prepare(&self, graph: &Graph, _: Tuning, _: &Context) -> Result<Sampler> {
        let (model, nodes) = (self.model.clone(), self.model.nodes_in(graph).unwrap_or_default());
        let sampler = Sampler::new(move |rng, context| {
            let sample = model.sample(rng.random(), context)?;
            let edges: Vec<_> = sample.edges().map(|ends| ends.map(|end| nodes[end as usize])).collect();
            Graph::from_edges(nodes.len(), &edges, model.is_directed(), context)
        });
        Ok(sampler.warning_if(true, CONSERVATIVE))
    }
}
