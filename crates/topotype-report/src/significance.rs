//! The report of `significance`.

use std::collections::BTreeSet;

use topotype::internal::stats::defined;
use topotype::internal::text::{counted, grouped, listed, sentence, significant};
use topotype::measure::Measure;
use topotype::significance::{Correction, NullUsed, Reading, Significance, Test};
use topotype::sweep::Swept;
use topotype::{Table, row};

use crate::figure::{Axis, Figure, Plot, Size, Style, against};
use crate::measures::{NOTATION, behind, cited, definitions};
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
            .meaning(format!(
                "Each value was set against the same value in {}, for each way of randomising (null model). A value \
                 that is higher or lower than a null's is more than that null explains, while one that is consistent \
                 with it may need no other explanation.",
                self.samples_drawn().replace("sample", "randomised network")
            ))
            .size_of(&self.graph)
            .fact("Drawn from each null", self.samples_drawn())
            .fact("Findings", format!("{findings} of {}", counted(self.made(), "test")))
            .section(self.notes.iter().fold(section, Section::caution))
            .section(what_was_tested(self));
        let page = metrics.iter().fold(page, |page, tests| page.section(metric(tests, self.alpha)));
        methods(self).into_iter().fold(page, Page::methods).how_read(&self.graph)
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
        let section = notes.into_iter().fold(Section::new("Across thresholds"), Section::caution).figure(
            "Each value against each null. Outside the band, it is more than most null samples give.",
            plots.collect::<Figure>(),
        );
        let page = Page::new(subject.titled("significance"), verdict)
            .meaning(
                "The weakest edges were dropped at each threshold, and what was left was set against randomised \
                 networks. A value that stands out at only some thresholds hangs on where the cut was made.",
            )
            .section(section.table("Each test.", readings_across(self, &option)));
        first.map(what_was_tested).into_iter().fold(page, Page::section).swept(self, |found| &found.graph, methods)
    }
}

fn readings_across(swept: &Swept<Significance>, option: &str) -> Table {
    let rows = swept.steps.iter().flat_map(|(level, found)| {
        found.tests.iter().map(move |test| {
            let (p, reading): (_, &str) = (significant(test.p_adjusted, 2), test.reading.into());
            row![test.metric.as_str(), test.null.as_str(), level.to_string(), test.observed, test.null_mean, p, reading]
        })
    });
    Table::new(["metric", "null", option, "observed", "null mean", "adjusted p", "reading"], rows)
}

fn measures(found: &Significance) -> Vec<&'static Measure> {
    behind(found.by_metric().map(|tests| tests[0].metric.as_str()))
}

fn what_was_tested(found: &Significance) -> Section {
    let nulls = found.nulls.iter().map(|null| row![null.name.as_str(), sentence(&null.description)]);
    let measures = measures(found);
    let names = found.nulls.iter().map(|null| null.name.as_str()).chain(measures.iter().map(|measure| measure.name));
    Section::new("What was tested")
        .table("The null models.", Table::new(["null", "its samples"], nulls))
        .table(NOTATION, definitions(&measures))
        .types(BTreeSet::from_iter(names))
}

fn methods(found: &Significance) -> Vec<String> {
    let source = match found.correction {
        _ if found.made() < 2 => "",
        Correction::Max => " (Westfall and Young 1993)",
        Correction::Holm => " (Holm 1979)",
        Correction::Fdr => " (Benjamini and Hochberg 1995)",
        _ => "",
    };
    let described = |NullUsed { name, description, swaps, .. }: &NullUsed| {
        let swaps = swaps.map(|swaps| format!(", after {} swap trials for each edge", grouped(swaps)));
        format!(" The {name} samples are {description}{}.", swaps.unwrap_or_default())
    };
    vec![format!(
        "{} Each null model gave {}.{} A p-value counts the network among its samples (Phipson and Smyth 2010). Tests \
         were two-sided, at the {} level, with {}{source}. The seed was {}.",
        cited(&measures(found)),
        found.samples_drawn(),
        found.nulls.iter().map(described).collect::<String>(),
        found.alpha,
        found.correction.described(found.made()),
        found.seed
    )]
}

fn is_finding(test: &Test) -> bool {
    matches!(test.reading, Reading::Higher | Reading::Lower)
}

/// `higher than the gnm and degree nulls; consistent with the cellular null`.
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
        let nulls: Vec<_> = tests.iter().filter(|test| test.reading == reading).map(|test| &test.null).collect();
        let noun = if nulls.len() > 1 { "nulls" } else { "null" };
        (!nulls.is_empty()).then(|| format!("{words} the {} {noun}", listed(&nulls)))
    });
    phrases.collect::<Vec<_>>().join("; ")
}

fn metric(tests: &[Test], alpha: f64) -> Section {
    let plots = tests.iter().filter(|test| test.reading != Reading::Undefined).map(|test| {
        against(&defined(&test.values), test.observed, "").size(Size::Third).title(format!(
            "{}: adjusted p = {}",
            test.null,
            significant(test.p_adjusted, 2)
        ))
    });
    let rows = tests.iter().flat_map(|test| {
        let [p, adjusted] = [test.p, test.p_adjusted].map(|p| significant(p, 2));
        let (z, reading): (_, &str) = (test.z.map(|z| format!("{z:+.1}")), test.reading.into());
        let parts = test.algorithms.iter().map(|one| {
            let name = format!("\u{2003}{}", one.model);
            row![
                name,
                one.samples,
                one.null_mean,
                one.null_std,
                None::<f64>,
                significant(one.p, 2),
                None::<f64>,
                None::<f64>
            ]
        });
        std::iter::once(row![test.null.as_str(), test.samples, test.null_mean, test.null_std, z, p, adjusted, reading])
            .chain(parts)
    });
    let caption = format!(
        "The network (the dark line) is {}. The bars are the null samples, and an adjusted p of at most {alpha} is a \
         finding.",
        readings(tests)
    );
    let (section, plots) = (Section::new(&tests[0].metric), plots.collect::<Vec<_>>());
    let section = if plots.is_empty() { section } else { section.figure(caption, Figure::from_iter(plots)) };
    section.folded_table(
        "As numbers",
        Table::new(["null", "samples", "mean", "sd", "z", "p", "adjusted p", "reading"], rows),
    )
}
