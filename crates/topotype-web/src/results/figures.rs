//! The paper's Figures 8 and 9, for these players.

use topotype_report::figure::{Axis, DARK, Figure, GREY, Plot, SERIES, Style};
use topotype_study::walks::game::Accuracy;

use super::Results;

/// The accuracy at each mean degree; at least one.
type ByDegree = [(usize, Accuracy)];

fn frame(by_degree: &ByDegree) -> Plot {
    let (first, last) = (by_degree[0].0 as f64, by_degree[by_degree.len() - 1].0 as f64);
    // Room enough for ticks at whole numbers only.
    let room = ((3.8 - (last - first)) / 2.0).max(0.3);
    Plot::new(Axis::linear("mean degree").range(first - room, last + room), Axis::percent("right").range(0.0, 1.02))
}

fn series(plot: Plot, style: Style, by_degree: &ByDegree, share: impl Fn(&Accuracy) -> Option<f64>) -> Plot {
    plot.marked_line(style, by_degree.iter().filter_map(|(degree, at)| Some([*degree as f64, share(at)?])))
}

pub fn players(results: &Results, overall: &Accuracy, by_degree: &ByDegree) -> Figure {
    let few = overall.players.len() <= SERIES.len();
    let line = |plot, (place, &player): (usize, &usize)| {
        // Two players may share a name.
        let label = format!("{player}. {}", results.player(player).name);
        let style = if few { Style::series(place, label) } else { Style::plain(GREY).named("a player") };
        series(plot, style, by_degree, |at| at.players.get(&player).map(|score| score.share()))
    };
    overall.players.keys().enumerate().fold(frame(by_degree), line).into()
}

/// `agents` are the places and names of those to draw.
pub fn agents(by_degree: &ByDegree, agents: &[(usize, &str)]) -> Figure {
    let bars = by_degree.iter().filter_map(|(degree, at)| {
        let spread = at.spread?;
        Some([(at.mean - spread).max(0.0), (at.mean + spread).min(1.0)].map(|end| [*degree as f64, end]))
    });
    let plot = agents.iter().enumerate().fold(frame(by_degree), |plot, (place, &(agent, name))| {
        series(plot, Style::series(place, name), by_degree, |at| Some(at.agents[agent]))
    });
    let plot = plot.segments(Style::plain(DARK), bars);
    series(plot, Style::plain(DARK).named("people"), by_degree, |at| Some(at.mean)).into()
}
