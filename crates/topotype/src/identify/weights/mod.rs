//! What `identify` reads from the weights: the type of a network whose edges say nothing, and what they add to any other.

mod cut;
mod pattern;
mod ranks;
mod rich_club;

pub use cut::Cut;
pub use pattern::Pattern;
pub use ranks::Lead;
pub use rich_club::Club;

use super::subject::Subject;
use super::traits::of_weights::{propensity, rich_club as rich_club_trait, strong_communities};
use super::{NullKind, Verdict};
use crate::null::Propensity;
use crate::{Context, Graph, Result};
use ranks::Ranks;

/// Searches for weighted paths cover about this many entries in each graph, from at least this many sources.
const STEPS: usize = 1 << 21;
const FEWEST_SOURCES: usize = 4;

/// Whether the graph has weights, and they are not all the same.
pub fn are_varied(graph: &Graph) -> bool {
    graph.neighbor_weights().is_some_and(|weights| weights.iter().any(|&weight| weight != weights[0]))
}

/// Adds the traits of an undirected graph's weights to the verdict on its edges, and says whether there are any.
pub fn add_traits(verdict: &mut Verdict, graph: &Graph, seed: u64, context: &Context) -> Result<bool> {
    // Correlations of noise are strongest within communities too, so shuffled weights are no null for them.
    if verdict.analysis.null == NullKind::Correlation || !are_varied(graph) {
        return Ok(false);
    }
    if let Err(fault) = graph.require_positive_weights() {
        verdict.weights_unused = verdict.cut.is_none().then(|| fault.to_string());
        return Ok(false);
    }
    let weights = graph.edge_strengths();
    let ranks = Ranks::of(&weights);
    // Communities that were found from the weights would hold the strong edges by design.
    if verdict.cut.is_none() {
        let community = |node| verdict.places[node as usize].community;
        let within = graph.edges().zip(&ranks.shares).filter(|&([u, v], _)| community(u) == community(v));
        let (count, sum) = within.fold((0, 0.0), |(count, sum), (_, share)| (count + 1, sum + share));
        verdict.further_traits.insert("strong-communities", strong_communities(ranks.lead(count, sum)));
    }
    // Clubs and lattices are of one mode, and need every pair to have been observed.
    if verdict.analysis.null == NullKind::Rewiring {
        verdict.weighted_rich_club = rich_club::by_weight(graph.adjacency(), &weights, &ranks);
        verdict
            .further_traits
            .insert("rich-club", rich_club_trait(&verdict.weighted_rich_club, &verdict.evidence, true));
        let sources = (STEPS / graph.adjacency().entry_count()).max(FEWEST_SOURCES);
        verdict.small_world_propensity = Propensity::of(graph, Some(sources), seed, context)?;
        let judged = propensity(verdict.small_world_propensity, &verdict.evidence);
        verdict.further_traits.insert("small-world-propensity", judged);
    }
    Ok(true)
}

/// Adds the rich-club curve of the edges alone, which also decides that trait if no weights did.
pub fn add_rich_club(verdict: &mut Verdict, subject: &Subject, seed: u64, context: &Context) -> Result<()> {
    if verdict.analysis.null == NullKind::Rewiring {
        verdict.rich_club = rich_club::by_density(&subject.graph, verdict.analysis.samples, seed, context)?;
        let judged = rich_club_trait(&verdict.rich_club, &verdict.evidence, false);
        verdict.further_traits.entry("rich-club").or_insert(judged);
    }
    Ok(())
}
