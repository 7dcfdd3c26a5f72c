//! `topotype convert`.

use std::path::PathBuf;

use topotype::convert::{Options, convert, convert_to};
use topotype::{Context, Result};

use super::generate::format_help;
use crate::declared::Declared;
use crate::input::ReadArgs;
use crate::notes::tell_how_read;
use crate::output;

#[derive(clap::Args)]
#[command(after_help = format_help())]
pub struct Arguments {
    /// A network file; - is standard input
    #[arg(value_name = "FILE")]
    path: PathBuf,
    /// The file to write, gzipped if it ends in .gz [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: Declared<Options>,
    #[command(flatten)]
    reading: ReadArgs,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let (options, reading) = (self.options.options(context)?, self.reading.at_one_threshold(context)?);
        let file = self.output.filter(|path| path != "-");
        let done = match &file {
            Some(file) => convert(&self.path, file, &reading, &options, context)?,
            None => convert_to(&self.path, &mut std::io::stdout(), &reading, &options, context)?,
        };
        tell_how_read(&self.path, &done.graph.notes);
        file.iter().for_each(|file| output::note(format!("wrote {}: {}", file.display(), done.graph)));
        done.losses.iter().for_each(output::note);
        Ok(())
    }
}
