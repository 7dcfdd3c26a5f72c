//! `topotype fit`.

use std::path::PathBuf;
use std::sync::OnceLock;

use topotype::fit::{Options, fit, save};
use topotype::internal::random::DEFAULT_SEED;
use topotype::{Context, Result, refuse};

use crate::batch::Batch;

#[derive(clap::Args)]
pub struct Arguments {
    /// Fit this model alone; `topotype generate --help` lists them
    #[arg(long)]
    model: Option<String>,
    /// Write the best model to this file, for `generate --from` and `significance`
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// A factor on the number of simulations, from 0.1 to 100
    #[arg(long, value_name = "X", default_value_t = Options::default().effort, allow_negative_numbers = true)]
    effort: f64,
    /// The seed
    #[arg(long, default_value_t = DEFAULT_SEED)]
    seed: u64,
    #[command(flatten)]
    batch: Batch,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let options = Options { model: self.model, effort: self.effort, seed: self.seed };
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
