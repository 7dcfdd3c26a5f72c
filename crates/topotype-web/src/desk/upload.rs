//! Receiving a network's file, and the lists of nodes that go with it.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};
use topotype::internal::{NodeTable, lock};
use topotype::{Result, refuse};

use super::questions::Question;
use super::{Request, start};
use crate::App;
use crate::body::receive;
use crate::failure::{Failure, Reply};

/// How long a file waits for the one before it, which may just have been stopped.
const WAIT_AT_THE_DOOR: Duration = Duration::from_secs(2);
/// How many lists of nodes a file keeps; a newer one replaces the oldest.
const LISTS_KEPT: usize = 8;

/// A network's file, as it was sent.
pub struct File {
    pub id: u64,
    pub name: String,
    pub bytes: Vec<u8>,
    lists: Mutex<Vec<List>>,
}

struct List {
    id: u64,
    name: String,
    table: Arc<NodeTable>,
}

impl File {
    pub fn shown(&self) -> Value {
        let lists: Vec<_> = lock(&self.lists).iter().map(|list| json!([list.id.to_string(), list.name])).collect();
        json!({"id": self.id, "name": self.name, "lists": lists})
    }

    /// The list of nodes with this id.
    pub fn list(&self, id: &str) -> Result<Arc<NodeTable>> {
        match lock(&self.lists).iter().find(|list| list.id.to_string() == id) {
            Some(list) => Ok(Arc::clone(&list.table)),
            None => refuse!("that list of nodes is no longer kept; choose its file again"),
        }
    }
}

#[derive(Deserialize)]
pub struct Named {
    name: String,
    /// The file that a list goes with.
    #[serde(default)]
    file: u64,
}

async fn take(app: &App, body: Body) -> Reply<Vec<u8>> {
    let Ok(_turn) = tokio::time::timeout(WAIT_AT_THE_DOOR, app.desk.door.acquire()).await else {
        return Err(Failure(
            StatusCode::TOO_MANY_REQUESTS,
            "Another file is still arriving. Try again after it.".into(),
        ));
    };
    receive(body, app.desk.megabytes * 1_000_000, app.patience).await
}

/// Keeps the request's body in place of the last file, and starts on its verdict.
pub async fn file(State(app): State<Arc<App>>, Query(named): Query<Named>, body: Body) -> Reply<Json<Value>> {
    let bytes = take(&app, body).await?;
    let id = app.desk.held().new_id();
    app.desk.held().replace_file(Some(Arc::new(File { id, name: named.name, bytes, lists: Mutex::default() })));
    start(&app, Request { file: id, question: Some(Question::Verdict), ..Request::default() })
}

/// Keeps the request's body as a list of nodes, and answers with the id that an option names it by.
pub async fn list(State(app): State<Arc<App>>, Query(named): Query<Named>, body: Body) -> Reply<Json<String>> {
    let bytes = take(&app, body).await?;
    app.work(move |app| {
        let (file, name) = (app.desk.held().file(named.file)?, named.name);
        let table = NodeTable::from_bytes(bytes, &app.cores.context()).map_err(|error| error.within(&name))?;
        let id = app.desk.held().new_id();
        let mut lists = lock(&file.lists);
        lists.push(List { id, name, table: Arc::new(table) });
        if lists.len() > LISTS_KEPT {
            lists.remove(0);
        }
        Ok(Json(id.to_string()))
    })
    .await
}
