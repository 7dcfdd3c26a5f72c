//! What makes a model's sample a look-alike of one network: steering to its statistics, and its modes, direction and
//! weights. Each is described by a few numbers of a [`Spec`], and works on any model's samples.

mod direction;
pub(crate) mod modes;
pub(crate) mod steer;
mod weights;

use super::Spec;
use crate::base::random::derive;
use crate::graph::{Adjacency, Node};
use crate::{Context, Graph, Result, option, refuse};

pub use direction::ArcPattern;
pub use weights::WeightPattern;

/// The tasks of a sample's seed that these steps take. Models count theirs from 0.
const STEERING: u64 = u64::MAX - 1;
const DIRECTION: u64 = u64::MAX - 2;
const WEIGHTS: u64 = u64::MAX - 3;

impl Spec {
    /// The share of nodes in the second mode, if there are two.
    pub(crate) fn second_mode(&self) -> Option<f64> {
        self.get("second_mode").filter(|&share| share > 0.0)
    }

    /// Whether a sample is just the edges that the model draws.
    pub(super) fn is_bare(&self) -> bool {
        self.targets.is_empty() && self.direction.is_none() && self.weights.is_none() && self.second_mode().is_none()
    }

    /// The model alone, whose samples are quick to draw and vary freely.
    pub(crate) fn bare(&self) -> Self {
        Self {
            parameters: self.parameters.clone(),
            directed: self.directed,
            hide_modes: true,
            ..Self::new(&self.model)
        }
    }

    pub(super) fn check_likeness(&self) -> Result<()> {
        if self.directed && !self.is_bare() {
            refuse!("a model with targets, a direction or weights cannot also be {}", option("directed"));
        }
        steer::check(&self.targets)?;
        self.direction.iter().try_for_each(ArcPattern::check)?;
        self.weights.iter().try_for_each(WeightPattern::check)
    }

    /// The look-alike that these edges of the model become.
    pub(super) fn finished(&self, mut edges: Adjacency, seed: u64, context: &Context) -> Result<Graph> {
        if !self.targets.is_empty() && edges.edge_count() > 0 {
            let pairs = steer::steer(&edges, self.second_mode(), &self.targets, derive(seed, STEERING), context)?;
            edges = Adjacency::undirected(edges.node_count(), &pairs, context)?;
        }
        let mut graph = match self.direction {
            Some(direction) => direction.orient(&edges, derive(seed, DIRECTION), context)?,
            None => Graph::from(edges),
        };
        if let Some(share) = self.second_mode().filter(|_| !self.hide_modes) {
            let sides = modes::sides_of(graph.adjacency(), share);
            graph = graph.with_sides(sides)?;
        }
        match &self.weights {
            Some(weights) => weights.weigh(graph, derive(seed, WEIGHTS), context),
            None => Ok(graph),
        }
    }
}

/// The graph with each node given its new number, and its sides and weights with it.
pub(super) fn renumbered(graph: &Graph, numbers: &[Node], context: &Context) -> Result<Graph> {
    let moved = |pair: [Node; 2]| {
        let [u, v] = pair.map(|node| numbers[node as usize]);
        if graph.is_directed() { [u, v] } else { [u.min(v), u.max(v)] }
    };
    let pairs: Vec<_> = graph.edges().map(moved).collect();
    let mut new = Graph::from_edges(numbers.len(), &pairs, graph.is_directed(), context)?;
    if let Some(old) = graph.sides() {
        let mut sides = old.to_vec();
        numbers.iter().zip(old).for_each(|(&number, &side)| sides[number as usize] = side);
        new = new.with_sides(sides)?;
    }
    let Some(weights) = graph.weights() else { return Ok(new) };
    let mut weighted: Vec<_> = pairs.into_iter().zip(weights).collect();
    weighted.sort_unstable_by_key(|&(pair, _)| pair);
    new.with_weights(weighted.into_iter().map(|(_, weight)| weight).collect(), graph.weight_kind())
}
