//! `topotype.significance`, whole and in the parts that an executor shares out.

use pyo3::prelude::*;
use topotype::fit;
use topotype::significance::{Draws, Options, Plan};

use crate::analysis::analyse;
use crate::graph::Graph;
use crate::job;
use crate::outcome::Outcome;

#[pyfunction]
pub fn significance(py: Python<'_>, graph: &Graph, options: &str, threads: Option<usize>) -> PyResult<Outcome> {
    analyse(py, topotype::significance::significance, graph, resolved(options)?, threads)
}

/// The options with nothing left open, and the ranges of samples to draw.
#[pyfunction]
pub fn significance_plan(
    py: Python<'_>,
    graph: &Graph,
    options: &str,
    threads: Option<usize>,
) -> PyResult<(String, Vec<(usize, usize)>)> {
    let options = resolved(options)?;
    let plan = job::run(py, threads, |context| Plan::new(&graph.0, &options, context))?;
    Ok((job::json(plan.options())?, plan.chunks().map(|chunk| (chunk.start, chunk.end)).collect()))
}

#[pyfunction]
pub fn significance_draw(
    py: Python<'_>,
    graph: &Graph,
    options: &str,
    chunk: (usize, usize),
    threads: Option<usize>,
) -> PyResult<String> {
    let options = resolved(options)?;
    job::json(&job::run(py, threads, |context| {
        Plan::new(&graph.0, &options, context)?.draw(chunk.0..chunk.1, context)
    })?)
}

#[pyfunction]
pub fn significance_assemble(
    py: Python<'_>,
    graph: &Graph,
    options: &str,
    draws: Vec<String>,
    threads: Option<usize>,
) -> PyResult<Outcome> {
    let options = resolved(options)?;
    let draws = draws.iter().map(|part| job::options(part)).collect::<PyResult<Vec<Draws>>>()?;
    job::run(py, threads, |context| Plan::new(&graph.0, &options, context)?.assemble(draws, context))
        .map(|result| Outcome::new(result, Some(&graph.0)))
}

/// The model in the text of a model file, as JSON.
#[pyfunction]
pub fn fitted_spec(text: &str) -> PyResult<String> {
    job::json(&fit::parse(text.as_bytes()).map_err(job::exception)?)
}

/// The options, with any model files read.
pub fn resolved(options: &str) -> PyResult<Options> {
    job::options::<Options>(options)?.resolved(Some(fit::load)).map_err(job::exception)
}
