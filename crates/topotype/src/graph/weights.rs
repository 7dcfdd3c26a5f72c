//! Edges' weights, which are matched to a graph's rows only when something asks for them.

use std::sync::{Arc, OnceLock};

use super::Node;

/// How far rounding, even to single precision, may move a weight.
const ROUNDING: f64 = 1e-5;

/// What a weight says of its edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WeightKind {
    /// A larger weight binds the ends more closely.
    #[default]
    Strength,
    /// A larger weight sets the ends further apart.
    Length,
}

impl WeightKind {
    /// The length of an edge of this weight: 1 over a strength.
    #[inline]
    pub fn length(self, weight: f64) -> f64 {
        match self {
            Self::Strength => weight.recip(),
            Self::Length => weight,
        }
    }

    /// The strength of an edge of this weight: 1 over a length.
    #[inline]
    pub fn strength(self, weight: f64) -> f64 {
        match self {
            Self::Strength => weight,
            Self::Length => weight.recip(),
        }
    }
}

/// Whether two weights differ by no more than rounding.
pub(super) fn are_close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= ROUNDING * a.abs().min(b.abs()) + 1e-12
}

/// The edges as they were listed, with any loops and repeats, and their weights.
#[derive(Debug)]
pub(super) struct Weights {
    pairs: Arc<Vec<[Node; 2]>>,
    values: Arc<Vec<f64>>,
    pub kind: WeightKind,
    /// Whether a threshold ranked the edges by size, whatever their sign.
    absolute: bool,
    of_arcs: OnceLock<Vec<f64>>,
    of_neighbors: OnceLock<Vec<f64>>,
}

impl Weights {
    pub fn new(pairs: Arc<Vec<[Node; 2]>>, values: Arc<Vec<f64>>, kind: WeightKind, absolute: bool) -> Self {
        Self { pairs, values, kind, absolute, of_arcs: OnceLock::new(), of_neighbors: OnceLock::new() }
    }

    /// A weight for each of so many entries of directed rows. `place` finds an arc among them.
    pub fn of_arcs(&self, entries: usize, place: impl Fn(Node, Node) -> usize) -> &[f64] {
        self.of_arcs.get_or_init(|| self.gathered(entries, |u, v| [place(u, v)]))
    }

    /// The same for symmetric rows, which list each edge at both ends.
    pub fn of_neighbors(&self, entries: usize, place: impl Fn(Node, Node) -> usize) -> &[f64] {
        self.of_neighbors.get_or_init(|| self.gathered(entries, |u, v| [place(u, v), place(v, u)]))
    }

    fn gathered<const N: usize>(&self, entries: usize, places: impl Fn(Node, Node) -> [usize; N]) -> Vec<f64> {
        let mut weights = vec![f64::NAN; entries];
        for (&[u, v], &weight) in self.pairs.iter().zip(self.values.iter()).filter(|([u, v], _)| u != v) {
            for place in places(u, v) {
                weights[place] = self.strongest(weights[place], weight);
            }
        }
        weights
    }

    /// Which of two weights of one edge stands. An unknown weight (NaN) yields to any other.
    fn strongest(&self, a: f64, b: f64) -> f64 {
        match self.kind {
            WeightKind::Length => a.min(b),
            WeightKind::Strength if self.absolute && a.abs() > b.abs() => a,
            WeightKind::Strength if self.absolute && b.abs() > a.abs() => b,
            WeightKind::Strength => a.max(b),
        }
    }

    /// A quick test that each arc is listed backwards too, with the very same weight: their hashes then cancel.
    pub fn are_mirrored(&self) -> bool {
        use std::hash::BuildHasher;
        let hasher = foldhash::quality::FixedState::default();
        let signed = |(&[u, v], weight): (&[Node; 2], &f64)| {
            (hasher.hash_one((u.min(v), u.max(v), weight.to_bits())) as i64).wrapping_mul(u.cmp(&v) as i64)
        };
        self.pairs.iter().zip(self.values.iter()).map(signed).fold(0, i64::wrapping_add) == 0
    }
}
