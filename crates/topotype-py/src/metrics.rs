//! `topotype.metrics`.

use pyo3::prelude::*;
use topotype::metrics::Options;

use crate::graph::Graph;
use crate::job;
use crate::outcome::Outcome;

#[pyfunction]
fn metrics(py: Python<'_>, graph: &Graph, options: &str, threads: Option<usize>) -> PyResult<Outcome> {
    let options: Options = job::options(options)?;
    let metrics = job::run(py, threads, |context| topotype::metrics::metrics(&graph.0, &options, context))?;
    Ok(Outcome::reported(metrics, Some(&graph.0)))
}

/// The names of the metrics that these options choose.
#[pyfunction]
fn metric_names(options: &str) -> PyResult<Vec<&'static str>> {
    Ok(job::options::<Options>(options)?.selection().map_err(job::exception)?.names().collect())
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(metrics, module)?)?;
    module.add_function(wrap_pyfunction!(metric_names, module)?)
}
