//! Silva and Costa's agent: its walk, its statistic and its decision regions.

use foldhash::HashSet;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::base::random::{Rng, derive, stream};
use crate::generate::Spec;
use crate::graph::{Adjacency, Components, Node};
use crate::{Context, Graph, Result, Topology};

/// The types that the paper tells apart.
pub const TYPES: [Topology; 2] = [Topology::Random, Topology::ScaleFree];
/// How many bins of equal width the statistic's range, 0 to 1, is cut into.
pub const BINS: usize = 100;
/// The standard deviation of the Parzen window, unless another is chosen.
pub const BANDWIDTH: f64 = 0.02;
/// How many networks of each type the agent learns from, unless a study says otherwise.
pub const LESSONS: usize = 1000;

/// The paper's models, in the order of [`TYPES`]: Erdős and Rényi's, and Barabási and Albert's.
pub fn models(nodes: usize, mean_degree: f64) -> [Spec; 2] {
    let nodes = nodes as f64;
    [
        Spec::new("random-gnp").with("nodes", nodes).with("p", mean_degree / nodes),
        Spec::new("barabasi-albert").with("nodes", nodes).with("links", mean_degree / 2.0),
    ]
}

/// A node drawn evenly from the largest component of a network that has nodes.
pub fn start(components: &Components, rng: &mut Rng) -> Node {
    *components.largest().choose(rng).expect("a node")
}

/// A random unvisited neighbour, or any neighbour if there is none.
pub(super) fn step(neighbors: &[Node], visited: impl Fn(Node) -> bool, rng: &mut Rng) -> Node {
    let mut fresh = neighbors.iter().filter(|&&node| !visited(node));
    match fresh.clone().count() {
        0 => neighbors[rng.random_range(0..neighbors.len())],
        count => *fresh.nth(rng.random_range(0..count)).expect("as many as were counted"),
    }
}

/// The agent's moves through the largest component, until it has seen `steps` distinct nodes or all of them.
pub fn path(adjacency: &Adjacency, steps: usize, rng: &mut Rng) -> Vec<Node> {
    let components = Components::of(adjacency);
    let Some(&(mut here)) = components.largest().choose(rng) else { return Vec::new() };
    let (mut path, mut visited) = (vec![here], vec![false; adjacency.node_count()]);
    visited[here as usize] = true;
    for _ in 1..steps.min(components.largest().len()) {
        while visited[here as usize] {
            here = step(adjacency.neighbors(here), |node| visited[node as usize], rng);
            path.push(here);
        }
        visited[here as usize] = true;
    }
    path
}

/// c(t) after each distinct node of anyone's path.
pub fn curve(adjacency: &Adjacency, path: &[Node]) -> Vec<f64> {
    let (mut straightness, mut seen) = (Straightness::default(), HashSet::default());
    seen.reserve(path.len().min(adjacency.node_count()));
    path.iter()
        .filter(|&&node| seen.insert(node))
        .map(|&node| straightness.add(adjacency.degree(node)).value())
        .collect()
}

/// The paper's statistic: the squared Pearson correlation of log degree with log frequency, over the degrees seen.
///
/// It is 0 where that is undefined. Degree 0 has no logarithm and is left out.
#[derive(Clone, Debug, Default)]
pub struct Straightness {
    /// Each degree's point.
    points: Vec<Point>,
    sums: Sums,
}

/// How often a degree was seen, with the logarithms of the degree (x) and of that count (y).
#[derive(Clone, Debug, Default)]
struct Point {
    count: f64,
    x: f64,
    y: f64,
}

/// Sums over the points of the degrees that were seen.
#[derive(Clone, Debug, Default)]
struct Sums {
    n: f64,
    x: f64,
    y: f64,
    xx: f64,
    yy: f64,
    xy: f64,
}

impl Straightness {
    /// Counts one more node of this degree.
    pub fn add(&mut self, degree: usize) -> &Self {
        if degree == 0 {
            return self;
        }
        self.points.resize(self.points.len().max(degree + 1), Point::default());
        let (Point { count, x, y }, sums) = (&mut self.points[degree], &mut self.sums);
        *count += 1.0;
        if *count == 1.0 {
            *x = (degree as f64).ln();
            sums.n += 1.0;
            sums.x += *x;
            sums.xx += *x * *x;
        } else {
            let old = std::mem::replace(y, count.ln());
            let rise = *y - old;
            sums.y += rise;
            sums.yy += rise * (*y + old);
            sums.xy += *x * rise;
        }
        self
    }

    /// The statistic so far.
    pub fn value(&self) -> f64 {
        let Sums { n, x, y, xx, yy, xy } = self.sums;
        let (spread_x, spread_y) = (n * xx - x * x, n * yy - y * y);
        // Equal frequencies leave only rounding error in their spread.
        if n < 2.0 || spread_y <= 1e-12 * n * yy || spread_x <= 0.0 {
            return 0.0;
        }
        ((n * xy - x * y).powi(2) / (spread_x * spread_y)).min(1.0)
    }
}

/// The bin that holds a value of the statistic.
pub fn bin(statistic: f64) -> usize {
    ((statistic * BINS as f64) as usize).min(BINS - 1)
}

/// The value of the statistic in the middle of a bin.
pub fn centre(bin: usize) -> f64 {
    (bin as f64 + 0.5) / BINS as f64
}

/// A Gaussian window that smooths histograms of the statistic, reflected at 0 and 1 so that nothing leaks out.
pub struct Parzen(Vec<[f64; BINS]>);

impl Parzen {
    /// A window with this standard deviation.
    pub fn new(bandwidth: f64) -> Self {
        let spread = |from: usize| {
            let bell = |distance: f64| (-0.5 * (distance / bandwidth).powi(2)).exp();
            let images = [centre(from), -centre(from), 2.0 - centre(from)];
            let row: [f64; BINS] = std::array::from_fn(|to| images.iter().map(|image| bell(centre(to) - image)).sum());
            let area = row.iter().sum::<f64>() / BINS as f64;
            row.map(|height| height / area)
        };
        Self((0..BINS).map(spread).collect())
    }

    /// The density, in each bin, of values that fell so often in each.
    pub fn density(&self, counts: &[f64; BINS]) -> [f64; BINS] {
        let (mut density, total) = ([0.0; BINS], counts.iter().sum::<f64>());
        for (count, row) in counts.iter().zip(&self.0).filter(|(count, _)| **count > 0.0) {
            density.iter_mut().zip(row).for_each(|(density, height)| *density += count / total * height);
        }
        density
    }
}

/// How to learn [`Regions`].
#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    /// How many classes there are.
    pub classes: usize,
    /// How many networks of each class to walk.
    pub networks: usize,
    /// How many distinct nodes a walk visits.
    pub steps: usize,
    /// The Parzen window's standard deviation.
    pub bandwidth: f64,
    /// The seed.
    pub seed: u64,
}

/// The density of c(t) in each class, at each t. Bayes's rule picks the densest.
#[derive(Clone, Debug)]
pub struct Regions(Vec<Vec<[f64; BINS]>>);

impl Regions {
    /// Learns them by walking networks that `sample` draws, given a class and a seed.
    pub fn learn(
        lesson: Lesson,
        sample: impl Fn(usize, u64) -> Result<Graph> + Sync,
        context: &Context,
    ) -> Result<Self> {
        let mut counts = vec![vec![[0.0; BINS]; lesson.steps]; lesson.classes];
        let stage = context.stage("decision regions", lesson.classes * lesson.networks);
        let walk = |task: usize| {
            let (class, seed) = (task % lesson.classes, derive(lesson.seed, task as u64));
            let graph = sample(class, seed)?;
            stage.advance(1);
            Ok((class, curve(graph.adjacency(), &path(graph.adjacency(), lesson.steps, &mut stream(seed, u64::MAX)))))
        };
        let count = |(class, curve): (usize, Vec<f64>)| {
            counts[class].iter_mut().zip(carried(&curve)).for_each(|(counts, c)| counts[bin(c)] += 1.0);
            Ok(())
        };
        context.fold(0..lesson.classes * lesson.networks, walk, count)?;
        let window = Parzen::new(lesson.bandwidth);
        counts.iter_mut().flatten().for_each(|bins| *bins = window.density(bins));
        Ok(Self(counts))
    }

    /// Each class's density at this value of the statistic, after `t` distinct nodes.
    pub fn densities(&self, t: usize, statistic: f64) -> impl Iterator<Item = f64> {
        self.0.iter().map(move |class| class[t.clamp(1, class.len()) - 1][bin(statistic)])
    }

    /// The most probable class; the first, in a tie.
    pub fn decide(&self, t: usize, statistic: f64) -> usize {
        let densest =
            self.densities(t, statistic).enumerate().reduce(|best, next| if next.1 > best.1 { next } else { best });
        densest.map_or(0, |(class, _)| class)
    }
}

/// A curve with its last value carried forward for ever, as when a component is exhausted.
pub fn carried(curve: &[f64]) -> impl Iterator<Item = f64> {
    curve.iter().chain(curve.last().into_iter().cycle()).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn statistic(counts: &[(usize, usize)]) -> f64 {
        let mut straightness = Straightness::default();
        let degrees = counts.iter().flat_map(|&(degree, count)| std::iter::repeat_n(degree, count));
        degrees.fold(0.0, |_, degree| straightness.add(degree).value())
    }

    #[test]
    fn the_statistic_is_the_squared_log_log_correlation() {
        assert!((statistic(&[(1, 64), (2, 8), (4, 1), (0, 5)]) - 1.0).abs() < 1e-12);
        // In units of ln 2, x is 0, 1, 2 and y is 1, 2, 0, so r is -1/2.
        assert!((statistic(&[(1, 2), (2, 4), (4, 1)]) - 0.25).abs() < 1e-12);
        assert_eq!([&[(3, 9)][..], &[(2, 7), (5, 7), (9, 7)], &[(0, 1)]].map(statistic), [0.0; 3]);
    }

    #[test]
    fn a_parzen_density_is_a_bell_of_area_one() {
        let window = Parzen::new(0.05);
        let of_one = |bin: usize| window.density(&std::array::from_fn(|place| f64::from(place == bin)));
        assert!((of_one(50)[50] - 1.0 / (0.05 * std::f64::consts::TAU.sqrt())).abs() < 1e-6);
        assert!((of_one(0).iter().sum::<f64>() / BINS as f64 - 1.0).abs() < 1e-12);
    }

    #[test]
    fn the_walk_returns_only_when_it_must_and_covers_its_component() {
        let graph = models(100, 3.0)[0].sample(1, &Context::default()).unwrap();
        let (adjacency, path) = (graph.adjacency(), path(graph.adjacency(), 100, &mut stream(1, 0)));
        for moves in 1..path.len() {
            let (before, here) = (&path[..moves], path[moves - 1]);
            assert!(adjacency.contains(here, path[moves]));
            assert!(
                !before.contains(&path[moves]) || adjacency.neighbors(here).iter().all(|node| before.contains(node))
            );
        }
        assert_eq!(curve(adjacency, &path).len(), Components::of(adjacency).largest().len());
    }
}
