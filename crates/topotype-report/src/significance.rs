//! The report of `significance`.

use std::collections::BTreeSet;

use topotype::internal::stats::defined;
use topotype::internal::text::{counted, grouped, listed, sentence, significant};
use topotype::row;
use topotype::significance::{NullUsed, Reading, Significance, Test};
use topotype::sweep::Swept;
use topotype::{Outcome, Table};

use crate::figure::{Axis, Figure, Plot, Size, Style, against};
use crate::page::{Page, Section};
use crate::{Report, Subject};

impl Report for Significance {
    fn page(&self, subject: Subject<'_>) -> Page {
        let findings = self.tests.iter().filter(|test| is_finding(test)).count();
        let metrics: Vec<_> = self.by_metric().collect();
        let surprising = metrics.iter().filter(|tests| tests.iter().any(is_finding)).count();
        let unresolved = self.tests.iter().any(|test| test.reading == Reading::Unresolved);
        let verdict = match (&metrics[..], self.disagreements.len()) {
            _ if findings == 0 && unresolved => "The samples are too few to tell.".into(),
            ([only], _) => format!("{} is {}.", only[0].metric, readings(only)),
            _ if surprising == 0 => "No value stands out against any null model tried.".into(),
            (_, 0) => format!("The null models agree: {surprising} of {} values stand out.", metrics.len()),
            (_, disputed) => {
                format!("For {disputed} of {} values, the answer depends on the null model.", metrics.len())
            }
        };
        let summary = metrics.iter().map(|tests| row![tests[0].metric.as_str(), tests[0].observed, readings(tests)]);
        let section = Section::new("Readings")
            .table("Each value against the null models.", Table::new(["metric", "observed", "reading"], summary));
        let page = Page::new(subject.titled("significance"), verdict)
            .size_of(&self.graph)
            .fact("Samples of each null", grouped(self.samples))
            .fact("Findings", format!("{findings} of {}", counted(self.made(), "test")))
            .section(self.notes.iter().fold(section, Section::caution));
        metrics.iter().fold(page, |page, tests| page.section(metric(tests))).methods(method(self)).how_read(&self.graph)
    }
}

impl Report for Swept<Significance> {
    fn page(&self, subject: Subject<'_>) -> Page {
        let (option, first) = (self.option.replace('_', " "), self.steps.first().map(|(_, first)| first));
        let tests = first.map_or(&[][..], |first| &first.tests);
        let across = |wanted: &Test| -> Vec<(f64, &Test)> {
            let same = |test: &&Test| test.metric == wanted.metric && test.null == wanted.null;
            self.steps.iter().filter_map(|(x, found)| Some((*x, found.tests.iter().find(same)?))).collect()
        };
        let plots = tests.iter().map(|test| {
            let mut steps = across(test);
            steps.retain(|(_, test)| test.reading != Reading::Undefined);
            let null = Style::series(0, "the null's mean and middle 95%");
            let curve = |value: fn(&Test) -> f64| steps.iter().map(move |(x, test)| [*x, value(test)]);
            Plot::new(Axis::linear(&option), Axis::linear(""))
                .title(format!("{}: {}", test.metric, test.null))
                .size(Size::Third)
                .band(null.clone(), steps.iter().map(|(x, test)| [*x, test.null_interval[0], test.null_interval[1]]))
                .line(null, curve(|test| test.null_mean))
                .marked_line(Style::observed(), curve(|test| test.observed))
        });
        let moved = tests.iter().filter(|test| across(test).iter().any(|(_, other)| other.reading != test.reading));
        let verdict = match moved.count() {
            0 if tests.iter().any(|test| test.reading == Reading::Unresolved) => {
                "The samples are too few to tell.".into()
            }
            0 => "Every test reads the same at each threshold.".into(),
            moved => format!("The threshold changes the reading in {moved} of {}.", counted(tests.len(), "test")),
        };
        let notes: BTreeSet<_> = self.steps.iter().flat_map(|(_, found)| &found.notes).collect();
        let section = notes
            .into_iter()
            .fold(Section::new("Across thresholds"), Section::caution)
            .figure("Each value against each null.", plots.collect::<Figure>());
        let page = Page::new(subject.titled("significance"), verdict)
            .section(section.folded_table("As numbers", self.table()));
        first.map(method).into_iter().fold(page, Page::methods)
    }
}

fn method(found: &Significance) -> String {
    let described = |NullUsed { name, description, swaps, .. }: &NullUsed| {
        let swaps = swaps.map(|swaps| format!(", after {} swap trials for each edge", grouped(swaps)));
        format!(" The {name} samples are {description}{}.", swaps.unwrap_or_default())
    };
    format!(
        "Each null gave {}.{} A p-value counts the network among its samples. Readings are two-sided, at {}, with {}. \
         The seed was {}.",
        counted(found.samples, "sample"),
        found.nulls.iter().map(described).collect::<String>(),
        found.alpha,
        found.correction.described(found.made()),
        found.seed
    )
}

fn is_finding(test: &Test) -> bool {
    matches!(test.reading, Reading::Higher | Reading::Lower)
}

/// `higher than gnm and degree, but consistent with cellular`.
fn readings(tests: &[Test]) -> String {
    let kinds = [
        (Reading::Higher, "higher than"),
        (Reading::Lower, "lower than"),
        (Reading::Consistent, "consistent with"),
        (Reading::Fixed, "fixed by"),
        (Reading::Unresolved, "unresolved against"),
        (Reading::Undefined, "undefined against"),
    ];
    let phrases = kinds.into_iter().filter_map(|(reading, words)| {
        let nulls = listed(tests.iter().filter(|test| test.reading == reading).map(|test| &test.null));
        (!nulls.is_empty()).then(|| format!("{words} {nulls}"))
    });
    phrases.collect::<Vec<_>>().join("; ")
}

fn metric(tests: &[Test]) -> Section {
    let plots = tests.iter().filter(|test| test.reading != Reading::Undefined).map(|test| {
        against(&defined(&test.values), test.observed, "").title(format!(
            "{}: p = {}",
            test.null,
            significant(test.p, 2)
        ))
    });
    let rows = tests.iter().flat_map(|test| {
        let [p, adjusted] = [test.p, test.p_adjusted].map(|p| significant(p, 2));
        let (z, reading): (_, &str) = (test.z.map(|z| format!("{z:+.1}")), test.reading.into());
        let parts = test.algorithms.iter().map(|one| {
            let name = format!("\u{2003}{}", one.model);
            row![name, one.null_mean, one.null_std, None::<f64>, significant(one.p, 2), None::<f64>, None::<f64>]
        });
        std::iter::once(row![test.null.as_str(), test.null_mean, test.null_std, z, p, adjusted, reading]).chain(parts)
    });
    let caption = sentence(&format!("the network (the dark line) is {}", readings(tests)));
    let (section, plots) = (Section::new(&tests[0].metric), plots.collect::<Vec<_>>());
    let section = if plots.is_empty() { section } else { section.figure(caption, Figure::from_iter(plots)) };
    section.folded_table("As numbers", Table::new(["null", "mean", "sd", "z", "p", "adjusted", "reading"], rows))
}
