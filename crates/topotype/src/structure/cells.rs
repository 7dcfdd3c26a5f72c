//! Cells: a partition of high modularity, by the Louvain method (Blondel et al. 2008).
//!
//! A node is looked at again only after a neighbour has moved, so later sweeps cost next to nothing. Weights are
//! whole numbers and gains are compared exactly. Once the cells have been merged to the top, single nodes may move
//! again: that mends the early merges, which are blind in sparse networks.

use rand::seq::SliceRandom;

use crate::base::random::Rng;
use crate::base::stats::ratio;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// Nodes are visited in random order; in large graphs, a run of neighbouring numbers at a time, for the cache's sake.
const MOST_RUNS: usize = 1 << 14;
/// In a large graph without cells, moves go on and on for next to no gain. A level gets this many visits.
const VISITS_PER_NODE: usize = 3;
const SPARE_VISITS: usize = 1 << 14;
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
    let mut search = Search { total: ties.entry_count() as i64, tally: Tally::new(ties.node_count()), rng, context };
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
    type Link: Copy;
    /// The sum of the degrees that a node stands for.
    fn volume(&self, node: Node) -> u32;
    fn links(&self, node: Node) -> &[Self::Link];
    /// The node that a link leads to, and how many edges it stands for.
    fn open(link: Self::Link) -> (Node, u32);
}

impl Level for Adjacency {
    type Link = Node;

    #[inline(always)]
    fn volume(&self, node: Node) -> u32 {
        self.degree(node) as u32
    }

    #[inline(always)]
    fn links(&self, node: Node) -> &[Node] {
        self.neighbors(node)
    }

    #[inline(always)]
    fn open(link: Node) -> (Node, u32) {
        (link, 1)
    }
}

struct Merged {
    offsets: Vec<u32>,
    links: Vec<(Node, u32)>,
    volumes: Vec<u32>,
}

impl Level for Merged {
    type Link = (Node, u32);

    #[inline(always)]
    fn volume(&self, node: Node) -> u32 {
        self.volumes[node as usize]
    }

    #[inline(always)]
    fn links(&self, node: Node) -> &[(Node, u32)] {
        &self.links[self.offsets[node as usize] as usize..self.offsets[node as usize + 1] as usize]
    }

    #[inline(always)]
    fn open(link: (Node, u32)) -> (Node, u32) {
        link
    }
}

/// What is known of a cell; side by side, so that one fetch from memory brings both.
#[derive(Clone, Copy, Default)]
struct Cell {
    /// The sum of its nodes' degrees.
    volume: u32,
    /// The edges that have been counted into it.
    weight: u32,
}

/// Edges counted by the cell that they lead to.
struct Tally {
    cells: Vec<Cell>,
    met: Vec<u32>,
    len: usize,
}

impl Tally {
    fn new(cells: usize) -> Self {
        Self { cells: vec![Cell::default(); cells], met: vec![0; cells + 1], len: 0 }
    }

    #[inline(always)]
    fn add<L: Level>(&mut self, level: &L, node: Node, of_node: &[u32]) {
        let (cells, met, mut len) = (&mut self.cells[..], &mut self.met[..], self.len);
        for &link in level.links(node) {
            let (other, weight) = L::open(link);
            // Whether a cell is new cannot be predicted, so it is written down either way.
            met[len] = of_node[other as usize];
            let cell = &mut cells[met[len] as usize];
            len += usize::from(cell.weight == 0);
            cell.weight += weight;
        }
        self.len = len;
    }

    /// Visits each cell that was met, and clears the count.
    #[inline(always)]
    fn drain(&mut self, mut visit: impl FnMut(u32, Cell)) {
        let cells = &mut self.cells[..];
        for &number in &self.met[..std::mem::take(&mut self.len)] {
            visit(number, cells[number as usize]);
            cells[number as usize].weight = 0;
        }
    }
}

struct Search<'a> {
    total: i64,
    tally: Tally,
    rng: &'a mut Rng,
    context: &'a Context,
}

impl Search<'_> {
    /// Moves nodes to their best cells until none is due another look. Renumbers the cells, and counts them.
    fn move_nodes<L: Level>(&mut self, level: &L, of_node: &mut [u32]) -> Result<usize> {
        self.tally.cells[..of_node.len()].fill(Cell::default());
        for (node, &cell) in (0..).zip(&*of_node) {
            self.tally.cells[cell as usize].volume += level.volume(node);
        }
        let (mut sweep, mut queued) = (self.visiting_order(of_node.len()), vec![true; of_node.len()]);
        let mut next = vec![0; of_node.len() + 1];
        let mut visits = VISITS_PER_NODE * of_node.len() + SPARE_VISITS;
        while !sweep.is_empty() {
            let mut due = 0;
            for nodes in sweep.chunks(VISITS_BETWEEN_CHECKS) {
                self.context.check()?;
                for &node in nodes {
                    queued[node as usize] = false;
                    let best = self.settle(level, node, of_node);
                    if std::mem::replace(&mut of_node[node as usize], best) == best {
                        continue;
                    }
                    for &link in level.links(node) {
                        let other = L::open(link).0;
                        let unsettled = !queued[other as usize] & (of_node[other as usize] != best);
                        queued[other as usize] |= unsettled;
                        next[due] = other;
                        due += usize::from(unsettled);
                    }
                }
            }
            visits -= sweep.len();
            sweep.clear();
            sweep.extend(&next[..due.min(visits)]);
        }
        Ok(renumber(of_node))
    }

    /// The cell that suits a node best, which takes over its volume.
    #[inline(always)]
    fn settle(&mut self, level: &impl Level, node: Node, of_node: &[u32]) -> u32 {
        let (own, volume, total) = (of_node[node as usize], level.volume(node), self.total);
        self.tally.add(level, node, of_node);
        self.tally.cells[own as usize].volume -= volume;
        // With at most `MAX_EDGES` edges, neither product reaches 2^63.
        let gain = |cell: Cell| i64::from(cell.weight) * total - i64::from(volume) * i64::from(cell.volume);
        let (mut best, mut most) = (own, gain(self.tally.cells[own as usize]));
        self.tally.drain(|number, cell| {
            (best, most) = std::hint::select_unpredictable(gain(cell) > most, (number, gain(cell)), (best, most));
        });
        self.tally.cells[best as usize].volume += volume;
        best
    }

    fn visiting_order(&mut self, nodes: usize) -> Vec<Node> {
        let run = nodes.div_ceil(MOST_RUNS).max(1);
        let mut order: Vec<Node> = Vec::with_capacity(nodes);
        let mut starts: Vec<Node> = (0..nodes as Node).step_by(run).collect();
        starts.shuffle(self.rng);
        starts.iter().for_each(|&start| order.extend(start..(start + run as Node).min(nodes as Node)));
        order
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
                self.tally.add(level, node, of_node);
            }
            self.tally.drain(|other, Cell { weight, .. }| {
                if other as usize != cell {
                    merged.links.push((other, weight));
                }
            });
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
