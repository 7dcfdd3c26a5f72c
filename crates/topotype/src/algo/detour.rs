//! Detours: how far apart an edge's ends would be without it (the edge's range, in Watts 1999).
//!
//! In a lattice or on a map there is always a way round nearby. Without a shortcut, its ends are as far apart as
//! any two nodes. The search grows from both ends, always at the smaller frontier, so it sees little of the graph.

use crate::graph::{Adjacency, Node};

/// Scratch space for finding detours in one graph.
pub struct Detours<'a> {
    adjacency: &'a Adjacency,
    /// Which end has reached each node: 1, 2, or 0 for neither.
    owner: Vec<u8>,
    reached: [Vec<Node>; 2],
    /// How many nodes all searches so far have reached.
    pub visits: usize,
}

impl<'a> Detours<'a> {
    /// For these symmetric lists.
    pub fn new(adjacency: &'a Adjacency) -> Self {
        Self { adjacency, owner: vec![0; adjacency.node_count()], reached: Default::default(), visits: 0 }
    }

    /// The length of the shortest other path between an edge's ends, or `limit` if that is less. `None` for an edge
    /// that is found to be a bridge.
    pub fn length(&mut self, ends: [Node; 2], limit: usize) -> Option<usize> {
        let length = self.search(ends, limit);
        self.visits += self.reached[0].len() + self.reached[1].len();
        self.reached.iter_mut().flat_map(|nodes| nodes.drain(..)).for_each(|node| self.owner[node as usize] = 0);
        length
    }

    fn search(&mut self, ends: [Node; 2], limit: usize) -> Option<usize> {
        for (side, end) in ends.into_iter().enumerate() {
            self.owner[end as usize] = side as u8 + 1;
            self.reached[side].push(end);
        }
        let (mut starts, mut work) = ([0, 0], ends.map(|end| self.adjacency.degree(end)));
        for length in 1..limit {
            let side = usize::from(work[1] < work[0]);
            let (reached, mark) = (&mut self.reached[side], side as u8 + 1);
            let frontier = std::mem::replace(&mut starts[side], reached.len())..reached.len();
            work[side] = 0;
            for place in frontier {
                let node = reached[place];
                for &other in self.adjacency.neighbors(node) {
                    let owner = &mut self.owner[other as usize];
                    if *owner == 0 {
                        *owner = mark;
                        reached.push(other);
                        work[side] += self.adjacency.degree(other);
                    } else if *owner != mark && [node, other] != [ends[side], ends[1 - side]] {
                        return Some(length);
                    }
                }
            }
            if work[side] == 0 {
                return None;
            }
        }
        Some(limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Context;

    #[test]
    fn a_detour_goes_round_the_smallest_cycle() {
        let pairs = [[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [5, 6], [6, 0], [0, 2], [6, 7]];
        let adjacency = Adjacency::undirected(8, &pairs, &Context::default()).unwrap();
        let mut detours = Detours::new(&adjacency);
        let found = [([0, 1], 9), ([3, 4], 9), ([3, 4], 3), ([6, 7], 9)].map(|(ends, most)| detours.length(ends, most));
        assert_eq!(found, [Some(2), Some(5), Some(3), None]);
    }
}
