//! Evidence from distances.

use rand::seq::index;

use crate::base::random::Rng;
use crate::base::stats::ratio;
use crate::graph::{Adjacency, Node};
use crate::structure::dimension::Balls;
use crate::structure::skeleton::skeleton;
use crate::{Context, Result, metrics};

/// Searches cover about this many entries, from within these many sources.
const STEPS: usize = 1 << 22;
const SOURCES: [usize; 2] = [4, 256];
/// The skeleton is measured where the mean degree is below this.
const SPARSE_DEGREE: usize = 4;

/// What the balls of a graph and of its skeleton show.
pub struct Paths {
    pub balls: Balls,
    pub skeleton: Balls,
}

impl Paths {
    pub fn of(ties: &Adjacency, rng: &mut Rng, context: &Context) -> Result<Self> {
        let whole = balls(ties, rng, context)?;
        let sparse = ties.entry_count() < SPARSE_DEGREE * ties.node_count();
        let skeleton = if sparse { balls(&skeleton(ties, context)?, rng, context)? } else { whole.clone() };
        Ok(Self { balls: whole, skeleton })
    }
}

/// Whether distances are measured from every node, not estimated from a sample.
pub fn are_exact(ties: &Adjacency) -> bool {
    source_count(ties) == ties.node_count()
}

/// The mean distance over the logarithm of the component's size, which compares graphs that fall apart differently.
pub fn pace(balls: &Balls) -> f64 {
    ratio(balls.mean_distance(), (balls.reach() + 1.0).ln())
}

fn source_count(ties: &Adjacency) -> usize {
    (STEPS / ties.entry_count().max(1)).clamp(SOURCES[0], SOURCES[1]).min(ties.node_count())
}

/// The balls around as many random nodes as the size allows.
pub fn balls(ties: &Adjacency, rng: &mut Rng, context: &Context) -> Result<Balls> {
    let sources = index::sample(rng, ties.node_count(), source_count(ties));
    let sources: Vec<Node> = sources.iter().map(|source| source as Node).collect();
    Ok(Balls::from_counts(&metrics::distance_counts(ties, &sources, context)?, sources.len()))
}
