//! A job's result, held natively so that each view of it costs nothing until asked for.

use std::path::PathBuf;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use topotype::Graph;
use topotype::base::file::write_whole;
use topotype::base::table;
use topotype_report::{Report, Subject};

use crate::job;

trait Views: Send + Sync {
    fn json(&self) -> serde_json::Result<String>;
    fn text(&self) -> String;
    fn table(&self) -> table::Table;
    fn html(&self) -> Option<String>;
}

struct Held<T> {
    outcome: T,
    graph: Option<Graph>,
    report: fn(&T, Subject<'_>) -> Option<String>,
}

impl<T: table::Outcome + Send + Sync> Views for Held<T> {
    fn json(&self) -> serde_json::Result<String> {
        serde_json::to_string(&self.outcome)
    }

    fn text(&self) -> String {
        self.outcome.to_string()
    }

    fn table(&self) -> table::Table {
        self.outcome.table()
    }

    fn html(&self) -> Option<String> {
        (self.report)(&self.outcome, Subject { name: "", graph: self.graph.as_ref() })
    }
}

/// Any job's result.
#[pyclass(frozen, module = "topotype._native")]
pub struct Outcome(Box<dyn Views>);

impl Outcome {
    /// A result that has no report.
    pub fn of(outcome: impl table::Outcome + Send + Sync + 'static) -> Self {
        Self(Box::new(Held { outcome, graph: None, report: |_, _| None }))
    }

    /// A result with a report, which draws `graph`.
    pub fn reported(outcome: impl table::Outcome + Report + Send + Sync + 'static, graph: Option<&Graph>) -> Self {
        let graph = graph.cloned();
        Self(Box::new(Held { outcome, graph, report: |outcome, subject| Some(outcome.page(subject).to_string()) }))
    }
}

#[pymethods]
impl Outcome {
    fn json(&self) -> PyResult<String> {
        self.0.json().map_err(|failure| PyRuntimeError::new_err(failure.to_string()))
    }

    fn text(&self) -> String {
        job::respelled(&self.0.text())
    }

    fn table_json(&self) -> PyResult<String> {
        serde_json::to_string(&self.0.table()).map_err(|failure| PyRuntimeError::new_err(failure.to_string()))
    }

    fn html(&self, py: Python<'_>) -> Option<String> {
        py.detach(|| self.0.html())
    }
}

/// Writes a file whole or not at all.
#[pyfunction]
pub fn write_text(path: PathBuf, text: &str) -> PyResult<()> {
    write_whole(&path, |out| out.write_all(text.as_bytes())).map_err(job::exception)
}
