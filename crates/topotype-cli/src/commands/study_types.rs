//! `topotype study types`.

use topotype::{Context, Result};
use topotype_report::Report;
use topotype_study::REPORT;
use topotype_study::learn::Classifier;
use topotype_study::types::{Options, Run};

use crate::declared::Declared;
use crate::output::{self, Form};

#[derive(clap::Args)]
#[command(after_help = format!("Classifiers: {}.", Classifier::ALL.map(Classifier::name).join(", ")))]
pub struct Arguments {
    #[command(flatten)]
    options: Declared<Options>,
    #[command(flatten)]
    form: Form,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let options = self.options.options(context)?;
        let study = Run::open(&options)?.finish(Report::write_report, context)?;
        output::note(format!("wrote the tables and {}", options.output.join(REPORT).display()));
        self.form.show(&study)
    }
}
