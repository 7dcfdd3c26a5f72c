//! How often people and agents were right.

use std::collections::BTreeMap;

use super::AGENTS;

/// One finished walk: who was right.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    /// Any number that tells the player from the others.
    pub player: usize,
    /// The mean degree of the walk's set.
    pub mean_degree: usize,
    /// Whether the player was right.
    pub right: bool,
    /// Whether each of the [`AGENTS`] was.
    pub agents: [bool; AGENTS.len()],
}

/// One player's answers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    /// How many they gave.
    pub answers: usize,
    /// How many were right.
    pub right: usize,
}

impl Score {
    /// The share that were right.
    pub fn share(self) -> f64 {
        self.right as f64 / self.answers as f64
    }
}

/// How often people and agents were right in some walks.
#[derive(Clone, Debug, PartialEq)]
pub struct Accuracy {
    /// How many walks there were.
    pub walks: usize,
    /// Each player's score.
    pub players: BTreeMap<usize, Score>,
    /// The share of the walks in which the player was right.
    pub mean: f64,
    /// The standard deviation of the players' shares, weighted by their answers, given two players.
    pub spread: Option<f64>,
    /// The share in which each of the [`AGENTS`] was right.
    pub agents: [f64; AGENTS.len()],
}

impl Accuracy {
    /// The accuracy in these walks. Each answer counts once, so a player who soon left counts for little.
    pub fn of<'a>(marks: impl IntoIterator<Item = &'a Mark>) -> Self {
        let marks: Vec<_> = marks.into_iter().collect();
        let mut players = BTreeMap::<usize, Score>::new();
        for mark in &marks {
            let score = players.entry(mark.player).or_default();
            score.answers += 1;
            score.right += usize::from(mark.right);
        }
        let walks = marks.len() as f64;
        let share = |right: &dyn Fn(&Mark) -> bool| marks.iter().filter(|mark| right(mark)).count() as f64 / walks;
        let mean = share(&|mark| mark.right);
        let squares: f64 = players.values().map(|score| score.answers as f64 * (score.share() - mean).powi(2)).sum();
        // Bessel's correction for weights: with equal ones, this gives the usual sample variance.
        let freedom = walks - players.values().map(|score| (score.answers as f64).powi(2)).sum::<f64>() / walks;
        let spread = (players.len() > 1).then(|| (squares / freedom).sqrt());
        let agents = std::array::from_fn(|agent| share(&|mark| mark.agents[agent]));
        Self { walks: marks.len(), players, mean, spread, agents }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_answer_counts_once() {
        let mark = |player, right| Mark { player, mean_degree: 4, right, agents: [true, false, right, !right] };
        let accuracy = Accuracy::of(&[mark(1, true), mark(1, true), mark(1, true), mark(2, false)]);
        assert_eq!((accuracy.walks, accuracy.mean, accuracy.agents), (4, 0.75, [1.0, 0.0, 0.75, 0.25]));
        assert_eq!(accuracy.players[&1], Score { answers: 3, right: 3 });
    }
}
