//! The result of `metrics`, for people and for programs.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::base::table::{Cell, Outcome, Table};
use crate::base::text::counted;
use crate::graph::Summary;
use crate::measure::Uncertainty;
use crate::row;

/// One metric of a network.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Metric {
    /// Its name, such as `degree_max`.
    pub name: &'static str,
    /// Its value; NaN if it is undefined.
    pub value: f64,
    /// How the value stands to the exact one, if it comes from a sample or a random search.
    pub uncertainty: Option<Uncertainty>,
    /// Where its measure is undefined, if that is so here.
    pub undefined: Option<&'static str>,
}

impl Metric {
    /// `exact`, `estimate`, `lower bound` or `upper bound`.
    pub fn kind(&self) -> &'static str {
        self.uncertainty.map_or("exact", Uncertainty::words)
    }

    fn standard_error(&self) -> Option<f64> {
        self.uncertainty.and_then(Uncertainty::standard_error)
    }
}

/// The sample that estimates come from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Sampled {
    /// How many sources were drawn.
    pub sources: usize,
    /// The seed that drew them.
    pub seed: u64,
}

/// A network's metrics.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Metrics {
    /// The network.
    pub graph: Summary,
    /// The metrics that were asked for, in the order of the table of measures.
    pub metrics: Vec<Metric>,
    /// The sample, if any metric was estimated from it.
    pub sample: Option<Sampled>,
    /// The seed, if any metric comes from a random search or simulation.
    pub seed: Option<u64>,
    /// Whether estimates were allowed, even if the network is so small that none was needed.
    pub may_estimate: bool,
    /// Each node's values, if asked for.
    pub per_node: Option<Table>,
}

impl Metrics {
    /// The value of the metric with this name, if it was asked for.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.metrics.iter().find(|metric| metric.name == name).map(|metric| metric.value)
    }

    /// The metrics as people read them: by family, or, from a sample, each with its kind and standard error.
    pub fn tables(&self) -> Vec<Table> {
        if self.sample.is_some() {
            let rows = self
                .metrics
                .iter()
                .map(|metric| row![metric.name, metric.value, metric.kind(), metric.standard_error()]);
            return vec![Table::new(["metric", "value", "kind", "standard error"], rows)];
        }
        // Whole families take a row each; any other metric stands alone.
        let (mut families, mut singles, mut rest) = (Vec::new(), Vec::new(), &self.metrics[..]);
        while let Some(first) = rest.first() {
            let family = first.name.strip_suffix("_min");
            match (family, rest) {
                (Some(family), [min, max, mean, std, ..])
                    if std.name.strip_suffix("_std") == Some(family) && mean.uncertainty.is_none() =>
                {
                    families.push(row![family, min.value, max.value, mean.value, std.value]);
                    rest = &rest[4..];
                }
                _ => {
                    singles.push(first);
                    rest = &rest[1..];
                }
            }
        }
        let singles = if singles.iter().any(|metric| metric.uncertainty.is_some()) {
            Table::new(["", "value", "kind"], singles.iter().map(|one| row![one.name, one.value, one.kind()]))
        } else {
            Table::new(["", "value"], singles.iter().map(|one| row![one.name, one.value]))
        };
        let tables = [Table::new(["", "min", "max", "mean", "std"], families), singles];
        tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
    }

    fn has_degrees(&self) -> bool {
        self.metrics.iter().any(|metric| metric.name.starts_with("degree_"))
    }

    /// A sentence on the scale of any degrees, and one on each metric that is undefined.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let scale = if self.graph.directed { "arcs in and out, over twice" } else { "neighbours, over" };
        let normalised = self.has_degrees().then(|| {
            format!("Degree is normalised: it is a node's {scale} the number of other nodes, and so at most 1.")
        });
        let undefined = |metric: &Metric| Some(format!("{} is undefined {}.", metric.name, metric.undefined?));
        normalised.into_iter().chain(self.metrics.iter().filter_map(undefined))
    }
}

impl Outcome for Metrics {
    fn omissions(&self) -> Vec<String> {
        let scaled = self.has_degrees().then(|| "degree is divided by the number of other nodes".to_owned());
        self.graph.omissions().into_iter().chain(scaled).collect()
    }

    /// One row, with each value's kind beside it unless it is sure to be exact; or one row for each node.
    fn table(&self) -> Table {
        if let Some(table) = &self.per_node {
            return table.clone();
        }
        let mut fields = vec![("nodes".to_owned(), self.graph.nodes.into()), ("edges".into(), self.graph.edges.into())];
        for metric @ &Metric { name, value, .. } in &self.metrics {
            fields.push((name.to_owned(), Cell::from(value)));
            if self.may_estimate || metric.uncertainty.is_some() {
                fields.push((format!("{name}_kind"), metric.kind().into()));
            }
            fields.extend(metric.standard_error().map(|error| (format!("{name}_standard_error"), error.into())));
        }
        let (columns, row): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
        Table::new(columns, [row])
    }
}

impl fmt::Display for Metrics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.graph)?;
        if let Some(Sampled { sources, seed }) = self.sample {
            write!(f, "; estimates are from {} (seed {seed})", counted(sources, "source"))?;
        } else if let Some(seed) = self.seed {
            write!(f, "; seed {seed}")?;
        }
        match &self.per_node {
            Some(table) => write!(f, "\n\n{table}")?,
            None => self.tables().iter().try_for_each(|table| write!(f, "\n\n{table}"))?,
        }
        self.remarks().try_for_each(|remark| write!(f, "\n\n{remark}"))
    }
}
