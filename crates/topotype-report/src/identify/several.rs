//! Several verdicts on one page.

use std::collections::BTreeSet;

use topotype::Table;
use topotype::identify::Verdict;
use topotype::internal::text::{counted, grouped, listed, sentence};
use topotype::{Topology, row};

use super::robustness;
use crate::figure::{Axis, Figure, Heat, Plot, Style, told_apart};
use crate::page::{Page, Section};

/// More networks than this are not named in figures.
const MOST_NAMED: usize = 40;

pub(super) fn page(results: &[(String, Verdict)]) -> Page {
    let verdicts = || results.iter().map(|(_, verdict)| verdict);
    let count = |topology| verdicts().filter(|verdict| verdict.closest == topology).count();
    let mut types: Vec<_> = Topology::ALL.into_iter().filter(|&topology| count(topology) > 0).collect();
    types.sort_by_key(|&topology| std::cmp::Reverse(count(topology)));
    let networks = counted(results.len(), "network");
    let verdict = match types[..] {
        [only] if results.len() == 1 => format!("The one network is closest to {}.", only.words()),
        [only] => format!("All {networks} are closest to {}.", only.words()),
        _ => format!(
            "Of {networks}, {}.",
            listed(types.iter().enumerate().map(|(place, &one)| {
                let verb = match (place, count(one)) {
                    (0, 1) => " is closest",
                    (0, _) => " are closest",
                    _ => "",
                };
                format!("{}{verb} to {}", count(one), one.words())
            }))
        ),
    };
    let mut section = Section::new("Side by side");
    if results.len() <= MOST_NAMED {
        let values =
            verdicts().flat_map(|verdict| verdict.probabilities.values().map(|p| (20.0 * p).round() / 20.0)).collect();
        let mark = |place: usize| {
            if results[place / 7].1.has(Topology::ALL[place % 7]) { "●".into() } else { String::new() }
        };
        let heat = Heat::new(7, values).up_to(1.0).labelled(
            results.iter().map(|(name, _)| name.as_str()),
            Topology::ALL.map(Topology::words),
            mark,
        );
        section = section.figure("Darker is a likelier pure type, and a dot is a trait that is present.", heat);
    }
    let names = told_apart(results.iter().take(MOST_NAMED).map(|(name, _)| name), 16);
    let plane = |x: Axis, y: Axis, place: fn(&Verdict) -> [f64; 2]| {
        let plot = types.iter().fold(Plot::new(x, y), |plot, &one| {
            plot.points(Style::of(one), verdicts().filter(|verdict| verdict.closest == one).map(place))
        });
        names.iter().zip(verdicts()).fold(plot, |plot, (name, verdict)| plot.note(place(verdict), name))
    };
    let planes = [
        plane(Axis::log("distance over the null's"), Axis::linear("clustering less the null's"), |verdict| {
            [verdict.evidence.distance.times_null(), verdict.evidence.clustering.gap()]
        }),
        plane(Axis::log("unevenness of degrees, 1 + CV²"), Axis::linear("modularity less the null's"), |verdict| {
            [1.0 + verdict.evidence.degree_cv2.observed, verdict.evidence.modularity.gap()]
        }),
    ];
    let caption = "The evidence, with a mark for each network in its closest type's colour. Those with room are named.";
    let doubtful = verdicts().filter(|verdict| !verdict.caveats.is_empty()).count();
    let doubt = match doubtful {
        0 => "No verdict comes with a doubt, though a network may have the traits of other types too.".to_owned(),
        _ => format!(
            "In {} of them the match comes with a doubt, so read the verdicts before you count.",
            grouped(doubtful)
        ),
    };
    let named = || results.iter().map(|(name, verdict)| (name.clone(), verdict));
    let page = Page::new(format!("identify · {networks}"), verdict)
        .meaning(format!(
            "Each network was set against randomised copies of itself, and matched to the nearest of seven patterns, \
             which are explained below. {doubt}"
        ))
        .section(verdict_section("network", named()))
        .section(section.figure(caption, Figure::from_iter(planes)));
    particulars(page, "network", named())
        .methods_of_each(&Vec::from_iter(named().map(|(name, verdict)| (name, verdict.methods()))))
        .how_each_was_read(named().map(|(name, verdict)| (name, &verdict.graph)))
}

/// A row for each named verdict, and what the types and traits in them mean. `first` is what the names are.
pub(super) fn verdict_section<'a>(
    first: &str,
    verdicts: impl Iterator<Item = (String, &'a Verdict)> + Clone,
) -> Section {
    let further =
        verdicts.clone().flat_map(|(_, verdict)| &verdict.further_traits).filter(|(_, judged)| judged.present);
    let further: BTreeSet<&str> = further.map(|(&name, _)| name).collect();
    let rows = verdicts.map(|(name, one)| {
        let present = one.further_traits.iter().filter(|(_, judged)| judged.present).map(|(name, _)| name);
        let present = present.filter(|name| !one.headline.to_lowercase().contains(**name));
        let also =
            Some(listed(present)).filter(|list| !list.is_empty()).map(|list| format!(" Further traits: {list}."));
        row![name, one.graph.nodes, one.graph.edges, format!("{}{}", one.headline, also.unwrap_or_default())]
    });
    Section::new("Verdicts")
        .table(format!("The verdict for each {first}."), Table::new([first, "nodes", "edges", "verdict"], rows))
        .types(Topology::ALL.map(Topology::words).into_iter().chain(further))
}

/// Adds how each named verdict stands up to error, what was analysed for it, and against what.
pub(super) fn particulars<'a>(
    page: Page,
    first: &str,
    verdicts: impl Iterator<Item = (String, &'a Verdict)> + Clone,
) -> Page {
    let row = |(name, one): (String, &Verdict)| {
        row![name, sentence(&one.what_was_analysed()), sentence(&one.what_the_nulls_are())]
    };
    let table = Table::new([first, "analysed", "null models"], verdicts.clone().map(row));
    page.section(robustness::of_several(first, verdicts))
        .section(Section::new("What was analysed").table("Any threshold, what was left out, and the yardstick.", table))
}
