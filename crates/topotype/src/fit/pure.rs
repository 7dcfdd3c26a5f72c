//! Fitting the pure models.

use rand::RngExt;

use super::search::{Pace, Search};
use super::target::{Simulator, Target};
use crate::base::random::{derive, stream};
use crate::generate::{MODELS, Model, Spec};
use crate::graph::Adjacency;
use crate::{Result, Topology};

/// A network, and the means to fit pure models to it.
pub struct Pure<'a> {
    pub ties: &'a Adjacency,
    pub target: &'a Target,
    pub simulator: &'a Simulator<'a>,
}

impl Pure<'_> {
    /// The best of the models that represent a type at this size and density, if any does.
    pub fn of_type(&self, topology: Topology, simulations: usize, seed: u64) -> Result<Option<Spec>> {
        let mut rivals = Vec::new();
        for (index, model) in (0..).zip(MODELS).filter(|(_, model)| model.topology == Some(topology)) {
            let tries = 1 + model.freedom * simulations / 24;
            rivals.extend(self.start(model, true, tries, derive(seed, index))?.map(|search| (model, search)));
        }
        let loss = |rival: &(&Model, Search)| self.target.loss(&rival.1.profile);
        let best = rivals.into_iter().min_by(|a, b| loss(a).total_cmp(&loss(b)));
        best.map(|(model, search)| self.refine(model, true, search, simulations / 2, seed)).transpose()
    }

    /// One model's best parameters, whether or not they represent its type.
    pub fn of_model(&self, model: &Model, simulations: usize, seed: u64) -> Result<Option<Spec>> {
        let start = self.start(model, false, 1 + model.freedom * simulations / 8, seed)?;
        start.map(|search| self.refine(model, false, search, simulations / 2, seed)).transpose()
    }

    fn spec_at(&self, model: &Model, typical_only: bool, point: &[f64]) -> Option<Spec> {
        let (spec, typical) = model.at(self.ties.node_count(), self.ties.edge_count(), point)?;
        (typical || !typical_only).then_some(spec)
    }

    /// A search at the best of some random points.
    fn start(&self, model: &Model, typical_only: bool, tries: usize, seed: u64) -> Result<Option<Search>> {
        let mut rng = stream(seed, 0);
        let draw = |_| {
            let point: Vec<f64> = (0..model.freedom).map(|_| rng.random()).collect();
            self.spec_at(model, typical_only, &point).map(|spec| (point, spec))
        };
        let drawn: Vec<_> = (0..64 * tries).filter_map(draw).take(tries).collect();
        let profiles = self.simulator.profiles(drawn.iter().map(|(_, spec)| spec), derive(seed, 1))?;
        let best =
            drawn.into_iter().zip(profiles).min_by(|a, b| self.target.loss(&a.1).total_cmp(&self.target.loss(&b.1)));
        Ok(best.map(|((point, spec), profile)| {
            let mut search = Search::new(point, spec, (0..model.freedom).collect(), derive(seed, 2));
            search.profile = profile;
            search
        }))
    }

    fn refine(
        &self,
        model: &Model,
        typical_only: bool,
        mut search: Search,
        simulations: usize,
        seed: u64,
    ) -> Result<Spec> {
        if model.freedom == 0 {
            return Ok(search.spec);
        }
        let space = |point: &[f64]| self.spec_at(model, typical_only, point);
        search.run(&space, self.target, Pace { simulations: simulations / 2, radii: [0.12, 0.04] }, self.simulator)?;
        // Precision matters only for a model that comes near.
        if self.target.error(&search.profile) < 0.12 {
            let target = self.target.allowing_for(&self.simulator.repeat(&search.spec, 8, derive(seed, 3))?);
            search.run(&space, &target, Pace { simulations: 2 * simulations, radii: [0.05, 0.012] }, self.simulator)?;
        }
        Ok(search.spec)
    }
}
