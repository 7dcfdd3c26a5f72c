//! Evidence from taking the shortcuts away: a map stays as it was, a small world turns back into its lattice, and
//! communities fall apart.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Evidence;
use super::paths::balls;
use crate::algo::communities::Partition;
use crate::algo::shortcuts::shortcuts;
use crate::base::random::stream;
use crate::base::stats::ratio;
use crate::graph::{Adjacency, Components, Node};
use crate::{Context, Result};

/// Balls that grow faster than this belong to no space that networks are laid out in.
pub const MOST_DIMENSIONS: f64 = 4.0;
/// A detour is long from this share of the mean distance. The ends of a rewired edge would be about the whole mean
/// distance apart without it, so nearly all such edges reach this.
const FAR: f64 = 0.7;
/// An edge of a triangle is never a shortcut.
const SHORTEST_FAR: usize = 3;

/// What a network is like without its shortcuts: the edges that lie on no short cycle, although both their ends do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Shortcuts {
    /// How many there are between communities.
    pub count: usize,
    /// The mean distance without them, over that with them.
    #[serde(rename = "stretch")]
    pub path_ratio: f64,
    /// Of the connected pairs of nodes in different communities, the share that stay connected.
    pub connected: f64,
}

impl Shortcuts {
    /// `None` where balls grow too fast for any lattice, which is also where the search would be slow.
    pub(super) fn of(
        graph: &Adjacency,
        communities: &Partition,
        evidence: &Evidence,
        seed: u64,
        context: &Context,
    ) -> Result<Option<Self>> {
        if evidence.width.is_none() || evidence.dimension.observed > MOST_DIMENSIONS {
            return Ok(None);
        }
        let community = |node: Node| communities.of_node[node as usize];
        let between: Vec<_> = graph.edges().filter(|&[u, v]| community(u) != community(v)).collect();
        let far = ((FAR * evidence.distance.observed).ceil() as usize).max(SHORTEST_FAR);
        let found = shortcuts(graph, &between, far, context)?;
        if found.is_empty() {
            return Ok(Some(Self { count: 0, path_ratio: 1.0, connected: 1.0 }));
        }
        let others: Vec<_> = graph.edges().filter(|edge| found.binary_search(edge).is_err()).collect();
        let without = Adjacency::undirected(graph.node_count(), &others, context)?;
        // No node loses all its edges, so one seed gives both graphs the same sources.
        let both = context.map([graph, &without], |graph| balls(graph, &mut stream(seed, 0), context))?;
        let within: usize = communities.sizes().iter().map(|size| size * size).sum();
        let across = |graph| connected_pairs(graph).saturating_sub(within) as f64;
        Ok(Some(Self {
            count: found.len(),
            path_ratio: ratio(both[1].mean_distance(), both[0].mean_distance()),
            connected: ratio(across(&without), across(graph)),
        }))
    }
}

/// Ordered pairs, each node with itself among them.
fn connected_pairs(graph: &Adjacency) -> usize {
    Components::of(graph).iter().map(|members| members.len().pow(2)).sum()
}
