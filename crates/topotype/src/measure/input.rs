//! What a measure's function is given, and how measures share their work.

use std::any::Any;
use std::sync::{Arc, Mutex};

use crate::algo::sample::Sample;
use crate::base::lock;
use crate::base::random::{Rng, stream};
use crate::{Context, Graph, Result};

/// How to measure.
pub(crate) struct Settings {
    pub seed: u64,
    /// Where each measure's random draws begin.
    pub rng: Rng,
    /// How many sources may stand in for all nodes.
    pub sample: Option<usize>,
    /// Whether each node's values will be shown.
    pub per_node: bool,
}

impl Settings {
    /// Exact values for the whole network.
    pub fn seeded(seed: u64) -> Self {
        Self { seed, rng: stream(seed, 0), sample: None, per_node: false }
    }

    /// The sample to draw from this graph, unless it would hold every node.
    pub fn sample_of(&self, graph: &Graph) -> Option<Sample> {
        self.sample.filter(|&size| size < graph.node_count()).map(|size| Sample { size, seed: self.seed })
    }
}

/// One graph to measure.
pub(super) struct Input<'a> {
    pub graph: &'a Graph,
    pub seed: u64,
    /// The sources from which to estimate whatever needs all pairs. They are fewer than the nodes.
    pub sample: Option<Sample>,
    /// Whether each node's values will be shown.
    pub per_node: bool,
    pub context: &'a Context,
    rng: &'a Rng,
    wanted: &'a [&'static str],
    done: Mutex<Vec<Arc<dyn Any + Send + Sync>>>,
}

/// Work that several measures read. [`Input::shared`] does it once for a graph.
pub(super) trait Shared: Any + Send + Sync + Sized {
    /// Does the work. [`Input::wants`] tells which parts of it can be left out.
    fn compute(input: &Input<'_>) -> Result<Self>;
}

impl<'a> Input<'a> {
    /// The graph, for the measures with the `wanted` names.
    pub fn new(graph: &'a Graph, wanted: &'a [&'static str], settings: &'a Settings, context: &'a Context) -> Self {
        let Settings { seed, ref rng, per_node, .. } = *settings;
        Self { graph, seed, sample: settings.sample_of(graph), per_node, context, rng, wanted, done: Mutex::default() }
    }

    /// A random generator. Each measure gets the same one afresh, so that no value depends on what else is measured.
    pub fn rng(&self) -> Rng {
        self.rng.clone()
    }

    /// Whether the measure with this name was asked for.
    pub fn wants(&self, name: &str) -> bool {
        self.wanted.contains(&name)
    }

    /// The result of some shared work, which is done for the first measure that asks.
    pub fn shared<T: Shared>(&self) -> Result<Arc<T>> {
        let known = lock(&self.done).iter().find_map(|work| Arc::clone(work).downcast().ok());
        if let Some(work) = known {
            return Ok(work);
        }
        let work = Arc::new(T::compute(self)?);
        lock(&self.done).push(work.clone());
        Ok(work)
    }
}
