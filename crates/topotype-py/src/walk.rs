//! `topotype.walk`.

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use topotype::Error;
use topotype::walk::{self as library, Walk};

use crate::graph::Graph;
use crate::job;
use crate::outcome::Outcome;

/// The result, and the error to raise with it if the source failed.
fn found(walk: Walk) -> (Outcome, Option<String>) {
    let error = walk.error().map(|error| error.to_string());
    (Outcome::new(walk, None), error)
}

#[pyfunction]
pub fn walk(
    py: Python<'_>,
    graph: &Graph,
    names: Option<Vec<String>>,
    start: Option<&str>,
    options: &str,
    threads: Option<usize>,
) -> PyResult<(Outcome, Option<String>)> {
    let options = job::options(options)?;
    job::run(py, threads, |context| {
        let graph = names.map_or(Ok(graph.0.clone()), |names| graph.0.clone().with_labels(names.iter().collect()))?;
        library::walk(&graph, start, &options, context).map(found)
    })
}

/// `ask` returns the neighbours' ids, or the reason why it failed. Whatever it raises ends the crawl.
///
/// A `KeyboardInterrupt` after the first answer carries the verdict so far, as its `outcome`.
#[pyfunction]
pub fn crawl(
    py: Python<'_>,
    ask: Py<PyAny>,
    start: &str,
    options: &str,
    threads: Option<usize>,
) -> PyResult<(Outcome, Option<String>)> {
    #[derive(FromPyObject)]
    enum Answer {
        Neighbors(Vec<String>),
        Failure(String),
    }
    let (options, mut raised) = (job::options(options)?, None);
    let mut source = |node: &str| match Python::attach(|py| ask.call1(py, (node,))?.extract(py)) {
        Ok(Answer::Neighbors(ids)) => Ok(ids),
        Ok(Answer::Failure(reason)) => Err(Error::Failed(reason.into())),
        Err(exception) => {
            raised = Some(exception);
            Err(Error::Cancelled)
        }
    };
    let mut walk = None;
    let ended = job::run(py, threads, |context| {
        walk = Some(library::crawl(&mut source, start, &options, context)?);
        Ok(())
    });
    match (raised.or(ended.err()), walk) {
        (None, walk) => Ok(found(walk.expect("a crawl that ends well has a result"))),
        (Some(interrupt), Some(walk)) if interrupt.is_instance_of::<PyKeyboardInterrupt>(py) => {
            interrupt.value(py).setattr("outcome", (found(walk.clone()).0, walk.verdict()))?;
            Err(interrupt)
        }
        (Some(exception), _) => Err(exception),
    }
}
