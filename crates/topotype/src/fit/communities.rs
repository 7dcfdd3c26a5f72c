//! What the communities that Louvain finds are like. It finds some in a ring or a plane too, but those are arcs and
//! patches: long inside, with their outside edges at their rims, and leading to a few neighbours.

use rand::seq::IndexedRandom;

use crate::algo::communities::{Partition, Searcher};
use crate::base::random::Rng;
use crate::base::stats::ratio;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

pub struct Communities {
    pub partition: Partition,
    /// How many equal communities would hold as many pairs.
    pub effective_count: f64,
    /// The spread of the size of a node's community, over its mean.
    pub size_spread: f64,
    /// The share of edges between communities.
    pub between: f64,
    /// How many times likelier than at random two such edges of one community lead to the same other.
    /// A block model saves most where this is high.
    pub focus: f64,
    /// How many times likelier than at random two edges of one node both leave its community. It is at least 1:
    /// the mixture deals such edges more evenly than chance does, which says nothing of a network.
    pub rim: f64,
    /// The mean distance within a community, along its own edges, from one of its nodes.
    pub depth: f64,
    /// The nats for each edge that communities save a block model, at the level of the search where they save most.
    pub saving: f64,
}

impl Communities {
    pub fn of(adjacency: &Adjacency, rng: &mut Rng, context: &Context) -> Result<Self> {
        let mut finer = Vec::new();
        let partition = Searcher::of(adjacency, None).run(Some(&mut finer), rng, context)?;
        let (nodes, of_node) = (adjacency.node_count(), &partition.of_node);
        let mut members = vec![Vec::new(); partition.count];
        adjacency.nodes().for_each(|node| members[of_node[node as usize] as usize].push(node));
        let moment = |power| members.iter().map(|all| (all.len() as f64 / nodes as f64).powi(power)).sum::<f64>();

        let (mut seen, mut queue, mut leading) = (vec![false; nodes], vec![0; nodes + 1], vec![0u32; partition.count]);
        let (mut depths, mut rim_pairs, mut focused_pairs, mut outsides) = (0, 0.0, 0.0, Vec::new());
        let mut beyond: Vec<Node> = vec![0; adjacency.entry_count() + 1];
        // Communities are connected, so one search visits every end of each.
        for (community, &start) in (0..).zip(members.iter().filter_map(|all| all.choose(rng))) {
            (seen[start as usize], queue[0]) = (true, start);
            let (mut level, mut found, mut outside, mut depth) = (0..1, 1, 0, 0);
            while !level.is_empty() {
                for place in level.clone() {
                    let before = outside;
                    for &other in adjacency.neighbors(queue[place]) {
                        let (theirs, seen) = (of_node[other as usize], &mut seen[other as usize]);
                        (queue[found], beyond[outside]) = (other, theirs);
                        found += usize::from((theirs == community) & !*seen);
                        outside += usize::from(theirs != community);
                        *seen |= theirs == community;
                    }
                    rim_pairs += ordered_pairs(outside - before);
                }
                (depths, depth, level) = (depths + depth * level.len(), depth + 1, level.end..found);
            }
            beyond[..outside].iter().for_each(|&other| leading[other as usize] += 1);
            let pairs_to = |&other: &Node| ordered_pairs(std::mem::take(&mut leading[other as usize]) as usize);
            focused_pairs += beyond[..outside].iter().map(pairs_to).sum::<f64>();
            outsides.push(outside);
        }

        let (outside, squares) =
            (outsides.iter().sum::<usize>() as f64, outsides.iter().map(|&n| (n * n) as f64).sum::<f64>());
        let by_chance =
            |&own: &usize| ordered_pairs(own) * ratio(squares - (own * own) as f64, (outside - own as f64).powi(2));
        let between = ratio(outside, adjacency.entry_count() as f64);
        let rim_by_chance = between * between * adjacency.degrees().map(ordered_pairs).sum::<f64>();
        // One more pair on each side steadies a ratio of few.
        Ok(Self {
            effective_count: moment(2).recip(),
            size_spread: (moment(3) / moment(2).powi(2) - 1.0).max(0.0).sqrt(),
            between,
            focus: (focused_pairs + 2.0) / (outsides.iter().map(by_chance).sum::<f64>() + 2.0),
            rim: ((rim_pairs + 2.0) / (rim_by_chance + 2.0)).max(1.0),
            depth: depths as f64 / nodes as f64,
            saving: finer.iter().chain([&partition]).map(saving).fold(0.0, f64::max),
            partition,
        })
    }
}

/// The divergence of the share of edges within communities from what chance would give (Traag et al. 2015).
fn saving(&Partition { modularity, concentration, .. }: &Partition) -> f64 {
    let term = |share: f64, by_chance: f64| {
        if share > 0.0 && by_chance > 0.0 { share * (share / by_chance).ln() } else { 0.0 }
    };
    let within = modularity + concentration;
    term(within, concentration) + term(1.0 - within, 1.0 - concentration)
}

fn ordered_pairs(count: usize) -> f64 {
    count as f64 * (count as f64 - 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::stream;
    use crate::generate::Spec;

    #[test]
    fn two_triangles_and_a_bridge_are_two_communities() {
        let (context, pairs) = (Context::default(), [[0, 1], [1, 2], [0, 2], [3, 4], [4, 5], [3, 5], [2, 3]]);
        let adjacency = Adjacency::undirected(6, &pairs, &context).unwrap();
        let found = Communities::of(&adjacency, &mut stream(1, 0), &context).unwrap();
        assert_eq!(
            [found.effective_count, found.size_spread, found.between, found.depth],
            [2.0, 0.0, 1.0 / 7.0, 4.0 / 6.0]
        );
        assert!((found.saving - (6.0 * (12f64 / 7.0).ln() + (2f64 / 7.0).ln()) / 7.0).abs() < 1e-12);
    }

    #[test]
    fn a_planes_patches_have_rims_and_neighbours_and_true_communities_have_none() {
        let context = Context::default();
        let [patches, planted] = [("plane", 1.0), ("cells", 0.8)].map(|(part, share)| {
            let spec = Spec::new("mixture").with("nodes", 1000.0).with("degree", 10.0).with("cell_count", 15.0);
            let graph = spec.with(part, share).sample(1, &context).unwrap();
            Communities::of(graph.adjacency(), &mut stream(1, 0), &context).unwrap()
        });
        assert!(patches.focus > 2.0 && patches.rim > 2.0, "{} and {}", patches.focus, patches.rim);
        assert!(planted.focus < 1.2 && planted.rim < 1.2, "{} and {}", planted.focus, planted.rim);
    }
}
