//! Choosing metrics by name, and computing them.

use std::borrow::Cow;
use std::sync::LazyLock;

use rand::Rng as _;

use super::findings::Findings;
use super::input::{Input, Settings};
use super::row::{EDGES_ALONE, Measure};
use super::table::{is_trait, is_usual_trait, measures};
use super::value::Value;
use crate::base::random::Rng;
use crate::graph::{Need, Needs, View};
use crate::null::modes;
use crate::{Context, Graph, Result, refuse};

/// The metrics that `significance` and `compare` test when none are named.
pub const USUAL: [&str; 5] = ["clustering_mean", "average_distance", "assortativity", "modularity", "core_fit"];

/// One number that a measure gives.
#[derive(Debug)]
struct Metric {
    name: String,
    measure: &'static Measure,
    /// Its place among the measure's values.
    place: usize,
}

/// Every metric, in the table's order.
static METRICS: LazyLock<Vec<Metric>> = LazyLock::new(|| {
    let metrics = |measure: &'static Measure| {
        measure.metric_names().into_iter().enumerate().map(move |(place, name)| Metric { name, measure, place })
    };
    measures().flat_map(metrics).collect()
});

impl Metric {
    /// Whether a name chooses it: its own, its measure's or a group's.
    fn answers_to(&self, name: &str) -> bool {
        match name {
            _ if is_same(name, "all") => {
                self.measure.suits_any_network()
                    && self.measure.needs.weights == Need::Ignored
                    && !is_trait(self.measure)
            }
            _ if is_same(name, "traits") => is_usual_trait(self.measure),
            _ if is_same(name, "triad_census") => self.name.starts_with("triad_"),
            _ if is_same(name, "bow_tie") => self.name.starts_with("bow_tie_"),
            _ => is_same(name, &self.name) || is_same(name, self.measure.name),
        }
    }
}

/// Whether two names differ only in case, or in `-` for `_`.
fn is_same(one: &str, other: &str) -> bool {
    let plain = |byte: u8| if byte == b'-' { b'_' } else { byte.to_ascii_lowercase() };
    one.bytes().map(plain).eq(other.bytes().map(plain))
}

/// Some metrics, in order and without repeats.
#[derive(Clone, Debug)]
pub struct Selection {
    names: Vec<&'static str>,
    /// For each metric, its measure's place in `measures`, and its own place among that measure's values.
    places: Vec<[usize; 2]>,
    measures: Vec<&'static Measure>,
}

impl Selection {
    /// The metrics with these names, in the order given. One text may hold several, between commas.
    ///
    /// A name is a metric's (`degree_max`) or a measure's (`degree`). `traits` stands for the strengths of five traits,
    /// and `all` for every measure but the traits, those that use weights, and those that not every network has.
    pub fn parse(names: &[impl AsRef<str>]) -> Result<Self> {
        let mut chosen = Vec::new();
        for name in names.iter().flat_map(|names| names.as_ref().split(',')) {
            let before = chosen.len();
            chosen.extend(METRICS.iter().filter(|metric| metric.answers_to(name.trim())));
            if chosen.len() == before {
                let known = measures().map(|measure| measure.name).collect::<Vec<_>>().join(", ");
                refuse!(
                    "there is no metric {name:?}; choose from {known}; or one statistic, such as degree_max; \
                     or triad_census, bow_tie, traits, or all"
                );
            }
        }
        Ok(Self::of(chosen))
    }

    fn of(metrics: impl IntoIterator<Item = &'static Metric>) -> Self {
        let (mut names, mut places, mut measures) = (Vec::new(), Vec::new(), Vec::<&Measure>::new());
        for Metric { name, measure, place } in metrics {
            if names.contains(&name.as_str()) {
                continue;
            }
            let row = measures.iter().position(|known| known.name == measure.name).unwrap_or(measures.len());
            measures.extend((row == measures.len()).then_some(*measure));
            names.push(name.as_str());
            places.push([row, *place]);
        }
        Self { names, places, measures }
    }

    /// The same metrics, in the table's order.
    pub fn in_table_order(&self) -> Self {
        Self::of(METRICS.iter().filter(|metric| self.names.contains(&metric.name.as_str())))
    }

    /// The metrics' names.
    pub fn names(&self) -> &[&'static str] {
        &self.names
    }

    /// The measures that the metrics come from.
    pub fn measures(&self) -> &[&'static Measure] {
        &self.measures
    }

    /// What the measures need of a network between them.
    pub fn needs(&self) -> Needs {
        self.measures.iter().map(|measure| measure.needs).fold(EDGES_ALONE, Needs::and)
    }

    /// What the measures use of this graph, or why one of them cannot be had of it.
    pub fn view(&self, graph: &Graph) -> Result<View> {
        let graph = &self.checked(graph)?;
        // A matrix that was not cut is no graph for a measure that ignores weights, even if another uses them.
        for measure in self.measures.iter().filter(|measure| measure.needs.weights == Need::Ignored) {
            View::new(graph, measure.needs)?;
        }
        View::new(graph, self.needs())
    }

    /// Refuses a graph that lacks something that one of the measures requires.
    pub fn check(&self, graph: &Graph) -> Result<()> {
        self.checked(graph).map(drop)
    }

    /// Likewise, and gives the graph with the modes that its edges show, if a measure requires modes.
    fn checked<'a>(&self, graph: &'a Graph) -> Result<Cow<'a, Graph>> {
        if graph.node_count() == 0 && !self.measures.is_empty() {
            refuse!("the network has no nodes, so it has no metrics");
        }
        let detects = self.needs().modes == Need::Required && modes::declared_sides(graph).is_none();
        let graph = if detects { Cow::Owned(modes::settled(graph)?) } else { Cow::Borrowed(graph) };
        self.measures.iter().try_for_each(|measure| measure.check(&graph))?;
        Ok(graph)
    }

    /// The metrics' values, from all nodes; NaN for one that is undefined. Few measures need the seed.
    pub fn values(&self, graph: &Graph, seed: u64, context: &Context) -> Result<Vec<f64>> {
        self.numbers(graph, &Settings::seeded(seed), context)
    }

    /// Like [`values`](Self::values), going on from a generator that is under way, such as the one that drew the graph.
    pub(crate) fn values_from(&self, graph: &Graph, rng: &Rng, context: &Context) -> Result<Vec<f64>> {
        let settings = Settings { seed: rng.clone().next_u64(), rng: rng.clone(), sample: None, per_node: false };
        self.numbers(graph, &settings, context)
    }

    fn numbers(&self, graph: &Graph, settings: &Settings, context: &Context) -> Result<Vec<f64>> {
        let findings = self.find(graph, settings, context)?;
        Ok(self.each(&findings).map(|(.., value)| value.number).collect())
    }

    /// What each of [`measures`](Self::measures) finds.
    pub(crate) fn find(&self, graph: &Graph, settings: &Settings, context: &Context) -> Result<Vec<Findings>> {
        let graph = &self.checked(graph)?;
        let wanted: Vec<_> = self.measures.iter().map(|measure| measure.name).collect();
        let input = Input::new(graph, &wanted, settings, context);
        self.measures.iter().map(|measure| (measure.compute)(&input)).collect()
    }

    /// Each metric's name, its measure's place, and its value among these findings.
    pub(crate) fn each(&self, findings: &[Findings]) -> impl Iterator<Item = (&'static str, usize, Value)> {
        self.names.iter().zip(&self.places).map(|(&name, &[row, place])| (name, row, findings[row].values[place]))
    }
}
