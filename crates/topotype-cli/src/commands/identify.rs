//! `topotype identify`.

use topotype::identify::{Options, identify};
use topotype::{Context, Result, option, refuse};
use topotype_study::classify::{self, Learner};

use crate::annotate::Annotating;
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
    annotating: Annotating,
    #[command(flatten)]
    batch: Batch,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let is_own = |name: &&str| *name != "seed";
        if let Some(asked) = self.classifying.given().find(is_own) {
            if let Some(other) = self.options.given().find(is_own).or(self.annotating.is_wanted().then_some("annotate"))
            {
                refuse!("{} cannot be used with {}", option(other.to_owned()), option(asked.to_owned()));
            }
            let learner = Learner::new(&self.classifying.options(context)?, context)?;
            return self.batch.run(context, |graph| learner.classify(graph, context));
        }
        let mut options = self.options.options(context)?;
        options.check()?;
        let per_node = self.annotating.prepare(&self.batch, &mut options.per_node, context)?;
        self.batch.run_swept(context, |graph| {
            let mut found = identify(graph, &options, context)?;
            self.annotating.write(graph, &found, context)?;
            found.per_node.take_if(|_| !per_node);
            Ok(found)
        })
    }
}
