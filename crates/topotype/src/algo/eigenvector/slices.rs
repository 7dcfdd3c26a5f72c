//! A small, sparse component's lists, laid out to be multiplied by a vector many times.
//!
//! Short lists of mixed lengths cost a mispredicted branch each. Here nodes go by degree, and a few rows at a time are
//! filled up to one length with an entry that is always 0 (the sliced ELLPACK format).

use std::ops::Range;

use crate::algo::layout::sort_by_degree;
use crate::graph::{Adjacency, Node};

/// How many rows make a slice.
pub(super) const ROWS: usize = 4;
/// A smaller component converges before the layout has paid.
const FEWEST_NODES: usize = 64;
/// Lists that are longer on average are quick as they are.
const MOST_MEAN_DEGREE: usize = 20;

pub(super) struct Slices {
    /// Each node's row, counted from the component's first.
    rows: Vec<u16>,
    /// How many entries the rows of each slice have.
    widths: Vec<u16>,
    entries: Vec<[u16; ROWS]>,
}

impl Slices {
    /// `None` where the plain lists are as quick. The component's rows must fit in `u16`.
    pub fn of(adjacency: &Adjacency, component: &Range<Node>) -> Option<Self> {
        let (nodes, entry_count) = (component.len(), adjacency.spans(component).len());
        if nodes < FEWEST_NODES || entry_count > MOST_MEAN_DEGREE * nodes {
            return None;
        }
        let (mut order, mut rows) = (Vec::from_iter(component.clone()), vec![0; nodes]);
        sort_by_degree(&mut order, |node| adjacency.degree(node));
        (0..).zip(&order).for_each(|(row, &node)| rows[(node - component.start) as usize] = row);
        let width = |slice: &[Node]| slice.iter().map(|&node| adjacency.degree(node) as u16).max().unwrap_or(0);
        let widths: Vec<u16> = order.chunks(ROWS).map(width).collect();
        let mut entries = vec![[nodes as u16; ROWS]; widths.iter().map(|&width| usize::from(width)).sum()];
        let mut start = 0;
        for (slice, &width) in order.chunks(ROWS).zip(&widths) {
            for (lane, &node) in slice.iter().enumerate() {
                for (entries, &other) in entries[start..].iter_mut().zip(adjacency.neighbors(node)) {
                    entries[lane] = rows[(other - component.start) as usize];
                }
            }
            start += usize::from(width);
        }
        Some(Self { rows, widths, entries })
    }

    /// A vector has an entry for each row, and then zeros.
    pub fn vector_length(&self) -> usize {
        (self.rows.len() + 1).next_multiple_of(ROWS)
    }

    /// Sets each of `rows` to `scale` times its neighbours' sum in `vector`, less `carried` times itself.
    pub fn multiply(&self, vector: &[f64], [scale, carried]: [f64; 2], rows: &mut [f64]) {
        let mut rest = &self.entries[..];
        for (rows, &width) in rows.as_chunks_mut::<ROWS>().0.iter_mut().zip(&self.widths) {
            let (own, mut sums);
            ((own, rest), sums) = (rest.split_at(width.into()), [0.0; ROWS]);
            for entries in own {
                for lane in 0..ROWS {
                    sums[lane] += vector[usize::from(entries[lane])];
                }
            }
            for lane in 0..ROWS {
                rows[lane] = scale * sums[lane] - carried * rows[lane];
            }
        }
    }

    /// A vector back in the component's order.
    pub fn restore(&self, vector: &[f64]) -> Vec<f64> {
        self.rows.iter().map(|&row| vector[usize::from(row)]).collect()
    }
}
