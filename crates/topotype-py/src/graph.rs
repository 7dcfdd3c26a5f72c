//! Graphs, and reading and writing them.

mod attributes;
mod network;
pub mod objects;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use topotype::graph::{Node, WeightKind};
use topotype::internal::file::is_same_file;
use topotype::internal::folder::Listing;
use topotype::internal::notes;
use topotype::{Context, Error, io};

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

    #[getter]
    fn weighted(&self) -> bool {
        self.0.is_weighted()
    }

    #[getter]
    fn lengths(&self) -> bool {
        self.0.weight_kind() == WeightKind::Length
    }

    fn weights<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_vec(py, py.detach(|| self.0.weights().unwrap_or_else(|| vec![1.0; self.0.edge_count()])))
    }

    fn attributes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        attributes::to_dicts(py, self.0.attributes())
    }

    fn with_attributes(&self, columns: Bound<'_, PyDict>) -> PyResult<Self> {
        self.0.clone().with_attributes(attributes::from_dicts(&columns)?).map(Self).map_err(job::exception)
    }

    /// A network, and as JSON the threshold at which it gives this graph.
    fn network(&self, py: Python<'_>) -> PyResult<(Network, String)> {
        let (network, threshold) = job::run(py, None, |context| self.0.to_network(context))?;
        Ok((Network(Arc::new(network)), serde_json::json!(threshold).to_string()))
    }

    /// The threshold that chose its edges, as JSON.
    fn threshold(&self) -> String {
        serde_json::json!(self.0.threshold()).to_string()
    }

    fn undirected(&self) -> Self {
        Self(self.0.undirected())
    }

    /// The graph with the notes and threshold of the one that it was rebuilt from.
    fn with_history(&self, notes: Vec<String>, threshold: &str) -> PyResult<Self> {
        Ok(Self(self.0.clone().with_notes(notes).with_threshold_record(job::options(threshold)?)))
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

/// The options, with the nodes and attributes of any table.
fn with_table(options: io::ReadOptions, table: Option<&Path>, context: &Context) -> topotype::Result<io::ReadOptions> {
    match table {
        Some(table) => options.with_node_table(table, context),
        None => Ok(options),
    }
}

#[pyfunction]
pub fn read(
    py: Python<'_>,
    path: PathBuf,
    options: &str,
    node_table: Option<PathBuf>,
    threads: Option<usize>,
) -> PyResult<Graph> {
    let options = job::options(options)?;
    job::run(py, threads, |context| {
        io::read(&path, &with_table(options, node_table.as_deref(), context)?, context).map(Graph)
    })
}

/// Returns the notes on reading, and those on writing.
#[pyfunction]
pub fn convert(
    py: Python<'_>,
    path: PathBuf,
    output: PathBuf,
    reading: &str,
    node_table: Option<PathBuf>,
    options: &str,
    threads: Option<usize>,
) -> PyResult<[Vec<String>; 2]> {
    let (reading, options): (_, topotype::convert::Options) = (job::options(reading)?, job::options(options)?);
    let done = job::run(py, threads, |context| {
        if let Some(table) = &node_table
            && options.to_node_list.iter().chain([&output]).any(|written| is_same_file(table, written))
        {
            topotype::refuse!("writing {} would replace the input; give it a file of its own", table.display());
        }
        let reading = with_table(reading, node_table.as_deref(), context)?;
        topotype::convert::convert(&path, &output, &reading, &options, context)
    })?;
    Ok([done.graph.notes, done.losses])
}

#[pyfunction]
pub fn read_networks(py: Python<'_>, path: PathBuf, options: &str, threads: Option<usize>) -> PyResult<Vec<Network>> {
    let options = job::options(options)?;
    Ok(job::run(py, threads, |context| io::read_networks(&path, &options, context))?.into_iter().map(Network).collect())
}

#[pyfunction]
pub fn edge_columns(names: Vec<String>, heads: Vec<Vec<f64>>, options: &str) -> PyResult<([usize; 2], Option<usize>)> {
    io::edge_columns(&names, &heads, &job::options(options)?).map_err(job::exception)
}
