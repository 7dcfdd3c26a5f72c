//! Burt's measures on a directed graph, where an edge that is returned counts double.

use super::pairs::Lister;
use crate::algo::layout::Steps;
use crate::algo::tasks::tasks;
use crate::algo::triangles::Upward;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// Each node's effective size and constraint.
pub(crate) fn structural_holes(
    adjacency: &Adjacency,
    arcs: Steps<'_>,
    context: &Context,
) -> Result<(Vec<f64>, Vec<f64>)> {
    let returned: Vec<[Node; 2]> =
        arcs.outward.entries().filter(|&[u, v]| u < v && arcs.inward.contains(u, v)).collect();
    let returned = Adjacency::undirected(adjacency.node_count(), &returned, context)?;
    let strength = |u: Node, v: Node| if returned.contains(u, v) { 2.0 } else { 1.0 };
    let total = |node: Node| (adjacency.degree(node) + returned.degree(node)) as f64;
    let strongest = |node: Node| if returned.degree(node) > 0 { 2.0 } else { 1.0 };

    let measure = |lister: &mut Lister<'_>, ego: Node| {
        let members = adjacency.neighbors(ego);
        let direct: Vec<f64> = members.iter().map(|&member| strength(ego, member) / total(ego)).collect();
        let (mut invested, mut redundant) = (direct.clone(), 0.0);
        for &[a, b] in &*lister.list(ego) {
            let link = strength(members[a as usize], members[b as usize]);
            for (to, through) in [(a as usize, b as usize), (b as usize, a as usize)] {
                invested[to] += direct[through] * link / total(members[through]);
                redundant += direct[through] * link / strongest(members[to]);
            }
        }
        (members.len() as f64 - redundant, invested.iter().fold(0.0, |sum, share| sum + share * share))
    };
    let (upward, context) = (Upward::of(adjacency), context.sized_for(adjacency.entry_count() * 16));
    let parts = context.map_with(
        tasks(adjacency),
        || Lister::new(adjacency, &upward),
        |lister, egos| Ok(egos.map(|ego| measure(lister, ego)).collect::<Vec<_>>()),
    )?;
    Ok(parts.into_iter().flatten().unzip())
}
