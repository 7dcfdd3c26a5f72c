//! Which groups of nodes does the network really have, and how are they joined?
//!
//! The answer is the [block model](crate::algo::block_model) with the shortest description, put into words.

mod outcome;
mod shape;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::algo::block_model;
use crate::base::random::{DEFAULT_SEED, derive};
pub use crate::generate::block_model::{Model, Samples};
use crate::graph::{Need, Needs, View};
use crate::{Context, Graph, Result, attributes, option, refuse};
pub use outcome::{Blocks, NodeBlock, PlainFit};
use shape::Pattern;
pub use shape::{Block, BlockShape, Role};

const MOST_EFFORT: usize = 1000;

/// How hard to search, and what to add to the result.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Search this many times as long, for a shorter description.
    pub effort: usize,
    /// Give each node's block, its role, and how sure its place is.
    pub per_node: bool,
    /// The seed of the search.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { effort: 1, per_node: false, seed: DEFAULT_SEED }
    }
}

impl Options {
    /// Refuses values that make no sense for any network.
    pub fn check(&self) -> Result<()> {
        if !(1..=MOST_EFFORT).contains(&self.effort) {
            refuse!("{} must be from 1 to {MOST_EFFORT}, not {}", option("effort"), self.effort);
        }
        Ok(())
    }
}

impl Blocks {
    /// The degree-corrected fit to the `graph` that these were found in, to save or sample.
    pub fn model(&self, graph: &Graph) -> Model {
        Model::new(graph, &self.levels[0])
    }
}

/// Fits the nested block model with and without degree correction, and describes the shorter fit.
///
/// ```
/// use topotype::blocks::{BlockShape, Options, blocks};
/// use topotype::{Context, Graph};
///
/// let context = Context::default();
/// let cliques: Vec<_> = (0..36).flat_map(|u| (u / 12 * 12..u).map(move |v| [u, v])).collect();
/// let found = blocks(&Graph::from_edges(36, &cliques, false, &context)?, &Options::default(), &context)?;
/// assert_eq!((found.shape, found.blocks.len()), (BlockShape::Assortative, 3));
/// # Ok::<(), topotype::Error>(())
/// ```
pub fn blocks(graph: &Graph, options: &Options, context: &Context) -> Result<Blocks> {
    options.check()?;
    let view = View::new(graph, Needs { direction: Need::IfPresent, modes: Need::IfPresent, ..Needs::EDGES })?;
    let fits = block_model::fit(view.graph(), options.effort, options.seed, context)?;
    let shorter = fits.shorter();
    let mut groupings = vec![shorter.levels[0].clone()];
    for level in shorter.levels.iter().skip(1).filter(|level| block_model::count(level) > 1) {
        groupings.push(groupings[groupings.len() - 1].iter().map(|&block| level[block as usize]).collect());
    }
    let pattern = Pattern::of(view.graph(), &groupings, &fits.certainties);
    let place = |(node, (&block, &certainty)): (_, (&u32, &f64))| {
        let role = pattern.blocks[block as usize].role;
        NodeBlock { node: graph.label(node).into_owned(), block, role, certainty }
    };
    let saving = (fits.one_block - shorter.length).max(0.0);
    Ok(Blocks {
        graph: view.summary(),
        headline: pattern.headline(saving),
        shape: pattern.shape,
        cores: pattern.cores,
        saving,
        degree_corrected: fits.is_corrected(),
        attributes: attributes::matches(graph, &groupings, derive(options.seed, 1), context)?,
        per_node: options.per_node.then(|| (0..).zip(groupings[0].iter().zip(&fits.certainties)).map(place).collect()),
        blocks: pattern.blocks,
        block_edges: pattern.edges,
        levels: fits.corrected.levels,
        description_length: fits.corrected.length,
        plain: PlainFit { levels: fits.plain.levels, description_length: fits.plain.length },
        effort: options.effort,
        seed: options.seed,
    })
}
