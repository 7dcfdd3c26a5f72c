//! The networks and walks that the agent learns from.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use topotype::generate::{MODELS, Spec, logarithmic};
use topotype::graph::{Adjacency, Components, Node};
use topotype::internal::random::{Rng, derive, stream};
use topotype::internal::walk::{Features, LONGEST_LESSON, paper};
use topotype::internal::walk::{InMemoryWalk, features_of};
use topotype::{Context, Graph, Result, Topology, identify};

/// Apart from the seeds that users and tests are likely to choose.
const SEED: u64 = 0x7a1c_0de5;
const MOST_EDGES: f64 = 60_000.0;
/// Most networks are smaller, which saves time.
const USUAL_EDGES: f64 = 12_000.0;
/// Our agent's walks in each network: the least and most queries at which one gives a lesson, and how many it gives.
const OWN_WALKS: [(f64, f64, usize); 4] =
    [(20.0, LONGEST_LESSON as f64, 8), (1.0, 30.0, 3), (3.0, 30.0, 3), (3.0, 30.0, 3)];
/// How many lessons `walks` gives: those, and two from someone else's walk.
pub const LESSONS_A_ROUND: usize = 19;

/// A walk so far, and the probability of each type for the network that it is in.
#[derive(Clone)]
pub struct Lesson {
    pub queries: usize,
    pub features: Features,
    pub truth: [f32; Topology::ALL.len()],
}

fn log_uniform(low: f64, high: f64, rng: &mut Rng) -> f64 {
    logarithmic(rng.random(), low, high)
}

/// Nodes and edges. Every type draws them alike.
fn size(most_edges: f64, rng: &mut Rng) -> (usize, usize) {
    loop {
        let nodes = log_uniform(30.0, 30_000.0, rng);
        let degree = log_uniform(2.2, 70.0, rng).midpoint(log_uniform(2.2, 20.0, rng));
        if degree < nodes / 4.0 && nodes * degree / 2.0 < most_edges {
            return (nodes as usize, (nodes * degree / 2.0) as usize);
        }
    }
}

/// A network of a task, and the stream that goes on to choose its walks.
pub struct Network {
    pub model: String,
    pub graph: Graph,
    rng: Rng,
}

impl Network {
    fn of(spec: Spec, rng: &mut Rng, context: &Context) -> Result<Self> {
        let graph = spec.sample(rng.random(), context)?;
        Ok(Self { model: spec.model, graph, rng: rng.clone() })
    }
}

/// A network from the matched prior of one of a type's models.
pub fn pure_network(topology: Topology, task: u64, context: &Context) -> Result<Network> {
    let rng = &mut stream(derive(SEED, topology as u64), task);
    loop {
        let model = MODELS.iter().filter(|model| model.topology == Some(topology)).choose(rng).expect("a model");
        let (nodes, edges) = size(if task.is_multiple_of(3) { MOST_EDGES } else { USUAL_EDGES }, rng);
        if let Some(spec) = model.matched(nodes, edges, rng) {
            return Network::of(spec, rng, context);
        }
    }
}

/// A network that mixes traits as real ones do.
pub fn mixed_network(task: u64, context: &Context) -> Result<Network> {
    let rng = &mut stream(SEED, task);
    let spec = if task.is_multiple_of(4) { map(rng) } else { society(rng) };
    Network::of(spec, rng, context)
}

/// Walks in a network of one type.
pub fn from_pure(topology: Topology, task: u64, context: &Context) -> Result<Vec<Lesson>> {
    let Network { graph, rng, .. } = &mut pure_network(topology, task, context)?;
    Ok(walks(graph.adjacency(), Topology::ALL.map(|other| f32::from(other == topology)), rng))
}

/// Walks in a mixed network. It has no one type, so `identify` gives the probabilities.
pub fn from_mixed(task: u64, context: &Context) -> Result<Vec<Lesson>> {
    let Network { graph, rng, .. } = &mut mixed_network(task, context)?;
    let quick = identify::Options { samples: Some(3), ..identify::Options::default() };
    let verdict = identify::identify(graph, &quick, context)?;
    let truth = Topology::ALL.map(|topology| verdict.probabilities[&topology] as f32);
    Ok([walks(graph.adjacency(), truth, rng), walks(graph.adjacency(), truth, rng)].concat())
}

/// Sparse and nearly planar, as roads, rails and power lines are.
fn map(rng: &mut Rng) -> Spec {
    let closure = 0.15 * rng.random::<f64>().powi(3);
    let anywhere = if rng.random_bool(0.25) { log_uniform(0.001, 0.2, rng) } else { 0.0 };
    Spec::new("mixture")
        .with("nodes", log_uniform(60.0, 4000.0, rng).round())
        .with("degree", 2.0 + log_uniform(0.2, 2.5, rng))
        .with("spread", rng.random_range(0.2..0.75))
        .with("tail", rng.random_range(0.0..0.25))
        .with("reach", log_uniform(1.0, 3.0, rng))
        .with("closure", closure)
        .with("plane", 1.0 - closure - anywhere)
}

/// Uneven degrees, with any blend of communities, teams, a core and closed triangles.
fn society(rng: &mut Rng) -> Spec {
    let (nodes, edges) = size(USUAL_EDGES, rng);
    let degree = if rng.random_bool(0.2) { rng.random_range(2.1..4.0) } else { 2.0 * edges as f64 / nodes as f64 };
    let spec = Spec::new("mixture")
        .with("nodes", nodes as f64)
        .with("degree", degree)
        .with("spread", log_uniform(0.3, 2.2, rng))
        .with("tail", rng.random_range(0.0..0.6))
        .with("floor", 0.5 * rng.random::<f64>().powi(3))
        .with("mixing", rng.random_range(-0.5..0.5))
        .with("cell_count", log_uniform(2.0, (nodes as f64 / (2.0 * degree)).max(3.0), rng).round())
        .with("cell_spread", rng.random())
        .with("core_inside", rng.random_range(0.2..0.7))
        .with("core_density", rng.random_range(0.3..0.9))
        .with("team_size", log_uniform(3.0, degree.max(4.0), rng));
    // Each part's probability of being there, and its greatest weight.
    let parts =
        [("cells", 0.7, 2.0), ("teams", 0.4, 1.5), ("closure", 0.5, 0.5), ("core", 0.2, 1.5), ("plane", 0.15, 1.0)];
    let parts = parts
        .map(|(name, probability, most)| (name, f64::from(rng.random_bool(probability)) * rng.random_range(0.0..most)));
    let total = parts.iter().map(|part| part.1).sum::<f64>() + log_uniform(0.03, 0.6, rng);
    parts.into_iter().fold(spec, |spec, (name, weight)| spec.with(name, weight / total))
}

/// One long walk of our agent's, three short ones, and one of someone else's.
fn walks(adjacency: &Adjacency, truth: [f32; Topology::ALL.len()], rng: &mut Rng) -> Vec<Lesson> {
    let (components, mut lessons) = (Components::of(adjacency), Vec::new());
    for (shortest, longest, pauses) in OWN_WALKS {
        let mut walk = InMemoryWalk::new(adjacency, start(adjacency, &components, rng), rng.random());
        let mut lengths: Vec<_> = (0..pauses).map(|_| log_uniform(shortest, longest, rng) as usize).collect();
        lengths.sort_unstable();
        for queries in lengths {
            lessons.push(Lesson { queries, features: walk.go_on(queries).features(), truth });
        }
    }
    let steps = log_uniform(5.0, 100.0, rng) as usize;
    let path =
        if rng.random() { paper::path(adjacency, steps, rng) } else { ramble(adjacency, &components, steps, rng) };
    for queries in [path.len().div_ceil(3), path.len()] {
        lessons.push(Lesson { queries, features: features_of(adjacency, &path[..queries]), truth });
    }
    lessons
}

/// A node of the largest component; sometimes a well-connected one, as people tend to choose.
fn start(adjacency: &Adjacency, components: &Components, rng: &mut Rng) -> Node {
    let node = *components.largest().choose(rng).expect("a node");
    if rng.random_bool(0.3) { *adjacency.neighbors(node).choose(rng).unwrap_or(&node) } else { node }
}

/// A walk that takes any neighbour, as a player may.
fn ramble(adjacency: &Adjacency, components: &Components, steps: usize, rng: &mut Rng) -> Vec<Node> {
    let first = start(adjacency, components, rng);
    std::iter::successors(Some(first), |&here| adjacency.neighbors(here).choose(rng).copied()).take(steps).collect()
}
