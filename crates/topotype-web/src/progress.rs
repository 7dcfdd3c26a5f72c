//! How far some long work has come, for a page to show.

use std::sync::{Arc, Mutex};

use serde::Serialize;
use topotype::Observer;
use topotype::internal::lock;

/// The step that the work is at.
#[derive(Clone, Default, Serialize)]
pub struct Stage {
    pub label: String,
    pub done: u64,
    /// 0 while it is unknown.
    pub total: u64,
}

/// Observes a context. Its clones see the same work.
#[derive(Clone, Default)]
pub struct Progress(Arc<Mutex<Stage>>);

impl Progress {
    pub fn stage(&self) -> Stage {
        lock(&self.0).clone()
    }
}

impl Observer for Progress {
    fn begin(&self, label: &str, total: u64, _: Option<&str>) {
        *lock(&self.0) = Stage { label: label.into(), done: 0, total };
    }

    fn advance(&self, done: u64) {
        lock(&self.0).done = done;
    }

    fn end(&self) {
        *lock(&self.0) = Stage::default();
    }
}
