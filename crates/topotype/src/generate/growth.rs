//! Graphs that grow by one node at a time.

use super::draw::{Coin, Marks, Pair, Pieces, below, binomial, in_turn, rounded};
use super::lists::Lists;
use super::model::{Model, NODES, Parameter, Shape, Size, chance, linear, logarithmic, pairs_of, solve};
use super::random::gnp;
use super::spec::{Values, check_room};
use super::urn::{Lottery, Urn};
use crate::base::random::{derive, stream};
use crate::graph::{MAX_NODES, Node};
use crate::{Context, Result, Topology, refuse};

const LINKS: Parameter =
    Parameter::real("links", 1.0, MAX_NODES as f64, "Edges that each new node brings; a fraction is a chance of one");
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
    shape: |size, point| {
        let initial = (size.nodes * linear(point[0], 0.04, 0.2)).round();
        let p_initial = (size.density() * logarithmic(point[1], 0.1, 10.0)).min(1.0);
        let p = chance(size.edges - p_initial * pairs_of(initial), pairs_of(size.nodes) - pairs_of(initial));
        Shape { values: vec![("initial_nodes", initial), ("p", p), ("p_initial", p_initial)], typical: false }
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
    shape: |size, _| Shape { values: vec![("links", links_for(size))], typical: has_room_for_hubs(size) },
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
    shape: |size, point| Shape {
        values: vec![("links", links_for(size)), ("p", point[0])],
        typical: has_room_for_hubs(size) && point[0] <= 0.7,
    },
};

pub const DUPLICATION: Model = Model {
    name: "duplication-divergence",
    topology: Some(Topology::ScaleFree),
    summary: "Each new node copies some of another's edges, as proteins do",
    parameters: &[NODES, Parameter::real("p", 0.01, 1.0, "The probability of keeping each copied edge")],
    directed: false,
    freedom: 0,
    edges: |values| Ok(duplicated_edges(values.nodes as f64, values.real("p"))),
    sample: duplication,
    shape: |size, _| {
        let p = solve(size.edges, 0.01, 1.0, |p| duplicated_edges(size.nodes, p));
        // Beyond this range, a sample's density depends more on its first steps than on `p`.
        Shape { values: vec![("p", p)], typical: (0.1..=0.45).contains(&p) && size.nodes >= 100.0 }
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
        refuse!("`--initial-nodes` is {initial}, but must be from `--links` ({links}) to `--nodes` ({nodes})");
    }
    Ok(pairs_of(initial) + (nodes - initial) * links)
}

/// The complete graph that growth starts from, with room for the rest.
fn seed_graph(values: &Values) -> Result<Vec<Pair>> {
    let mut pairs = Vec::with_capacity(grown_edges(values)? as usize + 4 * values.nodes.isqrt());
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
            let v = lottery.unmarked(pairs[..first].as_flattened(), &mut marks, &mut rng, |v| v as usize);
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
    let (mut pairs, mut lottery) = (seed_graph(values)?, Lottery::default());
    let (mut lists, mut marks) = (Lists::of(values.nodes, &pairs), Marks::new(values.nodes));
    in_turn(seed_nodes(values)..values.nodes, context, |u| {
        let (first, mut anchor) = (pairs.len(), None);
        for taken in 0..rounded(links, &mut rng) {
            let around = anchor.filter(|_| closes.toss(&mut rng)).map(|anchor| lists.get(anchor));
            let v = match around.filter(|around| around.len() >= taken || !around.iter().all(|&v| marks.contains(v))) {
                Some(around) => loop {
                    let v = around[below(around.len(), &mut rng)];
                    if marks.insert(v) {
                        break v;
                    }
                },
                None => {
                    let tickets = pairs[..first].as_flattened();
                    *anchor.insert(lottery.unmarked(tickets, &mut marks, &mut rng, |v| lists.degree(v)))
                }
            };
            pairs.push([u, v]);
        }
        marks.clear(pairs[first..].iter().map(|[_, v]| *v));
        lists.join_all(&pairs[first..]);
        Ok(())
    })?;
    Ok(vec![pairs])
}

/// Solves dm/dn = 1 - p + 2pm/n from one edge, which is exact for geometric degrees. Real samples gain more
/// leaves, whose copies are more often discarded; the last factor allows for that, to within a fifth up to p = 0.5.
fn duplicated_edges(nodes: f64, p: f64) -> f64 {
    let (time, rate) = ((nodes / 2.0).max(1.0).ln(), 2.0 * p - 1.0);
    let integral = if rate.abs() < 1e-9 { time } else { (rate * time).exp_m1() / rate };
    let leaves = (nodes / 40.0).max(1.0).powf((p / 3.0 * (1.0 - p / 0.6)).max(0.0));
    nodes * (0.5 * (rate * time).exp() + (1.0 - p) * integral) * chance(nodes - 1.0, 1.0) * leaves
}

/// Ispolatov, Krapivsky and Yuryev's model: a copy that keeps no edge is discarded.
fn duplication(values: &Values, seed: u64, context: &Context) -> Result<Pieces> {
    let (keeps, mut rng, mut pairs) = (Coin::new(values.real("p")), stream(seed, 0), vec![[1, 0]]);
    let (mut lists, mut lottery, mut checked) = (Lists::of(values.nodes, &pairs), Lottery::default(), 1 << 24);
    in_turn(2..values.nodes, context, |u| {
        let first = pairs.len();
        while pairs.len() == first {
            let copied = lists.get(lottery.index(u as usize, &mut rng, |v| lists.degree(v as Node)) as Node);
            keeps.select(0..copied.len(), &mut rng, &mut pairs, |index| [u, copied[index as usize]]);
        }
        lists.join_all(&pairs[first..]);
        // A sample can be far denser than the mean.
        if pairs.len() > checked {
            checked += checked / 4;
            check_room(values.nodes, checked as f64, false)?;
        }
        Ok(())
    })?;
    Ok(vec![pairs])
}
