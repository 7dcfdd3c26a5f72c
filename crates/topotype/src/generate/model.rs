//! A row of the table of models, and the prior that matches a model to a size and density.

use rand::RngExt;

use super::draw::Pieces;
use super::numbers::{chance, pairs_of};
use super::spec::Values;
use super::{MODELS, Parameter, Spec};
use crate::base::random::Rng;
use crate::base::text::{choose, grouped};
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
    /// Its parameters, [`NODES`](super::NODES) first.
    pub parameters: &'static [Parameter],
    /// Whether it has a directed form.
    pub directed: bool,
    /// How many coordinates [`at`](Self::at) takes: the freedom left once size and density are fixed.
    pub(crate) freedom: usize,
    /// Refuses parameters that are impossible together, or else gives the expected number of edges, roughly.
    pub(super) edges: fn(&Values) -> Result<f64>,
    pub(super) sample: fn(&Values, u64, &Context) -> Result<Pieces>,
    /// The parameters at a point of the unit cube, and whether their samples are of the model's type.
    pub(super) shape: fn(Size, &[f64]) -> Shape,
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

/// A model's parameters for some size, and whether their samples are of its type.
pub(super) struct Shape {
    pub values: Vec<(&'static str, f64)>,
    pub typical: bool,
}

struct Candidate {
    spec: Spec,
    /// The share by which it misses the edge count.
    miss: f64,
    typical: bool,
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
        self.draws(nodes, edges, rng).find(|one| one.typical && one.miss <= TOLERANCE).map(|one| one.spec)
    }

    /// A draw from [`matched`](Self::matched) where there is one, and else any parameters for about this many edges.
    pub fn sized(&self, nodes: usize, edges: usize, rng: &mut Rng) -> Result<Spec> {
        let any = |rng| self.draws(nodes, edges, rng).find(|one| one.miss <= 2.0 * TOLERANCE).map(|one| one.spec);
        match self.matched(nodes, edges, rng).or_else(|| any(rng)) {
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
    pub(crate) fn at(&self, nodes: usize, edges: usize, point: &[f64]) -> Option<(Spec, bool)> {
        self.candidate(nodes, edges, point).map(|one| (one.spec, one.typical))
    }

    fn draws(&self, nodes: usize, edges: usize, rng: &mut Rng) -> impl Iterator<Item = Candidate> {
        (0..if self.freedom == 0 { 1 } else { TRIES }).filter_map(move |_| {
            let point: Vec<f64> = (0..self.freedom).map(|_| rng.random()).collect();
            self.candidate(nodes, edges, &point)
        })
    }

    fn candidate(&self, nodes: usize, edges: usize, point: &[f64]) -> Option<Candidate> {
        let size = Size { nodes: nodes as f64, edges: edges as f64 };
        let Shape { values, typical } = (self.shape)(size, point);
        let start = Spec::new(self.name).with("nodes", size.nodes);
        let spec = values.into_iter().fold(start, |spec, (name, value)| spec.with(name, value));
        let miss = (spec.expected_edges().ok()? - size.edges).abs() / size.edges.max(1.0);
        Some(Candidate { spec, miss, typical })
    }
}
