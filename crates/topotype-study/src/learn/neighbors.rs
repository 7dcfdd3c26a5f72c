//! The k nearest neighbours by Euclidean distance, each voting with its class's weight.
//!
//! The search is exact. Rows lie in tight blocks, as in the leaves of a k-d tree, a row to a SIMD lane; a block
//! is read only if its bounding box is as near as the k-th row so far.

use std::array::from_fn;

use fearless_simd::Level;

use super::examples::Examples;
use super::training::Learnt;

const K: usize = 5;
const LANES: usize = 32;

type Lanes = [f32; LANES];

pub(super) struct Neighbors {
    width: usize,
    /// For each block, each feature of its rows. A spare lane is infinitely far away.
    blocks: Vec<Lanes>,
    /// For each 32 blocks, each feature's least and greatest value in each of them.
    boxes: Vec<[Lanes; 2]>,
    /// The row in each lane of each block.
    order: Vec<u32>,
    labels: Vec<usize>,
    weights: Vec<f64>,
}

pub(super) fn train(examples: &Examples) -> Neighbors {
    let (width, mut order) = (examples.width(), (0..examples.labels().len() as u32).collect::<Vec<_>>());
    arrange(examples, &mut order);
    let (mut blocks, mut boxes) = (Vec::new(), Vec::new());
    for group in order.chunks(LANES * LANES) {
        let first = boxes.len();
        boxes.resize(first + width, [[f32::INFINITY; LANES]; 2]);
        for (block, rows) in group.chunks(LANES).enumerate() {
            for (feature, [lows, highs]) in boxes[first..].iter_mut().enumerate() {
                [lows[block], highs[block]] = extent(examples, rows, feature);
                let value = |&row: &u32| examples.row(row as usize)[feature];
                blocks.push(from_fn(|lane| rows.get(lane).map_or(f32::INFINITY, value)));
            }
        }
    }
    Neighbors { width, blocks, boxes, order, labels: examples.labels().to_vec(), weights: examples.class_weights() }
}

fn extent(examples: &Examples, rows: &[u32], feature: usize) -> [f32; 2] {
    let values = rows.iter().map(|&row| examples.row(row as usize)[feature]);
    values.fold([f32::MAX, f32::MIN], |[low, high], value| [low.min(value), high.max(value)])
}

/// Halves the rows along the feature that seems most spread, again and again, into whole blocks.
fn arrange(examples: &Examples, rows: &mut [u32]) {
    if rows.len() <= LANES {
        return;
    }
    let sample: Vec<_> = rows.iter().step_by(rows.len() / LANES).map(|&row| examples.row(row as usize)).collect();
    let spread =
        |feature: usize| sample.windows(2).map(|pair| (pair[0][feature] - pair[1][feature]).abs()).sum::<f32>();
    let spreads = (0..examples.width()).map(|feature| (spread(feature), feature));
    let widest = spreads.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, feature)| feature);
    let (half, value) = ((rows.len() / 2).next_multiple_of(LANES), |row: u32| examples.row(row as usize)[widest]);
    rows.select_nth_unstable_by(half, |&a, &b| value(a).total_cmp(&value(b)));
    let (left, right) = rows.split_at_mut(half);
    arrange(examples, left);
    arrange(examples, right);
}

impl Neighbors {
    /// The nearest rows with their squared distances; of equally near ones, the earliest.
    #[inline(always)]
    fn nearest(&self, query: &[f32], bounds: &mut Vec<f32>) -> [(f32, u32); K] {
        bounds.clear();
        for boxes in self.boxes.chunks(self.width) {
            let mut sums = [0.0; LANES];
            for feature in 0..query.len() {
                let ([lows, highs], x) = (&boxes[feature], query[feature]);
                for lane in 0..LANES {
                    let (below, above) = (lows[lane] - x, x - highs[lane]);
                    let gap = if below > above { below } else { above };
                    sums[lane] += if gap > 0.0 { gap * gap } else { 0.0 };
                }
            }
            bounds.extend(sums);
        }
        let mut nearest = [(f32::MAX, u32::MAX); K];
        loop {
            // The bits of floats that are not negative ascend with them, and integers have a SIMD minimum.
            let mut least = u32::MAX;
            for bound in &*bounds {
                least = least.min(bound.to_bits());
            }
            let block = bounds.iter().position(|bound| bound.to_bits() == least);
            let Some(block) = block.filter(|&block| bounds[block] <= nearest[K - 1].0) else { return nearest };
            bounds[block] = f32::INFINITY;
            let mut distances = [0.0; LANES];
            let values = &self.blocks[block * self.width..][..query.len()];
            for feature in 0..query.len() {
                for lane in 0..LANES {
                    let gap = values[feature][lane] - query[feature];
                    distances[lane] += gap * gap;
                }
            }
            for lane in 0..LANES.min(self.order.len() - block * LANES) {
                let candidate = (distances[lane], self.order[block * LANES + lane]);
                if candidate < nearest[K - 1] {
                    let place = nearest.iter().take_while(|&&known| known < candidate).count();
                    nearest.copy_within(place..K - 1, place + 1);
                    nearest[place] = candidate;
                }
            }
        }
    }
}

impl Learnt for Neighbors {
    fn score(&self, rows: &[f32], scores: &mut [f64], simd: Level) {
        let mut bounds = Vec::new();
        for (row, scores) in rows.chunks(self.width).zip(scores.chunks_mut(self.weights.len())) {
            let nearest = fearless_simd::dispatch!(simd, _simd => self.nearest(row, &mut bounds));
            for &class in nearest.iter().filter_map(|&(_, row)| self.labels.get(row as usize)) {
                scores[class] += self.weights[class];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_finds_what_trying_every_row_finds() {
        let examples = Examples::blobs(&[700, 401], 3, 2.0, 1);
        let index = train(&examples);
        for query in Examples::blobs(&[50, 50], 3, 4.0, 2).rows() {
            let distance = |row: &[f32]| row.iter().zip(query).map(|(a, b)| (a - b) * (a - b)).sum::<f32>();
            let mut all: Vec<(f32, u32)> = examples.rows().map(distance).zip(0..).collect();
            all.sort_by(|a, b| a.0.total_cmp(&b.0));
            assert_eq!(index.nearest(query, &mut Vec::new()), all[..K]);
        }
    }
}
