//! The first line of a verdict, and the doubts that it must own to.

use std::collections::BTreeMap;

use super::caveat::Caveat;
use super::closest::{FEWEST_NODES, HIGHEST_DENSITY, is_mixture};
use super::evidence::Evidence;
use super::nulls::NullKind;
use super::traits::{FEWEST_CYCLES, Trait, departures};
use crate::Topology::{self, CorePeriphery, ScaleFree};
use crate::base::text::{counted, listed, probability, sentence};

/// The closest type is a close call unless it is this many times as likely as the next.
const CLEAR_LEAD: f64 = 3.0;
/// The nodes that touch every edge may be the only observed ones if they are at most this share of all nodes, and
/// this share of what the rewirings need: uneven degrees alone make them few.
const COVER_OF_NODES: f64 = 0.4;
const COVER_OF_REWIRED: f64 = 2.0 / 3.0;
/// Partial observation does not explain a hub with this many times the edges of the mean node among those.
const TRUE_HUB: f64 = 20.0;

/// The types, the likeliest first.
pub fn by_probability(probabilities: &BTreeMap<Topology, f64>) -> [Topology; Topology::ALL.len()] {
    let mut ranking = Topology::ALL;
    ranking.sort_by(|a, b| probabilities[b].total_cmp(&probabilities[a]));
    ranking
}

/// The traits and probabilities that follow from some evidence.
pub struct Judgement {
    pub traits: BTreeMap<Topology, Trait>,
    pub probabilities: BTreeMap<Topology, f64>,
    /// The types, from the likeliest down.
    pub ranking: [Topology; Topology::ALL.len()],
}

impl Judgement {
    pub fn of(evidence: &Evidence) -> Self {
        Self::with_traits(evidence, super::traits::judge(evidence))
    }

    pub fn with_traits(evidence: &Evidence, traits: BTreeMap<Topology, Trait>) -> Self {
        let probabilities = super::closest::probabilities(evidence, &traits);
        Self { traits, ranking: by_probability(&probabilities), probabilities }
    }

    fn has_any(&self, topologies: &[Topology]) -> bool {
        topologies.iter().any(|topology| self.traits[topology].present)
    }

    /// `nodes` counts the isolated ones too.
    pub fn caveats(&self, evidence: &Evidence, null: NullKind, nodes: usize) -> Vec<Caveat> {
        let [closest, next, ..] = self.ranking;
        let centralised = self.has_any(&[ScaleFree, CorePeriphery]);
        let looks_centralised = centralised || [ScaleFree, CorePeriphery].contains(&closest);
        let no_trait = !self.has_any(&Topology::ALL);
        let departures = departures(evidence);
        let like_noise = !departures.is_empty() && departures.iter().all(|departure| departure.within_noise);
        let caveats = [
            (Caveat::TooSmall, evidence.nodes < FEWEST_NODES),
            (Caveat::TooDense, evidence.density > HIGHEST_DENSITY),
            (Caveat::CloseCall, self.probabilities[&closest] < CLEAR_LEAD * self.probabilities[&next]),
            (Caveat::Mixture, is_mixture(Topology::ALL.map(|topology| self.traits[&topology].present))),
            (Caveat::Tree, evidence.cycles() == 0),
            (
                Caveat::PartlyObserved,
                null == NullKind::Rewiring && looks_centralised && could_be_masked(evidence, nodes),
            ),
            (Caveat::NoTrait, no_trait),
            (Caveat::FewCycles, no_trait && (1..FEWEST_CYCLES).contains(&evidence.cycles())),
            (Caveat::WithinNoise, no_trait && like_noise),
        ];
        caveats.into_iter().filter_map(|(caveat, holds)| holds.then_some(caveat)).collect()
    }

    pub fn headline(&self, evidence: &Evidence, caveats: &[Caveat]) -> String {
        let [closest, next, ..] = self.ranking;
        let present = self.ranking.into_iter().filter(|topology| self.traits[topology].present);
        let traits = match present.map(as_trait).collect::<Vec<_>>().as_slice() {
            [] => what_was_shown(evidence, caveats),
            [first, others @ ..] if !others.is_empty() => format!("{first}, and also {}", listed(others)),
            only => only.concat(),
        };
        let opening = caveats.iter().find_map(|caveat| match caveat {
            Caveat::TooSmall => Some("Too small to tell: "),
            Caveat::TooDense => Some("Too dense to tell: "),
            Caveat::Mixture => Some("A mixture that no pure type describes: "),
            Caveat::Tree if evidence.components == 1 => Some("A tree, which no pure type describes: "),
            Caveat::Tree => Some("A forest, which no pure type describes: "),
            Caveat::NoTrait => Some("No type is shown: "),
            Caveat::CloseCall
            | Caveat::PartlyObserved
            | Caveat::FewCycles
            | Caveat::WithinNoise
            | Caveat::FromWeights => None,
        });
        let mut line = sentence(&format!("{}{traits}", opening.unwrap_or_default()));
        if caveats.contains(&Caveat::FromWeights) {
            line.insert_str(0, "Typed by its weights, as the edges alone say too little. ");
        }
        let odds =
            |topology: Topology| format!("{} ({})", topology.words(), probability(self.probabilities[&topology]));
        let doubt = if caveats.contains(&Caveat::NoTrait) { ", as a guess" } else { "" };
        line += &match caveats.contains(&Caveat::CloseCall) {
            true => format!(" Closest pure type{doubt}: a close call between {} and {}.", odds(closest), odds(next)),
            false => format!(" Closest pure type{doubt}: {}.", odds(closest)),
        };
        if caveats.contains(&Caveat::PartlyObserved) {
            line += &format!(
                " A second reading: every edge touches one of {}, perhaps the only ones observed.",
                counted(evidence.cover.observed as usize, "node")
            );
        }
        line
    }
}

/// What can be said of a network that has no trait.
fn what_was_shown(evidence: &Evidence, caveats: &[Caveat]) -> String {
    let unusual = listed(departures(evidence).iter().map(|departure| departure.name));
    if caveats.contains(&Caveat::WithinNoise) {
        format!("it differs from a random network in its {unusual}, but so does correlated noise")
    } else if !unusual.is_empty() {
        format!("it differs from a random network in its {unusual}, but meets no type's rule")
    } else if caveats.contains(&Caveat::FewCycles) {
        format!("with only {}, it cannot be told from a random network", counted(evidence.cycles(), "cycle"))
    } else {
        "no trait is clear".to_owned()
    }
}

/// Whether recording the edges of only a few of the `nodes` would explain the look of the network.
fn could_be_masked(evidence: &Evidence, nodes: usize) -> bool {
    let (cover, [.., top_degree]) = (&evidence.cover, evidence.degrees);
    cover.observed <= (COVER_OF_NODES * nodes as f64).min(COVER_OF_REWIRED * cover.null_mean)
        && top_degree as f64 <= TRUE_HUB * evidence.edges as f64 / cover.observed
}

fn as_trait(topology: Topology) -> &'static str {
    match topology {
        Topology::RingLattice => "a ring lattice",
        Topology::SmallWorld => "a small world",
        Topology::ScaleFree => "scale free (heavy-tailed)",
        other => other.words(),
    }
}
