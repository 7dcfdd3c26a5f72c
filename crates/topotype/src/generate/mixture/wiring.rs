//! Placing edges among nodes that have ends free.
//!
//! Each part first gives every node its share of the part's ends. Where that falls short, as a hub's does in a small
//! cell, it takes any free ends; and at last it joins nodes that have none, so that the shares hold.

use std::ops::Range;

use rand::Rng as _;
use rand::seq::SliceRandom;

use crate::base::context::Stage;
use crate::base::random::Rng;
use crate::base::simd::prefetch;
use crate::generate::draw::{Coin, Pair, below};
use crate::generate::lists::Lists;
use crate::graph::{BitRows, Node};
use crate::{Context, Result};

/// A graph under construction.
pub struct Wiring<'a> {
    /// How many more edges each node wants.
    pub free: Vec<u32>,
    pub pairs: Vec<Pair>,
    pub rng: Rng,
    edges: usize,
    degrees: Vec<u32>,
    mixing: f64,
    lists: Lists,
    /// Who is joined, where lists would be too long to search.
    matrix: Option<BitRows>,
    context: &'a Context,
    stage: Stage<'a>,
    ticks: usize,
    reported: usize,
}

impl<'a> Wiring<'a> {
    pub fn new(degrees: Vec<u32>, edges: usize, mixing: f64, rng: Rng, context: &'a Context) -> Self {
        let nodes = degrees.len();
        let (lists, matrix) =
            (Lists::of(nodes, &[]), (nodes * nodes <= 256 * edges).then(|| BitRows::empty(nodes, nodes)));
        let (free, pairs, stage) = (degrees.clone(), Vec::with_capacity(edges), context.stage("generating", edges));
        Self { free, pairs, rng, edges, degrees, mixing, lists, matrix, context, stage, ticks: 0, reported: 0 }
    }

    /// Now and then reports progress and checks for cancellation.
    #[inline]
    pub fn tick(&mut self) -> Result<()> {
        self.ticks += 1;
        if !self.ticks.is_multiple_of(4096) {
            return Ok(());
        }
        self.stage.advance(self.pairs.len() - std::mem::replace(&mut self.reported, self.pairs.len()));
        self.context.check()
    }

    /// Adds an edge, and says whether it was new and there was room for it.
    #[inline(always)]
    pub fn join(&mut self, u: Node, v: Node) -> bool {
        let joined = match &self.matrix {
            Some(matrix) => matrix.get(u.min(v), u.max(v)),
            None if self.lists.degree(u) < self.lists.degree(v) => self.lists.get(u).contains(&v),
            None => self.lists.get(v).contains(&u),
        };
        if joined || u == v || self.pairs.len() == self.edges {
            return false;
        }
        self.matrix.iter_mut().for_each(|matrix| matrix.set(u.min(v), u.max(v)));
        self.lists.join([u, v]);
        self.pairs.push([u, v]);
        self.free[u as usize] = self.free[u as usize].saturating_sub(1);
        self.free[v as usize] = self.free[v as usize].saturating_sub(1);
        true
    }

    /// How many of `ends` ends each node may use.
    fn allowances(&mut self, ends: usize) -> Vec<u32> {
        let share = (ends as f64 / self.free_ends().max(1) as f64).min(1.0);
        let fixed = (share * 4_294_967_296.0) as u64;
        self.free.iter().map(|&free| ((u64::from(free) * fixed + (self.rng.next_u64() >> 32)) >> 32) as u32).collect()
    }

    fn free_ends(&self) -> usize {
        self.free.iter().map(|&free| free as usize).sum()
    }

    /// Joins `inside` pairs of the core, then other nodes to the core, up to `count` edges in all.
    pub fn core(&mut self, core: &[Node], inside: usize, count: usize) -> Result<()> {
        let (free, inside) = (self.free.clone(), inside.min(core.len() * (core.len() - 1) / 2));
        while self.pairs.len() < inside {
            self.tick()?;
            let (u, v) = (core[below(core.len(), &mut self.rng)], core[below(core.len(), &mut self.rng)]);
            self.join(u, v);
        }
        if count > inside {
            core.iter().for_each(|&node| self.free[node as usize] = 0);
            let allowances = self.allowances(count - inside);
            for u in ends(&allowances, 0..allowances.len()) {
                self.tick()?;
                (0..8).any(|_| {
                    let v = core[below(core.len(), &mut self.rng)];
                    self.join(u, v)
                });
            }
        }
        core.iter().for_each(|&node| self.free[node as usize] = free[node as usize]);
        Ok(())
    }

    /// Pairs ends at random within each group.
    pub fn within(&mut self, groups: &[Range<usize>], count: usize) -> Result<()> {
        let goal = self.edges.min(self.pairs.len() + count);
        for surplus in [1, 8, 8] {
            if self.pairs.len() >= goal {
                return Ok(());
            }
            let allowances = self.allowances(2 * surplus * (goal - self.pairs.len()));
            let mut order = groups.to_vec();
            order.shuffle(&mut self.rng);
            for group in order {
                self.pair_up(ends(&allowances, group), goal)?;
            }
        }
        for _ in 0..3 {
            for u in self.unsatisfied(goal) {
                self.tick()?;
                let group = &groups[groups.partition_point(|group| group.end <= u as usize)];
                (0..4).any(|_| {
                    let v = group.start + below(group.len(), &mut self.rng);
                    self.join(u, v as Node)
                });
            }
        }
        Ok(())
    }

    /// Shuffles and pairs the ends, then those that failed, while that helps.
    fn pair_up(&mut self, mut ends: Vec<Node>, goal: usize) -> Result<()> {
        let sorts = Coin::new(self.mixing.abs());
        for round in 0..8 {
            ends.shuffle(&mut self.rng);
            if self.mixing != 0.0 && round < 3 {
                for six in ends.as_chunks_mut::<6>().0.iter_mut().filter(|_| sorts.toss(&mut self.rng)) {
                    six.sort_unstable_by_key(|&node| (self.degrees[node as usize], node));
                    if self.mixing < 0.0 {
                        *six = [0, 5, 1, 4, 2, 3].map(|rank| six[rank]);
                    }
                }
            }
            let (pairs, odd) = ends.as_chunks();
            let mut failed = odd.to_vec();
            for batch in pairs.chunks(32) {
                self.tick()?;
                for &u in batch.as_flattened() {
                    self.lists.prefetch(u);
                    prefetch(&self.free[u as usize]);
                }
                for &[u, v] in batch {
                    if self.pairs.len() < goal && !self.join(u, v) {
                        failed.extend([u, v]);
                    }
                }
            }
            if failed.len() < 2 || failed.len() * 20 > ends.len() * 19 {
                break;
            }
            ends = failed;
        }
        Ok(())
    }

    /// A node for each edge that `goal` lacks, ascending: by their free ends, or evenly where there are too few.
    fn unsatisfied(&mut self, goal: usize) -> Vec<Node> {
        let wanted = goal.saturating_sub(self.pairs.len());
        if wanted == 0 {
            return Vec::new();
        }
        let free = ends(&self.free, 0..self.free.len());
        let mut chosen: Vec<_> = (0..wanted.min(free.len())).map(|_| free[below(free.len(), &mut self.rng)]).collect();
        chosen.resize_with(wanted, || below(self.free.len(), &mut self.rng) as Node);
        chosen.sort_unstable();
        chosen
    }

    /// Lets each node join the nearest that will have it, passing over some as `reach` says.
    pub fn outward(&mut self, count: usize, reach: Coin, at: impl Fn(Node, usize) -> Option<Node>) -> Result<()> {
        self.seek(count, 12, |wiring, u, steps| {
            let step = *steps as usize + reach.gap(&mut wiring.rng);
            *steps = step as u32 + 1;
            at(u, step)
        })
    }

    /// Lets each node join its neighbours' neighbours.
    pub fn close_triangles(&mut self, count: usize) -> Result<()> {
        self.seek(count, 6, |Self { lists, rng, .. }, u, _| {
            let mut onward = |node: Node| lists.get(node).get(below(lists.degree(node), rng)).copied();
            onward(u).and_then(onward)
        })
    }

    /// Gives each end some `tries` at the partners that `propose` names. It may keep a number for each node.
    fn seek(
        &mut self,
        count: usize,
        tries: usize,
        propose: impl Fn(&mut Self, Node, &mut u32) -> Option<Node>,
    ) -> Result<()> {
        let goal = self.edges.min(self.pairs.len() + count);
        if self.pairs.len() >= goal {
            return Ok(());
        }
        let (mut allowances, mut kept) = (self.allowances(2 * count), vec![0; self.free.len()]);
        for u in turns(&allowances) {
            if allowances[u as usize] == 0 || self.pairs.len() >= goal {
                continue;
            }
            self.tick()?;
            for _ in 0..tries {
                let Some(v) = propose(self, u, &mut kept[u as usize]) else { break };
                if allowances[v as usize] > 0 && self.join(u, v) {
                    allowances[u as usize] -= 1;
                    allowances[v as usize] -= 1;
                    break;
                }
            }
        }
        for (restart, insist) in [(true, false), (true, true), (false, true), (false, true)] {
            if restart {
                kept.fill(0);
            }
            for u in self.unsatisfied(goal) {
                self.tick()?;
                for _ in 0..tries + if insist { self.lists.degree(u).min(64) } else { 0 } {
                    let Some(v) = propose(self, u, &mut kept[u as usize]) else { break };
                    if (insist || self.free[v as usize] > 0) && self.join(u, v) {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds the edges that are still missing. `propose` is told how often it has failed in a row.
    pub fn fill(&mut self, propose: impl Fn(Node, usize, &mut Rng) -> Node) -> Result<()> {
        let (mut ends, mut failures) = (self.unsatisfied(self.edges).into_iter(), 0);
        while self.pairs.len() < self.edges {
            self.tick()?;
            let u = ends.next().unwrap_or_else(|| below(self.free.len(), &mut self.rng) as Node);
            let v = propose(u, failures + 2 * self.lists.degree(u), &mut self.rng);
            failures = if self.join(u, v) { 0 } else { 2 * failures.min(self.free.len()) + 1 };
        }
        Ok(())
    }

    /// The edges, after moving as few as will connect the graph: to anywhere if `far` wins, else to the next node.
    pub fn connected(self, far: Coin) -> Vec<Pair> {
        let Self { mut pairs, mut rng, free, .. } = self;
        let (nodes, mut forest) = (free.len(), Forest((0..free.len() as Node).collect()));
        let mut spare: Vec<_> = (0..pairs.len() as u32).filter(|&index| !forest.unite(pairs[index as usize])).collect();
        if pairs.len() - spare.len() == nodes - 1 {
            return pairs;
        }
        let mut bridges = Vec::new();
        for u in 0..nodes as Node {
            if forest.0[u as usize] == u && far.toss(&mut rng) {
                bridges.push([u, pairs.as_flattened()[below(2 * pairs.len(), &mut rng)]]);
            }
        }
        let mut links: Vec<_> = (1..nodes as Node).map(|u| [u - 1, u]).filter(|&pair| !forest.same(pair)).collect();
        links.shuffle(&mut rng);
        for bridge in bridges.into_iter().chain(links).filter(|&pair| forest.unite(pair)) {
            pairs[spare.swap_remove(below(spare.len(), &mut rng)) as usize] = bridge;
        }
        pairs
    }
}

/// Each of these nodes, as many times as its count.
pub fn ends(counts: &[u32], nodes: Range<usize>) -> Vec<Node> {
    const STRIDE: usize = 8;
    let total = counts[nodes.clone()].iter().map(|&count| count as usize).sum();
    let (mut ends, mut length) = (vec![0; total + STRIDE], 0);
    for node in nodes {
        // Most counts are small, and a write of fixed length needs no branch.
        let count = counts[node] as usize;
        ends[length..][..STRIDE].fill(node as Node);
        if count > STRIDE {
            ends[length..][..count].fill(node as Node);
        }
        length += count;
    }
    ends.truncate(total);
    ends
}

/// Each node once for each of its ends: in rounds, so that all fill up at one pace, within runs that fit in cache.
fn turns(counts: &[u32]) -> Vec<Node> {
    const ROUNDS: usize = 64;
    let (mut rounds, mut turns) = (vec![Vec::new(); ROUNDS], Vec::new());
    for start in (0..counts.len()).step_by(4096) {
        for (node, &count) in (start as Node..).zip(&counts[start..]).take(4096) {
            let pace = ROUNDS as f64 / f64::from(count);
            (0..count).for_each(|end| rounds[((f64::from(end) + 0.5) * pace) as usize].push(node));
        }
        rounds.iter_mut().for_each(|round| turns.append(round));
    }
    turns
}

/// Disjoint sets of nodes, by each node's parent.
struct Forest(Vec<Node>);

impl Forest {
    fn root(&mut self, mut node: Node) -> Node {
        while self.0[node as usize] != node {
            self.0[node as usize] = self.0[self.0[node as usize] as usize];
            node = self.0[node as usize];
        }
        node
    }

    fn same(&mut self, [u, v]: Pair) -> bool {
        self.root(u) == self.root(v)
    }

    /// Merges two nodes' sets, and says whether they were apart.
    fn unite(&mut self, [u, v]: Pair) -> bool {
        let (u, v) = (self.root(u), self.root(v));
        self.0[u.max(v) as usize] = u.min(v);
        u != v
    }
}
