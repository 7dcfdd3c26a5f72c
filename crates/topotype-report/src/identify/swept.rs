//! One network's verdicts at several thresholds.

use topotype::Topology;
use topotype::identify::Verdict;
use topotype::internal::text::{counted, listed, sentence};
use topotype::sweep::Swept;

use super::several;
use crate::figure::{Axis, Figure, Plot, Size, Style};
use crate::page::{Page, Section};
use crate::{Report, Subject};

impl Report for Swept<Verdict> {
    fn page(&self, subject: Subject<'_>) -> Page {
        let (option, at) = (self.option.replace('_', " "), |threshold: f64| threshold.to_string());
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
        let always = match listed(always.map(Topology::words)).as_str() {
            "" => "No trait holds throughout.".to_owned(),
            traits => format!("The traits that hold throughout: {traits}."),
        };
        let across = Section::new("Across thresholds")
            .figure("How likely each pure type is.", probabilities(&self.steps, &option))
            .figure(
                "Each trait's size less the null's, with one standard deviation. It is marked where it is present.",
                effects(&self.steps, &option),
            );
        let named = || self.steps.iter().map(|(x, verdict)| (at(*x), verdict));
        let trust = match runs.len() {
            1 => "The closest type is the same at each, so it does not hang on where the cut was made.",
            _ => "The closest type differs among them, so report it only together with its threshold.",
        };
        let page = Page::new(subject.titled("identify"), verdict)
            .meaning(format!(
                "The weakest edges were dropped at {}, and what was left was matched to the nearest of seven \
                 patterns. {trust}",
                counted(self.steps.len(), "threshold")
            ))
            .lead(format!(
                "{} {always}",
                sentence(&format!("by {option}, it is closest to {}", listed(runs.iter().map(span))))
            ))
            .section(several::verdict_section(&option, named()))
            .section(across);
        several::particulars(page, &option, named()).swept(self, |verdict| &verdict.graph, Verdict::methods)
    }
}

fn probabilities(steps: &[(f64, Verdict)], option: &str) -> Plot {
    let curve = |one: Topology| steps.iter().map(move |(x, verdict)| [*x, verdict.probabilities[&one]]);
    let likely = Topology::ALL.into_iter().filter(|&one| curve(one).any(|[_, probability]| probability >= 0.01));
    let plot = Plot::new(Axis::linear(option), Axis::percent("probability").range(-0.03, 1.03));
    likely.fold(plot, |plot, one| plot.marked_line(Style::of(one), curve(one)))
}

fn effects(steps: &[(f64, Verdict)], option: &str) -> Figure {
    let plot = |one: Topology| {
        let (style, name) = (Style::of(one).named(""), steps.first()?.1.traits[&one].effect.name);
        let traits = || steps.iter().map(|(x, verdict)| (*x, &verdict.traits[&one]));
        let band = traits().map(|(x, judged)| {
            [x, judged.effect.size - judged.effect.uncertainty, judged.effect.size + judged.effect.uncertainty]
        });
        let strength = steps.iter().map(|(x, verdict)| [*x, verdict.strength(one)]);
        let present = traits().filter(|(_, judged)| judged.present).map(|(x, judged)| [x, judged.effect.size]);
        let plot = Plot::new(Axis::linear(option), Axis::linear(name)).title(one.words()).size(Size::Third);
        Some(plot.mark_y(0.0, "").band(style.clone(), band).line(style.clone(), strength).points(style, present))
    };
    Topology::ALL.into_iter().filter(|&one| one != Topology::Random).filter_map(plot).collect()
}
