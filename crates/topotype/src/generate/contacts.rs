//! Lattices with far contacts, chosen by a power of their distance: Kleinberg's small world, and Airoldi's.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use rand::Rng as _;

use super::draw::{Coin, Marks, Pair, Pieces, in_turn, rounded};
use super::model::{Model, Setting, Values};
use super::numbers::{linear, logarithmic, probability};
use super::parameter::{NODES, Parameter};
use super::ring::{NEIGHBORS, even_neighbors, is_small_world, lattice_edges};
use super::shells::{Distances, Grid, Ring, Space};
use crate::base::random::{Rng, stream};
use crate::graph::{MAX_NODES, Node};
use crate::{Context, Result, Topology, option, refuse};

pub const EXPONENT: Parameter = Parameter::real("exponent", 0.0, 20.0, "A pair at distance d has weight d^-exponent");

pub const KLEINBERG: Model = Model {
    name: "small-world-kleinberg",
    topology: Some(Topology::SmallWorld),
    summary: "A lattice with a number of far contacts for each node (Kleinberg)",
    parameters: &[
        NODES,
        Parameter { help: "Neighbours in the lattice: even on the ring; 4, 12, 24... on the grid", ..NEIGHBORS },
        Parameter::real(
            "contacts",
            0.0,
            MAX_NODES as f64,
            "Far contacts for each node; a fraction is a probability of one",
        ),
        EXPONENT,
        Parameter::count("dimensions", 1, "1 for a ring, 2 for a square grid").up_to(2).or(1.0),
    ],
    directed: true,
    freedom: 2,
    edges: |values| {
        let (nodes, neighbors) = (values.nodes as f64, values.real("neighbors"));
        let near = if values.count("dimensions") == 1 { lattice_edges(values)? } else { grid_edges(values)? };
        let far = nodes * values.at_most("contacts", nodes - 1.0 - neighbors)?;
        Ok(near * if values.directed { 2.0 } else { 1.0 } + far)
    },
    sample: |values, seed, context| {
        let (nodes, neighbors, contacts) = (values.nodes, values.count("neighbors"), values.real("contacts"));
        let contacts = |rng: &mut Rng| rounded(contacts, rng);
        match values.count("dimensions") {
            1 => sample(Ring(nodes), neighbors / 2, 1.0, contacts, values, seed, context),
            _ => sample(Grid(nodes.isqrt()), (neighbors / 2).isqrt(), 1.0, contacts, values, seed, context),
        }
    },
    setting: |size, point| {
        let wanted = logarithmic(point[0], 0.01, 0.7);
        let neighbors = even_neighbors(size.degree() * (1.0 - wanted), size);
        // A ring that leaves no room for contacts gets them anyway, and so a few edges too many.
        let spare = (size.degree() - neighbors) / 2.0;
        let contacts = if spare > 0.0 { spare } else { wanted * neighbors / 2.0 };
        let exponent = (5.0 * point[1].powi(2) - 0.2).max(0.0);
        let typical = exponent <= 1.2 && is_small_world(size, neighbors, contacts / (contacts + neighbors / 2.0));
        Setting { values: vec![("neighbors", neighbors), ("contacts", contacts), ("exponent", exponent)], typical }
    },
};

pub const AIROLDI: Model = Model {
    name: "small-world-airoldi",
    topology: Some(Topology::SmallWorld),
    summary: "A ring whose near and far edges each come with a probability (Airoldi)",
    parameters: &[
        NODES,
        NEIGHBORS,
        Parameter::share("p_near", "The probability of keeping each arc to a neighbour"),
        Parameter::share("p_far", "The probability that each of a node's `neighbors` tries adds a far contact"),
        EXPONENT,
    ],
    directed: true,
    freedom: 3,
    edges: |values| {
        let (lattice, p) = (lattice_edges(values)?, values.real("p_near"));
        Ok(lattice * (2.0 * values.real("p_far") + if values.directed { 2.0 * p } else { p * (2.0 - p) }))
    },
    sample: |values, seed, context| {
        let (neighbors, coin) = (values.count("neighbors"), Coin::new(values.real("p_far")));
        let contacts = |rng: &mut Rng| (0..neighbors).filter(|_| coin.toss(rng)).count();
        sample(Ring(values.nodes), neighbors / 2, values.real("p_near"), contacts, values, seed, context)
    },
    setting: |size, point| {
        let (far, exponent) = (logarithmic(point[0], 0.01, 0.7), 5.0 * point[1].powi(2));
        let near_degree = size.degree() * (1.0 - far);
        let neighbors = even_neighbors(near_degree / linear(point[2], 0.4, 1.0) + 1.0, size);
        let filled = probability(near_degree, neighbors);
        let (p_near, p_far) = (1.0 - (1.0 - filled).sqrt(), probability(far * size.degree() / 2.0, neighbors));
        Setting {
            values: vec![("neighbors", neighbors), ("p_near", p_near), ("p_far", p_far), ("exponent", exponent)],
            typical: exponent <= 1.0 && filled >= 0.65 && near_degree >= 3.4 && is_small_world(size, neighbors, far),
        }
    },
};

fn grid_edges(values: &Values) -> Result<f64> {
    let (nodes, side) = (values.nodes, values.nodes.isqrt());
    if side * side != nodes {
        refuse!(
            "{} is {nodes}, but the grid needs a square: try {} or {}",
            option("nodes"),
            side * side,
            (side + 1).pow(2)
        );
    }
    let neighbors = values.at_most("neighbors", nodes as f64 - 1.0)? as usize;
    let reach = (neighbors / 2).isqrt();
    if neighbors != 2 * reach * (reach + 1) {
        refuse!(
            "{} is {neighbors}, but on the grid it must be 2r(r+1) for a reach of r: 4, 12, 24, 40...",
            option("neighbors")
        );
    }
    Ok((nodes * neighbors / 2) as f64)
}

/// For each node, the earlier nodes that chose it as a contact.
///
/// Nodes ask in order. Only the current run of them has linked lists, which stay in cache; edges to a later run wait
/// in that run's queue.
struct Choosers {
    queues: Vec<Vec<Pair>>,
    /// For each node of the run, its last link.
    last: Vec<u32>,
    /// A chooser, and the link before it.
    links: Vec<[u32; 2]>,
}

impl Choosers {
    const RUN: usize = 1 << 13;

    fn new(nodes: usize) -> Self {
        Self {
            queues: vec![Vec::new(); nodes.div_ceil(Self::RUN)],
            last: vec![0; nodes.min(Self::RUN)],
            links: Vec::new(),
        }
    }

    #[inline(always)]
    fn add(&mut self, [u, v]: Pair) {
        let run = v as usize / Self::RUN;
        match run.cmp(&(u as usize / Self::RUN)) {
            Ordering::Equal => self.link([u, v]),
            Ordering::Greater => self.queues[run].push([u, v]),
            Ordering::Less => {}
        }
    }

    #[inline(always)]
    fn link(&mut self, [u, v]: Pair) {
        let before = std::mem::replace(&mut self.last[v as usize % Self::RUN], self.links.len() as u32);
        self.links.push([u, before]);
    }

    #[inline(always)]
    fn of(&mut self, v: Node) -> impl Iterator<Item = Node> {
        if (v as usize).is_multiple_of(Self::RUN) {
            self.last.fill(u32::MAX);
            self.links.clear();
            std::mem::take(&mut self.queues[v as usize / Self::RUN]).into_iter().for_each(|pair| self.link(pair));
        }
        let link = |index: u32| self.links.get(index as usize);
        std::iter::successors(link(self.last[v as usize % Self::RUN]), move |[_, before]| link(*before))
            .map(|[u, _]| *u)
    }
}

/// Keeps each arc of the lattice with `p_near`; then each node in turn adds contacts that it is not yet joined to.
fn sample<S: Space>(
    space: S,
    reach: usize,
    p_near: f64,
    contacts: impl Fn(&mut Rng) -> usize,
    values: &Values,
    seed: u64,
    context: &Context,
) -> Result<Pieces> {
    let (nodes, mut rng) = (values.nodes, stream(seed, 0));
    let half: Vec<_> = (1..=reach).flat_map(|d| (0..space.places(d) / 2).map(move |place| (d, place))).collect();
    // For each node's edges in the first half of its shells: bit 0 for the arc out, bit 1 for the arc back.
    let threshold = (p_near * 4_294_967_296.0) as u64;
    let both = |word: u64| u8::from(word >> 32 < threshold) | u8::from(word & 0xffff_ffff < threshold) << 1;
    let arcs: Vec<u8> = (0..nodes * half.len()).map(|_| both(rng.next_u64())).collect();
    let mut distances = Distances::new(space, values.real("exponent"));
    let (mut choosers, mut pairs) =
        (Choosers::new(nodes), Vec::with_capacity(values.expected_edges()? as usize * 9 / 8));
    // While a node has its turn: itself and those that it is joined to, and a list that covers them.
    let (mut joined, mut marked) = (Marks::new(nodes), Vec::new());
    in_turn(0..nodes, context, |u| {
        let mut kept = pairs.len();
        pairs.resize(kept + 2 * half.len(), [0; 2]);
        marked.resize(2 * half.len(), 0);
        for (index, &(distance, place)) in half.iter().enumerate() {
            let (v, w) = (space.at(u, distance, place), space.at(u, distance, place + space.places(distance) / 2));
            let (ahead, behind) = (arcs[u as usize * half.len() + index], arcs[w as usize * half.len() + index]);
            marked[2 * index] = select_unpredictable(ahead != 0, v, u);
            marked[2 * index + 1] = select_unpredictable(behind != 0, w, u);
            pairs[kept] = [u, v];
            kept += usize::from(ahead & if values.directed { 1 } else { 3 } != 0);
            if values.directed {
                pairs[kept] = [u, w];
                kept += usize::from(behind & 2 != 0);
            }
        }
        marked.push(u);
        marked.extend(choosers.of(u));
        marked.iter().for_each(|&v| _ = joined.insert(v));

        pairs.resize(kept + contacts(&mut rng), [0; 2]);
        let found = add_contacts(u, &mut pairs[kept..], &mut distances, &mut joined, &mut rng);
        pairs.truncate(kept + found);
        pairs[kept..].iter().for_each(|&pair| choosers.add(pair));
        joined.clear(marked.drain(..).chain(pairs[kept..].iter().map(|&[_, v]| v)));
        Ok(())
    })?;
    Ok(vec![pairs])
}

/// Fills `room` with edges from `u` to nodes not yet `joined`, unless those run out, and says how many it made.
#[inline(always)]
fn add_contacts<S: Space>(
    u: Node,
    room: &mut [Pair],
    distances: &mut Distances<S>,
    joined: &mut Marks,
    rng: &mut Rng,
) -> usize {
    let (space, mut found, mut least) = (distances.space, 0, 1);
    while found < room.len() {
        let is_full =
            |distance: usize| (0..space.places(distance)).all(|place| joined.contains(space.at(u, distance, place)));
        let Some(open) = (least..=space.farthest()).find(|&distance| !is_full(distance)) else { break };
        least = open;
        distances.draw(u, least, 8 + least, rng, |v| {
            room[found] = [u, v];
            found += usize::from(joined.insert(v));
            found < room.len()
        });
    }
    found
}
