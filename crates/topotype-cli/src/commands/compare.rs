//! `topotype compare`.

use std::path::PathBuf;

use topotype::compare::{Options, Roles, Roster, Source, compare};
use topotype::internal::file::is_same_file;
use topotype::{Context, Result};

use crate::declared::Declared;
use crate::destination::Reporting;
use crate::input::{self, ReadArgs};
use crate::output::Form;
use crate::testing::metric_help;

#[derive(clap::Args)]
#[command(after_help = format!(
    "{} A type's name, such as cellular, tests that trait's strength.\n\n\
     `--density` and `--min-weight` take a list (1,2,3) or a range (0.05:0.30:0.05), and each metric is then \
     averaged across it. Weighted networks are cut to equal density by default.",
    metric_help()
))]
pub struct Arguments {
    /// Network files, folders of them, or one stack of matrices
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A table with a row for each network: its file's name, its group, and perhaps its pair and covariates
    #[arg(long, value_name = "FILE")]
    groups: PathBuf,
    /// That table's column of groups [default: group]
    #[arg(long, value_name = "NAME")]
    group_column: Option<String>,
    /// That table's column of pairs [default: pair, or subject]
    #[arg(long, value_name = "NAME", requires = "paired")]
    pair_column: Option<String>,
    #[command(flatten)]
    form: Form,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    reading: ReadArgs,
    // After the options for reading, whose thresholds it shares.
    #[command(flatten, next_help_heading = "Testing")]
    options: Declared<Options>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let options = self.options.options(context)?;
        options.check()?;
        let mut files = input::files(&self.files)?;
        files.retain(|file| !is_same_file(file, &self.groups));
        let (group, pair) = (self.group_column.as_deref(), self.pair_column.as_deref());
        let roster = Roster::read(&self.groups, Roles { group, pair, ungrouped: options.predictor.is_some() })?;
        let stage = context.stage("files", files.len());
        let sources = context.map(files, |path| {
            let networks = self.reading.networks(&path, context)?;
            stage.advance(1);
            Ok(Source { path, networks })
        })?;
        drop(stage);
        let comparison = compare(&roster.subjects(&sources)?, &options, context)?;
        let shown = self.form.show(&comparison);
        self.reporting.write(&comparison, &self.groups.to_string_lossy(), None).and(shown)
    }
}
