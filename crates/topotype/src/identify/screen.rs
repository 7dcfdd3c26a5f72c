//! A verdict as people read it.

use std::cmp::Ordering;
use std::fmt;

use super::caveat::Caveat;
use super::directed::Directed;
use super::headline::by_probability;
use super::nulls::NullKind;
use super::traits::Trait;
use super::verdict::Verdict;
use crate::base::text::{counted, grouped, significant, wrapped};
use crate::glossary::footnotes;
use crate::{Topology, option};

/// The most attributes that the text names; JSON and the report have all.
const ATTRIBUTES_SHOWN: usize = 5;

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let robustness = self.robustness.as_ref().map(|found| format!("\n\n{found}")).unwrap_or_default();
        if let Some(nodes) = self.node_table() {
            return write!(f, "{}\n\n{nodes}{robustness}", self.headline);
        }
        let evidence = fmt::from_fn(|f| self.write_evidence(f)).to_string();
        write!(f, "{}\n\n{}\n\n", self.what_was_analysed(), self.headline)?;
        write!(f, "{}\n\n{evidence}{robustness}{}", wrapped(&self.meaning(), 0), footnotes(&evidence))
    }
}

impl Verdict {
    fn write_evidence(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest = self.further_traits.keys().map(|name| name.len() + 2).fold(16, usize::max);
        for (place, (name, judged)) in self.every_trait().enumerate() {
            let (gap, width) = match place.cmp(&Topology::ALL.len()) {
                Ordering::Less => ("", 16),
                Ordering::Equal => ("\n", widest),
                Ordering::Greater => ("", widest),
            };
            let answer = if judged.present { "yes" } else { "no" };
            let doubt = if judged.close_call { " (a close call)" } else { "" };
            writeln!(f, "{gap}  {name:<width$}{answer:<5}{}{doubt}", judged.sentence)?;
        }
        writeln!(f)?;
        for (name, text) in self.figures() {
            writeln!(f, "  {name:<16}{text}")?;
        }
        write!(f, "  {:<16}{}", "null model", self.what_the_nulls_are())
    }

    /// Each trait after its name in words: the [`ranked`](Self::ranked) types, and then any further ones.
    pub fn every_trait(&self) -> impl Iterator<Item = (&'static str, &Trait)> {
        let types = self.ranked().map(|topology| (topology.words(), &self.traits[&topology]));
        types.into_iter().chain(self.further_traits.iter().map(|(&name, judged)| (name, judged)))
    }

    /// The types: those whose traits are present first, and otherwise the likeliest.
    pub fn ranked(&self) -> [Topology; Topology::ALL.len()] {
        let mut order = by_probability(&self.probabilities);
        order.sort_by_key(|&topology| !self.has(topology));
        order
    }

    /// The network's size, and what was left out of it.
    pub fn what_was_analysed(&self) -> String {
        let (evidence, isolated) = (&self.evidence, self.analysis.isolated);
        let mut line = format!("{}, ", self.graph);
        if let Some(cut) = &self.cut {
            line = format!("{}; its {} strongest edges are analysed: ", self.graph, grouped(cut.edges));
        }
        line += &match evidence.components + isolated {
            1 => "connected".to_owned(),
            components => counted(components, "component"),
        };
        if self.graph.directed && self.cut.is_none() {
            line += &format!("; for the types, analysed as {}", counted(evidence.edges, "undirected edge"));
        }
        if isolated > 0 {
            line += &format!("; {} left out", counted(isolated, "isolated node"));
        }
        if evidence.components > 1 {
            line += "; distances are within components";
        }
        line
    }

    /// What the null samples are.
    pub fn what_the_nulls_are(&self) -> String {
        let (samples, marked) = (self.analysis.samples, self.analysis.marked.unwrap_or(0));
        let rewirings = format!("{} that keep the degrees and stay as connected", counted(samples, "rewiring"));
        match self.analysis.null {
            NullKind::Rewiring if self.cut.as_ref().is_some_and(|cut| cut.pattern.is_some()) => {
                format!("the weights shuffled among all pairs; for the strongest edges, {rewirings}")
            }
            NullKind::Rewiring => format!("{rewirings}; for hubs and the core, random graphs of this size"),
            NullKind::TwoMode => {
                let sides = [marked, self.evidence.nodes - marked].map(grouped).join(" and ");
                format!("{rewirings}, and random graphs, all two-mode with sides of {sides} nodes")
            }
            NullKind::Masked => {
                format!("{rewirings}, and random graphs, all seen from {}", counted(marked, "observed node"))
            }
            NullKind::Series => {
                format!("{rewirings}; for significance, the same series made independent, cut at the same threshold")
            }
            NullKind::Correlation => {
                format!("{rewirings}; for significance, correlated noise cut at the same threshold")
            }
        }
    }

    /// The figures that papers cite, and the options that would settle what they leave open.
    pub fn figures(&self) -> Vec<(&'static str, String)> {
        let mut lines = Vec::new();
        for sigmas in self.sigma.chunk_by(|a, b| a.null == b.null) {
            let values = sigmas.iter().filter_map(|sigma| {
                sigma.value.map(|value| format!("{} by {}", significant(value, 2), sigma.clustering))
            });
            let values = values.collect::<Vec<_>>().join(", ");
            if !values.is_empty() {
                lines.push(("sigma", format!("{values}; the null keeps the {}", sigmas[0].null)));
            }
        }
        lines.extend(
            self.omega.map(|omega| ("omega", format!("{omega:.2}, from -1 for a lattice to 1 for a random graph"))),
        );
        let stability = &self.evidence.stability;
        let agreement = format!("{:.2}, against {:.2} when rewired", stability.observed, stability.null_mean);
        lines.push(("communities", format!("the agreement of {} searches is {agreement}", self.analysis.runs)));
        if let Some(law) = self.tail.filter(|_| self.has(Topology::ScaleFree) || self.power_law.is_some()) {
            let (exponent, error, nodes) = (law.exponent, law.standard_error, counted(law.tail_nodes, "node"));
            let fitted = format!("exponent {exponent:.2} ± {error:.2} from degree {} up ({nodes})", law.cutoff);
            lines.push(("tail", fitted));
            let untested = || format!("not tested; that needs the full verdict ({})", option("full"));
            lines.push(("power law", self.power_law.as_ref().map_or_else(untested, ToString::to_string)));
        }
        lines.extend(self.directed.iter().flat_map(Directed::figures));
        lines.extend(self.blocks.iter().map(|found| ("block model", found.clone())));
        lines.extend(self.attributes.iter().take(ATTRIBUTES_SHOWN).map(|one| ("attribute", one.to_string())));
        lines.extend(self.weights_unused.iter().map(|reason| ("weights", format!("not used: {reason}"))));
        if self.caveats.contains(&Caveat::PartlyObserved) {
            lines.push((
                "observed",
                format!("if only some nodes' edges were recorded, name them with {}", option("observed")),
            ));
        }
        lines
    }
}
