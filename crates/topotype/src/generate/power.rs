//! A fixed number of pairs, weighted by a power: of their distance, or of their ends' ranks.

use rand::RngExt;
use rand_distr::Exp1;

use super::contacts::EXPONENT;
use super::draw::{Alias, Marks, Pieces, binomial, distinct, in_turn, power_weights, subset};
use super::growth::has_room_for_hubs;
use super::model::{Model, Setting, Values};
use super::numbers::linear;
use super::parameter::{NODES, Parameter};
use super::random::EDGES;
use super::ring::around;
use crate::base::random::{Rng, stream};
use crate::graph::Node;
use crate::{Context, Result, Topology};

pub const TAIL: Parameter = Parameter::real("exponent", 2.0, 100.0, "The exponent of the degrees' power law");

pub const DISTANCE: Model = Model {
    name: "scale-free-distance",
    topology: Some(Topology::ScaleFree),
    summary: "Pairs weighted by a power of their distance on a ring (no heavy tail)",
    parameters: &[NODES, EDGES, EXPONENT],
    directed: true,
    freedom: 1,
    edges: |values| values.at_most("edges", values.pairs()),
    sample: by_distance,
    setting: |size, point| Setting {
        values: vec![("edges", size.edges), ("exponent", 5.0 * point[0])],
        typical: false,
    },
};

pub const STATIC: Model = Model {
    name: "scale-free-static",
    topology: Some(Topology::ScaleFree),
    summary: "An exact edge count, with a power law of a chosen exponent (Goh, Kahng and Kim)",
    parameters: &[NODES, EDGES, TAIL],
    directed: false,
    freedom: 1,
    edges: |values| values.at_most("edges", values.pairs()),
    sample: by_rank,
    setting: |size, point| {
        let exponent = tail_exponent(point[0]);
        let typical = (2.05..=3.0).contains(&exponent) && has_room_for_hubs(size);
        Setting { values: vec![("edges", size.edges), ("exponent", exponent)], typical }
    },
};

/// Exponents from 2 to 11, spaced evenly in how much they spread the degrees.
pub fn tail_exponent(share: f64) -> f64 {
    1.0 + 1.0 / linear(share, 1.0, 0.1)
}

fn by_distance(values: &Values, seed: u64, context: &Context) -> Result<Pieces> {
    let (nodes, exponent, mut rng) = (values.nodes, values.real("exponent"), stream(seed, 0));
    // A class holds the pairs from each node to the one a number of steps ahead.
    let classes = if values.directed { nodes - 1 } else { nodes / 2 };
    let size = |steps: usize| if !values.directed && 2 * steps == nodes { steps } else { nodes };
    let weight = |steps: usize| (steps.min(nodes - steps) as f64).powf(-exponent);
    let runners = (0..classes).map(|class| Runners { class, weight: weight(class + 1), count: size(class + 1) });
    let winners = race(runners.collect(), values.count("edges"), &mut rng, context)?;
    let (mut marks, mut chosen, mut pairs) = (Marks::new(nodes), Vec::new(), Vec::with_capacity(values.count("edges")));
    in_turn(1..classes + 1, context, |steps| {
        let steps = steps as usize;
        subset(winners[steps - 1], size(steps), &mut marks, &mut rng, &mut chosen);
        pairs.extend(chosen.iter().map(|&u| [u, around(u, steps, nodes)]));
        Ok(())
    })?;
    Ok(vec![pairs])
}

/// The pairs of one weight whose fate is still open.
struct Runners {
    class: usize,
    weight: f64,
    count: usize,
}

/// How many of each class are among `wanted` weighted draws without replacement.
///
/// Such draws are the first to finish, if each takes an exponential time with its weight as the rate. This narrows
/// the interval of time that holds the last winner, with one binomial draw for each class that is still in it.
fn race(mut open: Vec<Runners>, mut wanted: usize, rng: &mut Rng, context: &Context) -> Result<Vec<usize>> {
    let (mut winners, mut span, mut boost) = (vec![0; open.len()], f64::INFINITY, 1.1);
    while wanted > 0 {
        context.check()?;
        let split = if span.is_finite() {
            span * wanted as f64 / open.iter().map(|runners| runners.count as f64).sum::<f64>()
        } else {
            boost * wanted as f64 / open.iter().map(|runners| runners.weight * runners.count as f64).sum::<f64>()
        };
        let probability = |weight: f64| (-weight * split).exp_m1() / (-weight * span).exp_m1();
        let early: Vec<_> =
            open.iter().map(|runners| binomial(runners.count, probability(runners.weight), rng)).collect();
        if let Some(left) = wanted.checked_sub(early.iter().sum()) {
            for (runners, early) in open.iter_mut().zip(early) {
                winners[runners.class] += early;
                runners.count -= early;
            }
            (wanted, span, boost) = (left, span - split, 2.0 * boost);
        } else {
            open.iter_mut().zip(early).for_each(|(runners, early)| runners.count = early);
            span = split;
        }
        open.retain(|runners| runners.count > 0);
    }
    Ok(winners)
}

fn by_rank(values: &Values, seed: u64, context: &Context) -> Result<Pieces> {
    let (nodes, edges) = (values.nodes, values.count("edges"));
    let weights = power_weights(nodes, values.real("exponent"));
    if (edges as f64) < values.pairs() / 4.0 {
        let ends = Alias::new(weights);
        return distinct(nodes, edges, seed, context, |rng| [ends.draw(rng), ends.draw(rng)]);
    }
    // Redrawing stalls in a dense graph. The same law: the first pairs to finish, with their weights as rates.
    let (mut rng, mut timed) = (stream(seed, 0), Vec::with_capacity(values.pairs() as usize));
    in_turn(0..nodes, context, |u| {
        let mut time = |v: Node| rng.sample::<f64, _>(Exp1) / (weights[u as usize] * weights[v as usize]);
        timed.extend((0..u).map(|v| (time(v) as f32, [u, v])));
        Ok(())
    })?;
    timed.select_nth_unstable_by(edges - 1, |a, b| a.0.total_cmp(&b.0));
    Ok(vec![timed[..edges].iter().map(|&(_, pair)| pair).collect()])
}
