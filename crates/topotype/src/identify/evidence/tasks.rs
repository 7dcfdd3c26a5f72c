//! Measuring the network and its chance samples, as independent tasks.

use super::clustering::Clustering;
use super::communities::{Search, agreement, scores};
use super::cycles::Cycles;
use super::degrees::{Spread, cover, heavy_tail_fit};
use super::paths::{are_exact, balls};
use crate::algo::communities::louvain_from;
use crate::algo::dimension::Balls;
use crate::base::random::{Rng, derive, stream};
use crate::graph::Adjacency;
use crate::identify::chance::Chance;
use crate::null::reconnected;
use crate::{Context, Result};

/// Tasks that run at once hold samples of at most this many edges between them, which bounds the memory.
const EDGES_AT_ONCE: usize = 20_000_000;
/// Noise decides significance alone, so there is never less of it than this.
const FEWEST_NOISE_SAMPLES: usize = 24;
/// From this many edges, two searches of one sample differ as much as those of two, and so stand in for them.
const SAMPLES_ALIKE: usize = 50_000;
/// A core that fits worse than this is not set against a heavy tail.
const HINT_OF_A_CORE: f64 = 0.05;

/// How much is measured.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Chance samples.
    pub samples: usize,
    /// Searches for communities, and samples of distances, in the network itself.
    pub runs: usize,
}

impl Effort {
    /// Statistics settle as a network grows, so large ones get few samples and the cost stays near-linear.
    pub fn new(edges: usize, chance: &Chance, full: bool) -> Self {
        let within = |budget: usize, least, most| (budget / edges).clamp(least, most);
        let (samples, runs) = match full {
            true => (within(4_000_000, 10, 200), within(2_000_000, 6, 24)),
            false => (within(100_000, 2, 32), within(200_000, 3, 10)),
        };
        Self { samples: if chance.noise.is_some() { samples.max(FEWEST_NOISE_SAMPLES) } else { samples }, runs }
    }
}

/// What is set against samples that keep the degrees.
pub struct Shape {
    pub clustering: Clustering,
    pub balls: Balls,
    pub cycles: Cycles,
    /// The modularity and separation of each search for communities.
    pub communities: Vec<[f64; 2]>,
    /// How well the searches agreed, if there were two.
    pub stability: Option<f64>,
    pub cover: usize,
}

impl Shape {
    fn of(adjacency: &Adjacency, two_mode: bool, searches: usize, rng: &mut Rng, context: &Context) -> Result<Self> {
        let communities = (0..searches).map(|_| louvain_from(adjacency, rng, context)).collect::<Result<Vec<_>>>()?;
        Ok(Self {
            clustering: Clustering::of(adjacency, two_mode, rng, context)?,
            balls: balls(adjacency, rng, context)?,
            cycles: Cycles::of(adjacency, rng),
            communities: communities.iter().map(scores).collect(),
            stability: communities.first_chunk().map(|[first, second]| agreement(adjacency, first, second)),
            cover: cover(adjacency),
        })
    }
}

/// How often a chance sample is searched for communities. Every other one is searched twice, to see how well searches agree.
fn searches_in(sample: u64, network: &Adjacency) -> usize {
    if sample.is_multiple_of(2) { 2 } else { usize::from(network.edge_count() < SAMPLES_ALIKE) }
}

/// What is measured once, on the network alone.
pub struct Census {
    pub spread: Spread,
    pub heavy_tail_core_fit: f64,
    pub cover: usize,
}

impl Census {
    fn of(adjacency: &Adjacency, samples: usize, context: &Context) -> Result<Self> {
        let spread = Spread::of(adjacency);
        let samples = if spread.split.fit < HINT_OF_A_CORE { 0 } else { samples.div_ceil(2) };
        let heavy_tail_core_fit = heavy_tail_fit(adjacency, samples, context)?;
        Ok(Self { spread, heavy_tail_core_fit, cover: cover(adjacency) })
    }
}

/// The results of the tasks, each kind in order.
#[derive(Default)]
pub struct Measured {
    pub rewired: Vec<Shape>,
    pub scattered: Vec<Spread>,
    pub noise: Vec<(Shape, Spread)>,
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
    /// Measures a network that has at least one edge, in so many `pieces`.
    pub fn of(
        adjacency: &Adjacency,
        pieces: usize,
        chance: &Chance,
        effort: Effort,
        seed: u64,
        context: &Context,
    ) -> Result<Self> {
        let (Effort { samples, runs }, two_mode) = (effort, chance.pairs.is_two_mode());
        // The longest come first, so that the threads finish together.
        let counts = [
            (Task::Rewire, samples),
            (Task::Census, 1),
            (Task::Search, runs),
            (Task::Noise, if chance.noise.is_some() { samples } else { 0 }),
            (Task::Clustering, if two_mode { runs } else { 1 }),
            (Task::Scatter, samples),
            (Task::Balls, if are_exact(adjacency) { 1 } else { runs }),
            (Task::Cycles, runs),
        ];
        let tasks: Vec<_> =
            counts.iter().flat_map(|&(task, count)| (0..count as u64).map(move |n| (task, n))).collect();
        let (stage, serial) = (context.stage("evidence", tasks.len()), &context.serial());
        let measure = |(task, number): (Task, u64)| {
            let seed = derive(seed, task as u64);
            let (rng, mut found) = (&mut stream(seed, number), Self::default());
            let shape =
                |sample, rng: &mut Rng| Shape::of(&sample, two_mode, searches_in(number, adjacency), rng, serial);
            match task {
                Task::Rewire => {
                    let sample = chance.pairs.keeping_degrees(adjacency, rng, serial)?;
                    let sample = reconnected(sample, pieces, chance.pairs.marks(), rng, serial)?;
                    found.rewired.push(shape(sample, rng)?);
                }
                Task::Noise => {
                    if let Some(sample) = chance.noise_sample(rng, serial)? {
                        let spread = Spread::of(&sample);
                        found.noise.push((shape(sample, rng)?, spread));
                    }
                }
                Task::Scatter => {
                    found.scattered.push(Spread::of(chance.pairs.keeping_size(adjacency, rng, serial)?.adjacency()))
                }
                Task::Search => found.searches.push(Search::of(adjacency, rng, serial)?),
                Task::Balls => found.balls.push(balls(adjacency, rng, serial)?),
                Task::Cycles => found.cycles.push(Cycles::of(adjacency, rng)),
                Task::Clustering => found.clustering.push(Clustering::of(adjacency, two_mode, rng, serial)?),
                Task::Census => found.census.push(Census::of(adjacency, samples, serial)?),
            }
            stage.advance(1);
            Ok(found)
        };
        let mut all = Self::default();
        let keep = |found| {
            all.extend(found);
            Ok(())
        };
        context.at_most(EDGES_AT_ONCE / adjacency.edge_count()).fold(tasks, measure, keep)?;
        Ok(all)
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
