//! The work of a test, cut into samples that each have their own random stream.

use super::draws::{Drawn, Draws, Sampled, Task};
use super::quantities::{Function, Quantities};
use super::schedule::Schedule;
use super::{Algorithm, NullUsed, Options, Significance, Test, nulls, two_mode};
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
    schedule: Schedule,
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
            options.null = nulls::usual_for_weights(&graph)?;
        }
        nulls::check_weights(&options.null, &of_network, quantities.has_functions() && projector.is_none())?;
        let kept = Needs { direction: Need::IfPresent, modes: Need::IfPresent, ..Needs::EDGES };
        let kept = kept.and(two_mode::needs_against(&of_network, &options.null)?);
        let view = View::new(&graph, options.null.iter().map(Null::needs).fold(kept, Needs::and))?;
        let (graph, summary) = (view.graph().clone(), view.summary());
        if options.null.is_empty() {
            options.null = nulls::usual(&graph);
        }
        // Every refusal comes before any slow preparation.
        nulls::check_signs(&options.null, &graph)?;
        for null in &options.null {
            let kept = of_network.check(null.view(&graph)?.graph());
            kept.map_err(|error| error.within(format_args!("in the {} null's samples", null.name())))?;
        }
        let values = options.sample_count() * options.null.len() * options.metric.len();
        if values > MAX_VALUES {
            refuse!("{} null values exceed {}; {}", grouped(values), grouped(MAX_VALUES), hint());
        }
        let prepare = |null: &Null| null.prepare(&graph, Tuning { swaps: options.swaps }, context);
        let prepared = options.null.iter().map(prepare).collect::<Result<_>>()?;
        let schedule = Schedule::new(&options, &graph);
        Ok(Self { quantities, graph, projector, summary, options, prepared, schedule })
    }

    /// The options with the metrics and nulls settled. They give the same plan on any machine.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Draws every sample here, and gives the result.
    pub fn run(&self, context: &Context) -> Result<Significance> {
        self.in_rounds(|round| Ok(vec![self.draw(round, context)?]), context)
    }

    /// Gives the same result as [`run`](Self::run), from samples that are drawn anywhere.
    ///
    /// `share` is called once a round, with tasks that are each worth sending to a worker. It returns what
    /// [`draw`](Self::draw) gives for each, in order.
    pub fn run_through(
        &self,
        mut share: impl FnMut(Vec<Task>) -> Result<Vec<Draws>>,
        context: &Context,
    ) -> Result<Significance> {
        let chunks = |Task { samples, open }: &Task| {
            let size = (EDGES_PER_CHUNK / (self.graph.edge_count() + 1)).clamp(1, SAMPLES_PER_CHUNK);
            let size = size.max(samples.len().div_ceil(MAX_CHUNKS));
            let chunk = |start: usize| Task { samples: start..samples.end.min(start + size), open: open.clone() };
            samples.clone().step_by(size).map(chunk).collect()
        };
        self.in_rounds(|round| share(chunks(round)), context)
    }

    /// Draws round after round, until no test is open.
    fn in_rounds(&self, mut draw: impl FnMut(&Task) -> Result<Vec<Draws>>, context: &Context) -> Result<Significance> {
        // The network comes first, so that a function that fails on it does so at once.
        let observed = self.observed(context)?;
        let (metrics, nulls) = (observed.len(), self.prepared.len());
        let mut drawn = vec![Drawn { models: Vec::new(), columns: vec![Vec::new(); metrics] }; nulls];
        let mut round = Task { samples: 0..self.schedule.first, open: vec![(0..metrics).collect(); nulls] };
        loop {
            round.record(draw(&round)?, &mut drawn)?;
            let result = self.tested(&observed, &drawn);
            for (null, open) in round.open.iter_mut().enumerate() {
                open.retain(|metric| self.schedule.is_open(&result.tests[metric * nulls + null]));
            }
            if round.open.iter().all(Vec::is_empty) {
                return Ok(result);
            }
            round.samples = round.samples.end..self.schedule.after(round.samples.end);
        }
    }

    /// Draws and measures a task's samples.
    pub fn draw(&self, Task { samples, open }: &Task, context: &Context) -> Result<Draws> {
        let open_nulls = open.iter().filter(|metrics| !metrics.is_empty()).count();
        let stage = context.stage_with_hint("null samples", samples.len() * open_nulls, Some(hint()));
        // With a sample for each thread, sharing the work within one only costs.
        let within = if samples.len() >= context.threads() { context.serial() } else { context.clone() };
        let mut nulls = Vec::new();
        for ((null, prepared), open) in self.options.null.iter().zip(&self.prepared).zip(open) {
            if open.is_empty() {
                nulls.push(Sampled::default());
                continue;
            }
            let quantities = self.quantities.only(open)?;
            let has_functions = quantities.has_functions();
            let batch = if has_functions { WAITING_SAMPLES * context.threads() } else { samples.len().max(1) };
            let (seed, mut sampled) = (null.seed(self.options.seed), Sampled::default());
            let measure = |number: usize| {
                let rng = &mut stream(seed, number as u64);
                let mut sample = prepared.draw(rng, &within)?;
                sample.graph = self.measured(sample.graph, &within)?;
                // On a copy of the stream, so that neither functions nor measures change the others' values.
                let whole = has_functions.then(|| prepared.placed(&sample, &mut rng.clone(), &within));
                let values = quantities.measures.values_from(&sample.graph, rng, &within)?;
                stage.advance(1);
                Ok((sample.model, values, whole.transpose()?))
            };
            for first in samples.clone().step_by(batch) {
                for (model, mut values, whole) in context.map(first..samples.end.min(first + batch), measure)? {
                    whole.iter().try_for_each(|graph| quantities.add_functions(graph, &mut values))?;
                    sampled.models.push(model);
                    sampled.values.extend(values.into_iter().map(|value| (!value.is_nan()).then_some(value)));
                }
            }
            nulls.push(sampled);
        }
        Ok(Draws { samples: samples.clone(), nulls })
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

    /// The result so far: each metric in turn against each null.
    fn tested(&self, observed: &[f64], drawn: &[Drawn]) -> Significance {
        let nulls = || self.options.null.iter().zip(&self.prepared);
        let mut tests = Vec::new();
        for (column, (metric, &observed)) in self.quantities.names.iter().zip(observed).enumerate() {
            for ((null, Prepared { sampler, .. }), drawn) in nulls().zip(drawn) {
                let values = &drawn.columns[column];
                let of_model = |(place, &model)| {
                    let own = values[..self.schedule.first].iter().zip(&drawn.models).filter(|drawn| *drawn.1 == place);
                    Algorithm::of(model, observed, own.map(|drawn| *drawn.0).collect())
                };
                let algorithms = sampler.models.iter().enumerate().filter_map(of_model).collect();
                let mut test = Test { algorithms, ..Test::of(metric, null.name(), observed, values.clone()) };
                test.warnings.extend_from_slice(&sampler.warnings);
                tests.push(self.schedule.revised(test));
            }
        }
        let used = nulls().map(|(null, prepared)| NullUsed {
            name: null.name().to_owned(),
            description: prepared.description.clone(),
            swaps: prepared.sampler.swaps,
        });
        Significance::of(self.summary.clone(), used.collect(), tests, &self.options, self.schedule, self.notes())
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
