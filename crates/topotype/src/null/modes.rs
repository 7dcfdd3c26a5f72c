//! Whether a network has two modes, declared or not, which its null must then keep.

use crate::graph::{Adjacency, Node};
use crate::{Graph, Result};

/// With this many independent cycles, all of even length, a network is taken to be two-mode. The odds are 1 in 1,024.
const TWO_MODE_CYCLES: usize = 10;

/// Whether each node is of the second mode, as declared or else as detected. A correlation matrix has one mode.
pub fn sides(graph: &Graph) -> Option<Vec<bool>> {
    let is_correlation = graph.origin().is_some_and(|origin| origin.network.is_correlation());
    let detected = || (!is_correlation).then(|| detected_sides(graph.adjacency())).flatten();
    declared_sides(graph).map(Vec::from).or_else(detected)
}

/// The graph with the [`sides`] that its null must keep, and with no others.
pub fn settled(graph: &Graph) -> Result<Graph> {
    match sides(graph) {
        Some(sides) => graph.clone().with_sides(sides),
        None => Ok(graph.clone().without_sides()),
    }
}

/// The sides that the graph was given, if every edge runs between them.
pub fn declared_sides(graph: &Graph) -> Option<&[bool]> {
    respected(graph.sides(), graph.adjacency())
}

/// The sides, if every edge runs between them.
pub(super) fn respected<'a>(sides: Option<&'a [bool]>, adjacency: &Adjacency) -> Option<&'a [bool]> {
    let is_apart =
        |sides: &[bool], u: Node| adjacency.neighbors(u).iter().all(|&v| sides[v as usize] != sides[u as usize]);
    sides.filter(|sides| adjacency.nodes().all(|node| is_apart(sides, node)))
}

/// The two sides of a network with many cycles and no odd one; true for the smaller side of each component.
pub fn detected_sides(adjacency: &Adjacency) -> Option<Vec<bool>> {
    let (mut sides, mut seen) = (vec![false; adjacency.node_count()], vec![false; adjacency.node_count()]);
    let (mut members, mut components) = (Vec::new(), 0);
    // A search of its own ends at the first odd cycle, so that a one-mode network costs next to nothing.
    for root in adjacency.nodes() {
        if std::mem::replace(&mut seen[root as usize], true) {
            continue;
        }
        members.clear();
        members.push(root);
        let mut next = 0;
        while let Some(&node) = members.get(next) {
            for &other in adjacency.neighbors(node) {
                if !std::mem::replace(&mut seen[other as usize], true) {
                    sides[other as usize] = !sides[node as usize];
                    members.push(other);
                } else if sides[other as usize] == sides[node as usize] {
                    return None;
                }
            }
            next += 1;
        }
        if 2 * members.iter().filter(|&&node| sides[node as usize]).count() > members.len() {
            members.iter().for_each(|&node| sides[node as usize] ^= true);
        }
        components += 1;
    }
    (adjacency.edge_count() + components >= adjacency.node_count() + TWO_MODE_CYCLES).then_some(sides)
}
