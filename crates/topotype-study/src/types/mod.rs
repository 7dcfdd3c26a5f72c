//! Airoldi and Carley's study: how stable is each type under its algorithms, and how separable are the types?
//!
//! A design becomes a plan of settings, cut into seeded [`Chunk`]s. A [`Run`] measures them into a folder, and
//! then analyses them into a [`Study`].

mod chunk;
mod design;
mod evaluation;
mod plan;
mod portrait;
mod published;
mod run;
mod sample;
mod sensitivity;
mod store;
mod summary;
mod tables;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use chunk::{Chunk, FEATURES};
pub use evaluation::{Band, Contrast, Evaluation, Scores, Separability, Stability};
pub use plan::Algorithm;
pub use portrait::{Gain, Point, RING_NODES, Spread, Variability};
pub use run::Run;
pub use sensitivity::{Baseline, Sensitivity};

use crate::learn::{Classifier, Training};
use evaluation::{Evaluator, contrast_count};
use sample::Sample;
use topotype::graph::Node;
use topotype::internal::random::{DEFAULT_SEED, derive};
use topotype::{Context, Error, Result, Topology, message};

/// The name of the table of networks in a study's folder.
pub(crate) const NETWORKS: &str = "networks.csv";

/// Which study to run, and where.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The folder for the tables and the report; a study that was stopped resumes there.
    #[schemars(extend("format" = "path", "placeholder" = "DIR"))]
    pub output: PathBuf,
    /// The design: paper, matched (every type at the same densities), or a TOML file of models, grids and repeats.
    pub design: String,
    /// Thin the design to 30 settings a model and 5 repeats, which takes seconds.
    pub quick: bool,
    /// The classifiers to compare, or all; the first gives the headline. By default ensemble and poisson-bayes.
    pub classifier: Vec<String>,
    /// The most training rows of one class; each tree of the ensemble draws its own.
    pub cap: usize,
    /// The seed of every sample, fold and tree.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        let (output, design, cap) = (PathBuf::new(), "paper".into(), Training::default().cap);
        Self { output, design, quick: false, classifier: Vec::new(), cap, seed: DEFAULT_SEED }
    }
}

impl Options {
    fn classifiers(&self) -> Result<Vec<Classifier>> {
        let mut chosen = Vec::new();
        for name in self.classifier.iter().flat_map(|names| names.split(',')) {
            let one = || name.parse().map_err(|error| Error::Input(message!("{error}, or all")));
            for classifier in if name == "all" { Classifier::ALL.to_vec() } else { vec![one()?] } {
                chosen.extend((!chosen.contains(&classifier)).then_some(classifier));
            }
        }
        Ok(if chosen.is_empty() { vec![Classifier::Ensemble, Classifier::PoissonBayes] } else { chosen })
    }
}

/// What a study found.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Study {
    /// The design's name or path.
    pub design: String,
    /// Whether the design was thinned.
    pub quick: bool,
    /// The seed.
    pub seed: u64,
    /// The most training rows of one class.
    pub cap: usize,
    /// How many networks were sampled.
    pub networks: usize,
    /// How many settings they came from.
    pub settings: usize,
    /// The types, in the order of every table.
    pub types: Vec<Topology>,
    /// What was sampled.
    pub algorithms: Vec<Algorithm>,
    /// The first classifier's results.
    #[serde(flatten)]
    pub headline: Evaluation,
    /// The other classifiers' results.
    pub others: Vec<Evaluation>,
    /// What each metric says of the type, the most telling first.
    pub information_gain: Vec<Gain>,
    /// How the p-value of clustering moves within each type that has several algorithms.
    pub clustering_p: Vec<Sensitivity>,
    /// Each type's variability profile.
    #[serde(skip)]
    pub profiles: Vec<Variability>,
    /// Some networks of each type in a plane.
    #[serde(skip)]
    pub plane: Vec<Point>,
    /// The edges of a small network of each type, on [`RING_NODES`] nodes.
    #[serde(skip)]
    pub rings: Vec<Vec<[Node; 2]>>,
}

impl Study {
    fn of(sample: &Sample<'_>, classifiers: &[Classifier], options: &Options, context: &Context) -> Result<Self> {
        // Tasks of the plan take numbers from 0 up, so these take them from the top.
        let [folds, nulls, pictures] = [0, 1, 2].map(|task| derive(options.seed, u64::MAX - task));
        let evaluator = Evaluator {
            sample,
            training: Training { seed: folds, cap: options.cap },
            published: sample.plan.is_papers(options.quick)?,
            stage: context.stage("cross-validating", classifiers.len() * contrast_count(sample)),
            context,
        };
        let mut others = classifiers.iter().map(|&one| evaluator.evaluate(one)).collect::<Result<Vec<_>>>()?;
        drop(evaluator);

        let types = sample.types();
        let classes = sample.type_classes();
        let stage = context.stage("describing the types", types.len());
        let (mut clustering_p, mut profiles) = (Vec::new(), Vec::new());
        for &topology in &types {
            clustering_p.extend(sensitivity::sensitivity(sample, topology, nulls, context)?);
            profiles.push(portrait::profile(sample, topology, context)?);
            stage.advance(1);
        }
        Ok(Self {
            design: options.design.clone(),
            quick: options.quick,
            seed: options.seed,
            cap: options.cap,
            networks: sample.networks.len(),
            settings: sample.plan.settings.len(),
            algorithms: sample.plan.algorithms.clone(),
            headline: others.remove(0),
            others,
            information_gain: portrait::gains(sample, &classes, context)?,
            clustering_p,
            profiles,
            plane: portrait::plane(sample, &classes, pictures),
            rings: context.map(&types, |&topology| portrait::ring(topology, pictures, context))?,
            types,
        })
    }

    /// Every classifier's results, the headline's first.
    pub fn evaluations(&self) -> impl Iterator<Item = &Evaluation> + Clone {
        std::iter::once(&self.headline).chain(&self.others)
    }
}
