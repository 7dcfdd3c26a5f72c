//! The work of a test, cut into samples that each have their own random stream.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Algorithm, Options, Significance, Test};
use crate::base::random::stream;
use crate::base::text::grouped;
use crate::graph::Summary;
use crate::null::models::Sampler;
use crate::null::{Measures, Null, correlation, require_threshold, swap};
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
    measures: Measures,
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
    /// Each sample's metrics, one sample after another.
    values: Vec<f64>,
}

impl Plan {
    /// Checks the options against the network, and settles those left open.
    pub fn new(graph: &Graph, options: &Options, context: &Context) -> Result<Self> {
        let (mut options, summary, graph) = (options.resolved(None)?, graph.summary(), graph.undirected());
        if graph.node_count() == 0 {
            refuse!("the network has no nodes, so there is nothing to test");
        }
        require_threshold(&graph)?;
        if options.null.is_empty() {
            options.null =
                default_nulls(&graph).iter().map(|&name| Null::from(name)).filter(|null| null.suits(&graph)).collect();
        }
        if let Some(null) = options.null.iter().find(|null| !null.suits(&graph)) {
            refuse!("the {} null has no network of {}; choose another `--null`", null.name(), graph.summary());
        }
        let values = options.samples * options.null.len() * options.metric.len();
        if values > MAX_VALUES {
            refuse!("{} null values exceed {}; {HINT}", grouped(values), grouped(MAX_VALUES));
        }
        options.swaps = match options.swaps {
            _ if options.null.iter().all(|null| null.name() != "degree") => None,
            None => Some(swap::sufficient_trials(graph.ties(), graph.sides(), context)?),
            chosen => chosen,
        };
        Ok(Self { measures: Measures::parse(&options.metric)?, graph, summary, options })
    }

    /// The options with nothing left open. They give the same plan on any machine.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Ranges that cover the samples, each large enough to be worth sending to a worker.
    pub fn chunks(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let samples = self.options.samples;
        let size = (200_000 / (self.graph.edge_count() + 1)).clamp(1, 25).max(samples.div_ceil(1000));
        (0..samples).step_by(size).map(move |start| start..samples.min(start + size))
    }

    /// Draws and measures this range of samples from every null.
    pub fn draw(&self, samples: Range<usize>, context: &Context) -> Result<Draws> {
        let trials = self.options.swaps.unwrap_or_default() as f64;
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
                Ok((model, self.measures.values(&graph, &mut rng, &within)?))
            };
            let keep = |(model, values)| {
                sampled.models.push(model);
                sampled.values.extend::<Vec<f64>>(values);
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
        let observed = self.measures.values(&self.graph, &mut stream(self.options.seed, 0), context)?;
        let models: Vec<_> = nulls.iter().map(|null| null.models(&self.graph)).collect();
        let mut tests = Vec::new();
        for (column, (&metric, &observed)) in names.iter().zip(&observed).enumerate() {
            for ((null, sampled), models) in nulls.iter().zip(&joined).zip(&models) {
                let values: Vec<f64> = sampled.values.iter().skip(column).step_by(names.len()).copied().collect();
                let of_model = |place: usize| {
                    let own = values.iter().zip(&sampled.models).filter(|drawn| *drawn.1 == place);
                    Algorithm::of(models[place].name, observed, own.map(|drawn| *drawn.0).collect())
                };
                let algorithms = (0..models.len()).filter(|_| models.len() > 1).filter_map(of_model).collect();
                tests.push(Test { algorithms, ..Test::of(metric, null.name(), observed, values) });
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
        let (samples, metrics) = (self.options.samples, self.measures.names().len());
        if next != Some(samples) || joined.iter().any(|null| null.values.len() != samples * metrics) {
            refuse!("the draws do not cover this plan's {} samples once each and in order", grouped(samples));
        }
        Ok(joined)
    }

    fn notes(&self) -> Vec<String> {
        let (nulls, mut notes) = (&self.options.null, Vec::new());
        if self.summary.directed {
            notes.push("Directions were ignored.".to_owned());
        }
        if self.graph.sides().is_some() {
            notes.push("The network has two modes; only the degree null keeps ties between them.".to_owned());
        }
        if correlation::suits(&self.graph) && nulls.iter().any(|null| null.name() != "correlation") {
            notes.push(
                "Correlated noise is clustered and modular too; only the correlation null allows for that.".to_owned(),
            );
        }
        if self.options.swaps == Some(swap::MOST_TRIALS) {
            notes.push(
                "The swap chain may still remember its start; see whether more `--swaps` move the result.".to_owned(),
            );
        }
        for null in nulls {
            if let Null::Fitted { name, .. } = null {
                notes.push(format!(
                    "If {name} was fitted to this network, its p-values are too large for what the fit matched."
                ));
            }
        }
        notes
    }
}

fn default_nulls(graph: &Graph) -> &'static [&'static str] {
    match graph.sides() {
        _ if correlation::suits(graph) => &["correlation"],
        Some(_) => &["degree"],
        None => &["degree", "random-gnm", "scale-free", "small-world"],
    }
}
