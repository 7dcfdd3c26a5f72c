//! The short random walks by which a move finds a node nearby.

use crate::base::random::Rng;
use crate::generate::draw::below;
use crate::graph::Node;

/// How often a step is drawn again, while it leads back or to a dead end.
const DRAWS: usize = 4;

/// Walks from `start` without turning back or entering `avoided`, and leaves the nodes passed in `path`.
/// Gives the last one, unless the walk got stuck.
#[inline(always)]
pub fn walk<'a>(
    neighbors: impl Fn(Node) -> &'a [Node],
    [start, avoided]: [Node; 2],
    steps: usize,
    path: &mut Vec<Node>,
    rng: &mut Rng,
) -> Option<Node> {
    path.clear();
    path.push(start);
    let (mut here, mut before) = (start, avoided);
    for step in 1..=steps {
        let around = neighbors(here);
        let will_do = |&next: &Node| next != before && next != avoided && (step == steps || neighbors(next).len() > 1);
        (here, before) = ((0..DRAWS).map(|_| around[below(around.len(), rng)]).find(will_do)?, here);
        path.push(here);
    }
    Some(here)
}
