//! Householder's reduction of a dense symmetric matrix to a tridiagonal one.

use crate::base::algebra::{add_scaled, dot};
use crate::base::context::Stage;
use crate::{Context, Result};

/// Eigenvalues below this share of the largest are taken for 0.
pub const NEGLIGIBLE: f64 = 1e-6;
/// How many steps pass between looks at what is left.
const STEPS_BETWEEN_LOOKS: usize = 32;

/// A matrix in a basis that makes it tridiagonal. `beside[i]` joins places `i` and `i + 1`.
///
/// Correlations of short series have a low rank. Once next to nothing is left of the matrix, the rest is left out.
#[derive(Default)]
pub struct Reduction {
    pub diagonal: Vec<f64>,
    pub beside: Vec<f64>,
    /// Each reflection, I - mirror mirrorᵀ on the last coordinates.
    mirrors: Vec<Vec<f64>>,
}

impl Reduction {
    /// Reduces the matrix with these rows, each given from the diagonal on.
    #[inline(always)]
    pub fn of(mut rows: Vec<Vec<f64>>, stage: &Stage, context: &Context) -> Result<Self> {
        let mut form = Self::default();
        for place in 0..rows.len() {
            context.check()?;
            stage.advance(1);
            let is_last = place % STEPS_BETWEEN_LOOKS == 0 && form.dwarfs(&rows[place..]);
            let mut mirror = std::mem::take(&mut rows[place]);
            form.diagonal.push(mirror.remove(0));
            let length = if is_last { 0.0 } else { dot(&mirror, &mirror).sqrt() };
            if length < 1e-100 {
                form.beside.push(0.0);
            } else {
                form.beside.push(-length.copysign(mirror[0]));
                mirror[0] -= form.beside[place];
                let scale = (length * mirror[0].abs()).sqrt().recip();
                mirror.iter_mut().for_each(|x| *x *= scale);
                reflect(&mut rows[place + 1..], &mirror);
                form.mirrors.push(mirror);
            }
            if is_last {
                stage.advance(rows.len() - place - 1);
                break;
            }
        }
        Ok(form)
    }

    /// Whether the part reduced so far has an eigenvalue beside which all of the `rest`'s are negligible.
    #[inline(always)]
    fn dwarfs(&self, rest: &[Vec<f64>]) -> bool {
        let mut squares = 0.0;
        for row in rest {
            squares += 2.0 * dot(row, row);
        }
        squares.sqrt() <= NEGLIGIBLE * self.diagonal.iter().fold(0.0, |most, x| x.abs().max(most))
    }

    /// Takes vectors, as long as the matrix's rows, back to its own basis.
    #[inline(always)]
    pub fn restore(&self, vectors: &mut [Vec<f64>]) {
        for mirror in self.mirrors.iter().rev() {
            for vector in &mut *vectors {
                let start = vector.len() - mirror.len();
                let along = dot(mirror, &vector[start..]);
                add_scaled(&mut vector[start..], -along, mirror);
            }
        }
    }
}

/// Reflects a matrix, given as its upper triangle, from both sides.
#[inline(always)]
fn reflect(rows: &mut [Vec<f64>], mirror: &[f64]) {
    let mut image = vec![0.0; mirror.len()];
    for place in 0..rows.len() {
        image[place] += dot(&rows[place], &mirror[place..]);
        add_scaled(&mut image[place + 1..], mirror[place], &rows[place][1..]);
    }
    let along = dot(&image, mirror);
    add_scaled(&mut image, -along / 2.0, mirror);
    // Upward, to begin with the rows that are still in cache.
    for place in (0..rows.len()).rev() {
        let row = &mut rows[place][..];
        let (mirror, image) = (&mirror[place..][..row.len()], &image[place..][..row.len()]);
        for column in 0..row.len() {
            row[column] -= mirror[0] * image[column] + image[0] * mirror[column];
        }
    }
}
