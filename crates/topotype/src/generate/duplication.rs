//! Ispolatov, Krapivsky and Yuryev's duplication and divergence: a copy that keeps no edge is discarded.

use super::draw::{Coin, Pieces, in_turn};
use super::lists::Growth;
use super::model::{Model, Setting, Values};
use super::numbers::bisect;
use super::parameter::{NODES, Parameter};
use super::room::check_room;
use super::urn::Lottery;
use crate::base::pages;
use crate::base::random::stream;
use crate::graph::Node;
use crate::{Context, Result, Topology};

/// Samples vary in density, so there is room for this many times the expected edges.
const SPARE_ROOM: f64 = 1.5;

pub const DUPLICATION: Model = Model {
    name: "duplication-divergence",
    topology: Some(Topology::ScaleFree),
    summary: "Each new node copies some of another's edges, as proteins do",
    parameters: &[NODES, Parameter::real("p", 0.01, 1.0, "The probability of keeping each copied edge")],
    directed: false,
    freedom: 0,
    edges: |values| Ok(expected_edges(values.nodes as f64, values.real("p"))),
    sample,
    setting: |size, _| {
        let p = bisect(12, size.edges, 0.01, 1.0, |p| expected_edges(size.nodes, p));
        // Beyond this range, a sample's density depends more on its first steps than on `p`.
        Setting { values: vec![("p", p)], typical: (0.1..=0.45).contains(&p) && size.nodes >= 100.0 }
    },
};

/// The expected edges at the time when this many nodes are expected, from the model's master equation.
///
/// Let each node be copied at rate 1/p. The edges then number exactly e^(2t). Let g(y) be the sum over nodes of
/// 1 - (1 - y)^degree, divided by y times the edges' ends. It starts at 1, g(1) is nodes over ends, and
///
/// dg/dt = y (1 - y) dg/dy + g(py) - (1 + y) g.
///
/// On a grid of y's log-odds the first term is a shift by one point a step. Heun's method integrates the rest.
fn expected_edges(nodes: f64, p: f64) -> f64 {
    const STEP: f64 = 0.25;
    /// The log-odds beyond which y is as good as 1.
    const TOP: f64 = 5.0;
    if nodes <= 2.0 {
        return (nodes - 1.0).max(0.0);
    }
    // From y = 1 down to where no degree is large enough to move g.
    let points = ((TOP + nodes.ln() + 2.0) / STEP) as usize;
    let y = (0..points).map(|point| 1.0 / (1.0 + (point as f64 * STEP - TOP).exp()));
    let with_place_of_py = |y: f64| (y, ((TOP + (1.0 / (p * y) - 1.0).ln()) / STEP).min(points as f64 - 1.001));
    let grid: Vec<_> = y.map(with_place_of_py).collect();
    let rate = |g: &[f64], point: usize| {
        let (y, place) = grid[point];
        let below = place as usize;
        g[below] + (place - below as f64) * (g[below + 1] - g[below]) - (1.0 + y) * g[point]
    };
    let (mut g, mut time, mut reached) = (vec![1.0; points], 0.0, 2.0);
    loop {
        let source = |point: usize| point.saturating_sub(1);
        let guess: Vec<_> = (0..points).map(source).map(|from| g[from] + STEP * rate(&g, from)).collect();
        g = (0..points).map(|point| g[source(point)].midpoint(guess[point] + STEP * rate(&guess, point))).collect();
        let next = 2.0 * (2.0 * (time + STEP)).exp() * g[0];
        if next >= nodes {
            return (2.0 * (time + STEP * (nodes / reached).log(next / reached))).exp();
        }
        (time, reached) = (time + STEP, next);
    }
}

fn sample(values: &Values, seed: u64, context: &Context) -> Result<Pieces> {
    let (keeps, mut rng) = (Coin::new(values.real("p")), stream(seed, 0));
    let mut pairs = pages::with_capacity((SPARE_ROOM * expected_edges(values.nodes as f64, values.real("p"))) as usize);
    pairs.push([1, 0]);
    let (mut graph, mut lottery) = (Growth::new(values.nodes, pairs), Lottery::default());
    let (mut kept, mut checked) = (Vec::new(), 1 << 24);
    in_turn(2..values.nodes, context, |u| {
        kept.clear();
        while kept.is_empty() {
            let original = lottery.place(u as usize, &mut rng, |node| graph.lists.prefetch_list(node as Node));
            let copied = graph.neighbors(original as Node);
            keeps.select(0..copied.len(), &mut rng, &mut kept, |index| copied[index as usize]);
        }
        graph.add(u, &kept);
        // A sample can be far denser than the mean.
        if graph.pairs.len() > checked {
            checked += checked / 4;
            check_room(values.nodes, checked as f64, false)?;
        }
        Ok(())
    })?;
    Ok(vec![graph.pairs])
}
