//! What cannot be inferred from a file.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::graph::{Attribute, Threshold};

/// The attributes in which `relation` is looked for.
pub const RELATION_KEYS: &[&str] = &["relation", "interaction", "type", "kind", "layer"];

/// How to read a file. The default infers everything, and refuses a file that has several readings.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    /// The file's format; by default its content shows it.
    pub format: Option<String>,
    /// Whether edges have a direction, whatever the file declares.
    #[schemars(extend("opposite" = "undirected"))]
    pub directed: Option<bool>,
    /// The column of each edge's first end, by name or by number from 1.
    #[schemars(extend("format" = "name-or-number", "placeholder" = "COLUMN"))]
    pub source: Option<String>,
    /// The column of each edge's second end.
    #[schemars(extend("format" = "name-or-number", "placeholder" = "COLUMN"))]
    pub target: Option<String>,
    /// The column or attribute that holds weights; `none` for none.
    #[schemars(extend("format" = "name-or-number", "placeholder" = "COLUMN"))]
    pub weight: Option<String>,
    /// The weights are distances; by default they are strengths, and an edge's length is 1 over its weight.
    pub lengths: bool,
    /// Add up the weights of a repeated edge, or count its rows if it has none; by default the strongest stands.
    pub sum_repeats: bool,
    /// Whether a table's first row is a header.
    pub header: Option<bool>,
    /// The character between a table's cells; `tab` and `space` may be spelt out.
    #[schemars(extend("placeholder" = "CHAR"))]
    pub delimiter: Option<String>,
    /// The text's encoding, such as `windows-1250`.
    pub encoding: Option<String>,
    /// A workbook's sheet, by name or by number from 1.
    #[schemars(extend("format" = "name-or-number"))]
    pub sheet: Option<String>,
    /// One relation out of several, by name or by number from 1; by default all are united.
    #[schemars(extend("format" = "name-or-number"))]
    pub relation: Option<String>,
    /// One graph out of several, by name or by number from 1.
    #[schemars(extend("format" = "name-or-number"))]
    pub graph: Option<String>,
    /// A table's two ends, or a matrix's rows and columns, are different kinds of node.
    pub two_mode: bool,
    /// The same, but only for matrices that are not square: for a folder that holds both kinds.
    pub two_mode_if_rectangular: bool,
    /// Whether the weights are a correlation matrix, whatever they look like.
    #[schemars(extend("opposite" = "not_correlation"))]
    pub correlation: Option<bool>,
    /// The table holds time series, one in each column. The network is their correlations.
    pub series: bool,
    /// Take the series' partial correlations, in place of Pearson's.
    #[schemars(extend("needs" = "series"))]
    pub partial: bool,
    /// Shrink the correlations toward 0 by this share first, as partial ones need if the steps are few.
    #[schemars(extend("needs" = "partial", "placeholder" = "SHARE"))]
    pub shrinkage: Option<f64>,
    /// Nodes to add if the file lacks them, such as those without edges.
    #[schemars(extend("format" = "nodes"))]
    pub node_list: Vec<String>,
    /// Attributes of the `node_list`, by their places in it; [`with_node_table`](Self::with_node_table) sets both.
    #[serde(skip)]
    pub node_attributes: Vec<Attribute>,
    /// Keep the edges of at least this weight.
    pub min_weight: Option<f64>,
    /// Keep the strongest edges, enough to join this share of all pairs.
    pub density: Option<f64>,
    /// Rank edges by the size of their weight, whatever its sign.
    pub absolute: bool,
    /// Keep the strongest spanning tree too, so that the cut splits nothing. Its edges count towards the density.
    pub spanning_tree: bool,
}

impl ReadOptions {
    /// The options that choose which edges to keep.
    pub fn threshold(&self) -> Threshold {
        Threshold {
            min_weight: self.min_weight,
            density: self.density,
            absolute: self.absolute,
            spanning_tree: self.spanning_tree,
        }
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
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct WriteOptions {
    /// The file's format; by default its extension's, or else an edge list.
    pub format: Option<String>,
    /// A file to list every node in, with its attributes, since edge lists and CSV hold only edges.
    #[schemars(extend("format" = "path"))]
    pub node_list: Option<PathBuf>,
}
