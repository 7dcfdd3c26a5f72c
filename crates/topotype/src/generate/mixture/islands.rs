//! The small components.

use super::laws::partition;
use crate::base::random::stream;
use crate::generate::draw::{Marks, Pair, below, in_turn, rounded, subset};
use crate::generate::numbers::solve;
use crate::graph::Node;
use crate::{Context, Result};

/// Small components, each grown by nodes that join an earlier node and some of those that it joined, or, where
/// those are too few, any earlier nodes.
pub struct Islands {
    /// How many nodes they have in all.
    pub nodes: usize,
    /// Their mean size.
    pub size: f64,
    /// How unequal they are.
    pub spread: f64,
    /// How many edges each node brings, where there is room.
    pub links: f64,
}

impl Islands {
    /// The islands most like components of these sizes with this many edges in all.
    pub fn like(sizes: &[usize], edges: usize) -> Self {
        let nodes = sizes.iter().sum::<usize>();
        let mut islands = Self { nodes, size: nodes as f64 / sizes.len() as f64, spread: 0.0, links: 1.0 };
        let squares = |sizes: &[usize]| sizes.iter().map(|&size| (size * size) as f64).sum::<f64>();
        islands.spread = solve(squares(sizes), 0.0, 3.0, |spread| squares(&Self { spread, ..islands }.sizes()));
        let sizes = islands.sizes();
        let made = |links: f64| sizes.iter().flat_map(|&size| 0..size).map(|earlier| links.min(earlier as f64)).sum();
        islands.links = solve(edges as f64, 1.0, sizes[0] as f64, made);
        islands
    }

    fn sizes(&self) -> Vec<usize> {
        partition(self.nodes, (self.nodes as f64 / self.size).round() as usize, 2, self.spread)
    }

    /// Their edges, among nodes numbered from `first`.
    pub(super) fn pairs(&self, first: usize, seed: u64, context: &Context) -> Result<Vec<Pair>> {
        let (mut rng, mut pairs, mut start) = (stream(seed, 1), Vec::<Pair>::new(), first);
        let (mut marks, mut chosen, mut starts) = (Marks::new(self.nodes), Vec::new(), Vec::new());
        let stage = context.stage("generating", self.nodes);
        for size in self.sizes() {
            // Where the edges that each node brought start among the pairs.
            starts.clear();
            starts.extend([pairs.len(); 2]);
            in_turn(1..size, context, |earlier| {
                let (u, parent) = (start as Node + earlier, below(earlier as usize, &mut rng));
                let (links, brought) = (rounded(self.links, &mut rng), starts[parent]..starts[parent + 1]);
                if links > brought.len() + 1 {
                    subset(links.min(earlier as usize), earlier as usize, &mut marks, &mut rng, &mut chosen);
                    pairs.extend(chosen.iter().map(|&other| [u, start as Node + other]));
                } else {
                    pairs.push([u, (start + parent) as Node]);
                    brought.take(links - 1).for_each(|index| pairs.push([u, pairs[index][1]]));
                }
                starts.push(pairs.len());
                Ok(())
            })?;
            start += size;
            stage.advance(size);
        }
        Ok(pairs)
    }
}
