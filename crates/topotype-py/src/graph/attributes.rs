//! Nodes' attributes, to and from `{name: {node: value}}`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt, PyString};
use topotype::graph::{Attribute, Node, Value};

/// The attributes in a dictionary of them.
pub fn from_dicts(columns: &Bound<'_, PyDict>) -> PyResult<Vec<Attribute>> {
    let attribute = |(name, values): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
        let values =
            values.cast_into::<PyDict>()?.into_iter().map(|(node, given)| Ok((node.extract()?, value(&given)?)));
        Ok(Attribute::new(name.extract::<String>()?, values.collect::<PyResult<Vec<(Node, Value)>>>()?))
    };
    columns.iter().map(attribute).collect()
}

/// A boolean, number or text, of Python's or NumPy's. A whole number too large for 64 bits keeps its digits as text.
fn value(given: &Bound<'_, PyAny>) -> PyResult<Value> {
    let text = || Ok(Value::Text(given.str()?.to_string_lossy().into()));
    if given.is_instance_of::<PyString>() {
        text()
    } else if given.is_instance_of::<PyFloat>() {
        given.extract().map(Value::Number)
    } else if let Ok(flag) = given.extract() {
        Ok(Value::Boolean(flag))
    } else if let Ok(number) = given.extract() {
        Ok(Value::Integer(number))
    } else if given.is_instance_of::<PyInt>() {
        text()
    } else {
        given.extract().map(Value::Number)
    }
}

/// The attributes as a dictionary.
pub fn to_dicts<'py>(py: Python<'py>, attributes: &[Attribute]) -> PyResult<Bound<'py, PyDict>> {
    let columns = PyDict::new(py);
    for attribute in attributes {
        let values = PyDict::new(py);
        for (node, value) in attribute.values() {
            match value {
                Value::Boolean(flag) => values.set_item(node, flag),
                Value::Integer(number) => values.set_item(node, number),
                Value::Number(number) => values.set_item(node, number),
                Value::Text(text) => values.set_item(node, &**text),
            }?;
        }
        columns.set_item(attribute.name(), values)?;
    }
    Ok(columns)
}
