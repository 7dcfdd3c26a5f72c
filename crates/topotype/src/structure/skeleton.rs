//! The skeleton: a network's junctions, and the routes between them.
//!
//! Railways, power lines and motorways are nearly trees, and most of their nodes only pass a line on. Such nodes
//! make paths long in any arrangement, and so hide whether the junctions are laid out in space.

use crate::graph::{Adjacency, Node, places};
use crate::{Context, Result};

/// The graph left when dangling trees are cut off and each chain of nodes of degree 2 becomes one edge.
pub fn skeleton(ties: &Adjacency, context: &Context) -> Result<Adjacency> {
    let mut degrees: Vec<u32> = ties.degrees().map(|degree| degree as u32).collect();
    let mut leaves: Vec<Node> = ties.nodes().filter(|&node| degrees[node as usize] == 1).collect();
    while let Some(leaf) = leaves.pop() {
        degrees[leaf as usize] = 0;
        if let Some(&stem) = ties.neighbors(leaf).iter().find(|&&other| degrees[other as usize] > 0) {
            degrees[stem as usize] -= 1;
            leaves.extend((degrees[stem as usize] == 1).then_some(stem));
        }
    }
    let junctions: Vec<Node> = ties.nodes().filter(|&node| degrees[node as usize] > 2).collect();
    let place = places(&junctions, ties.node_count());
    let onward = |node: Node| ties.neighbors(node).iter().copied().filter(|&other| degrees[other as usize] > 0);
    let mut routes = Vec::new();
    for &start in &junctions {
        for mut here in onward(start) {
            let mut before = start;
            while degrees[here as usize] == 2 {
                let Some(next) = onward(here).find(|&other| other != before) else { break };
                (before, here) = (here, next);
            }
            routes.extend((start < here).then(|| [place[start as usize], place[here as usize]]));
        }
    }
    Adjacency::undirected(junctions.len(), &routes, context)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stops_and_branch_lines_are_left_out() {
        let context = Context::default();
        let graph = |nodes, pairs: &[[Node; 2]]| Adjacency::undirected(nodes, pairs, &context).unwrap();
        let lines = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 4], [4, 5], [5, 3], [5, 6], [6, 7], [8, 9]];
        let complete = graph(4, &[[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]);
        assert_eq!(skeleton(&graph(10, &lines), &context).unwrap(), complete);
    }
}
