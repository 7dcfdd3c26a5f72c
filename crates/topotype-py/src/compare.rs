//! `topotype.compare`, whole and in the parts that an executor shares out.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use topotype::compare::{Measured, Options, Plan, Roles, Roster, Source, Subject, Task};

use crate::graph::Network;
use crate::job;
use crate::outcome::Outcome;

/// A subject's name, group, pair, other columns and network.
type Parts<N> = (String, Option<String>, Option<String>, Vec<(String, Option<String>)>, N);

/// A checked comparison.
#[pyclass(frozen, module = "topotype._native")]
pub struct ComparisonPlan(Plan);

#[pymethods]
impl ComparisonPlan {
    #[new]
    fn new(py: Python<'_>, subjects: Vec<Parts<Py<Network>>>, options: &str, threads: Option<usize>) -> PyResult<Self> {
        let options: Options = job::options(options)?;
        let subject = |(name, group, pair, columns, network): Parts<Py<Network>>| Subject {
            name,
            group,
            pair,
            columns,
            network: Arc::clone(&network.get().0),
        };
        let subjects: Vec<_> = subjects.into_iter().map(subject).collect();
        job::run(py, threads, |context| Plan::new(&subjects, &options, context).map(Self))
    }

    fn run(&self, py: Python<'_>, threads: Option<usize>) -> PyResult<Outcome> {
        job::run(py, threads, |context| Ok(Outcome::new(self.0.run(context)?, None)))
    }

    /// What [`measure_subject`] is to measure.
    fn task(&self) -> PyResult<String> {
        job::json(self.0.task())
    }

    fn assemble(&self, py: Python<'_>, measured: Vec<String>, threads: Option<usize>) -> PyResult<Outcome> {
        let measured = measured.iter().map(|one| job::options(one)).collect::<PyResult<Vec<Measured>>>()?;
        job::run(py, threads, |context| Ok(Outcome::new(self.0.assemble(measured, context)?, None)))
    }
}

/// One subject's part of a comparison.
#[pyfunction]
pub fn measure_subject(py: Python<'_>, task: &str, name: &str, network: &Network, threads: usize) -> PyResult<String> {
    let task: Task = job::options(task)?;
    let measure = |context: &_| task.measure(&network.0, context).map_err(|error| error.within(name));
    job::json(&job::run(py, Some(threads), measure)?)
}

/// A table of subjects: its header and rows, or its file.
#[derive(FromPyObject)]
pub enum Listing {
    Rows(Vec<Vec<String>>),
    File(PathBuf),
}

/// The subjects that a table makes of these files' networks.
#[pyfunction]
pub fn roster_subjects(
    table: Listing,
    group_column: Option<&str>,
    pair_column: Option<&str>,
    ungrouped: bool,
    sources: Vec<(PathBuf, Vec<Py<Network>>)>,
) -> PyResult<Vec<Parts<Network>>> {
    let shared = |networks: Vec<Py<Network>>| networks.iter().map(|network| Arc::clone(&network.get().0)).collect();
    let sources: Vec<_> =
        sources.into_iter().map(|(path, networks)| Source { path, networks: shared(networks) }).collect();
    let roles = Roles { group: group_column, pair: pair_column, ungrouped };
    let roster = match table {
        Listing::Rows(rows) => Roster::new(rows, roles),
        Listing::File(path) => Roster::read(&path, roles),
    };
    let subjects = roster.and_then(|roster| roster.subjects(&sources));
    let parts = |Subject { name, group, pair, columns, network }| (name, group, pair, columns, Network(network));
    Ok(subjects.map_err(job::exception)?.into_iter().map(parts).collect())
}
