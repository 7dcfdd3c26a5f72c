//! A network as it was given: weighted, perhaps with loops and repeats, and not yet thresholded.

use std::sync::Arc;

use super::correlation::{Correlation, Scale, Square};
use super::weights::{WeightKind, Weights, are_close};
use super::{Adjacency, Attribute, Graph, Labels, Node, Series, Threshold, check_attributes, check_count, check_pairs};
use crate::base::text::{counted, grouped};
use crate::{Context, Result, option, refuse};

/// The share of all pairs that a weighted network must join to count as nearly complete.
pub(crate) const NEARLY_COMPLETE: f64 = 0.9;
/// The fewest edges of a network that counts as nearly complete: those of four nodes.
const FEWEST_COMPLETE: f64 = 6.0;

/// Whether edges have a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// They have none.
    Undirected,
    /// They have one, even if every arc is returned.
    Directed,
    /// They have one, unless every arc is returned with its own weight.
    Declared,
}

impl Direction {
    /// The direction that a user asked for, or else this one.
    pub fn overridden(self, directed: Option<bool>) -> Self {
        directed.map_or(self, |directed| if directed { Self::Directed } else { Self::Undirected })
    }
}

/// Edges and their weights, from which [`graph`](Self::graph) makes a simple graph at any threshold.
#[derive(Clone, Debug)]
pub struct Network {
    nodes: usize,
    pairs: Arc<Vec<[Node; 2]>>,
    weights: Option<Arc<Vec<f64>>>,
    weight_kind: WeightKind,
    attributes: Arc<[Attribute]>,
    direction: Direction,
    labels: Option<Arc<Labels>>,
    sides: Option<Arc<[bool]>>,
    name: Option<String>,
    notes: Vec<String>,
    /// Whether nine pairs in ten are joined, with weights that differ: its shape then lies in the weights alone.
    nearly_complete: bool,
    /// Whether the user said that the weights are correlations, or that they are not.
    declaration: Option<bool>,
    correlation: Option<Correlation>,
    /// The weights as they were given, if those were covariances.
    covariances: Option<Vec<f64>>,
    series: Option<Arc<Series>>,
}

/// The makings of a [`Network`].
#[derive(Clone, Debug, Default)]
pub struct Parts {
    /// How many nodes there are.
    pub nodes: usize,
    /// The edges, in any order, with any loops and repeats.
    pub pairs: Vec<[Node; 2]>,
    /// Each edge's weight. A zero is no edge, and NaN is an edge of unknown weight.
    pub weights: Option<Vec<f64>>,
    /// Whether the weights are strengths or lengths.
    pub weight_kind: WeightKind,
    /// The nodes' attributes.
    pub attributes: Vec<Attribute>,
    /// The nodes' names.
    pub labels: Option<Labels>,
    /// Whether each node is of the second mode.
    pub sides: Option<Vec<bool>>,
    /// The network's name among several in one file.
    pub name: Option<String>,
    /// Remarks on how it was read.
    pub notes: Vec<String>,
}

#[cfg(test)]
impl Parts {
    /// The cells of a square matrix, row by row. Zeros are no edges.
    pub(crate) fn from_matrix(nodes: usize, cells: impl IntoIterator<Item = f64>) -> Self {
        let places = (0..nodes as Node).flat_map(|row| (0..nodes as Node).map(move |column| [row, column]));
        let (pairs, weights) = places.zip(cells).filter(|&(_, cell)| cell != 0.0).unzip();
        Self { nodes, pairs, weights: Some(weights), ..Self::default() }
    }
}

impl Network {
    /// Checks the parts, drops the edges of zero weight, and sees whether the rest are a full matrix.
    pub fn new(parts: Parts, direction: Direction, context: &Context) -> Result<Self> {
        Self::declared(parts, direction, None, context)
    }

    /// Like [`new`](Self::new), told whether the weights are a correlation matrix; `None` leaves that to be seen.
    pub fn declared(parts: Parts, direction: Direction, correlation: Option<bool>, context: &Context) -> Result<Self> {
        let Parts { nodes, mut pairs, mut weights, weight_kind, attributes, labels, sides, name, mut notes } = parts;
        check_pairs(nodes, &pairs)?;
        check_attributes(&attributes, nodes)?;
        weights.iter().try_for_each(|weights| check_count(weights.len(), "weight", pairs.len(), "edge"))?;
        labels.iter().try_for_each(|labels| check_count(labels.len(), "label", nodes, "node"))?;
        sides.iter().try_for_each(|sides| check_count(sides.len(), "side", nodes, "node"))?;
        if let Some(weights) = weights.as_mut().filter(|weights| weights.contains(&0.0)) {
            let (before, mut each) = (pairs.len(), weights.iter());
            pairs.retain(|_| each.next() != Some(&0.0));
            weights.retain(|&weight| weight != 0.0);
            notes.push(format!("dropped {} of weight zero", counted(before - pairs.len(), "pair")));
        }
        let unknown = weights.iter().flatten().filter(|weight| weight.is_nan()).count();
        notes.extend((unknown > 0).then(|| format!("{} without a numeric weight", counted(unknown, "edge"))));
        let (labels, sides) = (labels.map(Arc::new), sides.map(Arc::from));
        let mut network = Self {
            nodes,
            pairs: Arc::new(pairs),
            weights: weights.map(Arc::new),
            weight_kind,
            attributes: attributes.into(),
            direction,
            labels,
            sides,
            name,
            notes,
            nearly_complete: false,
            declaration: correlation,
            correlation: None,
            covariances: None,
            series: None,
        };
        network.recognise_correlations()?;
        if network.correlation.is_none() {
            network.recognise_matrix(context)?;
        }
        Ok(network)
    }

    /// Keeps a correlation matrix as one weight for each pair, so that no threshold falls between two roundings.
    fn recognise_correlations(&mut self) -> Result<()> {
        let declared = self.declaration == Some(true);
        let is_unlikely = self.direction == Direction::Directed || self.weight_kind == WeightKind::Length;
        if self.declaration == Some(false) || (!declared && is_unlikely) {
            return Ok(());
        }
        let square = match self.sides {
            Some(_) => Err("it has two modes"),
            None if self.weight_kind == WeightKind::Length => Err("its weights are lengths"),
            None if !self.has_varied_weights() => Err("it has no weights that differ"),
            None => Square::of(self.nodes, || self.edges(), self.direction == Direction::Undirected),
        };
        let square = match square {
            Ok(square) => square,
            Err(reason) if declared => {
                refuse!("{} says that this is a correlation matrix, but {reason}", option("correlation"))
            }
            Err(_) => return Ok(()),
        };
        let Some(correlation) = Correlation::of(&square, declared) else { return Ok(()) };
        let (pairs, mut weights): (_, Vec<f64>) =
            square.pairs().map(|(ends, weight)| (ends.map(|end| square.members[end]), weight)).unzip();
        if correlation.scale == Scale::Covariance {
            let standardised =
                |([u, v], cell): ([usize; 2], f64)| cell / (square.diagonal[u] * square.diagonal[v]).sqrt();
            self.covariances = Some(std::mem::replace(&mut weights, square.pairs().map(standardised).collect()));
        }
        (self.pairs, self.weights, self.direction) = (Arc::new(pairs), Some(Arc::new(weights)), Direction::Undirected);
        self.correlation = Some(correlation);
        Ok(())
    }

    fn recognise_matrix(&mut self, context: &Context) -> Result<()> {
        let enough = (NEARLY_COMPLETE * self.possible_pairs()).max(FEWEST_COMPLETE);
        if (self.pairs.len() as f64) < enough || !self.has_varied_weights() {
            return Ok(());
        }
        self.nearly_complete = Adjacency::undirected(self.nodes, &self.pairs, context)?.edge_count() as f64 >= enough;
        if !self.nearly_complete || self.sides.is_some() || self.direction == Direction::Directed {
            return Ok(());
        }
        let (nodes, cells) = (self.nodes, self.matrix());
        if !self.pairs.iter().all(|&[u, v]| {
            let (u, v) = (u as usize, v as usize);
            are_close(cells[u * nodes + v], cells[v * nodes + u])
        }) {
            return Ok(());
        }
        // Kept once, an edge cannot be cut in half by a threshold that falls between its two roundings.
        let is_kept = |u, v| u <= v || self.direction == Direction::Undirected;
        let (pairs, weights) = self.edges().filter(|&([u, v], _)| is_kept(u, v)).unzip();
        (self.pairs, self.weights, self.direction) = (Arc::new(pairs), Some(Arc::new(weights)), Direction::Undirected);
        Ok(())
    }

    fn has_varied_weights(&self) -> bool {
        let mut weights = self.edges().filter(|&([u, v], weight)| u != v && !weight.is_nan()).map(|(_, weight)| weight);
        self.weights.is_some() && weights.next().is_some_and(|first| weights.any(|weight| weight != first))
    }

    /// The parts from which [`declared`](Self::declared) makes this network again, given its direction and declaration.
    pub fn to_parts(&self) -> Parts {
        let (mut pairs, mut weights) =
            (self.pairs.to_vec(), self.covariances.as_deref().or(self.weights()).map(Vec::from));
        if let (Some(Correlation { members, diagonal, .. }), Some(weights)) = (&self.correlation, &mut weights) {
            for (&node, &cell) in members.iter().zip(diagonal).filter(|(_, cell)| **cell != 0.0) {
                pairs.push([node, node]);
                weights.push(cell);
            }
        }
        Parts {
            nodes: self.nodes,
            pairs,
            weights,
            weight_kind: self.weight_kind,
            attributes: self.attributes.to_vec(),
            labels: self.labels().cloned(),
            sides: self.sides.as_deref().map(Vec::from),
            name: self.name.clone(),
            notes: self.notes.clone(),
        }
    }

    pub(super) fn with_attributes(&self, attributes: Arc<[Attribute]>) -> Self {
        Self { attributes, ..self.clone() }
    }

    /// The network with the time series, one for each node, whose correlations its weights are.
    pub fn with_series(self, series: Option<Arc<Series>>) -> Result<Self> {
        if series.as_ref().is_some_and(|series| series.count() > self.nodes || self.correlation.is_none()) {
            refuse!("the weights are not the correlations of the series");
        }
        Ok(Self { series, ..self })
    }

    /// The time series whose correlations its weights are, if it was read from any.
    pub fn series(&self) -> Option<&Arc<Series>> {
        self.series.as_ref()
    }

    /// How many nodes there are.
    pub fn node_count(&self) -> usize {
        self.nodes
    }

    /// How many pairs of nodes could be joined: those across the modes, in a two-mode network.
    pub fn possible_pairs(&self) -> f64 {
        let nodes = self.nodes as f64;
        let second = self.sides.as_ref().map(|sides| sides.iter().filter(|&&side| side).count() as f64);
        second.map_or(nodes * (nodes - 1.0) / 2.0, |second| second * (nodes - second))
    }

    /// Whether edges have a direction.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// The edges as given, each with its weight: 1 in a network without weights, and NaN where unknown.
    pub fn edges(&self) -> impl Iterator<Item = ([Node; 2], f64)> + '_ {
        let weights = self.weights().unwrap_or_default().iter().copied().chain(std::iter::repeat(1.0));
        self.pairs.iter().copied().zip(weights)
    }

    /// Each edge's weight, in the order of [`edges`](Self::edges), if weights were given.
    pub fn weights(&self) -> Option<&[f64]> {
        self.weights.as_deref().map(Vec::as_slice)
    }

    /// The weights as a square matrix, row by row: zero for no edge, and the largest for a repeated one.
    ///
    /// It takes eight bytes for each ordered pair of nodes, so it suits nearly complete networks.
    pub fn matrix(&self) -> Vec<f64> {
        let mut cells = vec![0.0; self.nodes * self.nodes];
        let mut raise = |u: Node, v: Node, weight: f64| {
            let cell = &mut cells[u as usize * self.nodes + v as usize];
            *cell = if *cell == 0.0 { weight } else { weight.max(*cell) };
        };
        for ([u, v], weight) in self.edges().filter(|(_, weight)| !weight.is_nan()) {
            raise(u, v, weight);
            if self.direction == Direction::Undirected {
                raise(v, u, weight);
            }
        }
        if self.is_correlation() {
            cells.iter_mut().step_by(self.nodes + 1).for_each(|cell| *cell = 1.0);
        }
        cells
    }

    /// Whether the weights are a correlation matrix.
    pub fn is_correlation(&self) -> bool {
        self.correlation.is_some()
    }

    /// The form that the weights were stored in, if they are a correlation matrix.
    pub fn correlation(&self) -> Option<&Correlation> {
        self.correlation.as_ref()
    }

    /// Whether the user said that the weights are a correlation matrix, or that they are not.
    pub fn declaration(&self) -> Option<bool> {
        self.declaration
    }

    /// Whether its shape lies in its weights alone: it is a correlation matrix, or nearly every pair has a weight.
    pub fn needs_threshold(&self) -> bool {
        self.nearly_complete || self.is_correlation()
    }

    /// The nodes' names, unless they go by their numbers.
    pub fn labels(&self) -> Option<&Labels> {
        self.labels.as_deref()
    }

    /// The network's name among several in one file.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The simple graph of the edges that pass a threshold, with their weights. That of a matrix keeps its [`Origin`].
    pub fn graph(self: &Arc<Self>, threshold: &Threshold, context: &Context) -> Result<Graph> {
        let mut notes = self.notes.clone();
        notes.extend(self.correlation.as_ref().map(Correlation::to_string));
        let (pairs, values) = self.kept(threshold, &mut notes)?;
        let mut graph = Graph::from_edges(self.nodes, &pairs, self.direction != Direction::Undirected, context)?;
        let values = values.filter(|values| values.iter().any(|&weight| weight != 1.0));
        graph.weights =
            values.map(|values| Arc::new(Weights::new(pairs, values, self.weight_kind, threshold.absolute)));
        let all_returned =
            self.direction == Direction::Declared && graph.edge_count() == graph.adjacency().entry_count();
        if all_returned && !has_uneven_arcs(&graph) {
            graph.arcs = None;
            let listed = graph.edge_count();
            notes.extend((listed > 0).then(|| format!("undirected, as all {} edges go both ways", grouped(listed))));
        } else if !notes.is_empty() {
            notes.push(if graph.is_directed() { "directed" } else { "undirected" }.to_owned());
        }
        notes.append(&mut graph.notes);
        let is_matrix = self.needs_threshold() || self.declaration.is_some();
        let origin = is_matrix.then(|| Origin { network: Arc::clone(self), threshold: *threshold });
        let (labels, sides, attributes) = (self.labels.clone(), self.sides.clone(), Arc::clone(&self.attributes));
        Ok(Graph { labels, sides, attributes, threshold: *threshold, notes, origin, ..graph })
    }

    /// The edges that pass a threshold, and their weights.
    fn kept(&self, threshold: &Threshold, notes: &mut Vec<String>) -> Result<Kept> {
        threshold.check()?;
        if !threshold.is_set() {
            return Ok((Arc::clone(&self.pairs), self.weights.clone()));
        }
        if self.weights.is_none() {
            refuse!("there are no weights to threshold; choose their column or attribute with {}", option("weight"));
        }
        let (kept, note) = threshold.select(self, self.weight_kind);
        notes.push(note);
        let (pairs, weights) = self.edges().zip(kept).filter_map(|(edge, is_kept)| is_kept.then_some(edge)).unzip();
        Ok((Arc::new(pairs), Some(Arc::new(weights))))
    }
}

type Kept = (Arc<Vec<[Node; 2]>>, Option<Arc<Vec<f64>>>);

/// Whether some arc and its return differ in weight, in a graph where all are returned.
fn has_uneven_arcs(graph: &Graph) -> bool {
    if graph.weights.as_ref().is_none_or(|weights| weights.are_mirrored()) {
        return false;
    }
    // With every arc returned, the outward rows are the symmetric ones.
    let mut both = graph.arc_weights().into_iter().flatten().zip(graph.neighbor_weights().into_iter().flatten());
    both.any(|(&own, &strongest)| !own.is_nan() && !are_close(own, strongest))
}

/// The matrix of weights that a graph was cut from, and the cut.
#[derive(Clone, Debug)]
pub struct Origin {
    /// The network, with all its weights.
    pub network: Arc<Network>,
    /// The cut, which may be none at all: see [`Threshold::is_set`].
    pub threshold: Threshold,
}
