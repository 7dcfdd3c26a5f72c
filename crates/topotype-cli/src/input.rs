//! Which files to read, and how.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::BoolishValueParser;
use topotype::graph::Network;
use topotype::internal::folder::Listing;
use topotype::io::{self, FORMATS, ReadOptions};
use topotype::sweep::{Sweep, Thresholds};
use topotype::{Context, Graph, Result, refuse};

use crate::notes::some_of;
use crate::output;

/// The files that these paths stand for: a folder stands for the data files under it.
pub fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let Listing { files, passed_over } = Listing::of(paths)?;
    if !passed_over.is_empty() {
        output::note(format!("passed over {}", some_of(&passed_over)));
    }
    Ok(files)
}

/// How to read a network file.
#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    #[arg(long, value_name = "NAME", help = format_help())]
    format: Option<String>,
    /// Read edges as arcs, whatever the file declares
    #[arg(long, conflicts_with = "undirected")]
    directed: bool,
    /// Ignore the direction of edges
    #[arg(long)]
    undirected: bool,
    /// The column of each edge's first end, by name or number from 1
    #[arg(long, value_name = "COLUMN")]
    source: Option<String>,
    /// The column of each edge's second end
    #[arg(long, value_name = "COLUMN")]
    target: Option<String>,
    /// The column or attribute that holds weights, or none
    #[arg(long, value_name = "COLUMN")]
    weight: Option<String>,
    /// Whether a table's first row is a header: yes or no
    #[arg(long, value_name = "YES|NO", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    header: Option<bool>,
    /// The character between a table's cells, or tab, or space
    #[arg(long, value_name = "CHAR")]
    delimiter: Option<String>,
    /// The text's encoding, such as windows-1250
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// A workbook's sheet, by name or number from 1
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// One relation out of several, by name or number from 1 [default: all, united]
    #[arg(long, value_name = "NAME")]
    relation: Option<String>,
    /// One graph out of several in the file, by name or number from 1
    #[arg(long, value_name = "NAME")]
    graph: Option<String>,
    /// A table's two ends, or a matrix's rows and columns, are different kinds of node
    #[arg(long)]
    two_mode: bool,
    /// The same, but only for matrices that are not square: for a folder that holds both kinds
    #[arg(long)]
    two_mode_if_rectangular: bool,
    /// The weights are correlations, in any form, whatever they look like
    #[arg(long, conflicts_with = "not_correlation")]
    correlation: bool,
    /// The weights are not correlations, whatever they look like
    #[arg(long)]
    not_correlation: bool,
    /// A list or table of nodes; those without edges are added
    #[arg(long, value_name = "FILE")]
    node_list: Option<PathBuf>,
    /// Keep the edges of at least this weight
    #[arg(long, value_name = "WEIGHT", allow_hyphen_values = true)]
    min_weight: Option<Sweep>,
    /// Keep the strongest edges, enough to join this share of all pairs
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true)]
    density: Option<Sweep>,
    /// Rank edges by the size of their weight, whatever its sign
    #[arg(long)]
    absolute: bool,
}

fn format_help() -> String {
    let names: Vec<_> = FORMATS.iter().map(|format| format.name).collect();
    format!("The file's format [default: by its content]: {}", names.join(", "))
}

impl Reading {
    /// The library's options, with the node list read in and no threshold.
    fn options(&self, context: &Context) -> Result<ReadOptions> {
        let given = self.clone();
        Ok(ReadOptions {
            format: given.format,
            directed: (given.directed || given.undirected).then_some(given.directed),
            source: given.source,
            target: given.target,
            weight: given.weight,
            header: given.header,
            delimiter: given.delimiter,
            encoding: given.encoding,
            sheet: given.sheet,
            relation: given.relation,
            graph: given.graph,
            two_mode: given.two_mode,
            two_mode_if_rectangular: given.two_mode_if_rectangular,
            correlation: (given.correlation || given.not_correlation).then_some(given.correlation),
            node_list: given.node_list.map_or(Ok(Vec::new()), |path| io::read_node_list(&path, context))?,
            ..ReadOptions::default()
        })
    }

    pub fn thresholds(&self) -> Thresholds {
        Thresholds { min_weight: self.min_weight.clone(), density: self.density.clone(), absolute: self.absolute }
    }

    /// Reads a file, or standard input for `-`.
    pub fn read(&self, path: &Path, context: &Context) -> Result<Graph> {
        let single = |sweep: &Option<Sweep>, option: &str| match sweep {
            Some(sweep) if sweep.single().is_none() => refuse!("`--{option}` takes a single value here"),
            _ => Ok(sweep.as_ref().and_then(Sweep::single)),
        };
        let (min_weight, density) = (single(&self.min_weight, "min-weight")?, single(&self.density, "density")?);
        io::read(path, &ReadOptions { min_weight, density, absolute: self.absolute, ..self.options(context)? }, context)
    }

    /// Reads every network in a file, with its weights and before any threshold.
    pub fn networks(&self, path: &Path, context: &Context) -> Result<Vec<Arc<Network>>> {
        io::read_networks(path, &self.options(context)?, context)
    }
}
