//! One level's division into blocks, and what it costs to describe.
//!
//! Every change is made the same way: a node, or a whole block, is lifted out, the cost of putting it into each of
//! some blocks is read off, and it is put down. A cost depends only on the rows that it touches.

use std::f64::consts::LN_2;

use super::combinatorics::{LOGARITHMS, Logarithms};
use super::counts::Counts;
use super::multigraph::{Multigraph, Tally};

/// How a level's graph is described, given its blocks and the edges between them (Peixoto 2017).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    /// Each node's degree, and then any graph with those degrees.
    DegreeCorrected,
    /// Each end of an edge at any node of its block.
    Plain,
    /// Any multigraph: for the levels above the first.
    Multigraph,
}

/// What has been lifted out.
struct Load {
    /// Its edges to each block, in each direction.
    tallies: Vec<Tally>,
    loops: u32,
    nodes: u32,
    /// Its nodes' degrees, summed in each direction.
    degrees: [u32; 2],
    /// How many of its nodes are of each class of degree.
    classes: Vec<[u32; 2]>,
}

pub struct State<'a> {
    pub graph: &'a Multigraph,
    code: Code,
    ln: &'static Logarithms,
    /// Each node's block.
    pub blocks: Vec<u32>,
    /// Each block's nodes; some blocks may have none.
    pub sizes: Vec<u32>,
    /// Edges between blocks, in each direction. Those within a block count twice if undirected.
    edges: Vec<Counts>,
    degrees: Vec<[u32; 2]>,
    classes: Counts,
    load: Load,
}

impl<'a> State<'a> {
    /// With room for `slots` blocks.
    pub fn new(graph: &'a Multigraph, code: Code, blocks: Vec<u32>, slots: usize) -> Self {
        let class_count = if code == Code::DegreeCorrected { super::multigraph::count(&graph.classes) } else { 0 };
        let mut state = Self {
            graph,
            code,
            ln: &LOGARITHMS,
            blocks,
            sizes: vec![0; slots],
            edges: graph.links.iter().map(|_| Counts::new(slots, slots, graph.entry_count())).collect(),
            degrees: vec![[0; 2]; slots],
            classes: Counts::new(slots, class_count, graph.node_count()),
            load: Load {
                tallies: vec![Tally::new(slots); graph.links.len()],
                loops: 0,
                nodes: 0,
                degrees: [0; 2],
                classes: Vec::new(),
            },
        };
        for node in 0..graph.node_count() {
            let block = state.blocks[node];
            state.take_up(node);
            for (edges, tally) in state.edges.iter_mut().zip(&state.load.tallies) {
                tally.iter().for_each(|[other, count]| edges.add(block, other, count.into()));
            }
            state.change_block(block, 1);
        }
        state
    }

    /// The length of this level's part of the description, in nats.
    pub fn length(&self) -> f64 {
        let (nodes, ln) = (self.graph.node_count(), self.ln);
        let used = || (0..self.sizes.len() as u32).filter(|&block| self.sizes[block as usize] > 0);
        let mut length = ln.binomial(nodes - 1, used().count() - 1) + ln.factorial(nodes) + (nodes as f64).ln();
        for block in used() {
            let size = self.sizes[block as usize];
            length += self.block_term(size, self.degrees[block as usize]);
            length += self.inner_term(size, self.edges[0].get(block, block));
            self.classes.for_each(block, |_, count| length -= ln.factorial(count as usize));
            self.edges[0].for_each(block, |other, edges| {
                if other > block || (other < block && self.graph.is_directed()) {
                    length += self.pair_term(size, self.sizes[other as usize], edges);
                }
            });
        }
        if self.code == Code::DegreeCorrected {
            let degrees = self.graph.links.iter().flat_map(|links| (0..nodes).map(|node| links.of(node).len()));
            length -= degrees.map(|degree| ln.factorial(degree)).sum::<f64>();
        }
        length
    }

    /// Takes a node out of its block, until it is [put down](Self::put_down).
    #[inline]
    pub fn lift(&mut self, node: usize) {
        self.take_up(node);
        self.change(self.blocks[node], -1);
    }

    /// Takes all the nodes out of a block, until they are [put down](Self::put_down).
    pub fn lift_block(&mut self, block: u32) {
        let Self { load, edges, .. } = self;
        for (tally, edges) in load.tallies.iter_mut().zip(edges.iter()) {
            tally.clear();
            edges.for_each(block, |other, count| {
                if other != block {
                    tally.add(other, count);
                }
            });
        }
        load.loops = edges[0].get(block, block);
        (load.nodes, load.degrees) = (self.sizes[block as usize], self.degrees[block as usize]);
        load.classes.clear();
        self.classes.for_each(block, |class, count| load.classes.push([class, count]));
        self.change(block, -1);
    }

    /// Puts what was lifted into a block. The caller records that in `blocks`.
    #[inline]
    pub fn put_down(&mut self, block: u32) {
        self.change(block, 1);
    }

    /// The edges of what was lifted to each block, in each direction, and its loops.
    pub fn lifted_edges(&self) -> (&[Tally], u32) {
        (&self.load.tallies, self.load.loops)
    }

    /// How much longer this level's description gets if what was lifted goes into `block`.
    #[inline]
    pub fn cost(&self, block: u32) -> f64 {
        let (load, ln) = (&self.load, self.ln);
        let (size, degrees) = (self.sizes[block as usize], self.degrees[block as usize]);
        let grown = size + load.nodes;
        let mut cost = self.block_term(grown, [0, 1].map(|way| degrees[way] + load.degrees[way]));
        cost -= self.block_term(size, degrees);
        for &[class, count] in &load.classes {
            let had = self.classes.get(block, class) as usize;
            cost -= ln.factorial(had + count as usize) - ln.factorial(had);
        }
        let inner = self.edges[0].get(block, block);
        let joining = load.tallies[0].edges[block as usize] + load.tallies[self.edges.len() - 1].edges[block as usize];
        cost += self.inner_term(grown, inner + joining + load.loops) - self.inner_term(size, inner);
        for (edges, tally) in self.edges.iter().zip(&load.tallies) {
            if self.code != Code::Multigraph {
                for [other, count] in tally.iter().filter(|&[other, _]| other != block) {
                    let had = edges.get(block, other) as usize;
                    cost -= ln.factorial(had + count as usize) - ln.factorial(had);
                }
                continue;
            }
            // Here a pair's term depends on the block's size, so the whole row changes.
            for [other, count] in tally.iter().filter(|&[other, _]| other != block) {
                let (had, partner) = (edges.get(block, other), self.sizes[other as usize]);
                cost += self.pair_term(grown, partner, had + count) - self.pair_term(grown, partner, had);
            }
            edges.for_each(block, |other, had| {
                let partner = if other == block { 0 } else { self.sizes[other as usize] };
                cost += self.pair_term(grown, partner, had) - self.pair_term(size, partner, had);
            });
        }
        cost
    }

    #[inline(always)]
    fn take_up(&mut self, node: usize) {
        let load = &mut self.load;
        (load.loops, load.nodes) = (self.graph.loops[node], 1);
        for (way, (tally, links)) in load.tallies.iter_mut().zip(&self.graph.links).enumerate() {
            tally.clear();
            links.of(node).iter().for_each(|&[other, edges]| tally.add(self.blocks[other as usize], edges));
            // Only the first level needs degrees, and there every link is one edge.
            load.degrees[way] = links.of(node).len() as u32;
        }
        load.classes.clear();
        load.classes.extend((self.code == Code::DegreeCorrected).then(|| [self.graph.classes[node], 1]));
    }

    /// Adds the load to a block, or with a `sign` of -1 takes it away.
    #[inline(always)]
    fn change(&mut self, block: u32, sign: i64) {
        let last = self.edges.len() - 1;
        for (way, tally) in self.load.tallies.iter().enumerate() {
            for [other, count] in tally.iter() {
                self.edges[way].add(block, other, sign * i64::from(count));
                self.edges[last - way].add(other, block, sign * i64::from(count));
            }
        }
        self.change_block(block, sign);
    }

    #[inline(always)]
    fn change_block(&mut self, block: u32, sign: i64) {
        let (load, shift) = (&self.load, |count: u32, by: u32| (i64::from(count) + sign * i64::from(by)) as u32);
        if load.loops > 0 {
            self.edges.iter_mut().for_each(|edges| edges.add(block, block, sign * i64::from(load.loops)));
        }
        load.classes.iter().for_each(|&[class, count]| self.classes.add(block, class, sign * i64::from(count)));
        self.sizes[block as usize] = shift(self.sizes[block as usize], load.nodes);
        self.degrees[block as usize] = [0, 1].map(|way| shift(self.degrees[block as usize][way], load.degrees[way]));
    }

    /// What depends on a block's size and total degrees alone. With degree correction, the size's factorial in the
    /// description of the degrees cancels that in the description of the partition.
    #[inline(always)]
    fn block_term(&self, size: u32, degrees: [u32; 2]) -> f64 {
        let (size, ln) = (size as usize, self.ln);
        let degrees = degrees[..self.edges.len()].iter().map(|&degree| degree as usize);
        match self.code {
            Code::DegreeCorrected => degrees.map(|degree| ln.factorial(degree) + ln.partitions(degree, size)).sum(),
            Code::Plain => degrees.sum::<usize>() as f64 * (size.max(1) as f64).ln() - ln.factorial(size),
            Code::Multigraph => -ln.factorial(size),
        }
    }

    #[inline(always)]
    fn pair_term(&self, size: u32, other: u32, edges: u32) -> f64 {
        match self.code {
            Code::Multigraph => self.ln.multiset(size as usize * other as usize, edges as usize),
            _ => -self.ln.factorial(edges as usize),
        }
    }

    #[inline(always)]
    fn inner_term(&self, size: u32, ends: u32) -> f64 {
        let (nodes, edges) = (size as usize, ends as usize / 2);
        match self.code {
            _ if self.graph.is_directed() => self.pair_term(size, size, ends),
            Code::Multigraph => self.ln.multiset(nodes * (nodes + 1) / 2, edges),
            _ => -self.ln.factorial(edges) - edges as f64 * LN_2,
        }
    }
}
