//! Running one job on each of several files, at one threshold or over a sweep.

use std::path::{Path, PathBuf};

use serde::Serialize;
use topotype::base::table::{Outcome, Table};
use topotype::base::text::{counted, printable};
use topotype::compare::{Swept, Thresholds};
use topotype::{Context, Error, Graph, Result, refuse};
use topotype_report::Report;

use crate::input::Reading;
use crate::output::{self, Form, Reporting};

/// A table of more columns than this, and no more rows than `FEW`, is shown turned over.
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
    pub reporting: Reporting,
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
    /// Runs `job` on every file, at each threshold if there are several, and shows the results in order.
    pub fn run_swept<T>(&self, context: &Context, job: impl Fn(&Graph) -> Result<T> + Sync) -> Result<()>
    where
        T: Outcome + Report + Send,
        Swept<T>: Report,
    {
        let Reading { min_weight, density, absolute, .. } = self.reading.clone();
        let thresholds = Thresholds { min_weight, density, absolute };
        if !thresholds.is_sweep() {
            return self.run(context, job);
        }
        self.each_file(context, &|path| {
            let within = |error: Error| error.within(path.display());
            let [network] = &self.reading.networks(path, context)?[..] else {
                refuse!("{}: it holds several graphs; choose one with `--graph`, such as `--graph 1`", path.display());
            };
            let tell_and_work = |graph: &Graph| {
                tell_how_read(path, graph);
                job(graph)
            };
            Ok((thresholds.run(network, context, tell_and_work).map_err(within)?, None))
        })
    }

    /// Like [`run_swept`](Self::run_swept), for a job that takes a single threshold.
    pub fn run<T>(&self, context: &Context, job: impl Fn(&Graph) -> Result<T> + Sync) -> Result<()>
    where
        T: Outcome + Report + Send,
    {
        self.each_file(context, &|path| {
            let graph = self.reading.read(path, context)?;
            tell_how_read(path, &graph);
            Ok((job(&graph).map_err(|error| error.within(path.display()))?, Some(graph)))
        })
    }

    fn each_file<T: Outcome + Report + Send>(&self, context: &Context, work: Work<'_, T>) -> Result<()> {
        self.reporting.report.iter().try_for_each(|report| output::spare(&self.files, "--report", report))?;
        let [path] = &self.files[..] else { return self.several(context, work) };
        let ((outcome, graph), file) = (work(path)?, path.to_string_lossy());
        self.reporting.write(&outcome, &file, graph.as_ref())?;
        if self.form.json { print_json(&file, &outcome) } else { self.form.show(&outcome) }
    }

    /// Gives one table or one JSON object a line. A file that fails does not cost the others their results.
    fn several<T: Outcome + Report + Send>(&self, context: &Context, work: Work<'_, T>) -> Result<()> {
        let (mut table, mut reported, mut failures) = (Table::default(), Vec::new(), Vec::new());
        let stage = context.stage("files", self.files.len());
        let attempt = |(): &mut (), path: &PathBuf| Ok((path.clone(), work(path).map(|(outcome, _)| outcome)));
        let gather = |(path, outcome): (PathBuf, Result<T>)| {
            stage.advance(1);
            let Ok(outcome) = outcome.map_err(|error| failures.push(error)) else { return Ok(()) };
            if self.form.json {
                print_json(&path.to_string_lossy(), &outcome)?;
            } else {
                table.append(outcome.table().prefixed("file", path.to_string_lossy()));
            }
            reported.extend(self.reporting.report.is_some().then(|| (self.short_name(&path), outcome)));
            Ok(())
        };
        context.fold(&self.files, || (), attempt, gather)?;
        drop(stage);

        if !reported.is_empty() {
            self.reporting.write(&reported[..], "", None)?;
        }
        if !table.columns.is_empty() {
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

    /// A file's path without the folders that all the files share.
    fn short_name(&self, path: &Path) -> String {
        let shared = path.ancestors().skip(1).find(|folder| self.files.iter().all(|file| file.starts_with(folder)));
        shared.and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path).display().to_string()
    }
}

/// From a file to its result, and the graph for a report to draw.
type Work<'a, T> = &'a (dyn Fn(&Path) -> Result<(T, Option<Graph>)> + Sync);

fn print_json(file: &str, outcome: &impl Serialize) -> Result<()> {
    output::print(|out| output::json_line(out, &Filed { file, outcome }))
}

/// Notes how a file was understood.
pub fn tell_how_read(path: &Path, graph: &Graph) {
    if !graph.notes().is_empty() {
        output::note(format!("{}: {}", printable(&path.to_string_lossy()), graph.notes().join("; ")));
    }
}
