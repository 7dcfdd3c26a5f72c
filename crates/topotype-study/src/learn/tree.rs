//! Decision trees, however they were grown, and their votes.

use fearless_simd::{Level, dispatch, f32x16, f64x8, mask64x8, prelude::*};

use super::training::Learnt;

/// How many rows are scored at once.
const ABREAST: usize = 64;

/// A row goes to `left` if its feature is at most the threshold, and else to the node after that.
#[derive(Clone, Copy)]
struct Fork {
    feature: u32,
    threshold: f32,
    left: u32,
}

/// A tree being grown, or grown. Node 0 is the root.
pub(super) struct Tree {
    classes: usize,
    /// At a leaf, `left` is 0.
    forks: Vec<Fork>,
    /// Each class's share at each node; 0 except at leaves.
    shares: Vec<f32>,
}

impl Tree {
    pub fn new(classes: usize) -> Self {
        let mut tree = Self { classes, forks: Vec::new(), shares: Vec::new() };
        tree.add_leaf();
        tree
    }

    fn add_leaf(&mut self) {
        self.forks.push(Fork { feature: 0, threshold: 0.0, left: 0 });
        self.shares.resize(self.forks.len() * self.classes, 0.0);
    }

    /// Splits a leaf, and returns its left child.
    pub fn split(&mut self, node: usize, feature: usize, threshold: f32) -> usize {
        let left = self.forks.len();
        self.forks[node] = Fork { feature: feature as u32, threshold, left: left as u32 };
        (0..2).for_each(|_| self.add_leaf());
        left
    }

    /// Gives a leaf the weight of each class that reached it.
    pub fn settle(&mut self, node: usize, weights: impl Iterator<Item = f64> + Clone) {
        let total: f64 = weights.clone().sum();
        let shares = &mut self.shares[node * self.classes..][..self.classes];
        shares.iter_mut().zip(weights).for_each(|(share, weight)| *share = (weight / total) as f32);
    }

    /// Adds its vote on some rows to each class's `votes`. Rows that take the same way take it together, as a set of bits.
    #[inline(always)]
    fn vote<S: Simd>(
        &self,
        simd: S,
        columns: &[[f32; ABREAST]],
        rows: u64,
        votes: &mut [[f64; ABREAST]],
        ways: &mut Vec<(u32, u64)>,
    ) {
        ways.push((0, rows));
        while let Some((mut node, mut rows)) = ways.pop() {
            while let Fork { feature, threshold, left: left @ 1.. } = self.forks[node as usize] {
                let mut right = 0;
                for (part, values) in columns[feature as usize].as_chunks().0.iter().enumerate() {
                    right |= f32x16::load_array_ref(simd, values).simd_gt(threshold).to_bitmask() << (16 * part);
                }
                if rows & !right == 0 {
                    node = left + 1;
                    continue;
                }
                ways.extend((rows & right != 0).then_some((left + 1, rows & right)));
                (node, rows) = (left, rows & !right);
            }
            for (votes, &share) in votes.iter_mut().zip(&self.shares[node as usize * self.classes..]) {
                if share == 0.0 {
                    continue;
                }
                for (part, votes) in votes.as_chunks_mut().0.iter_mut().enumerate() {
                    let (before, here) =
                        (f64x8::load_array_ref(simd, votes), mask64x8::from_bitmask(simd, rows >> (8 * part)));
                    here.select(before + f64::from(share), before).store_array(votes);
                }
            }
        }
    }
}

/// One tree or many, with equal votes.
pub(super) struct Forest {
    pub width: usize,
    pub trees: Vec<Tree>,
}

impl Learnt for Forest {
    fn score(&self, rows: &[f32], scores: &mut [f64], simd: Level) {
        let classes = self.trees[0].classes;
        let (mut columns, mut ways) = (vec![[0.0; ABREAST]; self.width], Vec::new());
        for (rows, scores) in rows.chunks(ABREAST * self.width).zip(scores.chunks_mut(ABREAST * classes)) {
            for (lane, row) in rows.chunks(self.width).enumerate() {
                columns.iter_mut().zip(row).for_each(|(column, &value)| column[lane] = value);
            }
            let (all, mut votes) = (u64::MAX >> (ABREAST - rows.len() / self.width), vec![[0.0; ABREAST]; classes]);
            dispatch!(simd, simd => for tree in &self.trees {
                tree.vote(simd, &columns, all, &mut votes, &mut ways);
            });
            for (lane, scores) in scores.chunks_mut(classes).enumerate() {
                scores.iter_mut().zip(&votes).for_each(|(score, votes)| *score = votes[lane]);
            }
        }
    }
}

/// Moves the items that go left to the front, keeping both sides in order, and says how many they are.
#[inline(always)]
pub(super) fn partition<T: Copy>(items: &mut [T], spare: &mut [T], goes_left: impl Fn(usize, T) -> bool) -> usize {
    let mut left = 0;
    for index in 0..items.len() {
        // Writing to both sides costs less than a branch that cannot be predicted.
        let item = items[index];
        (spare[index - left], items[left]) = (item, item);
        left += usize::from(goes_left(index, item));
    }
    let right = items.len() - left;
    items[left..].copy_from_slice(&spare[..right]);
    left
}
