//! `topotype identify`.

use topotype::identify::{Options, identify};
use topotype::{Context, Result, option, refuse};
use topotype_study::classify::{self, Learner};

use crate::batch::Batch;
use crate::declared::Declared;

#[derive(clap::Args)]
#[command(mut_arg("training_samples", |samples| samples.conflicts_with("training")))]
#[command(after_help = "With --classifier or --training, a classifier answers in place of the evidence.")]
pub struct Arguments {
    #[command(flatten)]
    options: Declared<Options>,
    #[command(flatten)]
    classifying: Declared<classify::Options>,
    #[command(flatten)]
    batch: Batch,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let is_own = |name: &&str| *name != "seed";
        if let Some(asked) = self.classifying.given().find(is_own) {
            if let Some(other) = self.options.given().find(is_own) {
                refuse!("{} cannot be used with {}", option(other.to_owned()), option(asked.to_owned()));
            }
            let learner = Learner::new(&self.classifying.options(context)?, context)?;
            return self.batch.run(context, |graph| learner.classify(graph, context));
        }
        let options = self.options.options(context)?;
        options.check()?;
        self.batch.run_swept(context, |graph| identify(graph, &options, context))
    }
}
