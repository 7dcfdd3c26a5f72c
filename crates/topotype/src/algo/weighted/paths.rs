//! Shortest paths over lengths from many sources, by whichever method suits each component.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::dependencies::Dependencies;
use super::dijkstra::Dijkstra;
use super::eliminated::Links;
use super::lanes::{LANES, Lanes, Row, prune};
use super::lists::Lengths;
use super::predecessors::Predecessors;
use super::reach::Reach;
use crate::algo::Progress;
use crate::base::algebra::add_scaled;
use crate::graph::{Node, places};
use crate::{Context, Graph, Result};

/// What a thread keeps for each node: its distances, its predecessors, and some words for one source at a time.
const LANE_BYTES: usize = size_of::<Row>() + LANES * size_of::<Node>() + SINGLE_BYTES;
const SINGLE_BYTES: usize = 80;
/// No more threads run than keep their space within this. Where one thread's lanes would exceed it, there are none.
const JOB_BYTES: usize = 1_000_000_000;
/// Pruning costs about a batch, which fewer sources than this do not win back.
const FEWEST_SOURCES_TO_PREPARE: usize = 4 * LANES;
/// A component of fewer nodes takes few sweeps, whatever its shape.
const FEWEST_NODES_TO_ELIMINATE: usize = 512;

/// A graph that is ready to be searched.
pub(crate) struct Paths {
    graph: Lengths,
    has_lanes: bool,
    /// The components that were eliminated, by their first nodes.
    eliminated: Vec<(usize, Links)>,
}

/// What the searches from some sources found.
pub(crate) struct Found {
    /// For each source.
    pub reach: Vec<Reach>,
    /// If asked for, each node's shares of the shortest paths from the sources, summed.
    pub scores: Vec<f64>,
}

/// Sources to search from together, and the nodes of their components.
struct Batch {
    sources: Vec<Node>,
    scope: Range<usize>,
}

/// One thread's space.
#[derive(Default)]
struct Space {
    lanes: Option<Lanes>,
    predecessors: Predecessors,
    dependencies: Dependencies,
    dijkstra: Dijkstra,
}

impl Paths {
    /// Prepares a graph with positive weights, as far as pays for this many sources.
    pub fn new(original: &Graph, sources: usize, context: &Context) -> Result<Self> {
        let (mut graph, mut eliminated) = (Lengths::of(original), Vec::new());
        let has_lanes = graph.node_count() * LANE_BYTES <= JOB_BYTES;
        if has_lanes && sources >= FEWEST_SOURCES_TO_PREPARE {
            dispatch!(context.simd(), simd => prune(simd, &mut graph, context))?;
            let large = || graph.components.iter().filter(|scope| scope.len() >= FEWEST_NODES_TO_ELIMINATE);
            if large().next().is_some() {
                let adjacency = original.adjacency().renumbered(&graph.originals, context)?;
                let share = sources as f64 / graph.node_count() as f64;
                for scope in large() {
                    let links = Links::of(&graph, &adjacency, scope, share, context)?;
                    eliminated.extend(links.map(|links| (scope.start, links)));
                }
            }
        }
        Ok(Self { graph, has_lanes, eliminated })
    }

    /// Searches from these nodes. Both they and the result are in the original's numbers.
    pub fn search(&self, sources: &[Node], between: bool, progress: Progress<'_>, context: &Context) -> Result<Found> {
        let nodes = self.graph.node_count();
        let place = places(&self.graph.originals, nodes);
        let mut order: Vec<usize> = (0..sources.len()).collect();
        order.sort_unstable_by_key(|&index| place[sources[index] as usize]);
        let batches = self.batches(order.iter().map(|&index| place[sources[index] as usize]));
        let total: usize = batches.iter().map(|batch| batch.scope.len()).sum();
        let work = |space: &mut Space, batch: &Batch| {
            let found = self.run(space, batch, between, context)?;
            progress(batch.scope.len() as f64 / total as f64);
            Ok((batch.scope.start, found))
        };
        let (mut reach, mut indices) = (vec![Reach::default(); sources.len()], order.iter());
        let mut scores = vec![0.0; if between { nodes } else { 0 }];
        let merge = |(first, found): (usize, Found)| {
            found.reach.into_iter().zip(&mut indices).for_each(|(own, &index)| reach[index] = own);
            if between {
                add_scaled(&mut scores[first..], 1.0, &found.scores);
            }
            Ok(())
        };
        let threads = JOB_BYTES / (nodes * if self.has_lanes { LANE_BYTES } else { SINGLE_BYTES }).max(1);
        let steps = sources.len() * (nodes + self.graph.outward.count(&(0..nodes))) / 4;
        context.sized_for(steps).at_most(threads).fold_with(&batches, Space::default, work, merge)?;
        let scores = place.iter().take(scores.len()).map(|&node| scores[node as usize]).collect();
        Ok(Found { reach, scores })
    }

    /// Ascending sources, in batches. Small components share one.
    fn batches(&self, sources: impl Iterator<Item = Node>) -> Vec<Batch> {
        let (components, mut batches) = (&self.graph.components, Vec::<Batch>::new());
        for source in sources {
            let scope = &components[components.partition_point(|scope| scope.end <= source as usize)];
            match batches.last_mut().filter(|last| last.sources.len() < LANES) {
                Some(last) if last.scope == *scope || scope.end - last.scope.start <= LANES => {
                    last.sources.push(source);
                    last.scope.end = scope.end;
                }
                _ => batches.push(Batch { sources: vec![source], scope: scope.clone() }),
            }
        }
        batches
    }

    fn run(&self, space: &mut Space, batch: &Batch, between: bool, context: &Context) -> Result<Found> {
        let in_lanes = match self.has_lanes {
            true => dispatch!(context.simd(), simd => self.run_lanes(simd, space, batch, between, context))?,
            false => None,
        };
        let (Space { predecessors, dependencies, dijkstra, .. }, scope) = (space, &batch.scope);
        let mut found = Found { reach: Vec::new(), scores: vec![0.0; if between { scope.len() } else { 0 }] };
        for (lane, &source) in batch.sources.iter().enumerate() {
            let source = source as usize - scope.start;
            let mut search = || context.check().map(|()| dijkstra.search(&self.graph, source, scope));
            let mut reach = in_lanes.as_ref().map_or_else(&mut search, |reach| Ok(reach[lane]))?;
            if between {
                let added =
                    in_lanes.as_ref().and_then(|_| predecessors.add(lane, source, dependencies, &mut found.scores));
                if added.is_none() && in_lanes.is_some() {
                    search()?;
                }
                reach.passed = added.unwrap_or_else(|| {
                    dijkstra.list_steps(&self.graph, scope, &mut dependencies.steps);
                    dependencies.add(source, &mut found.scores)
                });
            }
            found.reach.push(reach);
        }
        Ok(found)
    }

    /// Each lane's reach, with the predecessors found if `between`; `None` if the sweeps gave up.
    #[inline(always)]
    fn run_lanes<S: Simd>(
        &self,
        simd: S,
        space: &mut Space,
        Batch { sources, scope }: &Batch,
        between: bool,
        context: &Context,
    ) -> Result<Option<[Reach; LANES]>> {
        let (graph, lanes) = (&self.graph, space.lanes.get_or_insert_with(|| Lanes::new(self.graph.node_count())));
        if let Ok(index) = self.eliminated.binary_search_by_key(&scope.start, |(first, _)| *first) {
            self.eliminated[index].1.pass(simd, lanes, sources, scope);
        } else if !lanes.sweep(simd, [&graph.outward, graph.inward()], sources, scope, context)? {
            return Ok(None);
        }
        if between {
            space.predecessors.find(simd, graph.inward(), &lanes.rows, scope);
        }
        Ok(Some(lanes.reach(simd, scope)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::simd::available;
    use crate::graph::WeightKind;

    #[test]
    fn lanes_agree_with_dijkstra_on_every_instruction_set() {
        let (context, sources) = (Context::default(), Vec::from_iter(0..150));
        let pairs: Vec<[Node; 2]> = (0..140).flat_map(|u| [[u, (u + 1) % 140], [u, u * 37 % 139]]).collect();
        for (directed, kinds) in [(false, 3), (true, 3), (false, 1009), (true, 1009)] {
            let graph = Graph::from_edges(150, &pairs, directed, &context).unwrap();
            let lengths = (0..graph.edge_count()).map(|edge| (1 + edge * 271 % kinds) as f64 / 10.0).collect();
            let graph = graph.with_weights(lengths, WeightKind::Length).unwrap();
            let plain = Paths { graph: Lengths::of(&graph), has_lanes: false, eliminated: Vec::new() };
            let expected = plain.search(&sources, true, &|_| (), &context).unwrap();
            for (name, level) in available() {
                let context = context.clone().with_simd(level);
                let found =
                    Paths::new(&graph, 150, &context).unwrap().search(&sources, true, &|_| (), &context).unwrap();
                let numbers = |found: &Found| {
                    let reach =
                        found.reach.iter().flat_map(|own| [own.nodes.into(), own.total, own.inverses, own.passed]);
                    Vec::from_iter(reach.chain(found.scores.iter().copied()))
                };
                let mut both = numbers(&found).into_iter().zip(numbers(&expected));
                assert!(both.all(|(found, expected)| (found - expected).abs() <= 1e-9 * expected), "{name}");
            }
        }
    }
}
