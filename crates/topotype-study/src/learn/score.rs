//! How good a classifier's answers are.

use schemars::JsonSchema;
use serde::Serialize;

use super::examples::contenders;
use topotype::internal::stats::{mean, ratio};

/// How many rows of each true class (a row here) were given each class (a column).
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Confusion(pub Vec<Vec<usize>>);

impl Confusion {
    /// Counts pairs of a true class and the class given.
    pub fn of(classes: usize, answers: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut counts = vec![vec![0; classes]; classes];
        answers.into_iter().for_each(|(truth, given)| counts[truth][given] += 1);
        Self(counts)
    }

    /// How many rows each class has.
    pub fn sizes(&self) -> Vec<usize> {
        self.0.iter().map(|row| row.iter().sum()).collect()
    }

    /// The share of all rows that were given the wrong class.
    pub fn error(&self) -> f64 {
        let (all, right) = (self.sizes().iter().sum::<usize>(), (0..self.0.len()).map(|c| self.0[c][c]).sum::<usize>());
        ratio((all - right) as f64, all as f64)
    }

    /// The mean of that share within each class that has rows.
    pub fn balanced_error(&self) -> f64 {
        let classes = self.sizes().into_iter().enumerate().filter(|&(_, size)| size > 0);
        mean(&classes.map(|(class, size)| (size - self.0[class][class]) as f64 / size as f64).collect::<Vec<_>>())
    }
}

/// The area under the ROC curve of each class against the rest, averaged over the classes.
///
/// It is the probability that a row of the class has a higher posterior for it than another row, with ties as half.
pub(super) fn roc_area(posteriors: &[f64], labels: &[usize], classes: usize) -> f64 {
    let area = |class: usize| {
        // Odds keep apart posteriors that would all round to 1.
        let odds = |row: &[f64]| row[class] / (0..classes).filter(|&c| c != class).map(|c| row[c]).sum::<f64>();
        let mut ranked: Vec<_> = posteriors.chunks(classes).map(odds).zip(labels.iter().map(|&l| l == class)).collect();
        ranked.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut wins, mut members, mut others) = (0.0, 0.0, 0.0);
        for tied in ranked.chunk_by(|a, b| a.0 == b.0) {
            let inside = tied.iter().filter(|(_, member)| *member).count() as f64;
            let outside = tied.len() as f64 - inside;
            wins += inside * (others + outside / 2.0);
            (members, others) = (members + inside, others + outside);
        }
        ratio(wins, members * others)
    };
    mean(&contenders(classes).map(area).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn always_naming_the_common_class_is_chance_when_balanced() {
        let confusion = Confusion::of(2, (0..100).map(|row| (usize::from(row < 10), 0)));
        assert_eq!((confusion.error(), confusion.balanced_error()), (0.1, 0.5));
    }

    #[test]
    fn the_area_counts_ties_as_half() {
        let posteriors = [0.1, 0.4, 0.4, 0.8].map(|second| [1.0 - second, second]).concat();
        assert_eq!(roc_area(&posteriors, &[0, 0, 1, 1], 2), 3.5 / 4.0);
    }
}
