//! Dense vectors and small matrices. Sums run in an order that no instruction set changes.

/// A pivot is raised to this, so that a singular matrix still has a factor.
const LEAST_PIVOT: f64 = 1e-12;
const LANES: usize = 8;

/// The dot product of `a` with the start of `b`.
#[inline(always)]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let b = &b[..a.len()];
    let (a_chunks, b_chunks) = (a.as_chunks::<LANES>().0, b.as_chunks::<LANES>().0);
    let mut sums = [0.0; LANES];
    for chunk in 0..a_chunks.len() {
        for lane in 0..LANES {
            sums[lane] += a_chunks[chunk][lane] * b_chunks[chunk][lane];
        }
    }
    let mut sum = ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
    for index in a_chunks.len() * LANES..a.len() {
        sum += a[index] * b[index];
    }
    sum
}

/// Adds `factor` times `vector` to `sum`.
#[inline(always)]
pub fn add_scaled(sum: &mut [f64], factor: f64, vector: &[f64]) {
    for index in 0..sum.len().min(vector.len()) {
        sum[index] += factor * vector[index];
    }
}

/// Turns scores into shares in proportion to their exponentials, and returns ln Σ exp(score).
#[inline(always)]
pub fn softmax(scores: &mut [f64]) -> f64 {
    let top = scores.iter().copied().fold(f64::MIN, f64::max);
    scores.iter_mut().for_each(|score| *score = (*score - top).exp());
    let total: f64 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
    top + total.ln()
}

/// The factor L of a positive definite matrix L Lᵀ.
pub struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    /// Factors the matrix with these rows, of which only the lower triangle is read.
    #[inline(always)]
    pub fn new(mut rows: Vec<Vec<f64>>) -> Self {
        for i in 0..rows.len() {
            let (done, rest) = rows.split_at_mut(i);
            let row = &mut rest[0];
            for (j, above) in done.iter().enumerate() {
                row[j] = (row[j] - dot(&row[..j], above)) / above[j];
            }
            row[i] = (row[i] - dot(&row[..i], row)).max(LEAST_PIVOT).sqrt();
        }
        Self(rows)
    }

    /// Whether the matrix was indeed positive definite.
    pub fn is_definite(&self) -> bool {
        self.0.iter().enumerate().all(|(i, row)| row[i] > LEAST_PIVOT.sqrt())
    }

    /// The x for which the matrix times x is `right`.
    pub fn solve(&self, mut right: Vec<f64>) -> Vec<f64> {
        for (i, row) in self.0.iter().enumerate() {
            right[i] = (right[i] - dot(&right[..i], row)) / row[i];
        }
        for (i, row) in self.0.iter().enumerate().rev() {
            right[i] /= row[i];
            let factor = -right[i];
            add_scaled(&mut right[..i], factor, row);
        }
        right
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_system_is_solved() {
        let rows = vec![vec![4.0, 12.0, -16.0], vec![12.0, 37.0, -43.0], vec![-16.0, -43.0, 98.0]];
        assert_eq!(Cholesky::new(rows).solve(vec![-20.0, -43.0, 192.0]), [1.0, 2.0, 3.0]);
    }

    #[test]
    fn a_correlation_beyond_one_is_not_definite() {
        let is_definite = |correlation| Cholesky::new(vec![vec![1.0], vec![correlation, 1.0]]).is_definite();
        assert_eq!([0.99, 1.0, -1.01].map(is_definite), [true, false, false]);
    }
}
