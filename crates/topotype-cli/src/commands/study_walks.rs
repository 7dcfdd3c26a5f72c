//! `topotype study walks`.

use std::path::PathBuf;

use topotype::{Context, Result};
use topotype_report::Report;
use topotype_study::REPORT;
use topotype_study::walks::{self, Options};

use crate::declared::Declared;
use crate::output::{self, Form};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder for the CSV tables and report.html
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: Declared<Options>,
    #[command(flatten)]
    form: Form,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let options = self.options.options(context)?;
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
