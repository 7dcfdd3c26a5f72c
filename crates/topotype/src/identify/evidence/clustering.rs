//! Evidence from closed neighbourhoods.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::degrees::ranked_degrees;
use crate::algo::triangles;
use crate::base::random::Rng;
use crate::base::stats::ratio;
use crate::graph::{Adjacency, Node};
use crate::identify::step::step_on;
use crate::{Context, Result};

/// Paths drawn for each edge of a two-mode network, and the most in all.
const PATHS_PER_EDGE: usize = 16;
const MOST_PATHS: usize = 1 << 16;

#[derive(Clone, Copy)]
pub struct Clustering {
    /// The mean over nodes.
    pub mean: f64,
    pub transitivity: f64,
    /// The share of nodes with the median degree, and the triangles that a ring lattice of that degree has.
    pub ring_share: f64,
}

impl Clustering {
    /// By triangles; in a two-mode network, which has none, the mean is estimated from squares.
    pub fn of(adjacency: &Adjacency, two_mode: bool, rng: &mut Rng, context: &Context) -> Result<Self> {
        if two_mode {
            return Ok(Self {
                mean: closed_squares(adjacency, (PATHS_PER_EDGE * adjacency.edge_count()).min(MOST_PATHS), rng),
                transitivity: 0.0,
                ring_share: ring_share(adjacency, |_| 0),
            });
        }
        let triangles = triangles::count(adjacency, context)?;
        let mean = triangles.mean_clustering();
        let ring_share = ring_share(adjacency, |node| triangles.per_node()[node as usize]);
        Ok(Self { mean, transitivity: triangles.transitivity(), ring_share })
    }
}

fn ring_share(adjacency: &Adjacency, triangles: impl Fn(Node) -> u64) -> f64 {
    let [degree] = ranked_degrees(adjacency.degrees(), [adjacency.node_count() / 2]);
    if degree == 0 || degree % 2 == 1 {
        return 0.0;
    }
    let expected = (3 * degree * (degree - 2) / 8) as u64;
    let in_place = adjacency.nodes().filter(|&node| adjacency.degree(node) == degree && triangles(node) == expected);
    ratio(in_place.count() as f64, adjacency.node_count() as f64)
}

/// The share of three-step paths from `draws` random nodes that end beside their start.
pub fn closed_squares(adjacency: &Adjacency, draws: usize, rng: &mut Rng) -> f64 {
    let mut closes = || {
        let start = rng.random_range(adjacency.nodes());
        let first = *adjacency.neighbors(start).choose(rng)?;
        let second = step_on(adjacency, start, first, rng)?;
        Some(adjacency.contains(start, step_on(adjacency, first, second, rng)?))
    };
    ratio((0..draws).filter(|_| closes() == Some(true)).count() as f64, draws as f64)
}
