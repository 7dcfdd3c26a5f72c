//! `topotype blocks`.

use std::path::PathBuf;
use std::sync::OnceLock;

use topotype::blocks::{Options, blocks};
use topotype::{Context, Result, refuse};

use crate::annotate::Annotating;
use crate::batch::Batch;
use crate::declared::Declared;
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    options: Declared<Options>,
    /// Write the degree-corrected model, for `generate --from`. It holds each node's name, degree and block
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    #[command(flatten)]
    annotating: Annotating,
    #[command(flatten)]
    batch: Batch,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let mut options = self.options.options(context)?;
        options.check()?;
        if self.output.is_some() && self.batch.only_file().is_none() {
            refuse!("`--output` holds one model; fit the files singly");
        }
        let per_node = self.annotating.prepare(&self.batch, &mut options.per_node, context)?;
        // A fit is costly, so it is shown even if its model cannot be saved.
        let saved = OnceLock::new();
        let shown = self.batch.run(context, |graph| {
            let mut found = blocks(graph, &options, context)?;
            if let Some(path) = &self.output {
                let note = format!("wrote {}; it holds each node's name, degree and block", path.display());
                saved.get_or_init(|| found.model(graph).save(path).map(|()| output::note(note)));
            }
            self.annotating.write(graph, &found, context)?;
            found.per_node.take_if(|_| !per_node);
            Ok(found)
        });
        saved.into_inner().unwrap_or(Ok(())).and(shown)
    }
}
