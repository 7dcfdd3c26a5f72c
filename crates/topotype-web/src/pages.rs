//! The pages.

use std::sync::Arc;

use askama::Template;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, header};
use axum::response::{Html, IntoResponse};
use topotype::Topology;
use topotype::generate::{MODELS, Model};
use topotype_study::walks::game::Design;

use crate::failure::Reply;
use crate::store::Experiment;
use crate::{App, guard};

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
        Topology::Random => "Edges fall anywhere, so most nodes have about as many.",
        Topology::ScaleFree => "Most nodes have few edges, and a few hubs have very many.",
        Topology::CorePeriphery => "A dense core, and many outer nodes joined only to it.",
        Topology::Cellular => "Tight groups with few edges between them.",
        Topology::Spatial => "Nodes are joined to those nearby, as on a map.",
    }
}

pub async fn game(State(app): State<Arc<App>>, Path(code): Path<String>) -> Reply<Html<String>> {
    let experiment = app.work(move |app| app.store.read(|records| records.experiment(&code))).await?;
    Ok(Html(Game { experiment }.to_string()))
}

/// A report's page, whose own policy lets it keep its style and script within it.
pub fn report(html: String) -> impl IntoResponse {
    ([(header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'")], Html(html))
}
