//! Training networks sampled at a network's size and density.

use super::{Labelled, Options, measured, single};
use crate::learn::Examples;
use crate::types::FEATURES;
use topotype::generate::{MODELS, Spec};
use topotype::internal::random::{derive, stream};
use topotype::internal::text::grouped;
use topotype::measure::PAPER;
use topotype::{Context, Graph, Message, Result, Topology, message, option, refuse};

/// Every metric of hundreds of networks larger than this takes hours.
const MOST_NODES: usize = 30_000;

/// On a larger network, betweenness takes most of the time and adds little accuracy (`benches/classifiers.py`).
const MOST_NODES_FOR_BETWEENNESS: usize = 2000;

/// The metrics that training networks of this size are not measured by.
pub(super) fn left_out(nodes: usize) -> Vec<&'static str> {
    PAPER.into_iter().filter(|name| nodes > MOST_NODES_FOR_BETWEENNESS && name.starts_with("betweenness")).collect()
}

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
    let left_out = left_out(nodes);
    let metrics: Vec<usize> = (0..FEATURES).filter(|&metric| !left_out.contains(&PAPER[metric])).collect();
    let stage = context.stage_with_hint("sampling training networks", draws.len(), Some(hint()));
    let rows = context.map(draws.iter().zip(0..), |((_, spec), draw)| {
        let sample = spec.sample(derive(derive(options.seed, u64::MAX), draw), context)?;
        measured(&sample, &metrics, context).inspect(|_| stage.advance(1))
    })?;
    let mut examples = Examples::new(metrics.len(), classes.len());
    rows.iter().zip(&draws).for_each(|(row, (class, _))| examples.push(&single(row), *class));
    Ok(Labelled { classes, metrics, examples })
}
