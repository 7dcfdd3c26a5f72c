//! Running moments.

use crate::base::stats::ratio;

/// The first four moments of some numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments([f64; 5]);

impl Moments {
    pub fn add(&mut self, value: f64) {
        let square = value * value;
        for (sum, power) in self.0.iter_mut().zip([1.0, value, square, square * value, square * square]) {
            *sum += power;
        }
    }

    pub fn count(&self) -> f64 {
        self.0[0]
    }

    fn raw(&self, power: usize) -> f64 {
        ratio(self.0[power], self.0[0])
    }

    pub fn mean(&self) -> f64 {
        self.raw(1)
    }

    pub fn variance(&self) -> f64 {
        (self.raw(2) - self.mean().powi(2)).max(0.0)
    }

    /// Skewness and kurtosis, with `floor` added to the variance so that equal numbers give 0.
    pub fn shape(&self, floor: f64) -> [f64; 2] {
        let (mean, spread) = (self.mean(), self.variance() + floor);
        let third = self.raw(3) - 3.0 * mean * self.raw(2) + 2.0 * mean.powi(3);
        let fourth = self.raw(4) - 4.0 * mean * self.raw(3) + 6.0 * mean * mean * self.raw(2) - 3.0 * mean.powi(4);
        [third / (spread * spread.sqrt()), fourth.max(0.0) / (spread * spread)]
    }
}
