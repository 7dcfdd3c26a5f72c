//! Why a request was not met.

use axum::Extension;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use rusqlite::ErrorCode;
use topotype::Error;

/// A handler's result.
pub type Reply<T> = Result<T, Failure>;

/// A status, and a sentence for people. It is sent as plain text, so that it can quote theirs.
#[derive(Clone, Debug)]
pub struct Failure(pub StatusCode, pub String);

impl Failure {
    pub fn bad(message: impl Into<String>) -> Self {
        Self(StatusCode::BAD_REQUEST, message.into())
    }

    pub fn gone(message: &str) -> Self {
        Self(StatusCode::NOT_FOUND, message.into())
    }

    pub fn missing(thing: &str) -> Self {
        Self(StatusCode::NOT_FOUND, format!("There is no such {thing} here. Check the link."))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = if error.is_input() { StatusCode::BAD_REQUEST } else { StatusCode::INTERNAL_SERVER_ERROR };
        Self(status, error.to_string())
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        if error.sqlite_error_code() == Some(ErrorCode::DiskFull) {
            let message = "The server's disk is full, so this was not saved. All that came before it is safe.";
            return Self(StatusCode::INSUFFICIENT_STORAGE, message.into());
        }
        Self(StatusCode::INTERNAL_SERVER_ERROR, format!("The database failed: {error}"))
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::bad(format!("The request is malformed: {error}"))
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        // The copy lets `guard` show it as a page, to a browser that wanted one.
        (self.0, Extension(self.clone()), self.1).into_response()
    }
}
