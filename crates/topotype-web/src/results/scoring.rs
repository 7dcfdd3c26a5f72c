//! Having the agents answer each walk. Teaching the paper's agent takes seconds, so all of it is done once, and kept.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use tokio::sync::Semaphore;
use topotype::internal::lock;
use topotype::{Cell, Context, Topology, row};
use topotype_study::walks::game::{Judges, Mark};

use super::Results;
use crate::App;
use crate::failure::{Failure, Reply};
use crate::progress::Progress;
use crate::store::{Answered, Experiment, Player, Records};

/// One answer, beside the agents'.
pub(super) struct Scored {
    pub mark: Mark,
    /// Its row of `answers.csv`.
    pub row: Vec<Cell>,
}

/// An experiment's agents, and the answers that they have been set beside, by the ids of their walks.
struct Ledger {
    judges: Judges,
    scored: HashMap<i64, Arc<Scored>>,
}

pub struct Scoring {
    /// One experiment is scored at a time.
    turn: Arc<Semaphore>,
    ledgers: Mutex<HashMap<i64, Ledger>>,
    pub(super) progress: Progress,
}

impl Scoring {
    pub fn new() -> Self {
        Self { turn: Arc::new(Semaphore::new(1)), ledgers: Mutex::default(), progress: Progress::default() }
    }

    fn update(&self, records: Records<'_>, experiment: Experiment, context: &Context) -> Reply<Results> {
        let mut ledgers = lock(&self.ledgers);
        let fresh = || Ledger { judges: Judges::new(&experiment.design), scored: HashMap::new() };
        let Ledger { judges, scored } = ledgers.entry(experiment.id).or_insert_with(fresh);
        let (players, mut answers) = (records.players(&experiment)?, Vec::new());
        let degrees = records.degrees(&experiment)?;
        let stage = context.stage("agents", degrees.len() + 1);
        for degree in degrees {
            judges.learn(degree, context)?;
            stage.advance(1);
        }
        for (number, player) in (1..).zip(&players) {
            for answered in records.answered(player)? {
                let answer = match scored.get(&answered.id) {
                    Some(known) => Arc::clone(known),
                    None => Arc::new(score(records, judges, (number, player), &answered)?),
                };
                scored.insert(answered.id, Arc::clone(&answer));
                answers.push(answer);
            }
        }
        Ok(Results { experiment, players, answers })
    }
}

fn score(
    records: Records<'_>,
    judges: &Judges,
    (number, player): (usize, &Player),
    answered: &Answered,
) -> Reply<Scored> {
    let walk = records.walk(player, answered.number)?.ok_or_else(|| Failure::missing("walk"))?;
    let (round, answer, times) = (&walk.round, answered.answer, records.times(&walk)?);
    let (verdicts, right) = (judges.verdicts(round, walk.seed), answer == round.truth);
    let mut row = row![number, player.name.as_str(), walk.number + 1, round.mean_degree, round.spec.to_string()];
    row.extend(row![round.truth.name(), answer.name(), right, times.first().cloned(), times.last().cloned()]);
    row.extend(verdicts.map(Topology::name).map(Cell::from));
    row.push(round.real_mean_degree().into());
    let agents = verdicts.map(|verdict| verdict == round.truth);
    Ok(Scored { mark: Mark { player: number, mean_degree: round.mean_degree, right, agents }, row })
}

/// An experiment's results as they stand. The work goes on, and is kept, even if nobody waits for it.
pub(super) async fn results(app: &Arc<App>, code: String) -> Reply<Results> {
    app.work_in_turn(&app.scoring.turn, move |app| {
        let context = app.cores.context().observed_by(app.scoring.progress.clone());
        app.store.read(|records| app.scoring.update(records, records.experiment(&code)?, &context))
    })
    .await
}
