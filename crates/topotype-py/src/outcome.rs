//! A job's result, held natively so that each view of it costs nothing until asked for.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use topotype::base::table;

use crate::job;

trait Views: Send + Sync {
    fn json(&self) -> serde_json::Result<String>;
    fn text(&self) -> String;
    fn table(&self) -> table::Table;
}

impl<T: table::Outcome + Send + Sync> Views for T {
    fn json(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }

    fn text(&self) -> String {
        self.to_string()
    }

    fn table(&self) -> table::Table {
        table::Outcome::table(self)
    }
}

/// Any job's result.
#[pyclass(frozen, module = "topotype._native")]
pub struct Outcome(Box<dyn Views>);

impl Outcome {
    pub fn of(outcome: impl table::Outcome + Send + Sync + 'static) -> Self {
        Self(Box::new(outcome))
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
}
