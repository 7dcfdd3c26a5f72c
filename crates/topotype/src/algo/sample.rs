//! Random sources, which stand in for all nodes where a search from each would take too long.

use crate::base::{random, stats};
use crate::graph::Node;
use crate::{Message, message, option};

/// What a long search from every node suggests.
pub(crate) fn sample_hint() -> Message {
    message!("{} estimates these from 1,000 sources instead", option("sample").set_to(1000))
}

/// How many sources to draw, and from which seed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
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

/// The mean of `values` drawn without replacement from `population`, and its standard error.
pub(crate) fn mean_and_error(values: &[f64], population: usize) -> (f64, f64) {
    let drawn = values.len() as f64;
    (stats::mean(values), stats::sample_std(values) * ((1.0 - drawn / population as f64) / drawn).sqrt())
}
