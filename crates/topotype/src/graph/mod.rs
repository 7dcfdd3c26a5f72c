//! One immutable simple graph in compressed rows, with its weights, labels, modes and attributes beside it.

mod adjacency;
mod arcs;
mod assemble;
mod attributes;
mod bits;
mod components;
mod correlation;
mod labels;
mod network;
mod repeats;
mod series;
mod spanning;
mod strengths;
mod summary;
mod threshold;
mod usable;
mod view;
mod weights;

use std::borrow::Cow;
use std::sync::Arc;

pub use adjacency::{Adjacency, Rows, places};
pub use attributes::{Attribute, Value, ValueType};
pub use bits::{BitRows, ones};
pub use components::Components;
pub use correlation::{Correlation, Loss, Scale};
pub use labels::Labels;
pub(crate) use network::NEARLY_COMPLETE;
pub use network::{Direction, Network, Origin, Parts};
pub use series::{Association, Series};
pub(crate) use spanning::in_spanning_forest;
pub use summary::{Summary, Usage, Used};
pub use threshold::Threshold;
pub use view::{Need, Needs, View};
pub use weights::WeightKind;

use crate::base::text::{counted, grouped};
use crate::{Context, Result, refuse};
use weights::Weights;

/// A node's number, from 0.
pub type Node = u32;

/// The most nodes that a graph holds.
pub const MAX_NODES: usize = 1 << 30;
/// The most edges that a graph holds.
pub const MAX_EDGES: usize = 2_000_000_000;

/// A simple graph, directed or not, with any weights, labels, modes and attributes. Clones share their storage.
///
/// An edge that was given more than once has its strongest weight: the largest strength, or the shortest length. The
/// two arcs of a pair combine in the same way wherever direction is set aside.
#[derive(Clone, Debug)]
pub struct Graph {
    adjacency: Arc<Adjacency>,
    arcs: Option<Arc<Arcs>>,
    labels: Option<Arc<Labels>>,
    sides: Option<Arc<[bool]>>,
    weights: Option<Arc<Weights>>,
    attributes: Arc<[Attribute]>,
    threshold: Threshold,
    notes: Vec<String>,
    origin: Option<Origin>,
}

/// A directed graph's arcs, listed from both ends.
#[derive(Debug)]
pub struct Arcs {
    /// The nodes that each node points to.
    pub outward: Rows,
    /// The nodes that point to each node.
    pub inward: Rows,
}

impl Graph {
    /// A graph from pairs of node numbers. Loops are dropped and repeats merged, and its notes say how many.
    ///
    /// ```
    /// use topotype::{Context, Graph};
    ///
    /// let path = Graph::from_edges(3, &[[0, 1], [1, 2], [2, 1]], false, &Context::default())?;
    /// assert_eq!((path.node_count(), path.edge_count()), (3, 2));
    /// # Ok::<(), topotype::Error>(())
    /// ```
    pub fn from_edges(nodes: usize, pairs: &[[Node; 2]], directed: bool, context: &Context) -> Result<Self> {
        check_pairs(nodes, pairs)?;
        let mut graph = Self::from(Adjacency::undirected(nodes, pairs, context)?);
        if directed {
            let outward = Rows::directed(nodes, pairs, context)?;
            graph.arcs = Some(Arc::new(Arcs { inward: outward.reversed(), outward }));
        }
        let loops = pairs.iter().filter(|[u, v]| u == v).count();
        let repeats = pairs.len() - loops - graph.edge_count();
        graph.notes.extend((loops > 0).then(|| format!("dropped {}", counted(loops, "loop"))));
        graph.notes.extend((repeats > 0).then(|| format!("merged {}", counted(repeats, "repeated edge"))));
        Ok(graph)
    }

    /// The graph with a name for each node.
    pub fn with_labels(self, labels: Labels) -> Result<Self> {
        check_count(labels.len(), "label", self.node_count(), "node")?;
        Ok(Self { labels: Some(Arc::new(labels)), ..self })
    }

    /// The graph as a two-mode network: `sides` is true for the nodes of the second mode.
    pub fn with_sides(self, sides: Vec<bool>) -> Result<Self> {
        check_count(sides.len(), "side", self.node_count(), "node")?;
        Ok(Self { sides: Some(sides.into()), ..self })
    }

    /// The graph with a weight for each of its [`edges`](Self::edges), in their order. NaN is an unknown weight.
    pub fn with_weights(self, weights: Vec<f64>, kind: WeightKind) -> Result<Self> {
        check_count(weights.len(), "weight", self.edge_count(), "edge")?;
        if let Some(([u, v], _)) = self.edges().zip(&weights).find(|(_, weight)| **weight == 0.0) {
            refuse!("the edge ({u}, {v}) has the weight 0, which means no edge; leave it out");
        }
        let weights = Weights::new(Arc::new(self.edges().collect()), Arc::new(weights), kind, false);
        Ok(Self { weights: Some(Arc::new(weights)), origin: None, ..self })
    }

    /// The graph with these further attributes, such as a job's results. Each replaces any of the same name.
    pub fn with_attributes(self, further: impl IntoIterator<Item = Attribute>) -> Result<Self> {
        let mut attributes = self.attributes.to_vec();
        for attribute in further {
            match attributes.iter_mut().find(|known| known.name() == attribute.name()) {
                Some(known) => *known = attribute,
                None => attributes.push(attribute),
            }
        }
        check_attributes(&attributes, self.node_count())?;
        Ok(Self { attributes: attributes.into(), ..self })
    }

    /// The graph with the labels, modes and attributes of another that has the same nodes, as a null's sample does.
    pub fn with_nodes_of(self, other: &Self) -> Result<Self> {
        check_count(other.node_count(), "described node", self.node_count(), "node")?;
        let Self { labels, sides, attributes, .. } = other.clone();
        Ok(Self { labels, sides, attributes, ..self })
    }

    /// The graph as a one-mode network.
    pub(crate) fn without_sides(self) -> Self {
        Self { sides: None, ..self }
    }

    /// The graph with these remarks on how it was read or made, in place of its own.
    pub fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    /// The undirected view: an edge wherever there is an arc either way.
    pub fn undirected(&self) -> Self {
        Self { arcs: None, ..self.clone() }
    }

    /// How many nodes there are.
    pub fn node_count(&self) -> usize {
        self.adjacency.node_count()
    }

    /// How many edges there are; arcs, if directed.
    pub fn edge_count(&self) -> usize {
        self.arcs().map_or(self.adjacency.edge_count(), |arcs| arcs.outward.entry_count())
    }

    /// Whether edges have a direction.
    pub fn is_directed(&self) -> bool {
        self.arcs.is_some()
    }

    /// Each node's neighbours in the undirected view.
    pub fn adjacency(&self) -> &Adjacency {
        &self.adjacency
    }

    /// The arcs, if directed.
    pub fn arcs(&self) -> Option<&Arcs> {
        self.arcs.as_deref()
    }

    /// Each edge once, in ascending order; the smaller node first, unless directed.
    pub fn edges(&self) -> impl Iterator<Item = [Node; 2]> + '_ {
        let (lists, directed) = (self.arcs().map_or(self.adjacency().rows(), |arcs| &arcs.outward), self.is_directed());
        lists.entries().filter(move |[u, v]| directed || u < v)
    }

    /// Whether edges have weights. A network in which all weigh 1 has none.
    pub fn is_weighted(&self) -> bool {
        self.weights.is_some()
    }

    /// Whether the weights are strengths or lengths.
    pub fn weight_kind(&self) -> WeightKind {
        self.weights.as_ref().map_or_else(WeightKind::default, |weights| weights.kind)
    }

    /// A weight for each of the [`edges`](Self::edges), in their order, if it is weighted. NaN is an unknown weight.
    pub fn weights(&self) -> Option<Vec<f64>> {
        if self.is_directed() {
            return self.arc_weights().map(Vec::from);
        }
        let entries = self.adjacency.entries().zip(self.neighbor_weights()?);
        Some(entries.filter(|([u, v], _)| u < v).map(|(_, &weight)| weight).collect())
    }

    /// A weight for each entry of the [`adjacency`](Self::adjacency), if it is weighted: a node's lie at its `span`.
    ///
    /// The first call costs two binary searches for each edge, and later ones nothing.
    pub fn neighbor_weights(&self) -> Option<&[f64]> {
        let rows = self.adjacency();
        let place = |u, v| rows.span(u).start + rows.neighbors(u).partition_point(|&other| other < v);
        Some(self.weights.as_ref()?.of_neighbors(rows.entry_count(), place))
    }

    /// Likewise a weight for each entry of the outward [`arcs`](Self::arcs), if it is weighted and directed.
    pub fn arc_weights(&self) -> Option<&[f64]> {
        let rows = &self.arcs()?.outward;
        let place = |u, v| rows.span(u).start + rows.neighbors(u).partition_point(|&other| other < v);
        Some(self.weights.as_ref()?.of_arcs(rows.entry_count(), place))
    }

    /// The nodes' attributes, in the order in which they were given.
    pub fn attributes(&self) -> &[Attribute] {
        &self.attributes
    }

    /// All the user's own text in it: labels, and the attributes' names and values.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        let values = self.attributes.iter().flat_map(Attribute::values).filter_map(|(_, value)| match value {
            Value::Text(text) => Some(&**text),
            _ => None,
        });
        let names = self.attributes.iter().map(Attribute::name);
        self.labels().into_iter().flat_map(Labels::iter).chain(names).chain(values)
    }

    /// The graph with this record of the threshold that chose its edges, for one that is rebuilt from them.
    pub fn with_threshold_record(self, threshold: Threshold) -> Self {
        Self { threshold, ..self }
    }

    /// A network, and the threshold at which it gives this graph's edges, weights and nodes again.
    pub fn to_network(&self, context: &Context) -> Result<(Network, Threshold)> {
        if let Some(Origin { network, threshold }) = self.origin() {
            return Ok((network.with_attributes(Arc::clone(&self.attributes)), *threshold));
        }
        let parts = Parts {
            nodes: self.node_count(),
            pairs: self.edges().collect(),
            weights: self.weights(),
            weight_kind: self.weight_kind(),
            attributes: self.attributes.to_vec(),
            labels: self.labels().cloned(),
            sides: self.sides().map(Vec::from),
            ..Parts::default()
        };
        // The edges that a threshold left must not pass for a correlation matrix, as the whole did not.
        let correlation = self.is_weighted().then_some(false);
        let direction = Direction::Declared.overridden(Some(self.is_directed()));
        Ok((Network::declared(parts, direction, correlation, context)?, Threshold::default()))
    }

    /// The threshold that chose its edges, which may be none at all: see [`Threshold::is_set`].
    pub fn threshold(&self) -> Threshold {
        self.threshold
    }

    /// The nodes' names, unless they go by their numbers.
    pub fn labels(&self) -> Option<&Labels> {
        self.labels.as_deref()
    }

    /// A node's name, or else its number.
    pub fn label(&self, node: Node) -> Cow<'_, str> {
        self.labels().map_or_else(|| node.to_string().into(), |labels| labels.get(node).into())
    }

    /// Whether each node is of the second mode, in a network that was declared two-mode.
    pub fn sides(&self) -> Option<&[bool]> {
        self.sides.as_deref()
    }

    /// The weights that the graph was cut from, if they are a correlation matrix or join nearly all pairs.
    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    /// Remarks on how the graph was read or made.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Its size and notes. A job's result takes [`View::summary`], which also says what was used.
    pub fn summary(&self) -> Summary {
        let (nodes, edges) = (self.node_count(), self.edge_count());
        Summary { nodes, edges, directed: self.is_directed(), used: None, notes: self.notes.clone() }
    }
}

/// Refuses labels or the like, unless there is one for each owner.
fn check_count(given: usize, noun: &str, owners: usize, owner: &str) -> Result<()> {
    if given != owners {
        refuse!("{} for {}", counted(given, noun), counted(owners, owner));
    }
    Ok(())
}

pub(crate) fn check_attributes(attributes: &[Attribute], nodes: usize) -> Result<()> {
    for attribute in attributes {
        if let Some((node, _)) = attribute.values().next_back().filter(|&(node, _)| node as usize >= nodes) {
            refuse!(
                "the attribute {:?} has a value for node {node}, beyond the {}",
                attribute.name(),
                counted(nodes, "node")
            );
        }
    }
    Ok(())
}

fn check_pairs(nodes: usize, pairs: &[[Node; 2]]) -> Result<()> {
    if nodes > MAX_NODES || pairs.len() > MAX_EDGES {
        let (size, limit) = (grouped(nodes), grouped(MAX_NODES));
        refuse!("{size} nodes and {} edges exceed {limit} and {}", grouped(pairs.len()), grouped(MAX_EDGES));
    }
    // With no early exit, the usual pass runs on vectors.
    let beyond = |ends: &[Node]| ends.iter().fold(false, |found, &end| found | (end >= nodes as Node));
    if let Some([u, v]) = beyond(pairs.as_flattened()).then(|| pairs.iter().find(|ends| beyond(*ends))).flatten() {
        refuse!("the edge ({u}, {v}) names a node beyond the {} numbered from 0", counted(nodes, "node"));
    }
    Ok(())
}

/// The undirected graph with these symmetric lists.
impl From<Adjacency> for Graph {
    fn from(adjacency: Adjacency) -> Self {
        Self {
            adjacency: Arc::new(adjacency),
            arcs: None,
            labels: None,
            sides: None,
            weights: None,
            attributes: Arc::default(),
            threshold: Threshold::default(),
            notes: Vec::new(),
            origin: None,
        }
    }
}
