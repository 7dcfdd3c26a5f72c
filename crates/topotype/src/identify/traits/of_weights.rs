//! The further traits that weights add to a verdict on the edges.

use super::{Effect, Evidence, REWIRED, SIGNIFICANT_Z, Test, Trait, at_least};
use crate::base::text::{counted, percent};
use crate::identify::weights::{Club, Lead};
use crate::null::Propensity;

/// Vargha and Delaney's (2000) least effect that counts, as the probability that one value exceeds another.
const SMALL_EFFECT: f64 = 0.56;
/// A club holds at most one node in so many, and at least so many edges, with this multiple of the null's coefficient.
const NODES_PER_MEMBER: usize = 4;
const FEWEST_CLUB_EDGES: usize = 10;
const RICH: f64 = 1.1;
/// Paths cannot be short if most nodes are out of reach.
const MOST_NODES: f64 = 0.5;

/// What each of these traits needs.
pub fn rules() -> [(&'static str, String); 3] {
    let club = format!(
        "some club of the nodes above a degree, with at most one node in {NODES_PER_MEMBER} and at least \
         {FEWEST_CLUB_EDGES} edges, to have {RICH} times the weight that it has with shuffled weights (Opsahl et al. \
         2008), or without weights the edges that it has when rewired (Colizza et al. 2006), with z ≥ {SIGNIFICANT_Z}"
    );
    let strong = format!(
        "an edge within a community to outweigh one between communities {} of the time (Vargha and Delaney 2000), with \
         z ≥ {SIGNIFICANT_Z} by the weights' ranks",
        percent(SMALL_EFFECT, 0)
    );
    let propensity = format!(
        "a weighted propensity of {} (Muldoon, Bridgeford and Bassett 2016), and {} of the nodes in one component",
        Propensity::HIGH,
        percent(MOST_NODES, 0)
    );
    [("rich-club", club), ("strong-communities", strong), ("small-world-propensity", propensity)]
}

/// Whether the edges within communities, which were found without the weights, are stronger than those between them.
pub fn strong_communities(lead: Option<Lead>) -> Trait {
    const NAME: &str = "probability that an edge within a community outweighs one between";
    let Some(Lead { probability, spread, z }) = lead else {
        return Trait::undefined(NAME, "edges between communities", "no edges run between communities");
    };
    let facts = format!(
        "among the best communities, clear or not, an edge within one outweighs an edge between two {} of the time",
        percent(probability, 0)
    );
    let tests =
        vec![(at_least(NAME, probability, SMALL_EFFECT, spread.max(0.005)), "little or no stronger"), beyond(z)];
    Trait::new(effect(NAME, probability, 0.5, spread), facts, tests)
}

/// Whether the nodes of high degree are joined more strongly, or else more often, than the null model has them.
pub fn rich_club(curve: &[Club], evidence: &Evidence, weighted: bool) -> Trait {
    let name = if weighted { "weighted rich-club coefficient" } else { "rich-club coefficient" };
    let judged = |club: &Club| {
        let (what, null) = if weighted { ("weight", "with shuffled weights") } else { ("edges", REWIRED) };
        let members = format!("the {} of degree above {}", counted(club.nodes, "node"), club.degree);
        let facts = format!("{members} share {:.2}x the {what} that they do {null}", club.ratio);
        let rich = at_least("coefficient over the null's", club.ratio, RICH, 0.02);
        let tests = vec![(rich, "hubs hardly favour each other"), beyond(club.z)];
        Trait::new(effect(name, club.observed, club.null_mean, club.spread), facts, tests)
    };
    let is_select = |club: &&Club| club.nodes * NODES_PER_MEMBER <= evidence.nodes && club.edges >= FEWEST_CLUB_EDGES;
    let clearest = curve.iter().filter(is_select).map(judged).max_by(|a, b| a.margin.total_cmp(&b.margin));
    clearest.unwrap_or_else(|| Trait::undefined(name, "clubs", "too few edges among the nodes of high degree"))
}

/// Whether the weighted network has nearly a lattice's clustering and a random graph's paths.
pub fn propensity(found: Option<Propensity>, evidence: &Evidence) -> Trait {
    const NAME: &str = "small-world propensity";
    let Some(Propensity { value, clustering_shortfall, distance_excess, .. }) = found else {
        return Trait::undefined(NAME, "lattices unlike a random graph", "too sparse or too dense to measure");
    };
    let facts = format!(
        "by the weights, a propensity of about {value:.2} (ΔC {clustering_shortfall:.2}, ΔL {distance_excess:.2})"
    );
    let fault = if clustering_shortfall > distance_excess { "too little clustering" } else { "paths too long" };
    let whole = at_least("share of nodes in the largest component", evidence.largest_component, MOST_NODES, 0.02);
    let tests = vec![(at_least(NAME, value, Propensity::HIGH, 0.03), fault), (whole, "in pieces")];
    // A random graph falls short in all of the clustering, and not at all in its paths.
    Trait::new(effect(NAME, value, 1.0 - 0.5f64.sqrt(), 0.0), facts, tests)
}

fn effect(name: &'static str, observed: f64, null_mean: f64, uncertainty: f64) -> Effect {
    Effect { name, observed: Some(observed), null_mean: Some(null_mean), size: observed - null_mean, uncertainty }
}

fn beyond(z: f64) -> Test<'static> {
    (at_least("z", z, SIGNIFICANT_Z, 0.5), "too close to the null model for a trait")
}
