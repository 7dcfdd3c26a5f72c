//! The page of results, and the one that stands in while they are worked out.

use std::sync::Arc;
use std::time::Duration;

use askama::Template;
use axum::extract::{Path, State};
use axum::response::Html;
use topotype::internal::text::{listed, percent};
use topotype_report::figure::Figure;
use topotype_study::walks::game::{Accuracy, Score};

use super::{Results, figures, scoring};
use crate::App;
use crate::failure::Reply;
use crate::progress::Stage;
use crate::store::Player;

/// How long a browser waits for the results, before it is shown their progress.
const WAIT: Duration = Duration::from_secs(1);
/// Each agent's name, and its places in `game::AGENTS`: judging the player's path, and walking by itself.
const AGENTS: [(&str, [usize; 2]); 2] = [("the paper's agent", [2, 0]), ("topotype's agent", [3, 1])];

#[derive(Template)]
#[template(path = "waiting.html")]
struct Waiting {
    code: String,
    stage: Stage,
}

#[derive(Template)]
#[template(path = "results.html")]
struct Page<'a> {
    results: &'a Results,
    /// Of the players who are counted.
    overall: Accuracy,
    by_degree: Vec<(usize, Accuracy)>,
    /// Each with its caption.
    figures: Vec<(&'static str, Figure)>,
    /// Those that see no more than the players did.
    agents: &'static [(&'static str, [usize; 2])],
    roll: Vec<Line<'a>>,
}

/// One player's results.
struct Line<'a> {
    number: usize,
    player: &'a Player,
    score: Score,
}

impl<'a> Page<'a> {
    fn new(results: &'a Results) -> Self {
        let (counted, everyone) = (results.counted(), Accuracy::of(&results.marks()));
        let (overall, by_degree) = (Accuracy::of(&counted), results.by_degree(&counted));
        let agents = if results.experiment.design.map { &AGENTS[..] } else { &AGENTS[..1] };
        let mut figures = Vec::new();
        if !counted.is_empty() {
            let on_the_path: Vec<_> = agents.iter().map(|&(name, [judging, _])| (judging, name)).collect();
            let caption = "People and agents, on the same walks. A bar shows how much the players differ.";
            figures.push((caption, figures::agents(&by_degree, &on_the_path)));
            figures.push(("Each player's share of right answers.", figures::players(results, &overall, &by_degree)));
        }
        let line = |(number, player)| Line {
            number,
            player,
            score: everyone.players.get(&number).copied().unwrap_or_default(),
        };
        Self { results, overall, by_degree, figures, agents, roll: (1..).zip(&results.players).map(line).collect() }
    }

    fn people(&self) -> String {
        shown(self.overall.mean)
    }

    fn on_the_same_walks(&self) -> String {
        listed(
            self.agents
                .iter()
                .map(|&(name, [judging, _])| format!("{name} was {} right", shown(self.overall.agents[judging]))),
        )
    }

    fn by_guessing(&self) -> String {
        shown(1.0 / self.results.experiment.design.types().len() as f64)
    }

    /// Each mean degree, and its cells in the table of accuracy.
    fn rows(&self) -> Vec<(String, Vec<String>)> {
        let cells = |at: &Accuracy| {
            let people = [at.walks.to_string(), shown(at.mean), at.spread.map(shown).unwrap_or_default()];
            let agents = (0..2).flat_map(|way| self.agents.iter().map(move |(_, places)| places[way]));
            people.into_iter().chain(agents.map(|agent| shown(at.agents[agent]))).collect()
        };
        let each = self.by_degree.iter().map(|(degree, at)| (degree.to_string(), cells(at)));
        each.chain([("all".into(), cells(&self.overall))]).collect()
    }

    fn left_out(&self) -> usize {
        self.roll.iter().filter(|line| line.player.left_out).count()
    }
}

impl Line<'_> {
    fn right(&self) -> String {
        if self.score.answers > 0 { shown(self.score.share()) } else { String::new() }
    }
}

fn shown(share: f64) -> String {
    percent(share, 0)
}

pub async fn page(State(app): State<Arc<App>>, Path(code): Path<String>) -> Reply<Html<String>> {
    let Ok(results) = tokio::time::timeout(WAIT, scoring::results(&app, code.clone())).await else {
        return Ok(Html(Waiting { code, stage: app.scoring.progress.stage() }.to_string()));
    };
    app.work(move |_| Ok(Html(Page::new(&results?).to_string()))).await
}
