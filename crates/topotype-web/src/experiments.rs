//! Setting up an experiment, and following it.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use rand::seq::IndexedRandom;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use topotype_study::walks::game::{Design, LIMITS};

use crate::App;
use crate::body::Sent;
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
    design: Map<String, Value>,
}

/// The design that a form gave, if it can be played.
fn design(given: Map<String, Value>) -> Reply<Design> {
    let is_no_count = |field| given.get(field).is_some_and(|value| !value.is_u64());
    if let Some(limit) = LIMITS.iter().find(|limit| is_no_count(limit.field)) {
        return Err(limit.refusal().into());
    }
    let design: Design = serde_json::from_value(given.into())?;
    design.check()?;
    Ok(design)
}

/// Sets up an experiment, and answers with its code.
pub async fn create(State(app): State<Arc<App>>, Sent(setup): Sent<Setup>) -> Reply<Json<String>> {
    app.work(move |app| {
        let (title, design) = (short_text("title", &setup.title)?, design(setup.design)?);
        let code: String =
            ALPHABET.choose_iter(&mut rand::rng()).into_iter().flatten().take(8).map(|&c| char::from(c)).collect();
        app.store.write(|records| Ok(records.add_experiment(&code, title, setup.practice, &design)?))?;
        Ok(Json(code))
    })
    .await
}

/// Each player's name and how many walks they have answered, and whether their moves can be saved.
pub async fn progress(State(app): State<Arc<App>>, Path(code): Path<String>) -> Reply<Json<Value>> {
    app.work(move |app| {
        app.store.read(|records| {
            let progress = |player| records.score(&player).map(|[answered, _]| (player.name, answered));
            let players = records.players(&records.experiment(&code)?)?;
            let players = players.into_iter().map(progress).collect::<Result<Vec<_>, _>>()?;
            Ok(Json(json!({"players": players, "full": app.store.is_full()})))
        })
    })
    .await
}

#[derive(Deserialize)]
pub struct Standing {
    left_out: bool,
}

/// Leaves a player out of the results, or counts them again. Players are numbered from 1, as they joined.
pub async fn leave_out(
    State(app): State<Arc<App>>,
    Path((code, number)): Path<(String, usize)>,
    Sent(standing): Sent<Standing>,
) -> Reply<Json<()>> {
    app.work(move |app| {
        app.store.write(|records| {
            let players = records.players(&records.experiment(&code)?)?;
            let player = players.get(number.wrapping_sub(1)).ok_or_else(|| Failure::missing("player"))?;
            Ok(Json(records.leave_out(player, standing.left_out)?))
        })
    })
    .await
}
