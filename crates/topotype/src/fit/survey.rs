//! The measurements of one graph that its statistics are read from, all in near-linear time.

use rand::seq::{IndexedRandom, SliceRandom};

use super::communities::Communities;
use crate::algo::distances::distance_counts;
use crate::algo::k_core::core_numbers;
use crate::algo::triangles::{self, Triangles};
use crate::base::random::Rng;
use crate::base::stats::ratio;
use crate::graph::{Adjacency, Components};
use crate::{Context, Result};

/// How many sources distances are measured from: those of one pass.
const SOURCES: usize = 64;
/// One degree in this many counts as high.
const HIGH_ONE_IN: usize = 20;
/// The steps spent on surroundings: so many for each end of an edge, and a fixed number, which covers a small graph
/// whole. With the limit on nodes, they were set by hand to keep the time linear.
const STEPS_PER_END: usize = 6;
const FIXED_STEPS: usize = 20_000;
const MOST_SURROUNDED: usize = 20_000;

pub struct Survey<'a> {
    pub adjacency: &'a Adjacency,
    /// The degrees; the highest twentieth first.
    pub degrees: Vec<f64>,
    /// The logarithm of one more than each node's degree.
    pub log_degrees: Vec<f64>,
    /// The size of the largest component.
    pub largest: usize,
    /// How many nodes lie at each distance from some sources in it.
    distances: Vec<u64>,
    pub triangles: Triangles<'a>,
    pub surroundings: Surroundings,
    pub communities: Communities,
    pub cores: Vec<u32>,
}

impl<'a> Survey<'a> {
    /// Measures a graph of at least one node.
    pub fn of(adjacency: &'a Adjacency, rng: &mut Rng, context: &Context) -> Result<Self> {
        let mut degrees: Vec<_> = adjacency.degrees().map(|degree| degree as f64).collect();
        let log_degrees = degrees.iter().map(|degree| (1.0 + degree).ln()).collect();
        degrees.select_nth_unstable_by((adjacency.node_count() - 1) / HIGH_ONE_IN, |a, b| b.total_cmp(a));
        let components = Components::of(adjacency);
        let sources: Vec<_> = components.largest().sample(rng, SOURCES).copied().collect();
        let communities = Communities::of(adjacency, rng, context)?;
        Ok(Self {
            adjacency,
            degrees,
            log_degrees,
            largest: components.largest().len(),
            distances: distance_counts(adjacency, &sources, context)?,
            triangles: triangles::count(adjacency, context)?,
            surroundings: surroundings(adjacency, &communities.partition.of_node, rng),
            communities,
            cores: core_numbers(adjacency),
        })
    }

    /// A count as a share of the nodes.
    pub fn share(&self, count: usize) -> f64 {
        count as f64 / self.adjacency.node_count() as f64
    }

    pub fn share_with_degree(&self, wanted: usize) -> f64 {
        self.share(self.adjacency.degrees().filter(|&degree| degree == wanted).count())
    }

    /// The highest twentieth of the degrees.
    pub fn high_degrees(&self) -> &[f64] {
        &self.degrees[..self.degrees.len().div_ceil(HIGH_ONE_IN)]
    }

    /// The mean of a power of the distances.
    pub fn distance_moment(&self, power: i32) -> f64 {
        let sum =
            |power| (1..).zip(&self.distances[1..]).map(|(d, &count)| f64::from(d).powi(power) * count as f64).sum();
        ratio(sum(power), sum(0))
    }

    /// The mean number of nodes within a share of the mean distance, which tells a ring from a plane. Between whole
    /// radii it grows geometrically.
    pub fn ball(&self, share: f64) -> f64 {
        let within =
            |radius: usize| self.distances.iter().take(radius + 1).sum::<u64>() as f64 / self.distances[0] as f64;
        let radius = share * self.distance_moment(1);
        let inner = within(radius as usize);
        inner * (within(radius as usize + 1) / inner).powf(radius.fract())
    }
}

/// Means over nodes of what lies within two steps.
#[derive(Default)]
pub struct Surroundings {
    /// The share of a node's edges that are in no triangle.
    pub open: f64,
    /// The share of an edge's possible triangles that exist, and its square.
    overlap: f64,
    overlap_squared: f64,
    /// The share of a node's edges that leave its community, and that do so in a triangle.
    leaving: f64,
    leaving_closed: f64,
    /// The share of paths to second neighbours that are not the only one.
    pub squares: f64,
    /// The logarithm of one more than the second neighbours.
    pub log_reach: f64,
}

impl Surroundings {
    /// The share of the edges between communities that are in a triangle, as those across a ring or a plane are.
    pub fn closed_between(&self) -> f64 {
        ratio(self.leaving_closed, self.leaving)
    }

    pub fn overlap_spread(&self) -> f64 {
        (self.overlap_squared - self.overlap.powi(2)).max(0.0).sqrt()
    }
}

/// Samples nodes until their surroundings add up to a few times the graph, since hubs make all of them too many.
fn surroundings(adjacency: &Adjacency, communities: &[u32], rng: &mut Rng) -> Surroundings {
    let mut order: Vec<_> = adjacency.nodes().filter(|&u| adjacency.degree(u) > 0).collect();
    let (mut sums, mut visited, mut work) =
        (Surroundings::default(), 0.0, STEPS_PER_END * adjacency.entry_count() + FIXED_STEPS);
    // How many paths of two steps end at each node, and the nodes where any do.
    let (mut paths, mut reached) = (vec![0u32; adjacency.node_count()], vec![0; adjacency.node_count() + 1]);
    for &u in &*order.partial_shuffle(rng, MOST_SURROUNDED).0 {
        let (mut found, mut steps) = (0, 0);
        for &v in adjacency.neighbors(u) {
            steps += adjacency.degree(v);
            for &w in adjacency.neighbors(v) {
                reached[found] = w;
                found += usize::from(paths[w as usize] == 0);
                paths[w as usize] += 1;
            }
        }
        let (degree, weight) = (adjacency.degree(u), 1.0 / adjacency.degree(u) as f64);
        paths[u as usize] = 0;
        for &v in adjacency.neighbors(u) {
            let common = f64::from(std::mem::take(&mut paths[v as usize]));
            let overlap = ratio(common, (degree.min(adjacency.degree(v)) - 1) as f64);
            sums.open += weight * f64::from(common == 0.0);
            let leaving = weight * f64::from(communities[u as usize] != communities[v as usize]);
            sums.leaving += leaving;
            sums.leaving_closed += leaving * f64::from(common > 0.0);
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
    let Surroundings { open, overlap, overlap_squared, squares, log_reach, .. } = &mut sums;
    [open, overlap, overlap_squared, squares, log_reach].into_iter().for_each(|sum| *sum = ratio(*sum, visited));
    sums
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::stream;
    use crate::graph::Node;

    fn surveyed<T>(nodes: usize, pairs: &[[Node; 2]], read: impl Fn(&Survey) -> T) -> T {
        let context = Context::default();
        let adjacency = Adjacency::undirected(nodes, pairs, &context).unwrap();
        read(&Survey::of(&adjacency, &mut stream(1, 0), &context).unwrap())
    }

    #[test]
    fn a_square_has_no_triangle_and_two_paths_to_each_second_neighbour() {
        let found = surveyed(4, &[[0, 1], [1, 2], [2, 3], [3, 0]], |survey| {
            [survey.surroundings.open, survey.surroundings.squares, survey.distance_moment(2), survey.ball(0.75)]
        });
        assert_eq!(found, [1.0, 1.0, 2.0, 3.0]);
    }
}
