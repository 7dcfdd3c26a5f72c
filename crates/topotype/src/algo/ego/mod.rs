//! What the edges among a node's neighbours give: its triangles, its constraint and its local efficiency.

mod directed;
mod matrix;
mod pairs;

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::distances;
use super::layout::Layout;
use super::sample::{Sample, mean_and_error};
use super::tasks::{entries, tasks};
use super::triangles::{Upward, suits_bit_rows};
use crate::base::simd::{outgrows_cache, prefetch};
use crate::graph::{Adjacency, BitRows, Node};
use crate::{Context, Result};
pub(crate) use directed::structural_holes;
use matrix::Matrix;
use pairs::Lister;

/// Up to this many joined neighbours, a bit matrix beats a search over lists however sparse it is.
const MATRIX_SIZE: usize = 192;
/// Under `sample`, a neighbourhood larger than this and than the sample is itself sampled.
const SAMPLED_SIZE: usize = 4096;

/// One node's measures, in the undirected view.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ego {
    pub triangles: u64,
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

enum Index {
    Rows(BitRows),
    Lists(Upward),
}

pub(crate) fn measure(adjacency: &Adjacency, wanted: Wanted, context: &Context) -> Result<Vec<Ego>> {
    let index = if suits_bit_rows(adjacency) {
        Index::Rows(BitRows::of(adjacency))
    } else {
        Index::Lists(Upward::of(adjacency))
    };
    let shares: Vec<f64> = adjacency.degrees().map(|degree| 1.0 / degree.max(1) as f64).collect();
    let job = Job { adjacency, shares: &shares, index: &index, wanted, context };
    let stage = context.stage("neighbourhoods", adjacency.entry_count());
    let parts =
        context.sized_for(adjacency.entry_count() * 16).map_with(tasks(adjacency), Space::default, |space, egos| {
            let members = entries(adjacency, egos.clone());
            if let Index::Lists(upward) = &index
                && outgrows_cache(adjacency.node_count())
            {
                upward.prefetch(members);
                members.iter().for_each(|&member| prefetch(&shares[member as usize]));
            }
            let measured = dispatch!(context.simd(), simd => job.measure(simd, space, egos));
            stage.advance(members.len());
            measured
        })?;
    Ok(parts.concat())
}

struct Job<'a> {
    adjacency: &'a Adjacency,
    /// The share of each node's attention that one neighbour gets.
    shares: &'a [f64],
    index: &'a Index,
    wanted: Wanted,
    context: &'a Context,
}

#[derive(Default)]
struct Space<'a> {
    lister: Option<Lister<'a>>,
    matrix: Matrix,
    shares: Vec<f64>,
    /// For each neighbour, the shares that it gets from the others.
    indirect: Vec<f64>,
    renumbered: Vec<u32>,
}

impl<'a> Job<'a> {
    #[inline(always)]
    fn measure<S: Simd>(&self, simd: S, space: &mut Space<'a>, egos: Range<Node>) -> Result<Vec<Ego>> {
        let mut measured = Vec::with_capacity(egos.len());
        for node in egos {
            let members = self.adjacency.neighbors(node);
            let mut ego =
                Ego { constraint: self.shares[node as usize] * members.len().min(1) as f64, ..Ego::default() };
            if members.len() >= 2 {
                self.fill(simd, space, node, &mut ego)?;
            }
            measured.push(ego);
        }
        Ok(measured)
    }

    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, space: &mut Space<'a>, node: Node, ego: &mut Ego) -> Result<()> {
        let members = self.adjacency.neighbors(node);
        let pairs = match self.index {
            Index::Rows(rows) => {
                space.matrix.fill_from_rows(simd, rows, members);
                ego.triangles = space.matrix.edge_count();
                None
            }
            Index::Lists(upward) => {
                let pairs = space.lister.get_or_insert_with(|| Lister::new(self.adjacency, upward)).list(node);
                ego.triangles = pairs.len() as u64;
                Some(pairs)
            }
        };
        if ego.triangles == 0 {
            return Ok(());
        }

        space.shares.clear();
        space.shares.extend(members.iter().map(|&member| self.shares[member as usize]));
        match &pairs {
            Some(pairs) => pairs::weigh(pairs, &space.shares, &mut space.indirect),
            None => space.matrix.weigh_rows(simd, &space.shares, &mut space.indirect),
        }
        let invested: f64 = space.indirect[..members.len()].iter().map(|indirect| (1.0 + indirect).powi(2)).sum();
        ego.constraint = invested / (members.len() * members.len()) as f64;
        if !self.wanted.efficiency {
            return Ok(());
        }

        let ordered_pairs = (members.len() * (members.len() - 1)) as f64;
        if let Some(pairs) = pairs {
            let size = pairs::compact(pairs, members.len(), &mut space.renumbered);
            if size > MATRIX_SIZE && pairs.len() * 16 < size * size {
                let (total, error) = self.search(node, size, pairs)?;
                ego.efficiency = total / ordered_pairs;
                ego.efficiency_error = error.map(|error| error / ordered_pairs);
                return Ok(());
            }
            space.matrix.fill_from_pairs(size, pairs);
        }
        ego.efficiency = space.matrix.inverse_distances(simd) / ordered_pairs;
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
