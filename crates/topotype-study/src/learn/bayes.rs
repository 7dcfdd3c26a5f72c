//! Naive Bayes on features scaled to counts. Both kinds are linear in the counts.

use super::examples::Examples;
use super::linear::{Linear, Link};

/// Each feature is a Poisson count whose rate is its class's mean: a class scores Σ (x ln λ - λ).
pub(super) fn poisson(examples: &Examples) -> Linear {
    from_rates(examples, |rates| rates.iter().map(|rate| rate.ln()).chain([-rates.iter().sum::<f64>()]).collect())
}

/// The features are one multinomial draw: a class scores Σ x ln(λ/Σλ).
pub(super) fn multinomial(examples: &Examples) -> Linear {
    from_rates(examples, |rates| {
        let total: f64 = rates.iter().sum();
        rates.iter().map(|rate| (rate / total).ln()).chain([0.0]).collect()
    })
}

/// Each class's weighted mean counts, smoothed by adding one to each sum, give its coefficients.
fn from_rates(examples: &Examples, coefficients: impl Fn(&[f64]) -> Vec<f64>) -> Linear {
    let (weights, each) = (examples.class_weights(), examples.labels().len() as f64 / examples.classes() as f64);
    let mut rates = vec![vec![1.0 / each; examples.width()]; examples.classes()];
    for (row, &class) in examples.rows().zip(examples.labels()) {
        let weight = weights[class] / each;
        rates[class].iter_mut().zip(row).for_each(|(rate, &count)| *rate += weight * f64::from(count));
    }
    Linear { coefficients: rates.iter().map(|rates| coefficients(rates)).collect(), link: Link::Softmax }
}
