//! Extremely randomised trees (Geurts, Ernst and Wehenkel 2006).
//!
//! A node draws a few features and a uniform threshold for each, and keeps the split of least Gini impurity. The
//! candidates sit side by side in SIMD lanes, and a node's rows stay sorted by class, so a class's counts for every
//! candidate are one pass of comparisons.

use rand::RngExt;

use super::examples::{Examples, Members, drawn};
use super::training::Training;
use super::tree::{Forest, Tree, partition};
use topotype::internal::random::{Rng, stream};
use topotype::{Context, Result};

const TREES: u64 = 100;
/// The splits tried at a node.
const CANDIDATES: usize = 8;
/// A tree sees at most this many times the rarest class's rows of another. Weights cannot make up for more, since
/// leaves are pure.
const IMBALANCE: usize = 3;

type Lanes = [f32; CANDIDATES];

pub(super) fn train(examples: &Examples, members: &Members, training: Training, context: &Context) -> Result<Forest> {
    let cap = members.iter().map(|rows| IMBALANCE * rows.len()).fold(training.cap, usize::min);
    let trees = context.map(0..TREES, |tree| {
        let mut rng = stream(training.seed, tree);
        let members = drawn(members, cap, &mut rng);
        Ok(fearless_simd::dispatch!(context.simd(), _simd => Grower::new(examples, &members, rng).grow(&members)))
    })?;
    Ok(Forest { width: examples.width(), trees })
}

struct Grower<'a> {
    examples: &'a Examples,
    rng: Rng,
    weights: Vec<f32>,
    /// Every feature. Those known to be constant in the current node come first.
    features: Vec<usize>,
    /// The candidates' values for each row of the current node.
    values: Vec<Lanes>,
    /// For each class, how many of its rows each candidate sends left.
    lefts: Vec<[u32; CANDIDATES]>,
}

/// A node still to grow.
struct Bud {
    node: usize,
    start: usize,
    counts: Vec<u32>,
    constant: usize,
}

impl<'a> Grower<'a> {
    #[inline(always)]
    fn new(examples: &'a Examples, members: &Members, rng: Rng) -> Self {
        let weights = members.iter().map(|rows| 1.0 / rows.len() as f32).collect();
        let (features, lefts) = ((0..examples.width()).collect(), vec![[0; CANDIDATES]; members.len()]);
        let values = vec![[0.0; CANDIDATES]; members.iter().map(Vec::len).sum()];
        Self { examples, rng, weights, features, values, lefts }
    }

    #[inline(always)]
    fn grow(mut self, members: &Members) -> Tree {
        let (mut tree, mut rows) = (Tree::new(members.len()), members.concat());
        let mut spare = rows.clone();
        let counts = members.iter().map(|rows| rows.len() as u32).collect();
        let mut buds = vec![Bud { node: 0, start: 0, counts, constant: 0 }];
        while let Some(Bud { node, start, mut counts, mut constant }) = buds.pop() {
            let rows = &mut rows[start..][..counts.iter().sum::<u32>() as usize];
            let mixed = counts.iter().filter(|&&count| count > 0).count() > 1;
            let candidates = if mixed { self.candidates(rows, &mut constant) } else { None };
            let Some((features, thresholds)) = candidates else {
                tree.settle(node, counts.iter().zip(&self.weights).map(|(&n, &w)| f64::from(n as f32 * w)));
                continue;
            };
            let best = self.purest(&counts, thresholds);
            let middle = partition(rows, &mut spare, |index, _| self.values[index][best] <= thresholds[best]);
            let left = tree.split(node, features[best], thresholds[best]);
            let left_counts: Vec<u32> = self.lefts.iter().map(|lanes| lanes[best]).collect();
            counts.iter_mut().zip(&left_counts).for_each(|(count, left)| *count -= left);
            buds.push(Bud { node: left + 1, start: start + middle, counts, constant });
            buds.push(Bud { node: left, start, counts: left_counts, constant });
        }
        tree
    }

    /// Draws features and thresholds, one at least of which splits the rows; `None` if the rows are all alike.
    #[inline(always)]
    fn candidates(&mut self, rows: &[u32], constant: &mut usize) -> Option<([usize; CANDIDATES], Lanes)> {
        while *constant < self.features.len() {
            let pool = &mut self.features[*constant..];
            let distinct = pool.len().min(CANDIDATES);
            let mut features = [0; CANDIDATES];
            for lane in 0..CANDIDATES {
                if lane < distinct {
                    pool.swap(lane, self.rng.random_range(lane..pool.len()));
                }
                features[lane] = pool[lane % distinct];
            }
            let values = &mut self.values[..rows.len()];
            for index in 0..rows.len() {
                let row = self.examples.row(rows[index] as usize);
                for lane in 0..CANDIDATES {
                    values[index][lane] = row[features[lane]];
                }
            }
            let (mut lows, mut highs) = (values[0], values[0]);
            for values in &*values {
                for lane in 0..CANDIDATES {
                    lows[lane] = if values[lane] < lows[lane] { values[lane] } else { lows[lane] };
                    highs[lane] = if values[lane] > highs[lane] { values[lane] } else { highs[lane] };
                }
            }
            let mut found = 0;
            for lane in (0..distinct).filter(|&lane| lows[lane] == highs[lane]) {
                pool.swap(found, lane);
                found += 1;
            }
            *constant += found;
            if found < distinct {
                let mut thresholds = lows;
                for lane in 0..CANDIDATES {
                    let threshold = lows[lane] + self.rng.random::<f32>() * (highs[lane] - lows[lane]);
                    thresholds[lane] = if threshold < highs[lane] { threshold } else { lows[lane] };
                }
                return Some((features, thresholds));
            }
        }
        None
    }

    /// The candidate that leaves the least impurity.
    #[inline(always)]
    fn purest(&mut self, counts: &[u32], thresholds: Lanes) -> usize {
        let (mut sums, mut squares) = ([[0.0; CANDIDATES]; 2], [[0.0; CANDIDATES]; 2]);
        let mut start = 0;
        for (class, &count) in counts.iter().enumerate() {
            let mut left = [0; CANDIDATES];
            for values in &self.values[start..][..count as usize] {
                for lane in 0..CANDIDATES {
                    left[lane] += u32::from(values[lane] <= thresholds[lane]);
                }
            }
            for lane in 0..CANDIDATES {
                let sides = [left[lane] as f32, (count - left[lane]) as f32];
                for side in 0..2 {
                    let weight = sides[side] * self.weights[class];
                    sums[side][lane] += weight;
                    squares[side][lane] += weight * weight;
                }
            }
            (self.lefts[class], start) = (left, start + count as usize);
        }
        let mut best = (0, -1.0);
        for lane in 0..CANDIDATES {
            let purity = squares[0][lane] / sums[0][lane] + squares[1][lane] / sums[1][lane];
            if sums[1][lane] > 0.0 && purity > best.1 {
                best = (lane, purity);
            }
        }
        best.0
    }
}
