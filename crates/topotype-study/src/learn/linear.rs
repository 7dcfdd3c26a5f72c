//! Linear classifiers: logistic regression, maximum entropy and the support vector machine.
//!
//! Each minimises its loss over the weighted rows plus half the squared coefficients, the intercept's included.

use fearless_simd::Level;

use super::examples::{Examples, contenders, widen};
use super::newton::{Slope, minimise};
use super::training::Learnt;
use topotype::internal::algebra::{dot, softmax};
use topotype::{Context, Result};

/// How linear scores become posteriors.
pub(super) enum Link {
    Softmax,
    /// Each score is a class against the rest; of two classes, only the second has one.
    Logistic,
}

pub(super) struct Linear {
    /// For each score, a coefficient of each feature and then the intercept.
    pub coefficients: Vec<Vec<f64>>,
    pub link: Link,
}

impl Learnt for Linear {
    fn score(&self, rows: &[f32], scores: &mut [f64], simd: Level) {
        let (width, classes) = (self.coefficients[0].len() - 1, self.coefficients.len().max(2));
        let mut wide = vec![1.0; width + 1];
        fearless_simd::dispatch!(simd, _simd => {
            for row in 0..rows.len() / width {
                widen(&rows[row * width..][..width], &mut wide);
                for class in 0..self.coefficients.len() {
                    scores[row * classes + class] = dot(&self.coefficients[class], &wide);
                }
            }
        });
        for scores in scores.chunks_mut(classes) {
            if self.coefficients.len() == 1 {
                (scores[0], scores[1]) = (-scores[0], scores[0]);
            }
            match self.link {
                Link::Softmax => drop(softmax(scores)),
                Link::Logistic => scores.iter_mut().for_each(|score| *score = sigmoid(*score)),
            }
        }
    }
}

pub(super) fn logistic(examples: &Examples, context: &Context) -> Result<Linear> {
    against_the_rest(examples, 1.0, log_loss, context)
}

#[inline(always)]
fn log_loss(margin: f64) -> [f64; 3] {
    // Far on the right side, the series' first term is exact to rounding and saves a logarithm.
    let odds = (-margin.abs()).exp();
    let (near, wrong) = (if odds < 1e-8 { odds } else { (1.0 + odds).ln() }, odds / (1.0 + odds));
    [(-margin).max(0.0) + near, if margin > 0.0 { -wrong } else { wrong - 1.0 }, wrong * (1.0 - wrong)]
}

/// The squared hinge loss.
pub(super) fn svm(examples: &Examples, context: &Context) -> Result<Linear> {
    let loss = |margin: f64| {
        let short = (1.0 - margin).max(0.0);
        [short * short, -2.0 * short, if short > 0.0 { 2.0 } else { 0.0 }]
    };
    against_the_rest(examples, 1.0, loss, context)
}

pub(super) fn max_entropy(examples: &Examples, context: &Context) -> Result<Linear> {
    if examples.classes() == 2 {
        // The two scores are opposite, so their difference is a logistic regression under half the penalty.
        return against_the_rest(examples, 2.0, log_loss, context);
    }
    let loss = |scores: &mut [f64], label: usize, slope: Slope<'_>| {
        let loss = -scores[label] + softmax(scores);
        for (a, &share) in scores.iter().enumerate() {
            slope.first[a] = share - f64::from(a == label);
            (0..=a).for_each(|b| slope.second[a * scores.len() + b] = share * (f64::from(a == b) - scores[b]));
        }
        loss
    };
    Ok(Linear { coefficients: minimise(examples, examples.classes(), 1.0, loss, context)?, link: Link::Softmax })
}

/// `loss` gives a margin's loss and its two derivatives.
fn against_the_rest(
    examples: &Examples,
    strength: f64,
    loss: impl Fn(f64) -> [f64; 3] + Sync,
    context: &Context,
) -> Result<Linear> {
    let coefficients = context.map(contenders(examples.classes()), |class| {
        let signed = |scores: &mut [f64], label: usize, slope: Slope<'_>| {
            let sign = if label == class { 1.0 } else { -1.0 };
            let [value, first, second] = loss(sign * scores[0]);
            (slope.first[0], slope.second[0]) = (sign * first, second);
            value
        };
        Ok(minimise(examples, 1, strength, signed, context)?.concat())
    })?;
    Ok(Linear { coefficients, link: Link::Logistic })
}

fn sigmoid(score: f64) -> f64 {
    1.0 / (1.0 + (-score).exp())
}
