//! Levels of blocks, and the length of their description.

use super::multigraph::{Multigraph, Tally, count, members, renumber};
use super::state::{Code, State};

/// Levels of blocks: each node's, then each of those blocks', and so on up to one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hierarchy {
    /// The levels, from the nodes up. Each numbers its blocks from 0.
    pub levels: Vec<Vec<u32>>,
    /// The description length, in nats.
    pub length: f64,
}

impl Hierarchy {
    /// What lies above a single block.
    pub(super) const NONE: Self = Self { levels: Vec::new(), length: 0.0 };

    /// These levels, which are numbered without gaps and end in one block.
    pub(super) fn of(graph: &Multigraph, code: Code, levels: &[Vec<u32>]) -> Self {
        let Some((blocks, upper)) = levels.split_first() else { return Self::NONE };
        Self::under(graph, code, blocks.clone(), Self::of(&graph.collapsed(blocks), Code::Multigraph, upper))
    }

    /// These blocks, with at most one level above them.
    pub(super) fn flat(graph: &Multigraph, code: Code, blocks: Vec<u32>) -> Self {
        match count(&blocks) {
            1 => Self::of(graph, code, &[blocks]),
            count => Self::of(graph, code, &[blocks, vec![0; count]]),
        }
    }

    /// These blocks, under a hierarchy of their own graph.
    pub(super) fn under(graph: &Multigraph, code: Code, blocks: Vec<u32>, mut above: Self) -> Self {
        let slots = count(&blocks);
        let state = State::new(graph, code, blocks, slots);
        above.length += state.length();
        above.levels.insert(0, state.blocks);
        above
    }

    pub(super) fn shorter(self, other: Self) -> Self {
        if other.length < self.length { other } else { self }
    }

    /// Levels for finer `blocks` of the same nodes. Each lies in the block of this hierarchy that holds most of it.
    pub(super) fn above(&self, blocks: &[u32]) -> Vec<Vec<u32>> {
        let mut tally = Tally::new(count(&self.levels[0]));
        let holder = |nodes: &Vec<u32>| {
            tally.clear();
            nodes.iter().for_each(|&node| tally.add(self.levels[0][node as usize], 1));
            tally.iter().max_by_key(|&[_, nodes]| nodes).map_or(0, |[block, _]| block)
        };
        without_gaps(members(blocks, count(blocks)).iter().map(holder).collect(), &self.levels[1..])
    }

    /// The same with siblings numbered side by side, and among siblings the one with most nodes first.
    pub(super) fn in_order(mut self) -> Self {
        let mut sizes = vec![vec![1; self.levels[0].len()]];
        for level in &self.levels {
            let mut above = vec![0; count(level)];
            level.iter().zip(&sizes[sizes.len() - 1]).for_each(|(&block, size)| above[block as usize] += size);
            sizes.push(above);
        }
        for upper in (1..self.levels.len()).rev() {
            let parents = std::mem::take(&mut self.levels[upper]);
            let mut order = Vec::from_iter(0..parents.len());
            order.sort_by_key(|&block| (parents[block], std::cmp::Reverse(sizes[upper][block])));
            self.levels[upper] = order.iter().map(|&block| parents[block]).collect();
            let mut numbers = vec![0; order.len()];
            (0..).zip(order).for_each(|(number, block)| numbers[block] = number);
            self.levels[upper - 1].iter_mut().for_each(|block| *block = numbers[*block as usize]);
        }
        self
    }
}

/// These `blocks` and the `upper` levels, less any block that is empty or has lost all its children.
pub fn without_gaps<'a>(mut blocks: Vec<u32>, upper: impl IntoIterator<Item = &'a Vec<u32>>) -> Vec<Vec<u32>> {
    let mut old = renumber(&mut blocks);
    let mut levels = vec![blocks];
    for level in upper {
        if old.len() > 1 {
            let mut parents: Vec<u32> = old.iter().map(|&block| level[block as usize]).collect();
            old = renumber(&mut parents);
            levels.push(parents);
        }
    }
    levels
}
