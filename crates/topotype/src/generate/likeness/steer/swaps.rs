//! Steering by swaps, which keep every degree.
//!
//! A swap's effect on the local statistics is known at once, so those accept or refuse each swap. The global ones cost
//! a search, so they and the local ones together accept or refuse a whole batch. Both allow some setbacks at first, as
//! in simulated annealing. Each kind of swap learns its own size of batch, and is used as often as it pays.

use fearless_simd::dispatch;
use rand::RngExt;
use rand_distr::Exp1;

use super::ends::Ends;
use super::global::{self, Shape, Surveyor};
use super::goal::{Goal, Targets};
use super::local::{self, Ledger, Means};
use super::path::walk;
use crate::base::random::Rng;
use crate::generate::draw::{Pair, below};
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

// Set by hand, against `benches/lookalikes.py`.

/// The work allowed, in steps of a nanosecond or two: so much for each edge, up to a limit.
const WORK_PER_EDGE: usize = 600_000;
const MOST_WORK: usize = 800_000_000;
/// Communities and sources are chosen afresh this often, so that the swaps cannot play to one choice.
const ROUNDS: usize = 16;
/// A batch ends after the work of this many surveys, and a proposal takes this much.
const SURVEYS_PER_BATCH: usize = 4;
const WORK_PER_PROPOSAL: usize = 60;
/// A batch grows by this factor when it is accepted, and shrinks by that when refused.
const GROWTH: f64 = 1.3;
const SHRINKING: f64 = 0.85;
/// The first mean setbacks that a swap and a batch may cause, as shares of a batch's usual effect on global misfit.
const SWAP_HEAT: f64 = 1.0;
const BATCH_HEAT: f64 = 0.05;
/// The weight of the latest batch in a running mean, and the share of batches whose kind is drawn evenly.
const RECENCY: f64 = 0.05;
const EXPLORATION: f64 = 0.3;
/// A swap that may cut the graph is checked for cutting off up to this many nodes. The survey finds larger cuts.
const SMALL_PIECE: usize = 16;

/// How the swap of a-b and c-d for a-c and b-d finds c.
#[derive(Clone, Copy)]
enum Route {
    /// Up to so many steps from b. That path keeps the graph connected (Mahlmann and Schindelhauer 2005).
    Flip(usize),
    /// So many steps from a, which closes a cycle.
    Closing(usize),
    Anywhere,
}

/// A kind of swap, and how its batches have fared.
#[derive(Clone, Copy)]
struct Kind {
    route: Route,
    /// Whether a is any node, and not any end's: that favours the fringe.
    by_node: bool,
    size: f64,
    gain: f64,
    effect: f64,
}

struct Steerer<'a> {
    ledger: Ledger<'a>,
    surveyor: Surveyor,
    sides: Option<&'a [bool]>,
    goals: (Goal<Means>, Goal<Shape>),
    /// The misfits of the local and of the global statistics.
    local: f64,
    global: f64,
    kinds: Vec<Kind>,
    path: Vec<Node>,
    rng: &'a mut Rng,
}

/// The edges of a connected graph, once steered. With `sides`, they still join the two modes.
pub fn steer(
    adjacency: &Adjacency,
    sides: Option<&[bool]>,
    targets: &Targets,
    rng: &mut Rng,
    context: &Context,
) -> Result<Vec<Pair>> {
    let closing = if sides.is_some() { 5 } else { 2 };
    let routes =
        [Route::Flip(1), Route::Flip(3), Route::Flip(10), Route::Closing(closing), Route::Closing(3), Route::Anywhere];
    let kind = |route, by_node| Kind { route, by_node, size: 1.0, gain: 0.0, effect: 0.0 };
    let mut steerer = Steerer {
        ledger: Ledger::new(adjacency, context)?,
        surveyor: Surveyor::new(adjacency.node_count(), rng),
        sides,
        goals: (Goal::new(&local::STATISTICS, targets), Goal::new(&global::STATISTICS, targets)),
        local: 0.0,
        global: 0.0,
        kinds: routes.into_iter().flat_map(|route| [kind(route, false), kind(route, true)]).collect(),
        path: Vec::new(),
        rng,
    };
    let budget = (WORK_PER_EDGE * adjacency.edge_count()).min(MOST_WORK);
    let stage = context.stage("steering", ROUNDS);
    steerer.global_misfit();
    steerer.ledger.work = 0;
    for round in 1..=ROUNDS {
        steerer.look_afresh(context)?;
        if steerer.is_done() {
            break;
        }
        while steerer.ledger.work < budget * round / ROUNDS && !steerer.is_done() {
            context.check()?;
            let heat = (1.0 - steerer.ledger.work as f64 / budget as f64).powi(2);
            dispatch!(context.simd(), _ => steerer.try_batch(heat));
        }
        stage.advance(1);
    }
    Ok(steerer.ledger.ends.pairs())
}

impl Steerer<'_> {
    fn is_done(&self) -> bool {
        self.local + self.global <= self.goals.0.enough() + self.goals.1.enough()
    }

    fn look_afresh(&mut self, context: &Context) -> Result<()> {
        self.ledger.find_communities(self.rng, context)?;
        self.surveyor.choose_sources(self.rng);
        (self.local, self.global) = (self.goals.0.misfit(&self.ledger.means), self.global_misfit());
        Ok(())
    }

    /// Infinite if the graph is in pieces.
    #[inline(always)]
    fn global_misfit(&mut self) -> f64 {
        let shape = self.surveyor.survey(&self.ledger.ends);
        self.ledger.work += self.surveyor.work;
        shape.map_or(f64::INFINITY, |shape| self.goals.1.misfit(&shape))
    }

    fn choose_kind(&mut self) -> usize {
        let mut left = self.rng.random::<f64>() * self.kinds.iter().map(|kind| kind.gain).sum::<f64>();
        let by_gain = self.kinds.iter().position(|kind| {
            left -= kind.gain;
            left < 0.0
        });
        by_gain.filter(|_| !self.rng.random_bool(EXPLORATION)).unwrap_or_else(|| below(self.kinds.len(), self.rng))
    }

    /// `heat` falls from 1 to 0.
    #[inline(always)]
    fn try_batch(&mut self, heat: f64) {
        let (index, start, before) = (self.choose_kind(), self.ledger.mark(), self.local);
        let (mut kind, mut made) = (self.kinds[index], 0);
        let limit = self.ledger.work + SURVEYS_PER_BATCH * self.surveyor.work;
        while made < kind.size as usize && self.ledger.work < limit {
            made += usize::from(self.try_swap(kind, SWAP_HEAT * heat.sqrt() * kind.effect / kind.size));
        }
        kind.gain *= 1.0 - RECENCY;
        if made > 0 {
            let global = self.global_misfit();
            let gain = before + self.global - self.local - global;
            kind.effect += RECENCY * ((global - self.global).abs().min(self.global + 1.0) - kind.effect);
            if -gain < BATCH_HEAT * heat * kind.effect * self.rng.sample::<f64, _>(Exp1) {
                self.global = global;
                kind.gain += RECENCY * gain.max(0.0);
                kind.size = kind.size.min(made as f64 + 1.0) * GROWTH;
            } else {
                self.local = before;
                self.ledger.go_back(start);
                kind.size = (kind.size * SHRINKING).max(1.0);
            }
        }
        self.kinds[index] = kind;
        self.ledger.keep();
    }

    /// Makes a swap, unless it raises the local misfit by more than a random setback with this mean.
    #[inline(always)]
    fn try_swap(&mut self, kind: Kind, setback: f64) -> bool {
        self.ledger.work += WORK_PER_PROPOSAL;
        let (Some(ends), start) = (self.propose(kind), self.ledger.mark()) else { return false };
        let both = [ends[0], self.ledger.ends.mate(ends[0])].map(|end| self.ledger.ends.owner(end));
        self.ledger.swap(ends);
        self.ledger.work += 2 * WORK_PER_PROPOSAL;
        let misfit = self.goals.0.misfit(&self.ledger.means);
        let is_kept = misfit - self.local <= setback * self.rng.sample::<f64, _>(Exp1)
            && (matches!(kind.route, Route::Flip(_))
                || !both.into_iter().any(|node| is_cut_off(&self.ledger.ends, node, &mut self.path)));
        if is_kept {
            self.local = misfit;
        } else {
            self.ledger.go_back(start);
        }
        is_kept
    }

    /// The ends at a and at c.
    #[inline(always)]
    fn propose(&mut self, kind: Kind) -> Option<[usize; 2]> {
        let (ends, rng, path) = (&self.ledger.ends, &mut *self.rng, &mut self.path);
        let end_of = |node: Node, rng: &mut Rng| ends.of(node).start + below(ends.degree(node), rng);
        let first =
            if kind.by_node { end_of(below(ends.node_count(), rng) as Node, rng) } else { below(ends.count(), rng) };
        let ([a, b], stride) = (ends.edge(first), 1 + usize::from(self.sides.is_some()));
        let neighbors = |node| ends.neighbors(node);
        let c = match kind.route {
            Route::Flip(most) => walk(neighbors, [b, a], stride * (1 + below(most, rng)), path, rng)?,
            Route::Closing(steps) => walk(neighbors, [a, b], steps, path, rng)?,
            Route::Anywhere => ends.owner(below(ends.count(), rng)),
        };
        let second = end_of(c, rng);
        let [_, d] = ends.edge(second);
        let is_refused = (matches!(kind.route, Route::Flip(_)) && path.contains(&d))
            || self.sides.is_some_and(|sides| sides[a as usize] == sides[c as usize])
            || [[a, c], [b, d]].into_iter().any(|[u, v]| u == v || ends.has(u, v));
        (!is_refused).then_some([first, second])
    }
}

/// Whether a node is in a small component that is not the whole graph.
fn is_cut_off(ends: &Ends, node: Node, found: &mut Vec<Node>) -> bool {
    found.clear();
    found.push(node);
    let mut place = 0;
    while let Some(&next) = found.get(place) {
        for &other in ends.neighbors(next) {
            if found.len() > SMALL_PIECE {
                return false;
            }
            if !found.contains(&other) {
                found.push(other);
            }
        }
        place += 1;
    }
    found.len() < ends.node_count()
}
