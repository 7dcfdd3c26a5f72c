//! Networks with one leading feature amid others, as real ones have: uneven degrees, triangles, weak communities.
//!
//! Pure models alone cannot teach which feature leads, since none of them has two.

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_distr::StandardNormal;
use topotype::graph::Node;
use topotype::internal::random::Rng;
use topotype::{Context, Graph, Result};

use crate::families::{Size, between};

/// Draws that a network may spend on each of its edges.
const TRIES: usize = 4;

/// A network that grows edge by edge.
struct Growing {
    lists: Vec<Vec<Node>>,
    pairs: Vec<[Node; 2]>,
}

impl Growing {
    fn new(nodes: usize) -> Self {
        Self { lists: vec![Vec::new(); nodes], pairs: Vec::new() }
    }

    /// Adds an edge, and says whether it is new.
    fn join(&mut self, u: usize, v: usize) -> bool {
        let new = u != v && !self.lists[u].contains(&(v as Node));
        if new {
            self.lists[u].push(v as Node);
            self.lists[v].push(u as Node);
            self.pairs.push([u as Node, v as Node]);
        }
        new
    }

    fn graph(self, context: &Context) -> Result<Graph> {
        Graph::from_edges(self.lists.len(), &self.pairs, false, context)
    }
}

/// Draws nodes in proportion to their weights, anywhere or near a node.
struct Picker {
    running: Vec<f64>,
}

impl Picker {
    fn new(weights: impl Iterator<Item = f64>) -> Self {
        let mut running = vec![0.0];
        weights.for_each(|weight| running.push(running[running.len() - 1] + weight));
        Self { running }
    }

    fn lognormal(nodes: usize, spread: f64, rng: &mut Rng) -> Self {
        Self::new((0..nodes).map(|_| (spread * rng.sample::<f64, _>(StandardNormal)).exp()))
    }

    fn power_law(nodes: usize, exponent: f64, rng: &mut Rng) -> Self {
        let mut weights: Vec<_> = (1..=nodes).map(|rank| (rank as f64).powf(1.0 / (1.0 - exponent))).collect();
        weights.shuffle(rng);
        Self::new(weights.into_iter())
    }

    fn nodes(&self) -> usize {
        self.running.len() - 1
    }

    fn at(&self, point: f64) -> usize {
        let point = point.rem_euclid(self.running[self.nodes()]);
        self.running.partition_point(|&sum| sum <= point).min(self.nodes()) - 1
    }

    fn among(&self, [start, end]: [usize; 2], rng: &mut Rng) -> usize {
        self.at(rng.random_range(self.running[start]..self.running[end]))
    }

    fn any(&self, rng: &mut Rng) -> usize {
        self.among([0, self.nodes()], rng)
    }

    /// A node within about `reach` nodes of `node` round a ring.
    fn near(&self, node: usize, reach: f64, rng: &mut Rng) -> usize {
        let own = self.running[node + 1] - self.running[node];
        let reach = own / 2.0 + reach * self.running[self.nodes()] / self.nodes() as f64;
        self.at(self.running[node] + own / 2.0 + rng.random_range(-reach..reach))
    }
}

/// For each node, the run of nodes that is its community. The communities differ in size.
fn communities(nodes: usize, count: usize, rng: &mut Rng) -> Vec<[usize; 2]> {
    let shares = WeightedIndex::new((0..count).map(|_| between(rng, 1.0, 3.0))).expect("the shares are positive");
    let mut community: Vec<usize> = (0..nodes).map(|_| rng.sample(&shares)).collect();
    community.sort_unstable();
    community
        .iter()
        .map(|own| [community.partition_point(|c| c < own), community.partition_point(|c| c <= own)])
        .collect()
}

/// A share `closing` of the edges close triangles. Of the rest, a share `anywhere` are not placed by `local`.
fn grow(
    size: Size,
    picker: &Picker,
    [closing, anywhere]: [f64; 2],
    local: impl Fn(usize, &mut Rng) -> usize,
    rng: &mut Rng,
    context: &Context,
) -> Result<Graph> {
    let mut network = Growing::new(size.nodes);
    for _ in 0..TRIES * size.edges() {
        let u = picker.any(rng);
        let v = if rng.random_bool(anywhere) { picker.any(rng) } else { local(u, rng) };
        network.join(u, v);
        // The lesser end also meets a friend of the greater, as a newcomer does.
        let [newcomer, host] = if network.lists[u].len() < network.lists[v].len() { [u, v] } else { [v, u] };
        if let Some(&friend) = network.lists[host].choose(rng).filter(|_| rng.random_bool(closing / (1.0 - closing))) {
            network.join(newcomer, friend as usize);
        }
        if network.pairs.len() >= size.edges() {
            break;
        }
    }
    network.graph(context)
}

fn closing(rng: &mut Rng) -> f64 {
    rng.random_range(0.0..0.5)
}

/// Clear communities, whose members range from the obscure to the famous.
pub fn communities_with_hubs(size: Size, rng: &mut Rng, context: &Context) -> Result<Graph> {
    let size = Size { degree: size.degree.min(size.nodes as f64 / 6.0), ..size };
    let picker = Picker::lognormal(size.nodes, rng.random_range(0.3..1.1) + 0.1 * (size.nodes as f64 / 32.0).ln(), rng);
    let count = between(rng, 2.0, (size.nodes as f64 / size.degree / 1.5).clamp(5.0, 30.0)) as usize;
    let communities = communities(size.nodes, count, rng);
    grow(
        size,
        &picker,
        [closing(rng), rng.random_range(0.03..0.3)],
        |u, rng| picker.among(communities[u], rng),
        rng,
        context,
    )
}

/// Communities whose members all have about as many edges, as in a league's fixtures.
pub fn even_communities(size: Size, rng: &mut Rng, context: &Context) -> Result<Graph> {
    let nodes = size.nodes.min(400);
    let size = Size { nodes, degree: size.degree.min(nodes as f64 / 6.0) };
    let community = (size.degree * between(rng, 0.9, 3.0)) as usize + 1;
    let anywhere = rng.random_range(0.03..0.4);
    paired_ends(size, |node, rng| if rng.random_bool(anywhere) { usize::MAX } else { node / community }, rng, context)
}

/// Edges anywhere, among nodes that all have about as many.
pub fn even_random(size: Size, rng: &mut Rng, context: &Context) -> Result<Graph> {
    paired_ends(Size { nodes: size.nodes.min(400), degree: size.degree / 1.3 }, |_, _| 0, rng, context)
}

/// Gives each node the same number of ends, puts each end in a `pool`, and pairs the ends of a pool at random.
fn paired_ends(size: Size, pool: impl Fn(usize, &mut Rng) -> usize, rng: &mut Rng, context: &Context) -> Result<Graph> {
    let mut ends: Vec<_> = (0..2 * size.edges()).map(|end| end % size.nodes).map(|u| (pool(u, rng), u)).collect();
    let mut network = Growing::new(size.nodes);
    for _ in 0..5 * TRIES {
        ends.shuffle(rng);
        ends.sort_by_key(|&(pool, _)| pool);
        let unpaired = ends.as_chunks().0.iter().filter(|[(_, u), (_, v)]| !network.join(*u, *v));
        ends = unpaired.flatten().copied().collect();
    }
    network.graph(context)
}

/// Great hubs. The sparser the network, the more of its edges may stay within communities, since a near-tree has
/// them anyway.
pub fn hubs_with_weak_communities(size: Size, rng: &mut Rng, context: &Context) -> Result<Graph> {
    let size = Size { nodes: size.nodes + 200, degree: between(rng, 1.5, 12.0) };
    let picker = Picker::power_law(size.nodes, rng.random_range(2.05..2.8), rng);
    let communities = communities(size.nodes, between(rng, 4.0, 40.0) as usize, rng);
    let anywhere = rng.random_range((size.degree / 8.0 - 0.1).min(0.4)..0.9);
    let closing = closing(rng) * (size.degree / 5.0).min(1.0);
    grow(size, &picker, [closing, anywhere], |u, rng| picker.among(communities[u], rng), rng, context)
}

/// Edges along a ring or anywhere, among nodes of somewhat uneven degree.
pub fn uneven_small_world(size: Size, rng: &mut Rng, context: &Context) -> Result<Graph> {
    let size = Size { nodes: size.nodes + 40, degree: size.degree.max(6.0) };
    let (picker, reach) =
        (Picker::lognormal(size.nodes, rng.random_range(0.2..0.9), rng), size.degree * between(rng, 0.6, 2.5));
    grow(
        size,
        &picker,
        [rng.random_range(0.1..0.5), rng.random_range(0.1..0.5)],
        |u, rng| picker.near(u, reach, rng),
        rng,
        context,
    )
}

/// A large, uneven core with a crowd of occasional members, and perhaps weak communities across both.
pub fn soft_core(size: Size, rng: &mut Rng, context: &Context) -> Result<Graph> {
    let size = Size { degree: (size.degree + 6.0).min(size.nodes as f64 / 3.5), ..size };
    let (density, lift) = (between(rng, 0.08, 0.8), rng.random_range(0.7..0.9));
    let core = (lift * (2.0 * size.edges() as f64 / density).sqrt() / size.nodes as f64).min(0.3);
    let spread = rng.random_range(0.2..0.7);
    let weight = |_| {
        let level = if rng.random_bool(core) { lift / core } else { (1.0 - lift) / (1.0 - core) };
        level * (spread * rng.sample::<f64, _>(StandardNormal)).exp()
    };
    let picker = Picker::new((0..size.nodes).map(weight));
    let communities = communities(size.nodes, rng.random_range(2..7), rng);
    let shares = [closing(rng) / 2.0, rng.random_range(0.3..1.0)];
    grow(size, &picker, shares, |u, rng| picker.among(communities[u], rng), rng, context)
}

/// Overlapping cliques, mostly of members near one another, as co-authors form.
pub fn teams(size: Size, rng: &mut Rng, context: &Context) -> Result<Graph> {
    let size = Size { nodes: size.nodes + 100, degree: size.degree / 2.0 };
    let picker = Picker::lognormal(size.nodes, rng.random_range(0.5..1.3), rng);
    let (reach, anywhere, largest) = (between(rng, 5.0, 60.0), between(rng, 0.02, 0.3), between(rng, 5.0, 14.0));
    let mut network = Growing::new(size.nodes);
    for _ in 0..size.edges() {
        let (leader, members) = (picker.any(rng), between(rng, 1.0, largest) as usize);
        let member = |_| if rng.random_bool(anywhere) { picker.any(rng) } else { picker.near(leader, reach, rng) };
        let team: Vec<usize> = (0..members).map(member).chain([leader]).collect();
        team.iter().for_each(|&u| team.iter().for_each(|&v| _ = network.join(u, v)));
        if network.pairs.len() >= size.edges() {
            break;
        }
    }
    network.graph(context)
}

/// Random points in a rectangle, and for each the others from the nearest on.
fn neighborhoods(nodes: usize, nearest: usize, rng: &mut Rng) -> Vec<Vec<usize>> {
    let width = between(rng, 1.0, 3.0);
    let points: Vec<[f64; 2]> = (0..nodes).map(|_| [width * rng.random::<f64>(), rng.random()]).collect();
    let around = |&[x, y]: &[f64; 2]| {
        let mut others: Vec<_> = points.iter().map(|[a, b]| (a - x).powi(2) + (b - y).powi(2)).zip(0..).collect();
        others.select_nth_unstable_by(nearest, |a, b| a.0.total_cmp(&b.0));
        others[..=nearest].sort_by(|a, b| a.0.total_cmp(&b.0));
        others[1..=nearest].iter().map(|&(_, other)| other).collect()
    };
    points.iter().map(around).collect()
}

/// Each point joined to its nearest few.
pub fn nearest_neighbors(size: Size, rng: &mut Rng, context: &Context) -> Result<Graph> {
    let mut network = Growing::new(size.nodes);
    for (u, others) in neighborhoods(size.nodes, rng.random_range(3..8), rng).into_iter().enumerate() {
        others.into_iter().for_each(|v| _ = network.join(u, v));
    }
    network.graph(context)
}

/// Towns joined by a spanning tree of short roads, some further roads, and stops along the way.
pub fn roads(size: Size, rng: &mut Rng, context: &Context) -> Result<Graph> {
    let towns = 60 + size.nodes / 2;
    let (further, stops) = (between(rng, 0.06, 0.45), rng.random_range(0.0..0.6));
    let around = neighborhoods(towns, 6, rng);
    let (mut region, mut pairs, mut nodes): (Vec<usize>, _, _) = ((0..towns).collect(), Vec::new(), towns as Node);
    for (u, v) in (0..6).flat_map(|rank| around.iter().enumerate().map(move |(u, others)| (u, others[rank]))) {
        let (own, other) = (region[u], region[v]);
        if own != other {
            region.iter_mut().filter(|region| **region == other).for_each(|region| *region = own);
        } else if !rng.random_bool(further / 2.0) {
            continue;
        }
        let mut last = u as Node;
        while rng.random_bool(stops) {
            pairs.push([std::mem::replace(&mut last, nodes), nodes]);
            nodes += 1;
        }
        pairs.push([last, v as Node]);
    }
    Graph::from_edges(nodes as usize, &pairs, false, context)
}
