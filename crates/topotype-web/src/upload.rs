//! Analysing an uploaded file, one at a time. Nothing of it is kept but the latest reports, in memory.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::Json;
use axum::body::{Body, to_bytes};
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use tokio::sync::Semaphore;
use topotype::base::context::Observer;
use topotype::base::random::fresh_seed;
use topotype::io::{self, ReadOptions};
use topotype::{Context, Error, identify};
use topotype_report::{Report, Subject};

use crate::failure::{Failure, Reply};
use crate::{App, pages};

const REPORTS_KEPT: usize = 20;
/// How long a file may take to arrive, while it holds the only place.
const PATIENCE: Duration = Duration::from_secs(600);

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
    Done,
}

struct Job {
    status: Mutex<Status>,
    cancelled: AtomicBool,
    report: Mutex<Option<String>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Watcher(Arc<Job>);

impl Observer for Watcher {
    fn begin(&self, label: &str, total: u64, _: Option<&str>) {
        *lock(&self.0.status) = Status::Running { stage: label.into(), done: 0, total };
    }

    fn advance(&self, steps: u64) {
        if let Status::Running { done, .. } = &mut *lock(&self.0.status) {
            *done = steps;
        }
    }

    fn interrupted(&self) -> bool {
        self.0.cancelled.load(Ordering::Relaxed)
    }
}

pub struct Uploads {
    /// The largest file.
    pub megabytes: usize,
    place: Arc<Semaphore>,
    jobs: Mutex<BTreeMap<u64, Arc<Job>>>,
}

impl Uploads {
    pub fn new(megabytes: usize) -> Self {
        Self { megabytes, place: Arc::new(Semaphore::new(1)), jobs: Mutex::default() }
    }

    /// The upload that is being analysed.
    pub fn running(&self) -> Option<u64> {
        let jobs = lock(&self.jobs);
        jobs.last_key_value().filter(|(_, job)| matches!(*lock(&job.status), Status::Running { .. })).map(|(&id, _)| id)
    }

    fn add(&self, job: Arc<Job>) -> u64 {
        let mut jobs = lock(&self.jobs);
        // Ids rise from a random one, so that a link from before a restart never shows another file's report.
        let id = jobs.last_key_value().map_or_else(|| fresh_seed() >> 12, |(last, _)| last + 1);
        jobs.insert(id, job);
        if jobs.len() > REPORTS_KEPT {
            jobs.pop_first();
        }
        id
    }

    fn get(&self, id: u64) -> Reply<Arc<Job>> {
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
    let status = Mutex::new(Status::Running { stage: "reading".into(), done: 0, total: 0 });
    let job = Arc::new(Job { status, cancelled: AtomicBool::new(false), report: Mutex::default() });
    let id = app.uploads.add(Arc::clone(&job));
    let context = Context::new(Some(app.threads)).observed_by(Watcher(Arc::clone(&job)));
    tokio::spawn(async move {
        let analysis =
            tokio::task::spawn_blocking(move || analyse(bytes.into(), &upload.name, &options, &context)).await;
        drop(place);
        let status = match analysis.unwrap_or_else(|panic| Err(Error::Failed(panic.to_string()))) {
            Ok(html) => {
                *lock(&job.report) = Some(html);
                Status::Done
            }
            Err(Error::Ambiguous { message, options }) => Status::Failed { message, options },
            Err(error) => Status::Failed { message: error.to_string(), options: Vec::new() },
        };
        *lock(&job.status) = status;
    });
    Ok(Json(id))
}

fn analyse(bytes: Vec<u8>, name: &str, options: &ReadOptions, context: &Context) -> topotype::Result<String> {
    let graph = io::read_bytes(bytes, name, options, context)?;
    let verdict = identify::identify(&graph, &identify::Options::default(), context)?;
    Ok(verdict.page(Subject { name, graph: Some(&graph) }).to_string())
}

pub async fn progress(State(app): State<Arc<App>>, Path(id): Path<u64>) -> Reply<Json<Status>> {
    Ok(Json(lock(&app.uploads.get(id)?.status).clone()))
}

pub async fn cancel(State(app): State<Arc<App>>, Path(id): Path<u64>) -> Reply<Json<()>> {
    app.uploads.get(id)?.cancelled.store(true, Ordering::Relaxed);
    Ok(Json(()))
}

pub async fn report(State(app): State<Arc<App>>, Path(id): Path<u64>) -> Reply<impl IntoResponse> {
    let report = lock(&app.uploads.get(id)?.report).clone();
    report.map(pages::report).ok_or_else(|| Failure::missing("report"))
}
