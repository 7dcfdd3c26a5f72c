//! Shortcuts: edges that join two well-knit places which would otherwise be far apart.
//!
//! An edge is a shortcut if it lies on no short cycle although both its ends do. The second half spares the long
//! lines of a railway or a road map, whose stops lie on no short cycle either.

use super::detour::Detours;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// Enough searches to outweigh the cost of a task.
const EDGES_PER_TASK: usize = 1 << 10;

/// Those of the `candidates` that are shortcuts, where a cycle is short if its detour is under `far` steps.
pub fn shortcuts(graph: &Adjacency, candidates: &[[Node; 2]], far: usize, context: &Context) -> Result<Vec<[Node; 2]>> {
    let among = |detours: &mut Detours<'_>, edges: &[[Node; 2]]| {
        let mut on_short_cycle = |edge| detours.length(edge, far).is_some_and(|length| length < far);
        let mut is_shortcut = |edge: [Node; 2]| {
            !on_short_cycle(edge)
                && edge.iter().all(|&end| graph.neighbors(end).iter().any(|&other| on_short_cycle([end, other])))
        };
        Ok(edges.iter().copied().filter(|&edge| is_shortcut(edge)).collect::<Vec<_>>())
    };
    Ok(context.map_with(candidates.chunks(EDGES_PER_TASK), || Detours::new(graph), among)?.concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chord_of_a_ring_lattice_is_a_shortcut_and_a_line_of_stops_is_not() {
        let context = Context::default();
        let ring = (0..60).flat_map(|u| [[u, (u + 1) % 60], [u, (u + 2) % 60]]);
        let edges: Vec<_> = ring.chain([[0, 30], [15, 60], [60, 45]]).collect();
        let graph = Adjacency::undirected(61, &edges, &context).unwrap();
        assert_eq!(shortcuts(&graph, &graph.edge_list(), 5, &context).unwrap(), [[0, 30]]);
    }
}
