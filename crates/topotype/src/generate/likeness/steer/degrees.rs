//! Steering the degrees, by sliding one end of an edge to a node nearby.
//!
//! The end slides along a path that does not use the edge, so the graph stays connected and the edge stays local.

use super::goal::{Goal, Statistic, Targets, deviation, skewness};
use super::path::walk;
use crate::base::random::Rng;
use crate::base::stats::ratio;
use crate::generate::draw::{Pair, below};
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

// Set by hand, against `benches/lookalikes.py`.

/// How many slides are tried: so many for each edge, within these bounds.
const TRIES_PER_EDGE: usize = 60;
const TRIES: [usize; 2] = [20_000, 1_000_000];
/// The steps of a slide are drawn from these. Long slides make shortcuts, but some degrees are out of short ones' reach.
const STEPS: [usize; 8] = [1, 1, 1, 1, 1, 1, 2, 3];
/// Every slide disturbs the graph, so one must gain this share of what recent ones did. The demand fades while none does.
const LEAST_GAIN: f64 = 0.5;
const FADING: f64 = 0.99;

/// Sums over some nodes: of 1, and of functions of the degree k and its logarithm.
#[derive(Clone, Copy, Default)]
struct Sums([f64; 10]);

impl Sums {
    fn of_degree(degree: usize) -> Self {
        let (k, log) = (degree as f64, (degree.max(1) as f64).ln());
        Self([
            1.0,
            f64::from(degree == 1),
            f64::from(degree == 2),
            k,
            k * k,
            k * log,
            log,
            log * log,
            log.powi(3),
            k.powi(3),
        ])
    }

    fn add(&mut self, other: &Self, times: f64) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, term)| *sum += times * term);
    }

    fn mean(&self, index: usize) -> f64 {
        ratio(self.0[index], self.0[0])
    }

    fn spread(&self) -> f64 {
        ratio(deviation(self.mean(DEGREE), self.mean(SQUARE)), self.mean(DEGREE))
    }
}

const LEAF: usize = 1;
const TWO: usize = 2;
const DEGREE: usize = 3;
const SQUARE: usize = 4;
const DEGREE_LOG: usize = 5;
const LOG: usize = 6;
const LOG_SQUARE: usize = 7;
const LOG_CUBE: usize = 8;
const CUBE: usize = 9;

/// The moments of the degrees: of all nodes, and of those of the second mode.
#[derive(Clone, Copy, Default)]
pub struct Moments {
    all: Sums,
    second: Sums,
}

pub const STATISTICS: [Statistic<Moments>; 8] = [
    Statistic::new("leaves", 0, [0.01, 0.002], |m: &Moments| m.all.mean(LEAF)).size_free(),
    Statistic::new("degree_two", 2, [0.02, 0.004], |m: &Moments| m.all.mean(TWO)).size_free(),
    Statistic::new("degree_spread", 0, [0.005, 0.002], |m| m.all.spread()),
    Statistic::new("degree_skew", 2, [0.02, 0.02], |m| {
        skewness(m.all.mean(DEGREE), m.all.mean(SQUARE), m.all.mean(CUBE))
    }),
    Statistic::new("log_degree", 0, [0.0, 0.003], |m: &Moments| m.all.mean(LOG)).size_free(),
    Statistic::new("log_degree_spread", 1, [0.005, 0.002], |m| deviation(m.all.mean(LOG), m.all.mean(LOG_SQUARE))),
    Statistic::new("log_degree_skew", 3, [0.01, 0.03], |m| {
        skewness(m.all.mean(LOG), m.all.mean(LOG_SQUARE), m.all.mean(LOG_CUBE))
    }),
    Statistic::new("log_neighbor_degree", 1, [0.0, 0.005], |m| ratio(m.all.0[DEGREE_LOG], m.all.0[DEGREE])),
];

pub const OF_SECOND_MODE: [Statistic<Moments>; 3] = [
    Statistic::new("second_leaves", 1, [0.01, 0.004], |m: &Moments| m.second.mean(LEAF)).size_free(),
    Statistic::new("second_degree_spread", 0, [0.01, 0.004], |m| m.second.spread()),
    Statistic::new("second_log_degree", 1, [0.0, 0.006], |m: &Moments| m.second.mean(LOG)).size_free(),
];

impl Moments {
    pub fn of(adjacency: &Adjacency, sides: Option<&[bool]>) -> Self {
        let mut moments = Self::default();
        for node in adjacency.nodes() {
            moments.add(&Sums::of_degree(adjacency.degree(node)), 1.0, sides.is_some_and(|sides| sides[node as usize]));
        }
        moments
    }

    fn add(&mut self, node: &Sums, times: f64, is_second: bool) {
        self.all.add(node, times);
        if is_second {
            self.second.add(node, times);
        }
    }
}

/// The edges of a connected graph, once its degrees are steered. With `sides`, an end stays in its mode.
pub fn steer(
    adjacency: &Adjacency,
    sides: Option<&[bool]>,
    targets: &Targets,
    rng: &mut Rng,
    context: &Context,
) -> Result<Vec<Pair>> {
    let goals = [Goal::new(&STATISTICS, targets), Goal::new(&OF_SECOND_MODE, targets)];
    let misfit_of = |moments: &Moments| goals[0].misfit(moments) + goals[1].misfit(moments);
    let mut lists: Vec<_> = adjacency.nodes().map(|node| adjacency.neighbors(node).to_vec()).collect();
    let terms: Vec<_> = (0..=lists.len()).map(Sums::of_degree).collect();
    let (mut pairs, mut moments, mut path) = (adjacency.edge_list(), Moments::of(adjacency, sides), Vec::new());
    let (mut misfit, mut demand, stride) = (misfit_of(&moments), 0.0, 1 + usize::from(sides.is_some()));
    for tried in 0..(TRIES_PER_EDGE * pairs.len()).clamp(TRIES[0], TRIES[1]) {
        if misfit <= goals[0].enough() + goals[1].enough() {
            break;
        }
        context.check_now_and_then(tried, 1 << 12)?;
        let end = below(2 * pairs.len(), rng);
        let (old, fixed) = (pairs[end / 2][end % 2], pairs[end / 2][1 - end % 2]);
        let steps = stride * STEPS[below(STEPS.len(), rng)];
        let found = walk(|node| &lists[node as usize], [old, fixed], steps, &mut path, rng);
        let Some(new) = found.filter(|&new| new != old) else { continue };

        let (mut moved, is_second) = (moments, sides.is_some_and(|sides| sides[old as usize]));
        let [from, to] = [old, new].map(|node| lists[node as usize].len());
        for (degree, times) in [(from, -1.0), (from - 1, 1.0), (to, -1.0), (to + 1, 1.0)] {
            moved.add(&terms[degree], times, is_second);
        }
        let gain = misfit - misfit_of(&moved);
        demand *= FADING;
        if gain > demand + 1e-9 && !are_joined(&lists, [fixed, new]) {
            (moments, misfit, demand) = (moved, misfit - gain, LEAST_GAIN * gain);
            pairs[end / 2][end % 2] = new;
            for [u, v] in [[old, fixed], [fixed, old]] {
                let place = lists[u as usize].iter().position(|&other| other == v).expect("lists hold every edge");
                lists[u as usize].swap_remove(place);
            }
            lists[new as usize].push(fixed);
            lists[fixed as usize].push(new);
        }
    }
    Ok(pairs)
}

fn are_joined(lists: &[Vec<Node>], [u, v]: Pair) -> bool {
    let [of_u, of_v] = [u, v].map(|node| &lists[node as usize]);
    if of_u.len() < of_v.len() { of_u.contains(&v) } else { of_v.contains(&u) }
}
