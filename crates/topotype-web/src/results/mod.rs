//! An experiment's results, as a page and as CSV tables.

mod exports;
mod figures;
mod page;
mod scoring;

use std::sync::Arc;

use topotype_study::walks::game::{Accuracy, Mark};

pub use exports::export;
pub use page::page;
pub use scoring::Scoring;

use crate::store::{Experiment, Player};
use scoring::Scored;

/// Every answer, beside the agents'.
struct Results {
    experiment: Experiment,
    players: Vec<Player>,
    answers: Vec<Arc<Scored>>,
}

impl Results {
    /// Players are numbered from 1, as they joined.
    fn player(&self, number: usize) -> &Player {
        &self.players[number - 1]
    }

    fn marks(&self) -> Vec<Mark> {
        self.answers.iter().map(|answer| answer.mark).collect()
    }

    /// The marks of the players who are not left out.
    fn counted(&self) -> Vec<Mark> {
        self.marks().into_iter().filter(|mark| !self.player(mark.player).left_out).collect()
    }

    /// The accuracy at each mean degree that has marks.
    fn by_degree(&self, marks: &[Mark]) -> Vec<(usize, Accuracy)> {
        let design = &self.experiment.design;
        let at = |degree| (degree, Accuracy::of(marks.iter().filter(|mark| mark.mean_degree == degree)));
        (design.first_degree..=design.last_degree).map(at).filter(|(_, accuracy)| accuracy.walks > 0).collect()
    }
}
