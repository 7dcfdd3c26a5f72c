//! The work of a test, cut into samples that each have their own random stream.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::quantities::{Function, Quantities};
use super::{Algorithm, NullUsed, Options, Significance, Test, WEIGHTED_NULLS, two_mode};
use crate::algo::projection::Projector;
use crate::base::random::stream;
use crate::base::text::grouped;
use crate::graph::{Need, Needs, Summary, View};
use crate::measure::Selection;
use crate::null::{Null, Prepared, Tuning, modes};
use crate::{Context, Graph, Message, Result, message, option, refuse};

/// The most null values that a result holds.
const MAX_VALUES: usize = 50_000_000;

fn hint() -> Message {
    message!("fewer {}, or one {} or {}, would be quicker", option("samples"), option("null"), option("metric"))
}

/// A worker is sent samples of about this many edges in all, which outweighs the sending.
const EDGES_PER_CHUNK: usize = 200_000;
/// A small network's chunks stay this short, so that many workers get some, unless that makes too many chunks.
const SAMPLES_PER_CHUNK: usize = 25;
const MAX_CHUNKS: usize = 1000;
/// Samples that wait for a function are drawn this many at a time on each thread, which bounds the memory.
const WAITING_SAMPLES: usize = 4;

/// A checked test of one network, with its nulls prepared.
#[derive(Clone)]
pub struct Plan {
    graph: Graph,
    /// What is measured in place of the network and of each sample, if that is a projection.
    projector: Option<Projector>,
    summary: Summary,
    options: Options,
    quantities: Quantities,
    /// One for each of the options' nulls.
    prepared: Vec<Prepared>,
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
    /// Checks the options against the network, settles those left open, and prepares the nulls.
    pub fn new(graph: &Graph, options: &Options, functions: &[Function], context: &Context) -> Result<Self> {
        let mut options = options.resolved_with(functions, None)?;
        if graph.node_count() == 0 {
            refuse!("the network has no nodes, so there is nothing to test");
        }
        let quantities = Quantities::parse(&options.metric, functions)?;
        let projector = options.project.map(|mode| Projector::new(graph, mode, context)).transpose()?;
        let graph = modes::settled(graph)?;
        // A projection has weights of its own, so its measures need nothing of the network or of the nulls.
        let of_network = match &projector {
            Some(projector) => {
                options.null.iter().try_for_each(two_mode::check_projectable)?;
                let checked = quantities.measures.check(&projector.project(graph.adjacency(), context)?);
                checked.map_err(|error| error.within("in the projection"))?;
                Selection::parse(&[""; 0])?
            }
            None => quantities.measures.clone(),
        };
        of_network.check(&graph)?;
        let uses_weights = graph.is_weighted() && of_network.needs().weights != Need::Ignored;
        if options.null.is_empty() && uses_weights && graph.sides().is_none() {
            let noise = Null::for_correlations(&graph).filter(Null::keeps_weights);
            options.null = noise.map_or_else(|| WEIGHTED_NULLS.map(Null::from).into(), |null| vec![null]);
        }
        check_weights(&options.null, &of_network, quantities.has_functions() && projector.is_none())?;
        let kept = Needs { direction: Need::IfPresent, modes: Need::IfPresent, ..Needs::EDGES };
        let kept = kept.and(two_mode::needs_against(&of_network, &options.null)?);
        let view = View::new(&graph, options.null.iter().map(Null::needs).fold(kept, Needs::and))?;
        let (graph, summary) = (view.graph().clone(), view.summary());
        if options.null.is_empty() {
            options.null = default_nulls(&graph);
        }
        // Every refusal comes before any slow preparation.
        for null in &options.null {
            let kept = of_network.check(null.view(&graph)?.graph());
            kept.map_err(|error| error.within(format_args!("in the {} null's samples", null.name())))?;
        }
        options.samples = Some(options.sample_count());
        let values = options.sample_count() * options.null.len() * options.metric.len();
        if values > MAX_VALUES {
            refuse!("{} null values exceed {}; {}", grouped(values), grouped(MAX_VALUES), hint());
        }
        let prepare = |null: &Null| null.prepare(&graph, Tuning { swaps: options.swaps }, context);
        let prepared = options.null.iter().map(prepare).collect::<Result<_>>()?;
        Ok(Self { quantities, graph, projector, summary, options, prepared })
    }

    /// The options with the metrics, nulls and samples settled. They give the same plan on any machine.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Draws every sample here, and gives the result.
    pub fn run(&self, context: &Context) -> Result<Significance> {
        // The network comes first, so that a function that fails on it does so at once.
        let observed = self.observed(context)?;
        self.tested(&observed, [self.draw(0..self.options.sample_count(), context)?])
    }

    /// Ranges that cover the samples, each large enough to be worth sending to a worker.
    pub fn chunks(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let samples = self.options.sample_count();
        let size = (EDGES_PER_CHUNK / (self.graph.edge_count() + 1)).clamp(1, SAMPLES_PER_CHUNK);
        let size = size.max(samples.div_ceil(MAX_CHUNKS));
        (0..samples).step_by(size).map(move |start| start..samples.min(start + size))
    }

    /// Draws and measures this range of samples from every null.
    pub fn draw(&self, samples: Range<usize>, context: &Context) -> Result<Draws> {
        let stage = context.stage_with_hint("null samples", samples.len() * self.prepared.len(), Some(hint()));
        // With a sample for each thread, sharing the work within one only costs.
        let within = if samples.len() >= context.threads() { context.serial() } else { context.clone() };
        let has_functions = self.quantities.has_functions();
        let batch = if has_functions { WAITING_SAMPLES * context.threads() } else { samples.len().max(1) };
        let mut nulls = Vec::new();
        for (null, prepared) in self.options.null.iter().zip(&self.prepared) {
            let (seed, mut sampled) = (null.seed(self.options.seed), Sampled::default());
            let measure = |number: usize| {
                let rng = &mut stream(seed, number as u64);
                let mut sample = prepared.draw(rng, &within)?;
                sample.graph = self.measured(sample.graph, &within)?;
                // On a copy of the stream, so that neither functions nor measures change the others' values.
                let whole = has_functions.then(|| prepared.placed(&sample, &mut rng.clone(), &within));
                let values = self.quantities.measures.values_from(&sample.graph, rng, &within)?;
                stage.advance(1);
                Ok((sample.model, values, whole.transpose()?))
            };
            for first in samples.clone().step_by(batch) {
                for (model, mut values, whole) in context.map(first..samples.end.min(first + batch), measure)? {
                    whole.iter().try_for_each(|graph| self.quantities.add_functions(graph, &mut values))?;
                    sampled.models.push(model);
                    sampled.values.extend(values.into_iter().map(|value| (!value.is_nan()).then_some(value)));
                }
            }
            nulls.push(sampled);
        }
        Ok(Draws { samples, nulls })
    }

    /// The result, from draws that cover all samples in order.
    pub fn assemble(&self, draws: impl IntoIterator<Item = Draws>, context: &Context) -> Result<Significance> {
        self.tested(&self.observed(context)?, draws)
    }

    fn observed(&self, context: &Context) -> Result<Vec<f64>> {
        let graph = self.measured(self.graph.clone(), context)?;
        let mut values = self.quantities.measures.values(&graph, self.options.seed, context)?;
        self.quantities.add_functions(&graph, &mut values)?;
        Ok(values)
    }

    /// The network or a sample as it is measured: itself, or its projection.
    fn measured(&self, graph: Graph, context: &Context) -> Result<Graph> {
        match &self.projector {
            Some(projector) => projector.project(graph.adjacency(), context),
            None => Ok(graph),
        }
    }

    fn tested(&self, observed: &[f64], draws: impl IntoIterator<Item = Draws>) -> Result<Significance> {
        let (names, joined) = (&self.quantities.names, self.join(draws)?);
        let nulls = || self.options.null.iter().zip(&self.prepared);
        let mut tests = Vec::new();
        for (column, (metric, &observed)) in names.iter().zip(observed).enumerate() {
            for ((null, Prepared { sampler, .. }), sampled) in nulls().zip(&joined) {
                let values = sampled.values.iter().skip(column).step_by(names.len());
                let values: Vec<f64> = values.map(|value| value.unwrap_or(f64::NAN)).collect();
                let of_model = |(place, &model)| {
                    let own = values.iter().zip(&sampled.models).filter(|drawn| *drawn.1 == place);
                    Algorithm::of(model, observed, own.map(|drawn| *drawn.0).collect())
                };
                let algorithms = sampler.models.iter().enumerate().filter_map(of_model).collect();
                let mut test = Test { algorithms, ..Test::of(metric, null.name(), observed, values) };
                test.warnings.extend_from_slice(&sampler.warnings);
                tests.push(test);
            }
        }
        let used = nulls().map(|(null, prepared)| NullUsed {
            name: null.name().to_owned(),
            description: prepared.description.clone(),
            swaps: prepared.sampler.swaps,
        });
        Ok(Significance::of(self.summary.clone(), used.collect(), tests, &self.options, self.notes()))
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
        let (samples, metrics) = (self.options.sample_count(), self.quantities.names.len());
        if next != Some(samples) || joined.iter().any(|null| null.values.len() != samples * metrics) {
            refuse!("the draws do not cover this plan's {} samples once each and in order", grouped(samples));
        }
        Ok(joined)
    }

    /// How the network was taken.
    fn notes(&self) -> Vec<String> {
        let arcs = format!(
            "Arcs are kept: the degree null keeps in- and out-degrees, and an undirected model's edges get random \
                    directions, as many of them both ways as here. {} ignores directions.",
            option("undirected")
        );
        let is_directed_only = |null: &Null| null.needs().direction == Need::Required;
        let applies = self.graph.is_directed() && !self.options.null.iter().all(is_directed_only);
        let mut notes = Vec::from_iter(applies.then_some(arcs));
        notes.extend(two_mode::notes(&self.graph, self.projector.as_ref(), &self.options));
        notes
    }
}

/// Refuses to set a value that rests on the network's weights against samples that have none.
fn check_weights(nulls: &[Null], measures: &Selection, has_functions: bool) -> Result<()> {
    let Some(bare) = nulls.iter().find(|null| !null.keeps_weights()) else { return Ok(()) };
    if measures.needs().weights == Need::Required || (has_functions && nulls.iter().any(Null::keeps_weights)) {
        refuse!(
            "in the {} null's samples there are no weights for a metric to use; name only nulls that keep them, \
             as with {}",
            bare.name(),
            option("null").set_to(WEIGHTED_NULLS[0])
        );
    }
    Ok(())
}

/// The nulls for a user who names none, less any that has no network of this size.
fn default_nulls(graph: &Graph) -> Vec<Null> {
    if let Some(null) = Null::for_correlations(graph) {
        return vec![null];
    }
    // The graph still has its weights only if a measure requires them.
    if graph.sides().is_some() {
        return vec![Null::from(if graph.is_weighted() { "two-mode-counts" } else { "degree" })];
    }
    let names = ["degree", "random-gnm", "scale-free", "small-world"];
    names.iter().map(|&name| Null::from(name)).filter(|null| null.view(graph).is_ok()).collect()
}
