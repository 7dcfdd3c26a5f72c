//! Edges from other libraries' Python objects, several times faster than a loop in Python.

use numpy::{PyArray1, PyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use topotype::graph::Node;

use super::pair_array;

type Weighted<'py> = (Bound<'py, PyArray2<Node>>, Option<Bound<'py, PyArray1<f64>>>);

/// A list of tuples that start with two node numbers, as an array.
#[pyfunction]
pub fn pairs_of_tuples<'py>(tuples: Bound<'py, PyList>) -> PyResult<Bound<'py, PyArray2<Node>>> {
    let pair = |item: Bound<'py, PyAny>| {
        let ends = item.cast::<PyTuple>()?;
        Ok([ends.get_borrowed_item(0)?.extract()?, ends.get_borrowed_item(1)?.extract()?])
    };
    pair_array(tuples.py(), tuples.iter().map(pair).collect::<PyResult<_>>()?)
}

/// The edges of `{node: {neighbour: attributes}}`, with nodes numbered in order, and their weights if any has one.
///
/// An edge without the `weight` attribute weighs 1, as in networkx.
#[pyfunction]
pub fn pairs_of_dicts<'py>(
    adjacency: Bound<'py, PyDict>,
    directed: bool,
    weight: Option<Bound<'py, PyAny>>,
) -> PyResult<Weighted<'py>> {
    let (py, numbers) = (adjacency.py(), PyDict::new(adjacency.py()));
    adjacency.keys().iter().enumerate().try_for_each(|(number, node)| numbers.set_item(node, number))?;
    let (mut pairs, mut weights) = (Vec::new(), None);
    for (from, neighbors) in (0..).zip(adjacency.values()) {
        for (neighbor, attributes) in neighbors.cast::<PyDict>()? {
            let to =
                numbers.get_item(&neighbor)?.ok_or_else(|| PyValueError::new_err(format!("{neighbor} is no node")))?;
            let to: Node = to.extract()?;
            if to < from && !directed {
                continue;
            }
            let attributes = attributes.cast::<PyDict>()?;
            let given = weight
                .as_ref()
                .filter(|_| !attributes.is_empty())
                .map_or(Ok(None), |name| attributes.get_item(name))?;
            if given.is_some() || weights.is_some() {
                let number = given.map_or(1.0, |given| number(&given));
                weights.get_or_insert_with(|| vec![1.0; pairs.len()]).push(number);
            }
            pairs.push([from, to]);
        }
    }
    Ok((pair_array(py, pairs)?, weights.map(|weights| PyArray1::from_vec(py, weights))))
}

/// A weight as a number; NaN, which is an unknown weight, if it is none.
fn number(weight: &Bound<'_, PyAny>) -> f64 {
    weight.extract().ok().or_else(|| weight.str().ok()?.to_string_lossy().trim().parse().ok()).unwrap_or(f64::NAN)
}
