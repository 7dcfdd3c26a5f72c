//! A null model made ready for one network, and samples that have that network's nodes.

use rand::seq::SliceRandom;

use super::{NullModel, Sample, Sampler, Tuning, modes};
use crate::base::random::Rng;
use crate::graph::{Need, Node, View};
use crate::{Context, Graph, Result};

/// The network without what this null ignores, such as direction. Fails if the null does not suit the network.
pub fn view(model: &dyn NullModel, graph: &Graph) -> Result<View> {
    let needs = model.needs();
    // A null that keeps the two modes of a bipartite network keeps them whether they were declared or detected.
    let graph = if needs.modes == Need::Ignored { graph.clone() } else { modes::settled(graph)? };
    let view = View::new(&graph, needs)?;
    model.check(view.graph())?;
    Ok(view)
}

/// A null model that is ready to draw samples like one network.
#[derive(Clone)]
pub struct Prepared {
    /// The network whose labels, attributes and modes each sample is given. Modes that were only detected are left out.
    nodes: Graph,
    pub description: String,
    pub sampler: Sampler,
}

impl Prepared {
    pub fn new(model: &dyn NullModel, graph: &Graph, tuning: Tuning, context: &Context) -> Result<Self> {
        let seen = view(model, graph)?.graph().clone();
        let ignores_modes = model.needs().modes == Need::Ignored && modes::sides(graph).is_some();
        let is_correlation = graph.origin().is_some_and(|origin| origin.network.is_correlation());
        let sampler = model
            .prepare(&seen, tuning, context)?
            .warning_if(ignores_modes, "This null does not keep edges between the two modes, as the degree null does.")
            .warning_if(
                is_correlation && !model.allows_for_correlation(),
                "Correlated noise is clustered and modular too; the correlation and series nulls allow for that.",
            );
        let nodes = if modes::declared_sides(graph).is_some() { seen } else { seen.without_sides() };
        Ok(Self { nodes, description: model.description(), sampler })
    }

    /// A sample with the network's nodes in their order, and their labels, modes and attributes.
    pub fn sample(&self, rng: &mut Rng, context: &Context) -> Result<Graph> {
        let sample = self.draw(rng, context)?;
        self.placed(&sample, rng, context)
    }

    /// The first half of [`sample`](Self::sample): enough for a measure that does not care which node is which.
    pub fn draw(&self, rng: &mut Rng, context: &Context) -> Result<Sample> {
        let Sample { graph, model } = self.sampler.draw(rng, context)?;
        Ok(Sample { graph: graph.with_notes(Vec::new()).with_nodes_of(&self.nodes)?, model })
    }

    /// The second half of [`sample`](Self::sample): matches a generator's nodes to the network's at random.
    ///
    /// A generator numbers its nodes by age or position. Without the shuffle, a file's first node would be the oldest
    /// hub of every sample, and nodes that are near in the file would be neighbours on every ring.
    pub fn placed(&self, Sample { graph, .. }: &Sample, rng: &mut Rng, context: &Context) -> Result<Graph> {
        if self.sampler.anonymous { shuffled(graph, rng, context)?.with_nodes_of(graph) } else { Ok(graph.clone()) }
    }
}

/// An unweighted graph with its nodes numbered at random.
fn shuffled(graph: &Graph, rng: &mut Rng, context: &Context) -> Result<Graph> {
    let mut numbers: Vec<Node> = graph.adjacency().nodes().collect();
    numbers.shuffle(rng);
    let pairs: Vec<_> = graph.edges().map(|ends| ends.map(|end| numbers[end as usize])).collect();
    Graph::from_edges(graph.node_count(), &pairs, graph.is_directed(), context)
}
