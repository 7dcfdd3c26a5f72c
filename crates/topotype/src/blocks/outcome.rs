//! The result of `blocks`.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::shape::{Block, BlockShape, Role};
use crate::algo::block_model::count;
use crate::attributes::AttributeMatch;
use crate::base::text::{grouped, percent};
use crate::glossary::footnotes;
use crate::graph::Summary;
use crate::{Outcome, Table, row};

/// The most blocks that the text lists.
const BLOCKS_SHOWN: usize = 20;

/// A network's blocks, and what they amount to.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Blocks {
    /// The network.
    pub graph: Summary,
    /// What the shorter fit found, in words.
    pub headline: String,
    /// How its blocks are joined, taken together.
    pub shape: BlockShape,
    /// How many cores it has.
    pub cores: usize,
    /// How many nats it saves over one block, or one for each mode.
    pub saving: f64,
    /// Whether the shorter fit is the degree-corrected one, of `levels`, and not that of `plain`.
    pub degree_corrected: bool,
    /// The degree-corrected fit: each node's block from 0, then each of those blocks' block, and so on up to one.
    pub levels: Vec<Vec<u32>>,
    /// The length of that fit's description, in nats.
    pub description_length: f64,
    /// The fit without degree correction.
    pub plain: PlainFit,
    /// The lowest blocks of the shorter fit.
    pub blocks: Vec<Block>,
    /// Each pair of those that has edges, and how many.
    pub block_edges: Vec<[u32; 3]>,
    /// How each attribute of the nodes bears on the blocks and the edges, the best match first.
    pub attributes: Vec<AttributeMatch>,
    /// Each node's place in the shorter fit; with `per_node`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_node: Option<Vec<NodeBlock>>,
    /// How hard the search was.
    pub effort: usize,
    /// The seed.
    pub seed: u64,
}

/// A fit in which all the nodes of a block are alike.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PlainFit {
    /// Each node's block from 0, then each of those blocks' block, and so on up to one.
    pub levels: Vec<Vec<u32>>,
    /// The length of its description, in nats.
    pub description_length: f64,
}

/// A node's place.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NodeBlock {
    /// Its name.
    pub node: String,
    /// Its block.
    pub block: u32,
    /// That block's role.
    pub role: Role,
    /// An estimate of the probability of that block, given the blocks of all the other nodes.
    pub certainty: f64,
}

impl Blocks {
    /// The levels of the shorter fit.
    pub fn shorter_levels(&self) -> &[Vec<u32>] {
        if self.degree_corrected { &self.levels } else { &self.plain.levels }
    }

    /// A row for each block of the shorter fit.
    pub fn block_table(&self) -> Table {
        let rows = self.blocks.iter().enumerate().map(|(number, block)| {
            let (within, sure) = (percent(block.within, 0), percent(block.certainty, 0));
            row![number, block.nodes, block.role.name(), block.partner, block.mean_degree, within, sure]
        });
        let degree = if self.graph.directed { "mean degree, in and out" } else { "mean degree" };
        Table::new(["block", "nodes", "role", "closest to", degree, "edges within", "certainty"], rows)
    }

    /// Each fit's length and numbers of blocks, in a line each.
    pub fn fits(&self) -> [String; 2] {
        let line = |name: &str, levels: &[Vec<u32>], length: f64, shorter: bool| {
            let counts: Vec<_> = levels.iter().map(|level| grouped(count(level))).collect();
            let mark = if shorter { " (the shorter, shown here)" } else { "" };
            format!("{name}: {} nats{mark}; blocks by level: {}", grouped(length.round() as usize), counts.join(", "))
        };
        [
            line("With degree correction", &self.levels, self.description_length, self.degree_corrected),
            line("Without", &self.plain.levels, self.plain.description_length, !self.degree_corrected),
        ]
    }
}

impl fmt::Display for Blocks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.per_node.is_some() {
            return write!(f, "{}\n\n{}", self.headline, self.table());
        }
        let mut table = self.block_table();
        table.rows.truncate(BLOCKS_SHOWN);
        writeln!(f, "{}\n\n{}\n\n{table}", self.graph, self.headline)?;
        if self.blocks.len() > BLOCKS_SHOWN {
            writeln!(f, "and {} more", grouped(self.blocks.len() - BLOCKS_SHOWN))?;
        }
        write!(f, "\n{}", self.fits().join("\n"))?;
        self.attributes.iter().try_for_each(|attribute| write!(f, "\nThe attribute {attribute}"))?;
        let assortativity = if self.attributes.is_empty() { "" } else { "assortativity, p" };
        f.write_str(&footnotes(&format!("block, nats, certainty, degree correction, {assortativity}")))
    }
}

/// One row; with `per_node`, a row for each node.
impl Outcome for Blocks {
    fn table(&self) -> Table {
        if let Some(nodes) = &self.per_node {
            let rows = nodes.iter().map(|one| row![one.node.as_str(), one.block, one.role.name(), one.certainty]);
            return Table::new(["node", "block", "role", "certainty"], rows);
        }
        let best = self.attributes.first();
        let mut row = row![self.graph.nodes, self.graph.edges, self.shape.name(), self.blocks.len(), self.cores];
        row.extend(row![self.saving, self.degree_corrected, self.description_length]);
        row.extend(row![best.map(|one| one.name.as_str()), best.map(|one| one.mutual_information)]);
        let columns =
            ["nodes", "edges", "shape", "blocks", "cores", "saving", "degree_corrected", "description_length"];
        Table::new(columns.into_iter().chain(["attribute", "mutual_information"]), [row])
    }

    fn omissions(&self) -> Vec<String> {
        self.graph.omissions()
    }
}
