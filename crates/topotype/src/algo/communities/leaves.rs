//! Folding leaves into their neighbours, where the most modular partition always has them (Arenas et al. 2007).

use super::level::Level;
use super::partition::{Partition, renumber};
use super::search::LARGE;
use crate::graph::{Adjacency, Node, places};

/// Folding pays in a large network if one node in this many is a leaf.
const NODES_PER_LEAF: usize = 8;

/// The lowest level of a search.
pub struct Folded<'a> {
    pub level: Level<'a>,
    /// The node of that level that stands for each of the network's; `None` if they are the same.
    places: Option<Vec<Node>>,
}

impl<'a> Folded<'a> {
    pub fn of(adjacency: &'a Adjacency) -> Self {
        let leaves = adjacency.degrees().filter(|&degree| degree == 1).count();
        if adjacency.edge_count() < LARGE || leaves * NODES_PER_LEAF < adjacency.node_count() {
            return Self { level: Level::of(adjacency), places: None };
        }
        // Both ends of a lone edge stay.
        let is_leaf = |node| matches!(adjacency.neighbors(node), &[other] if adjacency.degree(other) > 1);
        let (leaves, kept): (Vec<Node>, Vec<Node>) = adjacency.nodes().partition(|&node| is_leaf(node));
        let mut places = places(&kept, adjacency.node_count());
        let (mut offsets, mut links, mut length) = (vec![0], vec![0; adjacency.entry_count()], 0);
        for &node in &kept {
            for &other in adjacency.neighbors(node) {
                links[length] = places[other as usize];
                length += usize::from(places[other as usize] != Node::MAX);
            }
            offsets.push(length as u32);
        }
        links.truncate(length);
        let mut volumes: Vec<u32> = kept.iter().map(|&node| adjacency.degree(node) as u32).collect();
        for leaf in leaves {
            let place = places[adjacency.neighbors(leaf)[0] as usize];
            places[leaf as usize] = place;
            volumes[place as usize] += 1;
        }
        Self { level: Level::plain(offsets, links.into(), volumes), places: Some(places) }
    }

    /// Makes a partition of the level one of the network.
    pub fn unfold(&self, partition: &mut Partition) {
        if let Some(places) = &self.places {
            partition.of_node = places.iter().map(|&place| partition.of_node[place as usize]).collect();
            renumber(&mut partition.of_node);
        }
    }
}
