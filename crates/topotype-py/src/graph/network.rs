//! Weighted networks, before any threshold.

use std::sync::Arc;

use numpy::ndarray::Dimension;
use numpy::{Element, PyArray, PyArray1, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use topotype::graph::{self, Association, Direction, Labels, Node, Parts, Series, WeightKind};
use topotype::io::{self, Grid};
use topotype::refuse;

use super::{Graph, attributes, pair_array};
use crate::job;

/// A weighted network that the library holds.
#[pyclass(frozen, module = "topotype._native")]
pub struct Network(pub Arc<graph::Network>);

/// The arguments of [`Network::new`].
type Arguments<'py> = (
    Bound<'py, PyArray2<Node>>,
    usize,
    Option<bool>,
    Option<Bound<'py, PyArray1<f64>>>,
    Option<Vec<String>>,
    Option<Vec<bool>>,
    Vec<String>,
    Option<bool>,
    Bound<'py, PyDict>,
    bool,
    bool,
    Option<HeldSeries<'py>>,
);

/// Time series end to end, their length, and the shrinkage if their correlations are partial.
type HeldSeries<'py> = (Bound<'py, PyArray1<f64>>, usize, Option<f64>);

/// An array's values, row by row, from any layout: Dask, for one, unpickles arrays at any address.
fn copied<T: Element, D: Dimension>(array: &Bound<'_, PyArray<T, D>>) -> PyResult<Vec<T>> {
    if array.is_aligned() && array.is_c_contiguous() {
        return Ok(array.to_vec()?);
    }
    Ok(array.call_method0("copy")?.cast_into::<PyArray<T, D>>()?.to_vec()?)
}

/// What `str` makes of each label.
fn spelt(labels: Option<Bound<'_, PyAny>>) -> PyResult<Option<Labels>> {
    let Some(labels) = labels else { return Ok(None) };
    let mut spelt = Labels::default();
    for label in labels.try_iter()? {
        spelt.push(&label?.str()?.to_string_lossy());
    }
    Ok(Some(spelt))
}

#[pymethods]
impl Network {
    /// With `directed` None, edges are arcs unless every one is returned.
    #[new]
    #[pyo3(signature = (pairs, nodes, directed, weights, labels, sides, notes, correlation=None, attributes=None, lengths=false, sum_repeats=false, series=None))]
    #[expect(clippy::too_many_arguments, reason = "pickles hold these arguments")]
    fn new(
        pairs: Bound<'_, PyArray2<Node>>,
        nodes: usize,
        directed: Option<bool>,
        weights: Option<Bound<'_, PyArray1<f64>>>,
        labels: Option<Bound<'_, PyAny>>,
        sides: Option<Vec<bool>>,
        notes: Vec<String>,
        correlation: Option<bool>,
        attributes: Option<Bound<'_, PyDict>>,
        lengths: bool,
        sum_repeats: bool,
        series: Option<HeldSeries<'_>>,
    ) -> PyResult<Self> {
        let (py, ends, labels) = (pairs.py(), copied(&pairs)?, spelt(labels)?);
        let weights = weights.as_ref().map(copied).transpose()?;
        let attributes = attributes.as_ref().map_or(Ok(Vec::new()), attributes::from_dicts)?;
        let weight_kind = if lengths { WeightKind::Length } else { WeightKind::Strength };
        let series = series.map(|(values, steps, shrinkage)| {
            let method = shrinkage.map_or(Association::Pearson, |shrinkage| Association::Partial { shrinkage });
            Series::new(copied(&values)?, steps, method).map(Arc::new).map_err(job::exception)
        });
        let series = series.transpose()?;
        job::run(py, None, |context| {
            let (pairs, []) = ends.as_chunks() else { refuse!("each edge needs two ends") };
            let parts = Parts {
                nodes,
                pairs: pairs.to_vec(),
                weights,
                weight_kind,
                attributes,
                labels,
                sides,
                name: None,
                notes,
            };
            let direction = Direction::Declared.overridden(directed);
            let parts = if sum_repeats { parts.with_repeats_summed(direction)? } else { parts };
            Ok(Self(Arc::new(graph::Network::declared(parts, direction, correlation, context)?.with_series(series)?)))
        })
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Arguments<'py>> {
        let (parts, direction) = (self.0.to_parts(), self.0.direction());
        let directed = (direction != Direction::Declared).then_some(direction == Direction::Directed);
        let weights = parts.weights.map(|weights| PyArray1::from_vec(py, weights));
        let labels = parts.labels.map(|labels| labels.iter().map(String::from).collect());
        let series = self.0.series().map(|series| {
            let shrinkage =
                if let Association::Partial { shrinkage } = series.method() { Some(shrinkage) } else { None };
            (PyArray1::from_slice(py, series.values()), series.steps(), shrinkage)
        });
        Ok((
            pair_array(py, parts.pairs)?,
            parts.nodes,
            directed,
            weights,
            labels,
            parts.sides,
            parts.notes,
            self.0.declaration(),
            attributes::to_dicts(py, &parts.attributes)?,
            parts.weight_kind == WeightKind::Length,
            false,
            series,
        ))
    }

    #[staticmethod]
    fn from_matrix(
        cells: Bound<'_, PyArray2<f64>>,
        rows: Option<Bound<'_, PyAny>>,
        columns: Option<Bound<'_, PyAny>>,
        options: &str,
    ) -> PyResult<Self> {
        let (py, height, width, options) = (cells.py(), cells.shape()[0], cells.shape()[1], job::options(options)?);
        let cells = copied(&cells)?;
        let grid = Grid { cells, height, width, rows: spelt(rows)?, columns: spelt(columns)? };
        job::run(py, None, |context| Ok(Self(Arc::new(io::read_grid(grid, &options, context)?))))
    }

    #[getter]
    fn node_count(&self) -> usize {
        self.0.node_count()
    }

    #[getter]
    fn edge_count(&self) -> usize {
        self.0.edges().count()
    }

    fn notes(&self) -> Vec<String> {
        self.0.to_parts().notes.to_vec()
    }

    fn undirected(&self, py: Python<'_>) -> PyResult<Self> {
        self.remade(py, Direction::Undirected, self.0.declaration())
    }

    /// The network, told whether it is a correlation matrix.
    fn declared(&self, py: Python<'_>, correlation: bool) -> PyResult<Self> {
        self.remade(py, self.0.direction(), Some(correlation))
    }

    fn graph(&self, py: Python<'_>, threshold: &str) -> PyResult<Graph> {
        let threshold = job::options(threshold)?;
        job::run(py, None, |context| self.0.graph(&threshold, context).map(Graph))
    }
}

impl Network {
    fn remade(&self, py: Python<'_>, direction: Direction, correlation: Option<bool>) -> PyResult<Self> {
        if (direction, correlation) == (self.0.direction(), self.0.declaration()) {
            return Ok(Self(Arc::clone(&self.0)));
        }
        job::run(py, None, |context| {
            Ok(Self(Arc::new(graph::Network::declared(self.0.to_parts(), direction, correlation, context)?)))
        })
    }
}
