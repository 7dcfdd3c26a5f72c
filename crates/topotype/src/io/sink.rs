//! Where writers put their text: formatted, and packed if asked, in parallel blocks.

use std::collections::HashSet;
use std::fmt::Write as _;
use std::io::Write;
use std::path::Path;

use flate2::{Compression, write::GzEncoder};

use super::source::quoted;
use crate::base::text::{counted, listed_briefly};
use crate::graph::{Labels, Node, WeightKind};
use crate::{Context, Error, Graph, Result, option};

/// What an error calls a stream that has no path.
pub const STREAM: &str = "output";
/// How many nodes or list entries a thread formats at a time.
const BLOCK: usize = 1 << 16;

/// What a format has a place for, besides edges.
#[derive(Clone, Copy, Default)]
pub struct Holds {
    pub isolated_nodes: bool,
    pub weights: bool,
    /// The fact that weights are lengths.
    pub lengths: bool,
    pub modes: bool,
    pub attributes: bool,
}

impl Holds {
    pub const ALL: Self = Self { isolated_nodes: true, weights: true, lengths: true, modes: true, attributes: true };
    pub const NODES_AND_WEIGHTS: Self = Self { lengths: false, modes: false, attributes: false, ..Self::ALL };
}

/// What a writer is given.
pub struct Sink<'a> {
    pub graph: &'a Graph,
    pub notes: Vec<String>,
    /// Set by each writer, so that a note can name whatever else the graph has.
    pub holds: Holds,
    out: &'a mut (dyn Write + Send),
    gzip: bool,
    context: &'a Context,
}

impl<'a> Sink<'a> {
    pub fn new(graph: &'a Graph, out: &'a mut (dyn Write + Send), gzip: bool, context: &'a Context) -> Self {
        Self { graph, notes: Vec::new(), holds: Holds::default(), out, gzip, context }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.out.flush().map_err(Error::io(Path::new(STREAM)))
    }

    /// Adds a note for each thing that the graph has and the format has no place for.
    pub fn note_losses(&mut self) {
        let (graph, holds) = (self.graph, self.holds);
        let isolated = graph.adjacency().degrees().filter(|&degree| degree == 0).count();
        if isolated > 0 && !holds.isolated_nodes {
            let lost = counted(isolated, "isolated node");
            self.notes.push(format!(
                "this format leaves out {lost}; {} lists every node, and GML keeps them",
                option("node_list")
            ));
        }
        if !graph.attributes().is_empty() && !holds.attributes {
            let names = quoted(graph.attributes().iter().map(|attribute| attribute.name()));
            self.notes.push(format!(
                "this format leaves out the nodes' {names}; {} lists them, and GraphML keeps them",
                option("node_list")
            ));
        }
        if graph.is_weighted() && !holds.weights {
            self.notes.push("this format leaves out the weights; every other keeps them".to_owned());
        } else if graph.weight_kind() == WeightKind::Length && !holds.lengths {
            self.notes.push("this format does not record that the weights are lengths; GML and GraphML do".to_owned());
        }
        if graph.sides().is_some() && !holds.modes {
            self.notes.push("this format does not record the two modes; GML, GraphML and GEXF do".to_owned());
        }
    }

    /// A distinct name for each attribute: as the format can `spell` it, and none that the format has `reserved`.
    pub fn attribute_names(&mut self, reserved: &[&str], spell: fn(&str) -> String) -> Vec<String> {
        let (mut names, mut taken, mut renamed) = (Vec::new(), HashSet::new(), Vec::new());
        for attribute in self.graph.attributes() {
            let spelt = spell(attribute.name());
            let (mut name, mut copy) = (spelt.clone(), 1);
            while reserved.iter().any(|word| word.eq_ignore_ascii_case(&name)) || !taken.insert(name.clone()) {
                copy += 1;
                name = format!("{spelt}_{copy}");
            }
            renamed.extend((name != attribute.name()).then(|| format!("{:?} as {name:?}", attribute.name())));
            names.push(name);
        }
        if !renamed.is_empty() {
            self.notes.push(format!(
                "this format cannot keep every attribute's name; wrote {}",
                listed_briefly(renamed.into_iter(), 8)
            ));
        }
        names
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

    /// Writes something for each edge and any weight that the format holds, in the order of [`Graph::edges`].
    pub fn edges(&mut self, write: impl Fn(&mut String, [Node; 2], Option<f64>) + Sync) -> Result<()> {
        let (graph, directed) = (self.graph, self.graph.is_directed());
        let lists = graph.arcs().map_or(graph.adjacency().rows(), |arcs| &arcs.outward);
        let weights = self.holds.weights.then(|| graph.arc_weights().or_else(|| graph.neighbor_weights())).flatten();
        let mut cuts = vec![0];
        for node in lists.nodes() {
            if lists.span(node).end >= cuts.len() * BLOCK {
                cuts.push(node + 1);
            }
        }
        cuts.push(lists.nodes().end);
        self.parts(cuts.len() - 1, |out, part| {
            for u in cuts[part]..cuts[part + 1] {
                for (entry, &v) in lists.span(u).zip(lists.neighbors(u)).filter(|&(_, &v)| directed || u < v) {
                    write(out, [u, v], weights.map(|weights| weights[entry]));
                }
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

/// Appends a number with the fewest digits that read back the same, and with the point that GML needs.
pub fn push_real(out: &mut String, number: f64) {
    if number.is_infinite() {
        return out.push_str(if number > 0.0 { "INF" } else { "-INF" });
    }
    let start = out.len();
    let _ = write!(out, "{number:?}");
    if let Some(exponent) = out[start..].find('e').filter(|_| !out[start..].contains('.')) {
        out.insert_str(start + exponent, ".0");
    }
}

/// Appends any weight between two pieces of text. A count stays a whole number.
#[inline]
pub fn push_weight(out: &mut String, [before, after]: [&str; 2], weight: Option<f64>) {
    let Some(weight) = weight else { return };
    out.push_str(before);
    match weight as i32 {
        whole if f64::from(whole) == weight => out.push_str(itoa::Buffer::new().format(whole)),
        _ => push_real(out, weight),
    }
    out.push_str(after);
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
