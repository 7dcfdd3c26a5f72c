//! The two quick nulls that `identify` measures traits against. Both join only the pairs that could have been joined.

use rand::RngExt;

use super::pairs::{Pairs, split};
use super::reconnect::reconnect;
use super::swap::scrambled;
use super::{NullModel, Sampler, Tuning};
use crate::base::random::Rng;
use crate::generate::Spec;
use crate::graph::{Adjacency, Needs, Node};
use crate::{Context, Graph, Result};

/// Keeps the degrees: the yardstick for clustering, paths and communities.
pub struct ConnectedRewiring<'a> {
    pub pairs: &'a Pairs,
    /// How many components with edges a sample may have.
    pub pieces: usize,
}

impl ConnectedRewiring<'_> {
    /// One rewiring.
    pub fn sample(&self, adjacency: &Adjacency, rng: &mut Rng, context: &Context) -> Result<Adjacency> {
        let mut edges = scrambled_within(self.pairs, adjacency, rng, context)?;
        reconnect(&mut edges, adjacency.node_count(), self.pieces, self.pairs.marks(), rng);
        Adjacency::undirected(adjacency.node_count(), &edges, context)
    }
}

fn scrambled_within(pairs: &Pairs, adjacency: &Adjacency, rng: &mut Rng, context: &Context) -> Result<Vec<[Node; 2]>> {
    let Pairs::Masked(observed) = pairs else { return scrambled(adjacency, pairs.marks(), rng, context) };
    // Edges among the observed and edges that leave them are swapped apart, so none becomes unseeable.
    let (watched, _) = split(observed);
    let among = scrambled(&adjacency.induced(&watched), None, rng, context)?;
    let leaving = adjacency.edges().filter(|&[u, v]| observed[u as usize] != observed[v as usize]);
    let leaving = Adjacency::undirected(observed.len(), &leaving.collect::<Vec<_>>(), context)?;
    let leaving = scrambled(&leaving, Some(observed), rng, context)?;
    let among = among.into_iter().map(|ends| ends.map(|end| watched[end as usize]));
    Ok(among.chain(leaving).collect())
}

/// Keeps only the numbers of nodes and edges: the yardstick for hubs and a core, which the degrees alone would explain.
pub struct SameSize<'a> {
    pub pairs: &'a Pairs,
}

impl SameSize<'_> {
    /// A sample's edges.
    pub fn edges(&self, nodes: usize, edges: usize, rng: &mut Rng, context: &Context) -> Result<Vec<[Node; 2]>> {
        let Pairs::OneMode = self.pairs else { return Ok(self.pairs.draw(nodes, edges, rng)) };
        let spec = Spec::new("random-gnm").with("nodes", nodes as f64).with("edges", edges as f64);
        // The generator drops a pair by making it a loop.
        Ok(spec.pieces(rng.random(), context)?.1.into_iter().flatten().filter(|[u, v]| u != v).collect())
    }
}

impl NullModel for SameSize<'_> {
    fn description(&self) -> String {
        "random graphs with the same numbers of nodes and edges".to_owned()
    }

    fn needs(&self) -> Needs {
        Needs::EDGES
    }

    fn prepare(&self, graph: &Graph, _: Tuning, _: &Context) -> Result<Sampler> {
        let (nodes, edges) = (graph.node_count(), graph.adjacency().edge_count());
        let pairs = self.pairs.clone();
        Ok(Sampler::new(move |rng, context| {
            let drawn = SameSize { pairs: &pairs }.edges(nodes, edges, rng, context)?;
            Ok(Adjacency::undirected(nodes, &drawn, context)?.into())
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::stream;
    use crate::null::pairs::tests::rules;

    #[test]
    fn a_random_graph_has_the_edges_asked_for_and_no_loops() {
        let rng = &mut stream(1, 0);
        let edges = SameSize { pairs: &Pairs::OneMode }.edges(77, 254, rng, &Context::default()).unwrap();
        assert!(edges.len() == 254 && edges.iter().all(|[u, v]| u != v));
    }

    #[test]
    fn samples_keep_the_rule_and_the_degrees_or_the_size() {
        let (context, rng) = (Context::default(), &mut stream(1, 0));
        for pairs in &rules(60) {
            let graph = Graph::from_edges(60, &pairs.draw(60, 150, rng), false, &context).unwrap();
            let rewired =
                Graph::from(ConnectedRewiring { pairs, pieces: 1 }.sample(graph.adjacency(), rng, &context).unwrap());
            let same_size = SameSize { pairs }.prepare(&graph, Tuning::default(), &context).unwrap();
            let scattered = same_size.draw(rng, &context).unwrap().graph;
            assert!(rewired.adjacency().degrees().eq(graph.adjacency().degrees()));
            for sample in [rewired, scattered] {
                assert!(sample.edge_count() == 150 && sample.edges().all(|pair| pairs.allow(pair)));
                assert!(sample.edges().filter(|&[u, v]| graph.adjacency().contains(u, v)).count() < 60);
            }
        }
    }
}
