//! `topotype walk`.

use std::ffi::OsString;
use std::path::PathBuf;

use topotype::walk::source::Program;
use topotype::walk::{self, Options};
use topotype::{Context, Result};

use crate::declared::Declared;
use crate::destination::Reporting;
use crate::input::ReadArgs;
use crate::interrupt::gently;
use crate::notes::tell_how_read;
use crate::output::Form;

#[derive(clap::Args)]
pub struct Arguments {
    /// A network file to walk as if it could only be asked; - is standard input
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,
    /// The id of the first node [default for a file: a random one in the largest component]
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    start: Option<String>,
    #[command(flatten)]
    options: Declared<Options>,
    #[command(flatten)]
    crawling: Crawling,
    #[command(flatten)]
    form: Form,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    reading: ReadArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Crawling")]
struct Crawling {
    /// A program, with its arguments, that reads an id as a JSON string on each line and prints a JSON array of ids
    #[arg(long, value_name = "PROGRAM", num_args = 1.., requires = "start")]
    command: Vec<OsString>,
    /// More arguments for the program, such as those that begin with -
    #[arg(last = true, value_name = "ARGUMENT", requires = "command")]
    arguments: Vec<OsString>,
    /// How long to wait for the program's answer
    #[arg(long, value_name = "SECONDS", default_value_t = 30.0)]
    timeout: f64,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let options = self.options.options(context)?;
        let Crawling { command, arguments, timeout } = self.crawling;
        let found = match &self.file {
            Some(path) => {
                let graph = self.reading.read(path, context)?;
                tell_how_read(path, graph.notes());
                gently(context, || walk::walk(&graph, self.start.as_deref(), &options, context))?
            }
            None => {
                let mut program = Program::new([command, arguments].concat(), timeout)?;
                gently(context, || walk::crawl(&mut program, &self.start.unwrap_or_default(), &options, context))?
            }
        };
        let name = self.file.map(|path| path.display().to_string()).unwrap_or_default();
        // A crawl is costly, so neither output waits on the other's success.
        let shown = self.form.show(&found);
        self.reporting.write(&found, &name, None).and(shown)?;
        found.error().map_or(Ok(()), Err)
    }
}
