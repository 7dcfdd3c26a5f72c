//! `topotype randomize`.

use std::path::PathBuf;

use topotype::internal::random::fresh_seed;
use topotype::io::{self, WriteOptions};
use topotype::null::Null;
use topotype::randomize::{Options, Randomizer};
use topotype::{Context, Result, fit, refuse};

use crate::declared::Declared;
use crate::input::ReadArgs;
use crate::notes::Readings;
use crate::output::{self, Form};

#[derive(clap::Args)]
#[command(after_help = format!("Nulls: {}.", Null::names().collect::<Vec<_>>().join(", ")))]
pub struct Arguments {
    /// The network's file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    options: Declared<Options>,
    /// The seed [default: a fresh one, which is reported]
    #[arg(long)]
    seed: Option<u64>,
    /// Write this many samples; net.txt gives net-1.txt, net-2.txt...
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The file to write, gzipped if it ends in .gz [default: standard output]
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// The format to write [default: by the extension, or else edgelist]
    #[arg(long, value_name = "NAME", help_heading = "Output")]
    to: Option<String>,
    #[command(flatten)]
    form: Form,
    #[command(flatten)]
    reading: ReadArgs,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let options = self.options.options(context)?.resolved(Some(fit::load))?;
        let path = self.output.filter(|path| path != "-");
        if path.is_none() && (self.count != 1 || self.form.json || self.form.csv) {
            refuse!("`--count`, `--json` and `--csv` need `--output`; `--to` chooses the sample's own format");
        }
        let (graph, readings) = (self.reading.read(&self.file, context)?, Readings::default());
        readings.add(&self.file, graph.notes());
        readings.tell();
        let randomizer =
            Randomizer::new(&graph, &options, context).map_err(|error| error.within(self.file.display()))?;
        randomizer.warnings().iter().for_each(output::note);

        let seed = self.seed.unwrap_or_else(fresh_seed);
        let writing = WriteOptions { format: self.to, ..WriteOptions::default() };
        if let Some(path) = path {
            let written = randomizer.write(seed, self.count, &path, &writing, context)?;
            output::note_losses(&written.samples);
            return self.form.show(&written);
        }
        let sample = randomizer.sample(seed, context)?;
        output::note(format!("{}; seed {seed}", sample.summary()));
        io::write_to(&sample, &mut std::io::stdout(), &writing, context)?.iter().for_each(output::note);
        Ok(())
    }
}
