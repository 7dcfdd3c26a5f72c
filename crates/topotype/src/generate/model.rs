//! A row of the table of models, and the prior that matches a model to a size and density.

use rand::RngExt;

use super::draw::Pieces;
use super::spec::Values;
use super::{MODELS, Spec};
use crate::base::random::Rng;
use crate::base::text::{choose, grouped};
use crate::graph::MAX_NODES;
use crate::{Context, Result, Topology, refuse};

/// A random graph model.
#[derive(Debug)]
pub struct Model {
    /// The public name, such as `small-world-rewire`.
    pub name: &'static str,
    /// The type that it is named for; a mixture has none.
    pub topology: Option<Topology>,
    /// One line on what it makes.
    pub summary: &'static str,
    /// Its parameters, [`NODES`] first.
    pub parameters: &'static [Parameter],
    /// Whether it has a directed form.
    pub directed: bool,
    /// How many coordinates [`at`](Self::at) takes: the freedom left once size and density are fixed.
    pub freedom: usize,
    /// Refuses parameters that are impossible together, or else gives the expected number of edges, roughly.
    pub(super) edges: fn(&Values) -> Result<f64>,
    pub(super) sample: fn(&Values, u64, &Context) -> Result<Pieces>,
    /// The parameters at a point of the unit cube, and whether their samples are of the model's type.
    pub(super) shape: fn(Size, &[f64]) -> Shape,
}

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

    /// The name on the command line, without its leading dashes.
    pub fn option(&self) -> String {
        self.name.replace('_', "-")
    }

    /// The values that it may take, in words.
    pub fn range(&self) -> String {
        let end = |end: f64| if end >= 1000.0 { grouped(end as usize) } else { end.to_string() };
        format!("a {}number from {} to {}", if self.whole { "whole " } else { "" }, end(self.least), end(self.most))
    }
}

/// The size that parameters are matched to.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub nodes: f64,
    pub edges: f64,
}

impl Size {
    pub fn degree(self) -> f64 {
        2.0 * self.edges / self.nodes
    }

    pub fn density(self) -> f64 {
        chance(self.edges, pairs_of(self.nodes))
    }
}

pub(super) struct Shape {
    pub values: Vec<(&'static str, f64)>,
    pub typical: bool,
}

/// How many unordered pairs there are.
pub(super) fn pairs_of(nodes: f64) -> f64 {
    (nodes * (nodes - 1.0) / 2.0).max(0.0)
}

/// The probability that gives `wanted` successes in `tries`, or comes nearest.
pub(super) fn chance(wanted: f64, tries: f64) -> f64 {
    if tries > 0.0 { (wanted / tries).clamp(0.0, 1.0) } else { 0.0 }
}

/// The value a `share` of the way from `low` to `high`.
pub(super) fn linear(share: f64, low: f64, high: f64) -> f64 {
    low + share * (high - low)
}

/// The same on a logarithmic scale.
pub(crate) fn logarithmic(share: f64, low: f64, high: f64) -> f64 {
    low * (high / low).powf(share)
}

/// Where between `low` and `high` a rising function reaches `target`, by bisection.
pub(crate) fn solve(target: f64, mut low: f64, mut high: f64, rising: impl Fn(f64) -> f64) -> f64 {
    for _ in 0..32 {
        let middle = low.midpoint(high);
        *(if rising(middle) < target { &mut low } else { &mut high }) = middle;
    }
    low.midpoint(high)
}

/// How far a match may miss the edge count: a ring's mean degree is even, and 5 lies between 4 and 6.
const TOLERANCE: f64 = 0.21;
const TRIES: usize = 64;

impl Model {
    /// The model of this name, or an error that lists them all.
    pub fn named(name: &str) -> Result<&'static Self> {
        choose("model", name, MODELS, |model| model.name)
    }

    /// The prior: parameters for about this many edges, drawn from the range in which the model represents its type.
    ///
    /// `None` if it cannot at this size and density; the paper's two scale-free models never can.
    pub fn matched(&self, nodes: usize, edges: usize, rng: &mut Rng) -> Option<Spec> {
        self.draws(nodes, edges, rng).find(|(_, miss, typical)| *typical && *miss <= TOLERANCE).map(|(spec, ..)| spec)
    }

    /// A draw from [`matched`](Self::matched) where there is one, and else any parameters for about this many edges.
    pub fn sized(&self, nodes: usize, edges: usize, rng: &mut Rng) -> Result<Spec> {
        let any = |rng| self.draws(nodes, edges, rng).find(|(_, miss, _)| *miss <= 2.0 * TOLERANCE);
        match self.matched(nodes, edges, rng).or_else(|| any(rng).map(|(spec, ..)| spec)) {
            Some(spec) => Ok(spec),
            None => refuse!(
                "{} makes no graph of {} nodes and about {} edges; choose another model",
                self.name,
                grouped(nodes),
                grouped(edges)
            ),
        }
    }

    /// The parameters nearest to this many edges at a `point` of the unit cube with [`freedom`](Self::freedom)
    /// coordinates, and whether they represent the model's type. `None` if they are impossible.
    pub fn at(&self, nodes: usize, edges: usize, point: &[f64]) -> Option<(Spec, bool)> {
        self.candidate(nodes, edges, point).map(|(spec, _, typical)| (spec, typical))
    }

    fn draws(&self, nodes: usize, edges: usize, rng: &mut Rng) -> impl Iterator<Item = (Spec, f64, bool)> {
        (0..if self.freedom == 0 { 1 } else { TRIES }).filter_map(move |_| {
            let point: Vec<f64> = (0..self.freedom).map(|_| rng.random()).collect();
            self.candidate(nodes, edges, &point)
        })
    }

    /// A point's parameters, the share by which they miss the edge count, and whether they represent the type.
    fn candidate(&self, nodes: usize, edges: usize, point: &[f64]) -> Option<(Spec, f64, bool)> {
        let size = Size { nodes: nodes as f64, edges: edges as f64 };
        let Shape { values, typical } = (self.shape)(size, point);
        let start = Spec::new(self.name).with("nodes", size.nodes);
        let spec = values.into_iter().fold(start, |spec, (name, value)| spec.with(name, value));
        let miss = (spec.expected_edges().ok()? - size.edges).abs() / size.edges.max(1.0);
        Some((spec, miss, typical))
    }
}
