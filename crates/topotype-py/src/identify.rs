//! `topotype.identify`.

use pyo3::prelude::*;
use topotype::identify::Options;

use crate::graph::Graph;
use crate::job;
use crate::outcome::Outcome;

#[pyfunction]
fn identify(py: Python<'_>, graph: &Graph, options: &str, threads: Option<usize>) -> PyResult<Outcome> {
    let options: Options = job::options(options)?;
    let verdict = job::run(py, threads, |context| topotype::identify::identify(&graph.0, &options, context))?;
    Ok(Outcome::reported(verdict, Some(&graph.0)))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(identify, module)?)
}
