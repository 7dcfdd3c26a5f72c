//! The work of a test, cut into samples that each have their own random stream.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Algorithm, Options, Significance, Test};
use crate::base::random::stream;
use crate::base::text::grouped;
use crate::graph::{Loss, Summary};
use crate::measure::Selection;
use crate::null::models::Sampler;
use crate::null::{Null, correlation, modes, require_threshold, swap};
use crate::{Context, Graph, Result, refuse};

/// The most null values that a result holds.
const MAX_VALUES: usize = 50_000_000;
const HINT: &str = "fewer `--samples`, or one `--null` or `--metric`, would be quicker";

/// A checked test of one network.
#[derive(Clone, Debug)]
pub struct Plan {
    graph: Graph,
    summary: Summary,
    options: Options,
    measures: Selection,
}

/// The metrics of a range of samples, from every null.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draws {
    samples: Range<usize>,
    nulls: Vec<Sampled>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Sampled {
    /// Which of the null's models drew each sample.
    models: Vec<usize>,
    /// Each sample's metrics, one sample after another. They travel as JSON, which has no NaN.
    values: Vec<Option<f64>>,
}

impl Plan {
    /// Checks the options against the network, and settles those left open.
    pub fn new(graph: &Graph, options: &Options, context: &Context) -> Result<Self> {
        let (mut options, summary) = (options.resolved(None)?, graph.summary());
        if graph.node_count() == 0 {
            refuse!("the network has no nodes, so there is nothing to test");
        }
        require_threshold(graph)?;
        let (graph, measures) = (with_modes(graph)?, Selection::parse(&options.metric)?);
        measures.check(&graph)?;
        if options.null.is_empty() {
            options.null =
                default_nulls(&graph).iter().map(|&name| Null::from(name)).filter(|null| null.suits(&graph)).collect();
        }
        if let Some(null) = options.null.iter().find(|null| !null.suits(&graph)) {
            refuse!("the {} null has no network of {}; choose another `--null`", null.name(), graph.summary());
        }
        options.samples = Some(options.sample_count());
        let values = options.sample_count() * options.null.len() * options.metric.len();
        if values > MAX_VALUES {
            refuse!("{} null values exceed {}; {HINT}", grouped(values), grouped(MAX_VALUES));
        }
        options.swaps = match options.swaps {
            _ if options.null.iter().all(|null| null.name() != "degree") => None,
            None => Some(match graph.arcs() {
                Some(arcs) => swap::sufficient_arc_trials(arcs, graph.sides(), context)?,
                None => swap::sufficient_trials(graph.adjacency(), graph.sides(), context)?,
            }),
            chosen => chosen,
        };
        Ok(Self { measures, graph, summary, options })
    }

    /// The options with nothing left open. They give the same plan on any machine.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Ranges that cover the samples, each large enough to be worth sending to a worker.
    pub fn chunks(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let samples = self.options.sample_count();
        let size = (200_000 / (self.graph.edge_count() + 1)).clamp(1, 25).max(samples.div_ceil(1000));
        (0..samples).step_by(size).map(move |start| start..samples.min(start + size))
    }

    /// Draws and measures this range of samples from every null.
    pub fn draw(&self, samples: Range<usize>, context: &Context) -> Result<Draws> {
        let trials = self.options.swaps.unwrap_or_default();
        let sampler = |null| Sampler::new(null, &self.graph, trials, context);
        let samplers = self.options.null.iter().map(sampler).collect::<Result<Vec<_>>>()?;
        let stage = context.stage_with_hint("null samples", samples.len() * samplers.len(), Some(HINT));
        // With a sample for each thread, sharing the work within one only costs.
        let within = if samples.len() >= context.threads() { context.serial() } else { context.clone() };
        let mut nulls = Vec::new();
        for (null, sampler) in self.options.null.iter().zip(&samplers) {
            let (seed, mut sampled) = (null.seed(self.options.seed), Sampled::default());
            let measure = |sample: usize| {
                let mut rng = stream(seed, sample as u64);
                let (model, graph) = sampler.sample(&self.graph, &mut rng, &within)?;
                Ok((model, self.measures.values_from(&graph, &rng, &within)?))
            };
            let keep = |(model, values): (usize, Vec<f64>)| {
                sampled.models.push(model);
                sampled.values.extend(values.into_iter().map(|value| (!value.is_nan()).then_some(value)));
                stage.advance(1);
                Ok(())
            };
            context.fold(samples.clone(), measure, keep)?;
            nulls.push(sampled);
        }
        Ok(Draws { samples, nulls })
    }

    /// The result, from draws that cover all samples in order.
    pub fn assemble(&self, draws: impl IntoIterator<Item = Draws>, context: &Context) -> Result<Significance> {
        let (nulls, names) = (&self.options.null, self.measures.names());
        let joined = self.join(draws)?;
        let observed = self.measures.values(&self.graph, self.options.seed, context)?;
        let models: Vec<_> = nulls.iter().map(|null| null.models(&self.graph)).collect();
        let mut tests = Vec::new();
        for (column, (&metric, &observed)) in names.iter().zip(&observed).enumerate() {
            for ((null, sampled), models) in nulls.iter().zip(&joined).zip(&models) {
                let values = sampled.values.iter().skip(column).step_by(names.len());
                let values: Vec<f64> = values.map(|value| value.unwrap_or(f64::NAN)).collect();
                let of_model = |place: usize| {
                    let own = values.iter().zip(&sampled.models).filter(|drawn| *drawn.1 == place);
                    Algorithm::of(models[place].name, observed, own.map(|drawn| *drawn.0).collect())
                };
                let algorithms = (0..models.len()).filter(|_| models.len() > 1).filter_map(of_model).collect();
                let mut test = Test { algorithms, ..Test::of(metric, null.name(), observed, values) };
                test.warnings.extend(self.warnings(null));
                tests.push(test);
            }
        }
        Ok(Significance::of(self.summary.clone(), tests, &self.options, self.notes()))
    }

    /// Each null's samples, from the first to the last.
    fn join(&self, draws: impl IntoIterator<Item = Draws>) -> Result<Vec<Sampled>> {
        let (mut joined, mut next) = (vec![Sampled::default(); self.options.null.len()], Some(0));
        for part in draws {
            next = (next == Some(part.samples.start)).then_some(part.samples.end);
            for (whole, part) in joined.iter_mut().zip(part.nulls) {
                whole.models.extend(part.models);
                whole.values.extend(part.values);
            }
        }
        let (samples, metrics) = (self.options.sample_count(), self.measures.names().len());
        if next != Some(samples) || joined.iter().any(|null| null.values.len() != samples * metrics) {
            refuse!("the draws do not cover this plan's {} samples once each and in order", grouped(samples));
        }
        Ok(joined)
    }

    /// How the network was taken.
    fn notes(&self) -> Vec<String> {
        let arcs = "Arcs are kept: the degree null keeps in- and out-degrees, and a model's edges get random \
                    directions, as many of them both ways as here. `--undirected` ignores directions.";
        let mut notes = Vec::from_iter(self.graph.is_directed().then(|| arcs.to_owned()));
        if let Some(sides) = self.graph.sides() {
            let second = sides.iter().filter(|&&side| side).count();
            let (first, second) = (grouped(sides.len() - second), grouped(second));
            notes.push(format!(
                "The network has two modes, of {first} and {second} nodes, which the degree null keeps."
            ));
        }
        notes
    }

    /// What could mislead in the tests against one null.
    fn warnings(&self, null: &Null) -> Vec<String> {
        let (name, form) = (null.name(), self.graph.origin().and_then(|origin| origin.network.correlation()));
        let fitted =
            format!("If {name} was fitted to this network, its p-values are too large for what the fit matched.");
        let warnings = [
            (
                self.graph.sides().is_some() && name != "degree",
                "Only the degree null keeps edges between the two modes.",
            ),
            (
                form.is_some() && name != "correlation",
                "Correlated noise is clustered and modular too; only the correlation null allows for that.",
            ),
            (
                form.is_some_and(|form| form.loss == Some(Loss::Signs)) && name == "correlation",
                "The correlations' signs were estimated, so the null is rough; signed correlations give a better one.",
            ),
            (
                self.options.swaps == Some(swap::MOST_TRIALS) && name == "degree",
                "The swap chain may still remember its start; see whether more `--swaps` move the result.",
            ),
            (matches!(null, Null::Fitted { .. }), &fitted),
        ];
        warnings.into_iter().filter(|(applies, _)| *applies).map(|(_, warning)| warning.to_owned()).collect()
    }
}

/// The graph with the sides that its null must keep, and with no others.
fn with_modes(graph: &Graph) -> Result<Graph> {
    match modes::sides(graph) {
        Some(sides) => graph.clone().with_sides(sides),
        None => Ok(graph.clone().without_sides()),
    }
}

fn default_nulls(graph: &Graph) -> &'static [&'static str] {
    match graph.sides() {
        _ if correlation::suits(graph) => &["correlation"],
        Some(_) => &["degree"],
        None => &["degree", "random-gnm", "scale-free", "small-world"],
    }
}
