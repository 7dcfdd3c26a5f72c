//! Communities: a partition of high modularity, by the Louvain method (Blondel et al. 2008).
//!
//! Once the communities have been merged to the top, single nodes may move again: that mends the early merges, which are
//! blind in sparse networks.

mod level;
mod moves;
mod sealed;

use crate::base::random::{Rng, stream};
use crate::base::stats::ratio;
use crate::graph::Adjacency;
use crate::{Context, Result};
use level::Level;
use moves::move_nodes;
pub(crate) use sealed::sealed;

/// A partition of the nodes into communities.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Partition {
    /// Each node's community. Communities are numbered from 0 in the order of their first nodes.
    pub of_node: Vec<u32>,
    /// How many communities there are. An isolated node is one.
    pub count: usize,
    /// Newman and Girvan's Q; 0 without edges.
    pub modularity: f64,
    /// The probability that two random ends of edges lie in one community.
    pub concentration: f64,
}

impl Partition {
    /// How many nodes each community has.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.count];
        self.of_node.iter().for_each(|&community| sizes[community as usize] += 1);
        sizes
    }

    /// From each node's community, and the graph of the communities in a network of `entries` edge ends.
    fn new(of_node: Vec<u32>, communities: &Level, entries: usize) -> Self {
        let total = entries as f64;
        let concentration = communities.volumes.iter().map(|&volume| ratio(volume.into(), total).powi(2)).sum();
        let modularity = ratio(total - communities.total_weight() as f64, total) - concentration;
        Self { of_node, count: communities.node_count(), modularity, concentration }
    }
}

/// One run of the Louvain method, on one thread. Each pass over the nodes takes O(m), and a few suffice.
///
/// ```
/// # use topotype::{Context, Graph, algo::communities};
/// # let context = Context::default();
/// let graph = Graph::from_edges(6, &[[0, 1], [1, 2], [0, 2], [2, 3], [3, 4], [4, 5], [3, 5]], false, &context)?;
/// assert_eq!(communities::louvain_seeded(graph.adjacency(), 1, &context)?.of_node, [0, 0, 0, 1, 1, 1]);
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn louvain_seeded(adjacency: &Adjacency, seed: u64, context: &Context) -> Result<Partition> {
    louvain(adjacency, &mut stream(seed, 0), context)
}

/// Like [`louvain_seeded`], drawing on a generator that is under way.
pub fn louvain(adjacency: &Adjacency, rng: &mut Rng, context: &Context) -> Result<Partition> {
    search(adjacency, &mut |_, _| (), rng, context)
}

/// Like [`louvain`], with the finer partitions that it passed through, the finest first.
pub(crate) fn louvain_levels(
    adjacency: &Adjacency,
    rng: &mut Rng,
    context: &Context,
) -> Result<(Partition, Vec<Partition>)> {
    let mut levels = Vec::new();
    let mut keep = |of_node: &[u32], level: &Level| {
        levels.push(Partition::new(of_node.to_vec(), level, adjacency.entry_count()));
    };
    Ok((search(adjacency, &mut keep, rng, context)?, levels))
}

/// What is told of each level of a climb: each node's community, and the graph of the communities.
type OnLevel<'a> = &'a mut dyn FnMut(&[u32], &Level);

fn search(adjacency: &Adjacency, on_level: OnLevel<'_>, rng: &mut Rng, context: &Context) -> Result<Partition> {
    let (network, mut of_node) = (Level::of(adjacency), Vec::from_iter(adjacency.nodes()));
    climb(&network, &mut of_node, on_level, rng, context)?;
    let top = climb(&network, &mut of_node, &mut |_, _| (), rng, context)?;
    Ok(Partition::new(of_node, &top, adjacency.entry_count()))
}

/// Moves nodes, and then whole communities for as long as any merge. Returns the graph of the communities.
fn climb(
    network: &Level,
    of_node: &mut [u32],
    on_level: OnLevel<'_>,
    rng: &mut Rng,
    context: &Context,
) -> Result<Level<'static>> {
    move_nodes(network, of_node, rng, context)?;
    let count = renumber(of_node);
    let mut level = network.merged(of_node, count);
    loop {
        let mut above = Vec::from_iter(0..level.node_count() as u32);
        move_nodes(&level, &mut above, rng, context)?;
        let count = renumber(&mut above);
        if count == level.node_count() {
            return Ok(level);
        }
        on_level(of_node, &level);
        of_node.iter_mut().for_each(|community| *community = above[*community as usize]);
        level = level.merged(&above, count);
    }
}

/// Numbers the communities from 0 in the order of their first nodes, and counts them.
fn renumber(of_node: &mut [u32]) -> usize {
    let (mut numbers, mut count) = (vec![u32::MAX; of_node.len()], 0);
    for community in of_node {
        let number = &mut numbers[*community as usize];
        if *number == u32::MAX {
            *number = count;
            count += 1;
        }
        *community = *number;
    }
    count as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Node;

    fn run(nodes: usize, pairs: &[[Node; 2]]) -> Partition {
        let context = Context::default();
        louvain(&Adjacency::undirected(nodes, pairs, &context).unwrap(), &mut stream(1, 0), &context).unwrap()
    }

    #[test]
    fn a_ring_of_cliques_falls_into_its_cliques() {
        let within = (0..48).flat_map(|u| (u + 1..u / 6 * 6 + 6).map(move |v| [u, v]));
        let pairs: Vec<_> = within.chain((0..8).map(|clique| [clique * 6, (clique * 6 + 7) % 48])).collect();
        let partition = run(48, &pairs);
        assert_eq!(partition.of_node, (0..48).map(|node| node / 6).collect::<Vec<_>>());
        assert!((partition.modularity - (15.0 / 16.0 - 1.0 / 8.0)).abs() < 1e-12);
    }

    #[test]
    fn a_graph_beyond_the_cache_gets_the_modularity_that_its_communities_have() {
        let nodes: Node = 140_000;
        let pairs: Vec<_> = (0..nodes).flat_map(|u| [[u, (u + 1) % nodes], [u, u * 7919 % (nodes - 1)]]).collect();
        let adjacency = Adjacency::undirected(nodes as usize, &pairs, &Context::default()).unwrap();
        let Partition { of_node, count, modularity, .. } = run(nodes as usize, &pairs);
        let (mut shares, total) = (vec![0.0; count], adjacency.entry_count() as f64);
        adjacency.entries().for_each(|[u, _]| shares[of_node[u as usize] as usize] += 1.0 / total);
        let within = adjacency.entries().filter(|&[u, v]| of_node[u as usize] == of_node[v as usize]).count() as f64;
        let expected = within / total - shares.iter().map(|share| share * share).sum::<f64>();
        assert!((modularity - expected).abs() < 1e-9 && modularity > 0.5, "{modularity} {expected}");
    }

    #[test]
    fn graphs_without_edges_have_no_modularity() {
        assert_eq!(run(0, &[]), Partition { of_node: vec![], count: 0, modularity: 0.0, concentration: 0.0 });
        assert_eq!(run(2, &[]), Partition { of_node: vec![0, 1], count: 2, modularity: 0.0, concentration: 0.0 });
    }
}
