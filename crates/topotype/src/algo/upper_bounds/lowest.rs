//! Counting by lowest common ancestors, which suits the shallow hierarchies that most real networks are.
//!
//! A pair has a least upper bound if just one of its common ancestors has no child among them. With each ancestor's
//! descendants as a set of bits, one walk over a node's ancestors settles its pairs with 512 others.
//!
//! Most nodes need no walk. One with a single parent has a bound with another just when its parent has, so it joins its
//! parent's group. A root has one with its descendants alone. Groups with the same parents, and nothing below them, are
//! walked from once.

use std::ops::Range;

use fearless_simd::dispatch;
use hashbrown::HashMap;

use crate::algo::Progress;
use crate::algo::bit_set::{Bits, Set, Weights};
use crate::algo::condensation::Condensation;
use crate::algo::tasks::interleaved;
use crate::graph::Node;
use crate::{Context, Result};

const WORDS: usize = 8;
const BLOCK: usize = 64 * WORDS;
/// A parent is left out if it is a parent of one of this many last parents too. Most needless arcs go so, at little cost.
const LAST_PARENTS: usize = 4;
/// An ancestor's arcs are copied this many at once, however few they are.
const COPIED: usize = 8;
/// How many joins one task walks from.
const TASK: usize = 64;
/// How many walks are tried for an estimate of the time of all.
const TRIED_WALKS: usize = 32;
/// Rough timings, in nanoseconds, of a walk's step, and of that step's work in one block.
const STEP: f64 = 2.0;
const STEP_IN_BLOCK: f64 = 1.2;

/// Some of a block's joins, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line(Bits<WORDS>);

/// A group whose head has several parents.
struct Join {
    /// Its head's place in the weak component.
    head: u32,
    /// Its nodes, with those of the groups that it stands for.
    weight: u32,
    /// The pairs of nodes between those groups.
    between: u64,
}

/// One weak component's groups. Its strong components are known by their places in it.
pub(super) struct Groups {
    starts: Vec<u32>,
    /// Each one's parents, less some that are a parent's parents too.
    parents: Vec<u32>,
    /// The ancestors of joins, ascending. Each has a row in the table of descendants.
    ancestors: Vec<u32>,
    /// For each one, how many of the `ancestors` come before it: its row, if it has one.
    rows: Vec<u32>,
    /// For each row, the nodes of its group if it is a root, and otherwise 0.
    root_weights: Vec<u32>,
    /// The arcs among the ancestors, as a child's row and its parent's, and where each child's start.
    arcs: Vec<[u32; 2]>,
    arc_starts: Vec<u32>,
    joins: Vec<Join>,
    /// The pairs within a group.
    within: u64,
}

/// Up to [`BLOCK`] consecutive joins.
struct Block {
    /// Those that each row reaches. The last set is empty, and serves all later rows.
    descendants: Vec<Line>,
    weights: Weights<WORDS>,
}

/// A join's ancestors, and the arcs among them.
struct Walk {
    /// Each row's place in `met`, if it is there.
    places: Vec<u32>,
    /// The ancestors' rows. Only the first `met_count` count.
    met: Vec<u32>,
    met_count: usize,
    /// A child's row, and its parent's place in `met`. Only the first `arc_count` count.
    arcs: Vec<[u32; 2]>,
    arc_count: usize,
    /// For each of `met`, the joins with which it is a lowest common ancestor.
    lowest: Vec<Line>,
}

impl Groups {
    pub fn of(graph: &Condensation, piece: &Range<Node>) -> Self {
        let (mut starts, mut parents) = (vec![0], Vec::new());
        for node in piece.clone() {
            let all = graph.parents.neighbors(node);
            let is_needed = |&&parent: &&Node| {
                let mut later = all.iter().rev().take(LAST_PARENTS).take_while(|&&other| other > parent);
                !later.any(|&other| graph.parents.contains(other, parent))
            };
            parents.extend(all.iter().filter(is_needed).map(|parent| parent - piece.start));
            starts.push(parents.len() as u32);
        }
        let of = |place: usize| &parents[starts[place] as usize..starts[place + 1] as usize];
        let mut weights = graph.sizes[piece.start as usize..piece.end as usize].to_vec();
        let (mut is_ancestor, mut within) = (vec![false; piece.len()], 0);
        for place in (0..piece.len()).rev() {
            match *of(place) {
                [parent] => {
                    weights[parent as usize] += weights[place];
                    is_ancestor[parent as usize] |= is_ancestor[place];
                }
                ref several => {
                    within += pairs(weights[place].into());
                    several.iter().for_each(|&parent| is_ancestor[parent as usize] = true);
                }
            }
        }

        let (mut ancestors, mut rows, mut joins) = (Vec::new(), Vec::with_capacity(piece.len()), Vec::<Join>::new());
        let mut by_parents = HashMap::with_hasher(foldhash::fast::FixedState::default());
        for place in 0..piece.len() {
            rows.push(ancestors.len() as u32);
            ancestors.extend(is_ancestor[place].then_some(place as u32));
            if of(place).len() > 1 {
                let new = joins.len();
                let number = if is_ancestor[place] { new } else { *by_parents.entry(of(place)).or_insert(new) };
                joins.extend((number == new).then_some(Join { head: place as u32, weight: 0, between: 0 }));
                joins[number].between += u64::from(joins[number].weight) * u64::from(weights[place]);
                joins[number].weight += weights[place];
            }
        }
        drop(by_parents);
        let (mut root_weights, mut arcs, mut arc_starts) = (Vec::new(), Vec::new(), vec![0]);
        for (row, &place) in (0..).zip(&ancestors) {
            root_weights.push(if of(place as usize).is_empty() { weights[place as usize] } else { 0 });
            arcs.extend(of(place as usize).iter().map(|&parent| [row, rows[parent as usize]]));
            arc_starts.push(arcs.len() as u32);
        }
        arcs.extend([[0; 2]; COPIED]);
        Self { starts, parents, ancestors, rows, root_weights, arcs, arc_starts, joins, within }
    }

    #[inline(always)]
    fn parents(&self, place: u32) -> &[u32] {
        &self.parents[self.starts[place as usize] as usize..self.starts[place as usize + 1] as usize]
    }

    /// The most that the table of descendants takes.
    pub fn bytes(&self) -> usize {
        self.joins.chunks(BLOCK).map(|joins| self.rows_above(joins) * size_of::<Line>()).sum()
    }

    /// About how long the count takes, from a few walks.
    pub fn nanoseconds(&self) -> f64 {
        let (mut walk, stride) = (Walk::new(self), self.joins.len() / TRIED_WALKS + 1);
        let time = |(number, join): (usize, &Join)| {
            walk.climb(self, join.head);
            (walk.met_count + walk.arc_count) as f64 * (STEP + STEP_IN_BLOCK * (number / BLOCK + 1) as f64)
        };
        stride as f64 * self.joins.iter().enumerate().skip(stride / 2).step_by(stride).map(time).sum::<f64>()
    }

    /// How many unordered pairs of nodes have a least upper bound.
    pub fn bounded_pairs(&self, progress: Progress<'_>, context: &Context) -> Result<u64> {
        let context = context.sized_for(self.joins.len() * BLOCK / 4);
        let blocks = context.map(self.joins.chunks(BLOCK), |joins| Ok(self.block(joins)))?;
        let count = |walk: &mut Walk, first: usize| {
            let (numbers, mut bounded) = (first..self.joins.len().min(first + TASK), 0);
            for number in numbers.clone() {
                context.check()?;
                bounded += dispatch!(context.simd(), _ => self.bounded_with(number, &blocks, walk));
            }
            progress(numbers.len() as f64 / self.joins.len() as f64);
            Ok(bounded)
        };
        let tasks = interleaved((0..self.joins.len()).step_by(TASK).collect());
        Ok(self.within + context.map_with(tasks, || Walk::new(self), count)?.iter().sum::<u64>())
    }

    /// How many rows can reach one of these joins.
    fn rows_above(&self, joins: &[Join]) -> usize {
        self.ancestors.partition_point(|&place| place <= joins[joins.len() - 1].head)
    }

    fn block(&self, joins: &[Join]) -> Block {
        let mut descendants = vec![Line(Bits::NONE); self.rows_above(joins) + 1];
        for (member, join) in joins.iter().enumerate() {
            let own = self.ancestors.get(self.rows[join.head as usize] as usize).filter(|&&place| place == join.head);
            for &place in self.parents(join.head).iter().chain(own) {
                descendants[self.rows[place as usize] as usize].0.insert(member);
            }
        }
        for &[child, parent] in self.arcs[..self.arc_starts[descendants.len() - 1] as usize].iter().rev() {
            let Line(own) = descendants[child as usize];
            descendants[parent as usize].0.add(&own);
        }
        Block { descendants, weights: Weights::of(joins.iter().map(|join| join.weight)) }
    }

    /// The bounded pairs of a join's nodes with each other's groups, the roots' groups and the earlier joins.
    #[inline(always)]
    fn bounded_with(&self, number: usize, blocks: &[Block], walk: &mut Walk) -> u64 {
        let Join { head, weight, between } = self.joins[number];
        let mut others = walk.climb(self, head);
        for block in &blocks[..number / BLOCK] {
            others += u64::from(block.weights.total(&walk.bounded(block)));
        }
        let (block, own) = (&blocks[number / BLOCK], number % BLOCK);
        let (bounded, mut earlier) = (walk.bounded(block), [0; WORDS]);
        for word in 0..WORDS {
            earlier[word] = !u64::MAX.unbounded_shl(own.saturating_sub(64 * word) as u32);
        }
        others += u64::from(block.weights.total(&bounded.within(&earlier)));
        // The walk leaves out the join itself, so its own bit is the answer for two groups with its parents.
        u64::from(weight) * others + between * (bounded[own / 64] >> (own % 64) & 1)
    }
}

impl Walk {
    fn new(groups: &Groups) -> Self {
        let (places, met) = (vec![u32::MAX; groups.ancestors.len()], vec![0; groups.ancestors.len() + 1]);
        let arcs = vec![[0; 2]; groups.parents.len() + COPIED];
        Self { places, met, met_count: 0, arcs, arc_count: 0, lowest: Vec::new() }
    }

    /// Lists all that lies above `head`, and returns the nodes in the groups of the roots there.
    ///
    /// The list of arcs is the queue too, so that no branch depends on whether an ancestor is new.
    #[inline(always)]
    fn climb(&mut self, groups: &Groups, head: u32) -> u64 {
        let (places, met, arcs) = (&mut self.places[..], &mut self.met[..], &mut self.arcs[..]);
        met[..self.met_count].iter().for_each(|&row| places[row as usize] = u32::MAX);
        let (mut count, mut next, mut end) = (0, 0, groups.parents(head).len());
        for (arc, &parent) in arcs.iter_mut().zip(groups.parents(head)) {
            *arc = [u32::MAX, groups.rows[parent as usize]];
        }
        while next < end {
            let row = arcs[next][1] as usize;
            let (is_new, place) = (usize::from(places[row] == u32::MAX), places[row].min(count as u32));
            (places[row], arcs[next][1], met[count]) = (place, place, row as u32);
            let start = groups.arc_starts[row] as usize;
            let onward = is_new * (groups.arc_starts[row + 1] as usize - start);
            arcs[end..][..COPIED].copy_from_slice(&groups.arcs[start..][..COPIED]);
            if onward > COPIED {
                arcs[end..][..onward].copy_from_slice(&groups.arcs[start..][..onward]);
            }
            (count, next, end) = (count + is_new, next + 1, end + onward);
        }
        (self.met_count, self.arc_count) = (count, end);
        met[..count].iter().map(|&row| u64::from(groups.root_weights[row as usize])).sum()
    }

    /// The joins of a block that have just one lowest common ancestor with the join that was climbed from.
    #[inline(always)]
    fn bounded(&mut self, block: &Block) -> Bits<WORDS> {
        let descendants = &block.descendants[..];
        let reached = |row: u32| &descendants[(row as usize).min(descendants.len() - 1)];
        if self.lowest.len() < self.met_count {
            self.lowest.resize(self.met_count, Line(Bits::NONE));
        }
        let (lowest, met) = (&mut self.lowest[..self.met_count], &self.met[..self.met_count]);
        for place in 0..met.len() {
            lowest[place] = *reached(met[place]);
        }
        for &[child, parent] in &self.arcs[..self.arc_count] {
            let Line(own) = &mut lowest[parent as usize];
            *own = own.without(&reached(child).0);
        }
        let (mut once, mut twice) = (Bits::NONE, Bits::NONE);
        for Line(lowest) in &*lowest {
            twice.add(&once.within(lowest));
            once.add(lowest);
        }
        once.without(&twice)
    }
}

/// The unordered pairs among so many nodes.
pub(super) fn pairs(nodes: u64) -> u64 {
    nodes * nodes.saturating_sub(1) / 2
}
