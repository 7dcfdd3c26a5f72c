//! Geometric inhomogeneous random graphs on a circle (Bringmann, Keusch and Lengler), the kin of hyperbolic graphs.
//!
//! Two nodes at distance d, on a circle of length 1, are joined with probability min(1, (c w w' / 2d)^(1/T)).

use std::ops::Range;

use rand::RngExt;
use rand_distr::Exp1;

use super::draw::{Coin, Pieces, each};
use super::growth::has_room_for_hubs;
use super::model::{Model, Setting, Values};
use super::numbers::solve;
use super::parameter::{NODES, Parameter};
use super::power::{TAIL, tail_exponent};
use crate::base::random::{derive, stream};
use crate::graph::{MAX_NODES, Node};
use crate::{Context, Result, Topology};

pub const GIRG: Model = Model {
    name: "girg",
    topology: Some(Topology::ScaleFree),
    summary: "Hubs and clustering at once: weighted points on a circle, like a hyperbolic graph",
    parameters: &[
        NODES,
        Parameter::real("degree", 0.0, MAX_NODES as f64, "The expected mean degree"),
        TAIL,
        Parameter::real("temperature", 0.0, 0.99, "0 joins only the nearest; more gives less clustering").or(0.0),
    ],
    directed: false,
    freedom: 2,
    edges: |values| Ok(values.nodes as f64 * values.at_most("degree", values.nodes as f64 - 1.0)? / 2.0),
    sample,
    setting: |size, point| {
        let (exponent, temperature) = (tail_exponent(point[0]), 0.95 * point[1]);
        Setting {
            values: vec![("degree", size.degree()), ("exponent", exponent), ("temperature", temperature)],
            typical: (2.05..=2.7).contains(&exponent) && temperature >= 0.5 && has_room_for_hubs(size),
        }
    },
};

/// Nodes whose weights differ by at most a factor of 2, numbered round the circle.
struct Layer {
    nodes: Range<usize>,
    heaviest: f64,
    mean: f64,
}

#[derive(Clone, Copy)]
struct Point {
    place: f64,
    weight: f64,
}

fn layers(nodes: usize, exponent: f64, seed: u64) -> (Vec<Layer>, Vec<Point>) {
    let (mut rng, mut points, mut layers) = (stream(seed, 0), Vec::with_capacity(nodes), Vec::new());
    let weight = |rank: f64| ((rank + 0.5) / nodes as f64).powf(-1.0 / (exponent - 1.0));
    for shift in (0..=nodes.ilog2()).rev() {
        let (ranks, mut place) = (points.len()..nodes >> shift, 0.0);
        // Sums of exponential gaps are uniform points that come sorted.
        for _ in ranks.clone() {
            place += rng.sample::<f64, _>(Exp1);
            points.push(Point { place, weight: weight(ranks.start as f64 + rng.random::<f64>() * ranks.len() as f64) });
        }
        let length = place + rng.sample::<f64, _>(Exp1);
        points[ranks.clone()].iter_mut().for_each(|point| point.place /= length);
        let mean = points[ranks.clone()].iter().map(|point| point.weight).sum::<f64>() / ranks.len() as f64;
        layers.push(Layer { heaviest: weight(ranks.start as f64), mean, nodes: ranks });
    }
    (layers, points)
}

/// The constant c that gives this many edges.
fn scale(layers: &[Layer], edges: f64, temperature: f64) -> f64 {
    let joined =
        |x: f64| if x < 1.0 { (x - temperature * x.powf(1.0 / temperature)) / (1.0 - temperature) } else { 1.0 };
    let expected = |log_scale: f64| {
        let between = |(i, a): (usize, &Layer)| {
            let pairs = |j: usize, b: &Layer| a.nodes.len() as f64 * (b.nodes.len() - usize::from(i == j)) as f64 / 2.0;
            let each = layers.iter().enumerate().map(|(j, b)| pairs(j, b) * joined(log_scale.exp() * a.mean * b.mean));
            each.sum::<f64>()
        };
        layers.iter().enumerate().map(between).sum()
    };
    // A complete graph needs the lightest nodes joined too, not just the mean ones.
    solve(edges * (1.0 + 1e-12), -60.0, 1.0, expected).exp()
}

/// Each node walks outward through each lighter layer, skipping by a bound that falls with the distance.
fn sample(values: &Values, seed: u64, context: &Context) -> Result<Pieces> {
    let (edges, temperature) = ((GIRG.edges)(values)?, values.real("temperature"));
    let (layers, points) = layers(values.nodes, values.real("exponent"), seed);
    let half_scale = scale(&layers, edges, temperature) / 2.0;
    let probability = |nearness: f64| match nearness {
        1.0.. => 1.0,
        _ if temperature == 0.0 => 0.0,
        _ => nearness.powf(1.0 / temperature),
    };
    each(values.nodes, edges, derive(seed, 1), context, |u, rng, pairs| {
        let here = points[u as usize];
        for layer in layers.iter().rev().take_while(|layer| layer.nodes.end > u as usize) {
            let (others, own) = (&points[layer.nodes.clone()], layer.nodes.contains(&(u as usize)));
            let next = match own {
                true => u as usize - layer.nodes.start + 1,
                false => others.partition_point(|point| point.place < here.place),
            };
            // Within a layer, the node behind makes the edge.
            for &forward in if own { &[true][..] } else { &[true, false] } {
                let (mut step, mut bound) = (0, 1.0);
                while step < others.len() - usize::from(own) {
                    let unwrapped = if forward { next + step } else { next + others.len() - 1 - step };
                    let index = unwrapped.min(unwrapped.wrapping_sub(others.len()));
                    let offset = (others[index].place - here.place) * if forward { 1.0 } else { -1.0 };
                    let distance = offset + f64::from(u8::from(forward == (index != unwrapped)));
                    if distance > 0.5 {
                        break;
                    }
                    let pull = half_scale * here.weight / distance;
                    let p = probability(pull * others[index].weight);
                    if p == 1.0 || (p > 0.0 && rng.random::<f64>() * bound < p) {
                        pairs.push([u, (layer.nodes.start + index) as Node]);
                    }
                    bound = probability(pull * layer.heaviest);
                    match bound {
                        0.0 => break,
                        1.0 => step += 1,
                        _ => step += 1 + Coin::new(bound).gap(rng),
                    }
                }
            }
        }
    })
}
