//! A job's result, held natively so that each view of it costs nothing until asked for.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use topotype::Graph;
use topotype::attributes::annotated;
use topotype::internal::file::write_whole;
use topotype::internal::table::{self, Table};
use topotype_report::{Report, Subject};

use crate::job;

/// A result that has every view.
pub trait Reportable: table::Outcome + Report + Send + Sync + 'static {}

impl<T: table::Outcome + Report + Send + Sync + 'static> Reportable for T {}

/// The same views, of a result whose type is forgotten.
trait Views: Report + std::fmt::Display + Send + Sync {
    fn json(&self) -> PyResult<String>;
    fn rows(&self) -> Table;
}

impl<T: Reportable> Views for T {
    fn json(&self) -> PyResult<String> {
        job::json(self)
    }

    fn rows(&self) -> Table {
        self.table()
    }
}

/// Any job's result.
#[pyclass(frozen, module = "topotype._native")]
pub struct Outcome {
    views: Box<dyn Views>,
    graph: Option<Graph>,
}

impl Outcome {
    /// A result, and the graph for its report to draw.
    pub fn new(outcome: impl Reportable, graph: Option<&Graph>) -> Self {
        Self { views: Box::new(outcome), graph: graph.cloned() }
    }
}

#[pymethods]
impl Outcome {
    fn json(&self) -> PyResult<String> {
        self.views.json()
    }

    fn text(&self) -> String {
        self.views.to_string()
    }

    fn table_json(&self) -> PyResult<String> {
        job::json(&self.views.rows())
    }

    /// The graph, with the table's columns as its nodes' attributes.
    fn annotated(&self) -> PyResult<crate::graph::Graph> {
        let graph = self.graph.as_ref().ok_or_else(|| PyValueError::new_err("this result is not about one network"))?;
        annotated(graph, &self.views.rows()).map(crate::graph::Graph).map_err(job::exception)
    }

    fn html(&self, py: Python<'_>) -> String {
        py.detach(|| self.views.page(Subject { name: "", graph: self.graph.as_ref() }).to_string())
    }
}

/// A table's JSON, as the command prints it.
#[pyfunction]
pub fn aligned(table: &str) -> PyResult<String> {
    job::options::<Table>(table).map(|table| table.to_string())
}

/// Writes a file whole or not at all.
#[pyfunction]
pub fn write_text(path: PathBuf, text: &str) -> PyResult<()> {
    write_whole(&path, |out| out.write_all(text.as_bytes())).map_err(job::exception)
}
