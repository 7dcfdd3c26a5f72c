//! Our agent: which node it asks about next.
//!
//! It walks at random without stepping straight back. Such a walk visits nodes in proportion to their degree, which
//! the estimators undo, and steps over nodes that it has asked about are free. Between steps it probes the node that
//! most answers have named: a hub if there are hubs, else the heart of a community. Probes never move the walk.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::RngExt;

use super::evidence::{Evidence, Features};
use super::view::View;
use crate::base::random::Rng;
use crate::graph::Node;

// Set by hand. The agent learnt from walks made with these, so run `train_walk` after changing one.

/// Free steps after which the agent stops waiting for the walk to find a new node, and probes.
const PATIENCE: usize = 100;
/// At first, one query in this many is a probe.
const EARLY_SPACING: usize = 2;
/// Once there have been this many more than the later spacing allows, that spacing holds.
const EARLY_PROBES: usize = 8;
const LATER_SPACING: usize = 10;

pub(super) struct Walker {
    rng: Rng,
    path: Vec<Node>,
    /// The walk's next node, while its answer is awaited.
    heading: Option<Node>,
    probes: usize,
    /// Nodes named more than once, by how often. Stale entries are skipped.
    suspects: BinaryHeap<(usize, Reverse<Node>)>,
    /// Every node before this one was asked about.
    oldest: Node,
    evidence: Evidence,
}

impl Walker {
    pub fn new(rng: Rng) -> Self {
        let evidence = Evidence::new(true);
        Self { rng, path: Vec::new(), heading: None, probes: 0, suspects: BinaryHeap::new(), oldest: 0, evidence }
    }

    /// The node to ask about next, in a view that is not complete.
    pub fn choose(&mut self, view: &View) -> Node {
        let queries = view.queries();
        if queries == 0 {
            return *self.heading.insert(0);
        }
        let allowed = (queries / EARLY_SPACING).min(EARLY_PROBES + queries / LATER_SPACING);
        if let Some(suspect) = self.suspect(view).filter(|_| self.probes < allowed) {
            return suspect;
        }
        for _ in 0..PATIENCE {
            let next = self.step(view);
            if !view.is_asked(next) {
                return *self.heading.insert(next);
            }
            self.arrive(view, next);
        }
        while view.is_asked(self.oldest) {
            self.oldest += 1;
        }
        self.suspect(view).unwrap_or(self.oldest)
    }

    /// Takes in the answer about the chosen node.
    pub fn observe(&mut self, view: &View, node: Node) {
        let suspects = view.neighbors(node).iter().filter(|&&other| !view.is_asked(other) && view.degree(other) > 1);
        self.suspects.extend(suspects.map(|&other| (view.degree(other), Reverse(other))));
        let walked = self.heading.take().is_some();
        self.evidence.answered(view, node, !walked);
        if walked {
            self.arrive(view, node);
        } else {
            self.probes += 1;
        }
    }

    pub fn features(&self, view: &View) -> Features {
        self.evidence.features(view)
    }

    /// Every node that the walk has stood on, in order, with its returns.
    pub fn path(&self) -> &[Node] {
        &self.path
    }

    fn suspect(&mut self, view: &View) -> Option<Node> {
        while let Some(&(_, Reverse(node))) = self.suspects.peek() {
            if !view.is_asked(node) {
                return Some(node);
            }
            self.suspects.pop();
        }
        None
    }

    fn step(&mut self, view: &View) -> Node {
        let options = view.neighbors(self.path[self.path.len() - 1]);
        match (self.path.len().checked_sub(2), options) {
            (Some(before), [others @ .., last]) if !others.is_empty() => {
                let next = others[self.rng.random_range(0..others.len())];
                if next == self.path[before] { *last } else { next }
            }
            _ => options[self.rng.random_range(0..options.len())],
        }
    }

    fn arrive(&mut self, view: &View, node: Node) {
        self.evidence.stepped(view, self.path.last().copied(), node);
        self.path.push(node);
    }
}
