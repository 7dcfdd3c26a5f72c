//! The result of a fit.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::check::Candidate;
use super::explain::{Explanation, percent};
use crate::base::table::{Outcome, Table};
use crate::base::text::{counted, listed_briefly, significant};
use crate::generate::{ArcPattern, Spec, WeightPattern};
use crate::glossary::footnotes;
use crate::graph::Summary;
use crate::{Graph, Topology, row};

/// The models fitted to a network.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Fit {
    /// The network.
    pub graph: Summary,
    /// The verdict in a line.
    pub headline: String,
    /// The best model: the one that a model file holds.
    pub best: Spec,
    /// What its samples keep of the network, in a sentence each.
    pub look_alikes: Vec<String>,
    /// Every model that was fitted: the least error first. A plausible pure model's error counts for 60%. For a
    /// two-mode network the mixture is first.
    pub models: Vec<Candidate>,
    /// The types that no model represents at this size and density.
    pub unmatched: Vec<Topology>,
    /// What the mixture says, if it was fitted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mixture: Option<Explanation>,
    /// What the fit leaves out of account.
    pub notes: Vec<&'static str>,
    /// The seed.
    pub seed: u64,
}

/// The verdict on ranked models.
pub fn headline(models: &[Candidate], alone: bool) -> String {
    let name = &models[0].spec.model;
    let fitting: Vec<_> =
        models.iter().filter(|one| one.plausible).filter_map(|one| one.topology).map(Topology::words).collect();
    match (alone, models.iter().any(|one| one.plausible)) {
        (true, true) => format!("It could have come from {name}."),
        (true, false) => format!("It is unlikely to have come from {name}."),
        _ if !fitting.is_empty() => format!("It could be purely {}. Best model: {name}.", fitting.join(", or ")),
        (false, true) => format!("No pure type fits, but the mixture does. Best model: {name}."),
        (false, false) => format!("No pure type fits, nor does the mixture in every detail. Best model: {name}."),
    }
}

/// What the samples of the best model keep, beyond its parameters.
pub fn look_alikes(best: &Spec) -> Vec<String> {
    let steered = format!("are steered to {} of the network", counted(best.targets.len(), "statistic"));
    let modes = |share| format!("have two modes, with {} of the nodes in the second", percent(share));
    let direction = |arcs: ArcPattern| {
        format!(
            "are directed, with {} of arcs returned and a trophic incoherence of {:.2}",
            percent(arcs.reciprocity),
            arcs.incoherence
        )
    };
    let weights = |weights: &WeightPattern| {
        format!(
            "have weights with a mean of {}, which correlate with degree ({:.2}), with lying within a community ({:.2}) \
             and with shared neighbours ({:.2})",
            significant(weights.mean, 3),
            weights.by_degree,
            weights.by_community,
            weights.by_overlap
        )
    };
    let kept = [
        (!best.targets.is_empty()).then_some(steered),
        best.second_mode().map(modes),
        best.direction.map(direction),
        best.weights.as_ref().map(weights),
    ];
    kept.into_iter().flatten().map(|what| format!("Look-alikes {what}.")).collect()
}

/// What the fit leaves out of account.
pub fn notes(graph: &Graph, best: &Spec, is_to_be_steered: bool) -> Vec<&'static str> {
    let notes = [
        (
            graph.is_directed() || graph.is_weighted(),
            "errors and tests are of the edges alone, without direction or weights",
        ),
        (
            graph.sides().is_some() && best.second_mode().is_none(),
            "the network has two modes, which this model does not keep apart",
        ),
        (is_to_be_steered && best.targets.is_empty(), "the network is too large for look-alikes to be steered"),
    ];
    notes.into_iter().filter(|&(applies, _)| applies).map(|(_, note)| note).collect()
}

impl Outcome for Fit {
    fn omissions(&self) -> Vec<String> {
        self.graph.omissions()
    }

    fn table(&self) -> Table {
        let row = |one: &Candidate| {
            let (kind, whole) = (one.topology.map(Topology::name), one.spec.to_string());
            let parameters = whole.split_once(' ').map(|(_, parameters)| parameters);
            row![one.spec.model.as_str(), kind, one.error, one.plausible, one.p, one.misses.join("; "), parameters]
        };
        Table::new(["model", "type", "error", "plausible", "p", "misses", "parameters"], self.models.iter().map(row))
    }
}

impl fmt::Display for Fit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n\n{}\n", self.graph, self.headline)?;
        if let Some(mixture) = &self.mixture {
            writeln!(f, "As a mixture: {}.", mixture.text)?;
            let parts = mixture.parts.iter().map(|part| (part.part.to_string(), part.share, part.interval));
            let rows: Vec<_> =
                parts.chain(mixture.together.iter().map(|all| (all.name(), all.share, all.interval))).collect();
            let width = rows.iter().map(|(name, ..)| name.len()).max().unwrap_or(0);
            for (name, share, [low, high]) in rows {
                let [share, low, high] = [share, low, high].map(percent);
                writeln!(f, "  {name:<width$} {share:>5}  ({low} to {high})")?;
            }
            mixture.alternatives.iter().try_for_each(|other| writeln!(f, "As close: {other}."))?;
            writeln!(f, "{}\n", mixture.agreement)?;
        }
        let row = |one: &Candidate| {
            let p = one.p.map_or_else(|| "far off".to_owned(), |p| format!("p = {}", significant(p, 2)));
            let verdict = format!("{} ({p})", if one.plausible { "yes" } else { "no" });
            row![
                one.spec.model.as_str(),
                format!("{:>5.1}%", 100.0 * one.error),
                verdict,
                listed_briefly(&one.misses, 3)
            ]
        };
        writeln!(f, "{}", Table::new(["model", " error", "plausible", "misses"], self.models.iter().map(row)))?;
        if !self.unmatched.is_empty() {
            let types: Vec<_> = self.unmatched.iter().map(|topology| topology.words()).collect();
            writeln!(f, "At this size and density no model is {}.", types.join(", or "))?;
        }
        f.write_str("\nEstimates:")?;
        self.models.iter().try_for_each(|one| write!(f, "\n  {}", one.spec))?;
        if !self.look_alikes.is_empty() {
            write!(f, "\n\n{}", self.look_alikes.join("\n"))?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "\nNote: {note}."))?;
        let mixture = self.mixture.as_ref().map_or("", |mixture| &mixture.text);
        f.write_str(&footnotes(&format!("{mixture} {}", self.look_alikes.join(" "))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn candidate(model: &str, topology: Option<Topology>, plausible: bool) -> Candidate {
        let (spec, misses, statistics) = (Spec::new(model), Vec::new(), Vec::new());
        Candidate { topology, spec, error: 0.0, plausible, p: None, samples: 0, misses, statistics }
    }

    #[test]
    fn the_headline_claims_only_what_is_plausible() {
        let of = |mixture, grid| {
            headline(&[candidate("mixture", None, mixture), candidate("grid", Some(Topology::Spatial), grid)], false)
        };
        assert_eq!(of(true, true), "It could be purely spatial. Best model: mixture.");
        assert!(of(true, false).starts_with("No pure type fits, but the mixture does"));
        assert!(of(false, false).starts_with("No pure type fits, nor does the mixture"));
        assert_eq!(headline(&[candidate("grid", None, false)], true), "It is unlikely to have come from grid.");
    }
}
