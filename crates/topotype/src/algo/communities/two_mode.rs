//! Communities of a two-mode network, by Barber's (2007) modularity and its weighted form (Beckett 2016).
//!
//! The null model puts edges only between the modes, so a community is expected to hold the product of its two modes'
//! shares of the weight. The search is the Louvain method, with a volume for each mode. Directed modularity
//! has the same form, with the weight that leaves a community and the weight that reaches it as the two volumes.

use rand::seq::IndexedRandom;

use super::moves::{SPARE_VISITS, VISITS_BETWEEN_CHECKS, VISITS_PER_NODE, visiting_order};
use super::partition::Partition;
use super::search::{Hierarchical, search};
use crate::base::random::{Rng, stream};
use crate::graph::{Adjacency, Node};
use crate::{Context, Graph, Result};

/// A move must gain this share of its node's weight, so that rounding, and so the weights' unit, decides nothing.
const LEAST_GAIN: f64 = 1e-10;
/// Runs differ most on small networks, where they are cheap. They go on until they have covered this many edges.
const EDGES_IN_ALL_RUNS: usize = 20_000;
const MOST_RUNS: usize = 20;

/// The most modular partition of up to 20 runs; of one alone above 10,000 edges. Each pass over the nodes takes O(m).
///
/// Every edge must run between the `sides`. Any `strengths` are positive, one for each entry of the adjacency.
///
/// ```
/// # use topotype::{Context, Graph, algo::communities};
/// # let context = Context::default();
/// let graph = Graph::from_edges(4, &[[0, 2], [1, 3]], false, &context)?;
/// let found = communities::barber(graph.adjacency(), &[false, false, true, true], None, 1, &context)?;
/// assert_eq!((found.of_node, found.modularity), (vec![0, 1, 0, 1], 0.5));
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn barber(
    adjacency: &Adjacency,
    sides: &[bool],
    strengths: Option<&[f64]>,
    seed: u64,
    context: &Context,
) -> Result<Partition> {
    let network = Level::of(adjacency, sides, strengths);
    let run = |run: usize| {
        let rng = &mut stream(seed, run as u64);
        // From single nodes, every run joins the heaviest edges first. So every other one starts elsewhere.
        let start =
            if run.is_multiple_of(2) { adjacency.nodes().collect() } else { scattered(adjacency, 2 + run / 2, rng) };
        search(&network, start, None, rng, context)
    };
    let runs = (EDGES_IN_ALL_RUNS / adjacency.edge_count().max(1)).clamp(1, MOST_RUNS);
    let found = context.map(0..runs, run)?.into_iter();
    let better = |best: Partition, next: Partition| if next.modularity > best.modularity { next } else { best };
    Ok(found.reduce(better).expect("there is at least one run"))
}

/// One run on the strengths of a graph's arcs, for Leicht and Newman's (2008) modularity. `None` without arcs or weights.
pub(super) fn directed_louvain(graph: &Graph, rng: &mut Rng, context: &Context) -> Result<Option<Partition>> {
    let (Some(arcs), Some(weights), adjacency) = (graph.arcs(), graph.arc_weights(), graph.adjacency()) else {
        return Ok(None);
    };
    let strengths = weights.iter().map(|&weight| graph.weight_kind().strength(weight));
    let largest = strengths.clone().fold(0.0, f64::max);
    let total: f64 = strengths.clone().map(|strength| strength / largest).sum();
    let mut links: Vec<_> = adjacency.targets().iter().map(|&node| (node, 0.0)).collect();
    let mut volumes = vec![[0.0; 2]; graph.node_count()];
    for ([u, v], strength) in arcs.outward.entries().zip(strengths) {
        for (way, (from, to)) in [(u, v), (v, u)].into_iter().enumerate() {
            let entry = adjacency.span(from).start + adjacency.neighbors(from).partition_point(|&other| other < to);
            links[entry].1 += strength / largest / total;
            volumes[from as usize][way] += strength / largest / total;
        }
    }
    let offsets = adjacency.nodes().map(|node| adjacency.span(node).start).chain([links.len()]).collect();
    search(&Level { offsets, links, volumes }, adjacency.nodes().collect(), None, rng, context).map(Some)
}

/// The nodes dealt at random into at most `count` communities, each numbered as some node with edges is.
/// Isolated nodes stay alone.
fn scattered(adjacency: &Adjacency, count: usize, rng: &mut Rng) -> Vec<u32> {
    let numbers: Vec<Node> = (0..count).filter_map(|_| adjacency.targets().choose(rng).copied()).collect();
    let community = |node| numbers.choose(rng).copied().filter(|_| adjacency.degree(node) > 0).unwrap_or(node);
    adjacency.nodes().map(community).collect()
}

/// The network, or one node for each community of the level below. Weights are shares of the network's whole weight.
pub struct Level {
    offsets: Vec<usize>,
    links: Vec<(Node, f64)>,
    /// The weight of the edges at each node's members of the first mode, and of the second.
    volumes: Vec<[f64; 2]>,
}

impl Level {
    pub fn of(adjacency: &Adjacency, sides: &[bool], strengths: Option<&[f64]>) -> Self {
        // Shares of the largest cannot overflow when they are summed.
        let largest = strengths.map_or(1.0, |strengths| strengths.iter().copied().fold(0.0, f64::max));
        let weight = |entry: usize| strengths.map_or(1.0, |strengths| strengths[entry] / largest);
        let total = (0..adjacency.entry_count()).map(weight).sum::<f64>() / 2.0;
        let links: Vec<_> =
            (0..).zip(adjacency.targets()).map(|(entry, &node)| (node, weight(entry) / total)).collect();
        let volume = |node: Node| {
            let volume = links[adjacency.span(node)].iter().map(|link| link.1).sum();
            if sides[node as usize] { [0.0, volume] } else { [volume, 0.0] }
        };
        let offsets = adjacency.nodes().map(|node| adjacency.span(node).start).chain([links.len()]).collect();
        Self { offsets, volumes: adjacency.nodes().map(volume).collect(), links }
    }

    fn links(&self, node: usize) -> &[(Node, f64)] {
        &self.links[self.offsets[node]..self.offsets[node + 1]]
    }

    fn volumes_of(&self, of_node: &[u32], count: usize) -> Vec<[f64; 2]> {
        let mut volumes = vec![[0.0; 2]; count];
        for (&community, [first, second]) in of_node.iter().zip(&self.volumes) {
            volumes[community as usize][0] += first;
            volumes[community as usize][1] += second;
        }
        volumes
    }
}

impl Hierarchical for Level {
    fn node_count(&self) -> usize {
        self.volumes.len()
    }

    fn link_count(&self) -> usize {
        self.links.len()
    }

    fn neighbors(&self, node: usize) -> impl Iterator<Item = (usize, f64)> {
        self.links(node).iter().map(|&(other, weight)| (other as usize, weight))
    }

    fn scores(&self, of_node: &[u32], count: usize, cut: f64) -> [f64; 2] {
        let volumes = self.volumes_of(of_node, count);
        let whole: f64 = volumes.iter().map(|[first, _]| first).sum();
        let expected: f64 = volumes.iter().map(|[first, second]| first * second).sum();
        [whole - cut - expected, volumes.iter().map(|[first, second]| first.midpoint(*second).powi(2)).sum()]
    }

    fn move_nodes(&self, of_node: &mut [u32], rng: &mut Rng, context: &Context) -> Result<()> {
        let nodes = of_node.len();
        let (mut volumes, mut weights) = (self.volumes_of(of_node, nodes), vec![0.0; nodes]);
        let (mut queue, mut queued) = (visiting_order(nodes, rng), vec![true; nodes]);
        for visit in 0..VISITS_PER_NODE * nodes + SPARE_VISITS {
            context.check_now_and_then(visit, VISITS_BETWEEN_CHECKS)?;
            let Some(node) = queue.get(visit).map(|&node| node as usize) else { break };
            let (links, [first, second], own) = (self.links(node), self.volumes[node], of_node[node] as usize);
            for &(other, weight) in links {
                weights[of_node[other as usize] as usize] += weight;
            }
            volumes[own] = [volumes[own][0] - first, volumes[own][1] - second];
            let gain = |weight: f64, volume: [f64; 2]| weight - first * volume[1] - second * volume[0];
            let margin = LEAST_GAIN * (first + second);
            let (mut best, mut needed) = (own, gain(weights[own], volumes[own]) + margin);
            // A community that is met again has lost its weight by then, and cannot win.
            for &(other, _) in links {
                let community = of_node[other as usize] as usize;
                let gained = gain(std::mem::take(&mut weights[community]), volumes[community]);
                if gained > needed {
                    (best, needed) = (community, gained + margin);
                }
            }
            volumes[best] = [volumes[best][0] + first, volumes[best][1] + second];
            (of_node[node], queued[node]) = (best as u32, false);
            if best != own {
                for &(other, _) in links {
                    if !queued[other as usize] && of_node[other as usize] as usize != best {
                        queued[other as usize] = true;
                        queue.push(other);
                    }
                }
            }
        }
        Ok(())
    }

    fn merged(&self, of_node: &[u32], count: usize) -> Self {
        // Each community's members form a linked list.
        let (mut first, mut next) = (vec![Node::MAX; count], vec![Node::MAX; of_node.len()]);
        for (node, &community) in of_node.iter().enumerate().rev() {
            next[node] = std::mem::replace(&mut first[community as usize], node as Node);
        }
        let (mut offsets, mut links, mut place) = (vec![0], Vec::<(Node, f64)>::new(), vec![usize::MAX; count]);
        for (community, mut member) in (0..).zip(first) {
            let start = links.len();
            while member != Node::MAX {
                for &(node, weight) in self.links(member as usize) {
                    let other = of_node[node as usize];
                    if (start..links.len()).contains(&place[other as usize]) {
                        links[place[other as usize]].1 += weight;
                    } else if other != community {
                        place[other as usize] = links.len();
                        links.push((other, weight));
                    }
                }
                member = next[member as usize];
            }
            offsets.push(links.len());
        }
        Self { offsets, links, volumes: self.volumes_of(of_node, count) }
    }
}
