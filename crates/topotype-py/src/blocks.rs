//! `topotype.blocks`.

use std::path::PathBuf;

use pyo3::prelude::*;
use topotype::blocks::{Model, Options};
use topotype::internal::random::fresh_seed;

use crate::graph::Graph;
use crate::job;
use crate::outcome::Outcome;

/// The result, and the text of its model's file.
#[pyfunction]
pub fn blocks(py: Python<'_>, graph: &Graph, options: &str, threads: Option<usize>) -> PyResult<(Outcome, String)> {
    let options: Options = job::options(options)?;
    job::run(py, threads, |context| {
        let found = topotype::blocks::blocks(&graph.0, &options, context)?;
        let text = found.model(&graph.0).text();
        Ok((Outcome::new(found, Some(&graph.0)), text))
    })
}

/// A sample of the block model in a file's text, and the seed that gave it.
#[pyfunction]
pub fn sample_blocks(py: Python<'_>, text: &str, seed: Option<u64>, threads: Option<usize>) -> PyResult<(Graph, u64)> {
    let seed = seed.unwrap_or_else(fresh_seed);
    job::run(py, threads, |context| Ok((Graph(Model::parse(text.as_bytes())?.sample(seed, context)?), seed)))
}

/// The text of a block model's file; `None` for any other file.
#[pyfunction]
pub fn load_blocks(path: PathBuf) -> PyResult<Option<String>> {
    Ok(Model::load(&path).map_err(job::exception)?.map(|model| model.text()))
}
