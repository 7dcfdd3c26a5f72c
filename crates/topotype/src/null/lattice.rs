//! The lattice with a network's degrees, as omega needs it.
//!
//! Telesford et al. (2011) latticise the network itself: they swap edges toward the diagonal of the matrix, as Sporns
//! and Zwi do, and keep a result only if its clustering is no lower. Random swaps take very long to line up a large
//! network, so a ring lattice is also built outright, and the more clustered of the two is used.

use foldhash::HashSet;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::algo::triangles;
use crate::base::random::Rng;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// Latticising tries to swap each edge this often, or less once that would look at more neighbours than `WORK`.
const SWEEPS: [usize; 2] = [1, 100];
const WORK: usize = 30_000_000;

/// The mean clustering of a lattice with these degrees.
pub fn lattice_clustering(adjacency: &Adjacency, rng: &mut Rng, context: &Context) -> Result<f64> {
    let (mut shuffled, mut sorted): (Vec<_>, Vec<_>) = (adjacency.degrees().collect(), adjacency.degrees().collect());
    shuffled.shuffle(rng);
    sorted.sort_unstable();
    let mut best = 0.0;
    for lattice in [latticised(adjacency, rng, context)?, ring(shuffled, context)?, ring(sorted, context)?] {
        best = triangles::count(&lattice, context)?.mean_clustering().max(best);
    }
    Ok(best)
}

/// The network after swaps that neither lengthen its edges round a ring in random order, nor lower its clustering.
fn latticised(adjacency: &Adjacency, rng: &mut Rng, context: &Context) -> Result<Adjacency> {
    let mut places: Vec<Node> = adjacency.nodes().collect();
    places.shuffle(rng);
    let length = |[u, v]: [Node; 2]| {
        let apart = places[u as usize].abs_diff(places[v as usize]) as usize;
        apart.min(places.len() - apart)
    };
    let cost: usize = adjacency.edges().map(|[u, v]| adjacency.degree(u).min(adjacency.degree(v)) + 1).sum();
    let (mut graph, ends) = (Swappable::of(adjacency), adjacency.targets());
    for _ in 0..(WORK / cost.max(1)).clamp(SWEEPS[0], SWEEPS[1]) {
        for &a in ends {
            context.check()?;
            // Half the new edges would close a triangle, which few among all pairs do.
            let (b, between) = (graph.any_neighbor(a, rng), graph.any_neighbor(a, rng));
            let d = if rng.random() { graph.any_neighbor(between, rng) } else { ends[rng.random_range(0..ends.len())] };
            let c = graph.any_neighbor(d, rng);
            let (old, new) = ([[a, b], [c, d]], [[a, d], [c, b]]);
            if length(new[0]) + length(new[1]) <= length(old[0]) + length(old[1])
                && new.iter().all(|&pair| graph.is_free(pair))
                && graph.exchange(old, new) < -1e-12
            {
                graph.exchange(new, old);
            }
        }
    }
    Adjacency::undirected(adjacency.node_count(), &Vec::from_iter(graph.edges), context)
}

/// A graph whose edges can be exchanged, and which knows what that does to its clustering.
struct Swappable {
    neighbors: Vec<Vec<Node>>,
    /// The smaller node first.
    edges: HashSet<[Node; 2]>,
    /// What a triangle adds to each node's clustering.
    worth: Vec<f64>,
}

impl Swappable {
    fn of(adjacency: &Adjacency) -> Self {
        Self {
            neighbors: adjacency.nodes().map(|node| adjacency.neighbors(node).to_vec()).collect(),
            edges: adjacency.edges().collect(),
            worth: adjacency.degrees().map(|degree| 2.0 / (degree * degree.saturating_sub(1)).max(1) as f64).collect(),
        }
    }

    fn any_neighbor(&self, node: Node, rng: &mut Rng) -> Node {
        *self.neighbors[node as usize].choose(rng).expect("an edge's end has a neighbour")
    }

    fn is_free(&self, [u, v]: [Node; 2]) -> bool {
        u != v && !self.edges.contains(&[u.min(v), u.max(v)])
    }

    /// What the triangles on a pair add to the nodes' summed clustering.
    fn closed_by(&self, [u, v]: [Node; 2]) -> f64 {
        let [few, many] =
            if self.neighbors[u as usize].len() < self.neighbors[v as usize].len() { [u, v] } else { [v, u] };
        let shared = self.neighbors[few as usize].iter().filter(|&&w| w != many && !self.is_free([w, many]));
        shared.map(|&w| [u, v, w].iter().map(|&node| self.worth[node as usize]).sum::<f64>()).sum()
    }

    /// Replaces two edges by two others, and returns the gain in summed clustering.
    fn exchange(&mut self, old: [[Node; 2]; 2], new: [[Node; 2]; 2]) -> f64 {
        let mut gain = 0.0;
        for [u, v] in old {
            self.edges.remove(&[u.min(v), u.max(v)]);
            for [node, other] in [[u, v], [v, u]] {
                let list = &mut self.neighbors[node as usize];
                list.swap_remove(list.iter().position(|&listed| listed == other).expect("the edge is there"));
            }
            gain -= self.closed_by([u, v]);
        }
        for [u, v] in new {
            gain += self.closed_by([u, v]);
            self.edges.insert([u.min(v), u.max(v)]);
            self.neighbors[u as usize].push(v);
            self.neighbors[v as usize].push(u);
        }
        gain
    }
}

/// Nodes round a ring, with these many edges to spare. In each round, every node that has one gives it to the next
/// such node beyond its last partner. The few edges that find no place are left out.
fn ring(mut spare: Vec<usize>, context: &Context) -> Result<Adjacency> {
    let nodes = spare.len();
    // Places count on past the ring's end. A full node points further on, and the pointers shorten with use.
    let mut onward: Vec<usize> = (0..=2 * nodes).collect();
    let mut givers: Vec<[usize; 2]> = (0..nodes).map(|node| [node, node]).collect();
    let mut edges = Vec::new();
    while !givers.is_empty() {
        context.check()?;
        givers.retain_mut(|[node, last]| {
            let mut place = *last + 1;
            while onward[place] != place {
                onward[place] = onward[onward[place]];
                place = onward[place];
            }
            if spare[*node] == 0 || place > *node + nodes / 2 {
                return false;
            }
            *last = place;
            edges.push([*node as Node, (place % nodes) as Node]);
            for end in [*node, place % nodes] {
                spare[end] -= 1;
                if spare[end] == 0 {
                    (onward[end], onward[end + nodes]) = (end + 1, end + nodes + 1);
                }
            }
            true
        });
    }
    Adjacency::undirected(nodes, &edges, context)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::stream;
    use crate::generate::Spec;

    #[test]
    fn equal_degrees_make_a_ring_lattice() {
        let context = Context::default();
        let pairs: Vec<_> = (0..30).flat_map(|u| (1..=3).map(move |step| [u, (u + step) % 30])).collect();
        let expected = Adjacency::undirected(30, &pairs, &context).unwrap();
        assert_eq!(ring(vec![6; 30], &context).unwrap(), expected);
        let clustering = lattice_clustering(&expected, &mut stream(1, 0), &context).unwrap();
        assert!((clustering - 0.6).abs() < 1e-12, "{clustering}");
    }

    #[test]
    fn latticising_keeps_the_degrees_and_raises_the_clustering_around_hubs() {
        let context = Context::default();
        let spec = Spec::new("holme-kim").with("nodes", 100.0).with("links", 3.0).with("p", 0.8);
        let graph = spec.sample(1, &context).unwrap();
        let lattice = latticised(graph.adjacency(), &mut stream(1, 0), &context).unwrap();
        let clustering = |adjacency| triangles::count(adjacency, &context).unwrap().mean_clustering();
        assert!(lattice.degrees().eq(graph.adjacency().degrees()));
        assert!(clustering(&lattice) > clustering(graph.adjacency()) + 0.1);
    }
}
