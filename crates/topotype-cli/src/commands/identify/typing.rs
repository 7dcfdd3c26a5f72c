//! The options of `identify` that type a network in the paper's way.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use topotype::{Context, Result};
use topotype_study::classify::{Learner, Options};
use topotype_study::learn::Classifier;

/// Which classifier to ask in place of the evidence, if any.
#[derive(clap::Args)]
#[command(next_help_heading = "By a classifier")]
#[group(id = "typing")]
pub struct Typing {
    /// Ask a classifier trained on the metrics of labelled networks, as Airoldi and Carley do
    #[arg(long, value_name = "NAME", value_parser = classifiers())]
    classifier: Option<Classifier>,
    /// Train on a study's folder, or a CSV table of type and metrics [default: samples of this size and density]
    #[arg(long, value_name = "TABLE")]
    training: Option<PathBuf>,
    /// Networks of each type to sample for training [default: 100]
    #[arg(long, value_name = "N", requires = "classifier", conflicts_with = "training")]
    training_samples: Option<usize>,
}

fn classifiers() -> impl TypedValueParser<Value = Classifier> {
    PossibleValuesParser::new(Classifier::ALL.map(Classifier::name)).try_map(|name| name.parse::<Classifier>())
}

impl Typing {
    /// What types the networks, if any of these options was given.
    pub fn learner(self, seed: u64, context: &Context) -> Result<Option<Learner>> {
        let (asked, usual) = (self.classifier.is_some() || self.training.is_some(), Options::default());
        let options = Options {
            classifier: self.classifier.unwrap_or(usual.classifier),
            training: self.training,
            training_samples: self.training_samples.unwrap_or(usual.training_samples),
            seed,
        };
        asked.then(|| Learner::new(&options, context)).transpose()
    }
}
