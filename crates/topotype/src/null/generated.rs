//! The generators as nulls: a model or a type matched to the network's size, and a fitted model.

use rand::{Rng as _, RngExt};

use super::orient::oriented;
use super::{NullModel, Sample, Sampler, Tuning};
use crate::base::random::{Rng, stream};
use crate::generate::{MODELS, Model, Spec};
use crate::graph::{Need, Needs};
use crate::{Context, Graph, Result, option, refuse};

/// A model's prior can miss on one draw and suit on the next. One that misses this often at first is left out.
const PROBES: usize = 2;
/// A model that passed its probes is all but sure to match within this many draws.
const MOST_DRAWS: usize = 2000;

/// The models have no direction of their own, so their samples are given the network's share of returned arcs.
const NEEDS: Needs = Needs { direction: Need::IfPresent, ..Needs::EDGES };

/// The model of this name, or else an even mixture of the models of the type of this name.
#[derive(Clone)]
pub struct Matched {
    pub name: String,
}

impl Matched {
    /// Those of its models that can be matched to this graph.
    fn models(&self, graph: &Graph) -> Vec<&'static Model> {
        let named = |model: &&Model| model.name == self.name || model.topology.is_some_and(|of| of.name() == self.name);
        let suits = |model: &&Model| self.parameters(model, graph, PROBES, &mut stream(0, 0)).is_some();
        MODELS.iter().filter(named).filter(suits).collect()
    }

    /// Parameters for the graph's size. A model stands for a type only where its samples are of that type.
    fn parameters(&self, model: &Model, graph: &Graph, draws: usize, rng: &mut Rng) -> Option<Spec> {
        let (nodes, edges, alone) = (graph.node_count(), graph.adjacency().edge_count(), model.name == self.name);
        (0..draws)
            .find_map(|_| if alone { model.sized(nodes, edges, rng).ok() } else { model.matched(nodes, edges, rng) })
    }
}

impl NullModel for Matched {
    fn description(&self) -> String {
        format!(
            "{} networks with the same number of nodes and about as many edges, any other parameters being drawn \
             afresh for each",
            self.name
        )
    }

    fn needs(&self) -> Needs {
        NEEDS
    }

    fn check(&self, graph: &Graph) -> Result<()> {
        if self.models(graph).is_empty() {
            refuse!("the {} null has no network of {}; choose another {}", self.name, graph.summary(), option("null"));
        }
        Ok(())
    }

    fn prepare(&self, graph: &Graph, _: Tuning, _: &Context) -> Result<Sampler> {
        let (null, models, graph) = (self.clone(), self.models(graph), graph.clone());
        let names = if models.len() > 1 { models.iter().map(|model| model.name).collect() } else { Vec::new() };
        let mut sampler = Sampler::mixing(names, move |rng, context| {
            let model = rng.random_range(0..models.len());
            let Some(spec) = null.parameters(models[model], &graph, MOST_DRAWS, rng) else {
                refuse!(
                    "{} can seldom be matched to {}; choose another {}",
                    models[model].name,
                    graph.summary(),
                    option("null")
                )
            };
            Ok(Sample { graph: sample_like(&spec, &graph, rng, context)?, model })
        });
        sampler.anonymous = true;
        Ok(sampler)
    }
}

/// A model with all its parameters, resized to the network's number of nodes. Its samples are not steered: a null
/// that was steered to a statistic would leave nothing to test.
pub struct Fitted<'a> {
    pub name: &'a str,
    pub spec: &'a Spec,
}

impl NullModel for Fitted<'_> {
    fn description(&self) -> String {
        format!("networks of a fitted {} model, resized to the same number of nodes", self.spec.model)
    }

    fn needs(&self) -> Needs {
        NEEDS
    }

    fn prepare(&self, graph: &Graph, _: Tuning, _: &Context) -> Result<Sampler> {
        let (spec, graph) = (self.spec.bare().resized(graph.node_count() as f64)?, graph.clone());
        let mut sampler = Sampler::new(move |rng, context| sample_like(&spec, &graph, rng, context));
        sampler.anonymous = true;
        sampler.warnings.push(format!(
            "If {} was fitted to this network, its p-values are too large for what the fit matched.",
            self.name
        ));
        Ok(sampler)
    }
}

fn sample_like(spec: &Spec, graph: &Graph, rng: &mut Rng, context: &Context) -> Result<Graph> {
    oriented(&spec.sample(rng.next_u64(), context)?, graph, rng, context)
}
