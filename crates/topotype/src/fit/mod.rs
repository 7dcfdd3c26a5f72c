//! Which parameters, and which mixture of types, reproduce a network?
//!
//! Every model is fitted by simulation, to one broad set of statistics, and then tested by simulation.

mod blend;
mod budget;
mod check;
mod communities;
mod disguises;
mod explain;
mod factor;
mod file;
mod intervals;
mod likeness;
mod linear;
mod outcome;
mod part;
mod pure;
mod recipe;
mod score;
mod search;
mod statistics;
mod survey;
mod target;

use schemars::JsonSchema;
use serde::Deserialize;

pub use check::{Candidate, Comparison};
pub use explain::{Explanation, Share, Together};
pub use file::{load, model_text, parse, save};
pub use outcome::Fit;
pub use part::Part;

use crate::base::random::{DEFAULT_SEED, derive};
use crate::base::text::counted;
use crate::generate::{Model, Spec};
use crate::graph::{Components, Need, Needs, View};
use crate::{Context, Graph, Result, Topology, identify, option, refuse};
use budget::Budget;
use intervals::Blend;
use likeness::Main;
use pure::Pure;
use target::{Simulator, Target};

/// What to fit, and how hard to try.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Fit this model alone, over all its parameters' range.
    pub model: Option<String>,
    /// A factor on the number of simulations, from 0.1 to 100.
    pub effort: f64,
    /// The seed of the simulations.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { model: None, effort: 1.0, seed: DEFAULT_SEED }
    }
}

impl Options {
    /// The one model to fit, if one is named. Refuses values that make no sense for any network.
    pub fn chosen(&self) -> Result<Option<&'static Model>> {
        if !(0.1..=100.0).contains(&self.effort) {
            refuse!("{} is {}, but must be from 0.1 to 100", option("effort"), self.effort);
        }
        self.model.as_deref().map(Model::named).transpose()
    }
}

/// A plausible pure model is ranked by this share of its error. The mixture can mimic any pure type and also fit the
/// network's noise, so it would otherwise win where a simpler model is true. Set by hand.
const PURE_ERROR_SHARE: f64 = 0.6;

/// Fits each pure type's best model and the mixture to the undirected view, tests them, and ranks them.
///
/// The best model also gets the network's direction and weights, and targets that its samples are steered to.
pub fn fit(graph: &Graph, options: &Options, context: &Context) -> Result<Fit> {
    let (only, adjacency) = (options.chosen()?, graph.adjacency());
    // The models are fitted to the edges alone, so a matrix that was not cut is refused.
    View::new(graph, Needs::EDGES)?;
    let components = Components::of(adjacency);
    if components.largest().len() < 4 {
        let size = counted(components.largest().len(), "node");
        refuse!("the largest component has {size}, which is too little to fit: it needs at least 4");
    }
    let main = &Main::of(graph, &components);
    let budget = Budget::new(adjacency, options.effort);
    let simulator = &Simulator { context, stage: context.stage("simulating", budget.total(only)) };
    let seed = |task: u64| derive(options.seed, task);
    let target = &Target::of(adjacency, seed(0), context)?;
    let pure = Pure { adjacency, target, simulator };

    let (mut specs, mut unmatched, mut blend) = (Vec::new(), Vec::new(), None);
    if only.is_none() {
        let fitted = context.map(Topology::ALL, |topology| pure.of_type(topology, budget.per_type, seed(1)))?;
        unmatched.extend(Topology::ALL.into_iter().filter(|&topology| fitted[topology as usize].is_none()));
        specs.extend(fitted.into_iter().flatten());
    }
    if let Some(model) = only.filter(|model| model.topology.is_some()) {
        let Some(spec) = pure.of_model(model, budget.mixture / 4, seed(1))? else {
            refuse!("{} makes no graph of this size and density; choose another {}", model.name, option("model"));
        };
        specs.push(spec);
    } else {
        let target = Target::of(&main.adjacency, derive(seed(2), 0), context)?;
        let fitted = blend.insert(blend::fit(main, target, budget.mixture, derive(seed(2), 1), simulator)?);
        specs.push(recipe::with_the_rest(fitted.spec.clone(), adjacency, &components));
    }

    let observed = statistics::signature(adjacency, seed(3), context)?;
    let mut models = context
        .map(specs, |spec| check::check(tidied(spec), &observed, target, budget.per_test, seed(4), simulator))?;
    let tested = models.iter().find(|one| one.topology.is_none());
    let mixture = blend.zip(tested).map(|(blend, tested)| explained(blend, tested, graph, context)).transpose()?;
    let score =
        |one: &Candidate| one.error * if one.plausible && one.topology.is_some() { PURE_ERROR_SHARE } else { 1.0 };
    // No other model keeps two modes apart.
    let loses_modes = |one: &Candidate| graph.sides().is_some() && one.spec.second_mode().is_none();
    models.sort_by(|a, b| loses_modes(a).cmp(&loses_modes(b)).then(score(a).total_cmp(&score(b))));
    let first = &models[0];
    // A pure model that was asked for, or that may be true, is left to be itself.
    let is_steered = first.topology.is_none() || (only.is_none() && !first.plausible);
    let best = likeness::look_alike(&first.spec, graph, is_steered.then_some(main), seed(5), context)?;
    let modes = if loses_modes(first) { Need::Ignored } else { Need::IfPresent };
    let kept = Needs { weights: Need::IfPresent, direction: Need::IfPresent, modes, shape: true };
    Ok(Fit {
        graph: View::new(graph, kept)?.summary(),
        headline: outcome::headline(&models, only.is_some()),
        look_alikes: outcome::look_alikes(&best),
        notes: outcome::notes(graph, &best, is_steered),
        best,
        models,
        unmatched,
        mixture,
        seed: options.seed,
    })
}

/// The mixture in words, once it has been `tested`.
fn explained(mut blend: Blend, tested: &Candidate, graph: &Graph, context: &Context) -> Result<Explanation> {
    let verdict = identify::identify_edges(graph, &identify::Options::default(), identify::ALL_RUNS, context)?;
    // The test rejects a mixture that only mimics a map, unless the network is nearly a tree.
    let may_mimic = !tested.plausible || tested.spec.get("degree").is_some_and(|degree| degree < recipe::SPARSE);
    if verdict.has(Topology::Spatial) && may_mimic {
        blend.allow_for_a_map();
    }
    Ok(explain::explain(&blend, &tested.spec, &verdict))
}

/// The spec with its fractions to seven digits, so that a model file is easy to read.
fn tidied(mut spec: Spec) -> Spec {
    for value in spec.parameters.values_mut().filter(|value| value.fract() != 0.0) {
        *value = format!("{value:.6e}").parse().unwrap_or(*value);
    }
    spec
}
