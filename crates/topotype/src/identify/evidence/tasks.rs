//! Measuring the network and its null samples, as independent tasks.

use std::sync::{LazyLock, OnceLock};

use rand::RngExt;

use super::clustering::Clustering;
use super::communities::{Search, agreement, scores};
use super::cycles::Cycles;
use super::degrees::{Spread, cover, heavy_tail_fit};
use super::paths::{balls, repeated_balls};
use crate::algo::communities::Searcher;
use crate::algo::dimension::Balls;
use crate::base::random::{Rng, derive, stream};
use crate::graph::Adjacency;
use crate::identify::nulls::Nulls;
use crate::null::{ConnectedRewiring, SameSize};
use crate::{Context, Graph, Result};

/// Tasks that run at once hold samples of at most this many edges between them, which bounds the memory.
const EDGES_AT_ONCE: usize = 20_000_000;
/// Noise decides significance alone, so there is never less of it than this.
const FEWEST_NOISE_SAMPLES: usize = 24;
/// From this many edges, two searches of one sample differ as much as those of two, and so stand in for them.
const SAMPLES_ALIKE: usize = 50_000;
/// A core that fits worse than this is not set against a heavy tail.
const HINT_OF_A_CORE: f64 = 0.05;

/// How often a measurement is repeated: until it has covered this many edges in all, within these bounds.
struct Budget {
    edges: usize,
    least: usize,
    most: usize,
}

impl Budget {
    fn repeats(&self, edges: usize) -> usize {
        (self.edges / edges).clamp(self.least, self.most)
    }
}

/// The closest type's weights are learnt at the usual effort, so a change to it calls for `examples/calibrate`.
const USUAL_SAMPLES: Budget = Budget { edges: 64_000, least: 1, most: 32 };
const USUAL_RUNS: Budget = Budget { edges: 140_000, least: 3, most: 10 };
const CLOSER_SAMPLES: Budget = Budget { most: 256, ..USUAL_SAMPLES };
const FULL_SAMPLES: Budget = Budget { edges: 4_000_000, least: 10, most: 200 };
const FULL_RUNS: Budget = Budget { edges: 2_000_000, least: 6, most: 24 };

/// How much is measured.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Null samples.
    pub samples: usize,
    /// Searches for communities, and samples of distances, in the network itself.
    pub runs: usize,
    /// How many null samples it takes to call a network random. That rests on seeing no difference, and a few samples
    /// can hide one by overstating their own spread.
    pub samples_if_random: usize,
}

impl Effort {
    /// Statistics settle as a network grows, so large ones get few samples and the cost stays near-linear.
    pub fn new(edges: usize, nulls: &Nulls, full: bool) -> Self {
        let budgets = if full { [FULL_SAMPLES, FULL_RUNS] } else { [USUAL_SAMPLES, USUAL_RUNS] };
        let [samples, runs] = budgets.map(|budget| budget.repeats(edges));
        let samples_if_random = samples.max(CLOSER_SAMPLES.repeats(edges));
        let effort = Self { samples, runs, samples_if_random };
        if nulls.noise.is_some() { effort.with_samples(samples.max(FEWEST_NOISE_SAMPLES)) } else { effort }
    }

    /// The same with just so many null samples, whatever they show.
    pub fn with_samples(self, samples: usize) -> Self {
        Self { samples, samples_if_random: samples, ..self }
    }
}

/// What is set against samples that keep the degrees.
pub struct Structure {
    pub clustering: Clustering,
    pub balls: Balls,
    pub cycles: Cycles,
    /// The modularity and separation of each search for communities.
    pub communities: Vec<[f64; 2]>,
    /// How well the searches agreed, if there were two.
    pub stability: Option<f64>,
    pub cover: usize,
    /// The seed of the searches.
    seed: u64,
}

impl Structure {
    /// All but the communities.
    fn unsearched(adjacency: &Adjacency, two_mode: bool, rng: &mut Rng, context: &Context) -> Result<Self> {
        Ok(Self {
            seed: rng.random(),
            clustering: Clustering::of(adjacency, two_mode, rng, context)?,
            balls: balls(adjacency, rng, context)?,
            cycles: Cycles::of(adjacency, rng),
            communities: Vec::new(),
            stability: None,
            cover: cover(adjacency),
        })
    }

    fn search(
        &mut self,
        adjacency: &Adjacency,
        sides: Option<&[bool]>,
        searches: u64,
        context: &Context,
    ) -> Result<()> {
        let searcher = LazyLock::new(|| Searcher::of(adjacency, sides));
        let communities = context.map(0..searches, |run| searcher.run(None, &mut stream(self.seed, run), context))?;
        self.communities = communities.iter().map(scores).collect();
        self.stability = communities.first_chunk().map(|[first, second]| agreement(adjacency, first, second));
        Ok(())
    }
}

/// How often a null sample is searched for communities. Every other one is searched twice, to see how well searches agree.
fn searches_in(sample: u64, network: &Adjacency) -> u64 {
    if sample.is_multiple_of(2) { 2 } else { u64::from(network.edge_count() < SAMPLES_ALIKE) }
}

/// What is measured once, on the network alone.
pub struct Census {
    pub spread: Spread,
    pub heavy_tail_core_fit: f64,
    pub cover: usize,
}

impl Census {
    fn of(adjacency: &Adjacency, sides: Option<&[bool]>, samples: usize, context: &Context) -> Result<Self> {
        let spread = Spread::of(adjacency.node_count(), &adjacency.edge_list(), sides);
        let samples = if spread.split.fit < HINT_OF_A_CORE { 0 } else { samples.div_ceil(2) };
        let heavy_tail_core_fit = heavy_tail_fit(adjacency, samples, context)?;
        Ok(Self { spread, heavy_tail_core_fit, cover: cover(adjacency) })
    }
}

/// The results of the tasks, each kind in order.
#[derive(Default)]
pub struct Measured {
    pub rewired: Vec<Structure>,
    pub scattered: Vec<Spread>,
    pub noise: Vec<(Structure, Spread)>,
    pub searches: Vec<Search>,
    pub balls: Vec<Balls>,
    pub cycles: Vec<Cycles>,
    pub clustering: Vec<Clustering>,
    pub census: Vec<Census>,
}

#[derive(Clone, Copy)]
enum Task {
    Rewire,
    Search,
    Noise,
    Scatter,
    Balls,
    Clustering,
    Census,
    Cycles,
}

impl Measured {
    /// Draws null samples until there are so many. The first call measures the network too, in so many `runs`.
    ///
    /// The network has at least one edge. `pieces` counts its components that have any.
    pub fn add(
        &mut self,
        graph: &Graph,
        pieces: impl Fn() -> usize + Sync,
        nulls: &Nulls,
        Effort { samples, runs, .. }: Effort,
        seed: u64,
        context: &Context,
    ) -> Result<()> {
        let (adjacency, pairs, two_mode) = (graph.adjacency(), &nulls.pairs, nulls.pairs.is_two_mode());
        let (sides, drawn) = (pairs.sides(), self.rewired.len());
        let searcher = LazyLock::new(|| Searcher::of(adjacency, sides));
        let own = |count: usize| 0..if drawn == 0 { count } else { 0 };
        // The longest come first, so that the threads finish together.
        let numbers = [
            (Task::Rewire, drawn..samples),
            (Task::Census, own(1)),
            (Task::Balls, own(1)),
            (Task::Search, own(runs)),
            (Task::Noise, drawn..if nulls.noise.is_some() { samples } else { 0 }),
            (Task::Clustering, own(if two_mode { runs } else { 1 })),
            (Task::Scatter, drawn..samples),
            (Task::Cycles, own(runs)),
        ];
        let tasks: Vec<_> =
            numbers.into_iter().flat_map(|(task, numbers)| numbers.map(move |n| (task, n as u64))).collect();
        let (stage, serial) = (context.stage("evidence", tasks.len() + usize::from(samples == 1)), &context.serial());
        // The searches of a lone sample are the longest work by far, so they come last and share the threads.
        let lone = OnceLock::new();
        let measure = |(task, number): (Task, u64)| {
            let seed = derive(seed, task as u64);
            let (rng, mut found) = (&mut stream(seed, number), Self::default());
            let structure = |sample: &Adjacency, rng: &mut Rng| {
                let mut structure = Structure::unsearched(sample, two_mode, rng, serial)?;
                structure.search(sample, sides, searches_in(number, adjacency), serial).map(|()| structure)
            };
            let rewiring = || ConnectedRewiring { pairs, pieces: pieces() };
            match task {
                Task::Rewire if samples == 1 => {
                    let sample = rewiring().sample(adjacency, rng, serial)?;
                    let sample = lone.get_or_init(|| sample);
                    found.rewired.push(Structure::unsearched(sample, two_mode, rng, serial)?);
                }
                Task::Rewire => {
                    let sample = rewiring().sample(adjacency, rng, serial)?;
                    found.rewired.push(structure(&sample, rng)?);
                }
                Task::Noise => {
                    if let Some(sample) = nulls.noise_sample(rng, serial)? {
                        let spread = Spread::of(sample.node_count(), &sample.edge_list(), None);
                        found.noise.push((structure(&sample, rng)?, spread));
                    }
                }
                Task::Scatter => {
                    let edges = SameSize { pairs }.edges(graph.node_count(), adjacency.edge_count(), rng, serial)?;
                    found.scattered.push(Spread::of(graph.node_count(), &edges, sides));
                }
                Task::Search => found.searches.push(Search::of(&searcher, rng, serial)?),
                Task::Balls => found.balls = repeated_balls(adjacency, runs, rng, serial)?,
                Task::Cycles => found.cycles.push(Cycles::of(adjacency, rng)),
                Task::Clustering => found.clustering.push(Clustering::of(adjacency, two_mode, rng, serial)?),
                Task::Census => found.census.push(Census::of(adjacency, sides, samples, serial)?),
            }
            stage.advance(1);
            Ok(found)
        };
        let keep = |found| {
            self.extend(found);
            Ok(())
        };
        context.at_most(EDGES_AT_ONCE / adjacency.edge_count()).fold(tasks, measure, keep)?;
        if let Some(sample) = lone.get() {
            self.rewired[0].search(sample, sides, searches_in(0, adjacency), context)?;
        }
        Ok(())
    }

    fn extend(&mut self, more: Self) {
        self.rewired.extend(more.rewired);
        self.scattered.extend(more.scattered);
        self.noise.extend(more.noise);
        self.searches.extend(more.searches);
        self.balls.extend(more.balls);
        self.cycles.extend(more.cycles);
        self.clustering.extend(more.clustering);
        self.census.extend(more.census);
    }
}
