//! What a pattern of blocks amounts to.
//!
//! Each block has a partner: the block, perhaps itself, to which its nodes are most densely joined. Its role follows.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::Graph;
use crate::algo::assortativity::of_categories;
use crate::algo::block_model::edges_between;
use crate::base::stats::{ratio, tally};
use crate::base::text::{counted, grouped, known_by_name, listed, sentence};

/// A network has a pure shape if blocks with its roles hold this share of the edges' ends.
const MOST_ENDS: f64 = 0.75;
/// Blocks form camps at a level where edges stay within them by this share of the way from chance to always.
const CAMPS: f64 = 0.5;

/// How the blocks are joined, taken together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlockShape {
    /// Communities: edges stay within blocks.
    Assortative,
    /// Sides: edges run between blocks, and avoid their own.
    Disassortative,
    /// Dense cores, and peripheries that are joined mostly to them.
    CorePeriphery,
    /// Some of each.
    Mixed,
    /// No division shortens the description.
    None,
}

impl BlockShape {
    /// Every shape.
    pub const ALL: [Self; 5] = [Self::Assortative, Self::Disassortative, Self::CorePeriphery, Self::Mixed, Self::None];

    /// The public name.
    pub fn name(self) -> &'static str {
        ["assortative", "disassortative", "core-periphery", "mixed", "none"][self as usize]
    }
}

known_by_name!(BlockShape, "shape");

/// What one block is to the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It is most densely joined to itself.
    Community,
    /// The same, and it has a periphery.
    Core,
    /// It is most densely joined to a core, or to another periphery.
    Periphery,
    /// It is most densely joined to another block, and leads to no core.
    Side,
    /// It has no edges, or there is nothing to set it against.
    None,
}

impl Role {
    /// Every role.
    pub const ALL: [Self; 5] = [Self::Community, Self::Core, Self::Periphery, Self::Side, Self::None];

    /// The public name.
    pub fn name(self) -> &'static str {
        ["community", "core", "periphery", "side", "none"][self as usize]
    }
}

known_by_name!(Role, "role");

/// One block of the shorter fit.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Block {
    /// How many nodes it has.
    pub nodes: usize,
    /// Their mean degree, in and out together.
    pub mean_degree: f64,
    /// The share of their edges' ends that stay within it.
    pub within: f64,
    /// What it is to the others.
    pub role: Role,
    /// The block, perhaps itself, to which it is most densely joined.
    pub partner: u32,
    /// The mean probability of its nodes' places.
    pub certainty: f64,
}

pub struct Pattern {
    pub blocks: Vec<Block>,
    /// Two blocks, and the edges from the first to the second.
    pub edges: Vec<[u32; 3]>,
    pub shape: BlockShape,
    pub cores: usize,
    two_mode: bool,
}

impl Pattern {
    /// `groupings` give each node's block at each level, from the lowest.
    pub fn of(graph: &Graph, groupings: &[Vec<u32>], certainties: &[f64]) -> Self {
        let (of_node, two_mode) = (&groupings[0], graph.sides().is_some());
        let (edges, sizes) = (edges_between(graph, of_node), tally(of_node.iter().map(|&block| block as usize)));
        let mut rows = vec![BTreeMap::new(); sizes.len()];
        for &[r, s, count] in &edges {
            for (own, other) in [(r, s), (s, r)] {
                *rows[own as usize].entry(other as usize).or_insert(0.0) += f64::from(count);
            }
        }
        let ends = |r: usize, s: usize| rows[r].get(&s).copied().unwrap_or(0.0);
        let density = |r: usize, s: usize| ratio(ends(r, s), (sizes[r] * (sizes[s] - usize::from(r == s))) as f64);
        let partner = |r: usize| rows[r].keys().copied().max_by(|&a, &b| density(r, a).total_cmp(&density(r, b)));
        let partners: Vec<usize> = (0..sizes.len()).map(|r| partner(r).unwrap_or(r)).collect();

        // Density is the same both ways, so following partners ends at one block, or at two that choose each other.
        let is_end = |r: usize| partners[partners[r]] == r;
        let end_of =
            |r: usize| std::iter::successors(Some(r), |&r| Some(partners[r])).take(sizes.len()).find(|&r| is_end(r));
        let is_trivial = rows.iter().filter(|row| !row.is_empty()).count() <= 1 + usize::from(two_mode);
        let mut roles = vec![Role::None; sizes.len()];
        for r in (0..sizes.len()).filter(|&r| !is_trivial && !rows[r].is_empty()) {
            roles[r] = match end_of(r) {
                Some(end) if two_mode || partners[end] == end => {
                    if end == r {
                        Role::Community
                    } else {
                        Role::Periphery
                    }
                }
                // A lone hub has no pairs of its own to be dense in.
                Some(end) if sizes[end].min(sizes[partners[end]]) == 1 => {
                    if end == r && sizes[r] == 1 {
                        Role::Core
                    } else {
                        Role::Periphery
                    }
                }
                _ => Role::Side,
            };
        }
        let peripheries = (0..sizes.len()).filter(|&r| roles[r] == Role::Periphery);
        for end in peripheries.filter_map(end_of).collect::<Vec<_>>() {
            if roles[end] == Role::Community {
                (roles[end], roles[partners[end]]) = (Role::Core, Role::Core);
            }
        }

        let degree = |r: usize| rows[r].values().sum::<f64>();
        let share = |kinds: &[Role]| {
            (0..sizes.len()).filter(|&r| kinds.contains(&roles[r])).map(degree).sum::<f64>()
                / (2 * graph.edge_count()) as f64
        };
        let pairs: Vec<_> = graph.edges().collect();
        let has_camps = !two_mode && groupings.iter().any(|groups| of_categories(&pairs, groups) >= CAMPS);
        let shape = match () {
            () if is_trivial => BlockShape::None,
            () if share(&[Role::Community]) >= MOST_ENDS => BlockShape::Assortative,
            () if share(&[Role::Side]) >= MOST_ENDS && !has_camps => BlockShape::Disassortative,
            () if share(&[Role::Core, Role::Periphery]) >= MOST_ENDS && !has_camps => BlockShape::CorePeriphery,
            () => BlockShape::Mixed,
        };

        let mut certainty = vec![0.0; sizes.len()];
        of_node.iter().zip(certainties).for_each(|(&block, sure)| certainty[block as usize] += sure);
        let block = |r: usize| Block {
            nodes: sizes[r],
            mean_degree: degree(r) / sizes[r] as f64,
            within: ratio(ends(r, r), degree(r)),
            role: roles[r],
            partner: partners[r] as u32,
            certainty: certainty[r] / sizes[r] as f64,
        };
        let cores = roles.iter().filter(|&&role| role == Role::Core).count() / (1 + usize::from(two_mode));
        Self { blocks: (0..sizes.len()).map(block).collect(), edges, shape, cores, two_mode }
    }

    pub fn headline(&self, saving: f64) -> String {
        let with = |role: Role| self.blocks.iter().filter(|block| block.role == role).count();
        let (all, per_community) = (counted(self.blocks.len(), "block"), 1 + usize::from(self.two_mode));
        let communities = match with(Role::Community) / per_community {
            1 => "1 community".to_owned(),
            count => format!("{} communities", grouped(count)),
        };
        let cores = match self.cores {
            1 => "a core with its periphery".to_owned(),
            count => format!("{} cores with their peripheries", grouped(count)),
        };
        let sides = format!("{} whose nodes avoid their own side", counted(with(Role::Side), "side"));
        let parts = [(with(Role::Community), &communities), (self.cores, &cores), (with(Role::Side), &sides)];
        let parts: Vec<_> = parts.iter().filter(|(count, _)| *count > 0).map(|(_, words)| words.as_str()).collect();
        let baseline = if self.two_mode { "one block for each mode" } else { "one block" };
        let found = match self.shape {
            BlockShape::None => {
                return format!("{} No division of the nodes with edges shortens the description.", sentence(baseline));
            }
            BlockShape::Assortative if with(Role::Community) == self.blocks.len() => communities.clone(),
            BlockShape::Disassortative if with(Role::Side) == self.blocks.len() => sides.clone(),
            BlockShape::Mixed => format!("a mix of {all}: {}", listed(parts)),
            _ => format!("{all}: {}", listed(parts)),
        };
        format!("{} That saves {} nats over {baseline}.", sentence(&found), grouped(saving.round() as usize))
    }
}
