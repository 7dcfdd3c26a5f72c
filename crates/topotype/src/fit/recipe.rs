//! The mixture's parameters as a point of the unit cube, around what the network shows directly.

use super::search::Space;
use super::statistics::{CELLS, Profile};
use crate::base::stats::{mean, std};
use crate::base::text::known_by_name;
use crate::generate::mixture::{Degrees, Islands};
use crate::generate::{Spec, logarithmic};
use crate::graph::{Adjacency, Components};

/// Where a share of a mixture's edges go. `part as usize` is the coordinate of its weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// Between any two nodes.
    Anywhere,
    /// Between neighbours on a ring.
    Ring,
    /// Between neighbours in a plane.
    Plane,
    /// Within cells.
    Cells,
    /// Within a core, or to it.
    Core,
    /// Within overlapping cliques.
    Teams,
    /// Between nodes with a common neighbour.
    Closure,
}

impl Part {
    /// Every part.
    pub const ALL: [Self; 7] =
        [Self::Anywhere, Self::Ring, Self::Plane, Self::Cells, Self::Core, Self::Teams, Self::Closure];

    /// Its name, which is also that of its share in the model.
    pub fn name(self) -> &'static str {
        ["anywhere", "ring", "plane", "cells", "core", "teams", "closure"][self as usize]
    }

    /// The coordinates that shape it, beside its weight.
    fn axes(self) -> &'static [usize] {
        match self {
            Self::Anywhere => &[MIXING],
            Self::Ring | Self::Plane => &[REACH],
            Self::Cells => &[MIXING, CELL_COUNT, CELL_SPREAD],
            Self::Core => &[SPREAD, CORE_INSIDE, CORE_DENSITY],
            Self::Teams => &[REACH, TEAM_SIZE, TEAM_SPREAD],
            Self::Closure => &[],
        }
    }
}

known_by_name!(Part, "part");

const SPREAD: usize = 7;
const TAIL: usize = 8;
const FLOOR: usize = 9;
const MIXING: usize = 10;
const REACH: usize = 11;
const CELL_COUNT: usize = 12;
const CELL_SPREAD: usize = 13;
const CORE_INSIDE: usize = 14;
const CORE_DENSITY: usize = 15;
const TEAM_SIZE: usize = 16;
const TEAM_SPREAD: usize = 17;
const AXES: usize = 18;

/// The coordinate at which degrees spread as the network's do.
const OWN_SPREAD: f64 = 0.65;
const MOST_TAIL: f64 = 1.2;

/// Each part's share at a point. Squaring the weights gives small shares, such as shortcuts', the room they need.
pub fn shares(point: &[f64]) -> [f64; 7] {
    let weights = Part::ALL.map(|part| point[part as usize].powi(2));
    let total: f64 = weights.iter().sum();
    weights.map(|weight| weight / total.max(1e-12))
}

/// The parts that have weight at a point.
pub fn parts(point: &[f64]) -> Vec<Part> {
    Part::ALL.into_iter().filter(|&part| point[part as usize] > 0.0).collect()
}

/// The coordinates that matter for these parts, with or without those of the degrees' law.
pub fn axes(parts: &[Part], degrees: bool) -> Vec<usize> {
    let own =
        parts.iter().flat_map(|&part| part.axes().iter().copied().chain((parts.len() > 1).then_some(part as usize)));
    let mut axes: Vec<_> = own.chain([SPREAD, TAIL, FLOOR].into_iter().filter(|_| degrees)).collect();
    axes.sort_unstable();
    axes.dedup();
    axes
}

/// The mixtures with the size and density of one connected network.
pub struct Recipe {
    nodes: f64,
    degree: f64,
    spread: f64,
    /// A first guess at everything but the weights.
    pub guess: Vec<f64>,
}

impl Recipe {
    pub fn new(main: &Adjacency, profile: &Profile) -> Self {
        let mut degrees: Vec<_> = main.degrees().map(|degree| degree as f64).collect();
        degrees.sort_unstable_by(|a, b| b.total_cmp(a));
        let (nodes, degree) = (degrees.len() as f64, mean(&degrees));
        let mut recipe = Self { nodes, degree, spread: std(&degrees) / degree, guess: vec![0.0; AXES] };
        let (tail, floor) = nearest_law(&degrees, degree, recipe.spread);
        let cells = ((profile[CELLS] - 2f64.ln()) / (recipe.most_cells(nodes) / 2.0).ln()).clamp(0.0, 1.0);
        for (axis, value) in [
            (SPREAD, OWN_SPREAD),
            (TAIL, tail / MOST_TAIL),
            (FLOOR, floor),
            (MIXING, 0.5),
            (REACH, 0.15),
            (CELL_COUNT, cells),
            (CELL_SPREAD, 0.2),
            (CORE_INSIDE, 0.5),
            (CORE_DENSITY, 0.75),
            (TEAM_SIZE, 0.35),
            (TEAM_SPREAD, 0.3),
        ] {
            recipe.guess[axis] = value;
        }
        recipe
    }

    fn most_cells(&self, nodes: f64) -> f64 {
        (nodes / (self.degree / 2.0).max(4.0)).max(2.5)
    }

    /// The connected mixture of this many nodes at a point. Only the parameters that matter are set.
    fn sized(&self, nodes: f64, point: &[f64]) -> Option<Spec> {
        let shares = shares(point);
        let parts = parts(point);
        // Triangles need edges to close, and cells need room for their share.
        let room = nodes / (1.05 * self.degree * shares[Part::Cells as usize] + 1.0);
        let possible = !parts.is_empty() && shares[Part::Closure as usize] <= 0.8;
        let value = |axis: usize| match (axis, point[axis]) {
            (SPREAD, x) => ("spread", (self.spread * x / OWN_SPREAD).min(100.0)),
            (TAIL, x) => ("tail", MOST_TAIL * x),
            (FLOOR, x) => ("floor", x),
            (MIXING, x) => ("mixing", 2.0 * x - 1.0),
            (REACH, x) => ("reach", logarithmic(x.powf(1.5), 1.0, 40.0)),
            (CELL_COUNT, x) => ("cell_count", logarithmic(x, 2.0, self.most_cells(nodes)).min(room).round().max(2.0)),
            (CELL_SPREAD, x) => ("cell_spread", 2.0 * x.powf(1.5)),
            (CORE_INSIDE, x) => ("core_inside", 0.05 + 0.95 * x),
            (CORE_DENSITY, x) => ("core_density", logarithmic(x, 0.15, 1.0).min(1.0)),
            (TEAM_SIZE, x) => ("team_size", (3.0 + (self.degree + 4.0) * x * x).min(1000.0)),
            (TEAM_SPREAD, x) => ("team_spread", 3.0 * x),
            (part, _) => (Part::ALL[part].name(), shares[part]),
        };
        let weights = parts.iter().map(|&part| part as usize);
        let set =
            axes(&parts, true).into_iter().chain(weights).filter(|&axis| axis != Part::Anywhere as usize).map(value);
        let spec = Spec::new("mixture").with("nodes", nodes).with("degree", self.degree);
        // Cut, not rounded, so that the shares cannot add up to more than 1.
        possible.then(|| set.fold(spec, |spec, (name, value)| spec.with(name, (value * 1e4).trunc() / 1e4 + 0.0)))
    }
}

impl Space for Recipe {
    fn spec(&self, point: &[f64]) -> Option<Spec> {
        self.sized(self.nodes, point)
    }

    fn stand_in(&self, point: &[f64], radius: f64) -> Option<Spec> {
        // Noise falls with the root of the nodes, and the effect of a move with its length.
        let precise = (8.0 / radius.powi(2)).max(self.nodes / 16.0);
        let with_room_for_hubs = self.degree * (60.0 + 10.0 * self.spread.powi(2));
        let nodes = precise.max(with_room_for_hubs).round();
        (nodes <= self.nodes / 2.5).then(|| self.sized(nodes, point))?
    }
}

/// Which `tail` and `floor`, of a few, come nearest to these descending degrees.
fn nearest_law(degrees: &[f64], mean: f64, spread: f64) -> (f64, f64) {
    let misfit = |(tail, floor): (f64, f64)| {
        let dealt = Degrees { mean, spread, tail, floor }.ranked(degrees.len());
        let miss = |rank: usize| (f64::from(dealt[rank].max(1)) / degrees[rank]).ln().abs();
        // Each tenfold range of ranks counts alike, beside an even share for all.
        (0..degrees.len()).map(|rank| miss(rank) * (1.0 / (rank + 1) as f64 + 8.0 / degrees.len() as f64)).sum::<f64>()
    };
    let tails = [0.0, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9].into_iter();
    let laws = tails.flat_map(|tail| [0.0, 0.15, 0.3, 0.45].map(|floor| (tail, floor)));
    laws.map(|law| (misfit(law), law)).min_by(|a, b| a.0.total_cmp(&b.0)).map_or((0.0, 0.0), |(_, law)| law)
}

/// Extends a mixture for the largest component to the whole network, with its small components and isolated nodes.
pub fn with_the_rest(mut spec: Spec, adjacency: &Adjacency, components: &Components) -> Spec {
    let (nodes, largest) = (adjacency.node_count() as f64, components.largest());
    let (alone, small): (Vec<_>, Vec<_>) =
        components.iter().filter(|members| members[0] != largest[0]).partition(|members| members.len() == 1);
    if !alone.is_empty() {
        spec = spec.with("isolated", alone.len() as f64 / nodes);
    }
    if !small.is_empty() {
        let ends: usize = small.iter().copied().flatten().map(|&node| adjacency.degree(node)).sum();
        let islands = Islands::like(&small.iter().map(|members| members.len()).collect::<Vec<_>>(), ends / 2);
        spec = spec.with("islands", islands.nodes as f64 / nodes).with("island_size", islands.size);
        spec = spec.with("island_spread", islands.spread).with("island_links", islands.links);
    }
    spec.with("nodes", nodes)
}
