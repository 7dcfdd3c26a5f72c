//! The paper's way to type a network: train a classifier on the metrics of labelled networks, and ask it.
//!
//! A classifier is as sure of a network unlike any that it has seen as of a familiar one. So the answer is
//! "none of these" when the network's metrics lie outside the range of the class that it is given.

mod sampled;
mod table;

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize, Serializer};

use crate::base::random::DEFAULT_SEED;
use crate::base::table::{Outcome, Table};
use crate::base::text::{counted, grouped, printable, significant};
use crate::graph::Summary;
use crate::learn::{Classifier, Examples, Model, Training, likeliest, out_of_range};
use crate::metrics::{self, NAMES, Selection};
use crate::{Context, Graph, Result, refuse, row};

/// The answer for a network that lies outside what was trained on.
pub const NONE_OF_THESE: &str = "none of these";
const SAMPLES: std::ops::RangeInclusive<usize> = 10..=100_000;
/// How many metrics out of range the text lists.
const LISTED: usize = 8;

/// Which classifier to ask, and what it learns from.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The classifier.
    pub classifier: Classifier,
    /// A study's folder, or a CSV table with a `type` column and columns named as metrics. Without it, networks of
    /// each type are sampled at the network's size and density.
    pub training: Option<PathBuf>,
    /// How many networks of each type to sample.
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
    /// The metric in each column, by its place in `NAMES`.
    metrics: Vec<usize>,
    examples: Examples,
}

/// Types networks. A training table is read and learnt once, however many there are.
pub struct Typer {
    options: Options,
    given: Option<(Labelled, Model)>,
}

impl Typer {
    /// Checks the options, and learns the training table if there is one.
    pub fn new(options: &Options, context: &Context) -> Result<Self> {
        if !SAMPLES.contains(&options.training_samples) {
            let (given, least, most) = (options.training_samples, SAMPLES.start(), grouped(*SAMPLES.end()));
            refuse!("`--training-samples` is {given}, but must be from {least} to {most}");
        }
        let given = options.training.as_deref().map(|path| learn(table::read(path, context)?, options, context));
        Ok(Self { options: options.clone(), given: given.transpose()? })
    }

    /// Types the undirected view of a network.
    pub fn classify(&self, graph: &Graph, context: &Context) -> Result<Classification> {
        let (view, options, sampled) = (graph.undirected(), &self.options, &mut None);
        let (labelled, model) = match &self.given {
            Some(given) => given,
            None => sampled.insert(learn(sampled::like(&view, options, context)?, options, context)?),
        };
        let values = metrics::values(&view, &Selection::all(), context)?;
        let row: Vec<f32> = labelled.metrics.iter().map(|&metric| values[metric] as f32).collect();
        let posteriors = model.posteriors(&row, context)?;
        let class = likeliest(&posteriors);
        let outside = out_of_range(&labelled.examples, class, &row).into_iter().map(|excess| {
            let metric = labelled.metrics[excess.feature];
            OutOfRange { metric: NAMES[metric], value: values[metric], range: excess.range }
        });
        let (out_of_range, closest): (Vec<_>, _) = (outside.collect(), labelled.classes[class].clone());
        Ok(Classification {
            graph: graph.summary(),
            classifier: options.classifier,
            answer: if out_of_range.is_empty() { closest.clone() } else { NONE_OF_THESE.into() },
            closest,
            probabilities: labelled.classes.iter().cloned().zip(posteriors).collect(),
            out_of_range,
            training: options.training.as_ref().map(|path| path.display().to_string()),
            training_networks: labelled.examples.labels().len(),
            seed: options.seed,
        })
    }
}

fn learn(labelled: Labelled, options: &Options, context: &Context) -> Result<(Labelled, Model)> {
    let training = Training { seed: options.seed, ..Training::default() };
    options.classifier.train(&labelled.examples, training, context).map(|model| (labelled, model))
}

/// Types one network.
pub fn classify(graph: &Graph, options: &Options, context: &Context) -> Result<Classification> {
    Typer::new(options, context)?.classify(graph, context)
}

/// What a classifier says of a network.
#[derive(Clone, Debug, Serialize)]
pub struct Classification {
    /// The network.
    pub graph: Summary,
    /// The classifier.
    pub classifier: Classifier,
    /// The closest class, or [`NONE_OF_THESE`].
    pub answer: String,
    /// The class with the largest posterior, however unlike it the network is.
    pub closest: String,
    /// Each class's posterior under equal priors.
    #[serde(serialize_with = "as_map")]
    pub probabilities: Vec<(String, f64)>,
    /// The metrics that put the network outside the closest class, the furthest first.
    pub out_of_range: Vec<OutOfRange>,
    /// The training table, unless networks were sampled.
    pub training: Option<String>,
    /// How many networks there were to learn from.
    pub training_networks: usize,
    /// The seed.
    pub seed: u64,
}

/// A metric that lies outside a class's range.
#[derive(Clone, Debug, Serialize)]
pub struct OutOfRange {
    /// The metric.
    pub metric: &'static str,
    /// The network's value.
    pub value: f64,
    /// The least and greatest value among the class's training networks.
    pub range: [f64; 2],
}

fn as_map<S: Serializer>(pairs: &[(String, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

impl Classification {
    /// The answer in words.
    pub fn verdict(&self) -> String {
        let posterior = self.probabilities.iter().map(|(_, posterior)| *posterior).fold(0.0, f64::max);
        let closest = format!("{} ({:.0}%)", printable(&self.closest), 100.0 * posterior);
        match self.out_of_range.len() {
            0 => format!("Classified as {closest}."),
            count => format!(
                "None of these. It is classed as {closest}, but is out of that range on {}.",
                counted(count, "metric")
            ),
        }
    }

    /// What was learnt from, in words.
    pub fn method(&self) -> String {
        let source = match &self.training {
            Some(path) => {
                format!("in {}", printable(path.trim_end_matches('/').rsplit(['/', '\\']).next().unwrap_or(path)))
            }
            None => "sampled at this size and density".into(),
        };
        let view = if self.graph.directed { " The undirected view was used." } else { "" };
        let networks = counted(self.training_networks, "network");
        format!("The {} classifier learnt from {networks} {source}.{view}", self.classifier.words())
    }

    /// The first `most` metrics that are out of range.
    pub fn range_table(&self, most: usize) -> Table {
        let rows = self.out_of_range.iter().take(most).map(|found| {
            let [low, high] = found.range.map(|end| significant(end, 3));
            row![found.metric, found.value, format!("{low} to {high}")]
        });
        Table::new(["out of range", "value", "in training"], rows)
    }
}

impl Outcome for Classification {
    fn table(&self) -> Table {
        let columns = ["nodes", "edges", "answer", "closest", "out_of_range"].map(String::from);
        let columns = columns.into_iter().chain(self.probabilities.iter().map(|(class, _)| format!("p_{class}")));
        let (nodes, edges) = (self.graph.nodes, self.graph.edges);
        let mut row = row![nodes, edges, self.answer.as_str(), self.closest.as_str(), self.out_of_range.len()];
        row.extend(self.probabilities.iter().map(|&(_, posterior)| posterior.into()));
        Table::new(columns, [row])
    }
}

impl fmt::Display for Classification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.probabilities.iter().map(|(class, p)| row![class.as_str(), format!("{:8.1}%", 100.0 * p)]);
        write!(f, "{}\n\n{}\n\n{}\n\n", self.graph, self.verdict(), Table::new(["type", "posterior"], rows))?;
        if !self.out_of_range.is_empty() {
            writeln!(f, "{}", self.range_table(LISTED))?;
            match self.out_of_range.len().saturating_sub(LISTED) {
                0 => writeln!(f)?,
                more => writeln!(f, "and {more} more\n")?,
            }
        }
        f.write_str(&self.method())
    }
}
