//! A row of the table of models, and the checked parameters that its functions take.

use super::draw::Pieces;
use super::numbers::{pairs_of, probability};
use super::parameter::Parameter;
use super::room::check_room;
use crate::base::text::grouped;
use crate::{Context, Result, Topology, option, refuse};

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
    pub(super) setting: fn(Size, &[f64]) -> Setting,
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
        probability(self.edges, pairs_of(self.nodes))
    }
}

/// A model's parameters for some size, and whether their samples are of its type.
pub(super) struct Setting {
    pub values: Vec<(&'static str, f64)>,
    pub typical: bool,
}

/// A spec's parameters, each within its own range and with defaults filled in.
pub(super) struct Values {
    pub model: &'static Model,
    pub values: Vec<Option<f64>>,
    pub nodes: usize,
    pub directed: bool,
}

impl Values {
    /// About how many edges a sample has. Parameters that are impossible together are refused.
    pub fn expected_edges(&self) -> Result<f64> {
        Ok((self.model.edges)(self)?.min(self.pairs()))
    }

    pub fn check(&self) -> Result<()> {
        check_room(self.nodes, self.expected_edges()?, self.directed)
    }

    /// A parameter that may be absent.
    pub fn optional(&self, name: &str) -> Option<f64> {
        self.values[self.model.parameters.iter().position(|parameter| parameter.name == name)?]
    }

    pub fn real(&self, name: &str) -> f64 {
        self.optional(name).expect("a model reads only the parameters in its row")
    }

    pub fn count(&self, name: &str) -> usize {
        self.real(name) as usize
    }

    /// A parameter that the number of nodes limits to `most`.
    pub fn at_most(&self, name: &str, most: f64) -> Result<f64> {
        let (value, most) = (self.real(name), most.max(0.0));
        if value > most {
            let (option, nodes, most) = (option(name.to_owned()), grouped(self.nodes), grouped(most as usize));
            refuse!("{option} is {value}, but with {nodes} nodes it must be at most {most}");
        }
        Ok(value)
    }

    /// How many edges `nodes` nodes could have; arcs, if directed.
    pub fn pairs_among(&self, nodes: f64) -> f64 {
        pairs_of(nodes) * if self.directed { 2.0 } else { 1.0 }
    }

    /// How many edges there could be.
    pub fn pairs(&self) -> f64 {
        self.pairs_among(self.nodes as f64)
    }
}
