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
/// The sources are evenly spaced from a random start. In structural order, each component then has its share of them.
pub fn balls(adjacency: &Adjacency, rng: &mut Rng, context: &Context) -> Result<Balls> {
    let tied: Vec<Node> = adjacency.nodes().filter(|&node| adjacency.degree(node) > 0).collect();
    let (count, start) = (most_sources(adjacency).min(tied.len()), rng.random_range(0..tied.len().max(1)));
    let sources: Vec<Node> = (0..count).map(|source| tied[(start + source * tied.len()) / count]).collect();
    Balls::around(adjacency, &sources, context)
}
