//! Analysing an uploaded file, one at a time. Nothing of it is kept but the latest reports, in memory.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Json;
use axum::body::{Body, to_bytes};
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::{Semaphore, watch};
use topotype::internal::lock;
use topotype::internal::random::fresh_seed;
use topotype::io::{self, ReadOptions};
use topotype::{Context, Error, identify};
use topotype::{Message, Observer, OptionRef, Spelling};
use topotype_report::{Report, Subject};

use crate::failure::{Failure, Reply};
use crate::{App, pages};

const REPORTS_KEPT: usize = 20;
/// How long a file may take to arrive, while it holds the only place.
const PATIENCE: Duration = Duration::from_secs(600);
/// How long a request for progress waits for the end, which it thus hears of at once.
const BETWEEN_UPDATES: Duration = Duration::from_millis(100);

/// How an analysis stands.
#[derive(Clone, Serialize)]
#[serde(tag = "state", rename_all = "lowercase")]
pub enum Status {
    Running {
        stage: String,
        done: u64,
        total: u64,
    },
    /// `options` names what to ask for, if the file has several readings.
    Failed {
        message: String,
        options: Vec<&'static str>,
    },
    Done {
        #[serde(skip)]
        report: Arc<String>,
    },
}

impl Status {
    /// An option that the page asks for goes by its label there. Any other is the command line's to give.
    fn failed(error: Error) -> Self {
        let options = if let Error::Ambiguous { options, .. } = &error { options.clone() } else { Vec::new() };
        let message = Message::new(error).spelt(|option| match options.contains(&option.name()) {
            true => labelled(option),
            false => format!("the command line's {}", option.spelt(Spelling::Flag)),
        });
        Self::Failed { message, options }
    }

    fn is_running(&self) -> bool {
        matches!(self, Self::Running { .. })
    }
}

/// An option as the page's form labels it, with the answer to give.
fn labelled(option: &OptionRef) -> String {
    let label = option.name().replace('_', " ");
    match option.value() {
        None => format!("“{label}”"),
        Some(Value::Bool(yes)) => format!("“{label}: {}”", if *yes { "yes" } else { "no" }),
        Some(Value::String(text)) => format!("“{label}: {text}”"),
        Some(value) => format!("“{label}: {value}”"),
    }
}

#[derive(Clone)]
struct Job {
    status: watch::Sender<Status>,
    context: Context,
}

struct Watcher(watch::Sender<Status>);

impl Observer for Watcher {
    fn begin(&self, label: &str, total: u64, _: Option<&str>) {
        self.0.send_replace(Status::Running { stage: label.into(), done: 0, total });
    }

    fn advance(&self, steps: u64) {
        // Steps are too many to wake a request for each.
        self.0.send_if_modified(|status| {
            if let Status::Running { done, .. } = status {
                *done = steps;
            }
            false
        });
    }
}

pub struct Uploads {
    /// The largest file.
    pub megabytes: usize,
    place: Arc<Semaphore>,
    jobs: Mutex<BTreeMap<u64, Job>>,
}

impl Uploads {
    pub fn new(megabytes: usize) -> Self {
        Self { megabytes, place: Arc::new(Semaphore::new(1)), jobs: Mutex::default() }
    }

    /// The upload that is being analysed.
    pub fn running(&self) -> Option<u64> {
        let jobs = lock(&self.jobs);
        jobs.last_key_value().filter(|(_, job)| job.status.borrow().is_running()).map(|(&id, _)| id)
    }

    fn add(&self, job: Job) -> u64 {
        let mut jobs = lock(&self.jobs);
        // Ids rise from a random one, so that a link from before a restart never shows another file's report.
        let id = jobs.last_key_value().map_or_else(|| fresh_seed() >> 12, |(last, _)| last + 1);
        jobs.insert(id, job);
        if jobs.len() > REPORTS_KEPT {
            jobs.pop_first();
        }
        id
    }

    fn get(&self, id: u64) -> Reply<Job> {
        let gone = || Failure(StatusCode::NOT_FOUND, "This report is no longer kept. Drop the file in again.".into());
        lock(&self.jobs).get(&id).cloned().ok_or_else(gone)
    }
}

#[derive(Deserialize)]
pub struct Upload {
    /// The file's name.
    name: String,
    /// How to read it, as JSON.
    options: Option<String>,
}

/// Takes a file as the request's body, starts on it, and answers with the id to ask after.
pub async fn begin(State(app): State<Arc<App>>, Query(upload): Query<Upload>, body: Body) -> Reply<Json<u64>> {
    let options = serde_json::from_str(upload.options.as_deref().unwrap_or("{}"));
    let options: ReadOptions = options.map_err(|failure| Failure::bad(format!("The options are wrong: {failure}")))?;
    let Ok(place) = Arc::clone(&app.uploads.place).try_acquire_owned() else {
        return Err(Failure(StatusCode::TOO_MANY_REQUESTS, "Another file is being analysed. Wait, or stop it.".into()));
    };
    let megabytes = app.uploads.megabytes;
    let Ok(Ok(bytes)) = tokio::time::timeout(PATIENCE, to_bytes(body, megabytes * 1_000_000)).await else {
        let message =
            format!("The file is over {megabytes} MB, or did not arrive whole. --max-upload raises the limit.");
        return Err(Failure(StatusCode::PAYLOAD_TOO_LARGE, message));
    };
    let status = watch::Sender::new(Status::Running { stage: "reading".into(), done: 0, total: 0 });
    let context = app.cores.context().observed_by(Watcher(status.clone()));
    let id = app.uploads.add(Job { status: status.clone(), context: context.clone() });
    tokio::spawn(async move {
        let analysis =
            tokio::task::spawn_blocking(move || analyse(bytes.into(), &upload.name, &options, &context)).await;
        drop(place);
        status.send_replace(match analysis.unwrap_or_else(|panic| Err(Error::Failed(panic.to_string().into()))) {
            Ok(html) => Status::Done { report: Arc::new(html) },
            Err(error) => Status::failed(error),
        });
    });
    Ok(Json(id))
}

fn analyse(bytes: Vec<u8>, name: &str, options: &ReadOptions, context: &Context) -> topotype::Result<String> {
    let graph = io::read_bytes(bytes, name, options, context)?;
    let verdict = identify::identify(&graph, &identify::Options::default(), context)?;
    Ok(verdict.page(Subject { name, graph: Some(&graph) }).to_string())
}

pub async fn progress(State(app): State<Arc<App>>, Path(id): Path<u64>) -> Reply<Json<Status>> {
    let mut status = app.uploads.get(id)?.status.subscribe();
    drop(tokio::time::timeout(BETWEEN_UPDATES, status.wait_for(|status| !status.is_running())).await);
    Ok(Json(status.borrow().clone()))
}

pub async fn cancel(State(app): State<Arc<App>>, Path(id): Path<u64>) -> Reply<Json<()>> {
    app.uploads.get(id)?.context.cancel();
    Ok(Json(()))
}

pub async fn report(State(app): State<Arc<App>>, Path(id): Path<u64>) -> Reply<impl IntoResponse> {
    match &*app.uploads.get(id)?.status.borrow() {
        Status::Done { report } => Ok(pages::report(report.to_string())),
        _ => Err(Failure::missing("report")),
    }
}
