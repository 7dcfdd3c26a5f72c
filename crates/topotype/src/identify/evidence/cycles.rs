//! Evidence from cycles, estimated from a sample of the edges.

use rand::seq::index;

use super::clustering::closed_squares;
use super::communities::holder;
use crate::algo::detour::Detours;
use crate::base::random::Rng;
use crate::base::stats::mean;
use crate::graph::Adjacency;

/// The most edges whose shortest cycles are found, and the most paths that are tried for a square.
const EDGES: usize = 256;
const PATHS: usize = 1024;
/// The searches stop once they have visited this many nodes, or four times the network's if that is more.
const VISITS: usize = 1 << 15;

#[derive(Clone, Copy)]
pub struct Cycles {
    /// The geometric mean, over edges that lie on a cycle, of the length of the shortest; `None` if none was met.
    pub length: Option<f64>,
    /// The share of three-step paths that close a square.
    pub squares: f64,
}

impl Cycles {
    pub fn of(graph: &Adjacency, rng: &mut Rng) -> Self {
        let (mut detours, mut logarithms) = (Detours::new(graph), Vec::new());
        for entry in index::sample(rng, graph.entry_count(), EDGES.min(graph.entry_count())) {
            let detour = detours.length([holder(graph, entry), graph.targets()[entry]], usize::MAX);
            logarithms.extend(detour.map(|steps| (steps as f64 + 1.0).ln()));
            if detours.visits > VISITS.max(4 * graph.node_count()) {
                break;
            }
        }
        let squares = closed_squares(graph, PATHS.min(graph.entry_count()), rng);
        Self { length: (!logarithms.is_empty()).then(|| mean(&logarithms).exp()), squares }
    }
}
