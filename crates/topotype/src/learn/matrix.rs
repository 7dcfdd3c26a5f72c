//! The little dense algebra that the classifiers need. Sums run in an order that no instruction set changes.

const LANES: usize = 8;

#[inline(always)]
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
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
pub(super) fn add_scaled(sum: &mut [f64], factor: f64, vector: &[f64]) {
    for index in 0..sum.len().min(vector.len()) {
        sum[index] += factor * vector[index];
    }
}

/// The factor L of a positive definite matrix L Lᵀ.
pub(super) struct Cholesky(Vec<Vec<f64>>);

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
            row[i] = (row[i] - dot(&row[..i], row)).max(1e-12).sqrt();
        }
        Self(rows)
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
}
