//! Whether a graph will fit.

use crate::base::text::grouped;
use crate::graph::MAX_EDGES;
use crate::{Result, refuse};

/// Refuses a graph that this machine could not hold while making it.
pub(super) fn check_room(nodes: usize, edges: f64, directed: bool) -> Result<()> {
    let size = || format!("{} nodes and about {} edges", grouped(nodes), grouped(edges as usize));
    if edges > MAX_EDGES as f64 {
        refuse!("{} exceed the limit of {} edges; ask for a smaller or sparser graph", size(), grouped(MAX_EDGES));
    }
    let bytes = 32.0 * nodes as f64 + if directed { 48.0 } else { 32.0 } * edges;
    // Reserving touches no page, and the system refuses more than it could ever supply.
    if bytes > 1e9 && std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes as usize).is_err() {
        refuse!("{} need {:.0} GB, more than memory holds; ask for a smaller or sparser graph", size(), bytes / 1e9);
    }
    Ok(())
}
