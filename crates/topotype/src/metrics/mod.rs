//! A network's metrics, exact or from a sample of sources: Airoldi and Carley's 51, or any in [`crate::measure`].
//!
//! ```
//! use topotype::metrics::{Options, metrics};
//! use topotype::{Context, Graph};
//!
//! let context = Context::default();
//! let path = Graph::from_edges(3, &[[0, 1], [1, 2]], false, &context)?;
//! let result = metrics(&path, &Options::default(), &context)?;
//! assert_eq!(result.get("betweenness_max"), Some(1.0));
//! # Ok::<(), topotype::Error>(())
//! ```

mod json;
mod outcome;
#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::Deserialize;

pub use outcome::{Metric, Metrics, Sampled};

use crate::base::random::DEFAULT_SEED;
use crate::base::table::{Cell, Table};
use crate::measure::{Findings, Selection, Settings};
use crate::{Context, Graph, Result, option, refuse};

/// What to measure.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The families (betweenness) or single metrics (degree_max) to compute; by default the paper's 51.
    pub only: Vec<String>,
    /// Give each node's values too.
    pub per_node: bool,
    /// Estimate what needs all pairs from this many random sources.
    pub sample: Option<usize>,
    /// The seed that draws those sources, and starts any random search.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { only: Vec::new(), per_node: false, sample: None, seed: DEFAULT_SEED }
    }
}

impl Options {
    /// The metrics that these options choose, or what is wrong with them.
    pub fn selection(&self) -> Result<Selection> {
        if let Some(size @ 0..2) = self.sample {
            refuse!("{} is {size}, but an estimate needs at least 2 sources", option("sample"));
        }
        let selection = if self.only.is_empty() {
            Selection::paper().clone()
        } else {
            Selection::parse(&self.only)?.in_table_order()
        };
        if self.per_node && selection.measures().iter().all(|measure| !measure.scope.is_per_node()) {
            refuse!(
                "{} has nothing to show, since {} describes the whole network",
                option("per_node"),
                self.only.join(", ")
            );
        }
        Ok(selection)
    }
}

/// Measures a network. A correlation matrix must have been cut by a threshold.
pub fn metrics(graph: &Graph, options: &Options, context: &Context) -> Result<Metrics> {
    let selection = options.selection()?;
    let view = selection.view(graph)?;
    let settings = Settings { sample: options.sample, per_node: options.per_node, ..Settings::seeded(options.seed) };
    let findings = selection.find(graph, &settings, context)?;
    let (mut metrics, mut is_sampled, mut is_random) = (Vec::new(), false, false);
    for (name, row, value) in selection.each(&findings) {
        let undefined = selection.measures()[row].undefined.filter(|_| value.number.is_nan());
        let uncertainty = value.uncertainty.filter(|_| undefined.is_none());
        metrics.push(Metric { name, value: value.number, uncertainty, undefined });
        is_random |= findings[row].is_random;
        is_sampled |= uncertainty.is_some() && !findings[row].is_random;
    }
    let sample = settings.sample_of(graph).filter(|_| is_sampled);
    Ok(Metrics {
        graph: view.summary(),
        metrics,
        sample: sample.map(|sample| Sampled { sources: sample.size, seed: sample.seed }),
        seed: is_random.then_some(options.seed),
        may_estimate: options.sample.is_some(),
        per_node: options.per_node.then(|| node_table(graph, &selection, &findings)),
    })
}

/// A row for each node, and a column for each measure that has a value for it.
fn node_table(graph: &Graph, selection: &Selection, findings: &[Findings]) -> Table {
    let columns = selection.measures().iter().zip(findings).filter(|(measure, _)| measure.scope.is_per_node());
    let names = columns
        .clone()
        .map(|(measure, found)| format!("{}{}", measure.name, if found.are_estimates { "_estimate" } else { "" }));
    let rows = graph.adjacency().nodes().map(|node| {
        let cells = columns.clone().map(|(_, found)| match found.per_node[node as usize] {
            value if value.is_nan() => Cell::Empty,
            value if found.are_counts => Cell::Count(value as u64),
            value => Cell::Number(value),
        });
        let label = graph.labels().map_or(Cell::from(node), |labels| labels.get(node).into());
        std::iter::once(label).chain(cells).collect()
    });
    Table::new(std::iter::once("node".to_owned()).chain(names), rows)
}
