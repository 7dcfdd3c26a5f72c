//! Cells: a partition of high modularity, by the Louvain method (Blondel et al. 2008).
//!
//! A node is looked at again only after a neighbour has moved, so later sweeps cost next to nothing. Weights are
//! whole numbers and gains are compared exactly. Once the cells have been merged to the top, single nodes may move
//! again: that mends the early merges, which are blind in sparse networks.

use std::collections::VecDeque;

use rand::seq::SliceRandom;

use crate::base::random::Rng;
use crate::base::stats::ratio;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// Nodes are visited in random order; in large graphs, a run of neighbouring numbers at a time, for the cache's sake.
const MOST_RUNS: usize = 1 << 14;
const VISITS_BETWEEN_CHECKS: usize = 1 << 16;

/// A partition of the nodes into cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Partition {
    /// Each node's cell. Cells are numbered from 0 in the order of their first nodes.
    pub of_node: Vec<u32>,
    /// How many cells there are. An isolated node is one.
    pub count: usize,
    /// Newman and Girvan's Q; 0 without edges.
    pub modularity: f64,
}

impl Partition {
    /// How many nodes each cell has.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.count];
        self.of_node.iter().for_each(|&cell| sizes[cell as usize] += 1);
        sizes
    }
}

/// One run of the Louvain method on symmetric lists, on one thread.
pub fn louvain(ties: &Adjacency, rng: &mut Rng, context: &Context) -> Result<Partition> {
    let mut search = Search { total: ties.entry_count() as u64, tally: Tally::new(ties.node_count()), rng, context };
    let mut of_node: Vec<u32> = ties.nodes().collect();
    let mut count = 0;
    for _ in 0..2 {
        count = search.move_nodes(ties, &mut of_node)?;
        let mut level = search.merge(ties, &of_node, count);
        loop {
            let mut above: Vec<u32> = (0..count as u32).collect();
            let fewer = search.move_nodes(&level, &mut above)?;
            if fewer == count {
                break;
            }
            count = fewer;
            of_node.iter_mut().for_each(|cell| *cell = above[*cell as usize]);
            level = search.merge(&level, &above, count);
        }
    }
    Ok(Partition { modularity: modularity(ties, &of_node), of_node, count })
}

/// The share of edges within cells, less the share that the degrees lead one to expect. Cells are numbered below the
/// count of nodes.
pub fn modularity(ties: &Adjacency, of_node: &[u32]) -> f64 {
    let (mut volumes, mut within) = (vec![0u64; ties.node_count()], 0);
    for (node, &cell) in ties.nodes().zip(of_node) {
        volumes[cell as usize] += ties.degree(node) as u64;
        within += ties.neighbors(node).iter().filter(|&&other| of_node[other as usize] == cell).count();
    }
    let (total, squares) = (ties.entry_count() as f64, volumes.iter().map(|volume| volume * volume).sum::<u64>());
    ratio(within as f64, total) - ratio(squares as f64, total * total)
}

/// The graph itself, or a graph of its cells.
trait Level {
    /// The sum of the degrees that a node stands for.
    fn volume(&self, node: Node) -> u32;
    /// The other nodes that it is tied to, and by how many edges.
    fn links(&self, node: Node) -> impl Iterator<Item = (Node, u32)>;
}

impl Level for Adjacency {
    fn volume(&self, node: Node) -> u32 {
        self.degree(node) as u32
    }

    fn links(&self, node: Node) -> impl Iterator<Item = (Node, u32)> {
        self.neighbors(node).iter().map(|&other| (other, 1))
    }
}

struct Merged {
    offsets: Vec<u32>,
    links: Vec<(Node, u32)>,
    volumes: Vec<u32>,
}

impl Level for Merged {
    fn volume(&self, node: Node) -> u32 {
        self.volumes[node as usize]
    }

    fn links(&self, node: Node) -> impl Iterator<Item = (Node, u32)> {
        self.links[self.offsets[node as usize] as usize..self.offsets[node as usize + 1] as usize].iter().copied()
    }
}

/// Edges counted by the cell that they lead to.
struct Tally {
    weights: Vec<u32>,
    cells: Vec<u32>,
    len: usize,
}

impl Tally {
    fn new(cells: usize) -> Self {
        Self { weights: vec![0; cells], cells: vec![0; cells + 1], len: 0 }
    }

    #[inline]
    fn add(&mut self, links: impl Iterator<Item = (Node, u32)>, of_node: &[u32]) {
        let (weights, cells, mut len) = (&mut self.weights[..], &mut self.cells[..], self.len);
        for (other, weight) in links {
            // Whether a cell is new cannot be predicted, so it is written down either way.
            let cell = of_node[other as usize];
            cells[len] = cell;
            len += usize::from(weights[cell as usize] == 0);
            weights[cell as usize] += weight;
        }
        self.len = len;
    }

    #[inline]
    fn drain(&mut self) -> impl Iterator<Item = (u32, u32)> {
        let weights = &mut self.weights[..];
        let cells = &self.cells[..std::mem::take(&mut self.len)];
        cells.iter().map(move |&cell| (cell, std::mem::take(&mut weights[cell as usize])))
    }
}

struct Search<'a> {
    total: u64,
    tally: Tally,
    rng: &'a mut Rng,
    context: &'a Context,
}

impl Search<'_> {
    /// Moves nodes to their best cells until none is due another look. Renumbers the cells, and counts them.
    fn move_nodes(&mut self, level: &impl Level, of_node: &mut [u32]) -> Result<usize> {
        let mut volumes = vec![0u32; of_node.len()];
        (0..).zip(&*of_node).for_each(|(node, &cell)| volumes[cell as usize] += level.volume(node));
        let mut queue = self.visiting_order(of_node.len());
        let mut queued = vec![true; of_node.len()];
        let mut due = vec![0; of_node.len()];
        let mut visits = 0;
        while let Some(node) = queue.pop_front() {
            if visits % VISITS_BETWEEN_CHECKS == 0 {
                self.context.check()?;
            }
            visits += 1;
            queued[node as usize] = false;
            let (own, volume) = (of_node[node as usize], level.volume(node));
            self.tally.add(level.links(node), of_node);
            volumes[own as usize] -= volume;
            // Each product is below 2^64, and exact in the wider type.
            let gain = |cell: u32, weight: u32| {
                i128::from(u64::from(weight) * self.total)
                    - i128::from(u64::from(volume) * u64::from(volumes[cell as usize]))
            };
            let (mut best, mut most) = (own, gain(own, self.tally.weights[own as usize]));
            for (cell, weight) in self.tally.drain() {
                let gain = gain(cell, weight);
                (best, most) = std::hint::select_unpredictable(gain > most, (cell, gain), (best, most));
            }
            volumes[best as usize] += volume;
            if best != own {
                of_node[node as usize] = best;
                let mut len = 0;
                for (other, _) in level.links(node) {
                    let unsettled = !queued[other as usize] & (of_node[other as usize] != best);
                    queued[other as usize] |= unsettled;
                    due[len] = other;
                    len += usize::from(unsettled);
                }
                queue.extend(&due[..len]);
            }
        }
        Ok(renumber(of_node))
    }

    fn visiting_order(&mut self, nodes: usize) -> VecDeque<Node> {
        let run = nodes.div_ceil(MOST_RUNS).max(1);
        let mut order: Vec<Node> = Vec::with_capacity(nodes);
        let mut starts: Vec<Node> = (0..nodes as Node).step_by(run).collect();
        starts.shuffle(self.rng);
        starts.iter().for_each(|&start| order.extend(start..(start + run as Node).min(nodes as Node)));
        order.into()
    }

    /// The graph with one node for each cell.
    fn merge(&mut self, level: &impl Level, of_node: &[u32], count: usize) -> Merged {
        let mut ends = vec![0u32; count + 1];
        of_node.iter().for_each(|&cell| ends[cell as usize + 1] += 1);
        (1..count).for_each(|cell| ends[cell] += ends[cell - 1]);
        let mut members = vec![0; of_node.len()];
        for (node, &cell) in (0..).zip(of_node) {
            members[ends[cell as usize] as usize] = node;
            ends[cell as usize] += 1;
        }
        let mut merged = Merged { offsets: vec![0], links: Vec::new(), volumes: vec![0; count] };
        let mut start = 0;
        for (cell, &end) in ends[..count].iter().enumerate() {
            for &node in &members[start..end as usize] {
                merged.volumes[cell] += level.volume(node);
                self.tally.add(level.links(node), of_node);
            }
            merged.links.extend(self.tally.drain().filter(|&(other, _)| other as usize != cell));
            merged.offsets.push(merged.links.len() as u32);
            start = end as usize;
        }
        merged
    }
}

/// Numbers the cells from 0 in the order of their first nodes, and counts them.
fn renumber(of_node: &mut [u32]) -> usize {
    let (mut numbers, mut count) = (vec![u32::MAX; of_node.len()], 0);
    for cell in of_node {
        let number = &mut numbers[*cell as usize];
        if *number == u32::MAX {
            *number = count;
            count += 1;
        }
        *cell = *number;
    }
    count as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::stream;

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
    fn graphs_without_edges_have_no_modularity() {
        assert_eq!(run(0, &[]), Partition { of_node: vec![], count: 0, modularity: 0.0 });
        assert_eq!(run(2, &[]), Partition { of_node: vec![0, 1], count: 2, modularity: 0.0 });
    }
}
