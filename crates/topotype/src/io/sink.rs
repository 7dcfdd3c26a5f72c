//! Where writers put their text: formatted, and packed if asked, in parallel blocks.

use std::io::Write;
use std::path::Path;

use flate2::{Compression, write::GzEncoder};

use super::formats::csv::write_node_list;
use super::{Format, WriteOptions};
use crate::base::text::counted;
use crate::graph::{Labels, Node};
use crate::{Context, Error, Graph, Result};

/// What an error calls a stream that has no path.
pub const STREAM: &str = "output";
/// How many nodes or list entries a thread formats at a time.
const BLOCK: usize = 1 << 16;

/// What a writer is given.
pub struct Sink<'a> {
    pub graph: &'a Graph,
    pub notes: Vec<String>,
    /// Set by a format that has no place for nodes without edges.
    pub loses_isolated: bool,
    /// Set by a format that records which mode each node is of.
    pub keeps_modes: bool,
    out: &'a mut (dyn Write + Send),
    gzip: bool,
    context: &'a Context,
}

impl<'a> Sink<'a> {
    pub fn new(graph: &'a Graph, out: &'a mut (dyn Write + Send), gzip: bool, context: &'a Context) -> Self {
        Self { graph, notes: Vec::new(), loses_isolated: false, keeps_modes: false, out, gzip, context }
    }

    /// Writes the graph and any node list, and returns the notes.
    pub fn fill(mut self, format: &Format, options: &WriteOptions) -> Result<Vec<String>> {
        format.write.map_or(Ok(()), |write| write(&mut self))?;
        self.out.flush().map_err(Error::io(Path::new(STREAM)))?;
        let isolated = self.graph.adjacency().degrees().filter(|&degree| degree == 0).count();
        if let Some(path) = &options.node_list {
            write_node_list(self.graph, path)?;
        } else if self.loses_isolated && isolated > 0 {
            let lost = counted(isolated, "isolated node");
            self.notes.push(format!(
                "this format leaves out {lost}; `--node-list FILE` lists every node, and GML keeps them"
            ));
        }
        if self.graph.sides().is_some() && !self.keeps_modes {
            self.notes.push("this format does not record the two modes; GML and GraphML do".to_owned());
        }
        Ok(self.notes)
    }

    /// Writes text as it is.
    pub fn text(&mut self, text: &str) -> Result<()> {
        self.parts(1, |out, _| out.push_str(text))
    }

    /// Writes something for each node.
    pub fn nodes(&mut self, write: impl Fn(&mut String, Node) + Sync) -> Result<()> {
        let count = self.graph.node_count();
        self.parts(count.div_ceil(BLOCK), |out, part| {
            (part * BLOCK..count.min((part + 1) * BLOCK)).for_each(|node| write(out, node as Node));
        })
    }

    /// Writes something for each edge, in the order of [`Graph::edges`].
    pub fn edges(&mut self, write: impl Fn(&mut String, [Node; 2]) + Sync) -> Result<()> {
        let (graph, directed) = (self.graph, self.graph.is_directed());
        let lists = graph.arcs().map_or(graph.adjacency().rows(), |arcs| &arcs.outward);
        let mut cuts = vec![0];
        for node in lists.nodes() {
            if lists.span(node).end >= cuts.len() * BLOCK {
                cuts.push(node + 1);
            }
        }
        cuts.push(lists.nodes().end);
        self.parts(cuts.len() - 1, |out, part| {
            for u in cuts[part]..cuts[part + 1] {
                lists.neighbors(u).iter().filter(|&&v| directed || u < v).for_each(|&v| write(out, [u, v]));
            }
        })
    }

    /// Each part becomes a gzip member of its own, which readers join.
    fn parts(&mut self, count: usize, write: impl Fn(&mut String, usize) + Sync) -> Result<()> {
        let (gzip, stage) = (self.gzip, self.context.stage("writing", count));
        let format = |size: &mut usize, part| {
            let mut text = String::with_capacity(*size);
            write(&mut text, part);
            *size = text.len().max(*size);
            if !gzip {
                return Ok(text.into_bytes());
            }
            let mut packer = GzEncoder::new(Vec::new(), Compression::new(2));
            packer.write_all(text.as_bytes()).and_then(|()| packer.finish()).map_err(Error::io(Path::new(STREAM)))
        };
        let emit = |bytes: Vec<u8>| {
            stage.advance(1);
            self.out.write_all(&bytes).map_err(Error::io(Path::new(STREAM)))
        };
        self.context.fold_with(0..count, || 0, format, emit)
    }
}

/// Appends a number.
#[inline]
pub fn push_number(out: &mut String, number: Node) {
    out.push_str(itoa::Buffer::new().format(number));
}

/// Appends a node's label, or its number if there are none.
#[inline]
pub fn push_node(out: &mut String, labels: Option<&Labels>, node: Node) {
    match labels {
        Some(labels) => out.push_str(labels.get(node)),
        None => push_number(out, node),
    }
}

/// Appends an edge's two numbers between three pieces of text.
#[inline]
pub fn push_pair(out: &mut String, [before, between, after]: [&str; 3], [u, v]: [Node; 2]) {
    out.push_str(before);
    push_number(out, u);
    out.push_str(between);
    push_number(out, v);
    out.push_str(after);
}

/// Appends text, with the `unsafe_in_file` letters as character references, as is any `&` that could start one.
pub fn push_escaped(out: &mut String, text: &str, unsafe_in_file: impl Fn(char) -> bool) {
    let closed = text.contains(';');
    for letter in text.chars() {
        match letter {
            '&' if unsafe_in_file('&') || closed => out.push_str("&amp;"),
            '"' if unsafe_in_file('"') => out.push_str("&quot;"),
            _ if unsafe_in_file(letter) => out.push_str(&format!("&#{};", u32::from(letter))),
            _ => out.push(letter),
        }
    }
}
