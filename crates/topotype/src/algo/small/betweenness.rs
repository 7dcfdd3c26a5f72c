//! Brandes's algorithm from a few consecutive sources at once, one in each `f64` lane.
//!
//! The levels are known beforehand, and the table holds one of them at a time. A plain sum over a node's neighbours is
//! therefore that over its predecessors, or on the way back its successors. Paths of two steps are counted as bits.

use fearless_simd::{dispatch, f64x8, prelude::*, u64x8};

use super::levels::Levels;
use super::runs::{Summand, Table};
use super::{Nodes, SLICE, Set, Slice, Small};
use crate::Context;
use crate::algo::masks::mask;
use crate::graph::ones;

/// Rows of more vectors would not leave the table in a core's nearest cache.
const VECTORS: usize = 2;
const SOURCES: usize = 8 * VECTORS;
/// Beyond this many levels of a mean slice, consecutive sources lie too far apart to share their searches.
const MOST_VISITS: usize = 4;

/// A node's value for each source.
#[derive(Clone, Copy)]
struct Row<S: Simd>([f64x8<S>; VECTORS]);

impl<S: Simd> Summand for Row<S> {
    #[inline(always)]
    fn plus(mut self, other: Self) -> Self {
        for vector in 0..VECTORS {
            self.0[vector] += other.0[vector];
        }
        self
    }
}

impl Small {
    /// Each node's shares of the shortest paths of all ordered pairs, summed; `None` if the general kernels are quicker.
    pub fn betweenness(&self, context: &Context) -> Option<Vec<f64>> {
        let levels = self.levels(context);
        let firsts = (0..self.nodes).step_by(SOURCES);
        let reached = Vec::from_iter(firsts.clone().map(|first| reached_from(levels, first)));
        let visits: u32 = reached.iter().flatten().map(|nodes| slices(nodes).count_ones()).sum();
        if visits as usize > MOST_VISITS * reached.len() * self.rows.len() {
            return None;
        }
        Some(dispatch!(context.simd(), simd => {
            let mut search = Search::new(simd, self, levels);
            for (first, reached) in firsts.zip(reached) {
                search.run(first, reached);
            }
            let mut scores = Vec::with_capacity(self.nodes);
            for score in &search.scores.as_flattened()[..self.nodes] {
                scores.push(score.reduce_sum());
            }
            scores
        }))
    }
}

struct Search<'a, S: Simd> {
    simd: S,
    graph: &'a Small,
    levels: &'a Levels,
    /// The first source.
    first: usize,
    /// For each level, the nodes that are on it for some source.
    reached: Vec<Nodes>,
    /// For each of their slices from the second level on, the paths; on the way back, (1 + the dependency) / the paths.
    values: Vec<Slice<Row<S>>>,
    /// How many of them are in use.
    filled: usize,
    table: Table<Row<S>>,
    /// The slices whose values are in the table.
    tabled: u64,
    scores: Vec<Slice<f64x8<S>>>,
}

impl<'a, S: Simd> Search<'a, S> {
    #[inline(always)]
    fn new(simd: S, graph: &'a Small, levels: &'a Levels) -> Self {
        let zero = f64x8::splat(simd, 0.0);
        let (table, scores) = (Table::new(Row([zero; VECTORS])), vec![[zero; SLICE]; graph.rows.len()]);
        Self {
            simd,
            graph,
            levels,
            first: 0,
            reached: Vec::new(),
            values: Vec::new(),
            filled: 0,
            table,
            tabled: 0,
            scores,
        }
    }

    #[inline(always)]
    fn run(&mut self, first: usize, reached: Vec<Nodes>) {
        (self.first, self.reached) = (first, reached);
        if self.reached.len() < 2 {
            return;
        }
        let visits = self.reached[1..].iter().map(|nodes| slices(nodes).count_ones() as usize).sum();
        self.values.resize(self.values.len().max(visits), self.nothing());
        self.count_common_neighbors();
        for level in 2..self.reached.len() {
            self.enter(level - 1);
            self.count_paths(level);
        }
        for level in (1..self.reached.len()).rev() {
            self.share_out(level);
            self.filled = self.enter(level);
        }
        self.share_out_to_neighbors();
    }

    /// The paths to the second level.
    #[inline(always)]
    fn count_common_neighbors(&mut self) {
        let (simd, rows, mut words) = (self.simd, &self.graph.rows[..], [[[0; 8]; VECTORS]; 4]);
        for (lane, row) in rows.as_flattened()[self.first..].iter().take(SOURCES).enumerate() {
            (0..4).for_each(|word| words[word][lane / 8][lane % 8] = row[word]);
        }
        for slice in ones(slices(&self.reached[1])) {
            let mut paths = self.nothing();
            for node in 0..SLICE {
                for vector in 0..VECTORS {
                    let mut common = u64x8::splat(simd, 0);
                    for word in 0..4 {
                        common += (u64x8::load_array(simd, words[word][vector]) & rows[slice][node][word]).count_ones();
                    }
                    paths[node].0[vector] = common.to_float();
                }
            }
            self.values[self.filled] = self.only_on(1, slice, paths);
            self.filled += 1;
        }
    }

    #[inline(always)]
    fn count_paths(&mut self, level: usize) {
        for slice in ones(slices(&self.reached[level])) {
            self.values[self.filled] = self.only_on(level, slice, self.graph.runs.sums(slice, &self.table));
            self.filled += 1;
        }
    }

    /// Scores the last level that has values, and replaces those.
    #[inline(always)]
    fn share_out(&mut self, level: usize) {
        let (own, next) = (slices(&self.reached[level]), self.reached.get(level + 1).copied().unwrap_or(Nodes::NONE));
        for (place, slice) in (self.filled - own.count_ones() as usize..).zip(ones(own)) {
            let mut around = Nodes::NONE;
            self.graph.rows[slice].iter().for_each(|row| around.add(row));
            let leads_on = around.within(&next).any();
            let mut shares = if leads_on { self.graph.runs.sums(slice, &self.table) } else { self.nothing() };
            let (paths, scores) = (&self.values[place], &mut self.scores[slice]);
            for node in 0..SLICE {
                for vector in 0..VECTORS {
                    scores[node] += paths[node].0[vector] * shares[node].0[vector];
                    shares[node].0[vector] += 1.0 / paths[node].0[vector];
                }
            }
            self.values[place] = self.only_on(level, slice, shares);
        }
    }

    /// Scores the first level, which has one path to each node.
    #[inline(always)]
    fn share_out_to_neighbors(&mut self) {
        for slice in ones(slices(&self.reached[0])) {
            let (shares, scores) =
                (self.only_on(0, slice, self.graph.runs.sums(slice, &self.table)), &mut self.scores[slice]);
            for node in 0..SLICE {
                for vector in 0..VECTORS {
                    scores[node] += shares[node].0[vector];
                }
            }
        }
    }

    /// Puts the last values, which are this level's, in the table in place of what it held. Says where they start.
    #[inline(always)]
    fn enter(&mut self, level: usize) -> usize {
        let own = slices(&self.reached[level]);
        let start = self.filled - own.count_ones() as usize;
        for slice in ones(self.tabled & !own) {
            self.table.set(slice, self.nothing());
        }
        for (place, slice) in (start..).zip(ones(own)) {
            self.table.set(slice, self.values[place]);
        }
        self.tabled = own;
        start
    }

    /// A slice's rows, with 0 for each source from which a node is not on this level.
    #[inline(always)]
    fn only_on(&self, level: usize, slice: usize, mut rows: Slice<Row<S>>) -> Slice<Row<S>> {
        let (sources, zero) = (&self.levels[level][slice], f64x8::splat(self.simd, 0.0));
        for node in 0..SLICE {
            let lanes = sources[node][self.first / 64 % 4] >> (self.first % 64);
            for vector in 0..VECTORS {
                rows[node].0[vector] = mask(self.simd, lanes, vector).select(rows[node].0[vector], zero);
            }
        }
        rows
    }

    #[inline(always)]
    fn nothing(&self) -> Slice<Row<S>> {
        [Row([f64x8::splat(self.simd, 0.0); VECTORS]); SLICE]
    }
}

/// For each level, the nodes that are on it for one of the sources from `first` on.
fn reached_from(levels: &Levels, first: usize) -> Vec<Nodes> {
    let on_level = |level: &Vec<Slice<Nodes>>| {
        let mut nodes = Nodes::NONE;
        level.as_flattened()[first..].iter().take(SOURCES).for_each(|own| nodes.add(own));
        nodes
    };
    levels.iter().map(on_level).take_while(Set::any).collect()
}

/// A bit for each slice that holds any of these nodes.
#[inline(always)]
fn slices(nodes: &Nodes) -> u64 {
    let mut slices = 0;
    for word in 0..nodes.len() {
        // One bit of each four says whether any is set, and the gaps between those close in four steps.
        let pairs = nodes[word] | nodes[word] >> 1;
        let mut bits = (pairs | pairs >> 2) & 0x1111_1111_1111_1111;
        bits = (bits | bits >> 3) & 0x0303_0303_0303_0303;
        bits = (bits | bits >> 6) & 0x000f_000f_000f_000f;
        bits = (bits | bits >> 12) & 0x0000_00ff_0000_00ff;
        slices |= ((bits | bits >> 24) & 0xffff) << (16 * word);
    }
    slices
}
