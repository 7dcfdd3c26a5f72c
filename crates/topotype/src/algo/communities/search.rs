//! The outline of the Louvain method, for any kind of modularity.

use super::partition::{Partition, renumber};
use crate::base::disjoint_sets::DisjointSets;
use crate::base::random::Rng;
use crate::{Context, Result};

/// From this many edges a network is large: whole communities seldom merge after single nodes have moved again.
pub const LARGE: usize = 30_000;

/// The network, or a graph with one node for each community of the level below.
pub trait Hierarchical: Sized {
    fn node_count(&self) -> usize;
    fn link_count(&self) -> usize;
    /// The other end of each of a node's links, and its weight.
    fn neighbors(&self, node: usize) -> impl Iterator<Item = (usize, f64)>;
    /// Moves nodes to their best communities until none is due another look.
    fn move_nodes(&self, of_node: &mut [u32], rng: &mut Rng, context: &Context) -> Result<()>;
    /// The graph with one node for each of `count` communities.
    fn merged(&self, of_node: &[u32], count: usize) -> Self;
    /// The modularity and concentration of `count` communities, between which the links weigh `cut`.
    fn scores(&self, of_node: &[u32], count: usize, cut: f64) -> [f64; 2];
}

/// A community for each node.
pub fn singletons(level: &impl Hierarchical) -> Vec<u32> {
    Vec::from_iter(0..level.node_count() as u32)
}

/// One run from the communities `of_node`. Any `levels` get the finer partitions that it passes through.
pub fn search(
    network: &impl Hierarchical,
    mut of_node: Vec<u32>,
    levels: Option<&mut Vec<Partition>>,
    rng: &mut Rng,
    context: &Context,
) -> Result<Partition> {
    climb(network, &mut of_node, levels, rng, context)?;
    // Single nodes now mend the early merges.
    match network.link_count() < 2 * LARGE {
        true => climb(network, &mut of_node, None, rng, context)?,
        false => network.move_nodes(&mut of_node, rng, context)?,
    }
    Ok(connected(network, &of_node))
}

/// The communities, with any that is in pieces parted.
///
/// A node that moves can leave its community so (Traag, Waltman and van Eck 2019). Parting it always raises the
/// modularity, and gives the Leiden method's guarantee that every community is connected.
pub fn connected(network: &impl Hierarchical, of_node: &[u32]) -> Partition {
    let Pieces { of_node, count, cut } = Pieces::of(network, of_node);
    let [modularity, concentration] = network.scores(&of_node, count, cut);
    Partition { of_node, count, modularity, concentration }
}

/// Moves nodes, and then whole communities for as long as any merge.
pub fn climb(
    network: &impl Hierarchical,
    of_node: &mut [u32],
    mut levels: Option<&mut Vec<Partition>>,
    rng: &mut Rng,
    context: &Context,
) -> Result<()> {
    network.move_nodes(of_node, rng, context)?;
    let count = renumber(of_node);
    let mut level = network.merged(of_node, count);
    // Each node's own number changes only once, at the end, unless the levels are wanted.
    let mut of_first = singletons(&level);
    loop {
        let mut above = singletons(&level);
        level.move_nodes(&mut above, rng, context)?;
        let count = renumber(&mut above);
        if count == level.node_count() {
            of_node.iter_mut().for_each(|community| *community = of_first[*community as usize]);
            return Ok(());
        }
        if let Some(levels) = &mut levels {
            levels.push(partition_into(&level, of_node.iter().map(|&first| of_first[first as usize]).collect()));
        }
        of_first.iter_mut().for_each(|community| *community = above[*community as usize]);
        level = level.merged(&above, count);
    }
}

/// The partition whose communities are a level's nodes.
fn partition_into(level: &impl Hierarchical, of_node: Vec<u32>) -> Partition {
    let count = level.node_count();
    let twice_cut: f64 = (0..count).map(|node| level.neighbors(node).map(|(_, weight)| weight).sum::<f64>()).sum();
    let [modularity, concentration] = level.scores(&singletons(level), count, twice_cut / 2.0);
    Partition { of_node, count, modularity, concentration }
}

/// The connected pieces of some groups of nodes.
#[derive(Debug, PartialEq)]
pub struct Pieces {
    /// Each node's piece, numbered by its first node.
    pub of_node: Vec<u32>,
    pub count: usize,
    /// The weight of the edges between pieces.
    pub cut: f64,
}

impl Pieces {
    /// The `network` is the lowest level, whose lists are sorted.
    pub fn of<Group: PartialEq + Copy>(network: &impl Hierarchical, groups: &[Group]) -> Self {
        // One pass in order is kinder to the cache than a search.
        let (mut pieces, mut cut) = (DisjointSets::new(groups.len()), 0.0);
        for (node, &group) in groups.iter().enumerate() {
            for (other, weight) in network.neighbors(node).take_while(|&(other, _)| other < node) {
                if groups[other] == group {
                    pieces.join([node as u32, other as u32]);
                } else {
                    cut += weight;
                }
            }
        }
        let (of_node, count) = pieces.numbered();
        Self { of_node, count, cut }
    }
}
