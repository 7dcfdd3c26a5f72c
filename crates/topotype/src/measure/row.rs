//! What the table says of each measure.

use super::findings::Findings;
use super::input::Input;
use crate::{Graph, Result, refuse};

/// One row of the table.
#[derive(Debug)]
pub struct Measure {
    /// What users ask for it by.
    pub name: &'static str,
    /// What it is, in a sentence.
    pub definition: &'static str,
    /// Whom to cite.
    pub reference: &'static str,
    /// What a network must have. Asking for it of any other is an error.
    pub needs: &'static [Need],
    /// What it has a value for.
    pub scope: Scope,
    /// Where it is undefined (NaN), as words that follow "undefined"; `None` if it always has a value.
    pub undefined: Option<&'static str>,
    /// It is given a graph of at least one node that meets `needs`.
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
    /// The whole network.
    Network,
}

/// Something that not every network has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// Edges with a direction.
    Directed,
    /// Edges with weights.
    Weighted,
    /// Two kinds of node, with edges only between them.
    TwoMode,
}

impl Need {
    /// Whether the graph has it.
    pub fn is_met_by(self, graph: &Graph) -> bool {
        match self {
            Self::Directed => graph.is_directed(),
            Self::Weighted => false,
            Self::TwoMode => graph.sides().is_some(),
        }
    }

    /// What is missing, and the way out.
    fn lack(self) -> &'static str {
        match self {
            Self::Directed => "a directed network, but this one is undirected; `--directed` reads each edge as an arc",
            Self::Weighted => "weights, but this network has none; in a table, `--weight` names their column",
            Self::TwoMode => "a two-mode network, but this one has one mode; `--two-mode` reads a table as two",
        }
    }
}

impl Measure {
    /// Refuses a graph that lacks something that the measure needs.
    pub fn check(&self, graph: &Graph) -> Result<()> {
        if let Some(need) = self.needs.iter().find(|need| !need.is_met_by(graph)) {
            refuse!("{} needs {}", self.name, need.lack());
        }
        Ok(())
    }

    /// The names of its metrics, in the order of [`Findings::values`].
    pub(super) fn metric_names(&self) -> Vec<String> {
        let suffixes = if self.scope == Scope::Network { &[""][..] } else { &["_min", "_max", "_mean", "_std"] };
        suffixes.iter().map(|suffix| format!("{}{suffix}", self.name)).collect()
    }
}
