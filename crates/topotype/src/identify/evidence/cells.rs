//! Evidence from repeated searches for cells.

use rand::seq::{IndexedRandom, index};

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

/// The modularity, and the separation: that over the most that cells of these sizes could have, so that two sealed
/// camps score as high as fifty.
pub fn scores(cells: &Partition) -> [f64; 2] {
    [cells.modularity, ratio(cells.modularity, 1.0 - cells.concentration)]
}

/// For each node, the `weight` of all the nodes that share its cell in both partitions.
fn companions(first: &Partition, second: &Partition, weight: impl Fn(Node) -> usize) -> Vec<u32> {
    let mut starts = vec![0; first.count + 1];
    (0..).zip(first.sizes()).for_each(|(cell, size)| starts[cell + 1] = starts[cell] + size);
    let (mut members, mut next) = (vec![0; first.of_node.len()], starts.clone());
    for (node, &cell) in (0..).zip(&first.of_node) {
        members[next[cell as usize]] = node;
        next[cell as usize] += 1;
    }
    let (mut shared, mut companions) = (vec![0; second.count], vec![0; members.len()]);
    let other_cell = |node: Node| second.of_node[node as usize] as usize;
    for &[start, end] in starts.array_windows() {
        let members = &members[start..end];
        members.iter().for_each(|&node| shared[other_cell(node)] += weight(node) as u32);
        members.iter().for_each(|&node| companions[node as usize] = shared[other_cell(node)]);
        members.iter().for_each(|&node| shared[other_cell(node)] = 0);
    }
    companions
}

/// The adjusted Rand index of two partitions, with nodes weighted by degree.
pub fn agreement(ties: &Adjacency, first: &Partition, second: &Partition) -> f64 {
    let companions = companions(first, second, |node| ties.degree(node));
    let together: usize = ties.degrees().zip(companions).map(|(degree, others)| degree * others as usize).sum();
    let both = ratio(together as f64, (ties.entry_count() as f64).powi(2));
    let (a, b) = (first.concentration, second.concentration);
    ratio(both - a * b, a.midpoint(b) - a * b)
}

/// For each node, the mean share of its cell in `best` that stays with it in the `others`.
pub fn firmness(best: &Partition, others: &[Partition]) -> Vec<f64> {
    let (sizes, mut stayed) = (best.sizes(), vec![0.0; best.of_node.len()]);
    for other in others {
        stayed.iter_mut().zip(companions(best, other, |_| 1)).for_each(|(sum, count)| *sum += f64::from(count));
    }
    let share = |(stayed, &cell): (f64, &u32)| stayed / (others.len() * sizes[cell as usize]) as f64;
    stayed.into_iter().zip(&best.of_node).map(share).collect()
}

/// Of the edges between cells that are not bridges, the estimated share that are shortcuts: without one, its ends
/// would be at least `distance` apart, and share no neighbour.
pub fn shortcut_share(ties: &Adjacency, partition: &Partition, distance: f64, rng: &mut Rng) -> f64 {
    let mut cut = Vec::new();
    for (u, &cell) in ties.nodes().zip(&partition.of_node) {
        let outside = ties.neighbors(u).iter().filter(|&&v| partition.of_node[v as usize] > cell);
        cut.extend(outside.map(|&v| [u, v]));
    }
    let (mut detours, far) = (Detours::new(ties), (distance as usize).max(3));
    let lengths: Vec<usize> = cut.sample(rng, DETOURS).filter_map(|&ends| detours.length(ends, far)).collect();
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
