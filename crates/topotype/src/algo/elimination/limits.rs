//! The sizes that the parts of elimination agree on.

/// How many sources one pass serves: a bit of a word each.
pub(in crate::algo) const LANES: usize = 64;
/// Stands for any length from here up. Twice this fits in a `u16`.
pub(in crate::algo) const FAR: u16 = u16::MAX / 2;
/// A pass over the forks looks for Ctrl-C once in this many nodes.
pub(in crate::algo) const CHECKED_NODES: usize = 64;
/// No more links than this for each entry of the lists, which keeps memory linear.
pub(in crate::algo) const MOST_FILL: u64 = 16;
/// A piece's sources are cut into at most this many tasks.
pub(in crate::algo) const MOST_TASKS: usize = 256;
