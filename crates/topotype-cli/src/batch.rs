//! Running one job on each of several files, at one threshold or over a sweep.

use std::path::{Path, PathBuf};

use serde::Serialize;
use topotype::internal::text::counted;
use topotype::internal::warnings;
use topotype::sweep::Swept;
use topotype::{Context, Error, Graph, Result, message, refuse, row};
use topotype::{Outcome, Table};
use topotype_report::{Folder, Report};

use crate::destination::Reporting;
use crate::input::{self, ReadArgs};
use crate::notes::Readings;
use crate::output::{self, Form};

/// A table of more columns than this, and no more rows than `FEW`, is shown turned over.
const WIDE: usize = 16;
const FEW: usize = 8;
/// How many files' errors are repeated on standard error. The results give them all.
const ERRORS_TOLD: usize = 5;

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
    reading: ReadArgs,
}

impl Batch {
    /// The file, if just one was named.
    pub fn only_file(&self) -> Option<&PathBuf> {
        self.paths.first().filter(|path| self.paths.len() == 1 && !path.is_dir())
    }

    /// Whether there are several thresholds.
    pub fn is_sweep(&self, context: &Context) -> Result<bool> {
        Ok(self.reading.thresholds(context)?.is_sweep())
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
            let outcome = job(&graph).map_err(|error| error.within(path.display()))?;
            // One file's text says so itself.
            if self.form.json || self.form.csv || self.only_file().is_none() {
                readings.add(path, &outcome.omissions());
            }
            Ok((outcome, Some(graph)))
        })
    }

    /// Like [`run`](Self::run), at each threshold if there are several.
    pub fn run_swept<T>(&self, context: &Context, job: impl Fn(&Graph) -> Result<T> + Sync) -> Result<()>
    where
        T: Outcome + Report + Send,
        Swept<T>: Report,
    {
        let thresholds = self.reading.thresholds(context)?;
        if !thresholds.is_sweep() {
            return self.run(context, job);
        }
        self.each_file(context, &|path, readings| {
            let [network] = &self.reading.networks(path, context)?[..] else {
                refuse!("{}: it holds several graphs; choose one with `--graph`, such as `--graph 1`", path.display());
            };
            let swept = thresholds.run(network, context, |graph| {
                readings.add(path, graph.notes());
                job(graph).inspect(|outcome| readings.add(path, &outcome.omissions()))
            });
            Ok((swept.map_err(|error| error.within(path.display()))?, None))
        })
    }

    fn each_file<T: Outcome + Report + Send>(&self, context: &Context, work: Work<'_, T>) -> Result<()> {
        let (files, readings) = (input::files(&self.paths)?, Readings::default());
        let Some(path) = self.only_file() else { return self.several(&files, context, work) };
        let ((outcome, graph), file) = (work(path, &readings)?, path.to_string_lossy());
        readings.tell();
        let shown = if self.form.json { print_json(&file, &outcome) } else { self.form.show(&outcome) };
        self.reporting.write(&outcome, &file, graph.as_ref()).and(shown)
    }

    /// Gives one table or one JSON object a line. A file that fails gets a row with its error.
    fn several<T>(&self, files: &[PathBuf], context: &Context, work: Work<'_, T>) -> Result<()>
    where
        T: Outcome + Report + Send,
    {
        let (mut table, mut failures) = (Table::default(), Vec::new());
        let mut report = Folder { results: Vec::new(), errors: Vec::new() };
        let (stage, readings, folder) =
            (context.stage("files", files.len()), Readings::default(), common_folder(files));
        let attempt = |path: &PathBuf| Ok((path.clone(), work(path, &readings).map(|done| done.0)));
        let gather = |(path, outcome): (PathBuf, Result<T>)| {
            stage.advance(1);
            let (file, name) = (path.to_string_lossy(), path.strip_prefix(folder).unwrap_or(&path).display());
            match outcome {
                Ok(outcome) => {
                    if self.form.json {
                        print_json(&file, &outcome)?;
                    } else {
                        table.append(outcome.table().prefixed("file", &*file));
                    }
                    report.results.extend(self.reporting.is_wanted().then(|| (name.to_string(), outcome)));
                }
                Err(error) => {
                    let reason = reason(&error, &file);
                    if self.form.json {
                        print_json(&file, &serde_json::json!({ "error": reason }))?;
                    } else if self.form.csv {
                        table.append(Table::new(["file", "error"], [row![&*file, reason.as_str()]]));
                    }
                    report.errors.push((name.to_string(), reason));
                    failures.push((file.into_owned(), error));
                }
            }
            Ok(())
        };
        context.fold(files, attempt, gather)?;
        drop(stage);
        readings.tell();

        let shown = match self.form {
            Form { json: true, .. } => Ok(()),
            Form { csv: true, .. } => output::print(|out| with_errors_last(table).write_csv(out)),
            _ => print_text(table, &failures, files.len()),
        };
        self.reporting.write(&report, "", None).and(shown).and(tell_failures(&failures, files.len()))
    }
}

/// Moves the column of errors to the end, so that a bad file shifts no other column.
fn with_errors_last(mut table: Table) -> Table {
    if let Some(column) = table.columns.iter().position(|name| name == "error") {
        table.columns[column..].rotate_left(1);
        table.rows.iter_mut().for_each(|row| row[column..].rotate_left(1));
    }
    table
}

/// The results, and beneath them the errors, whose sentences would stretch a shared table.
fn print_text(mut table: Table, failures: &[(String, Error)], files: usize) -> Result<()> {
    let warnings = warnings::take(&mut table);
    let is_wide = table.columns.len() > WIDE && table.rows.len() <= FEW.min(files);
    let errors = Table::new(["file", "error"], failures.iter().map(|(file, error)| row![&**file, reason(error, file)]));
    let tables = [if is_wide { table.transposed() } else { table }, errors];
    let shown: Vec<_> =
        tables.iter().filter(|table| !table.rows.is_empty()).map(Table::to_string).chain(warnings).collect();
    output::print(|out| writeln!(out, "{}", shown.join("\n\n")))
}

/// An error's message without the name of its file, which its row gives.
fn reason(error: &Error, file: &str) -> String {
    let message = error.to_string();
    message.strip_prefix(&format!("{file}: ")).unwrap_or(&message).to_owned()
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

fn tell_failures(failures: &[(String, Error)], files: usize) -> Result<()> {
    failures.iter().take(ERRORS_TOLD).for_each(|(_, error)| output::complain(error));
    let summary = message!("no result for {} of {}", failures.len(), counted(files, "file"));
    match failures {
        [] => Ok(()),
        _ if failures.iter().all(|(_, error)| error.is_input()) => Err(Error::Input(summary)),
        _ => Err(Error::Failed(summary)),
    }
}
