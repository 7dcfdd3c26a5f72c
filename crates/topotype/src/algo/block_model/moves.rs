//! The moves that shorten one level's description: of single nodes, merges of blocks, and splits.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::multigraph::members;
use super::prices::Prices;
use super::state::State;
use crate::base::random::Rng;
use crate::{Context, Result};

/// Random walks that propose blocks for a node, and for a merge. More found no shorter descriptions.
const NODE_PROPOSALS: usize = 4;
const MERGE_PROPOSALS: usize = 12;
/// The temperature of each sweep within a split, in nats.
const SPLIT_SCHEDULE: [f64; 5] = [1.0, 1.0, 0.5, 0.0, 0.0];
const NODES_BETWEEN_CHECKS: usize = 1 << 12;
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

    /// Blocks other than its own that might suit a node: those of its neighbours, of their neighbours, and any one.
    #[inline]
    fn propose(&mut self, node: usize, walks: usize, proposals: &mut Vec<u32>) {
        let (graph, blocks) = (self.state.graph, &self.state.blocks);
        let mut offer = |other: usize| {
            if blocks[other] != blocks[node] && graph.same_mode(node, other) && !proposals.contains(&blocks[other]) {
                proposals.push(blocks[other]);
            }
        };
        for walk in 0..walks {
            let neighbor = graph.step(node, self.rng);
            offer(graph.step(neighbor, self.rng));
            if walk % 2 == 0 {
                offer(neighbor);
            }
        }
        offer(self.rng.random_range(0..graph.node_count()));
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

    /// Offers each node some other blocks, and returns the change in length. No block is emptied.
    pub fn sweep(&mut self, temperature: f64) -> Result<f64> {
        let (mut change, mut proposals) = (0.0, Vec::new());
        for node in 0..self.state.graph.node_count() {
            if node % NODES_BETWEEN_CHECKS == 0 {
                self.context.check()?;
            }
            if self.state.sizes[self.state.blocks[node] as usize] > 1 {
                proposals.clear();
                self.propose(node, NODE_PROPOSALS, &mut proposals);
                self.state.lift(node);
                change += self.settle(node, &proposals, temperature);
            }
        }
        Ok(change)
    }

    /// For each block, the change in length if it joined the best of some others, itself, and that other.
    pub fn best_merges(&mut self) -> Result<Vec<(f64, u32, u32)>> {
        let (mut merges, mut proposals) = (Vec::new(), Vec::new());
        for (block, nodes) in (0..).zip(members(&self.state.blocks, self.state.sizes.len())) {
            if (block as usize).is_multiple_of(NODES_BETWEEN_CHECKS) {
                self.context.check()?;
            }
            proposals.clear();
            for _ in 0..MERGE_PROPOSALS / 2 {
                let Some(&node) = nodes.choose(self.rng) else { break };
                self.propose(node as usize, 2, &mut proposals);
            }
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

    /// For each node, the probability of its own block given all the others' places, among the blocks that `walks`
    /// random walks propose.
    pub fn certainties(&mut self, walks: usize) -> Result<Vec<f64>> {
        let (mut certainties, mut proposals) = (Vec::new(), Vec::new());
        for node in 0..self.state.graph.node_count() {
            if node % NODES_BETWEEN_CHECKS == 0 {
                self.context.check()?;
            }
            proposals.clear();
            (0..walks / 2).for_each(|_| self.propose(node, 2, &mut proposals));
            self.state.lift(node);
            let own = self.state.blocks[node];
            let own_cost = self.cost(own);
            certainties
                .push(1.0 / (1.0 + proposals.iter().map(|&block| (own_cost - self.cost(block)).exp()).sum::<f64>()));
            self.state.put_down(own);
        }
        Ok(certainties)
    }
}
