//! The jobs that take one network and its options, at one threshold or at several.

use pyo3::prelude::*;
use topotype::Context;
use topotype::significance::Plan;
use topotype::sweep::{Swept, Thresholds};

use crate::graph::{Graph, Network};
use crate::job;
use crate::outcome::{Outcome, Reportable};
use crate::significance::{self, Callables};

type Job<Options, T> = fn(&topotype::Graph, &Options, &Context) -> topotype::Result<T>;

/// Runs a job on a graph, which its report will draw.
pub fn analyse<Options: Sync, T: Reportable>(
    py: Python<'_>,
    work: Job<Options, T>,
    Graph(graph): &Graph,
    options: Options,
    threads: Option<usize>,
) -> PyResult<Outcome> {
    job::run(py, threads, |context| Ok(Outcome::new(work(graph, &options, context)?, Some(graph))))
}

#[pyfunction]
pub fn identify(py: Python<'_>, graph: &Graph, options: &str, threads: Option<usize>) -> PyResult<Outcome> {
    analyse(py, topotype::identify::identify, graph, job::options(options)?, threads)
}

#[pyfunction]
pub fn classify(py: Python<'_>, graph: &Graph, options: &str, threads: Option<usize>) -> PyResult<Outcome> {
    analyse(py, topotype_study::classify::classify, graph, job::options(options)?, threads)
}

#[pyfunction]
pub fn metrics(py: Python<'_>, graph: &Graph, options: &str, threads: Option<usize>) -> PyResult<Outcome> {
    analyse(py, topotype::metrics::metrics, graph, job::options(options)?, threads)
}

/// The names of the metrics that these options choose.
#[pyfunction]
pub fn metric_names(options: &str) -> PyResult<Vec<&'static str>> {
    Ok(job::options::<topotype::metrics::Options>(options)?.selection().map_err(job::exception)?.names().to_vec())
}

/// A weighted network, and the thresholds to cut it at.
#[pyclass(frozen, module = "topotype._native")]
pub struct Sweep {
    network: Py<Network>,
    thresholds: Thresholds,
}

#[pymethods]
impl Sweep {
    #[new]
    fn new(network: Py<Network>, thresholds: &str) -> PyResult<Self> {
        Ok(Self { network, thresholds: job::options(thresholds)? })
    }

    fn identify(&self, py: Python<'_>, options: &str, threads: Option<usize>) -> PyResult<Outcome> {
        self.run(py, topotype::identify::identify, job::options(options)?, threads)
    }

    fn metrics(&self, py: Python<'_>, options: &str, threads: Option<usize>) -> PyResult<Outcome> {
        self.run(py, topotype::metrics::metrics, job::options(options)?, threads)
    }

    fn significance(
        &self,
        py: Python<'_>,
        options: &str,
        functions: Callables,
        threads: Option<usize>,
    ) -> PyResult<Outcome> {
        let ((options, functions), network) = (significance::resolved(options, functions)?, &self.network.get().0);
        let swept = significance::run(py, threads, |context| {
            // Thresholds take turns where there are functions, which must be called on this thread.
            let outer = if functions.is_empty() { context.clone() } else { context.serial() };
            self.thresholds.run(network, &outer, |graph| Plan::new(graph, &options, &functions, context)?.run(context))
        })?;
        Ok(Outcome::new(swept, None))
    }
}

impl Sweep {
    fn run<Options: Sync, T: Reportable>(
        &self,
        py: Python<'_>,
        work: Job<Options, T>,
        options: Options,
        threads: Option<usize>,
    ) -> PyResult<Outcome>
    where
        Swept<T>: Reportable,
    {
        let network = &self.network.get().0;
        let sweep = |context: &Context| self.thresholds.run(network, context, |graph| work(graph, &options, context));
        Ok(Outcome::new(job::run(py, threads, sweep)?, None))
    }
}
