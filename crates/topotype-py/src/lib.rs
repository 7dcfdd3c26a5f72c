//! The native half of the Python package. `python/topotype` holds the public, typed half.

mod compare;
mod fit;
mod generate;
mod graph;
mod identify;
mod job;
mod metrics;
mod outcome;
mod significance;
mod study_types;
mod study_walks;
mod sweep;
mod walk;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn command_line(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| topotype_cli::run(arguments))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<outcome::Outcome>()?;
    module.add_function(wrap_pyfunction!(command_line, module)?)?;
    module.add_function(wrap_pyfunction!(outcome::write_text, module)?)?;
    let parts = [
        compare::register,
        fit::register,
        generate::register,
        graph::register,
        identify::register,
        metrics::register,
        significance::register,
        study_types::register,
        study_walks::register,
        sweep::register,
        walk::register,
    ];
    parts.into_iter().try_for_each(|register| register(module))
}
