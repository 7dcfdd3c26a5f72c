//! Telling a correlation matrix from other symmetric ones.

use crate::base::algebra::Cholesky;

/// How far rounding, even to single precision, may move a weight.
pub const ROUNDING: f64 = 1e-5;

/// Whether a symmetric matrix holds correlations: cells within ±1, and ones on the diagonal.
///
/// Many tools blank the diagonal. Such a matrix must then be positive semidefinite with the ones put back.
pub fn is_correlation(nodes: usize, cells: &[f64]) -> bool {
    let diagonal_is = |value: f64| cells.iter().step_by(nodes + 1).all(|cell| (cell - value).abs() <= ROUNDING);
    cells.iter().all(|cell| cell.abs() <= 1.0 + ROUNDING)
        && (diagonal_is(1.0) || (diagonal_is(0.0) && is_definite(nodes, cells)))
}

/// Tries the first 300 nodes only, with a diagonal raised enough to forgive cells rounded to two decimals.
fn is_definite(nodes: usize, cells: &[f64]) -> bool {
    let size = nodes.min(300);
    let diagonal = 1.0 + 0.007 * (size as f64).sqrt();
    let lower = (0..size).map(|row| [&cells[row * nodes..][..row], &[diagonal]].concat());
    Cholesky::new(lower.collect()).is_definite()
}
