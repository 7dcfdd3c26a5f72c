//! A graph under construction, and the ends that its nodes still have free.

use std::ops::{Index, IndexMut, Range};

use rand::{Rng as _, RngExt};

use super::modes::Modes;
use crate::base::context::Stage;
use crate::base::pages;
use crate::base::random::{Rng, stream};
use crate::base::simd::prefetch;
use crate::generate::draw::Pair;
use crate::generate::lists::{BLOCK, LentLists, Record};
use crate::graph::{BitRows, Node};
use crate::{Context, Result};

/// A count for each of a run of nodes.
#[derive(Clone)]
pub struct Counts {
    pub first: Node,
    pub counts: Vec<u32>,
}

impl Counts {
    pub fn total(&self) -> usize {
        self.counts.iter().map(|&count| count as usize).sum()
    }

    /// These nodes, each with its count.
    pub fn of(&self, nodes: Range<usize>) -> impl Iterator<Item = (Node, u32)> + Clone {
        let counts = &self.counts[nodes.start - self.first as usize..][..nodes.len()];
        (nodes.start as Node..nodes.end as Node).zip(counts.iter().copied())
    }
}

impl Index<Node> for Counts {
    type Output = u32;

    #[inline(always)]
    fn index(&self, node: Node) -> &u32 {
        &self.counts[(node - self.first) as usize]
    }
}

impl IndexMut<Node> for Counts {
    #[inline(always)]
    fn index_mut(&mut self, node: Node) -> &mut u32 {
        &mut self.counts[(node - self.first) as usize]
    }
}

/// The whole graph, or one district of it.
pub struct Wiring<'a> {
    /// How many more edges each node wants.
    pub free: Counts,
    pub pairs: Vec<Pair>,
    pub lists: LentLists<'a>,
    pub rng: Rng,
    pub modes: Option<Modes>,
    pub is_district: bool,
    /// The edges that a district's nodes would make to others.
    crossings: Vec<Pair>,
    /// How many edges there may be in the end.
    edges: usize,
    /// How many there should be once the current part is placed.
    goal: usize,
    /// Who is joined, where lists would be too long to search.
    matrix: Option<BitRows>,
    context: &'a Context,
    stage: &'a Stage<'a>,
    unreported_work: usize,
    reported_edges: usize,
}

impl<'a> Wiring<'a> {
    pub fn new(
        records: &'a mut [Record],
        degrees: Vec<u32>,
        edges: usize,
        modes: Option<Modes>,
        rng: Rng,
        stage: &'a Stage<'a>,
        context: &'a Context,
    ) -> Self {
        let nodes = degrees.len();
        Self {
            free: Counts { first: 0, counts: degrees },
            pairs: pages::with_capacity(edges),
            lists: LentLists::new(records),
            rng,
            modes,
            is_district: false,
            crossings: Vec::new(),
            edges,
            goal: edges,
            matrix: (nodes * nodes <= 256 * edges).then(|| BitRows::empty(nodes, nodes)),
            context,
            stage,
            unreported_work: 0,
            reported_edges: 0,
        }
    }

    #[inline(always)]
    pub fn nodes(&self) -> Range<usize> {
        self.free.first as usize..self.free.first as usize + self.free.counts.len()
    }

    /// Begins a part of this many edges, or of as many as there is room for.
    pub fn begin(&mut self, count: usize) {
        self.goal = self.edges.min(self.pairs.len().saturating_add(count));
    }

    /// How many edges the current part still lacks. A crossing is half of one.
    #[inline(always)]
    pub fn missing(&self) -> usize {
        self.goal.saturating_sub(self.pairs.len() + self.crossings.len() / 2)
    }

    /// Lets `place` place the current part, whose edges span about `span` node numbers.
    ///
    /// If that is little, a large graph is cut into districts that fit in cache. These share the part by their free
    /// ends, and are wired in parallel.
    pub fn locally(&mut self, span: usize, place: impl Fn(&mut Wiring) -> Result<()> + Sync) -> Result<()> {
        if self.missing() == 0 {
            return Ok(());
        }
        let (free_ends, missing) = (self.free.total(), self.missing());
        if self.nodes().len() <= BLOCK || span > BLOCK / 16 || self.matrix.is_some() || free_ends == 0 {
            return place(self);
        }
        let (seed, context, stage, room) =
            (self.rng.next_u64(), self.context, self.stage, self.edges - self.pairs.len());
        let (free, modes) = (std::mem::take(&mut self.free.counts), self.modes);
        let wire = |(index, (lists, counts)): (usize, (LentLists, &[u32]))| {
            let free = Counts { first: (index * BLOCK) as Node, counts: counts.to_vec() };
            let [goal, edges] = [missing, room].map(|count| count * free.total() / free_ends);
            let mut district = Wiring {
                free,
                pairs: Vec::with_capacity(goal),
                lists,
                rng: stream(seed, index as u64),
                modes,
                is_district: true,
                crossings: Vec::new(),
                edges,
                goal,
                matrix: None,
                context,
                stage,
                unreported_work: 0,
                reported_edges: 0,
            };
            place(&mut district)?;
            let Wiring { free, pairs, lists, crossings, reported_edges, .. } = district;
            Ok((free.counts, pairs, lists.into_stores(), crossings, reported_edges))
        };
        let (mut stores, mut crossings) = (Vec::new(), Vec::new());
        let districts = self.lists.split().into_iter().zip(free.chunks(BLOCK)).enumerate();
        context.fold(districts, wire, |(free, pairs, store, crossed, reported)| {
            self.free.counts.extend(free);
            self.pairs.extend(pairs);
            stores.extend(store);
            crossings.extend(crossed);
            self.reported_edges += reported;
            Ok(())
        })?;
        self.lists.take_back(stores);
        // Both sides of a border spent ends on crossing it, so one side's crossings make up the edges.
        crossings.iter().for_each(|&[u, _]| self.free[u] += 1);
        crossings.into_iter().filter(|[u, v]| u < v).for_each(|pair| _ = self.join(pair));
        Ok(())
    }

    /// Spends an end of a district's node on a node beyond it, and says whether there was one to spend.
    pub fn cross(&mut self, [u, v]: Pair) -> bool {
        let spent = self.free[u] > 0;
        if spent {
            self.free[u] -= 1;
            self.crossings.push([u, v]);
        }
        spent
    }

    /// Counts some tries at edges, and now and then reports progress and checks for cancellation.
    #[inline]
    pub fn tick(&mut self, tries: usize) -> Result<()> {
        self.unreported_work += tries;
        if self.unreported_work < 1 << 14 {
            return Ok(());
        }
        self.stage.advance(self.pairs.len() - self.reported_edges);
        (self.unreported_work, self.reported_edges) = (0, self.pairs.len());
        self.context.check()
    }

    /// Fetches what joining these nodes will touch, so that the cache misses overlap.
    #[inline(always)]
    pub fn prefetch(&self, nodes: impl Iterator<Item = Node> + Clone) {
        if self.nodes().len() > BLOCK {
            for node in nodes.clone() {
                prefetch(&self.free[node]);
                self.lists.prefetch(node);
            }
            nodes.for_each(|node| self.lists.prefetch_end(node));
        }
    }

    /// Adds an edge, and says whether it was allowed and new, and the part had room for it.
    #[inline(always)]
    pub fn join(&mut self, [u, v]: Pair) -> bool {
        let joined = match &self.matrix {
            Some(matrix) => matrix.get(u.min(v), u.max(v)),
            None => self.lists.are_joined([u, v]),
        };
        if joined || u == v || self.pairs.len() >= self.goal || self.modes.is_some_and(|modes| !modes.differ([u, v])) {
            return false;
        }
        self.matrix.iter_mut().for_each(|matrix| matrix.set(u.min(v), u.max(v)));
        self.pairs.push([u, v]);
        self.lists.join([u, v]);
        self.free[u] = self.free[u].saturating_sub(1);
        self.free[v] = self.free[v].saturating_sub(1);
        true
    }

    /// Each node's share of this many ends, in proportion to those that it has free and rounded at random.
    pub fn allowances(&mut self, ends: usize) -> Counts {
        let share = (ends as f64 / self.free.total().max(1) as f64).min(1.0);
        let (share, mut rng) = ((share * 4_294_967_296.0) as u64, self.rng.clone());
        let mut allowances = self.free.clone();
        for count in &mut allowances.counts {
            *count = ((u64::from(*count) * share + (rng.next_u64() >> 32)) >> 32) as u32;
        }
        self.rng = rng;
        allowances
    }

    /// A node for each edge that the part lacks: by their free ends, and evenly where there are too few.
    pub fn seekers(&mut self) -> Vec<Node> {
        if self.missing() == 0 {
            return Vec::new();
        }
        let (wanted, free_ends) = (self.missing(), self.free.total());
        let (mut seekers, mut node, mut passed) = (Vec::with_capacity(wanted), self.free.first, 0);
        for end in spread_out(wanted.min(free_ends), free_ends, &mut self.rng) {
            while passed <= end {
                passed += self.free[node] as usize;
                node += 1;
            }
            seekers.push(node - 1);
        }
        let others = spread_out(wanted - seekers.len(), self.nodes().len(), &mut self.rng);
        seekers.extend(others.map(|place| self.free.first + place as Node));
        seekers
    }
}

/// `count` ascending numbers below `bound`: one at random from each of that many equal stretches.
fn spread_out(count: usize, bound: usize, rng: &mut Rng) -> impl Iterator<Item = usize> {
    let stretch = bound as f64 / count as f64;
    (0..count).map(move |index| (((index as f64 + rng.random::<f64>()) * stretch) as usize).min(bound - 1))
}

/// Fills `ends` with each node as many times as its count.
pub fn list_ends(counts: impl Iterator<Item = (Node, u32)> + Clone, ends: &mut Vec<Node>) {
    const STRIDE: usize = 8;
    ends.resize(counts.clone().map(|(_, count)| count as usize).sum::<usize>() + STRIDE, 0);
    let (room, mut length) = (ends.as_mut_slice(), 0);
    for (node, count) in counts {
        // Most counts are small, and a write of fixed length needs no branch.
        room[length..][..STRIDE].fill(node);
        if count as usize > STRIDE {
            room[length..][..count as usize].fill(node);
        }
        length += count as usize;
    }
    ends.truncate(length);
}
