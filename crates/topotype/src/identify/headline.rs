//! The first line of a verdict, and the doubts that it must own to.

use std::collections::BTreeMap;

use super::closest::{FEWEST_NODES, HIGHEST_DENSITY};
use super::evidence::Evidence;
use super::traits::Trait;
use super::verdict::{Caveat, Null};
use crate::Topology::{self, Cellular, CorePeriphery, Random, ScaleFree, SmallWorld, Spatial};
use crate::base::text::counted;

/// The closest type is a close call unless it is this many times as likely as the next.
const CLEAR_LEAD: f64 = 3.0;
/// A cover is suspicious below this share of the nodes, and this share of chance's cover.
const SMALL_COVER: [f64; 2] = [0.4, 0.6];

/// The traits and probabilities that follow from some evidence.
pub struct Reading {
    pub traits: BTreeMap<Topology, Trait>,
    pub probabilities: BTreeMap<Topology, f64>,
    /// The types, from the likeliest down.
    pub ranking: [Topology; Topology::ALL.len()],
}

impl Reading {
    pub fn of(evidence: &Evidence) -> Self {
        let traits = super::traits::judge(evidence);
        let probabilities = super::closest::probabilities(evidence, &traits);
        let mut ranking = Topology::ALL;
        ranking.sort_by(|a, b| probabilities[b].total_cmp(&probabilities[a]));
        Self { traits, probabilities, ranking }
    }

    fn has_any(&self, topologies: &[Topology]) -> bool {
        topologies.iter().any(|topology| self.traits[topology].present)
    }

    /// `nodes` counts the isolated ones too.
    pub fn caveats(&self, evidence: &Evidence, null: Null, nodes: usize) -> Vec<Caveat> {
        let [closest, next, ..] = self.ranking;
        let centralised = self.has_any(&[ScaleFree, CorePeriphery]);
        let cover = &evidence.cover;
        let small_cover = cover.observed <= (SMALL_COVER[0] * nodes as f64).min(SMALL_COVER[1] * cover.chance);
        let suspicious = small_cover && (centralised || [ScaleFree, CorePeriphery].contains(&closest));
        let caveats = [
            (Caveat::TooSmall, evidence.nodes < FEWEST_NODES),
            (Caveat::TooDense, evidence.density > HIGHEST_DENSITY),
            (Caveat::CloseCall, self.probabilities[&closest] < CLEAR_LEAD * self.probabilities[&next]),
            (Caveat::Mixture, centralised && self.has_any(&[Cellular, SmallWorld, Spatial])),
            (Caveat::Tree, evidence.cycles() == 0),
            (Caveat::PartlyObserved, suspicious && null == Null::Rewiring),
        ];
        caveats.into_iter().filter_map(|(caveat, holds)| holds.then_some(caveat)).collect()
    }

    pub fn headline(&self, evidence: &Evidence, caveats: &[Caveat]) -> String {
        let [closest, next, ..] = self.ranking;
        let present = self.ranking.into_iter().filter(|topology| self.traits[topology].present);
        let traits = match present.map(as_trait).collect::<Vec<_>>().as_slice() {
            _ if self.traits[&Random].present && closest != Random => "no trait is clear".to_owned(),
            [first, second] => format!("{first}, and also {second}"),
            [first, middle @ .., last] => format!("{first}, and also {} and {last}", middle.join(", ")),
            only => only.concat(),
        };
        let opening = caveats.iter().find_map(|caveat| match caveat {
            Caveat::TooSmall => Some("Too small to tell: "),
            Caveat::TooDense => Some("Too dense to tell: "),
            Caveat::Mixture => Some("A mixture that no pure type describes: "),
            Caveat::Tree if evidence.components == 1 => Some("A tree, which no pure type describes: "),
            Caveat::Tree => Some("A forest, which no pure type describes: "),
            Caveat::CloseCall | Caveat::PartlyObserved => None,
        });
        let mut line = format!("{}{traits}. ", opening.unwrap_or_default());
        line[..1].make_ascii_uppercase();
        let odds = |topology: Topology| format!("{} ({:.0}%)", topology.words(), 100.0 * self.probabilities[&topology]);
        line += &match caveats.contains(&Caveat::CloseCall) {
            true => format!("Closest pure type: a close call between {} and {}.", odds(closest), odds(next)),
            false => format!("Closest pure type: {}.", odds(closest)),
        };
        if caveats.contains(&Caveat::PartlyObserved) {
            line += &format!(
                " A second reading: every tie has an end among just {}, as it would if only those were observed. If so, name \
                 them with `--observed`.",
                counted(evidence.cover.observed as usize, "node")
            );
        }
        line
    }
}

fn as_trait(topology: Topology) -> &'static str {
    match topology {
        Topology::RingLattice => "a ring lattice",
        Topology::SmallWorld => "a small world",
        Topology::ScaleFree => "heavy-tailed",
        other => other.words(),
    }
}
