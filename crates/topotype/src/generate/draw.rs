//! The random draws that several models share.

use std::ops::Range;

use foldhash::fast::FixedState;
use hashbrown::HashSet;
use rand::{Rng as _, RngExt};
use rand_distr::{Binomial, Exp1};

use crate::base::random::{Rng, derive, stream};
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

pub type Pair = [Node; 2];
/// Pairs, in the pieces that tasks made. Loops and repeats vanish when they are assembled.
pub type Pieces = Vec<Vec<Pair>>;

/// About how many pairs one task makes.
const TASK: usize = 1 << 16;

/// Lets `item` add the pairs of each of `0..items`, in parallel. They make about `expected` pairs in all.
pub fn each(
    items: usize,
    expected: f64,
    seed: u64,
    context: &Context,
    item: impl Fn(Node, &mut Rng, &mut Vec<Pair>) + Sync,
) -> Result<Pieces> {
    let tasks = (expected as usize + items).div_ceil(TASK).min(items);
    let stage = context.stage("generating", tasks);
    context.map(0..tasks, |task| {
        let (mut rng, mut pairs) = (stream(seed, task as u64), Vec::with_capacity(expected as usize / tasks * 9 / 8));
        (task * items / tasks..(task + 1) * items / tasks).for_each(|index| item(index as Node, &mut rng, &mut pairs));
        stage.advance(1);
        Ok(pairs)
    })
}

/// Calls `step` on each node in order, for models in which a node depends on those before it.
pub fn in_turn(nodes: Range<usize>, context: &Context, mut step: impl FnMut(Node) -> Result<()>) -> Result<()> {
    let stage = context.stage("generating", nodes.len());
    for start in nodes.clone().step_by(512) {
        context.check()?;
        let end = nodes.end.min(start + 512);
        (start as Node..end as Node).try_for_each(&mut step)?;
        stage.advance(end - start);
    }
    Ok(())
}

/// A whole number below `bound`, with a bias of at most `bound / 2^64`.
#[inline(always)]
pub fn below(bound: usize, rng: &mut Rng) -> usize {
    ((u128::from(rng.next_u64()) * bound as u128) >> 64) as usize
}

/// One of the two whole numbers around `mean`, so as to have that mean.
#[inline]
pub fn rounded(mean: f64, rng: &mut Rng) -> usize {
    let whole = mean as usize;
    whole + usize::from(mean > whole as f64 && rng.random::<f64>() < mean - whole as f64)
}

pub fn binomial(tries: usize, p: f64, rng: &mut Rng) -> usize {
    Binomial::new(tries as u64, p.clamp(0.0, 1.0)).map_or(0, |law| rng.sample(law) as usize)
}

/// Independent trials with one probability.
#[derive(Clone, Copy)]
pub struct Coin {
    threshold: u64,
    mean_gap: f64,
}

impl Coin {
    pub fn new(p: f64) -> Self {
        Self { threshold: (p * (1u64 << 53) as f64) as u64, mean_gap: 1.0 / (-p).ln_1p().abs() }
    }

    #[inline(always)]
    pub fn toss(self, rng: &mut Rng) -> bool {
        rng.next_u64() >> 11 < self.threshold
    }

    /// How many failures precede the next success.
    #[inline(always)]
    pub fn gap(self, rng: &mut Rng) -> usize {
        if self.mean_gap == 0.0 {
            return 0;
        }
        // `min` also settles the 0 * infinity of a coin that never wins.
        (rng.sample::<f64, _>(Exp1) * self.mean_gap).min(1e18) as i64 as usize
    }

    /// Adds `item(index)` for each index whose toss wins, at a cost in proportion to their number.
    #[inline(always)]
    pub fn select<T: Copy + Default>(
        self,
        indices: Range<usize>,
        rng: &mut Rng,
        items: &mut Vec<T>,
        item: impl Fn(Node) -> T,
    ) {
        // Where wins are frequent, a toss for each index with no branch beats a logarithm for each win.
        if self.mean_gap < 4.0 {
            let (first, mut kept, mut own) = (items.len(), 0, rng.clone());
            items.resize(first + indices.len(), T::default());
            let room = &mut items[first..];
            for index in indices {
                room[kept] = item(index as Node);
                kept += usize::from(self.toss(&mut own));
            }
            *rng = own;
            return items.truncate(first + kept);
        }
        let mut index = indices.start + self.gap(rng);
        while index < indices.end {
            items.push(item(index as Node));
            index += 1 + self.gap(rng);
        }
    }

    /// Adds `u`'s part of a random graph on `block`: pairs with later nodes, or arcs to any other.
    #[inline]
    pub fn within(self, u: Node, block: Range<usize>, directed: bool, rng: &mut Rng, pairs: &mut Vec<Pair>) {
        let first = if directed { block.start } else { u as usize };
        self.select(first..block.end - 1, rng, pairs, |v| [u, v + Node::from(v >= u)]);
    }
}

/// Walker's alias table: a weighted choice in constant time.
pub struct Alias(Vec<[u32; 2]>);

impl Alias {
    /// A table for weights of which at least one is positive.
    pub fn new(mut weights: Vec<f64>) -> Self {
        let scale = weights.len() as f64 / weights.iter().sum::<f64>();
        weights.iter_mut().for_each(|weight| *weight *= scale);
        let indices = 0..weights.len() as u32;
        let mut slots: Vec<_> = indices.clone().map(|index| [u32::MAX, index]).collect();
        let (mut light, mut heavy): (Vec<_>, Vec<_>) = indices.partition(|&index| weights[index as usize] < 1.0);
        while let (Some(&donor), Some(index)) = (heavy.last(), light.pop()) {
            slots[index as usize] = [(weights[index as usize] * 4_294_967_296.0) as u32, donor];
            weights[donor as usize] -= 1.0 - weights[index as usize];
            if weights[donor as usize] < 1.0 {
                light.extend(heavy.pop());
            }
        }
        Self(slots)
    }

    #[inline(always)]
    pub fn draw(&self, rng: &mut Rng) -> u32 {
        self.pick(rng.next_u64())
    }

    /// The choice that a random word stands for; its lowest bits hardly matter.
    #[inline(always)]
    pub fn pick(&self, word: u64) -> u32 {
        let scaled = u128::from(word) * self.0.len() as u128;
        let (slot, rest) = ((scaled >> 64) as u32, (scaled >> 32) as u32);
        let [threshold, other] = self.0[slot as usize];
        std::hint::select_unpredictable(rest < threshold, slot, other)
    }
}

/// A set of nodes at one bit each, which stays in cache when the graph does not.
pub struct Marks(Vec<u64>);

impl Marks {
    pub fn new(nodes: usize) -> Self {
        Self(vec![0; nodes.div_ceil(64)])
    }

    #[inline(always)]
    pub fn contains(&self, node: Node) -> bool {
        self.0[node as usize / 64] >> (node % 64) & 1 == 1
    }

    /// Marks a node, and says whether it was new.
    #[inline(always)]
    pub fn insert(&mut self, node: Node) -> bool {
        let new = !self.contains(node);
        self.0[node as usize / 64] |= 1 << (node % 64);
        new
    }

    /// Empties the set, given all of its members.
    #[inline(always)]
    pub fn clear(&mut self, members: impl IntoIterator<Item = Node>) {
        members.into_iter().for_each(|node| self.0[node as usize / 64] = 0);
    }
}

/// `count` distinct numbers below `bound`, all such sets alike (Floyd's method). `marks` starts and ends empty.
pub fn subset(count: usize, bound: usize, marks: &mut Marks, rng: &mut Rng, chosen: &mut Vec<Node>) {
    chosen.clear();
    for last in bound - count..bound {
        let drawn = below(last + 1, rng) as Node;
        let choice = if marks.contains(drawn) { last as Node } else { drawn };
        marks.insert(choice);
        chosen.push(choice);
    }
    marks.clear(chosen.iter().copied());
}

/// The first `edges` distinct edges that `draw` gives, each once. It must be able to give that many without long waits.
pub fn distinct(
    nodes: usize,
    edges: usize,
    seed: u64,
    context: &Context,
    draw: impl Fn(&mut Rng) -> Pair + Sync,
) -> Result<Pieces> {
    let drawn = each(edges, edges as f64, derive(seed, 0), context, |_, rng, pairs| pairs.push(draw(rng)))?;
    let first = Adjacency::from_pieces(nodes, &drawn, context)?;
    drop(drawn);
    let (mut rng, mut seen, mut more) = (stream(seed, 1), HashSet::with_hasher(FixedState::default()), Vec::new());
    in_turn(first.edge_count()..edges, context, |_| {
        let mut fresh = |&[u, v]: &Pair| {
            let (low, high) = (u.min(v), u.max(v));
            low != high && !first.contains(high, low) && seen.insert(u64::from(low) << 32 | u64::from(high))
        };
        more.extend(std::iter::repeat_with(|| draw(&mut rng)).find(&mut fresh));
        Ok(())
    })?;
    Ok(vec![first.edge_list(), more])
}

/// Weights with mean 1, heaviest first, that give degrees a power-law tail with this `exponent` (Goh, Kahng and Kim).
pub fn power_weights(count: usize, exponent: f64) -> Vec<f64> {
    let mut weights: Vec<f64> = (1..=count).map(|rank| (rank as f64).powf(-1.0 / (exponent - 1.0))).collect();
    let scale = count as f64 / weights.iter().sum::<f64>();
    weights.iter_mut().for_each(|weight| *weight *= scale);
    weights
}
