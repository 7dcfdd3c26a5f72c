//! `topotype metrics`.

use topotype::metrics::{Options, metrics};
use topotype::{Context, Result};

use crate::annotate::Annotating;
use crate::batch::Batch;
use crate::declared::Declared;
use crate::testing::metric_help;

#[derive(clap::Args)]
#[command(after_help = metric_help())]
pub struct Arguments {
    #[command(flatten)]
    options: Declared<Options>,
    #[command(flatten)]
    annotating: Annotating,
    #[command(flatten)]
    batch: Batch,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let mut options = self.options.options(context)?;
        options.selection()?;
        let per_node = self.annotating.prepare(&self.batch, &mut options.per_node, context)?;
        self.batch.run_swept(context, |graph| {
            let mut found = metrics(graph, &options, context)?;
            self.annotating.write(graph, &found, context)?;
            found.per_node.take_if(|_| !per_node);
            Ok(found)
        })
    }
}
