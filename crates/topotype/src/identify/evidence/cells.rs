//! Evidence from repeated searches for cells.

use rand::seq::{IteratorRandom, index};

use crate::base::random::Rng;
use crate::base::stats::{mean, ratio};
use crate::graph::{Adjacency, Node};
use crate::structure::cells::Partition;
use crate::structure::detour::Detours;

/// How many edges between cells have their detours measured.
const DETOURS: usize = 256;
/// How many ends of edges have their embedding measured.
const ENTRIES: usize = 2048;
/// Added to both sides of a ratio of embeddings, so that a few stray triangles do not decide it.
const FAINT_EMBEDDING: f64 = 0.03;

/// Each cell's share of the edges' ends.
fn volume_shares(ties: &Adjacency, partition: &Partition) -> Vec<f64> {
    let mut volumes = vec![0; partition.count];
    ties.degrees().zip(&partition.of_node).for_each(|(degree, &cell)| volumes[cell as usize] += degree);
    volumes.into_iter().map(|volume| ratio(volume as f64, ties.entry_count() as f64)).collect()
}

/// The chance that the ends of two random edges lie in one cell.
fn concentration(ties: &Adjacency, partition: &Partition) -> f64 {
    volume_shares(ties, partition).iter().map(|share| share * share).sum()
}

/// Modularity over the most that cells of these sizes could have, so that two sealed camps score as high as fifty.
pub fn separation(ties: &Adjacency, partition: &Partition) -> f64 {
    ratio(partition.modularity, 1.0 - concentration(ties, partition))
}

/// Calls `visit` with each cell of `first`, and how much `weight` it shares with each cell of `second` that it meets.
fn overlaps(
    first: &Partition,
    second: &Partition,
    weight: impl Fn(Node) -> usize,
    mut visit: impl FnMut(&[Node], &[usize]),
) {
    let mut starts = vec![0; first.count + 1];
    (0..).zip(first.sizes()).for_each(|(cell, size)| starts[cell + 1] = starts[cell] + size);
    let (mut members, mut next) = (vec![0; first.of_node.len()], starts.clone());
    for (node, &cell) in (0..).zip(&first.of_node) {
        members[next[cell as usize]] = node;
        next[cell as usize] += 1;
    }
    let mut shared = vec![0; second.count];
    for &[start, end] in starts.array_windows() {
        let members = &members[start..end];
        members.iter().for_each(|&node| shared[second.of_node[node as usize] as usize] += weight(node));
        visit(members, &shared);
        members.iter().for_each(|&node| shared[second.of_node[node as usize] as usize] = 0);
    }
}

/// The adjusted Rand index of two partitions, with nodes weighted by degree.
pub fn agreement(ties: &Adjacency, first: &Partition, second: &Partition) -> f64 {
    let mut together = 0;
    overlaps(
        first,
        second,
        |node| ties.degree(node),
        |members, shared| {
            together +=
                members.iter().map(|&u| ties.degree(u) * shared[second.of_node[u as usize] as usize]).sum::<usize>();
        },
    );
    let (a, b) = (concentration(ties, first), concentration(ties, second));
    let both = ratio(together as f64, (ties.entry_count() as f64).powi(2));
    ratio(both - a * b, (a + b) / 2.0 - a * b)
}

/// For each node, the mean share of its cell in `best` that stays with it in the `others`.
pub fn firmness(best: &Partition, others: &[&Partition]) -> Vec<f64> {
    let mut firmness = vec![0.0; best.of_node.len()];
    for other in others {
        overlaps(
            best,
            other,
            |_| 1,
            |members, shared| {
                for &node in members {
                    let stayed = shared[other.of_node[node as usize] as usize];
                    firmness[node as usize] += stayed as f64 / members.len() as f64;
                }
            },
        );
    }
    firmness.into_iter().map(|sum| sum / others.len() as f64).collect()
}

/// Of the edges between cells that are not bridges, the estimated share that are shortcuts: without one, its ends
/// would be at least `distance` apart, and share no neighbour.
pub fn shortcut_share(ties: &Adjacency, partition: &Partition, distance: f64, rng: &mut Rng) -> f64 {
    let cut = |&[u, v]: &[Node; 2]| partition.of_node[u as usize] != partition.of_node[v as usize];
    let (mut detours, far) = (Detours::new(ties), (distance as usize).max(3));
    let drawn = ties.edges().filter(cut).sample(rng, DETOURS);
    let lengths: Vec<usize> = drawn.into_iter().filter_map(|ends| detours.length(ends, far)).collect();
    ratio(lengths.iter().filter(|&&length| length == far).count() as f64, lengths.len() as f64)
}

/// How embedded the edges between cells are, over how embedded those within cells are; 1 without triangles.
///
/// An edge is as embedded as the share of its lesser end's other neighbours that are tied to both ends.
pub fn boundary_strength(ties: &Adjacency, partition: &Partition, rng: &mut Rng) -> f64 {
    let mut embedding = [Vec::new(), Vec::new()];
    for entry in index::sample(rng, ties.entry_count(), ENTRIES.min(ties.entry_count())) {
        let (u, v) = (holder(ties, entry), ties.targets()[entry]);
        let [u, v] = if ties.degree(u) < ties.degree(v) { [u, v] } else { [v, u] };
        if ties.degree(u) > 1 {
            let shared = ties.neighbors(u).iter().filter(|&&other| ties.contains(v, other)).count();
            let cut = partition.of_node[u as usize] != partition.of_node[v as usize];
            embedding[usize::from(cut)].push(shared as f64 / (ties.degree(u) - 1) as f64);
        }
    }
    let [within, between] = embedding.map(|shares| mean(&shares) + FAINT_EMBEDDING);
    between / within
}

/// The node whose list holds an entry.
fn holder(ties: &Adjacency, entry: usize) -> Node {
    let (mut low, mut high) = (0, ties.nodes().end);
    while high - low > 1 {
        let middle = low.midpoint(high);
        if ties.span(middle).start <= entry { low = middle } else { high = middle }
    }
    low
}
