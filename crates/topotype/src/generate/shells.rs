//! The ring and the grid as shells around each node, and draws from them by a power of the distance.

use rand::{Rng as _, RngExt};

use super::draw::{Alias, below};
use super::ring::around;
use crate::base::random::Rng;
use crate::graph::Node;

/// Nodes in shells of equal distance around each node. The second half of a shell mirrors the first.
pub trait Space: Copy {
    fn farthest(self) -> usize;
    /// How many places a shell has.
    fn places(self, distance: usize) -> usize;
    /// The node at a place in one of `u`'s shells, or `u` itself where there is none.
    fn at(self, u: Node, distance: usize, place: usize) -> Node;
}

/// A ring of this many nodes.
#[derive(Clone, Copy)]
pub struct Ring(pub usize);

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
pub struct Grid(pub usize);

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
pub struct Distances<S> {
    pub space: S,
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

impl<S: Space> Distances<S> {
    pub fn new(space: S, exponent: f64) -> Self {
        let end = space.farthest() + 1;
        let next = |&start: &usize| (start < end).then(|| (start + (2 * start / NARROW).max(1)).min(end));
        let starts: Vec<_> = std::iter::successors(Some(1), next).collect();
        let bound = |band: &[usize]| space.places(band[1] - 1) as f64 * (band[0] as f64).powf(-exponent);
        let bounds: Vec<_> = starts.windows(2).map(bound).collect();
        Self { space, exponent, tables: bounds.iter().map(|_| None).collect(), starts, bounds }
    }

    /// Makes `tries` draws around `u` from the band of `least` on, and hands each to `take` until that says stop.
    #[inline(always)]
    pub fn draw(&mut self, u: Node, least: usize, tries: usize, rng: &mut Rng, mut take: impl FnMut(Node) -> bool) {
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
                let (probability, surely) = (own.random::<f64>(), 1.0 - (*exponent + 1.0) * 2.0 / NARROW as f64);
                let weight = || space.places(distance) as f64 * (distance as f64).powf(-*exponent);
                if probability > surely && probability * bounds[band] > weight() {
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
