//! Breadth-first search from every node at once.

use fearless_simd::{dispatch, prelude::*, u64x4};

use super::runs::{Summand, Table};
use super::{Nodes, SLICE, Set, Slice, Small};
use crate::Context;
use crate::algo::distances::Reach;
use crate::graph::ones;

/// For each distance from 1 on, and each node, the nodes that lie so far from it.
pub type Levels = Vec<Vec<Slice<Nodes>>>;

impl<S: Simd> Summand for u64x4<S> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self | other
    }
}

impl Small {
    /// Every node's reach.
    pub fn reach(&self, context: &Context) -> Vec<Reach> {
        let (levels, mut reach) = (self.levels(context), vec![Reach::default(); self.nodes]);
        dispatch!(context.simd(), _ => for (distance, level) in (1..).zip(levels) {
            let (one, level) = (Reach::one_at(distance), level.as_flattened());
            for node in 0..reach.len() {
                if level[node].any() {
                    reach[node].add(&one, level[node].count());
                }
            }
        });
        reach
    }

    pub(super) fn levels(&self, context: &Context) -> &Levels {
        self.levels.get_or_init(|| dispatch!(context.simd(), simd => self.search(simd)))
    }

    #[inline(always)]
    fn search<S: Simd>(&self, simd: S) -> Levels {
        let (none, mut all) = (u64x4::splat(simd, 0), Nodes::NONE);
        (0..self.nodes).for_each(|node| all.insert(node));
        let (mut latest, mut unseen) = (vec![[none; SLICE]; self.rows.len()], vec![[none; SLICE]; self.rows.len()]);
        for node in 0..self.nodes {
            let mut near = self.rows.as_flattened()[node];
            latest.as_flattened_mut()[node] = u64x4::load_array(simd, near);
            near.insert(node);
            unseen.as_flattened_mut()[node] = u64x4::load_array(simd, all.without(&near));
        }
        let (mut levels, mut table) = (vec![self.rows.clone()], Table::new(none));
        let mut searching = u64::MAX >> (64 - self.rows.len());
        while searching != 0 {
            // A slice that has stopped keeps its last level, all of which its neighbours have seen by now.
            table.fill(&latest);
            let (mut level, mut found) = (vec![[Nodes::NONE; SLICE]; self.rows.len()], none);
            for slice in ones(searching) {
                let (sums, mut gained, mut left) = (self.runs.sums(slice, &table), none, none);
                for node in 0..SLICE {
                    let fresh = sums[node] & unseen[slice][node];
                    unseen[slice][node] ^= fresh;
                    (level[slice][node], latest[slice][node]) = (fresh.into(), fresh);
                    (gained, left) = (gained | fresh, left | unseen[slice][node]);
                }
                searching ^= u64::from(gained.simd_eq(0).all_true() | left.simd_eq(0).all_true()) << slice;
                found |= gained;
            }
            levels.extend(found.simd_ne(0).any_true().then_some(level));
        }
        levels
    }
}
