//! The laws of degrees and of group sizes. Values are a law's quantiles, so that samples differ little in them.

use std::ops::Range;

use rand::seq::SliceRandom;

use crate::base::random::Rng;
use crate::generate::solve;
use crate::graph::Node;

/// Burr's law above a floor: from equal degrees, through bell shapes and stretched exponentials, to power laws.
pub struct Degrees {
    pub mean: f64,
    pub spread: f64,
    pub tail: f64,
    pub floor: f64,
}

/// The exponential law's quantile for a rank, the largest first.
fn exponential(rank: f64, count: usize) -> f64 {
    (count as f64 / (rank + 0.5)).ln()
}

impl Degrees {
    /// Each node's degree, dealt at random, and the nodes from the highest degree down.
    pub fn deal(&self, nodes: usize, rng: &mut Rng) -> (Vec<u32>, Vec<Node>) {
        let mean = self.mean.max(1.0);
        let (excess, deviation) = ((mean - 1.0) * (1.0 - self.floor), self.spread * mean);
        let bands = bands(nodes);
        let middles: Vec<_> =
            bands.iter().map(|band| exponential((band.start + band.end - 1) as f64 / 2.0, nodes)).collect();
        let shape = |stretch: f64| {
            let rate = self.tail.max(1e-6) / stretch;
            let log = |e: f64| stretch * (rate * e + (-(-rate * e).exp_m1()).ln());
            let values: Vec<_> = middles.iter().map(|&e| (log(e) - log(middles[0])).exp()).collect();
            let average = |of: &dyn Fn(f64) -> f64| {
                bands.iter().zip(&values).map(|(band, &value)| band.len() as f64 * of(value)).sum::<f64>()
                    / nodes as f64
            };
            let centre = average(&|value| value);
            let variation = average(&|value| (value / centre - 1.0).powi(2)).sqrt();
            (values.iter().map(|value| value / centre).collect::<Vec<_>>(), variation)
        };
        let (values, variation) = shape(solve(deviation, 0.02, 8.0, |stretch| excess * shape(stretch).1));
        // A heavy tail alone may spread degrees more than was asked.
        let scale = excess.min(deviation / variation.max(1e-9));
        let mut ranking: Vec<_> = (0..nodes as Node).collect();
        ranking.shuffle(rng);
        let (mut degrees, mut owed) = (vec![0; nodes], 0.5);
        for (band, value) in bands.into_iter().zip(values) {
            for &node in &ranking[band] {
                owed += mean + scale * (value - 1.0);
                degrees[node as usize] = (owed as u32).min(nodes as u32 - 1);
                owed -= f64::from(degrees[node as usize]);
            }
        }
        (degrees, ranking)
    }
}

/// Runs of ranks that share a value: single ones at the top, where the law is steep.
fn bands(count: usize) -> Vec<Range<usize>> {
    let band = |start: usize| start..(start + (start / 8).min(count / 40).max(1)).min(count);
    std::iter::successors(Some(band(0)), |last| (last.end < count).then(|| band(last.end))).collect()
}

/// Weibull's quantiles, the largest first, with mean 1. A `spread` of 0 makes them equal, and 1 exponential.
pub fn weibull(count: usize, spread: f64) -> Vec<f64> {
    let mut values = Vec::with_capacity(count);
    for band in bands(count) {
        values
            .resize(band.end, exponential((band.start + band.end).saturating_sub(1) as f64 / 2.0, count).powf(spread));
    }
    let scale = count as f64 / values.iter().sum::<f64>();
    values.iter_mut().for_each(|value| *value *= scale);
    values
}

/// About `count` sizes of at least `least` that add up to `total`, the largest first; none if `total` is too small.
pub fn partition(total: usize, count: usize, least: usize, spread: f64) -> Vec<usize> {
    let count = count.max(1).min(total / least);
    let (excess, mut owed) = ((total - count * least) as f64 / count as f64, 0.5);
    let size = |share: f64| {
        owed += excess * share;
        let whole = owed as usize;
        owed -= whole as f64;
        least + whole
    };
    weibull(count, spread).into_iter().map(size).collect()
}

/// Runs of these sizes, laid end to end in random order.
pub fn scattered(mut sizes: Vec<usize>, rng: &mut Rng) -> Vec<Range<usize>> {
    sizes.shuffle(rng);
    let mut end = 0;
    sizes.into_iter().map(|size| (end..end + size, end += size).0).collect()
}
