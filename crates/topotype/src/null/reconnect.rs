//! Rewirings that hold together.
//!
//! A network with few cycles falls apart when it is rewired, and its pieces then have short paths for no better
//! reason. Swapping the ends of an edge on a cycle with those of an edge in another component joins the two, and keeps
//! every degree. The result is near to a uniform connected sample, which is enough for a yardstick.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::base::disjoint_sets::DisjointSets;
use crate::base::random::Rng;
use crate::graph::Node;

/// Joins the components with edges until there are at most `pieces`, as far as the cycles allow, and keeps the degrees.
/// With `marks`, an edge that has one marked end keeps one.
pub fn reconnect(edges: &mut [[Node; 2]], nodes: usize, pieces: usize, marks: Option<&[bool]>, rng: &mut Rng) {
    let mut parts = Part::all(edges, nodes);
    if parts.len() <= pieces {
        return;
    }
    // The largest part and a random choice of the others. Those with cycles go first, since each join uses one up.
    parts.shuffle(rng);
    let largest = (0..parts.len()).max_by_key(|&part| parts[part].tree.len()).unwrap_or(0);
    parts.swap(0, largest);
    parts.truncate(parts.len() - pieces + 1);
    parts.sort_by_key(|part| part.spare.is_empty());

    let mut spare = std::mem::take(&mut parts[0].spare);
    for part in &parts[1..] {
        if spare.is_empty() {
            break;
        }
        let first = spare.swap_remove(rng.random_range(0..spare.len())) as usize;
        let choices = if part.spare.is_empty() { &part.tree } else { &part.spare };
        let second = choices[rng.random_range(0..choices.len())] as usize;
        let [[a, b], [c, d]] = [first, second].map(|edge| oriented(edges[edge], marks, rng));
        (edges[first], edges[second]) = ([a, d], [c, b]);
        // Where the second edge was on a cycle too, the two new edges make one, and it stays spare.
        spare.extend(&part.spare);
    }
}

/// A component, as the places of its edges.
#[derive(Clone, Default)]
struct Part {
    /// Those of a spanning tree.
    tree: Vec<u32>,
    /// The others: any or all can go without splitting it.
    spare: Vec<u32>,
}

impl Part {
    /// The components that have edges.
    fn all(edges: &[[Node; 2]], nodes: usize) -> Vec<Self> {
        let mut sets = DisjointSets::new(nodes);
        let in_tree: Vec<bool> = edges.iter().map(|&ends| sets.join(ends)).collect();
        let (of_node, count) = sets.numbered();
        let mut parts = vec![Self::default(); count];
        for ((edge, &[u, _]), in_tree) in (0..).zip(edges).zip(in_tree) {
            let part = &mut parts[of_node[u as usize] as usize];
            if in_tree { &mut part.tree } else { &mut part.spare }.push(edge);
        }
        parts.retain(|part| !part.tree.is_empty());
        parts
    }
}

/// The edge with its marked end first, or either end if they are alike.
fn oriented([u, v]: [Node; 2], marks: Option<&[bool]>, rng: &mut Rng) -> [Node; 2] {
    let as_given = match marks {
        Some(marks) if marks[u as usize] != marks[v as usize] => marks[u as usize],
        _ => rng.random(),
    };
    if as_given { [u, v] } else { [v, u] }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Context;
    use crate::base::random::stream;
    use crate::graph::{Adjacency, Components};
    use crate::null::swap::scrambled;

    #[test]
    fn a_rewired_line_with_loops_is_joined_up_with_its_degrees_and_sides() {
        let context = Context::default();
        let line = (0..199).map(|u| [u, u + 1]).chain([[0, 51], [20, 121], [100, 181]]);
        let graph =
            Adjacency::undirected(230, &line.chain((200..230).map(|u| [u - 200 + 1, u])).collect::<Vec<_>>(), &context);
        let (graph, sides) = (graph.unwrap(), Vec::from_iter((0..230).map(|node| node % 2 == 0)));
        for seed in 0..40 {
            let (rng, sides) = (&mut stream(seed, 0), (seed % 2 == 0).then_some(&sides[..]));
            let mut edges = scrambled(&graph, sides, rng, &context).unwrap();
            reconnect(&mut edges, 230, 1, sides, rng);
            let joined = Adjacency::undirected(230, &edges, &context).unwrap();
            assert!(joined.degrees().eq(graph.degrees()) && Components::of(&joined).count() == 1);
            assert!(sides.is_none() || joined.edges().all(|[u, v]| (u + v) % 2 == 1));
        }
    }
}
