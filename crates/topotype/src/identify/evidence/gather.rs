//! Measuring the network and its chance samples, as independent tasks.

use super::Evidence;
use super::cells::{agreement, boundary_strength, firmness, shortcut_share};
use super::clustering::Clustering;
use super::degrees::{Spread, heavy_tail_fit, ranked_degree};
use super::paths::{Paths, are_exact, pace};
use super::shape::{Search, Shape};
use crate::base::random::{derive, stream};
use crate::base::stats::ratio;
use crate::graph::{Adjacency, Components};
use crate::identify::chance::{Chance, Pairs};
use crate::identify::contrast::Contrast;
use crate::structure::cells::Partition;
use crate::structure::core::Split;
use crate::structure::dimension::Balls;
use crate::{Context, Result};

/// Tasks that run at once hold samples of at most this many edges between them, which bounds the memory.
const EDGES_AT_ONCE: usize = 20_000_000;
/// Noise decides significance alone, so there is never less of it than this.
const FEWEST_NOISE_SAMPLES: usize = 24;
/// A core that fits worse than this is not set against a heavy tail.
const HINT_OF_A_CORE: f64 = 0.05;

/// How much is measured.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Chance samples.
    pub samples: usize,
    /// Searches for cells, and samples of distances, in the network itself.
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

/// The evidence, and what it says of each node.
pub struct Findings {
    pub evidence: Evidence,
    /// The partition of highest modularity.
    pub partition: Partition,
    pub firmness: Vec<f64>,
    pub split: Split,
    pub balls: Balls,
}

/// The results of the tasks, each kind in order.
#[derive(Default)]
struct Measured {
    rewired: Vec<Shape>,
    scattered: Vec<Spread>,
    noise_shapes: Vec<Shape>,
    noise_spreads: Vec<Spread>,
    searches: Vec<Search>,
    paths: Vec<Paths>,
    clustering: Vec<Clustering>,
}

#[derive(Clone, Copy)]
enum Task {
    Rewire,
    Search,
    Noise,
    Scatter,
    Paths,
    Clustering,
}

impl Measured {
    fn by(task: Task, number: usize, ties: &Adjacency, chance: &Chance, seed: u64, context: &Context) -> Result<Self> {
        let rng = &mut stream(derive(seed, task as u64), number as u64);
        let (mut found, two_mode) = (Self::default(), matches!(chance.pairs, Pairs::TwoMode(_)));
        let search_twice = number.is_multiple_of(2);
        match task {
            Task::Rewire => {
                let sample = chance.pairs.keeping_degrees(ties, rng, context)?;
                found.rewired.push(Shape::of(&sample, two_mode, search_twice, rng, context)?);
            }
            Task::Noise => {
                if let Some(sample) = chance.noise_sample(rng, context)? {
                    found.noise_spreads.push(Spread::of(&sample));
                    found.noise_shapes.push(Shape::of(&sample, false, search_twice, rng, context)?);
                }
            }
            Task::Scatter => found.scattered.push(Spread::of(&chance.pairs.keeping_size(ties, rng, context)?)),
            Task::Search => found.searches.push(Search::of(ties, rng, context)?),
            Task::Paths => found.paths.push(Paths::of(ties, rng, context)?),
            Task::Clustering => found.clustering.push(Clustering::of(ties, two_mode, rng, context)?),
        }
        Ok(found)
    }

    fn all(ties: &Adjacency, chance: &Chance, effort: Effort, seed: u64, context: &Context) -> Result<Self> {
        let Effort { samples, runs } = effort;
        // The longest come first, so that the threads finish together.
        let counts = [
            (Task::Rewire, samples),
            (Task::Search, runs),
            (Task::Noise, if chance.noise.is_some() { samples } else { 0 }),
            (Task::Scatter, samples),
            (Task::Paths, if are_exact(ties) { 1 } else { runs }),
            (Task::Clustering, if matches!(chance.pairs, Pairs::TwoMode(_)) { runs } else { 1 }),
        ];
        let tasks: Vec<_> = counts.iter().flat_map(|&(task, count)| (0..count).map(move |n| (task, n))).collect();
        let (stage, serial) = (context.stage("evidence", tasks.len()), context.serial());
        let mut all = Self::default();
        for tasks in tasks.chunks((EDGES_AT_ONCE / ties.edge_count()).max(1)) {
            let work = |(): &mut (), &(task, number)| Self::by(task, number, ties, chance, seed, &serial);
            context.fold(
                tasks,
                || (),
                work,
                |found| {
                    stage.advance(1);
                    all.rewired.extend(found.rewired);
                    all.scattered.extend(found.scattered);
                    all.noise_shapes.extend(found.noise_shapes);
                    all.noise_spreads.extend(found.noise_spreads);
                    all.searches.extend(found.searches);
                    all.paths.extend(found.paths);
                    all.clustering.extend(found.clustering);
                    Ok(())
                },
            )?;
        }
        Ok(all)
    }
}

/// Measures a network that has at least one edge.
pub fn gather(ties: &Adjacency, chance: &Chance, effort: Effort, seed: u64, context: &Context) -> Result<Findings> {
    let (nodes, edges) = (ties.node_count(), ties.edge_count());
    let mut all = Measured::all(ties, chance, effort, derive(seed, 0), context)?;
    all.searches.sort_by(|a, b| b.partition.modularity.total_cmp(&a.partition.modularity));
    let spread = Spread::of(ties);

    let shape = |runs: Vec<f64>, of: &dyn Fn(&Shape) -> Option<f64>| {
        let values = |shapes: &[Shape]| shapes.iter().filter_map(of).collect();
        Contrast::new(&runs, values(&all.rewired), values(&all.noise_shapes), edges)
    };
    let closure =
        |of: fn(&Clustering) -> f64| shape(all.clustering.iter().map(of).collect(), &|s| Some(of(&s.clustering)));
    let paths = |of: fn(&Paths) -> f64| shape(all.paths.iter().map(of).collect(), &|s| Some(of(&s.paths)));
    let degrees = |of: fn(&Spread) -> f64| {
        let values = |spreads: &[Spread]| spreads.iter().map(of).collect();
        Contrast::new(&[of(&spread)], values(&all.scattered), values(&all.noise_spreads), edges)
    };
    let partitions: Vec<&Partition> = all.searches.iter().map(|search| &search.partition).collect();
    let agreements = (0..effort.runs).map(|run| agreement(ties, partitions[run], partitions[(run + 1) % effort.runs]));
    let (best, distance) = (partitions[0], paths(|paths| paths.balls.mean_distance()));
    let (split, rng) = (&spread.split, &mut stream(seed, 1));
    let ties_among = |count: usize, density: f64| density * Pairs::OneMode.count(count) as f64 / edges as f64;
    let tail_samples = if split.fit < HINT_OF_A_CORE { 0 } else { effort.samples.div_ceil(2) };
    let evidence = Evidence {
        nodes,
        edges,
        components: Components::of(ties).count(),
        density: ratio(edges as f64, chance.pairs.count(nodes) as f64),
        two_mode: matches!(chance.pairs, Pairs::TwoMode(_)),
        clustering: closure(|clustering| clustering.mean),
        transitivity: closure(|clustering| clustering.transitivity),
        distance_estimated: !are_exact(ties),
        pace: paths(|paths| pace(&paths.balls)),
        skeleton_pace: paths(|paths| pace(&paths.skeleton)),
        junctions: all.paths[0].skeleton.reach(),
        dimension: paths(|paths| paths.balls.dimension()),
        ring_share: all.clustering[0].ring_share,
        ring_distance: distance.observed / (0.5 + nodes as f64 * nodes as f64 / (4.0 * edges as f64)),
        cells: best.sizes().iter().filter(|&&size| size > 1).count(),
        modularity: shape(partitions.iter().map(|cells| cells.modularity).collect(), &|s| Some(s.modularity)),
        separation: shape(all.searches.iter().map(|search| search.separation).collect(), &|s| Some(s.separation)),
        stability: shape(agreements.collect(), &|s| s.stability),
        shortcuts: shortcut_share(ties, best, distance.observed, rng),
        boundary_strength: boundary_strength(ties, best, rng),
        distance,
        unevenness: degrees(|spread| spread.unevenness),
        degrees: [nodes - 1, nodes / 2, 0].map(|rank| ranked_degree(ties, rank)),
        hub_lead: ranked_degree(ties, 0) as f64 / ranked_degree(ties, nodes.isqrt()).max(1) as f64,
        core_fit: degrees(|spread| spread.split.fit),
        heavy_tail_core_fit: heavy_tail_fit(ties, tail_samples, derive(seed, 2), context)?,
        core_nodes: split.core.len(),
        core_ties: ties_among(split.core.len(), split.core_density),
        periphery_ties: if split.core.is_empty() {
            1.0
        } else {
            ties_among(nodes - split.core.len(), split.periphery_density)
        },
        cover: degrees(|spread| spread.cover as f64),
    };
    let firmness = firmness(best, &partitions[1..]);
    let (partition, balls) = (all.searches.swap_remove(0).partition, all.paths.swap_remove(0).balls);
    Ok(Findings { evidence, partition, firmness, split: spread.split, balls })
}
