//! All eigenvalues and eigenvectors of a dense symmetric matrix: Householder's reduction, then shifted QR steps.

use fearless_simd::dispatch;

use crate::base::algebra::{add_scaled, dot};
use crate::base::context::Stage;
use crate::{Context, Result};

/// The eigenvalues of a symmetric matrix, descending, each with its unit eigenvector.
pub fn eigenpairs(rows: Vec<Vec<f64>>, context: &Context) -> Result<Vec<(f64, Vec<f64>)>> {
    let stage = context.stage("finding the matrix's spectrum", 2 * rows.len());
    let mut pairs: Vec<_> = dispatch!(context.simd(), _simd => {
        let mut form = Tridiagonal::of(rows, &stage, context)?;
        form.diagonalise(&stage, context).map(|()| form.diagonal.into_iter().zip(form.basis).collect())
    })?;
    pairs.sort_by(|a: &(f64, _), b| b.0.total_cmp(&a.0));
    Ok(pairs)
}

/// A matrix in a basis that makes it tridiagonal. `beside[i]` joins places `i` and `i + 1`.
struct Tridiagonal {
    diagonal: Vec<f64>,
    beside: Vec<f64>,
    basis: Vec<Vec<f64>>,
}

impl Tridiagonal {
    #[inline(always)]
    fn of(mut rows: Vec<Vec<f64>>, stage: &Stage, context: &Context) -> Result<Self> {
        let size = rows.len();
        let mut basis = vec![vec![0.0; size]; size];
        (0..size).for_each(|place| basis[place][place] = 1.0);
        let mut beside = vec![0.0; size];
        for place in 0..size {
            context.check()?;
            stage.advance(1);
            let rest = place + 1;
            let mut mirror = rows[place][rest..].to_vec();
            let length = dot(&mirror, &mirror).sqrt();
            if length < 1e-100 {
                continue;
            }
            beside[place] = -length.copysign(mirror[0]);
            mirror[0] -= beside[place];
            // Scaled so that the reflection is I - mirror mirrorᵀ.
            let scale = (length * mirror[0].abs()).sqrt().recip();
            mirror.iter_mut().for_each(|x| *x *= scale);
            let (mut image, mut shadow) = (vec![0.0; size - rest], vec![0.0; size]);
            for (row, &weight) in (rest..size).zip(&mirror) {
                add_scaled(&mut image, weight, &rows[row][rest..]);
                add_scaled(&mut shadow, weight, &basis[row]);
            }
            let along = dot(&image, &mirror);
            add_scaled(&mut image, -along / 2.0, &mirror);
            for (row, (&weight, &imaged)) in (rest..size).zip(mirror.iter().zip(&image)) {
                add_scaled(&mut rows[row][rest..], -weight, &image);
                add_scaled(&mut rows[row][rest..], -imaged, &mirror);
                add_scaled(&mut basis[row], -weight, &shadow);
            }
        }
        Ok(Self { diagonal: (0..size).map(|place| rows[place][place]).collect(), beside, basis })
    }

    #[inline(always)]
    fn diagonalise(&mut self, stage: &Stage, context: &Context) -> Result<()> {
        let negligible = 1e-14 * self.diagonal.iter().chain(&self.beside).fold(0.0, |most, x| x.abs().max(most));
        for last in (1..self.diagonal.len()).rev() {
            while self.beside[last - 1].abs() > negligible {
                context.check()?;
                let first = (0..last).rfind(|&place| self.beside[place].abs() <= negligible).map_or(0, |gap| gap + 1);
                self.qr_step(first, last);
            }
            stage.advance(1);
        }
        Ok(())
    }

    /// Chases a bulge down the block, with Wilkinson's shift, which always converges.
    #[inline(always)]
    fn qr_step(&mut self, first: usize, last: usize) {
        let Self { diagonal, beside, basis } = self;
        let (half, corner) = ((diagonal[last - 1] - diagonal[last]) / 2.0, beside[last - 1]);
        let shift = diagonal[last] - corner * corner / (half + half.hypot(corner).copysign(half));
        let (mut kept, mut bulge) = (diagonal[first] - shift, beside[first]);
        for place in first..last {
            let length = kept.hypot(bulge);
            let (cos, sin) = if length > 0.0 { (kept / length, bulge / length) } else { (1.0, 0.0) };
            if place > first {
                beside[place - 1] = length;
            }
            let (upper, lower, between) = (diagonal[place], diagonal[place + 1], beside[place]);
            let moved = sin * (sin * (lower - upper) + 2.0 * cos * between);
            (diagonal[place], diagonal[place + 1]) = (upper + moved, lower - moved);
            beside[place] = cos * sin * (lower - upper) + (cos * cos - sin * sin) * between;
            (kept, bulge) = (beside[place], sin * beside[place + 1]);
            beside[place + 1] *= cos;
            let (before, after) = basis.split_at_mut(place + 1);
            for (x, y) in before[place].iter_mut().zip(&mut after[0]) {
                (*x, *y) = (cos * *x + sin * *y, cos * *y - sin * *x);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_rebuild_the_matrix_and_match_a_closed_form() {
        let size = 30;
        let cells: [fn(usize, usize) -> f64; 4] =
            [|i, j| (i.min(j) + 1) as f64, |i, j| f64::from(i % 3 == j % 3), |i, j| ((i * j) as f64).sin(), |_, _| 0.0];
        let spectra = cells.map(|cell| {
            let rows = (0..size).map(|i| (0..size).map(|j| cell(i, j)).collect()).collect();
            let pairs = eigenpairs(rows, &Context::default()).unwrap();
            for (i, j) in (0..size).flat_map(|i| (0..size).map(move |j| (i, j))) {
                let rebuilt: f64 = pairs.iter().map(|(value, vector)| value * vector[i] * vector[j]).sum();
                let overlap = dot(&pairs[i].1, &pairs[j].1);
                assert!((rebuilt - cell(i, j)).abs() < 1e-9 && (overlap - f64::from(i == j)).abs() < 1e-9);
            }
            pairs
        });
        for (rank, (value, _)) in spectra[0].iter().enumerate() {
            let angle = (2 * rank + 1) as f64 * std::f64::consts::PI / (4 * size + 2) as f64;
            assert!((value - 0.25 / angle.sin().powi(2)).abs() < 1e-9);
        }
    }
}
