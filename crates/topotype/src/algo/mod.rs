//! The algorithms, each a function of a graph that returns a plain value.
//!
//! Those that follow arcs take a [`Graph`](crate::Graph). Those that ignore direction take its
//! [`adjacency`](crate::Graph::adjacency). Costs are given for n nodes and m edges, and no result depends on the number
//! of threads.
//!
//! ```
//! use topotype::algo::{k_core, triangles};
//! use topotype::{Context, Graph};
//!
//! let context = Context::default();
//! let kite = Graph::from_edges(4, &[[0, 1], [1, 2], [0, 2], [2, 3]], false, &context)?;
//! assert_eq!(triangles::count(kite.adjacency(), &context)?.total(), 1);
//! assert_eq!(k_core::core_numbers(kite.adjacency()), [2, 2, 2, 1]);
//! # Ok::<(), topotype::Error>(())
//! ```

#![expect(clippy::needless_range_loop, reason = "`zip` is not reliably inlined into code for another instruction set")]

pub mod assortativity;
pub mod betweenness;
pub mod block_model;
pub mod bow_tie;
pub mod communities;
pub mod components;
pub mod core_periphery;
pub mod dimension;
pub mod distances;
pub mod eigenvector;
pub mod k_core;
pub mod mutual_information;
pub mod nestedness;
pub mod projection;
pub mod reciprocity;
pub mod rich_club;
pub mod squares;
pub mod tail;
pub mod triads;
pub mod triangles;
pub mod trophic;
pub mod weighted;

// Algorithms that serve one measure or one trait.
pub(crate) mod condensation;
pub(crate) mod detour;
pub(crate) mod ego;
mod laplacian;
pub(crate) mod shortcuts;
pub(crate) mod upper_bounds;

// What the searches share.
mod batches;
mod bit_set;
mod chain;
mod elimination;
pub(crate) mod layout;
mod masks;
mod pieces;
pub(crate) mod sample;
mod small;
mod tasks;
#[cfg(test)]
mod tests;
mod twins;

use crate::{Context, Message};

/// Hears what share of its work each step of a kernel has done.
pub(crate) type Progress<'a> = &'a (dyn Fn(f64) + Sync);

/// Runs a kernel as a stage of the job.
pub(crate) fn with_progress<T>(
    label: &str,
    hint: Option<Message>,
    context: &Context,
    kernel: impl FnOnce(Progress<'_>) -> T,
) -> T {
    const STEPS: usize = 1 << 30;
    let stage = context.stage_with_hint(label, STEPS, hint);
    kernel(&|share| stage.advance((share * STEPS as f64) as usize))
}
