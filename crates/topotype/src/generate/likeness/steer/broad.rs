//! The statistics that cost many searches: the sizes of a network's communities, and how its shortest paths crowd on a
//! few nodes. A small network is measured again and again. A large one is steered by a [plan](super::plan) of
//! communities, and by [guessed loads](super::load).

use super::goal::Statistic;
use super::load;
use crate::algo::betweenness;
use crate::algo::communities::Searcher;
use crate::algo::layout::Layout;
use crate::base::random::Rng;
use crate::base::stats::{ratio, variation};
use crate::graph::Adjacency;
use crate::{Context, Result};

/// A network with more edges is large.
const MOST_EDGES: usize = 2500;
/// Searches for communities differ, so this many are averaged.
const SEARCHES: usize = 6;
/// The work of a search, for each end of an edge; and that of betweenness, for each of those and a hundred nodes.
const SEARCH_WORK: usize = 40;
const LOAD_WORK: usize = 70;

#[derive(Clone, Copy, Default)]
pub struct Outline {
    communities: f64,
    /// The standard deviations of the communities' sizes and of betweenness, over their means.
    community_spread: f64,
    load_spread: f64,
    /// The share of all betweenness that the less loaded half of the nodes have.
    light_load: f64,
}

type Row = Statistic<Outline>;

pub const STATISTICS: [Row; 3] = [
    Row::new("communities", 2, [0.03, 0.0], |o| o.communities),
    Row::new("community_spread", 2, [0.04, 0.015], |o| o.community_spread),
    Row::new("load_spread", 2, [0.015, 0.005], |o| o.load_spread),
];
/// The guesses for a large network are too rough for this one.
pub const OF_SMALL: [Row; 1] = [Row::new("light_load", 3, [0.04, 0.002], |o| o.light_load)];

impl Outline {
    /// `depth` is about the longest distance.
    pub fn of(adjacency: &Adjacency, depth: u32, rng: &mut Rng, context: &Context) -> Result<Self> {
        let mut loads = match is_small(adjacency) {
            true => betweenness::from_all(&Layout::new(adjacency, None, context)?, &|_| (), context)?,
            false => load::sampled(adjacency, depth, rng, context)?,
        };
        loads.sort_by(f64::total_cmp);
        let light_load = ratio(loads[..loads.len() / 2].iter().sum(), loads.iter().sum());
        let mut outline = Self { load_spread: variation(&loads), light_load, ..Self::default() };
        let searcher = Searcher::of(adjacency, None);
        for _ in 0..SEARCHES {
            let sizes = searcher.run(None, rng, context)?.sizes();
            outline.communities += sizes.len() as f64 / SEARCHES as f64;
            outline.community_spread += size_spread(&sizes) / SEARCHES as f64;
        }
        Ok(outline)
    }

    /// About how many steps of a nanosecond or two it takes to measure.
    pub fn work(adjacency: &Adjacency) -> usize {
        adjacency.entry_count() * (SEARCHES * SEARCH_WORK + LOAD_WORK * adjacency.node_count() / 100)
    }
}

pub fn is_small(adjacency: &Adjacency) -> bool {
    adjacency.edge_count() <= MOST_EDGES
}

pub fn size_spread(sizes: &[usize]) -> f64 {
    variation(&Vec::from_iter(sizes.iter().map(|&size| size as f64)))
}
