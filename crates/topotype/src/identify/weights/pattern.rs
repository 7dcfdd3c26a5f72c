//! What all the weights of a dense network show, against the same weights shuffled among all pairs.
//!
//! The strongest edges alone mislead in two ways. Any unevenness of strengths makes them look like a core, and a small
//! map's fall into clumps that look like communities. The weak weights settle both. Strengths either come in two tiers
//! (a core) or taper (hubs). Once they are allowed for, nodes are either alike in blocks (communities), or the more
//! alike the more strongly they are joined (space).

use rand::seq::SliceRandom;
use schemars::JsonSchema;
use serde::Serialize;

use super::ranks::Ranks;
use crate::algo::communities::{Partition, louvain};
use crate::base::random::{derive, stream};
use crate::base::stats::{mean, ratio, std, variation};
use crate::graph::{Adjacency, Node, places};
use crate::identify::evidence::membership_stability;
use crate::identify::{Contrast, Place, numbers_by_size};
use crate::{Context, Graph, Result};

/// The weights are shuffled until that has covered this many pairs, within these bounds.
const PAIRS: usize = 2_000_000;
const SHUFFLES: [usize; 2] = [4, 32];
const SEARCHES: u64 = 3;
/// Nodes that differ by less than this are alike, and leave no room for a gradient.
const LEAST_DIFFERENCE: f64 = 0.05;

/// The pattern in a dense network's weights. A node's profile is its weights' ranks, less what strengths explain.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Pattern {
    /// The squared coefficient of variation of the strengths.
    pub strength_cv2: Contrast,
    /// The largest strength over that of the node ranked √n.
    pub hub_lead: f64,
    /// The share of the variance of the log strengths that their best split into two tiers explains.
    pub tiers: f64,
    /// How many nodes the upper tier has.
    pub core_nodes: usize,
    /// The mean weight within the upper tier, over that between the tiers.
    pub core_cohesion: f64,
    /// The share of the ranks' variance that strengths leave to the profiles.
    pub beyond_strengths: f64,
    /// The mean correlation of a node's profile with that of its strongest partner.
    pub likeness: Contrast,
    /// The same with all the others in its community.
    pub community_likeness: f64,
    /// How many communities the profiles fall into.
    pub communities: usize,
    /// The nodes that have edges, which the lists below are about.
    #[serde(skip)]
    nodes: Vec<Node>,
    #[serde(skip)]
    partition: Partition,
    #[serde(skip)]
    membership_stability: Vec<f64>,
    #[serde(skip)]
    in_core: Vec<bool>,
}

/// What is known of a pair.
#[derive(Clone, Copy)]
struct Pair {
    /// Its weight, or 0 if that is negative.
    weight: f64,
    /// The log odds of its weight's rank, in which strengths that multiply the weights nearly add.
    score: f64,
}

impl Pattern {
    /// From an undirected graph of at least three joined nodes, and its edges' finite strengths. It takes O(n²).
    pub(super) fn of(graph: &Graph, weights: &[f64], seed: u64, context: &Context) -> Result<Self> {
        let adjacency = graph.adjacency();
        let nodes: Vec<Node> = adjacency.nodes().filter(|&node| adjacency.degree(node) > 0).collect();
        let (size, place) = (nodes.len(), places(&nodes, graph.node_count()));
        let mut all = vec![0.0; size * (size - 1) / 2];
        for (ends, &weight) in graph.edges().zip(weights) {
            let [u, v] = ends.map(|end| place[end as usize] as usize);
            all[v * (v - 1) / 2 + u] = weight;
        }
        let pair = |(weight, share): (&f64, f64)| Pair { weight: weight.max(0.0), score: (share / (1.0 - share)).ln() };
        let pairs: Vec<Pair> = all.iter().zip(Ranks::of(&all).shares).map(pair).collect();

        let shuffles = (PAIRS / pairs.len()).clamp(SHUFFLES[0], SHUFFLES[1]);
        let shuffled = context.map(0..shuffles as u64, |shuffle| {
            let mut pairs = pairs.clone();
            pairs.shuffle(&mut stream(derive(seed, 0), shuffle));
            Ok((cv2(&node_sums(size, &pairs, |pair| pair.weight)), Profiles::of(size, &pairs).likeness()))
        })?;
        let (null_cv2, null_likeness) = shuffled.into_iter().unzip();
        let (strengths, profiles) = (node_sums(size, &pairs, |pair| pair.weight), Profiles::of(size, &pairs));
        let close = profiles.close_pairs(context)?;
        let mut searches = context.map(0..SEARCHES, |search| louvain(&close, derive(seed, 1 + search), context))?;
        searches.sort_by(|a, b| b.modularity.total_cmp(&a.modularity));

        let mut ranked = strengths.clone();
        ranked.sort_by(|a, b| b.total_cmp(a));
        let (tiers, core_nodes) = two_tiers(&ranked);
        let in_core: Vec<bool> = strengths.iter().map(|&strength| strength > ranked[core_nodes]).collect();
        let scores: Vec<f64> = pairs.iter().map(|pair| pair.score).collect();
        Ok(Self {
            strength_cv2: Contrast::new(&[cv2(&strengths)], null_cv2, Vec::new(), pairs.len()),
            hub_lead: ratio(ranked[0], ranked[size.isqrt()]),
            tiers,
            core_nodes,
            core_cohesion: cohesion(&pairs, &in_core),
            beyond_strengths: ratio(profiles.spread, std(&scores)).powi(2),
            likeness: Contrast::new(&[profiles.likeness()], null_likeness, Vec::new(), pairs.len()),
            community_likeness: profiles.likeness_within(&searches[0]),
            communities: searches[0].sizes().into_iter().filter(|&size| size > 1).count(),
            nodes,
            membership_stability: membership_stability(&searches[0], &searches[1..]),
            partition: searches.swap_remove(0),
            in_core,
        })
    }

    /// How many nodes the lower tier has.
    pub fn periphery_nodes(&self) -> usize {
        self.nodes.len() - self.core_nodes
    }

    /// The place of each of the graph's `nodes` in the communities and any core that the weights show.
    pub(in crate::identify) fn places(&self, nodes: usize, has_core: bool) -> Vec<Place> {
        let (numbers, mut places) = (numbers_by_size(&self.partition), vec![Place::default(); nodes]);
        for (member, &node) in self.nodes.iter().enumerate() {
            places[node as usize] = Place {
                community: Some(numbers[self.partition.of_node[member] as usize]),
                membership_stability: self.membership_stability[member],
                core: has_core && self.in_core[member],
            };
        }
        places
    }

    /// How far the strongest partner's likeness goes from the community's towards 1: about 0 in blocks, more in space.
    pub fn gradient(&self) -> f64 {
        (self.likeness.observed - self.community_likeness) / (1.0 - self.community_likeness).max(LEAST_DIFFERENCE)
    }
}

/// The ends of the pairs of so many nodes, in the order in which they are stored.
fn ends(size: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..size).flat_map(|v| (0..v).map(move |u| [u, v]))
}

fn node_sums(size: usize, pairs: &[Pair], value: impl Fn(&Pair) -> f64) -> Vec<f64> {
    let mut sums = vec![0.0; size];
    for ([u, v], pair) in ends(size).zip(pairs) {
        sums[u] += value(pair);
        sums[v] += value(pair);
    }
    sums
}

fn cv2(values: &[f64]) -> f64 {
    variation(values).powi(2)
}

/// The most variance that a split of the descending strengths' logarithms explains, and how many lie above it.
fn two_tiers(ranked: &[f64]) -> (f64, usize) {
    let logs: Vec<f64> = ranked.iter().take_while(|&&strength| strength > 0.0).map(|strength| strength.ln()).collect();
    let (middle, variance, mut sum, mut best) = (mean(&logs), std(&logs).powi(2), 0.0, (0.0, 0));
    for above in 1..logs.len() {
        sum += logs[above - 1] - middle;
        let explained = ratio(sum * sum / (above * (logs.len() - above)) as f64, variance);
        if explained > best.0 {
            best = (explained, above);
        }
    }
    best
}

/// The mean weight within the core, over that between it and the rest.
fn cohesion(pairs: &[Pair], in_core: &[bool]) -> f64 {
    let (mut sums, mut counts) = ([0.0; 3], [0.0; 3]);
    for ([u, v], pair) in ends(in_core.len()).zip(pairs) {
        let members = usize::from(in_core[u]) + usize::from(in_core[v]);
        sums[members] += pair.weight;
        counts[members] += 1.0;
    }
    ratio(ratio(sums[2], counts[2]), ratio(sums[1], counts[1]).max(f64::EPSILON))
}

/// Each node's scores, less the best fit of a term for each end.
struct Profiles {
    size: usize,
    /// Row by row, with zeros on the diagonal.
    cells: Vec<f32>,
    /// One over each row's length.
    scales: Vec<f64>,
    /// The cells' standard deviation.
    spread: f64,
}

impl Profiles {
    fn of(size: usize, pairs: &[Pair]) -> Self {
        let sums = node_sums(size, pairs, |pair| pair.score);
        let shared = sums.iter().sum::<f64>() / (2 * (size - 1)) as f64;
        let terms: Vec<f64> = sums.iter().map(|sum| (sum - shared) / (size - 2) as f64).collect();
        let mut cells = vec![0.0; size * size];
        for ([u, v], pair) in ends(size).zip(pairs) {
            let rest = (pair.score - terms[u] - terms[v]) as f32;
            (cells[u * size + v], cells[v * size + u]) = (rest, rest);
        }
        let squares: Vec<f64> = cells.chunks(size).map(|row| dot(row, row)).collect();
        let spread = (mean(&squares) / (size - 1) as f64).sqrt();
        Self { size, cells, scales: squares.iter().map(|square| ratio(1.0, square.sqrt())).collect(), spread }
    }

    fn row(&self, node: usize) -> &[f32] {
        &self.cells[node * self.size..][..self.size]
    }

    /// The mean correlation with the strongest partner. Their own pair meets the diagonal, and so plays no part in it.
    fn likeness(&self) -> f64 {
        let with_partner = |node: usize| {
            let row = self.row(node);
            let others = (0..self.size).filter(|&other| other != node);
            let partner = others.max_by(|&a, &b| row[a].total_cmp(&row[b])).unwrap_or(node);
            dot(row, self.row(partner)) * self.scales[node] * self.scales[partner]
        };
        (0..self.size).map(with_partner).sum::<f64>() / self.size as f64
    }

    /// The mean over nodes of their mean correlation with the others in their community.
    fn likeness_within(&self, partition: &Partition) -> f64 {
        // The square of a sum of unit rows holds every correlation among them, and a 1 for each row.
        let (mut sums, mut total) = (vec![vec![0.0; self.size]; partition.count], 0.0);
        for (node, &community) in partition.of_node.iter().enumerate() {
            let cells = sums[community as usize].iter_mut().zip(self.row(node));
            cells.for_each(|(sum, &cell)| *sum += cell * self.scales[node] as f32);
        }
        for (sum, members) in sums.iter().zip(partition.sizes()) {
            total += ratio(dot(sum, sum) - members as f64, members as f64 - 1.0);
        }
        total / self.size as f64
    }

    /// The pairs that lie a standard deviation above what their ends' strengths explain.
    fn close_pairs(&self, context: &Context) -> Result<Adjacency> {
        let close = ends(self.size).filter(|&[u, v]| f64::from(self.row(v)[u]) > self.spread);
        Adjacency::undirected(self.size, &Vec::from_iter(close.map(|pair| pair.map(|end| end as Node))), context)
    }
}

fn dot(first: &[f32], second: &[f32]) -> f64 {
    first.iter().zip(second).map(|(&a, &b)| f64::from(a * b)).sum()
}
