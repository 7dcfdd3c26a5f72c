//! Counting by inherited bounds, which suits deep hierarchies, where a node has too many ancestors to walk over.
//!
//! In the condensation's order, only a pair's last common ancestor can be its least upper bound. For one fixed node, the
//! answer for another follows from the answers for its parents, so most pairs cost a look at those.

use std::ops::Range;

use crate::algo::Progress;
use crate::algo::condensation::Condensation;
use crate::algo::tasks::interleaved;
use crate::graph::Node;
use crate::{Context, Result};

/// Rough timings, in nanoseconds, of a pair, and of each look at a parent.
const PAIR: f64 = 4.0;
const PARENT: f64 = 1.5;

/// What the table of ancestors takes.
pub(super) fn bytes(piece: &Range<Node>) -> usize {
    piece.len().saturating_mul(piece.len()) / 16
}

/// About how long the count takes.
pub(super) fn nanoseconds(graph: &Condensation, piece: &Range<Node>) -> f64 {
    piece.len() as f64 / 2.0 * (PAIR * piece.len() as f64 + PARENT * graph.parents.spans(piece).len() as f64)
}

/// How many unordered pairs of one weak component's nodes have no least upper bound.
pub(super) fn unbounded_pairs(
    graph: &Condensation,
    piece: &Range<Node>,
    progress: Progress<'_>,
    context: &Context,
) -> Result<u64> {
    let table = Ancestors::of(graph, piece);
    let count = |bounds: &mut Vec<Bound>, fixed: usize| {
        progress(1.0 / piece.len() as f64);
        Ok(table.unbounded_with(fixed, bounds))
    };
    Ok(context.map_with(interleaved((0..piece.len()).collect()), Vec::new, count)?.iter().sum())
}

/// Twice one more than a pair's last common ancestor, plus 1 if that is a least bound; 0 if there is none.
type Bound = u32;

/// For each strong component of one weak component, those that reach it: a triangle of bits.
struct Ancestors<'a> {
    graph: &'a Condensation,
    first: Node,
    starts: Vec<usize>,
    bits: Vec<u64>,
}

impl<'a> Ancestors<'a> {
    fn of(graph: &'a Condensation, piece: &Range<Node>) -> Self {
        let mut starts = vec![0];
        (0..piece.len()).for_each(|row| starts.push(starts[row] + row / 64 + 1));
        let mut bits = vec![0u64; starts[piece.len()]];
        for (row, node) in piece.clone().enumerate() {
            let (earlier, own) = bits.split_at_mut(starts[row]);
            own[row / 64] |= 1 << (row % 64);
            for parent in graph.parents.neighbors(node).iter().map(|parent| (parent - piece.start) as usize) {
                own.iter_mut().zip(&earlier[starts[parent]..starts[parent + 1]]).for_each(|(own, word)| *own |= word);
            }
        }
        Self { graph, first: piece.start, starts, bits }
    }

    fn row(&self, row: usize) -> &[u64] {
        &self.bits[self.starts[row]..self.starts[row + 1]]
    }

    /// The unbounded pairs between the nodes of `fixed` and those of all earlier strong components.
    fn unbounded_with(&self, fixed: usize, bounds: &mut Vec<Bound>) -> u64 {
        let holds = |row: &[u64], column: usize| row[column / 64] >> (column % 64) & 1 == 1;
        let (above, sizes) = (self.row(fixed), &self.graph.sizes[self.first as usize..]);
        let mut unbounded = 0;
        bounds.clear();
        for other in 0..fixed {
            let parents = self.graph.parents.neighbors(self.first + other as Node);
            let inherited = parents.iter().map(|parent| bounds[(parent - self.first) as usize]);
            let last = if holds(above, other) { 2 * other as Bound + 3 } else { inherited.clone().max().unwrap_or(0) };
            let mut bound = last;
            if last & 1 == 1 && last / 2 <= other as Bound {
                // A parent's bound stays least unless another parent brings a common ancestor that does not reach it.
                let covered = self.row(last as usize / 2 - 1);
                let mut others = inherited.filter(|&its| its != 0 && its != last);
                let is_least = others.clone().all(|its| holds(covered, its as usize / 2 - 1))
                    && (others.all(|its| its & 1 == 1) || all_reach(above, self.row(other), covered));
                bound -= Bound::from(!is_least);
            }
            bounds.push(bound);
            unbounded += u64::from(sizes[other]) * u64::from(bound & 1 == 0);
        }
        unbounded * u64::from(sizes[fixed])
    }
}

fn all_reach(first: &[u64], second: &[u64], covered: &[u64]) -> bool {
    first.iter().zip(second).zip(covered).all(|((first, second), covered)| first & second == *covered)
}
