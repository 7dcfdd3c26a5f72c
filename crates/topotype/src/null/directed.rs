//! Nulls whose arcs have directions of their own: random arcs, and the directed forms of the models.

use std::sync::LazyLock;

use rand::Rng as _;

use super::{NullModel, Sampler, Tuning};
use crate::base::random::{Rng, stream};
use crate::generate::{MODELS, Model, Spec};
use crate::graph::{Need, Needs};
use crate::{Context, Graph, Result, option, refuse};

const NEEDS: Needs = Needs { direction: Need::Required, ..Needs::EDGES };
/// How far a model may miss the number of arcs: as far as it may miss the number of edges.
const TOLERANCE: f64 = 0.42;
/// A model that matches none of this many draws of its parameters is refused, and one that does gets many more.
const PROBES: usize = 2;
const MOST_DRAWS: usize = 2000;

/// Uniform over the directed graphs with as many nodes and arcs.
pub struct RandomArcs;

impl RandomArcs {
    /// Its samples for this size.
    pub fn sampler(nodes: usize, arcs: usize) -> Sampler {
        let spec = Spec::new("random-gnm").with("nodes", nodes as f64).with("edges", arcs as f64).directed(true);
        Sampler::new(move |rng, context| spec.sample(rng.next_u64(), context))
    }
}

impl NullModel for RandomArcs {
    fn description(&self) -> String {
        "random directed networks with the same numbers of nodes and arcs".to_owned()
    }

    fn needs(&self) -> Needs {
        NEEDS
    }

    fn prepare(&self, graph: &Graph, _: Tuning, _: &Context) -> Result<Sampler> {
        Ok(Self::sampler(graph.node_count(), graph.edge_count()))
    }
}

/// A model's directed form, matched to the network's numbers of nodes and arcs.
#[derive(Clone)]
pub struct DirectedForm {
    pub name: String,
    model: &'static Model,
}

/// One for each model that has a directed form.
pub static DIRECTED_FORMS: LazyLock<Vec<DirectedForm>> = LazyLock::new(|| {
    let form = |model: &'static Model| DirectedForm { name: format!("directed-{}", model.name), model };
    MODELS.iter().filter(|model| model.directed).map(form).collect()
});

impl DirectedForm {
    fn parameters(&self, graph: &Graph, draws: usize, rng: &mut Rng) -> Result<Spec> {
        match (0..draws).find_map(|_| self.candidate(graph.node_count(), graph.edge_count() as f64, rng)) {
            Some(spec) => Ok(spec),
            None => refuse!(
                "the {} null has no network of {}; choose another {}",
                self.name,
                graph.summary(),
                option("null")
            ),
        }
    }

    /// A model is matched by its undirected form, each edge of which stands for one arc or two. So the same draw is
    /// made twice: first to learn how many, and then with that allowed for.
    fn candidate(&self, nodes: usize, arcs: f64, rng: &mut Rng) -> Option<Spec> {
        let seed = rng.next_u64();
        let directed = |edges: f64| {
            let spec = self.model.sized(nodes, edges.round() as usize, &mut stream(seed, 0)).ok()?.directed(true);
            spec.expected_edges().ok().map(|expected| (spec, expected))
        };
        let halved = (arcs / 2.0).ceil();
        let first = directed(halved);
        let second = directed(first.as_ref().map_or(arcs, |(_, expected)| halved * arcs / expected.max(1.0)));
        let miss = |(_, expected): &(Spec, f64)| (expected - arcs).abs();
        let best = [first, second].into_iter().flatten().min_by(|a, b| miss(a).total_cmp(&miss(b)))?;
        (miss(&best) <= TOLERANCE * arcs).then_some(best.0)
    }
}

impl NullModel for DirectedForm {
    fn description(&self) -> String {
        format!(
            "directed {} networks with the same number of nodes and about as many arcs, any other parameters being \
             drawn afresh for each",
            self.model.name
        )
    }

    fn needs(&self) -> Needs {
        NEEDS
    }

    fn check(&self, graph: &Graph) -> Result<()> {
        self.parameters(graph, PROBES, &mut stream(0, 0)).map(drop)
    }

    fn prepare(&self, graph: &Graph, _: Tuning, _: &Context) -> Result<Sampler> {
        let (form, graph) = (self.clone(), graph.clone());
        let mut sampler =
            Sampler::new(move |rng, context| form.parameters(&graph, MOST_DRAWS, rng)?.sample(rng.next_u64(), context));
        sampler.anonymous = true;
        Ok(sampler)
    }
}
