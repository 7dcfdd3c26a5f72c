//! The block model's file. Unlike that of `fit`, it holds each node's name, degree and block, so it is not for sharing.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::io::Read;
use std::path::Path;

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::files::{Series, Written};
use crate::algo::block_model::{edges_between, shuffle};
use crate::base::file::{check_version, write_whole};
use crate::base::random::stream;
use crate::graph::{MAX_EDGES, Node};
use crate::io::WriteOptions;
use crate::{Context, Error, Graph, Outcome, Result, Table, message, refuse};

const FORMAT: &str = "topotype-block-model";
const VERSION: u32 = 1;
/// The format's name lies within this many bytes of the start.
const HEAD: u64 = 200;

/// A fitted degree-corrected block model, which can be saved and sampled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    format: String,
    version: u32,
    labels: Option<Vec<String>>,
    sides: Option<Vec<bool>>,
    blocks: Vec<u32>,
    /// Each node's degree; if directed, two lists: out and in.
    degrees: Vec<Vec<u32>>,
    /// Two blocks, and the edges from the first to the second.
    edges: Vec<[u32; 3]>,
}

impl Model {
    /// The model of a graph whose nodes are in these `blocks`.
    pub(crate) fn new(graph: &Graph, blocks: &[u32]) -> Self {
        let mut degrees = vec![vec![0; graph.node_count()]; 1 + usize::from(graph.is_directed())];
        for [u, v] in graph.edges() {
            degrees[0][u as usize] += 1;
            degrees[usize::from(graph.is_directed())][v as usize] += 1;
        }
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            labels: graph.labels().map(|labels| labels.iter().map(String::from).collect()),
            sides: graph.sides().map(Vec::from),
            blocks: blocks.to_vec(),
            degrees,
            edges: edges_between(graph, blocks),
        }
    }

    /// Whether this is the start of such a file.
    fn recognise(text: &[u8]) -> bool {
        memchr::memmem::find(&text[..text.len().min(HEAD as usize)], FORMAT.as_bytes()).is_some()
    }

    /// The model in a file; `None` if it is another kind of file.
    pub fn load(path: &Path) -> Result<Option<Self>> {
        let mut text = Vec::new();
        if !path.is_file() {
            return Ok(None);
        }
        std::fs::File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut text)).map_err(Error::io(path))?;
        let parsed = || Self::parse(&std::fs::read(path).map_err(Error::io(path))?);
        Self::recognise(&text).then(|| parsed().map_err(|error| error.within(path.display()))).transpose()
    }

    /// The model in a file's text.
    pub fn parse(text: &[u8]) -> Result<Self> {
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let model: Self = serde_json::from_slice(text)
            .map_err(|why| Error::Input(message!("not a block model, as `blocks` writes them: {why}")))?;
        check_version("the block model", model.version, VERSION)?;
        if !model.adds_up() {
            refuse!("the block model is damaged: its degrees do not add up to its edges between blocks");
        }
        Ok(model)
    }

    /// The file's text.
    pub fn text(&self) -> String {
        format!("{}\n", serde_json::json!(self))
    }

    /// Writes the file.
    pub fn save(&self, path: &Path) -> Result<()> {
        write_whole(path, |out| out.write_all(self.text().as_bytes()))
    }

    /// Whether its samples have arcs.
    pub(crate) fn is_directed(&self) -> bool {
        self.degrees.len() == 2
    }

    /// Whether its nodes are of two modes.
    pub(crate) fn is_two_mode(&self) -> bool {
        self.sides.is_some()
    }

    /// The number in `graph` of each of its nodes; `None` unless the two have the same nodes.
    pub(crate) fn nodes_in(&self, graph: &Graph) -> Option<Vec<Node>> {
        let mut numbers: HashMap<_, _> = graph.adjacency().nodes().map(|node| (graph.label(node), node)).collect();
        let label =
            |node: usize| self.labels.as_ref().map_or(Some(node.to_string()), |labels| labels.get(node).cloned());
        let found = (0..self.blocks.len()).map(|node| numbers.remove(&Cow::Owned(label(node)?)));
        found.collect::<Option<Vec<_>>>().filter(|nodes| nodes.len() == graph.node_count())
    }

    fn edge_count(&self) -> usize {
        self.edges.iter().map(|&[_, _, edges]| edges as usize).sum()
    }

    fn adds_up(&self) -> bool {
        let (nodes, last) = (self.blocks.len(), self.degrees.len().wrapping_sub(1));
        let numbers = self.blocks.iter().chain(self.edges.iter().flat_map(|row| &row[..2]));
        if last > 1
            || self
                .degrees
                .iter()
                .any(|list| list.len() != nodes || list.iter().any(|&degree| degree as usize >= nodes))
            || numbers.max().is_none_or(|&block| block as usize >= nodes)
            || self.edge_count() > MAX_EDGES
        {
            return false;
        }
        let mut ends = vec![vec![0i64; nodes]; last + 1];
        for (ends, degrees) in ends.iter_mut().zip(&self.degrees) {
            self.blocks.iter().zip(degrees).for_each(|(&block, &degree)| ends[block as usize] += i64::from(degree));
        }
        for &[r, s, edges] in &self.edges {
            ends[0][r as usize] -= i64::from(edges);
            ends[last][s as usize] -= i64::from(edges);
        }
        ends.iter().flatten().all(|&left| left == 0)
    }

    /// A network with these nodes, degrees and edges between blocks. In the rare case that a loop or a repeated edge
    /// cannot be traded away, it is dropped, and the graph's notes say so.
    pub fn sample(&self, seed: u64, context: &Context) -> Result<Graph> {
        let (nodes, last, rng) = (self.blocks.len(), self.degrees.len() - 1, &mut stream(seed, 0));
        let mut ends: Vec<Vec<Vec<Node>>> = vec![vec![Vec::new(); nodes]; last + 1];
        for (ends, degrees) in ends.iter_mut().zip(&self.degrees) {
            for (node, (&block, &degree)) in (0..).zip(self.blocks.iter().zip(degrees)) {
                ends[block as usize].extend(std::iter::repeat_n(node, degree as usize));
            }
            ends.iter_mut().for_each(|ends| ends.shuffle(rng));
        }
        let pairs =
            self.edges.iter().flat_map(|&[r, s, edges]| std::iter::repeat_n([r as usize, s as usize], edges as usize));
        let mut edges: Vec<_> = pairs.filter_map(|[r, s]| Some([ends[0][r].pop()?, ends[last][s].pop()?])).collect();
        shuffle(&mut edges, &self.blocks, last == 1, rng, context)?;
        let mut graph = Graph::from_edges(nodes, &edges, last == 1, context)?;
        if let Some(labels) = &self.labels {
            graph = graph.with_labels(labels.iter().map(String::as_str).collect())?;
        }
        self.sides.clone().into_iter().try_fold(graph, Graph::with_sides)
    }

    /// Writes `count` samples, numbered as `generate` numbers them.
    pub fn write(
        &self,
        seed: u64,
        count: usize,
        path: &Path,
        options: &WriteOptions,
        context: &Context,
    ) -> Result<Samples> {
        let series = Series { seed, count, size: self.edge_count() as f64 };
        Ok(Samples { samples: series.write(path, options, context, |seed| self.sample(seed, context))? })
    }
}

/// The samples of a block model that were written.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Samples {
    /// Each of them.
    pub samples: Vec<Written>,
}

impl Outcome for Samples {
    fn table(&self) -> Table {
        Written::table(&self.samples)
    }
}

impl fmt::Display for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table().fmt(f)
    }
}
