//! An experiment's results, as a page and as CSV tables.

mod figures;

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use topotype::{Cell, Table};
use topotype::{Context, Error, Topology, row};
use topotype_study::walks::game::{Accuracy, Judges, Mark};

use crate::failure::{Failure, Reply};
use crate::store::{Experiment, Player, Records, Walk};
use crate::{App, pages};

/// The agents' columns, in the order of `game::AGENTS`.
const AGENT_COLUMNS: [&str; 4] = ["paper_agent", "our_agent", "paper_agent_on_path", "our_agent_on_path"];

/// Every answer, beside the agents'.
struct Results {
    experiment: Experiment,
    players: Vec<Player>,
    marks: Vec<Mark>,
    answers: Table,
}

/// Calls `visit` with each walk in turn, and its player's number from 1.
fn each_walk(
    records: Records<'_>,
    players: &[Player],
    mut visit: impl FnMut(usize, &Player, Walk) -> Reply<()>,
) -> Reply<()> {
    for (number, player) in (1..).zip(players) {
        for wanted in 0.. {
            let Some(walk) = records.walk(player, wanted)?.filter(|walk| walk.number == wanted) else { break };
            visit(number, player, walk)?;
        }
    }
    Ok(())
}

impl Results {
    fn of(records: Records<'_>, experiment: Experiment, context: &Context) -> Reply<Self> {
        let judges = Judges::new(&experiment.design, records.degrees(&experiment)?, context)?;
        let columns =
            ["player", "name", "walk", "mean_degree", "model", "truth", "answer", "right", "began", "answered"];
        let mut answers = Table::new(columns.into_iter().chain(AGENT_COLUMNS), []);
        let (players, mut marks) = (records.players(&experiment)?, Vec::new());
        each_walk(records, &players, |number, player, walk| {
            let (Some(answer), round) = (walk.answer, &walk.round) else { return Ok(()) };
            let (verdicts, times, right) =
                (judges.verdicts(round, walk.seed), records.times(&walk)?, answer == round.truth);
            let agents = verdicts.map(|verdict| verdict == round.truth);
            marks.push(Mark { player: number, mean_degree: round.mean_degree, right, agents });
            let mut row =
                row![number, player.name.as_str(), walk.number + 1, round.mean_degree, round.spec.to_string()];
            row.extend(row![round.truth.name(), answer.name(), right, times.first().cloned(), times.last().cloned()]);
            row.extend(verdicts.map(Topology::name).map(Cell::from));
            answers.rows.push(row);
            Ok(())
        })?;
        Ok(Self { experiment, players, marks, answers })
    }

    /// The accuracy at each mean degree that has answers.
    fn by_degree(&self) -> Vec<(usize, Accuracy)> {
        let design = &self.experiment.design;
        let at = |degree| (degree, Accuracy::of(self.marks.iter().filter(|mark| mark.mean_degree == degree)));
        (design.first_degree..=design.last_degree).map(at).filter(|(_, accuracy)| accuracy.walks > 0).collect()
    }

    /// The accuracy at each mean degree, and then over all.
    fn with_overall(&self) -> impl Iterator<Item = (Cell, Accuracy)> {
        let overall = (!self.marks.is_empty()).then(|| (Cell::from("all"), Accuracy::of(&self.marks)));
        self.by_degree().into_iter().map(|(degree, accuracy)| (degree.into(), accuracy)).chain(overall)
    }

    fn accuracy(&self) -> Table {
        let rows = self.with_overall().map(|(degree, at)| {
            [vec![degree], row![at.players.len(), at.walks, at.mean, at.spread], at.agents.map(Cell::from).into()]
                .concat()
        });
        Table::new(["mean_degree", "players", "walks", "people", "people_std"].into_iter().chain(AGENT_COLUMNS), rows)
    }

    fn by_player(&self) -> Table {
        let rows = self.with_overall().flat_map(|(degree, at)| {
            let row = move |(player, share): (usize, f64)| {
                row![player, self.players[player - 1].name.as_str(), degree.clone(), share]
            };
            at.players.into_iter().map(row)
        });
        Table::new(["player", "name", "mean_degree", "right"], rows)
    }
}

fn moves(records: Records<'_>, experiment: &Experiment) -> Reply<Table> {
    let mut table = Table::new(["player", "name", "walk", "step", "node", "degree", "time"], []);
    each_walk(records, &records.players(experiment)?, |number, player, walk| {
        for (step, (&node, time)) in walk.round.path.iter().zip(records.times(&walk)?).enumerate() {
            table.rows.push(row![
                number,
                player.name.as_str(),
                walk.number + 1,
                step,
                node,
                walk.round.adjacency.degree(node),
                time
            ]);
        }
        Ok(())
    })?;
    Ok(table)
}

/// Works on a snapshot of an experiment, once no other results are being worked out.
async fn in_turn<T: Send + 'static>(
    app: Arc<App>,
    code: String,
    work: impl FnOnce(Records<'_>, Experiment, &Context) -> Reply<T> + Send + 'static,
) -> Reply<T> {
    app.work_in_turn(&app.scoring, move |app| {
        app.store.read(|records| work(records, records.experiment(&code)?, &app.cores.context()))
    })
    .await
}

pub async fn page(State(app): State<Arc<App>>, Path(code): Path<String>) -> Reply<impl IntoResponse> {
    let page = |records: Records<'_>, experiment, context: &Context| {
        Ok(figures::page(&Results::of(records, experiment, context)?).to_string())
    };
    in_turn(app, code, page).await.map(pages::report)
}

pub async fn export(
    State(app): State<Arc<App>>,
    Path((code, file)): Path<(String, String)>,
) -> Reply<impl IntoResponse> {
    let csv = in_turn(app, code, move |records, experiment, context| {
        let table = match file.as_str() {
            "moves.csv" => moves(records, &experiment)?,
            "answers.csv" => Results::of(records, experiment, context)?.answers,
            "accuracy.csv" => Results::of(records, experiment, context)?.accuracy(),
            "players.csv" => Results::of(records, experiment, context)?.by_player(),
            _ => return Err(Failure::missing("table")),
        };
        let mut csv = Vec::new();
        table.write_csv(&mut csv).map_err(Error::io(file.as_ref()))?;
        Ok(csv)
    });
    Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8"), (header::CONTENT_DISPOSITION, "attachment")], csv.await?))
}
