//! Edges that a node seeks nearby: on the ring, in the plane, and among its neighbours' neighbours.
//!
//! Most tries find a partner with no end free. Seekers therefore go in waves: one loop proposes a partner for each, a
//! second sifts the proposals with no branch, and only the hopeful ones are looked up. Cache misses overlap in each.

use super::laws::Gaps;
use super::wiring::{Counts, Wiring};
use crate::Result;
use crate::base::random::Rng;
use crate::generate::draw::{Pair, below};
use crate::generate::lists::LentLists;
use crate::graph::Node;

/// Nodes take their turns in this many rounds, within runs of this many nodes.
const ROUNDS: usize = 64;
const RUN: usize = 4096;

/// A way to find partners.
trait Route {
    /// How many partners a seeker tries for one edge.
    const TRIES: usize;
    /// Sets each pair's second node to a partner for its first; to the first itself where there is none.
    fn propose(&mut self, pairs: &mut [Pair], lists: &LentLists, rng: &mut Rng);
    /// Forgets which partners were tried.
    fn restart(&mut self) {}
}

/// From the nearest outward, passing over some. `at` gives a node's so-manyth nearest.
struct Outward<'a, F> {
    at: F,
    gaps: &'a Gaps,
    /// How many each node has passed.
    steps: Counts,
}

impl<F: Fn(Node, usize) -> Node> Route for Outward<'_, F> {
    const TRIES: usize = 12;

    fn propose(&mut self, pairs: &mut [Pair], _: &LentLists, rng: &mut Rng) {
        let steps = &mut self.steps;
        for [u, v] in pairs {
            let step = steps[*u].saturating_add(self.gaps.draw(rng));
            steps[*u] = step.saturating_add(1);
            *v = (self.at)(*u, step as usize);
        }
    }

    fn restart(&mut self) {
        self.steps.counts.fill(0);
    }
}

/// Random steps along edges.
struct Closing {
    steps: usize,
}

impl Route for Closing {
    const TRIES: usize = 6;

    fn propose(&mut self, pairs: &mut [Pair], lists: &LentLists, rng: &mut Rng) {
        let mut onward = |node: Node| *lists.get(node).get(below(lists.degree(node), rng)).unwrap_or(&node);
        pairs.iter_mut().for_each(|[u, v]| *v = onward(*u));
        for _ in 1..self.steps {
            pairs.iter().for_each(|&[_, v]| lists.prefetch(v));
            pairs.iter_mut().for_each(|[_, v]| *v = onward(*v));
        }
    }
}

/// Places `count` edges between near nodes. `at` gives a node's so-manyth nearest.
pub fn outward(wiring: &mut Wiring, count: usize, gaps: &Gaps, at: impl Fn(Node, usize) -> Node + Sync) -> Result<()> {
    wiring.begin(count);
    let span = (2 * count).div_ceil(wiring.nodes().len()) * gaps.reach;
    wiring.locally(span, |wiring| {
        let steps = Counts { first: wiring.free.first, counts: vec![0; wiring.nodes().len()] };
        seek(wiring, Outward { at: &at, gaps, steps })
    })
}

/// Places `count` edges that close triangles, or squares if there are two modes.
pub fn closing(wiring: &mut Wiring, count: usize) -> Result<()> {
    wiring.begin(count);
    seek(wiring, Closing { steps: if wiring.modes.is_some() { 3 } else { 2 } })
}

/// Whom a seeker may join.
#[derive(Clone, Copy, PartialEq)]
enum Partners {
    WithFreeEnds,
    Any,
}

/// Places the current part along a route.
fn seek(wiring: &mut Wiring, mut route: impl Route) -> Result<()> {
    if wiring.missing() == 0 {
        return Ok(());
    }
    // At first, the ends that later parts will need are held back.
    let allowances = wiring.allowances(2 * wiring.missing());
    let mut held = std::mem::replace(&mut wiring.free, allowances.clone()).counts;
    held.iter_mut().zip(&allowances.counts).for_each(|(held, allowed)| *held -= allowed);
    let (nodes, mut rounds) = (wiring.nodes(), vec![Vec::new(); ROUNDS]);
    for first in nodes.clone().step_by(RUN) {
        let turns = turns(allowances.of(first..nodes.end.min(first + RUN)), &mut rounds);
        in_waves(wiring, &turns, &mut route, Partners::WithFreeEnds)?;
    }
    wiring.free.counts.iter_mut().zip(held).for_each(|(free, held)| *free += held);

    for (pass, partners) in
        [Partners::WithFreeEnds, Partners::Any, Partners::Any, Partners::Any].into_iter().enumerate()
    {
        if pass < 2 {
            route.restart();
        }
        let seekers = wiring.seekers();
        in_waves(wiring, &seekers, &mut route, partners)?;
    }
    Ok(())
}

/// Lets each seeker try for one edge.
fn in_waves<R: Route>(wiring: &mut Wiring, seekers: &[Node], route: &mut R, partners: Partners) -> Result<()> {
    let (mut waiting, mut sifted, any) = (Vec::new(), Vec::new(), partners == Partners::Any);
    let nodes = wiring.nodes();
    // A wave sees the graph as it was before, so it is a small part of the graph.
    for wave in seekers.chunks((nodes.len() / 8).clamp(8, 1024)) {
        waiting.clear();
        waiting.extend(wave.iter().map(|&u| [u, u]));
        for tries in 0.. {
            // Some give up. One that takes any partner may first have to pass all those that it is joined to.
            match partners {
                Partners::WithFreeEnds if tries == R::TRIES => break,
                Partners::WithFreeEnds => sift(&mut waiting, &mut sifted, |[u, _]| wiring.free[u] == 0),
                Partners::Any => {
                    sift(&mut waiting, &mut sifted, |[u, _]| tries >= R::TRIES + wiring.lists.degree(u).min(64))
                }
            }
            if waiting.is_empty() || wiring.missing() == 0 {
                break;
            }
            wiring.tick(waiting.len())?;
            let mut rng = wiring.rng.clone();
            route.propose(&mut waiting, &wiring.lists, &mut rng);
            wiring.rng = rng;
            if wiring.is_district {
                sift(&mut waiting, &mut sifted, |[_, v]| !nodes.contains(&(v as usize)));
                waiting.extend(sifted.iter().filter(|&&pair| !wiring.cross(pair)).map(|&[u, _]| [u, u]));
            }
            sift(&mut waiting, &mut sifted, |[u, v]| (u != v) & (any | (wiring.free[v] > 0)));
            wiring.prefetch(sifted.iter().map(|&[_, v]| v));
            for &[u, v] in &sifted {
                let is_allowed = any | (wiring.free[u].min(wiring.free[v]) > 0);
                if !(is_allowed && wiring.join([u, v])) {
                    waiting.push([u, v]);
                }
            }
        }
    }
    Ok(())
}

/// Moves the pairs that pass a test to `passed`, in place of what that held, with no branch on the outcome.
#[inline(always)]
fn sift(pairs: &mut Vec<Pair>, passed: &mut Vec<Pair>, passes: impl Fn(Pair) -> bool) {
    passed.resize(pairs.len(), [0; 2]);
    let (all, room, mut moved) = (pairs.as_mut_slice(), passed.as_mut_slice(), 0);
    for index in 0..all.len() {
        let pair = all[index];
        (all[index - moved], room[moved]) = (pair, pair);
        moved += usize::from(passes(pair));
    }
    pairs.truncate(pairs.len() - moved);
    passed.truncate(moved);
}

/// Each node once for each of its ends, in rounds, so that all fill up at one pace. `rounds` starts and ends empty.
fn turns(counts: impl Iterator<Item = (Node, u32)>, rounds: &mut [Vec<Node>]) -> Vec<Node> {
    for (node, count) in counts {
        let pace = ROUNDS as f64 / f64::from(count);
        (0..count).for_each(|end| rounds[((f64::from(end) + 0.5) * pace) as u32 as usize].push(node));
    }
    let turns = rounds.concat();
    rounds.iter_mut().for_each(Vec::clear);
    turns
}
