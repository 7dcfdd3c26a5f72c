//! The ways in which a measured network goes wrong.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::chance::Pairs;
use super::evidence::step_on;
use crate::base::random::Rng;
use crate::base::text::known_by_name;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// Paths tried for each tie to add, before the open ones are taken to have run out.
const TRIES_PER_TIE: usize = 50;

/// A kind of measurement error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Ties go unrecorded, at random.
    DropTies,
    /// Nodes go unrecorded, with all their ties.
    DropNodes,
    /// False ties appear anywhere.
    AddTies,
    /// False ties close triangles; squares, in a two-mode network.
    CloseTriangles,
}

impl Fault {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::DropTies, Self::DropNodes, Self::AddTies, Self::CloseTriangles];

    /// The public name, such as `drop-ties`.
    pub fn name(self) -> &'static str {
        ["drop-ties", "drop-nodes", "add-ties", "close-triangles"][self as usize]
    }
}

known_by_name!(Fault, "fault");

/// A fault, at a rate: a share of the ties, or of the nodes.
#[derive(Clone, Copy, Debug)]
pub struct Damage {
    pub fault: Fault,
    pub rate: f64,
}

impl Damage {
    /// The damaged network, and which of its pairs could be tied.
    pub fn done_to(
        self,
        ties: &Adjacency,
        pairs: &Pairs,
        rng: &mut Rng,
        context: &Context,
    ) -> Result<(Adjacency, Pairs)> {
        let share = |count: usize| (self.rate * count as f64).round() as usize;
        let (mut edges, changes) = (ties.edge_list(), share(ties.edge_count()));
        match self.fault {
            Fault::DropNodes => {
                let mut nodes: Vec<Node> = ties.nodes().collect();
                let kept = nodes.partial_shuffle(rng, share(ties.node_count())).1;
                return Ok((ties.induced(kept), pairs.among(kept)));
            }
            Fault::DropTies => edges = edges.partial_shuffle(rng, changes).1.to_vec(),
            Fault::AddTies => {
                let mut absent = pairs.draw(ties.node_count(), changes + ties.edge_count(), rng);
                absent.retain(|&[u, v]| !ties.contains(u, v));
                edges.extend(absent.sample(rng, changes));
            }
            Fault::CloseTriangles => edges.extend(closing_ties(ties, pairs, changes, rng)),
        }
        Ok((Adjacency::undirected(ties.node_count(), &edges, context)?, pairs.clone()))
    }
}

/// Up to `count` absent ties, each between the ends of a short random path.
fn closing_ties(ties: &Adjacency, pairs: &Pairs, count: usize, rng: &mut Rng) -> Vec<[Node; 2]> {
    let mut closing = || {
        let start = rng.random_range(ties.nodes());
        let first = *ties.neighbors(start).choose(rng)?;
        let second = step_on(ties, start, first, rng)?;
        let end = if pairs.is_two_mode() { step_on(ties, first, second, rng)? } else { second };
        (pairs.allow([start, end]) && !ties.contains(start, end)).then(|| [start.min(end), start.max(end)])
    };
    let mut seen = foldhash::HashSet::default();
    (0..TRIES_PER_TIE * count).filter_map(|_| closing()).filter(|&pair| seen.insert(pair)).take(count).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::stream;

    #[test]
    fn each_fault_does_what_its_rate_says() {
        let (context, rng) = (Context::default(), &mut stream(1, 0));
        let ties = Adjacency::undirected(100, &Pairs::OneMode.draw(100, 400, rng), &context).unwrap();
        let [fewer, smaller, more, closed] = Fault::ALL
            .map(|fault| Damage { fault, rate: 0.2 }.done_to(&ties, &Pairs::OneMode, rng, &context).unwrap().0);
        assert_eq!(
            [fewer.edge_count(), smaller.node_count(), more.edge_count(), closed.edge_count()],
            [320, 80, 480, 480]
        );
        assert!(fewer.edges().all(|[u, v]| ties.contains(u, v)) && ties.edges().all(|[u, v]| more.contains(u, v)));
        let near = |[u, v]: [Node; 2]| ties.contains(u, v) || ties.neighbors(u).iter().any(|&w| ties.contains(w, v));
        assert!(closed.edges().all(near));
    }
}
