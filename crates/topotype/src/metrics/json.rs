//! The JSON of `metrics`, which gives each value under its metric's name.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::outcome::{Metric, Metrics, Sampled};
use crate::base::table::Table;
use crate::graph::Summary;
use crate::measure::Uncertainty;

/// A network's metrics.
#[derive(Serialize, JsonSchema)]
struct Json<'a> {
    /// The network.
    graph: &'a Summary,
    /// Each metric that was asked for; without a value where it is undefined.
    #[schemars(with = "BTreeMap<String, Option<f64>>")]
    metrics: Entries<'a, f64>,
    /// The sample, if any metric was estimated from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    sample: Option<Sampled>,
    /// The seed, if any metric comes from a random search or simulation.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    /// For each metric that is not exact, how it stands to the exact value.
    #[serde(skip_serializing_if = "Entries::is_empty")]
    #[schemars(with = "BTreeMap<String, Uncertainty>")]
    estimates: Entries<'a, Uncertainty>,
    /// For each metric that has no value, why.
    #[serde(skip_serializing_if = "Entries::is_empty")]
    #[schemars(with = "BTreeMap<String, String>")]
    undefined: Entries<'a, &'a str>,
    /// Each `node` with its values, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "records")]
    #[schemars(with = "Vec<BTreeMap<String, Value>>")]
    per_node: Option<&'a Table>,
}

/// Pairs that serialise as a map, in their order.
struct Entries<'a, V>(Vec<(&'a str, V)>);

impl<'a, V> Entries<'a, V> {
    fn of(metrics: &'a [Metric], value: impl Fn(&Metric) -> Option<V>) -> Self {
        Self(metrics.iter().filter_map(|metric| Some((metric.name, value(metric)?))).collect())
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<V: Serialize> Serialize for Entries<'_, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

fn records<S: Serializer>(table: &Option<&Table>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(table.iter().flat_map(|table| {
        table.rows.iter().map(|row| Entries(table.columns.iter().map(String::as_str).zip(row).collect()))
    }))
}

impl Serialize for Metrics {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = Json {
            graph: &self.graph,
            metrics: Entries::of(&self.metrics, |metric| Some(metric.value)),
            sample: self.sample,
            seed: self.seed,
            estimates: Entries::of(&self.metrics, |metric| metric.uncertainty),
            undefined: Entries::of(&self.metrics, |metric| metric.undefined),
            per_node: self.per_node.as_ref(),
        };
        json.serialize(serializer)
    }
}

impl JsonSchema for Metrics {
    fn schema_name() -> Cow<'static, str> {
        "Metrics".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Json::json_schema(generator)
    }
}
