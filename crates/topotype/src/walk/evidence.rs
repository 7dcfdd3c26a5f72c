//! What a walk has seen, as a fixed list of numbers.
//!
//! Running sums make an answer cost time in proportion to its length, so there can be a verdict after every query.
//! A *visit* is the walk's first arrival at a node.

use super::moments::Moments;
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

// Set by hand, to keep each feature finite and within reach. The weights were learnt on these scales, so run
// `train_walk` after changing one.

/// A step is closed if its ends share this much of the smaller neighbourhood.
const CLOSED: f64 = 0.9;
/// Half a case is added to a count that may be 0, as Jeffreys's prior does.
const PRIOR_COUNT: f64 = 0.5;
/// The pairs that go with that half, for a prior rate of 1 in 100.
const PRIOR_PAIRS: f64 = 50.0;
/// Added to what is 0 in a lattice or a tree, before a logarithm or a division.
const LEAST_VARIANCE: f64 = 0.01;
const LEAST_LOG_VARIANCE: f64 = 1e-4;
const LEAST_DISPERSION: f64 = 0.02;
const LEAST_CLOSURE: f64 = 0.003;
/// Ceilings on features that grow without bound.
const MOST_DEGREE_GAP: f64 = 3.0;
const MOST_LOG_NAMED: f64 = 12.0;
const MOST_MENTIONS: u32 = 100;
const MOST_LOG_PROMINENCE: f64 = 4.0;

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
    /// Steps whose ends share no neighbour, and nearly all.
    open: f64,
    closed: f64,
    /// Steps whose ends have one degree.
    level: f64,
    /// The squared logarithm of the ratio of their degrees.
    degree_gap: f64,
    /// The neighbours that the ends shared, the most that they could have, and the pairs of their neighbours.
    shared: f64,
    room: f64,
    pairs: f64,
    /// The visited node's clustering, weighted to undo the bias toward hubs, and the sum of the weights.
    clustering: f64,
    weight: f64,
}

impl Steps {
    fn add(&mut self, view: &View, from: Node, to: Node) {
        let [ku, kv] = [from, to].map(|node| view.degree(node) as f64);
        let (shared, room) = (view.shared(from, to) as f64, ku.min(kv) - 1.0);
        self.level += f64::from(ku == kv);
        self.degree_gap += (ku / kv).ln().powi(2);
        self.jaccard.add(ratio(shared, ku + kv - 2.0 - shared));
        self.shared += shared;
        self.room += room;
        self.pairs += (ku - 1.0) * (kv - 1.0);
        self.clustering += ratio(shared, kv - 1.0) / kv;
        self.weight += 1.0 / kv;
        if room > 0.0 {
            self.closure.add(shared / room);
            self.open += f64::from(shared == 0.0);
            self.closed += f64::from(shared >= CLOSED * room);
        }
    }

    /// How often a pair of the ends' neighbours was one node, smoothed toward 1 in 100.
    fn meeting_rate(&self) -> f64 {
        (self.shared + PRIOR_COUNT) / (self.pairs + PRIOR_PAIRS)
    }
}

/// The neighbours that visits some lag apart shared, and the pairs of their neighbours.
#[derive(Clone, Copy, Default)]
struct Overlap {
    shared: f64,
    pairs: f64,
}

/// How far the walk had come at a visit.
#[derive(Clone, Copy)]
struct Progress {
    named: f64,
    moves: f64,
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
    least: usize,
    at_least: f64,
    greatest: usize,
    probes: Moments,
    steps: Steps,
    /// The unvisited neighbours of all visits so far, at each visit.
    offered: Vec<f64>,
    /// One for each band of lags.
    overlap: [Overlap; BANDS.len() + 1],
    /// Visits that shared a neighbour with the visit 2 before, 3 before, 4 or 5 before, and with none but the last.
    touching: [f64; 4],
    /// Visits next to an earlier visit other than the last.
    loops: f64,
    /// Nodes named by at least 2, 3 and 5 visits.
    repeated: [f64; 3],
    most_named: u32,
    growth: Vec<Progress>,
}

impl Evidence {
    pub fn new(own: bool) -> Self {
        Self { own, least: usize::MAX, offered: vec![0.0], ..Self::default() }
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
            self.steps.add(view, from, to);
        }
        let moves = if self.own { self.moves as f64 } else { self.degrees.count() };
        self.growth.push(Progress { named: view.named() as f64, moves });
    }

    fn count_degree(&mut self, degree: usize) {
        let k = degree as f64;
        self.degrees.add(k);
        self.log_degrees.add(k.ln());
        self.inverse_degrees += 1.0 / k;
        if let Some(count) = self.small.get_mut(degree - 1) {
            *count += 1.0;
        }
        if degree < self.least {
            (self.least, self.at_least) = (degree, 0.0);
        }
        self.at_least += f64::from(degree == self.least);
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
                    band.shared += f64::from((recent & mask).count_ones());
                }
                self.overlap[BANDS.len()].shared += f64::from(mentions.count - recent.count_ones());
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
            band.pairs += fresh * (before(mask.trailing_zeros()) - before(64 - mask.leading_zeros()));
        }
        self.overlap[BANDS.len()].pairs += fresh * before(64);
        self.offered.push(self.offered[now] + fresh);
        for (count, mask) in self.touching.iter_mut().zip(&BANDS[..3]) {
            *count += f64::from(touched & mask != 0);
        }
        self.touching[3] += f64::from(!earlier);
    }

    /// The description of the walk so far, which has made at least one visit. The weights depend on its order.
    pub fn features(&self, view: &View) -> Features {
        let (queries, named) = (view.queries() as f64, view.named() as f64);
        let length = self.degrees.count().min(LONGEST_LESSON as f64);
        let values = [
            &[f64::from(self.own), length.ln(), length.sqrt().recip(), self.probes.count() / queries][..],
            &self.of_degrees(),
            &self.of_steps(),
            &self.of_returns(queries, named),
            &self.of_overlaps(),
            &self.small.map(|count| self.share(count)),
            &self.touching.map(|count| self.share(count)),
            &self.repeated.map(|count| (count / named).sqrt()),
            &[self.log_share(self.small[0])],
        ];
        <[f64; FEATURES]>::try_from(values.concat()).expect("as many values as features").map(|value| value as f32)
    }

    /// A count as a share of the visits.
    fn share(&self, count: f64) -> f64 {
        count / self.degrees.count()
    }

    /// The same on a scale that tells rare from never.
    fn log_share(&self, count: f64) -> f64 {
        ((count + PRIOR_COUNT) / (self.degrees.count() + 1.0)).ln()
    }

    fn of_degrees(&self) -> [f64; 17] {
        let (mean, variance) = (self.degrees.mean(), self.degrees.variance());
        let (least, greatest) = (self.least as f64, self.greatest.max(1) as f64);
        let [skewness, kurtosis] = self.log_degrees.shape(LEAST_LOG_VARIANCE);
        let probed = self.probes.count() / (self.probes.count() + 1.0);
        [
            mean.ln(),
            self.log_degrees.mean(),
            (self.degrees.count() / self.inverse_degrees).ln(),
            least.ln(),
            greatest.ln(),
            self.log_degrees.variance().sqrt(),
            (variance / mean + LEAST_DISPERSION).ln(),
            (variance / (mean * mean)).sqrt().ln_1p(),
            skewness.asinh(),
            kurtosis.ln_1p(),
            self.degrees.shape(LEAST_VARIANCE)[0].asinh(),
            ((greatest - mean) / mean.sqrt()).asinh(),
            ((mean - least) / mean.sqrt()).asinh(),
            self.share(self.at_least),
            probed,
            probed * (self.probes.mean() - self.log_degrees.mean()),
            self.probes.variance().sqrt(),
        ]
    }

    fn of_steps(&self) -> [f64; 14] {
        let steps = &self.steps;
        [
            self.share(steps.level),
            self.log_share(self.degrees.count() - 1.0 - steps.level),
            ratio(self.share(steps.degree_gap), 2.0 * self.log_degrees.variance() + LEAST_VARIANCE)
                .min(MOST_DEGREE_GAP),
            steps.closure.mean(),
            (steps.closure.mean() + LEAST_CLOSURE).ln(),
            steps.closure.variance().sqrt(),
            steps.jaccard.mean(),
            steps.jaccard.variance().sqrt(),
            ratio(steps.open, steps.closure.count()),
            self.log_share(steps.open),
            ratio(steps.closed, steps.closure.count()),
            ratio(steps.shared, steps.room),
            steps.meeting_rate().ln(),
            ratio(steps.clustering, steps.weight),
        ]
    }

    fn of_returns(&self, queries: f64, named: f64) -> [f64; 11] {
        let last = self.growth.len() - 1;
        let (now, halfway) = (self.growth[last], self.growth[last / 2]);
        [
            (queries / named).ln(),
            queries / named,
            named.ln().min(MOST_LOG_NAMED),
            self.share(now.moves).ln(),
            (now.named / halfway.named).ln(),
            (now.moves / halfway.moves).ln(),
            self.log_share(self.loops),
            self.share(self.loops),
            self.share(f64::from(self.most_named)).sqrt(),
            f64::from(self.most_named.min(MOST_MENTIONS)).ln_1p(),
            // How often a node was named, against how often it would be if all nodes were alike.
            ((f64::from(self.most_named) + 1.0) / (self.offered[last + 1] / named + 1.0)).ln().min(MOST_LOG_PROMINENCE),
        ]
    }

    /// Each band's log rate of meetings. A band that the walk is too short to fill reads as the one before it.
    fn of_overlaps(&self) -> [f64; BANDS.len() + 1] {
        let mut rate = self.steps.meeting_rate();
        self.overlap.map(|band| {
            rate = (band.shared + 1.0) / (band.pairs + 1.0 / rate);
            rate.ln()
        })
    }
}
