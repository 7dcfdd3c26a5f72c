//! What the edges among a node's neighbours give: its triangles, Burt's measures and its local efficiency.

mod layer;
mod matrix;
mod pairs;

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::distances;
use super::layout::{Layout, Steps};
use super::sample::{Sample, mean_and_error};
use super::tasks::{entries, interleaved, tasks};
use super::triangles::suits_bit_rows;
use crate::base::algebra::{add_scaled, dot};
use crate::base::simd::{outgrows_cache, prefetch};
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};
use layer::{Index, Layer};

/// Up to this many joined neighbours, a bit matrix beats a search over lists however sparse it is.
const MATRIX_SIZE: usize = 192;
/// Under `sample`, a neighbourhood larger than this and than the sample is itself sampled.
const SAMPLED_SIZE: usize = 4096;

/// One node's measures. All but Burt's two are of the undirected view.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ego {
    pub triangles: u64,
    pub effective_size: f64,
    pub constraint: f64,
    pub efficiency: f64,
    /// The standard error of `efficiency`, where that is an estimate.
    pub efficiency_error: Option<f64>,
}

/// What to measure. Efficiency, the costly part, is left at 0 unless wanted.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub efficiency: bool,
    pub sample: Option<Sample>,
}

/// Measures every node. With `arcs`, Burt's measures count an edge double if it is an arc each way.
pub(crate) fn measure(
    adjacency: &Adjacency,
    arcs: Option<Steps<'_>>,
    wanted: Wanted,
    context: &Context,
) -> Result<Vec<Ego>> {
    let in_rows = suits_bit_rows(adjacency);
    let returned = arcs.filter(|arcs| arcs.outward.entry_count() > adjacency.edge_count());
    let returned = returned.map(|arcs| returned_edges(adjacency, arcs, context)).transpose()?;
    let returned = returned.as_ref().map(|edges| (edges, Index::of(edges, in_rows)));
    let arcs_at = |node| adjacency.degree(node) + returned.as_ref().map_or(0, |(edges, _)| edges.degree(node));
    let shares = adjacency.nodes().map(|node| 1.0 / arcs_at(node).max(1) as f64).collect();
    let job = &Job { adjacency, shares, index: Index::of(adjacency, in_rows), returned, wanted, context };
    let stage = context.stage("neighbourhoods", adjacency.entry_count());
    let work = |space: &mut Space<'_>, egos: Range<Node>| {
        let (first, members) = (egos.start, entries(adjacency, egos.clone()));
        if let Index::Lists(upward) = &job.index
            && outgrows_cache(adjacency.node_count())
        {
            upward.prefetch(members);
            members.iter().for_each(|&member| prefetch(&job.shares[member as usize]));
        }
        let measured = dispatch!(context.simd(), simd => job.measure(simd, space, egos))?;
        stage.advance(members.len());
        Ok((first as usize, measured))
    };
    let mut egos = vec![Ego::default(); adjacency.node_count()];
    let keep = |(first, measured): (usize, Vec<Ego>)| {
        egos[first..][..measured.len()].copy_from_slice(&measured);
        Ok(())
    };
    let sized = context.sized_for(adjacency.entry_count() * 16);
    sized.fold_with(interleaved(tasks(adjacency)), || Space::new(job), work, keep)?;
    Ok(egos)
}

/// The edges that are an arc each way.
fn returned_edges(adjacency: &Adjacency, arcs: Steps<'_>, context: &Context) -> Result<Adjacency> {
    let (mut pairs, mut last_head) = (Vec::new(), vec![Node::MAX; adjacency.node_count()]);
    for u in adjacency.nodes().filter(|&u| arcs.outward.degree(u) + arcs.inward.degree(u) > adjacency.degree(u)) {
        arcs.inward.neighbors(u).iter().for_each(|&tail| last_head[tail as usize] = u);
        let returned = arcs.outward.neighbors(u).iter().filter(|&&v| u < v && last_head[v as usize] == u);
        pairs.extend(returned.map(|&v| [u, v]));
    }
    Adjacency::undirected(adjacency.node_count(), &pairs, context)
}

struct Job<'a> {
    adjacency: &'a Adjacency,
    /// The share of each node's attention that one of its arcs gets.
    shares: Vec<f64>,
    index: Index,
    /// The edges that count double, if there are any.
    returned: Option<(&'a Adjacency, Index)>,
    wanted: Wanted,
    context: &'a Context,
}

/// One thread's space. Its lists have an entry for each neighbour of the node in hand.
struct Space<'a> {
    edges: Layer<'a>,
    returned: Option<Layer<'a>>,
    /// How many arcs join it to the node.
    arcs: Vec<f64>,
    /// The share of its attention that one of its arcs gets, times `arcs`.
    shares: Vec<f64>,
    /// The shares that it gets from the other neighbours.
    indirect: Vec<f64>,
    /// The paths of two arcs, whichever way they point, that join it to the node.
    paths: Vec<f64>,
    renumbered: Vec<u32>,
}

impl<'a> Space<'a> {
    fn new(job: &'a Job<'_>) -> Self {
        let layer = |index| Layer::new(index, job.adjacency.node_count());
        let [arcs, shares, indirect, paths] = Default::default();
        let returned = job.returned.as_ref().map(|(_, index)| layer(index));
        Self { edges: layer(&job.index), returned, arcs, shares, indirect, paths, renumbered: Vec::new() }
    }
}

impl Job<'_> {
    #[inline(always)]
    fn measure<S: Simd>(&self, simd: S, space: &mut Space<'_>, egos: Range<Node>) -> Result<Vec<Ego>> {
        let mut measured = Vec::with_capacity(egos.len());
        for node in egos {
            let members = self.adjacency.neighbors(node);
            let double = self.returned.as_ref().map_or(0, |(edges, _)| edges.degree(node));
            // These hold where no neighbours are joined.
            let constraint = (members.len() + 3 * double) as f64 * self.shares[node as usize].powi(2);
            let mut ego = Ego { effective_size: members.len() as f64, constraint, ..Ego::default() };
            if members.len() >= 2 {
                ego.triangles = space.edges.cut(simd, members);
            }
            if ego.triangles > 0 {
                self.find_holes(simd, space, node, &mut ego);
                if self.wanted.efficiency {
                    self.find_efficiency(simd, space, node, &mut ego)?;
                }
            }
            measured.push(ego);
        }
        Ok(measured)
    }

    /// Burt's measures of structural holes.
    #[inline(always)]
    fn find_holes<S: Simd>(&self, simd: S, space: &mut Space<'_>, node: Node, ego: &mut Ego) {
        let (members, share) = (self.adjacency.neighbors(node), self.shares[node as usize]);
        let Space { edges, arcs, shares, indirect, paths, .. } = space;
        refill(arcs, members.len(), 1.0);
        refill(indirect, members.len().next_multiple_of(matrix::BLOCK), 0.0);
        shares.clear();
        shares.extend(members.iter().map(|&member| self.shares[member as usize]));
        if let Some(((returned, _), layer)) = self.returned.as_ref().zip(space.returned.as_mut()) {
            let (double, mut next) = (returned.neighbors(node), 0);
            for place in 0..members.len() {
                let is_double = double.get(next) == Some(&members[place]);
                next += usize::from(is_double);
                arcs[place] += f64::from(u8::from(is_double));
                shares[place] *= arcs[place];
            }
            refill(paths, members.len(), 0.0);
            edges.count_arcs(arcs, paths);
            if layer.cut(simd, members) > 0 {
                layer.count_arcs(arcs, paths);
                layer.weigh(simd, shares, indirect);
            }
            // A neighbour's edges are measured against its strongest.
            let strongest = |place: usize| f64::from(1 + u8::from(returned.degree(members[place]) > 0));
            ego.effective_size -= share * (0..members.len()).map(|place| paths[place] / strongest(place)).sum::<f64>();
        } else {
            ego.effective_size -= 2.0 * ego.triangles as f64 / members.len() as f64;
        }
        edges.weigh(simd, shares, indirect);
        add_scaled(indirect, 1.0, arcs);
        ego.constraint = dot(&indirect[..members.len()], indirect) * share * share;
    }

    #[inline(always)]
    fn find_efficiency<S: Simd>(&self, simd: S, space: &mut Space<'_>, node: Node, ego: &mut Ego) -> Result<()> {
        let (members, (matrix, pairs)) = (self.adjacency.neighbors(node), space.edges.parts());
        let ordered_pairs = (members.len() * (members.len() - 1)) as f64;
        if let Some(pairs) = pairs {
            let size = pairs::compact(pairs, members.len(), &mut space.renumbered);
            if size > MATRIX_SIZE && pairs.len() * 16 < size * size {
                let (total, error) = self.search(node, size, pairs)?;
                ego.efficiency = total / ordered_pairs;
                ego.efficiency_error = error.map(|error| error / ordered_pairs);
                return Ok(());
            }
            matrix.fill_from_pairs(size, pairs);
        }
        ego.efficiency = matrix.inverse_distances(simd) / ordered_pairs;
        Ok(())
    }

    /// The sum of 1 / distance in a large, sparse neighbourhood, and its standard error if it is sampled.
    fn search(&self, ego: Node, size: usize, pairs: &[[u32; 2]]) -> Result<(f64, Option<f64>)> {
        let adjacency = Adjacency::undirected(size, pairs, self.context)?;
        let layout = Layout::new(&adjacency, None, self.context)?;
        let is_large =
            |sample: &Sample| layout.components.iter().any(|part| part.len() > sample.size.max(SAMPLED_SIZE));
        let Some(sample) = self.wanted.sample.filter(is_large) else {
            let reach = distances::from_all(&layout, &|_| (), self.context)?;
            return Ok((reach.iter().map(|reach| reach.inverses).sum(), None));
        };
        let reach = distances::from_some(layout.steps(), &sample.within(ego).draw(size), &|_| (), self.context)?;
        let (mean, error) = mean_and_error(&reach.iter().map(|reach| reach.inverses).collect::<Vec<_>>(), size);
        Ok((mean * size as f64, Some(error * size as f64)))
    }
}

#[inline(always)]
fn refill(values: &mut Vec<f64>, length: usize, value: f64) {
    values.clear();
    values.resize(length, value);
}
