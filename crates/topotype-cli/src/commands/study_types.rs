//! `topotype study types`.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use topotype::{Context, Result};
use topotype_report::Report;
use topotype_study::REPORT;
use topotype_study::learn::Classifier;
use topotype_study::types::{Options, Run};

use crate::output::{self, Form};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder for the tables and the report; a study that was stopped resumes there
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// paper, matched (every type at the same densities), or a TOML file of models, grids and repeats
    #[arg(long, default_value_t = Options::default().design)]
    design: String,
    /// Thin the design to 30 settings a model and 5 repeats, which takes seconds
    #[arg(long)]
    quick: bool,
    /// The classifiers to compare; the first gives the headline [default: ensemble,poisson-bayes]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = classifier_names())]
    classifier: Vec<String>,
    /// The most training rows of one class; each tree of the ensemble draws its own
    #[arg(long, value_name = "N", default_value_t = Options::default().cap)]
    cap: usize,
    /// The seed of every sample, fold and tree
    #[arg(long, default_value_t = Options::default().seed)]
    seed: u64,
    #[command(flatten)]
    form: Form,
}

fn classifier_names() -> PossibleValuesParser {
    PossibleValuesParser::new(Classifier::ALL.map(Classifier::name).into_iter().chain(["all"]))
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { output, design, quick, classifier, cap, seed, form } = self;
        let options = Options { output, design, quick, classifier, cap, seed };
        let study = Run::open(&options)?.finish(Report::write_report, context)?;
        output::note(format!("wrote the tables and {}", options.output.join(REPORT).display()));
        form.show(&study)
    }
}
