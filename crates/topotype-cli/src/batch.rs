//! Running one job on each of several files.

use std::path::{Path, PathBuf};

use serde::Serialize;
use topotype::base::table::{Outcome, Table};
use topotype::base::text::{counted, printable};
use topotype::{Context, Error, Graph, Result};

use crate::input::Reading;
use crate::output::{self, Form};

const WIDE: usize = 16;
const FEW: usize = 8;

/// Network files, how to read them, and the form of the results.
#[derive(clap::Args)]
pub struct Batch {
    /// Network files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub form: Form,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Serialize)]
struct Filed<'a, T> {
    file: &'a str,
    #[serde(flatten)]
    outcome: &'a T,
}

impl Batch {
    /// Runs `job` on every file and prints the results in order, as one table where there are several.
    ///
    /// A file that fails does not cost the others their results.
    pub fn run<T: Outcome + Send>(&self, context: &Context, job: impl Fn(&Graph) -> Result<T> + Sync) -> Result<()> {
        let several = self.files.len() > 1;
        let stage = several.then(|| context.stage("files", self.files.len()));
        let (mut table, mut failures) = (Table::default(), Vec::new());
        let work = |(): &mut (), path: &PathBuf| {
            let graph = self.reading.read(path, context);
            let outcome = graph.and_then(|graph| {
                tell_how_read(path, &graph);
                job(&graph).map_err(|error| error.within(path.display()))
            });
            Ok((path.display().to_string(), outcome))
        };
        context.fold(
            &self.files,
            || (),
            work,
            |(file, outcome)| {
                stage.iter().for_each(|stage| stage.advance(1));
                match outcome {
                    Ok(outcome) if self.form.json => {
                        return output::print(|out| output::json_line(out, &Filed { file: &file, outcome: &outcome }));
                    }
                    Ok(outcome) if several => table.append(outcome.table().prefixed("file", file)),
                    Ok(outcome) => return self.form.show(&outcome),
                    Err(error) if several => failures.push(error),
                    Err(error) => return Err(error),
                }
                Ok(())
            },
        )?;
        drop(stage);
        if !table.columns.is_empty() {
            // People read down a long list of metrics more easily than across it.
            let is_wide = table.columns.len() > WIDE && table.rows.len() <= FEW.min(self.files.len());
            let table = if is_wide && !self.form.csv { table.transposed() } else { table };
            output::print(|out| if self.form.csv { table.write_csv(out) } else { writeln!(out, "{table}") })?;
        }
        failures.iter().for_each(output::complain);
        let summary = format!("no result for {} of {}", failures.len(), counted(self.files.len(), "file"));
        match failures.as_slice() {
            [] => Ok(()),
            failures if failures.iter().all(Error::is_input) => Err(Error::Input(summary)),
            _ => Err(Error::Failed(summary)),
        }
    }
}

/// Notes how a file was understood.
pub fn tell_how_read(path: &Path, graph: &Graph) {
    if !graph.notes().is_empty() {
        output::note(format!("{}: {}", printable(&path.to_string_lossy()), graph.notes().join("; ")));
    }
}
