//! The table of formats. A new format is one file here and one row.

mod adjacency_list;
pub mod csv;
mod cx;
mod cytoscape;
mod dimacs;
mod dl;
mod dot;
mod dynetml;
mod edge_list;
mod foreign;
mod gdf;
mod gexf;
mod gml;
mod graph6;
mod graphml;
mod json_rows;
#[cfg(feature = "matlab")]
mod mat;
mod matrix;
mod matrix_market;
mod metis;
mod node_link;
#[cfg(feature = "numpy")]
mod npy;
#[cfg(feature = "numpy")]
pub mod npz;
mod pair_rows;
mod pajek;
mod sif;
mod tntp;
mod xgmml;
#[cfg(feature = "spreadsheets")]
pub mod xlsx;
mod xml_nodes;

use super::ReadOptions;
use super::builder::Builder;
use super::content::Budget;
#[cfg(not(feature = "matlab"))]
use super::disabled::mat;
#[cfg(not(feature = "numpy"))]
use super::disabled::npy;
#[cfg(not(feature = "numpy"))]
pub use super::disabled::npz;
#[cfg(not(feature = "spreadsheets"))]
pub use super::disabled::xlsx;
use super::sink::Sink;
use super::source::{Source, is_among};
use crate::base::text::choose;
use crate::{Result, refuse};
use Mark::{Binary, Bytes, Text, Unmarked};

type ReadGraphs = fn(&Source) -> Result<Vec<Builder>>;
type ReadVariables = fn(&[u8], Option<&str>, &ReadOptions, &Budget) -> Result<Vec<Builder>>;
type Writer = fn(&mut Sink) -> Result<()>;

/// How a format is read.
pub enum Reader {
    /// It gives all its graphs, of which `graph` then chooses one.
    Graphs(ReadGraphs),
    /// It unpacks variables, and builds only those that `graph` chooses.
    Variables(ReadVariables),
}

/// How a format is known by its content.
enum Mark {
    /// Its first bytes.
    Binary(&'static [u8]),
    /// A test of its bytes.
    Bytes(fn(&[u8]) -> bool),
    /// A test of its text.
    Text(fn(&Source) -> bool),
    /// It has none: it is a kind of table.
    Unmarked,
}

/// A file format.
pub struct Format {
    /// Its name for `format`.
    pub name: &'static str,
    /// The extensions that it usually has.
    extensions: &'static [&'static str],
    /// What notes call it, unless its reader says more exactly.
    pub(super) title: Option<&'static str>,
    mark: Mark,
    pub(super) read: Reader,
    pub(super) write: Option<Writer>,
}

const fn format(
    name: &'static str,
    title: Option<&'static str>,
    extensions: &'static [&'static str],
    mark: Mark,
    read: ReadGraphs,
    write: Option<Writer>,
) -> Format {
    Format { name, extensions, title, mark, read: Reader::Graphs(read), write }
}

const fn variables(
    name: &'static str,
    title: &'static str,
    extensions: &'static [&'static str],
    recognise: fn(&[u8]) -> bool,
    read: ReadVariables,
) -> Format {
    Format { name, extensions, title: Some(title), mark: Bytes(recognise), read: Reader::Variables(read), write: None }
}

/// Every format, in the order in which they are tried.
#[rustfmt::skip]
pub static FORMATS: &[Format] = &[
    variables("mat", "MATLAB", &["mat"], mat::recognise, mat::read),
    variables("npz", "NumPy", &["npz"], npz::recognise, npz::read),
    format("xlsx", Some("Excel"), &["xlsx", "xlsm"], Binary(xlsx::MAGIC), xlsx::read, None),
    format("npy", Some("NumPy"), &["npy"], Binary(npy::MAGIC), npy::read, None),
    format("graphml", Some("GraphML"), &["graphml"], Text(graphml::recognise), graphml::read, Some(graphml::write)),
    format("gexf", Some("GEXF"), &["gexf"], Text(gexf::recognise), gexf::read, Some(gexf::write)),
    format("dynetml", Some("DyNetML"), &[], Text(dynetml::recognise), dynetml::read, None),
    format("xgmml", Some("XGMML"), &["xgmml"], Text(xgmml::recognise), xgmml::read, None),
    format("tntp", Some("TNTP"), &["tntp"], Text(tntp::recognise), tntp::read, None),
    format("gdf", Some("GDF"), &["gdf"], Text(gdf::recognise), gdf::read, None),
    format("dimacs", Some("DIMACS"), dimacs::EXTENSIONS, Text(dimacs::recognise), dimacs::read, None),
    format("cx", Some("CX"), &["cx", "cx2"], Text(cx::recognise), cx::read, None),
    format("json", Some("JSON"), &["json", "cyjs"], Text(node_link::recognise), node_link::read, None),
    format("mtx", Some("Matrix Market"), &["mtx", "mm"], Text(matrix_market::recognise),
        matrix_market::read, Some(matrix_market::write)),
    format("pajek", Some("Pajek"), &["net", "paj"], Text(pajek::recognise), pajek::read, Some(pajek::write)),
    format("dl", Some("UCINET DL"), &["dl"], Text(dl::recognise), dl::read, None),
    format("dot", Some("DOT"), &["dot", "gv"], Text(dot::recognise), dot::read, None),
    format("gml", Some("GML"), &["gml"], Text(gml::recognise), gml::read, Some(gml::write)),
    format("graph6", Some("graph6"), &["g6", "s6", "d6"], Text(graph6::recognise), graph6::read, None),
    format("metis", Some("METIS"), &["metis", "graph"], Text(metis::recognise), metis::read, None),
    format("sif", None, &["sif"], Text(sif::recognise), sif::read, None),
    format("adjlist", None, &["adjlist"], Text(adjacency_list::recognise), adjacency_list::read, None),
    format("matrix", None, &[], Unmarked, matrix::read, None),
    format("edgelist", None, &["txt", "edges", "edgelist"], Unmarked, edge_list::read, Some(edge_list::write)),
    format("pairs", None, &[], Unmarked, edge_list::read, Some(edge_list::write_pairs)),
    format("tsv", None, &["tsv"], Unmarked, csv::read, Some(csv::write_tabs)),
    format("csv", None, &["csv"], Unmarked, csv::read, Some(csv::write)),
];

impl Format {
    /// The format with this name or extension.
    pub(super) fn named(name: &str) -> Result<&'static Self> {
        let unknown = |error| Self::with_extension(&name.to_lowercase()).ok_or(error);
        choose("format", name, FORMATS, |format| format.name).or_else(unknown)
    }

    /// The format that [`write`](super::write) uses: the one named, or that of the file's extension, or an edge list.
    pub fn for_writing(name: Option<&str>, file: &str) -> Result<&'static Self> {
        let format = match name {
            Some(name) => Self::named(name)?,
            None => Self::with_extension(&extension(file)).map_or_else(|| Self::named("edgelist"), Ok)?,
        };
        if !format.is_writable() {
            let names: Vec<_> =
                FORMATS.iter().filter(|format| format.is_writable()).map(|format| format.name).collect();
            refuse!(
                "{} can be read but not written; the formats that are written are {}",
                format.name,
                names.join(", ")
            );
        }
        Ok(format)
    }

    /// Whether a file has an extension, and no format has it.
    pub(crate) fn is_unknown_extension(file: &str) -> bool {
        let extension = extension(file);
        !extension.is_empty() && Self::with_extension(&extension).is_none()
    }

    /// Whether graphs can be written in it.
    pub fn is_writable(&self) -> bool {
        self.write.is_some()
    }

    pub(super) fn with_extension(extension: &str) -> Option<&'static Self> {
        FORMATS.iter().find(|format| format.extensions.contains(&extension))
    }

    pub(super) fn of_binary(bytes: &[u8]) -> Option<&'static Self> {
        FORMATS.iter().find(|format| match format.mark {
            Binary(start) => bytes.starts_with(start),
            Bytes(recognise) => recognise(bytes),
            Text(_) | Unmarked => false,
        })
    }

    /// The first format that knows the text for its own, or else the last, which takes any table.
    pub(super) fn of_text(source: &Source) -> Result<&'static Self> {
        let table = &FORMATS[FORMATS.len() - 1];
        if csv::is_declared(source.text) {
            return Ok(table);
        }
        let known = FORMATS.iter().find(|format| matches!(format.mark, Text(recognise) if recognise(source)));
        if let Some(known) = known.filter(|format| format.title.is_some()) {
            return Ok(known);
        }
        foreign::refuse_any(source)?;
        // A damaged file must not pass for an edge list of its keywords.
        let word = source.text.split_whitespace().next().unwrap_or_default();
        let keywords = ["graph", "digraph", "strict", "creator", "node", "edge", "dl", "*edges", "*arcs"];
        let is_stump = is_among(word, &keywords) || word.starts_with(['{', '[', '<']) || word.starts_with("/*");
        let claimed = Self::with_extension(source.extension).filter(|format| format.title.is_some() && is_stump);
        // Many programs call a matrix in plain text `.mat`.
        let claimed = claimed.filter(|format| !matches!(format.mark, Bytes(_)));
        Ok(known.or(claimed).unwrap_or(table))
    }
}

/// A file's last extension but for `.gz`, in lower case.
pub fn extension(file: &str) -> String {
    let name = file.to_lowercase();
    let stem = std::path::Path::new(name.strip_suffix(".gz").unwrap_or(&name));
    stem.extension().unwrap_or_default().to_string_lossy().into_owned()
}
