//! Newton's method for a convex loss of linear scores, with a ridge penalty.
//!
//! Metrics are so collinear that gradient methods take hundreds of passes; this takes about ten. Rows far on the
//! right side have no curvature to speak of and are left out of the Hessian, which changes the steps but not their end.

use super::examples::Examples;
use super::matrix::{Cholesky, add_scaled, dot};
use crate::{Context, Result};

const MOST_STEPS: usize = 100;
const LEAST_CURVATURE: f64 = 1e-4;

/// Where a loss writes its derivatives by the scores: the first, and the lower triangle of the second.
pub(super) struct Slope<'a> {
    pub first: &'a mut [f64],
    pub second: &'a mut [f64],
}

/// The coefficients of each of `scores` scores, the intercept last. `loss` takes a row's scores and its class.
pub(super) fn minimise(
    examples: &Examples,
    scores: usize,
    loss: impl Fn(&mut [f64], usize, Slope<'_>) -> f64,
    context: &Context,
) -> Result<Vec<Vec<f64>>> {
    let (count, width) = (examples.labels().len(), examples.width() + 1);
    let mut problem = Problem {
        rows: examples.rows().flat_map(|row| row.iter().map(|&x| f64::from(x)).chain([1.0])).collect(),
        labels: examples.labels(),
        weights: examples.class_weights(),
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
        for _ in 0..MOST_STEPS {
            let gradient = self.gradient(&point);
            let step = Cholesky::new(self.hessian(context)?).solve(gradient.clone());
            let promise = dot(&gradient, &step);
            if promise < 1e-7 * value {
                add_scaled(&mut point, -1.0, &step);
                break;
            }
            let (start, before, mut length) = (point.clone(), value, 2.0);
            while value > before - 1e-4 * length * promise && length > 1e-9 {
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
        let slopes = self.firsts.chunks_mut(self.scores).zip(self.seconds.chunks_mut(self.scores * self.scores));
        for ((row, &label), (first, second)) in self.rows.chunks(self.width).zip(self.labels).zip(slopes) {
            for (score, line) in scores.iter_mut().zip(point.chunks(self.width)) {
                *score = dot(line, row);
            }
            value += self.weights[label] * loss(&mut scores, label, Slope { first, second });
        }
        value
    }

    #[inline(always)]
    fn gradient(&self, point: &[f64]) -> Vec<f64> {
        let mut gradient = point.to_vec();
        for ((row, &label), firsts) in
            self.rows.chunks(self.width).zip(self.labels).zip(self.firsts.chunks(self.scores))
        {
            for (line, first) in gradient.chunks_mut(self.width).zip(firsts) {
                add_scaled(line, self.weights[label] * first, row);
            }
        }
        gradient
    }

    /// The lower triangle, one block for each pair of scores.
    #[inline(always)]
    fn hessian(&self, context: &Context) -> Result<Vec<Vec<f64>>> {
        const BATCH: usize = 8;
        let (width, size) = (self.width, self.width * self.scores);
        let mut hessian = vec![vec![0.0; size]; size];
        let mut curved: Vec<(f64, &[f64])> = Vec::new();
        for (a, b) in (0..self.scores).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            context.check()?;
            curved.clear();
            let seconds = self.seconds.chunks(self.scores * self.scores);
            for ((row, &label), second) in self.rows.chunks(width).zip(self.labels).zip(seconds) {
                // A row is in or out for a score as a whole, which keeps the matrix positive definite.
                let [own, other, both] =
                    [(a, a), (b, b), (a, b)].map(|(i, j)| self.weights[label] * second[i * self.scores + j]);
                curved.extend((own.min(other) > LEAST_CURVATURE).then_some((both, row)));
            }
            curved.resize(curved.len().next_multiple_of(BATCH), (0.0, &self.rows[..width]));
            for batch in curved.as_chunks::<BATCH>().0 {
                for (i, line) in hessian[a * width..][..width].iter_mut().enumerate() {
                    let needed = if a == b { (i + 1).next_multiple_of(8).min(width) } else { width };
                    let line = &mut line[b * width..][..needed];
                    let factors = batch.map(|(curvature, row)| curvature * row[i]);
                    let rows = batch.map(|(_, row)| &row[..needed]);
                    for j in 0..needed {
                        line[j] += (0..BATCH).map(|k| factors[k] * rows[k][j]).sum::<f64>();
                    }
                }
            }
        }
        (0..size).for_each(|i| hessian[i][i] += 1.0);
        Ok(hessian)
    }
}
