//! Rewirings that hold together.
//!
//! A network with few cycles falls apart when it is rewired, and its pieces then have short paths for no better
//! reason. Swapping the ends of an edge on a cycle with those of an edge in another component joins the two, and keeps
//! every degree. The result is near to a uniform connected sample, which is enough for a yardstick.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::base::random::Rng;
use crate::graph::{Adjacency, Components, Node};
use crate::{Context, Result};

/// The graph with its degrees kept, and its components with edges joined until there are at most `pieces`, as far as
/// its cycles allow. With `marks`, an edge that has one marked end keeps one.
pub fn reconnected(
    graph: Adjacency,
    pieces: usize,
    marks: Option<&[bool]>,
    rng: &mut Rng,
    context: &Context,
) -> Result<Adjacency> {
    let components = Components::of(&graph);
    let mut parts: Vec<&[Node]> = components.iter().filter(|members| members.len() > 1).collect();
    if parts.len() <= pieces {
        return Ok(graph);
    }
    let mut edges = graph.edge_list();
    let cycles = spare_edges(&graph, &components, &edges);
    let mut own_edges = vec![Vec::new(); components.count()];
    edges.iter().enumerate().for_each(|(edge, &[u, _])| own_edges[components.holding(u)].push(edge));

    // The largest part and a random choice of the others. Those with cycles go first, since each join uses one up.
    parts.shuffle(rng);
    let largest = (0..parts.len()).max_by_key(|&part| parts[part].len()).unwrap_or(0);
    parts.swap(0, largest);
    let mut joined: Vec<usize> =
        parts[..=parts.len() - pieces].iter().map(|part| components.holding(part[0])).collect();
    joined.sort_by_key(|&component| cycles[component].is_empty());

    let mut spare = cycles[joined[0]].clone();
    for &component in &joined[1..] {
        if spare.is_empty() {
            break;
        }
        let first = spare.swap_remove(rng.random_range(0..spare.len()));
        let choices = if cycles[component].is_empty() { &own_edges[component] } else { &cycles[component] };
        let second = choices[rng.random_range(0..choices.len())];
        let [[a, b], [c, d]] = [first, second].map(|edge| oriented(edges[edge], marks, rng));
        (edges[first], edges[second]) = ([a, d], [c, b]);
        // Where the second edge was on a cycle too, the two new edges make one, and it stays spare.
        spare.extend(&cycles[component]);
    }
    Adjacency::undirected(graph.node_count(), &edges, context)
}

/// For each component, the places in `edges` of those outside a spanning tree: any or all can go without splitting it.
fn spare_edges(graph: &Adjacency, components: &Components, edges: &[[Node; 2]]) -> Vec<Vec<usize>> {
    let mut parent = vec![Node::MAX; graph.node_count()];
    for members in components.iter() {
        parent[members[0] as usize] = members[0];
        for &node in members {
            for &other in graph.neighbors(node) {
                if parent[other as usize] == Node::MAX {
                    parent[other as usize] = node;
                }
            }
        }
    }
    let mut spare = vec![Vec::new(); components.count()];
    for (edge, &[u, v]) in edges.iter().enumerate() {
        if parent[u as usize] != v && parent[v as usize] != u {
            spare[components.holding(u)].push(edge);
        }
    }
    spare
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
    use crate::base::random::stream;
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
            let sample = scrambled(&graph, sides, rng, &context).unwrap();
            let joined = reconnected(sample, 1, sides, rng, &context).unwrap();
            assert!(joined.degrees().eq(graph.degrees()) && Components::of(&joined).count() == 1);
            assert!(sides.is_none() || joined.edges().all(|[u, v]| (u + v) % 2 == 1));
        }
    }
}
