//! Edges at random within groups: communities, the whole graph, and the core.

use std::iter::once;
use std::ops::Range;

use rand::seq::SliceRandom;

use super::wiring::{Wiring, list_ends};
use crate::Result;
use crate::base::random::Rng;
use crate::generate::draw::{Coin, below};
use crate::generate::numbers::runs;
use crate::graph::Node;

/// Whether hubs seek each other (above 0) or small nodes (below 0), and the degrees that tell which is which.
pub struct Mixing<'a> {
    pub strength: f64,
    pub degrees: &'a [u32],
}

impl Mixing<'_> {
    /// Reorders some sixes of shuffled ends, so that like or unlike degrees come in pairs.
    fn arrange(&self, ends: &mut [Node], rng: &mut Rng) {
        let sorts = Coin::new(self.strength.abs());
        let order = if self.strength < 0.0 { [0, 2, 4, 5, 3, 1] } else { [0, 1, 2, 3, 4, 5] };
        for six in ends.as_chunks_mut::<6>().0.iter_mut().filter(|_| sorts.toss(rng)) {
            let keys: [u64; 6] =
                std::array::from_fn(|place| u64::from(self.degrees[six[place] as usize]) << 3 | place as u64);
            for (node, key) in { *six }.into_iter().zip(keys) {
                six[order[keys.iter().filter(|&&other| other < key).count()]] = node;
            }
        }
    }
}

/// Communities of these sizes, laid out in random order.
pub fn laid_out(mut sizes: Vec<usize>, rng: &mut Rng) -> Vec<Range<usize>> {
    sizes.shuffle(rng);
    runs(sizes)
}

/// The next level of a hierarchy: each family has as many neighbouring communities as there are families.
pub fn families(communities: &[Range<usize>]) -> Vec<Range<usize>> {
    let count = communities.len().isqrt().max(1);
    let start = |family: usize| family * communities.len() / count;
    (0..count).map(|family| communities[start(family)].start..communities[start(family + 1) - 1].end).collect()
}

/// Places `count` edges within these communities.
pub fn communities(wiring: &mut Wiring, communities: &[Range<usize>], count: usize, mixing: &Mixing) -> Result<()> {
    let largest = communities.iter().map(Range::len).max().unwrap_or(0);
    wiring.begin(count);
    wiring.locally(largest, |wiring| {
        // A community on a district's border goes to the side that holds its middle, and the first and last there
        // stretch or shrink to fit.
        let nodes = wiring.nodes();
        let [first, end] = [nodes.start, nodes.end]
            .map(|border| communities.partition_point(|community| community.start.midpoint(community.end) < border));
        // A last district may be too small to hold a middle.
        let starts: Vec<_> = once(nodes.start)
            .chain(communities[first..end].iter().skip(1).map(|community| community.start))
            .chain([nodes.end])
            .collect();
        within(wiring, starts.windows(2).map(|ends| ends[0]..ends[1]).collect(), mixing)
    })
}

/// Places `count` edges between any ends.
pub fn anywhere(wiring: &mut Wiring, count: usize, mixing: &Mixing) -> Result<()> {
    wiring.begin(count);
    within(wiring, vec![wiring.nodes()], mixing)
}

/// Places the current part between ends of one group. The groups are ascending runs that cover all nodes.
fn within(wiring: &mut Wiring, groups: Vec<Range<usize>>, mixing: &Mixing) -> Result<()> {
    let (mut order, mut ends) = (groups.clone(), Vec::new());
    // Later passes offer more ends than are needed, since some groups are full by then.
    for surplus in [1, 8, 8] {
        if wiring.missing() == 0 {
            return Ok(());
        }
        let allowances = wiring.allowances(2 * surplus * wiring.missing());
        order.shuffle(&mut wiring.rng);
        for group in &order {
            list_ends(allowances.of(group.clone()), &mut ends);
            pair_up(wiring, &mut ends, mixing)?;
        }
    }
    for _ in 0..3 {
        for u in wiring.seekers() {
            let group = &groups[groups.partition_point(|group| group.end <= u as usize)];
            join_any(wiring, u, 4, |rng| (group.start + below(group.len(), rng)) as Node)?;
        }
    }
    Ok(())
}

/// Shuffles and pairs the ends, then those that failed, while that helps.
fn pair_up(wiring: &mut Wiring, ends: &mut Vec<Node>, mixing: &Mixing) -> Result<()> {
    const BATCH: usize = 128;
    for round in 0..8 {
        if ends.len() < 2 || wiring.missing() == 0 {
            break;
        }
        ends.shuffle(&mut wiring.rng);
        if mixing.strength != 0.0 && round < 3 {
            mixing.arrange(ends, &mut wiring.rng);
        }
        let (paired, mut failed) = (ends.len() & !1, 0);
        for start in (0..paired).step_by(BATCH) {
            let batch = start..paired.min(start + BATCH);
            wiring.tick(batch.len())?;
            wiring.prefetch(ends[batch.clone()].iter().copied());
            for place in batch.step_by(2) {
                let pair = [ends[place], ends[place + 1]];
                ends[failed..][..2].copy_from_slice(&pair);
                failed += 2 * usize::from(!wiring.join(pair));
            }
        }
        ends.drain(failed..paired);
        if failed * 20 > paired * 19 {
            break;
        }
    }
    Ok(())
}

/// Joins `inside` pairs of the core's `members`, then other nodes to them, up to `count` edges in all.
///
/// The members' ends come on top of the degrees that they were dealt.
pub fn core(wiring: &mut Wiring, members: &[Node], inside: usize, count: usize) -> Result<()> {
    let member = |rng: &mut Rng| members[below(members.len(), rng)];
    let dealt: Vec<_> = members.iter().map(|&node| std::mem::take(&mut wiring.free[node])).collect();
    wiring.begin(inside.min(members.len() * (members.len() - 1) / 2));
    while wiring.missing() > 0 {
        let u = member(&mut wiring.rng);
        join_any(wiring, u, 1, member)?;
    }
    wiring.begin(count - wiring.pairs.len());
    if wiring.missing() > 0 {
        let mut ends = Vec::new();
        list_ends(wiring.allowances(wiring.missing()).of(wiring.nodes()), &mut ends);
        // The rounded allowances may add up to a few more, which must not all fall to the last nodes.
        wiring.begin(ends.len());
        ends.into_iter().try_for_each(|u| join_any(wiring, u, 8, member))?;
    }
    members.iter().zip(dealt).for_each(|(&node, free)| wiring.free[node] = free);
    Ok(())
}

/// Joins `u` to the first that will do of so many partners.
fn join_any(wiring: &mut Wiring, u: Node, tries: usize, partner: impl Fn(&mut Rng) -> Node) -> Result<()> {
    for _ in 0..tries {
        let v = partner(&mut wiring.rng);
        if wiring.join([u, v]) {
            break;
        }
    }
    wiring.tick(tries)
}
