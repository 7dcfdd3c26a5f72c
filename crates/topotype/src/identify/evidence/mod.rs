//! Everything that a verdict rests on, measured beside what the null models give.

mod clustering;
mod communities;
mod cycles;
mod degrees;
mod gather;
mod paths;
mod shortcuts;
mod tasks;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::contrast::Contrast;
use crate::base::stats::ratio;
pub(super) use clustering::Clustering;
pub(super) use communities::{EXCESS_MODULARITY, FIRM_AGREEMENT, membership_stability};
pub use degrees::ModeDegrees;
pub(super) use gather::{Findings, gather};
pub(super) use paths::balls;
pub(super) use shortcuts::MOST_DIMENSIONS;
pub use shortcuts::Shortcuts;
pub(super) use tasks::Effort;

/// The measurements of the analysed network.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Evidence {
    /// How many nodes were analysed.
    pub nodes: usize,
    /// How many edges they have.
    pub edges: usize,
    /// How many components they form.
    pub components: usize,
    /// The largest component's share of the nodes that have edges.
    pub largest_component: f64,
    /// How many pairs that could have been joined are not.
    pub non_edges: usize,
    /// The edges' share of the pairs that could have been joined.
    pub density: f64,
    /// Whether clustering counts squares, as in a two-mode network, in place of triangles.
    pub two_mode: bool,
    /// The mean local clustering.
    pub clustering: Contrast,
    /// The estimated share of three-step paths that close a square.
    pub squares: Contrast,
    /// The share of two-step paths that are closed.
    pub transitivity: Contrast,
    /// The mean distance between connected nodes.
    pub distance: Contrast,
    /// Whether distances come from a sample of the nodes.
    pub distance_estimated: bool,
    /// The mean distance over the logarithm of the component's size.
    pub scaled_distance: Contrast,
    /// That over the typical length of an edge's shortest cycle; `None` without cycles. Paths are about as long as
    /// cycles in a random graph, and many cycles long on a map.
    pub width: Option<Contrast>,
    /// What the network is like without its shortcuts; `None` if it is plainly no lattice with or without them.
    pub shortcuts: Option<Shortcuts>,
    /// How fast balls grow: 1 on a ring, about 2 on a map.
    pub dimension: Contrast,
    /// The share of nodes that have a ring lattice's degree and triangles.
    pub ring_share: f64,
    /// The mean distance over that of a ring lattice of this size and mean degree.
    pub ring_distance: f64,
    /// How many communities of some size the best search found.
    pub communities: usize,
    /// How many more it found, each under a tenth of the size of the mean node's.
    pub minor_communities: usize,
    /// The modularity of the communities: Barber's, in a two-mode network.
    pub modularity: Contrast,
    /// The modularity over the most that communities of their sizes could have.
    pub separation: Contrast,
    /// The same for the communities that are counted, which may be finer or coarser than the most modular.
    pub settled_separation: f64,
    /// How well independent searches agree on the communities: the adjusted Rand index.
    pub stability: Contrast,
    /// How embedded in triangles the edges between communities are, over those within communities.
    pub boundary_strength: f64,
    /// The squared coefficient of variation of the degrees; in a two-mode network, of the more uneven mode's.
    pub degree_cv2: Contrast,
    /// The least, median and largest degree.
    pub degrees: [usize; 3],
    /// The largest degree over that of the node ranked √n; in a two-mode network, within that same mode.
    pub hub_lead: f64,
    /// The degrees within each mode, in a two-mode network.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modes: Vec<ModeDegrees>,
    /// Borgatti and Everett's fit of the best split by degree; `None` where no split has a core, as in a star.
    pub core_fit: Option<Contrast>,
    /// The core fit that a power law of degrees up to the same largest hub gives; 0 without a hint of a core.
    pub heavy_tail_core_fit: f64,
    /// How many nodes that core has.
    pub core_nodes: usize,
    /// The share of edges with both ends in that core.
    #[serde(rename = "core_ties")]
    pub core_edges: f64,
    /// The share of edges with neither end in that core.
    #[serde(rename = "periphery_ties")]
    pub periphery_edges: f64,
    /// How many nodes it takes to touch every edge, by a greedy choice, against the rewirings.
    pub cover: Contrast,
}

impl Evidence {
    /// The mean degree.
    pub fn mean_degree(&self) -> f64 {
        ratio(2.0 * self.edges as f64, self.nodes as f64)
    }

    /// How many edges there are beyond a spanning forest.
    pub fn cycles(&self) -> usize {
        self.edges + self.components - self.nodes
    }

    /// An estimate of the share of pairs within a community that are joined.
    pub fn community_density(&self) -> f64 {
        let typical_share = 1.0 - ratio(self.modularity.observed, self.separation.observed);
        let edges_within = self.mean_degree() * (self.modularity.observed + typical_share);
        (edges_within / (self.nodes as f64 * typical_share - 1.0).max(1.0)).clamp(0.0, 1.0)
    }
}
