//! One step of a random path that never turns straight back.

use rand::seq::IndexedRandom;

use crate::base::random::Rng;
use crate::graph::{Adjacency, Node};

/// A neighbour of `here` other than `before`.
pub fn step_on(adjacency: &Adjacency, before: Node, here: Node, rng: &mut Rng) -> Option<Node> {
    let (&last, others) = adjacency.neighbors(here).split_last()?;
    others.choose(rng).map(|&next| if next == before { last } else { next })
}
