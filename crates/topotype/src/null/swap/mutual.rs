//! The chain that keeps each node's arcs out, its arcs in, and its mutual pairs (Milo et al. 2002).
//!
//! One-way arcs swap heads among themselves, and mutual pairs swap ends among themselves, never onto a pair that is
//! joined. Among the busiest nodes most pairs are joined, so swaps alone would leave them stuck. Those nodes also trade
//! whole dyads, and reverse their directed triangles.
//! Every move is as likely as its reverse, so the chain stays uniform.

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Chain;
use super::arcs::reverse_triangles;
use crate::base::random::Rng;
use crate::graph::{Arcs, Node, places};
use crate::{Context, Result};

/// How many times the kinds of move take turns.
const TURNS: usize = 3;
/// The busiest nodes are this many times the root of the arcs, so that a round of trades costs about what a sweep does.
const BUSIEST: usize = 2;
/// A network of up to this many nodes trades throughout.
const FEWEST_BUSIEST: usize = 32;
/// A round tries about this many small exchanges: enough for a handful of nodes, where they matter.
const EXCHANGES: usize = 128;

/// A dyad is the arcs between two nodes, as two bits seen from the first.
const OUT: u8 = 1;
const IN: u8 = 2;
const MUTUAL: u8 = OUT | IN;

/// The pairs that swap among themselves: one-way arcs from the first side, those from the second, and mutual pairs.
type Layers = [Vec<[Node; 2]>; 3];
const MUTUAL_LAYER: usize = 2;

/// The chain's start, which every sample shares.
pub struct MutualChain {
    layers: Layers,
    sides: Option<Vec<bool>>,
    busiest: Vec<Node>,
    /// Each node's place among the busiest.
    places: Vec<Node>,
}

impl MutualChain {
    /// With `sides`, which every arc must run between, arcs stay between them.
    pub fn new(arcs: &Arcs, sides: Option<&[bool]>) -> Self {
        let mut busiest: Vec<Node> = arcs.outward.nodes().collect();
        busiest.sort_by_key(|&node| Reverse(arcs.outward.degree(node) + arcs.inward.degree(node)));
        busiest.truncate((BUSIEST * arcs.outward.entry_count().isqrt()).max(FEWEST_BUSIEST));
        let places = places(&busiest, arcs.outward.node_count());
        let mut chain = Self { layers: Layers::default(), sides: sides.map(Vec::from), busiest, places };
        let mut layers = Layers::default();
        for [u, v] in arcs.outward.entries() {
            chain.add(&mut layers, [u, v], if arcs.inward.contains(u, v) { MUTUAL } else { OUT });
        }
        chain.layers = layers;
        chain
    }

    /// The arcs after this many sweeps from `start`, which the chain was made from.
    pub fn rewired(&self, start: &Arcs, sweeps: usize, rng: &mut Rng, context: &Context) -> Result<Vec<[Node; 2]>> {
        let (mut layers, sweeps) = (self.layers.clone(), sweeps.div_ceil(TURNS));
        for _ in 0..TURNS {
            for layer in 0..layers.len() {
                let mut pairs = std::mem::take(&mut layers[layer]);
                if pairs.len() > 1 {
                    let two_mode = layer != MUTUAL_LAYER || self.sides.is_some();
                    let mut chain = Chain { pairs: &mut pairs, two_mode, sweeps, rng, context };
                    chain.run_among(self.places.len(), &layers.concat())?;
                }
                layers[layer] = pairs;
            }
            self.trade_among_busiest(&mut layers, sweeps, rng, context)?;
        }
        let mut arcs = layers.concat();
        arcs.extend(layers[MUTUAL_LAYER].iter().map(|&[u, v]| [v, u]));
        reverse_triangles(&mut arcs, start, rng, context)?;
        Ok(arcs)
    }

    fn side(&self, node: Node) -> bool {
        self.sides.as_ref().is_some_and(|sides| sides[node as usize])
    }

    /// Lists a dyad if `u` is the end that it is listed from: an arc's tail, or a mutual pair's first node.
    fn add(&self, layers: &mut Layers, [u, v]: [Node; 2], dyad: u8) {
        match dyad {
            OUT => layers[usize::from(self.side(u))].push([u, v]),
            MUTUAL if (self.side(u), u) < (self.side(v), v) => layers[MUTUAL_LAYER].push([u, v]),
            _ => {}
        }
    }

    /// In each round the busiest nodes pair off at random and trade, as in the curveball of Strona et al. (2014).
    fn trade_among_busiest(&self, layers: &mut Layers, rounds: usize, rng: &mut Rng, context: &Context) -> Result<()> {
        let size = self.busiest.len();
        let mut matrix = Matrix { size, dyads: vec![0; size * size] };
        for (layer, pairs) in layers.iter_mut().enumerate() {
            pairs.retain(|ends| {
                let [u, v] = ends.map(|end| self.places[end as usize] as usize);
                let is_among = u < size && v < size;
                if is_among {
                    matrix.set(u, v, if layer == MUTUAL_LAYER { MUTUAL } else { OUT });
                }
                !is_among
            });
        }
        let (mut order, mut offers) = (Vec::from_iter(0..size), Default::default());
        let exchanges = (2 * EXCHANGES).div_ceil(size);
        for _ in 0..rounds {
            context.check()?;
            order.shuffle(rng);
            order.sort_by_key(|&place| self.side(self.busiest[place]));
            for &[a, b] in order.as_chunks().0 {
                if self.side(self.busiest[a]) == self.side(self.busiest[b]) {
                    matrix.trade(a, b, &mut offers, rng);
                    matrix.reverse_triangles(a, b, rng);
                    (0..exchanges).for_each(|_| matrix.try_exchange(a, b, rng));
                }
            }
        }
        for (&u, row) in self.busiest.iter().zip(matrix.dyads.chunks(size)) {
            self.busiest.iter().zip(row).for_each(|(&v, &dyad)| self.add(layers, [u, v], dyad));
        }
        Ok(())
    }
}

/// The dyads among the busiest nodes.
struct Matrix {
    size: usize,
    dyads: Vec<u8>,
}

impl Matrix {
    fn get(&self, u: usize, v: usize) -> u8 {
        self.dyads[u * self.size + v]
    }

    fn set(&mut self, u: usize, v: usize, dyad: u8) {
        self.dyads[u * self.size + v] = dyad;
        self.dyads[v * self.size + u] = [0, IN, OUT, MUTUAL][usize::from(dyad)];
    }

    /// Among the nodes that have one kind of dyad with `a` and another with `b`, deals out afresh which is with which.
    fn trade(&mut self, a: usize, b: usize, offers: &mut [[Vec<usize>; 4]; 4], rng: &mut Rng) {
        offers.as_flattened_mut().iter_mut().for_each(Vec::clear);
        for other in 0..self.size {
            let (with_a, with_b) = (self.get(a, other), self.get(b, other));
            if with_a != with_b && other != a && other != b {
                offers[usize::from(with_a.min(with_b))][usize::from(with_a.max(with_b))].push(other);
            }
        }
        for (low, high) in (0..MUTUAL).flat_map(|low| (low + 1..=MUTUAL).map(move |high| (low, high))) {
            let offered = &mut offers[usize::from(low)][usize::from(high)];
            let lows = offered.iter().filter(|&&other| self.get(a, other) == low).count();
            if lows == 0 || lows == offered.len() {
                continue;
            }
            offered.shuffle(rng);
            for (place, &other) in offered.iter().enumerate() {
                let (with_a, with_b) = if place < lows { (low, high) } else { (high, low) };
                self.set(a, other, with_a);
                self.set(b, other, with_b);
            }
        }
    }

    /// Exchanges the dyads that `a` and `b` have with a few random nodes, if each keeps as many of every kind. Drawing
    /// `b` itself reverses their own dyad. Small, crowded networks need this: no trade turns one directed square into
    /// another.
    fn try_exchange(&mut self, a: usize, b: usize, rng: &mut Rng) {
        let draws = rng.random::<[u16; 4]>().map(|draw| (usize::from(draw) * self.size) >> 16);
        let dyads = |other: usize| [self.get(a, other), self.get(b, if other == b { a } else { other })];
        let exchanged: [_; 4] = std::array::from_fn(|place| {
            let other = draws[place];
            (other != a && !draws[..place].contains(&other)).then(|| (other, dyads(other)))
        });
        // Each kind of dyad is counted in a digit of its own.
        let count = |end: usize| exchanged.iter().flatten().map(|(_, dyads)| 1 << (4 * dyads[end])).sum::<u32>();
        if count(0) == count(1) {
            for (other, [with_a, with_b]) in exchanged.into_iter().flatten() {
                self.set(a, other, with_b);
                if other != b {
                    self.set(b, other, with_a);
                }
            }
        }
    }

    /// Goes through the third nodes, and reverses with probability 1/2 each cycle of one-way arcs with `a` and `b`.
    fn reverse_triangles(&mut self, a: usize, b: usize, rng: &mut Rng) {
        if !matches!(self.get(a, b), OUT | IN) {
            return;
        }
        for c in 0..self.size {
            let dyad = self.get(a, b);
            if self.get(b, c) == dyad && self.get(c, a) == dyad && rng.random() {
                [[b, a], [c, b], [a, c]].into_iter().for_each(|[u, v]| self.set(u, v, dyad));
            }
        }
    }
}
