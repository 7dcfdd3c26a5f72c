//! Which pairs of nodes could have been joined, and uniform draws among them.

use rand::RngExt;
use rand::seq::index;

use crate::base::random::Rng;
use crate::graph::Node;

/// Below this many candidates for each number wanted, drawing again after a repeat would take too many rounds.
const SPARSE: usize = 8;

/// Which pairs of nodes could have been joined.
#[derive(Clone, Debug)]
pub enum Pairs {
    /// Any two nodes could have been joined.
    OneMode,
    /// Edges run between two sides; true for the nodes of the second.
    TwoMode(Vec<bool>),
    /// Only edges with an observed end could have been recorded; true for the observed nodes.
    Masked(Vec<bool>),
}

impl Pairs {
    /// The same rule among the `kept` nodes, with `kept[i]` numbered `i`.
    pub fn among(&self, kept: &[Node]) -> Self {
        let pick = |marks: &[bool]| kept.iter().map(|&node| marks[node as usize]).collect();
        match self {
            Self::OneMode => Self::OneMode,
            Self::TwoMode(sides) => Self::TwoMode(pick(sides)),
            Self::Masked(observed) => Self::Masked(pick(observed)),
        }
    }

    /// Whether each node is on the second side, or was observed.
    pub fn marks(&self) -> Option<&[bool]> {
        let (Self::TwoMode(marks) | Self::Masked(marks)) = self else { return None };
        Some(marks)
    }

    /// How many nodes have that mark.
    pub fn marked(&self) -> Option<usize> {
        self.marks().map(|marks| marks.iter().filter(|&&mark| mark).count())
    }

    /// Whether each node is on the second side, in a two-mode network.
    pub fn sides(&self) -> Option<&[bool]> {
        self.marks().filter(|_| self.is_two_mode())
    }

    pub fn is_two_mode(&self) -> bool {
        matches!(self, Self::TwoMode(_))
    }

    /// Whether these two nodes could have been joined.
    pub fn allow(&self, [u, v]: [Node; 2]) -> bool {
        match self {
            Self::OneMode => u != v,
            Self::TwoMode(sides) => sides[u as usize] != sides[v as usize],
            Self::Masked(observed) => u != v && (observed[u as usize] || observed[v as usize]),
        }
    }

    /// `count` distinct pairs among `nodes` nodes, uniformly; all of them, if there are fewer.
    pub fn draw(&self, nodes: usize, count: usize, rng: &mut Rng) -> Vec<[Node; 2]> {
        let (inner, outer) = self.marks().map_or_else(|| ((0..nodes as Node).collect(), Vec::new()), split);
        // Pairs are numbered across the groups first, then round the inner group by growing steps.
        let across = inner.len() * outer.len();
        let pair = |number: usize| match number.checked_sub(across) {
            None => [inner[number / outer.len()], outer[number % outer.len()]],
            Some(number) => {
                let (u, step) = (number % inner.len(), number / inner.len() + 1);
                [inner[u], inner[(u + step) % inner.len()]]
            }
        };
        distinct(self.count(nodes), count.min(self.count(nodes)), rng).into_iter().map(pair).collect()
    }

    /// How many pairs of nodes could have been joined.
    pub fn count(&self, nodes: usize) -> usize {
        let pairs = |count: usize| count * count.saturating_sub(1) / 2;
        let marked = self.marked().unwrap_or(0);
        match self {
            Self::TwoMode(_) => marked * (nodes - marked),
            Self::Masked(_) => pairs(nodes) - pairs(nodes - marked),
            Self::OneMode => pairs(nodes),
        }
    }
}

/// The marked nodes, and the others.
pub(super) fn split(marks: &[bool]) -> (Vec<Node>, Vec<Node>) {
    (0..marks.len() as Node).partition(|&node| marks[node as usize])
}

/// `count` distinct numbers below `range`, uniformly.
fn distinct(range: usize, count: usize, rng: &mut Rng) -> Vec<usize> {
    if range < SPARSE * count {
        return index::sample(rng, range, count).into_vec();
    }
    let mut numbers = Vec::with_capacity(count);
    while numbers.len() < count {
        numbers.extend((numbers.len()..count).map(|_| rng.random_range(0..range)));
        numbers.sort_unstable();
        numbers.dedup();
    }
    numbers
}

#[cfg(test)]
pub(super) mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::base::random::stream;

    pub fn rules(nodes: usize) -> [Pairs; 3] {
        let marks: Vec<bool> = (0..nodes).map(|node| node % 3 == 0).collect();
        [Pairs::OneMode, Pairs::TwoMode(marks.clone()), Pairs::Masked(marks)]
    }

    #[test]
    fn every_possible_pair_has_one_number() {
        for nodes in 2..14 {
            for pairs in rules(nodes) {
                let all = (0..nodes as Node).flat_map(|v| (0..v).map(move |u| [u, v]));
                let expected: BTreeSet<_> = all.filter(|&pair| pairs.allow(pair)).collect();
                let drawn = pairs.draw(nodes, usize::MAX, &mut stream(1, 0));
                assert_eq!(drawn.len(), expected.len());
                assert_eq!(drawn.iter().map(|&[u, v]| [u.min(v), u.max(v)]).collect::<BTreeSet<_>>(), expected);
            }
        }
    }
}
