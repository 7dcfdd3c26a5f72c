//! `topotype.generate`.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use topotype::Topology;
use topotype::generate::{Draw, Fallback, MODELS, Parameter, Spec};

use crate::graph::Graph;
use crate::job;

/// A sample, and the seed that gave it.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    spec: (String, BTreeMap<String, f64>, bool),
    seed: Option<u64>,
    shuffle: bool,
    threads: Option<usize>,
) -> PyResult<(Graph, u64)> {
    let ((model, parameters, directed), draw) = (spec, Draw::new(seed, shuffle));
    let spec = Spec { parameters, directed, ..Spec::new(&model) };
    job::run(py, threads, |context| Ok((Graph(draw.sample(&spec, context)?), draw.seed)))
}

/// A parameter's name, help and range, whether it is required, and its default.
type ParameterRow = (&'static str, &'static str, String, bool, Option<f64>);
/// A model's name, type and summary, whether it has a directed form, and its parameters.
type ModelRow = (&'static str, Option<&'static str>, &'static str, bool, Vec<ParameterRow>);

#[pyfunction]
pub fn models() -> Vec<ModelRow> {
    let parameter = |one: &Parameter| {
        let default = if let Fallback::Value(value) = one.fallback { Some(value) } else { None };
        (one.name, one.help, one.range(), one.fallback == Fallback::Required, default)
    };
    let rows = MODELS.iter().map(|model| {
        let parameters = model.parameters.iter().map(parameter).collect();
        (model.name, model.topology.map(Topology::name), model.summary, model.directed, parameters)
    });
    rows.collect()
}
