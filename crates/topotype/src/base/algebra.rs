//! Dense vectors, whose sums run in an order that no instruction set changes, and faer's products and Cholesky factor.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt::{factor, inverse};
use faer::linalg::matmul::matmul;
use faer::{Accum, ColMut, Mat, MatMut, MatRef, Par};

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

/// The dot product of each vector in `left` with each in `right`, in a row for each of `left`. Both hold vectors of this
/// `length`, end to end. It runs on one thread; its last bits depend on the processor.
pub(crate) fn dot_products(left: &[f64], right: &[f64], length: usize) -> Vec<f64> {
    let [left, right] = [left, right].map(|all| MatRef::from_column_major_slice(all, length, all.len() / length));
    let mut products = vec![0.0; left.ncols() * right.ncols()];
    let target = MatMut::from_column_major_slice_mut(&mut products, right.ncols(), left.ncols());
    matmul(target, Accum::Replace, right.transpose(), left, 1.0, Par::Seq);
    products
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

/// The factor L of a positive definite matrix L Lᵀ. It is made on one thread; its last bits depend on the processor.
pub struct Cholesky {
    lower: Mat<f64>,
    is_definite: bool,
}

impl Cholesky {
    /// Factors the matrix with these rows, of which only the lower triangle is read.
    pub fn new(rows: Vec<Vec<f64>>) -> Self {
        let size = rows.len();
        let mut lower = Mat::from_fn(size, size, |row, column| if column <= row { rows[row][column] } else { 0.0 });
        let floor = factor::LltRegularization {
            dynamic_regularization_delta: LEAST_PIVOT,
            dynamic_regularization_epsilon: LEAST_PIVOT,
        };
        let mut scratch = MemBuffer::new(factor::cholesky_in_place_scratch::<f64>(size, Par::Seq, Default::default()));
        let scratch = MemStack::new(&mut scratch);
        let factored = factor::cholesky_in_place(lower.as_mut(), floor, Par::Seq, scratch, Default::default());
        Self { lower, is_definite: factored.is_ok_and(|about| about.dynamic_regularization_count == 0) }
    }

    /// Whether the matrix was indeed positive definite.
    pub fn is_definite(&self) -> bool {
        self.is_definite
    }

    /// The x for which the matrix times x is `right`.
    pub fn solve(&self, mut right: Vec<f64>) -> Vec<f64> {
        self.lower.solve_lower_triangular_in_place(ColMut::from_slice_mut(&mut right));
        self.lower.transpose().solve_upper_triangular_in_place(ColMut::from_slice_mut(&mut right));
        right
    }

    /// The rows of the matrix's inverse, each up to the diagonal.
    pub(crate) fn inverse(&self) -> Vec<Vec<f64>> {
        let size = self.lower.nrows();
        let mut inverted = Mat::zeros(size, size);
        let mut scratch = MemBuffer::new(inverse::inverse_scratch::<f64>(size, Par::Seq));
        inverse::inverse(inverted.as_mut(), self.lower.as_ref(), Par::Seq, MemStack::new(&mut scratch));
        (0..size).map(|row| (0..=row).map(|column| inverted[(row, column)]).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_system_is_solved() {
        let rows = vec![vec![4.0, 12.0, -16.0], vec![12.0, 37.0, -43.0], vec![-16.0, -43.0, 98.0]];
        let found = Cholesky::new(rows).solve(vec![-20.0, -43.0, 192.0]);
        assert!(found.iter().zip([1.0, 2.0, 3.0]).all(|(x, wanted)| (x - wanted).abs() < 1e-12), "{found:?}");
    }

    #[test]
    fn an_inverse_matches_its_closed_form() {
        // The inverse of min(i, j) has 2 on its diagonal, but 1 at the end, and -1 beside it.
        let size = 150;
        let inverse = Cholesky::new((1..=size).map(|row| (1..=row).map(f64::from).collect()).collect()).inverse();
        for (i, j) in (0..size as usize).flat_map(|i| (0..=i).map(move |j| (i, j))) {
            let wanted = if i == j { 2.0 - f64::from(i + 1 == size as usize) } else { -f64::from(i == j + 1) };
            assert!((inverse[i][j] - wanted).abs() < 1e-9);
        }
    }

    #[test]
    fn a_correlation_beyond_one_is_not_definite() {
        let is_definite = |correlation| Cholesky::new(vec![vec![1.0], vec![correlation, 1.0]]).is_definite();
        assert_eq!([0.99, 1.0, -1.01].map(is_definite), [true, false, false]);
    }
}
