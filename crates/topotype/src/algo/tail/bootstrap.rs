//! The goodness-of-fit test: would samples from the law, fitted afresh, fit as badly?
//!
//! A sample is drawn as counts of degrees, so its cost follows the number of distinct degrees and not of nodes.

use rand::RngExt;
use rand_distr::{Binomial, OpenClosed01};

use super::fit::{Bin, PowerLaw, fit_tally};
use super::zeta::scaled_zeta;
use crate::base::random::{Rng, stream};
use crate::{Context, Result};

/// The Monte Carlo p-value of the law's distance. `body` holds the degrees below its cut-off, which are resampled.
pub fn p_value(law: &PowerLaw, body: &[Bin], samples: usize, seed: u64, context: &Context) -> Result<f64> {
    let stage = context.stage("testing the power law", samples);
    let (mut fitted, mut as_bad) = (1.0, 1.0);
    let refit = |task| Ok(fit_tally(&sample(law, body, &mut stream(seed, task as u64))));
    let count = |refitted: Option<PowerLaw>| {
        stage.advance(1);
        fitted += f64::from(refitted.is_some());
        as_bad += f64::from(refitted.is_some_and(|refitted| refitted.distance >= law.distance));
        Ok(())
    };
    context.fold(0..samples, refit, count)?;
    Ok(as_bad / fitted)
}

fn sample(law: &PowerLaw, body: &[Bin], rng: &mut Rng) -> Vec<Bin> {
    let mut unseen = body.iter().map(|bin| bin.nodes).sum::<usize>() + law.tail_nodes;
    let (mut left, mut bins) = (unseen, Vec::new());
    let mut deal = |degree: f64, probability: f64, left: &mut usize| {
        let nodes = Binomial::new(*left as u64, probability).map_or(0, |count| rng.sample(count) as usize);
        bins.extend((nodes > 0).then_some(Bin { degree, nodes }));
        *left -= nodes;
    };
    for bin in body {
        deal(bin.degree, bin.nodes as f64 / unseen as f64, &mut left);
        unseen -= bin.nodes;
    }
    let mut degree = law.cutoff as f64;
    while let probability = scaled_zeta(law.exponent, degree).recip()
        && probability * left as f64 >= 1.0
    {
        deal(degree, probability, &mut left);
        degree += 1.0;
    }
    let mut rare: Vec<f64> = (0..left).map(|_| one_degree(law.exponent, degree, rng)).collect();
    rare.sort_by(f64::total_cmp);
    bins.extend(rare.chunk_by(|a, b| a == b).map(|run| Bin { degree: run[0], nodes: run.len() }));
    bins
}

/// A degree of at least `from`, by rejection from a Pareto variable rounded down.
fn one_degree(exponent: f64, from: f64, rng: &mut Rng) -> f64 {
    let excess = |degree: f64| degree * -((1.0 - exponent) * degree.recip().ln_1p()).exp_m1();
    loop {
        let degree = (from * rng.sample::<f64, _>(OpenClosed01).powf(1.0 / (1.0 - exponent))).floor().min(1e15);
        if rng.random::<f64>() * excess(degree) <= excess(from) {
            return degree;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_follow_the_law_whether_dealt_in_bulk_or_singly() {
        for tail_nodes in [1, 1000] {
            let law = PowerLaw { exponent: 2.0, standard_error: 0.0, cutoff: 1, tail_nodes, distance: 0.0 };
            let mut rng = stream(1, 0);
            let bins: Vec<_> = (0..40_000 / tail_nodes).flat_map(|_| sample(&law, &[], &mut rng)).collect();
            for degree in [1.0, 2.0, 5.0, 30.0] {
                let found: usize = bins.iter().filter(|bin| bin.degree == degree).map(|bin| bin.nodes).sum();
                let expected = 40_000.0 * 6.0 / (std::f64::consts::PI * degree).powi(2);
                assert!((found as f64 - expected).abs() < 4.0 * expected.sqrt(), "{found} of degree {degree}");
            }
        }
    }
}
