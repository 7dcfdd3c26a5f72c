//! The edges among one node's neighbours, as a list.

use crate::algo::triangles::Upward;
use crate::graph::Node;

const OUTSIDE: u32 = u32::MAX;

/// One thread's space for listing them.
pub(super) struct Lister<'a> {
    upward: &'a Upward,
    place: Vec<u32>,
    /// Only the first `count` are of the last members.
    pairs: Vec<[u32; 2]>,
    count: usize,
}

impl<'a> Lister<'a> {
    pub fn new(nodes: usize, upward: &'a Upward) -> Self {
        Self { upward, place: vec![OUTSIDE; nodes], pairs: Vec::new(), count: 0 }
    }

    /// Lists the edges among these `members`.
    #[inline(always)]
    pub fn list(&mut self, members: &[Node]) {
        for (place, &member) in members.iter().enumerate() {
            self.place[member as usize] = place as u32;
        }
        let mut count = 0;
        for (own, &member) in members.iter().enumerate() {
            let above = self.upward.above(member);
            if self.pairs.len() < count + above.len() {
                self.pairs.resize(count + above.len(), [0; 2]);
            }
            for &other in above {
                let place = self.place[other as usize];
                self.pairs[count] = [own as u32, place];
                count += usize::from(place != OUTSIDE);
            }
        }
        members.iter().for_each(|&member| self.place[member as usize] = OUTSIDE);
        self.count = count;
    }

    /// Each of those edges once, as two places among the members.
    #[inline(always)]
    pub fn pairs(&mut self) -> &mut [[u32; 2]] {
        &mut self.pairs[..self.count]
    }
}

/// Adds to each member's sum the `weights` of those that it is paired with.
#[inline(always)]
pub(super) fn weigh(pairs: &[[u32; 2]], weights: &[f64], sums: &mut [f64]) {
    for &[a, b] in pairs {
        sums[a as usize] += weights[b as usize];
        sums[b as usize] += weights[a as usize];
    }
}

/// Renumbers the pairs' ends to leave out the members that are in none, and returns how many are left.
#[inline(always)]
pub(super) fn compact(pairs: &mut [[u32; 2]], members: usize, renumbered: &mut Vec<u32>) -> usize {
    renumbered.clear();
    renumbered.resize(members, 0);
    pairs.as_flattened().iter().for_each(|&end| renumbered[end as usize] = 1);
    let mut left = 0;
    renumbered.iter_mut().for_each(|is_used| left += std::mem::replace(is_used, left));
    pairs.as_flattened_mut().iter_mut().for_each(|end| *end = renumbered[*end as usize]);
    left as usize
}
