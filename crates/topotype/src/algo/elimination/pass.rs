//! Distances from a batch of sources, one in each lane: up the links from them, and then down the whole tree.
//!
//! A node's distances follow from its ancestors', so only one row for each depth is kept, and all stay in cache. A
//! source needs only the nodes before it, as the graph is undirected; its lane means nothing at any other.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use super::limits::{FAR, LANES};
use super::links::Elimination;

/// A length for each source.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(in crate::algo) struct Lengths(pub [[u16; 32]; 2]);

impl Lengths {
    const UNREACHED: Self = Self([[FAR; 32]; 2]);

    /// Takes the way from `before` over a link of this length, in the lanes where that is shorter.
    #[inline(always)]
    fn shorten<S: Simd>(&mut self, simd: S, before: &Self, length: u16) {
        for half in 0..2 {
            let through = u16x32::load_array_ref(simd, &before.0[half]) + length;
            through.min(u16x32::load_array_ref(simd, &self.0[half])).store_array(&mut self.0[half]);
        }
    }

    /// The lanes in which the way from `before` over a link of this length is a shortest one.
    #[inline(always)]
    pub fn served_by<S: Simd>(&self, simd: S, before: &Self, length: u16) -> u64 {
        let mut lanes = 0;
        for half in 0..2 {
            let through = u16x32::load_array_ref(simd, &before.0[half]) + length;
            lanes |= through.simd_eq(u16x32::load_array_ref(simd, &self.0[half])).to_bitmask() << (32 * half);
        }
        lanes
    }
}

/// One thread's space for passes.
pub(in crate::algo) struct Pass<'a> {
    pub graph: &'a Elimination,
    pub sources: Range<usize>,
    /// The first source's ancestors, and then the sources: all that links lead up to from them.
    pub lineage: Vec<usize>,
    /// For each of those, the shortest ways up to it.
    pub rising: Vec<Lengths>,
    /// The distances of the latest node at each depth.
    pub falling: Vec<Lengths>,
}

impl<'a> Pass<'a> {
    pub fn new(graph: &'a Elimination) -> Self {
        let falling = vec![Lengths::UNREACHED; graph.tree.depths.iter().max().map_or(0, |&depth| depth as usize + 1)];
        Self { graph, sources: 0..0, lineage: Vec::new(), rising: Vec::new(), falling }
    }

    /// The place of a node of the lineage.
    #[inline(always)]
    pub fn place(&self, node: usize) -> usize {
        self.graph.tree.depths[node.min(self.sources.start)] as usize + node.saturating_sub(self.sources.start)
    }

    /// The place of any node up to the last source, if it is of the lineage.
    #[inline(always)]
    pub fn find(&self, node: usize) -> Option<usize> {
        Some(self.place(node)).filter(|&place| self.lineage.get(place) == Some(&node))
    }

    /// The lanes whose sources come after a node.
    #[inline(always)]
    pub fn lanes_after(&self, node: usize) -> u64 {
        let earlier = (node + 1).saturating_sub(self.sources.start);
        u64::MAX >> (LANES - self.sources.len()) & u64::MAX.unbounded_shl(earlier as u32)
    }

    /// Begins a pass from these sources.
    #[inline(always)]
    pub fn rise<S: Simd>(&mut self, simd: S, sources: Range<usize>) {
        let Elimination { tree, lengths, .. } = self.graph;
        self.lineage.clear();
        self.lineage.extend(std::iter::successors(tree.parent(sources.start), |&node| tree.parent(node)));
        self.lineage.reverse();
        self.lineage.extend(sources.clone());
        self.rising.clear();
        self.rising.resize(self.lineage.len(), Lengths::UNREACHED);
        self.sources = sources;
        for place in (0..self.lineage.len()).rev() {
            let (node, mut own) = (self.lineage[place], self.rising[place]);
            if let Some(lane) = node.checked_sub(self.sources.start) {
                own.0.as_flattened_mut()[lane] = 0;
                self.rising[place] = own;
            }
            for link in tree.links(node) {
                let upper = self.place(tree.uppers[link] as usize);
                self.rising[upper].shorten(simd, &own, lengths[link]);
            }
        }
    }

    /// The distances of the next node, from 0 up.
    #[inline(always)]
    pub fn fall<S: Simd>(&mut self, simd: S, node: usize) -> Lengths {
        let Elimination { tree, lengths, .. } = self.graph;
        let (depths, lengths) = (&tree.upper_depths[tree.links(node)], &lengths[tree.links(node)]);
        let mut own = *self.find(node).map_or(&Lengths::UNREACHED, |place| &self.rising[place]);
        for link in 0..depths.len() {
            own.shorten(simd, &self.falling[depths[link] as usize], lengths[link]);
        }
        self.falling[tree.depths[node] as usize] = own;
        own
    }
}
