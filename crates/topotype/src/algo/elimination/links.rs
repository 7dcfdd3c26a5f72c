//! The length and the number of the shortest paths that each link stands for.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::limits::{CHECKED_NODES, FAR, LANES, MOST_TASKS};
use super::price::Price;
use super::tree::Tree;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// A connected graph with its nodes eliminated.
pub(in crate::algo) struct Elimination {
    pub tree: Tree,
    /// The length of each link's paths.
    pub lengths: Vec<u16>,
    /// How many paths each link stands for.
    pub paths: Vec<f64>,
}

impl Elimination {
    /// Eliminates a connected run of nodes, if that beats searching at this price.
    pub fn of(adjacency: &Adjacency, piece: &Range<Node>, price: &Price, context: &Context) -> Result<Option<Self>> {
        let Some(order) = price.order(adjacency, piece) else { return Ok(None) };
        let (tree, numbers) = Tree::new(adjacency, piece.start, &order);
        let (mut lengths, mut paths) = (vec![FAR; tree.uppers.len()], vec![0.0; tree.uppers.len()]);
        let mut link_to = vec![0; piece.len()];
        for node in (0..piece.len()).rev() {
            context.check_now_and_then(node, CHECKED_NODES)?;
            tree.index_links(node, &mut link_to);
            for &neighbor in adjacency.neighbors(tree.originals[node]) {
                let upper = numbers[(neighbor - piece.start) as usize] as usize;
                if upper < node {
                    (lengths[link_to[upper] as usize], paths[link_to[upper] as usize]) = (1, 1.0);
                }
            }
            for (_, near, farther) in tree.forks(node) {
                let (near_length, near_paths) = (lengths[near], paths[near]);
                for far in farther {
                    let link = link_to[tree.uppers[far] as usize] as usize;
                    let (known, through) = (lengths[link], near_length + lengths[far]);
                    if through <= known {
                        paths[link] =
                            select_unpredictable(through == known, paths[link], 0.0) + near_paths * paths[far];
                        lengths[link] = through;
                    }
                }
            }
        }
        Ok(Some(Self { tree, lengths, paths }))
    }

    /// Runs of sources, the costliest first, each with its share of the work. A source's targets are those before it.
    pub fn tasks(&self) -> impl Iterator<Item = (Range<usize>, f64)> + use<> {
        let nodes = self.tree.originals.len();
        let size = LANES * nodes.div_ceil(LANES * MOST_TASKS);
        // The last run is the short one, as it has the fewest targets.
        (1..nodes + 1).rev().step_by(size).map(move |end| {
            let start = end.saturating_sub(size);
            (start..end, (end * end - start * start) as f64 / (nodes * nodes) as f64)
        })
    }
}

/// A task's sources, in the batches that one pass takes.
pub(in crate::algo) fn batches(sources: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    sources.clone().step_by(LANES).map(move |start| start..sources.end.min(start + LANES))
}
