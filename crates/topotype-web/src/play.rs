//! A player's requests. Each says which walk and step it is for, so that sending one twice does no more than once.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use topotype::internal::random::fresh_seed;
use topotype::{Context, Topology};
use topotype_report::figure::{Drawing, Figure, GREY, Style};
use topotype_study::walks::game::Round;

use crate::App;
use crate::body::Sent;
use crate::experiments::short_text;
use crate::failure::{Failure, Reply};
use crate::sight::{Map, on_screen};
use crate::store::{Experiment, Player, Records, Walk};

const MOST_PLAYERS: usize = 2000;

#[derive(Deserialize)]
pub struct Request {
    /// A secret that the browser made up, which stands for the player.
    key: String,
    #[serde(flatten)]
    action: Action,
}

/// Walks are numbered from 1 here, and a neighbour by its place on the screen.
#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
enum Action {
    Look,
    Join { name: String },
    Move { walk: usize, step: usize, neighbor: usize },
    Answer { walk: usize, answer: Topology },
    Next { walk: usize },
}

/// All that a browser is told. Until a walk is answered, that is how many neighbours there are, which one it left,
/// and any map of what it has seen.
#[derive(Serialize)]
#[serde(tag = "phase", rename_all = "lowercase")]
pub enum Scene {
    Join,
    Walk { name: String, walk: usize, step: usize, neighbors: usize, back: Option<usize>, map: Option<Map> },
    Reveal { name: String, walk: usize, right: bool, truth: &'static str, picture: String },
    Done { name: String, right: usize },
}

pub async fn act(
    State(app): State<Arc<App>>,
    Path(code): Path<String>,
    Sent(request): Sent<Request>,
) -> Reply<Json<Scene>> {
    if !(16..=64).contains(&request.key.len()) {
        return Err(Failure::bad("A player's key has 16 to 64 characters."));
    }
    app.cores.note_player();
    let turn = move |records: Records<'_>| {
        let experiment = records.experiment(&code)?;
        let player = match (records.player(&experiment, &request.key)?, &request.action) {
            (Some(player), _) => player,
            (None, Action::Join { name }) => join(records, &experiment, &request.key, name)?,
            (None, _) => return Ok((Scene::Join, None)),
        };
        Turn { records, experiment, player }.take(&request.action)
    };
    let (mut scene, shown) = app.work(|app| app.store.write(turn)).await?;
    if let (Scene::Reveal { picture, .. }, Some(round)) = (&mut scene, shown) {
        *picture = app.work_in_turn(&app.drawing, move |_| Ok(drawn(&round))).await?;
    }
    Ok(Json(scene))
}

fn join(records: Records<'_>, experiment: &Experiment, key: &str, name: &str) -> Reply<Player> {
    if records.player_count(experiment)? >= MOST_PLAYERS {
        return Err(Failure(StatusCode::CONFLICT, format!("This experiment is full: it has {MOST_PLAYERS} players.")));
    }
    Ok(records.add_player(experiment, key, short_text("name", name)?)?)
}

struct Turn<'a> {
    records: Records<'a>,
    experiment: Experiment,
    player: Player,
}

impl Turn<'_> {
    /// Does the action if it is due, and returns what the player sees now, with the round to reveal.
    fn take(self, action: &Action) -> Reply<(Scene, Option<Round>)> {
        let (design, practice) = (&self.experiment.design, self.experiment.practice);
        let mut now = self.records.walk(&self.player, design.walks())?.map_or_else(|| self.deal(0), Ok)?;
        let (number, made) = (now.number + 1, now.round.path.len() - 1);
        match *action {
            Action::Move { walk, step, neighbor } if (walk, step) == (number, made) && step < design.steps => {
                let next =
                    *on_screen(&now, made).get(neighbor).ok_or_else(|| Failure::bad("There is no such neighbour."))?;
                now.round.path.push(next);
                self.records.add_move(&now)?;
            }
            Action::Answer { walk, answer } if (walk, made) == (number, design.steps) && now.answer.is_none() => {
                if !design.types().contains(&answer) {
                    return Err(Failure::bad(format!("{answer} is not one of the answers in this experiment.")));
                }
                self.records.add_answer(&now, answer)?;
                now.answer = Some(answer);
            }
            _ => {}
        }
        let name = self.player.name.clone();
        if let Some(answer) = now.answer {
            if practice && !matches!(*action, Action::Next { walk } if walk == number) {
                let (right, truth) = (answer == now.round.truth, now.round.truth.words());
                let scene = Scene::Reveal { name, walk: number, right, truth, picture: String::new() };
                return Ok((scene, Some(now.round)));
            }
            if number == design.walks() {
                return Ok((Scene::Done { name, right: self.records.score(&self.player)?[1] }, None));
            }
            now = self.deal(number)?;
        }
        let (path, step) = (&now.round.path, now.round.path.len() - 1);
        let (shown, map) = (on_screen(&now, step), design.map.then(|| Map::of(&now)));
        let back = shown.iter().position(|node| path.iter().rev().nth(1) == Some(node));
        Ok((Scene::Walk { name, walk: now.number + 1, step, neighbors: shown.len(), back, map }, None))
    }

    fn deal(&self, number: usize) -> Reply<Walk> {
        let seed = fresh_seed();
        let round = self.experiment.design.deal(number, seed, &Context::new(Some(1)))?;
        Ok(self.records.add_walk(&self.player, number, seed, round)?)
    }
}

/// The whole network as HTML, with the player's path picked out.
fn drawn(round: &Round) -> String {
    let adjacency = &round.adjacency;
    let groups = adjacency.nodes().map(|node| usize::from(!round.path.contains(&node))).collect();
    let styles = vec![Style::series(5, "nodes that you stood on"), Style::plain(GREY).named("the others")];
    let drawing = Drawing::new(topotype_report::layout(adjacency), adjacency.edges().collect()).grouped(groups, styles);
    Figure::from(drawing.weighted(adjacency.degrees().map(|degree| degree as f64).collect())).to_string()
}
