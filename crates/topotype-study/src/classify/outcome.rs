//! What a classifier says of a network, and how far that can be trusted.

use std::fmt;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::learn::{Classifier, NEIGHBORS};
use topotype::graph::Summary;
use topotype::internal::text::{counted, printable, probability, significant};
use topotype::row;
use topotype::{Outcome, Table};

/// The answer for a network that lies outside what was trained on.
pub(super) const NONE_OF_THESE: &str = "none of these";
/// Up to this typicality, the verdict warns against the posterior.
const UNUSUAL: f64 = 0.05;
/// How many metrics out of range the text lists.
const LISTED: usize = 8;

/// What a classifier says of a network.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Classification {
    /// The network.
    pub graph: Summary,
    /// The classifier.
    pub classifier: Classifier,
    /// The closest class, or "none of these".
    pub answer: String,
    /// The class with the largest posterior, however unlike it the network is.
    pub closest: String,
    /// Each class's posterior under equal priors.
    #[serde(serialize_with = "as_map")]
    #[schemars(with = "std::collections::BTreeMap<String, f64>")]
    pub probabilities: Vec<(String, f64)>,
    /// The share of the closest class's training networks that lie as far from their own kind, on all metrics together.
    pub typicality: f64,
    /// If the answer is "none of these", the metrics outside the closest class's range, the furthest first.
    pub out_of_range: Vec<OutOfRange>,
    /// The training table, unless networks were sampled.
    pub training: Option<String>,
    /// How many networks there were to learn from.
    pub training_networks: usize,
    /// The metrics that were left out, since they are slow on so large a network.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub metrics_left_out: Vec<&'static str>,
    /// The seed.
    pub seed: u64,
}

/// A metric that lies outside a class's range.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct OutOfRange {
    /// The metric.
    pub metric: &'static str,
    /// The network's value.
    pub value: f64,
    /// The least and greatest value among the class's training networks.
    pub range: [f64; 2],
}

impl OutOfRange {
    /// How far outside it lies, in widths of the range. A range of next to nothing counts as 1% of its values.
    pub(super) fn widths_beyond(&self) -> f64 {
        let [low, high] = self.range;
        (low - self.value).max(self.value - high) / (high - low).max(0.01 * low.abs()).max(1e-6)
    }
}

fn as_map<S: Serializer>(pairs: &[(String, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

impl Classification {
    /// Whether the answer is a class. If not, the posteriors mean nothing, and people are not shown them.
    pub fn is_answered(&self) -> bool {
        self.answer == self.closest
    }

    /// The answer in words.
    pub fn verdict(&self) -> String {
        let (closest, typicality) = (printable(&self.closest), significant(self.typicality, 2));
        let posterior = probability(self.probabilities.iter().map(|(_, posterior)| *posterior).fold(0.0, f64::max));
        if !self.is_answered() {
            format!("None of these. It is classed as {closest}, but is unlike that type (typicality {typicality}).")
        } else if self.typicality <= UNUSUAL {
            format!("Perhaps {closest}, but it is unusual for one (typicality {typicality}): distrust the posterior.")
        } else {
            format!("Classified as {closest} (posterior {posterior}, typicality {typicality}).")
        }
    }

    /// What was learnt from and what the figures mean, in words.
    pub fn method(&self) -> String {
        let source = match self.training.as_deref().map(Path::new) {
            Some(path) => format!("in {}", printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())),
            None => "sampled at this size and density".into(),
        };
        let view = if self.graph.directed { " The undirected view was used." } else { "" };
        let left_out = if self.metrics_left_out.is_empty() { "" } else { " Betweenness was left out." };
        let (classifier, networks) = (self.classifier.words(), counted(self.training_networks, "network"));
        format!(
            "The {classifier} classifier learnt from {networks} {source}.{view}{left_out}\n\
             Its posteriors only rank the types. Typicality is the share of the type's training networks\n\
             that lie as far from their nearest {NEIGHBORS} as this one does, on all metrics together."
        )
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
    fn omissions(&self) -> Vec<String> {
        self.graph.omissions()
    }

    fn table(&self) -> Table {
        let columns = ["nodes", "edges", "answer", "closest", "typicality", "out_of_range"].map(String::from);
        let columns = columns.into_iter().chain(self.probabilities.iter().map(|(class, _)| format!("p_{class}")));
        let (nodes, edges) = (self.graph.nodes, self.graph.edges);
        let mut row =
            row![nodes, edges, self.answer.as_str(), self.closest.as_str(), self.typicality, self.out_of_range.len()];
        row.extend(self.probabilities.iter().map(|&(_, posterior)| posterior.into()));
        Table::new(columns, [row])
    }
}

impl fmt::Display for Classification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\n{}\n\n", self.graph, self.verdict())?;
        if self.is_answered() {
            let rows =
                self.probabilities.iter().map(|(class, p)| row![class.as_str(), format!("{:>9}", probability(*p))]);
            write!(f, "{}\n\n", Table::new(["type", "posterior"], rows))?;
        } else if !self.out_of_range.is_empty() {
            writeln!(f, "{}", self.range_table(LISTED))?;
            match self.out_of_range.len().saturating_sub(LISTED) {
                0 => writeln!(f)?,
                more => writeln!(f, "and {more} more\n")?,
            }
        }
        f.write_str(&self.method())
    }
}
