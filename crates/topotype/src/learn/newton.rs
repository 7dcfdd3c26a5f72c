//! Newton's method for a convex loss of linear scores, with a ridge penalty.
//!
//! Metrics are so collinear that gradient methods take hundreds of passes; this takes about ten. The Hessian comes
//! from a sample of the rows, by their share of its trace, which changes the steps but not where they end.

use super::examples::Examples;
use crate::base::algebra::{Cholesky, add_scaled, dot};
use crate::{Context, Result};

const MOST_STEPS: usize = 100;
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

/// The coefficients of each of `scores` scores, the intercept last. `loss` takes a row's scores and its
/// class, and counts `strength` times against the penalty.
pub(super) fn minimise(
    examples: &Examples,
    scores: usize,
    strength: f64,
    loss: impl Fn(&mut [f64], usize, Slope<'_>) -> f64,
    context: &Context,
) -> Result<Vec<Vec<f64>>> {
    let (count, width) = (examples.labels().len(), examples.width() + 1);
    let mut problem = Problem {
        rows: examples.rows().flat_map(|row| row.iter().map(|&x| f64::from(x)).chain([1.0])).collect(),
        labels: examples.labels(),
        weights: examples.class_weights().into_iter().map(|weight| strength * weight).collect(),
        norms: examples.rows().map(|row| 1.0 + row.iter().map(|&x| f64::from(x * x)).sum::<f64>()).collect(),
        width,
        scores,
        firsts: vec![0.0; count * scores],
        seconds: vec![0.0; count * scores * scores],
    };
    let solution = fearless_simd::dispatch!(context.simd(), _simd => problem.solve(&loss, context))?;
    Ok(solution.chunks(width).map(<[f64]>::to_vec).collect())
}

struct Problem<'a> {
    rows: Vec<f64>,
    labels: &'a [usize],
    weights: Vec<f64>,
    /// Each row's squared length.
    norms: Vec<f64>,
    width: usize,
    scores: usize,
    /// Each row's derivatives at the point last evaluated.
    firsts: Vec<f64>,
    seconds: Vec<f64>,
}

impl Problem<'_> {
    #[inline(always)]
    fn solve(&mut self, loss: &impl Fn(&mut [f64], usize, Slope<'_>) -> f64, context: &Context) -> Result<Vec<f64>> {
        let mut point = vec![0.0; self.width * self.scores];
        let mut value = self.evaluate(&point, loss);
        let mut earlier = value;
        for _ in 0..MOST_STEPS {
            let gradient = self.gradient(&point);
            let step = Cholesky::new(self.hessian(context)?).solve(gradient.clone());
            let promise = dot(&gradient, &step);
            if promise < 1e-7 * value {
                add_scaled(&mut point, -1.0, &step);
                break;
            }
            // While classes are still parting, a whole step falls short.
            let first = if promise > 0.2 * value && earlier > 1.5 * value { 2.0 } else { 1.0 };
            let (start, mut length) = (point.clone(), 2.0 * first);
            earlier = value;
            while value > earlier - 1e-4 * length * promise && length > 1e-9 {
                length /= 2.0;
                point.copy_from_slice(&start);
                add_scaled(&mut point, -length, &step);
                value = self.evaluate(&point, loss);
            }
        }
        Ok(point)
    }

    #[inline(always)]
    fn evaluate(&mut self, point: &[f64], loss: &impl Fn(&mut [f64], usize, Slope<'_>) -> f64) -> f64 {
        let (mut value, mut scores) = (dot(point, point) / 2.0, vec![0.0; self.scores]);
        let (width, count) = (self.width, self.scores);
        for (index, &label) in self.labels.iter().enumerate() {
            for score in 0..count {
                scores[score] = dot(&self.rows[index * width..][..width], &point[score * width..]);
            }
            let first = &mut self.firsts[index * count..][..count];
            let second = &mut self.seconds[index * count * count..][..count * count];
            value += self.weights[label] * loss(&mut scores, label, Slope { first, second });
        }
        value
    }

    #[inline(always)]
    fn gradient(&self, point: &[f64]) -> Vec<f64> {
        let (mut gradient, width) = (point.to_vec(), self.width);
        for (index, &label) in self.labels.iter().enumerate() {
            for score in 0..self.scores {
                let factor = self.weights[label] * self.firsts[index * self.scores + score];
                add_scaled(&mut gradient[score * width..][..width], factor, &self.rows[index * width..][..width]);
            }
        }
        gradient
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
            let chance = if traces[index] >= step { 1.0 } else { traces[index] / step };
            owed += chance;
            if owed >= 1.0 {
                sample.push((index, self.weights[self.labels[index]] / chance));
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
