//! What is tested: measures from the table, and the caller's own functions.

use std::sync::Arc;

use crate::base::text::printable;
use crate::measure::{Selection, USUAL};
use crate::{Graph, Result, refuse};

type Compute = dyn Fn(&Graph) -> Result<f64> + Send + Sync;

/// A metric of the caller's own. It is tested where [`Options::metric`](super::Options::metric) has its name.
///
/// It is called on the caller's thread, with one graph after another in a fixed order.
#[derive(Clone)]
pub struct Function {
    name: String,
    compute: Arc<Compute>,
}

impl Function {
    /// A metric with this name. `compute` gives NaN where it is undefined.
    pub fn new(name: &str, compute: impl Fn(&Graph) -> Result<f64> + Send + Sync + 'static) -> Self {
        Self { name: name.to_owned(), compute: Arc::new(compute) }
    }

    fn value(&self, graph: &Graph) -> Result<f64> {
        let value = (self.compute)(graph)?;
        if value.is_infinite() {
            refuse!("{} gave {value}; a metric must be finite, or NaN where it is undefined", printable(&self.name));
        }
        Ok(value)
    }
}

/// Measures and functions, in the order asked for.
#[derive(Clone)]
pub struct Quantities {
    pub names: Vec<String>,
    pub measures: Selection,
    /// Each function after its place among the names, ascending.
    functions: Vec<(usize, Function)>,
}

impl Quantities {
    /// Those with these names, or the default measures if there are none.
    pub fn parse(given: &[String], offered: &[Function]) -> Result<Self> {
        let defaults = USUAL.map(String::from);
        let (mut names, mut measured, mut functions) = (Vec::new(), Vec::new(), Vec::new());
        for name in if given.is_empty() { &defaults[..] } else { given } {
            if let Some(function) = offered.iter().find(|function| function.name == *name) {
                if !names.contains(name) {
                    functions.push((names.len(), function.clone()));
                    names.push(name.clone());
                }
                continue;
            }
            for &measure in Selection::parse(&[name])?.names() {
                if offered.iter().any(|function| function.name == measure) {
                    refuse!("{measure} is the name of both a function and a metric that was asked for; rename it");
                }
                if !measured.contains(&measure) {
                    measured.push(measure);
                    names.push(measure.to_owned());
                }
            }
        }
        Ok(Self { names, measures: Selection::parse(&measured)?, functions })
    }

    /// Those at these ascending places.
    pub fn only(&self, places: &[usize]) -> Result<Self> {
        let functions: Vec<Function> = self.functions.iter().map(|(_, function)| function.clone()).collect();
        let names: Vec<String> = places.iter().filter_map(|&place| self.names.get(place).cloned()).collect();
        Self::parse(&names, &functions)
    }

    pub fn has_functions(&self) -> bool {
        !self.functions.is_empty()
    }

    /// Puts the functions' values in their places among those of the measures.
    pub fn add_functions(&self, graph: &Graph, values: &mut Vec<f64>) -> Result<()> {
        for (place, function) in &self.functions {
            values.insert(*place, function.value(graph)?);
        }
        Ok(())
    }
}
