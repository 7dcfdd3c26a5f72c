//! Setting up an experiment.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use rand::seq::IndexedRandom;
use serde::Deserialize;
use topotype_study::walks::game::Design;

use crate::App;
use crate::failure::{Failure, Reply};

const LONGEST_TEXT: usize = 80;
/// The characters of an experiment's code: none that could be misread from a board.
const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";

/// A name or title that a user typed, if it is fit to keep.
pub fn short_text<'a>(what: &str, text: &'a str) -> Reply<&'a str> {
    let text = text.trim();
    if !(1..=LONGEST_TEXT).contains(&text.chars().count()) || text.contains(char::is_control) {
        return Err(Failure::bad(format!("The {what} must be one line of 1 to {LONGEST_TEXT} characters.")));
    }
    Ok(text)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    title: String,
    #[serde(default)]
    practice: bool,
    #[serde(default)]
    design: Design,
}

/// Sets up an experiment, and answers with its code.
pub async fn create(State(app): State<Arc<App>>, Json(setup): Json<Setup>) -> Reply<Json<String>> {
    app.work(move |app| {
        let title = short_text("title", &setup.title)?;
        setup.design.check()?;
        let code: String =
            ALPHABET.choose_iter(&mut rand::rng()).into_iter().flatten().take(8).map(|&c| char::from(c)).collect();
        app.store.write(|records| Ok(records.add_experiment(&code, title, setup.practice, &setup.design)?))?;
        Ok(Json(code))
    })
    .await
}
