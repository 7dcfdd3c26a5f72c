//! Where answers come from, and the care taken over each query.

mod careful;
mod family;
mod ledger;
mod log;
mod program;

use std::collections::BTreeSet;
use std::time::Duration;

use foldhash::HashMap;

pub(super) use careful::Careful;
pub use program::Program;

use crate::graph::Node;
use crate::{Context, Graph, Result, option, refuse};

/// How often a wait looks for Ctrl-C.
const TICK: Duration = Duration::from_millis(20);

/// A network that can be asked for one node's neighbours at a time.
pub trait Source {
    /// The neighbours of `node`, in any order. [`crate::Error::Failed`] asks for a retry; other errors end the walk.
    fn neighbors(&mut self, node: &str, context: &Context) -> Result<Vec<String>>;

    /// Hears the answer that a log gave in its place, and may refuse it.
    fn replayed(&mut self, _node: &str, _answer: &[String]) -> Result<()> {
        Ok(())
    }

    /// Whether its answers so far belong to their queries.
    fn step(&self) -> Step {
        Step::Sure
    }

    /// Finds out, at some cost, whether a [`Step::Assumed`] holds.
    fn confirm(&mut self) {}
}

/// Whether a source's answers are in step with its queries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// They are.
    Sure,
    /// Only their order says so.
    Assumed,
    /// It gave more answers than it had queries.
    Lost,
}

impl<F: FnMut(&str) -> Result<Vec<String>>> Source for F {
    fn neighbors(&mut self, node: &str, _: &Context) -> Result<Vec<String>> {
        self(node)
    }
}

/// A network in memory, which answers by its nodes' labels.
pub(super) struct InMemory<'a> {
    graph: &'a Graph,
    named: HashMap<String, Node>,
}

impl<'a> InMemory<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, named: HashMap::default() }
    }

    /// The node's label, with its number added if another node has taken that label.
    pub fn name(&mut self, node: Node) -> String {
        let mut name = self.graph.label(node).into_owned();
        while *self.named.entry(name.clone()).or_insert(node) != node {
            name = format!("{name} ({node})");
        }
        name
    }

    /// The answer about a node that has been named.
    fn answer(&mut self, node: &str) -> Vec<String> {
        self.graph.adjacency().neighbors(self.named[node]).iter().map(|&other| self.name(other)).collect()
    }
}

impl Source for InMemory<'_> {
    fn neighbors(&mut self, node: &str, _: &Context) -> Result<Vec<String>> {
        Ok(self.answer(node))
    }

    fn replayed(&mut self, node: &str, answer: &[String]) -> Result<()> {
        if BTreeSet::from_iter(&self.answer(node)) != BTreeSet::from_iter(answer) {
            refuse!(
                "the log gives node {node:?} other neighbours than this network does; give {} a new file",
                option("log")
            );
        }
        Ok(())
    }
}
