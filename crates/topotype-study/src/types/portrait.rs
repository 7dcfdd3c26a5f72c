//! What the types look like: each metric's gain and profile, the plane, and the drawings on a ring.

use schemars::JsonSchema;
use serde::Serialize;

use super::chunk::FEATURES;
use super::sample::{Class, Sample};
use crate::learn::{discriminant_plane, information_gain};
use topotype::generate::Spec;
use topotype::graph::Node;
use topotype::internal::random::stream;
use topotype::internal::stats::{extent, mean, std};
use topotype::measure::PAPER;
use topotype::{Context, Result, Topology};

const PROFILE_BINS: usize = 24;
const IN_PLANE: usize = 300;
/// How many nodes a drawing on a ring has.
pub const RING_NODES: usize = 24;

/// What a metric says of a network's class.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Gain {
    /// The metric.
    pub metric: &'static str,
    /// Its information gain in bits, with the classes weighing the same.
    pub bits: f64,
}

/// How the metrics vary under each algorithm of one type: the paper's Figures 3 to 5.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variability {
    /// The type.
    pub topology: Topology,
    /// Its algorithms.
    pub algorithms: Vec<String>,
    /// For each metric, its spread under each algorithm.
    pub metrics: Vec<(&'static str, Vec<Spread>)>,
    /// What each metric says of the algorithm, the most telling first.
    pub gains: Vec<Gain>,
}

/// One metric's values under one algorithm.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Spread {
    /// The least, the greatest, the mean and the standard deviation.
    pub statistics: [f64; 4],
    /// The range of the bins: that of all the type's algorithms.
    pub range: [f64; 2],
    /// The share of the networks in each bin.
    pub shares: Vec<f64>,
}

/// One network in the plane of the paper's Figure 1.
#[derive(Clone, Debug)]
pub struct Point {
    /// Its type.
    pub topology: Topology,
    /// Its place on the two discriminants.
    pub place: [f64; 2],
    /// Its density.
    pub density: f64,
    /// Its mean clustering.
    pub clustering: f64,
}

/// Each metric's gain in telling these classes apart, the greatest first.
pub(super) fn gains(sample: &Sample<'_>, classes: &[Class], context: &Context) -> Result<Vec<Gain>> {
    if classes.len() < 2 {
        return Ok(Vec::new());
    }
    let bits = information_gain(&sample.examples(classes).0, context)?;
    let mut gains: Vec<_> = PAPER.iter().copied().zip(bits).map(|(metric, bits)| Gain { metric, bits }).collect();
    gains.sort_by(|a, b| b.bits.total_cmp(&a.bits));
    Ok(gains)
}

pub(super) fn profile(sample: &Sample<'_>, topology: Topology, context: &Context) -> Result<Variability> {
    let classes = sample.classes_within(topology);
    let (examples, _) = sample.examples(&classes);
    let metrics = context.map(0..FEATURES, |metric| {
        let mut values = vec![Vec::new(); classes.len()];
        examples.rows().zip(examples.labels()).for_each(|(row, &class)| values[class].push(f64::from(row[metric])));
        let [low, high] = extent(values.iter().flatten().copied());
        // A range that is only rounding would be drawn as if it were variation.
        let room = if high - low > 1e-6 * high.abs().max(1e-3) { 0.0 } else { (0.5 * high.abs()).max(0.5) };
        let range = [low - room, high + 1.1 * room];
        Ok((PAPER[metric], values.iter().map(|values| Spread::of(values, range)).collect()))
    })?;
    let gains = gains(sample, &classes, context)?;
    Ok(Variability { topology, algorithms: classes.into_iter().map(|class| class.name).collect(), metrics, gains })
}

impl Spread {
    fn of(values: &[f64], range @ [low, high]: [f64; 2]) -> Self {
        let mut counts = [0usize; PROFILE_BINS];
        let bin = |value: f64| (((value - low) / (high - low) * PROFILE_BINS as f64) as usize).min(PROFILE_BINS - 1);
        values.iter().for_each(|&value| counts[bin(value)] += 1);
        let ([least, most], shares) =
            (extent(values.iter().copied()), counts.map(|count| count as f64 / values.len() as f64));
        Self { statistics: [least, most, mean(values), std(values)], range, shares: shares.to_vec() }
    }
}

/// Some networks of each type, placed in a plane.
pub(super) fn plane(sample: &Sample<'_>, types: &[Class], seed: u64) -> Vec<Point> {
    let examples = sample.examples(types).0.capped(IN_PLANE, &mut stream(seed, 0));
    let topologies = sample.types();
    let value = |row: &[f32], name| PAPER.iter().position(|known| *known == name).map_or(0.0, |at| f64::from(row[at]));
    let rows = examples.rows().zip(examples.labels()).zip(discriminant_plane(&examples));
    rows.map(|((row, &label), place)| Point {
        topology: topologies[label],
        place,
        density: value(row, "degree_mean"),
        clustering: value(row, "clustering_mean"),
    })
    .collect()
}

/// The edges of a small network of this type, for the paper's Figure 2.
pub(super) fn ring(topology: Topology, seed: u64, context: &Context) -> Result<Vec<[Node; 2]>> {
    let (model, parameters): (_, &[_]) = match topology {
        Topology::RingLattice => ("ring-lattice", &[("neighbors", 4.0)]),
        Topology::SmallWorld => ("small-world-rewire", &[("neighbors", 4.0), ("p", 0.15)]),
        Topology::Random => ("random-gnm", &[("edges", 48.0)]),
        Topology::ScaleFree => ("barabasi-albert", &[("links", 1.5)]),
        Topology::Cellular => ("cellular-uniform", &[("cells", 4.0), ("p_within", 0.9), ("p_between", 0.7)]),
        Topology::CorePeriphery => ("core-periphery-uniform", &[("core_share", 0.3), ("p", 0.9)]),
        Topology::Spatial => ("grid", &[]),
    };
    let spec = Spec::new(model).with("nodes", RING_NODES as f64);
    let spec = parameters.iter().fold(spec, |spec, &(name, value)| spec.with(name, value));
    Ok(spec.sample(seed, context)?.edges().collect())
}
