//! The `two-mode-counts` null: weights count events, such as visits, and each node keeps its total.
//!
//! Each event has an end in either mode, and the ends are paired at random. That is the distribution of Fisher's exact
//! test, which Patefield's (1981) algorithm also samples.

use rand::seq::SliceRandom;

use super::{NEEDS, check_undirected, sides};
use crate::base::random::Rng;
use crate::base::text::{grouped, printable, significant};
use crate::graph::{Need, Needs, Node, WeightKind};
use crate::null::{NullModel, Sampler, Tuning};
use crate::{Context, Graph, Result, refuse};

/// A sample takes time and four bytes for each event.
const MOST_EVENTS: usize = 50_000_000;

pub struct FixedTotals;

impl NullModel for FixedTotals {
    fn description(&self) -> String {
        "tables of counts with the same row and column totals, in which events are paired at random".to_owned()
    }

    fn needs(&self) -> Needs {
        Needs { weights: Need::Required, shape: false, ..NEEDS }
    }

    fn check(&self, graph: &Graph) -> Result<()> {
        check_undirected(graph)?;
        if graph.weight_kind() == WeightKind::Length {
            refuse!("the two-mode-counts null needs weights that are counts, and these are lengths");
        }
        let weights = graph.weights().unwrap_or_default();
        let is_count = |weight: f64| weight >= 1.0 && weight.fract() == 0.0;
        if let Some((ends, weight)) = graph.edges().zip(&weights).find(|&(_, &weight)| !is_count(weight)) {
            let [u, v] = ends.map(|end| printable(&graph.label(end)).into_owned());
            refuse!(
                "the two-mode-counts null needs weights that are counts, but the edge between \"{u}\" and \"{v}\" \
                 weighs {weight}; give the counts behind any rates or shares"
            );
        }
        let events: f64 = weights.iter().sum();
        if events > MOST_EVENTS as f64 {
            let (events, most) = (significant(events, 3), grouped(MOST_EVENTS));
            refuse!("the counts add up to {events}, and the two-mode-counts null takes at most {most}");
        }
        Ok(())
    }

    fn prepare(&self, graph: &Graph, _: Tuning, _: &Context) -> Result<Sampler> {
        let (adjacency, weights) = (graph.adjacency(), graph.neighbor_weights().unwrap_or_default());
        let total = |node: Node| (node, weights[adjacency.span(node)].iter().sum::<f64>() as usize);
        let (columns, rows): (Vec<_>, Vec<_>) =
            adjacency.nodes().map(total).partition(|&(node, _)| sides(graph)[node as usize]);
        let nodes = graph.node_count();
        let sampler = Sampler::new(move |rng, context| {
            let (pairs, counts): (Vec<_>, _) = paired(&rows, &columns, rng, context)?.into_iter().unzip();
            Graph::from_edges(nodes, &pairs, false, context)?.with_weights(counts, WeightKind::Strength)
        });
        let spread = "The two-mode-counts null does not keep the number of edges, and mostly gives more than there \
                      are; a finding may reflect that alone.";
        Ok(sampler.warning_if(true, spread))
    }
}

/// The edges, ascending, and their counts, from each node's total.
fn paired(
    rows: &[(Node, usize)],
    columns: &[(Node, usize)],
    rng: &mut Rng,
    context: &Context,
) -> Result<Vec<([Node; 2], f64)>> {
    let mut ends: Vec<Node> = columns.iter().flat_map(|&(column, total)| std::iter::repeat_n(column, total)).collect();
    ends.shuffle(rng);
    let (mut edges, mut start) = (Vec::new(), 0);
    for &(row, total) in rows {
        context.check()?;
        let own = &mut ends[start..start + total];
        own.sort_unstable();
        edges.extend(own.chunk_by(|a, b| a == b).map(|run| ([row.min(run[0]), row.max(run[0])], run.len() as f64)));
        start += total;
    }
    edges.sort_unstable_by_key(|&(pair, _)| pair);
    Ok(edges)
}
