//! The experiment for people: the networks that they walk, and how the agents do in their place.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use topotype::generate::{Model, Spec};
use topotype::graph::{Adjacency, Components, Node};
use topotype::internal::random::{DEFAULT_SEED, Rng, derive, stream};
use topotype::internal::stats::{mean, sample_std};
use topotype::internal::walk::paper::{self, Lesson, Regions};
use topotype::internal::walk::{InMemoryWalk, judge};
use topotype::{Context, Graph, Result, Topology, refuse};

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
}

impl Default for Design {
    fn default() -> Self {
        let models = paper::models(100, 4.0).map(|spec| spec.model).to_vec();
        Self { models, nodes: 100, first_degree: 4, last_degree: 8, networks: 6, steps: 15 }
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

impl Design {
    /// Refuses a design that cannot be played.
    pub fn check(&self) -> Result<()> {
        let densest = (self.nodes / 2).min(40);
        for (name, value, least, most) in [
            ("number of nodes", self.nodes, 10, 1000),
            ("first mean degree", self.first_degree, 2, densest),
            ("last mean degree", self.last_degree, self.first_degree, densest),
            ("number of networks a set", self.networks, 1, 100),
            ("number of steps", self.steps, 1, 200),
        ] {
            if !(least..=most).contains(&value) {
                refuse!("the {name} must be from {least} to {most}, not {value}");
            }
        }
        for name in &self.models {
            let model = Model::named(name)?;
            if model.topology.is_none() {
                refuse!("{} has no one type, so it has no right answer; leave it out", model.name);
            }
            for degree in self.first_degree..=self.last_degree {
                model.sized(self.nodes, self.nodes * degree / 2, &mut stream(DEFAULT_SEED, 0))?;
            }
        }
        if self.types().len() < 2 {
            refuse!("choose models of at least two types, so that players have a choice");
        }
        Ok(())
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

    fn sample(&self, topology: Topology, degree: usize, rng: &mut Rng, context: &Context) -> Result<(Spec, Graph)> {
        let model = *self.models_of(topology).choose(rng).expect("one of the design's types");
        // A draw can miss the size or have no edge, though the design was checked.
        for _ in 0..100 {
            let Ok(spec) = model.sized(self.nodes, self.nodes * degree / 2, rng) else { continue };
            let graph = spec.sample(rng.random(), context)?;
            if graph.edge_count() > 0 {
                return Ok((spec, graph));
            }
        }
        refuse!("{} makes no network of {} nodes with a mean degree of {degree}", model.name, self.nodes)
    }
}

/// The agents that players are compared with, in the order of [`Judges::verdicts`].
pub const AGENTS: [&str; 4] =
    ["paper's agent", "our agent", "paper's agent on the player's path", "our agent on the player's path"];

/// Both agents, prepared for one design.
pub struct Judges {
    types: Vec<Topology>,
    /// How many nodes a player sees at most: the start, and one for each step.
    visits: usize,
    regions: BTreeMap<usize, Regions>,
}

impl Judges {
    /// Teaches the paper's agent the design's models at each of these mean degrees.
    pub fn new(design: &Design, degrees: impl IntoIterator<Item = usize>, context: &Context) -> Result<Self> {
        let (types, visits, serial) = (design.types(), design.steps + 1, context.serial());
        let mut regions = BTreeMap::new();
        for degree in degrees {
            let (classes, seed) = (types.len(), derive(DEFAULT_SEED, degree as u64));
            let lesson = Lesson { classes, networks: paper::LESSONS, steps: visits, bandwidth: paper::BANDWIDTH, seed };
            let sample = |class: usize, seed| Ok(design.sample(types[class], degree, &mut stream(seed, 0), &serial)?.1);
            regions.insert(degree, Regions::learn(lesson, sample, context)?);
        }
        Ok(Self { types, visits, regions })
    }

    /// What each of the [`AGENTS`] answers in a round of one of the mean degrees that they were prepared for.
    pub fn verdicts(&self, round: &Round, seed: u64) -> [Topology; AGENTS.len()] {
        let by_paper = |path: &[Node]| {
            let curve = paper::curve(&round.adjacency, path);
            self.types[self.regions[&round.mean_degree].decide(curve.len(), curve[curve.len() - 1])]
        };
        let mut ours = InMemoryWalk::new(&round.adjacency, round.path[0], derive(seed, 1));
        [
            by_paper(&paper::path(&round.adjacency, self.visits, &mut stream(seed, 2))),
            ours.go_on(self.visits).probabilities(&self.types).closest().0,
            by_paper(&round.path),
            judge(&round.adjacency, &round.path, &self.types).closest().0,
        ]
    }
}

/// One finished walk: who was right.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    /// Any number that tells the player from the others.
    pub player: usize,
    /// The mean degree of the walk's set.
    pub mean_degree: usize,
    /// Whether the player was right.
    pub right: bool,
    /// Whether each of the [`AGENTS`] was.
    pub agents: [bool; AGENTS.len()],
}

/// How often people and agents were right in some walks.
#[derive(Clone, Debug, PartialEq)]
pub struct Accuracy {
    /// How many walks there were.
    pub walks: usize,
    /// Each player's share of right answers.
    pub players: BTreeMap<usize, f64>,
    /// The mean of those shares.
    pub mean: f64,
    /// Their standard deviation, given two players.
    pub spread: Option<f64>,
    /// The same mean for each of the [`AGENTS`].
    pub agents: [f64; AGENTS.len()],
}

impl Accuracy {
    /// The accuracy in these walks. Each player counts once, however many of them they made.
    pub fn of<'a>(marks: impl IntoIterator<Item = &'a Mark>) -> Self {
        let mut by_player = BTreeMap::<usize, Vec<&Mark>>::new();
        marks.into_iter().for_each(|mark| by_player.entry(mark.player).or_default().push(mark));
        let shares = |right: &dyn Fn(&Mark) -> bool| -> Vec<f64> {
            let share =
                |marks: &Vec<&Mark>| marks.iter().filter(|mark| right(mark)).count() as f64 / marks.len() as f64;
            by_player.values().map(share).collect()
        };
        let people = shares(&|mark| mark.right);
        Self {
            walks: by_player.values().map(Vec::len).sum(),
            mean: mean(&people),
            spread: (people.len() > 1).then(|| sample_std(&people)),
            agents: std::array::from_fn(|agent| mean(&shares(&|mark| mark.agents[agent]))),
            players: by_player.keys().copied().zip(people).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use topotype::generate::MODELS;

    #[test]
    fn every_model_of_a_type_can_be_played_in_the_papers_design() {
        let models = MODELS.iter().filter(|model| model.topology.is_some()).map(|model| model.name.into()).collect();
        let design = Design { models, ..Design::default() };
        design.check().unwrap();
        assert_eq!((design.walks(), design.types().len()), (30, 7));
        for number in 0..30 {
            let round = design.deal(number, number as u64, &Context::default()).unwrap();
            assert!(round.mean_degree == 4 + number / 6 && round.adjacency.degree(round.path[0]) > 0);
        }
    }

    #[test]
    fn each_player_counts_once() {
        let mark = |player, right| Mark { player, mean_degree: 4, right, agents: [true, false, right, !right] };
        let accuracy = Accuracy::of(&[mark(1, true), mark(1, true), mark(1, true), mark(2, false)]);
        assert_eq!((accuracy.walks, accuracy.mean, accuracy.agents), (4, 0.5, [1.0, 0.0, 0.5, 0.5]));
        assert_eq!(accuracy.spread, Some(0.5f64.sqrt()));
    }
}
