//! Our agent on a network in memory, for studies, games and training.

use super::evidence::{Evidence, Features};
use super::neural::Net;
use super::view::{Numbering, View};
use super::walker::Walker;
use super::{Estimates, Probabilities};
use crate::Topology;
use crate::base::random::stream;
use crate::graph::{Adjacency, Node};

/// Our agent's walk, one query at a time.
pub struct InMemoryWalk<'a> {
    adjacency: &'a Adjacency,
    numbering: Numbering<Node>,
    view: View,
    walker: Walker,
}

impl<'a> InMemoryWalk<'a> {
    /// A walk that has made its first query, about `start`.
    pub fn new(adjacency: &'a Adjacency, start: Node, seed: u64) -> Self {
        let mut walk = Self {
            adjacency,
            numbering: Numbering::new(start, seed),
            view: View::new(),
            walker: Walker::new(stream(seed, 0)),
        };
        walk.go_on(1);
        walk
    }

    /// Walks on until it has made `queries` in all, or has seen its whole component.
    pub fn go_on(&mut self, queries: usize) -> &Self {
        while self.view.queries() < queries && !self.view.is_complete() {
            let node = self.walker.choose(&self.view);
            let answer = self.adjacency.neighbors(self.numbering.ids()[node as usize]);
            self.view.record(node, self.numbering.number(answer));
            self.walker.observe(&self.view, node);
        }
        self
    }

    /// What it has seen.
    pub fn features(&self) -> Features {
        self.walker.features(&self.view)
    }

    /// Its verdict so far, among these types.
    pub fn probabilities(&self, among: &[Topology]) -> Probabilities {
        Probabilities::among(&Net::learnt().beliefs(&self.features()), among)
    }

    /// Its estimate of the mean degree.
    pub fn mean_degree(&self) -> f64 {
        Estimates::mean_degree(&self.view, self.walker.path(), true).value
    }
}

/// What someone saw who walked this path of at least one node, each node a neighbour of the last.
pub fn features_of(adjacency: &Adjacency, path: &[Node]) -> Features {
    let (mut numbering, mut view) = (Numbering::new(path[0], 0), View::new());
    let (mut evidence, mut last) = (Evidence::new(false), None);
    for &id in path {
        let node = numbering.number(&[id])[0];
        if !view.is_asked(node) {
            view.record(node, numbering.number(adjacency.neighbors(id)));
            evidence.answered(&view, node, false);
        }
        evidence.stepped(&view, last.replace(node), node);
    }
    evidence.features(&view)
}

/// Our agent's verdict on a path that someone else walked: at least one node, each a neighbour of the last.
pub fn judge(adjacency: &Adjacency, path: &[Node], among: &[Topology]) -> Probabilities {
    Probabilities::among(&Net::learnt().beliefs(&features_of(adjacency, path)), among)
}
