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

/// One run of the Louvain method, on one thread. Each pass over the nodes takes O(m), and a few suffice.
///
/// ```
/// # use topotype::{Context, Graph, algo::communities};
/// # let context = Context::default();
/// let graph = Graph::from_edges(6, &[[0, 1], [1, 2], [0, 2], [2, 3], [3, 4], [4, 5], [3, 5]], false, &context)?;
/// assert_eq!(communities::louvain(graph.adjacency(), 1, &context)?.of_node, [0, 0, 0, 1, 1, 1]);
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn louvain(adjacency: &Adjacency, seed: u64, context: &Context) -> Result<Partition> {
    louvain_from(adjacency, &mut stream(seed, 0), context)
}

/// Like [`louvain`], drawing on a generator that is under way.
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
    let mut top = climb(network, &mut of_node, &mut |_, _| (), rng, context)?;
    let pieces = split_into_pieces(network, &mut of_node);
    if pieces > top.node_count() {
        top = network.merged(&of_node, pieces);
    }
    Ok(Partition::new(of_node, &top, top.volumes.iter().map(|&volume| volume as usize).sum()))
}

/// Makes each connected piece of a community a community, numbered by its first node, and counts them.
///
/// A node that moves can leave its community in pieces (Traag, Waltman and van Eck 2019). Parting them always raises the
/// modularity, and gives the Leiden method's guarantee that every community is connected.
fn split_into_pieces(network: &Level, of_node: &mut [u32]) -> usize {
    let (mut pieces, mut count, mut stack) = (vec![u32::MAX; of_node.len()], 0, Vec::new());
    for root in 0..of_node.len() {
        if pieces[root] != u32::MAX {
            continue;
        }
        pieces[root] = count;
        stack.push(root);
        while let Some(node) = stack.pop() {
            for other in network.links(node).iter().map(|&link| network.packing.node(link)) {
                if pieces[other] == u32::MAX && of_node[other] == of_node[root] {
                    pieces[other] = count;
                    stack.push(other);
                }
            }
        }
        count += 1;
    }
    of_node.copy_from_slice(&pieces);
    count as usize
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
        let mut of_node = [0, 0, 1, 0, 0];
        assert_eq!((split_into_pieces(&Level::of(&path), &mut of_node), of_node), (3, [0, 0, 1, 2, 2]));
    }

    #[test]
    fn graphs_without_edges_have_no_modularity() {
        assert_eq!(run(0, &[]), Partition { of_node: vec![], count: 0, modularity: 0.0, concentration: 0.0 });
        assert_eq!(run(2, &[]), Partition { of_node: vec![0, 1], count: 2, modularity: 0.0, concentration: 0.0 });
    }
}
