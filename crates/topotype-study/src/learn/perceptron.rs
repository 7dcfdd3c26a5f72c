//! The voted perceptron (Freund and Schapire 1999): every weight vector that training passes through votes, as
//! often as it went unchanged.

use std::array::from_fn;

use fearless_simd::Level;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::examples::{Examples, contenders};
use super::training::Learnt;
use topotype::internal::random::{Rng, stream};
use topotype::{Context, Result};

/// Training draws this many times as many rows as there are.
const PASSES: usize = 5;
/// The voters that are scored side by side.
const LANES: usize = 64;

/// Some voters: each feature's weights and then the intercepts, and their votes.
struct Batch {
    weights: Vec<[f32; LANES]>,
    votes: [u32; LANES],
}

pub(super) struct Voted {
    width: usize,
    /// The voters of each class against the rest.
    voters: Vec<Vec<Batch>>,
    votes: f64,
}

/// A weight for each feature and then the intercept, with how many rows in a row it got right.
struct Voter {
    weights: Vec<f32>,
    votes: u32,
}

pub(super) fn train(examples: &Examples, seed: u64, context: &Context) -> Result<Voted> {
    let draws = PASSES * examples.labels().len();
    let voters = context.map(contenders(examples.classes()), |class| {
        Ok(states(examples, class, draws, &mut stream(seed, class as u64)).chunks(LANES).map(Batch::of).collect())
    })?;
    Ok(Voted { width: examples.width(), voters, votes: draws as f64 })
}

/// Every state of a perceptron that learns one class against the rest.
fn states(examples: &Examples, class: usize, draws: usize, rng: &mut Rng) -> Vec<Voter> {
    let members = examples.members(|_| true);
    let (mut voters, mut current) = (Vec::new(), Voter { weights: vec![0.0; examples.width() + 1], votes: 0 });
    for _ in 0..draws {
        // Drawing the class first gives each the same weight.
        let label = rng.random_range(0..members.len());
        let row = examples.row(*members[label].choose(rng).expect("a row of each class") as usize);
        let (sign, terms) =
            (if label == class { 1.0 } else { -1.0 }, current.weights.iter().zip(row.iter().chain(&[1.0])));
        if sign * terms.clone().map(|(weight, x)| weight * x).sum::<f32>() > 0.0 {
            current.votes += 1;
        } else {
            let next = Voter { weights: terms.map(|(weight, x)| weight + sign * x).collect(), votes: 1 };
            voters.push(std::mem::replace(&mut current, next));
        }
    }
    voters.push(current);
    voters
}

impl Batch {
    fn of(voters: &[Voter]) -> Self {
        let weights = |at: usize| from_fn(|lane| voters.get(lane).map_or(0.0, |voter| voter.weights[at]));
        let votes = from_fn(|lane| voters.get(lane).map_or(0, |voter| voter.votes));
        Self { weights: (0..voters[0].weights.len()).map(weights).collect(), votes }
    }

    #[inline(always)]
    fn votes_for(&self, row: &[f32]) -> u32 {
        let mut margins = self.weights[row.len()];
        for feature in 0..row.len() {
            for lane in 0..LANES {
                margins[lane] += self.weights[feature][lane] * row[feature];
            }
        }
        let mut votes_for = 0;
        for lane in 0..LANES {
            votes_for += if margins[lane] > 0.0 { self.votes[lane] } else { 0 };
        }
        votes_for
    }
}

impl Learnt for Voted {
    fn score(&self, rows: &[f32], scores: &mut [f64], simd: Level) {
        let classes = self.voters.len().max(2);
        fearless_simd::dispatch!(simd, _simd => {
            for (class, batches) in contenders(classes).zip(&self.voters) {
                for batch in batches {
                    for row in 0..scores.len() / classes {
                        let votes = batch.votes_for(&rows[row * self.width..][..self.width]);
                        scores[row * classes + class] += f64::from(votes);
                    }
                }
            }
        });
        if classes == 2 {
            scores.chunks_mut(2).for_each(|scores| scores[0] = self.votes - scores[1]);
        }
    }
}
