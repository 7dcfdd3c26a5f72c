//! The ways in which a measured network goes wrong.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::step::step_on;
use crate::base::random::Rng;
use crate::base::text::known_by_name;
use crate::graph::{Adjacency, Node};
use crate::null::Pairs;
use crate::{Context, Result};

/// Paths tried for each edge to add, before the open ones are taken to have run out.
const TRIES_PER_EDGE: usize = 50;

/// A kind of measurement error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Edges go unrecorded, at random.
    DropEdges,
    /// Nodes go unrecorded, with all their edges.
    DropNodes,
    /// False edges appear anywhere.
    AddEdges,
    /// False edges close triangles; squares, in a two-mode network.
    CloseTriangles,
}

impl Fault {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::DropEdges, Self::DropNodes, Self::AddEdges, Self::CloseTriangles];

    /// The public name, such as `drop-ties`.
    pub fn name(self) -> &'static str {
        ["drop-ties", "drop-nodes", "add-ties", "close-triangles"][self as usize]
    }

    /// The name within a sentence, such as `missed edges`.
    pub fn words(self) -> &'static str {
        ["missed edges", "missed nodes", "false edges", "false triangles"][self as usize]
    }
}

known_by_name!(Fault, "fault");

/// A fault, at a rate: a share of the edges, or of the nodes.
#[derive(Clone, Copy, Debug)]
pub struct Damage {
    pub fault: Fault,
    pub rate: f64,
}

impl Damage {
    /// The damaged network, and which of its pairs could be joined.
    pub fn done_to(
        self,
        adjacency: &Adjacency,
        pairs: &Pairs,
        rng: &mut Rng,
        context: &Context,
    ) -> Result<(Adjacency, Pairs)> {
        let share = |count: usize| (self.rate * count as f64).round() as usize;
        let (mut edges, changes) = (adjacency.edge_list(), share(adjacency.edge_count()));
        match self.fault {
            Fault::DropNodes => {
                let mut nodes: Vec<Node> = adjacency.nodes().collect();
                let kept = nodes.partial_shuffle(rng, share(adjacency.node_count())).1;
                return Ok((adjacency.induced(kept), pairs.among(kept)));
            }
            Fault::DropEdges => edges = edges.partial_shuffle(rng, changes).1.to_vec(),
            Fault::AddEdges => {
                let mut absent = pairs.draw(adjacency.node_count(), changes + adjacency.edge_count(), rng);
                absent.retain(|&[u, v]| !adjacency.contains(u, v));
                edges.extend(absent.sample(rng, changes));
            }
            Fault::CloseTriangles => edges.extend(closing_edges(adjacency, pairs, changes, rng)),
        }
        Ok((Adjacency::undirected(adjacency.node_count(), &edges, context)?, pairs.clone()))
    }
}

/// Up to `count` absent edges, each between the ends of a short random path.
fn closing_edges(adjacency: &Adjacency, pairs: &Pairs, count: usize, rng: &mut Rng) -> Vec<[Node; 2]> {
    let mut closing = || {
        let start = rng.random_range(adjacency.nodes());
        let first = *adjacency.neighbors(start).choose(rng)?;
        let second = step_on(adjacency, start, first, rng)?;
        let end = if pairs.is_two_mode() { step_on(adjacency, first, second, rng)? } else { second };
        (pairs.allow([start, end]) && !adjacency.contains(start, end)).then(|| [start.min(end), start.max(end)])
    };
    let mut seen = foldhash::HashSet::default();
    (0..TRIES_PER_EDGE * count).filter_map(|_| closing()).filter(|&pair| seen.insert(pair)).take(count).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::stream;

    #[test]
    fn each_fault_does_what_its_rate_says() {
        let (context, rng) = (Context::default(), &mut stream(1, 0));
        let adjacency = Adjacency::undirected(100, &Pairs::OneMode.draw(100, 400, rng), &context).unwrap();
        let [fewer, smaller, more, closed] = Fault::ALL
            .map(|fault| Damage { fault, rate: 0.2 }.done_to(&adjacency, &Pairs::OneMode, rng, &context).unwrap().0);
        assert_eq!(
            [fewer.edge_count(), smaller.node_count(), more.edge_count(), closed.edge_count()],
            [320, 80, 480, 480]
        );
        assert!(
            fewer.edges().all(|[u, v]| adjacency.contains(u, v)) && adjacency.edges().all(|[u, v]| more.contains(u, v))
        );
        let near = |[u, v]: [Node; 2]| {
            adjacency.contains(u, v) || adjacency.neighbors(u).iter().any(|&w| adjacency.contains(w, v))
        };
        assert!(closed.edges().all(near));
    }
}
