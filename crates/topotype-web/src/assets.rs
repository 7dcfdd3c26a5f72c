//! The pages' scripts and styles, which are built into the binary.

use axum::extract::Path;
use axum::http::header;
use axum::response::IntoResponse;

use crate::failure::{Failure, Reply};

macro_rules! files {
    ($($name:literal),*) => {
        [
            ("page.css", topotype_report::page::STYLE),
            ("save.js", topotype_report::page::SCRIPT),
            $(($name, include_str!(concat!("../assets/", $name)))),*
        ]
    };
}

#[rustfmt::skip]
const FILES: &[(&str, &str)] = &files![
    "app.css", "common.js",
    "desk.js", "fields.js", "picking.js", "preview.js",
    "setup.js", "projector.js", "results.js",
    "game.css", "game.js", "layout.js", "map.js", "player.js", "stage.js"
];

pub async fn get(Path(name): Path<String>) -> Reply<impl IntoResponse> {
    let &(_, content) = FILES.iter().find(|file| file.0 == name).ok_or_else(|| Failure::missing("file"))?;
    let kind = if name.ends_with(".css") { "text/css; charset=utf-8" } else { "text/javascript; charset=utf-8" };
    Ok(([(header::CONTENT_TYPE, kind)], content))
}
