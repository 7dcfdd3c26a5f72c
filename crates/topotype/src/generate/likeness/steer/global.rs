//! The statistics that any swap may change anywhere, and that are measured afresh: distances and bridges.

use fearless_simd::{i8x64, mask8x64, prelude::*};
use rand::seq::SliceRandom;

use super::ends::{Ends, NOWHERE};
use super::goal::{Statistic, deviation, skewness};
use crate::base::random::{Rng, mix};
use crate::base::stats::{mean, std};
use crate::generate::draw::below;
use crate::graph::Node;

/// One search follows this many sources, at a bit each.
const SOURCES: usize = 64;
/// Up to this many nodes, every one is a source.
const ALL_SOURCES_UP_TO: usize = 256;

/// A node's distances from a word of sources, less multiples of 256.
pub type Place = [i8; SOURCES];

/// The shape of a connected graph.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    /// The means of the first three powers of the distance.
    distance: [f64; 3],
    /// The spread of the nodes' mean distances, over their mean.
    remoteness_spread: f64,
    /// The mean of a source's greatest distance, and of its square.
    eccentricity: [f64; 2],
    bridges: f64,
}

impl Shape {
    pub fn mean_distance(&self) -> f64 {
        self.distance[0]
    }

    /// A source's usual greatest distance.
    pub fn depth(&self) -> u32 {
        self.eccentricity[0] as u32
    }

    /// The shape with all distances stretched to a mean that is `longer`, and the nodes' mean distances' variance `wider`.
    #[inline(always)]
    pub fn drifted(&self, longer: f64, wider: f64) -> Self {
        let (mean, stretch) = (self.distance[0], (1.0 + longer / self.distance[0]).max(0.5));
        Self {
            distance: [mean * stretch, self.distance[1] * stretch.powi(2), self.distance[2] * stretch.powi(3)],
            remoteness_spread: ((self.remoteness_spread * mean).powi(2) + wider).max(0.0).sqrt() / (mean * stretch),
            ..*self
        }
    }
}

type Row = Statistic<Shape>;

pub const STATISTICS: [Row; 7] = [
    Row::new("distance", 0, [0.005, 0.0], |s| s.distance[0]),
    Row::new("distance_spread", 1, [0.015, 0.003], |s| deviation(s.distance[0], s.distance[1])),
    Row::new("distance_skew", 3, [0.02, 0.04], |s| skewness(s.distance[0], s.distance[1], s.distance[2])),
    Row::new("remoteness_spread", 1, [0.012, 0.001], |s| s.remoteness_spread),
    Row::new("eccentricity", 2, [0.02, 0.0], |s| s.eccentricity[0]),
    Row::new("eccentricity_spread", 3, [0.035, 0.002], |s| {
        deviation(s.eccentricity[0], s.eccentricity[1]) / s.eccentricity[0]
    }),
    Row::new("bridges", 1, [0.025, 0.0002], |s| s.bridges).size_free(),
];

/// The sources that distances are measured from, and the space to do it in.
pub struct Surveyor {
    sources: Vec<Node>,
    /// Each node's summed distance from the sources.
    remoteness: Vec<f64>,
    mean_remoteness: f64,
    /// Each node's distances from the first word of sources, and those of them toward which it has several neighbours.
    pub depths: Vec<Place>,
    pub several_ways: Vec<u64>,
    /// The sources that have reached each node, those that did so last, and those that are about to.
    seen: Vec<u64>,
    latest: Vec<(Node, u64)>,
    arriving: Vec<u64>,
    queue: Vec<Node>,
    parents: Vec<Node>,
    /// About how many steps of a nanosecond or two the last survey took.
    pub work: usize,
}

impl Surveyor {
    /// With sources at random.
    pub fn new(nodes: usize, rng: &mut Rng) -> Self {
        let (seen, arriving, parents) = (vec![0; nodes], vec![0; nodes], vec![0; nodes]);
        let (remoteness, queue) = (vec![0.0; nodes], vec![0; nodes + 1]);
        let mut surveyor = Self {
            sources: Vec::new(),
            mean_remoteness: 0.0,
            depths: vec![[0; SOURCES]; nodes],
            several_ways: vec![0; nodes],
            remoteness,
            seen,
            latest: Vec::new(),
            arriving,
            queue,
            parents,
            work: 0,
        };
        surveyor.choose_sources(rng);
        surveyor
    }

    /// Takes a source from each stretch of the nodes, ordered by how remote the last survey found them.
    /// Such sources stand for all nodes far better than random ones do.
    pub fn choose_sources(&mut self, rng: &mut Rng) {
        let nodes = self.seen.len();
        let mut order = Vec::from_iter(0..nodes as Node);
        order.sort_by(|&u, &v| self.remoteness[u as usize].total_cmp(&self.remoteness[v as usize]));
        let one_of = |stretch: usize| order[(stretch * nodes + below(nodes, rng)) / SOURCES];
        self.sources = if nodes <= ALL_SOURCES_UP_TO { order.clone() } else { (0..SOURCES).map(one_of).collect() };
        self.sources.shuffle(rng);
    }

    /// How many distances [`depths`](Self::depths) holds.
    pub fn known_pairs(&self) -> f64 {
        (self.depths.len() * self.sources.len().min(SOURCES)) as f64
    }

    /// How far a node's mean distance is above that of all.
    #[inline(always)]
    pub fn excess_remoteness(&self, node: Node) -> f64 {
        (self.remoteness[node as usize] - self.mean_remoteness) / self.sources.len() as f64
    }

    /// The graph's shape, unless it is in pieces.
    #[inline(always)]
    pub fn survey<S: Simd>(&mut self, simd: S, ends: &Ends) -> Option<Shape> {
        self.work = 100 + 4 * ends.count() + 10 * ends.node_count();
        let mut shape = Shape { bridges: 2.0 * self.bridges(ends)? as f64 / ends.count() as f64, ..Shape::default() };
        self.remoteness.fill(0.0);
        // Each word overwrites the depths, and the first is the fullest.
        for first in (0..self.sources.len()).step_by(SOURCES).rev() {
            self.search(simd, ends, first, &mut shape);
        }
        let sources = self.sources.len() as f64;
        shape.distance = shape.distance.map(|sum| sum / sources / (ends.node_count() - 1) as f64);
        shape.eccentricity = shape.eccentricity.map(|sum| sum / sources);
        self.mean_remoteness = mean(&self.remoteness);
        shape.remoteness_spread = std(&self.remoteness) / self.mean_remoteness;
        Some(shape)
    }

    /// Adds the distances from a word of sources to the shape's sums.
    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, ends: &Ends, first: usize, shape: &mut Shape) {
        self.seen.fill(0);
        self.several_ways.fill(0);
        for (bit, &source) in self.sources[first..].iter().take(SOURCES).enumerate() {
            self.seen[source as usize] |= 1 << bit;
            self.depths[source as usize][bit] = 0;
            self.latest.push((source, 1 << bit));
        }
        let mut distance = 0.0;
        while !self.latest.is_empty() {
            let (mut touched, mut reached, mut going) = (0, 0, 0);
            for (node, sources) in self.latest.drain(..) {
                self.work += 8 + 2 * ends.degree(node);
                for &other in ends.neighbors(node) {
                    let (new, arriving) = (sources & !self.seen[other as usize], &mut self.arriving[other as usize]);
                    self.queue[touched] = other;
                    touched += usize::from((*arriving == 0) & (new != 0));
                    self.several_ways[other as usize] |= *arriving & new;
                    *arriving |= new;
                }
            }
            distance += 1.0;
            for &node in &self.queue[..touched] {
                let sources = std::mem::take(&mut self.arriving[node as usize]);
                self.seen[node as usize] |= sources;
                let (depths, depth) = (&mut self.depths[node as usize], i8x64::splat(simd, distance as u32 as i8));
                mask8x64::from_bitmask(simd, sources)
                    .select(depth, i8x64::load_array_ref(simd, depths))
                    .store_array(depths);
                self.remoteness[node as usize] += distance * f64::from(sources.count_ones());
                self.latest.push((node, sources));
                (reached, going) = (reached + sources.count_ones(), going | sources);
            }
            (1..).zip(&mut shape.distance).for_each(|(power, sum)| *sum += f64::from(reached) * distance.powi(power));
            // A square grows by the odd numbers.
            shape.eccentricity[0] += f64::from(going.count_ones());
            shape.eccentricity[1] += f64::from(going.count_ones()) * (2.0 * distance - 1.0);
        }
    }

    /// How many edges are bridges, unless the graph is in pieces.
    ///
    /// Each edge outside a spanning tree marks both its ends with one hash. An edge of the tree is a bridge if the
    /// marks below it cancel (Pritchard and Thurimella 2011).
    #[inline(always)]
    fn bridges(&mut self, ends: &Ends) -> Option<usize> {
        let (marks, mut found) = (&mut self.seen, 1);
        self.parents.fill(NOWHERE);
        (self.parents[0], self.queue[0]) = (0, 0);
        for place in 0..ends.node_count() {
            let node = *self.queue[..found].get(place)?;
            marks[node as usize] = 0;
            for &other in ends.neighbors(node) {
                if self.parents[other as usize] == NOWHERE {
                    (self.parents[other as usize], self.queue[found]) = (node, other);
                    found += 1;
                } else if other != self.parents[node as usize] {
                    marks[node as usize] ^= mix(u64::from(node.min(other)) << 32 | u64::from(node.max(other)));
                }
            }
        }
        let mut bridges = 0;
        for &node in self.queue[1..found].iter().rev() {
            bridges += usize::from(marks[node as usize] == 0);
            marks[self.parents[node as usize] as usize] ^= marks[node as usize];
        }
        Some(bridges)
    }
}
