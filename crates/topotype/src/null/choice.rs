//! The table of null models, and a user's choice among them.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::blocks::{SavedBlocks, WithinBlocks};
use super::correlation::CorrelatedNoise;
use super::degree::Degree;
use super::directed::{DIRECTED_FORMS, RandomArcs};
use super::generated::{Fitted, Matched};
use super::prepared::{Prepared, view};
use super::reciprocity::DegreeAndReciprocity;
use super::series::IndependentSeries;
use super::two_mode::{AverageMargins, FixedTotals, RandomPairs};
use super::weighted::{ShuffledWeights, Strength};
use super::{NullModel, Tuning};
use crate::base::random::derive;
use crate::base::text::{choose, grouped};
use crate::generate::{MODELS, Spec, block_model};
use crate::graph::{Needs, View};
use crate::{Context, Graph, Result, Topology, option, refuse};

/// The nulls that are made from the network itself, by name. Every model and type of `generate` is a null too.
#[rustfmt::skip]
const NULLS: &[(&str, &dyn NullModel)] = &[
    ("degree", &Degree),
    ("degree-reciprocity", &DegreeAndReciprocity),
    ("random-arcs", &RandomArcs),
    ("series", &IndependentSeries),
    ("correlation", &CorrelatedNoise),
    ("two-mode-average", &AverageMargins),
    ("two-mode-counts", &FixedTotals),
    ("two-mode-random", &RandomPairs),
    ("strength", &Strength),
    ("shuffled-weights", &ShuffledWeights),
    ("blocks", &WithinBlocks),
];

/// The most swap trials for each edge that a user may ask for.
const MAX_SWAPS: usize = 100_000;

/// Reads a model file. The caller supplies it, so that `null` need not depend on `fit`, which owns that format.
pub type Loader = fn(&Path) -> Result<Spec>;

/// A null model, as a user gives it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "a null is a name, the path of a model file, or a fitted model")]
#[non_exhaustive]
pub enum Null {
    /// One of [`Null::names`], or the path of a model file.
    Named(String),
    /// A model with all its parameters. It is resized to the number of nodes of the network under test.
    Fitted {
        /// What the results call it.
        name: String,
        /// The model.
        spec: Spec,
    },
    /// A block model of the same nodes.
    Blocks {
        /// What the results call it.
        name: String,
        /// The model.
        blocks: block_model::Model,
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
        NULLS
            .iter()
            .map(|(name, _)| *name)
            .chain(types)
            .chain(models)
            .chain(DIRECTED_FORMS.iter().map(|form| form.name.as_str()))
    }

    /// What the results call it.
    pub fn name(&self) -> &str {
        let (Self::Named(name) | Self::Fitted { name, .. } | Self::Blocks { name, .. }) = self;
        name
    }

    /// The null with its name in standard spelling. An unknown name is taken as a path, and read by `load`.
    pub fn resolved(&self, load: Option<Loader>) -> Result<Self> {
        let Self::Named(name) = self else { return Ok(self.clone()) };
        match (choose("null", name, Self::names(), |name| name), load) {
            (Ok(known), _) => Ok(known.into()),
            (_, Some(load)) if Path::new(name).exists() => Ok(match block_model::Model::load(Path::new(name))? {
                Some(blocks) => Self::Blocks { name: name.clone(), blocks },
                None => Self::Fitted { name: name.clone(), spec: load(Path::new(name))? },
            }),
            (Err(unknown), _) => refuse!("{unknown}, or give a model file that exists"),
        }
    }

    /// For a network made by thresholding a correlation matrix, the null that allows for noise in the correlations.
    pub(crate) fn for_correlations(graph: &Graph) -> Option<Self> {
        let suits = |model: &dyn NullModel| model.allows_for_correlation() && view(model, graph).is_ok();
        NULLS.iter().find(|(_, model)| suits(*model)).map(|&(name, _)| name.into())
    }

    /// What it keeps of a network's weights, direction and modes.
    pub(crate) fn needs(&self) -> Needs {
        self.with_model(|model| model.needs())
    }

    /// The network as it sees it, or why it does not suit the network.
    pub(crate) fn view(&self, graph: &Graph) -> Result<View> {
        self.with_model(|model| view(model, graph))
    }

    /// The null, ready to draw samples like this network.
    pub(crate) fn prepare(&self, graph: &Graph, tuning: Tuning, context: &Context) -> Result<Prepared> {
        self.with_model(|model| Prepared::new(model, graph, tuning, context))
    }

    /// The seed of its samples: the run's seed, mixed with its name.
    ///
    /// So adding another null to a run leaves its samples as they were, and so does renaming a model file.
    pub(crate) fn seed(&self, seed: u64) -> u64 {
        let name = if let Self::Named(name) = self { name } else { "fitted" };
        name.bytes().fold(seed, |seed, byte| derive(seed, byte.into()))
    }

    /// Calls `work` with the model that a [`resolved`](Self::resolved) null stands for, which may be a temporary.
    fn with_model<T>(&self, work: impl FnOnce(&dyn NullModel) -> T) -> T {
        match self {
            Self::Fitted { name, spec } => work(&Fitted { name, spec }),
            Self::Blocks { name, blocks } => work(&SavedBlocks { name, model: blocks }),
            Self::Named(name) => match NULLS.iter().find(|(known, _)| known == name) {
                Some(&(_, model)) => work(model),
                None => match DIRECTED_FORMS.iter().find(|form| form.name == *name) {
                    Some(form) => work(form),
                    None => work(&Matched { name: name.clone() }),
                },
            },
        }
    }
}

impl Tuning {
    /// The number of swap trials for each edge that a user asked for, if it is in range.
    pub fn checked(swaps: Option<usize>) -> Result<Self> {
        if let Some(swaps) = swaps.filter(|swaps| !(1..=MAX_SWAPS).contains(swaps)) {
            refuse!("{} must be from 1 to {}, not {swaps}", option("swaps"), grouped(MAX_SWAPS));
        }
        Ok(Self { swaps })
    }
}
