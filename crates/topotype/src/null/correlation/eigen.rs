//! The eigenvalues and eigenvectors of a dense symmetric matrix, by shifted QR steps on its [`Reduction`].

use fearless_simd::dispatch;

use super::reduction::Reduction;
use crate::base::context::Stage;
use crate::{Context, Result};

/// Rotations act on this many coordinates of all eigenvectors at a time, which stay in cache.
const PANEL: usize = 32;
/// How many rotations are gathered before they are applied.
const ROTATIONS: usize = 1 << 16;
/// How many eigenvectors are restored together.
const GROUP: usize = 16;

/// Some coordinates of each eigenvector of the tridiagonal matrix.
type Panel = Vec<[f64; PANEL]>;

/// A rotation of an eigenvector and the next: its place, the cosine and the sine.
type Rotation = (usize, f64, f64);

/// The eigenvalues of a symmetric matrix, descending, each with its unit eigenvector; negligible ones may be left out.
///
/// Each row is given from the diagonal on.
pub fn eigenpairs(rows: Vec<Vec<f64>>, context: &Context) -> Result<Vec<(f64, Vec<f64>)>> {
    let size = rows.len();
    let (stage, context) =
        (context.stage("finding the matrix's spectrum", 3 * size), &context.sized_for(size * size * 8));
    let mut form = dispatch!(context.simd(), _simd => Reduction::of(rows, &stage, context))?;
    let (panels, rank) = (diagonalise(&mut form, &stage, context)?, form.diagonal.len());
    stage.advance(2 * (size - rank));
    let padded = |place: usize| {
        let coordinates = panels.iter().flat_map(|panel| panel[place]).chain(std::iter::repeat(0.0));
        coordinates.take(size).collect::<Vec<_>>()
    };
    let mut vectors: Vec<_> = (0..rank).map(padded).collect();
    drop(panels);
    context.map(vectors.chunks_mut(GROUP), |group| {
        dispatch!(context.simd(), _simd => form.restore(group));
        stage.advance(group.len());
        Ok(())
    })?;
    let mut pairs: Vec<_> = form.diagonal.into_iter().zip(vectors).collect();
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(pairs)
}

/// Leaves the eigenvalues on the diagonal, and returns the eigenvectors.
fn diagonalise(form: &mut Reduction, stage: &Stage, context: &Context) -> Result<Vec<Panel>> {
    let size = form.diagonal.len();
    let (mut panels, mut rotations) = (vec![vec![[0.0; PANEL]; size]; size.div_ceil(PANEL)], Vec::new());
    (0..size).for_each(|place| panels[place / PANEL][place][place % PANEL] = 1.0);
    let negligible = 1e-14 * form.diagonal.iter().chain(&form.beside).fold(0.0, |most, x| x.abs().max(most));
    for last in (1..size).rev() {
        while form.beside[last - 1].abs() > negligible {
            let first = (0..last).rfind(|&place| form.beside[place].abs() <= negligible).map_or(0, |gap| gap + 1);
            qr_step(form, first, last, &mut rotations);
        }
        if rotations.len() >= ROTATIONS || last == 1 {
            context.map(&mut panels, |panel| {
                dispatch!(context.simd(), _simd => rotate(panel, &rotations));
                Ok(())
            })?;
            rotations.clear();
        }
        stage.advance(1);
    }
    Ok(panels)
}

#[inline(always)]
fn rotate(panel: &mut Panel, rotations: &[Rotation]) {
    for &(place, cos, sin) in rotations {
        let (mut upper, mut lower) = (panel[place], panel[place + 1]);
        for lane in 0..PANEL {
            (upper[lane], lower[lane]) = (cos * upper[lane] + sin * lower[lane], cos * lower[lane] - sin * upper[lane]);
        }
        (panel[place], panel[place + 1]) = (upper, lower);
    }
}

/// Chases a bulge down the block, with Wilkinson's shift, which always converges.
fn qr_step(
    Reduction { diagonal, beside, .. }: &mut Reduction,
    first: usize,
    last: usize,
    rotations: &mut Vec<Rotation>,
) {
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
        rotations.push((place, cos, sin));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::algebra::dot;

    #[test]
    fn pairs_rebuild_the_matrix_and_match_a_closed_form() {
        let size = 100;
        let entries: [fn(usize, usize) -> f64; 5] = [
            |i, j| (i.min(j) + 1) as f64,
            |i, j| f64::from(i % 3 == j % 3),
            |i, j| (1..20).map(|wave| ((wave * i * i) as f64).sin() * ((wave * j * j) as f64).sin()).sum(),
            |i, j| ((i * j) as f64).sin(),
            |_, _| 0.0,
        ];
        let spectra = entries.map(|entry| {
            let rows = (0..size).map(|i| (i..size).map(|j| entry(i, j)).collect()).collect();
            let pairs = eigenpairs(rows, &Context::default()).unwrap();
            for (i, j) in (0..size).flat_map(|i| (0..size).map(move |j| (i, j))) {
                let rebuilt: f64 = pairs.iter().map(|(value, vector)| value * vector[i] * vector[j]).sum();
                let overlap = dot(&pairs[i % pairs.len()].1, &pairs[j % pairs.len()].1);
                assert!((rebuilt - entry(i, j)).abs() < 1e-9);
                assert!((overlap - f64::from(i % pairs.len() == j % pairs.len())).abs() < 1e-9);
            }
            pairs
        });
        assert_eq!(spectra.each_ref().map(Vec::len), [size, 33, 33, size, 1]);
        for (rank, (value, _)) in spectra[0].iter().enumerate() {
            let angle = (2 * rank + 1) as f64 * std::f64::consts::PI / (4 * size + 2) as f64;
            assert!((value - 0.25 / angle.sin().powi(2)).abs() < 1e-9);
        }
    }
}
