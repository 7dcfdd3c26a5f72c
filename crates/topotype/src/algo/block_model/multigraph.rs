//! The graph that one level of a hierarchy divides: the network itself, or the blocks of the level below.

use rand::RngExt;

use crate::base::random::Rng;

/// Each node's links in one direction: the other end, and how many edges the link stands for.
#[derive(Clone, Debug, Default)]
pub struct Links {
    starts: Vec<usize>,
    entries: Vec<[u32; 2]>,
}

impl Links {
    pub fn from_rows<Row: IntoIterator<Item = [u32; 2]>>(rows: impl IntoIterator<Item = Row>) -> Self {
        let mut links = Self { starts: vec![0], entries: Vec::new() };
        for row in rows {
            links.entries.extend(row);
            links.starts.push(links.entries.len());
        }
        links
    }

    #[inline(always)]
    pub fn of(&self, node: usize) -> &[[u32; 2]] {
        &self.entries[self.starts[node]..self.starts[node + 1]]
    }
}

#[derive(Clone, Debug)]
pub struct Multigraph {
    /// One set of links if undirected; otherwise those that leave each node and those that reach it. None is a loop.
    pub links: Vec<Links>,
    /// Each node's loops, counted twice if undirected.
    pub loops: Vec<u32>,
    /// Nodes of different modes never share a block. Empty where there is just one.
    pub modes: Vec<bool>,
    /// Nodes with the same degrees have the same class. Empty above the network itself.
    pub classes: Vec<u32>,
}

impl Multigraph {
    /// The lowest level, from the links of a simple graph.
    pub fn simple(links: Vec<Links>, modes: Vec<bool>) -> Self {
        let nodes = links[0].starts.len() - 1;
        let degrees = |node| [0, links.len() - 1].map(|way| links[way].of(node).len());
        let mut distinct: Vec<_> = (0..nodes).map(degrees).collect();
        distinct.sort_unstable();
        distinct.dedup();
        let classes = (0..nodes).map(|node| distinct.partition_point(|&other| other < degrees(node)) as u32).collect();
        Self { loops: vec![0; nodes], links, modes, classes }
    }

    pub fn node_count(&self) -> usize {
        self.loops.len()
    }

    pub fn entry_count(&self) -> usize {
        self.links.iter().map(|links| links.entries.len()).sum()
    }

    pub fn is_directed(&self) -> bool {
        self.links.len() == 2
    }

    pub fn same_mode(&self, u: usize, v: usize) -> bool {
        self.modes.is_empty() || self.modes[u] == self.modes[v]
    }

    /// A random neighbour in either direction, or the node itself if it has none.
    #[inline(always)]
    pub fn step(&self, node: usize, rng: &mut Rng) -> usize {
        let mut among = |count: usize| ((u64::from(rng.random::<u32>()) * count as u64) >> 32) as usize;
        let first = self.links[0].of(node);
        let link = match self.links.get(1).map(|links| links.of(node)) {
            None => first.get(among(first.len())),
            Some(second) => first.iter().chain(second).nth(among(first.len() + second.len())),
        };
        link.map_or(node, |&[other, _]| other as usize)
    }

    /// The graph of the blocks, which are numbered from 0 without a gap.
    pub fn collapsed(&self, blocks: &[u32]) -> Self {
        let members = members(blocks, count(blocks));
        let (mut loops, mut tally) = (vec![0; members.len()], Tally::new(members.len()));
        let mut row = |links: &Links, block: usize| {
            tally.clear();
            for &node in &members[block] {
                links.of(node as usize).iter().for_each(|&[other, edges]| tally.add(blocks[other as usize], edges));
            }
            loops[block] = tally.edges[block] + members[block].iter().map(|&u| self.loops[u as usize]).sum::<u32>();
            tally.iter().filter(|&[other, _]| other as usize != block).collect::<Vec<_>>()
        };
        let links = self.links.iter().map(|links| Links::from_rows((0..members.len()).map(|block| row(links, block))));
        Self { links: links.collect(), loops, modes: Vec::new(), classes: Vec::new() }
    }
}

/// How many edges lead to each of a few blocks.
#[derive(Clone)]
pub struct Tally {
    pub edges: Vec<u32>,
    pub met: Vec<u32>,
}

impl Tally {
    pub fn new(blocks: usize) -> Self {
        Self { edges: vec![0; blocks], met: Vec::new() }
    }

    #[inline(always)]
    pub fn add(&mut self, block: u32, edges: u32) {
        if self.edges[block as usize] == 0 {
            self.met.push(block);
        }
        self.edges[block as usize] += edges;
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.met.iter().map(|&block| [block, self.edges[block as usize]])
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.met.drain(..).for_each(|block| self.edges[block as usize] = 0);
    }
}

/// How many blocks there are, if they are numbered without a gap.
pub fn count(blocks: &[u32]) -> usize {
    blocks.iter().max().map_or(0, |&last| last as usize + 1)
}

/// The nodes of each of `count` blocks.
pub fn members(blocks: &[u32], count: usize) -> Vec<Vec<u32>> {
    let mut members = vec![Vec::new(); count];
    (0..).zip(blocks).for_each(|(node, &block)| members[block as usize].push(node));
    members
}

/// Numbers the blocks from 0 in the order of their first nodes, and returns the old number of each.
pub fn renumber(blocks: &mut [u32]) -> Vec<u32> {
    let (mut numbers, mut old) = (vec![u32::MAX; count(blocks)], Vec::new());
    for block in blocks {
        if numbers[*block as usize] == u32::MAX {
            numbers[*block as usize] = old.len() as u32;
            old.push(*block);
        }
        *block = numbers[*block as usize];
    }
    old
}
