//! How a verdict fares when edges and nodes are missed, or false edges are recorded.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::Options;
use super::damage::{Damage, Fault};
use super::evidence::{Effort, gather};
use super::headline::Judgement;
use super::nulls::Nulls;
use super::subject::Subject;
use crate::base::random::{derive, stream};
use crate::base::stats::ratio;
use crate::base::table::{Cell, Table};
use crate::{Context, Result, Topology, row};

/// Above this many edges, the trials take turns and share the threads within each, to bound the memory.
const LARGE: usize = 200_000;

/// Verdicts on damaged copies of a network.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Robustness {
    /// How many copies were judged for each fault and rate.
    pub repeats: usize,
    /// The outcome for each fault and rate, the rates ascending.
    pub steps: Vec<Step>,
    /// Each trait that changes under a fault, and the closest type if that does.
    pub flips: Vec<Flip>,
}

/// The verdicts for one fault and rate.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Step {
    /// What went wrong.
    pub fault: Fault,
    /// How often.
    pub rate: f64,
    /// The share of copies closest to each type.
    pub closest: BTreeMap<Topology, f64>,
    /// The share of copies with each trait.
    pub traits: BTreeMap<Topology, f64>,
}

/// The lowest rate of a fault at which most copies differ from the network.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Flip {
    /// What went wrong.
    pub fault: Fault,
    /// How often.
    pub rate: f64,
    /// What happens to `topology`.
    pub change: Change,
    /// The trait that is lost or gained, or the type that most often takes over as the closest.
    #[serde(rename = "type")]
    pub topology: Topology,
}

/// A way in which a verdict changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// The trait is no longer present.
    Lost,
    /// The trait appears.
    Gained,
    /// The type becomes the closest.
    Closest,
}

impl Robustness {
    pub(super) fn of(
        subject: &Subject,
        intact: &Judgement,
        options: &Options,
        seed: u64,
        context: &Context,
    ) -> Result<Self> {
        let (mut rates, repeats) = (options.rates.clone(), options.repeats);
        rates.sort_by(f64::total_cmp);
        rates.dedup();
        let damages: Vec<_> =
            Fault::ALL.iter().flat_map(|&fault| rates.iter().map(move |&rate| Damage { fault, rate })).collect();
        let stage = context.stage("robustness", damages.len() * repeats);
        let serial = context.serial();
        let (outer, inner) = if subject.graph.edge_count() > LARGE { (&serial, context) } else { (context, &serial) };
        let judgements = outer.map(0..damages.len() * repeats, |trial| {
            let damage = damages[trial / repeats];
            // The seed follows the fault and rate, so that asking for other rates leaves this one's copies alone.
            let seed =
                derive(derive(derive(seed, damage.fault as u64), damage.rate.to_bits()), (trial % repeats) as u64);
            let judgement = judge_damaged(subject, damage, seed, inner);
            stage.advance(1);
            judgement
        })?;
        let steps: Vec<_> =
            damages.iter().zip(judgements.chunks(repeats)).map(|(&damage, copies)| Step::of(damage, copies)).collect();
        let flips = steps.chunks(rates.len()).flat_map(|steps| flips(steps, intact)).collect();
        Ok(Self { repeats, steps, flips })
    }

    /// A row for each fault and rate: the commonest closest type, its share of the copies, and each trait's.
    pub(super) fn table(&self) -> Table {
        let columns = ["fault", "rate", "closest", "share"].into_iter().chain(Topology::ALL.map(Topology::name));
        let rows = self.steps.iter().map(|step| {
            let closest = step.commonest(|_| true);
            let mut row = row![step.fault.name(), step.rate, closest.name(), step.closest[&closest]];
            row.extend(step.traits.values().map(|&share| Cell::from(share)));
            row
        });
        Table::new(columns, rows)
    }
}

/// The closest type and the traits of a damaged copy. One that has lost every edge counts as random.
fn judge_damaged(subject: &Subject, damage: Damage, seed: u64, context: &Context) -> Result<(Topology, Vec<Topology>)> {
    let (adjacency, pairs) =
        damage.done_to(subject.graph.adjacency(), &subject.nulls.pairs, &mut stream(seed, 0), context)?;
    if adjacency.edge_count() == 0 {
        return Ok((Topology::Random, vec![Topology::Random]));
    }
    let copy = Subject::ordered(&adjacency, Nulls { pairs, damage: Some(damage), ..subject.nulls.clone() }, context)?;
    let effort = Effort::new(copy.graph.edge_count(), &copy.nulls, false);
    let judgement = Judgement::of(&gather(&copy.graph, &copy.nulls, effort, derive(seed, 1), context)?.evidence);
    Ok((
        judgement.ranking[0],
        Topology::ALL.into_iter().filter(|topology| judgement.traits[topology].present).collect(),
    ))
}

impl Step {
    fn of(Damage { fault, rate }: Damage, copies: &[(Topology, Vec<Topology>)]) -> Self {
        let shares = |holds: fn(&(Topology, Vec<Topology>), Topology) -> bool| {
            let count = |topology| copies.iter().filter(|copy| holds(copy, topology)).count();
            Topology::ALL.map(|topology| (topology, ratio(count(topology) as f64, copies.len() as f64))).into()
        };
        let closest = shares(|(closest, _), topology| *closest == topology);
        Self { fault, rate, closest, traits: shares(|(_, traits), topology| traits.contains(&topology)) }
    }

    fn commonest(&self, eligible: impl Fn(Topology) -> bool) -> Topology {
        let shares = self.closest.iter().filter(|(topology, _)| eligible(**topology));
        shares.max_by(|a, b| a.1.total_cmp(b.1)).map_or(Topology::Random, |(&topology, _)| topology)
    }
}

/// The flips along one fault's steps, from the lowest rate up.
fn flips(steps: &[Step], intact: &Judgement) -> Vec<Flip> {
    let flip = |step: &Step, change, topology| Flip { fault: step.fault, rate: step.rate, change, topology };
    let closest = intact.ranking[0];
    let overtaken = steps.iter().find(|step| step.closest[&closest] < 0.5);
    let mut flips = Vec::from_iter(overtaken.map(|step| flip(step, Change::Closest, step.commonest(|t| t != closest))));
    for (&topology, judged) in &intact.traits {
        let change = if judged.present { Change::Lost } else { Change::Gained };
        let flipped = steps.iter().find(|step| (step.traits[&topology] - f64::from(judged.present)).abs() > 0.5);
        flips.extend(flipped.map(|step| flip(step, change, topology)));
    }
    flips.sort_by(|a, b| a.rate.total_cmp(&b.rate));
    flips
}

impl Robustness {
    /// What a fault changes, and from which rates: `loses cellular at 20%`.
    pub fn changes(&self, fault: Fault) -> String {
        let percent = |rate: f64| format!("{}%", (rate * 1e4).round() / 1e2);
        let changes = self.flips.iter().filter(|flip| flip.fault == fault).map(|flip| {
            let verb = ["loses", "gains", "closest is"][flip.change as usize];
            format!("{verb} {} at {}", flip.topology.words(), percent(flip.rate))
        });
        let (changes, highest) =
            (changes.collect::<Vec<_>>().join("; "), self.steps.last().map_or(0.0, |step| step.rate));
        if changes.is_empty() { format!("nothing changes up to {}", percent(highest)) } else { changes }
    }
}

impl fmt::Display for Robustness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Under measurement error, the lowest rate at which most copies change ({} at each):", self.repeats)?;
        Fault::ALL.into_iter().try_for_each(|fault| write!(f, "\n  {:<17}{}", fault.words(), self.changes(fault)))
    }
}
