//! The nulls that keep a network's weights: `strength` and `shuffled-weights`.

mod assign;
mod signed;

use rand::seq::SliceRandom;

use super::degree::Degree;
use super::{Null, NullModel, Sampler, Tuning};
use crate::base::random::{Rng, stream};
use crate::base::text::percent;
use crate::graph::{Need, Needs, Node, WeightKind};
use crate::{Context, Graph, Result};
use assign::Strengths;

const NEEDS: Needs =
    Needs { weights: Need::Required, direction: Need::IfPresent, modes: Need::IfPresent, shape: false };
/// A result says so if a trial sample misses the nodes' strengths by more than this share of them.
const NOTABLE_MISS: f64 = 0.01;

/// The `strength` null.
pub struct Strength;

impl NullModel for Strength {
    fn description(&self) -> String {
        "rewirings that keep each node's degree and the weights themselves exactly, and each node's strength nearly \
         (in and out, if directed; for each sign apart)"
            .to_owned()
    }

    fn needs(&self) -> Needs {
        NEEDS
    }

    fn check(&self, graph: &Graph) -> Result<()> {
        graph.require_finite_weights()
    }

    fn prepare(&self, graph: &Graph, tuning: Tuning, context: &Context) -> Result<Sampler> {
        let signs = by_sign(graph);
        let is_signed = signs.len() > 1;
        let null = StrengthSampler {
            graph: graph.clone(),
            strengths: signs.iter().map(|edges| Strengths::of(edges, graph)).collect(),
            rewiring: (!is_signed).then(|| Degree.prepare(graph, tuning, context)).transpose()?,
            signed_sweeps: tuning.swaps.unwrap_or(signed::SWEEPS),
        };
        let (_, miss) = null.draw(&mut stream(0, 0), context)?;
        let (swaps, warnings) = match &null.rewiring {
            Some(rewiring) => (rewiring.swaps, rewiring.warnings.clone()),
            None => (Some(null.signed_sweeps), Vec::new()),
        };
        let mut sampler = Sampler::new(move |rng, context| Ok(null.draw(rng, context)?.0));
        (sampler.swaps, sampler.warnings) = (swaps, warnings);
        let rough = format!(
            "A trial sample missed the nodes' strengths by {}: nodes with few edges leave little choice of weights.",
            percent(miss, 1)
        );
        Ok(sampler.warning_if(miss > NOTABLE_MISS, &rough))
    }
}

struct StrengthSampler {
    graph: Graph,
    /// One for each sign that the weights have, the positive first.
    strengths: Vec<Strengths>,
    /// The `degree` null, unless there are two signs.
    rewiring: Option<Sampler>,
    signed_sweeps: usize,
}

impl StrengthSampler {
    /// A sample, and the share by which it misses the strengths of the sign that fits worse.
    fn draw(&self, rng: &mut Rng, context: &Context) -> Result<(Graph, f64)> {
        let signs = match &self.rewiring {
            Some(rewiring) => vec![rewiring.draw(rng, context)?.graph.edges().collect()],
            None => signed::rewired(&self.graph, self.signed_sweeps, rng, context)?.into(),
        };
        let (mut edges, mut worst) = (Vec::with_capacity(self.graph.edge_count()), 0f64);
        for (strengths, pairs) in self.strengths.iter().zip(signs) {
            worst = worst.max(strengths.assign(pairs, &mut edges, rng, context)?);
        }
        let (nodes, directed) = (self.graph.node_count(), self.graph.is_directed());
        Ok((from_weighted_edges(nodes, edges, directed, self.graph.weight_kind(), context)?, worst))
    }
}

/// The `shuffled-weights` null.
pub struct ShuffledWeights;

impl NullModel for ShuffledWeights {
    fn description(&self) -> String {
        "the network's own edges, with the weights of each sign shuffled among them".to_owned()
    }

    fn needs(&self) -> Needs {
        NEEDS
    }

    fn check(&self, graph: &Graph) -> Result<()> {
        graph.require_finite_weights()
    }

    fn prepare(&self, graph: &Graph, _: Tuning, _: &Context) -> Result<Sampler> {
        let (signs, nodes, directed, kind) =
            (by_sign(graph), graph.node_count(), graph.is_directed(), graph.weight_kind());
        Ok(Sampler::new(move |rng, context| {
            let mut edges = Vec::new();
            for sign in &signs {
                let (pairs, mut weights): (Vec<_>, Vec<_>) = sign.iter().copied().unzip();
                weights.shuffle(rng);
                edges.extend(pairs.into_iter().zip(weights));
            }
            from_weighted_edges(nodes, edges, directed, kind, context)
        }))
    }
}

/// An edge's ends and its weight.
type Edge = ([Node; 2], f64);

/// The edges of each sign that the weights have, the positive first.
fn by_sign(graph: &Graph) -> Vec<Vec<Edge>> {
    let edges = graph.edges().zip(graph.weights().unwrap_or_default());
    let signs: (Vec<_>, Vec<_>) = edges.partition(|&(_, weight)| weight > 0.0);
    <[_; 2]>::from(signs).into_iter().filter(|edges| !edges.is_empty()).collect()
}

/// The graph of these edges, which come in any order but hold no loop or repeat.
pub(super) fn from_weighted_edges(
    nodes: usize,
    mut edges: Vec<Edge>,
    directed: bool,
    kind: WeightKind,
    context: &Context,
) -> Result<Graph> {
    if !directed {
        edges.iter_mut().for_each(|(ends, _)| ends.sort_unstable());
    }
    edges.sort_unstable_by_key(|&([u, v], _)| u64::from(u) << 32 | u64::from(v));
    let (pairs, weights): (Vec<_>, _) = edges.into_iter().unzip();
    Graph::from_edges(nodes, &pairs, directed, context)?.with_weights(weights, kind)
}

impl Null {
    /// Whether its samples have the network's weights.
    pub(crate) fn keeps_weights(&self) -> bool {
        self.needs().weights != Need::Ignored
    }
}
