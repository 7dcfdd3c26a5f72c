//! Directions for the samples of a model that has none.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::base::random::Rng;
use crate::base::stats::ratio;
use crate::{Context, Graph, Result};

/// The undirected view of a sample, with directions if `like` has them: the same share of its edges go both ways, and
/// each of the others one way or the other.
pub fn oriented(sample: &Graph, like: &Graph, rng: &mut Rng, context: &Context) -> Result<Graph> {
    if !like.is_directed() {
        return Ok(sample.undirected());
    }
    let (mut pairs, edges) = (sample.adjacency().edge_list(), like.adjacency().edge_count());
    let returned = (ratio((like.edge_count() - edges) as f64, edges as f64) * pairs.len() as f64).round() as usize;
    pairs.shuffle(rng);
    pairs.iter_mut().filter(|_| rng.random()).for_each(|pair| pair.reverse());
    let backward: Vec<_> = pairs[..returned].iter().map(|&[u, v]| [v, u]).collect();
    pairs.extend(backward);
    Graph::from_edges(sample.node_count(), &pairs, true, context)
}
