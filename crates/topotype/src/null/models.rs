//! The null models by name, and samples from each.

use std::path::Path;

use rand::{Rng as _, RngExt};
use serde::{Deserialize, Serialize};

use super::correlation::Noise;
use super::orient::oriented;
use super::swap::{rewired, rewired_arcs};
use crate::base::random::{Rng, derive, stream};
use crate::base::text::choose;
use crate::generate::{MODELS, Model, Spec};
use crate::{Context, Graph, Result, Topology, refuse};

/// A model's prior can miss on one draw and suit on the next. One that misses this often at first is left out.
const PROBES: usize = 2;

/// Reads a model file. The caller supplies it, since such files belong to a later module.
pub type Loader = fn(&Path) -> Result<Spec>;

/// A null model, as a user gives it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "a null is a name, the path of a model file, or a fitted model")]
pub enum Null {
    /// `degree`, `correlation`, a model or a type.
    Named(String),
    /// A model with all its parameters. It is resized to the number of nodes of the network under test.
    Fitted {
        /// What the results call it.
        name: String,
        /// The model.
        spec: Spec,
    },
}

impl From<&str> for Null {
    fn from(name: &str) -> Self {
        Self::Named(name.to_owned())
    }
}

impl Null {
    /// Every name that a null goes by.
    pub fn names() -> impl Iterator<Item = &'static str> {
        let types = Topology::ALL.map(Topology::name);
        let models = MODELS.iter().map(|model| model.name).filter(move |name| !types.contains(name));
        ["degree", "correlation"].into_iter().chain(types).chain(models)
    }

    /// What the results call it.
    pub fn name(&self) -> &str {
        let (Self::Named(name) | Self::Fitted { name, .. }) = self;
        name
    }

    /// The null with its name in standard spelling. A name that is instead the path of a file is read by `load`.
    pub fn resolved(&self, load: Option<Loader>) -> Result<Self> {
        let Self::Named(name) = self else { return Ok(self.clone()) };
        match (choose("null", name, Self::names(), |name| name), load) {
            (Ok(known), _) => Ok(known.into()),
            (_, Some(load)) if Path::new(name).exists() => {
                Ok(Self::Fitted { name: name.clone(), spec: load(Path::new(name))? })
            }
            (Err(unknown), _) => refuse!("{unknown}, or give a model file that exists"),
        }
    }

    /// The seed of its samples, which depends neither on the other nulls in a run nor on a file's name.
    pub(crate) fn seed(&self, seed: u64) -> u64 {
        let name = if let Self::Named(name) = self { name } else { "fitted" };
        name.bytes().fold(seed, |seed, byte| derive(seed, byte.into()))
    }

    /// The models that a named null mixes, of those that can be matched to this graph.
    pub(crate) fn models(&self, graph: &Graph) -> Vec<&'static Model> {
        let Self::Named(name) = self else { return Vec::new() };
        let named = |model: &&Model| model.name == name || model.topology.is_some_and(|of| of.name() == name);
        let suits = |model: &&Model| self.matched(model, graph, PROBES, &mut stream(0, 0)).is_some();
        MODELS.iter().filter(named).filter(suits).collect()
    }

    /// Whether it has any sample like this graph.
    pub(crate) fn suits(&self, graph: &Graph) -> bool {
        matches!(self, Self::Fitted { .. })
            || ["degree", "correlation"].contains(&self.name())
            || !self.models(graph).is_empty()
    }

    /// Parameters for the graph's size. A model stands for a type only where its samples are of that type.
    fn matched(&self, model: &Model, graph: &Graph, tries: usize, rng: &mut Rng) -> Option<Spec> {
        let (nodes, edges, alone) = (graph.node_count(), graph.adjacency().edge_count(), model.name == self.name());
        (0..tries)
            .find_map(|_| if alone { model.sized(nodes, edges, rng).ok() } else { model.matched(nodes, edges, rng) })
    }
}

/// A resolved null, ready to give samples like one graph.
pub(crate) enum Sampler<'a> {
    Degree { sweeps: usize },
    Correlation(Box<Noise>),
    Matched(&'a Null, Vec<&'static Model>),
    Fitted(Spec),
}

impl<'a> Sampler<'a> {
    pub fn new(null: &'a Null, graph: &Graph, sweeps: usize, context: &Context) -> Result<Self> {
        Ok(match null {
            Null::Fitted { spec, .. } => Self::Fitted(spec.resized(graph.node_count() as f64)?),
            Null::Named(name) if name == "degree" => Self::Degree { sweeps },
            Null::Named(name) if name == "correlation" => Self::Correlation(Noise::of(graph, context)?.into()),
            Null::Named(_) => Self::Matched(null, null.models(graph)),
        })
    }

    /// A sample, and the place among [`Null::models`] of the model that drew it.
    pub fn sample(&self, graph: &Graph, rng: &mut Rng, context: &Context) -> Result<(usize, Graph)> {
        match self {
            &Self::Degree { sweeps } => match graph.arcs() {
                Some(arcs) => {
                    let pairs = rewired_arcs(arcs, graph.sides(), sweeps, rng, context)?;
                    Ok((0, Graph::from_edges(graph.node_count(), &pairs, true, context)?))
                }
                None => Ok((0, rewired(graph.adjacency(), graph.sides(), sweeps as f64, rng, context)?.into())),
            },
            Self::Correlation(noise) => Ok((0, noise.sample(rng, context)?.into())),
            Self::Fitted(spec) => Ok((0, oriented(&spec.sample(rng.next_u64(), context)?, graph, rng, context)?)),
            Self::Matched(null, models) => {
                let place = rng.random_range(0..models.len());
                let Some(spec) = null.matched(models[place], graph, 1000 * PROBES, rng) else {
                    refuse!(
                        "{} can seldom be matched to {}; choose another `--null`",
                        models[place].name,
                        graph.summary()
                    )
                };
                Ok((place, oriented(&spec.sample(rng.next_u64(), context)?, graph, rng, context)?))
            }
        }
    }
}
