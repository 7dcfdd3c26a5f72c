//! The CSV tables.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use topotype::{Cell, Error, Table, row};
use topotype_study::walks::game::Accuracy;

use super::{Results, scoring};
use crate::App;
use crate::failure::{Failure, Reply};
use crate::store::Records;

/// The agents' columns, in the order of `game::AGENTS`.
const AGENT_COLUMNS: [&str; 4] = ["paper_agent", "our_agent", "paper_agent_on_path", "our_agent_on_path"];

fn answers(results: &Results) -> Table {
    let own = ["player", "name", "walk", "mean_degree", "model", "truth", "answer", "right", "began", "answered"];
    let rows = results
        .answers
        .iter()
        .map(|answer| [answer.row.clone(), row![results.player(answer.mark.player).left_out]].concat());
    Table::new(own.into_iter().chain(AGENT_COLUMNS).chain(["real_mean_degree", "left_out"]), rows)
}

/// The accuracy at each mean degree, and then over all.
fn with_overall(by_degree: Vec<(usize, Accuracy)>, overall: Accuracy) -> impl Iterator<Item = (Cell, Accuracy)> {
    let overall = (overall.walks > 0).then(|| (Cell::from("all"), overall));
    by_degree.into_iter().map(|(degree, accuracy)| (degree.into(), accuracy)).chain(overall)
}

fn accuracy(results: &Results) -> Table {
    let marks = results.counted();
    let rows = with_overall(results.by_degree(&marks), Accuracy::of(&marks)).map(|(degree, at)| {
        [vec![degree], row![at.players.len(), at.walks, at.mean, at.spread], at.agents.map(Cell::from).into()].concat()
    });
    Table::new(["mean_degree", "players", "walks", "people", "people_std"].into_iter().chain(AGENT_COLUMNS), rows)
}

fn players(results: &Results) -> Table {
    let (marks, mut rows) = (results.marks(), Vec::new());
    for (degree, at) in with_overall(results.by_degree(&marks), Accuracy::of(&marks)) {
        for (number, score) in at.players {
            let player = results.player(number);
            rows.push(row![
                number,
                player.name.as_str(),
                degree.clone(),
                score.share(),
                score.answers,
                player.left_out
            ]);
        }
    }
    Table::new(["player", "name", "mean_degree", "right", "answers", "left_out"], rows)
}

fn moves(records: Records<'_>, code: &str) -> Reply<Table> {
    let mut table = Table::new(["player", "name", "walk", "step", "node", "degree", "time"], []);
    for (number, player) in (1usize..).zip(records.players(&records.experiment(code)?)?) {
        for wanted in 0.. {
            let Some(walk) = records.walk(&player, wanted)?.filter(|walk| walk.number == wanted) else { break };
            for (step, (&node, time)) in walk.round.path.iter().zip(records.times(&walk)?).enumerate() {
                let degree = walk.round.adjacency.degree(node);
                table.rows.push(row![number, player.name.as_str(), wanted + 1, step, node, degree, time]);
            }
        }
    }
    Ok(table)
}

pub async fn export(
    State(app): State<Arc<App>>,
    Path((code, file)): Path<(String, String)>,
) -> Reply<impl IntoResponse> {
    let table = match file.as_str() {
        "moves.csv" => app.work(move |app| app.store.read(|records| moves(records, &code))).await?,
        "answers.csv" => answers(&scoring::results(&app, code).await?),
        "accuracy.csv" => accuracy(&scoring::results(&app, code).await?),
        "players.csv" => players(&scoring::results(&app, code).await?),
        _ => return Err(Failure::missing("table")),
    };
    let csv = app.work(move |_| {
        let mut csv = Vec::new();
        table.write_csv(&mut csv).map_err(Error::io(file.as_ref()))?;
        Ok(csv)
    });
    Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8"), (header::CONTENT_DISPOSITION, "attachment")], csv.await?))
}
