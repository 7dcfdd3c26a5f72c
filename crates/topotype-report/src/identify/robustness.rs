//! How a verdict stands up to measurement error.

use topotype::Table;
use topotype::identify::{Fault, Robustness, Step, Verdict};
use topotype::internal::text::sentence;
use topotype::{Topology, row};

use crate::figure::{Axis, Figure, Plot, Size, Style};
use crate::page::Section;

const HEADING: &str = "Under measurement error";
const WHAT_WAS_DONE: &str = "Real data have mistakes. So the verdict was repeated on damaged copies, in which a share \
                             (the rate) of the edges or nodes is missed, or false edges are added, anywhere or so as \
                             to close triangles.";
const LOWEST_RATE: &str = "The lowest rate at which most damaged copies change.";

/// What changes in each of several named verdicts.
pub(super) fn of_several<'a>(first: &str, verdicts: impl Iterator<Item = (String, &'a Verdict)>) -> Section {
    let row = |(name, verdict): (String, &Verdict)| {
        let found = verdict.robustness.as_ref()?;
        Some(row![
            name,
            Fault::ALL.map(|fault| sentence(&format!("{}: {}", fault.words(), found.changes(fault)))).join(" ")
        ])
    };
    let (section, table) = (Section::new(HEADING), Table::new([first, "what changes"], verdicts.filter_map(row)));
    if table.rows.is_empty() { section } else { section.text(WHAT_WAS_DONE).table(LOWEST_RATE, table) }
}

pub(super) fn section(verdict: &Verdict) -> Section {
    let section = Section::new(HEADING);
    let Some(found) = &verdict.robustness else { return section };
    let present = |topology: Topology| f64::from(verdict.has(topology));
    let closest = |topology: Topology| f64::from(verdict.closest == topology);
    let changes = Fault::ALL.map(|fault| row![fault.words(), found.changes(fault)]);
    section
        .text(WHAT_WAS_DONE)
        .table(LOWEST_RATE, Table::new(["fault", "what changes"], changes))
        .figure(
            "The share of damaged copies that have each trait.",
            damage(found, present, |step, one| step.traits[&one]),
        )
        .figure("The share that are closest to each type.", damage(found, closest, |step, one| step.closest[&one]))
}

/// For each fault, a share against its rate, for the types that ever have any.
fn damage(found: &Robustness, intact: impl Fn(Topology) -> f64, share: fn(&Step, Topology) -> f64) -> Figure {
    let seen = |&one: &Topology| intact(one) > 0.0 || found.steps.iter().any(|step| share(step, one) > 0.0);
    let plots = Fault::ALL.into_iter().map(|fault| {
        let plot = Plot::new(Axis::percent("rate"), Axis::percent("").range(-0.05, 1.05));
        Topology::ALL.into_iter().filter(seen).fold(plot.title(fault.words()).size(Size::Quarter), |plot, one| {
            let steps = found.steps.iter().filter(|step| step.fault == fault).map(|step| [step.rate, share(step, one)]);
            plot.marked_line(Style::of(one), std::iter::once([0.0, intact(one)]).chain(steps))
        })
    });
    plots.collect()
}
