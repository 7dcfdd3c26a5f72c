//! What kind of network is it, from a few queries for a node's neighbours?
//!
//! ```
//! use topotype::{Context, Topology, walk};
//!
//! let mut ring = |id: &str| {
//!     let node: usize = id.parse().unwrap();
//!     Ok([1, 2, 998, 999].map(|step| ((node + step) % 1000).to_string()).to_vec())
//! };
//! let found = walk::crawl(&mut ring, "0", &walk::Options::default(), &Context::default())?;
//! assert_eq!(found.closest, Topology::RingLattice);
//! # Ok::<(), topotype::Error>(())
//! ```

mod caveats;
mod estimate;
mod evidence;
pub mod neural;
mod options;
pub mod paper;
pub mod rehearsal;
mod scout;
pub mod source;
#[cfg(test)]
mod tests;
mod verdict;
mod view;

pub use estimate::{Estimate, Estimates};
pub use evidence::{FEATURES, Features, LONGEST_LESSON};
pub use neural::Beliefs;
pub use options::{Agent, Options};
pub use verdict::{Probabilities, Query, Stop, Walk};

use self::neural::Net;
use self::paper::{Lesson, Pupil, Regions};
use self::scout::Scout;
use self::source::{Careful, InMemory, Source};
use self::view::{Numbering, View};
use crate::base::random::{derive, stream};
use crate::base::text::grouped;
use crate::graph::{Components, MAX_NODES, Node};
use crate::identify::{self, identify};
use crate::{Context, Error, Graph, Result, Topology, refuse};

/// The most edges in the networks that the paper's agent learns from, since it walks thousands of them.
const LARGEST_LESSON: f64 = 250_000.0;

/// Walks a network in memory as if it could only be asked, from `start` or a random node of the largest component.
pub fn walk(graph: &Graph, start: Option<&str>, options: &Options, context: &Context) -> Result<Walk> {
    let ties = graph.ties();
    let start = match start {
        _ if graph.node_count() == 0 => refuse!("a network with no nodes cannot be walked"),
        None => paper::start(ties, &mut stream(options.seed, 1)),
        Some(id) => match ties.nodes().find(|&node| graph.label(node) == id) {
            Some(node) => node,
            None => refuse!("there is no node {id:?}; give `--start` an id such as {:?}", graph.label(0)),
        },
    };
    let mut options = options.clone();
    if options.agent == Agent::Paper {
        options.nodes.get_or_insert(graph.node_count());
        options.mean_degree.get_or_insert(ties.entry_count() as f64 / graph.node_count() as f64);
    }
    let mut source = InMemory::new(graph);
    let id = source.name(start);
    let mut walk = Walk { graph: graph.summary(), ..crawl(&mut source, &id, &options, context)? };
    walk.caveats.extend(caveats::of_graph(graph, &Components::of(ties), start));
    Ok(walk)
}

/// Crawls a source from the node `start`. No node is asked about again once it has an answer.
///
/// If the source fails after the first answer, the result holds the verdict so far: see [`Walk::error`].
pub fn crawl(source: &mut dyn Source, start: &str, options: &Options, context: &Context) -> Result<Walk> {
    let among = options.candidates()?;
    let mut walker = Walker::new(options, context)?;
    let mut source = Careful::new(source, start, options)?;
    let (mut numbering, mut view) = (Numbering::new(start.to_owned(), options.seed), View::new());
    let (mut history, mut failure, mut beliefs) = (Vec::<Query>::new(), None, Beliefs::default());
    let stage = context.stage("queries", options.budget.min(MAX_NODES));
    let stopped = loop {
        context.check()?;
        let number = walker.choose(&view, context)?;
        let node = numbering.ids()[number as usize].clone();
        match source.neighbors(&node, context) {
            Ok(answer) => view.record(number, numbering.number(&answer)),
            Err(Error::Failed(reason)) if !history.is_empty() => {
                failure = Some(reason);
                break Stop::Failed;
            }
            Err(error) => return Err(error),
        }
        beliefs = walker.observe(&view, number);
        let probabilities = Probabilities::among(&beliefs, &among);
        let confident = options.confidence.is_some_and(|enough| probabilities.closest().1 >= enough);
        history.push(Query { node, number, degree: view.degree(number), probabilities });
        stage.advance(1);
        match () {
            () if view.is_complete() => break Stop::Exhausted,
            () if confident => break Stop::Confidence,
            () if history.len() == options.budget => break Stop::Budget,
            () => {}
        }
    };
    drop(stage);
    let seen = Graph::from(view.adjacency(context)?).with_labels(numbering.ids().iter().collect())?;
    let estimates = match &walker {
        Walker::Paper(_) => None,
        Walker::Ours(_) if view.is_complete() => Some(Estimates::exact(seen.ties(), context)?),
        Walker::Ours(scout) => Some(Estimates::of(&view, scout.path(), !is_long_and_thin(&beliefs))),
    };
    if options.agent == Agent::Ours && view.is_complete() {
        beliefs = of_whole(&seen, options.seed, context)?;
    }
    let probabilities = Probabilities::among(&beliefs, &among);
    history.last_mut().expect("a first answer").probabilities = probabilities.clone();
    let mut walk = Walk {
        graph: seen.summary(),
        closest: probabilities.closest().0,
        probabilities,
        estimates,
        caveats: Vec::new(),
        stopped,
        failure,
        queries: history.len(),
        replayed: source.replayed,
        agent: options.agent,
        budget: options.budget,
        confidence: options.confidence,
        seed: options.seed,
        seen,
        history,
    };
    walk.caveats = caveats::of_walk(&walk, &view, &beliefs);
    Ok(walk)
}

/// What `identify` makes of a component that was seen whole. A lone node favours no type.
fn of_whole(component: &Graph, seed: u64, context: &Context) -> Result<Beliefs> {
    if component.edge_count() == 0 {
        return Ok(Topology::ALL.map(|_| 1.0));
    }
    let verdict = identify(component, &identify::Options { seed, ..identify::Options::default() }, context)?;
    Ok(Topology::ALL.map(|topology| verdict.probabilities[&topology]))
}

/// Whether the network may be one in which a walk stays near its start.
fn is_long_and_thin(beliefs: &Beliefs) -> bool {
    beliefs[Topology::RingLattice as usize] + beliefs[Topology::Spatial as usize] > 0.2
}

/// Either agent at work.
enum Walker {
    Ours(Box<Scout>),
    Paper(Box<Pupil>),
}

impl Walker {
    fn new(options: &Options, context: &Context) -> Result<Self> {
        let rng = stream(options.seed, 0);
        if options.agent == Agent::Ours {
            return Ok(Self::Ours(Box::new(Scout::new(rng))));
        }
        let (Some(nodes), Some(mean_degree)) = (options.nodes, options.mean_degree) else {
            refuse!("the paper's agent must be told the network's `--nodes` and `--mean-degree`");
        };
        if !(2.0..=nodes as f64 / 2.0).contains(&mean_degree) || nodes as f64 * mean_degree / 2.0 > LARGEST_LESSON {
            refuse!(
                "the paper's agent needs a mean degree from 2 to half the nodes, and at most {} edges, not a mean \
                 degree of {mean_degree} on {nodes} nodes; leave out `--agent`",
                grouped(LARGEST_LESSON as usize)
            );
        }
        let (steps, seed) = (options.budget.min(nodes), derive(options.seed, 2));
        let lesson = Lesson { classes: 2, networks: 1000, steps, bandwidth: paper::BANDWIDTH, seed };
        let (models, serial) = (paper::models(nodes, mean_degree), context.serial());
        let regions = Regions::learn(lesson, |class, seed| models[class].sample(seed, &serial), context)?;
        Ok(Self::Paper(Box::new(Pupil::new(regions, rng))))
    }

    fn choose(&mut self, view: &View, context: &Context) -> Result<Node> {
        match self {
            Self::Ours(scout) => Ok(scout.choose(view)),
            Self::Paper(pupil) => pupil.choose(view, context),
        }
    }

    fn observe(&mut self, view: &View, node: Node) -> Beliefs {
        match self {
            Self::Ours(scout) => {
                scout.observe(view, node);
                Net::learnt().beliefs(&scout.features(view))
            }
            Self::Paper(pupil) => pupil.observe(view),
        }
    }
}
