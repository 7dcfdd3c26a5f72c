//! Networks like this one, from a null model.
//!
//! ```
//! use topotype::randomize::{Options, randomize};
//! use topotype::{Context, Graph};
//!
//! let context = Context::default();
//! let pairs: Vec<_> = (0..30).flat_map(|node| [[node, (node + 1) % 30], [node, (node + 2) % 30]]).collect();
//! let ring = Graph::from_edges(30, &pairs, false, &context)?;
//! let sample = randomize(&ring, &Options::default(), 1, &context)?;
//! assert!(sample.adjacency().degrees().all(|degree| degree == 4));
//! # Ok::<(), topotype::Error>(())
//! ```

use std::fmt;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::random::stream;
use crate::base::table::{Outcome, Table};
use crate::base::warnings;
use crate::generate::{Series, Written};
use crate::graph::{Summary, Usage};
use crate::io::WriteOptions;
use crate::null::{Loader, Null, Prepared, Tuning};
use crate::{Context, Graph, Result, refuse};

/// Which null to draw from.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The null model, by its name, a type or a model file.
    #[schemars(with = "String")]
    pub null: Null,
    /// Swap trials for each edge, in a null that swaps edges; by default as many as the network needs, 10 or more.
    pub swaps: Option<usize>,
}

impl Default for Options {
    fn default() -> Self {
        Self { null: "degree".into(), swaps: None }
    }
}

impl Options {
    /// The options checked, with any model file read in by `load`.
    pub fn resolved(&self, load: Option<Loader>) -> Result<Self> {
        Tuning::checked(self.swaps)?;
        Ok(Self { null: self.null.resolved(load)?, ..self.clone() })
    }
}

/// The sample that this seed gives. For several, a [`Randomizer`] prepares the null only once.
pub fn randomize(graph: &Graph, options: &Options, seed: u64, context: &Context) -> Result<Graph> {
    Randomizer::new(graph, options, context)?.sample(seed, context)
}

/// A null model that is ready to draw samples like one network.
#[derive(Clone)]
pub struct Randomizer {
    null: Null,
    prepared: Prepared,
    summary: Summary,
}

impl Randomizer {
    /// Prepares the null, or says why it does not suit the network.
    pub fn new(graph: &Graph, options: &Options, context: &Context) -> Result<Self> {
        let Options { null, swaps } = options.resolved(None)?;
        if graph.node_count() == 0 {
            refuse!("the network has no nodes, so there is nothing to randomize");
        }
        let summary = null.view(graph)?.summary();
        Ok(Self { prepared: null.prepare(graph, Tuning { swaps }, context)?, null, summary })
    }

    /// The sample that this seed gives: the same nodes in the same order, with their labels and attributes.
    pub fn sample(&self, seed: u64, context: &Context) -> Result<Graph> {
        self.prepared.sample(&mut stream(self.null.seed(seed), 0), context)
    }

    /// What the samples lose, and what could mislead in a test against them, in sentences.
    pub fn warnings(&self) -> Vec<String> {
        let loses_weights = self.summary.used.as_ref().is_some_and(|used| used.weights == Usage::Ignored);
        let unweighted = loses_weights.then(|| format!("The {} null's samples have no weights.", self.null.name()));
        unweighted.into_iter().chain(self.prepared.sampler.warnings.iter().cloned()).collect()
    }

    /// Writes `count` samples, the first of them that of `seed`. Several are numbered, as those of `generate` are.
    pub fn write(
        &self,
        seed: u64,
        count: usize,
        path: &Path,
        options: &WriteOptions,
        context: &Context,
    ) -> Result<Randomized> {
        let series = Series { seed, count, size: (self.summary.nodes + self.summary.edges) as f64 };
        Ok(Randomized {
            graph: self.summary.clone(),
            null: self.null.name().to_owned(),
            description: self.prepared.description.clone(),
            swaps: self.prepared.sampler.swaps,
            samples: series.write(path, options, context, |seed| self.sample(seed, context))?,
            warnings: self.warnings(),
        })
    }
}

/// The samples that were written.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Randomized {
    /// The network that they are like.
    pub graph: Summary,
    /// The null's name.
    pub null: String,
    /// What its samples are, for a methods paragraph.
    pub description: String,
    /// The swap trials for each edge, if the null swaps edges.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swaps: Option<usize>,
    /// Each of them.
    pub samples: Vec<Written>,
    /// What a user of the samples should know, in sentences.
    pub warnings: Vec<String>,
}

impl Outcome for Randomized {
    fn table(&self) -> Table {
        let mut table = Written::table(&self.samples);
        table.columns.push(warnings::COLUMN.to_owned());
        table.rows.iter_mut().for_each(|row| row.push(warnings::cell(&self.warnings)));
        table
    }
}

impl fmt::Display for Randomized {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\nSamples are {}.", Written::table(&self.samples), self.description)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Spec;
    use crate::graph::Threshold;
    use crate::null::correlation::tests::correlations;

    fn from(null: &str) -> Options {
        Options { null: null.into(), ..Options::default() }
    }

    fn random(nodes: f64, edges: f64) -> Graph {
        Spec::new("random-gnm").with("nodes", nodes).with("edges", edges).sample(1, &Context::default()).unwrap()
    }

    #[test]
    fn every_null_keeps_the_nodes_or_refuses_and_ignores_threads() {
        let (one, four) = (Context::new(Some(1)), Context::new(Some(4)));
        let threshold = Threshold { density: Some(0.15), ..Threshold::default() };
        let edges: Vec<_> = random(60.0, 300.0).edges().collect();
        let across: Vec<_> = edges.iter().copied().filter(|[u, v]| (u + v) % 2 == 1).collect();
        let sides = Vec::from_iter((0..60).map(|node| node % 2 == 0));
        let graphs = [
            correlations(0.3, 4, 0.3, 1).graph(&threshold, &one).unwrap(),
            Graph::from_edges(60, &edges, true, &one).unwrap(),
            Graph::from_edges(60, &across, false, &one).unwrap().with_sides(sides.clone()).unwrap(),
        ];
        for (name, graph) in Null::names().flat_map(|name| graphs.iter().map(move |graph| (name, graph))) {
            match randomize(graph, &from(name), 1, &one) {
                Ok(sample) => {
                    assert_eq!((sample.node_count(), sample.is_directed()), (60, graph.is_directed()), "{name}");
                    assert!(sample.edges().eq(randomize(graph, &from(name), 1, &four).unwrap().edges()), "{name}");
                    let apart = sample.edges().all(|[u, v]| (u + v) % 2 == 1);
                    assert!(sample.sides().is_none_or(|kept| kept == sides && apart), "{name}");
                }
                Err(refusal) => assert!(refusal.is_input() && name != "degree", "{name}: {refusal}"),
            }
        }
    }

    #[test]
    fn a_generator_favours_no_node() {
        let context = Context::default();
        let randomizer = Randomizer::new(&random(100.0, 300.0), &from("scale-free"), &context).unwrap();
        let degree = |seed| randomizer.sample(seed, &context).unwrap().adjacency().degree(0);
        let mean = (0..200).map(degree).sum::<usize>() as f64 / 200.0;
        assert!((4.5..7.5).contains(&mean), "{mean}");
    }
}
