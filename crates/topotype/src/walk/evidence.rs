//! What a walk has seen, as a fixed list of numbers.
//!
//! Running sums make an answer cost time in proportion to its length, so there can be a verdict after every query.
//! A *visit* is the walk's first arrival at a node.

use super::view::View;
use crate::base::stats::ratio;
use crate::graph::Node;

/// How many numbers describe a walk.
pub const FEATURES: usize = 66;
/// The numbers that describe a walk.
pub type Features = [f32; FEATURES];

/// Longer walks are read as this long, which is the longest that the agent learns from.
pub const LONGEST_LESSON: usize = 1000;

/// Bands of lags between two visits, as masks over the last 64 visits. A last band holds all longer lags.
const BANDS: [u64; 7] = [0b10, 0b100, 0b1_1000, 0b1_1110_0000, 0x3_fe00, 0x3_fffc_0000, !0x3_ffff_ffff];

/// The first four moments of some numbers.
#[derive(Clone, Copy, Default)]
struct Moments([f64; 5]);

impl Moments {
    fn add(&mut self, value: f64) {
        let square = value * value;
        for (sum, power) in self.0.iter_mut().zip([1.0, value, square, square * value, square * square]) {
            *sum += power;
        }
    }

    fn count(&self) -> f64 {
        self.0[0]
    }

    fn raw(&self, power: usize) -> f64 {
        ratio(self.0[power], self.0[0])
    }

    fn mean(&self) -> f64 {
        self.raw(1)
    }

    fn variance(&self) -> f64 {
        (self.raw(2) - self.mean().powi(2)).max(0.0)
    }

    /// Skewness and kurtosis, with `floor` added to the variance so that equal numbers give 0.
    fn shape(&self, floor: f64) -> [f64; 2] {
        let (mean, spread) = (self.mean(), self.variance() + floor);
        let third = self.raw(3) - 3.0 * mean * self.raw(2) + 2.0 * mean.powi(3);
        let fourth = self.raw(4) - 4.0 * mean * self.raw(3) + 6.0 * mean * mean * self.raw(2) - 3.0 * mean.powi(4);
        [third / (spread * spread.sqrt()), fourth.max(0.0) / (spread * spread)]
    }
}

/// Which visits named a node.
#[derive(Clone, Copy, Default)]
struct Mentions {
    /// Bit i is the visit i before the `latest`.
    recent: u64,
    latest: u32,
    count: u32,
    visited: bool,
}

/// Sums over the steps that led to a visit.
#[derive(Default)]
struct Steps {
    /// The share of the smaller neighbourhood that both ends have in common.
    closure: Moments,
    jaccard: Moments,
    open: f64,
    closed: f64,
    level: f64,
    degree_gap: f64,
    /// Shared neighbours, the most that there could be, and the pairs of neighbours that could have met.
    shared: [f64; 3],
    /// The visited node's clustering, weighted to undo the bias toward hubs, and the sum of the weights.
    clustering: [f64; 2],
}

/// The running sums.
#[derive(Default)]
pub(super) struct Evidence {
    /// Whether our agent chose the path. Others may return as they please, so their returns tell nothing.
    own: bool,
    mentions: Vec<Mentions>,
    moves: usize,
    degrees: Moments,
    log_degrees: Moments,
    inverse_degrees: f64,
    /// Visits to nodes of degree 1, 2, 3 and 4.
    small: [f64; 4],
    /// The least degree, and how many visits had it.
    least: (usize, f64),
    greatest: usize,
    probes: Moments,
    steps: Steps,
    /// The unvisited neighbours of all visits so far, at each visit.
    offered: Vec<f64>,
    /// For each band: neighbours that two visits shared, and the pairs of neighbours that could have met.
    overlap: [[f64; 2]; BANDS.len() + 1],
    /// Visits that shared a neighbour with the visit 2 before, 3 before, 4 or 5 before, and with none but the last.
    touching: [f64; 4],
    /// Visits next to an earlier visit other than the last.
    loops: f64,
    /// Nodes named by at least 2, 3 and 5 visits.
    repeated: [f64; 3],
    most_named: u32,
    /// How many nodes were known, and how many moves were made, at each visit.
    growth: Vec<[f64; 2]>,
}

impl Evidence {
    pub fn new(own: bool) -> Self {
        Self { own, least: (usize::MAX, 0.0), offered: vec![0.0], ..Self::default() }
    }

    /// Takes in a new answer.
    pub fn answered(&mut self, view: &View, node: Node, probed: bool) {
        self.mentions.resize(view.named(), Mentions::default());
        self.greatest = self.greatest.max(view.degree(node));
        if probed {
            self.probes.add((view.degree(node) as f64).ln());
        }
    }

    /// Takes in a move to a node whose answer is in.
    pub fn stepped(&mut self, view: &View, from: Option<Node>, to: Node) {
        self.moves += 1;
        if std::mem::replace(&mut self.mentions[to as usize].visited, true) {
            return;
        }
        self.count_degree(view.degree(to).max(1));
        self.count_overlap(view, to);
        if let Some(from) = from {
            self.count_step(view, from, to);
        }
        let moves = if self.own { self.moves as f64 } else { self.degrees.count() };
        self.growth.push([view.named() as f64, moves]);
    }

    fn count_degree(&mut self, degree: usize) {
        let k = degree as f64;
        self.degrees.add(k);
        self.log_degrees.add(k.ln());
        self.inverse_degrees += 1.0 / k;
        if let Some(count) = self.small.get_mut(degree - 1) {
            *count += 1.0;
        }
        if degree < self.least.0 {
            self.least = (degree, 0.0);
        }
        self.least.1 += f64::from(degree == self.least.0);
    }

    fn count_step(&mut self, view: &View, from: Node, to: Node) {
        let [ku, kv] = [from, to].map(|node| view.degree(node) as f64);
        let (shared, room, steps) = (view.shared(from, to) as f64, ku.min(kv) - 1.0, &mut self.steps);
        steps.level += f64::from(ku == kv);
        steps.degree_gap += (ku / kv).ln().powi(2);
        steps.jaccard.add(ratio(shared, ku + kv - 2.0 - shared));
        steps.shared = [steps.shared[0] + shared, steps.shared[1] + room, steps.shared[2] + (ku - 1.0) * (kv - 1.0)];
        steps.clustering = [steps.clustering[0] + ratio(shared, kv - 1.0) / kv, steps.clustering[1] + 1.0 / kv];
        if room > 0.0 {
            steps.closure.add(shared / room);
            steps.open += f64::from(shared == 0.0);
            steps.closed += f64::from(shared >= 0.9 * room);
        }
    }

    fn count_overlap(&mut self, view: &View, node: Node) {
        let now = self.growth.len();
        let (mut fresh, mut touched, mut earlier) = (0.0, 0, false);
        self.loops += f64::from(self.mentions[node as usize].count > 1);
        for &other in view.neighbors(node) {
            let mentions = &mut self.mentions[other as usize];
            if mentions.visited {
                continue;
            }
            // Bit i is now the visit i + 1 before this one.
            let recent = mentions.recent.unbounded_shl((now as u32).saturating_sub(mentions.latest + 1));
            if mentions.count > 0 {
                for (band, mask) in self.overlap.iter_mut().zip(BANDS) {
                    band[0] += f64::from((recent & mask).count_ones());
                }
                self.overlap[BANDS.len()][0] += f64::from(mentions.count - recent.count_ones());
            }
            earlier |= u64::from(mentions.count) > (recent & 1);
            touched |= recent;
            fresh += 1.0;
            *mentions =
                Mentions { recent: recent << 1 | 1, latest: now as u32, count: mentions.count + 1, ..*mentions };
            self.most_named = self.most_named.max(mentions.count);
            if let Some(place) = [2, 3, 5].iter().position(|&times| times == mentions.count) {
                self.repeated[place] += 1.0;
            }
        }
        let before = |lag: u32| self.offered[now.saturating_sub(lag as usize)];
        for (band, mask) in self.overlap.iter_mut().zip(BANDS) {
            band[1] += fresh * (before(mask.trailing_zeros()) - before(64 - mask.leading_zeros()));
        }
        self.overlap[BANDS.len()][1] += fresh * before(64);
        self.offered.push(self.offered[now] + fresh);
        for (count, mask) in self.touching.iter_mut().zip(&BANDS[..3]) {
            *count += f64::from(touched & mask != 0);
        }
        self.touching[3] += f64::from(!earlier);
    }

    /// The description of the walk so far, which has made at least one visit.
    pub fn features(&self, view: &View) -> Features {
        let (visits, queries, named) = (self.degrees.count(), view.queries() as f64, view.named() as f64);
        let (steps, length) = (&self.steps, visits.min(LONGEST_LESSON as f64));
        let (mean, variance) = (self.degrees.mean(), self.degrees.variance());
        let (least, greatest) = (self.least.0 as f64, self.greatest.max(1) as f64);
        let (log_variance, [skewness, kurtosis]) = (self.log_degrees.variance(), self.log_degrees.shape(1e-4));
        let [now, halfway] = [self.growth.len() - 1, (self.growth.len() - 1) / 2].map(|visit| self.growth[visit]);
        let share = |count: f64| count / visits;
        let scarce = |count: f64| ((count + 0.5) / (visits + 1.0)).ln();
        let probed = self.probes.count() / (self.probes.count() + 1.0);
        let effort = [f64::from(self.own), length.ln(), length.sqrt().recip(), self.probes.count() / queries];
        let degrees = [
            mean.ln(),
            self.log_degrees.mean(),
            (visits / self.inverse_degrees).ln(),
            least.ln(),
            greatest.ln(),
            log_variance.sqrt(),
            (variance / mean + 0.02).ln(),
            (variance / (mean * mean)).sqrt().ln_1p(),
            skewness.asinh(),
            kurtosis.ln_1p(),
            self.degrees.shape(0.01)[0].asinh(),
            ((greatest - mean) / mean.sqrt()).asinh(),
            ((mean - least) / mean.sqrt()).asinh(),
            share(self.least.1),
            probed,
            probed * (self.probes.mean() - self.log_degrees.mean()),
            self.probes.variance().sqrt(),
        ];
        let ties = [
            share(steps.level),
            scarce(visits - 1.0 - steps.level),
            ratio(share(steps.degree_gap), 2.0 * log_variance + 0.01).min(3.0),
            steps.closure.mean(),
            (steps.closure.mean() + 0.003).ln(),
            steps.closure.variance().sqrt(),
            steps.jaccard.mean(),
            steps.jaccard.variance().sqrt(),
            ratio(steps.open, steps.closure.count()),
            scarce(steps.open),
            ratio(steps.closed, steps.closure.count()),
            ratio(steps.shared[0], steps.shared[1]),
            ((steps.shared[0] + 0.5) / (steps.shared[2] + 50.0)).ln(),
            ratio(steps.clustering[0], steps.clustering[1]),
        ];
        let returns = [
            (queries / named).ln(),
            queries / named,
            named.ln().min(12.0),
            (now[1] / visits).ln(),
            (now[0] / halfway[0]).ln(),
            (now[1] / halfway[1]).ln(),
            scarce(self.loops),
            share(self.loops),
            share(f64::from(self.most_named)).sqrt(),
            f64::from(self.most_named.min(100)).ln_1p(),
            // How often a node was named, against how often it would be if all nodes were alike.
            ((f64::from(self.most_named) + 1.0) / (self.offered[self.growth.len()] / named + 1.0)).ln().min(4.0),
        ];
        // A band that the walk is too short to fill reads as the one before it.
        let overlap = self.overlap.iter().scan((steps.shared[0] + 0.5) / (steps.shared[2] + 50.0), |rate, band| {
            *rate = (band[0] + 1.0) / (band[1] + 1.0 / *rate);
            Some(rate.ln())
        });
        let mut values = (effort.into_iter().chain(degrees).chain(ties).chain(returns).chain(overlap))
            .chain(self.small.map(share))
            .chain(self.touching.map(share))
            .chain(self.repeated.map(|count| (count / named).sqrt()))
            .chain([scarce(self.small[0])]);
        let features = std::array::from_fn(|_| values.next().expect("as many values as features") as f32);
        debug_assert!(values.next().is_none());
        features
    }
}
