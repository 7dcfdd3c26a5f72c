//! Nodes that are joined when near, in a square or a cube with open borders.

use std::f64::consts::PI;

use rand::RngExt;

use super::draw::{Coin, Pieces, below, each};
use super::model::{Model, Setting, Size, Values};
use super::numbers::{linear, probability, solve};
use super::parameter::{NODES, Parameter};
use crate::base::random::{derive, stream};
use crate::graph::Node;
use crate::{Context, Result, Topology};

const DIMENSIONS: Parameter = Parameter::count("dimensions", 2, "2 for a square, 3 for a cube").up_to(3).or(2.0);

pub const GEOMETRIC: Model = Model {
    name: "geometric",
    topology: Some(Topology::Spatial),
    summary: "Random points, joined when near",
    parameters: &[
        NODES,
        Parameter::real("radius", 0.0, 2.0, "The distance within which points are joined; the square's side is 1")
            .growing(-1.0),
        DIMENSIONS,
    ],
    directed: false,
    freedom: 1,
    edges: |values| Ok(values.pairs() * nearer_than(values.real("radius"), values.count("dimensions"))),
    sample: geometric,
    setting: |size, point| {
        let dimensions = dimensions_at(point[0]);
        let radius = solve(size.density(), 0.0, 1.0, |radius| nearer_than(radius, dimensions));
        // Sparser graphs crumble, and wider circles leave no room for long paths.
        let typical = size.degree() >= 5.0 && radius <= if dimensions == 2 { 0.28 } else { 0.15 };
        Setting { values: vec![("radius", radius), ("dimensions", dimensions as f64)], typical }
    },
};

pub const GRID: Model = Model {
    name: "grid",
    topology: Some(Topology::Spatial),
    summary: "A square or cubic lattice, filled row by row",
    parameters: &[
        NODES,
        Parameter::real("radius", 1.0, 50.0, "The distance within which nodes are joined; 1.5 adds diagonals").or(1.0),
        Parameter::share("p", "The probability of keeping each edge").or(1.0),
        DIMENSIONS,
        Parameter::count("columns", 1, "Nodes in a row [default: as near a square or cube as can be]")
            .growing(1.0)
            .optional(),
    ],
    directed: false,
    freedom: 2,
    edges: |values| Ok(Lattice::of(values).edges() * values.real("p")),
    sample: grid,
    setting: grid_shape,
};

fn dimensions_at(share: f64) -> usize {
    if share < 0.8 { 2 } else { 3 }
}

/// The probability that two random points are within `radius`: exact up to 1, and rounded up to 1 beyond.
fn nearer_than(radius: f64, dimensions: usize) -> f64 {
    match (radius, dimensions) {
        (1.0.., _) => 1.0,
        (r, 2) => r * r * (PI - r * (8.0 / 3.0 - r / 2.0)),
        (r, _) => r.powi(3) * (4.0 * PI / 3.0 - r * (1.5 * PI - r * (1.6 - r / 6.0))),
    }
}

/// Makes the points box by box, with boxes at least a radius wide, so that only adjacent boxes are compared.
fn geometric(values: &Values, seed: u64, context: &Context) -> Result<Pieces> {
    let (nodes, radius, dimensions) = (values.nodes, values.real("radius"), values.count("dimensions"));
    let side = (1.0 / radius).min((nodes as f64).powf(1.0 / dimensions as f64)).max(1.0) as usize;
    let (layers, mut rng) = (if dimensions == 3 { side } else { 1 }, stream(seed, 0));
    let mut starts = vec![0u32; side * side * layers + 1];
    (0..nodes).for_each(|_| starts[1 + below(side * side * layers, &mut rng)] += 1);
    // A point is its box and its place within the box; lengths are in boxes.
    let mut points: Vec<[f64; 3]> = Vec::with_capacity(nodes);
    for index in 0..starts.len() - 1 {
        let corner = [index % side, index / side % side, index / (side * side)];
        let mut coordinate = |axis: usize| corner[axis] as f64 + f64::from(rng.random::<f32>());
        let point = |_| [coordinate(0), coordinate(1), if dimensions == 3 { coordinate(2) } else { 0.0 }];
        points.extend((0..starts[index + 1]).map(point));
        starts[index + 1] += starts[index];
    }
    let limit = (radius * side as f64).powi(2);
    each(nodes, (GEOMETRIC.edges)(values)?, seed, context, |u, _, pairs| {
        let here = points[u as usize];
        let [x, y, z] = here.map(|coordinate| coordinate as usize);
        for (y, z) in [(y, z), (y + 1, z), (y.wrapping_sub(1), z + 1), (y, z + 1), (y + 1, z + 1)] {
            if y >= side || z >= layers {
                continue;
            }
            let row = &starts[(z * side + y) * side..];
            let others = row[x.saturating_sub(1)].max(u + 1)..row[(x + 2).min(side)];
            let mut kept = pairs.len();
            pairs.resize(kept + others.len(), [0; 2]);
            for v in others {
                let there = points[v as usize];
                pairs[kept] = [u, v];
                kept += usize::from((0..3).map(|axis| (here[axis] - there[axis]).powi(2)).sum::<f64>() < limit);
            }
            pairs.truncate(kept);
        }
    })
}

struct Lattice {
    nodes: usize,
    sides: [i64; 3],
    /// The steps to a node's later neighbours.
    steps: Vec<[i64; 3]>,
}

impl Lattice {
    fn of(values: &Values) -> Self {
        Self::new(values.nodes, values.count("dimensions"), values.optional("columns"), values.real("radius"))
    }

    fn new(nodes: usize, dimensions: usize, columns: Option<f64>, radius: f64) -> Self {
        let root = |count: f64, degree: usize| (count.powf(1.0 / degree as f64) - 1e-9).ceil().max(1.0);
        let columns = columns.unwrap_or(root(nodes as f64, dimensions));
        let rows = root(nodes as f64 / columns, dimensions - 1);
        let sides = [columns, rows, root(nodes as f64 / columns / rows, 1)].map(|side| side as i64);
        let span = |axis: usize| -(radius as i64).min(sides[axis] - 1)..=(radius as i64).min(sides[axis] - 1);
        let all = span(2).flat_map(|z| span(1).flat_map(move |y| span(0).map(move |x| [x, y, z])));
        let near = |&[x, y, z]: &[i64; 3]| (z, y, x) > (0, 0, 0) && (x * x + y * y + z * z) as f64 <= radius * radius;
        Self { nodes, sides, steps: all.filter(near).collect() }
    }

    /// Exact where the last row or layer is full.
    fn edges(&self) -> f64 {
        let fits = |step: &[i64; 3], axis: usize| 1.0 - step[axis].abs() as f64 / self.sides[axis] as f64;
        self.steps.iter().map(|step| self.nodes as f64 * (0..3).map(|axis| fits(step, axis)).product::<f64>()).sum()
    }
}

fn grid(values: &Values, seed: u64, context: &Context) -> Result<Pieces> {
    let (lattice, keeps) = (Lattice::of(values), Coin::new(values.real("p")));
    let [columns, rows, _] = lattice.sides;
    each(values.nodes, lattice.edges() * values.real("p"), derive(seed, 0), context, |u, rng, pairs| {
        let (x, y) = (i64::from(u) % columns, i64::from(u) / columns % rows);
        keeps.select(0..lattice.steps.len(), rng, pairs, |index| {
            let [right, down, back] = lattice.steps[index as usize];
            let v = i64::from(u) + right + columns * (down + rows * back);
            let inside = (0..columns).contains(&(x + right)) && (0..rows).contains(&(y + down));
            [u, if inside && v < lattice.nodes as i64 { v as Node } else { u }]
        });
    })
}

fn grid_shape(size: Size, point: &[f64]) -> Setting {
    let (dimensions, kept) = (dimensions_at(point[0]), linear(point[1], 1.1, 0.4));
    let edges = |radius: f64| Lattice::new(size.nodes as usize, dimensions, None, radius).edges();
    let mut radii = std::iter::successors(Some(1.0), |radius: &f64| Some((radius * 1.1).max(radius + 0.25)));
    let radius = radii.find(|&radius| radius > 45.0 || edges(radius) * kept >= size.edges).unwrap_or(1.0);
    let p = probability(size.edges, edges(radius));
    let side = size.nodes.powf(1.0 / dimensions as f64);
    let typical = size.degree() >= 2.3 && p >= 0.55 && side >= 5.0 * radius + 3.0 * (dimensions - 2) as f64;
    Setting { values: vec![("radius", radius), ("p", p), ("dimensions", dimensions as f64)], typical }
}
