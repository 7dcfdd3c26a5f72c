//! Triangles at each node, and the clustering that follows from them.
//!
//! A small or dense graph counts the bits that two rows share. Any other points each edge at its busier end and
//! closes paths along those arrows, which keeps a hub's cost to its degree.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use fearless_simd::{dispatch, prelude::*, u64x4};

use super::tasks::tasks;
use crate::base::simd::{outgrows_cache, prefetch};
use crate::base::stats::ratio;
use crate::graph::{Adjacency, BitRows, Node};
use crate::{Context, Result};

/// A bit row of up to this many words is a vector instruction or two, however sparse the graph.
const SHORT_ROW: usize = 6;
/// A list is copied this many entries at once, however short it is.
const COPIED: usize = 16;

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

/// Each edge of a graph, listed at its end of lower degree. No list is longer than the root of twice the edges.
pub(super) struct Upward {
    offsets: Vec<u32>,
    targets: Vec<Node>,
}

impl Upward {
    pub fn of(adjacency: &Adjacency) -> Self {
        let rank: Vec<u32> = adjacency.degrees().map(|degree| degree as u32).collect();
        let (mut offsets, mut targets, mut count) = (vec![0], vec![0; adjacency.edge_count() + COPIED], 0);
        for u in adjacency.nodes() {
            let own = u64::from(rank[u as usize]) << 32 | u64::from(u);
            for &v in adjacency.neighbors(u) {
                targets[count] = v;
                count += usize::from(own < u64::from(rank[v as usize]) << 32 | u64::from(v));
            }
            offsets.push(count as u32);
        }
        Self { offsets, targets }
    }

    /// Fetches these nodes' lists.
    pub fn prefetch(&self, nodes: &[Node]) {
        nodes.iter().for_each(|&node| prefetch(&self.targets[self.offsets[node as usize] as usize]));
    }

    /// The lists of a run of nodes, one after another.
    fn above_all(&self, nodes: &Range<Node>) -> &[Node] {
        &self.targets[self.offsets[nodes.start as usize] as usize..self.offsets[nodes.end as usize] as usize]
    }

    #[inline(always)]
    pub fn above(&self, node: Node) -> &[Node] {
        &self.targets[self.offsets[node as usize] as usize..self.offsets[node as usize + 1] as usize]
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
        let (mut tally, mut counts) = (vec![0; adjacency.node_count()], vec![0; adjacency.node_count()]);
        let mut paths = Paths::default();
        while let Some(nodes) = tasks.get(next.fetch_add(1, Relaxed)) {
            context.check()?;
            for lowest in nodes.clone() {
                let add = |node: Node, closed| counts[node as usize] += closed;
                close_paths(&upward, lowest, &mut tally, &mut paths, add);
            }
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
    let add = |node: Node, closed| _ = counts[node as usize].fetch_add(closed, Relaxed);
    context.map_with(
        tasks(adjacency),
        || (vec![0; adjacency.node_count()], Paths::default()),
        |(tally, paths), nodes| {
            let middles = upward.above_all(&nodes);
            upward.prefetch(middles);
            middles.iter().for_each(|&node| prefetch(&tally[node as usize]));
            nodes.for_each(|lowest| close_paths(upward, lowest, tally, paths, add));
            Ok(())
        },
    )?;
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

/// The ends of the paths of two upward edges from one node, in one list: a loop over each middle's own short list would
/// mispredict its end.
#[derive(Default)]
struct Paths {
    tops: Vec<Node>,
    /// Where each middle's tops end.
    ends: Vec<usize>,
}

impl Paths {
    /// Adds each closed path through these `middles` to the tallies of its middle and its top, and returns their number.
    #[inline(always)]
    fn close(&mut self, upward: &Upward, middles: &[Node], tally: &mut [u32]) -> u64 {
        let mut length = 0;
        self.ends.clear();
        for &middle in middles {
            let (start, count) = (upward.offsets[middle as usize] as usize, upward.above(middle).len());
            if self.tops.len() < length + count + COPIED {
                self.tops.resize(2 * (length + count + COPIED), 0);
            }
            self.tops[length..][..COPIED].copy_from_slice(&upward.targets[start..][..COPIED]);
            if count > COPIED {
                self.tops[length..][..count].copy_from_slice(upward.above(middle));
            }
            length += count;
            self.ends.push(length);
        }
        // Each top gives way to the number of closed paths before it.
        let mut closed = 0;
        for top in &mut self.tops[..length] {
            let own = &mut tally[std::mem::replace(top, closed) as usize];
            let closes = u32::from(*own != 0);
            *own += closes;
            closed += closes;
        }
        self.tops[length] = closed;
        let mut before = 0;
        for (&middle, &end) in middles.iter().zip(&self.ends) {
            tally[middle as usize] += self.tops[end] - std::mem::replace(&mut before, self.tops[end]);
        }
        closed.into()
    }
}

/// Counts the triangles whose lowest node is `lowest`. `tally` is 0 but for its upward neighbours, which start at 1.
#[inline(always)]
fn close_paths(upward: &Upward, lowest: Node, tally: &mut [u32], paths: &mut Paths, mut add: impl FnMut(Node, u64)) {
    let above = upward.above(lowest);
    if above.len() < 2 {
        return;
    }
    above.iter().for_each(|&node| tally[node as usize] = 1);
    let total = paths.close(upward, above, tally);
    if total > 0 {
        add(lowest, total);
        for &node in above {
            add(node, u64::from(tally[node as usize] - 1));
        }
    }
    above.iter().for_each(|&node| tally[node as usize] = 0);
}

fn neighbor_pairs(degree: usize) -> f64 {
    (degree * degree.saturating_sub(1) / 2) as f64
}
