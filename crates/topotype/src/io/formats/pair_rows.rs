//! Writing a row for each edge, as edge lists and CSV do.

use std::collections::HashSet;

use crate::graph::{Labels, Node};
use crate::io::sink::{Sink, push_node, push_weight};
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
    /// Whether a weighted graph's rows have a third cell.
    pub weights: bool,
    /// What ends a row.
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
        sink.holds.weights = self.weights;
        sink.text(self.top)?;
        sink.edges(|out, ends, weight| self.push(out, ends, weight))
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
        let first_edges = |graph: &Graph| -> Vec<_> {
            let weights = self.weights.then(|| graph.weights()).flatten();
            let weight = |index: usize| weights.as_ref().map(|weights| weights[index]);
            graph.edges().take(SAMPLE_ROWS).enumerate().map(|(index, ends)| (ends, weight(index))).collect()
        };
        first_edges(graph).into_iter().for_each(|(ends, weight)| self.push(&mut text, ends, weight));
        let options = ReadOptions { directed: Some(true), ..ReadOptions::default() };
        let spelt = |graph: &Graph| -> HashSet<_> {
            let spell = |(ends, weight): ([Node; 2], Option<f64>)| {
                (ends.map(|end| graph.label(end).into_owned()), weight.unwrap_or(1.0).to_string())
            };
            first_edges(graph).into_iter().map(spell).collect()
        };
        let read = read_bytes(text.into_bytes(), "", &options, &Context::new(Some(1)));
        read.is_ok_and(|read| spelt(&read) == spelt(graph))
    }

    #[inline]
    fn push(&self, out: &mut String, [u, v]: [Node; 2], weight: Option<f64>) {
        push_node(out, self.cells, u);
        out.push(self.gap);
        push_node(out, self.cells, v);
        push_weight(out, [self.gap.encode_utf8(&mut [0; 4]), ""], weight);
        out.push_str(self.end);
    }
}
