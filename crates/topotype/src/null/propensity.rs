//! Small-world propensity: where a network lies between a ring lattice and a random graph that have its own weights
//! (Muldoon, Bridgeford and Bassett 2016).

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use schemars::JsonSchema;
use serde::Serialize;

use super::weighted::from_weighted_edges;
use crate::algo::dimension::Balls;
use crate::algo::{triangles, weighted};
use crate::base::random::{Rng, stream};
use crate::base::stats::mean;
use crate::generate::Spec;
use crate::graph::{Node, WeightKind};
use crate::{Context, Graph, Result};

/// Lattices and random graphs are each drawn until they have this many edges in all, and at most this often.
const EDGES: usize = 30_000;
const MOST_DRAWS: usize = 10;
/// Where distances are estimated anyway, both shrink to about this many edges, but keep so many times as many nodes as
/// the mean degree. The ring's paths then dwarf any error in scaling up the random graph's.
const ENOUGH_EDGES: usize = 50_000;
const NODES_PER_DEGREE: usize = 50;

/// Small-world propensity, and its two parts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Propensity {
    /// From 0 to 1, for a lattice's clustering with a random graph's paths. It rests on random draws of both.
    pub value: f64,
    /// How far the clustering falls from the lattice's (0) towards the random graph's (1).
    pub clustering_shortfall: f64,
    /// How far the mean distance rises from the random graph's (0) towards the lattice's (1).
    pub distance_excess: f64,
    /// Whether distances come from a sample of the nodes.
    pub distance_estimated: bool,
}

impl Propensity {
    /// The value from which Muldoon, Bridgeford and Bassett call a network a small world.
    pub const HIGH: f64 = 0.6;

    /// That of the undirected view, with any weights, and with distances from at most so many `sources`.
    ///
    /// It is `None` unless the lattice has both more clustering and longer paths than the random graph.
    pub(crate) fn of(graph: &Graph, sources: Option<usize>, seed: u64, context: &Context) -> Result<Option<Self>> {
        let graph = graph.undirected();
        let (nodes, edges) = (graph.node_count(), graph.edge_count());
        let mut weights = graph.weights();
        if let Some(weights) = &mut weights {
            graph.require_positive_weights()?;
            weights.sort_unstable_by(f64::total_cmp);
            if graph.weight_kind() == WeightKind::Strength {
                weights.reverse();
            }
        }
        // A lattice with no more edges than nodes has no triangles.
        if edges <= nodes {
            return Ok(None);
        }
        let (draws, sources) = ((EDGES / edges).clamp(1, MOST_DRAWS), sources.filter(|&sources| sources < nodes));
        let step =
            sources.map_or(1, |_| (edges / ENOUGH_EDGES).min(nodes * nodes / (2 * edges * NODES_PER_DEGREE)).max(1));
        let like = Reference {
            nodes: nodes.div_ceil(step),
            edges: edges.div_ceil(step),
            weights: weights.map(|weights| weights.into_iter().step_by(step).collect()),
            kind: graph.weight_kind(),
        };
        let measured = context.map(0..1 + 2 * draws, |task| {
            let rng = &mut stream(seed, task as u64);
            let graph = match task {
                0 => graph.clone(),
                _ if task <= draws => like.random_graph(rng, context)?,
                _ => like.lattice(rng, context)?,
            };
            clustering_and_distance(&graph, sources, rng, context)
        })?;
        let means = |group: &[[f64; 2]]| [0, 1].map(|part| mean(&Vec::from_iter(group.iter().map(|one| one[part]))));
        let ([clustering, distance], [least_clustering, shortest], [most_clustering, longest]) =
            (measured[0], means(&measured[1..=draws]), means(&measured[draws + 1..]));
        // At one mean degree, a ring's paths grow as n. A random graph's grow as ln n, and its clustering as 1/n.
        let (longest, least_clustering) = (longest * step as f64, least_clustering / step as f64);
        let shortest = shortest * (nodes as f64).log(like.nodes as f64);
        // Equal values may differ by the rounding of their means.
        let exceeds = |high: f64, low: f64| high > low * (1.0 + 1e-9);
        if !exceeds(most_clustering, least_clustering) || !exceeds(longest, shortest) {
            return Ok(None);
        }
        let clustering_shortfall =
            ((most_clustering - clustering) / (most_clustering - least_clustering)).clamp(0.0, 1.0);
        let distance_excess = ((distance - shortest) / (longest - shortest)).clamp(0.0, 1.0);
        let value = 1.0 - clustering_shortfall.powi(2).midpoint(distance_excess.powi(2)).sqrt();
        Ok(Some(Self { value, clustering_shortfall, distance_excess, distance_estimated: sources.is_some() }))
    }
}

fn clustering_and_distance(
    graph: &Graph,
    sources: Option<usize>,
    rng: &mut Rng,
    context: &Context,
) -> Result<[f64; 2]> {
    let adjacency = graph.adjacency();
    let joined: Vec<Node> = adjacency.nodes().filter(|&node| adjacency.degree(node) > 0).collect();
    let sampled: Option<Vec<Node>> = sources.map(|count| joined.sample(rng, count).copied().collect());
    if graph.is_weighted() {
        let distance = weighted::mean_distance(graph, sampled.as_deref(), context)?;
        return Ok([mean(&weighted::clustering(graph, context)?), distance]);
    }
    let distance = Balls::around(adjacency, sampled.as_ref().unwrap_or(&joined), context)?.mean_distance();
    Ok([triangles::count(adjacency, context)?.mean_clustering(), distance])
}

/// What the lattice and the random graph are made of.
struct Reference {
    nodes: usize,
    edges: usize,
    /// One for each edge, the strongest first.
    weights: Option<Vec<f64>>,
    kind: WeightKind,
}

impl Reference {
    /// Edges placed anywhere, with any weights in random order.
    fn random_graph(&self, rng: &mut Rng, context: &Context) -> Result<Graph> {
        let spec = Spec::new("random-gnm").with("nodes", self.nodes as f64).with("edges", self.edges as f64);
        let graph = spec.sample(rng.random(), context)?;
        let Some(mut weights) = self.weights.clone() else { return Ok(graph) };
        weights.shuffle(rng);
        graph.with_weights(weights, self.kind)
    }

    /// Edges between the nearest nodes round a ring, the strongest between the very nearest.
    fn lattice(&self, rng: &mut Rng, context: &Context) -> Result<Graph> {
        let (nodes, mut pairs) = (self.nodes as Node, Vec::new());
        for step in (1..=nodes / 2).take(self.edges.div_ceil(self.nodes)) {
            let (start, count) = (pairs.len(), if 2 * step == nodes { step } else { nodes });
            pairs.extend((0..count).map(|node| [node, (node + step) % nodes]));
            pairs[start..].shuffle(rng);
        }
        pairs.truncate(self.edges);
        let Some(weights) = self.weights.clone() else { return Graph::from_edges(self.nodes, &pairs, false, context) };
        from_weighted_edges(self.nodes, pairs.into_iter().zip(weights).collect(), false, self.kind, context)
    }
}
