//! The pages, their scripts and styles, and the form that sets up an experiment.

use std::sync::Arc;

use askama::Template;
use axum::Json;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, header};
use axum::response::{Html, IntoResponse};
use rand::seq::IndexedRandom;
use serde::Deserialize;
use topotype::Topology;
use topotype::generate::{MODELS, Model};
use topotype::study::walks::game::Design;

use crate::failure::{Failure, Reply};
use crate::store::Experiment;
use crate::{App, guard};

const LONGEST_TEXT: usize = 80;
/// The characters of an experiment's code: none that could be misread from a board.
const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";

/// A name or title that a user typed, if it is fit to keep.
pub fn short_text<'a>(what: &str, text: &'a str) -> Reply<&'a str> {
    let text = text.trim();
    if !(1..=LONGEST_TEXT).contains(&text.chars().count()) || text.contains(char::is_control) {
        return Err(Failure::bad(format!("The {what} must be one line of 1 to {LONGEST_TEXT} characters.")));
    }
    Ok(text)
}

pub async fn asset(Path(name): Path<String>) -> Reply<impl IntoResponse> {
    let content = match name.as_str() {
        "page.css" => topotype_report::page::STYLE,
        "app.css" => include_str!("../assets/app.css"),
        "common.js" => include_str!("../assets/common.js"),
        "setup.js" => include_str!("../assets/setup.js"),
        "upload.js" => include_str!("../assets/upload.js"),
        "game.js" => include_str!("../assets/game.js"),
        "stage.js" => include_str!("../assets/stage.js"),
        _ => return Err(Failure::missing("file")),
    };
    let kind = if name.ends_with(".css") { "text/css; charset=utf-8" } else { "text/javascript; charset=utf-8" };
    Ok(([(header::CONTENT_TYPE, kind)], content))
}

#[derive(Template)]
#[template(path = "home.html")]
struct Home {
    /// Each experiment, and how many have joined it.
    experiments: Vec<(Experiment, usize)>,
    design: Design,
    models: [(Topology, Vec<&'static Model>); Topology::ALL.len()],
    max_upload: usize,
    /// The upload that is being analysed.
    running: Option<u64>,
}

impl Home {
    fn is_chosen(&self, model: &Model) -> bool {
        self.design.models.iter().any(|name| name == model.name)
    }
}

pub async fn home(State(app): State<Arc<App>>) -> Reply<Html<String>> {
    app.work(|app| {
        let experiments = app.store.read(|records| {
            let counted = |experiment| records.player_count(&experiment).map(|players| (experiment, players));
            Ok(records.experiments()?.into_iter().map(counted).collect::<Result<_, _>>()?)
        })?;
        let of_type = |topology| MODELS.iter().filter(|model| model.topology == Some(topology)).collect();
        let models = Topology::ALL.map(|topology| (topology, of_type(topology)));
        let (max_upload, running) = (app.uploads.megabytes, app.uploads.running());
        Ok(Html(Home { experiments, design: Design::default(), models, max_upload, running }.to_string()))
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    title: String,
    #[serde(default)]
    practice: bool,
    #[serde(default)]
    design: Design,
}

/// Sets up an experiment, and answers with its code.
pub async fn create(State(app): State<Arc<App>>, Json(setup): Json<Setup>) -> Reply<Json<String>> {
    app.work(move |app| {
        let title = short_text("title", &setup.title)?;
        setup.design.check()?;
        let code: String =
            ALPHABET.choose_iter(&mut rand::rng()).into_iter().flatten().take(8).map(|&c| char::from(c)).collect();
        app.store.write(|records| Ok(records.add_experiment(&code, title, setup.practice, &setup.design)?))?;
        Ok(Json(code))
    })
    .await
}

#[derive(Template)]
#[template(path = "experiment.html")]
struct Overview {
    experiment: Experiment,
    host: String,
    private: bool,
    /// Each player's name, and how many walks they have answered.
    players: Vec<(String, usize)>,
}

pub async fn experiment(
    State(app): State<Arc<App>>,
    Path(code): Path<String>,
    headers: HeaderMap,
) -> Reply<Html<String>> {
    let host = guard::text(&headers, header::HOST).to_owned();
    app.work(move |app| {
        app.store.read(|records| {
            let experiment = records.experiment(&code)?;
            let progress = |player| records.score(&player).map(|[answered, _]| (player.name, answered));
            let players = records.players(&experiment)?.into_iter().map(progress).collect::<Result<_, _>>()?;
            Ok(Html(Overview { experiment, host, private: app.guard.is_private(), players }.to_string()))
        })
    })
    .await
}

#[derive(Template)]
#[template(path = "game.html")]
struct Game {
    experiment: Experiment,
}

/// What a player should look for in each type.
fn hint(topology: &Topology) -> &'static str {
    match topology {
        Topology::RingLattice => "Every node has the same number of neighbours, on a ring.",
        Topology::SmallWorld => "A ring with a few shortcuts, so nodes are nearly alike.",
        Topology::Random => "Ties fall anywhere, so most nodes have about as many.",
        Topology::ScaleFree => "Most nodes have few ties, and a few hubs have very many.",
        Topology::CorePeriphery => "A dense core, and many outer nodes tied only to it.",
        Topology::Cellular => "Tight groups with few ties between them.",
        Topology::Spatial => "Nodes are tied to those nearby, as on a map.",
    }
}

pub async fn game(State(app): State<Arc<App>>, Path(code): Path<String>) -> Reply<Html<String>> {
    let experiment = app.work(move |app| app.store.write(|records| records.experiment(&code))).await?;
    Ok(Html(Game { experiment }.to_string()))
}

/// A report's page, whose own policy lets it keep its style and script within it.
pub fn report(html: String) -> impl IntoResponse {
    ([(header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'")], Html(html))
}
