//! Brandes's algorithm from one source at a time, with an exponent beside each path count so that none overflows.
//!
//! It serves graphs too large for a row of lanes at each node, sources too few or too far apart to share a search, and
//! batches whose counts outrun `f64`.

use super::problem::Problem;
use super::scores::Scores;
use crate::algo::batches::Batch;
use crate::base::simd::prefetch;
use crate::graph::Node;
use crate::{Context, Result};

/// A count above this, 2^400, is divided by it and its `power` raised.
const STEP: f64 = f64::from_bits((1023 + 400) << 52);

#[derive(Clone, Copy)]
struct State {
    /// The path count over `STEP^power`; on the way back, (weight + dependency) over that.
    value: f64,
    power: i32,
    level: u32,
}

const UNSEEN: State = State { value: 0.0, power: 0, level: u32::MAX };

/// One thread's space for searches.
pub(super) struct Single {
    states: Vec<State>,
    order: Vec<Node>,
    scores: Scores,
}

impl Single {
    /// Roughly how much memory it takes on this many nodes.
    pub fn bytes(nodes: usize) -> usize {
        nodes * (size_of::<State>() + size_of::<Node>() + size_of::<f64>() + size_of::<(Node, f64)>())
    }

    pub fn new(nodes: usize) -> Self {
        Self { states: vec![UNSEEN; nodes], order: Vec::new(), scores: Scores(vec![0.0; nodes]) }
    }

    /// The dependencies of the batch's sources on each node of its scope, summed.
    pub fn run(&mut self, problem: &Problem<'_>, batch: &Batch, context: &Context) -> Result<Vec<(Node, f64)>> {
        for &source in &batch.sources {
            context.check()?;
            self.count_paths(problem, source);
            for place in (1..self.order.len()).rev() {
                self.look_ahead(problem, |steps| place.wrapping_sub(steps));
                let node = self.order[place];
                let own = self.states[node as usize];
                let mut sum = 0.0;
                for &next in problem.steps.outward.neighbors(node) {
                    let next = self.states[next as usize];
                    let term = if next.level == own.level + 1 { next.value } else { 0.0 };
                    sum += lowered(term, next.power - own.power);
                }
                self.scores.0[node as usize] += problem.source_weights[source as usize] * own.value * sum;
                self.states[node as usize].value =
                    (problem.weights[node as usize] / own.value + sum) * problem.copies[node as usize];
            }
            self.order.drain(..).for_each(|node| self.states[node as usize] = UNSEEN);
        }
        Ok(self.scores.take(batch.scope.clone()))
    }

    /// Fetches what the nodes a few steps on will need: their lists first, then their neighbours' states.
    #[inline(always)]
    fn look_ahead(&self, problem: &Problem<'_>, place: impl Fn(usize) -> usize) {
        let neighbors =
            |steps| self.order.get(place(steps)).map_or(&[][..], |&node| problem.steps.outward.neighbors(node));
        neighbors(12).first().into_iter().for_each(prefetch);
        neighbors(4).iter().for_each(|&node| prefetch(&self.states[node as usize]));
    }

    fn count_paths(&mut self, problem: &Problem<'_>, source: Node) {
        self.states[source as usize] = State { value: 1.0, power: 0, level: 0 };
        self.order.push(source);
        let mut done = 0;
        while let Some(&node) = self.order.get(done) {
            self.look_ahead(problem, |steps| done + steps);
            done += 1;
            let own = &mut self.states[node as usize];
            own.value *= problem.copies[node as usize];
            if own.value > STEP {
                (own.value, own.power) = (own.value / STEP, own.power + 1);
            }
            let own = *own;
            for &next in problem.steps.outward.neighbors(node) {
                let state = &mut self.states[next as usize];
                if state.level == UNSEEN.level {
                    *state = State { level: own.level + 1, ..own };
                    self.order.push(next);
                } else if state.level == own.level + 1 {
                    let power = state.power.max(own.power);
                    state.value = lowered(state.value, power - state.power) + lowered(own.value, power - own.power);
                    state.power = power;
                }
            }
        }
    }
}

#[inline(always)]
fn lowered(value: f64, powers: i32) -> f64 {
    if powers <= 0 { value } else { value * STEP.recip().powi(powers) }
}
