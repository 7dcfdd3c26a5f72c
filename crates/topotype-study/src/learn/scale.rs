//! Scaling of features, learnt from training rows.

use fearless_simd::Level;

use super::examples::Examples;

/// The count that a feature's largest training value stands for.
const LARGEST_COUNT: f64 = 10.0;

/// A shift and a factor for each feature. One that is constant in training becomes 0.
pub(super) struct Scaling {
    shifts: Vec<f64>,
    factors: Vec<f64>,
    limits: [f64; 2],
}

impl Scaling {
    /// To mean 0 and standard deviation 1.
    pub fn standard(examples: &Examples) -> Self {
        let count = examples.labels().len() as f64;
        let mut means = vec![0.0; examples.width()];
        examples.rows().for_each(|row| means.iter_mut().zip(row).for_each(|(sum, &x)| *sum += f64::from(x)));
        means.iter_mut().for_each(|sum| *sum /= count);
        let mut squares = vec![0.0; examples.width()];
        for row in examples.rows() {
            squares.iter_mut().zip(row).zip(&means).for_each(|((sum, &x), mean)| *sum += (f64::from(x) - mean).powi(2));
        }
        let factors = squares.iter().zip(&means).map(|(sum, &mean)| inverse((sum / count).sqrt(), mean)).collect();
        // The limits keep squared distances finite in single precision.
        Self { shifts: means, factors, limits: [-1e12, 1e12] }
    }

    /// To counts from 0 to 10 over the training range; a value beyond it counts as its end.
    pub fn counts(examples: &Examples) -> Self {
        let (mut lows, mut highs) = (vec![f32::MAX; examples.width()], vec![f32::MIN; examples.width()]);
        for row in examples.rows() {
            lows.iter_mut().zip(row).for_each(|(low, &x)| *low = low.min(x));
            highs.iter_mut().zip(row).for_each(|(high, &x)| *high = high.max(x));
        }
        let shifts: Vec<f64> = lows.into_iter().map(f64::from).collect();
        let factors = shifts.iter().zip(highs).map(|(&low, high)| LARGEST_COUNT * inverse(f64::from(high) - low, low));
        Self { factors: factors.collect(), shifts, limits: [0.0, LARGEST_COUNT] }
    }

    pub fn apply(&self, rows: &mut [f32], simd: Level) {
        let (width, [least, most]) = (self.shifts.len(), self.limits);
        let (shifts, factors) = (&self.shifts[..width], &self.factors[..width]);
        fearless_simd::dispatch!(simd, _simd => {
            for row in rows.chunks_exact_mut(width) {
                for feature in 0..width {
                    let scaled = (f64::from(row[feature]) - shifts[feature]) * factors[feature];
                    row[feature] = scaled.clamp(least, most) as f32;
                }
            }
        });
    }
}

/// 1 over a spread, or 0 where it is only rounding in values of this size.
fn inverse(spread: f64, size: f64) -> f64 {
    if spread > 1e-7 * size.abs() { 1.0 / spread } else { 0.0 }
}
