//! Telling a network's two modes from its edges.

use crate::graph::{Adjacency, Node};

/// Puts each node on the other side from the one that a search reached it from. If the network can have two modes,
/// those are they. Each component is turned so that the second side stays nearest to this `share` of the nodes so far.
pub fn sides_of(adjacency: &Adjacency, share: f64) -> Vec<bool> {
    let (mut sides, mut seen) = (vec![false; adjacency.node_count()], vec![false; adjacency.node_count()]);
    let (mut members, mut owed) = (Vec::<Node>::new(), 0.0);
    for start in adjacency.nodes() {
        if std::mem::replace(&mut seen[start as usize], true) {
            continue;
        }
        members.clear();
        members.push(start);
        let mut place = 0;
        while let Some(&node) = members.get(place) {
            for &other in adjacency.neighbors(node) {
                if !std::mem::replace(&mut seen[other as usize], true) {
                    sides[other as usize] = !sides[node as usize];
                    members.push(other);
                }
            }
            place += 1;
        }
        let (size, second) =
            (members.len() as f64, members.iter().filter(|&&node| sides[node as usize]).count() as f64);
        let [as_it_is, turned] = [second, size - second].map(|second| owed + share * size - second);
        owed = if turned.abs() < as_it_is.abs() { turned } else { as_it_is };
        if owed != as_it_is {
            members.iter().for_each(|&node| sides[node as usize] ^= true);
        }
    }
    sides
}

/// Whether every edge joins the two sides.
pub fn is_two_mode(adjacency: &Adjacency, sides: &[bool]) -> bool {
    adjacency.edges().all(|[u, v]| sides[u as usize] != sides[v as usize])
}
