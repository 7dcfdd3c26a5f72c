//! Lattices with far contacts, chosen by a power of their distance: Kleinberg's small world, and Airoldi's.

use rand::{Rng as _, RngExt};

use super::draw::{Alias, Coin, Pair, Pieces, below, in_turn, rounded};
use super::model::{Model, NODES, Parameter, Shape, chance, linear, logarithmic};
use super::ring::{NEIGHBORS, around, even_neighbors, is_small_world, lattice_edges};
use super::spec::Values;
use crate::base::random::{Rng, stream};
use crate::graph::{MAX_NODES, Node};
use crate::{Context, Result, Topology, refuse};

pub const EXPONENT: Parameter = Parameter::real("exponent", 0.0, 20.0, "A pair at distance d has weight d^-exponent");

pub const KLEINBERG: Model = Model {
    name: "small-world-kleinberg",
    topology: Some(Topology::SmallWorld),
    summary: "A lattice with a number of far contacts for each node (Kleinberg)",
    parameters: &[
        NODES,
        Parameter { help: "Neighbours in the lattice: even on the ring; 4, 12, 24... on the grid", ..NEIGHBORS },
        Parameter::real("contacts", 0.0, MAX_NODES as f64, "Far contacts for each node; a fraction is a chance of one"),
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
    shape: |size, point| {
        let wanted = logarithmic(point[0], 0.01, 0.7);
        let neighbors = even_neighbors(size.degree() * (1.0 - wanted), size);
        // A ring that leaves no room for contacts gets them anyway, and so a few edges too many.
        let spare = (size.degree() - neighbors) / 2.0;
        let contacts = if spare > 0.0 { spare } else { wanted * neighbors / 2.0 };
        let exponent = (5.0 * point[1].powi(2) - 0.2).max(0.0);
        let typical = exponent <= 1.2 && is_small_world(size, neighbors, contacts / (contacts + neighbors / 2.0));
        Shape { values: vec![("neighbors", neighbors), ("contacts", contacts), ("exponent", exponent)], typical }
    },
};

pub const AIROLDI: Model = Model {
    name: "small-world-airoldi",
    topology: Some(Topology::SmallWorld),
    summary: "A ring whose near and far ties each come with a probability (Airoldi)",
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
    shape: |size, point| {
        let (far, exponent) = (logarithmic(point[0], 0.01, 0.7), 5.0 * point[1].powi(2));
        let near_degree = size.degree() * (1.0 - far);
        let neighbors = even_neighbors(near_degree / linear(point[2], 0.4, 1.0) + 1.0, size);
        let filled = chance(near_degree, neighbors);
        let (p_near, p_far) = (1.0 - (1.0 - filled).sqrt(), chance(far * size.degree() / 2.0, neighbors));
        Shape {
            values: vec![("neighbors", neighbors), ("p_near", p_near), ("p_far", p_far), ("exponent", exponent)],
            typical: exponent <= 1.0 && filled >= 0.65 && near_degree >= 3.4 && is_small_world(size, neighbors, far),
        }
    },
};

fn grid_edges(values: &Values) -> Result<f64> {
    let (nodes, side) = (values.nodes, values.nodes.isqrt());
    if side * side != nodes {
        refuse!("`--nodes` is {nodes}, but the grid needs a square: try {} or {}", side * side, (side + 1).pow(2));
    }
    let neighbors = values.at_most("neighbors", nodes as f64 - 1.0)? as usize;
    let reach = (neighbors / 2).isqrt();
    if neighbors != 2 * reach * (reach + 1) {
        refuse!("`--neighbors` is {neighbors}, but on the grid it must be 2r(r+1) for a reach of r: 4, 12, 24, 40...");
    }
    Ok((nodes * neighbors / 2) as f64)
}

/// Nodes in shells of equal distance around each node. The second half of a shell mirrors the first.
trait Space: Copy {
    fn farthest(self) -> usize;
    /// How many places a shell has.
    fn places(self, distance: usize) -> usize;
    /// The node at a place in one of `u`'s shells, or `u` itself where there is none.
    fn at(self, u: Node, distance: usize, place: usize) -> Node;
}

#[derive(Clone, Copy)]
struct Ring(usize);

impl Space for Ring {
    fn farthest(self) -> usize {
        self.0 / 2
    }

    #[inline(always)]
    fn places(self, _: usize) -> usize {
        2
    }

    #[inline(always)]
    fn at(self, u: Node, distance: usize, place: usize) -> Node {
        let back = if 2 * distance == self.0 { 0 } else { self.0 - distance };
        around(u, std::hint::select_unpredictable(place == 0, distance, back), self.0)
    }
}

/// An open square grid with this side, on which distance counts steps.
#[derive(Clone, Copy)]
struct Grid(usize);

impl Space for Grid {
    fn farthest(self) -> usize {
        2 * (self.0 - 1)
    }

    #[inline(always)]
    fn places(self, distance: usize) -> usize {
        4 * distance
    }

    #[inline(always)]
    fn at(self, u: Node, distance: usize, place: usize) -> Node {
        let (side, u, distance, place) = (self.0 as i32, u as i32, distance as i32, place as i32);
        let (along, across) = (distance - place % distance, place % distance);
        let turns = [(along, across), (-across, along), (-along, -across), (across, -along)];
        let (right, down) = turns[(place / distance) as usize];
        let (x, y) = (u % side + right, u / side + down);
        (if (0..side).contains(&x) && (0..side).contains(&y) { y * side + x } else { u }) as Node
    }
}

/// Draws places by a power of their distance, from any least distance on.
///
/// Leaving out the shells that are full keeps redraws few however steep the power is.
struct Reach<S> {
    space: S,
    exponent: f64,
    /// Where each band of distances starts. Far bands hold several, so that tables stay small.
    starts: Vec<usize>,
    /// A bound on the weight of a shell in each band.
    bounds: Vec<f64>,
    /// For each band, a choice among it and those beyond, made when first needed.
    tables: Vec<Option<Alias>>,
}

/// Each distance below this has a band of its own.
const NARROW: usize = 256;

impl<S: Space> Reach<S> {
    fn new(space: S, exponent: f64) -> Self {
        let end = space.farthest() + 1;
        let next = |&start: &usize| (start < end).then(|| (start + (2 * start / NARROW).max(1)).min(end));
        let starts: Vec<_> = std::iter::successors(Some(1), next).collect();
        let bound = |band: &[usize]| space.places(band[1] - 1) as f64 * (band[0] as f64).powf(-exponent);
        let bounds: Vec<_> = starts.windows(2).map(bound).collect();
        Self { space, exponent, tables: bounds.iter().map(|_| None).collect(), starts, bounds }
    }

    /// Makes `tries` draws around `u` from the band of `least` on, and hands each to `take` until that says stop.
    #[inline(always)]
    fn draw(&mut self, u: Node, least: usize, tries: usize, rng: &mut Rng, mut take: impl FnMut(Node) -> bool) {
        let Self { space, exponent, starts, bounds, tables } = self;
        let band = if least < NARROW { least - 1 } else { starts.partition_point(|&start| start <= least) - 1 };
        // Far out, neighbouring bands weigh nearly the same, and can share a table.
        let first = band - band % (1 << (band / 8).max(1).ilog2());
        let mass = |band: usize| bounds[band] * (starts[band + 1] - starts[band]) as f64;
        let table = tables[first].get_or_insert_with(|| Alias::new((first..bounds.len()).map(mass).collect()));
        // A copy stays in registers.
        let mut own = rng.clone();
        for _ in 0..tries {
            let word = own.next_u64();
            let band = first + table.pick(word) as usize;
            let mut distance = band + 1;
            if distance >= NARROW {
                distance = starts[band] + below(starts[band + 1] - starts[band], &mut own);
                let (chance, surely) = (own.random::<f64>(), 1.0 - (*exponent + 1.0) * 2.0 / NARROW as f64);
                let weight = || space.places(distance) as f64 * (distance as f64).powf(-*exponent);
                if chance > surely && chance * bounds[band] > weight() {
                    continue;
                }
            }
            let place = ((word & 0xffff_ffff) as usize * space.places(distance)) >> 32;
            if !take(space.at(u, distance, place)) {
                break;
            }
        }
        *rng = own;
    }
}

/// For each node, a linked list of the earlier nodes that are joined to it.
struct Earlier {
    last: Vec<u32>,
    links: Vec<[u32; 2]>,
}

impl Earlier {
    #[inline(always)]
    fn add(&mut self, [u, v]: Pair) {
        let before = std::mem::replace(&mut self.last[v as usize], self.links.len() as u32);
        self.links.push([u, before]);
    }

    #[inline(always)]
    fn of(&self, v: Node) -> impl Iterator<Item = Node> {
        let link = |index: u32| self.links.get(index as usize);
        std::iter::successors(link(self.last[v as usize]), move |[_, before]| link(*before)).map(|[u, _]| *u)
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
    let mut distances = Reach::new(space, values.real("exponent"));
    let mut earlier = Earlier { last: vec![u32::MAX; nodes], links: Vec::new() };
    let (mut pairs, mut visitor) = (Vec::with_capacity(arcs.len()), vec![Node::MAX; nodes]);
    in_turn(0..nodes, context, |u| {
        let mut kept = pairs.len();
        pairs.resize(kept + 2 * half.len(), [0; 2]);
        for (index, &(distance, place)) in half.iter().enumerate() {
            let (v, w) = (space.at(u, distance, place), space.at(u, distance, place + space.places(distance) / 2));
            let (ahead, behind) = (arcs[u as usize * half.len() + index], arcs[w as usize * half.len() + index]);
            visitor[v as usize] = std::hint::select_unpredictable(ahead != 0, u, Node::MAX);
            visitor[w as usize] = std::hint::select_unpredictable(behind != 0, u, Node::MAX);
            pairs[kept] = [u, v];
            kept += usize::from(ahead & if values.directed { 1 } else { 3 } != 0);
            if values.directed {
                pairs[kept] = [u, w];
                kept += usize::from(behind & 2 != 0);
            }
        }
        visitor[u as usize] = u;
        earlier.of(u).for_each(|v| visitor[v as usize] = u);
        let (first, end, mut least) = (kept, kept + contacts(&mut rng), 1);
        pairs.resize(end, [0; 2]);
        while kept < end {
            let full = |d: usize| (0..space.places(d)).all(|place| visitor[space.at(u, d, place) as usize] == u);
            let Some(open) = (least..=space.farthest()).find(|&distance| !full(distance)) else { break };
            least = open;
            let (pairs, visitor) = (pairs.as_mut_slice(), visitor.as_mut_slice());
            distances.draw(u, least, 8 + least, &mut rng, |v| {
                pairs[kept] = [u, v];
                kept += usize::from(std::mem::replace(&mut visitor[v as usize], u) != u);
                kept < end
            });
        }
        pairs.truncate(kept);
        pairs[first..].iter().for_each(|&pair| earlier.add(pair));
        Ok(())
    })?;
    Ok(vec![pairs])
}
