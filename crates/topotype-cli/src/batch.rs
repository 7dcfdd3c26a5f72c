//! Running one job on each of several files, at one threshold or over a sweep.

use std::path::{Path, PathBuf};

use serde::Serialize;
use topotype::base::table::{Outcome, Table};
use topotype::base::text::counted;
use topotype::compare::Swept;
use topotype::{Context, Error, Graph, Result, refuse};
use topotype_report::Report;

use crate::destination::Reporting;
use crate::input::{self, Reading};
use crate::notes::Readings;
use crate::output::{self, Form};

/// A table of more columns than this, and no more rows than `FEW`, is shown turned over.
const WIDE: usize = 16;
const FEW: usize = 8;

/// From a file to its result, and the graph for a report to draw. It notes how it read the file.
type Work<'a, T> = &'a (dyn Fn(&Path, &Readings) -> Result<(T, Option<Graph>)> + Sync);

/// Network files, how to read them, and the form of the results.
#[derive(clap::Args)]
pub struct Batch {
    /// Network files, or folders of them; - is standard input
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    form: Form,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    reading: Reading,
}

impl Batch {
    /// The file, if just one was named.
    pub fn only_file(&self) -> Option<&PathBuf> {
        self.paths.first().filter(|path| self.paths.len() == 1 && !path.is_dir())
    }

    /// Runs `job` on every file, and shows the results in order.
    pub fn run<T>(&self, context: &Context, job: impl Fn(&Graph) -> Result<T> + Sync) -> Result<()>
    where
        T: Outcome + Report + Send,
    {
        self.each_file(context, &|path, readings| {
            let graph = self.reading.read(path, context)?;
            readings.add(path, graph.notes());
            if self.only_file().is_some() {
                // Before the job, so that a misreading need not be waited out.
                readings.tell();
            }
            Ok((job(&graph).map_err(|error| error.within(path.display()))?, Some(graph)))
        })
    }

    /// Like [`run`](Self::run), at each threshold if there are several.
    pub fn run_swept<T>(&self, context: &Context, job: impl Fn(&Graph) -> Result<T> + Sync) -> Result<()>
    where
        T: Outcome + Report + Send,
        Swept<T>: Report,
    {
        let thresholds = self.reading.thresholds();
        if !thresholds.is_sweep() {
            return self.run(context, job);
        }
        self.each_file(context, &|path, readings| {
            let [network] = &self.reading.networks(path, context)?[..] else {
                refuse!("{}: it holds several graphs; choose one with `--graph`, such as `--graph 1`", path.display());
            };
            let swept = thresholds.run(network, context, |graph| {
                readings.add(path, graph.notes());
                job(graph)
            });
            Ok((swept.map_err(|error| error.within(path.display()))?, None))
        })
    }

    fn each_file<T: Outcome + Report + Send>(&self, context: &Context, work: Work<'_, T>) -> Result<()> {
        let (files, readings) = (input::files(&self.paths)?, Readings::default());
        self.reporting.spare(&files)?;
        let Some(path) = self.only_file() else { return self.several(&files, context, work) };
        let ((outcome, graph), file) = (work(path, &readings)?, path.to_string_lossy());
        readings.tell();
        let shown = if self.form.json { print_json(&file, &outcome) } else { self.form.show(&outcome) };
        self.reporting.write(&outcome, &file, graph.as_ref()).and(shown)
    }

    /// Gives one table or one JSON object a line. A file that fails does not cost the others their results.
    fn several<T>(&self, files: &[PathBuf], context: &Context, work: Work<'_, T>) -> Result<()>
    where
        T: Outcome + Report + Send,
    {
        let (mut table, mut reported, mut failures) = (Table::default(), Vec::new(), Vec::new());
        let (stage, readings, folder) =
            (context.stage("files", files.len()), Readings::default(), common_folder(files));
        let attempt = |path: &PathBuf| Ok((path.clone(), work(path, &readings).map(|done| done.0)));
        let gather = |(path, outcome): (PathBuf, Result<T>)| {
            stage.advance(1);
            let Ok(outcome) = outcome.map_err(|error| failures.push(error)) else { return Ok(()) };
            if self.form.json {
                print_json(&path.to_string_lossy(), &outcome)?;
            } else {
                table.append(outcome.table().prefixed("file", path.to_string_lossy()));
            }
            if self.reporting.is_wanted() {
                reported.push((path.strip_prefix(folder).unwrap_or(&path).display().to_string(), outcome));
            }
            Ok(())
        };
        context.fold(files, attempt, gather)?;
        drop(stage);
        readings.tell();

        let shown = self.print_table(table, files.len());
        if !reported.is_empty() {
            self.reporting.write(&reported[..], "", None)?;
        }
        shown.and(tell_failures(&failures, files.len()))
    }

    fn print_table(&self, table: Table, files: usize) -> Result<()> {
        if table.columns.is_empty() {
            return Ok(());
        }
        if self.form.csv {
            return output::print(|out| table.write_csv(out));
        }
        let is_wide = table.columns.len() > WIDE && table.rows.len() <= FEW.min(files);
        output::print(|out| writeln!(out, "{}", if is_wide { table.transposed() } else { table }))
    }
}

/// The deepest folder that holds all these files.
fn common_folder(files: &[PathBuf]) -> &Path {
    let mut folders = files[0].ancestors().skip(1);
    folders.find(|folder| files.iter().all(|file| file.starts_with(folder))).unwrap_or(Path::new(""))
}

fn print_json(file: &str, outcome: &impl Serialize) -> Result<()> {
    #[derive(Serialize)]
    struct Filed<'a, T> {
        file: &'a str,
        #[serde(flatten)]
        outcome: &'a T,
    }
    output::print(|out| output::json_line(out, &Filed { file, outcome }))
}

fn tell_failures(failures: &[Error], files: usize) -> Result<()> {
    failures.iter().for_each(output::complain);
    let summary = format!("no result for {} of {}", failures.len(), counted(files, "file"));
    match failures {
        [] => Ok(()),
        _ if failures.iter().all(Error::is_input) => Err(Error::Input(summary)),
        _ => Err(Error::Failed(summary)),
    }
}
