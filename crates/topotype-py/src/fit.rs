//! `topotype.fit`.

use std::path::PathBuf;

use pyo3::prelude::*;
use topotype::fit::{Options, load, model_text, parse, save};
use topotype::generate::Draw;

use crate::graph::Graph;
use crate::job;
use crate::outcome::Outcome;

/// The result, and the text of its best model's file.
#[pyfunction]
pub fn fit(py: Python<'_>, graph: &Graph, options: &str, threads: Option<usize>) -> PyResult<(Outcome, String)> {
    let options: Options = job::options(options)?;
    let fitted = job::run(py, threads, |context| topotype::fit::fit(&graph.0, &options, context))?;
    let text = model_text(&fitted.best);
    Ok((Outcome::new(fitted, Some(&graph.0)), text))
}

/// A sample of the model in a file's text, and the seed that gave it.
#[pyfunction]
pub fn sample_model(
    py: Python<'_>,
    text: &str,
    nodes: Option<f64>,
    seed: Option<u64>,
    shuffle: bool,
    threads: Option<usize>,
) -> PyResult<(Graph, u64)> {
    let draw = Draw::new(seed, shuffle);
    job::run(py, threads, |context| {
        let spec = parse(text.as_bytes())?;
        let spec = nodes.map(|nodes| spec.resized(nodes)).transpose()?.unwrap_or(spec);
        Ok((Graph(draw.sample(&spec, context)?), draw.seed))
    })
}

#[pyfunction]
pub fn save_model(text: &str, path: PathBuf) -> PyResult<()> {
    parse(text.as_bytes()).and_then(|spec| save(&spec, &path)).map_err(job::exception)
}

#[pyfunction]
pub fn load_model(path: PathBuf) -> PyResult<String> {
    load(&path).map(|spec| model_text(&spec)).map_err(job::exception)
}
