//! The native half of the Python package. `python/topotype` holds the public, typed half.

mod analysis;
mod blocks;
mod compare;
mod fit;
mod generate;
mod graph;
mod job;
mod outcome;
mod significance;
mod study;
mod walk;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;
    use topotype::Spelling;

    #[pymodule_export]
    use crate::analysis::{Sweep, classify, identify, metric_names, metrics};
    #[pymodule_export]
    use crate::blocks::{blocks, load_blocks, sample_blocks};
    #[pymodule_export]
    use crate::compare::{ComparisonPlan, measure_subject, roster_subjects};
    #[pymodule_export]
    use crate::fit::{fit, load_model, sample_model, save_model};
    #[pymodule_export]
    use crate::generate::{generate, models};
    #[pymodule_export]
    use crate::graph::objects::{pairs_of_dicts, pairs_of_tuples};
    #[pymodule_export]
    use crate::graph::{
        Graph, Network, convert, data_files, edge_columns, read, read_networks, summarise_notes, warning_notes,
    };
    #[pymodule_export]
    use crate::outcome::{Outcome, aligned, write_text};
    #[pymodule_export]
    use crate::significance::{SignificancePlan, fitted_spec, is_metric_name, sample_null};
    #[pymodule_export]
    use crate::study::{TypesRun, measure_chunk, study_walks};
    #[pymodule_export]
    use crate::walk::{crawl, walk};

    #[pymodule_init]
    fn initialise(module: &Bound<'_, PyModule>) -> PyResult<()> {
        Spelling::Keyword.adopt();
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }

    /// Runs the command line, and returns its exit status.
    #[pyfunction]
    fn command_line(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        let status = py.detach(|| topotype_cli::run(arguments));
        Spelling::Keyword.adopt();
        status
    }
}
