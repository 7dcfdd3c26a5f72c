//! The top eigenpair of a symmetric tridiagonal matrix with positive entries beside its diagonal.

#[derive(Default)]
pub(super) struct Tridiagonal {
    diagonal: Vec<f64>,
    /// Entry `i` joins rows `i` and `i + 1`; the last lies outside the matrix.
    beside: Vec<f64>,
}

impl Tridiagonal {
    /// Adds a row, and returns how many there are.
    pub fn push(&mut self, diagonal: f64, beside: f64) -> usize {
        self.diagonal.push(diagonal);
        self.beside.push(beside);
        self.diagonal.len()
    }

    /// The largest eigenvalue and its positive unit eigenvector, by inverse iteration from just above it.
    pub fn top_pair(&self) -> (f64, Vec<f64>) {
        let (value, size) = (self.top_value(), self.diagonal.len());
        let (shift, mut pivot) = (value * (1.0 + 1e-14), f64::INFINITY);
        let pivots = self.rows().map(|(diagonal, before)| {
            pivot = (shift - diagonal - before * before / pivot).max(shift * 1e-18);
            1.0 / pivot
        });
        let inverse_pivots: Vec<f64> = pivots.collect();
        let mut vector = vec![0.0; size];
        vector[0] = 1.0;
        for _ in 0..2 {
            (1..size).for_each(|row| vector[row] += self.beside[row - 1] * inverse_pivots[row - 1] * vector[row - 1]);
            let mut below = 0.0;
            for row in (0..size).rev() {
                below = (vector[row] + self.beside[row] * below) * inverse_pivots[row];
                vector[row] = below;
            }
            let scale = 1.0 / vector.iter().map(|entry| entry * entry).sum::<f64>().sqrt();
            vector.iter_mut().for_each(|entry| *entry *= scale);
        }
        (value, vector)
    }

    /// Each row's diagonal entry and the one before it.
    fn rows(&self) -> impl Iterator<Item = (f64, f64)> {
        self.diagonal.iter().copied().zip(std::iter::once(0.0).chain(self.beside.iter().copied()))
    }

    /// Laguerre's iteration on the characteristic polynomial, which falls to the largest root from any point above.
    fn top_value(&self) -> f64 {
        let size = self.diagonal.len() as f64;
        let row_sums = self.rows().zip(&self.beside).map(|((diagonal, before), after)| diagonal + before + after);
        let mut value = row_sums.fold(0.0, f64::max);
        loop {
            // The polynomial is the product of the pivots; `first` and `second` are a pivot's derivatives over itself.
            let (mut inverse, mut first, mut second, mut slope, mut bend) = (0.0, 0.0, 0.0, 0.0, 0.0);
            for (diagonal, before) in self.rows() {
                let carried = before * before * inverse;
                let pivot = value - diagonal - carried;
                if pivot <= 0.0 {
                    return value;
                }
                inverse = 1.0 / pivot;
                (first, second) =
                    ((1.0 + carried * first) * inverse, carried * (second - 2.0 * first * first) * inverse);
                (slope, bend) = (slope + first, bend + first * first - second);
            }
            let step = size / (slope + ((size - 1.0) * (size * bend - slope * slope)).max(0.0).sqrt());
            if step.is_nan() || step <= value * f64::EPSILON {
                return value;
            }
            value -= step;
        }
    }
}
