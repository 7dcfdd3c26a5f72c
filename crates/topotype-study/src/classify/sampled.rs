//! Training networks sampled at a network's size and density.

use super::{Labelled, Options};
use crate::learn::Examples;
use crate::types::FEATURES;
use topotype::generate::{MODELS, Spec};
use topotype::internal::random::{derive, stream};
use topotype::internal::text::grouped;
use topotype::measure::paper_values;
use topotype::{Context, Graph, Message, Result, Topology, message, option, refuse};

/// Every metric of hundreds of networks larger than this takes hours.
const MOST_NODES: usize = 30_000;

fn hint() -> Message {
    message!(
        "{} is quicker, and leaving out {} is far quicker",
        option("training_samples").set_to(20),
        option("classifier")
    )
}

/// As many networks of each type that exists at this size and density, from its models in turn.
pub(super) fn like(graph: &Graph, options: &Options, context: &Context) -> Result<Labelled> {
    let (nodes, edges) = (graph.node_count(), graph.edge_count());
    if nodes > MOST_NODES {
        let (nodes, most) = (grouped(nodes), grouped(MOST_NODES));
        refuse!(
            "{nodes} nodes are too many to sample training networks for (at most {most}); leave out {}",
            option("classifier")
        );
    }
    let (mut classes, mut draws) = (Vec::new(), Vec::new());
    for topology in Topology::ALL {
        let mut rng = stream(options.seed, topology as u64);
        let models = MODELS.iter().filter(|model| model.topology == Some(topology));
        let able: Vec<_> = models.filter(|model| model.matched(nodes, edges, &mut rng).is_some()).collect();
        let tries = able.iter().cycle().take(100 * options.training_samples);
        let specs = tries.filter_map(|model| model.matched(nodes, edges, &mut rng)).take(options.training_samples);
        let specs: Vec<Spec> = specs.collect();
        if specs.len() == options.training_samples {
            draws.extend(specs.into_iter().map(|spec| (classes.len(), spec)));
            classes.push(topology.name().to_owned());
        }
    }
    if classes.len() < 2 {
        let size = graph.summary();
        refuse!(
            "fewer than two types can be sampled with {size}; give {}, or leave out {}",
            option("training"),
            option("classifier")
        );
    }
    let stage = context.stage_with_hint("sampling training networks", draws.len(), Some(hint()));
    let rows = context.map(draws.iter().zip(0..), |((_, spec), draw)| {
        let sample = spec.sample(derive(derive(options.seed, u64::MAX), draw), context)?;
        let values = paper_values(&sample, context)?;
        stage.advance(1);
        Ok(std::array::from_fn::<_, FEATURES, _>(|metric| values[metric] as f32))
    })?;
    let mut examples = Examples::new(FEATURES, classes.len());
    rows.iter().zip(&draws).for_each(|(row, (class, _))| examples.push(row, *class));
    Ok(Labelled { classes, metrics: (0..FEATURES).collect(), examples })
}
