//! What cannot be inferred from a file.

use std::path::PathBuf;

use serde::Deserialize;

use crate::graph::{Attribute, Threshold};

/// The attributes in which `--relation` is looked for.
pub const RELATION_KEYS: &[&str] = &["relation", "interaction", "type", "kind", "layer"];

/// How to read a file. The default infers everything, and refuses a file that has several readings.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    /// The name of one of the [`FORMATS`](super::FORMATS).
    pub format: Option<String>,
    /// Whether edges have a direction, whatever the file declares.
    pub directed: Option<bool>,
    /// The column of each edge's first end, by name or by number from 1.
    pub source: Option<String>,
    /// The column of each edge's second end.
    pub target: Option<String>,
    /// The column or attribute that holds weights; `none` for none.
    pub weight: Option<String>,
    /// Whether a table's first row is a header.
    pub header: Option<bool>,
    /// The character between a table's cells; `tab` and `space` may be spelt out.
    pub delimiter: Option<String>,
    /// The text's encoding, such as `windows-1250`.
    pub encoding: Option<String>,
    /// A workbook's sheet, by name or by number from 1.
    pub sheet: Option<String>,
    /// One relation out of several, by name or by number from 1.
    pub relation: Option<String>,
    /// One graph out of several, by name or by number from 1.
    pub graph: Option<String>,
    /// Whether a table's two ends, or a matrix's rows and columns, are different kinds of node.
    pub two_mode: bool,
    /// Whether a matrix that is not square is two-mode. Square matrices and tables of edges are read as usual.
    pub two_mode_if_rectangular: bool,
    /// Whether the weights are a correlation matrix, whatever they look like.
    pub correlation: Option<bool>,
    /// Nodes to add if the file lacks them; [`read_node_list`](super::read_node_list) reads them from a file.
    pub node_list: Vec<String>,
    /// Attributes of the `node_list`, by their places in it; [`read_node_table`](super::read_node_table) gives both.
    #[serde(skip)]
    pub node_attributes: Vec<Attribute>,
    /// Keep the edges of at least this weight.
    pub min_weight: Option<f64>,
    /// Keep the strongest edges, enough to join this share of all pairs.
    pub density: Option<f64>,
    /// Rank edges by the size of their weight, whatever its sign.
    pub absolute: bool,
}

impl ReadOptions {
    /// The options that choose which edges to keep.
    pub fn threshold(&self) -> Threshold {
        Threshold { min_weight: self.min_weight, density: self.density, absolute: self.absolute }
    }

    /// Whether an attribute of this name holds the weights.
    pub(super) fn is_weight(&self, name: &str) -> bool {
        match &self.weight {
            Some(chosen) => name.eq_ignore_ascii_case(chosen),
            None => name.eq_ignore_ascii_case("weight") || name.eq_ignore_ascii_case("value"),
        }
    }

    /// The column or attribute that was chosen for the weights.
    pub(super) fn chosen_weight(&self) -> Option<&str> {
        self.weight.as_deref().filter(|name| !name.eq_ignore_ascii_case("none"))
    }
}

/// How to write a file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WriteOptions {
    /// The name of one of the [`FORMATS`](super::FORMATS); by default the extension's, or else an edge list.
    pub format: Option<String>,
    /// A file to list every node in, with its attributes, since edge lists and CSV hold only edges.
    pub node_list: Option<PathBuf>,
}
