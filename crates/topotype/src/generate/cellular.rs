//! Cells that are dense within and sparse between. Nodes are numbered cell by cell.

use rand::RngExt;

use super::draw::{Alias, Coin, Pair, Pieces, below, each, power_weights};
use super::model::{Model, Shape, Size};
use super::numbers::{chance, logarithmic, pairs_of, runs};
use super::parameter::{NODES, Parameter};
use super::power::{TAIL, tail_exponent};
use super::spec::Values;
use crate::base::random::{Rng, derive, stream};
use crate::graph::Node;
use crate::{Context, Result, Topology};

const CELLS: Parameter = Parameter::count("cells", 1, "How many cells").growing(1.0);
const P_WITHIN: Parameter = Parameter::share("p_within", "The probability of each edge within a cell");
const P_LINK: Parameter = Parameter::share("p_between", "The probability that two cells share an edge").growing(-1.0);

pub const UNIFORM: Model = Model {
    name: "cellular-uniform",
    topology: Some(Topology::Cellular),
    summary: "Random cells of like size; two linked cells share one edge",
    parameters: &[NODES, CELLS, P_WITHIN, P_LINK],
    directed: true,
    freedom: 2,
    edges: linked_edges,
    sample: linked,
    shape: |size, point| linked_shape(size, point, None),
};

pub const POWER: Model = Model {
    name: "cellular-power",
    topology: Some(Topology::Cellular),
    summary: "The same, with cell sizes that fall as a power of their rank",
    parameters: &[
        NODES,
        CELLS,
        P_WITHIN,
        P_LINK,
        Parameter::real("exponent", 0.0, 20.0, "A node joins cell i in proportion to i^-exponent"),
    ],
    directed: true,
    freedom: 3,
    edges: linked_edges,
    sample: linked,
    shape: |size, point| linked_shape(size, point, Some(1.2 * point[2])),
};

pub const PLANTED: Model = Model {
    name: "planted-partition",
    topology: Some(Topology::Cellular),
    summary: "Equal cells, with one probability within and one between; optionally with hubs",
    parameters: &[
        NODES,
        CELLS,
        P_WITHIN,
        Parameter::share("p_between", "The probability of each edge between nodes of different cells").growing(-1.0),
        Parameter { help: "Corrects degrees to a power law with this exponent [default: even degrees]", ..TAIL }
            .optional(),
    ],
    directed: false,
    freedom: 3,
    edges: |values| {
        let within = equal_cell_pairs(values.nodes as f64, values.at_most("cells", values.nodes as f64)?);
        Ok(within * values.real("p_within") + (values.pairs() - within) * values.real("p_between"))
    },
    sample: planted,
    shape: |size, point| {
        let outside = 0.01 + 0.6 * point[1].powf(1.5);
        let cells = cell_count(size, outside, point[0]);
        let within = equal_cell_pairs(size.nodes, cells);
        let p_within = chance((1.0 - outside) * size.edges, within);
        let p_between = chance(size.edges - p_within * within, pairs_of(size.nodes) - within);
        let mut values = vec![("cells", cells), ("p_within", p_within), ("p_between", p_between)];
        let exponent = (point[2] < 0.6).then(|| tail_exponent(point[2] / 0.6));
        values.extend(exponent.map(|exponent| ("exponent", exponent)));
        // Hubs need room in their cells, or they lose edges; and a heavier tail would outweigh the cells.
        let even_enough = exponent.is_none_or(|exponent| exponent >= 3.5 && p_within <= 0.5);
        Shape { values, typical: even_enough && has_cells(size, cells, outside) }
    },
};

/// From 2 cells to as many as would each be complete.
fn cell_count(size: Size, outside: f64, share: f64) -> f64 {
    logarithmic(share, 1.6, (size.nodes / (size.degree() * (1.0 - outside) + 1.0)).max(2.0)).round()
}

/// Whether cells with this share of edges between them stand out from the clumps that chance makes.
fn has_cells(size: Size, cells: f64, outside: f64) -> bool {
    let limit = (1.0 - 1.0 / cells) * if size.degree() < 6.0 { 0.15 } else { 0.32 };
    size.degree() * (1.0 - outside) >= 2.8 && size.nodes / cells >= 5.0 && outside <= limit
}

fn equal_cell_pairs(nodes: f64, cells: f64) -> f64 {
    let small = (nodes / cells).floor();
    cells * pairs_of(small) + (nodes - small * cells) * small
}

/// The chance that two nodes fall in one cell.
fn same_cell(cells: f64, exponent: f64) -> f64 {
    let sum = |power: f64| {
        let (head, rest) = (cells.min(32.0), 1.0 - power);
        let (start, growth) = (head + 0.5, ((cells + 0.5) / (head + 0.5)).ln());
        let tail = start.powf(rest) * if rest.abs() < 1e-9 { growth } else { (rest * growth).exp_m1() / rest };
        (1..=head as usize).map(|rank| (rank as f64).powf(-power)).sum::<f64>() + tail
    };
    sum(2.0 * exponent) / sum(exponent).powi(2)
}

fn linked_shape(size: Size, point: &[f64], exponent: Option<f64>) -> Shape {
    let wanted = logarithmic(point[1], 0.005, 0.5);
    let cells = cell_count(size, wanted, point[0]);
    let p_between = chance(wanted * size.edges, pairs_of(cells));
    let (links, same) = (p_between * pairs_of(cells), same_cell(cells, exponent.unwrap_or(0.0)));
    let p_within = chance(size.edges - links, same * pairs_of(size.nodes));
    let mut values = vec![("cells", cells), ("p_within", p_within), ("p_between", p_between)];
    values.extend(exponent.map(|exponent| ("exponent", exponent)));
    let holds_together = links >= (1.5 * cells).min(pairs_of(cells));
    // The smallest cell must be more than a scatter of isolated nodes.
    let smallest = size.nodes / cells * exponent.map_or(1.0, |exponent| (1.0 - exponent).max(0.2));
    let solid = smallest * p_within >= 2.0;
    Shape { values, typical: holds_together && solid && has_cells(size, cells, links / size.edges) }
}

fn linked_edges(values: &Values) -> Result<f64> {
    let cells = values.at_most("cells", values.nodes as f64)?;
    let within = values.pairs() * same_cell(cells, values.optional("exponent").unwrap_or(0.0));
    Ok(within * values.real("p_within") + values.pairs_among(cells) * values.real("p_between"))
}

fn linked(values: &Values, seed: u64, context: &Context) -> Result<Pieces> {
    let (nodes, exponent) = (values.nodes, values.optional("exponent").unwrap_or(0.0));
    let choice = Alias::new((1..=values.count("cells")).map(|rank| (rank as f64).powf(-exponent)).collect());
    let (mut sizes, mut rng) = (vec![0; values.count("cells")], stream(seed, 0));
    (0..nodes).for_each(|_| sizes[choice.draw(&mut rng) as usize] += 1);
    let cells = runs(sizes.into_iter().filter(|&size| size > 0));
    let homes: Vec<u32> = (0..).zip(&cells).flat_map(|(index, cell)| cell.clone().map(move |_| index)).collect();
    let (within, between) = (Coin::new(values.real("p_within")), Coin::new(values.real("p_between")));
    each(nodes, linked_edges(values)?, derive(seed, 1), context, |u, rng, pairs| {
        let home = homes[u as usize];
        within.within(u, cells[home as usize].clone(), values.directed, rng, pairs);
        if u as usize == cells[home as usize].start {
            let first = pairs.len();
            between.within(home, 0..cells.len(), values.directed, rng, pairs);
            for end in pairs[first..].as_flattened_mut() {
                let cell = &cells[*end as usize];
                *end = (cell.start + below(cell.len(), rng)) as Node;
            }
        }
    })
}

/// With hubs, a pair's probability is multiplied by both ends' weights, and capped at 1.
fn planted(values: &Values, seed: u64, context: &Context) -> Result<Pieces> {
    let (nodes, cells, expected) = (values.nodes, values.count("cells"), (PLANTED.edges)(values)?);
    let (p_within, p_between) = (values.real("p_within"), values.real("p_between"));
    let (small, larger) = (nodes / cells, nodes % cells);
    let start = |cell: usize| cell * small + cell.min(larger);
    let Some(exponent) = values.optional("exponent") else {
        let (within, between) = (Coin::new(p_within), Coin::new(p_between));
        return each(nodes, expected, seed, context, |u, rng, pairs| {
            let cell = (u as usize / (small + 1)).max((u as usize).saturating_sub(larger) / small);
            within.within(u, 0..start(cell + 1), false, rng, pairs);
            between.select(start(cell + 1)..nodes, rng, pairs, |v| [u, v]);
        });
    };
    // Ranks are dealt to the cells in turn, so that each has its hubs.
    let weights = power_weights(nodes, exponent);
    let node = |rank: usize| (start(rank % cells) + rank / cells) as Node;
    each(nodes, expected, seed, context, |rank, rng, pairs: &mut Vec<Pair>| {
        let rank = rank as usize;
        lighter(&weights, rank, cells, p_within, rng, |other| pairs.push([node(rank), node(other)]));
        lighter(&weights, rank, 1, p_between, rng, |other| {
            pairs.extend((other % cells != rank % cells).then(|| [node(rank), node(other)]));
        });
    })
}

/// Joins `rank` to every `stride`th later rank with `p` times both weights, skipping by a bound that falls with the
/// weights (Miller and Hagberg).
fn lighter(weights: &[f64], rank: usize, stride: usize, p: f64, rng: &mut Rng, mut join: impl FnMut(usize)) {
    let chance = |other: usize| (p * weights[rank] * weights[other]).min(1.0);
    let (mut other, mut bound) = (rank, chance(rank));
    loop {
        other += stride * (1 + Coin::new(bound).gap(rng).min(weights.len()));
        if other >= weights.len() {
            return;
        }
        if rng.random::<f64>() * std::mem::replace(&mut bound, chance(other)) < bound {
            join(other);
        }
    }
}
