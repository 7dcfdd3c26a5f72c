//! Pairs without a least upper bound: a node that reaches both, and that every other such node reaches.
//!
//! In the condensation's order, only a pair's last common ancestor can be that bound. For one fixed node, the
//! answer for another follows from the answers for its parents, so most pairs cost a look at those.

use std::ops::Range;

use rand::RngExt;

use super::condensation::Condensation;
use super::layout::Layout;
use super::sample::{Sample, sample_hint};
use crate::base::random;
use crate::base::text::grouped;
use crate::graph::Node;
use crate::{Context, Result, option, refuse};

/// The most strong components in one weak component: their table of ancestors then takes a gigabyte.
const MOST_STRONG_COMPONENTS: usize = 1 << 17;

/// Refuses a graph that is past the exact count's limit.
pub(crate) fn check_size(graph: &Condensation) -> Result<()> {
    let largest = graph.weak_components.iter().map(Range::len).max().unwrap_or(0);
    if largest > MOST_STRONG_COMPONENTS {
        refuse!(
            "exact upper_boundedness takes up to {} strong components in one piece, and this network has {}; \
             estimate it with {}, or leave it out with {} or {}",
            grouped(MOST_STRONG_COMPONENTS),
            grouped(largest),
            option("sample"),
            option("only"),
            option("undirected")
        );
    }
    Ok(())
}

/// How many unordered pairs within a weak component have no least upper bound.
pub(crate) fn unbounded_pairs(graph: &Condensation, context: &Context) -> Result<f64> {
    let stage = context.stage_with_hint("upper bounds", graph.sizes.len(), Some(sample_hint()));
    let mut unbounded = 0;
    for piece in graph.weak_components.iter().filter(|piece| piece.len() > 2) {
        let table = Ancestors::of(graph, piece);
        // Taken from both ends in turn, the tasks cost the same throughout and the estimate of time holds.
        let tasks = (0..piece.len().div_ceil(2)).map(|low| [low, piece.len() - 1 - low]);
        let count = |bounds: &mut Vec<Bound>, [low, high]: [usize; 2]| {
            stage.advance(2);
            Ok(table.unbounded_with(high, bounds) + if low < high { table.unbounded_with(low, bounds) } else { 0 })
        };
        unbounded += context.sized_for(piece.len().pow(2)).map_with(tasks, Vec::new, count)?.iter().sum::<u64>();
    }
    Ok(unbounded as f64)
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

/// An estimate of [`unbounded_pairs`] and its standard error, from 64 random pairs for each sampled source.
pub(crate) fn estimate(
    layout: &Layout<'_>,
    graph: &Condensation,
    sample: Sample,
    context: &Context,
) -> Result<[f64; 2]> {
    let mut pairs = 0;
    let pairs_through = layout.components.iter().map(|part| {
        pairs += (part.len() * (part.len() - 1) / 2) as u64;
        pairs
    });
    let pairs_through: Vec<u64> = pairs_through.collect();
    if pairs == 0 {
        return Ok([0.0; 2]);
    }
    let stage = context.stage("upper bounds", sample.size);
    let count = |marks: &mut Vec<[u64; 3]>, round: usize| {
        let mut rng = random::stream(sample.seed, round as u64 + 1);
        marks.clear();
        marks.resize(graph.sizes.len(), [0; 3]);
        for lane in 0..64 {
            let pair = rng.random_range(0..pairs);
            let part = &layout.components[pairs_through.partition_point(|&through| through <= pair)];
            let (one, other) = (rng.random_range(part.clone()), rng.random_range(part.start..part.end - 1));
            for (end, node) in [one, other + Node::from(other >= one)].into_iter().enumerate() {
                marks[graph.of_node[node as usize] as usize][end] |= 1 << lane;
            }
        }
        stage.advance(1);
        Ok(unbounded_lanes(graph, marks).count_ones())
    };
    let drawn = 64.0 * sample.size as f64;
    let share = context.map_with(0..sample.size, Vec::new, count)?.into_iter().map(f64::from).sum::<f64>() / drawn;
    Ok([share, (share * (1.0 - share) / drawn).sqrt()].map(|share| share * pairs as f64))
}

/// Carries each lane's two ends, and then its last common ancestor, up through the parents.
fn unbounded_lanes(graph: &Condensation, marks: &mut [[u64; 3]]) -> u64 {
    let (mut has_candidate, mut has_second) = (0, 0);
    for node in graph.parents.nodes().rev() {
        let [one, other, mut candidate] = marks[node as usize];
        if one | other == 0 {
            continue;
        }
        candidate |= one & other & !has_candidate;
        has_candidate |= candidate;
        has_second |= one & other & !candidate;
        for &parent in graph.parents.neighbors(node) {
            marks[parent as usize].iter_mut().zip([one, other, candidate]).for_each(|(mark, own)| *mark |= own);
        }
    }
    !has_candidate | has_second
}
