//! The mixture in words, beside what `identify` says.

use schemars::JsonSchema;
use serde::Serialize;

use super::intervals::{Blend, sum};
use super::part::Part;
use crate::Topology;
use crate::base::text::{self, grouped};
use crate::generate::Spec;
use crate::identify::Verdict;

/// What the fitted mixture says of the network.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Explanation {
    /// In a sentence.
    pub text: String,
    /// Where the largest component's edges go, the largest share first; last, absent parts that may be large.
    pub parts: Vec<Share>,
    /// Parts that cannot be told apart, if there are any whose sum is much surer than their own shares.
    pub together: Option<Together>,
    /// Mixtures of other parts that fit as well, in a sentence each.
    pub alternatives: Vec<String>,
    /// The type that `identify` finds closest.
    pub identified: Topology,
    /// Whether the mixture has that type's ingredient.
    pub agrees: bool,
    /// How they agree, or why not.
    pub agreement: String,
}

/// One part of a mixture.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Share {
    /// Where its edges go.
    pub part: Part,
    /// Its share of the edges.
    pub share: f64,
    /// A 95% interval, given that the network is such a mixture.
    pub interval: [f64; 2],
}

/// Parts of a mixture that can pass for one another.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Together {
    /// Which they are.
    pub parts: Vec<Part>,
    /// Their share of the edges.
    pub share: f64,
    /// A 95% interval for it.
    pub interval: [f64; 2],
}

impl Together {
    /// Their names, as a sum.
    pub fn name(&self) -> String {
        Vec::from_iter(self.parts.iter().map(|part| part.name())).join(" + ")
    }
}

// These only choose words, and are conventions of ours.

/// A smaller share is not worth a mention.
const LEAST: f64 = 5e-4;
/// A smaller share would round to 0% or misleadingly to 1%, so it gets a decimal.
const SMALL: f64 = 0.0095;
/// Nor is less nesting.
const NESTED: f64 = 0.1;
/// An absent part is listed if its interval reaches this share.
const POSSIBLY_LARGE: f64 = 0.1;
/// The share of edges that makes a type's ingredient: a ring lattice's, a random network's, a core's, that of
/// communities and teams together, and that of any other local edges.
const RING_SHARE: f64 = 0.8;
const RANDOM_SHARE: f64 = 0.75;
const CORE_SHARE: f64 = 0.2;
const GROUP_SHARE: f64 = 0.5;
const LOCAL_SHARE: f64 = 0.3;

pub fn percent(share: f64) -> String {
    text::percent(share, usize::from((LEAST..SMALL).contains(&share)))
}

fn by_share(shares: &[f64; 7]) -> Vec<Part> {
    let mut parts: Vec<_> = Part::ALL.into_iter().filter(|&part| shares[part as usize] >= LEAST).collect();
    parts.sort_by(|&a, &b| shares[b as usize].total_cmp(&shares[a as usize]));
    parts
}

/// From these excess spreads on, degrees are uneven, and heavy-tailed.
const UNEVEN: f64 = 0.25;
const HEAVY: f64 = 0.6;

/// How far the degrees spread beyond a random graph's, as a share of their mean.
fn excess_spread(spec: &Spec) -> f64 {
    let [first, second, degree] = ["spread", "second_spread", "degree"].map(|name| spec.get(name).unwrap_or(0.0));
    let spread = first.max(second);
    (spread * spread - 1.0 / degree).max(0.0).sqrt()
}

fn degrees(spec: &Spec) -> &'static str {
    match excess_spread(spec) {
        ..UNEVEN => "even degrees",
        ..HEAVY => "uneven degrees",
        _ => "heavy-tailed degrees",
    }
}

fn place(part: Part, spec: &Spec) -> String {
    let shown = |name: &str| grouped(spec.get(name).unwrap_or(0.0).round() as usize);
    match part {
        Part::Anywhere => match spec.get("cell_nesting").filter(|&share| share >= NESTED) {
            Some(share) => format!("anywhere ({} of these among neighbouring communities)", percent(share)),
            None => "anywhere".to_owned(),
        },
        Part::Ring => "along a ring".to_owned(),
        Part::Plane => "in a plane".to_owned(),
        Part::Communities if spec.get("cell_count").is_none() => "within communities".to_owned(),
        Part::Teams if spec.get("team_size").is_none() => "within teams".to_owned(),
        Part::Closure if spec.second_mode().is_some() => "closing squares".to_owned(),
        Part::Communities => format!("within {} communities", shown("cell_count")),
        Part::Core => "within or to a core".to_owned(),
        Part::Teams => format!("within teams of about {}", shown("team_size")),
        Part::Closure => "closing triangles".to_owned(),
    }
}

/// The mixture in words. The parts that are `together` share one clause.
fn sentence(spec: &Spec, shares: &[f64; 7], together: &[Part]) -> String {
    let alone = Part::ALL.into_iter().filter(|part| !together.contains(part)).map(|part| vec![part]);
    let mut groups: Vec<_> = alone.chain([together.to_vec()]).filter(|parts| sum(shares, parts) >= LEAST).collect();
    groups.sort_by(|a, b| sum(shares, b).total_cmp(&sum(shares, a)));
    let clause = |(index, mut parts): (usize, Vec<Part>)| {
        parts.sort_by(|&a, &b| shares[b as usize].total_cmp(&shares[a as usize]));
        let places = Vec::from_iter(parts.iter().map(|&part| place(part, spec))).join(" or ");
        format!("{}{} {places}", percent(sum(shares, &parts)), if index == 0 { " of edges" } else { "" })
    };
    let places: Vec<_> = groups.into_iter().enumerate().map(clause).collect();
    let apart = [("chains", "in chains"), ("islands", "in small components"), ("isolated", "isolated")];
    let apart = apart.iter().filter_map(|(name, words)| {
        Some(format!("; {} of nodes {words}", percent(spec.get(name).filter(|&share| share >= LEAST)?)))
    });
    format!("{}; {}{}", degrees(spec), places.join(", "), apart.collect::<String>())
}

/// Whether a mixture has what makes a type, and what that is.
fn ingredient(topology: Topology, spec: &Spec, shares: &[f64; 7]) -> (bool, &'static str) {
    let [anywhere, ring, plane, communities, core, teams, closure] = *shares;
    match topology {
        Topology::RingLattice => (ring >= RING_SHARE, "nearly all edges along a ring"),
        Topology::SmallWorld => (
            ring + plane + communities + teams + closure >= LOCAL_SHARE && anywhere + core > 0.0,
            "local edges with shortcuts",
        ),
        Topology::Random => {
            (anywhere >= RANDOM_SHARE && excess_spread(spec) < HEAVY, "most edges anywhere, without hubs")
        }
        Topology::ScaleFree => (excess_spread(spec) >= HEAVY, "heavy-tailed degrees"),
        Topology::CorePeriphery => (core >= CORE_SHARE, "a large share of edges at a core"),
        Topology::Cellular => (
            communities >= LOCAL_SHARE || communities + teams >= GROUP_SHARE,
            "a large share of edges within communities or teams",
        ),
        Topology::Spatial => (plane >= LOCAL_SHARE, "a large share of edges in a plane"),
    }
}

fn why_not(topology: Topology, blend: &Blend) -> String {
    if blend.alternatives.iter().any(|(spec, shares)| ingredient(topology, spec, shares).0) {
        return "another mixture, which comes as close, has that".to_owned();
    }
    if topology == Topology::CorePeriphery && excess_spread(&blend.spec) >= UNEVEN {
        return "its uneven degrees already make a dense core".to_owned();
    }
    let main = by_share(&blend.shares).first().map_or_else(String::new, |&part| place(part, &blend.spec));
    format!("edges {main} reproduce more of the statistics, while `identify` weighs each trait alone")
}

/// Explains a blend; `spec` is its model for the whole network.
pub fn explain(blend: &Blend, spec: &Spec, verdict: &Verdict) -> Explanation {
    let identified = verdict.closest;
    let (agrees, ingredient) = ingredient(identified, spec, &blend.shares);
    let agreement = match agrees {
        true if blend.alternatives.iter().any(|(spec, shares)| !self::ingredient(identified, spec, shares).0) => {
            format!(
                "This agrees with `identify` ({}): the mixture has {ingredient}, though another that comes as close does not.",
                identified.words()
            )
        }
        true => format!("This agrees with `identify` ({}): the mixture has {ingredient}.", identified.words()),
        false => format!(
            "`identify` says {}, but the mixture lacks {ingredient}: {}.",
            identified.words(),
            why_not(identified, blend)
        ),
    };
    let share = |part: Part| Share { part, share: blend.shares[part as usize], interval: blend.interval(&[part]) };
    let is_possible =
        |part: &Part| blend.shares[*part as usize] < LEAST && blend.interval(&[*part])[1] >= POSSIBLY_LARGE;
    let parts = by_share(&blend.shares).into_iter().chain(Part::ALL.into_iter().filter(is_possible));
    let together =
        |parts: Vec<Part>| Together { share: sum(&blend.shares, &parts), interval: blend.interval(&parts), parts };
    let confounded = blend.confounded();
    Explanation {
        text: sentence(spec, &blend.shares, confounded.as_deref().unwrap_or_default()),
        together: confounded.map(together),
        parts: parts.map(share).collect(),
        alternatives: blend.alternatives.iter().map(|(spec, shares)| sentence(spec, shares, &[])).collect(),
        identified,
        agrees,
        agreement,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sentence_and_the_agreement_call_the_same_degrees_heavy_tailed() {
        for tenths in 0..20 {
            let spec = Spec::new("mixture").with("degree", 8.0).with("spread", f64::from(tenths) / 10.0 + 0.05);
            let (agrees, words) = ingredient(Topology::ScaleFree, &spec, &[0.0; 7]);
            assert_eq!(agrees, degrees(&spec) == words, "{spec}");
        }
    }

    #[test]
    fn the_sentence_puts_the_largest_share_first_and_never_rounds_one_to_zero() {
        let spec = Spec::new("mixture").with("degree", 8.0).with("cell_count", 12.0).with("isolated", 0.25);
        assert_eq!(
            sentence(&spec, &[0.004, 0.0001, 0.0, 0.9959, 0.0, 0.0, 0.0], &[]),
            "even degrees; 100% of edges within 12 communities, 0.4% anywhere; 25% of nodes isolated"
        );
    }

    #[test]
    fn parts_that_cannot_be_told_apart_share_a_clause() {
        let spec = Spec::new("mixture").with("degree", 8.0);
        assert_eq!(
            sentence(&spec, &[0.4, 0.25, 0.35, 0.0, 0.0, 0.0, 0.0], &[Part::Ring, Part::Plane, Part::Communities]),
            "even degrees; 60% of edges in a plane or along a ring or within communities, 40% anywhere"
        );
    }
}
