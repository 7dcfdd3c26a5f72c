//! A true correlation matrix from one whose signs were estimated.
//!
//! Wrong signs spread the spectrum to both sides, as a random symmetric matrix's is, where true correlations of the same
//! size lie in few dimensions. Those dimensions are what clusters their absolute values.

use super::eigen::eigenpairs;
use crate::base::algebra::add_scaled;
use crate::{Context, Result};

/// The correlations' variance is raised by this factor. Without it, noise is about a standard deviation more clustered
/// than its null (`python benches/nulls.py forms`).
const MARGIN: f64 = 1.2;
const HALVINGS: usize = 40;

/// Keeps the eigenvectors, and lowers all eigenvalues alike, none below zero, until those that are left give the entries
/// their variance again. Returns how many times larger the entries are meant to be.
pub fn concentrate(nodes: usize, entries: &mut [f64], context: &Context) -> Result<f64> {
    let rows = entries.chunks(nodes).enumerate().map(|(place, row)| row[place..].to_vec()).collect();
    let (pairs, size) = (eigenpairs(rows, context)?, nodes as f64);
    let wanted = size + MARGIN * (entries.iter().map(|entry| entry * entry).sum::<f64>() - size);
    // The summed squares of the eigenvalues' excesses over a level, once those add up to the trace.
    let squares = |level: f64| {
        let excesses = || pairs.iter().map(|(value, _)| (value - level).max(0.0));
        excesses().map(|excess| excess * excess).sum::<f64>() * (size / excesses().sum::<f64>()).powi(2)
    };
    let (mut low, mut high) = (pairs[pairs.len() - 1].0.min(0.0), pairs[pairs.len().min(3) - 1].0.max(0.0));
    for _ in 0..HALVINGS {
        let middle = low.midpoint(high);
        *(if squares(middle) > wanted { &mut high } else { &mut low }) = middle;
    }
    for (node, row) in entries.chunks_mut(nodes).enumerate() {
        context.check()?;
        row.fill(0.0);
        for (value, vector) in pairs.iter().take_while(|(value, _)| *value > low) {
            add_scaled(row, (value - low) * vector[node], vector);
        }
    }
    let lengths: Vec<f64> =
        entries.iter().step_by(nodes + 1).map(|square| square.max(f64::MIN_POSITIVE).sqrt()).collect();
    for (row, length) in entries.chunks_mut(nodes).zip(&lengths) {
        row.iter_mut().zip(&lengths).for_each(|(entry, other)| *entry /= length * other);
    }
    Ok(MARGIN.sqrt())
}
