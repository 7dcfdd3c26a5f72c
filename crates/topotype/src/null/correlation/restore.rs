//! Drawing again what a stored form has lost: the signs, or the entries that were set to zero.
//!
//! Such a matrix has another spectrum than the correlations had, and noise with that spectrum is too little clustered.
//! But each correlation is largely given by the others. So, in turns: predict every entry from the rest, regress the
//! entries on their predictions, and draw some of the lost ones afresh from that regression, within what is known of
//! them. This is stochastic EM. It gives zeroed entries about their true moments. Signs come back more roughly.

use rand::RngExt;
use statrs::distribution::{ContinuousCDF, Normal};

use crate::base::algebra::{Cholesky, dot};
use crate::base::random::stream;
use crate::base::stats::{self, ratio};
use crate::graph::Loss;
use crate::{Context, Result};

/// The most nodes that are restored: each round inverts the matrix.
pub const MAX_NODES: usize = 1500;
const ROUNDS: usize = 50;
/// The share of the lost entries that a round draws. All at once would overshoot, as each moves with its neighbours.
const REDRAWN: f64 = 0.3;
/// The ridge is this many times the least that makes the matrix definite. With less, the predictions follow the errors
/// of the last draw; signs need more, as their errors are larger. `python benches/nulls.py forms` checks the outcome.
const RIDGE_FOR_ZEROS: f64 = 1.4;
const RIDGE_FOR_SIGNS: f64 = 2.0;
const RIDGE_STEP: f64 = 1.1;
/// Random signs predict nothing and would stay random. So the slope has a floor, which moves by this factor and within
/// these bounds until the matrix is as transitive as noise. Slow noise is about this many times as transitive as white.
const FLOOR_STEP: f64 = 1.08;
const FLOORS: [f64; 2] = [0.5, 4.0];
const SLOWNESS: f64 = 1.6;

/// Fills in what a symmetric matrix with ones on the diagonal has lost. The same matrix always gets the same draws.
pub fn restore(nodes: usize, entries: &mut [f64], loss: Loss, context: &Context) -> Result<()> {
    let stage = context.stage("restoring the correlations", ROUNDS);
    let pairs: Vec<[usize; 2]> = (0..nodes).flat_map(|u| (0..u).map(move |v| [u, v])).collect();
    let stored: Vec<f64> = pairs.iter().map(|&[u, v]| entries[u * nodes + v]).collect();
    let gap = gap(&stored);
    let start = if loss == Loss::Negatives { gap[1] - mean_excess(&stored, gap[1]) } else { 0.0 };
    let mut values: Vec<f64> =
        stored.iter().map(|&entry| if entry == 0.0 && loss != Loss::Signs { start } else { entry }).collect();
    let (mut rng, mut least_ridge) = (stream(0, 0), 1.0);
    let (margin, mut floor) = if loss == Loss::Signs { (RIDGE_FOR_SIGNS, 2.0) } else { (RIDGE_FOR_ZEROS, 1.0) };
    for _ in 0..ROUNDS {
        context.check()?;
        let rows: Vec<&[f64]> = (0..nodes).map(|u| &values[u * u.saturating_sub(1) / 2..][..u]).collect();
        least_ridge = least_definite(&rows, least_ridge, context)?;
        let predicted = predictions(&rows, (margin * least_ridge).max(1.0));
        if loss == Loss::Signs {
            let step = if is_as_transitive_as_noise(&rows, &values) { FLOOR_STEP.recip() } else { FLOOR_STEP };
            floor = (floor * step).clamp(FLOORS[0], FLOORS[1]);
        }
        let means = regressed(&values, &predicted, floor, loss != Loss::Signs);
        // A slow series is less well predicted in all its entries.
        let mut errors = vec![f64::MIN_POSITIVE; nodes];
        for ((pair, value), mean) in pairs.iter().zip(&values).zip(&means) {
            pair.iter().for_each(|&node| errors[node] += (value - mean).powi(2) / (nodes - 1) as f64);
        }
        let typical = stats::mean(&errors);
        for (place, &[u, v]) in pairs.iter().enumerate() {
            let (variance, entry) = ((errors[u] * errors[v] / typical).max(1e-12), stored[place]);
            if (loss == Loss::Signs || entry == 0.0) && rng.random_bool(REDRAWN) {
                values[place] = match loss {
                    Loss::Signs => signed(entry, means[place], variance, rng.random()),
                    Loss::Negatives | Loss::Weak => within(gap, means[place], variance.sqrt(), rng.random()),
                };
            }
        }
        stage.advance(1);
    }
    for (&[u, v], &value) in pairs.iter().zip(&values) {
        (entries[u * nodes + v], entries[v * nodes + u]) = (value, value);
    }
    Ok(())
}

/// The range about zero in which no stored entry lies.
fn gap(stored: &[f64]) -> [f64; 2] {
    let low = stored.iter().copied().filter(|&entry| entry < 0.0).fold(-1.0, f64::max);
    [low, stored.iter().copied().filter(|&entry| entry > 0.0).fold(1.0, f64::min)]
}

fn mean_excess(stored: &[f64], over: f64) -> f64 {
    stats::mean(&stored.iter().filter(|&&entry| entry > 0.0).map(|entry| entry - over).collect::<Vec<_>>())
}

/// Factors the matrix with these rows below the diagonal, and `ridge` on it.
fn factored(rows: &[&[f64]], ridge: f64) -> Cholesky {
    Cholesky::new(rows.iter().map(|row| [row, &[ridge][..]].concat()).collect())
}

/// The least diagonal that makes the matrix definite, to within a step, starting just below the `last` one.
fn least_definite(rows: &[&[f64]], last: f64, context: &Context) -> Result<f64> {
    let mut ridge = last / RIDGE_STEP;
    while !factored(rows, ridge).is_definite() {
        context.check()?;
        ridge *= RIDGE_STEP;
    }
    Ok(ridge)
}

/// For each entry, the value that would make its partial correlation zero. That depends on the other entries alone.
fn predictions(rows: &[&[f64]], ridge: f64) -> Vec<f64> {
    let inverse = factored(rows, ridge).inverse();
    let predict =
        |u: usize, v: usize| rows[u][v] + inverse[u][v] / (inverse[u][u] * inverse[v][v] - inverse[u][v].powi(2));
    (0..rows.len()).flat_map(|u| (0..u).map(move |v| (u, v))).map(|(u, v)| predict(u, v)).collect()
}

/// The least-squares line through the values, at each prediction, with a slope of at least `floor`.
fn regressed(values: &[f64], predicted: &[f64], floor: f64, with_intercept: bool) -> Vec<f64> {
    let [level, centre] = [values, predicted].map(|all| if with_intercept { stats::mean(all) } else { 0.0 });
    let centred: Vec<f64> = predicted.iter().map(|prediction| prediction - centre).collect();
    let slope = ratio(dot(values, &centred), dot(&centred, &centred)).max(floor);
    centred.iter().map(|offset| level + slope * offset).collect()
}

/// In white noise, a triple's three correlations have a mean product of their variance squared.
fn is_as_transitive_as_noise(rows: &[&[f64]], values: &[f64]) -> bool {
    let through = |row: &&[f64]| row.iter().zip(rows).map(|(entry, other)| entry * dot(other, row)).sum::<f64>();
    let (pairs, nodes) = (values.len() as f64, rows.len() as f64);
    rows.iter().map(through).sum::<f64>() / (pairs * (nodes - 2.0) / 3.0)
        >= SLOWNESS * (dot(values, values) / pairs).powi(2)
}

/// A normal variable of known `size`, from a `uniform` one.
fn signed(size: f64, mean: f64, variance: f64, uniform: f64) -> f64 {
    if uniform * (1.0 + (-2.0 * size * mean / variance).exp()) < 1.0 { size } else { -size }
}

/// A normal variable known to lie between two bounds, from a `uniform` one.
fn within([low, high]: [f64; 2], mean: f64, std: f64, uniform: f64) -> f64 {
    let normal = Normal::standard();
    let [from, to] = [low, high].map(|bound| normal.cdf((bound - mean) / std));
    (mean + std * normal.inverse_cdf((from + uniform * (to - from)).clamp(0.0, 1.0))).clamp(low, high)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::null::correlation::tests::correlations;

    #[test]
    fn what_was_lost_comes_back_with_its_transitivity() {
        let whole = correlations(0.9, 4, 0.3, 1).matrix();
        let triples = |entries: &[f64]| {
            let through = |u: usize, v: usize| (0..v).map(|w| entries[60 * u + w] * entries[60 * v + w]).sum::<f64>();
            (0..60)
                .flat_map(|u| (0..u).map(move |v| (u, v)))
                .map(|(u, v)| entries[60 * u + v] * through(u, v))
                .sum::<f64>()
        };
        type Lose = fn(f64) -> f64;
        // Estimated signs overstate strong structure, by up to about 1.8.
        let losses: [(Loss, Lose, std::ops::Range<f64>); 3] = [
            (Loss::Negatives, |r| r.max(0.0), 0.75..1.25),
            (Loss::Weak, |r| if r.abs() < 0.2 { 0.0 } else { r }, 0.85..1.15),
            (Loss::Signs, f64::abs, 0.8..1.8),
        ];
        for (loss, lose, allowance) in losses {
            let mut entries: Vec<f64> = whole.iter().copied().map(lose).collect();
            restore(60, &mut entries, loss, &Context::default()).unwrap();
            assert!(entries.iter().zip(&whole).all(|(&entry, &r)| lose(r) == 0.0 || lose(entry) == lose(r)));
            let share = triples(&entries) / triples(&whole);
            assert!(allowance.contains(&share), "{loss:?}: {share}");
        }
    }
}
