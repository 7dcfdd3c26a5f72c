//! `topotype.compare`.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use topotype::compare::{Options, Roster, Source, Subject};

use crate::graph::Network;
use crate::job;
use crate::outcome::Outcome;

/// A subject's name, group, pair and network.
type Parts<N> = (String, String, Option<String>, N);

#[pyfunction]
pub fn compare(
    py: Python<'_>,
    subjects: Vec<Parts<Py<Network>>>,
    options: &str,
    threads: Option<usize>,
) -> PyResult<Outcome> {
    let options: Options = job::options(options)?;
    let subject = |(name, group, pair, network): Parts<Py<Network>>| Subject {
        name,
        group,
        pair,
        network: Arc::clone(&network.get().0),
    };
    let subjects: Vec<_> = subjects.into_iter().map(subject).collect();
    job::run(py, threads, |context| topotype::compare::compare(&subjects, &options, context))
        .map(|result| Outcome::new(result, None))
}

/// The subjects that a table of groups makes of these files' networks.
#[pyfunction]
pub fn roster_subjects(
    table: PathBuf,
    group_column: Option<&str>,
    pair_column: Option<&str>,
    sources: Vec<(PathBuf, Vec<Py<Network>>)>,
) -> PyResult<Vec<Parts<Network>>> {
    let shared = |networks: Vec<Py<Network>>| networks.iter().map(|network| Arc::clone(&network.get().0)).collect();
    let sources: Vec<_> =
        sources.into_iter().map(|(path, networks)| Source { path, networks: shared(networks) }).collect();
    let subjects = Roster::read(&table, group_column, pair_column).and_then(|roster| roster.subjects(&sources));
    let parts = |Subject { name, group, pair, network }| (name, group, pair, Network(network));
    Ok(subjects.map_err(job::exception)?.into_iter().map(parts).collect())
}
