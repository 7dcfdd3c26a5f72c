//! The latest reports, each with the files that can be saved from it.

use std::collections::VecDeque;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::{Html, IntoResponse};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;

use crate::App;
use crate::failure::{Failure, Reply};

/// How many reports are kept, and how many bytes of them; the newest always is.
const REPORTS_KEPT: usize = 20;
const BYTES_KEPT: usize = 500_000_000;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Part {
    #[serde(rename = "report.html")]
    Report,
    #[serde(rename = "table.csv")]
    Table,
    #[serde(rename = "result.json")]
    Data,
    #[serde(rename = "model.json")]
    Model,
}

pub struct Kept {
    /// The name of the file that it is about.
    pub file: String,
    pub question: &'static str,
    /// Empty if the result has none.
    pub headline: String,
    /// The options that were given.
    pub how: String,
    pub parts: Vec<(Part, Bytes)>,
}

/// Reports and their ids, the newest first.
#[derive(Default)]
pub struct Reports(VecDeque<(u64, Kept)>);

impl Reports {
    pub fn add(&mut self, id: u64, report: Kept) {
        self.0.push_front((id, report));
        while self.0.len() > REPORTS_KEPT || self.0.len() > 1 && self.bytes() > BYTES_KEPT {
            self.0.pop_back();
        }
    }

    fn bytes(&self) -> usize {
        self.0.iter().flat_map(|(_, report)| &report.parts).map(|(_, bytes)| bytes.len()).sum()
    }

    fn part(&self, id: u64, wanted: Part) -> Reply<Bytes> {
        let mut parts = self.0.iter().filter(|report| report.0 == id).flat_map(|(_, report)| &report.parts);
        let gone = || Failure::gone("This report is no longer kept. Choose its file again, to make a new one.");
        parts.find(|(part, _)| *part == wanted).map(|(_, bytes)| bytes.clone()).ok_or_else(gone)
    }
}

impl Serialize for Reports {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|(id, Kept { file, question, headline, how, parts })| {
            let parts: Vec<_> = parts.iter().map(|(part, _)| part).collect();
            json!({"id": id, "file": file, "question": question, "headline": headline, "how": how, "parts": parts})
        }))
    }
}

/// A report's page, whose own policy lets it keep its style and script within it.
pub async fn page(State(app): State<Arc<App>>, Path(id): Path<u64>) -> Reply<impl IntoResponse> {
    let html = app.desk.held().reports.part(id, Part::Report)?;
    Ok(([(header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'")], Html(html)))
}

pub async fn download(State(app): State<Arc<App>>, Path((id, part)): Path<(u64, Part)>) -> Reply<impl IntoResponse> {
    Ok(([(header::CONTENT_DISPOSITION, "attachment")], app.desk.held().reports.part(id, part)?))
}
