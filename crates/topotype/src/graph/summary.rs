//! What a result says of the network that it is about.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Threshold;
use crate::base::text::{counted, significant};

const NOT_USED: &str = "not used";

/// What a result says of the network that it is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Summary {
    /// How many nodes.
    pub nodes: usize,
    /// How many edges; arcs, if directed.
    pub edges: usize,
    /// Whether edges have a direction.
    pub directed: bool,
    /// What the analysis used of the network.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub used: Option<Used>,
    /// How the input was understood: its format, and what was merged, dropped or ignored.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// What an analysis used of a network.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Used {
    /// The edges' weights, after any threshold.
    pub weights: Usage,
    /// The edges' direction.
    pub direction: Usage,
    /// The two modes, as the input declared them or as the analysis detected them.
    pub modes: Usage,
    /// The threshold that chose the edges, if any did.
    pub threshold: Option<Threshold>,
}

/// What became of something that a network may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Usage {
    /// The network does not have it.
    Absent,
    /// The network has it, and the result does not depend on it.
    Ignored,
    /// The result takes it into account.
    Used,
}

impl Used {
    /// A phrase for the threshold, and one for each thing that the network has: `weights not used`.
    pub fn phrases(&self) -> Vec<String> {
        let cut = self.threshold.and_then(|Threshold { min_weight, density, absolute, spanning_tree }| {
            let (size, tree) = (
                if absolute { " by absolute value" } else { "" },
                if spanning_tree { ", with a spanning tree" } else { "" },
            );
            match density.map(|level| ("density", level)).or(Some("weight").zip(min_weight)) {
                Some((measure, level)) => {
                    let level = significant(level, 4).parse().unwrap_or(level);
                    Some(format!("cut at {measure} {level}{size}{tree}"))
                }
                None => spanning_tree.then(|| format!("cut to a spanning tree{size}")),
            }
        });
        let phrase = |(name, usage)| match usage {
            Usage::Absent => None,
            Usage::Ignored if name == "weights" && cut.is_some() => Some("weights used only for the cut".to_owned()),
            Usage::Ignored => Some(format!("{name} {NOT_USED}")),
            Usage::Used => Some(format!("{name} used")),
        };
        let parts = [("weights", self.weights), ("direction", self.direction), ("two modes", self.modes)];
        cut.clone().into_iter().chain(parts.into_iter().filter_map(phrase)).collect()
    }
}

impl Summary {
    /// What the network has and the analysis ignored, for a note beside a table that cannot say so.
    pub fn omissions(&self) -> Vec<String> {
        self.used.iter().flat_map(Used::phrases).filter(|phrase| phrase.ends_with(NOT_USED)).collect()
    }
}

/// `77 nodes, 254 edges (weights not used)`.
impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let edges = counted(self.edges, if self.directed { "arc" } else { "edge" });
        write!(f, "{}, {edges}", counted(self.nodes, "node"))?;
        match self.used.iter().flat_map(Used::phrases).collect::<Vec<_>>().join("; ").as_str() {
            "" => Ok(()),
            phrases => write!(f, " ({phrases})"),
        }
    }
}
