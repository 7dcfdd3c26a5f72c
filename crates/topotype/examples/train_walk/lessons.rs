//! The networks and walks that the agent learns from.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use topotype::base::random::{Rng, stream};
use topotype::generate::MODELS;
use topotype::graph::{Adjacency, Components, Node};
use topotype::walk::rehearsal::{Rehearsal, features_of};
use topotype::walk::{Features, LONGEST_LESSON, paper};
use topotype::{Context, Graph, Result, Topology};

/// Apart from the seeds that users and tests are likely to choose.
const SEED: u64 = 0x7a1c_0de5;
const MOST_EDGES: f64 = 60_000.0;

/// A walk so far, and the probability of each type for the network that it is in.
#[derive(Clone)]
pub struct Lesson {
    pub queries: usize,
    pub features: Features,
    pub truth: [f32; Topology::ALL.len()],
}

fn log_uniform(low: f64, high: f64, rng: &mut Rng) -> f64 {
    low * (high / low).powf(rng.random())
}

/// Nodes and edges. Every type draws them alike.
fn size(rng: &mut Rng) -> (usize, usize) {
    loop {
        let nodes = log_uniform(30.0, 30_000.0, rng);
        let degree = log_uniform(2.2, 60.0, rng).midpoint(log_uniform(2.2, 20.0, rng));
        if degree < nodes / 4.0 && nodes * degree / 2.0 < MOST_EDGES {
            return (nodes as usize, (nodes * degree / 2.0) as usize);
        }
    }
}

fn pure(topology: Topology, rng: &mut Rng, context: &Context) -> Result<Graph> {
    loop {
        let model = MODELS.iter().filter(|model| model.topology == Some(topology)).choose(rng).expect("a model");
        let (nodes, edges) = size(rng);
        if let Some(spec) = model.matched(nodes, edges, rng) {
            return spec.sample(rng.random(), context);
        }
    }
}

pub fn from_one_network(task: u64, context: &Context) -> Result<Vec<Lesson>> {
    let rng = &mut stream(SEED, task);
    let topology = Topology::ALL[task as usize % Topology::ALL.len()];
    let graph = pure(topology, rng, context)?;
    Ok(walks(graph.ties(), Topology::ALL.map(|other| f32::from(other == topology)), rng))
}

/// One long walk of our agent's, three short ones, and one of someone else's.
fn walks(ties: &Adjacency, truth: [f32; Topology::ALL.len()], rng: &mut Rng) -> Vec<Lesson> {
    let (components, mut lessons) = (Components::of(ties), Vec::new());
    for (shortest, longest, pauses) in
        [(20.0, LONGEST_LESSON as f64, 8), (1.0, 30.0, 3), (3.0, 30.0, 3), (3.0, 30.0, 3)]
    {
        let mut walk = Rehearsal::new(ties, start(ties, &components, rng), rng.random());
        let mut lengths: Vec<_> = (0..pauses).map(|_| log_uniform(shortest, longest, rng) as usize).collect();
        lengths.sort_unstable();
        for queries in lengths {
            lessons.push(Lesson { queries, features: walk.go_on(queries).features(), truth });
        }
    }
    let steps = log_uniform(5.0, 100.0, rng) as usize;
    let path = if rng.random() { paper::path(ties, steps, rng) } else { ramble(ties, &components, steps, rng) };
    for queries in [path.len().div_ceil(3), path.len()] {
        lessons.push(Lesson { queries, features: features_of(ties, &path[..queries]), truth });
    }
    lessons
}

/// A node of the largest component; sometimes a well-connected one, as people tend to choose.
fn start(ties: &Adjacency, components: &Components, rng: &mut Rng) -> Node {
    let node = *components.largest().choose(rng).expect("a node");
    if rng.random_bool(0.3) { *ties.neighbors(node).choose(rng).unwrap_or(&node) } else { node }
}

/// A walk that takes any neighbour, as a player may.
fn ramble(ties: &Adjacency, components: &Components, steps: usize, rng: &mut Rng) -> Vec<Node> {
    let first = start(ties, components, rng);
    std::iter::successors(Some(first), |&here| ties.neighbors(here).choose(rng).copied()).take(steps).collect()
}
