//! Graphs that grow by one node at a time, which joins others by their degree.

use super::draw::{Coin, Marks, Pair, Pieces, below, binomial, in_turn, rounded};
use super::lists::Growth;
use super::model::{Model, Setting, Size, Values};
use super::numbers::{linear, logarithmic, pairs_of, probability, solve};
use super::parameter::{NODES, Parameter};
use super::random::gnp;
use super::urn::{Lottery, Urn};
use crate::base::pages;
use crate::base::random::{Rng, derive, stream};
use crate::base::simd::prefetch;
use crate::graph::{MAX_NODES, Node};
use crate::{Context, Result, Topology, option, refuse};

const LINKS: Parameter = Parameter::real(
    "links",
    1.0,
    MAX_NODES as f64,
    "Edges that each new node brings; a fraction is a probability of one",
);
const SEED_NODES: Parameter =
    Parameter::count("initial_nodes", 2, "Nodes of the complete graph that it starts from [default: links + 1]")
        .optional();

pub const PREFERENTIAL: Model = Model {
    name: "scale-free-preferential",
    topology: Some(Topology::ScaleFree),
    summary: "Each new node joins a share of the others, by degree (no heavy tail)",
    parameters: &[
        NODES,
        Parameter::count("initial_nodes", 0, "Nodes of the random graph that it starts from"),
        Parameter::share("p", "A node that finds v others joins Binomial(v, p) of them").growing(-1.0),
        Parameter::share("p_initial", "The probability of each edge among the initial nodes"),
    ],
    directed: true,
    freedom: 2,
    edges: |values| {
        let (nodes, initial) = (values.nodes as f64, values.at_most("initial_nodes", values.nodes as f64)?);
        let later = pairs_of(nodes) - pairs_of(initial);
        Ok(values.pairs_among(initial) * values.real("p_initial") + later * values.real("p"))
    },
    sample: preferential,
    setting: |size, point| {
        let initial = (size.nodes * linear(point[0], 0.04, 0.2)).round();
        let p_initial = (size.density() * logarithmic(point[1], 0.1, 10.0)).min(1.0);
        let p = probability(size.edges - p_initial * pairs_of(initial), pairs_of(size.nodes) - pairs_of(initial));
        Setting { values: vec![("initial_nodes", initial), ("p", p), ("p_initial", p_initial)], typical: false }
    },
};

pub const BARABASI_ALBERT: Model = Model {
    name: "barabasi-albert",
    topology: Some(Topology::ScaleFree),
    summary: "Each new node joins a few others, in proportion to their degree",
    parameters: &[NODES, LINKS, SEED_NODES],
    directed: true,
    freedom: 0,
    edges: grown_edges,
    sample: barabasi_albert,
    setting: |size, _| Setting { values: vec![("links", links_for(size))], typical: has_room_for_hubs(size) },
};

pub const HOLME_KIM: Model = Model {
    name: "holme-kim",
    topology: Some(Topology::ScaleFree),
    summary: "Preferential attachment that also closes triangles",
    parameters: &[
        NODES,
        LINKS,
        Parameter::share("p", "The probability that a further edge closes a triangle"),
        SEED_NODES,
    ],
    directed: true,
    freedom: 1,
    edges: grown_edges,
    sample: holme_kim,
    setting: |size, point| Setting {
        values: vec![("links", links_for(size)), ("p", point[0])],
        typical: has_room_for_hubs(size) && point[0] <= 0.7,
    },
};

/// Whether a graph is large and sparse enough for a tail to show.
pub fn has_room_for_hubs(size: Size) -> bool {
    size.nodes >= 25.0 && size.degree() <= size.nodes / 7.0
}

fn links_for(size: Size) -> f64 {
    solve(size.edges, 1.0, (size.nodes - 1.0).max(1.0), |links| links * (size.nodes - (links + 1.0) / 2.0))
}

fn seed_nodes(values: &Values) -> usize {
    values.optional("initial_nodes").unwrap_or(values.real("links").ceil() + 1.0) as usize
}

fn grown_edges(values: &Values) -> Result<f64> {
    let nodes = values.nodes as f64;
    let (links, initial) = (values.at_most("links", nodes - 1.0)?, seed_nodes(values) as f64);
    if initial < links || initial > nodes {
        refuse!(
            "{} is {initial}, but must be from {} ({links}) to {} ({nodes})",
            option("initial_nodes"),
            option("links"),
            option("nodes")
        );
    }
    Ok(pairs_of(initial) + (nodes - initial) * links)
}

/// The complete graph that growth starts from, with room for the rest.
fn seed_graph(values: &Values) -> Result<Vec<Pair>> {
    let mut pairs = pages::with_capacity(grown_edges(values)? as usize + 4 * values.nodes.isqrt());
    pairs.extend((1..seed_nodes(values) as Node).flat_map(|u| (0..u).map(move |v| [u, v])));
    Ok(pairs)
}

fn preferential(values: &Values, seed: u64, context: &Context) -> Result<Pieces> {
    let (initial, p, mut rng) = (values.count("initial_nodes"), values.real("p"), stream(seed, 0));
    let mut pairs = gnp(values, initial, values.real("p_initial"), derive(seed, 1), context)?.concat();
    let mut urn = Urn::new(values.nodes, pairs.as_flattened());
    in_turn(initial..values.nodes, context, |u| {
        let count = binomial(u as usize, p, &mut rng);
        let chosen = urn.choose(count, u as usize, pairs.as_flattened(), &mut rng);
        pairs.extend(chosen.iter().map(|&v| [u, v]));
        if count > 0 {
            urn.admit(u);
        }
        Ok(())
    })?;
    Ok(vec![pairs])
}

/// A random end of a random edge is a node chosen by degree (Batagelj and Brandes).
fn barabasi_albert(values: &Values, seed: u64, context: &Context) -> Result<Pieces> {
    let (links, mut rng, mut pairs) = (values.real("links"), stream(seed, 0), seed_graph(values)?);
    let (mut marks, mut lottery) = (Marks::new(values.nodes), Lottery::default());
    in_turn(seed_nodes(values)..values.nodes, context, |u| {
        let first = pairs.len();
        for _ in 0..rounded(links, &mut rng) {
            let tickets = pairs[..first].as_flattened();
            let v = tickets[lottery.unmarked(tickets, &mut marks, &mut rng, prefetch)];
            pairs.push([u, v]);
        }
        marks.clear(pairs[first..].iter().map(|[_, v]| *v));
        Ok(())
    })?;
    Ok(vec![pairs])
}

/// After an edge by degree, each further one goes with `p` to a new neighbour of the last node chosen by degree.
fn holme_kim(values: &Values, seed: u64, context: &Context) -> Result<Pieces> {
    let (links, closes, mut rng) = (values.real("links"), Coin::new(values.real("p")), stream(seed, 0));
    let mut graph = Growth::new(values.nodes, seed_graph(values)?);
    let (mut lottery, mut marks, mut chosen) = (Lottery::default(), Marks::new(values.nodes), Vec::new());
    in_turn(seed_nodes(values)..values.nodes, context, |u| {
        let links = rounded(links, &mut rng);
        while chosen.len() < links {
            let tickets = graph.pairs.as_flattened();
            let ticket = lottery.unmarked(tickets, &mut marks, &mut rng, |&node| graph.lists.prefetch(node));
            // The edge that named the anchor leads to a random neighbour of it, which spares a look at its list.
            let (anchor, mut across) = (tickets[ticket], Some(tickets[ticket ^ 1]));
            chosen.push(anchor);
            while chosen.len() < links && closes.toss(&mut rng) {
                let first_try = across.take().filter(|&node| marks.insert(node));
                let closing = first_try.or_else(|| mark_one(graph.neighbors(anchor), &mut marks, &mut rng));
                let Some(node) = closing else { break };
                chosen.push(node);
            }
        }
        graph.add(u, &chosen);
        marks.clear(chosen.drain(..));
        Ok(())
    })?;
    Ok(vec![graph.pairs])
}

/// Marks one of the unmarked `nodes` at random, if there is any.
#[inline]
fn mark_one(nodes: &[Node], marks: &mut Marks, rng: &mut Rng) -> Option<Node> {
    let mut checked = false;
    loop {
        let node = nodes[below(nodes.len(), rng)];
        if marks.insert(node) {
            return Some(node);
        }
        if !std::mem::replace(&mut checked, true) && nodes.iter().all(|&node| marks.contains(node)) {
            return None;
        }
    }
}
