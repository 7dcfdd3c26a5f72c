//! Receiving a request's body, within limits of size and time.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use http_body_util::BodyExt;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use crate::App;
use crate::failure::{Failure, Reply};

/// The most bytes in any request but an upload.
const SMALL_BODY: usize = 8 << 10;

/// A body of up to `most` bytes. It may take any time, as long as it never pauses for longer than `patience`.
pub async fn receive(mut body: Body, most: usize, patience: Duration) -> Reply<Vec<u8>> {
    let too_large = || Failure(StatusCode::PAYLOAD_TOO_LARGE, "That is more than this server takes.".into());
    if body.size_hint().lower() > most as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    while let Some(frame) = timeout(patience, body.frame()).await.map_err(|_| cut_off())? {
        bytes.extend_from_slice(&frame.map_err(|_| cut_off())?.into_data().unwrap_or_default());
        if bytes.len() > most {
            return Err(too_large());
        }
    }
    Ok(bytes)
}

fn cut_off() -> Failure {
    Failure(StatusCode::REQUEST_TIMEOUT, "It stopped arriving before its end. Send it again.".into())
}

/// A small body of JSON.
pub struct Sent<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Sent<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, app: &Arc<App>) -> Reply<Self> {
        let whole = timeout(app.patience, receive(request.into_body(), SMALL_BODY, app.patience));
        Ok(Self(serde_json::from_slice(&whole.await.map_err(|_| cut_off())??)?))
    }
}
