//! Graphs, and reading them.

use std::path::PathBuf;

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;
use topotype::graph::Node;
use topotype::refuse;

use crate::job;

/// A graph that the library holds.
#[pyclass(frozen, module = "topotype._native")]
pub struct Graph(pub topotype::Graph);

#[pymethods]
impl Graph {
    #[staticmethod]
    fn from_edges(py: Python<'_>, pairs: PyReadonlyArray2<'_, Node>, nodes: usize, directed: bool) -> PyResult<Self> {
        let ends = pairs.as_slice()?;
        job::run(py, None, |context| {
            let (pairs, []) = ends.as_chunks() else { refuse!("each edge needs two ends") };
            topotype::Graph::from_edges(nodes, pairs, directed, context).map(Self)
        })
    }

    #[getter]
    fn node_count(&self) -> usize {
        self.0.node_count()
    }

    #[getter]
    fn edge_count(&self) -> usize {
        self.0.edge_count()
    }

    #[getter]
    fn directed(&self) -> bool {
        self.0.is_directed()
    }

    fn labels(&self) -> Option<Vec<&str>> {
        self.0.labels().map(|labels| labels.iter().collect())
    }

    fn edges<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let ends = self.0.edges().flatten().map(i64::from).collect();
        PyArray1::from_vec(py, ends).reshape([self.0.edge_count(), 2])
    }
}

#[pyfunction]
fn read(py: Python<'_>, path: PathBuf, options: &str, threads: Option<usize>) -> PyResult<Graph> {
    let options = job::options(options)?;
    job::run(py, threads, |context| topotype::io::read(&path, &options, context).map(Graph))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(read, module)?)?;
    module.add_class::<Graph>()
}
