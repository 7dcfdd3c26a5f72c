//! Evidence from repeated searches for communities.

use rand::seq::index;

use crate::algo::communities::{Partition, Searcher, sealed};
use crate::base::random::Rng;
use crate::base::stats::{mean, ratio};
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// Searches that agree this well have found the same communities. On rewired ring lattices they stay below it.
pub const FIRM_AGREEMENT: f64 = 0.88;
/// Communities are faint unless their modularity exceeds the rewirings' by this much.
pub const EXCESS_MODULARITY: f64 = 0.1;
/// A finer level of a search counts as its result if it has this share of the modularity.
const NEARLY_AS_MODULAR: f64 = 0.9;
/// A community is minor if it is smaller than this share of the mean node's community.
const MINOR: f64 = 0.1;
/// How many ends of edges have their embedding measured.
const ENTRIES: usize = 2048;
/// Added to both sides of a ratio of embeddings, so that a few stray triangles do not decide it.
const FAINT_EMBEDDING: f64 = 0.03;

/// One search for communities in the network itself.
pub struct Search {
    pub top: Partition,
    /// The finest level that is nearly as modular, if there is one below the top.
    fine: Option<Partition>,
}

impl Search {
    pub fn of(searcher: &Searcher<'_>, rng: &mut Rng, context: &Context) -> Result<Self> {
        let mut levels = Vec::new();
        let top = searcher.run(Some(&mut levels), rng, context)?;
        let fine = levels.into_iter().find(|level| level.modularity >= NEARLY_AS_MODULAR * top.modularity);
        Ok(Self { top, fine })
    }
}

/// The communities of each search, the most modular first, and how well each agrees with the next.
///
/// Modularity has one scale of its own. It merges communities that are smaller, in no particular way (Fortunato and
/// Barthélemy 2007), and splits sparse ones that are larger. So another level stands where the searches agree on it
/// firmly, and better than on the top: the finer one, or the sealed one if the top is `faint`.
pub fn settled(
    adjacency: &Adjacency,
    searches: Vec<Search>,
    faint: bool,
    context: &Context,
) -> Result<(Vec<Partition>, Vec<f64>)> {
    let compared = |mut partitions: Vec<Partition>| {
        partitions.sort_by(|a, b| b.modularity.total_cmp(&a.modularity));
        let pairs = partitions.iter().zip(partitions.iter().cycle().skip(1));
        let agreements: Vec<f64> = pairs.map(|(first, second)| agreement(adjacency, first, second)).collect();
        (partitions, agreements)
    };
    let (top, fine): (Vec<_>, Vec<_>) = searches.into_iter().map(|search| (search.top, search.fine)).unzip();
    let other: Option<Vec<_>> = match faint {
        true => top.iter().map(|partition| sealed(adjacency, partition)).collect(),
        false => fine.into_iter().collect(),
    };
    let (top, other) = context.both(|| Ok(compared(top)), || Ok(other.map(compared)))?;
    Ok(other.filter(|other| mean(&other.1) > mean(&top.1).max(FIRM_AGREEMENT)).unwrap_or(top))
}

/// How many communities are of some size, and how many more are minor. Lone nodes are neither.
pub fn counts(partition: &Partition) -> [usize; 2] {
    let sizes: Vec<usize> = partition.sizes().into_iter().filter(|&size| size > 1).collect();
    let typical = ratio(sizes.iter().map(|size| size * size).sum::<usize>() as f64, sizes.iter().sum::<usize>() as f64);
    let minor = sizes.iter().filter(|&&size| (size as f64) < MINOR * typical).count();
    [sizes.len() - minor, minor]
}

/// The modularity, and the separation: that over the most that communities of these sizes could have, so that two sealed
/// camps score as high as fifty.
pub fn scores(communities: &Partition) -> [f64; 2] {
    [communities.modularity, ratio(communities.modularity, 1.0 - communities.concentration)]
}

/// For each node, the `weight` of all the nodes that share its community in both partitions.
fn companions(first: &Partition, second: &Partition, weight: impl Fn(Node) -> usize) -> Vec<u32> {
    let mut starts = vec![0; first.count + 1];
    (0..).zip(first.sizes()).for_each(|(community, size)| starts[community + 1] = starts[community] + size);
    let (mut members, mut next) = (vec![0; first.of_node.len()], starts.clone());
    for (node, &community) in (0..).zip(&first.of_node) {
        members[next[community as usize]] = node;
        next[community as usize] += 1;
    }
    let (mut shared, mut companions) = (vec![0; second.count], vec![0; members.len()]);
    let other_community = |node: Node| second.of_node[node as usize] as usize;
    for &[start, end] in starts.array_windows() {
        let members = &members[start..end];
        members.iter().for_each(|&node| shared[other_community(node)] += weight(node) as u32);
        members.iter().for_each(|&node| companions[node as usize] = shared[other_community(node)]);
        members.iter().for_each(|&node| shared[other_community(node)] = 0);
    }
    companions
}

/// The adjusted Rand index of two partitions, with nodes weighted by degree.
pub fn agreement(adjacency: &Adjacency, first: &Partition, second: &Partition) -> f64 {
    let companions = companions(first, second, |node| adjacency.degree(node));
    let together: usize = adjacency.degrees().zip(companions).map(|(degree, others)| degree * others as usize).sum();
    let both = ratio(together as f64, (adjacency.entry_count() as f64).powi(2));
    let (a, b) = (first.concentration, second.concentration);
    ratio(both - a * b, a.midpoint(b) - a * b)
}

/// For each node, the mean share of its community in `best` that stays with it in the `others`.
pub fn membership_stability(best: &Partition, others: &[Partition]) -> Vec<f64> {
    let (sizes, mut stayed) = (best.sizes(), vec![0.0; best.of_node.len()]);
    for other in others {
        stayed.iter_mut().zip(companions(best, other, |_| 1)).for_each(|(sum, count)| *sum += f64::from(count));
    }
    let share = |(stayed, &community): (f64, &u32)| stayed / (others.len() * sizes[community as usize]) as f64;
    stayed.into_iter().zip(&best.of_node).map(share).collect()
}

/// How embedded the edges between communities are, over how embedded those within communities are; 1 without triangles.
///
/// An edge is as embedded as the share of its lesser end's other neighbours that are joined to both ends.
pub fn boundary_strength(adjacency: &Adjacency, partition: &Partition, rng: &mut Rng) -> f64 {
    let mut embedding = [Vec::new(), Vec::new()];
    for entry in index::sample(rng, adjacency.entry_count(), ENTRIES.min(adjacency.entry_count())) {
        let (u, v) = (holder(adjacency, entry), adjacency.targets()[entry]);
        let [u, v] = if adjacency.degree(u) < adjacency.degree(v) { [u, v] } else { [v, u] };
        if adjacency.degree(u) > 1 {
            let shared = adjacency.neighbors(u).iter().filter(|&&other| adjacency.contains(v, other)).count();
            let cut = partition.of_node[u as usize] != partition.of_node[v as usize];
            embedding[usize::from(cut)].push(shared as f64 / (adjacency.degree(u) - 1) as f64);
        }
    }
    let [within, between] = embedding.map(|shares| mean(&shares) + FAINT_EMBEDDING);
    between / within
}

/// The node whose list holds an entry.
pub fn holder(adjacency: &Adjacency, entry: usize) -> Node {
    let (mut low, mut high) = (0, adjacency.nodes().end);
    while high - low > 1 {
        let middle = low.midpoint(high);
        if adjacency.span(middle).start <= entry { low = middle } else { high = middle }
    }
    low
}
