//! The result of a fit.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::check::Candidate;
use super::explain::{Explanation, percent};
use crate::base::table::{Outcome, Table};
use crate::base::text::{listed_briefly, significant};
use crate::generate::Spec;
use crate::graph::Summary;
use crate::{Topology, row};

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
    /// Every model that was fitted: the least error first. A plausible pure model's error counts for 60%.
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
            match mixture.alternatives.len() {
                0 => writeln!(f, "As a mixture: {}.", mixture.text)?,
                others => writeln!(f, "{} mixtures come equally close. One: {}.", others + 1, mixture.text)?,
            }
            for part in &mixture.parts {
                let [share, low, high] = [part.share, part.interval[0], part.interval[1]].map(percent);
                writeln!(f, "  {:<9}{share:>5}  ({low} to {high})", part.part)?;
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
        self.notes.iter().try_for_each(|note| write!(f, "\nNote: {note}."))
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
