//! The result of `identify`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::caveat::Caveat;
use super::citable::Sigma;
use super::directed::Directed;
use super::evidence::Evidence;
use super::headline::by_probability;
use super::nulls::NullKind;
use super::robustness::Robustness;
use super::traits::Trait;
use super::weights::{Club, Cut};
use crate::algo::bow_tie::Part;
use crate::algo::dimension::Balls;
use crate::algo::tail::{self, PowerLaw};
use crate::attributes::AttributeMatch;
use crate::base::table::{Cell, Outcome, Table};
use crate::null::Propensity;
use crate::{Topology, graph, row};

/// What kind of network it is, and why.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Verdict {
    /// The network.
    pub graph: graph::Summary,
    /// The verdict in a line.
    pub headline: String,
    /// The likeliest pure type, however unsure. If the network has any trait, it has this type's.
    pub closest: Topology,
    /// How often generated networks with such evidence are of each type. These are not p-values.
    pub probabilities: BTreeMap<Topology, f64>,
    /// Why the closest type should not be taken at its word.
    pub caveats: Vec<Caveat>,
    /// Each trait, present or absent on its own evidence.
    pub traits: BTreeMap<Topology, Trait>,
    /// Those traits beyond the seven types that apply to this network, by name.
    pub further_traits: BTreeMap<&'static str, Trait>,
    /// What the arcs show, in a directed network.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub directed: Option<Directed>,
    /// How each attribute of the nodes bears on the communities and the edges, the best match first.
    pub attributes: Vec<AttributeMatch>,
    /// What the block model finds, in words; with `full`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocks: Option<String>,
    /// What was analysed, and against what.
    pub analysis: Analysis,
    /// The measurements.
    pub evidence: Evidence,
    /// How the type was read from the weights, where the edges alone say nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cut: Option<Cut>,
    /// Why the weights could not be used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weights_unused: Option<String>,
    /// The weighted rich-club curve, against shuffled weights; in a weighted one-mode network.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub weighted_rich_club: Vec<Club>,
    /// The rich-club curve of the edges alone, against rewirings; with `full`, in a one-mode network.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rich_club: Vec<Club>,
    /// Small-world propensity; in a weighted one-mode network.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub small_world_propensity: Option<Propensity>,
    /// Small-worldness, for each null and kind of clustering.
    pub sigma: Vec<Sigma>,
    /// From -1 for a lattice to 1 for a random graph; with `full`, in a one-mode network.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub omega: Option<f64>,
    /// The power law that best fits the degrees' tail, whether or not it fits well.
    pub tail: Option<PowerLaw>,
    /// Whether that law deserves belief; with `full`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub power_law: Option<tail::Test>,
    /// How the verdict fares under measurement error; with `robustness`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub robustness: Option<Robustness>,
    /// The nodes' names beside their `places`; with `per_node`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_node: Option<Vec<NamedPlace>>,
    /// Each node's place, in the graph's own order.
    #[serde(skip)]
    pub places: Vec<Place>,
    /// The growth of the mean ball.
    #[serde(skip)]
    pub balls: Balls,
}

/// What was analysed, and against what.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Analysis {
    /// The null models.
    pub null: NullKind,
    /// How many null samples of each kind were drawn.
    pub samples: usize,
    /// How many searches for communities were made in the network itself.
    pub runs: usize,
    /// How many isolated nodes were left out.
    pub isolated: usize,
    /// How many nodes are observed, or on the second side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marked: Option<usize>,
    /// The seed.
    pub seed: u64,
}

/// Where a node stands in the communities and the core.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Place {
    /// Its community, numbered from 0 by falling size; `None` for an isolated node.
    #[serde(rename = "cell")]
    pub community: Option<u32>,
    /// The mean share of that community that other searches keep with it.
    #[serde(rename = "firmness")]
    pub membership_stability: f64,
    /// Whether it is in the core; never, in a network that lacks that trait.
    pub core: bool,
}

/// A node's name and place.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NamedPlace {
    /// Its name.
    pub node: String,
    /// Its place.
    #[serde(flatten)]
    pub place: Place,
    /// Its trophic level, from 0; in a directed network.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trophic_level: Option<f64>,
    /// Its part of the bow-tie; in a directed network that has a cycle of arcs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bow_tie: Option<Part>,
}

impl Verdict {
    /// Whether the network has a type's trait.
    pub fn has(&self, topology: Topology) -> bool {
        self.traits[&topology].present
    }

    /// A finite number that grows with a trait, present or not: its effect size.
    pub fn strength(&self, topology: Topology) -> f64 {
        self.traits[&topology].effect.size
    }

    pub(super) fn node_table(&self) -> Option<Table> {
        let rows = self.per_node.as_ref()?.iter().map(|NamedPlace { node, place, trophic_level, bow_tie }| {
            let mut row =
                row![node.as_str(), place.community, place.community.map(|_| place.membership_stability), place.core];
            row.extend(trophic_level.iter().flat_map(|&level| row![level, bow_tie.map(Part::name)]));
            row
        });
        let directed = self.directed.iter().flat_map(|_| ["trophic_level", "bow_tie"]);
        Some(Table::new(["node", "cell", "firmness", "core"].into_iter().chain(directed), rows))
    }
}

/// One row; with `per_node` a row for each node, or else with `robustness` one for each fault and rate.
impl Outcome for Verdict {
    fn omissions(&self) -> Vec<String> {
        self.graph.omissions()
    }

    fn table(&self) -> Table {
        self.node_table().or_else(|| self.robustness.as_ref().map(Robustness::table)).unwrap_or_else(|| {
            let caveats: Vec<&str> = self.caveats.iter().map(|&caveat| caveat.into()).collect();
            let runner_up = by_probability(&self.probabilities)[1].name();
            let (graph::Summary { nodes, edges, .. }, probability) = (&self.graph, self.probabilities[&self.closest]);
            let mut row = row![*nodes, *edges, self.closest.name(), probability, runner_up];
            row.extend(Topology::ALL.map(|topology| Cell::from(self.has(topology))));
            row.extend(self.further_traits.values().map(|judged| Cell::from(judged.present)));
            row.push(caveats.join(" ").into());
            let columns = ["nodes", "edges", "closest", "probability", "runner_up"].into_iter();
            let traits = Topology::ALL.map(Topology::name).into_iter().chain(self.further_traits.keys().copied());
            Table::new(columns.chain(traits).chain(["caveats"]), [row])
        })
    }
}
