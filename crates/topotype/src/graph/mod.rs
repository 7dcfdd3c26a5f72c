//! One immutable simple graph in compressed rows, with its labels beside it.

mod adjacency;
mod assemble;
mod bits;
mod components;
mod correlation;
mod labels;
mod network;
mod threshold;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use adjacency::{Adjacency, Rows, places};
pub use bits::{BitRows, ones};
pub use components::Components;
pub use correlation::{Correlation, Loss, Scale};
pub use labels::Labels;
pub use network::{Direction, Network, Origin, Parts};
pub use threshold::Threshold;

use crate::base::text::{counted, grouped};
use crate::{Context, Result, refuse};

/// A node's number, from 0.
pub type Node = u32;

/// The most nodes that a graph holds.
pub const MAX_NODES: usize = 1 << 30;
/// The most edges that a graph holds.
pub const MAX_EDGES: usize = 2_000_000_000;

/// A simple graph, directed or not. Clones share their storage.
#[derive(Clone, Debug)]
pub struct Graph {
    adjacency: Arc<Adjacency>,
    arcs: Option<Arc<Arcs>>,
    labels: Option<Arc<Labels>>,
    sides: Option<Arc<[bool]>>,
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

    /// The `graph` part of a result.
    pub fn summary(&self) -> Summary {
        let (nodes, edges) = (self.node_count(), self.edge_count());
        Summary { nodes, edges, directed: self.is_directed(), notes: self.notes.clone() }
    }
}

/// Refuses labels or the like, unless there is one for each owner.
fn check_count(given: usize, noun: &str, owners: usize, owner: &str) -> Result<()> {
    if given != owners {
        refuse!("{} for {}", counted(given, noun), counted(owners, owner));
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
        Self { adjacency: Arc::new(adjacency), arcs: None, labels: None, sides: None, notes: Vec::new(), origin: None }
    }
}

/// What a result says of the network that it is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// How many nodes.
    pub nodes: usize,
    /// How many edges; arcs, if directed.
    pub edges: usize,
    /// Whether edges have a direction.
    pub directed: bool,
    /// How the input was understood: its format, and what was merged, dropped or ignored.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let edges = counted(self.edges, if self.directed { "arc" } else { "edge" });
        write!(f, "{}, {edges}", counted(self.nodes, "node"))
    }
}
