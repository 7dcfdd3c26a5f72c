//! What "by chance" means for a network: the one source of the samples that every trait is judged against.

use rand::RngExt;
use rand::seq::index;

use super::damage::Damage;
use crate::base::random::Rng;
use crate::generate::Spec;
use crate::graph::{Adjacency, Node};
use crate::null::correlation::Noise;
use crate::null::scrambled;
use crate::{Context, Graph, Result};

/// How the network could have come out without any structure.
#[derive(Clone, Debug)]
pub struct Chance {
    pub pairs: Pairs,
    /// The noise in the correlation matrix that the network was cut from.
    pub noise: Option<Noise>,
    /// What was done to the network after the cut, and so is done to the noise.
    pub damage: Option<Damage>,
}

impl Chance {
    /// Thresholded noise, less its isolated nodes. Where there is any, it decides what is significant.
    pub fn noise_sample(&self, rng: &mut Rng, context: &Context) -> Result<Option<Adjacency>> {
        let Some(noise) = &self.noise else { return Ok(None) };
        let mut sample = noise.sample(rng, context)?;
        if let Some(damage) = self.damage {
            sample = damage.done_to(&sample, &Pairs::OneMode, rng, context)?.0;
        }
        Ok(Some(sample.induced(&sample.nodes().filter(|&node| sample.degree(node) > 0).collect::<Vec<_>>())))
    }
}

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

    /// A sample that keeps the degrees: the yardstick for clustering, paths and communities.
    pub fn keeping_degrees(&self, adjacency: &Adjacency, rng: &mut Rng, context: &Context) -> Result<Adjacency> {
        match self {
            Self::OneMode => scrambled(adjacency, None, rng, context),
            Self::TwoMode(sides) => scrambled(adjacency, Some(sides), rng, context),
            Self::Masked(observed) => {
                // Edges among the observed and edges that leave them are swapped apart, so none becomes unseeable.
                let (watched, _) = split(observed);
                let among = scrambled(&adjacency.induced(&watched), None, rng, context)?;
                let leaving = adjacency.edges().filter(|&[u, v]| observed[u as usize] != observed[v as usize]);
                let leaving = Adjacency::undirected(observed.len(), &leaving.collect::<Vec<_>>(), context)?;
                let leaving = scrambled(&leaving, Some(observed), rng, context)?;
                let among = among.edges().map(|ends| ends.map(|end| watched[end as usize]));
                Adjacency::undirected(observed.len(), &among.chain(leaving.edges()).collect::<Vec<_>>(), context)
            }
        }
    }

    /// A sample that keeps only the numbers of nodes and edges: the yardstick for hubs and a core, which the
    /// degrees alone would explain.
    pub fn keeping_size(&self, adjacency: &Adjacency, rng: &mut Rng, context: &Context) -> Result<Graph> {
        let (nodes, edges) = (adjacency.node_count(), adjacency.edge_count());
        match self {
            Self::OneMode => Spec::new("random-gnm")
                .with("nodes", nodes as f64)
                .with("edges", edges as f64)
                .sample(rng.random(), context),
            _ => Ok(Adjacency::undirected(nodes, &self.draw(nodes, edges, rng), context)?.into()),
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
fn split(marks: &[bool]) -> (Vec<Node>, Vec<Node>) {
    (0..marks.len() as Node).partition(|&node| marks[node as usize])
}

/// `count` distinct numbers below `range`, uniformly.
fn distinct(range: usize, count: usize, rng: &mut Rng) -> Vec<usize> {
    if range < 8 * count {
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
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::base::random::stream;

    fn rules(nodes: usize) -> [Pairs; 3] {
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

    #[test]
    fn rewiring_keeps_the_degrees_and_the_rule() {
        let (context, mut rng) = (Context::default(), stream(1, 0));
        for pairs in rules(60) {
            let adjacency = Adjacency::undirected(60, &pairs.draw(60, 150, &mut rng), &context).unwrap();
            let sample = pairs.keeping_degrees(&adjacency, &mut rng, &context).unwrap();
            assert!(sample.degrees().eq(adjacency.degrees()) && sample.edges().all(|pair| pairs.allow(pair)));
            assert!(sample.edges().filter(|&[u, v]| adjacency.contains(u, v)).count() < 60);
        }
    }
}
