//! All shortest paths of a map or lattice, by eliminating its nodes one at a time, as in a sparse factorisation.
//!
//! In a long, thin graph, searches that run together seldom reach a node at the same step. But such a graph has small
//! separators, so eliminating a node and linking its neighbours adds few links. Each link stands for the shortest
//! paths between its ends through nodes that went earlier, and every shortest path is then, in just one way, some
//! links up followed by some links down. One pass down the tree of elimination thus serves any number of sources.

mod arcs;
mod limits;
mod links;
mod pass;
mod price;
mod tree;

pub(super) use arcs::{ArcElimination, Budget, Fork, Link};
pub(super) use limits::{CHECKED_NODES, FAR, LANES, MOST_FILL, MOST_TASKS};
pub(super) use links::{Elimination, batches};
pub(super) use pass::Pass;
pub(super) use price::{Outline, Price, minimum_degree};
pub(super) use tree::Tree;
