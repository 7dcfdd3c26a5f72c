//! How the p-value of clustering moves between the algorithms of one type.
//!
//! An analyst tunes an algorithm to the size and density of a network, and asks how often its samples are as
//! clustered. Here each algorithm is tuned to one density, by keeping the design's settings that come nearest.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::sample::Sample;
use topotype::algo::triangles;
use topotype::generate::Spec;
use topotype::internal::random::derive;
use topotype::internal::stats::{mean, ratio, std};
use topotype::{Context, Result, Topology};

/// Settings whose densities differ by less than this share count as equally dense.
const TOLERANCE: f64 = 0.02;
/// Of densities that every algorithm reaches, the nearest to this is used.
const PREFERRED_DENSITY: f64 = 0.1;
/// The most densities that are tried.
const MOST_TRIED: usize = 200;
const LEVEL: f64 = 0.05;

/// One type's algorithms as null models of clustering.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Sensitivity {
    /// The type.
    #[serde(rename = "type")]
    pub topology: Topology,
    /// The networks' size.
    pub nodes: u32,
    /// Each algorithm's null distribution.
    pub nulls: Vec<Baseline>,
}

/// The mean clustering of one algorithm's networks.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Baseline {
    /// The algorithm.
    pub algorithm: String,
    /// The mean density of its settings that were kept.
    pub density: f64,
    /// The mean of the distribution.
    pub mean: f64,
    /// Its standard deviation.
    pub std: f64,
    /// The clustering that one sample in twenty reaches.
    pub critical: f64,
    /// The upper-tail p-value of that clustering under each of the type's algorithms, in order.
    pub p: Vec<f64>,
    /// The samples' values, ascending.
    #[serde(skip)]
    pub values: Vec<f64>,
}

impl Baseline {
    /// Draws `samples` networks, in equal parts from the algorithm's settings that come nearest to a density.
    fn drawn(
        algorithm: &str,
        settings: &Settings<'_>,
        target: f64,
        samples: usize,
        seed: u64,
        context: &Context,
    ) -> Result<Self> {
        let allowed = miss(settings, target);
        let (specs, densities): (Vec<&Spec>, Vec<f64>) =
            settings.iter().copied().filter(|&(_, density)| gap(density, target) <= allowed).unzip();
        let mut values = context.map(0..samples, |draw| {
            let graph = specs[draw * specs.len() / samples].sample(derive(seed, draw as u64), context)?;
            Ok(triangles::count(graph.adjacency(), context)?.mean_clustering())
        })?;
        values.sort_by(f64::total_cmp);
        Ok(Self {
            algorithm: algorithm.to_owned(),
            density: mean(&densities),
            mean: mean(&values),
            std: std(&values),
            critical: values[samples + 1 - (LEVEL * (samples + 1) as f64).round() as usize],
            p: Vec::new(),
            values,
        })
    }

    /// The upper-tail p-value of a clustering.
    pub fn p_of(&self, clustering: f64) -> f64 {
        let reached = self.values.len() - self.values.partition_point(|&value| value < clustering);
        (reached + 1) as f64 / (self.values.len() + 1) as f64
    }
}

/// An algorithm's settings at one size, each with its networks' mean density.
type Settings<'a> = Vec<(&'a Spec, f64)>;

/// Nothing unless two or more of the type's algorithms were sampled at the size of its first.
pub(super) fn sensitivity(
    sample: &Sample<'_>,
    topology: Topology,
    seed: u64,
    context: &Context,
) -> Result<Option<Sensitivity>> {
    let (nodes, algorithms) = at_first_size(sample, topology);
    if algorithms.len() < 2 {
        return Ok(None);
    }
    let target = common_density(algorithms.values());
    // A small study is meant to be quick.
    let samples = if sample.networks.len() < 5000 { 199 } else { 999 };
    let draw = |(&number, settings): (&usize, _)| {
        let name = &sample.plan.algorithms[number].name;
        Baseline::drawn(name, settings, target, samples, derive(seed, number as u64), context)
    };
    let mut nulls = algorithms.iter().map(draw).collect::<Result<Vec<_>>>()?;
    for at in 0..nulls.len() {
        nulls[at].p = nulls.iter().map(|other| other.p_of(nulls[at].critical)).collect();
    }
    Ok(Some(Sensitivity { topology, nodes, nulls }))
}

/// The size of a type's first setting, and its settings of that size by their algorithm's number.
fn at_first_size<'a>(sample: &Sample<'a>, topology: Topology) -> (u32, BTreeMap<usize, Settings<'a>>) {
    let (mut nodes, mut first, mut algorithms) = (None, 0, BTreeMap::<usize, Settings<'a>>::new());
    for setting in &sample.plan.settings {
        let networks = &sample.networks[first..][..setting.repeats];
        first += setting.repeats;
        let wanted = sample.plan.algorithms[setting.algorithm].topology == topology;
        if wanted && *nodes.get_or_insert(networks[0].nodes) == networks[0].nodes {
            let densities: Vec<f64> = networks.iter().map(|network| network.density()).collect();
            algorithms.entry(setting.algorithm).or_default().push((&setting.spec, mean(&densities)));
        }
    }
    (nodes.unwrap_or(0), algorithms)
}

fn gap(density: f64, target: f64) -> f64 {
    ratio((density - target).abs(), density.max(target))
}

/// How near an algorithm comes to a density.
fn miss(settings: &Settings<'_>, target: f64) -> f64 {
    settings.iter().map(|(_, density)| gap(*density, target)).fold(f64::MAX, f64::min).max(TOLERANCE)
}

/// The density of one of the settings that every algorithm comes nearest to.
fn common_density<'a>(algorithms: impl Iterator<Item = &'a Settings<'a>> + Clone) -> f64 {
    let tried = algorithms.clone().flat_map(|settings| settings.iter().step_by(settings.len().div_ceil(MOST_TRIED)));
    let worst = |target: f64| algorithms.clone().map(|settings| miss(settings, target)).fold(0.0, f64::max);
    let ranked = tried.map(|&(_, target)| (worst(target), gap(target, PREFERRED_DENSITY), target));
    ranked.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))).map_or(0.0, |(_, _, target)| target)
}
