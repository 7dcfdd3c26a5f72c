//! Triangles at each node, and the clustering that follows from them.
//!
//! A small or dense graph counts the bits that two rows share. Any other points each edge at its busier end and
//! closes paths along those arrows, which keeps a hub's cost to its degree.

mod upward;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use fearless_simd::{dispatch, prelude::*, u64x4};

use super::tasks::tasks;
use crate::base::simd::outgrows_cache;
use crate::base::stats::ratio;
use crate::graph::{Adjacency, BitRows, Node};
use crate::{Context, Result};
use upward::Paths;
pub(super) use upward::Upward;

/// A bit row of up to this many words is a vector instruction or two, however sparse the graph.
const SHORT_ROW: usize = 6;

/// The triangles of a graph.
#[derive(Clone, Debug)]
pub struct Triangles<'a> {
    pub(crate) adjacency: &'a Adjacency,
    pub(crate) per_node: Vec<u64>,
}

/// Counts the triangles at each node, in O(m^1.5) at worst (Schank and Wagner 2005).
///
/// ```
/// # use topotype::{Context, Graph, algo::triangles};
/// # let context = Context::default();
/// let graph = Graph::from_edges(4, &[[0, 1], [1, 2], [0, 2], [2, 3]], false, &context)?;
/// let found = triangles::count(graph.adjacency(), &context)?;
/// assert_eq!((found.per_node(), found.transitivity()), (&[1, 1, 1, 0][..], 0.6));
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn count<'a>(adjacency: &'a Adjacency, context: &Context) -> Result<Triangles<'a>> {
    Ok(Triangles { adjacency, per_node: per_node(adjacency, context)? })
}

impl Triangles<'_> {
    /// How many triangles each node is in.
    pub fn per_node(&self) -> &[u64] {
        &self.per_node
    }

    /// How many triangles there are.
    pub fn total(&self) -> u64 {
        self.per_node.iter().sum::<u64>() / 3
    }

    /// Each node's share of its neighbours' pairs that are joined (Watts and Strogatz 1998); 0 below two neighbours.
    pub fn clustering(&self) -> impl Iterator<Item = f64> {
        let share = |(degree, &closed): (usize, &u64)| ratio(closed as f64, neighbor_pairs(degree));
        self.adjacency.degrees().zip(&self.per_node).map(share)
    }

    /// The mean of [`clustering`](Self::clustering) over all nodes.
    pub fn mean_clustering(&self) -> f64 {
        ratio(self.clustering().sum(), self.adjacency.node_count() as f64)
    }

    /// The share of all paths of two edges that a third closes; 0 if there are none.
    pub fn transitivity(&self) -> f64 {
        ratio(3.0 * self.total() as f64, self.adjacency.degrees().map(neighbor_pairs).sum())
    }
}

/// Whether bit rows beat lists: they are short, or no longer in words than the lists are in nodes.
pub(super) fn suits_bit_rows(adjacency: &Adjacency) -> bool {
    adjacency.node_count().div_ceil(64) <= (adjacency.entry_count() / adjacency.node_count().max(1)).max(SHORT_ROW)
}

fn per_node(adjacency: &Adjacency, context: &Context) -> Result<Vec<u64>> {
    let context = context.sized_for(adjacency.entry_count() * 4);
    if suits_bit_rows(adjacency) {
        let rows = BitRows::of(adjacency);
        let count = |nodes| Ok(dispatch!(context.simd(), simd => by_rows(simd, adjacency, &rows, nodes)));
        return Ok(context.map(tasks(adjacency), count)?.concat());
    }
    let upward = Upward::of(adjacency);
    if outgrows_cache(adjacency.node_count()) {
        return in_shared_counts(adjacency, &upward, &context);
    }
    // Threads that added to the same few cache lines would wait on each other, so each has counts of its own.
    let (tasks, next) = (tasks(adjacency), AtomicUsize::new(0));
    let count = |_| {
        let (mut counts, mut paths) = (vec![0; adjacency.node_count()], Paths::default());
        let add = &mut |node: Node, closed: u32| counts[node as usize] += u64::from(closed);
        while let Some(nodes) = tasks.get(next.fetch_add(1, Relaxed)) {
            context.check()?;
            dispatch!(context.simd(), simd => for lowest in nodes.clone() {
                paths.close(simd, &upward, lowest, add);
            });
        }
        Ok(counts)
    };
    let mut parts = context.map(0..context.threads().min(tasks.len()), count)?;
    let mut counts = parts.pop().unwrap_or_default();
    parts.iter().for_each(|part| counts.iter_mut().zip(part).for_each(|(count, part)| *count += part));
    Ok(counts)
}

fn in_shared_counts(adjacency: &Adjacency, upward: &Upward, context: &Context) -> Result<Vec<u64>> {
    let counts: Vec<AtomicU64> = adjacency.nodes().map(|_| AtomicU64::new(0)).collect();
    context.map_with(tasks(adjacency), Paths::default, |paths, nodes| {
        let add = &mut |node: Node, closed: u32| _ = counts[node as usize].fetch_add(closed.into(), Relaxed);
        upward.prefetch(upward.above_all(&nodes));
        dispatch!(context.simd(), simd => for lowest in nodes {
            paths.close(simd, upward, lowest, add);
        });
        Ok(())
    })?;
    Ok(counts.into_iter().map(AtomicU64::into_inner).collect())
}

#[inline(always)]
fn by_rows<S: Simd>(simd: S, adjacency: &Adjacency, rows: &BitRows, nodes: Range<Node>) -> Vec<u64> {
    let mut counts = Vec::with_capacity(nodes.len());
    for u in nodes {
        let (own, mut twice) = (rows.row(u).as_chunks().0, u64x4::splat(simd, 0));
        for &v in adjacency.neighbors(u) {
            let other = &rows.row(v).as_chunks().0[..own.len()];
            for part in 0..own.len() {
                twice +=
                    (u64x4::load_array_ref(simd, &own[part]) & u64x4::load_array_ref(simd, &other[part])).count_ones();
            }
        }
        counts.push(twice.reduce_sum() / 2);
    }
    counts
}

fn neighbor_pairs(degree: usize) -> f64 {
    (degree * degree.saturating_sub(1) / 2) as f64
}
