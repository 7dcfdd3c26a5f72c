//! Sampled sources, and what can be said of a value that comes from them.

use serde::Serialize;

use crate::base::{random, stats};
use crate::graph::Node;

/// How many sources to draw, and from which seed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub size: usize,
    pub seed: u64,
}

impl Sample {
    /// Distinct nodes out of `nodes`, in random order.
    pub fn draw(self, nodes: usize) -> Vec<Node> {
        let drawn = rand::seq::index::sample(&mut random::stream(self.seed, 0), nodes, self.size);
        drawn.into_iter().map(|node| node as Node).collect()
    }

    /// The sample to draw among one node's neighbours.
    pub fn within(self, ego: Node) -> Self {
        Self { seed: random::derive(!self.seed, ego.into()), ..self }
    }
}

/// How a value that is not exact stands to the exact one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Doubt {
    /// It may be too high or too low.
    Estimate {
        /// Its standard error, where one exists.
        standard_error: Option<f64>,
    },
    /// The exact value is this or more: the largest in a sample.
    LowerBound,
    /// The exact value is this or less: the smallest in a sample.
    UpperBound,
}

impl Doubt {
    pub(super) fn standard_error(self) -> Option<f64> {
        if let Self::Estimate { standard_error } = self { standard_error } else { None }
    }

    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Estimate { .. } => "estimate",
            Self::LowerBound => "lower bound",
            Self::UpperBound => "upper bound",
        }
    }
}

/// The mean of `values` drawn without replacement from `population`, and its standard error.
pub(super) fn mean_and_error(values: &[f64], population: usize) -> (f64, f64) {
    let drawn = values.len() as f64;
    (stats::mean(values), stats::sample_std(values) * ((1.0 - drawn / population as f64) / drawn).sqrt())
}
