//! Peeling the trees off an undirected graph. Paths in a tree are unique, so they are counted and not searched.

use crate::graph::Node;
use crate::metrics::layout::Layout;

pub(super) struct Peeled {
    /// Each node's degree among those that are left, or 0 if it is gone.
    pub degrees: Vec<u32>,
    /// How many nodes each node stands for: itself, and those peeled into it.
    pub weights: Vec<f64>,
    /// The ordered pairs that each node parts, one of which at least was peeled into it.
    pub scores: Vec<f64>,
}

pub(super) fn peel(layout: &Layout<'_>) -> Peeled {
    let ties = &*layout.ties;
    let mut degrees: Vec<u32> = ties.degrees().map(|degree| degree as u32).collect();
    let (mut weights, mut scores) = (vec![1.0; degrees.len()], vec![0.0; degrees.len()]);
    for component in &layout.components {
        for mut leaf in component.clone() {
            while degrees[leaf as usize] == 1 {
                degrees[leaf as usize] = 0;
                let is_left = |node: &&Node| degrees[**node as usize] > 0;
                let parent = *ties.neighbors(leaf).iter().find(is_left).expect("a leaf has a neighbour") as usize;
                let branch = weights[leaf as usize];
                weights[parent] += branch;
                scores[parent] += 2.0 * branch * (component.len() as f64 - weights[parent]);
                degrees[parent] -= 1;
                leaf = parent as Node;
            }
        }
    }
    Peeled { degrees, weights, scores }
}
