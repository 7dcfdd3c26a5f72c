//! A local linear model of how the statistics follow the parameters.

use super::factor::Factor;
use super::statistics::{COUNT, Signature};
use super::target::Target;
use crate::base::algebra::{add_scaled, dot};

// Set by hand. `benches/recovery.py parameters` measures what they recover.

/// Keeps a slope near 0 until points tell otherwise.
const RIDGE: f64 = 0.05;
/// A point's weight falls as this power of its squared distance, measured in a bandwidth...
const WEIGHT_DECAY: i32 = -3;
/// ...that grows with the coordinates, as the squared distance of the points explored does.
const BANDWIDTH_PER_COORDINATE: f64 = 2.0;
const BASE_BANDWIDTH: f64 = 6.0;
/// The worse the fit, the less the model is trusted to say where to go.
const DAMPING_PER_LOSS: f64 = 0.08;
const REWEIGHTINGS: usize = 5;
/// Coordinate descent ends after this many passes, or when no coordinate moves by the tolerance.
const MOST_PASSES: usize = 100;
const TOLERANCE: f64 = 2e-5;

/// Each statistic as a linear function of the free coordinates.
pub struct Linear<'a> {
    centre: Vec<f64>,
    free: &'a [usize],
    /// The signature at the centre.
    pub level: Signature,
    slopes: Vec<Vec<f64>>,
}

impl<'a> Linear<'a> {
    /// Least squares, in which points beyond `radius` of the centre count for less and less.
    pub fn regress(points: &[(Vec<f64>, Signature)], free: &'a [usize], centre: &[f64], radius: f64) -> Self {
        let size = free.len() + 1;
        let bandwidth = BANDWIDTH_PER_COORDINATE * size as f64 + BASE_BANDWIDTH;
        let (mut gram, mut moments) = (vec![vec![0.0; size]; size], vec![vec![0.0; size]; COUNT]);
        for (point, signature) in points {
            let distance: f64 = point.iter().zip(centre).map(|(a, b)| ((a - b) / radius).powi(2)).sum();
            let weight = (1.0 + distance / bandwidth).powi(WEIGHT_DECAY);
            let row: Vec<_> = free.iter().map(|&axis| (point[axis] - centre[axis]) / radius).chain([1.0]).collect();
            gram.iter_mut().zip(&row).for_each(|(sums, by)| add_scaled(sums, weight * by, &row));
            moments.iter_mut().zip(signature).for_each(|(sums, by)| add_scaled(sums, weight * by, &row));
        }
        (0..free.len()).for_each(|axis| gram[axis][axis] += RIDGE);
        let (gram, mut slopes, mut level) = (Factor::of(gram), Vec::new(), [0.0; COUNT]);
        for (level, moments) in level.iter_mut().zip(moments) {
            let fitted = gram.solve(moments);
            *level = fitted[free.len()];
            slopes.push(fitted[..free.len()].iter().map(|slope| slope / radius).collect());
        }
        Self { centre: centre.to_vec(), free, level, slopes }
    }

    /// Moves the level by a `share` toward a signature that was measured at the centre.
    pub fn anchored(mut self, measured: &Signature, share: f64) -> Self {
        self.level.iter_mut().zip(measured).for_each(|(level, measured)| *level += share * (measured - *level));
        self
    }

    /// The point of least loss within `limit` of the centre, by reweighted least squares.
    pub fn best(&self, target: &Target, limit: f64) -> Vec<f64> {
        let room = |&axis: &usize| [-limit.min(self.centre[axis]), limit.min(1.0 - self.centre[axis])];
        let (bounds, size): (Vec<_>, _) = (self.free.iter().map(room).collect(), self.free.len());
        let damping = (1.0 + DAMPING_PER_LOSS * target.loss(&self.level)) / (limit * limit);
        let in_units = |axis: usize| target.in_units(std::array::from_fn(|index| self.slopes[index][axis]));
        let by_axis = Vec::from_iter((0..size).map(in_units));
        let slopes = Vec::from_iter((0..COUNT).map(|index| Vec::from_iter(by_axis.iter().map(|slopes| slopes[index]))));
        let (misses, mut step) = (target.misses(&self.level), vec![0.0; size]);
        for _ in 0..REWEIGHTINGS {
            let (mut gram, mut pull) = (vec![vec![0.0; size]; size], vec![0.0; size]);
            for (slopes, miss) in slopes.iter().zip(misses) {
                let weight = (1.0 + (miss + dot(slopes, &step)).powi(2)).sqrt().recip();
                add_scaled(&mut pull, -weight * miss, slopes);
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
    for _ in 0..MOST_PASSES {
        let mut largest: f64 = 0.0;
        for (axis, &[low, high]) in bounds.iter().enumerate() {
            let moved = (x[axis] + (b[axis] - dot(&a[axis], x)) / a[axis][axis]).clamp(low, high);
            largest = largest.max((moved - std::mem::replace(&mut x[axis], moved)).abs());
        }
        if largest < TOLERANCE {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CENTRE: [f64; 3] = [0.5; 3];

    fn truth(point: &[f64]) -> Signature {
        std::array::from_fn(|index| 1.0 + (index as f64).sin() * point[0] + (index as f64).cos() * point[2])
    }

    /// The model from exact values on a grid of the first and last coordinates.
    fn regressed() -> Linear<'static> {
        let steps = [0.4, 0.45, 0.5, 0.55, 0.6];
        let grid = steps.into_iter().flat_map(|x| steps.map(|z| (vec![x, 0.5, z], truth(&[x, 0.5, z]))));
        Linear::regress(&grid.collect::<Vec<_>>(), &[0, 2], &CENTRE, 0.05)
    }

    fn aiming_at(point: [f64; 3]) -> Target {
        Target::within(truth(&point), [0.01; COUNT])
    }

    #[test]
    fn regression_recovers_a_linear_function() {
        let linear = regressed();
        for (index, slopes) in linear.slopes.iter().enumerate() {
            assert!((linear.level[index] - truth(&CENTRE)[index]).abs() < 1e-9);
            assert!((slopes[0] - (index as f64).sin()).abs() < 0.01 && (slopes[1] - (index as f64).cos()).abs() < 0.01);
        }
    }

    #[test]
    fn the_best_point_is_the_targets_and_moves_only_free_coordinates() {
        let best = regressed().best(&aiming_at([0.55, 0.9, 0.42]), 0.2);
        assert!(best.iter().zip([0.55, 0.5, 0.42]).all(|(found, wanted)| (found - wanted).abs() < 0.005), "{best:?}");
    }

    #[test]
    fn a_step_keeps_within_its_limit_and_the_cube() {
        assert_eq!(regressed().best(&aiming_at([0.75, 0.5, 0.25]), 0.125), [0.625, 0.5, 0.375]);
        assert_eq!(regressed().best(&aiming_at([3.0, 0.5, -2.0]), 5.0), [1.0, 0.5, 0.0]);
    }

    #[test]
    fn a_hopeless_misfit_shortens_the_step() {
        let best = regressed().best(&aiming_at([3.0, 0.5, -2.0]), 0.125);
        assert!((0.51..0.56).contains(&best[0]), "{best:?}");
    }

    #[test]
    fn a_bound_on_one_coordinate_moves_the_other() {
        // Unbounded, the minimum is at (1, 1). With x held to 0, 2y = 3.
        let mut point = [0.0; 2];
        minimise(&[vec![2.0, 1.0], vec![1.0, 2.0]], &[3.0, 3.0], &[[-1.0, 0.0], [-5.0, 5.0]], &mut point);
        assert_eq!(point, [0.0, 1.5]);
    }
}
