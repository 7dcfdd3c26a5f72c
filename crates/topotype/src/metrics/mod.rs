//! The 51 metrics of Airoldi and Carley, exact or from a sample of sources.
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

mod catalog;
mod outcome;
mod profile;
mod sample;
mod statistics;
#[cfg(test)]
mod tests;

use serde::Deserialize;

pub use catalog::{NAMES, Selection, family_names};
pub use outcome::{Metric, Metrics, Sampled};
pub use sample::Doubt;

use crate::algo::sample::Sample;
use crate::base::random::DEFAULT_SEED;
use crate::base::table::{Cell, Table};
use crate::graph::Origin;
use crate::{Context, Graph, Result, refuse};
use catalog::{FAMILIES, Family, Scope};
use profile::{Findings, measure};

/// What to measure.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The metrics or families to compute; all if empty.
    pub only: Vec<String>,
    /// Whether to give each node's values too.
    pub per_node: bool,
    /// Estimate what needs all pairs from this many sources.
    pub sample: Option<usize>,
    /// The seed that draws those sources.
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
            refuse!("`--sample` is {size}, but an estimate needs at least 2 sources");
        }
        let selection = if self.only.is_empty() { Selection::all() } else { Selection::parse(&self.only)? };
        if self.per_node && node_families(selection).next().is_none() {
            refuse!("`--per-node` has nothing to show, since {} describes the whole network", self.only.join(", "));
        }
        Ok(selection)
    }
}

/// Measures a network. A correlation matrix must have been cut by a threshold.
pub fn metrics(graph: &Graph, options: &Options, context: &Context) -> Result<Metrics> {
    let selection = options.selection()?;
    graph.origin().filter(|origin| origin.network.is_correlation()).map_or(Ok(()), Origin::require_threshold)?;
    let sample =
        options.sample.filter(|&size| size < graph.node_count()).map(|size| Sample { size, seed: options.seed });
    let findings = measure(graph, selection, sample, options.per_node, context)?;
    let metrics = selection.members().map(|(family, place, name)| {
        let value = findings[family as usize].values[place];
        Metric { name, value: value.number, doubt: value.doubt }
    });
    let metrics: Vec<_> = metrics.collect();
    let sample = sample.filter(|_| metrics.iter().any(|metric| metric.doubt.is_some()));
    Ok(Metrics {
        graph: graph.summary(),
        metrics,
        sample: sample.map(|Sample { size, seed }| Sampled { sources: size, seed }),
        may_estimate: options.sample.is_some(),
        per_node: options.per_node.then(|| node_table(graph, selection, &findings, sample.is_some())),
    })
}

/// The exact values of the selected metrics, in the order of [`Selection::names`].
pub fn values(graph: &Graph, selection: &Selection, context: &Context) -> Result<Vec<f64>> {
    let findings = measure(graph, *selection, None, false, context)?;
    Ok(selection.members().map(|(family, place, _)| findings[family as usize].values[place].number).collect())
}

fn node_families(selection: Selection) -> impl Iterator<Item = (Family, &'static str)> + Clone {
    let chosen =
        move |(family, name, scope)| (scope == Scope::Node && selection.has_any(&[family])).then_some((family, name));
    FAMILIES.into_iter().filter_map(chosen)
}

fn node_table(graph: &Graph, selection: Selection, findings: &[Findings], is_sampled: bool) -> Table {
    let families = node_families(selection);
    let names = families.clone().map(|(family, name)| match family {
        Family::Betweenness if is_sampled => "betweenness_estimate",
        _ => name,
    });
    let rows = graph.adjacency().nodes().map(|node| {
        let cells = families.clone().map(|(family, _)| match findings[family as usize].per_node[node as usize] {
            value if value.is_nan() => Cell::Empty,
            value if matches!(family, Family::Levels | Family::Triads) => Cell::Count(value as u64),
            value => Cell::Number(value),
        });
        let label = graph.labels().map_or(Cell::from(node), |labels| labels.get(node).into());
        std::iter::once(label).chain(cells).collect()
    });
    Table::new(std::iter::once("node").chain(names), rows)
}
