//! The statistics by which a sample is compared with the network: degrees, triangles, mixing, distances, cells, cores.

use rand::seq::SliceRandom;

use crate::base::random::{Rng, stream};
use crate::base::stats::{mean, ratio, std};
use crate::graph::{Adjacency, Components, Node};
use crate::metrics::{assortativity, distance_counts, mean_clustering, transitivity, triangles};
use crate::structure::{cells::louvain, core::best_split};
use crate::{Context, Result};

/// One statistic, compared as `ln(value + offset)` so that differences are relative.
pub struct Statistic {
    pub name: &'static str,
    offset: f64,
    /// The difference that counts as one unit of misfit, where samples do not vary more.
    pub tolerance: f64,
}

impl Statistic {
    /// The value on its own scale again.
    pub fn plain(&self, logged: f64) -> f64 {
        ((logged.exp() - self.offset) * 1e9).round() / 1e9 + 0.0
    }
}

const fn statistic(name: &'static str, offset: f64, tolerance: f64) -> Statistic {
    Statistic { name, offset, tolerance }
}

pub const COUNT: usize = 27;
pub const STATISTICS: [Statistic; COUNT] = [
    statistic("mean degree", 0.01, 0.02),
    statistic("largest component", 0.01, 0.02),
    statistic("isolated nodes", 0.1, 0.05),
    statistic("spread of degrees", 0.05, 0.02),
    statistic("top degree", 0.1, 0.03),
    statistic("high degrees", 0.1, 0.04),
    statistic("typical degree", 0.0, 0.02),
    statistic("leaves", 0.2, 0.04),
    statistic("mean clustering", 0.01, 0.02),
    statistic("transitivity", 0.01, 0.02),
    statistic("nodes in no triangle", 0.3, 0.04),
    statistic("edges in no triangle", 0.2, 0.04),
    statistic("spread of overlaps", 0.1, 0.04),
    statistic("squares", 0.05, 0.04),
    statistic("second neighbours", 0.1, 0.04),
    statistic("assortativity", 1.05, 0.02),
    statistic("assortativity of log degrees", 1.05, 0.05),
    statistic("mean distance", 0.01, 0.015),
    statistic("spread of distances", 0.2, 0.05),
    statistic("nodes within half the mean distance", 0.01, 0.06),
    statistic("nodes within a quarter of the mean distance", 0.01, 0.06),
    statistic("modularity", 0.02, 0.02),
    statistic("edges between cells", 0.05, 0.06),
    statistic("number of cells", 0.1, 0.08),
    statistic("deepest k-core", 0.1, 0.03),
    statistic("mean k-core", 0.1, 0.02),
    statistic("core fit", 0.05, 0.05),
];
/// Where the number of cells stands among them.
pub const CELLS: usize = 23;

/// A graph's statistics, each on its logarithmic scale.
pub type Profile = [f64; COUNT];

/// The mean of several profiles.
pub fn average(profiles: &[Profile]) -> Profile {
    std::array::from_fn(|index| mean(&column(profiles, index)))
}

/// One statistic of several profiles.
pub fn column(profiles: &[Profile], index: usize) -> Vec<f64> {
    profiles.iter().map(|profile| profile[index]).collect()
}

/// Measures a graph of at least one node, in near-linear time. The seed picks sources and orders the search for cells.
pub fn profile(ties: &Adjacency, seed: u64, context: &Context) -> Result<Profile> {
    let (nodes, mut rng) = (ties.node_count() as f64, stream(seed, 0));
    let share = |count: usize| count as f64 / nodes;
    let mut degrees: Vec<_> = ties.degrees().map(|degree| degree as f64).collect();
    let logs: Vec<_> = degrees.iter().map(|degree| (1.0 + degree).ln()).collect();
    let high = degrees.len().div_ceil(20);
    degrees.select_nth_unstable_by(high - 1, |a, b| b.total_cmp(a));
    let with_degree = |wanted: usize| share(ties.degrees().filter(|&degree| degree == wanted).count());

    let mut largest = Components::of(ties).largest().to_vec();
    largest.shuffle(&mut rng);
    let counts = distance_counts(ties, &largest[..largest.len().min(64)], context)?;
    let moment = |power: i32| (1..).zip(&counts[1..]).map(|(d, &count)| f64::from(d).powi(power) * count as f64).sum();
    let distance = ratio(moment(1), moment(0));

    let closed = triangles(ties, context)?;
    let around = surroundings(ties, &mut rng);
    let cells = louvain(ties, &mut rng, context)?;
    let cut = ties.entries().filter(|&[u, v]| cells.of_node[u as usize] != cells.of_node[v as usize]).count();
    let cores = core_numbers(ties);
    let values = [
        mean(&degrees),
        share(largest.len()),
        with_degree(0),
        ratio(std(&degrees), mean(&degrees)),
        degrees[..high].iter().copied().fold(0.0, f64::max),
        mean(&degrees[..high]),
        mean(&logs).exp(),
        with_degree(1),
        mean_clustering(ties, &closed),
        transitivity(ties, &closed),
        share(closed.iter().filter(|&&count| count == 0).count()),
        around.open,
        (around.overlap_squared - around.overlap.powi(2)).max(0.0).sqrt(),
        around.squares,
        around.log_reach.exp(),
        assortativity(ties),
        end_correlation(ties, &logs),
        distance,
        (ratio(moment(2), moment(0)) - distance * distance).max(0.0).sqrt(),
        ball(&counts, distance / 2.0),
        ball(&counts, distance / 4.0),
        cells.modularity.max(0.0),
        ratio(cut as f64, ties.entry_count() as f64),
        1.0 / cells.sizes().into_iter().map(|size| share(size).powi(2)).sum::<f64>(),
        f64::from(cores.iter().copied().max().unwrap_or(0)),
        cores.iter().map(|&core| f64::from(core)).sum::<f64>() / nodes,
        best_split(ties).fit,
    ];
    Ok(std::array::from_fn(|index| (values[index] + STATISTICS[index].offset).ln()))
}

/// The mean number of nodes within a radius, which tells a ring from a plane; between whole radii it grows geometrically.
fn ball(counts: &[u64], radius: f64) -> f64 {
    let within = |radius: usize| counts.iter().take(radius + 1).sum::<u64>() as f64 / counts[0] as f64;
    let inner = within(radius as usize);
    inner * (within(radius as usize + 1) / inner).powf(radius.fract())
}

/// Pearson's correlation of a value at the two ends of an edge; 0 where all ends are alike.
fn end_correlation(ties: &Adjacency, values: &[f64]) -> f64 {
    let weighted = |of: &dyn Fn(Node) -> f64| ties.nodes().map(|u| ties.degree(u) as f64 * of(u)).sum::<f64>();
    let centre = ratio(weighted(&|u| values[u as usize]), ties.entry_count() as f64);
    let off = |u: Node| values[u as usize] - centre;
    let together: f64 = ties.nodes().map(|u| off(u) * ties.neighbors(u).iter().map(|&v| off(v)).sum::<f64>()).sum();
    together / (weighted(&|u| off(u).powi(2)) + 1e-9)
}

/// Means over nodes of what lies within two steps.
#[derive(Default)]
struct Surroundings {
    /// The share of a node's edges that are in no triangle.
    open: f64,
    /// The share of an edge's possible triangles that exist, and its square.
    overlap: f64,
    overlap_squared: f64,
    /// The share of paths to second neighbours that are not the only one.
    squares: f64,
    log_reach: f64,
}

/// Samples nodes until their surroundings add up to a few times the graph, since hubs make all of them too many.
fn surroundings(ties: &Adjacency, rng: &mut Rng) -> Surroundings {
    let mut order: Vec<_> = ties.nodes().filter(|&u| ties.degree(u) > 0).collect();
    let (mut sums, mut visited, mut work) = (Surroundings::default(), 0.0, 6 * ties.entry_count() + 20_000);
    let (mut paths, mut reached) = (vec![0u32; ties.node_count()], vec![0; ties.node_count() + 1]);
    for &u in &*order.partial_shuffle(rng, 20_000).0 {
        let (mut found, mut steps) = (0, 0);
        for &v in ties.neighbors(u) {
            steps += ties.degree(v);
            for &w in ties.neighbors(v) {
                reached[found] = w;
                found += usize::from(paths[w as usize] == 0);
                paths[w as usize] += 1;
            }
        }
        let (degree, weight) = (ties.degree(u), 1.0 / ties.degree(u) as f64);
        paths[u as usize] = 0;
        for &v in ties.neighbors(u) {
            let common = f64::from(std::mem::take(&mut paths[v as usize]));
            let overlap = ratio(common, (degree.min(ties.degree(v)) - 1) as f64);
            sums.open += weight * f64::from(common == 0.0);
            sums.overlap += weight * overlap;
            sums.overlap_squared += weight * overlap * overlap;
        }
        let (mut second, mut all, mut single) = (0u32, 0, 0);
        for &w in &reached[..found] {
            let count = std::mem::take(&mut paths[w as usize]);
            (second, all, single) = (second + u32::from(count > 0), all + count, single + u32::from(count == 1));
        }
        sums.squares += ratio(f64::from(all - single), f64::from(all));
        sums.log_reach += f64::from(1 + second).ln();
        (visited, work) = (visited + 1.0, work.saturating_sub(steps));
        if work == 0 {
            break;
        }
    }
    let Surroundings { open, overlap, overlap_squared, squares, log_reach } = &mut sums;
    [open, overlap, overlap_squared, squares, log_reach].into_iter().for_each(|sum| *sum = ratio(*sum, visited));
    sums
}

/// For each node, the largest k such that it is in a subgraph where every degree is at least k.
fn core_numbers(ties: &Adjacency) -> Vec<u32> {
    let mut degrees: Vec<_> = ties.degrees().map(|degree| degree as u32).collect();
    let (mut left, mut peeled): (Vec<_>, Vec<Node>) = (ties.nodes().collect(), Vec::new());
    while let Some(level) = left.iter().map(|&u| degrees[u as usize]).min() {
        peeled.extend(left.iter().filter(|&&u| degrees[u as usize] == level));
        while let Some(u) = peeled.pop() {
            for &v in ties.neighbors(u) {
                let before = degrees[v as usize];
                degrees[v as usize] -= u32::from(before > level);
                peeled.extend((before == level + 1).then_some(v));
            }
        }
        left.retain(|&u| degrees[u as usize] > level);
    }
    degrees
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_triangle_with_a_tail_and_an_isolated_node_measures_as_by_hand() {
        let context = Context::default();
        let ties = Adjacency::undirected(5, &[[0, 1], [1, 2], [0, 2], [2, 3]], &context).unwrap();
        assert_eq!(core_numbers(&ties), [2, 2, 2, 1, 0]);
        let logged = profile(&ties, 1, &context).unwrap();
        for (name, expected) in [
            ("largest component", 0.8),
            ("top degree", 3.0),
            ("transitivity", 0.6),
            ("edges in no triangle", (1.0 / 3.0 + 1.0) / 4.0),
            ("second neighbours", 12f64.powf(0.25)),
            ("assortativity", -5.0 / 7.0),
            ("mean distance", 8.0 / 6.0),
            ("mean k-core", 1.4),
        ] {
            let index = STATISTICS.iter().position(|statistic| statistic.name == name).unwrap();
            assert!((STATISTICS[index].plain(logged[index]) - expected).abs() < 1e-8, "{name}");
        }
        assert_eq!(STATISTICS[CELLS].name, "number of cells");
    }
}
