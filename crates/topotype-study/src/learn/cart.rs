//! One decision tree, grown until its leaves are pure, by the split of least Gini impurity.
//!
//! Each feature is sorted once, and a split keeps both sides in order, so no node sorts.

use super::examples::Examples;
use super::tree::{Forest, Tree, partition};
use topotype::{Context, Result};

struct Split {
    purity: f64,
    feature: usize,
    /// How many of the node's rows go left.
    left: usize,
}

pub(super) fn train(examples: &Examples, context: &Context) -> Result<Forest> {
    let (labels, weights) = (examples.labels(), examples.class_weights());
    let mut columns = context.map(0..examples.width(), |feature| Ok(examples.sorted_by(feature)))?;
    let (mut spare, mut goes_left) = (columns[0].clone(), vec![false; labels.len()]);
    let (mut tree, mut buds) = (Tree::new(examples.classes()), vec![(0, 0..labels.len())]);
    while let Some((node, span)) = buds.pop() {
        context.check()?;
        let mut totals = vec![0.0; examples.classes()];
        columns[0][span.clone()].iter().map(|&(_, row)| labels[row as usize]).for_each(|c| totals[c] += weights[c]);
        let mut best = Split { purity: 0.0, feature: 0, left: 0 };
        if totals.iter().filter(|&&total| total > 0.0).count() > 1 {
            for (feature, column) in columns.iter().enumerate() {
                best.improve(feature, &column[span.clone()], labels, &weights, &totals);
            }
        }
        if best.left == 0 {
            tree.settle(node, totals.into_iter());
            continue;
        }
        let column = &columns[best.feature][span.clone()];
        let (below, above) = (column[best.left - 1].0, column[best.left].0);
        let between = below.midpoint(above);
        column.iter().enumerate().for_each(|(place, &(_, row))| goes_left[row as usize] = place < best.left);
        for column in &mut columns {
            partition(&mut column[span.clone()], &mut spare, |_, (_, row)| goes_left[row as usize]);
        }
        let left = tree.split(node, best.feature, if between < above { between } else { below });
        buds.extend([(left + 1, span.start + best.left..span.end), (left, span.start..span.start + best.left)]);
    }
    Ok(Forest { width: examples.width(), trees: vec![tree] })
}

impl Split {
    /// Takes this feature's best split if it is purer: Σ w²/Σ w on each side, over the classes' weights w.
    fn improve(&mut self, feature: usize, column: &[(f32, u32)], labels: &[usize], weights: &[f64], totals: &[f64]) {
        let mut lefts = vec![0.0; totals.len()];
        let (mut left_sum, mut right_sum) = (0.0, totals.iter().sum::<f64>());
        let (mut left_squares, mut right_squares) = (0.0, totals.iter().map(|total| total * total).sum::<f64>());
        for (place, pair) in column.windows(2).enumerate() {
            let class = labels[pair[0].1 as usize];
            let weight = weights[class];
            left_squares += weight * (2.0 * lefts[class] + weight);
            right_squares -= weight * (2.0 * (totals[class] - lefts[class]) - weight);
            lefts[class] += weight;
            (left_sum, right_sum) = (left_sum + weight, right_sum - weight);
            let (above, below) = (left_squares * right_sum + right_squares * left_sum, left_sum * right_sum);
            if above > self.purity * below && pair[0].0 < pair[1].0 {
                // The margin lets the first of equal splits win, whatever the rounding.
                *self = Self { purity: above / below * (1.0 + 1e-12), feature, left: place + 1 };
            }
        }
    }
}
