//! Limits on a file, far above real use, past which it is refused before it can exhaust memory.

/// The most bytes in a file, once unpacked.
pub const MAX_BYTES: usize = if usize::BITS > 32 { (1u64 << 34) as usize } else { 1 << 30 };
/// The deepest nesting of lists, elements or subgraphs.
pub const MAX_DEPTH: usize = 100;
/// The most graphs in a file.
pub const MAX_GRAPHS: usize = 100_000;

/// The most bytes that a packed file of this size may unpack to.
pub fn unpacked(packed: usize) -> usize {
    packed.saturating_mul(200).clamp(1 << 27, MAX_BYTES)
}

/// The most nodes, or edges, that a file of this size may declare or imply without listing them.
pub fn implied(bytes: usize) -> usize {
    bytes.clamp(20_000_000, crate::graph::MAX_NODES)
}
