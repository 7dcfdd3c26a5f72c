//! The pages' scripts and styles, which are built into the binary.

use axum::extract::Path;
use axum::http::header;
use axum::response::IntoResponse;

use crate::failure::{Failure, Reply};

pub async fn get(Path(name): Path<String>) -> Reply<impl IntoResponse> {
    let content = match name.as_str() {
        "page.css" => topotype_report::page::STYLE,
        "app.css" => include_str!("../assets/app.css"),
        "common.js" => include_str!("../assets/common.js"),
        "setup.js" => include_str!("../assets/setup.js"),
        "upload.js" => include_str!("../assets/upload.js"),
        "game.js" => include_str!("../assets/game.js"),
        "stage.js" => include_str!("../assets/stage.js"),
        _ => return Err(Failure::missing("file")),
    };
    let kind = if name.ends_with(".css") { "text/css; charset=utf-8" } else { "text/javascript; charset=utf-8" };
    Ok(([(header::CONTENT_TYPE, kind)], content))
}
