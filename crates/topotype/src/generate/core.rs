//! A dense core and its periphery. The core's nodes come first.

use super::draw::{Coin, Marks, Pieces, binomial, each, in_turn, subset};
use super::model::{Model, Setting, Size, Values};
use super::numbers::{linear, logarithmic, nodes_with, pairs_of, probability};
use super::parameter::{NODES, Parameter};
use super::random::gnp;
use super::urn::Urn;
use crate::base::random::{derive, stream};
use crate::{Context, Result, Topology};

const ATTACHED: &[Parameter] = &[
    NODES,
    Parameter::share("core_share", "The probability that a node is in the core, which is never empty").growing(-0.5),
    Parameter::share("p", "The probability of each edge within the core"),
    Parameter::count("links", 0, "Core neighbours of each periphery node; all, if the core is smaller").or(1.0),
];

pub const UNIFORM: Model = Model {
    name: "core-periphery-uniform",
    topology: Some(Topology::CorePeriphery),
    summary: "A random core; each other node joins core nodes chosen evenly",
    parameters: ATTACHED,
    directed: true,
    freedom: 2,
    edges: attached_edges,
    sample: |values, seed, context| attached(values, false, seed, context),
    setting: attached_shape,
};

pub const PREFERENTIAL: Model = Model {
    name: "core-periphery-preferential",
    summary: "The same, with core nodes chosen by their current degree",
    sample: |values, seed, context| attached(values, true, seed, context),
    ..UNIFORM
};

pub const BLOCK: Model = Model {
    name: "core-periphery-block",
    topology: Some(Topology::CorePeriphery),
    summary: "Two blocks, with one probability for each kind of pair",
    parameters: &[
        NODES,
        Parameter::share("core_share", "The share of nodes in the core, which is never empty").growing(-0.5),
        Parameter::share("p_core", "The probability of each edge within the core"),
        Parameter::share("p_between", "The probability of each edge between core and periphery").growing(-0.5),
        Parameter::share("p_periphery", "The probability of each edge within the periphery").growing(-1.0).or(0.0),
    ],
    directed: false,
    freedom: 3,
    edges: block_edges,
    sample: block,
    setting: |size, point| {
        let (inside, p_core) = (linear(point[0], 0.03, 0.8), logarithmic(point[1], 0.08, 1.0));
        let (core, outside) = (core_size(size, inside * size.edges, p_core), 0.6 * point[2].powi(3) * (1.0 - inside));
        let (rest, p_core) = (size.nodes - core, probability(inside * size.edges, pairs_of(core)));
        let p_between = probability((1.0 - inside - outside) * size.edges, core * rest);
        let p_periphery = probability(size.edges - p_core * pairs_of(core) - p_between * core * rest, pairs_of(rest));
        let shares = [core / size.nodes, p_core, p_between, p_periphery];
        Setting {
            values: ["core_share", "p_core", "p_between", "p_periphery"].into_iter().zip(shares).collect(),
            typical: has_core(size, core, p_core) && p_between <= p_core / 2.0 && outside <= 0.12,
        }
    },
};

/// How many nodes hold this many edges at density `p`.
fn core_size(size: Size, edges: f64, p: f64) -> f64 {
    nodes_with(edges.max(0.0) / p).round().min(size.nodes)
}

fn has_core(size: Size, core: f64, p: f64) -> bool {
    (5.0..=0.45 * size.nodes).contains(&core) && p >= 0.3 && p * pairs_of(core) >= 0.2 * size.edges
}

fn attached_shape(size: Size, point: &[f64]) -> Setting {
    let links = (linear(point[0], 0.1, 0.95) * size.edges / size.nodes).round().max(1.0);
    let p = logarithmic(point[1], 0.08, 1.0);
    let core = (0..8).fold(1.0, |core, _| core_size(size, size.edges - links * (size.nodes - core), p));
    let p = probability(size.edges - links * (size.nodes - core), core * core / 2.0);
    let typical = has_core(size, core, p) && links <= p * core / 2.0;
    Setting { values: vec![("core_share", core / size.nodes), ("p", p), ("links", links)], typical }
}

fn attached_edges(values: &Values) -> Result<f64> {
    let (nodes, share) = (values.nodes as f64, values.real("core_share"));
    let (core, links) = ((nodes * share).max(1.0), values.at_most("links", (nodes - 1.0).max(1.0))?);
    Ok(values.pairs() * share * share * values.real("p") + (nodes - core).max(0.0) * links.min(core))
}

fn attached(values: &Values, by_degree: bool, seed: u64, context: &Context) -> Result<Pieces> {
    let mut rng = stream(seed, 0);
    let core = binomial(values.nodes, values.real("core_share"), &mut rng).max(1);
    let links = values.count("links").min(core);
    let mut pieces = gnp(values, core, values.real("p"), derive(seed, 1), context)?;
    let mut tickets = if by_degree { pieces.concat().into_flattened() } else { Vec::new() };
    let (mut urn, mut marks) = (Urn::new(core, &tickets), Marks::new(core));
    let (mut chosen, mut pairs) = (Vec::new(), Vec::with_capacity((values.nodes - core) * links));
    in_turn(core..values.nodes, context, |u| {
        if by_degree {
            urn.choose(links, core, &tickets, &mut rng).clone_into(&mut chosen);
            tickets.extend(&chosen);
        } else {
            subset(links, core, &mut marks, &mut rng, &mut chosen);
        }
        pairs.extend(chosen.iter().map(|&v| [u, v]));
        Ok(())
    })?;
    pieces.push(pairs);
    Ok(pieces)
}

fn block_core(values: &Values) -> f64 {
    (values.nodes as f64 * values.real("core_share")).round().max(1.0).min(values.nodes as f64)
}

fn block_edges(values: &Values) -> Result<f64> {
    let (core, rest) = (block_core(values), values.nodes as f64 - block_core(values));
    let (inside, across) = (pairs_of(core) * values.real("p_core"), core * rest * values.real("p_between"));
    Ok(inside + across + pairs_of(rest) * values.real("p_periphery"))
}

fn block(values: &Values, seed: u64, context: &Context) -> Result<Pieces> {
    let (nodes, core) = (values.nodes, block_core(values) as usize);
    let [inside, across, outside] = ["p_core", "p_between", "p_periphery"].map(|name| Coin::new(values.real(name)));
    each(nodes, block_edges(values)?, seed, context, |u, rng, pairs| {
        if (u as usize) < core {
            inside.within(u, 0..core, false, rng, pairs);
        } else {
            across.select(0..core, rng, pairs, |v| [u, v]);
            outside.within(u, core..nodes, false, rng, pairs);
        }
    })
}
