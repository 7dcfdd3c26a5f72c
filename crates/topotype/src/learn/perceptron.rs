//! The voted perceptron (Freund and Schapire 1999): every weight vector that training passes through votes, as
//! often as it went unchanged.

use fearless_simd::Level;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::classifier::Learnt;
use super::examples::Examples;
use super::linear::contenders;
use crate::base::random::stream;
use crate::{Context, Result};

/// Training draws this many times as many rows as there are.
const PASSES: usize = 5;
/// The voters that are scored side by side.
const LANES: usize = 64;

/// Some voters: each feature's weights and then the intercepts, and their votes.
struct Bench {
    weights: Vec<[f32; LANES]>,
    votes: [u32; LANES],
}

pub(super) struct Voted {
    width: usize,
    /// The voters of each class against the rest.
    juries: Vec<Vec<Bench>>,
    votes: f64,
}

pub(super) fn train(examples: &Examples, seed: u64, context: &Context) -> Result<Voted> {
    let (width, members) = (examples.width(), examples.members(|_| true));
    let draws = PASSES * examples.labels().len();
    let juries = context.map(contenders(members.len()), |class| {
        let mut rng = stream(seed, class as u64);
        let mut voters = vec![(vec![0.0; width + 1], 0)];
        for _ in 0..draws {
            // Drawing the class first gives each the same weight.
            let label = rng.random_range(0..members.len());
            let row = members[label].choose(&mut rng).map_or(&[][..], |&row| examples.row(row as usize));
            let (sign, last) = (if label == class { 1.0 } else { -1.0 }, voters.len() - 1);
            let terms = voters[last].0.iter().zip(row.iter().chain(&[1.0]));
            if sign * terms.clone().map(|(weight, x)| weight * x).sum::<f32>() > 0.0 {
                voters[last].1 += 1;
            } else {
                voters.push((terms.map(|(weight, x)| weight + sign * x).collect(), 1));
            }
        }
        let bench = |voters: &[(Vec<f32>, u32)]| Bench {
            weights: (0..=width)
                .map(|at| std::array::from_fn(|lane| voters.get(lane).map_or(0.0, |v| v.0[at])))
                .collect(),
            votes: std::array::from_fn(|lane| voters.get(lane).map_or(0, |voter| voter.1)),
        };
        Ok(voters.chunks(LANES).map(bench).collect())
    })?;
    Ok(Voted { width, juries, votes: draws as f64 })
}

impl Bench {
    #[inline(always)]
    fn ayes(&self, row: &[f32]) -> u32 {
        let mut margins = self.weights[row.len()];
        for feature in 0..row.len() {
            for lane in 0..LANES {
                margins[lane] += self.weights[feature][lane] * row[feature];
            }
        }
        let mut ayes = 0;
        for lane in 0..LANES {
            ayes += if margins[lane] > 0.0 { self.votes[lane] } else { 0 };
        }
        ayes
    }
}

impl Learnt for Voted {
    fn score(&self, rows: &[f32], scores: &mut [f64], simd: Level) {
        let classes = self.juries.len().max(2);
        fearless_simd::dispatch!(simd, _simd => {
            for (class, jury) in contenders(classes).zip(&self.juries) {
                for bench in jury {
                    for row in 0..scores.len() / classes {
                        scores[row * classes + class] += f64::from(bench.ayes(&rows[row * self.width..][..self.width]));
                    }
                }
            }
        });
        if classes == 2 {
            scores.chunks_mut(2).for_each(|scores| scores[0] = self.votes - scores[1]);
        }
    }
}
