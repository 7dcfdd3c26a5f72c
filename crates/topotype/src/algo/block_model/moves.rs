//! The moves that shorten one level's description: of single nodes, merges of blocks, and splits.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::multigraph::members;
use super::prices::Prices;
use super::state::State;
use crate::base::random::Rng;
use crate::base::simd::prefetch;
use crate::{Context, Result};

/// Pairs of random walks that propose blocks for a node, and for a merge. More found no shorter descriptions.
const NODE_WALKS: usize = 2;
const MERGE_WALKS: usize = 6;
/// The temperature of each sweep within a split, in nats.
const SPLIT_SCHEDULE: [f64; 5] = [1.0, 1.0, 0.5, 0.0, 0.0];
/// How many nodes' walks are taken together.
const BATCH: usize = 32;
const BATCHES_BETWEEN_CHECKS: usize = 64;
/// Smaller gains are rounding.
const LEAST_GAIN: f64 = 1e-4;

pub struct Search<'a> {
    pub state: State<'a>,
    /// `None` while there are no levels above.
    pub prices: Option<Prices>,
    pub rng: &'a mut Rng,
    pub context: &'a Context,
}

impl Search<'_> {
    #[inline(always)]
    fn cost(&self, block: u32) -> f64 {
        let price = self.prices.as_ref().map_or(0.0, |prices| prices.of_edges(block, self.state.lifted_edges()));
        self.state.cost(block) + price
    }

    /// For each of the `nodes`, others whose blocks might suit it: a neighbour, two neighbours' neighbours, and so on for
    /// `walks` pairs of walks. The last is any node. Each step is taken for all at once, so that waits for memory overlap.
    fn walk_ends(&mut self, nodes: impl Iterator<Item = usize>, walks: usize) -> Vec<[u32; 4]> {
        let (graph, rng) = (self.state.graph, &mut *self.rng);
        let mut found: Vec<_> = nodes.flat_map(|node| std::iter::repeat_n([node as u32; 4], walks)).collect();
        for (from, to) in [(0, 0), (1, 1), (0, 2), (1, 1)] {
            found.iter_mut().for_each(|ends| ends[to] = graph.step(ends[from] as usize, rng) as u32);
        }
        found.iter_mut().for_each(|ends| ends[3] = rng.random_range(0..graph.node_count() as u32));
        found.as_flattened().iter().for_each(|&other| prefetch(&self.state.blocks[other as usize]));
        found
    }

    /// The distinct blocks of the `others` that a node could move to.
    #[inline]
    fn propose(&self, node: usize, others: &[u32], proposals: &mut Vec<u32>) {
        let (graph, blocks) = (self.state.graph, &self.state.blocks);
        proposals.clear();
        for other in others.iter().map(|&other| other as usize) {
            if blocks[other] != blocks[node] && graph.same_mode(node, other) && !proposals.contains(&blocks[other]) {
                proposals.push(blocks[other]);
            }
        }
    }

    /// Calls `visit` for each node, with the blocks that so many pairs of `walks` propose for it.
    #[inline(always)]
    fn each_node(&mut self, walks: usize, mut visit: impl FnMut(&mut Self, usize, &[u32])) -> Result<()> {
        let (nodes, mut proposals) = (self.state.graph.node_count(), Vec::new());
        for first in (0..nodes).step_by(BATCH) {
            self.context.check_now_and_then(first / BATCH, BATCHES_BETWEEN_CHECKS)?;
            let batch = first..nodes.min(first + BATCH);
            for (node, others) in batch.clone().zip(self.walk_ends(batch, walks).chunks(walks)) {
                self.propose(node, others.as_flattened(), &mut proposals);
                visit(self, node, &proposals);
            }
        }
        Ok(())
    }

    /// Puts a lifted node into the cheapest of its own block and the `others`, with costs blurred by the temperature so
    /// that each is chosen by its posterior probability at 1. Returns the change in length.
    #[inline(always)]
    fn settle(&mut self, node: usize, others: &[u32], temperature: f64) -> f64 {
        let own = self.state.blocks[node];
        let own_cost = self.cost(own);
        let gumbel =
            |rng: &mut Rng| if temperature > 0.0 { temperature * (-rng.random::<f64>().ln()).ln() } else { 0.0 };
        let (mut best, mut least, mut change) = (own, own_cost + gumbel(self.rng) - LEAST_GAIN, 0.0);
        for &block in others {
            let cost = self.cost(block);
            let blurred = cost + gumbel(self.rng);
            if blurred < least {
                (best, least, change) = (block, blurred, cost - own_cost);
            }
        }
        self.state.put_down(best);
        self.state.blocks[node] = best;
        change
    }

    /// Offers each node some other blocks. No block is emptied.
    pub fn sweep(&mut self, temperature: f64) -> Result<()> {
        self.each_node(NODE_WALKS, |search, node, proposals| {
            if search.state.sizes[search.state.blocks[node] as usize] > 1 && !proposals.is_empty() {
                search.state.lift(node);
                search.settle(node, proposals, temperature);
            }
        })
    }

    /// For each block, the change in length if it joined the best of some others, itself, and that other.
    pub fn best_merges(&mut self) -> Result<Vec<(f64, u32, u32)>> {
        let (mut merges, mut proposals) = (Vec::new(), Vec::new());
        for (block, nodes) in (0..).zip(members(&self.state.blocks, self.state.sizes.len())) {
            self.context.check_now_and_then(block as usize, BATCH * BATCHES_BETWEEN_CHECKS)?;
            let Some(&member) = nodes.first() else { continue };
            let starts = [(); MERGE_WALKS].map(|()| *nodes.choose(self.rng).unwrap_or(&member) as usize);
            let others = self.walk_ends(starts.into_iter(), 1);
            self.propose(member as usize, others.as_flattened(), &mut proposals);
            if !proposals.is_empty() {
                let (change, other) = self.merge_cost(block, &proposals);
                merges.push((change, block, other));
            }
        }
        merges.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(merges)
    }

    fn merge_cost(&mut self, block: u32, others: &[u32]) -> (f64, u32) {
        self.state.lift_block(block);
        let costs = others.iter().map(|&other| (self.cost(other), other));
        let (cost, other) = costs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::INFINITY, block));
        let change = cost - self.cost(block);
        self.state.put_down(block);
        (change, other)
    }

    /// What one more block adds to the description of this level's block sizes.
    fn block_price(&self) -> f64 {
        let (nodes, used) = (self.state.graph.node_count(), self.state.sizes.iter().filter(|&&size| size > 0).count());
        ((nodes - used).max(1) as f64 / used as f64).ln()
    }

    /// Makes the merges that pay, and divides the other pairs afresh. No block takes part twice.
    pub fn merge(&mut self) -> Result<()> {
        let (price, mut members) = (self.block_price(), members(&self.state.blocks, self.state.sizes.len()));
        for (_, block, other) in self.best_merges()? {
            if members[block as usize].is_empty() || members[other as usize].is_empty() {
                continue;
            }
            let saving = price + self.prices.as_ref().map_or(0.0, |prices| prices.saving(block));
            let nodes = [block, other].map(|block| std::mem::take(&mut members[block as usize]));
            if self.merge_cost(block, &[other]).0 < saving {
                self.state.lift_block(block);
                self.state.put_down(other);
                nodes[0].iter().for_each(|&node| self.state.blocks[node as usize] = other);
            } else {
                self.divide(nodes.concat(), [block, other], 0.0)?;
            }
        }
        Ok(())
    }

    /// Tries to split each block in two, as far as there are empty slots.
    pub fn split(&mut self) -> Result<()> {
        let (price, members) = (self.block_price(), members(&self.state.blocks, self.state.sizes.len()));
        let mut spare: Vec<u32> = (0..members.len() as u32).filter(|&slot| members[slot as usize].is_empty()).collect();
        for (block, nodes) in (0..).zip(members).filter(|(_, nodes)| nodes.len() > 1) {
            let (Some(&slot), Some(prices)) = (spare.last(), &mut self.prices) else { break };
            prices.parents[slot as usize] = prices.parents[block as usize];
            let price = price + prices.sibling(block);
            if self.divide(nodes, [block, slot], price)? {
                spare.pop();
            }
        }
        Ok(())
    }

    /// Deals the nodes to a pair of blocks at random and lets them settle. The result stays if it saves over `price`.
    fn divide(&mut self, mut nodes: Vec<u32>, pair: [u32; 2], price: f64) -> Result<bool> {
        nodes.shuffle(self.rng);
        let before: Vec<u32> = nodes.iter().map(|&node| self.state.blocks[node as usize]).collect();
        let mut change: f64 =
            nodes.iter().zip(pair.iter().cycle()).map(|(&node, &block)| self.shift(node, block)).sum();
        for temperature in SPLIT_SCHEDULE {
            self.context.check()?;
            for node in nodes.iter().map(|&node| node as usize) {
                let own = self.state.blocks[node];
                if self.state.sizes[own as usize] > 1 {
                    self.state.lift(node);
                    change += self.settle(node, &[pair[0] + pair[1] - own], temperature);
                }
            }
        }
        let pays = change + price < -LEAST_GAIN;
        if !pays {
            nodes.iter().zip(before).for_each(|(&node, block)| _ = self.shift(node, block));
        }
        Ok(pays)
    }

    /// Moves a node, and returns the change in length.
    fn shift(&mut self, node: u32, block: u32) -> f64 {
        let own = self.state.blocks[node as usize];
        if own == block {
            return 0.0;
        }
        self.state.lift(node as usize);
        let change = self.cost(block) - self.cost(own);
        self.state.put_down(block);
        self.state.blocks[node as usize] = block;
        change
    }

    /// For each node, the probability of its own block given all the others' places, among the blocks that so many pairs
    /// of `walks` propose.
    pub fn certainties(&mut self, walks: usize) -> Result<Vec<f64>> {
        let mut certainties = Vec::new();
        self.each_node(walks, |search, node, proposals| {
            search.state.lift(node);
            let own = search.state.blocks[node];
            let own_cost = search.cost(own);
            let odds: f64 = proposals.iter().map(|&block| (own_cost - search.cost(block)).exp()).sum();
            certainties.push(1.0 / (1.0 + odds));
            search.state.put_down(own);
        })?;
        Ok(certainties)
    }
}
