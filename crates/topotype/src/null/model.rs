//! What every null model provides.

use std::sync::Arc;

use crate::base::random::Rng;
use crate::graph::Needs;
use crate::{Context, Graph, Result};

/// A way to draw networks that are like a given one in some respects, and random in all others.
///
/// A new null is one file that implements this, and one row in the table of `choice.rs`. `degree.rs` is a short example.
pub(crate) trait NullModel: Sync {
    /// What its samples are, to follow "Samples are" in a methods paragraph.
    fn description(&self) -> String;

    /// What it keeps of a network's weights, direction and modes. It is not shown what it ignores, and a network that
    /// lacks what it requires is refused.
    fn needs(&self) -> Needs;

    /// Whether it allows for the clustering and communities that correlated noise has. `identify` and `significance`
    /// default to the first such null in the table that suits the network.
    fn allows_for_correlation(&self) -> bool {
        false
    }

    /// Refuses any other network that it does not suit, with the reason and the way out. This must be quick.
    fn check(&self, _graph: &Graph) -> Result<()> {
        Ok(())
    }

    /// Does the work that all samples share, on a network that passed the checks. It must give the same on any machine.
    fn prepare(&self, graph: &Graph, tuning: Tuning, context: &Context) -> Result<Sampler>;
}

/// What a user may set in a null model. A null ignores what does not concern it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tuning {
    /// Swap trials for each edge; as many as the network needs, if `None`.
    pub swaps: Option<usize>,
}

/// A sample, before it is given its nodes' labels, modes and attributes.
pub(crate) struct Sample {
    pub graph: Graph,
    /// Which of the sampler's `models` drew it.
    pub model: usize,
}

type Draw = dyn Fn(&mut Rng, &Context) -> Result<Sample> + Send + Sync;

/// What a null model's preparation gives: a way to draw samples, and what a result should say of them.
#[derive(Clone)]
pub(crate) struct Sampler {
    draw: Arc<Draw>,
    /// The swap trials for each edge, if it swaps edges.
    pub swaps: Option<usize>,
    /// The models that it mixes, if there are several.
    pub models: Vec<&'static str>,
    /// Whether a sample's node numbers are a generator's own, such as ages, and stand for no node of the network.
    pub anonymous: bool,
    /// What could mislead in a test against it, in sentences.
    pub warnings: Vec<String>,
}

impl Sampler {
    /// From a function that gives a graph on the network's nodes, with any arcs and weights.
    pub fn new(draw: impl Fn(&mut Rng, &Context) -> Result<Graph> + Send + Sync + 'static) -> Self {
        Self::mixing(Vec::new(), move |rng, context| Ok(Sample { graph: draw(rng, context)?, model: 0 }))
    }

    /// From a function that draws each sample from one of these models.
    pub fn mixing(
        models: Vec<&'static str>,
        draw: impl Fn(&mut Rng, &Context) -> Result<Sample> + Send + Sync + 'static,
    ) -> Self {
        Self { draw: Arc::new(draw), swaps: None, models, anonymous: false, warnings: Vec::new() }
    }

    /// The sampler with this warning too, if it applies.
    pub fn warning_if(mut self, applies: bool, warning: &str) -> Self {
        self.warnings.extend(applies.then(|| warning.to_owned()));
        self
    }

    /// A sample, which depends on `rng` alone.
    pub fn draw(&self, rng: &mut Rng, context: &Context) -> Result<Sample> {
        (self.draw)(rng, context)
    }
}
