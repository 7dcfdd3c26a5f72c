//! The rich-club curve against its null.

use schemars::JsonSchema;
use serde::Serialize;

use super::ranks::{Ranks, spread_of_sum};
use crate::algo::rich_club::{Clubs, clubs, totals};
use crate::base::random::stream;
use crate::base::stats::{mean, ratio, std};
use crate::graph::Adjacency;
use crate::identify::Contrast;
use crate::null::{Null, Tuning};
use crate::{Context, Graph, Result};

/// The nodes above one degree, and their rich-club coefficient.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Club {
    /// The degree that its members exceed.
    pub degree: usize,
    /// How many they are.
    pub nodes: usize,
    /// How many edges lie among them.
    pub edges: usize,
    /// Their density; or with weights, their weight over that of as many of the network's strongest edges.
    pub observed: f64,
    /// The null model's mean.
    pub null_mean: f64,
    /// The null model's standard deviation.
    pub spread: f64,
    /// `observed` over `null_mean`: the normalised coefficient.
    pub ratio: f64,
    /// How many standard deviations the club lies above the null; with weights, by their ranks.
    pub z: f64,
}

/// Against weights shuffled among the same edges. That null's mean and spread are known, so no sample is drawn.
pub fn by_weight(adjacency: &Adjacency, weights: &[f64], ranks: &Ranks) -> Vec<Club> {
    let clubs = clubs(adjacency);
    let (own, greatest) = (totals(adjacency, weights.iter().copied()), clubs.greatest_weights(weights));
    let (shares, usual, spread) = (totals(adjacency, ranks.shares.iter().copied()), mean(weights), std(weights));
    curve(&clubs, |k| {
        let edges = clubs.edges[k];
        let sums = [own[k], usual * edges as f64, spread * spread_of_sum(edges, weights.len())];
        (sums.map(|sum| ratio(sum, greatest[k])), ranks.lead(edges, shares[k]).map_or(0.0, |lead| lead.z))
    })
}

/// Against so many rewirings that keep the degrees.
pub fn by_density(graph: &Graph, samples: usize, seed: u64, context: &Context) -> Result<Vec<Club>> {
    let null = Null::from("degree").prepare(graph, Tuning::default(), context)?;
    let (stage, serial) = (context.stage("rich club", samples), context.serial());
    let rewired = context.map(0..samples as u64, |sample| {
        let found = clubs(null.draw(&mut stream(seed, sample), &serial)?.graph.adjacency());
        stage.advance(1);
        Ok(found)
    })?;
    let clubs = clubs(graph.adjacency());
    Ok(curve(&clubs, |k| {
        let densities = rewired.iter().map(|sample| sample.density(k)).collect();
        let pairs = clubs.nodes[k] * (clubs.nodes[k] - 1) / 2;
        let found = Contrast::new(&[clubs.density(k)], densities, Vec::new(), pairs);
        ([found.observed, found.null_mean, found.spread], found.z)
    }))
}

/// A point for each distinct club that has an edge. `measure` gives its value, the null's mean and spread, and z.
fn curve(clubs: &Clubs, measure: impl Fn(usize) -> ([f64; 3], f64)) -> Vec<Club> {
    let is_distinct = |&k: &usize| clubs.edges[k] > 0 && (k == 0 || clubs.nodes[k] < clubs.nodes[k - 1]);
    let point = |k: usize| {
        let (([observed, null_mean, spread], z), nodes, edges) = (measure(k), clubs.nodes[k], clubs.edges[k]);
        Club { degree: k, nodes, edges, observed, null_mean, spread, ratio: ratio(observed, null_mean), z }
    };
    (0..clubs.nodes.len()).filter(is_distinct).map(point).collect()
}
