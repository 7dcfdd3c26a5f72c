//! A local linear model of how the statistics follow the parameters.

use super::statistics::{COUNT, Profile};
use super::target::Target;
use crate::base::algebra::{Cholesky, add_scaled, dot};

/// Keeps a slope near 0 until points tell otherwise.
const RIDGE: f64 = 0.05;

/// Each statistic as a linear function of the free coordinates.
pub struct Linear<'a> {
    centre: Vec<f64>,
    free: &'a [usize],
    level: Profile,
    slopes: Vec<Vec<f64>>,
}

impl<'a> Linear<'a> {
    /// Least squares, in which points beyond `radius` of the centre count for less and less.
    pub fn regress(points: &[(Vec<f64>, Profile)], free: &'a [usize], centre: &[f64], radius: f64) -> Self {
        let size = free.len() + 1;
        let (mut gram, mut moments) = (vec![vec![0.0; size]; size], vec![vec![0.0; size]; COUNT]);
        for (point, profile) in points {
            let distance: f64 = point.iter().zip(centre).map(|(a, b)| ((a - b) / radius).powi(2)).sum();
            let weight = (1.0 + distance / (2.0 * size as f64 + 6.0)).powi(-3);
            let row: Vec<_> = free.iter().map(|&axis| (point[axis] - centre[axis]) / radius).chain([1.0]).collect();
            gram.iter_mut().zip(&row).for_each(|(sums, by)| add_scaled(sums, weight * by, &row));
            moments.iter_mut().zip(profile).for_each(|(sums, by)| add_scaled(sums, weight * by, &row));
        }
        (0..free.len()).for_each(|axis| gram[axis][axis] += RIDGE);
        let (gram, mut slopes, mut level) = (Cholesky::new(gram), Vec::new(), [0.0; COUNT]);
        for (level, moments) in level.iter_mut().zip(moments) {
            let fitted = gram.solve(moments);
            *level = fitted[free.len()];
            slopes.push(fitted[..free.len()].iter().map(|slope| slope / radius).collect());
        }
        Self { centre: centre.to_vec(), free, level, slopes }
    }

    /// Moves the level by a `share` toward a profile that was measured at the centre.
    pub fn anchored(mut self, measured: &Profile, share: f64) -> Self {
        self.level.iter_mut().zip(measured).for_each(|(level, measured)| *level += share * (measured - *level));
        self
    }

    /// The point of least loss within `limit` of the centre, by reweighted least squares.
    pub fn best(&self, target: &Target, limit: f64) -> Vec<f64> {
        let room = |&axis: &usize| [-limit.min(self.centre[axis]), limit.min(1.0 - self.centre[axis])];
        let (bounds, size): (Vec<_>, _) = (self.free.iter().map(room).collect(), self.free.len());
        // The worse the fit, the less the model is trusted to say where to go.
        let damping = (1.0 + 0.08 * target.loss(&self.level)) / (limit * limit);
        let mut step = vec![0.0; size];
        for _ in 0..5 {
            let (mut gram, mut pull) = (vec![vec![0.0; size]; size], vec![0.0; size]);
            for (index, slopes) in self.slopes.iter().enumerate() {
                let (gap, unit) = (target.profile[index] - self.level[index], target.units[index]);
                let weight = 1.0 / (unit * unit.hypot(gap - dot(slopes, &step)));
                add_scaled(&mut pull, weight * gap, slopes);
                gram.iter_mut().zip(slopes).for_each(|(sums, slope)| add_scaled(sums, weight * slope, slopes));
            }
            (0..size).for_each(|axis| gram[axis][axis] += damping);
            minimise(&gram, &pull, &bounds, &mut step);
        }
        let mut point = self.centre.clone();
        self.free.iter().zip(step).for_each(|(&axis, step)| point[axis] = (point[axis] + step).clamp(0.0, 1.0));
        point
    }
}

/// Minimises x'Ax/2 - b'x within bounds, one coordinate at a time, from the `x` given.
fn minimise(a: &[Vec<f64>], b: &[f64], bounds: &[[f64; 2]], x: &mut [f64]) {
    for _ in 0..100 {
        let mut largest: f64 = 0.0;
        for (axis, &[low, high]) in bounds.iter().enumerate() {
            let moved = (x[axis] + (b[axis] - dot(&a[axis], x)) / a[axis][axis]).clamp(low, high);
            largest = largest.max((moved - std::mem::replace(&mut x[axis], moved)).abs());
        }
        if largest < 2e-5 {
            return;
        }
    }
}
