//! Cutting an undirected graph at the nodes that hold it together.
//!
//! A shortest path enters and leaves each biconnected block at fixed nodes. So each block is searched alone, its
//! nodes standing for all that hangs from them, and trees and cliques are not searched at all.

use std::borrow::Cow;
use std::ops::Range;

use crate::algo::layout::{CACHED_NODES, Layout, sort_by_degree};
use crate::graph::{Adjacency, Node, places};
use crate::{Context, Result};

/// The blocks that need a search, side by side in one graph: a node in several blocks has a copy in each.
pub(super) struct Blocks<'a> {
    pub adjacency: Cow<'a, Adjacency>,
    pub ranges: Vec<Range<Node>>,
    /// The node that each copy is of.
    pub originals: Vec<Node>,
    /// How many nodes each copy stands for.
    pub weights: Vec<f64>,
}

#[derive(Clone, Copy)]
struct Block {
    /// Its node nearest to the root of the search.
    head: Node,
    /// How many nodes lie outside the branch that it begins.
    outside: u32,
    size: u32,
    edges: usize,
}

/// Stands for a block or a time that a node has not been given yet.
const NONE: u32 = u32::MAX;

/// What Hopcroft and Tarjan's search finds.
struct Cuts {
    blocks: Vec<Block>,
    /// The block of the edge by which each node was found.
    block_of: Vec<u32>,
    found_at: Vec<u32>,
    /// Each node, with all in the branches that it heads.
    hanging: Vec<u32>,
    /// The ordered pairs that each node parts.
    parted: Vec<f64>,
}

/// The blocks, and for each node the ordered pairs that it parts.
pub(super) fn split<'a>(layout: &'a Layout<'_>, context: &Context) -> Result<(Blocks<'a>, Vec<f64>)> {
    let Cuts { mut blocks, block_of, found_at, hanging, parted } = Cuts::find(layout);
    let (adjacency, nodes) = (&*layout.adjacency, layout.node_count());
    if nodes <= CACHED_NODES && matches!(blocks[..], [only] if only.size as usize == nodes) {
        let (ranges, originals, weights) = (vec![adjacency.nodes()], adjacency.nodes().collect(), vec![1.0; nodes]);
        return Ok((Blocks { adjacency: Cow::Borrowed(adjacency), ranges, originals, weights }, parted));
    }

    // Places up to `nodes` are the nodes in their own blocks; the heads' copies follow.
    let block_between =
        |[u, v]: [Node; 2]| block_of[if found_at[u as usize] > found_at[v as usize] { u } else { v } as usize];
    let place = |node: Node, block: u32| if block_of[node as usize] == block { node } else { nodes as Node + block };
    let mut degrees = vec![0; nodes + blocks.len()];
    let mut pairs = Vec::with_capacity(adjacency.edge_count());
    adjacency.edges().for_each(|edge| {
        let block = block_between(edge);
        let ends = edge.map(|end| place(end, block));
        blocks[block as usize].edges += 1;
        ends.iter().for_each(|&end| degrees[end as usize] += 1);
        pairs.push(ends);
    });

    let block_at = |place: Node| block_of.get(place as usize).copied().unwrap_or_else(|| place - nodes as Node);
    let is_open = |block: &Block| 2 * block.edges < block.size as usize * (block.size as usize - 1);
    let is_kept = |&place: &Node| blocks.get(block_at(place) as usize).is_some_and(is_open);
    let mut order: Vec<Node> =
        (nodes as Node..degrees.len() as Node).chain(adjacency.nodes()).filter(is_kept).collect();
    order.sort_by_key(|&place| block_at(place));
    let mut ranges: Vec<Range<Node>> = Vec::new();
    for members in order.chunk_by_mut(|&a, &b| block_at(a) == block_at(b)) {
        sort_by_degree(members, |place| degrees[place as usize]);
        let start = ranges.last().map_or(0, |range| range.end);
        ranges.push(start..start + members.len() as Node);
    }

    let copy_at = places(&order, degrees.len());
    pairs.retain_mut(|ends| {
        *ends = ends.map(|end| copy_at[end as usize]);
        ends[0] != Node::MAX
    });
    let describe = |&place: &Node| match (place as usize).checked_sub(nodes) {
        Some(block) => (blocks[block].head, f64::from(blocks[block].outside)),
        None => (place, f64::from(hanging[place as usize])),
    };
    let (originals, weights) = order.iter().map(describe).unzip();
    let adjacency = Cow::Owned(Adjacency::undirected(order.len(), &pairs, context)?);
    Ok((Blocks { adjacency, ranges, originals, weights }, parted))
}

impl Cuts {
    fn find(layout: &Layout<'_>) -> Self {
        let (adjacency, nodes) = (&*layout.adjacency, layout.node_count());
        let (block_of, found_at) = (vec![NONE; nodes], vec![NONE; nodes]);
        let mut cuts =
            Self { blocks: Vec::new(), block_of, found_at, hanging: vec![1; nodes], parted: vec![0.0; nodes] };
        let (mut path, mut unplaced, mut clock) = (Vec::new(), Vec::new(), 0);
        for component in &layout.components {
            // The path holds each node, its untried neighbours, and the earliest node that its branch is joined to.
            path.push((component.start, adjacency.neighbors(component.start).iter(), clock));
            cuts.found_at[component.start as usize] = clock;
            clock += 1;
            while let Some((node, untried, earliest)) = path.last_mut() {
                let mut is_new = |next: &&Node| {
                    *earliest = cuts.found_at[**next as usize].min(*earliest);
                    cuts.found_at[**next as usize] == NONE
                };
                if let Some(&next) = untried.find(&mut is_new) {
                    path.push((next, adjacency.neighbors(next).iter(), clock));
                    unplaced.push(next);
                    cuts.found_at[next as usize] = clock;
                    clock += 1;
                    continue;
                }
                let (node, earliest) = (*node, *earliest);
                path.pop();
                let Some((parent, _, parents_earliest)) = path.last_mut() else { break };
                *parents_earliest = earliest.min(*parents_earliest);
                if earliest >= cuts.found_at[*parent as usize] {
                    let first = unplaced
                        .iter()
                        .rposition(|&member| member == node)
                        .expect("a node waits until its block closes");
                    let branch = clock - cuts.found_at[node as usize];
                    cuts.close(*parent, unplaced.drain(first..), branch, component.len() as u32);
                }
            }
        }
        cuts
    }

    fn close(&mut self, head: Node, members: impl ExactSizeIterator<Item = Node>, branch: u32, component: u32) {
        let block = Block { head, outside: component - branch, size: members.len() as u32 + 1, edges: 0 };
        members.for_each(|member| self.block_of[member as usize] = self.blocks.len() as u32);
        self.blocks.push(block);
        self.hanging[head as usize] += branch;
        self.parted[head as usize] += 2.0 * f64::from(branch) * f64::from(component - self.hanging[head as usize]);
    }
}
