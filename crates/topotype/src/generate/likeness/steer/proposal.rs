//! Finding two edges to swap: a-b and c-d, for a-c and b-d.

use super::ends::Ends;
use super::path::walk;
use crate::base::random::Rng;
use crate::generate::draw::{Pair, below};
use crate::graph::Node;

/// A swap that may cut the graph is checked for cutting off up to this many nodes. The survey finds larger cuts.
const SMALL_PIECE: usize = 16;

/// How c is found.
#[derive(Clone, Copy)]
pub enum Route {
    /// Up to so many steps from b. That path keeps the graph connected (Mahlmann and Schindelhauer 2005).
    Flip(usize),
    /// So many steps from a, which closes a cycle.
    Closing(usize),
    Anywhere,
}

pub struct Proposer<'a> {
    /// With these, edges must join the two modes.
    sides: Option<&'a [bool]>,
    path: Vec<Node>,
}

impl<'a> Proposer<'a> {
    pub fn new(sides: Option<&'a [bool]>) -> Self {
        Self { sides, path: Vec::new() }
    }

    pub fn routes(&self) -> [Route; 6] {
        let closing = if self.sides.is_some() { 5 } else { 2 };
        [Route::Flip(1), Route::Flip(3), Route::Flip(10), Route::Closing(closing), Route::Closing(3), Route::Anywhere]
    }

    /// The ends at a and at c. `by_node` makes a any node, and not any end's, which favours the fringe.
    #[inline(always)]
    pub fn propose(&mut self, ends: &Ends, route: Route, by_node: bool, rng: &mut Rng) -> Option<[usize; 2]> {
        let end_of = |node: Node, rng: &mut Rng| ends.of(node).start + below(ends.degree(node), rng);
        let first = if by_node { end_of(below(ends.node_count(), rng) as Node, rng) } else { below(ends.count(), rng) };
        let ([a, b], stride) = (ends.edge(first), 1 + usize::from(self.sides.is_some()));
        let (neighbors, path) = (|node| ends.neighbors(node), &mut self.path);
        let c = match route {
            Route::Flip(most) => walk(neighbors, [b, a], stride * (1 + below(most, rng)), path, rng)?,
            Route::Closing(steps) => walk(neighbors, [a, b], steps, path, rng)?,
            Route::Anywhere => ends.owner(below(ends.count(), rng)),
        };
        let second = end_of(c, rng);
        let [_, d] = ends.edge(second);
        let is_refused = (matches!(route, Route::Flip(_)) && path.contains(&d))
            || self.sides.is_some_and(|sides| sides[a as usize] == sides[c as usize])
            || [[a, c], [b, d]].into_iter().any(|[u, v]| u == v || ends.has(u, v));
        (!is_refused).then_some([first, second])
    }

    /// Whether a swap by this route has left a or b in a small component.
    pub fn has_cut_off(&mut self, ends: &Ends, route: Route, nodes: Pair) -> bool {
        !matches!(route, Route::Flip(_)) && nodes.into_iter().any(|node| is_cut_off(ends, node, &mut self.path))
    }
}

/// Whether a node is in a small component that is not the whole graph.
fn is_cut_off(ends: &Ends, node: Node, found: &mut Vec<Node>) -> bool {
    found.clear();
    found.push(node);
    let mut place = 0;
    while let Some(&next) = found.get(place) {
        for &other in ends.neighbors(next) {
            if found.len() > SMALL_PIECE {
                return false;
            }
            if !found.contains(&other) {
                found.push(other);
            }
        }
        place += 1;
    }
    found.len() < ends.node_count()
}
