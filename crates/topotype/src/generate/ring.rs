//! The ring lattice, and Watts and Strogatz's rewiring of it.

use super::draw::{Coin, Marks, Pair, Pieces, below, each};
use super::model::{Model, Setting, Size, Values};
use super::numbers::logarithmic;
use super::parameter::{NODES, Parameter};
use crate::base::random::{Rng, stream};
use crate::base::simd::prefetch;
use crate::graph::{BitRows, Node, ones};
use crate::{Context, Result, Topology, option, refuse};

pub const NEIGHBORS: Parameter = Parameter::count("neighbors", 0, "Neighbours on the ring, half on each side");

pub const LATTICE: Model = Model {
    name: "ring-lattice",
    topology: Some(Topology::RingLattice),
    summary: "Each node is joined to its nearest on a ring",
    parameters: &[NODES, NEIGHBORS],
    directed: true,
    freedom: 0,
    edges: |values| Ok(lattice_edges(values)? * if values.directed { 2.0 } else { 1.0 }),
    sample: |values, seed, context| {
        let (nodes, neighbors) = (values.nodes, values.count("neighbors"));
        each(nodes, (nodes * neighbors / 2) as f64, seed, context, |u, _, pairs| {
            pairs.extend(ahead(u, neighbors / 2, nodes));
            if values.directed {
                pairs.extend(ahead(u, neighbors / 2, nodes).map(|[u, v]| [v, u]));
            }
        })
    },
    setting: |size, _| {
        let neighbors = even_neighbors(size.degree(), size);
        Setting { values: vec![("neighbors", neighbors)], typical: (2.0..=size.nodes / 3.0).contains(&neighbors) }
    },
};

pub const REWIRE: Model = Model {
    name: "small-world-rewire",
    topology: Some(Topology::SmallWorld),
    summary: "A ring lattice with some edges rewired (Watts and Strogatz)",
    parameters: &[NODES, NEIGHBORS, Parameter::share("p", "The probability of rewiring each edge")],
    directed: false,
    freedom: 1,
    edges: lattice_edges,
    sample: rewire,
    setting: |size, point| {
        let (neighbors, p) = (even_neighbors(size.degree(), size), logarithmic(point[0], 0.003, 0.9));
        Setting { values: vec![("neighbors", neighbors), ("p", p)], typical: is_small_world(size, neighbors, p) }
    },
};

/// Whether a ring with this share of shortcuts has both triangles and short paths.
pub fn is_small_world(size: Size, neighbors: f64, shortcuts: f64) -> bool {
    (4.0..=size.nodes / 4.0).contains(&neighbors) && (0.015..=0.3).contains(&shortcuts) && shortcuts * size.edges >= 6.0
}

/// The possible number of neighbours nearest to `degree`.
pub fn even_neighbors(degree: f64, size: Size) -> f64 {
    2.0 * (degree / 2.0).round().min(((size.nodes - 1.0) / 2.0).floor())
}

/// How many edges the ring has, if there is such a ring.
pub fn lattice_edges(values: &Values) -> Result<f64> {
    let neighbors = values.at_most("neighbors", (values.nodes.saturating_sub(1) & !1) as f64)?;
    if neighbors % 2.0 != 0.0 {
        let (fewer, more) = (neighbors - 1.0, neighbors + 1.0);
        refuse!(
            "{} is {neighbors}, but must be even, for half on each side: try {fewer} or {more}",
            option("neighbors")
        );
    }
    Ok(values.nodes as f64 * neighbors / 2.0)
}

/// The node `steps` (at most `nodes`) further round the ring.
#[inline(always)]
pub fn around(u: Node, steps: usize, nodes: usize) -> Node {
    let place = u as usize + steps;
    place.min(place.wrapping_sub(nodes)) as Node
}

#[inline]
fn ahead(u: Node, reach: usize, nodes: usize) -> impl Iterator<Item = Pair> {
    (1..reach + 1).map(move |steps| [u, around(u, steps, nodes)])
}

/// Goes round the ring once for each distance, as the paper does. Each node owns the edges to those ahead of it.
fn rewire(values: &Values, seed: u64, context: &Context) -> Result<Pieces> {
    const RUN: usize = 1 << 14;
    let (nodes, reach) = (values.nodes, values.count("neighbors") / 2);
    let mut pairs = vec![[0; 2]; nodes * reach];
    context.map(pairs.chunks_mut(RUN * reach.max(1)).enumerate(), |(run, pairs)| {
        for (u, owned) in ((run * RUN) as Node..).zip(pairs.chunks_mut(reach)) {
            owned.iter_mut().zip(ahead(u, reach, nodes)).for_each(|(slot, pair)| *slot = pair);
        }
        Ok(())
    })?;
    let mut matrix = (nodes <= 1024.max(256 * reach)).then(|| Matrix::of(nodes, &pairs, 2 * reach));
    let (coin, mut rng, mut chosen) = (Coin::new(values.real("p")), stream(seed, 0), Marks::new(nodes));
    let stage = context.stage("generating", reach);
    for lap in 0..reach {
        context.check()?;
        let mut moving = Vec::new();
        coin.select(0..nodes, &mut rng, &mut moving, |u| u as usize);
        for (index, &u) in moving.iter().enumerate() {
            if let Some(&later) = moving.get(index + 8) {
                prefetch(&pairs[later * reach]);
                prefetch(&pairs[(later + 1) * reach - 1]);
            }
            let slot = u * reach + lap;
            pairs[slot][1] = match &mut matrix {
                Some(matrix) => matrix.rewire(pairs[slot], &mut rng),
                None => stranger_by_trial(u, &pairs, nodes, reach, &mut chosen, &mut rng),
            };
        }
        stage.advance(1);
    }
    Ok(vec![pairs])
}

/// A node that is not joined to `u` in a sparse graph. `chosen` holds the nodes that edges were moved to.
#[inline(always)]
fn stranger_by_trial(u: usize, pairs: &[Pair], nodes: usize, reach: usize, chosen: &mut Marks, rng: &mut Rng) -> Node {
    let owns = |u: usize, v: usize| {
        pairs[u * reach..][..reach].iter().fold(false, |found, pair| found | (pair[1] == v as Node))
    };
    loop {
        let v = below(nodes, rng);
        // Another node's edges are a cache miss, and rarely can hold this one.
        let near = u.abs_diff(v).min(nodes - u.abs_diff(v)) <= reach;
        let is_owned = (near || chosen.contains(u as Node)) && owns(v, u);
        if u != v && !owns(u, v) && !is_owned {
            chosen.insert(v as Node);
            return v as Node;
        }
    }
}

/// Who is joined to whom in a small or dense graph, where strangers may be too rare to find by trial.
struct Matrix {
    rows: BitRows,
    strangers: Vec<usize>,
}

impl Matrix {
    fn of(nodes: usize, pairs: &[Pair], degree: usize) -> Self {
        let mut rows = BitRows::empty(nodes, nodes);
        (0..nodes as Node).for_each(|u| rows.set(u, u));
        for &[u, v] in pairs {
            rows.set(u, v);
            rows.set(v, u);
        }
        Self { rows, strangers: vec![nodes - 1 - degree; nodes] }
    }

    /// Moves an edge's second end to a stranger, if there is one, and returns that end.
    fn rewire(&mut self, [u, old]: Pair, rng: &mut Rng) -> Node {
        let Some(new) = self.stranger(u, rng) else { return old };
        for [from, to] in [[u, old], [old, u]] {
            self.rows.clear(from, to);
        }
        for [from, to] in [[u, new], [new, u]] {
            self.rows.set(from, to);
        }
        self.strangers[old as usize] += 1;
        self.strangers[new as usize] -= 1;
        new
    }

    fn stranger(&self, u: Node, rng: &mut Rng) -> Option<Node> {
        let (nodes, count) = (self.strangers.len(), self.strangers[u as usize]);
        if count > 64.min(nodes / 4) {
            return std::iter::repeat_with(|| below(nodes, rng) as Node).find(|&v| !self.rows.get(u, v));
        }
        let words = self.rows.row(u).iter().enumerate();
        let strangers = words.flat_map(|(index, word)| ones(!word).map(move |bit| (64 * index + bit) as Node));
        strangers.take(count).nth(below(count, rng))
    }
}
