//! Why a request was not met.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use topotype::Error;

/// A handler's result.
pub type Reply<T> = Result<T, Failure>;

/// A status, and a sentence for people. It is sent as plain text, so that it can quote theirs.
#[derive(Debug)]
pub struct Failure(pub StatusCode, pub String);

impl Failure {
    pub fn bad(message: impl Into<String>) -> Self {
        Self(StatusCode::BAD_REQUEST, message.into())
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
        Self(StatusCode::INTERNAL_SERVER_ERROR, format!("The database failed: {error}"))
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}
