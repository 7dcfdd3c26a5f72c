//! What the levels above charge for a change to the one below.
//!
//! Exact charges would need every level kept up to date at every move. These are their slopes at the start of a round.
//! A round is kept only if the exact length then turns out shorter.

use super::combinatorics::LOGARITHMS;
use super::multigraph::{Multigraph, Tally, count};

pub struct Prices {
    /// The block above each block.
    pub parents: Vec<u32>,
    /// For each pair of those, the price of an edge between them.
    edges: Vec<f32>,
    /// For each of those, what one child fewer saves and what one more costs.
    children: Vec<[f64; 2]>,
}

impl Prices {
    /// For the nodes of `graph`, which are the blocks of the level below, under the `levels` that divide it.
    pub fn of(graph: &Multigraph, levels: &[Vec<u32>]) -> Self {
        let parents = levels.first().cloned().unwrap_or_else(|| vec![0; graph.node_count()]);
        let (groups, above) = (count(&parents), graph.collapsed(&parents));
        let higher = (levels.len() > 1).then(|| Self::of(&above, &levels[1..]));
        let mut sizes = vec![0; groups];
        parents.iter().for_each(|&parent| sizes[parent as usize] += 1);
        let directed = graph.is_directed();
        let within = |size: usize| if directed { size * size } else { size * (size + 1) / 2 };
        let inner_edges = |group: usize| above.loops[group] as usize / if directed { 1 } else { 2 };

        let mut edges = Vec::with_capacity(groups * groups);
        for group in 0..groups {
            let mut row = vec![0; groups];
            above.links[0].of(group).iter().for_each(|&[other, edges]| row[other as usize] = edges as usize);
            row[group] = inner_edges(group);
            edges.extend((0..groups).map(|other| {
                let pairs = if other == group { within(sizes[group]) } else { sizes[group] * sizes[other] };
                let inherited = higher.as_ref().map_or(0.0, |higher| higher.edge(group as u32, other as u32));
                inherited + edge_price(pairs, row[other]) as f32
            }));
        }

        let (ln, nodes) = (&*LOGARITHMS, graph.node_count());
        let length = |group: usize, size: usize| {
            let total = nodes + size - sizes[group];
            let partition = ln.binomial(total - 1, groups - 1) + ln.factorial(total) + (total as f64).ln();
            let links = above.links.iter().flat_map(|links| links.of(group));
            let between = links.map(|&[other, edges]| ln.multiset(size * sizes[other as usize], edges as usize));
            partition - ln.factorial(size) + ln.multiset(within(size), inner_edges(group)) + between.sum::<f64>()
        };
        let children = (0..groups).map(|group| {
            let (size, now) = (sizes[group], length(group, sizes[group]));
            let saving = match size {
                1 => higher.as_ref().map_or(0.0, |higher| higher.saving(group as u32)) + (nodes as f64).ln(),
                _ => now - length(group, size - 1),
            };
            [saving, length(group, size + 1) - now]
        });
        Self { children: children.collect(), parents, edges }
    }

    #[inline(always)]
    fn edge(&self, from: u32, to: u32) -> f32 {
        self.edges[self.parents[from as usize] as usize * self.children.len() + self.parents[to as usize] as usize]
    }

    /// The price of these edges and loops in `block`.
    #[inline]
    pub fn of_edges(&self, block: u32, (tallies, loops): (&[Tally], u32)) -> f64 {
        if self.children.len() == 1 {
            return 0.0;
        }
        let mut price = (loops as usize * tallies.len() / 2) as f32 * self.edge(block, block);
        price += tallies[0].iter().map(|[other, edges]| edges as f32 * self.edge(block, other)).sum::<f32>();
        for inward in &tallies[1..] {
            price += inward.iter().map(|[other, edges]| edges as f32 * self.edge(other, block)).sum::<f32>();
        }
        price.into()
    }

    /// What is saved if a block goes.
    pub fn saving(&self, block: u32) -> f64 {
        self.children[self.parents[block as usize] as usize][0]
    }

    /// What a new block beside this one costs.
    pub fn sibling(&self, block: u32) -> f64 {
        self.children[self.parents[block as usize] as usize][1]
    }
}

/// The slope of the number of ways to put `edges` into `pairs`.
fn edge_price(pairs: usize, edges: usize) -> f64 {
    match edges {
        0 => (pairs as f64).ln(),
        _ => (((pairs + edges) as f64 - 0.5) / (edges as f64 + 0.5)).ln(),
    }
}
