//! The report of the study of walks.

use topotype::Topology;
use topotype::internal::text::{grouped, percent};
use topotype::internal::walk::paper::{BINS, TYPES};
use topotype_study::walks::{Ensemble, Setting, Study};

use crate::figure::{Axis, Bins, DARK, Figure, GREY, Plot, Style};
use crate::page::{Page, Section};
use crate::{Report, Subject};

impl Report for Study {
    fn page(&self, _: Subject<'_>) -> Page {
        let options = &self.options;
        let within_budget = self.accuracy.iter().filter_map(|score| Some((score, score.our_agent?)));
        let (score, ours) =
            within_budget.min_by_key(|(score, _)| score.steps.abs_diff(15)).expect("the budget's score");
        let (steps, paper) = (score.steps, percent(score.paper_agent, 0));
        let verdict =
            format!("After {steps} steps our agent is {} right, and the paper's agent {paper}.", percent(ours, 1));
        let degrees: Vec<_> = options.degrees.iter().map(f64::to_string).collect();
        Page::new("Identifying networks by walking them", verdict)
            .meaning(
                "Silva and Costa asked how soon someone who walks from node to node can tell a random network from one \
                 with hubs (scale free), where a guess is right half of the time. This reruns their experiments, and \
                 sets beside their agent one that uses all that each step reveals.",
            )
            .fact("Networks", grouped(self.networks))
            .fact("Nodes in each", grouped(options.nodes))
            .fact("Mean degrees", format!("{} to {}", degrees[0], degrees[degrees.len() - 1]))
            .section(accuracy(self))
            .section(statistic(self))
            .section(regions(self))
            .section(bias(self))
            .methods(format!(
                "At each mean degree ({}), {} Erdős-Rényi and as many Barabási-Albert networks trained the paper's \
                 agent, and as many others tested both agents. Walks start at a random node of the largest component. \
                 The Parzen window's standard deviation was {}, our agent's budget {}, and the seed {}.",
                degrees.join(", "),
                grouped(options.networks),
                options.bandwidth,
                options.budget,
                options.seed
            ))
            .methods(
                "The study follows Silva and Costa. The paper's agent is told the size and the mean degree; ours is \
                 told neither. The statistic is the squared correlation of log degree with log frequency, and 0 where \
                 that is undefined. Figures carry the paper's numbers. Published values are those in its text, for \
                 100 nodes.",
            )
    }
}

/// Values numbered from `first`, as points.
fn numbered(first: u32, values: &[f64]) -> impl Iterator<Item = [f64; 2]> {
    (first..).zip(values).map(|(x, &y)| [f64::from(x), y])
}

fn titled(setting: &Setting, x: Axis, y: Axis) -> Plot {
    Plot::new(x, y).title(format!("mean degree {}", setting.mean_degree))
}

/// A model's ensemble at each mean degree.
fn across(study: &Study, model: usize) -> impl Iterator<Item = (f64, &Ensemble)> + Clone {
    study.settings.iter().map(move |setting| (setting.mean_degree, &setting.models[model]))
}

fn accuracy(study: &Study) -> Section {
    let right = || Axis::percent("right").range(0.45, 1.0);
    let by_steps =
        study.shown().enumerate().fold(Plot::new(Axis::linear("steps"), right()), |plot, (place, setting)| {
            let style = Style::series(place, format!("mean degree {}", setting.mean_degree));
            plot.line(style.clone(), numbered(1, &setting.paper_agent))
                .line(style.named("").dashed(), numbered(1, &setting.our_agent))
        });
    let mut by_degree = Plot::new(Axis::linear("mean degree"), right());
    for (place, steps) in study.accuracy.iter().map(|score| score.steps).enumerate() {
        let points = study.settings.iter().map(|setting| [setting.mean_degree, setting.paper_agent[steps - 1]]);
        by_degree = by_degree.marked_line(Style::series(place, format!("{steps} steps")), points);
    }
    let steps = study.options.budget.min(15);
    let ours = study.settings.iter().map(|setting| [setting.mean_degree, setting.our_agent[steps - 1]]);
    let people = study.settings.iter().map(|setting| [setting.mean_degree, 0.9]);
    let by_degree = by_degree
        .line(Style::plain(DARK).named(format!("our agent, {steps} steps")).dashed(), ours)
        .line(Style::plain(GREY).named("people, 15 steps (published)").dashed(), people);
    Section::new("Accuracy")
        .types(TYPES.map(Topology::words))
        .figure("Figure 7. Right answers as the walk goes on: the paper's agent (solid) and ours (dashed).", by_steps)
        .figure("Figure 9. The paper's agent after walks of several lengths, beside ours and people.", by_degree)
        .text("An odd mean degree is harder: its new nodes bring one of two numbers of edges, which bends the line.")
        .table("Right answers over all mean degrees, beside the published figures.", study.scores())
}

fn statistic(study: &Study) -> Section {
    let first = &study.settings[0];
    let mut degrees = titled(first, Axis::log("degree"), Axis::log("share of nodes"));
    let mut means = Plot::new(Axis::linear("mean degree"), Axis::linear("statistic").range(0.0, 1.0));
    for (place, model) in first.models.iter().enumerate() {
        let style = Style::of(model.topology);
        degrees = degrees.points(style.clone(), numbered(0, &model.degree_shares));
        let spans = across(study, place)
            .map(|(k, at)| [k, at.statistic_mean - at.statistic_std, at.statistic_mean + at.statistic_std]);
        let points = across(study, place).map(|(k, at)| [k, at.statistic_mean]);
        means = means.band(style.clone().named(""), spans).marked_line(style, points);
    }
    let histograms = study.shown().map(|setting| {
        let plot = titled(setting, Axis::linear("statistic").range(0.0, 1.0), Axis::linear("frequency"));
        setting.models.iter().fold(plot, |plot, model| {
            let bins = Bins { range: [0.0, 1.0], heights: model.histogram.map(|share| share * BINS as f64).to_vec() };
            let smooth = numbered(0, &model.density).map(|[bin, density]| [(bin + 0.5) / BINS as f64, density]);
            plot.histogram(Style::of(model.topology), &bins).line(Style::of(model.topology).named(""), smooth)
        })
    });
    Section::new("The paper's statistic")
        .text("A power law is a straight line on logarithmic axes. The statistic says how straight the degrees lie.")
        .figure("Figure 1. The mean degree distributions.", degrees)
        .figure("Figure 2. The statistic over every node of a network: its mean and standard deviation.", means)
        .figure("Figure 3. Its histograms, with their Parzen curves.", histograms.collect::<Figure>())
}

fn regions(study: &Study) -> Section {
    let maps = study.shown().map(|setting| {
        let (steps, style) = (setting.paper_agent.len(), Style::of(Topology::ScaleFree));
        let width = steps.div_ceil(200);
        let won = |t| setting.decisions(t).into_iter().filter(|run| run.0 == Topology::ScaleFree).map(|run| run.1);
        let columns: Vec<(f64, Vec<_>)> =
            (1..=steps).step_by(width).map(|t| (t as f64 - 0.5, won(t).collect())).collect();
        let x = Axis::linear("steps").range(0.5, steps as f64 + 0.5);
        let plot = titled(setting, x, Axis::linear("statistic").range(0.0, 1.0));
        // Band i holds the i-th run of each column, and has no height in a column with fewer.
        (0..columns.iter().map(|(_, runs)| runs.len()).max().unwrap_or(0)).fold(plot, |plot, run| {
            let spans = columns.iter().flat_map(|(t, runs)| {
                let [low, high] = runs.get(run).copied().unwrap_or_default();
                [[*t, low, high], [t + width as f64, low, high]]
            });
            plot.band(style.clone(), spans)
        })
    });
    Section::new("Decision regions").figure(
        "Figure 6. Where Bayes's rule picks scale free (shaded) and random (white), by steps and statistic.",
        maps.collect::<Figure>(),
    )
}

fn bias(study: &Study) -> Section {
    let panels = TYPES.iter().enumerate().map(|(place, topology)| {
        let points =
            |value: fn(&Ensemble) -> f64| across(study, place).map(move |(_, at)| [at.true_mean_degree, value(at)]);
        let plot = Plot::new(Axis::linear("true mean degree"), Axis::linear("as seen")).title(topology.words());
        let plot = plot.line(Style::plain(GREY).named("the truth").dashed(), points(|at| at.true_mean_degree));
        let plot = plot.marked_line(Style::series(1, "a plain walk"), points(|at| at.plain_walk));
        plot.marked_line(Style::series(0, "our agent's estimate"), points(|at| at.our_estimate))
    });
    Section::new("A walk overestimates the mean degree")
        .text("A walk meets a node in proportion to its degree. Our agent counts each step for 1/degree to undo that.")
        .figure("The mean degree as walks see it, on average.", panels.collect::<Figure>())
        .folded_table("The same, as a table", study.biases(study.settings.iter()))
}
