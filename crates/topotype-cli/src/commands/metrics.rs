//! `topotype metrics`.

use topotype::metrics::{Options, metrics};
use topotype::{Context, Result};

use crate::batch::Batch;
use crate::declared::Declared;
use crate::testing::metric_help;

#[derive(clap::Args)]
#[command(after_help = metric_help())]
pub struct Arguments {
    #[command(flatten)]
    options: Declared<Options>,
    #[command(flatten)]
    batch: Batch,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let options = self.options.options(context)?;
        options.selection()?;
        self.batch.run_swept(context, |graph| metrics(graph, &options, context))
    }
}
