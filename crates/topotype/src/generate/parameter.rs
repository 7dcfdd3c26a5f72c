//! The numbers that models take: their names, ranges and defaults.

use crate::base::text::grouped;
use crate::graph::MAX_NODES;

/// A number that a model takes.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// The name, with `_` where the command line has `-`.
    pub name: &'static str,
    /// What it means.
    pub help: &'static str,
    /// Whether it must be a whole number.
    pub whole: bool,
    /// The least value.
    pub least: f64,
    /// The greatest value; other parameters may narrow it.
    pub most: f64,
    /// What holds if it is not given.
    pub fallback: Fallback,
    /// The power of the number of nodes that it follows when a model changes size and keeps its mean degree.
    pub(super) growth: f64,
}

/// What holds for a parameter that is not given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fallback {
    /// It must be given.
    Required,
    /// It has this value.
    Value(f64),
    /// The model goes without it, as its help says.
    Absent,
}

/// The parameter that every model takes.
pub const NODES: Parameter = Parameter::count("nodes", 0, "How many nodes");

impl Parameter {
    pub(super) const fn real(name: &'static str, least: f64, most: f64, help: &'static str) -> Self {
        Self { name, help, whole: false, least, most, fallback: Fallback::Required, growth: 0.0 }
    }

    pub(super) const fn share(name: &'static str, help: &'static str) -> Self {
        Self::real(name, 0.0, 1.0, help)
    }

    pub(super) const fn count(name: &'static str, least: usize, help: &'static str) -> Self {
        Self { whole: true, ..Self::real(name, least as f64, MAX_NODES as f64, help) }
    }

    pub(super) const fn up_to(self, most: usize) -> Self {
        Self { most: most as f64, ..self }
    }

    pub(super) const fn or(self, value: f64) -> Self {
        Self { fallback: Fallback::Value(value), ..self }
    }

    pub(super) const fn growing(self, growth: f64) -> Self {
        Self { growth, ..self }
    }

    pub(super) const fn optional(self) -> Self {
        Self { fallback: Fallback::Absent, ..self }
    }

    /// The values that it may take, in words.
    pub fn range(&self) -> String {
        let end = |end: f64| if end >= 1000.0 { grouped(end as usize) } else { end.to_string() };
        format!("a {}number from {} to {}", if self.whole { "whole " } else { "" }, end(self.least), end(self.most))
    }
}
