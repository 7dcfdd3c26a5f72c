//! What the table says of each measure.

use super::findings::Findings;
use super::input::Input;
use crate::graph::{Need, Needs, View};
use crate::{Graph, Result};

/// One row of the table.
#[derive(Debug)]
pub struct Measure {
    /// What users ask for it by.
    pub name: &'static str,
    /// What it is, in a sentence.
    pub definition: &'static str,
    /// Whom to cite.
    pub reference: &'static str,
    /// Whether it requires, uses or ignores weights, direction and two modes.
    pub needs: Needs,
    /// What it has a value for.
    pub scope: Scope,
    /// Where it is undefined (NaN), as words that follow "undefined"; `None` if it always has a value.
    pub undefined: Option<&'static str>,
    /// It is given the whole graph, which has at least one node and all that `needs` requires.
    pub(super) compute: fn(&Input<'_>) -> Result<Findings>,
}

/// What a measure has a value for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// Each node.
    Node,
    /// Each pair of nodes.
    Pair,
    /// The share of the nodes that are in some part of the network. Each node's own value is 1 if it is, and else 0.
    Share,
    /// The whole network.
    Network,
}

impl Scope {
    /// Whether each node has a value of its own.
    pub fn is_per_node(self) -> bool {
        matches!(self, Self::Node | Self::Share)
    }
}

/// The needs of a measure that any network has, and that ignores weights, direction and modes. Others start from it:
/// `Needs { weights: Need::Required, ..EDGES_ALONE }`.
pub(super) const EDGES_ALONE: Needs = Needs { shape: false, ..Needs::EDGES };

impl Measure {
    /// Whether it requires neither weights, nor direction, nor two modes.
    pub fn suits_any_network(&self) -> bool {
        ![self.needs.weights, self.needs.direction, self.needs.modes].contains(&Need::Required)
    }

    /// Refuses a graph that lacks something that the measure requires.
    pub fn check(&self, graph: &Graph) -> Result<()> {
        if !self.suits_any_network() {
            View::new(graph, self.needs).map_err(|error| error.within(self.name))?;
        }
        Ok(())
    }

    /// The names of its metrics, in the order of [`Findings::values`].
    pub(super) fn metric_names(&self) -> Vec<String> {
        let suffixes = if matches!(self.scope, Scope::Share | Scope::Network) {
            &[""][..]
        } else {
            &["_min", "_max", "_mean", "_std"]
        };
        suffixes.iter().map(|suffix| format!("{}{suffix}", self.name)).collect()
    }
}
