//! Some of a graph's edges among one node's neighbours, in whichever form suits the graph.

use fearless_simd::Simd;

use super::matrix::Matrix;
use super::pairs::{self, Lister};
use crate::algo::triangles::Upward;
use crate::graph::{Adjacency, BitRows, Node};

/// The edges of the whole graph.
pub(super) enum Index {
    Rows(BitRows),
    Lists(Upward),
}

impl Index {
    pub fn of(adjacency: &Adjacency, in_rows: bool) -> Self {
        if in_rows { Self::Rows(BitRows::of(adjacency)) } else { Self::Lists(Upward::of(adjacency)) }
    }
}

enum Source<'a> {
    Rows(&'a BitRows),
    Lists(Lister<'a>),
}

/// One thread's space for those among some members.
pub(super) struct Layer<'a> {
    source: Source<'a>,
    matrix: Matrix,
}

impl<'a> Layer<'a> {
    pub fn new(index: &'a Index, nodes: usize) -> Self {
        let source = match index {
            Index::Rows(rows) => Source::Rows(rows),
            Index::Lists(upward) => Source::Lists(Lister::new(nodes, upward)),
        };
        Self { source, matrix: Matrix::default() }
    }

    /// Takes up the edges among these ascending members, and returns how many there are.
    #[inline(always)]
    pub fn cut<S: Simd>(&mut self, simd: S, members: &[Node]) -> u64 {
        match &mut self.source {
            Source::Rows(rows) => {
                self.matrix.fill_from_rows(simd, rows, members);
                self.matrix.edge_count()
            }
            Source::Lists(lister) => {
                lister.list(members);
                lister.pairs().len() as u64
            }
        }
    }

    /// The matrix, and the pairs if the edges are in those instead.
    #[inline(always)]
    pub fn parts(&mut self) -> (&mut Matrix, Option<&mut [[u32; 2]]>) {
        match &mut self.source {
            Source::Rows(_) => (&mut self.matrix, None),
            Source::Lists(lister) => (&mut self.matrix, Some(lister.pairs())),
        }
    }

    /// Adds to each member's sum the `weights` of those that it is joined to.
    #[inline(always)]
    pub fn weigh<S: Simd>(&mut self, simd: S, weights: &[f64], sums: &mut [f64]) {
        match self.parts() {
            (_, Some(pairs)) => pairs::weigh(pairs, weights, sums),
            (matrix, None) => matrix.weigh_rows(simd, weights, sums),
        }
    }

    /// Like [`weigh`](Self::weigh), and quicker, for weights that are 1 or 2.
    #[inline(always)]
    pub fn count_arcs(&mut self, arcs: &[f64], sums: &mut [f64]) {
        match self.parts() {
            (_, Some(pairs)) => pairs::weigh(pairs, arcs, sums),
            (matrix, None) => matrix.count_arcs(arcs, sums),
        }
    }
}
