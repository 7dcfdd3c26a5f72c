//! The degree-preserving swap chain.
//!
//! A sweep visits each edge `a-b` in turn, draws an end `d` of any edge `c-d`, and replaces the two by `a-d` and `c-b`
//! unless that would make a loop or a repeat. A refused trial counts as a step. Each trial is its own inverse and may
//! leave the graph as it is, so the chain tends to the uniform distribution over simple graphs with these degrees.

mod arcs;
mod heads;
mod length;
mod matrix;
mod mutual;
mod table;

use std::hint::select_unpredictable;

use fearless_simd::dispatch;
use rand::Rng as _;
use rand::seq::SliceRandom;

use super::modes::respected;
use crate::base::random::Rng;
use crate::base::simd::prefetch;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};
pub use arcs::{rewired_arcs, sufficient_arc_trials};
pub use length::{MOST_TRIALS, sufficient_trials};
use matrix::PairMatrix;
pub use mutual::MutualChain;
use table::PairTable;

/// Trials whose partners are drawn at once, so that their memory can be asked for before it is needed.
const BLOCK: usize = 1024;
/// How many trials ahead memory is asked for.
const AHEAD: usize = 8;

/// A graph with the same degrees as `adjacency`, after `trials_per_edge` swap trials for each edge, rounded up.
///
/// With `sides`, edges stay between the two sides, provided that they all began so. A graph with more than half its
/// possible edges is rewired through its complement, where far fewer trials are refused.
pub fn rewired(
    adjacency: &Adjacency,
    sides: Option<&[bool]>,
    trials_per_edge: f64,
    rng: &mut Rng,
    context: &Context,
) -> Result<Adjacency> {
    let edges = swapped(adjacency, sides, Length::Sweeps(trials_per_edge.ceil() as usize), rng, context)?;
    Adjacency::undirected(adjacency.node_count(), &edges, context)
}

/// The edges after only as many trials as it takes to leave next to none in place: enough for a yardstick.
pub fn scrambled(
    adjacency: &Adjacency,
    sides: Option<&[bool]>,
    rng: &mut Rng,
    context: &Context,
) -> Result<Vec<[Node; 2]>> {
    swapped(adjacency, sides, Length::Brief, rng, context)
}

#[derive(Clone, Copy)]
enum Length {
    Sweeps(usize),
    Brief,
}

fn is_dense(adjacency: &Adjacency, sides: Option<&[bool]>) -> bool {
    let nodes = adjacency.node_count();
    let possible = sides.map_or(nodes * nodes.saturating_sub(1) / 2, |sides| {
        let second = sides.iter().filter(|&&side| side).count();
        second * (nodes - second)
    });
    2 * adjacency.edge_count() > possible
}

fn complement(adjacency: &Adjacency, sides: Option<&[bool]>, context: &Context) -> Result<Adjacency> {
    Adjacency::undirected(adjacency.node_count(), &non_edges(adjacency, sides), context)
}

fn non_edges(adjacency: &Adjacency, sides: Option<&[bool]>) -> Vec<[Node; 2]> {
    let (first, second): (Vec<Node>, Vec<Node>) = match sides {
        Some(sides) => adjacency.nodes().partition(|&node| !sides[node as usize]),
        None => (adjacency.nodes().collect(), adjacency.nodes().collect()),
    };
    let mut gaps = Vec::new();
    for &u in &first {
        let mut neighbors = adjacency.neighbors(u).iter().peekable();
        let strangers = second.iter().filter(|&v| neighbors.next_if_eq(&v).is_none());
        gaps.extend(strangers.filter(|&&v| sides.is_some() || u < v).map(|&v| [u, v]));
    }
    gaps
}

fn swapped(
    adjacency: &Adjacency,
    sides: Option<&[bool]>,
    length: Length,
    rng: &mut Rng,
    context: &Context,
) -> Result<Vec<[Node; 2]>> {
    let sides = respected(sides, adjacency);
    if is_dense(adjacency, sides) {
        let gaps = swapped(&complement(adjacency, sides, context)?, sides, length, rng, context)?;
        let gaps = Adjacency::undirected(adjacency.node_count(), &gaps, context)?;
        return Ok(non_edges(&gaps, sides));
    }
    let nodes = adjacency.node_count();
    let mut pairs = match sides {
        Some(sides) => adjacency.entries().filter(|&[u, _]| !sides[u as usize]).collect(),
        None => adjacency.edge_list(),
    };
    let sweeps = match length {
        Length::Sweeps(sweeps) => sweeps,
        Length::Brief => {
            // A short chain would remember the order of the edges, and which end of each has the lower number.
            pairs.shuffle(rng);
            if sides.is_none() {
                pairs.iter_mut().step_by(2).for_each(|pair| pair.reverse());
            }
            length::brief_sweeps(adjacency)
        }
    };
    Chain { pairs: &mut pairs, two_mode: sides.is_some(), sweeps, rng, context }.run_among(nodes, &[])?;
    Ok(pairs)
}

/// The edges of the chain's current graph, as unordered pairs.
trait PairSet {
    /// Whether the set is too large for the nearer caches.
    const DISTANT: bool;
    /// Adds a pair that is not there.
    fn insert(&mut self, pair: [Node; 2]);
    /// Replaces `old` by `new` unless one of those is a loop or already there, and says whether it did.
    fn exchange(&mut self, old: [[Node; 2]; 2], new: [[Node; 2]; 2]) -> bool;
    /// Starts to fetch what a question about this pair will read.
    fn expect(&self, _pair: [Node; 2]) {}
}

struct Chain<'a> {
    /// In a two-mode network, each pair's second node is of the second mode.
    pairs: &'a mut [[Node; 2]],
    two_mode: bool,
    sweeps: usize,
    rng: &'a mut Rng,
    context: &'a Context,
}

impl Chain<'_> {
    /// Runs on the set that suits this many nodes, and never makes a `forbidden` pair.
    fn run_among(&mut self, nodes: usize, forbidden: &[[Node; 2]]) -> Result<()> {
        let (pairs, level) = (self.pairs.len() + forbidden.len(), self.context.simd());
        if PairMatrix::suits(nodes, pairs) {
            dispatch!(level, _simd => self.run(holding(PairMatrix::new(nodes), forbidden)))
        } else {
            dispatch!(level, simd => self.run(holding(PairTable::new(simd, nodes, pairs), forbidden)))
        }
    }

    #[inline(always)]
    fn run<Set: PairSet>(&mut self, mut set: Set) -> Result<()> {
        let edges = self.pairs.len();
        for edge in 0..edges {
            set.expect(self.pairs[(edge + 4 * AHEAD).min(edges - 1)]);
            set.insert(self.pairs[edge]);
        }
        self.each_block(
            #[inline(always)]
            |ends, first, partners| try_swaps(ends, first, partners, &mut set),
        )
    }

    /// Gives `try_block` the pairs' ends, a block's first edge, and the end that each of the block's edges is to try.
    #[inline(always)]
    fn each_block(&mut self, mut try_block: impl FnMut(&mut [Node], usize, &[u32])) -> Result<()> {
        let (edges, ends) = (self.pairs.len(), self.pairs.as_flattened_mut());
        let (mut partners, choices, second_only) = ([0; BLOCK], ends.len() as u64, u32::from(self.two_mode));
        for _ in 0..self.sweeps {
            for first in (0..edges).step_by(BLOCK) {
                if first % (64 * BLOCK) == 0 {
                    self.context.check()?;
                }
                let count = BLOCK.min(edges - first);
                // The slight bias of these draws is harmless: each trial alone keeps the distribution uniform.
                for two in 0..count.div_ceil(2) {
                    let word = self.rng.next_u64();
                    partners[2 * two] = (((word >> 32) * choices) >> 32) as u32 | second_only;
                    partners[2 * two + 1] = (((word & 0xffff_ffff) * choices) >> 32) as u32 | second_only;
                }
                try_block(ends, first, &partners[..count]);
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn holding<Set: PairSet>(mut set: Set, pairs: &[[Node; 2]]) -> Set {
    for &pair in pairs {
        set.insert(pair);
    }
    set
}

/// One trial for each edge from `first` on, against the end that `partners` names for it.
#[inline(always)]
fn try_swaps<Set: PairSet>(ends: &mut [Node], first: usize, partners: &[u32], set: &mut Set) {
    for (trial, &partner) in partners.iter().enumerate() {
        if Set::DISTANT
            && let Some(&later) = partners.get(trial + 3 * AHEAD)
        {
            prefetch(&ends[later as usize]);
        }
        if Set::DISTANT
            && let Some(&soon) = partners.get(trial + AHEAD)
        {
            let [a, b, c, d] = corners(ends, first + trial + AHEAD, soon as usize);
            set.expect([a, b]);
            set.expect([c, d]);
            set.expect([a, d]);
            set.expect([c, b]);
        }
        let (edge, partner) = (first + trial, partner as usize);
        let [a, b, c, d] = corners(ends, edge, partner);
        let done = set.exchange([[a, b], [c, d]], [[a, d], [c, b]]);
        ends[2 * edge + 1] = select_unpredictable(done, d, b);
        ends[partner] = select_unpredictable(done, b, d);
    }
}

#[inline(always)]
fn corners(ends: &[Node], edge: usize, partner: usize) -> [Node; 4] {
    [ends[2 * edge], ends[2 * edge + 1], ends[partner ^ 1], ends[partner]]
}

#[cfg(test)]
mod tests;
