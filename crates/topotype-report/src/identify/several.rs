//! Several verdicts on one page: of several networks, or of one at several thresholds.

use topotype::base::table::Table;
use topotype::base::text::{counted, significant};
use topotype::compare::Swept;
use topotype::identify::Verdict;
use topotype::{Topology, row};

use super::methods;
use crate::figure::{Axis, Figure, Heat, Ink, Plot, Size};
use crate::page::{Page, Section, file_name, listed, sentence};
use crate::{Report, Subject};

/// More networks than this are not named in figures.
const MOST_NAMED: usize = 40;

pub(super) fn page(results: &[(String, Verdict)]) -> Page {
    let verdicts = || results.iter().map(|(_, verdict)| verdict);
    let count = |topology| verdicts().filter(|verdict| verdict.closest == topology).count();
    let mut types: Vec<_> = Topology::ALL.into_iter().filter(|&topology| count(topology) > 0).collect();
    types.sort_by_key(|&topology| std::cmp::Reverse(count(topology)));
    let networks = counted(results.len(), "network");
    let verdict = match types[..] {
        [only] => format!("All {networks} are closest to {}.", only.words()),
        _ => format!(
            "Of {networks}, {}.",
            listed(types.iter().enumerate().map(|(place, &one)| {
                let verb = if place > 0 {
                    ""
                } else if count(one) == 1 {
                    " is closest"
                } else {
                    " are closest"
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
            plot.points(Ink::of(one), verdicts().filter(|verdict| verdict.closest == one).map(place))
        });
        results.iter().take(MOST_NAMED).fold(plot, |plot, (name, verdict)| plot.note(place(verdict), file_name(name)))
    };
    let planes = [
        plane(Axis::log("distance over chance's"), Axis::linear("clustering less chance's"), |verdict| {
            [verdict.evidence.distance.times_chance(), verdict.evidence.clustering.gap()]
        }),
        plane(Axis::log("unevenness of degrees, 1 + CV²"), Axis::linear("modularity less chance's"), |verdict| {
            [1.0 + verdict.evidence.unevenness.observed, verdict.evidence.modularity.gap()]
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
            "Each network is judged against its own chance samples, and a trait is present when it is both significant \
             and large enough to matter. The seed was {}.",
            first.analysis.seed
        )),
        None => page,
    }
}

fn table<'a>(first: &str, verdicts: impl Iterator<Item = (String, &'a Verdict)>) -> Table {
    let rows = verdicts.map(|(name, one)| row![name, one.graph.nodes, one.graph.edges, one.headline.as_str()]);
    Table::new([first, "nodes", "edges", "verdict"], rows)
}

impl Report for Swept<Verdict> {
    fn page(&self, subject: Subject<'_>) -> Page {
        let (option, at) = (self.option.replace('_', " "), |threshold: f64| significant(threshold, 3));
        let runs: Vec<_> = self.steps.chunk_by(|a, b| a.1.closest == b.1.closest).collect();
        let span = |run: &&[(f64, Verdict)]| match run {
            [(first, verdict), .., (last, _)] => {
                format!("{} from {} to {}", verdict.closest.words(), at(*first), at(*last))
            }
            _ => format!("{} at {}", run[0].1.closest.words(), at(run[0].0)),
        };
        let verdict = match runs[..] {
            [run] => format!("Closest to {} at every threshold.", run[0].1.closest.words()),
            _ => "The closest type changes with the threshold.".into(),
        };
        let always = Topology::ALL.into_iter().filter(|&one| self.steps.iter().all(|(_, verdict)| verdict.has(one)));
        let always = Some(listed(always.map(|one| one.words().into()))).filter(|list| !list.is_empty());
        let curve = |figure: &dyn Fn(&Verdict) -> f64| {
            self.steps.iter().map(|(x, verdict)| [*x, figure(verdict)]).collect::<Vec<_>>()
        };
        let likely = Topology::ALL.into_iter().map(|one| (one, curve(&|verdict| verdict.probabilities[&one])));
        let plot = Plot::new(Axis::linear(&option), Axis::percent("probability").range(-0.03, 1.03));
        let likely = likely.filter(|(_, curve)| curve.iter().any(|point| point[1] >= 0.01));
        let plot = likely.fold(plot, |plot, (one, curve)| plot.marked_line(Ink::of(one), curve));
        let effects = Topology::ALL.into_iter().filter(|&one| one != Topology::Random).filter_map(|one| {
            let (ink, name) = (Ink::of(one).named(""), self.steps.first()?.1.traits[&one].effect.name);
            let effects = self.steps.iter().map(|(x, verdict)| (*x, &verdict.traits[&one]));
            let band = effects.clone().map(|(x, judged)| {
                [x, judged.effect.size - judged.effect.uncertainty, judged.effect.size + judged.effect.uncertainty]
            });
            let present = effects.filter(|(_, judged)| judged.present).map(|(x, judged)| [x, judged.effect.size]);
            let plot = Plot::new(Axis::linear(&option), Axis::linear(name)).title(one.words()).size(Size::Third);
            Some(
                plot.mark_y(0.0, "")
                    .band(ink.clone(), band)
                    .line(ink.clone(), curve(&|v| v.strength(one)))
                    .points(ink, present),
            )
        });
        let page = Page::new(subject.titled("identify"), verdict)
            .lead(sentence(&format!("by {option}, it is closest to {}", listed(runs.iter().map(span)))))
            .lead(always.map_or("No trait holds throughout.".into(), |list| format!("The traits that hold throughout: {list}.")))
            .section(
                Section::new("Across thresholds").figure("How likely each pure type is.", plot).figure(
                    "Each trait's size less chance's, with one standard deviation. It is marked where the trait is present.",
                    effects.collect::<Figure>(),
                ),
            )
            .section(Section::new("Verdicts").table("The verdict at each threshold.", table(&option, self.steps.iter().map(|(x, verdict)| (at(*x), verdict)))));
        self.steps.first().into_iter().fold(page, |page, (_, first)| methods(page, first))
    }
}
