//! Pairs without a least upper bound: a node that reaches both, and that every other such node reaches.

mod inherited;
mod lowest;
mod sampled;

use std::ops::Range;

use super::condensation::Condensation;
use super::sample::sample_hint;
use super::with_progress;
use crate::base::text::grouped;
use crate::graph::Node;
use crate::{Context, Result, option, refuse};
use lowest::Groups;
pub(crate) use sampled::estimate;

/// The most that either method's table may take: a bit for each pair of 131,072 strong components.
const MOST_BYTES: usize = 1 << 30;
/// Up to this many strong components, counting by lowest common ancestors is never the slower.
const ALWAYS_LOWEST: usize = 2048;

/// The exact count, with a method for each weak component.
pub(crate) struct Plan<'a> {
    graph: &'a Condensation,
    parts: Vec<Part>,
}

struct Part {
    piece: Range<Node>,
    /// `None` where bounds are inherited instead.
    groups: Option<Groups>,
    nanoseconds: f64,
}

impl<'a> Plan<'a> {
    /// Refuses a graph that is past the exact count's limit.
    pub fn of(graph: &'a Condensation) -> Result<Self> {
        let pieces = graph.weak_components.iter().filter(|piece| piece.len() > 2);
        Ok(Self { graph, parts: pieces.map(|piece| Part::of(graph, piece.clone())).collect::<Result<_>>()? })
    }

    /// How many unordered pairs within a weak component have no least upper bound.
    pub fn unbounded_pairs(&self, context: &Context) -> Result<f64> {
        let total: f64 = self.parts.iter().map(|part| part.nanoseconds).sum();
        with_progress("upper bounds", Some(sample_hint()), context, |progress| {
            let mut unbounded = 0;
            for Part { piece, groups, nanoseconds } in &self.parts {
                let progress = &|done| progress(done * nanoseconds / total);
                let sizes = &self.graph.sizes[piece.start as usize..piece.end as usize];
                let pairs = lowest::pairs(sizes.iter().sum::<u32>().into());
                unbounded += match groups {
                    Some(groups) => pairs - groups.bounded_pairs(progress, context)?,
                    None => inherited::unbounded_pairs(self.graph, piece, progress, context)?,
                };
            }
            Ok(unbounded as f64)
        })
    }
}

impl Part {
    fn of(graph: &Condensation, piece: Range<Node>) -> Result<Self> {
        let (groups, inheriting) = (Groups::of(graph, &piece), inherited::nanoseconds(graph, &piece));
        if piece.len() <= ALWAYS_LOWEST {
            return Ok(Self { piece, groups: Some(groups), nanoseconds: inheriting / ALWAYS_LOWEST as f64 });
        }
        let can_inherit = inherited::bytes(&piece) <= MOST_BYTES;
        match (groups.bytes() <= MOST_BYTES).then(|| groups.nanoseconds()) {
            Some(nanoseconds) if nanoseconds <= inheriting || !can_inherit => {
                Ok(Self { piece, groups: Some(groups), nanoseconds })
            }
            _ if can_inherit => Ok(Self { piece, groups: None, nanoseconds: inheriting }),
            _ => refuse!(
                "exact upper_boundedness would take over a gigabyte for the {} strong components in one piece of this \
                 network; estimate it with {}, or leave it out with {} or {}",
                grouped(piece.len()),
                option("sample"),
                option("only"),
                option("undirected")
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::Graph;
    use crate::algo::layout::Layout;
    use crate::base::random::stream;

    /// `metrics/tests` holds the count against its definition, on graphs too small for a second block of joins.
    #[test]
    fn both_methods_agree_on_hierarchies_of_any_depth() {
        let context = Context::new(Some(2));
        for case in 0..24u32 {
            let (mut rng, nodes) = (stream(1, case.into()), 100 + 80 * case);
            let (span, rulers) = ([4, 40, nodes][case as usize % 3], [nodes, 30][case as usize / 3 % 2]);
            let mut arc = |_| {
                let head = rng.random_range(1..nodes);
                let tail = (head - rng.random_range(1..=span.min(head))) % rulers;
                if rng.random_bool(0.01) { [head, tail] } else { [tail, head] }
            };
            let arcs: Vec<_> = (0..nodes * (2 + case % 4)).map(&mut arc).collect();
            let graph = Graph::from_edges(nodes as usize, &arcs, true, &context).unwrap();
            let layout = Layout::of(&graph, &context).unwrap();
            let strong = Condensation::new(&layout, layout.steps(), &context).unwrap();
            for (piece, nodes) in strong.weak_components.iter().zip(&layout.components) {
                let bounded = Groups::of(&strong, piece).bounded_pairs(&|_| (), &context).unwrap();
                let unbounded = inherited::unbounded_pairs(&strong, piece, &|_| (), &context).unwrap();
                assert_eq!(bounded + unbounded, lowest::pairs(nodes.len() as u64), "case {case}");
            }
        }
    }
}
