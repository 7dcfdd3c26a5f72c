//! Mean degree, clustering and size, from a walk that visits nodes in proportion to their degree.
//!
//! Each step counts for 1/degree, which undoes that bias. Steps near in time are alike, so the intervals come from a
//! jackknife over long stretches of the walk.

use std::fmt;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::view::View;
use crate::algo::triangles;
use crate::base::stats::{ratio, std};
use crate::base::text::{grouped, significant};
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// How many stretches a walk is cut into.
const STRETCHES: usize = 8;
/// The most steps at which anything costly is worked out.
const COMPARISONS: usize = 20_000;

/// A shorter walk may meet itself only because it has not yet left its neighbourhood, so it cannot bound the size.
const FEWEST_FOR_SIZE: usize = 60;
/// A walk that has met itself less often says nothing of the size.
const FEWEST_MEETINGS: f64 = 3.0;
/// A walk has not mixed if its earlier and later steps met so many standard errors too seldom. Meetings come in
/// clusters, which those errors ignore, so this is set by trial: it stops few walks of G(n,m) or Barabási-Albert graphs.
const DRIFT: f64 = 4.0;

// The jackknife cannot see what the walk missed. These allowances widen its intervals. They were set by hand, and
// `benches/walks_real.py` measures how often the intervals then cover.

/// A kind of node that the walk never met can still make up this many parts in as many as it made queries. Three is
/// the 95% bound for independent draws (the "rule of three").
const UNSEEN_IF_MIXED: f64 = 4.0;
const UNSEEN_IF_NOT_MIXED: f64 = 3.0;
/// In a plane, that kind may be the whole rim: this share, over the root of the queries.
const UNSEEN_RIM: f64 = 0.6;
/// The same allowance for clustering.
const UNSEEN_CLUSTERING: f64 = 2.0;
/// The widest margin of the mean degree's logarithm: a factor of 20.
const WIDEST_LOG_MARGIN: f64 = 3.0;
/// The size's margin is at least this many Poisson errors of the number of meetings.
const MEETING_ERRORS: f64 = 2.0;

/// An estimate with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Estimate {
    /// The best guess; the lower bound, if there is none better.
    pub value: f64,
    /// The bounds. The upper is missing where the walk sets none.
    pub interval: (f64, Option<f64>),
}

impl Estimate {
    fn exact(value: f64) -> Self {
        Self { value, interval: (value, Some(value)) }
    }

    fn at_least(value: f64) -> Self {
        Self { value, interval: (value, None) }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |number: f64| if number < 1000.0 { significant(number, 3) } else { grouped(number as usize) };
        match self.interval {
            (low, None) if low == self.value => write!(f, "at least {}", short(low)),
            (low, None) => write!(f, "perhaps {} (at least {})", short(self.value), short(low)),
            (low, Some(high)) if low == high => write!(f, "{} (exact)", short(low)),
            (low, Some(high)) => write!(f, "about {} ({} to {})", short(self.value), short(low), short(high)),
        }
    }
}

/// What a walk suggests of the component that it started in.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Estimates {
    /// The mean number of neighbours.
    pub mean_degree: Estimate,
    /// The mean of the nodes' clustering coefficients.
    pub clustering: Estimate,
    /// The number of nodes. It has no upper bound until all are seen: a walk inside a community with few edges out
    /// gets the very answers that the community alone would give.
    pub size: Estimate,
    /// The number of nodes, if there is no such community. It has no upper bound if the walk shows that there is.
    pub size_if_well_mixed: Estimate,
}

impl Estimates {
    /// The values of a component that was seen whole.
    pub(super) fn exact(adjacency: &Adjacency, context: &Context) -> Result<Self> {
        let nodes = adjacency.node_count() as f64;
        Ok(Self {
            mean_degree: Estimate::exact(adjacency.entry_count() as f64 / nodes),
            clustering: Estimate::exact(triangles::count(adjacency, context)?.mean_clustering()),
            size: Estimate::exact(nodes),
            size_if_well_mixed: Estimate::exact(nodes),
        })
    }

    /// Estimates from a path, which has `mixed` unless the network may be so long and thin that it stayed in one part.
    pub(super) fn of(view: &View, path: &[Node], mixed: bool) -> Self {
        let stretches = stretches(view, path);
        let reached = size(view, &stretches).filter(|_| mixed).unwrap_or(Estimate::at_least(view.named() as f64));
        Self {
            mean_degree: Self::mean_degree(view, path, mixed),
            clustering: clustering(view, &stretches),
            size: Estimate { interval: (reached.interval.0, None), ..reached },
            size_if_well_mixed: reached,
        }
    }

    /// The harmonic mean of the degrees along the path.
    pub(super) fn mean_degree(view: &View, path: &[Node], mixed: bool) -> Estimate {
        let sums = weighed(view, &stretches(view, path));
        let (value, error) = jackknife(&sums, f64::ln);
        // Where degrees vary, a walk can miss the small nodes that count most. Log-normal degrees say by how much.
        let (queries, thinned) = (view.queries() as f64, path.iter().step_by(1 + path.len() / COMPARISONS));
        let logs: Vec<f64> = thinned.map(|&node| (view.degree(node).max(1) as f64).ln()).collect();
        // No degree is under 1, which caps the relative variance of 1/degree at the mean degree.
        let error = error.max((std(&logs).powi(2).exp_m1().min(value) / queries).sqrt());
        let unseen =
            if mixed { UNSEEN_IF_MIXED / queries } else { UNSEEN_IF_NOT_MIXED / queries + UNSEEN_RIM / queries.sqrt() };
        // Where a walk mixes slowly, neighbouring stretches are alike, and only longer ones show the true error.
        let doubled: Vec<_> = sums.chunks(2).map(|pair| total(pair.iter().copied())).collect();
        let slow = if sums.len() < STRETCHES { 0.0 } else { t_point(doubled.len()) * jackknife(&doubled, f64::ln).1 };
        let margin = (t_point(sums.len()) * error).max(slow).hypot(unseen).min(WIDEST_LOG_MARGIN);
        Estimate { value, interval: ((value * (-margin).exp()).max(1.0), Some(value * margin.exp())) }
    }

    /// Each estimate with its name. The second size is left out where it adds nothing.
    pub fn named(&self) -> Vec<(&'static str, Estimate)> {
        let mut named = vec![("mean_degree", self.mean_degree), ("clustering", self.clustering), ("size", self.size)];
        named.extend((self.size_if_well_mixed != self.size).then_some(("size_if_well_mixed", self.size_if_well_mixed)));
        named
    }
}

/// The path in stretches of equal length. The start is the caller's choice and no sample, so it is left out.
fn stretches<'a>(view: &View, path: &'a [Node]) -> Vec<&'a [Node]> {
    let path = if path.len() > 1 { &path[1..] } else { path };
    let count = STRETCHES.min(path.len()).min(view.queries());
    (0..count).map(|part| &path[part * path.len() / count..(part + 1) * path.len() / count]).collect()
}

/// Each stretch's steps, and their sum of 1/degree.
fn weighed(view: &View, stretches: &[&[Node]]) -> Vec<[f64; 2]> {
    let weight = |&node: &Node| 1.0 / view.degree(node).max(1) as f64;
    stretches.iter().map(|part| [part.len() as f64, part.iter().map(weight).sum()]).collect()
}

/// Student's 97.5% point for so many stretches.
fn t_point(stretches: usize) -> f64 {
    static POINTS: LazyLock<[f64; STRETCHES]> = LazyLock::new(|| {
        let student = |freedom: usize| StudentsT::new(0.0, 1.0, freedom.max(1) as f64).expect("positive freedom");
        std::array::from_fn(|freedom| student(freedom).inverse_cdf(0.975))
    });
    POINTS[stretches.saturating_sub(1)]
}

fn total(pairs: impl Iterator<Item = [f64; 2]>) -> [f64; 2] {
    pairs.fold([0.0; 2], |sums, pair| [sums[0] + pair[0], sums[1] + pair[1]])
}

/// The ratio of two sums, and the standard error of `scale` of it, from leaving out each part in turn.
fn jackknife(parts: &[[f64; 2]], scale: impl Fn(f64) -> f64) -> (f64, f64) {
    let [above, below] = total(parts.iter().copied());
    if parts.len() < 2 {
        return (ratio(above, below), 0.0);
    }
    let others: Vec<f64> = parts.iter().map(|part| scale(ratio(above - part[0], below - part[1]))).collect();
    (ratio(above, below), jackknife_error(&others))
}

/// The standard error that values, each with one part left out, point to.
fn jackknife_error(others: &[f64]) -> f64 {
    std(others) * (others.len() as f64 - 1.0).sqrt()
}

/// The neighbours that a node shares with the one before it, over degree - 1, are its clustering on average.
fn clustering(view: &View, stretches: &[&[Node]]) -> Estimate {
    let sum = |stretch: &&[Node]| {
        let steps = stretch.windows(2).step_by(1 + stretch.len() * STRETCHES / COMPARISONS);
        total(steps.map(|step| {
            let degree = view.degree(step[1]) as f64;
            [ratio(view.shared(step[0], step[1]) as f64, degree - 1.0) / degree, 1.0 / degree]
        }))
    };
    let sums: Vec<_> = stretches.iter().map(sum).filter(|sum| sum[1] > 0.0).collect();
    // The arcsine gives a share the same variance near 0 and 1 as between them.
    let angle = |share: f64| share.clamp(0.0, 1.0).sqrt().asin();
    let (value, error) = jackknife(&sums, angle);
    let margin = t_point(sums.len()) * error;
    let unseen = if sums.len() < 2 { 1.0 } else { UNSEEN_CLUSTERING / view.queries() as f64 };
    let share = |angle: f64| angle.clamp(0.0, std::f64::consts::FRAC_PI_2).sin().powi(2);
    let (low, high) = (share(angle(value) - margin) - unseen, share(angle(value) + margin) + unseen);
    Estimate { value, interval: (low.max(0.0), Some(high.min(1.0))) }
}

/// Two independent steps u and v are neighbours so often that 1/(degree u × degree v), counted when they are, has
/// the mean 1/(2 × edges). Stretches that do not touch stand in for independent ones.
fn size(view: &View, stretches: &[&[Node]]) -> Option<Estimate> {
    let (sums, meetings) = (weighed(view, stretches), Meetings::of(view, stretches));
    let log_size = |without: Option<usize>| {
        let kept = |part: usize| Some(part) != without;
        let pairs = apart(sums.len()).filter(|&(a, b)| kept(a) && kept(b));
        let [tried, met] = total(pairs.map(|(a, b)| [sums[a][0] * sums[b][0], meetings.weights[a][b]]));
        let [steps, weight] = total((0..sums.len()).filter(|&part| kept(part)).map(|part| sums[part]));
        (tried / met * weight / steps).ln()
    };
    let error = jackknife_error(&(0..sums.len()).map(Some).map(log_size).collect::<Vec<_>>());
    if meetings.count < FEWEST_MEETINGS || !error.is_finite() {
        return None;
    }
    let margin = (t_point(sums.len()) * error).max(MEETING_ERRORS / meetings.count.sqrt());
    let [low, value, high] = [-margin, 0.0, margin].map(|shift| (log_size(None) + shift).exp().round());
    let known = view.named() as f64;
    let upper = (view.queries() >= FEWEST_FOR_SIZE && !meetings.show_drift(&sums)).then_some(high);
    (high > known).then_some(Estimate { value: value.max(known), interval: (low.max(known), upper) })
}

/// The pairs of stretches that do not touch.
fn apart(stretches: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..stretches).flat_map(move |a| (a + 2..stretches).map(move |b| (a, b)))
}

/// The edges between steps of stretches that do not touch.
struct Meetings {
    /// For each such pair of stretches, the sum of 1/(degree u × degree v).
    weights: [[f64; STRETCHES]; STRETCHES],
    /// How many edges of equal weight would say as much.
    count: f64,
}

impl Meetings {
    fn of(view: &View, stretches: &[&[Node]]) -> Self {
        let mut visits = vec![[0.0; STRETCHES]; view.named()];
        for (part, stretch) in stretches.iter().enumerate() {
            stretch.iter().for_each(|&node| visits[node as usize][part] += 1.0 / view.degree(node) as f64);
        }
        let (mut weights, mut squares) = ([[0.0; STRETCHES]; STRETCHES], 0.0);
        let walked = |node: &Node| visits[*node as usize] != [0.0; STRETCHES];
        for u in (0..view.named() as Node).filter(walked) {
            for v in view.neighbors(u).iter().copied().filter(walked) {
                let mut of_edge = 0.0;
                for (a, b) in apart(stretches.len()) {
                    let weight = visits[u as usize][a] * visits[v as usize][b];
                    weights[a][b] += weight;
                    of_edge += weight;
                }
                squares += of_edge * of_edge;
            }
        }
        Self { weights, count: ratio(weights.as_flattened().iter().sum::<f64>().powi(2), squares) }
    }

    /// Whether the steps before some moment met those after it too seldom, as when a walk moves to another community.
    fn show_drift(&self, sums: &[[f64; 2]]) -> bool {
        let across = |moment: Option<usize>| {
            let pairs = apart(sums.len()).filter(|&(a, b)| moment.is_none_or(|moment| a < moment && moment <= b));
            total(pairs.map(|(a, b)| [sums[a][0] * sums[b][0], self.weights[a][b]]))
        };
        let [all_tried, all_met] = across(None);
        (2..sums.len().saturating_sub(1)).any(|moment| {
            let [tried, met] = across(Some(moment));
            let (expected, found) = (tried / all_tried, met / all_met);
            expected - found > DRIFT * (expected * (1.0 - expected) / self.count).sqrt()
        })
    }
}
