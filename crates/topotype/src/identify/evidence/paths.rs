//! Evidence from distances.

use rand::RngExt;

use crate::algo::dimension::Balls;
use crate::base::random::Rng;
use crate::base::stats::ratio;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// Searches cover about this many entries, from within these many sources.
const STEPS: usize = 1 << 22;
const SOURCES: [usize; 2] = [4, 256];

/// Whether distances are measured from every node, not estimated from a sample.
pub fn are_exact(adjacency: &Adjacency) -> bool {
    adjacency.degrees().filter(|&degree| degree > 0).count() <= most_sources(adjacency)
}

/// The mean distance over the logarithm of the component's size, which compares graphs that fall apart differently.
pub fn scaled_distance(balls: &Balls) -> f64 {
    ratio(balls.mean_distance(), (balls.reach() + 1.0).ln())
}

fn most_sources(adjacency: &Adjacency) -> usize {
    (STEPS / adjacency.entry_count().max(1)).clamp(SOURCES[0], SOURCES[1])
}

/// The balls around as many nodes with edges as the size allows.
///
/// One source is drawn from each equal stretch of nodes. In structural order, each component then has its share.
pub fn balls(adjacency: &Adjacency, rng: &mut Rng, context: &Context) -> Result<Balls> {
    Ok(repeated_balls(adjacency, 1, rng, context)?.swap_remove(0))
}

/// The same from so many samples of sources, or once if it is exact.
pub fn repeated_balls(adjacency: &Adjacency, runs: usize, rng: &mut Rng, context: &Context) -> Result<Vec<Balls>> {
    let tied: Vec<Node> = adjacency.nodes().filter(|&node| adjacency.degree(node) > 0).collect();
    let count = most_sources(adjacency).min(tied.len());
    let sample = |_| {
        let one_of = |stretch| tied[(stretch * tied.len() + rng.random_range(0..tied.len())) / count];
        Vec::from_iter((0..count).map(one_of))
    };
    let samples = Vec::from_iter((0..if count == tied.len() { 1 } else { runs }).map(sample));
    Balls::around_each(adjacency, &Vec::from_iter(samples.iter().map(Vec::as_slice)), context)
}
