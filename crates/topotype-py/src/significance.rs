//! `topotype.significance`, whole and in the parts that an executor shares out.

use pyo3::prelude::*;
use serde::Serialize;
use topotype::null::significance::{Draws, Options, Plan};
use topotype::{Error, fit};

use crate::graph::Graph;
use crate::job;
use crate::outcome::Outcome;

#[pyfunction]
fn significance(py: Python<'_>, graph: &Graph, options: &str, threads: Option<usize>) -> PyResult<Outcome> {
    let options = resolved(options)?;
    job::run(py, threads, |context| topotype::null::significance(&graph.0, &options, context))
        .map(|result| Outcome::reported(result, Some(&graph.0)))
}

/// The options with nothing left open, and the ranges of samples to draw.
#[pyfunction]
fn significance_plan(
    py: Python<'_>,
    graph: &Graph,
    options: &str,
    threads: Option<usize>,
) -> PyResult<(String, Vec<(usize, usize)>)> {
    let options = resolved(options)?;
    job::run(py, threads, |context| {
        let plan = Plan::new(&graph.0, &options, context)?;
        Ok((json(plan.options())?, plan.chunks().map(|chunk| (chunk.start, chunk.end)).collect()))
    })
}

#[pyfunction]
fn significance_draw(
    py: Python<'_>,
    graph: &Graph,
    options: &str,
    chunk: (usize, usize),
    threads: Option<usize>,
) -> PyResult<String> {
    let options = resolved(options)?;
    job::run(py, threads, |context| json(&Plan::new(&graph.0, &options, context)?.draw(chunk.0..chunk.1, context)?))
}

#[pyfunction]
fn significance_assemble(
    py: Python<'_>,
    graph: &Graph,
    options: &str,
    draws: Vec<String>,
    threads: Option<usize>,
) -> PyResult<Outcome> {
    let options = resolved(options)?;
    let draws = draws.iter().map(|part| job::options(part)).collect::<PyResult<Vec<Draws>>>()?;
    job::run(py, threads, |context| Plan::new(&graph.0, &options, context)?.assemble(draws, context))
        .map(|result| Outcome::reported(result, Some(&graph.0)))
}

/// The model in the text of a model file, as JSON.
#[pyfunction]
fn fitted_spec(text: &str) -> PyResult<String> {
    fit::parse(text.as_bytes()).and_then(|spec| json(&spec)).map_err(job::exception)
}

fn resolved(options: &str) -> PyResult<Options> {
    job::options::<Options>(options)?.resolved(Some(fit::load)).map_err(job::exception)
}

fn json(value: &impl Serialize) -> topotype::Result<String> {
    serde_json::to_string(value).map_err(|failure| Error::Failed(failure.to_string()))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(significance, module)?)?;
    module.add_function(wrap_pyfunction!(fitted_spec, module)?)?;
    module.add_function(wrap_pyfunction!(significance_plan, module)?)?;
    module.add_function(wrap_pyfunction!(significance_draw, module)?)?;
    module.add_function(wrap_pyfunction!(significance_assemble, module)?)
}
