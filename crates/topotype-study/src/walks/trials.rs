//! The experiment at one mean degree.

use rand::seq::IndexedRandom;
use schemars::JsonSchema;
use serde::Serialize;

use super::Options;
use topotype::Stage;
use topotype::graph::{Adjacency, Node};
use topotype::internal::random::{Rng, derive, stream};
use topotype::internal::stats::{mean, sample_std, tally};
use topotype::internal::walk::InMemoryWalk;
use topotype::internal::walk::paper::{self, BINS, Lesson, Parzen, Regions, Straightness, TYPES};
use topotype::{Context, Result, Topology};

/// What was found at one mean degree, on the test networks.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Setting {
    /// The mean degree that the models were given.
    pub mean_degree: f64,
    /// The share that the paper's agent got right after 1, 2, ... distinct nodes.
    pub paper_agent: Vec<f64>,
    /// The share that our agent got right after 1, 2, ... queries.
    pub our_agent: Vec<f64>,
    /// The random networks, and then the scale-free ones.
    pub models: [Ensemble; 2],
    /// The decision regions, learnt from other networks.
    #[serde(skip)]
    pub(super) regions: Regions,
}

/// One model's networks.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Ensemble {
    /// The model's type.
    pub topology: Topology,
    /// The mean of the statistic over every node of a network.
    pub statistic_mean: f64,
    /// Its standard deviation.
    pub statistic_std: f64,
    /// The networks' mean degree.
    pub true_mean_degree: f64,
    /// The mean degree along a plain random walk of as many steps as there are nodes.
    pub plain_walk: f64,
    /// Our agent's estimate at its budget, on average.
    pub our_estimate: f64,
    /// The share of nodes with each degree, from 0.
    #[serde(skip)]
    pub degree_shares: Vec<f64>,
    /// The share of networks with the statistic in each bin.
    #[serde(skip)]
    pub histogram: [f64; BINS],
    /// The Parzen density of the statistic in each bin.
    #[serde(skip)]
    pub density: [f64; BINS],
}

/// The figures of one network that an [`Ensemble`] averages.
struct Measures {
    statistic: f64,
    true_mean_degree: f64,
    plain_walk: f64,
    our_estimate: f64,
}

/// One test network, and the walks on it.
struct Trial {
    class: usize,
    degree_counts: Vec<usize>,
    measures: Measures,
    paper_right: Vec<bool>,
    ours_right: Vec<bool>,
}

impl Trial {
    fn run(adjacency: &Adjacency, class: usize, regions: &Regions, lesson: Lesson, budget: usize, seed: u64) -> Self {
        let mut rng = stream(seed, u64::MAX);
        let mut whole = Straightness::default();
        adjacency.degrees().for_each(|degree| _ = whole.add(degree));
        let path = paper::path(adjacency, lesson.steps, &mut rng);
        let curve = paper::curve(adjacency, &path);
        let paper_right = (1..=lesson.steps).zip(paper::carried(&curve)).map(|(t, c)| regions.decide(t, c) == class);
        let mut ours = InMemoryWalk::new(adjacency, path[0], derive(seed, u64::MAX - 1));
        let ours_right =
            (1..=budget).map(|queries| ours.go_on(queries).probabilities(&TYPES).closest().0 == TYPES[class]);
        let (paper_right, ours_right) = (paper_right.collect(), ours_right.collect());
        let measures = Measures {
            statistic: whole.value(),
            true_mean_degree: adjacency.entry_count() as f64 / adjacency.node_count() as f64,
            plain_walk: plain_walk(adjacency, path[0], &mut rng),
            our_estimate: ours.mean_degree(),
        };
        Self { class, degree_counts: tally(adjacency.degrees()), measures, paper_right, ours_right }
    }
}

/// The mean degree along a walk that takes any neighbour.
fn plain_walk(adjacency: &Adjacency, mut here: Node, rng: &mut Rng) -> f64 {
    let degrees = adjacency.nodes().map(|_| {
        here = *adjacency.neighbors(here).choose(rng).unwrap_or(&here);
        adjacency.degree(here)
    });
    degrees.sum::<usize>() as f64 / adjacency.node_count() as f64
}

/// What the trials of one model add up to.
#[derive(Default)]
struct Tally {
    degree_counts: Vec<f64>,
    measures: Vec<Measures>,
}

impl Tally {
    fn ensemble(self, topology: Topology, window: &Parzen) -> Ensemble {
        let all = |figure: fn(&Measures) -> f64| self.measures.iter().map(figure).collect::<Vec<_>>();
        let (statistics, nodes) = (all(|one| one.statistic), self.degree_counts.iter().sum::<f64>());
        let mut histogram = [0.0; BINS];
        statistics.iter().for_each(|&statistic| histogram[paper::bin(statistic)] += 1.0);
        Ensemble {
            topology,
            statistic_mean: mean(&statistics),
            statistic_std: sample_std(&statistics),
            true_mean_degree: mean(&all(|one| one.true_mean_degree)),
            plain_walk: mean(&all(|one| one.plain_walk)),
            our_estimate: mean(&all(|one| one.our_estimate)),
            degree_shares: self.degree_counts.iter().map(|count| count / nodes).collect(),
            histogram: histogram.map(|count| count / statistics.len() as f64),
            density: window.density(&histogram),
        }
    }
}

/// Adds counts to their totals, which grow to hold them.
fn add<T: Into<f64>>(totals: &mut Vec<f64>, counts: impl ExactSizeIterator<Item = T>) {
    totals.resize(totals.len().max(counts.len()), 0.0);
    totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count.into());
}

impl Setting {
    /// Trains the paper's agent, and tests both agents on other networks.
    pub(super) fn run(options: &Options, mean_degree: f64, stage: &Stage<'_>, context: &Context) -> Result<Self> {
        let Options { networks, nodes, bandwidth, budget, .. } = *options;
        let (models, serial) = (paper::models(nodes, mean_degree), context.serial());
        let sample = |class: usize, seed| models[class].sample(seed, &serial).inspect(|_| stage.advance(1));
        // Seeds go by the mean degree, so that adding another to a study changes none of these results.
        let [train, test] = [0, 1].map(|part| derive(derive(options.seed, mean_degree.to_bits()), part));
        let lesson = Lesson { classes: 2, networks, steps: options.steps.unwrap_or(nodes), bandwidth, seed: train };
        let regions = Regions::learn(lesson, sample, context)?;
        let (mut tallies, mut paper_right, mut ours_right) = (<[Tally; 2]>::default(), Vec::new(), Vec::new());
        let trial = |task: usize| {
            let (class, seed) = (task % 2, derive(test, task as u64));
            Ok(Trial::run(sample(class, seed)?.adjacency(), class, &regions, lesson, budget, seed))
        };
        let count = |trial: Trial| {
            let tally = &mut tallies[trial.class];
            add(&mut tally.degree_counts, trial.degree_counts.iter().map(|&count| count as f64));
            tally.measures.push(trial.measures);
            add(&mut paper_right, trial.paper_right.into_iter());
            add(&mut ours_right, trial.ours_right.into_iter());
            Ok(())
        };
        context.fold(0..2 * networks, trial, count)?;
        let shares = |right: Vec<f64>| right.iter().map(|count| count / (2 * networks) as f64).collect();
        let (window, [random, scale_free]) = (Parzen::new(bandwidth), tallies);
        let models = [random.ensemble(TYPES[0], &window), scale_free.ensemble(TYPES[1], &window)];
        Ok(Self { mean_degree, paper_agent: shares(paper_right), our_agent: shares(ours_right), models, regions })
    }
}
