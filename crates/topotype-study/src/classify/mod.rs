//! The paper's way to type a network: train a classifier on the metrics of labelled networks, and ask it.
//!
//! A classifier is as sure of a network unlike any that it has seen as of a familiar one. So the answer is
//! "none of these" when the network is unlike the training networks of the class that it is given.

mod outcome;
mod sampled;
mod table;

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;

pub use outcome::{Classification, OutOfRange};

use crate::learn::{Classifier, Examples, Model, Training, likeliest, typicality};
use outcome::NONE_OF_THESE;
use topotype::graph::{Needs, View};
use topotype::internal::random::DEFAULT_SEED;
use topotype::internal::stats::extent;
use topotype::internal::text::grouped;
use topotype::measure::{PAPER, Selection};
use topotype::{Context, Graph, Result, option, refuse};

const SAMPLES: std::ops::RangeInclusive<usize> = 10..=100_000;

/// Which classifier to ask, and what it learns from.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The classifier to train on the metrics of labelled networks, as Airoldi and Carley do.
    #[schemars(extend("group" = "By a classifier"))]
    pub classifier: Classifier,
    /// A study's folder, or a CSV table with a `type` column and columns named as metrics, to train on.
    ///
    /// Without it, networks of each type are sampled at the network's size and density.
    #[schemars(extend("format" = "path", "placeholder" = "TABLE", "group" = "By a classifier"))]
    pub training: Option<PathBuf>,
    /// Or else how many networks of each type to sample for training.
    #[schemars(extend("needs" = "classifier", "group" = "By a classifier"))]
    pub training_samples: usize,
    /// The seed of the samples and of the classifier.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { classifier: Classifier::Ensemble, training: None, training_samples: 100, seed: DEFAULT_SEED }
    }
}

/// Networks with known classes.
struct Labelled {
    classes: Vec<String>,
    /// The metric in each column, by its place in `PAPER`.
    metrics: Vec<usize>,
    examples: Examples,
}

impl Labelled {
    /// The metrics whose `values` lie outside a class's range, the furthest first.
    fn out_of_range(&self, class: usize, values: &[f64]) -> Vec<OutOfRange> {
        let each = self.metrics.iter().enumerate().map(|(feature, &metric)| {
            let range = extent(self.examples.rows_of(class).map(|row| f64::from(row[feature])));
            OutOfRange { metric: PAPER[metric], value: values[feature], range }
        });
        let mut outside: Vec<_> = each.filter(|one| one.widths_beyond() > 1e-3).collect();
        outside.sort_by(|a, b| b.widths_beyond().total_cmp(&a.widths_beyond()));
        outside
    }
}

/// Types networks. A training table is read and learnt once, however many there are.
pub struct Learner {
    options: Options,
    given: Option<(Labelled, Model)>,
}

impl Learner {
    /// Checks the options, and learns the training table if there is one.
    pub fn new(options: &Options, context: &Context) -> Result<Self> {
        if !SAMPLES.contains(&options.training_samples) {
            let (given, least, most) = (options.training_samples, SAMPLES.start(), grouped(*SAMPLES.end()));
            refuse!("{} is {given}, but must be from {least} to {most}", option("training_samples"));
        }
        let given = options.training.as_deref().map(|path| learn(table::read(path, context)?, options, context));
        Ok(Self { options: options.clone(), given: given.transpose()? })
    }

    /// Types the undirected view of a network.
    pub fn classify(&self, graph: &Graph, context: &Context) -> Result<Classification> {
        let view = View::new(graph, Needs::EDGES)?;
        let (graph, options, sampled) = (view.graph(), &self.options, &mut None);
        let (labelled, model) = match &self.given {
            Some(given) => given,
            None => sampled.insert(learn(sampled::like(graph, options, context)?, options, context)?),
        };
        let values = measured(graph, &labelled.metrics, context)?;
        let row = single(&values);
        let posteriors = model.posteriors(&row, context)?;
        let class = likeliest(&posteriors);
        let typicality = typicality(&labelled.examples, class, &row, context)?;
        let closest = labelled.classes[class].clone();
        let (answer, out_of_range) = if typicality.is_outside {
            (NONE_OF_THESE.into(), labelled.out_of_range(class, &values))
        } else {
            (closest.clone(), Vec::new())
        };
        Ok(Classification {
            graph: view.summary(),
            classifier: options.classifier,
            answer,
            closest,
            probabilities: labelled.classes.iter().cloned().zip(posteriors).collect(),
            typicality: typicality.p,
            out_of_range,
            training: options.training.as_ref().map(|path| path.display().to_string()),
            training_networks: labelled.examples.labels().len(),
            metrics_left_out: if self.given.is_some() { Vec::new() } else { sampled::left_out(graph.node_count()) },
            seed: options.seed,
        })
    }
}

/// A network's values of these metrics, which are given by their places in `PAPER`.
fn measured(graph: &Graph, metrics: &[usize], context: &Context) -> Result<Vec<f64>> {
    let names: Vec<&str> = metrics.iter().map(|&metric| PAPER[metric]).collect();
    Selection::parse(&names)?.values(graph, DEFAULT_SEED, context)
}

/// Values in the precision that classifiers work in.
fn single(values: &[f64]) -> Vec<f32> {
    values.iter().map(|&value| value as f32).collect()
}

fn learn(labelled: Labelled, options: &Options, context: &Context) -> Result<(Labelled, Model)> {
    let training = Training { seed: options.seed, ..Training::default() };
    options.classifier.train(&labelled.examples, training, context).map(|model| (labelled, model))
}

/// Types one network.
pub fn classify(graph: &Graph, options: &Options, context: &Context) -> Result<Classification> {
    Learner::new(options, context)?.classify(graph, context)
}
