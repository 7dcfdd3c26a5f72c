//! A search of the unit cube for the parameters whose samples have a target profile.
//!
//! Each step simulates a few points around the current one, regresses every statistic on the coordinates with all
//! earlier points weighted by their nearness, and moves to where that linear model is best. One simulation thus
//! informs every coordinate through every statistic, and a few hundred serve where a blind search needs thousands.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::statistics::{COUNT, Profile, average};
use super::target::{Simulator, Target};
use crate::Result;
use crate::base::random::{derive, stream};
use crate::generate::{Spec, logarithmic};

/// The spec at each point, where there is one.
pub type Space<'a> = dyn Fn(&[f64]) -> Option<Spec> + Sync + 'a;

/// A search in progress.
#[derive(Clone)]
pub struct Search {
    pub point: Vec<f64>,
    pub spec: Spec,
    /// The mean profile of samples at the point, once [`run`](Self::run) has measured it.
    pub profile: Profile,
    /// The coordinates that may move.
    pub free: Vec<usize>,
    history: Vec<(Vec<f64>, Profile)>,
    seed: u64,
}

/// How long a run is, and how far it looks at its start and at its end.
#[derive(Clone, Copy)]
pub struct Pace {
    pub simulations: usize,
    pub radii: [f64; 2],
}

impl Search {
    pub fn new(point: Vec<f64>, spec: Spec, free: Vec<usize>, seed: u64) -> Self {
        Self { point, spec, profile: [0.0; COUNT], free, history: Vec::new(), seed }
    }

    fn next_seed(&mut self) -> u64 {
        self.seed = derive(self.seed, 1);
        self.seed
    }

    /// Goes on searching, and measures the point where it ends.
    pub fn run(&mut self, space: &Space, target: &Target, pace: Pace, simulator: &Simulator) -> Result<()> {
        let repeats = (pace.simulations / 16).clamp(1, 12);
        let batch = 2 * (2 + self.free.len() / 4).max(pace.simulations / 48);
        let steps = if self.free.is_empty() { 0 } else { (pace.simulations.saturating_sub(repeats) / batch).max(1) };
        for step in 0..steps {
            let radius = logarithmic(step as f64 / (steps - 1).max(1) as f64, pace.radii[0], pace.radii[1]);
            let here = self.explore(space, batch, radius, simulator)?;
            let loss = |entry: &&(Vec<f64>, Profile)| target.loss(&entry.1);
            let best = self.history.iter().min_by(|a, b| loss(a).total_cmp(&loss(b))).expect("a step adds points");
            // A step that went wrong is taken back.
            let (start, at) =
                if loss(&best) < 0.8 * target.loss(&here) - 4.0 { best.clone() } else { (self.point.clone(), here) };
            let goal = self.linearise(&start, radius).anchored(&at, 0.5).best(target, 2.0 * radius);
            let toward = |share: f64| start.iter().zip(&goal).map(|(a, b)| a + share * (b - a)).collect::<Vec<_>>();
            let mut stops = [1.0, 0.5, 0.25, 0.0].into_iter().map(toward);
            if let Some(stop) = stops.find_map(|point| space(&point).map(|spec| (point, spec))) {
                (self.point, self.spec) = stop;
            }
        }
        let seed = self.next_seed();
        self.profile = average(&simulator.repeat(&self.spec, repeats, seed)?);
        self.history.push((self.point.clone(), self.profile));
        Ok(())
    }

    /// Simulates the point and others around it, and returns the point's own profile.
    fn explore(&mut self, space: &Space, count: usize, radius: f64, simulator: &Simulator) -> Result<Profile> {
        let mut rng = stream(self.next_seed(), 0);
        let nearby = |_| {
            let mut point = self.point.clone();
            for &axis in &self.free {
                let moved = point[axis] + radius * rng.sample::<f64, _>(StandardNormal);
                point[axis] = (1.0 - (1.0 - moved.abs()).abs()).max(0.0);
            }
            space(&point).map(|spec| (point, spec))
        };
        let own = (self.point.clone(), self.spec.clone());
        let (points, specs): (Vec<_>, Vec<_>) =
            std::iter::once(own).chain((0..20 * count).filter_map(nearby)).take(count).unzip();
        let profiles = simulator.profiles(specs.iter(), self.next_seed())?;
        let here = profiles[0];
        self.history.extend(points.into_iter().zip(profiles));
        Ok(here)
    }

    /// The linear model of the profile around a point.
    pub fn linearise(&self, centre: &[f64], radius: f64) -> Linear<'_> {
        let size = self.free.len() + 1;
        let (mut gram, mut moments) = (vec![vec![0.0; size]; size], vec![vec![0.0; size]; COUNT]);
        for (point, profile) in &self.history {
            let distance: f64 = point.iter().zip(centre).map(|(a, b)| ((a - b) / radius).powi(2)).sum();
            let weight = (1.0 + distance / (2.0 * size as f64 + 6.0)).powi(-3);
            let row: Vec<_> =
                self.free.iter().map(|&axis| (point[axis] - centre[axis]) / radius).chain([1.0]).collect();
            let add =
                |sums: &mut Vec<f64>, by: f64| sums.iter_mut().zip(&row).for_each(|(sum, x)| *sum += weight * by * x);
            gram.iter_mut().zip(&row).for_each(|(sums, &by)| add(sums, by));
            moments.iter_mut().zip(profile).for_each(|(sums, &by)| add(sums, by));
        }
        (0..size - 1).for_each(|axis| gram[axis][axis] += 0.05);
        let open = vec![[f64::NEG_INFINITY, f64::INFINITY]; size];
        let (mut slopes, mut level) = (Vec::new(), [0.0; COUNT]);
        for (index, moments) in moments.iter().enumerate() {
            let mut fitted = vec![0.0; size];
            fitted[size - 1] = moments[size - 1] / gram[size - 1][size - 1];
            minimise(&gram, moments, &open, &mut fitted);
            level[index] = fitted.pop().unwrap_or(0.0);
            slopes.push(fitted.into_iter().map(|slope| slope / radius).collect());
        }
        Linear { centre: centre.to_vec(), free: &self.free, level, slopes }
    }
}

/// Each statistic as a linear function of the free coordinates.
pub struct Linear<'a> {
    centre: Vec<f64>,
    free: &'a [usize],
    level: Profile,
    slopes: Vec<Vec<f64>>,
}

impl Linear<'_> {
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
                for axis in 0..size {
                    pull[axis] += weight * slopes[axis] * gap;
                    gram[axis].iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += weight * slopes[axis] * slope);
                }
            }
            (0..size).for_each(|axis| gram[axis][axis] += damping);
            minimise(&gram, &pull, &bounds, &mut step);
        }
        let mut point = self.centre.clone();
        self.free.iter().zip(step).for_each(|(&axis, step)| point[axis] = (point[axis] + step).clamp(0.0, 1.0));
        point
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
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
