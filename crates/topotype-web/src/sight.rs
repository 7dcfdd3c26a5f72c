//! What a player is shown of a walk. Node numbers tell a node's age or place, so they never leave the server.

use std::collections::{HashMap, HashSet};

use rand::seq::SliceRandom;
use serde::Serialize;
use topotype::graph::Node;
use topotype::internal::random::{derive, stream};

use crate::store::Walk;

/// The neighbours after this many steps, in a secret random order that is new at each step.
pub fn on_screen(walk: &Walk, step: usize) -> Vec<Node> {
    let mut neighbors = walk.round.adjacency.neighbors(walk.round.path[step]).to_vec();
    neighbors.shuffle(&mut stream(derive(walk.seed, u64::MAX), step as u64 + 1));
    neighbors
}

/// The edges of every node that a player has stood on, which is just what our agent knows of the same path.
///
/// Nodes are numbered as they came on the screen.
#[derive(Default, Serialize)]
pub struct Map {
    edges: Vec<[usize; 2]>,
    path: Vec<usize>,
    /// The neighbours that are on the screen now, in their order.
    shown: Vec<usize>,
    /// How many nodes had been seen before these.
    known: usize,
}

impl Map {
    pub fn of(walk: &Walk) -> Self {
        let (mut map, mut numbers, mut visited) = (Self::default(), HashMap::new(), HashSet::new());
        for (step, &node) in walk.round.path.iter().enumerate() {
            let here = number(&mut numbers, node);
            map.path.push(here);
            map.known = numbers.len();
            map.shown = on_screen(walk, step).into_iter().map(|neighbor| number(&mut numbers, neighbor)).collect();
            if visited.insert(here) {
                map.edges.extend(map.shown.iter().filter(|other| !visited.contains(other)).map(|&other| [here, other]));
            }
        }
        map
    }
}

fn number(numbers: &mut HashMap<Node, usize>, node: Node) -> usize {
    let next = numbers.len();
    *numbers.entry(node).or_insert(next)
}
