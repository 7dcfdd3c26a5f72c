//! Running just the kernels that the wanted families need, each once, and turning what they find into values.

use super::pairs::over_pairs;
use crate::algo::condensation::Condensation;
use crate::algo::distances::{self, Reach};
use crate::algo::layout::{Layout, Steps};
use crate::algo::sample::{Sample, mean_and_error, sample_hint};
use crate::algo::triangles::{self, Triangles};
use crate::algo::{betweenness, ego, eigenvector, upper_bounds, with_progress};
use crate::base::stats::ratio;
use crate::graph::{Adjacency, Node};
use crate::measure::findings::{Findings, MEAN, over_nodes};
use crate::measure::input::Input;
use crate::measure::value::Value;
use crate::{Context, Graph, Result};
use Family::*;

/// The paper's measures, in the order of their rows.
#[derive(Clone, Copy)]
pub(super) enum Family {
    Degree,
    Betweenness,
    Closeness,
    InverseCloseness,
    Eigenvector,
    Clustering,
    EffectiveSize,
    Constraint,
    Levels,
    Triads,
    GlobalEfficiency,
    LocalEfficiency,
    Efficiency,
    Connectedness,
    Hierarchy,
    UpperBoundedness,
    AverageDistance,
    Distance,
}

pub(super) const FAMILIES: usize = Distance as usize + 1;

const BY_COMPONENT: [Family; 6] = [Betweenness, Eigenvector, Efficiency, Connectedness, Hierarchy, UpperBoundedness];
const BY_DISTANCE: [Family; 6] = [Closeness, InverseCloseness, Levels, GlobalEfficiency, AverageDistance, Distance];

/// The findings of the `wanted` families, each at its family's place.
pub(super) fn find(graph: &Graph, input: &Input<'_>, wanted: [bool; FAMILIES]) -> Result<[Findings; FAMILIES]> {
    let Input { sample, per_node, context, .. } = *input;
    let mut work = Work { graph, wanted, sample, per_node, context, findings: Default::default() };
    if work.wants_any(&BY_COMPONENT) || work.wants_any(&BY_DISTANCE) {
        work.whole(&Layout::of(graph, context)?)?;
    }
    work.local(graph.adjacency(), Steps::arcs_of(graph))?;
    Ok(work.findings)
}

/// The work on one graph.
struct Work<'a> {
    graph: &'a Graph,
    wanted: [bool; FAMILIES],
    sample: Option<Sample>,
    per_node: bool,
    context: &'a Context,
    findings: [Findings; FAMILIES],
}

impl Work<'_> {
    fn wants(&self, family: Family) -> bool {
        self.wanted[family as usize]
    }

    fn wants_any(&self, families: &[Family]) -> bool {
        families.iter().any(|&family| self.wants(family))
    }

    /// How many others a node has.
    fn others(&self) -> f64 {
        (self.graph.node_count() - 1) as f64
    }

    fn put(&mut self, family: Family, value: Value) {
        self.findings[family as usize].values[0] = value;
    }

    /// Records a family from its value for every node, in the graph's own order.
    fn put_nodes(&mut self, family: Family, values: impl IntoIterator<Item = f64>) {
        if self.wants(family) {
            let found = Findings::of_nodes(values);
            self.findings[family as usize] =
                if self.per_node { found } else { Findings { per_node: Vec::new(), ..found } };
        }
    }

    /// The families that look no further than a node's neighbours.
    fn local(&mut self, adjacency: &Adjacency, arcs: Option<Steps<'_>>) -> Result<()> {
        let (steps, ends) = (arcs.unwrap_or(Steps::symmetric(adjacency)), 2.0 * self.others());
        let degrees = steps.outward.degrees().zip(steps.inward.degrees());
        self.put_nodes(Degree, degrees.map(|(outward, inward)| ratio((outward + inward) as f64, ends)));

        let mut closed = Triangles { adjacency, per_node: Vec::new() };
        let weighs_arcs = arcs.is_some() && self.wants(EffectiveSize);
        if self.wants_any(&[LocalEfficiency, Constraint]) || weighs_arcs {
            let wanted = ego::Wanted { efficiency: self.wants(LocalEfficiency), sample: self.sample };
            let arcs = arcs.filter(|_| self.wants_any(&[EffectiveSize, Constraint]));
            let (egos, nodes) = (ego::measure(adjacency, arcs, wanted, self.context)?, adjacency.node_count() as f64);
            let mean = egos.iter().map(|ego| ego.efficiency).sum::<f64>() / nodes;
            let error = egos.iter().filter_map(|ego| ego.efficiency_error).reduce(f64::hypot);
            self.put(
                LocalEfficiency,
                error.map_or(Value::exact(mean), |error| Value::estimate(mean, Some(error / nodes))),
            );
            self.put_nodes(Constraint, egos.iter().map(|ego| ego.constraint));
            self.put_nodes(EffectiveSize, egos.iter().map(|ego| ego.effective_size));
            closed.per_node = egos.iter().map(|ego| ego.triangles).collect();
        } else if self.wants_any(&[Clustering, Triads, EffectiveSize]) {
            closed = triangles::count(adjacency, self.context)?;
            let size = |(degree, &count): (usize, &u64)| degree as f64 - ratio(2.0 * count as f64, degree as f64);
            self.put_nodes(EffectiveSize, adjacency.degrees().zip(closed.per_node()).map(size));
        }
        self.put_nodes(Triads, closed.per_node().iter().map(|&count| count as f64));
        self.put_nodes(Clustering, closed.clustering());
        Ok(())
    }

    /// The families that depend on whole components.
    fn whole(&mut self, layout: &Layout<'_>) -> Result<()> {
        let nodes = layout.node_count() as f64;
        let sizes = layout.components.iter().map(|part| part.len() as f64);
        let joined: f64 = sizes.clone().map(|size| size * (size - 1.0)).sum();
        let spare: f64 = sizes.map(|size| (size - 1.0) * (size - 2.0) / 2.0).sum();
        let beyond_forest = (layout.adjacency.edge_count() + layout.components.len()) as f64 - nodes;
        self.put(Efficiency, Value::exact(1.0 - ratio(beyond_forest, spare)));
        self.put(Connectedness, Value::exact(if nodes == 1.0 { 1.0 } else { joined / (nodes * self.others()) }));
        self.put(UpperBoundedness, Value::exact(1.0));

        let arcs = layout.arcs().filter(|_| self.wants_any(&[Hierarchy, UpperBoundedness]));
        let strong = arcs.map(|arcs| Condensation::new(layout, arcs, self.context)).transpose()?;
        let bounded = strong.as_ref().filter(|_| self.wants(UpperBoundedness));
        // Planned first, so that a network past the limit is refused at once.
        let exact = bounded.filter(|_| self.sample.is_none()).map(upper_bounds::Plan::of).transpose()?;
        self.paths(layout, strong.as_ref().filter(|_| self.wants(Hierarchy)))?;
        if let Some(plan) = exact {
            self.put(UpperBoundedness, Value::exact(1.0 - ratio(plan.unbounded_pairs(self.context)?, spare)));
        } else if let Some((strong, sample)) = bounded.zip(self.sample) {
            let [pairs, error] = upper_bounds::estimate(layout, strong, sample, self.context)?;
            self.put(
                UpperBoundedness,
                Value::estimate((1.0 - ratio(pairs, spare)).max(0.0), Some(ratio(error, spare))),
            );
        }
        if self.wants(Eigenvector) {
            self.put_nodes(Eigenvector, eigenvector::of_layout(layout, self.context)?);
        }
        Ok(())
    }

    /// The families that need shortest paths from every node, or from a sample.
    fn paths(&mut self, layout: &Layout<'_>, hierarchy: Option<&Condensation>) -> Result<()> {
        let (context, between) = (self.context, self.wants(Betweenness));
        // Paths and rings have closed forms, which take less time than any sample.
        let has_closed_form = || layout.arcs().is_none() && layout.adjacency.degrees().all(|degree| degree <= 2);
        let sources = self.sample.filter(|_| !has_closed_form()).map(|sample| sample.draw(layout.node_count()));
        if between && sources.is_none() {
            let scores = with_progress("betweenness", Some(sample_hint()), context, |progress| {
                betweenness::from_all(layout, progress, context)
            })?;
            self.put_nodes(Betweenness, scores);
        }
        if !(self.wants_any(&BY_DISTANCE) || hierarchy.is_some() || (between && sources.is_some())) {
            return Ok(());
        }
        let reach =
            with_progress("distances", sources.is_none().then(sample_hint), context, |progress| match &sources {
                Some(sources) => distances::from_some(layout.steps(), sources, progress, context),
                None => distances::from_all(layout, progress, context),
            })?;
        if let Some(sources) = sources.as_ref().filter(|_| between) {
            self.estimate_betweenness(layout, sources, &reach)?;
        }
        self.put_distances(layout, &reach, sources.as_deref());
        if let Some(strong) = hierarchy {
            self.put_hierarchy(&reach, strong.mutual_pairs());
        }
        Ok(())
    }

    fn estimate_betweenness(&mut self, layout: &Layout<'_>, sources: &[Node], reach: &[Reach]) -> Result<()> {
        let (first, second) = sources.split_at(sources.len() / 2);
        let depth = reach.iter().map(|reach| reach.farthest).max().unwrap_or(0);
        let scores = with_progress("betweenness", None, self.context, |progress| {
            betweenness::from_some(layout, [first, second], depth, progress, self.context)
        })?;
        let [first_scores, second_scores] = scores.map(|scores| layout.restore(scores));
        self.findings[Betweenness as usize] =
            Findings::of_sampled_betweenness([&first_scores, &second_scores], [first.len(), second.len()]);
        Ok(())
    }

    fn put_distances(&mut self, layout: &Layout<'_>, reach: &[Reach], sources: Option<&[Node]>) {
        let (nodes, others) = (layout.node_count(), self.others());
        let closeness = |reach: &Reach| ratio(f64::from(reach.nodes).powi(2), others * reach.total);
        let families: [(Family, Vec<f64>); 3] = [
            (Closeness, reach.iter().map(closeness).collect()),
            (InverseCloseness, reach.iter().map(|reach| ratio(reach.inverses, others)).collect()),
            (Levels, reach.iter().map(|reach| reach.farthest.into()).collect()),
        ];
        for (family, values) in families {
            let findings = &mut self.findings[family as usize];
            findings.values = over_nodes(&values, nodes);
            if self.per_node {
                findings.per_node = vec![f64::NAN; nodes];
                for (index, value) in values.into_iter().enumerate() {
                    let node = sources.map_or(index as Node, |sources| sources[index]);
                    findings.per_node[layout.original(node) as usize] = value;
                }
            }
        }
        self.put(GlobalEfficiency, self.findings[InverseCloseness as usize].values[MEAN]);
        self.findings[Distance as usize].values = over_pairs(reach, nodes, self.graph.edge_count() > 0);
        self.put(AverageDistance, self.findings[Distance as usize].values[MEAN]);
        if sources.is_some() {
            // A path of d steps passes d - 1 nodes, which gives mean betweenness its standard error.
            let passed = reach.iter().map(|reach| ratio(reach.total - f64::from(reach.nodes), others * (others - 1.0)));
            let (mean, error) = mean_and_error(&passed.collect::<Vec<_>>(), nodes);
            self.findings[Betweenness as usize].values[MEAN] = Value::estimate(mean, Some(error));
        }
    }

    fn put_hierarchy(&mut self, reach: &[Reach], mutual: f64) {
        let nodes = self.graph.node_count();
        let reached = over_nodes(&reach.iter().map(|reach| reach.nodes.into()).collect::<Vec<_>>(), nodes)[MEAN];
        let ordered = (reached.number * nodes as f64).round().max(mutual);
        // Both counts are of ordered pairs; `slope` carries the error of the first over to their ratio.
        let either_way = 2.0 * ordered - mutual;
        let number = ratio(either_way - mutual, either_way);
        let slope = ratio(2.0 * mutual * nodes as f64, either_way * either_way);
        let estimate = |error: f64| Value::estimate(number, Some(error * slope));
        self.put(Hierarchy, reached.standard_error().map_or(Value::exact(number), estimate));
    }
}
