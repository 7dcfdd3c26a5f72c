//! The laws of degrees, group sizes and gaps. Values are a law's quantiles, so that samples differ little in them.

use rand::seq::SliceRandom;
use rand::{Rng as _, RngExt};

use super::modes::Modes;
use crate::base::random::Rng;
use crate::generate::numbers::{bisect, linear};
use crate::graph::Node;

/// Burr's law above a floor: from equal degrees, through bell shapes and stretched exponentials, to power laws.
pub struct Degrees {
    pub mean: f64,
    pub spread: f64,
    pub tail: f64,
    pub floor: f64,
}

impl Degrees {
    /// The degrees of this many nodes, the highest first.
    pub fn ranked(&self, nodes: usize) -> Vec<u32> {
        self.ranked_up_to(nodes, nodes - 1)
    }

    fn ranked_up_to(&self, nodes: usize, most: usize) -> Vec<u32> {
        let mean = self.mean.max(1.0);
        let (excess, deviation) = ((mean - 1.0) * (1.0 - self.floor), self.spread * mean);
        let bands: Vec<_> = bands(nodes).collect();
        let shape = |log_stretch: f64| burr(&bands, self.tail, log_stretch.exp());
        let (values, variation) = shape(bisect(12, deviation, 0.02f64.ln(), 8f64.ln(), |at| excess * shape(at).1));
        // A heavy tail alone may spread degrees more than was asked.
        let (scale, mut rounding) = (excess.min(deviation / variation.max(1e-9)), Rounding::default());
        let mut degrees = Vec::with_capacity(nodes);
        for (band, value) in bands.iter().zip(values) {
            let wanted = mean + scale * (value - 1.0);
            degrees.extend((0..band.ranks).map(|_| rounding.next(wanted, most) as u32));
        }
        degrees
    }

    /// Each node's degree, the highest going to the first of the `ranking`.
    pub(super) fn deal(&self, ranking: &[Node]) -> Vec<u32> {
        let mut degrees = vec![0; ranking.len()];
        ranking.iter().zip(self.ranked(ranking.len())).for_each(|(&node, degree)| degrees[node as usize] = degree);
        degrees
    }

    /// The same where each of two modes has half of the ends.
    pub(super) fn deal_to_modes(&self, ranking: &[Node], modes: Modes, second_spread: Option<f64>) -> Vec<u32> {
        let (sizes, mut degrees) = (modes.sizes(), vec![0; ranking.len()]);
        for (mode, spread) in [self.spread, second_spread.unwrap_or(self.spread)].into_iter().enumerate() {
            let law = Self { mean: self.mean * ranking.len() as f64 / (2 * sizes[mode]) as f64, spread, ..*self };
            let of_mode = ranking.iter().filter(|&&node| usize::from(modes.is_second(node)) == mode);
            of_mode
                .zip(law.ranked_up_to(sizes[mode], sizes[1 - mode]))
                .for_each(|(&node, degree)| degrees[node as usize] = degree);
        }
        degrees
    }
}

/// The nodes in random order. The more `clumping`, the earlier come those near the middle of the layout.
pub fn ranking(nodes: usize, clumping: f64, rng: &mut Rng) -> Vec<Node> {
    let mut ranking = Vec::from_iter(0..nodes as Node);
    if clumping == 0.0 {
        ranking.shuffle(rng);
    } else {
        // The bits of positive numbers sort as the numbers do.
        ranking.sort_by_cached_key(|&node| {
            let outward = (2.0 * f64::from(node) / nodes as f64 - 1.0).abs();
            (linear(clumping, rng.random(), outward) as f32).to_bits()
        });
    }
    ranking
}

/// Burr's quantile for each band, with mean 1, and their standard deviation, which rises with `stretch`.
fn burr(bands: &[Band], tail: f64, stretch: f64) -> (Vec<f64>, f64) {
    let rate = tail.max(1e-6) / stretch;
    let log = |band: &Band| stretch * (rate * band.exponential + (-(-rate * band.exponential).exp_m1()).ln());
    let top = log(&bands[0]);
    let mut values: Vec<_> = bands.iter().map(|band| (log(band) - top).exp()).collect();
    let count = bands.iter().map(|band| band.ranks).sum::<usize>() as f64;
    let mean = bands.iter().zip(&values).map(|(band, value)| band.ranks as f64 * value).sum::<f64>() / count;
    values.iter_mut().for_each(|value| *value /= mean);
    let squares = bands.iter().zip(&values).map(|(band, value)| band.ranks as f64 * (value - 1.0).powi(2));
    let variation = (squares.sum::<f64>() / count).sqrt();
    (values, variation)
}

/// Rounds a series of numbers so that their running sum holds.
#[derive(Default)]
struct Rounding {
    owed: f64,
}

impl Rounding {
    fn next(&mut self, value: f64, most: usize) -> usize {
        let whole = ((self.owed + value + 0.5) as u32 as usize).min(most);
        self.owed += value - whole as f64;
        whole
    }
}

/// A run of ranks that share a value.
struct Band {
    ranks: usize,
    /// The exponential law's quantile at its middle.
    exponential: f64,
}

/// The bands of `count` ranks, the largest values first: single ranks at the top, where a law is steep.
fn bands(count: usize) -> impl Iterator<Item = Band> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let ranks = (start / 8).min(count / 40).max(1).min(count - start);
        let middle = start as f64 + ranks as f64 / 2.0;
        start += ranks;
        (ranks > 0).then(|| Band { ranks, exponential: (count as f64 / middle).ln() })
    })
}

/// Weibull's quantiles, the largest first, with mean 1. A `spread` of 0 makes them equal, and 1 exponential.
pub fn weibull(count: usize, spread: f64) -> Vec<f64> {
    let mut values = Vec::with_capacity(count);
    bands(count).for_each(|band| values.extend(std::iter::repeat_n(band.exponential.powf(spread), band.ranks)));
    let scale = count as f64 / values.iter().sum::<f64>();
    values.iter_mut().for_each(|value| *value *= scale);
    values
}

/// About `count` sizes of at least `least` that add up to `total`, the largest first; none if `total` is too small.
pub fn partition(total: usize, count: usize, least: usize, spread: f64) -> Vec<usize> {
    let count = count.max(1).min(total / least);
    let (excess, mut rounding) = ((total - count * least) as f64 / count as f64, Rounding::default());
    weibull(count, spread).into_iter().map(|share| least + rounding.next(excess * share, total)).collect()
}

/// The geometric law of how many near nodes are passed over, when one in `reach` is taken. A `tail` adds a power law.
pub struct Gaps {
    pub reach: usize,
    quantiles: [u16; 256],
}

impl Gaps {
    pub fn new(reach: f64, tail: f64) -> Self {
        let rate = (-1.0 / reach).ln_1p();
        let gap = |above: f64| above.ln() / rate + (above.powf(-tail) - 1.0);
        let quantiles = std::array::from_fn(|index| gap((index as f64 + 0.5) / 256.0) as u16);
        Self { reach: reach as usize, quantiles }
    }

    #[inline(always)]
    pub fn draw(&self, rng: &mut Rng) -> u32 {
        self.quantiles[(rng.next_u64() >> 56) as usize].into()
    }
}
