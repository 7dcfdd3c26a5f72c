//! The statistics that a swap changes only around its four nodes, kept up to date: mixing, triangles, squares and
//! communities.

use super::ends::{Ends, NOWHERE};
use super::global::Place;
use super::goal::{Statistic, deviation};
use super::load::Traffic;
use super::plan::Plan;
use crate::algo::communities::louvain_from;
use crate::base::random::Rng;
use crate::base::stats::{mean, ratio, std};
use crate::generate::draw::Pair;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// Means over the nodes or the edges.
#[derive(Clone, Copy, Default)]
pub struct Means {
    /// The correlations of two ends' degrees, of their logarithms and of their inverses.
    mixing: [f64; 3],
    /// A node's neighbours' mean degree, and its square.
    neighbor_degree: [f64; 2],
    /// Of the walkers that one step brings to a node, if one starts from each: the root, and the power 3/2.
    inflow: [f64; 2],
    clustering: [f64; 2],
    /// Clustering times the standardised logarithm of the degree.
    clustering_by_degree: f64,
    transitivity: f64,
    open_nodes: f64,
    open_edges: f64,
    /// The share of an edge's ends' neighbours that they have in common (Dice's coefficient), and its square.
    overlap: [f64; 2],
    squares: f64,
    modularity: f64,
    planned_modularity: f64,
    /// A node's edges to other communities, and their square.
    outside: [f64; 2],
    /// Its guessed load, and the square.
    load: [f64; 2],
}

type Row = Statistic<Means>;

pub const STATISTICS: [Row; 18] = [
    Row::new("assortativity", 0, [0.02, 0.005], |m| m.mixing[0]),
    Row::new("log_assortativity", 1, [0.01, 0.01], |m| m.mixing[1]).size_free(),
    Row::new("inverse_assortativity", 2, [0.01, 0.01], |m| m.mixing[2]).size_free(),
    Row::new("neighbor_degree", 3, [0.01, 0.0], |m| m.neighbor_degree[0]),
    Row::new("neighbor_degree_spread", 2, [0.015, 0.003], |m| {
        deviation(m.neighbor_degree[0], m.neighbor_degree[1]) / m.neighbor_degree[0]
    }),
    Row::new("inflow_root", 1, [0.0, 0.001], |m| m.inflow[0]).size_free(),
    Row::new("inflow_spread", 2, [0.004, 0.001], |m| m.inflow[1]),
    Row::new("clustering", 0, [0.015, 0.0005], |m| m.clustering[0]).size_free().of_triangles(),
    Row::new("clustering_spread", 2, [0.02, 0.002], |m| deviation(m.clustering[0], m.clustering[1]))
        .size_free()
        .of_triangles(),
    Row::new("clustering_by_degree", 1, [0.0, 0.02], |m| {
        m.clustering_by_degree / deviation(m.clustering[0], m.clustering[1]).max(1e-3)
    })
    .of_triangles(),
    Row::new("transitivity", 0, [0.015, 0.0002], |m| m.transitivity).of_triangles(),
    Row::new("nodes_in_triangles", 1, [0.01, 0.002], |m| 1.0 - m.open_nodes).size_free().of_triangles(),
    Row::new("edges_in_triangles", 2, [0.01, 0.002], |m| 1.0 - m.open_edges).size_free().of_triangles(),
    Row::new("overlap", 3, [0.02, 0.0002], |m| m.overlap[0]).of_triangles(),
    Row::new("overlap_spread", 2, [0.02, 0.001], |m| deviation(m.overlap[0], m.overlap[1])).of_triangles(),
    Row::new("squares", 1, [0.03, 0.002], |m| m.squares),
    Row::new("modularity", 0, [0.0, 0.005], |m| m.modularity),
    // How many edges to other communities the end of such an edge has. It is high where a few hubs connect them.
    Row::new("connector_degree", 2, [0.03, 0.0], |m| ratio(m.outside[1], m.outside[0])),
];

/// A plan should be this much more modular than what a search finds, since a search falls a little short of the best.
const PLAN_LEAD: f64 = 0.005;
/// What stands in for the [broad](super::broad) statistics in a large network.
pub const OF_PLAN: [Row; 1] = [Row::new("modularity", 0, [0.0, 0.005], |m| m.planned_modularity - PLAN_LEAD)];
pub const OF_LOADS: [Row; 1] =
    [Row::new("load_spread", 2, [0.015, 0.005], |m| ratio(deviation(m.load[0], m.load[1]), m.load[0]))];

/// What swaps change of one node.
#[derive(Clone, Copy, Default)]
struct Counts {
    triangles: i64,
    neighbors_degrees: i64,
    inflow: f64,
    outside: f64,
    load: f64,
}

/// What they leave alone.
#[derive(Clone, Copy)]
struct Fixed {
    /// Its degree, the logarithm and the inverse, each standardised over the ends of edges.
    scores: [f64; 3],
    /// The logarithm, standardised over the nodes.
    log_score: f64,
    per_neighbor: f64,
    per_pair: f64,
}

/// A state that a ledger can go back to.
#[derive(Clone, Copy)]
pub struct Mark {
    means: Means,
    swaps: usize,
    changes: usize,
}

/// A graph with its local statistics, and a record of the latest swaps.
#[derive(Clone)]
pub struct Ledger<'a> {
    pub ends: Ends<'a>,
    pub means: Means,
    /// About how many steps of a nanosecond or two it has taken.
    pub work: usize,
    counts: Vec<Counts>,
    fixed: Vec<Fixed>,
    communities: Vec<u32>,
    pub plan: Option<Plan>,
    traffic: Option<Traffic>,
    /// What one node, one edge and one triangle's corner weigh in a mean.
    per_node: f64,
    per_edge: f64,
    per_corner: f64,
    /// The swaps that would undo those made, and the counts that those replaced.
    swaps: Vec<[usize; 2]>,
    changes: Vec<(Node, Counts)>,
}

impl<'a> Ledger<'a> {
    /// For a connected graph. Its modularity is unknown until [`find_communities`](Self::find_communities).
    pub fn new(adjacency: &'a Adjacency, context: &Context) -> Result<Self> {
        let (nodes, fixed) = (adjacency.node_count(), fixed(adjacency));
        let mut ledger = Self {
            ends: Ends::new(adjacency),
            means: Means { open_nodes: 1.0, ..Means::default() },
            work: 0,
            counts: vec![Counts::default(); nodes],
            per_node: 1.0 / nodes as f64,
            per_edge: 1.0 / adjacency.edge_count() as f64,
            per_corner: ratio(1.0, fixed.iter().map(|node| ratio(1.0, node.per_pair)).sum()),
            fixed,
            communities: vec![0; nodes],
            plan: None,
            traffic: None,
            swaps: Vec::new(),
            changes: Vec::new(),
        };
        // The edges are taken out, and then counted as they are put back.
        let firsts: Vec<_> = (0..ledger.ends.count()).filter(|&end| end < ledger.ends.mate(end)).collect();
        firsts.iter().for_each(|&end| ledger.ends.part(end));
        for end in firsts {
            context.check()?;
            ledger.pair([end, ledger.ends.mate(end)]);
            ledger.keep();
        }
        Ok(ledger)
    }

    /// Finds the communities afresh. Until the next time, the modularity is that of these.
    pub fn find_communities(&mut self, rng: &mut Rng, context: &Context) -> Result<()> {
        let adjacency = self.ends.adjacency(context)?;
        let partition = louvain_from(&adjacency, rng, context)?;
        if let Some(plan) = &mut self.plan {
            self.means.planned_modularity = plan.follow(&adjacency, &partition, rng);
        }
        (self.means.modularity, self.communities) = (partition.modularity, partition.of_node);
        self.means.outside = [0.0; 2];
        for ((node, counts), own) in adjacency.nodes().zip(&mut self.counts).zip(&self.communities) {
            let others = adjacency.neighbors(node).iter().filter(|&&other| self.communities[other as usize] != *own);
            counts.outside = others.count() as f64;
            count_powers(&mut self.means.outside, counts.outside, self.per_node);
        }
        Ok(())
    }

    /// Takes the nodes' measured loads. Until the next time, what swaps do to them is guessed from their `places`.
    pub fn set_loads(&mut self, loads: &[f64], places: &[Place]) {
        (self.traffic, self.means.load) = (Some(Traffic::new(&self.ends, loads, places)), [0.0; 2]);
        for (counts, &load) in self.counts.iter_mut().zip(loads) {
            counts.load = load;
            count_powers(&mut self.means.load, load, self.per_node);
        }
    }

    /// Pairs two ends with each other, and their mates too. Neither new edge may be a loop or a repeat.
    #[inline(always)]
    pub fn swap(&mut self, ends: [usize; 2]) {
        let mates = ends.map(|end| self.ends.mate(end));
        for end in ends {
            let edge = self.ends.edge(end);
            self.ends.part(end);
            self.count(edge, -1);
        }
        for pair in [ends, mates] {
            self.pair(pair);
        }
        self.swaps.push([ends[0], mates[0]]);
    }

    pub fn mark(&self) -> Mark {
        Mark { means: self.means, swaps: self.swaps.len(), changes: self.changes.len() }
    }

    /// Undoes the swaps since a mark.
    pub fn go_back(&mut self, mark: Mark) {
        for ends in self.swaps.drain(mark.swaps..).rev() {
            let mates = ends.map(|end| self.ends.mate(end));
            ends.into_iter().for_each(|end| self.ends.part(end));
            [ends, mates].into_iter().for_each(|pair| self.ends.pair(pair));
        }
        self.changes.drain(mark.changes..).rev().for_each(|(node, counts)| self.counts[node as usize] = counts);
        self.means = mark.means;
    }

    /// Makes the swaps so far final.
    pub fn keep(&mut self) {
        self.swaps.clear();
        self.changes.clear();
    }

    #[inline(always)]
    fn pair(&mut self, ends: [usize; 2]) {
        self.count(ends.map(|end| self.ends.owner(end)), 1);
        self.ends.pair(ends);
    }

    /// Counts in (1) or out (-1) all that an edge makes. The edge itself must be absent.
    #[inline(always)]
    fn count(&mut self, edge: Pair, sign: i64) {
        let ([small, large], share) = (self.ends.ordered(edge), sign as f64 * self.per_edge);
        let (mut triangles, mut squares) = (0, 0);
        for end in self.ends.of(small) {
            let [_, third] = self.ends.edge(end);
            if third == NOWHERE {
                continue;
            }
            let (with_large, steps) = self.ends.shared([third, large]);
            (squares, self.work) = (squares + u64::from(with_large), self.work + steps);
            if self.ends.has(large, third) {
                let (with_small, steps) = self.ends.shared([third, small]);
                for (side, shared) in [(large, with_large), (small, with_small)] {
                    self.count_overlap([third, side], shared, -share);
                    self.count_overlap([third, side], shared + 1, share);
                }
                self.change(third, sign);
                (triangles, self.work) = (triangles + 1, self.work + 20 + steps);
            }
        }
        self.count_overlap(edge, triangles, share);
        let traffic = self.traffic.as_ref().map_or(0.0, |traffic| traffic.along(edge));
        for [node, other] in [[small, large], [large, small]] {
            self.change(node, sign * i64::from(triangles));
            self.change_neighbor(node, other, sign, traffic);
        }
        let [u, v] = edge.map(|node| node as usize);
        for score in 0..3 {
            self.means.mixing[score] += share * self.fixed[u].scores[score] * self.fixed[v].scores[score];
        }
        self.means.squares += share * squares as f64;
        self.means.modularity += share * f64::from(self.communities[u] == self.communities[v]);
        if let Some(Plan { of_node, .. }) = &self.plan {
            self.means.planned_modularity += share * f64::from(of_node[u] == of_node[v]);
        }
        self.work += 40;
    }

    #[inline(always)]
    fn count_overlap(&mut self, [u, v]: Pair, shared: u32, share: f64) {
        let overlap = f64::from(2 * shared) / (self.ends.degree(u) + self.ends.degree(v)) as f64;
        self.means.open_edges += share * f64::from(shared == 0);
        count_powers(&mut self.means.overlap, overlap, share);
    }

    /// Adds to a node's triangles.
    #[inline(always)]
    fn change(&mut self, node: Node, triangles: i64) {
        let (counts, fixed, means) = (&mut self.counts[node as usize], &self.fixed[node as usize], &mut self.means);
        self.changes.push((node, *counts));
        for (triangles, share) in [(counts.triangles, -self.per_node), (counts.triangles + triangles, self.per_node)] {
            let clustering = triangles as f64 * fixed.per_pair;
            count_powers(&mut means.clustering, clustering, share);
            means.clustering_by_degree += share * clustering * fixed.log_score;
            means.open_nodes += share * f64::from(triangles == 0);
        }
        means.transitivity += triangles as f64 * self.per_corner;
        counts.triangles += triangles;
    }

    /// Counts a neighbour and its `traffic` in or out, after a [`change`](Self::change) has recorded the node.
    #[inline(always)]
    fn change_neighbor(&mut self, node: Node, other: Node, sign: i64, traffic: f64) {
        let (old, means) = (self.counts[node as usize], &mut self.means);
        let neighbors_degrees = old.neighbors_degrees + sign * self.ends.degree(other) as i64;
        let is_outside = self.communities[node as usize] != self.communities[other as usize];
        let new = Counts {
            neighbors_degrees,
            inflow: old.inflow + sign as f64 * self.fixed[other as usize].per_neighbor,
            outside: old.outside + sign as f64 * f64::from(is_outside),
            // No path runs through a leaf.
            load: old.load + sign as f64 * traffic * f64::from(self.ends.degree(node) > 1),
            ..old
        };
        for (counts, share) in [(old, -self.per_node), (new, self.per_node)] {
            let degree = counts.neighbors_degrees as f64 * self.fixed[node as usize].per_neighbor;
            count_powers(&mut means.neighbor_degree, degree, share);
            count_powers(&mut means.outside, counts.outside, share);
            count_powers(&mut means.load, counts.load.max(0.0), share);
            let root = counts.inflow.max(0.0).sqrt();
            means.inflow[0] += share * root;
            means.inflow[1] += share * root * counts.inflow;
        }
        self.counts[node as usize] = new;
    }
}

/// Adds a share of a value to its mean, and of its square to that one's.
#[inline(always)]
fn count_powers(means: &mut [f64; 2], value: f64, share: f64) {
    means[0] += share * value;
    means[1] += share * value * value;
}

fn fixed(adjacency: &Adjacency) -> Vec<Fixed> {
    let forms: [fn(f64) -> f64; 3] = [|degree| degree, f64::ln, f64::recip];
    let scale = |form: fn(f64) -> f64, nodes: &[Node]| {
        let values: Vec<_> = nodes.iter().map(|&node| form(adjacency.degree(node) as f64)).collect();
        let (centre, spread) = (mean(&values), std(&values));
        move |degree: f64| ratio(form(degree) - centre, spread)
    };
    let over_ends = forms.map(|form| scale(form, adjacency.targets()));
    let over_nodes = scale(f64::ln, &Vec::from_iter(adjacency.nodes()));
    let of_degree = |degree: f64| Fixed {
        scores: over_ends.map(|score| score(degree)),
        log_score: over_nodes(degree),
        per_neighbor: degree.recip(),
        per_pair: ratio(2.0, degree * (degree - 1.0)),
    };
    adjacency.degrees().map(|degree| of_degree(degree as f64)).collect()
}
