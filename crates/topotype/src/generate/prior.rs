//! The prior that matches a model to a size and density.

use rand::RngExt;

use super::model::{Model, Setting, Size};
use super::spec::Spec;
use crate::base::random::Rng;
use crate::base::text::grouped;
use crate::{Result, refuse};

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
        let Setting { values, typical } = (self.setting)(size, point);
        let start = Spec::new(self.name).with("nodes", size.nodes);
        let spec = values.into_iter().fold(start, |spec, (name, value)| spec.with(name, value));
        let miss = (spec.expected_edges().ok()? - size.edges).abs() / size.edges.max(1.0);
        Some(Candidate { spec, miss, typical })
    }
}
