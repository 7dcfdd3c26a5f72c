//! Communities: a partition of high modularity, by the Louvain method (Blondel et al. 2008).
//!
//! Once the communities have been merged to the top, single nodes may move again: that mends the early merges, which are
//! blind in sparse networks. Every community is connected.

mod level;
mod moves;
mod partition;
mod sealed;
mod two_mode;
mod weighted;

use rand::RngExt;

use crate::base::random::{Rng, stream};
use crate::graph::Adjacency;
use crate::{Context, Result};
use level::Level;
use moves::move_nodes;
pub use partition::Partition;
use partition::renumber;
pub(crate) use sealed::sealed;
pub use two_mode::barber;
pub(crate) use two_mode::barber_levels;
pub use weighted::{weighted_louvain, weighted_louvain_of_arcs};

/// From this many edges, [`louvain`] starts from what two searches agree on. Smaller networks gain next to nothing.
const LARGE: usize = 30_000;

/// The Louvain method. Each pass over the nodes takes O(m), and a few suffice.
///
/// In a large network, two searches run side by side, and a third goes on from the groups that both kept together
/// (Ovelgönne and Geyer-Schulz 2013). That undoes their mistaken merges, as the Leiden method's refinement does.
///
/// ```
/// # use topotype::{Context, Graph, algo::communities};
/// # let context = Context::default();
/// let graph = Graph::from_edges(6, &[[0, 1], [1, 2], [0, 2], [2, 3], [3, 4], [4, 5], [3, 5]], false, &context)?;
/// assert_eq!(communities::louvain(graph.adjacency(), 1, &context)?.of_node, [0, 0, 0, 1, 1, 1]);
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn louvain(adjacency: &Adjacency, seed: u64, context: &Context) -> Result<Partition> {
    louvain_on_threads(adjacency, &mut stream(seed, 0), context)
}

/// Like [`louvain`], drawing on a generator that is under way.
pub(crate) fn louvain_on_threads(adjacency: &Adjacency, rng: &mut Rng, context: &Context) -> Result<Partition> {
    if adjacency.edge_count() < LARGE {
        return louvain_from(adjacency, rng, context);
    }
    let (network, seed) = (&Level::of(adjacency), rng.random());
    let first_climb = |task| {
        let mut of_node = Vec::from_iter(adjacency.nodes());
        climb(network, &mut of_node, &mut |_, _| (), &mut stream(seed, task), context).map(|_| of_node)
    };
    let both = context.map(0..2, first_climb)?;
    let (mut of_node, count) = pieces(network, |u, v| both[0][u] == both[0][v] && both[1][u] == both[1][v]);
    let mut above = Vec::from_iter(0..count as u32);
    climb(&network.merged(&of_node, count), &mut above, &mut |_, _| (), rng, context)?;
    of_node.iter_mut().for_each(|group| *group = above[*group as usize]);
    finish(network, of_node, rng, context)
}

/// A single search, on one thread: for callers that run many.
pub(crate) fn louvain_from(adjacency: &Adjacency, rng: &mut Rng, context: &Context) -> Result<Partition> {
    search(&Level::of(adjacency), &mut |_, _| (), rng, context)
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
    Ok((search(&Level::of(adjacency), &mut keep, rng, context)?, levels))
}

/// What is told of each level of a climb: each node's community, and the graph of the communities.
type OnLevel<'a> = &'a mut dyn FnMut(&[u32], &Level);

fn search(network: &Level, on_level: OnLevel<'_>, rng: &mut Rng, context: &Context) -> Result<Partition> {
    let mut of_node = Vec::from_iter(0..network.node_count() as u32);
    climb(network, &mut of_node, on_level, rng, context)?;
    finish(network, of_node, rng, context)
}

/// Climbs once more, and parts any community that is in pieces.
///
/// A node that moves can leave its community so (Traag, Waltman and van Eck 2019). Parting it always raises the
/// modularity, and gives the Leiden method's guarantee that every community is connected.
fn finish(network: &Level, mut of_node: Vec<u32>, rng: &mut Rng, context: &Context) -> Result<Partition> {
    let mut top = climb(network, &mut of_node, &mut |_, _| (), rng, context)?;
    let (connected, count) = pieces(network, |u, v| of_node[u] == of_node[v]);
    if count > top.node_count() {
        (top, of_node) = (network.merged(&connected, count), connected);
    }
    Ok(Partition::new(of_node, &top, top.volumes.iter().map(|&volume| volume as usize).sum()))
}

/// Each node's component along the links whose ends are `together`, numbered by its first node, and their count.
fn pieces(network: &Level, together: impl Fn(usize, usize) -> bool) -> (Vec<u32>, usize) {
    // Each piece is a tree whose root is its first node. One pass in order is kinder to the cache than a search.
    let mut parents = Vec::from_iter(0..network.node_count() as u32);
    let root = |parents: &mut [u32], mut node: usize| {
        while parents[node] as usize != node {
            parents[node] = parents[parents[node] as usize];
            node = parents[node] as usize;
        }
        node
    };
    for node in 0..parents.len() {
        let mut own = node;
        for other in network.links(node).iter().map(|&link| network.packing.node(link)) {
            if other < node && together(node, other) {
                let theirs = root(&mut parents, other);
                parents[own.max(theirs)] = own.min(theirs) as u32;
                own = own.min(theirs);
            }
        }
    }
    (0..parents.len()).for_each(|node| parents[node] = parents[parents[node] as usize]);
    let count = renumber(&mut parents);
    (parents, count)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Node;

    fn run(nodes: usize, pairs: &[[Node; 2]]) -> Partition {
        let context = Context::default();
        louvain(&Adjacency::undirected(nodes, pairs, &context).unwrap(), 1, &context).unwrap()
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
    fn a_community_in_pieces_is_parted() {
        let path = Adjacency::undirected(5, &[[0, 1], [1, 2], [2, 3], [3, 4]], &Context::default()).unwrap();
        let of_node = [0, 0, 1, 0, 0];
        assert_eq!(pieces(&Level::of(&path), |u, v| of_node[u] == of_node[v]), (vec![0, 0, 1, 2, 2], 3));
    }

    #[test]
    fn graphs_without_edges_have_no_modularity() {
        assert_eq!(run(0, &[]), Partition { of_node: vec![], count: 0, modularity: 0.0, concentration: 0.0 });
        assert_eq!(run(2, &[]), Partition { of_node: vec![0, 1], count: 2, modularity: 0.0, concentration: 0.0 });
    }
}
