//! What a walk found.

use std::fmt;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{Agent, Estimates};
use crate::base::table::{Cell, Outcome, Table};
use crate::base::text::{self, counted, grouped, printable};
use crate::base::topology::PerType;
use crate::glossary::meaning_of;
use crate::graph::{Node, Summary};
use crate::{Graph, Topology, message, row};

/// From these probabilities on, a verdict says "most likely" and "perhaps": a convention of ours.
const LIKELY: f64 = 0.8;
const PERHAPS: f64 = 0.6;

/// A probability for each of some types, in the order of [`Topology::ALL`]. They sum to 1.
#[derive(Clone, Debug, PartialEq, JsonSchema)]
#[schemars(with = "std::collections::BTreeMap<String, f64>")]
pub struct Probabilities(Vec<(Topology, f64)>);

impl Probabilities {
    /// The positive `weights` of the types in `among`, as shares of their sum.
    pub(super) fn among(weights: &PerType, among: &[Topology]) -> Self {
        let kept = Topology::ALL.into_iter().zip(*weights).filter(|(topology, _)| among.contains(topology));
        let total: f64 = kept.clone().map(|(_, weight)| weight).sum();
        Self(kept.map(|(topology, weight)| (topology, weight / total)).collect())
    }

    /// Each type with its probability.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Topology, f64)> + Clone {
        self.0.iter().copied()
    }

    /// A type's probability; 0 if it was not among the choices.
    pub fn of(&self, topology: Topology) -> f64 {
        self.iter().find(|&(known, _)| known == topology).map_or(0.0, |(_, probability)| probability)
    }

    /// The most probable type, with its probability; the first, in a tie.
    pub fn closest(&self) -> (Topology, f64) {
        self.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1)).expect("a type to choose")
    }
}

impl Serialize for Probabilities {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// Why a walk stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    /// It made as many queries as it may.
    Budget,
    /// A type became as probable as was asked.
    Confidence,
    /// It asked about every node that it can reach.
    Exhausted,
    /// The source failed.
    Failed,
    /// The job was cancelled, as by Ctrl-C.
    Interrupted,
}

/// One query, and the verdict after it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Query {
    /// The id of the node that was asked about.
    pub node: String,
    /// That node's number in [`Walk::seen`].
    #[serde(skip)]
    pub number: Node,
    /// How many neighbours it has.
    pub degree: usize,
    /// The probabilities after this answer.
    pub probabilities: Probabilities,
}

/// The result of a walk.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Walk {
    /// The network that was walked, if it is in memory; else the part of it that was seen.
    pub graph: Summary,
    /// The most probable type.
    pub closest: Topology,
    /// Each type's probability.
    pub probabilities: Probabilities,
    /// Estimates for the component that the walk started in. The paper's agent makes none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimates: Option<Estimates>,
    /// What this walk cannot tell.
    pub caveats: Vec<String>,
    /// Why it stopped.
    pub stopped: Stop,
    /// How the source failed, if it did. The rest is then the verdict so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
    /// How many nodes were asked about.
    pub queries: usize,
    /// How many of the answers came from the log.
    pub replayed: usize,
    /// Who walked.
    pub agent: Agent,
    /// The most queries that were allowed.
    pub budget: usize,
    /// The probability at which it was to stop.
    pub confidence: Option<f64>,
    /// The seed.
    pub seed: u64,
    /// Every node that was named, labelled with its id, and every edge that was seen. Node 0 is the start.
    #[serde(serialize_with = "summarised")]
    #[schemars(with = "crate::graph::Summary")]
    pub seen: Graph,
    /// Each query, in order.
    pub history: Vec<Query>,
}

fn summarised<S: Serializer>(graph: &Graph, serializer: S) -> Result<S::Ok, S::Error> {
    graph.summary().serialize(serializer)
}

impl Walk {
    /// The verdict in a sentence.
    pub fn verdict(&self) -> String {
        let (closest, probability) = self.probabilities.closest();
        let opening = match probability {
            LIKELY.. => "Most likely",
            PERHAPS.. => "Perhaps",
            _ => "Undecided; closest is",
        };
        let queries = if self.queries == 1 { "1 query".into() } else { format!("{} queries", grouped(self.queries)) };
        format!("{opening} {} ({}), after {queries}.", closest.words(), text::probability(probability))
    }

    /// What the network would be like, and then how far to trust that.
    pub fn meaning(&self) -> String {
        let closest = self.probabilities.closest().0.words();
        format!(
            "In a network of the {closest} type, {}. This rests only on the part that the walk saw, and is called \
             likely from {}, and undecided under {}.",
            meaning_of(closest),
            text::percent(LIKELY, 0),
            text::percent(PERHAPS, 0)
        )
    }

    /// Why the walk was cut short, if it was. A source's failure comes with the verdict so far.
    pub fn error(&self) -> Option<crate::Error> {
        if self.stopped == Stop::Interrupted {
            return Some(crate::Error::Cancelled);
        }
        let failure = self.failure.as_ref()?;
        Some(crate::Error::Failed(message!("{failure}. The verdict so far: {}", self.verdict())))
    }
}

impl fmt::Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = match self.stopped {
            Stop::Budget => "stopped at the budget",
            Stop::Confidence => "stopped when confident",
            Stop::Exhausted => "no node is left to ask about",
            Stop::Failed => "stopped when the source failed",
            Stop::Interrupted => "interrupted",
        };
        if self.graph.used.is_some_and(|used| !used.phrases().is_empty()) {
            writeln!(f, "{}", self.graph)?;
        }
        write!(f, "Saw {} from node {}; {why}", self.seen.summary(), printable(&self.seen.label(0)))?;
        if self.replayed > 0 {
            write!(f, "; {} came from the log", counted(self.replayed, "answer"))?;
        }
        write!(f, "\n\n{}\n{}\n", self.verdict(), text::wrapped(&self.meaning(), 0))?;
        let mut ranked: Vec<_> = self.probabilities.iter().collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        for (topology, probability) in ranked {
            write!(f, "\n  {:<14}  {:>8}", topology.words(), text::probability(probability))?;
        }
        if let Some(estimates) = &self.estimates {
            write!(f, "\n\nEstimates for the start's component, with 95% intervals:\n")?;
            for (name, estimate) in estimates.named() {
                write!(f, "\n  {:<18}  {estimate}", name.replace('_', " "))?;
            }
        }
        let gaps = std::iter::once("\n\n").chain(std::iter::repeat("\n"));
        gaps.zip(&self.caveats).try_for_each(|(gap, caveat)| write!(f, "{gap}{caveat}"))
    }
}

/// One row for each query, with the probabilities after it.
impl Outcome for Walk {
    fn omissions(&self) -> Vec<String> {
        self.graph.omissions()
    }

    fn table(&self) -> Table {
        let types = self.probabilities.iter().map(|(topology, _)| topology.name());
        let rows = (1usize..).zip(&self.history).map(|(count, query)| {
            let mut row = row![count, query.node.as_str(), query.degree, query.probabilities.closest().0.name()];
            row.extend(query.probabilities.iter().map(|(_, probability)| Cell::from(probability)));
            row
        });
        Table::new(["query", "node", "degree", "closest"].into_iter().chain(types), rows)
    }
}
