//! How a verdict stands up to measurement error.

use topotype::Table;
use topotype::identify::{Fault, Robustness, Step, Verdict};
use topotype::internal::text::percent;
use topotype::{Topology, row};

use crate::figure::{Axis, Figure, Plot, Size, Style};
use crate::page::Section;

pub(super) fn section(verdict: &Verdict) -> Section {
    let section = Section::new("Under measurement error");
    let Some(found) = &verdict.robustness else { return section };
    let present = |topology: Topology| f64::from(verdict.has(topology));
    let closest = |topology: Topology| f64::from(verdict.closest == topology);
    let flips = found.flips.iter().map(|flip| {
        let change = ["loses", "gains", "is closest to"][flip.change as usize];
        row![flip.fault.name().replace('-', " "), percent(flip.rate, 0), format!("{change} {}", flip.topology.words())]
    });
    let section = if found.flips.is_empty() {
        section.text("No trait changes at any rate tried, nor does the closest type.")
    } else {
        section
    };
    section
        .table(
            "The lowest rate at which most damaged copies change.",
            Table::new(["fault", "rate", "the network"], flips),
        )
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
        Topology::ALL.into_iter().filter(seen).fold(
            plot.title(fault.name().replace('-', " ")).size(Size::Quarter),
            |plot, one| {
                let steps =
                    found.steps.iter().filter(|step| step.fault == fault).map(|step| [step.rate, share(step, one)]);
                plot.marked_line(Style::of(one), std::iter::once([0.0, intact(one)]).chain(steps))
            },
        )
    });
    plots.collect()
}
