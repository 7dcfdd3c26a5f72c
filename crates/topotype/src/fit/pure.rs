//! Fitting the pure models.

use rand::RngExt;

use super::search::{Pace, Search, Space};
use super::target::{Simulator, Target};
use crate::base::random::{derive, stream};
use crate::generate::{MODELS, Model, Spec};
use crate::graph::Adjacency;
use crate::{Result, Topology};

/// A network, and the means to fit pure models to it.
pub struct Pure<'a> {
    pub adjacency: &'a Adjacency,
    pub target: &'a Target,
    pub simulator: &'a Simulator<'a>,
}

/// One model's parameters at the network's size and density.
#[derive(Clone, Copy)]
struct Range<'a> {
    model: &'a Model,
    adjacency: &'a Adjacency,
    /// Whether to keep to those that represent the model's type.
    typical_only: bool,
}

impl Space for Range<'_> {
    fn spec(&self, point: &[f64]) -> Option<Spec> {
        let (spec, typical) = self.model.at(self.adjacency.node_count(), self.adjacency.edge_count(), point)?;
        (typical || !self.typical_only).then_some(spec)
    }
}

/// Precision matters only for a model whose error is below this.
const NEAR: f64 = 0.12;

impl Pure<'_> {
    /// The best of the models that represent a type at this size and density, if any does.
    pub fn of_type(&self, topology: Topology, simulations: usize, seed: u64) -> Result<Option<Spec>> {
        let mut rivals = Vec::new();
        for (index, model) in (0..).zip(MODELS).filter(|(_, model)| model.topology == Some(topology)) {
            let range = Range { model, adjacency: self.adjacency, typical_only: true };
            let tries = 1 + model.freedom * simulations / 24;
            rivals.extend(self.start(range, tries, derive(seed, index))?.map(|search| (range, search)));
        }
        let loss = |(_, search): &(Range, Search)| self.target.loss(&search.profile);
        let best = rivals.into_iter().min_by(|a, b| loss(a).total_cmp(&loss(b)));
        best.map(|(range, search)| self.refine(range, search, simulations / 2, seed)).transpose()
    }

    /// One model's best parameters, whether or not they represent its type.
    pub fn of_model(&self, model: &Model, simulations: usize, seed: u64) -> Result<Option<Spec>> {
        let range = Range { model, adjacency: self.adjacency, typical_only: false };
        let start = self.start(range, 1 + model.freedom * simulations / 8, seed)?;
        start.map(|search| self.refine(range, search, simulations / 2, seed)).transpose()
    }

    /// A search at the best of some random points.
    fn start(&self, range: Range, tries: usize, seed: u64) -> Result<Option<Search>> {
        let (freedom, mut rng) = (range.model.freedom, stream(seed, 0));
        let draw = |_| {
            let point: Vec<f64> = (0..freedom).map(|_| rng.random()).collect();
            range.spec(&point).map(|spec| (point, spec))
        };
        let drawn: Vec<_> = (0..if freedom == 0 { 1 } else { 64 * tries }).filter_map(draw).take(tries).collect();
        let profiles = self.simulator.profiles(drawn.iter().map(|(_, spec)| spec), derive(seed, 1))?;
        let best =
            drawn.into_iter().zip(profiles).min_by(|a, b| self.target.loss(&a.1).total_cmp(&self.target.loss(&b.1)));
        Ok(best.map(|((point, spec), profile)| {
            let mut search = Search::new(point, spec, (0..freedom).collect(), derive(seed, 2));
            search.profile = profile;
            search
        }))
    }

    fn refine(&self, range: Range, mut search: Search, simulations: usize, seed: u64) -> Result<Spec> {
        if search.free.is_empty() {
            return Ok(search.spec);
        }
        search.run(&range, self.target, Pace { simulations: simulations / 2, radii: [0.12, 0.04] }, self.simulator)?;
        if self.target.error(&search.profile) < NEAR {
            let target = self.target.allowing_for(&self.simulator.repeat(&search.spec, 8, derive(seed, 3))?);
            search.run(&range, &target, Pace { simulations: 2 * simulations, radii: [0.05, 0.012] }, self.simulator)?;
        }
        Ok(search.spec)
    }
}
