//! Newton's method for a convex loss of linear scores, with a ridge penalty.
//!
//! Metrics are so collinear that gradient methods take hundreds of passes; this takes about ten. The Hessian comes
//! from a sample of the rows, by their share of its trace, which changes the steps but not where they end.

use super::examples::{Examples, widen};
use topotype::internal::algebra::{Cholesky, add_scaled, dot};
use topotype::{Context, Result};

const MOST_STEPS: usize = 100;
/// The search ends when a step promises to save less than this share of the loss.
const TOLERANCE: f64 = 1e-7;
/// A row with less curvature is left out of the Hessian.
const LEAST_CURVATURE: f64 = 1e-4;
/// About how many rows the Hessian is estimated from, for each feature.
const SAMPLED: usize = 16;
const LANES: usize = 8;
const BATCH: usize = 8;

/// Where a loss writes its derivatives by the scores: the first, and the lower triangle of the second.
pub(super) struct Slope<'a> {
    pub first: &'a mut [f64],
    pub second: &'a mut [f64],
}

/// Takes a row's scores and its class, and gives its loss and slope.
pub(super) trait Loss: Fn(&mut [f64], usize, Slope<'_>) -> f64 {}
impl<F: Fn(&mut [f64], usize, Slope<'_>) -> f64> Loss for F {}

/// The coefficients of each of `scores` scores, the intercept last. The loss counts `strength` times against the
/// penalty.
pub(super) fn minimise(
    examples: &Examples,
    scores: usize,
    strength: f64,
    loss: impl Loss,
    context: &Context,
) -> Result<Vec<Vec<f64>>> {
    let solution = fearless_simd::dispatch!(context.simd(), _simd => {
        Problem::new(examples, scores, strength).solve(&loss, context)
    })?;
    Ok(solution.chunks(examples.width() + 1).map(<[f64]>::to_vec).collect())
}

struct Problem<'a> {
    /// Each row's features, and then a 1.
    rows: Vec<f64>,
    labels: &'a [usize],
    weights: Vec<f64>,
    /// Each row's squared length.
    norms: Vec<f64>,
    width: usize,
    scores: usize,
    /// The gradient, and each row's second derivatives, at the point last evaluated.
    gradient: Vec<f64>,
    seconds: Vec<f64>,
}

impl<'a> Problem<'a> {
    #[inline(always)]
    fn new(examples: &'a Examples, scores: usize, strength: f64) -> Self {
        let (labels, width) = (examples.labels(), examples.width() + 1);
        let (mut rows, mut norms) = (vec![1.0; labels.len() * width], vec![0.0; labels.len()]);
        for index in 0..labels.len() {
            let row = &mut rows[index * width..][..width];
            widen(examples.row(index), row);
            norms[index] = dot(row, row);
        }
        let weights = examples.class_weights().into_iter().map(|weight| strength * weight).collect();
        let (gradient, seconds) = (vec![0.0; width * scores], vec![0.0; labels.len() * scores * scores]);
        Self { rows, labels, weights, norms, width, scores, gradient, seconds }
    }

    #[inline(always)]
    fn solve(&mut self, loss: &impl Loss, context: &Context) -> Result<Vec<f64>> {
        let mut point = vec![0.0; self.width * self.scores];
        let mut value = self.evaluate(&point, loss);
        let mut earlier = value;
        for _ in 0..MOST_STEPS {
            let step = Cholesky::new(self.hessian(context)?).solve(self.gradient.clone());
            let promise = dot(&self.gradient, &step);
            if promise < TOLERANCE * value {
                add_scaled(&mut point, -1.0, &step);
                break;
            }
            // While classes are still parting, a whole step falls short.
            let parting = promise > 0.2 * value && earlier > 1.5 * value;
            let (start, mut length) = (point.clone(), if parting { 2.0 } else { 1.0 });
            earlier = value;
            // Armijo's rule: halve the step until it keeps a little of its promise.
            loop {
                point.copy_from_slice(&start);
                add_scaled(&mut point, -length, &step);
                value = self.evaluate(&point, loss);
                if value <= earlier - 1e-4 * length * promise || length <= 1e-9 {
                    break;
                }
                length /= 2.0;
            }
        }
        Ok(point)
    }

    /// The penalised loss at a point. The same pass over the rows keeps its derivatives.
    #[inline(always)]
    fn evaluate(&mut self, point: &[f64], loss: &impl Loss) -> f64 {
        const BLOCK: usize = 32;
        let (width, count) = (self.width, self.scores);
        let (mut scores, mut firsts) = (vec![0.0; BLOCK * count], vec![0.0; BLOCK * count]);
        let mut value = dot(point, point) / 2.0;
        self.gradient.copy_from_slice(point);
        // Each loop takes a block of rows in the nearest cache, so that one row's work overlaps the next's.
        for start in (0..self.labels.len()).step_by(BLOCK) {
            let (rows, labels) =
                (&self.rows[start * width..], &self.labels[start..self.labels.len().min(start + BLOCK)]);
            for row in 0..labels.len() {
                for score in 0..count {
                    scores[row * count + score] = dot(&rows[row * width..][..width], &point[score * width..]);
                }
            }
            for row in 0..labels.len() {
                let first = &mut firsts[row * count..][..count];
                let second = &mut self.seconds[(start + row) * count * count..][..count * count];
                let slope = Slope { first, second };
                value += self.weights[labels[row]] * loss(&mut scores[row * count..][..count], labels[row], slope);
            }
            for row in 0..labels.len() {
                for score in 0..count {
                    let factor = self.weights[labels[row]] * firsts[row * count + score];
                    add_scaled(&mut self.gradient[score * width..][..width], factor, &rows[row * width..][..width]);
                }
            }
        }
        value
    }

    /// Rows with the weights that make them stand for all. A row with little curvature stands for several.
    #[inline(always)]
    fn sample(&self) -> Vec<(usize, f64)> {
        let mut traces = vec![0.0; self.labels.len()];
        for index in 0..traces.len() {
            for score in 0..self.scores {
                traces[index] += self.seconds[(index * self.scores + score) * self.scores + score];
            }
            traces[index] *= self.weights[self.labels[index]] * self.norms[index];
        }
        let wanted = (SAMPLED * self.width).max(1000) as f64;
        // Rows that are sure to be taken leave their share of the sample to the rest.
        let mut step = traces.iter().sum::<f64>() / wanted;
        for _ in 0..3 {
            step = traces.iter().map(|trace| trace.min(step)).sum::<f64>() / wanted;
        }
        let (mut sample, mut owed) = (Vec::new(), 0.5);
        for index in 0..traces.len() {
            let probability = if traces[index] >= step { 1.0 } else { traces[index] / step };
            owed += probability;
            if owed >= 1.0 {
                sample.push((index, self.weights[self.labels[index]] / probability));
                owed -= 1.0;
            }
        }
        sample
    }

    /// The lower triangle, one block for each pair of scores.
    #[inline(always)]
    fn hessian(&self, context: &Context) -> Result<Vec<Vec<f64>>> {
        let (width, size, scores) = (self.width, self.width * self.scores, self.scores);
        let (mut hessian, sample) = (vec![vec![0.0; size]; size], self.sample());
        let mut block = vec![[0.0; LANES]; width * width.div_ceil(LANES)];
        for (a, b) in (0..scores).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            context.check()?;
            let mut batch = Batch::new(width);
            block.fill([0.0; LANES]);
            for &(index, weight) in &sample {
                let second = &self.seconds[index * scores * scores..];
                // A row is in or out for a score as a whole, which keeps the matrix positive definite.
                if weight * second[a * scores + a].min(second[b * scores + b]) > LEAST_CURVATURE {
                    batch.push(weight * second[a * scores + b], &self.rows[index * width..][..width], &mut block);
                }
            }
            batch.flush(&mut block);
            for (i, line) in block.chunks(width.div_ceil(LANES)).enumerate() {
                for (j, &sum) in line.as_flattened()[..=i].iter().enumerate() {
                    (hessian[a * width + i][b * width + j], hessian[a * width + j][b * width + i]) = (sum, sum);
                }
            }
        }
        (0..size).for_each(|i| hessian[i][i] += 1.0);
        Ok(hessian)
    }
}

/// Rows whose weighted outer products are added together, so that each sum is loaded once for them all.
struct Batch {
    width: usize,
    count: usize,
    /// For each run of features, its values in each row.
    runs: Vec<[[f64; LANES]; BATCH]>,
    weights: [f64; BATCH],
}

impl Batch {
    fn new(width: usize) -> Self {
        Self { width, count: 0, runs: vec![[[0.0; LANES]; BATCH]; width.div_ceil(LANES)], weights: [0.0; BATCH] }
    }

    #[inline(always)]
    fn push(&mut self, weight: f64, row: &[f64], sums: &mut [[f64; LANES]]) {
        let (whole, rest) = row.as_chunks::<LANES>();
        for run in 0..whole.len() {
            self.runs[run][self.count] = whole[run];
        }
        if !rest.is_empty() {
            self.runs[whole.len()][self.count][..rest.len()].copy_from_slice(rest);
        }
        self.weights[self.count] = weight;
        self.count += 1;
        if self.count == BATCH {
            self.flush(sums);
        }
    }

    /// Adds the products to the lower triangle of `sums`, whose lines are padded to whole runs.
    #[inline(always)]
    fn flush(&mut self, sums: &mut [[f64; LANES]]) {
        let mut factors = [[0.0; LANES]; BATCH];
        for i in 0..self.width {
            if i % LANES == 0 {
                for row in 0..BATCH {
                    for lane in 0..LANES {
                        factors[row][lane] = self.weights[row] * self.runs[i / LANES][row][lane];
                    }
                }
            }
            for run in 0..=i / LANES {
                let (mut sum, values) = (sums[i * self.runs.len() + run], &self.runs[run]);
                for row in 0..BATCH {
                    for lane in 0..LANES {
                        sum[lane] += factors[row][i % LANES] * values[row][lane];
                    }
                }
                sums[i * self.runs.len() + run] = sum;
            }
        }
        (self.count, self.weights) = (0, [0.0; BATCH]);
    }
}
