//! Cholesky's factor of a small matrix.
//!
//! Not faer's, whose last bits depend on the processor: searches take their seeds from points, so one seed would give
//! each machine another fit. At these sizes faer is no faster.

use crate::base::algebra::{add_scaled, dot};

/// A pivot is raised to this, so that a singular matrix still has a factor.
const LEAST_PIVOT: f64 = 1e-12;

/// The rows of the lower triangle L of a matrix L Lᵀ.
#[derive(Clone)]
pub struct Factor(Vec<Vec<f64>>);

impl Factor {
    /// Only the lower triangle of the rows is read.
    pub fn of(mut rows: Vec<Vec<f64>>) -> Self {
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

    /// Multiplies by the inverse of L. If the matrix is the values' covariance, they become unrelated and of unit variance.
    pub fn whiten(&self, values: &mut [f64]) {
        for (i, row) in self.0.iter().enumerate() {
            values[i] = (values[i] - dot(&values[..i], row)) / row[i];
        }
    }

    /// The x for which the matrix times x is `right`.
    pub fn solve(&self, mut right: Vec<f64>) -> Vec<f64> {
        self.whiten(&mut right);
        for (i, row) in self.0.iter().enumerate().rev() {
            right[i] /= row[i];
            let known = right[i];
            add_scaled(&mut right[..i], -known, row);
        }
        right
    }
}
