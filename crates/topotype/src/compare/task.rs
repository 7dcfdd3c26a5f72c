//! Measuring one subject, here or on another machine.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::density;
use crate::graph::{Network, Summary};
use crate::measure::{Scope, Selection, Settings};
use crate::sweep::Thresholds;
use crate::{Context, Result};

/// What to measure of each subject.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    pub(super) metrics: Vec<String>,
    pub(super) cut: Thresholds,
    pub(super) per_node: bool,
    pub(super) seed: u64,
}

/// What a [`Task`] gives for one subject.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Measured {
    /// Its size at each threshold, and how it was read.
    pub(super) graphs: Vec<Summary>,
    pub(super) densities: Vec<f64>,
    /// For each threshold, each metric's value.
    #[serde(with = "as_bits")]
    pub(super) values: Vec<Vec<f64>>,
    /// For each measure of nodes, each node's mean across the thresholds.
    #[serde(with = "as_bits")]
    pub(super) per_node: Vec<Vec<f64>>,
}

impl Task {
    /// Measures a network at each threshold.
    pub fn measure(&self, network: &Arc<Network>, context: &Context) -> Result<Measured> {
        let (selection, mut measured) = (Selection::parse(&self.metrics)?, Measured::default());
        // Every subject gets the same seed, so that its values do not depend on its place in the list.
        let settings = Settings { per_node: self.per_node, ..Settings::seeded(self.seed) };
        let mut curves: Vec<Vec<Vec<f64>>> = Vec::new();
        for threshold in self.cut.each() {
            let graph = network.graph(&threshold, context)?;
            measured.graphs.push(selection.view(&graph)?.summary());
            measured.densities.push(density(network, &graph));
            let findings = selection.find(&graph, &settings, context)?;
            measured.values.push(selection.each(&findings).map(|(.., value)| value.number).collect());
            let of_nodes = findings.into_iter().zip(selection.measures());
            let of_nodes = of_nodes.filter(|(_, measure)| self.per_node && measure.scope == Scope::Node);
            curves.push(of_nodes.map(|(found, _)| found.per_node).collect());
        }
        let across = |measure: usize, node: usize| {
            self.cut.mean(&curves.iter().map(|step| step[measure][node]).collect::<Vec<_>>())
        };
        let nodes = |measure: usize| (0..network.node_count()).map(|node| across(measure, node)).collect();
        measured.per_node = (0..curves[0].len()).map(nodes).collect();
        Ok(measured)
    }
}

/// Numbers travel as their bits, since JSON has no NaN.
mod as_bits {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(rows: &[Vec<f64>], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(rows.iter().map(|row| row.iter().map(|value| value.to_bits()).collect::<Vec<_>>()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Vec<f64>>, D::Error> {
        let rows = Vec::<Vec<u64>>::deserialize(deserializer)?;
        Ok(rows.into_iter().map(|row| row.into_iter().map(f64::from_bits).collect()).collect())
    }
}
