//! Graphs, and reading and writing them.

mod network;
pub mod objects;

use std::path::PathBuf;
use std::sync::Arc;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use topotype::graph::Node;
use topotype::internal::file::is_same_file;
use topotype::internal::folder::Listing;
use topotype::internal::notes;
use topotype::{Error, io};

use crate::job;
pub use network::Network;

/// A graph that the library holds.
#[pyclass(frozen, module = "topotype._native")]
pub struct Graph(pub topotype::Graph);

#[pymethods]
impl Graph {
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

    fn sides(&self) -> Option<Vec<bool>> {
        self.0.sides().map(Vec::from)
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes().to_vec()
    }

    fn summary(&self) -> String {
        self.0.summary().to_string()
    }

    fn edges<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let mut ends = Vec::with_capacity(2 * self.0.edge_count());
        self.0.edges().for_each(|pair| ends.extend(pair.map(i64::from)));
        PyArray1::from_vec(py, ends).reshape([self.0.edge_count(), 2])
    }

    /// The weights that the graph was cut from, and the cut as JSON.
    fn origin(&self) -> Option<(Network, String)> {
        let origin = self.0.origin()?;
        Some((Network(Arc::clone(&origin.network)), serde_json::to_string(&origin.threshold).ok()?))
    }

    fn undirected(&self) -> Self {
        Self(self.0.undirected())
    }

    fn with_notes(&self, notes: Vec<String>) -> Self {
        Self(self.0.clone().with_notes(notes))
    }

    fn write(&self, py: Python<'_>, path: PathBuf, options: &str, threads: Option<usize>) -> PyResult<Vec<String>> {
        let options: io::WriteOptions = job::options(options)?;
        if options.node_list.as_ref().is_some_and(|list| is_same_file(list, &path)) {
            let message = format!("`path` and `node_list` are both {}; give each a file of its own", path.display());
            return Err(job::exception(Error::Input(message.into())));
        }
        job::run(py, threads, |context| io::write(&self.0, &path, &options, context))
    }
}

/// An (m, 2) array of node numbers.
fn pair_array(py: Python<'_>, pairs: Vec<[Node; 2]>) -> PyResult<Bound<'_, PyArray2<Node>>> {
    let count = pairs.len();
    PyArray1::from_vec(py, pairs.into_flattened()).reshape([count, 2])
}

/// The data files under a folder.
#[pyfunction]
pub fn data_files(folder: PathBuf) -> PyResult<Vec<PathBuf>> {
    Listing::of(&[folder]).map(|listing| listing.files).map_err(job::exception)
}

/// Those of the notes that say that data was dropped or guessed at.
#[pyfunction]
pub fn warning_notes(notes: Vec<String>) -> Vec<String> {
    notes.into_iter().filter(|note| notes::is_warning(note)).collect()
}

/// The notes of many named inputs, in a few lines.
#[pyfunction]
pub fn summarise_notes(inputs: Vec<(String, Vec<String>)>) -> Vec<String> {
    notes::summarise(&inputs)
}

#[pyfunction]
pub fn read(py: Python<'_>, path: PathBuf, options: &str, threads: Option<usize>) -> PyResult<Graph> {
    let options = job::options(options)?;
    job::run(py, threads, |context| io::read(&path, &options, context).map(Graph))
}

#[pyfunction]
pub fn read_networks(py: Python<'_>, path: PathBuf, options: &str, threads: Option<usize>) -> PyResult<Vec<Network>> {
    let options = job::options(options)?;
    Ok(job::run(py, threads, |context| io::read_networks(&path, &options, context))?.into_iter().map(Network).collect())
}

#[pyfunction]
pub fn read_node_list(py: Python<'_>, path: PathBuf) -> PyResult<Vec<String>> {
    job::run(py, None, |context| io::read_node_list(&path, context))
}

#[pyfunction]
pub fn edge_columns(names: Vec<String>, options: &str) -> PyResult<([usize; 2], Option<usize>)> {
    io::edge_columns(&names, &job::options(options)?).map_err(job::exception)
}
