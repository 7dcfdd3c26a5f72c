//! A job at each of several thresholds.

use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use topotype::base::table;
use topotype::compare::{Swept, Thresholds};
use topotype::{Context, Graph, identify, metrics};
use topotype_report::Report;

use crate::graph::Network;
use crate::job;
use crate::outcome::Outcome;

/// A weighted network, and the thresholds to cut it at.
#[pyclass(frozen, module = "topotype._native")]
struct Sweep {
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
        self.run(py, identify::identify, options, threads)
    }

    fn metrics(&self, py: Python<'_>, options: &str, threads: Option<usize>) -> PyResult<Outcome> {
        self.run(py, metrics::metrics, options, threads)
    }
}

impl Sweep {
    fn run<Options: DeserializeOwned + Sync, T: table::Outcome + Send + Sync + 'static>(
        &self,
        py: Python<'_>,
        work: fn(&Graph, &Options, &Context) -> topotype::Result<T>,
        options: &str,
        threads: Option<usize>,
    ) -> PyResult<Outcome>
    where
        Swept<T>: Report,
    {
        let (options, network) = (job::options(options)?, &self.network.get().0);
        let sweep = |context: &Context| self.thresholds.run(network, context, |graph| work(graph, &options, context));
        Ok(Outcome::reported(job::run(py, threads, sweep)?, None))
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Sweep>()
}
