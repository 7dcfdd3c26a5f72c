//! What a few hundred of a matrix's nodes say about it.

use super::{Loss, Scale, Square};
use crate::base::algebra::{Cholesky, dot};
use crate::base::stats;
use crate::graph::network::NEARLY_COMPLETE;

/// The most nodes that are looked at, since the cost grows with their cube.
const MOST_NODES: usize = 300;
/// How far below zero single precision may push an eigenvalue.
const SLACK: f64 = 1e-3;
/// Rounding to a step moves an eigenvalue by up to 2 √(nodes / 12) steps. This is a fifth more.
const ROUNDING_REACH: f64 = 0.7;
/// A transitivity of this many standard errors is beyond independent weights.
const TRANSITIVE: f64 = 3.0;
/// The mean weight over the root mean square is 0.8 for a normal variable's size, and under 0.4 for streamlines.
const HEAVY_TAIL: f64 = 0.5;
/// The lowest quarter of the weights averages half its upper end if they are spread evenly down to zero.
const EVEN_TO_ZERO: std::ops::Range<f64> = 0.35..0.65;
/// The share of the pairs that may be missing for no one reason.
const STRAY_ZEROS: f64 = 0.002;

/// The weights among evenly spaced nodes.
pub struct Sample {
    size: usize,
    /// Row by row, with zeros on the diagonal.
    cells: Vec<f64>,
    /// The finite weights of the pairs that have one, ascending.
    weights: Vec<f64>,
    /// What the weights were rounded to; 0 if they were not.
    step: f64,
}

impl Sample {
    /// With `standardised`, each cell is divided by the roots of its two diagonal cells.
    pub fn of(square: &Square, standardised: bool) -> Self {
        let nodes = square.members.len();
        let size = nodes.min(MOST_NODES);
        let chosen = || (0..size).map(move |place| place * nodes / size);
        let unit = |node: usize| if standardised { square.diagonal[node].sqrt() } else { 1.0 };
        let stored = || chosen().flat_map(|u| chosen().map(move |v| (square.cells[u * nodes + v], u, v)));
        let cells: Vec<f64> = stored().map(|(cell, u, v)| cell / (unit(u) * unit(v))).collect();
        let lower = (0..size).flat_map(|row| &cells[row * size..][..row]).copied();
        let mut weights: Vec<f64> = lower.filter(|&cell| cell != 0.0 && cell.is_finite()).collect();
        weights.sort_by(f64::total_cmp);
        let divides = |step: &f64| {
            let mut steps = stored().map(|(cell, ..)| cell / step).filter(|steps| steps.is_finite());
            steps.all(|steps| (steps - steps.round()).abs() < 1e-3 * steps.abs().min(1.0) + f64::MIN_POSITIVE)
        };
        let step = [1.0, 0.1, 0.01, 1e-3, 1e-4].into_iter().find(divides).unwrap_or(0.0);
        Self { size, cells, weights, step: step / chosen().map(unit).fold(f64::MAX, f64::min).powi(2) }
    }

    fn pair_count(&self) -> f64 {
        (self.size * (self.size - 1) / 2) as f64
    }

    /// Whether nearly every pair has a weight.
    pub fn is_complete(&self) -> bool {
        self.weights.len() as f64 >= NEARLY_COMPLETE * self.pair_count()
    }

    /// Whether there are negative weights, and whether there are positive ones.
    pub fn signs(&self) -> [bool; 2] {
        [self.weights.first().is_some_and(|&least| least < 0.0), self.weights.last().is_some_and(|&most| most > 0.0)]
    }

    /// What the weights would have lost, if they are correlations.
    pub fn loss(&self) -> Option<Loss> {
        if self.signs()[0] {
            return (!self.is_complete()).then_some(Loss::Weak);
        }
        // Rounding makes fewer zeros than it makes of the next value up.
        let rounded = self.weights.partition_point(|&weight| weight <= self.step * 1.5) as f64;
        if self.pair_count() - self.weights.len() as f64 > rounded + STRAY_ZEROS * self.pair_count() {
            return Some(Loss::Negatives);
        }
        self.reaches_zero().then_some(Loss::Signs)
    }

    /// Whether positive weights are spread evenly down to zero, as those cut or folded there are. Counts have a gap.
    pub fn reaches_zero(&self) -> bool {
        const FEWEST_WEIGHTS: usize = 10;
        let lowest = &self.weights[..self.weights.len() / 4];
        lowest.len() >= FEWEST_WEIGHTS
            && EVEN_TO_ZERO.contains(&((stats::mean(lowest) - self.step / 2.0) / lowest[lowest.len() - 1]))
    }

    /// Whether a few positive weights dwarf the rest, as with flows, counts and streamlines.
    pub fn has_heavy_tail(&self) -> bool {
        let mean = stats::mean(&self.weights);
        mean < HEAVY_TAIL * mean.hypot(stats::std(&self.weights))
    }

    /// Whether the weights on this scale make a positive semidefinite matrix with ones on the diagonal.
    pub fn is_definite(&self, scale: Scale) -> bool {
        let diagonal = 1.0 + SLACK + ROUNDING_REACH * scale.correlation(self.step) * (self.size as f64).sqrt();
        let row = |row: usize| {
            let before = self.cells[row * self.size..][..row].iter();
            before.map(|&cell| scale.correlation(cell)).chain([diagonal]).collect()
        };
        Cholesky::new((0..self.size).map(row).collect()).is_definite()
    }

    /// The least factor of Fisher's z, from 1 up, that makes the matrix definite.
    pub fn least_factor(&self, largest: f64) -> f64 {
        const HALVINGS: usize = 14;
        if self.is_definite(Scale::Fisher(1.0)) {
            return 1.0;
        }
        let (mut low, mut high) = (1.0, (largest * self.size as f64).max(2.0));
        for _ in 0..HALVINGS {
            let middle = (low * high).sqrt();
            *(if self.is_definite(Scale::Fisher(middle)) { &mut high } else { &mut low }) = middle;
        }
        high
    }

    /// Whether two strong pairs of a triple make the third strong, as in any correlations, even those of noise.
    pub fn is_transitive(&self, scale: Scale) -> bool {
        let lower = |row: usize| self.cells[row * self.size..][..row].iter().map(|&cell| scale.correlation(cell));
        let all: Vec<f64> = (0..self.size).flat_map(lower).collect();
        let (mean, std) = (stats::mean(&all), stats::std(&all));
        let rows: Vec<Vec<f64>> = (0..self.size).map(|row| lower(row).map(|r| (r - mean) / std).collect()).collect();
        let through = |row: &Vec<f64>| row.iter().zip(&rows).map(|(r, other)| r * dot(other, row)).sum::<f64>();
        let triples = self.pair_count() * (self.size - 2) as f64 / 3.0;
        rows.iter().map(through).sum::<f64>() > TRANSITIVE * triples.sqrt()
    }
}
