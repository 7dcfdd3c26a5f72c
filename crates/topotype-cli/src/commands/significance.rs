//! `topotype significance`.

use topotype::null::Null;
use topotype::significance::{Options, significance};
use topotype::{Context, Result, fit};

use crate::batch::Batch;
use crate::declared::Declared;
use crate::testing::metric_help;

#[derive(clap::Args)]
#[command(after_help = format!("{}\n\nNulls: {}.", metric_help(), Null::names().collect::<Vec<_>>().join(", ")))]
pub struct Arguments {
    #[command(flatten)]
    options: Declared<Options>,
    #[command(flatten)]
    batch: Batch,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let options = self.options.options(context)?.resolved(Some(fit::load))?;
        self.batch.run_swept(context, |graph| significance(graph, &options, context))
    }
}
