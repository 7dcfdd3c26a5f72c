//! Decision trees, however they were grown, and their votes.

use fearless_simd::Level;

use super::training::Learnt;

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
    /// A leaf leads to itself, so that rows descend together without a branch.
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
        self.forks.push(Fork { feature: 0, threshold: f32::INFINITY, left: self.forks.len() as u32 });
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

    /// Several rows descend at once, so that one's loads hide another's.
    fn vote(&self, rows: &[f32], width: usize, scores: &mut [f64]) {
        const ABREAST: usize = 8;
        for (rows, scores) in rows.chunks(ABREAST * width).zip(scores.chunks_mut(ABREAST * self.classes)) {
            let starts: [usize; ABREAST] = std::array::from_fn(|lane| (lane * width).min(rows.len() - width));
            let (mut nodes, mut moved) = ([0; ABREAST], true);
            while moved {
                moved = false;
                for (node, start) in nodes.iter_mut().zip(starts) {
                    let fork = self.forks[*node as usize];
                    let next = fork.left + u32::from(rows[start + fork.feature as usize] > fork.threshold);
                    moved |= next != *node;
                    *node = next;
                }
            }
            for (scores, node) in scores.chunks_exact_mut(self.classes).zip(nodes) {
                let shares = &self.shares[node as usize * self.classes..];
                scores.iter_mut().zip(shares).for_each(|(score, &share)| *score += f64::from(share));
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
    fn score(&self, rows: &[f32], scores: &mut [f64], _: Level) {
        self.trees.iter().for_each(|tree| tree.vote(rows, self.width, scores));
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
