//! The report of `fit`.

use topotype::Table;
use topotype::fit::{Candidate, Explanation, Fit};
use topotype::internal::text::{counted, listed, listed_briefly, percent, sentence, significant};
use topotype::{Context, Graph, row};

use crate::figure::{Axis, DARK, Figure, Plot, Size, Style};
use crate::network::{degree_tail, tail_plot};
use crate::page::{Page, Section};
use crate::{Report, Subject};

/// How many of the best models are shown in detail.
const IN_DETAIL: usize = 3;
/// The most edges of a network whose models are sampled again, to draw their degrees.
const MOST_SAMPLED: usize = 500_000;
const MIXTURE: &str = "The mixture is a model that places each edge by one of several rules, such as between nodes \
                       that are near in a plane, or within teams whose members are all joined. These are the rules' \
                       shares, with 95% intervals that hold if the network is such a mixture.";

impl Report for Fit {
    fn page(&self, subject: Subject<'_>) -> Page {
        let plausible = self.models.iter().filter(|model| model.plausible).count();
        let page = Page::headed(subject.titled("fit"), &self.headline)
            .meaning(
                "Models, which are recipes for random networks, were tuned to resemble this one, and their error is \
                 how far their samples still differ from it. A plausible model could have made this network, as far \
                 as its statistics show, which does not prove that it did.",
            )
            .size_of(&self.graph)
            .fact("Least error", percent(self.models.iter().map(|model| model.error).fold(f64::MAX, f64::min), 1))
            .fact("Plausible", format!("{plausible} of {}", counted(self.models.len(), "model")));
        self.mixture
            .iter()
            .map(mixture)
            .chain((!self.look_alikes.is_empty()).then(|| Section::new("Look-alikes").text(self.look_alikes.join(" "))))
            .fold(page, Page::section)
            .section(models(self, subject.graph))
            .section(statistics(self))
            .methods(format!(
                "The models follow Airoldi and Carley (2005), with additions. Each one's parameters were searched so \
                 that its samples match the network's statistics. The error is the mean relative difference from \
                 them. A model is plausible unless a Monte Carlo test of the statistic that it misses most rejects it \
                 at {}. The seed was {}.",
                percent(Candidate::LEVEL, 0),
                self.seed
            ))
            .how_read(&self.graph)
    }
}

fn style(model: &Candidate) -> Style {
    model.topology.map_or(Style::plain("#5b3f94").named("mixture"), Style::of)
}

/// The model's colour under its own name; any but the best is dashed.
fn own_style(model: &Candidate, rank: usize) -> Style {
    let style = style(model).named(&model.spec.model);
    if rank == 0 { style } else { style.dashed() }
}

fn mixture(found: &Explanation) -> Section {
    let parts = found.parts.iter().map(|part| (part.part.to_string(), part.share, part.interval));
    let rows: Vec<_> = parts.chain(found.together.iter().map(|all| (all.name(), all.share, all.interval))).collect();
    let (names, placed) = (rows.iter().map(|(name, ..)| name.as_str()), || rows.iter().enumerate());
    let plot = Plot::new(Axis::percent("share of the edges").range(0.0, 1.13), Axis::categories(names))
        .bars(Style::series(4, ""), placed().map(|(place, &(_, share, _))| (place, share)))
        .segments(Style::plain(DARK), placed().map(|(place, (.., interval))| interval.map(|end| [end, place as f64])));
    let plot =
        placed().fold(plot, |plot, (place, &(_, share, [_, high]))| plot.note([high, place as f64], percent(share, 0)));
    let section = Section::new("As a mixture").text(format!("{} {}", sentence(&found.text), found.agreement));
    let section = section.figure(MIXTURE, plot);
    found.alternatives.iter().fold(section, |section, other| section.caution(format!("As close: {other}.")))
}

fn models(fit: &Fit, graph: Option<&Graph>) -> Section {
    let worst = fit.models.iter().map(|model| model.error).fold(0.01, f64::max);
    let names = fit.models.iter().map(|model| model.spec.model.as_str());
    let plot = Plot::new(Axis::percent("error").range(0.0, 1.15 * worst), Axis::categories(names));
    let plot = fit.models.iter().enumerate().fold(plot, |plot, (place, model)| {
        plot.bars(style(model), [(place, model.error)])
            .note([model.error, place as f64], if model.plausible { "plausible" } else { "" })
    });
    let mut section =
        Section::new("The models").figure("How far each fitted model's samples are from the network.", plot);
    if let Some(graph) = graph.filter(|graph| graph.edge_count() <= MOST_SAMPLED) {
        let plot = tail_plot();
        let plot = fit.models.iter().take(IN_DETAIL).enumerate().fold(plot, |plot, (index, model)| {
            let sample = model.spec.sample(fit.seed, &Context::new(Some(1)));
            plot.line(own_style(model, index), sample.iter().flat_map(|one| degree_tail(one.adjacency().degrees())))
        });
        let plot = plot.points(Style::observed(), degree_tail(graph.adjacency().degrees()));
        section = section.figure("The tail of the degrees, beside one sample of each of the best models.", plot);
    }
    if !fit.unmatched.is_empty() {
        let types = listed(fit.unmatched.iter().map(|topology| topology.words()));
        section = section.text(format!("These types have no model at this size and density: {types}."));
    }
    section = section.types(fit.models.iter().filter_map(|model| Some(model.topology?.words())));
    let rows = fit.models.iter().map(|model| {
        let p = model.p.map(|p| significant(p, 2));
        row![model.spec.model.as_str(), percent(model.error, 1), model.plausible, p, listed_briefly(&model.misses, 3)]
    });
    let estimates = fit.models.iter().map(|model| {
        row![model.spec.model.as_str(), model.spec.to_string().split_once(' ').map(|(_, parameters)| parameters)]
    });
    let section = section
        .table(
            "Could the network have come from each? Misses are the statistics that a model gets wrong. One \
             with no p was too far off to test.",
            Table::new(["model", "error", "plausible", "p", "misses"], rows),
        )
        .folded_table("The estimated parameters", Table::new(["model", "parameters"], estimates));
    fit.notes.iter().fold(section, |section, note| section.caution(sentence(note)))
}

fn statistics(fit: &Fit) -> Section {
    let best = &fit.models[..fit.models.len().min(IN_DETAIL)];
    let plots = best.iter().take(1).flat_map(|first| first.statistics.iter().enumerate()).map(|(at, statistic)| {
        let plot = Plot::new(Axis::linear(""), Axis::categories(best.iter().map(|_| "")))
            .title(statistic.name)
            .size(Size::Sixth);
        best.iter().enumerate().fold(plot.mark_x(statistic.observed, ""), |plot, (place, model)| {
            let (style, found, y) = (own_style(model, 0), &model.statistics[at], place as f64);
            plot.segments(style.clone(), [found.range.map(|end| [end, y])]).points(style, [[found.expected, y]])
        })
    });
    let caption = "Each statistic of the network (the dark line) against the range of the best models' samples.";
    Section::new("What the best models get right").figure(caption, plots.collect::<Figure>())
}
