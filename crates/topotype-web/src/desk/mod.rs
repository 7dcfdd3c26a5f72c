//! The page for files. The server keeps one file, how it was read, the work under way and the latest reports, all in
//! memory. The page only shows that, so a reload or the Back button loses nothing.

mod form;
mod questions;
mod reading;
mod reports;
mod upload;
mod words;

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use axum::extract::State;
use axum::routing::{delete, get, post};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::{Notify, Semaphore};
use topotype::internal::lock;
use topotype::internal::random::fresh_seed;
use topotype::internal::text::{printable, sentence};
use topotype::{Context, Error, Result};

pub use words::spelt;

use self::form::Given;
use self::questions::Question;
use self::reading::Reading;
use self::reports::Reports;
use self::upload::File;
use crate::App;
use crate::body::Sent;
use crate::failure::{Failure, Reply};
use crate::progress::Progress;

/// How long a look at work under way waits for its end, which it thus hears of at once.
const BETWEEN_UPDATES: Duration = Duration::from_millis(200);

pub struct Desk {
    /// The largest file.
    pub megabytes: usize,
    /// One file arrives at a time.
    door: Semaphore,
    /// One piece of work runs at a time.
    turn: Arc<Semaphore>,
    finished: Notify,
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    last_id: u64,
    file: Option<Arc<File>>,
    reading: Option<Arc<Reading>>,
    work: Option<Work>,
    problem: Option<Problem>,
    reports: Reports,
}

struct Work {
    id: u64,
    /// None while the file is only read.
    question: Option<Question>,
    progress: Progress,
    context: Context,
}

/// Why the last work gave no result.
#[derive(Serialize)]
struct Problem {
    message: String,
    /// The options that may mend it.
    wanted: Vec<String>,
}

impl Problem {
    fn new(error: &Error, file: &File) -> Self {
        let (text, name) = (error.to_string(), format!("{}: ", printable(&file.name)));
        let message = sentence(text.strip_prefix(&name).unwrap_or(&text));
        Self { message, wanted: error.options().into_iter().map(String::from).collect() }
    }
}

impl Held {
    fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    fn stop(&mut self) {
        self.work.take().inspect(|work| work.context.cancel());
        self.problem = None;
    }

    fn replace_file(&mut self, file: Option<Arc<File>>) {
        self.stop();
        (self.file, self.reading) = (file, None);
    }

    /// The kept file, if it is still the one that a page shows.
    fn file(&self, id: u64) -> Reply<Arc<File>> {
        let gone = || Failure::gone("This file is no longer kept. Choose it again.");
        self.file.clone().filter(|file| file.id == id).ok_or_else(gone)
    }

    /// All that the page shows.
    fn shown(&self) -> Json<Value> {
        let work = self.work.as_ref().map(|work| json!({"question": work.question, "stage": work.progress.stage()}));
        Json(json!({
            "file": self.file.as_deref().map(File::shown),
            "reading": self.reading.as_deref(),
            "work": work,
            "problem": self.problem,
            "reports": self.reports,
        }))
    }
}

impl Desk {
    pub fn new(megabytes: usize) -> Self {
        // Ids rise from a random one, so that a link from before a restart never shows another file's report.
        let held = Mutex::new(Held { last_id: fresh_seed() >> 12, ..Held::default() });
        Self { megabytes, door: Semaphore::new(1), turn: Arc::new(Semaphore::new(1)), finished: Notify::new(), held }
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        lock(&self.held)
    }

    /// What is held, unless this work was stopped or replaced.
    fn held_for(&self, work: u64) -> Result<MutexGuard<'_, Held>> {
        Some(self.held()).filter(|held| held.work.as_ref().is_some_and(|now| now.id == work)).ok_or(Error::Cancelled)
    }

    /// Reads the file, unless it was last read in the same way, and answers any question.
    fn carry_out(&self, work: u64, file: &File, request: &Request, context: &Context) -> Result<()> {
        let earlier = self.held_for(work)?.reading.clone();
        let reading = match earlier.as_ref().filter(|earlier| earlier.answers(&request.reading)) {
            Some(earlier) => Arc::clone(earlier),
            None => {
                let (reading, outcome) = Reading::new(work, file, &request.reading, earlier.as_deref(), context);
                let reading = Arc::clone(self.held_for(work)?.reading.insert(Arc::new(reading)));
                outcome.map(|()| reading)?
            }
        };
        if let (Some(question), Some(network)) = (request.question, reading.network()) {
            let report = question.answer(file, network, &request.options, context)?;
            self.held_for(work)?.reports.add(work, report);
        }
        Ok(())
    }
}

/// How to read the kept file, and perhaps what to ask of it.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Request {
    file: u64,
    reading: Given,
    question: Option<Question>,
    options: Given,
}

/// Starts on a request, in place of any work under way.
fn start(app: &Arc<App>, request: Request) -> Reply<Json<Value>> {
    let (mut held, progress) = (app.desk.held(), Progress::default());
    let (file, id, context) =
        (held.file(request.file)?, held.new_id(), app.cores.context().observed_by(progress.clone()));
    held.stop();
    held.work = Some(Work { id, question: request.question, progress, context: context.clone() });
    let app = Arc::clone(app);
    tokio::spawn(async move {
        let work = move |app: &App| {
            let outcome = app.desk.carry_out(id, &file, &request, &context);
            Ok(outcome.err().map(|error| Problem::new(&error, &file)))
        };
        let problem = app.work_in_turn(&app.desk.turn, work).await;
        if let Ok(mut held) = app.desk.held_for(id) {
            held.work = None;
            held.problem = problem.unwrap_or_else(|Failure(_, message)| Some(Problem { message, wanted: Vec::new() }));
        }
        app.desk.finished.notify_waiters();
    });
    Ok(held.shown())
}

async fn look(State(app): State<Arc<App>>) -> Json<Value> {
    let finished = app.desk.finished.notified();
    if app.desk.held().work.is_some() {
        drop(tokio::time::timeout(BETWEEN_UPDATES, finished).await);
    }
    app.desk.held().shown()
}

async fn ask(State(app): State<Arc<App>>, Sent(request): Sent<Request>) -> Reply<Json<Value>> {
    start(&app, request)
}

async fn stop(State(app): State<Arc<App>>) -> Json<Value> {
    let mut held = app.desk.held();
    held.stop();
    held.shown()
}

async fn forget(State(app): State<Arc<App>>) -> Json<Value> {
    let mut held = app.desk.held();
    held.replace_file(None);
    held.shown()
}

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/desk", get(look))
        .route("/desk/form", get(async || Json(json!({"reading": reading::fields(), "questions": questions::forms()}))))
        .route("/desk/file", post(upload::file).delete(forget))
        .route("/desk/lists", post(upload::list))
        .route("/desk/work", delete(stop).post(ask))
        .route("/reports/{id}", get(reports::page))
        .route("/reports/{id}/{part}", get(reports::download))
}
