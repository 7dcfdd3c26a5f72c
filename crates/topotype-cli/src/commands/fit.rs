//! `topotype fit`.

use std::path::PathBuf;
use std::sync::OnceLock;

use topotype::fit::{Options, fit, save};
use topotype::{Context, Result, refuse};

use crate::batch::Batch;
use crate::declared::Declared;

#[derive(clap::Args)]
#[command(after_help = "`topotype generate --help` lists the models.")]
pub struct Arguments {
    #[command(flatten)]
    options: Declared<Options>,
    /// Write the best model to this file, for `generate --from` and `significance`
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    batch: Batch,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let options = self.options.options(context)?;
        options.chosen()?;
        if self.output.is_some() && self.batch.only_file().is_none() {
            refuse!("`--output` holds one model; fit the files singly");
        }
        // A fit is costly, so it is shown even if its model cannot be saved.
        let saved = OnceLock::new();
        let shown = self.batch.run(context, |graph| {
            let fitted = fit(graph, &options, context)?;
            saved.get_or_init(|| self.output.iter().try_for_each(|path| save(&fitted.best, path)));
            Ok(fitted)
        });
        saved.into_inner().unwrap_or(Ok(())).and(shown)
    }
}
