//! What is measured on each network.

use crate::base::random::stream;
use crate::null::Measures;
use crate::{Context, Graph, Result, Topology, identify, refuse};

/// Chance samples behind a trait's strength. Their noise is the same in both groups, so it costs only a little power.
const TRAIT_SAMPLES: usize = 4;
/// What `traits` stands for.
const TRAITS: [Topology; 5] =
    [Topology::SmallWorld, Topology::ScaleFree, Topology::CorePeriphery, Topology::Cellular, Topology::Spatial];

/// The metrics and trait strengths to compare.
pub struct Quantities {
    measures: Measures,
    traits: Vec<Topology>,
}

impl Quantities {
    pub fn parse(given: &[String]) -> Result<Self> {
        let mut names: Vec<&str> = given.iter().flat_map(|names| names.split(',')).map(str::trim).collect();
        if names.is_empty() {
            names.extend(Measures::DEFAULT.into_iter().chain(["traits"]));
        }
        let every_trait = names.contains(&"traits") || names.contains(&"all");
        let named = |topology| names.iter().any(|name| name.parse().ok() == Some(topology));
        let traits =
            Topology::ALL.into_iter().filter(|&of| named(of) || (every_trait && TRAITS.contains(&of))).collect();
        names.retain(|&name| name != "traits" && name.parse::<Topology>().is_err());
        match Measures::parse(&names) {
            Ok(measures) => Ok(Self { measures, traits }),
            Err(unknown) => refuse!("{unknown}; or a type such as cellular, or traits"),
        }
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.measures.names().iter().copied().chain(self.traits.iter().map(|topology| topology.name())).collect()
    }

    /// Every subject gets the same seed, so that its values do not depend on its place in the list.
    pub fn values(&self, graph: &Graph, seed: u64, context: &Context) -> Result<Vec<f64>> {
        let mut values = self.measures.values(graph, &mut stream(seed, 0), context)?;
        if !self.traits.is_empty() {
            values.extend(self.strengths(graph, seed, context)?);
        }
        Ok(values)
    }

    fn strengths(&self, graph: &Graph, seed: u64, context: &Context) -> Result<Vec<f64>> {
        if graph.edge_count() == 0 {
            return Ok(vec![f64::NAN; self.traits.len()]);
        }
        // Strengths are read against rewirings, so the matrix behind the graph is left out.
        let mut bare = Graph::from(graph.adjacency().clone());
        if let Some(sides) = graph.sides() {
            bare = bare.with_sides(sides.into())?;
        }
        let options = identify::Options { samples: Some(TRAIT_SAMPLES), seed, ..Default::default() };
        let verdict = identify::identify(&bare, &options, context)?;
        Ok(self.traits.iter().map(|&topology| verdict.strength(topology)).collect())
    }
}
