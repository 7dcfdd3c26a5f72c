//! `topotype study walks`.

use std::path::PathBuf;

use topotype::{Context, Result};
use topotype_report::Report;
use topotype_study::REPORT;
use topotype_study::walks::{self, Options};

use crate::output::{self, Form};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder for the CSV tables and report.html
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Networks of each model at each mean degree, to train on; as many others are the test
    #[arg(long, value_name = "N", default_value_t = Options::default().networks)]
    networks: usize,
    /// Nodes in each network
    #[arg(long, value_name = "N", default_value_t = Options::default().nodes)]
    nodes: usize,
    /// The mean degrees
    #[arg(long, value_name = "K,K", value_delimiter = ',', default_values_t = Options::default().degrees)]
    degrees: Vec<f64>,
    /// Distinct nodes that the paper's agent visits [default: all]
    #[arg(long, value_name = "N")]
    steps: Option<usize>,
    /// Queries that our agent makes
    #[arg(long, value_name = "N", default_value_t = Options::default().budget)]
    budget: usize,
    /// The standard deviation of the Parzen window
    #[arg(long, value_name = "WIDTH", default_value_t = Options::default().bandwidth)]
    bandwidth: f64,
    /// The seed of every draw
    #[arg(long, default_value_t = Options::default().seed)]
    seed: u64,
    #[command(flatten)]
    form: Form,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { networks, nodes, degrees, steps, budget, bandwidth, seed, .. } = self;
        let options = Options { networks, nodes, degrees, steps, budget, bandwidth, seed };
        self.output.iter().try_for_each(|folder| walks::check_folder(folder, &options))?;
        let study = walks::run(&options, context)?;
        // A study is costly, so neither output waits on the other's success.
        let shown = self.form.show(&study);
        if let Some(folder) = self.output {
            study.write(&folder, Report::write_report)?;
            output::note(format!("wrote the tables and {}", folder.join(REPORT).display()));
        }
        shown
    }
}
