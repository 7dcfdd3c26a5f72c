//! Eliminating the nodes of a directed graph.
//!
//! A node with no arc in, or none out, goes without adding a link, and so all that lies on no cycle does. The others go
//! by the product of their arcs in and out (Markowitz 1957). In a sparse graph that leaves a small core, hubs or no hubs.

use std::ops::Range;

use super::limits::{CHECKED_NODES, FAR};
use crate::algo::layout::Steps;
use crate::graph::{Node, places};
use crate::{Context, Result};

/// A node with more forks than this is likely to outlast the sparse part of the elimination.
const MANY_FORKS: usize = 16;
/// Rough timings, in nanoseconds, of a fork, of a look at one entry of a list, and of a new link.
const FORK: f64 = 2.0;
const LOOK: f64 = 0.7;
const NEW_LINK: f64 = 25.0;

/// The shortest paths between a node and an upper one, through nodes that went before both.
#[derive(Clone, Copy)]
pub(in crate::algo) struct Link {
    pub upper: Node,
    pub length: u16,
    pub paths: f64,
}

/// A link into a node and one out of it, whose paths joined are among those of the `whole` link.
pub(in crate::algo) struct Fork {
    pub node: Node,
    pub before: u32,
    pub after: u32,
    pub whole: u32,
}

/// A weak component with its nodes eliminated, and numbered in that order.
#[derive(Default)]
pub(in crate::algo) struct ArcElimination {
    /// Each node's number in the graph.
    pub originals: Vec<Node>,
    /// Where each node's rising links start, and then its falling ones.
    starts: Vec<u32>,
    pub links: Vec<Link>,
    /// In the order of their nodes.
    pub forks: Vec<Fork>,
}

/// What an elimination may cost before it is given up.
pub(in crate::algo) struct Budget {
    pub nanoseconds: f64,
    pub links: usize,
    /// Whether the graph is a small world, whose well-joined nodes all end up linked.
    pub is_shallow: bool,
}

impl ArcElimination {
    /// Eliminates a piece, unless that passes the budget. An arc stands for as many paths as its head has `copies`.
    pub fn of(
        arcs: Steps<'_>,
        piece: &Range<Node>,
        copies: &[f64],
        budget: &Budget,
        context: &Context,
    ) -> Result<Option<Self>> {
        let done =
            Self { starts: vec![0], links: Vec::with_capacity(arcs.outward.spans(piece).len()), ..Self::default() };
        let degrees = piece.clone().map(|node| [arcs.outward.degree(node) as u32, arcs.inward.degree(node) as u32]);
        let mut rest = Rest {
            done,
            first: piece.start,
            is_left: vec![true; piece.len()],
            degrees: degrees.collect(),
            ..Rest::default()
        };
        // Sinks go first, since the passes are quicker along falling links.
        [OUT, IN].into_iter().for_each(|empty| rest.peel(arcs, copies, empty));
        if !rest.eliminate_cycles(arcs, copies, budget, context)? {
            return Ok(None);
        }
        let Rest { mut done, drafts, .. } = rest;
        let numbers = places(&done.originals, piece.len());
        done.originals.iter_mut().for_each(|node| *node += piece.start);
        done.links.iter_mut().for_each(|link| link.upper = numbers[link.upper as usize]);
        let length = |link: u32| done.links[link as usize].length;
        done.forks.retain_mut(|fork| {
            fork.whole = drafts[fork.whole as usize].link;
            length(fork.before) + length(fork.after) == length(fork.whole)
        });
        Ok(Some(done))
    }

    /// The links from a node to upper ones.
    #[inline(always)]
    pub fn rising(&self, node: usize) -> Range<usize> {
        self.starts[2 * node] as usize..self.starts[2 * node + 1] as usize
    }

    /// The links from upper nodes to this one.
    #[inline(always)]
    pub fn falling(&self, node: usize) -> Range<usize> {
        self.starts[2 * node + 1] as usize..self.starts[2 * node + 2] as usize
    }
}

/// The two sides of a node.
const OUT: usize = 0;
const IN: usize = 1;

/// A link between two nodes that are left.
struct Draft {
    length: u16,
    paths: f64,
    /// Its number among the finished links, once one of its ends has gone.
    link: u32,
}

/// An elimination under way. Nodes are counted from the piece's first.
#[derive(Default)]
struct Rest {
    done: ArcElimination,
    first: Node,
    is_left: Vec<bool>,
    /// On each side, how many links join a node to those that are left.
    degrees: Vec<[u32; 2]>,
    /// On each side, a node's links as their other end and their draft. Those to nodes that have gone may linger.
    lists: Vec<[Vec<[u32; 2]>; 2]>,
    drafts: Vec<Draft>,
    /// For each node, the last tail whose link to it was looked up, and that link's draft.
    known: Vec<[u32; 2]>,
    nanoseconds: f64,
}

impl Rest {
    /// Eliminates the nodes that have no link on the `empty` side, until none is left.
    fn peel(&mut self, arcs: Steps<'_>, copies: &[f64], empty: usize) {
        let (mut next, rows) = (self.done.originals.len(), [arcs.inward, arcs.outward][empty]);
        let ready = (0..self.is_left.len()).filter(|&node| self.is_left[node] && self.degrees[node][empty] == 0);
        self.done.originals.extend(ready.map(|node| node as Node));
        while let Some(&node) = self.done.originals.get(next) {
            next += 1;
            self.is_left[node as usize] = false;
            let start = self.done.links.len() as u32;
            for &other in rows.neighbors(self.first + node) {
                let (upper, head) = (other - self.first, [self.first + node, other][empty]);
                if self.is_left[upper as usize] {
                    self.done.links.push(Link { upper, length: 1, paths: copies[head as usize] });
                    self.degrees[upper as usize][empty] -= 1;
                    self.done.originals.extend((self.degrees[upper as usize][empty] == 0).then_some(upper));
                }
            }
            let end = self.done.links.len() as u32;
            self.done.starts.extend([[start, end][empty], end]);
        }
    }

    fn forks(&self, node: Node) -> usize {
        self.degrees[node as usize][OUT] as usize * self.degrees[node as usize][IN] as usize
    }

    /// Eliminates the other nodes in sweeps, each of which allows more forks. Says whether it kept within the budget.
    fn eliminate_cycles(
        &mut self,
        arcs: Steps<'_>,
        copies: &[f64],
        budget: &Budget,
        context: &Context,
    ) -> Result<bool> {
        let mut left: Vec<Node> = (0..self.is_left.len() as Node).filter(|&node| self.is_left[node as usize]).collect();
        while let Some(fewest) = left.iter().map(|&node| self.forks(node)).min() {
            // About half of the well-joined nodes end up in a complete core, and the core has a third of its cube in forks.
            let core = left.iter().filter(|&&node| self.forks(node) > MANY_FORKS).count() as f64 / 2.0;
            let foreseen = if budget.is_shallow { core.powi(3) / 3.0 } else { (left.len() * fewest) as f64 };
            self.nanoseconds += 3.0 * LOOK * left.len() as f64;
            if self.nanoseconds + FORK * foreseen > budget.nanoseconds {
                return Ok(false);
            }
            if self.lists.is_empty() {
                self.draft_arcs(arcs, copies, &left);
            }
            for &node in &left {
                if self.forks(node) <= fewest + fewest / 4 + 1 {
                    context.check_now_and_then(self.done.originals.len(), CHECKED_NODES)?;
                    let is_short = self.eliminate(node);
                    if !is_short || self.nanoseconds > budget.nanoseconds || self.drafts.len() > budget.links {
                        return Ok(false);
                    }
                }
            }
            left.retain(|&node| self.is_left[node as usize]);
        }
        Ok(true)
    }

    fn draft_arcs(&mut self, arcs: Steps<'_>, copies: &[f64], left: &[Node]) {
        self.lists.resize(self.is_left.len(), Default::default());
        self.known.resize(self.is_left.len(), [Node::MAX; 2]);
        for &node in left {
            let degrees = std::mem::take(&mut self.degrees[node as usize]);
            self.lists[node as usize] = degrees.map(|degree| Vec::with_capacity(2 * degree as usize + 2));
        }
        for &tail in left {
            for &head in arcs.outward.neighbors(self.first + tail) {
                if self.is_left[(head - self.first) as usize] {
                    self.draft(tail, head - self.first, 1, copies[head as usize]);
                }
            }
        }
    }

    fn draft(&mut self, tail: Node, head: Node, length: u16, paths: f64) -> u32 {
        let draft = self.drafts.len() as u32;
        self.drafts.push(Draft { length, paths, link: 0 });
        for (node, side, other) in [(tail, OUT, head), (head, IN, tail)] {
            self.lists[node as usize][side].push([other, draft]);
            self.degrees[node as usize][side] += 1;
        }
        self.nanoseconds += NEW_LINK;
        draft
    }

    /// Finishes a node's links, and links its neighbours through it. Says whether all lengths stay below [`FAR`].
    fn eliminate(&mut self, node: Node) -> bool {
        let number = self.done.originals.len();
        self.done.originals.push(node);
        self.is_left[node as usize] = false;
        for side in [OUT, IN] {
            for [upper, draft] in std::mem::take(&mut self.lists[node as usize][side]) {
                if self.is_left[upper as usize] {
                    let draft = &mut self.drafts[draft as usize];
                    draft.link = self.done.links.len() as u32;
                    self.done.links.push(Link { upper, length: draft.length, paths: draft.paths });
                    self.degrees[upper as usize][1 - side] -= 1;
                }
            }
            self.done.starts.push(self.done.links.len() as u32);
        }
        let (rising, falling) = (self.done.rising(number), self.done.falling(number));
        if self.done.links[rising.start..].iter().any(|link| link.length >= FAR) {
            return false;
        }
        for before in falling.filter(|_| !rising.is_empty()) {
            let into = self.done.links[before];
            let (tail, list) = (into.upper, &mut self.lists[into.upper as usize][OUT]);
            self.nanoseconds += LOOK * list.len() as f64 + FORK * rising.len() as f64;
            if list.len() > 2 * self.degrees[tail as usize][OUT] as usize {
                list.retain(|&[head, _]| self.is_left[head as usize]);
            }
            list.iter().for_each(|&[head, draft]| self.known[head as usize] = [tail, draft]);
            for after in rising.clone() {
                let out = self.done.links[after];
                let (length, [known_tail, mut whole]) = (into.length + out.length, self.known[out.upper as usize]);
                if known_tail != tail {
                    if out.upper == tail {
                        continue;
                    }
                    whole = self.draft(tail, out.upper, length, 0.0);
                }
                let draft = &mut self.drafts[whole as usize];
                if length <= draft.length {
                    draft.paths = if length == draft.length { draft.paths } else { 0.0 } + into.paths * out.paths;
                    draft.length = length;
                    let (before, after) = (before as u32, after as u32);
                    self.done.forks.push(Fork { node: number as Node, before, after, whole });
                }
            }
        }
        true
    }
}
