//! `topotype.study_walks`.

use std::path::PathBuf;

use pyo3::prelude::*;
use topotype::study::walks;

use crate::job;
use crate::outcome::Outcome;

#[pyfunction]
fn study_walks(py: Python<'_>, output: Option<PathBuf>, options: &str, threads: Option<usize>) -> PyResult<Outcome> {
    let options = job::options(options)?;
    job::run(py, threads, |context| {
        let study = walks::run(&options, context)?;
        output.map(|folder| topotype_report::walks::write(&study, &folder)).transpose()?;
        Ok(Outcome::reported(study, None))
    })
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(study_walks, module)?)
}
