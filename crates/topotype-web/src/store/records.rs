//! Every query that the app makes.

use rusqlite::types::Type;
use rusqlite::{Connection, OptionalExtension, Params, Result, Row, params};
use topotype::graph::{Adjacency, Node};
use topotype::{Context, Topology};
use topotype_study::walks::game::{Design, Round};

use crate::failure::{Failure, Reply};

pub struct Experiment {
    pub id: i64,
    /// Names it in links.
    pub code: String,
    pub title: String,
    /// Whether each answer is marked at once.
    pub practice: bool,
    pub design: Design,
    pub created: String,
}

pub struct Player {
    pub id: i64,
    pub name: String,
    /// Whether the experimenter has left them out of the results.
    pub left_out: bool,
}

/// A walk that has its answer.
pub struct Answered {
    pub id: i64,
    pub number: usize,
    pub answer: Topology,
}

/// A round as far as it has been played.
pub struct Walk {
    pub id: i64,
    pub number: usize,
    pub seed: u64,
    pub round: Round,
    pub answer: Option<Topology>,
}

/// The database, within a transaction.
#[derive(Clone, Copy)]
pub struct Records<'a>(pub(super) &'a Connection);

const EXPERIMENTS: &str = "SELECT id, code, title, practice, design, created FROM experiments";

impl Records<'_> {
    fn run(self, sql: &str, values: impl Params) -> Result<()> {
        self.0.prepare_cached(sql)?.execute(values).map(drop)
    }

    fn one<T>(self, sql: &str, values: impl Params, read: impl FnOnce(&Row<'_>) -> Result<T>) -> Result<T> {
        self.0.prepare_cached(sql)?.query_row(values, read)
    }

    fn all<T>(self, sql: &str, values: impl Params, read: impl FnMut(&Row<'_>) -> Result<T>) -> Result<Vec<T>> {
        self.0.prepare_cached(sql)?.query_map(values, read)?.collect()
    }

    pub fn add_experiment(self, code: &str, title: &str, practice: bool, design: &Design) -> Result<()> {
        let sql = "INSERT INTO experiments (code, title, practice, design) VALUES (?, ?, ?, ?)";
        self.run(sql, params![code, title, practice, json(design)])
    }

    pub fn experiment(self, code: &str) -> Reply<Experiment> {
        let found = self.one(&format!("{EXPERIMENTS} WHERE code = lower(?)"), [code], read_experiment).optional()?;
        found.ok_or_else(|| Failure::missing("experiment"))
    }

    /// The newest first.
    pub fn experiments(self) -> Result<Vec<Experiment>> {
        self.all(&format!("{EXPERIMENTS} ORDER BY id DESC"), [], read_experiment)
    }

    pub fn add_player(self, experiment: &Experiment, key: &str, name: &str) -> Result<Player> {
        self.run("INSERT INTO players (experiment, key, name) VALUES (?, ?, ?)", params![experiment.id, key, name])?;
        Ok(Player { id: self.0.last_insert_rowid(), name: name.into(), left_out: false })
    }

    pub fn player(self, experiment: &Experiment, key: &str) -> Result<Option<Player>> {
        let sql = "SELECT id, name, left_out FROM players WHERE experiment = ? AND key = ?";
        self.one(sql, params![experiment.id, key], read_player).optional()
    }

    /// In the order in which they joined.
    pub fn players(self, experiment: &Experiment) -> Result<Vec<Player>> {
        self.all(
            "SELECT id, name, left_out FROM players WHERE experiment = ? ORDER BY id",
            [experiment.id],
            read_player,
        )
    }

    pub fn leave_out(self, player: &Player, left_out: bool) -> Result<()> {
        self.run("UPDATE players SET left_out = ? WHERE id = ?", params![left_out, player.id])
    }

    pub fn player_count(self, experiment: &Experiment) -> Result<usize> {
        self.one("SELECT count(*) FROM players WHERE experiment = ?", [experiment.id], |row| count(row, 0))
    }

    /// How many walks a player has answered, and how many rightly.
    pub fn score(self, player: &Player) -> Result<[usize; 2]> {
        let sql = "SELECT count(*), count(*) FILTER (WHERE answer = truth) FROM walks JOIN answers ON walk = id \
                   WHERE player = ?";
        self.one(sql, [player.id], |row| Ok([count(row, 0)?, count(row, 1)?]))
    }

    /// A player's answers, in order.
    pub fn answered(self, player: &Player) -> Result<Vec<Answered>> {
        let sql = "SELECT id, number, answer FROM walks JOIN answers ON walk = id WHERE player = ? ORDER BY number";
        self.all(sql, [player.id], |row| {
            Ok(Answered { id: row.get(0)?, number: count(row, 1)?, answer: topology(row.get(2)?)? })
        })
    }

    /// The mean degrees at which anyone has answered.
    pub fn degrees(self, experiment: &Experiment) -> Result<Vec<usize>> {
        let sql = "SELECT DISTINCT mean_degree FROM players JOIN walks ON player = players.id \
                   JOIN answers ON walk = walks.id WHERE experiment = ? ORDER BY 1";
        self.all(sql, [experiment.id], |row| count(row, 0))
    }

    /// Keeps the network itself, so that no later change to a model alters a past experiment.
    pub fn add_walk(self, player: &Player, number: usize, seed: u64, round: Round) -> Result<Walk> {
        let edges: Vec<u8> = round.adjacency.edges().flatten().flat_map(|node| (node as u16).to_le_bytes()).collect();
        let sql = "INSERT INTO walks (player, number, seed, mean_degree, model, truth, nodes, edges) \
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
        let (degree, nodes) = (round.mean_degree as i64, round.adjacency.node_count() as i64);
        let (model, truth) = (json(&round.spec), round.truth.name());
        self.run(sql, params![player.id, number as i64, seed as i64, degree, model, truth, nodes, edges])?;
        let walk = Walk { id: self.0.last_insert_rowid(), number, seed, round, answer: None };
        self.add_move(&walk).map(|()| walk)
    }

    /// A player's latest walk with a number up to `most`.
    pub fn walk(self, player: &Player, most: usize) -> Result<Option<Walk>> {
        let sql = "SELECT id, number, seed, mean_degree, model, truth, nodes, edges, answer \
                   FROM walks LEFT JOIN answers ON walk = id WHERE player = ? AND number <= ? \
                   ORDER BY number DESC LIMIT 1";
        self.one(sql, params![player.id, most as i64], |row| self.read_walk(row)).optional()
    }

    /// Records the last node of a walk's path.
    pub fn add_move(self, walk: &Walk) -> Result<()> {
        let step = walk.round.path.len() - 1;
        let sql = "INSERT INTO moves (walk, step, node) VALUES (?, ?, ?)";
        self.run(sql, params![walk.id, step as i64, walk.round.path[step]])
    }

    pub fn add_answer(self, walk: &Walk, answer: Topology) -> Result<()> {
        self.run("INSERT INTO answers (walk, answer) VALUES (?, ?)", params![walk.id, answer.name()])
    }

    /// When each node of a walk's path was reached, and then when it was answered, if it was.
    pub fn times(self, walk: &Walk) -> Result<Vec<String>> {
        let mut times = self.all("SELECT time FROM moves WHERE walk = ? ORDER BY step", [walk.id], |row| row.get(0))?;
        times.extend(self.all("SELECT time FROM answers WHERE walk = ?", [walk.id], |row| row.get(0))?);
        Ok(times)
    }

    fn read_walk(self, row: &Row<'_>) -> Result<Walk> {
        let (id, edges): (i64, Vec<u8>) = (row.get(0)?, row.get(7)?);
        let ends: Vec<Node> = edges.as_chunks().0.iter().map(|&bytes| u16::from_le_bytes(bytes).into()).collect();
        let round = Round {
            mean_degree: count(row, 3)?,
            spec: serde_json::from_str(&row.get::<_, String>(4)?).map_err(damaged)?,
            truth: topology(row.get(5)?)?,
            adjacency: Adjacency::undirected(count(row, 6)?, ends.as_chunks().0, &Context::new(Some(1)))
                .map_err(damaged)?,
            path: self.all("SELECT node FROM moves WHERE walk = ? ORDER BY step", [id], |row| row.get(0))?,
        };
        let answer = row.get::<_, Option<String>>(8)?.map(topology).transpose()?;
        Ok(Walk { id, number: count(row, 1)?, seed: row.get::<_, i64>(2)? as u64, round, answer })
    }
}

fn read_experiment(row: &Row<'_>) -> Result<Experiment> {
    let (id, code, title, practice, design, created): (_, _, _, _, String, _) = row.try_into()?;
    Ok(Experiment { id, code, title, practice, design: serde_json::from_str(&design).map_err(damaged)?, created })
}

fn read_player(row: &Row<'_>) -> Result<Player> {
    Ok(Player { id: row.get(0)?, name: row.get(1)?, left_out: row.get(2)? })
}

fn count(row: &Row<'_>, column: usize) -> Result<usize> {
    row.get::<_, u32>(column).map(|count| count as usize)
}

fn topology(name: String) -> Result<Topology> {
    name.parse().map_err(damaged)
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("plain data serialises")
}

fn damaged(error: impl std::error::Error + Send + Sync + 'static) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(0, Type::Text, Box::new(error))
}
