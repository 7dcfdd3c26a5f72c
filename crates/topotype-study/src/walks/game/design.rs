//! What the experimenter sets, whether that is fair, and the networks that it deals.

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use topotype::generate::{MODELS, Model, Spec};
use topotype::graph::{Adjacency, Components, Node};
use topotype::internal::random::{DEFAULT_SEED, Rng, stream};
use topotype::internal::text::{grouped, listed};
use topotype::internal::walk::paper;
use topotype::{Context, Error, Graph, Result, Topology, message, refuse};

/// What the experimenter sets. The default is the paper's 30 walks of 15 steps on 100 nodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Design {
    /// The models' names. Players choose among their types.
    pub models: Vec<String>,
    /// How many nodes a network has.
    pub nodes: usize,
    /// The mean degree of the first set of networks. Each further set has one more.
    pub first_degree: usize,
    /// The mean degree of the last set.
    pub last_degree: usize,
    /// How many networks make a set.
    pub networks: usize,
    /// How many moves a player makes before answering.
    pub steps: usize,
    /// Whether players are shown all that they have seen so far, as our agent is. The paper's players were not.
    pub map: bool,
}

impl Default for Design {
    fn default() -> Self {
        let models = paper::models(100, 4.0).map(|spec| spec.model).to_vec();
        Self { models, nodes: 100, first_degree: 4, last_degree: 8, networks: 6, steps: 15, map: true }
    }
}

/// One network for one player.
#[derive(Clone, Debug)]
pub struct Round {
    /// The mean degree of its set.
    pub mean_degree: usize,
    /// The model that made it.
    pub spec: Spec,
    /// The right answer.
    pub truth: Topology,
    /// The network.
    pub adjacency: Adjacency,
    /// The nodes that the player has stood on, from the start.
    pub path: Vec<Node>,
}

impl Round {
    /// The network's own mean degree, which is only near that of its set.
    pub fn real_mean_degree(&self) -> f64 {
        self.adjacency.entry_count() as f64 / self.adjacency.node_count() as f64
    }
}

/// The range of one of a design's numbers.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The field of [`Design`].
    pub field: &'static str,
    /// What people call it.
    pub label: &'static str,
    /// Its least value.
    pub least: usize,
    /// Its greatest.
    pub most: usize,
}

const DENSEST: usize = 40;

/// The ranges of [`Design::numbers`].
pub const LIMITS: [Limit; 5] = [
    Limit { field: "nodes", label: "Nodes", least: 25, most: 1000 },
    Limit { field: "first_degree", label: "First mean degree", least: 2, most: DENSEST },
    Limit { field: "last_degree", label: "Last mean degree", least: 2, most: DENSEST },
    Limit { field: "networks", label: "Walks at each mean degree", least: 1, most: 100 },
    Limit { field: "steps", label: "Steps in a walk", least: 1, most: 200 },
];

impl Limit {
    /// The error for a value outside it.
    pub fn refusal(&self) -> Error {
        Error::Input(message!("“{}” must be a whole number from {} to {}", self.label, self.least, grouped(self.most)))
    }
}

/// A model suits a size if at least half of so many draws from its prior are of its type.
const TRIAL_DRAWS: usize = 8;
/// So this many draws all miss about once in a billion times.
const MOST_DRAWS: usize = 30;

/// Whether a model's networks of this size and mean degree are of the type that it is named for.
fn suits(model: &Model, nodes: usize, degree: usize) -> bool {
    let rng = &mut stream(DEFAULT_SEED, 0);
    2 * (0..TRIAL_DRAWS).filter(|_| model.matched(nodes, nodes * degree / 2, rng).is_some()).count() >= TRIAL_DRAWS
}

/// The models that make networks of this type in some design.
pub fn playable_models(topology: Topology) -> Vec<&'static Model> {
    let is_playable = |model| [100, 1000].into_iter().any(|nodes| (4..=8).any(|degree| suits(model, nodes, degree)));
    MODELS.iter().filter(|&model| model.topology == Some(topology) && is_playable(model)).collect()
}

/// Ascending numbers in words: `2, 4 and 6 to 14`.
fn spans(numbers: &[usize]) -> String {
    listed(numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    }))
}

impl Design {
    /// Its numbers, in the order of [`LIMITS`].
    pub fn numbers(&self) -> [usize; LIMITS.len()] {
        [self.nodes, self.first_degree, self.last_degree, self.networks, self.steps]
    }

    /// Refuses a design that cannot be played, or whose right answers would not be right or could not be seen.
    pub fn check(&self) -> Result<()> {
        for (limit, value) in LIMITS.iter().zip(self.numbers()) {
            if !(limit.least..=limit.most).contains(&value) {
                return Err(limit.refusal());
            }
        }
        if self.last_degree < self.first_degree {
            refuse!("The last mean degree must be at least the first, {}", self.first_degree);
        }
        self.check_fairness()?;
        if self.types().len() < 2 {
            refuse!("Choose models of at least two types, so that players have a choice");
        }
        Ok(())
    }

    /// Refuses models whose networks would not be of their type, and types that the screen would not show.
    pub fn check_fairness(&self) -> Result<()> {
        self.models.iter().try_for_each(|name| self.check_model(Model::named(name)?))?;
        if let Some(hidden) = self.types().iter().find(|topology| !self.map && !paper::TYPES.contains(topology)) {
            refuse!(
                "Players need the map to recognise a {} network. Without it, choose only random and scale free",
                hidden.words()
            );
        }
        Ok(())
    }

    fn check_model(&self, model: &Model) -> Result<()> {
        let (name, nodes) = (model.name, self.nodes);
        let Some(kind) = model.topology.map(Topology::words) else {
            refuse!("The model {name} has no one type, so it has no right answer; leave it out");
        };
        let Some(degree) = (self.first_degree..=self.last_degree).find(|&degree| !suits(model, nodes, degree)) else {
            return Ok(());
        };
        let suited: Vec<_> = (2..=DENSEST).filter(|&degree| suits(model, nodes, degree)).collect();
        let advice = match suited[..] {
            [] => "Choose another model, or more nodes".to_owned(),
            _ => format!("At this size, the mean degrees that suit it are {}", spans(&suited)),
        };
        refuse!("The model {name} makes no {kind} networks with {nodes} nodes and a mean degree of {degree}. {advice}")
    }

    /// How many walks a player makes.
    pub fn walks(&self) -> usize {
        (self.last_degree + 1 - self.first_degree) * self.networks
    }

    /// The answers to choose among.
    pub fn types(&self) -> Vec<Topology> {
        Topology::ALL.into_iter().filter(|&topology| !self.models_of(topology).is_empty()).collect()
    }

    /// The network for a player's walk `number`, from 0. Each type is equally likely each time, so counting is no help.
    pub fn deal(&self, number: usize, seed: u64, context: &Context) -> Result<Round> {
        let (rng, mean_degree) = (&mut stream(seed, 0), self.first_degree + number / self.networks);
        let Some(&truth) = self.types().choose(rng) else { refuse!("this topotype has none of the design's models") };
        let (spec, graph) = self.sample(truth, mean_degree, rng, context)?;
        let start = paper::start(&Components::of(graph.adjacency()), rng);
        Ok(Round { mean_degree, spec, truth, path: vec![start], adjacency: graph.adjacency().clone() })
    }

    fn models_of(&self, topology: Topology) -> Vec<&'static Model> {
        let models = self.models.iter().filter_map(|name| Model::named(name).ok());
        models.filter(|model| model.topology == Some(topology)).collect()
    }

    pub(super) fn sample(
        &self,
        topology: Topology,
        degree: usize,
        rng: &mut Rng,
        context: &Context,
    ) -> Result<(Spec, Graph)> {
        let model = *self.models_of(topology).choose(rng).expect("one of the design's types");
        // A draw can miss the size or have no edge, though the design was checked.
        for _ in 0..100 {
            let edges = self.nodes * degree / 2;
            // A design that an earlier version stored may have no networks of its types.
            let typical = (0..MOST_DRAWS).find_map(|_| model.matched(self.nodes, edges, rng));
            let Some(spec) = typical.or_else(|| model.sized(self.nodes, edges, rng).ok()) else { continue };
            let graph = spec.sample(rng.random(), context)?;
            if graph.edge_count() > 0 {
                return Ok((spec, graph));
            }
        }
        refuse!("{} makes no network of {} nodes with a mean degree of {degree}", model.name, self.nodes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_playable_model_can_be_dealt() {
        let models = Topology::ALL.into_iter().flat_map(playable_models).map(|model| model.name.into()).collect();
        let design = Design { models, nodes: 200, first_degree: 5, last_degree: 5, networks: 30, ..Design::default() };
        design.check().unwrap();
        assert_eq!((design.walks(), design.types().len()), (30, 7));
        for number in 0..30 {
            let round = design.deal(number, number as u64, &Context::default()).unwrap();
            assert!(round.adjacency.degree(round.path[0]) > 0);
        }
    }

    #[test]
    fn the_papers_design_rises_by_one_mean_degree_every_six_walks() {
        for number in 0..30 {
            let round = Design::default().deal(number, number as u64, &Context::default()).unwrap();
            assert_eq!(round.mean_degree, 4 + number / 6);
        }
    }
}
