//! The `degree-reciprocity` null: it keeps each node's arcs in, its arcs out, and how many of them are returned.

use super::degree::swapping;
use super::swap::{MutualChain, sufficient_arc_trials};
use super::{NullModel, Sampler, Tuning};
use crate::graph::{Need, Needs};
use crate::{Context, Graph, Result};

pub struct DegreeAndReciprocity;

impl NullModel for DegreeAndReciprocity {
    fn description(&self) -> String {
        "rewirings that keep each node's in-degree, out-degree and number of returned arcs, and any two modes"
            .to_owned()
    }

    fn needs(&self) -> Needs {
        Needs { direction: Need::Required, modes: Need::IfPresent, ..Needs::EDGES }
    }

    fn prepare(&self, graph: &Graph, tuning: Tuning, context: &Context) -> Result<Sampler> {
        let arcs = graph.arcs().expect("the view requires direction");
        let swaps = tuning.swaps.map_or_else(|| sufficient_arc_trials(arcs, graph.sides(), context), Ok)?;
        let (chain, graph) = (MutualChain::new(arcs, graph.sides()), graph.clone());
        let sampler = Sampler::new(move |rng, context| {
            let arcs = chain.rewired(graph.arcs().expect("the view requires direction"), swaps, rng, context)?;
            Ok(Graph::from_distinct_arcs(graph.node_count(), &arcs))
        });
        Ok(swapping(sampler, swaps))
    }
}
