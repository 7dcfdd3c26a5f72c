//! Fitting the pure models.

use rand::RngExt;

use super::search::{Schedule, Search, Space};
use super::target::{Simulator, Target};
use crate::base::random::{derive, stream};
use crate::generate::{MODELS, Model, Spec};
use crate::graph::Adjacency;
use crate::{Result, Topology};

// Set by hand. `benches/recovery.py parameters` measures what they recover.

/// For each free coordinate, one random start is tried per so many simulations: among a type's models, and alone.
const SIMULATIONS_PER_START_OF_TYPE: usize = 24;
const SIMULATIONS_PER_START_OF_MODEL: usize = 8;
/// How many points are drawn for each start, since many are impossible or not of the type.
const DRAWS_PER_START: usize = 64;
/// The first and last radius of the rough search, and of the fine one.
const ROUGH_RADII: [f64; 2] = [0.12, 0.04];
const FINE_RADII: [f64; 2] = [0.05, 0.012];
/// Only a model whose error is below this gets the fine search.
const NEAR: f64 = 0.12;
/// How many samples set the units of misfit for it.
const NOISE_SAMPLES: usize = 8;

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

impl Pure<'_> {
    /// The best of the models that represent a type at this size and density, if any does.
    pub fn of_type(&self, topology: Topology, simulations: usize, seed: u64) -> Result<Option<Spec>> {
        let mut starts = Vec::new();
        for (index, model) in (0..).zip(MODELS).filter(|(_, model)| model.topology == Some(topology)) {
            let range = Range { model, adjacency: self.adjacency, typical_only: true };
            let tries = 1 + model.freedom * simulations / SIMULATIONS_PER_START_OF_TYPE;
            starts.extend(self.start(range, tries, derive(seed, index))?.map(|search| (range, search)));
        }
        let loss = |(_, search): &(Range, Search)| self.target.loss(&search.signature);
        let best = starts.into_iter().min_by(|a, b| loss(a).total_cmp(&loss(b)));
        best.map(|(range, search)| self.refine(range, search, simulations / 2, seed)).transpose()
    }

    /// One model's best parameters, whether or not they represent its type.
    pub fn of_model(&self, model: &Model, simulations: usize, seed: u64) -> Result<Option<Spec>> {
        let range = Range { model, adjacency: self.adjacency, typical_only: false };
        let start = self.start(range, 1 + model.freedom * simulations / SIMULATIONS_PER_START_OF_MODEL, seed)?;
        start.map(|search| self.refine(range, search, simulations / 2, seed)).transpose()
    }

    /// A search at the best of some random points.
    fn start(&self, range: Range, tries: usize, seed: u64) -> Result<Option<Search>> {
        let (freedom, mut rng) = (range.model.freedom, stream(seed, 0));
        let draw = |_| {
            let point: Vec<f64> = (0..freedom).map(|_| rng.random()).collect();
            range.spec(&point).map(|spec| (point, spec))
        };
        let drawn: Vec<_> =
            (0..if freedom == 0 { 1 } else { DRAWS_PER_START * tries }).filter_map(draw).take(tries).collect();
        let signatures = self.simulator.signatures(drawn.iter().map(|(_, spec)| spec), derive(seed, 1))?;
        let best =
            drawn.into_iter().zip(signatures).min_by(|a, b| self.target.loss(&a.1).total_cmp(&self.target.loss(&b.1)));
        Ok(best.map(|((point, spec), signature)| {
            let mut search = Search::new(point, spec, (0..freedom).collect(), derive(seed, 2));
            search.signature = signature;
            search
        }))
    }

    fn refine(&self, range: Range, mut search: Search, simulations: usize, seed: u64) -> Result<Spec> {
        if search.free.is_empty() {
            return Ok(search.spec);
        }
        search.run(
            &range,
            self.target,
            Schedule { simulations: simulations / 2, radii: ROUGH_RADII },
            self.simulator,
        )?;
        if self.target.error(&search.signature) < NEAR {
            let target =
                self.target.allowing_for(&[self.simulator.repeat(&search.spec, NOISE_SAMPLES, derive(seed, 3))?]);
            search.run(
                &range,
                &target,
                Schedule { simulations: 2 * simulations, radii: FINE_RADII },
                self.simulator,
            )?;
        }
        Ok(search.spec)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Context;

    fn fitted<T>(truth: Spec, fit: impl Fn(&Pure) -> Result<T>) -> T {
        let context = Context::default();
        let graph = truth.sample(1, &context).unwrap();
        let target = Target::of(graph.adjacency(), 2, &context).unwrap();
        fit(&Pure { adjacency: graph.adjacency(), target: &target, simulator: &Simulator::for_tests(&context) })
            .unwrap()
    }

    #[test]
    fn a_models_free_parameter_is_recovered() {
        let truth = Spec::new("holme-kim").with("nodes", 400.0).with("links", 3.0).with("p", 0.6);
        let spec = fitted(truth, |pure| pure.of_model(Model::named("holme-kim")?, 60, 3)).unwrap();
        assert!((spec.get("p").unwrap() - 0.6).abs() < 0.1, "{spec}");
    }

    #[test]
    fn a_type_gets_its_closest_model_or_none_at_a_density_that_it_cannot_have() {
        let grid = Spec::new("grid").with("nodes", 400.0).with("radius", 1.0);
        assert_eq!(fitted(grid, |pure| pure.of_type(Topology::Spatial, 24, 3)).unwrap().model, "grid");
        let dense = Spec::new("random-gnp").with("nodes", 30.0).with("p", 0.9);
        assert_eq!(fitted(dense, |pure| pure.of_type(Topology::ScaleFree, 24, 3)), None);
    }
}
