//! `topotype walk`.

use std::ffi::OsString;
use std::path::PathBuf;

use topotype::walk::source::Program;
use topotype::walk::{self, Agent, Options};
use topotype::{Context, Result, Topology};

use crate::destination::Reporting;
use crate::input::Reading;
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
    /// The most nodes to ask about
    #[arg(long, value_name = "N", default_value_t = Options::default().budget)]
    budget: usize,
    /// Stop once a type is this probable, such as 0.95
    #[arg(long, value_name = "P")]
    confidence: Option<f64>,
    /// The types to choose among [default: all]
    #[arg(long, value_name = "TYPE,TYPE", value_delimiter = ',')]
    among: Vec<Topology>,
    /// Who walks: ours, or paper for Silva and Costa's agent
    #[arg(long, value_name = "NAME", default_value = "ours")]
    agent: Agent,
    /// The size that the paper's agent is told [default: the file's]
    #[arg(long, value_name = "N")]
    nodes: Option<usize>,
    /// The mean degree that the paper's agent is told [default: the file's]
    #[arg(long, value_name = "K")]
    mean_degree: Option<f64>,
    /// The seed of the agent's choices
    #[arg(long, default_value_t = Options::default().seed)]
    seed: u64,
    #[command(flatten)]
    crawling: Crawling,
    #[command(flatten)]
    form: Form,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    reading: Reading,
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
    /// Keep each answer in this file as it arrives, and resume from it
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// How often to try a failed query again
    #[arg(long, value_name = "N", default_value_t = Options::default().retries)]
    retries: usize,
    /// How long to wait for the program's answer
    #[arg(long, value_name = "SECONDS", default_value_t = 30.0)]
    timeout: f64,
    /// The most queries a second
    #[arg(long, value_name = "N")]
    rate: Option<f64>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { budget, confidence, among, agent, nodes, mean_degree, seed, .. } = self;
        let Crawling { command, arguments, log, retries, timeout, rate } = self.crawling;
        let options = Options { budget, confidence, among, agent, nodes, mean_degree, seed, log, retries, rate };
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
