//! The page of results: the paper's Figures 8 and 9, for these players.

use topotype::internal::text::{counted, grouped, percent};
use topotype::row;
use topotype::{Cell, Table};
use topotype_report::figure::{Axis, DARK, GREY, Plot, SERIES, Style};
use topotype_report::page::{Page, Section};
use topotype_study::walks::game::{AGENTS, Accuracy};

use super::Results;

pub(super) fn page(results: &Results) -> Page {
    let (experiment, design) = (&results.experiment, &results.experiment.design);
    let methods = format!(
        "Each player walks {} of {} nodes for {}: {} at each mean degree from {} to {}, drawn afresh from {}. {} \
         Both agents visit as many nodes as a player can, and also judge the player's own path. The paper's agent is \
         told the mean degree, and ours is not. Each player counts once in a mean, and the spread is the standard \
         deviation among players.",
        counted(design.walks(), "network"),
        design.nodes,
        counted(design.steps, "step"),
        design.networks,
        design.first_degree,
        design.last_degree,
        design.models.join(", "),
        if experiment.practice {
            "This was practice: each answer was marked at once."
        } else {
            "No result showed until the end."
        }
    );
    if results.marks.is_empty() {
        return Page::new(&experiment.title, "Nobody has answered yet.").methods(methods);
    }
    let (overall, by_degree) = (Accuracy::of(&results.marks), results.by_degree());
    let [people, paper, ours] = [overall.mean, overall.agents[0], overall.agents[1]].map(|share| percent(share, 0));
    Page::new(&experiment.title, format!("People were {people} right; the paper's agent {paper}, and ours {ours}."))
        .lead("Silva and Costa found three people about 90% right after 15 steps, between random and scale free.")
        .fact("Players", grouped(overall.players.len()))
        .fact("Walks answered", grouped(overall.walks))
        .fact("By guessing", percent(1.0 / design.types().len() as f64, 0))
        .section(
            Section::new("Accuracy by mean degree")
                .figure("Each player's right answers (the paper's Figure 8).", players(results, &overall, &by_degree))
                .figure("People, with their spread, beside the agents (its Figure 9).", agents(&by_degree))
                .table("People and agents, on the same networks.", summary(results))
                .table("Each player, by mean degree.", roll(results, &overall, &by_degree)),
        )
        .methods(methods)
}

fn frame(by_degree: &[(usize, Accuracy)]) -> Plot {
    let (first, last) = (by_degree[0].0 as f64, by_degree[by_degree.len() - 1].0 as f64);
    // Room enough for ticks at whole numbers only.
    let room = ((3.8 - (last - first)) / 2.0).max(0.3);
    Plot::new(Axis::linear("mean degree").range(first - room, last + room), Axis::percent("right").range(0.0, 1.02))
}

fn series(plot: Plot, style: Style, by_degree: &[(usize, Accuracy)], share: impl Fn(&Accuracy) -> Option<f64>) -> Plot {
    plot.marked_line(style, by_degree.iter().filter_map(|(degree, at)| Some([*degree as f64, share(at)?])))
}

fn players(results: &Results, overall: &Accuracy, by_degree: &[(usize, Accuracy)]) -> Plot {
    let few = overall.players.len() <= SERIES.len();
    overall.players.keys().enumerate().fold(frame(by_degree), |plot, (place, player)| {
        let style =
            if few { Style::series(place, label(results, *player)) } else { Style::plain(GREY).named("a player") };
        series(plot, style, by_degree, |at| at.players.get(player).copied())
    })
}

fn agents(by_degree: &[(usize, Accuracy)]) -> Plot {
    let bars = by_degree.iter().filter_map(|(degree, at)| {
        let spread = at.spread?;
        Some([(at.mean - spread).max(0.0), (at.mean + spread).min(1.0)].map(|end| [*degree as f64, end]))
    });
    let plot = AGENTS.iter().enumerate().fold(frame(by_degree), |plot, (agent, name)| {
        let style = Style::series([1, 0, 5, 4][agent], *name);
        series(plot, if agent < 2 { style } else { style.dashed() }, by_degree, |at| Some(at.agents[agent]))
    });
    series(plot.segments(Style::plain(DARK), bars), Style::plain(DARK).named("people"), by_degree, |at| Some(at.mean))
}

/// Two players may share a name.
fn label(results: &Results, player: usize) -> String {
    format!("{player}. {}", results.players[player - 1].name)
}

fn shown(share: Option<f64>) -> Cell {
    share.map(|share| percent(share, 0)).into()
}

fn summary(results: &Results) -> Table {
    let rows = results.with_overall().map(|(degree, at)| {
        let shares = [Some(at.mean), at.spread].into_iter().chain(at.agents.map(Some));
        row![degree, at.walks].into_iter().chain(shares.map(shown)).collect()
    });
    Table::new(["mean degree", "walks", "people", "spread"].into_iter().chain(AGENTS), rows)
}

fn roll(results: &Results, overall: &Accuracy, by_degree: &[(usize, Accuracy)]) -> Table {
    let rows = overall.players.keys().map(|player| {
        let shares =
            by_degree.iter().map(|(_, at)| at).chain([overall]).map(|at| shown(at.players.get(player).copied()));
        row![label(results, *player)].into_iter().chain(shares).collect()
    });
    let degrees = by_degree.iter().map(|(degree, _)| degree.to_string());
    Table::new(["player".into()].into_iter().chain(degrees).chain(["all".into()]), rows)
}
