//! Steering by swaps, which keep every degree.
//!
//! A swap's effect on the local statistics is known at once, and that on the distances is guessed, so those accept or
//! refuse each swap. The global statistics cost a search, so they and the local ones together accept or refuse a whole
//! batch. Both allow some setbacks at first, as in simulated annealing. Each kind of swap learns its own size of batch,
//! and is used as often as it pays. In a small network, the broad statistics then accept or refuse runs of batches.

use fearless_simd::{Simd, dispatch};
use rand::RngExt;
use rand_distr::Exp1;

use super::broad::{self, Outline};
use super::forecast::{Drift, Forecaster};
use super::global::{self, Shape, Surveyor};
use super::goal::{Goal, Targets};
use super::load;
use super::local::{self, Ledger, Means};
use super::plan::Plan;
use super::proposal::{Proposer, Route};
use crate::base::random::Rng;
use crate::generate::draw::{Pair, below};
use crate::graph::Adjacency;
use crate::{Context, Result};

// Set by hand, against `benches/lookalikes.py`.

/// The work allowed, in steps of a nanosecond or two: so much for each edge, within bounds; and so much more for the
/// broad statistics.
const WORK_PER_EDGE: usize = 600_000;
const WORK: [usize; 2] = [250_000_000, 1_400_000_000];
const WANDERING_WORK: usize = 500_000_000;
/// Communities and sources are chosen afresh in each round, so that the swaps cannot play to one choice. The rounds
/// cover this many edges in all, within these bounds.
const EDGES_IN_ROUNDS: usize = 200_000;
const ROUNDS: [usize; 2] = [16, 256];
/// A batch ends after the work of this many surveys, and a proposal takes this much.
const SURVEYS_PER_BATCH: usize = 4;
const WORK_PER_PROPOSAL: usize = 60;
/// A first batch has a swap for each so much work in a survey, since a map gets too few surveys to learn a size slowly.
const SURVEY_WORK_PER_SWAP: f64 = 10_000.0;
/// A batch, or a run of them, grows by this factor when it is accepted, and shrinks by that when refused.
const GROWTH: f64 = 1.3;
const SHRINKING: f64 = 0.85;
/// The first mean setbacks that a swap and a batch may cause, as shares of a batch's usual effect on global misfit.
const SWAP_HEAT: f64 = 1.0;
const BATCH_HEAT: f64 = 0.05;
/// One swap changes a small network much, so either may cause this much over the number of edges in any case.
const LEEWAY_OVER_EDGES: f64 = 150.0;
/// While wandering: that leeway, the mean setback that a run of batches may cause, and the shortest run.
const WANDERING_LEEWAY: f64 = 0.15;
const RUN_HEAT: f64 = 0.5;
const SHORTEST_RUN: f64 = 6.0;
/// The broad misfit that stands may have been a lucky measurement, so each refusal adds this to it.
const DOUBT: f64 = 0.02;
/// How much a guessed change in global misfit counts for.
const TRUST: f64 = 0.5;
/// A choosy kind demands this share of what its last swap promised, and less by this factor for each that it passes over.
const DEMAND: f64 = 0.5;
const FADING: f64 = 0.95;
/// The weight of the latest batch in a running mean, and the share of batches whose kind is drawn evenly.
const RECENCY: f64 = 0.05;
const EXPLORATION: f64 = 0.3;

/// A kind of swap, and how its batches have fared.
#[derive(Clone, Copy)]
struct Kind {
    route: Route,
    by_node: bool,
    /// If it is choosy: by how much a swap must promise to lower the global misfit before it is tried.
    demand: Option<f64>,
    size: f64,
    gain: f64,
    effect: f64,
}

/// The mean setbacks allowed.
#[derive(Clone, Copy, Default)]
struct Heat {
    /// For a swap and for a batch, as shares of a batch's usual effect.
    swap: f64,
    batch: f64,
    /// For either, at least.
    leeway: f64,
}

/// How near the graph is to its targets.
#[derive(Clone, Copy, Default)]
struct Standing {
    /// The misfits of the local and of the global statistics.
    local: f64,
    global: f64,
    shape: Shape,
}

impl Standing {
    fn misfit(&self) -> f64 {
        self.local + self.global
    }
}

struct Steerer<'a> {
    ledger: Ledger<'a>,
    surveyor: Surveyor,
    forecaster: Forecaster,
    proposer: Proposer<'a>,
    goals: (Goal<Means>, Goal<Shape>),
    guesses_loads: bool,
    /// Within a batch, the global misfit is a guess from the `drift`.
    now: Standing,
    drift: Drift,
    kinds: Vec<Kind>,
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
    let proposer = Proposer::new(sides);
    let kinds = |route| {
        let kind = |by_node, demand| Kind { route, by_node, demand, size: 1.0, gain: 0.0, effect: 0.0 };
        [kind(false, None), kind(true, None), kind(false, Some(0.0))]
    };
    let mut steerer = Steerer {
        ledger: Ledger::new(adjacency, context)?,
        surveyor: Surveyor::new(adjacency.node_count(), rng),
        forecaster: Forecaster::default(),
        kinds: proposer.routes().into_iter().flat_map(kinds).collect(),
        proposer,
        goals: (Goal::new(&local::STATISTICS, targets), Goal::new(&global::STATISTICS, targets)),
        guesses_loads: false,
        now: Standing::default(),
        drift: Drift::default(),
        rng,
    };
    if broad::is_small(adjacency) {
        let mut goal = Goal::new(&broad::STATISTICS, targets);
        goal.add(&broad::OF_SMALL, targets);
        steerer.anneal(adjacency.edge_count(), context)?;
        steerer.wander(&goal, context)?;
    } else {
        steerer.add_stand_ins(targets);
        steerer.anneal(adjacency.edge_count(), context)?;
    }
    Ok(steerer.ledger.ends.pairs())
}

impl Steerer<'_> {
    fn is_done(&self) -> bool {
        self.now.misfit() <= self.goals.0.enough() + self.goals.1.enough()
    }

    /// Aims at the broad targets through local statistics.
    fn add_stand_ins(&mut self, targets: &Targets) {
        self.guesses_loads = targets.contains_key("load_spread");
        self.goals.0.add(&local::OF_LOADS, targets);
        self.ledger.plan = Plan::of(self.ledger.ends.node_count(), targets);
        if self.ledger.plan.is_some() {
            self.goals.0.add(&local::OF_PLAN, targets);
        }
    }

    /// Meets the local and the global targets.
    fn anneal(&mut self, edges: usize, context: &Context) -> Result<()> {
        let budget = (WORK_PER_EDGE * edges).clamp(WORK[0], WORK[1]);
        let rounds = (EDGES_IN_ROUNDS / edges).clamp(ROUNDS[0], ROUNDS[1]);
        // A network that gets less work than it could use has no time for setbacks.
        let leisure = (budget as f64 / (WORK_PER_EDGE * edges) as f64).min(1.0).powi(2);
        let stage = context.stage("steering", rounds);
        dispatch!(context.simd(), simd => self.survey(simd));
        self.ledger.work = 0;
        self.kinds.iter_mut().for_each(|kind| kind.size += self.surveyor.work as f64 / SURVEY_WORK_PER_SWAP);
        for round in 1..=rounds {
            self.look_afresh(context)?;
            if self.is_done() {
                break;
            }
            while self.ledger.work < budget * round / rounds && !self.is_done() {
                let left = 1.0 - self.ledger.work as f64 / budget as f64;
                let leeway = LEEWAY_OVER_EDGES / edges as f64 * leisure * left * left;
                self.batch(
                    Heat { swap: SWAP_HEAT * leisure * left, batch: BATCH_HEAT * left * left, leeway },
                    context,
                )?;
            }
            stage.advance(1);
        }
        Ok(())
    }

    fn look_afresh(&mut self, context: &Context) -> Result<()> {
        self.surveyor.choose_sources(self.rng);
        self.forecaster.count_followers(&self.ledger.ends);
        self.now.shape =
            dispatch!(context.simd(), simd => self.survey(simd)).expect("steering keeps a graph connected");
        self.now.global = self.goals.1.misfit(&self.now.shape);
        if self.guesses_loads {
            let loads =
                load::sampled(&self.ledger.ends.adjacency(context)?, self.now.shape.depth(), self.rng, context)?;
            self.ledger.set_loads(&loads, &self.surveyor.depths);
        }
        self.find_communities(context)
    }

    fn find_communities(&mut self, context: &Context) -> Result<()> {
        self.ledger.find_communities(self.rng, context)?;
        self.now.local = self.goals.0.misfit(&self.ledger.means);
        Ok(())
    }

    /// Wanders among the graphs that meet the other targets as well, and keeps the stretches that help with these.
    fn wander(&mut self, goal: &Goal<Outline>, context: &Context) -> Result<()> {
        if goal.is_empty() {
            return Ok(());
        }
        let (mut broad, mut run, limit) =
            (self.broad_misfit(goal, context)?, SHORTEST_RUN, self.ledger.work + WANDERING_WORK);
        while broad > goal.enough() && self.ledger.work < limit {
            let (ledger, before) = (self.ledger.clone(), self.now);
            for _ in 0..run as usize {
                self.batch(Heat { leeway: WANDERING_LEEWAY, ..Heat::default() }, context)?;
            }
            self.find_communities(context)?;
            let found = self.broad_misfit(goal, context)?;
            if self.allows(found + self.now.misfit() - broad - before.misfit(), RUN_HEAT) {
                (broad, run) = (found, run * GROWTH);
            } else {
                let work = std::mem::replace(&mut self.ledger, ledger).work;
                (self.ledger.work, self.now) = (work, before);
                (broad, run) = (broad + DOUBT, (run * SHRINKING).max(SHORTEST_RUN));
            }
        }
        Ok(())
    }

    fn broad_misfit(&mut self, goal: &Goal<Outline>, context: &Context) -> Result<f64> {
        let adjacency = self.ledger.ends.adjacency(context)?;
        self.ledger.work += Outline::work(&adjacency);
        Ok(goal.misfit(&Outline::of(&adjacency, self.now.shape.depth(), self.rng, context)?))
    }

    #[inline(always)]
    fn survey<S: Simd>(&mut self, simd: S) -> Option<Shape> {
        let shape = self.surveyor.survey(simd, &self.ledger.ends);
        self.ledger.work += self.surveyor.work;
        shape
    }

    /// Whether a rise in misfit is within a random setback of this mean.
    #[inline(always)]
    fn allows(&mut self, rise: f64, setback: f64) -> bool {
        rise <= setback * self.rng.sample::<f64, _>(Exp1)
    }

    fn choose_kind(&mut self) -> usize {
        let mut left = self.rng.random::<f64>() * self.kinds.iter().map(|kind| kind.gain).sum::<f64>();
        let by_gain = self.kinds.iter().position(|kind| {
            left -= kind.gain;
            left < 0.0
        });
        by_gain.filter(|_| !self.rng.random_bool(EXPLORATION)).unwrap_or_else(|| below(self.kinds.len(), self.rng))
    }

    fn batch(&mut self, heat: Heat, context: &Context) -> Result<()> {
        dispatch!(context.simd(), simd => self.try_batch(simd, heat));
        context.check()
    }

    #[inline(always)]
    fn try_batch<S: Simd>(&mut self, simd: S, heat: Heat) {
        let (index, start, before) = (self.choose_kind(), self.ledger.mark(), self.now);
        let (mut kind, mut made) = (self.kinds[index], 0);
        let (limit, setback) = (
            self.ledger.work + SURVEYS_PER_BATCH * self.surveyor.work,
            heat.leeway.max(heat.swap * kind.effect / kind.size),
        );
        self.drift = Drift::default();
        while made < kind.size as usize && self.ledger.work < limit {
            made += usize::from(self.try_swap(simd, &mut kind, setback));
        }
        kind.gain *= 1.0 - RECENCY;
        if made > 0 {
            // The misfit of a graph in pieces is infinite.
            self.now.global = f64::INFINITY;
            if let Some(shape) = self.survey(simd) {
                self.forecaster.learn(self.drift, shape.mean_distance() - before.shape.mean_distance(), &self.surveyor);
                (self.now.shape, self.now.global) = (shape, self.goals.1.misfit(&shape));
            }
            let rise = self.now.misfit() - before.misfit();
            kind.effect += RECENCY * ((self.now.global - before.global).abs().min(before.global + 1.0) - kind.effect);
            if self.allows(rise, heat.leeway.max(heat.batch * kind.effect)) {
                kind.gain += RECENCY * (-rise).max(0.0);
                kind.size = kind.size.min(made as f64 + 1.0) * GROWTH;
            } else {
                self.now = before;
                self.ledger.go_back(start);
                kind.size = (kind.size * SHRINKING).max(1.0);
            }
        }
        self.kinds[index] = kind;
        self.ledger.keep();
    }

    /// Makes a swap, unless it raises the misfit by more than a random setback with this mean.
    #[inline(always)]
    fn try_swap<S: Simd>(&mut self, simd: S, kind: &mut Kind, setback: f64) -> bool {
        self.ledger.work += WORK_PER_PROPOSAL;
        let Some(ends) = self.proposer.propose(&self.ledger.ends, kind.route, kind.by_node, self.rng) else {
            return false;
        };
        let ([a, b], [c, d]) = (self.ledger.ends.edge(ends[0]), self.ledger.ends.edge(ends[1]));
        let drift = self.forecaster.after(simd, self.drift, [a, b, c, d], &self.ledger.ends, &self.surveyor);
        let global = self.goals.1.misfit(&self.forecaster.shape(&self.now.shape, drift, &self.surveyor));
        let (promise, start) = (self.now.global - global, self.ledger.mark());
        self.ledger.work += WORK_PER_PROPOSAL;
        if let Some(demand) = &mut kind.demand {
            *demand *= FADING;
            if promise <= *demand {
                return false;
            }
            *demand = DEMAND * promise;
        }
        self.ledger.swap(ends);
        self.ledger.work += 2 * WORK_PER_PROPOSAL;
        let local = self.goals.0.misfit(&self.ledger.means);
        let is_kept = self.allows(local - self.now.local - TRUST * promise, setback)
            && !self.proposer.has_cut_off(&self.ledger.ends, kind.route, [a, b]);
        if is_kept {
            (self.now.local, self.now.global, self.drift) = (local, global, drift);
        } else {
            self.ledger.go_back(start);
        }
        is_kept
    }
}
