//! A graph as one job will see it. Here alone it is decided what to symmetrise, set aside or refuse.

use super::{Graph, Summary, Usage, Used};
use crate::{Error, Message, Result, message, option, refuse};

/// What a job does with something that a network may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// It is set aside.
    Ignored,
    /// It is used if the network has it.
    IfPresent,
    /// A network without it is refused.
    Required,
}

/// What a job needs of a network. Start from [`Needs::EDGES`], and change what differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    /// The edges' weights.
    pub weights: Need,
    /// The edges' direction. Without it, an arc either way is an edge.
    pub direction: Need,
    /// The two modes.
    pub modes: Need,
    /// Whether the job looks for a shape in the edges, which a nearly complete weighted network has only once it is
    /// cut by a threshold. A correlation matrix must be cut for any job that ignores weights.
    pub shape: bool,
}

impl Needs {
    /// A shape in the edges alone: no weights, direction or modes.
    pub const EDGES: Self =
        Self { weights: Need::Ignored, direction: Need::Ignored, modes: Need::Ignored, shape: true };

    /// What two jobs, or two measures, need between them.
    pub fn and(self, other: Self) -> Self {
        Self {
            weights: self.weights.max(other.weights),
            direction: self.direction.max(other.direction),
            modes: self.modes.max(other.modes),
            shape: self.shape || other.shape,
        }
    }
}

/// A graph with only what a job needs of it, and a record of that for the job's result.
///
/// ```
/// use topotype::graph::{Needs, View};
/// use topotype::{Context, Graph};
///
/// let arcs = Graph::from_edges(3, &[[0, 1], [1, 0], [1, 2]], true, &Context::default())?;
/// let view = View::new(&arcs, Needs::EDGES)?;
/// assert_eq!(view.graph().edge_count(), 2);
/// assert_eq!(view.summary().to_string(), "3 nodes, 3 arcs (direction not used)");
/// # Ok::<(), topotype::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct View {
    graph: Graph,
    summary: Summary,
}

impl View {
    /// The graph as a job with these needs sees it, or why it cannot serve.
    pub fn new(graph: &Graph, needs: Needs) -> Result<Self> {
        if needs.weights == Need::Ignored {
            check_cut(graph, needs.shape)?;
        }
        let used = Used {
            weights: usage(needs.weights, graph.is_weighted(), || {
                message!(
                    "weights other than 1; name their column with {}, or count repeated rows with {}",
                    option("weight"),
                    option("sum_repeats")
                )
            })?,
            direction: usage(needs.direction, graph.is_directed(), || {
                message!("direction; read it with {}", option("directed"))
            })?,
            modes: usage(needs.modes, graph.sides().is_some(), || {
                message!(
                    "second mode; if its rows and columns, or its edges' two ends, are different kinds of node, read \
                     it with {}",
                    option("two_mode")
                )
            })?,
            threshold: Some(graph.threshold).filter(|threshold| threshold.is_set()),
        };
        let mut seen = graph.clone();
        seen.weights.take_if(|_| used.weights == Usage::Ignored);
        seen.arcs.take_if(|_| used.direction == Usage::Ignored);
        seen.sides.take_if(|_| used.modes == Usage::Ignored);
        Ok(Self { graph: seen, summary: Summary { used: Some(used), ..graph.summary() } })
    }

    /// The graph to analyse. Its nodes are those of the graph that was given, in the same order.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The `graph` part of the job's result: the network as it was given, and what was used of it.
    pub fn summary(&self) -> Summary {
        self.summary.clone()
    }
}

fn usage(need: Need, present: bool, lack: fn() -> Message) -> Result<Usage> {
    match (need, present) {
        (Need::Required, false) => refuse!("what was asked for needs more than this network has: it has no {}", lack()),
        (_, false) => Ok(Usage::Absent),
        (Need::Ignored, true) => Ok(Usage::Ignored),
        (_, true) => Ok(Usage::Used),
    }
}

/// Refuses a matrix of weights that was not cut, since its edges alone say nothing.
fn check_cut(graph: &Graph, needs_shape: bool) -> Result<()> {
    let Some(origin) = graph.origin().filter(|origin| !origin.threshold.is_set()) else { return Ok(()) };
    let what = match origin.network.correlation() {
        Some(form) => format!("this is {form}"),
        None if needs_shape && origin.network.needs_threshold() => "nearly every pair has a weight".to_owned(),
        None => return Ok(()),
    };
    let message = message!(
        "{what}, so the network's shape lies in the weights; keep its strongest edges with {}, say, or \
         {}",
        option("density").set_to(0.1),
        option("min_weight")
    );
    Err(Error::Ambiguous { message, options: vec!["density", "min_weight"] })
}
