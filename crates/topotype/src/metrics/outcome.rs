//! The result of `metrics`, for people and for programs.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::sample::Doubt;
use crate::base::table::{Cell, Outcome, Table};
use crate::base::text::counted;
use crate::graph::Summary;
use crate::row;

/// One metric of a network.
#[derive(Clone, Debug, PartialEq)]
pub struct Metric {
    /// One of [`NAMES`](super::NAMES).
    pub name: &'static str,
    /// Its value.
    pub value: f64,
    /// How the value stands to the exact one, if it comes from a sample.
    pub doubt: Option<Doubt>,
}

/// The sample that estimates come from.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Sampled {
    /// How many sources were drawn.
    pub sources: usize,
    /// The seed that drew them.
    pub seed: u64,
}

/// A network's metrics.
#[derive(Clone, Debug, PartialEq)]
pub struct Metrics {
    /// The network.
    pub graph: Summary,
    /// The metrics that were asked for, in the order of [`NAMES`](super::NAMES).
    pub metrics: Vec<Metric>,
    /// The sample, if any metric is not exact.
    pub sample: Option<Sampled>,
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
            let rows = self.metrics.iter().map(|&Metric { name, value, doubt }| {
                row![name, value, doubt.map_or("exact", Doubt::words), doubt.and_then(Doubt::standard_error)]
            });
            return vec![Table::new(["metric", "value", "kind", "standard error"], rows)];
        }
        // Whole families take a row each; any other metric stands alone.
        let (mut families, mut singles, mut rest) = (Vec::new(), Vec::new(), &self.metrics[..]);
        while let Some(first) = rest.first() {
            let family = first.name.strip_suffix("_min");
            match (family, rest) {
                (Some(family), [min, max, mean, std, ..]) if std.name.strip_suffix("_std") == Some(family) => {
                    families.push(row![family, min.value, max.value, mean.value, std.value]);
                    rest = &rest[4..];
                }
                _ => {
                    singles.push(row![first.name, first.value]);
                    rest = &rest[1..];
                }
            }
        }
        let tables = [Table::new(["", "min", "max", "mean", "std"], families), Table::new(["", "value"], singles)];
        tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
    }
}

/// Pairs that serialise as a map.
struct Entries<I>(I);

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Entries<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

impl Serialize for Metrics {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("graph", &self.graph)?;
        map.serialize_entry("metrics", &Entries(self.metrics.iter().map(|metric| (metric.name, metric.value))))?;
        if let Some(sample) = &self.sample {
            map.serialize_entry("sample", sample)?;
            let doubts = self.metrics.iter().filter_map(|metric| Some((metric.name, metric.doubt?)));
            map.serialize_entry("estimates", &Entries(doubts))?;
        }
        if let Some(table) = &self.per_node {
            let rows: Vec<_> = table.rows.iter().map(|row| Entries(table.columns.iter().zip(row))).collect();
            map.serialize_entry("per_node", &rows)?;
        }
        map.end()
    }
}

impl Outcome for Metrics {
    /// One row, with each value's kind beside it if estimates were allowed; or one row for each node.
    fn table(&self) -> Table {
        if let Some(table) = &self.per_node {
            return table.clone();
        }
        let mut fields = vec![("nodes".to_owned(), self.graph.nodes.into()), ("edges".into(), self.graph.edges.into())];
        for &Metric { name, value, doubt } in &self.metrics {
            fields.push((name.to_owned(), Cell::from(value)));
            if self.may_estimate {
                fields.push((format!("{name}_kind"), doubt.map_or("exact", Doubt::words).into()));
            }
            fields.extend(
                doubt.and_then(Doubt::standard_error).map(|error| (format!("{name}_standard_error"), error.into())),
            );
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
        }
        match &self.per_node {
            Some(table) => write!(f, "\n\n{table}"),
            None => self.tables().iter().try_for_each(|table| write!(f, "\n\n{table}")),
        }
    }
}
