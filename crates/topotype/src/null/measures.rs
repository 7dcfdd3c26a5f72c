//! What can be tested: the 51 metrics, and five more that people cite.

use crate::algo::{assortativity, communities, core_periphery, triangles};
use crate::base::random::Rng;
use crate::base::stats::ratio;
use crate::graph::Adjacency;
use crate::metrics::{self, Selection};
use crate::{Context, Graph, Result, refuse};

type Measure = fn(&Adjacency, &mut Rng, &Context) -> Result<f64>;

const EXTRAS: [(&str, Measure); 5] = [
    ("transitivity", |adjacency, _, context| transitivity(adjacency, context)),
    ("assortativity", |adjacency, _, _| Ok(assortativity(adjacency))),
    ("modularity", modularity),
    ("core_fit", |adjacency, _, _| Ok(core_fit(adjacency))),
    ("small_worldness", |adjacency, _, context| small_worldness(adjacency, context)),
];

/// A choice of metrics, in the order asked for.
#[derive(Clone, Debug)]
pub struct Measures {
    names: Vec<&'static str>,
    selection: Option<Selection>,
}

impl Measures {
    /// The metrics that are tested when none are named.
    pub const DEFAULT: [&str; 5] = ["clustering_mean", "average_distance", "assortativity", "modularity", "core_fit"];

    /// The names of the metrics beyond the 51.
    pub fn extra_names() -> [&'static str; 5] {
        EXTRAS.map(|(name, _)| name)
    }

    /// The metrics and families with these names; `all` is every one.
    pub fn parse(given: &[impl AsRef<str>]) -> Result<Self> {
        let (mut names, extras) = (Vec::new(), Self::extra_names());
        for name in given.iter().flat_map(|names| names.as_ref().split(',')) {
            let wanted = name.trim().to_ascii_lowercase().replace('-', "_");
            let found: Vec<_> = match (extras.into_iter().find(|&extra| extra == wanted), Selection::parse(&[name])) {
                _ if wanted == "all" => Selection::all().names().chain(extras).collect(),
                (Some(extra), _) => vec![extra],
                (None, Ok(selection)) => selection.names().collect(),
                (None, Err(unknown)) => refuse!("{unknown}; or {}, or all", extras.join(", ")),
            };
            let new: Vec<_> = found.into_iter().filter(|name| !names.contains(name)).collect();
            names.extend(new);
        }
        let standard: Vec<_> = names.iter().filter(|name| !extras.contains(name)).collect();
        let selection = (!standard.is_empty()).then(|| Selection::parse(&standard)).transpose()?;
        Ok(Self { names, selection })
    }

    /// The metrics' names.
    pub fn names(&self) -> &[&'static str] {
        &self.names
    }

    /// Their values, in the same order; NaN for one that is undefined. Only modularity draws on `rng`.
    ///
    /// The 51 follow arcs and have a value on any network. The others take the undirected view.
    pub fn values(&self, graph: &Graph, rng: &mut Rng, context: &Context) -> Result<Vec<f64>> {
        let mut known = Vec::new();
        if let Some(selection) = &self.selection {
            known.extend(selection.names().zip(metrics::values(graph, selection, context)?));
        }
        for (name, measure) in EXTRAS.into_iter().filter(|(name, _)| self.names.contains(name)) {
            known.push((name, measure(graph.adjacency(), rng, context)?));
        }
        known.sort_by_cached_key(|(name, _)| self.names.iter().position(|asked| asked == name));
        Ok(known.into_iter().map(|(_, value)| value).collect())
    }
}

/// Undefined without a path of two edges.
fn transitivity(adjacency: &Adjacency, context: &Context) -> Result<f64> {
    if adjacency.degrees().all(|degree| degree < 2) {
        return Ok(f64::NAN);
    }
    Ok(triangles::count(adjacency, context)?.transitivity())
}

/// Undefined where the ends of all edges have one degree.
fn assortativity(adjacency: &Adjacency) -> f64 {
    let mut degrees = adjacency.degrees().filter(|&degree| degree > 0);
    let varies = degrees.next().is_some_and(|first| degrees.any(|degree| degree != first));
    if varies { assortativity::assortativity(adjacency) } else { f64::NAN }
}

/// Undefined without edges.
fn modularity(adjacency: &Adjacency, rng: &mut Rng, context: &Context) -> Result<f64> {
    Ok(if adjacency.edge_count() == 0 { f64::NAN } else { communities::louvain(adjacency, rng, context)?.modularity })
}

/// Undefined where no split by degree has a core to correlate with, as in a star or a regular graph.
fn core_fit(adjacency: &Adjacency) -> f64 {
    let split = core_periphery::best_split(adjacency);
    if split.core.is_empty() { f64::NAN } else { split.fit }
}

/// Transitivity over mean distance, each against its closed form in a random graph of this size and density.
///
/// The closed forms make it one number for each graph, whatever null it is then tested against.
fn small_worldness(adjacency: &Adjacency, context: &Context) -> Result<f64> {
    let nodes = adjacency.node_count() as f64;
    let degree = ratio(adjacency.entry_count() as f64, nodes);
    let density = ratio(degree, nodes - 1.0);
    let chance = ((nodes.ln() - std::f64::consts::EULER_GAMMA) / degree.max(2.0).ln() + 0.5).max(2.0 - density);
    let distance = metrics::values(&adjacency.clone().into(), &Selection::parse(&["average_distance"])?, context)?[0];
    Ok(transitivity(adjacency, context)? * chance / (density * distance))
}
