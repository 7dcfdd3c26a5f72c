//! A search of the unit cube for the parameters whose samples have a target profile.
//!
//! Each step simulates a few points around the current one, regresses every statistic on the coordinates with all
//! earlier points weighted by their nearness, and moves to where that linear model is best. One simulation thus
//! informs every coordinate through every statistic, and a few hundred serve where a blind search needs thousands.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::linear::Linear;
use super::statistics::{COUNT, Profile, average};
use super::target::{Simulator, Target};
use crate::Result;
use crate::base::random::{derive, stream};
use crate::generate::{Spec, logarithmic};

/// The models that a search moves among.
pub trait Space: Sync {
    /// The spec at a point, if there is one.
    fn spec(&self, point: &[f64]) -> Option<Spec>;

    /// A much smaller model whose statistics follow the point in about the same way, if one is precise enough
    /// to show the effect of moving by `radius`.
    fn stand_in(&self, _point: &[f64], _radius: f64) -> Option<Spec> {
        None
    }
}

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
    pub fn run(&mut self, space: &dyn Space, target: &Target, pace: Pace, simulator: &Simulator) -> Result<()> {
        let repeats = (pace.simulations / 16).clamp(1, 12);
        let batch = 2 * (2 + self.free.len() / 4).max(pace.simulations / 48);
        let steps = if self.free.is_empty() { 0 } else { (pace.simulations.saturating_sub(repeats) / batch).max(1) };
        for step in 0..steps {
            let radius = logarithmic(step as f64 / (steps - 1).max(1) as f64, pace.radii[0], pace.radii[1]);
            let here = self.explore(space, batch, radius, simulator)?;
            self.step(space, target, here, radius);
        }
        let seed = self.next_seed();
        self.profile = average(&simulator.repeat(&self.spec, repeats, seed)?);
        self.history.push((self.point.clone(), self.profile));
        Ok(())
    }

    /// Moves toward the linear model's best point, as far as the space allows. `here` is this point's profile.
    fn step(&mut self, space: &dyn Space, target: &Target, here: Profile, radius: f64) {
        let (least, best) = (self.history.iter().map(|entry| (target.loss(&entry.1), entry)))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .expect("exploring adds points");
        // A step that went wrong is taken back.
        let (start, at) =
            if least < 0.8 * target.loss(&here) - 4.0 { best.clone() } else { (self.point.clone(), here) };
        let goal = self.linearise(&start, radius).anchored(&at, 0.5).best(target, 2.0 * radius);
        let toward = |share: f64| start.iter().zip(&goal).map(|(a, b)| a + share * (b - a)).collect::<Vec<_>>();
        let mut stops = [1.0, 0.5, 0.25, 0.0].into_iter().map(toward);
        if let Some(stop) = stops.find_map(|point| space.spec(&point).map(|spec| (point, spec))) {
            (self.point, self.spec) = stop;
        }
    }

    /// Simulates the point and others around it, and returns the point's own profile.
    fn explore(&mut self, space: &dyn Space, count: usize, radius: f64, simulator: &Simulator) -> Result<Profile> {
        let mut rng = stream(self.next_seed(), 0);
        let nearby = |_| {
            let mut point = self.point.clone();
            for &axis in &self.free {
                let moved = point[axis] + radius * rng.sample::<f64, _>(StandardNormal);
                // Reflected at the cube's faces.
                point[axis] = (1.0 - (1.0 - moved.abs()).abs()).max(0.0);
            }
            space.spec(&point).map(|spec| (point, spec))
        };
        let own = (self.point.clone(), self.spec.clone());
        let (points, specs): (Vec<_>, Vec<_>) =
            std::iter::once(own).chain((0..20 * count).filter_map(nearby)).take(count).unzip();
        let profiles = match points.iter().map(|point| space.stand_in(point, radius)).collect::<Option<Vec<_>>>() {
            Some(stand_ins) => simulator.through_stand_ins(&specs[0], &stand_ins, self.next_seed())?,
            None => simulator.profiles(specs.iter(), self.next_seed())?,
        };
        let here = profiles[0];
        self.history.extend(points.into_iter().zip(profiles));
        Ok(here)
    }

    /// The linear model of the profile around a point.
    pub fn linearise(&self, centre: &[f64], radius: f64) -> Linear<'_> {
        Linear::regress(&self.history, &self.free, centre, radius)
    }
}
