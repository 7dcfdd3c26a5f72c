//! Communities that are dense within and sparse between. Nodes are numbered community by community.

use rand::RngExt;

use super::draw::{Alias, Coin, Pair, Pieces, below, each, power_weights};
use super::model::{Model, Setting, Size, Values};
use super::numbers::{logarithmic, pairs_of, probability, runs};
use super::parameter::{NODES, Parameter};
use super::power::{TAIL, tail_exponent};
use crate::base::random::{Rng, derive, stream};
use crate::graph::Node;
use crate::{Context, Result, Topology};

const COMMUNITIES: Parameter = Parameter::count("cells", 1, "How many communities (cells)").growing(1.0);
const P_WITHIN: Parameter = Parameter::share("p_within", "The probability of each edge within a community");
const P_LINK: Parameter =
    Parameter::share("p_between", "The probability that two communities share an edge").growing(-1.0);

pub const UNIFORM: Model = Model {
    name: "cellular-uniform",
    topology: Some(Topology::Cellular),
    summary: "Random communities of like size; two linked communities share one edge",
    parameters: &[NODES, COMMUNITIES, P_WITHIN, P_LINK],
    directed: true,
    freedom: 2,
    edges: linked_edges,
    sample: linked,
    setting: |size, point| linked_shape(size, point, None),
};

pub const POWER: Model = Model {
    name: "cellular-power",
    topology: Some(Topology::Cellular),
    summary: "The same, with community sizes that fall as a power of their rank",
    parameters: &[
        NODES,
        COMMUNITIES,
        P_WITHIN,
        P_LINK,
        Parameter::real("exponent", 0.0, 20.0, "A node joins community i in proportion to i^-exponent"),
    ],
    directed: true,
    freedom: 3,
    edges: linked_edges,
    sample: linked,
    setting: |size, point| linked_shape(size, point, Some(1.2 * point[2])),
};

pub const PLANTED: Model = Model {
    name: "planted-partition",
    topology: Some(Topology::Cellular),
    summary: "Equal communities, with one probability within and one between; optionally with hubs",
    parameters: &[
        NODES,
        COMMUNITIES,
        P_WITHIN,
        Parameter::share("p_between", "The probability of each edge between nodes of different communities")
            .growing(-1.0),
        Parameter { help: "Corrects degrees to a power law with this exponent [default: even degrees]", ..TAIL }
            .optional(),
    ],
    directed: false,
    freedom: 3,
    edges: |values| {
        let within = equal_community_pairs(values.nodes as f64, values.at_most("cells", values.nodes as f64)?);
        Ok(within * values.real("p_within") + (values.pairs() - within) * values.real("p_between"))
    },
    sample: planted,
    setting: |size, point| {
        let outside = 0.01 + 0.6 * point[1].powf(1.5);
        let communities = community_count(size, outside, point[0]);
        let within = equal_community_pairs(size.nodes, communities);
        let p_within = probability((1.0 - outside) * size.edges, within);
        let p_between = probability(size.edges - p_within * within, pairs_of(size.nodes) - within);
        let mut values = vec![("cells", communities), ("p_within", p_within), ("p_between", p_between)];
        let exponent = (point[2] < 0.6).then(|| tail_exponent(point[2] / 0.6));
        values.extend(exponent.map(|exponent| ("exponent", exponent)));
        // Hubs need room in their communities, or they lose edges; and a heavier tail would outweigh the communities.
        let even_enough = exponent.is_none_or(|exponent| exponent >= 3.5 && p_within <= 0.5);
        Setting { values, typical: even_enough && has_communities(size, communities, outside) }
    },
};

/// From 2 communities to as many as would each be complete.
fn community_count(size: Size, outside: f64, share: f64) -> f64 {
    logarithmic(share, 1.6, (size.nodes / (size.degree() * (1.0 - outside) + 1.0)).max(2.0)).round()
}

/// Whether communities with this share of edges between them stand out from the clumps of a random graph.
fn has_communities(size: Size, communities: f64, outside: f64) -> bool {
    let limit = (1.0 - 1.0 / communities) * if size.degree() < 6.0 { 0.15 } else { 0.32 };
    size.degree() * (1.0 - outside) >= 2.8 && size.nodes / communities >= 5.0 && outside <= limit
}

fn equal_community_pairs(nodes: f64, communities: f64) -> f64 {
    let small = (nodes / communities).floor();
    communities * pairs_of(small) + (nodes - small * communities) * small
}

/// The probability that two nodes fall in one community.
fn same_community(communities: f64, exponent: f64) -> f64 {
    let sum = |power: f64| {
        let (head, rest) = (communities.min(32.0), 1.0 - power);
        let (start, growth) = (head + 0.5, ((communities + 0.5) / (head + 0.5)).ln());
        let tail = start.powf(rest) * if rest.abs() < 1e-9 { growth } else { (rest * growth).exp_m1() / rest };
        (1..=head as usize).map(|rank| (rank as f64).powf(-power)).sum::<f64>() + tail
    };
    sum(2.0 * exponent) / sum(exponent).powi(2)
}

fn linked_shape(size: Size, point: &[f64], exponent: Option<f64>) -> Setting {
    let wanted = logarithmic(point[1], 0.005, 0.5);
    let communities = community_count(size, wanted, point[0]);
    let p_between = probability(wanted * size.edges, pairs_of(communities));
    let (links, same) = (p_between * pairs_of(communities), same_community(communities, exponent.unwrap_or(0.0)));
    let p_within = probability(size.edges - links, same * pairs_of(size.nodes));
    let mut values = vec![("cells", communities), ("p_within", p_within), ("p_between", p_between)];
    values.extend(exponent.map(|exponent| ("exponent", exponent)));
    let holds_together = links >= (1.5 * communities).min(pairs_of(communities));
    // The smallest community must be more than a scatter of isolated nodes.
    let smallest = size.nodes / communities * exponent.map_or(1.0, |exponent| (1.0 - exponent).max(0.2));
    let solid = smallest * p_within >= 2.0;
    Setting { values, typical: holds_together && solid && has_communities(size, communities, links / size.edges) }
}

fn linked_edges(values: &Values) -> Result<f64> {
    let communities = values.at_most("cells", values.nodes as f64)?;
    let within = values.pairs() * same_community(communities, values.optional("exponent").unwrap_or(0.0));
    Ok(within * values.real("p_within") + values.pairs_among(communities) * values.real("p_between"))
}

fn linked(values: &Values, seed: u64, context: &Context) -> Result<Pieces> {
    let (nodes, exponent) = (values.nodes, values.optional("exponent").unwrap_or(0.0));
    let choice = Alias::new((1..=values.count("cells")).map(|rank| (rank as f64).powf(-exponent)).collect());
    let (mut sizes, mut rng) = (vec![0; values.count("cells")], stream(seed, 0));
    (0..nodes).for_each(|_| sizes[choice.draw(&mut rng) as usize] += 1);
    let communities = runs(sizes.into_iter().filter(|&size| size > 0));
    let homes: Vec<u32> =
        (0..).zip(&communities).flat_map(|(index, community)| community.clone().map(move |_| index)).collect();
    let (within, between) = (Coin::new(values.real("p_within")), Coin::new(values.real("p_between")));
    each(nodes, linked_edges(values)?, derive(seed, 1), context, |u, rng, pairs| {
        let home = homes[u as usize];
        within.within(u, communities[home as usize].clone(), values.directed, rng, pairs);
        if u as usize == communities[home as usize].start {
            let first = pairs.len();
            between.within(home, 0..communities.len(), values.directed, rng, pairs);
            for end in pairs[first..].as_flattened_mut() {
                let community = &communities[*end as usize];
                *end = (community.start + below(community.len(), rng)) as Node;
            }
        }
    })
}

/// With hubs, a pair's probability is multiplied by both ends' weights, and capped at 1.
fn planted(values: &Values, seed: u64, context: &Context) -> Result<Pieces> {
    let (nodes, communities, expected) = (values.nodes, values.count("cells"), (PLANTED.edges)(values)?);
    let (p_within, p_between) = (values.real("p_within"), values.real("p_between"));
    let (small, larger) = (nodes / communities, nodes % communities);
    let start = |community: usize| community * small + community.min(larger);
    let Some(exponent) = values.optional("exponent") else {
        let (within, between) = (Coin::new(p_within), Coin::new(p_between));
        return each(nodes, expected, seed, context, |u, rng, pairs| {
            let community = (u as usize / (small + 1)).max((u as usize).saturating_sub(larger) / small);
            within.within(u, 0..start(community + 1), false, rng, pairs);
            between.select(start(community + 1)..nodes, rng, pairs, |v| [u, v]);
        });
    };
    // Ranks are dealt to the communities in turn, so that each has its hubs.
    let weights = power_weights(nodes, exponent);
    let node = |rank: usize| (start(rank % communities) + rank / communities) as Node;
    each(nodes, expected, seed, context, |rank, rng, pairs: &mut Vec<Pair>| {
        let rank = rank as usize;
        lighter(&weights, rank, communities, p_within, rng, |other| pairs.push([node(rank), node(other)]));
        lighter(&weights, rank, 1, p_between, rng, |other| {
            pairs.extend((other % communities != rank % communities).then(|| [node(rank), node(other)]));
        });
    })
}

/// Joins `rank` to every `stride`th later rank with `p` times both weights, skipping by a bound that falls with the
/// weights (Miller and Hagberg).
fn lighter(weights: &[f64], rank: usize, stride: usize, p: f64, rng: &mut Rng, mut join: impl FnMut(usize)) {
    let probability = |other: usize| (p * weights[rank] * weights[other]).min(1.0);
    let (mut other, mut bound) = (rank, probability(rank));
    loop {
        other += stride * (1 + Coin::new(bound).gap(rng).min(weights.len()));
        if other >= weights.len() {
            return;
        }
        if rng.random::<f64>() * std::mem::replace(&mut bound, probability(other)) < bound {
            join(other);
        }
    }
}
