//! Giving a sample's edges the directions that a network had.
//!
//! The arcs start as layered as they can be. Each round then finds the trophic levels and reverses
//! a few arcs: some that descend if the sample is too incoherent, and some that climb if it is too coherent.

use rand::RngExt;
use rand::seq::SliceRandom;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::modes::sides_of;
use crate::algo::reciprocity::reciprocity;
use crate::algo::trophic::{Levels, levels};
use crate::base::random::{Rng, stream};
use crate::base::stats::ratio;
use crate::generate::draw::Pair;
use crate::graph::Adjacency;
use crate::{Context, Graph, Result, refuse};

// Set by hand, against `benches/lookalikes.py`.

/// The most rounds: as many as solve for this many edges in all, within these bounds.
const WORK: usize = 2_000_000;
const ROUNDS: [usize; 2] = [12, 120];
/// The incoherence, and the share of arcs from hubs, are met within this.
const TOLERANCE: f64 = 0.005;
/// A round reverses up to this share of the arcs for each unit of the gap, and fewer after one that did not help.
const LONGEST_STEP: f64 = 1.0;
/// An arc that climbs less than this may be reversed for the share from hubs.
const FLAT: f64 = 0.5;
/// How often each node may change sides to enlarge the cut.
const CUT_PASSES: usize = 8;

/// How a network's arcs run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ArcPattern {
    /// The share of arcs that are returned.
    pub reciprocity: f64,
    /// The trophic incoherence: 0 if every arc climbs one layer, and 1 if there are no layers.
    pub incoherence: f64,
    /// The share of one-way arcs that leave the end with more neighbours. A tie counts as half.
    pub from_hubs: f64,
}

impl ArcPattern {
    /// How many numbers it stores.
    pub(crate) const NUMBERS: usize = 3;

    /// That of a network, if it is directed.
    pub(crate) fn of(graph: &Graph, context: &Context) -> Result<Option<Self>> {
        let Some(arcs) = graph.arcs() else { return Ok(None) };
        let one_way: Vec<_> = graph.edges().filter(|&[u, v]| !arcs.outward.contains(v, u)).collect();
        let [reciprocity, incoherence, from_hubs] =
            [reciprocity(graph), levels(graph, context)?.incoherence, from_hubs(graph.adjacency(), &one_way)]
                .map(|share| (share.clamp(0.0, 1.0) * 1e6).round() / 1e6);
        Ok(Some(Self { reciprocity, incoherence, from_hubs }))
    }

    pub(super) fn check(&self) -> Result<()> {
        let shares =
            [("reciprocity", self.reciprocity), ("incoherence", self.incoherence), ("from_hubs", self.from_hubs)];
        if let Some((name, value)) = shares.into_iter().find(|(_, value)| !(0.0..=1.0).contains(value)) {
            refuse!("the direction's {name} is {value}, but must be from 0 to 1");
        }
        Ok(())
    }

    /// The share of edges that are a pair of arcs.
    pub(crate) fn mutual_share(&self) -> f64 {
        self.reciprocity / (2.0 - self.reciprocity)
    }

    /// A directed graph with these edges.
    pub(super) fn orient(&self, edges: &Adjacency, seed: u64, context: &Context) -> Result<Graph> {
        let (mut one_way, rng) = (edges.edge_list(), &mut stream(seed, 0));
        one_way.shuffle(rng);
        let mutual = one_way.split_off(one_way.len() - (self.mutual_share() * one_way.len() as f64).round() as usize);
        let mutual: Vec<_> = mutual.into_iter().flat_map(|[u, v]| [[u, v], [v, u]]).collect();
        let measure = |one_way: Vec<Pair>| {
            let graph = Graph::from_edges(edges.node_count(), &[&one_way[..], &mutual].concat(), true, context)?;
            let levels = levels(&graph, context)?;
            let gaps = [self.incoherence - levels.incoherence, self.from_hubs - from_hubs(edges, &one_way)];
            Ok(Attempt { one_way, graph, levels, gaps })
        };
        let starts = context.map(self.layerings(edges, &one_way), measure)?;
        let mut latest = starts.into_iter().min_by(|a, b| a.miss().total_cmp(&b.miss())).expect("there are starts");
        let (mut best, mut step) = ((latest.miss(), latest.graph.clone()), LONGEST_STEP);
        for _ in 0..(WORK / edges.edge_count().max(1)).clamp(ROUNDS[0], ROUNDS[1]) {
            if latest.gaps.iter().all(|gap| gap.abs() < TOLERANCE) {
                break;
            }
            let next = measure(latest.with_some_reversed(edges, step, rng))?;
            let has_helped = next.gaps[0].abs() < latest.gaps[0].abs();
            (latest, step) = (next, if has_helped { (1.5 * step).min(LONGEST_STEP) } else { step / 2.0 });
            if latest.miss() < best.0 {
                best = (latest.miss(), latest.graph.clone());
            }
        }
        Ok(best.1)
    }

    /// The arcs pointed by degree alone, and each way across a large cut with the others by degree.
    fn layerings(&self, edges: &Adjacency, arcs: &[Pair]) -> [Vec<Pair>; 3] {
        let mut sides = sides_of(edges, 0.5);
        for node in (0..CUT_PASSES).flat_map(|_| edges.nodes()) {
            let alike = edges.neighbors(node).iter().filter(|&&other| sides[other as usize] == sides[node as usize]);
            sides[node as usize] ^= 2 * alike.count() > edges.degree(node);
        }
        let toward_hubs = if self.from_hubs > 0.5 { -1 } else { 1 };
        [None, Some(false), Some(true)].map(|upper| {
            let height = |node| (Some(sides[node as usize]) == upper, toward_hubs * edges.degree(node) as i64, node);
            arcs.iter().map(|&[u, v]| if height(u) < height(v) { [u, v] } else { [v, u] }).collect()
        })
    }
}

/// One way to point the arcs.
struct Attempt {
    one_way: Vec<Pair>,
    graph: Graph,
    levels: Levels,
    /// How far the incoherence, and the share from hubs, fall short.
    gaps: [f64; 2],
}

impl Attempt {
    /// The layering matters more.
    fn miss(&self) -> f64 {
        self.gaps[0].abs() + self.gaps[1].abs() / 2.0
    }

    /// The one-way arcs, with some of the steepest reversed for the incoherence, and some of the flattest, which change
    /// that least, for the share from hubs.
    fn with_some_reversed(&self, edges: &Adjacency, step: f64, rng: &mut Rng) -> Vec<Pair> {
        let (level, count) = (&self.levels.of_node, self.one_way.len() as f64);
        let climb = |[tail, head]: Pair| level[head as usize] - level[tail as usize];
        // A random factor keeps the reversals from crowding at one node.
        let promise = |&arc: &Pair| (climb(arc) * self.gaps[0].signum() * rng.random::<f64>(), arc);
        let mut arcs: Vec<_> = self.one_way.iter().map(promise).collect();
        arcs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (steep, mut owed) = ((step * self.gaps[0].abs() * count).ceil() as usize, self.gaps[1] * count);
        for (_, arc) in arcs.iter_mut().take(steep).filter(|(promise, _)| *promise > 0.0) {
            owed += hub_lead(edges, *arc);
            arc.reverse();
        }
        for (_, arc) in arcs.iter_mut().skip(steep).rev() {
            let (lead, is_flat) = (hub_lead(edges, *arc), climb(*arc).abs() < FLAT * rng.random::<f64>());
            if is_flat && lead * owed < -0.5 && rng.random() {
                owed += lead;
                arc.reverse();
            }
        }
        arcs.into_iter().map(|(_, arc)| arc).collect()
    }
}

/// 1 for an arc that leaves the end with more neighbours, -1 for one that enters it, and 0 for a tie.
fn hub_lead(edges: &Adjacency, [tail, head]: Pair) -> f64 {
    f64::from(edges.degree(tail).cmp(&edges.degree(head)) as i8)
}

fn from_hubs(edges: &Adjacency, arcs: &[Pair]) -> f64 {
    0.5 + ratio(arcs.iter().map(|&arc| hub_lead(edges, arc)).sum(), 2.0 * arcs.len() as f64)
}
