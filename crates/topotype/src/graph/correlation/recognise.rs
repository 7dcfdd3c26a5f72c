//! Telling a correlation matrix from other symmetric ones, and naming its form.

use super::sample::Sample;
use super::{Correlation, Loss, Scale, Square};

/// How far rounding or a tiny asymmetry may move a correlation from 1.
const TOLERANCE: f64 = 1e-3;
/// Fisher's z of 0.995, beyond any correlation of two different series, and that of the last double below 1.
const LARGEST_Z: f64 = 3.0;
const Z_OF_ONE: f64 = 18.8;
/// Whole numbers up to this are ratings or counts. Correlations in percent reach further.
const LARGEST_RATING: f64 = 20.0;
/// With fewer nodes there are too few triples to show transitivity.
const FEW_NODES: usize = 20;

/// What a matrix has on its diagonal.
#[derive(Clone, Copy, PartialEq)]
enum Diagonal {
    /// Ones, and nothing off the diagonal is larger.
    Ones,
    /// Fisher's z of 1: infinite, or the few values that rounding or clipping leave of that.
    Infinite,
    /// Positive numbers that bound their rows, as variances do.
    Variances,
    /// Zeros, or nothing; or ones beside larger weights.
    Blank,
    /// Anything else, which no correlation matrix has.
    Other,
}

impl Diagonal {
    fn of(square: &Square, largest: f64) -> Self {
        let diagonal = &square.diagonal;
        let all_near = |value: f64, reach: f64| diagonal.iter().all(|cell| (cell - value).abs() <= reach);
        let mut levels = diagonal.clone();
        levels.sort_by(f64::total_cmp);
        levels.dedup();
        let is_clipped_z = |level: &f64| (LARGEST_Z.min(2.0 * largest).max(2.0)..Z_OF_ONE).contains(level);
        let is_bounded =
            |([u, v], cell): ([usize; 2], f64)| cell * cell <= (1.0 + TOLERANCE) * diagonal[u] * diagonal[v];
        if all_near(1.0, TOLERANCE) {
            if largest <= 1.0 + TOLERANCE { Self::Ones } else { Self::Blank }
        } else if all_near(0.0, TOLERANCE * largest) {
            Self::Blank
        } else if levels.contains(&f64::INFINITY)
            || (largest < LARGEST_Z && levels.len() <= 3 && levels.iter().all(is_clipped_z))
        {
            Self::Infinite
        } else if levels[0] > 0.0 && square.pairs().all(is_bounded) {
            Self::Variances
        } else {
            Self::Other
        }
    }
}

/// What is known of a matrix that may hold correlations.
struct Evidence {
    diagonal: Diagonal,
    sample: Sample,
    nodes: usize,
    /// The size of the largest finite weight.
    largest: f64,
    whole_numbers: bool,
}

impl Correlation {
    /// The matrix's form, if it holds correlations or is `declared` to.
    pub(in crate::graph) fn of(square: &Square, declared: bool) -> Option<Self> {
        let finite = || square.cells.iter().filter(|cell| cell.is_finite());
        let largest = finite().fold(0.0, |most, cell| cell.abs().max(most));
        let diagonal = Diagonal::of(square, largest);
        let evidence = Evidence {
            diagonal,
            sample: Sample::of(square, diagonal == Diagonal::Variances),
            nodes: square.members.len(),
            largest,
            whole_numbers: finite().all(|cell| cell.fract() == 0.0),
        };
        if !declared && evidence.rules_out() {
            return None;
        }
        let loss = evidence.sample.loss();
        let scale = evidence.scale(loss, square.cells.iter().any(|cell| cell.is_infinite()));
        (declared || evidence.convinces(scale)).then(|| Self {
            scale,
            loss,
            members: square.members.clone(),
            diagonal: square.diagonal.clone(),
            empty_rows: square.empty_rows,
            one_triangle: square.one_triangle,
            evened_out: square.evened_out,
        })
    }
}

impl Evidence {
    /// The quick signs of an ordinary weighted network.
    fn rules_out(&self) -> bool {
        let Self { diagonal, sample, largest, .. } = self;
        let has_gap = !sample.is_complete() && !sample.reaches_zero();
        match (diagonal, sample.signs()) {
            (Diagonal::Other, _) => true,
            (Diagonal::Ones, [negative, _]) => {
                !sample.is_complete() && (self.nodes < FEW_NODES || (has_gap && !negative))
            }
            (_, [_, false]) => true,
            (_, [true, true]) => self.whole_numbers && *largest <= LARGEST_RATING,
            _ if self.whole_numbers || has_gap || sample.has_heavy_tail() => true,
            (Diagonal::Variances, _) => false,
            // Weights that reach exactly 1 were divided by the largest.
            _ => *largest == 1.0 || *largest >= LARGEST_Z,
        }
    }

    fn scale(&self, loss: Option<Loss>, has_infinite_weight: bool) -> Scale {
        let (sample, may_be_plain) = (&self.sample, self.largest <= 1.0 + TOLERANCE && !has_infinite_weight);
        let only_z_fits =
            || loss.is_none() && !sample.is_definite(Scale::Plain) && sample.is_definite(Scale::Fisher(1.0));
        match self.diagonal {
            Diagonal::Ones if may_be_plain => Scale::Plain,
            Diagonal::Variances => Scale::Covariance,
            Diagonal::Blank | Diagonal::Other if may_be_plain && !only_z_fits() => Scale::Plain,
            _ if loss.is_none() => Scale::Fisher(sample.least_factor(self.largest)),
            // What was lost leaves the matrix indefinite on any scale, so the largest weight is taken for a z of 1.
            _ => Scale::Fisher(if self.largest < LARGEST_Z { 1.0 } else { self.largest }),
        }
    }

    /// Whether weights that were not ruled out are correlations on this scale.
    fn convinces(&self, scale: Scale) -> bool {
        let sample = &self.sample;
        // An estimated factor makes any matrix definite.
        let is_scaled = matches!(scale, Scale::Fisher(factor) if factor != 1.0);
        let definite = || !is_scaled && sample.is_complete() && sample.is_definite(scale);
        let transitive = || sample.is_transitive(scale);
        match (self.diagonal, sample.signs()[0]) {
            (Diagonal::Ones, _) => true,
            (Diagonal::Variances, true) => definite() || transitive(),
            (_, true) => definite() || (transitive() && (sample.is_complete() || !is_scaled)),
            (_, false) if self.nodes < FEW_NODES => scale == Scale::Plain && definite(),
            (_, false) => transitive() && (sample.reaches_zero() || definite()),
        }
    }
}
