//! Kernels for an undirected graph so small that any set of its nodes fits in one vector.
//!
//! Distances, betweenness and the eigenvector all sum over neighbours again and again, and share the [`Runs`] that make
//! those sums short.

mod betweenness;
mod levels;
mod runs;

use std::sync::OnceLock;

use super::bit_set::{Bits, Set};
use crate::graph::{Adjacency, BitRows};
use levels::Levels;
use runs::{Runs, Table};

const MOST_NODES: usize = 256;
/// A sparser graph has long paths, or parts that the general kernels need not search at all.
const LEAST_MEAN_DEGREE: usize = 4;

/// A set of nodes.
type Nodes = Bits<{ MOST_NODES / 64 }>;

/// Nodes are taken this many at a time. Lone nodes fill up the last slice.
const SLICE: usize = 4;
type Slice<T> = [T; SLICE];

pub struct Small {
    nodes: usize,
    /// Each node's neighbours.
    rows: Vec<Slice<Nodes>>,
    runs: Runs,
    levels: OnceLock<Levels>,
}

impl Small {
    /// `None` if the graph is too large or too sparse.
    pub fn of(adjacency: &Adjacency) -> Option<Self> {
        let nodes = adjacency.node_count();
        if !(1..=MOST_NODES).contains(&nodes) || adjacency.entry_count() < LEAST_MEAN_DEGREE * nodes {
            return None;
        }
        let matrix = BitRows::of(adjacency);
        let mut rows = vec![[Nodes::NONE; SLICE]; nodes.div_ceil(SLICE)];
        rows.as_flattened_mut()
            .iter_mut()
            .zip(adjacency.nodes().map(matrix.part(0)))
            .for_each(|(row, bits)| *row = *bits);
        Some(Self { nodes, runs: Runs::of(&rows), rows, levels: OnceLock::new() })
    }

    /// Sets each of `rows` to `scale` times its neighbours' sum in `vector`, less `carried` times itself.
    pub fn multiply(&self, vector: &[f64], [scale, carried]: [f64; 2], rows: &mut [f64]) {
        let (mut table, mut slices) = (Table::new(0.0), [[0.0; SLICE]; MOST_NODES / SLICE]);
        slices.as_flattened_mut()[..vector.len()].copy_from_slice(vector);
        table.fill(&slices[..self.rows.len()]);
        (0..self.rows.len()).for_each(|slice| slices[slice] = self.runs.sums(slice, &table));
        rows.iter_mut().zip(slices.as_flattened()).for_each(|(row, sum)| *row = scale * sum - carried * *row);
    }
}
