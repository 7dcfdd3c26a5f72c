//! Communities: a partition of high modularity, by the Louvain method (Blondel et al. 2008).
//!
//! Once the communities have been merged to the top, single nodes may move again: that mends the early merges, which are
//! blind in sparse networks. Every community is connected.

mod leaves;
mod level;
mod moves;
mod partition;
mod sealed;
mod search;
mod two_mode;
mod weighted;

use rand::RngExt;

use crate::base::random::{Rng, stream};
use crate::graph::Adjacency;
use crate::{Context, Result};
use leaves::Folded;
pub use partition::Partition;
use partition::renumber;
pub(crate) use sealed::sealed;
use search::{Hierarchical, LARGE, Pieces, climb, connected, search, singletons};
pub use two_mode::barber;
pub use weighted::{weighted_louvain, weighted_louvain_of_arcs};

/// The Louvain method. Each pass over the nodes takes O(m), and a few suffice.
///
/// In a large network, two searches run side by side, and a third goes on from the groups that both kept together
/// (Ovelgönne and Geyer-Schulz 2013). That undoes their mistaken merges, as the Leiden method's refinement does.
/// At last, the small groups of a fourth may change communities whole.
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
    let (folded, seed) = (Folded::of(adjacency), rng.random());
    let network = &folded.level;
    let first_climb = |task| {
        let mut of_node = singletons(network);
        climb(network, &mut of_node, None, &mut stream(seed, task), context).map(|()| of_node)
    };
    let both = context.map(0..2, first_climb)?;
    let from_shared = |rng: &mut Rng| {
        let Pieces { mut of_node, count, .. } = shared(network, &both[0], &both[1]);
        let mut above = Vec::from_iter(0..count as u32);
        climb(&network.merged(&of_node, count), &mut above, None, rng, context)?;
        of_node.iter_mut().for_each(|group| *group = above[*group as usize]);
        network.move_nodes(&mut of_node, rng, context).map(|()| of_node)
    };
    let small_groups = || {
        let mut of_node = singletons(network);
        network.move_nodes(&mut of_node, &mut stream(seed, 2), context).map(|()| of_node)
    };
    let (mut of_node, groups) = context.both(|| from_shared(rng), small_groups)?;
    let groups = shared(network, &of_node, &groups);
    let mut above = vec![0; groups.count];
    groups.of_node.iter().zip(&of_node).for_each(|(&group, &community)| above[group as usize] = community);
    renumber(&mut above);
    climb(&network.merged(&groups.of_node, groups.count), &mut above, None, rng, context)?;
    of_node.iter_mut().zip(&groups.of_node).for_each(|(community, &group)| *community = above[group as usize]);
    let mut partition = connected(network, &of_node);
    folded.unfold(&mut partition);
    Ok(partition)
}

/// The connected groups that two partitions both keep together.
fn shared(network: &impl Hierarchical, first: &[u32], second: &[u32]) -> Pieces {
    Pieces::of(network, &Vec::from_iter(first.iter().zip(second).map(|(&first, &second)| [first, second])))
}

/// A single search, on one thread.
pub(crate) fn louvain_from(adjacency: &Adjacency, rng: &mut Rng, context: &Context) -> Result<Partition> {
    Searcher::of(adjacency, None).run(None, rng, context)
}

/// A network made ready for many searches without weights, each on one thread.
pub(crate) enum Searcher<'a> {
    OneMode(Folded<'a>),
    TwoMode(two_mode::Level),
}

impl<'a> Searcher<'a> {
    /// By two-mode modularity, if there are `sides`.
    pub fn of(adjacency: &'a Adjacency, sides: Option<&[bool]>) -> Self {
        match sides {
            Some(sides) => Self::TwoMode(two_mode::Level::of(adjacency, sides, None)),
            None => Self::OneMode(Folded::of(adjacency)),
        }
    }

    /// One search. Any `levels` get the finer partitions that it passes through, the finest first.
    pub fn run(&self, mut levels: Option<&mut Vec<Partition>>, rng: &mut Rng, context: &Context) -> Result<Partition> {
        match self {
            Self::TwoMode(network) => search(network, singletons(network), levels, rng, context),
            Self::OneMode(folded) => {
                let mut top = search(&folded.level, singletons(&folded.level), levels.as_deref_mut(), rng, context)?;
                levels.into_iter().flatten().chain([&mut top]).for_each(|partition| folded.unfold(partition));
                Ok(top)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::level::Level;
    use super::*;
    use crate::graph::Node;

    fn run(nodes: usize, pairs: &[[Node; 2]]) -> Partition {
        let context = Context::default();
        louvain(&Adjacency::undirected(nodes, pairs, &context).unwrap(), 1, &context).unwrap()
    }

    fn modularity(nodes: usize, pairs: &[[Node; 2]], Partition { of_node, count, .. }: &Partition) -> f64 {
        let adjacency = Adjacency::undirected(nodes, pairs, &Context::default()).unwrap();
        let (mut shares, total) = (vec![0.0; *count], adjacency.entry_count() as f64);
        adjacency.entries().for_each(|[u, _]| shares[of_node[u as usize] as usize] += 1.0 / total);
        let within = adjacency.entries().filter(|&[u, v]| of_node[u as usize] == of_node[v as usize]).count() as f64;
        within / total - shares.iter().map(|share| share * share).sum::<f64>()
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
        let found = run(nodes as usize, &pairs);
        assert!((found.modularity - modularity(nodes as usize, &pairs, &found)).abs() < 1e-9 && found.modularity > 0.5);
    }

    #[test]
    fn leaves_share_their_neighbours_communities() {
        let (core, nodes): (Node, Node) = (20_000, 40_000);
        let ring = (0..core).map(|u| [u, (u + 1) % core]);
        let pairs: Vec<_> =
            ring.chain((core..nodes - 2).map(|leaf| [leaf, leaf * 7 % 9000])).chain([[nodes - 2, nodes - 1]]).collect();
        // Numbers from the top, so that leaves come first.
        let pairs: Vec<_> = pairs.into_iter().map(|ends| ends.map(|end| nodes - 1 - end)).collect();
        let found = run(nodes as usize, &pairs);
        assert!(pairs[core as usize..].iter().all(|&[u, v]| found.of_node[u as usize] == found.of_node[v as usize]));
        assert_eq!(found.of_node[..3], [0, 0, 1]);
        assert!((found.modularity - modularity(nodes as usize, &pairs, &found)).abs() < 1e-9 && found.modularity > 0.9);
    }

    #[test]
    fn a_community_in_pieces_is_parted() {
        let path = Adjacency::undirected(5, &[[0, 1], [1, 2], [2, 3], [3, 4]], &Context::default()).unwrap();
        let pieces = Pieces::of(&Level::of(&path), &[0, 0, 1, 0, 0]);
        assert_eq!(pieces, Pieces { of_node: vec![0, 0, 1, 2, 2], count: 3, cut: 2.0 });
    }

    #[test]
    fn graphs_without_edges_have_no_modularity() {
        assert_eq!(run(0, &[]), Partition { of_node: vec![], count: 0, modularity: 0.0, concentration: 0.0 });
        assert_eq!(run(2, &[]), Partition { of_node: vec![0, 1], count: 2, modularity: 0.0, concentration: 0.0 });
    }
}
