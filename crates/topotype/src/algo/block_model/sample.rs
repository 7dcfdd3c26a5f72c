//! Samples of a fitted block model: simple graphs with its degrees, and its numbers of edges between blocks.
//!
//! Two ends of edges that lie in one block can trade nodes, which changes neither. Trades that would make a loop or a
//! repeat are refused, and each trade is its own inverse, so the chain tends to the uniform distribution.

use std::collections::VecDeque;

use foldhash::HashMap;
use rand::RngExt;

use crate::base::random::Rng;
use crate::graph::Node;
use crate::{Context, Result};

/// Trades tried for each end: the ten for each edge that rewirings get, and as many again for crowded blocks.
const SWEEPS: usize = 10;
/// Loops and repeats are given up after this many offers of a trade for each end, and this many more.
const REPAIRS_PER_END: usize = 100;
const SPARE_REPAIRS: usize = 1 << 20;
/// The share of those offers that may add a fault. Much more, and faults breed faster than they go.
const UPHILL: f64 = 0.002;
const TRADES_BETWEEN_CHECKS: usize = 1 << 16;

struct Chain<'a> {
    edges: &'a mut [[Node; 2]],
    directed: bool,
    /// How often each pair occurs.
    pairs: HashMap<[Node; 2], u32>,
}

/// Shuffles `edges` within the `blocks` of their ends. Any loops and repeats among them are traded away as far as can be.
pub fn shuffle(
    edges: &mut [[Node; 2]],
    blocks: &[u32],
    directed: bool,
    rng: &mut Rng,
    context: &Context,
) -> Result<()> {
    // Ends that can trade: those in one block, and if directed, on the same side of their arcs.
    let pool_of = |edges: &[[Node; 2]], end: usize| {
        2 * blocks[edges[end / 2][end % 2] as usize] as usize + usize::from(directed) * (end % 2)
    };
    let mut pools = vec![Vec::new(); 2 * super::multigraph::count(blocks)];
    (0..2 * edges.len()).for_each(|end| pools[pool_of(edges, end)].push(end as u32));
    let mut chain = Chain { edges, directed, pairs: HashMap::default() };
    (0..chain.edges.len()).for_each(|edge| _ = chain.enter(edge));

    let partner = |chain: &Chain<'_>, end: usize, rng: &mut Rng| {
        let pool = &pools[pool_of(chain.edges, end)];
        pool[rng.random_range(0..pool.len())] as usize
    };
    let ends = 2 * chain.edges.len();
    let mut faulty: VecDeque<usize> = (0..ends / 2).filter(|&edge| chain.is_faulty(edge)).collect();
    for attempt in 0..REPAIRS_PER_END * ends + SPARE_REPAIRS {
        context.check_now_and_then(attempt, TRADES_BETWEEN_CHECKS)?;
        let Some(edge) = faulty.pop_front() else { break };
        if chain.is_faulty(edge) {
            // In a crowded block, a fault may go only after other ends have made room, or after things got worse.
            let end = 2 * edge + rng.random_range(0..2);
            let (other, bystander) = (partner(&chain, end, rng), partner(&chain, end, rng) ^ 1);
            let was_sound = !chain.is_faulty(other / 2);
            chain.trade(end, other, u32::from(rng.random_bool(UPHILL)));
            faulty.push_back(edge);
            faulty.extend((was_sound && chain.is_faulty(other / 2)).then_some(other / 2));
            let another = partner(&chain, bystander, rng);
            if !chain.is_faulty(bystander / 2) && !chain.is_faulty(another / 2) {
                chain.trade(bystander, another, 0);
            }
        }
        if faulty.is_empty() {
            faulty.extend((0..ends / 2).filter(|&edge| chain.is_faulty(edge)));
        }
    }
    for trade in 0..SWEEPS * ends {
        context.check_now_and_then(trade, TRADES_BETWEEN_CHECKS)?;
        let other = partner(&chain, trade % ends, rng);
        chain.trade(trade % ends, other, 0);
    }
    Ok(())
}

impl Chain<'_> {
    fn key(&self, edge: usize) -> [Node; 2] {
        let [u, v] = self.edges[edge];
        if self.directed { [u, v] } else { [u.min(v), u.max(v)] }
    }

    fn is_faulty(&self, edge: usize) -> bool {
        let [u, v] = self.key(edge);
        u == v || self.pairs[&[u, v]] > 1
    }

    /// Counts an edge in, and returns 1 if it is a loop or a repeat.
    fn enter(&mut self, edge: usize) -> u32 {
        let [u, v] = self.key(edge);
        let count = self.pairs.entry([u, v]).or_insert(0);
        *count += 1;
        u32::from(u == v || *count > 1)
    }

    /// Counts an edge out, and returns 1 if it was a loop or a repeat.
    fn leave(&mut self, edge: usize) -> u32 {
        let [u, v] = self.key(edge);
        let others = self.pairs.remove(&[u, v]).unwrap_or(1) - 1;
        if others > 0 {
            self.pairs.insert([u, v], others);
        }
        u32::from(u == v || others > 0)
    }

    /// Swaps the nodes at two ends, and returns the faults of their edges before and after.
    fn swap(&mut self, first: usize, second: usize) -> [u32; 2] {
        let before = self.leave(first / 2) + self.leave(second / 2);
        self.edges.as_flattened_mut().swap(first, second);
        [before, self.enter(first / 2) + self.enter(second / 2)]
    }

    /// Swaps them unless that adds more faults than are `allowed`.
    fn trade(&mut self, first: usize, second: usize, allowed: u32) {
        if first / 2 != second / 2 {
            let [before, after] = self.swap(first, second);
            if after > before + allowed {
                self.swap(first, second);
            }
        }
    }
}
