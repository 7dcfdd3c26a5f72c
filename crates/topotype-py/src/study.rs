//! `topotype.study_types` and `topotype.study_walks`.

use std::path::PathBuf;

use pyo3::prelude::*;
use topotype_report::Report;
use topotype_study::types::{Chunk, Run};
use topotype_study::walks;

use crate::job;
use crate::outcome::Outcome;

/// A study of types whose folder is open.
#[pyclass(frozen, module = "topotype._native")]
pub struct TypesRun {
    run: Run,
}

#[pymethods]
impl TypesRun {
    #[new]
    fn new(py: Python<'_>, options: &str) -> PyResult<Self> {
        let options = job::options(options)?;
        Ok(Self { run: job::run(py, None, |_| Run::open(&options))? })
    }

    /// The chunks that are left, each as its number and its JSON.
    fn pending(&self) -> PyResult<Vec<(usize, String)>> {
        self.run.pending().into_iter().map(|(number, chunk)| Ok((number, job::json(chunk)?))).collect()
    }

    fn store(&self, py: Python<'_>, number: usize, records: &[u8]) -> PyResult<()> {
        job::run(py, None, |_| self.run.store(number, records))
    }

    fn finish(&self, py: Python<'_>, threads: Option<usize>) -> PyResult<Outcome> {
        job::run(py, threads, |context| Ok(Outcome::new(self.run.finish(Report::write_report, context)?, None)))
    }
}

/// Measures a chunk on one thread: an executor runs a task for each core.
#[pyfunction]
pub fn measure_chunk(py: Python<'_>, chunk: &str) -> PyResult<Vec<u8>> {
    let chunk: Chunk = job::options(chunk)?;
    job::run(py, Some(1), |context| chunk.measure(context))
}

#[pyfunction]
pub fn study_walks(
    py: Python<'_>,
    output: Option<PathBuf>,
    options: &str,
    threads: Option<usize>,
) -> PyResult<Outcome> {
    let options = job::options(options)?;
    job::run(py, threads, |context| {
        output.iter().try_for_each(|folder| walks::check_folder(folder, &options))?;
        let study = walks::run(&options, context)?;
        if let Some(folder) = output {
            study.write(&folder, Report::write_report)?;
        }
        Ok(Outcome::new(study, None))
    })
}
