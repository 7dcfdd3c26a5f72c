//! Disjoint sets of numbers, for union and find.

/// Each set is a tree whose root is its least member.
pub struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    /// One set for each number below `count`.
    pub fn new(count: usize) -> Self {
        Self { parents: Vec::from_iter(0..count as u32) }
    }

    /// The least member of this one's set.
    #[inline(always)]
    pub fn root(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            member = self.climb(member);
        }
        member
    }

    /// Makes a member's grandparent its parent, and returns that.
    #[inline(always)]
    fn climb(&mut self, member: u32) -> u32 {
        self.parents[member as usize] = self.parents[self.parents[member as usize] as usize];
        self.parents[member as usize]
    }

    /// Joins two members' sets, and says whether they were apart.
    #[inline(always)]
    pub fn join(&mut self, [first, second]: [u32; 2]) -> bool {
        // Most pairs already share a grandparent, which takes no loop to see.
        let (first, second) = (self.climb(first), self.climb(second));
        if first == second {
            return false;
        }
        let (first, second) = (self.root(first), self.root(second));
        self.parents[first.max(second) as usize] = first.min(second);
        first != second
    }

    /// Each member's set, numbered from 0 in the order of their least members, and how many there are.
    pub fn numbered(self) -> (Vec<u32>, usize) {
        let (mut sets, mut count) = (self.parents, 0);
        for member in 0..sets.len() {
            let is_root = sets[member] as usize == member;
            sets[member] = std::hint::select_unpredictable(is_root, count, sets[sets[member] as usize]);
            count += u32::from(is_root);
        }
        (sets, count as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_are_numbered_by_their_least_members() {
        let mut sets = DisjointSets::new(6);
        assert_eq!([[5, 3], [4, 1], [3, 1], [4, 5]].map(|pair| sets.join(pair)), [true, true, true, false]);
        assert_eq!((sets.root(5), sets.numbered()), (1, (vec![0, 1, 2, 1, 1, 1], 3)));
    }
}
