//! Several verdicts on one page.

use topotype::Table;
use topotype::identify::Verdict;
use topotype::internal::text::{counted, listed};
use topotype::{Topology, row};

use crate::figure::{Axis, Figure, Heat, Plot, Style};
use crate::page::{Page, Section, file_name};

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
            results.iter().map(|(name, _)| file_name(name)),
            Topology::ALL.map(Topology::words),
            mark,
        );
        section = section.figure("Darker is a likelier pure type, and a dot is a trait that is present.", heat);
    }
    let plane = |x: Axis, y: Axis, place: fn(&Verdict) -> [f64; 2]| {
        let plot = types.iter().fold(Plot::new(x, y), |plot, &one| {
            plot.points(Style::of(one), verdicts().filter(|verdict| verdict.closest == one).map(place))
        });
        results.iter().take(MOST_NAMED).fold(plot, |plot, (name, verdict)| plot.note(place(verdict), file_name(name)))
    };
    let planes = [
        plane(Axis::log("distance over the null's"), Axis::linear("clustering less the null's"), |verdict| {
            [verdict.evidence.distance.times_null(), verdict.evidence.clustering.gap()]
        }),
        plane(Axis::log("degree heterogeneity, 1 + CV²"), Axis::linear("modularity less the null's"), |verdict| {
            [1.0 + verdict.evidence.degree_cv2.observed, verdict.evidence.modularity.gap()]
        }),
    ];
    let page = Page::new(format!("identify · {networks}"), verdict)
        .section(section.figure("The evidence, marked by each network's closest type.", Figure::from_iter(planes)))
        .section(Section::new("Verdicts").table(
            "Each network's verdict.",
            table("network", results.iter().map(|(name, verdict)| (name.clone(), verdict))),
        ));
    match verdicts().next() {
        Some(first) => page.methods(format!(
            "Each network is judged against its own null samples, and a trait is present when it is both significant \
             and large enough to matter. The seed was {}.",
            first.analysis.seed
        )),
        None => page,
    }
}

pub(super) fn table<'a>(first: &str, verdicts: impl Iterator<Item = (String, &'a Verdict)>) -> Table {
    let rows = verdicts.map(|(name, one)| row![name, one.graph.nodes, one.graph.edges, one.headline.as_str()]);
    Table::new([first, "nodes", "edges", "verdict"], rows)
}
