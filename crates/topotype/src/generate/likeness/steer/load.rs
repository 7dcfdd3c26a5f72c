//! The load on nodes, which is their betweenness: measured now and then, and guessed in between.
//!
//! An edge carries more if its ends are busy, and if it is long: if their distances from the survey's sources differ.
//! Swaps that are chosen by this guess gather the long edges at the busy nodes, as in a backbone, or spread them out.

use rand::seq::index::sample;

use super::ends::Ends;
use super::global::Place;
use crate::algo::betweenness;
use crate::algo::layout::Layout;
use crate::base::random::Rng;
use crate::generate::draw::Pair;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// The searches cover this many edges in all, with sources within these bounds. The most give the spread of the loads to
/// a few percent, and the fewest keep steering the largest networks to a few seconds.
const EDGES_IN_SEARCHES: usize = 2_000_000;
const SOURCES: [usize; 2] = [8, 128];

/// How many of a source's shortest paths pass through each node, on average. `depth` is about the longest distance.
pub fn sampled(adjacency: &Adjacency, depth: u32, rng: &mut Rng, context: &Context) -> Result<Vec<f64>> {
    let (layout, nodes) = (Layout::new(adjacency, None, context)?, adjacency.node_count());
    let count = (EDGES_IN_SEARCHES / adjacency.edge_count()).clamp(SOURCES[0], SOURCES[1]).min(nodes);
    let sources = Vec::from_iter(sample(rng, nodes, count).into_iter().map(|node| node as Node));
    let [sums, _] = betweenness::from_some(&layout, [&sources, &[]], depth, &|_| (), context)?;
    Ok(layout.restore(sums).into_iter().map(|sum| sum / sources.len() as f64).collect())
}

/// What any edge would carry, by the last measurement.
#[derive(Clone)]
pub struct Traffic {
    places: Vec<Place>,
    /// The paths that reach each node, over the summed length of its edges.
    densities: Vec<f64>,
}

impl Traffic {
    pub fn new(ends: &Ends, loads: &[f64], places: &[Place]) -> Self {
        let density = |node: Node| {
            let lengths: f64 = ends.neighbors(node).iter().map(|&other| length(places, [node, other])).sum();
            // One path from each source ends at the node.
            (loads[node as usize] + 1.0) / lengths
        };
        Self { places: places.to_vec(), densities: (0..loads.len() as Node).map(density).collect() }
    }

    /// By the harmonic mean of its ends' densities, since the quieter end limits it.
    #[inline(always)]
    pub fn along(&self, pair: Pair) -> f64 {
        let [a, b] = pair.map(|node| self.densities[node as usize]);
        length(&self.places, pair) * 2.0 * a * b / (a + b)
    }
}

/// Above 0, and at most 1: once two nodes are joined, their distances from any source differ by no more.
#[inline(always)]
fn length(places: &[Place], pair: Pair) -> f64 {
    let ([a, b], mut steps) = (pair.map(|node| &places[node as usize]), 1);
    for source in 0..a.len() {
        steps += u32::from(a[source].wrapping_sub(b[source]).unsigned_abs());
    }
    (f64::from(steps) / a.len() as f64).min(1.0)
}
