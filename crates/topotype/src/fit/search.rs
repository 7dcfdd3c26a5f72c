//! A search of the unit cube for the parameters whose samples have a target signature.
//!
//! Each step simulates a few points around the current one, regresses every statistic on the coordinates with all
//! earlier points weighted by their nearness, and moves to where that linear model is best. One simulation thus
//! informs every coordinate through every statistic, and a few hundred serve where a blind search needs thousands.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::linear::Linear;
use super::statistics::{COUNT, Signature, average};
use super::target::{Simulator, Target};
use crate::Result;
use crate::base::random::{derive, stream};
use crate::generate::{Spec, logarithmic};

// Set by hand. `benches/recovery.py parameters` measures what they recover.

/// A search goes back to its best point if that one's loss is under this share of the present loss, less the margin.
/// Both allow for the noise of a single sample.
const SETBACK_SHARE: f64 = 0.8;
const SETBACK_MARGIN: f64 = 4.0;
/// It looks back over this many points.
const REMEMBERED: usize = 64;
/// How far the linear model's level moves toward the one noisy sample at its centre.
const ANCHORING: f64 = 0.5;
/// The longest step, in radii of the points explored.
const LONGEST_STEP: f64 = 2.0;
/// The shares of a step that are tried in turn, until one ends at a possible model.
const BACKTRACKING: [f64; 4] = [1.0, 0.5, 0.25, 0.0];
/// One simulation in this many measures the last point, up to a limit.
const SIMULATIONS_PER_REPEAT: usize = 16;
const MOST_REPEATS: usize = 12;
/// A longer run takes larger batches, so that it has about half this many steps.
const MOST_HALF_BATCHES: usize = 48;
/// How many points are drawn for each one wanted, since some are impossible.
const DRAWS_PER_POINT: usize = 20;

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
    /// The mean signature of samples at the point, once [`run`](Self::run) has measured it.
    pub signature: Signature,
    /// The coordinates that may move.
    pub free: Vec<usize>,
    history: Vec<(Vec<f64>, Signature)>,
    seed: u64,
}

/// How long a run is, and how far it looks at its start and at its end.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub simulations: usize,
    pub radii: [f64; 2],
}

impl Search {
    pub fn new(point: Vec<f64>, spec: Spec, free: Vec<usize>, seed: u64) -> Self {
        Self { point, spec, signature: [0.0; COUNT], free, history: Vec::new(), seed }
    }

    fn next_seed(&mut self) -> u64 {
        self.seed = derive(self.seed, 1);
        self.seed
    }

    /// Goes on searching, and measures the point where it ends.
    pub fn run(&mut self, space: &dyn Space, target: &Target, schedule: Schedule, simulator: &Simulator) -> Result<()> {
        let repeats = (schedule.simulations / SIMULATIONS_PER_REPEAT).clamp(1, MOST_REPEATS);
        // Four points a step, and two more for every four coordinates.
        let batch = 2 * (2 + self.free.len() / 4).max(schedule.simulations / MOST_HALF_BATCHES);
        let steps =
            if self.free.is_empty() { 0 } else { (schedule.simulations.saturating_sub(repeats) / batch).max(1) };
        for step in 0..steps {
            let radius = logarithmic(step as f64 / (steps - 1).max(1) as f64, schedule.radii[0], schedule.radii[1]);
            let here = self.explore(space, batch, radius, simulator)?;
            self.step(space, target, here, radius);
        }
        let seed = self.next_seed();
        let samples = simulator.repeat(&self.spec, repeats, seed)?;
        self.record(&samples);
        self.signature = average(&samples);
        Ok(())
    }

    /// Takes note of samples at the present point.
    pub fn record(&mut self, samples: &[Signature]) {
        self.history.extend(samples.iter().map(|&sample| (self.point.clone(), sample)));
    }

    /// Estimates the signature from all points within about this radius, which is steadier than a few samples are.
    pub fn smooth(&mut self, radius: f64) {
        self.signature = self.linearise(&self.point, radius).level;
    }

    /// Moves toward the linear model's best point, as far as the space allows. `here` is this point's signature.
    fn step(&mut self, space: &dyn Space, target: &Target, here: Signature, radius: f64) {
        let (least, best) = (self.history.iter().rev().take(REMEMBERED).map(|entry| (target.loss(&entry.1), entry)))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .expect("exploring adds points");
        let went_wrong = least < SETBACK_SHARE * target.loss(&here) - SETBACK_MARGIN;
        let (start, at) = if went_wrong { best.clone() } else { (self.point.clone(), here) };
        let goal = self.linearise(&start, radius).anchored(&at, ANCHORING).best(target, LONGEST_STEP * radius);
        let toward = |share: f64| start.iter().zip(&goal).map(|(a, b)| a + share * (b - a)).collect::<Vec<_>>();
        let mut stops = BACKTRACKING.into_iter().map(toward);
        if let Some(stop) = stops.find_map(|point| space.spec(&point).map(|spec| (point, spec))) {
            (self.point, self.spec) = stop;
        }
    }

    /// Simulates the point and others around it, and returns the point's own signature.
    fn explore(&mut self, space: &dyn Space, count: usize, radius: f64, simulator: &Simulator) -> Result<Signature> {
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
            std::iter::once(own).chain((0..DRAWS_PER_POINT * count).filter_map(nearby)).take(count).unzip();
        let signatures = match points.iter().map(|point| space.stand_in(point, radius)).collect::<Option<Vec<_>>>() {
            Some(stand_ins) => simulator.through_stand_ins(&specs[0], &stand_ins, self.next_seed())?,
            None => simulator.signatures(specs.iter(), self.next_seed())?,
        };
        let here = signatures[0];
        self.history.extend(points.into_iter().zip(signatures));
        Ok(here)
    }

    /// The linear model of the signature around a point.
    pub fn linearise(&self, centre: &[f64], radius: f64) -> Linear<'_> {
        Linear::regress(&self.history, &self.free, centre, radius)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Context;

    /// Small worlds whose one coordinate is the share of rewired edges, up to a limit.
    struct Rewired(f64);

    impl Space for Rewired {
        fn spec(&self, point: &[f64]) -> Option<Spec> {
            let ring = Spec::new("small-world-rewire").with("nodes", 300.0).with("neighbors", 6.0);
            (point[0] <= self.0).then(|| ring.with("p", point[0]))
        }
    }

    /// Where a search from 0.05 ends, if the truth is 0.3.
    fn found(space: &Rewired, threads: usize) -> f64 {
        let context = Context::new(Some(threads));
        let graph = Rewired(1.0).spec(&[0.3]).unwrap().sample(1, &context).unwrap();
        let target = Target::of(graph.adjacency(), 2, &context).unwrap();
        let mut search = Search::new(vec![0.05], space.spec(&[0.05]).unwrap(), vec![0], 3);
        let schedule = Schedule { simulations: 60, radii: [0.1, 0.03] };
        search.run(space, &target, schedule, &Simulator::for_tests(&context)).unwrap();
        assert_eq!(search.spec.get("p"), Some(search.point[0]));
        search.point[0]
    }

    #[test]
    fn a_search_finds_the_true_parameter_alike_on_any_threads() {
        let p = found(&Rewired(1.0), 1);
        assert!((p - 0.3).abs() < 0.06, "{p}");
        assert_eq!(found(&Rewired(1.0), 3), p);
    }

    #[test]
    fn a_search_stops_at_the_edge_of_what_is_possible() {
        let p = found(&Rewired(0.2), 1);
        assert!((0.15..=0.2).contains(&p), "{p}");
    }
}
