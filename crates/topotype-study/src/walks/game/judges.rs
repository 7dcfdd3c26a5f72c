//! How the agents do in a player's place.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use topotype::graph::Node;
use topotype::internal::random::{DEFAULT_SEED, derive, stream};
use topotype::internal::walk::paper::{self, Lesson, Regions};
use topotype::internal::walk::{InMemoryWalk, judge};
use topotype::{Context, Result, Topology};

use super::{Design, Round};

/// The agents that players are compared with, in the order of [`Judges::verdicts`].
pub const AGENTS: [&str; 4] =
    ["paper's agent", "our agent", "paper's agent on the player's path", "our agent on the player's path"];

/// Both agents, for one design.
pub struct Judges {
    design: Design,
    types: Vec<Topology>,
    /// How many nodes a player sees at most: the start, and one for each step.
    visits: usize,
    regions: BTreeMap<usize, Regions>,
}

impl Judges {
    /// Agents that have yet to [`learn`](Self::learn).
    pub fn new(design: &Design) -> Self {
        Self { design: design.clone(), types: design.types(), visits: design.steps + 1, regions: BTreeMap::new() }
    }

    /// Teaches the paper's agent the design's models at this mean degree, unless it knows them.
    pub fn learn(&mut self, degree: usize, context: &Context) -> Result<()> {
        let Self { design, types, visits, regions } = self;
        if let Entry::Vacant(unknown) = regions.entry(degree) {
            let (classes, seed, serial) = (types.len(), derive(DEFAULT_SEED, degree as u64), context.serial());
            let lesson =
                Lesson { classes, networks: paper::LESSONS, steps: *visits, bandwidth: paper::BANDWIDTH, seed };
            let sample = |class: usize, seed| Ok(design.sample(types[class], degree, &mut stream(seed, 0), &serial)?.1);
            unknown.insert(Regions::learn(lesson, sample, context)?);
        }
        Ok(())
    }

    /// What each of the [`AGENTS`] answers in a round of one of the mean degrees that they have learnt.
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
