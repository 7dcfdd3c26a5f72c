//! The sizes that the parts of elimination agree on.

/// How many sources one pass serves: a bit of a word each.
pub(in crate::algo) const LANES: usize = 64;
/// Stands for any length from here up. Twice this fits in a `u16`.
pub(super) const FAR: u16 = u16::MAX / 2;
/// A pass over the forks looks for Ctrl-C once in this many nodes.
pub(in crate::algo) const CHECKED_NODES: usize = 64;
