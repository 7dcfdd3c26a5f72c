//! Writing a row for each edge, as edge lists and CSV do.

use std::collections::HashSet;

use crate::graph::{Labels, Node};
use crate::io::sink::{Sink, push_node};
use crate::io::table::SAMPLE_ROWS;
use crate::io::table::numbers::is_missing;
use crate::io::{ReadOptions, read_bytes};
use crate::{Context, Graph, Result, refuse};

/// How a file spells its rows.
pub struct PairRows<'a> {
    /// The header or comments.
    pub top: &'a str,
    /// Each node's cell, unless nodes go by their numbers.
    pub cells: Option<&'a Labels>,
    pub gap: char,
    /// What follows the second node.
    pub end: &'a str,
}

impl PairRows<'_> {
    /// Writes the rows, unless they would be misread.
    pub fn write_checked(&self, sink: &mut Sink) -> Result<()> {
        if !self.read_back(sink.graph) {
            refuse!("in a table the first labels would be taken for something else; write GraphML or GML instead");
        }
        self.write(sink)
    }

    pub fn write(&self, sink: &mut Sink) -> Result<()> {
        sink.loses_isolated = true;
        sink.text(self.top)?;
        sink.edges(|out, ends| self.push(out, ends))
    }

    /// Whether the rows that decide how a table is read give their own edges, with no label taken for a header.
    pub fn read_back(&self, graph: &Graph) -> bool {
        if graph.labels().is_none() || graph.edge_count() == 0 {
            return true;
        }
        // Without a header or comments, a later `NA` could pass for a missing end.
        if self.top.is_empty() && graph.labels().is_some_and(|labels| labels.iter().any(is_missing)) {
            return false;
        }
        let mut text = self.top.to_owned();
        graph.edges().take(SAMPLE_ROWS).for_each(|ends| self.push(&mut text, ends));
        let options = ReadOptions { directed: Some(true), ..ReadOptions::default() };
        let first_ties = |graph: &Graph| -> HashSet<_> {
            graph.edges().take(SAMPLE_ROWS).map(|ends| ends.map(|end| graph.label(end).into_owned())).collect()
        };
        let read = read_bytes(text.into_bytes(), "", &options, &Context::new(Some(1)));
        read.is_ok_and(|read| first_ties(&read) == first_ties(graph))
    }

    #[inline]
    fn push(&self, out: &mut String, [u, v]: [Node; 2]) {
        push_node(out, self.cells, u);
        out.push(self.gap);
        push_node(out, self.cells, v);
        out.push_str(self.end);
    }
}
