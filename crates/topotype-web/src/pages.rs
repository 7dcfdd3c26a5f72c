//! The pages, but for an experiment's results.

use std::sync::Arc;

use askama::Template;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, Uri, header};
use axum::response::{Html, Redirect};
use topotype::Topology;
use topotype::generate::Model;
use topotype_study::walks::game::{Design, LIMITS, Limit, playable_models};

use crate::failure::{Failure, Reply};
use crate::store::Experiment;
use crate::{App, guard};

#[derive(Template)]
#[template(path = "home.html")]
struct Home {
    max_upload: usize,
}

pub async fn home(State(app): State<Arc<App>>) -> Html<String> {
    Html(Home { max_upload: app.desk.megabytes }.to_string())
}

#[derive(Template)]
#[template(path = "experiments.html")]
struct Experiments {
    /// Each experiment, and how many have joined it.
    experiments: Vec<(Experiment, usize)>,
    design: Design,
    models: [(Topology, Vec<&'static Model>); Topology::ALL.len()],
}

impl Experiments {
    fn is_chosen(&self, model: &Model) -> bool {
        self.design.models.iter().any(|name| name == model.name)
    }

    fn numbers(&self) -> impl Iterator<Item = (Limit, usize)> {
        LIMITS.into_iter().zip(self.design.numbers())
    }
}

pub async fn experiments(State(app): State<Arc<App>>) -> Reply<Html<String>> {
    app.work(|app| {
        let experiments = app.store.read(|records| {
            let counted = |experiment| records.player_count(&experiment).map(|players| (experiment, players));
            Ok(records.experiments()?.into_iter().map(counted).collect::<Result<_, _>>()?)
        })?;
        let models = Topology::ALL.map(|topology| (topology, playable_models(topology)));
        Ok(Html(Experiments { experiments, design: Design::default(), models }.to_string()))
    })
    .await
}

#[derive(Template)]
#[template(path = "projector.html")]
struct Projector {
    experiment: Experiment,
    host: String,
    private: bool,
}

pub async fn projector(
    State(app): State<Arc<App>>,
    Path(code): Path<String>,
    headers: HeaderMap,
) -> Reply<Html<String>> {
    let (host, private) = (guard::text(&headers, header::HOST).to_owned(), app.guard.is_private());
    Ok(Html(Projector { experiment: experiment(&app, code).await?, host, private }.to_string()))
}

async fn experiment(app: &Arc<App>, code: String) -> Reply<Experiment> {
    app.work(move |app| app.store.read(|records| records.experiment(&code))).await
}

#[derive(Template)]
#[template(path = "game.html")]
struct Game {
    experiment: Experiment,
}

impl Game {
    /// What a player should look for in each type, of what this game shows.
    fn hint(&self, topology: &Topology) -> &'static str {
        match topology {
            Topology::RingLattice => "Every node has the same number of neighbours. The map is one thin band.",
            Topology::SmallWorld => {
                "You have often seen the neighbours before, as along a band. Now and then a shortcut leads where all \
                 are new."
            }
            Topology::Random if self.experiment.design.map => {
                "Nodes have roughly as many neighbours as each other. You meet one again only by luck."
            }
            Topology::Random => "Nodes have roughly as many neighbours as each other.",
            Topology::ScaleFree => "Most nodes have few neighbours, and a few hubs have very many.",
            Topology::CorePeriphery => {
                "The same well-joined nodes keep turning up. The rest have few neighbours, nearly all in that core."
            }
            Topology::Cellular => {
                "The same few nodes keep turning up, until one edge leads to a new group. The map shows tight clumps."
            }
            Topology::Spatial => {
                "You meet again only the nodes of your last few steps, and no edge leads far. The map spreads out like \
                 a net."
            }
        }
    }
}

pub async fn game(State(app): State<Arc<App>>, Path(code): Path<String>) -> Reply<Html<String>> {
    Ok(Html(Game { experiment: experiment(&app, code).await? }.to_string()))
}

/// A players' link may have been retyped in capitals, or with a slash at its end.
pub async fn elsewhere(uri: Uri) -> Reply<Redirect> {
    let path = uri.path().trim_end_matches('/').to_lowercase();
    let is_retyped = path.starts_with("/play/") && path != uri.path();
    if is_retyped { Ok(Redirect::to(&path)) } else { Err(Failure::missing("page")) }
}

/// A page that says one thing.
#[derive(Template)]
#[template(path = "notice.html")]
pub struct Notice<'a> {
    pub heading: &'a str,
    pub text: &'a str,
}
