//! `topotype.study_types`, and `identify` by a classifier.

use pyo3::prelude::*;
use topotype::study::types::{Chunk, Options, REPORT, Run, typer};
use topotype_report::{Report, Subject};

use crate::graph::Graph;
use crate::job;
use crate::outcome::Outcome;

/// A study of types whose folder is open.
#[pyclass(frozen, module = "topotype._native")]
struct TypesRun {
    options: Options,
    run: Run,
}

#[pymethods]
impl TypesRun {
    #[new]
    fn new(py: Python<'_>, options: &str) -> PyResult<Self> {
        let options = job::options(options)?;
        Ok(Self { run: job::run(py, None, |_| Run::open(&options))?, options })
    }

    /// The chunks that are left, each as its number and its JSON.
    fn pending(&self) -> Vec<(usize, String)> {
        let json = |chunk| serde_json::to_string(chunk).expect("a chunk is plain data");
        self.run.pending().into_iter().map(|(number, chunk)| (number, json(chunk))).collect()
    }

    fn store(&self, py: Python<'_>, number: usize, records: &[u8]) -> PyResult<()> {
        job::run(py, None, |_| self.run.store(number, records))
    }

    fn finish(&self, py: Python<'_>, threads: Option<usize>) -> PyResult<Outcome> {
        job::run(py, threads, |context| {
            let study = self.run.finish(context)?;
            study.page(Subject::default()).write(&self.options.output.join(REPORT))?;
            Ok(Outcome::reported(study, None))
        })
    }
}

/// Measures a chunk on one thread: an executor runs a task for each core.
#[pyfunction]
fn measure_chunk(py: Python<'_>, chunk: &str) -> PyResult<Vec<u8>> {
    let chunk: Chunk = job::options(chunk)?;
    job::run(py, Some(1), |context| chunk.measure(context))
}

#[pyfunction]
fn classify(py: Python<'_>, graph: &Graph, options: &str, threads: Option<usize>) -> PyResult<Outcome> {
    let options: typer::Options = job::options(options)?;
    job::run(py, threads, |context| typer::classify(&graph.0, &options, context))
        .map(|found| Outcome::reported(found, None))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<TypesRun>()?;
    module.add_function(wrap_pyfunction!(classify, module)?)?;
    module.add_function(wrap_pyfunction!(measure_chunk, module)?)
}
