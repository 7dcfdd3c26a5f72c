//! Writing edge lists.

use super::declared::{SNAP_COLUMNS, WEIGHTED_COLUMNS};
use crate::graph::Labels;
use crate::io::formats::pair_rows::PairRows;
use crate::io::sink::Sink;
use crate::io::table::rows::{is_marked, trimmed};
use crate::{Graph, Result, option, refuse};

/// Bare pairs, since igraph takes no comments; but SNAP's go on top where the pairs alone would be misread, as
/// they would with weights or a direction.
pub fn write(sink: &mut Sink) -> Result<()> {
    let (graph, bare) = (sink.graph, bare(sink.graph)?);
    // networkx would drop the rest of the line without a word.
    if let Some(label) = find_label(graph, |letter| letter == '#') {
        refuse!("in an edge list the label {label:?} would start a comment; write CSV, GraphML or GML instead");
    }
    if let Some(label) = find_label(graph, char::is_whitespace) {
        sink.notes
            .push(format!("tabs part labels such as {label:?}; networkx needs delimiter=\"\\t\", and igraph GraphML"));
    }
    if !graph.is_directed() && !graph.is_weighted() && bare.read_back(graph) {
        return bare.write(sink);
    }
    let kind = if graph.is_directed() { "Directed" } else { "Undirected" };
    let columns = if graph.is_weighted() { WEIGHTED_COLUMNS } else { SNAP_COLUMNS };
    PairRows { top: &format!("# {kind} graph: an edge on each line\n{columns}\n"), weights: true, ..bare }
        .write_checked(sink)
}

/// Bare pairs, whatever is lost.
pub fn write_pairs(sink: &mut Sink) -> Result<()> {
    if sink.graph.is_directed() {
        sink.notes.push(format!("bare pairs do not record direction; read them with {}", option("directed")));
    }
    bare(sink.graph)?.write(sink)
}

/// The first label of an edge's end that holds such a letter.
fn find_label(graph: &Graph, is_such: fn(char) -> bool) -> Option<&str> {
    let labels = graph.labels()?.iter().zip(graph.adjacency().degrees());
    labels.filter(|&(_, degree)| degree > 0).map(|(label, _)| label).find(|label| label.contains(is_such))
}

fn bare(graph: &Graph) -> Result<PairRows<'_>> {
    Ok(PairRows { top: "", cells: graph.labels(), gap: gap(graph.labels())?, weights: false, end: "\n" })
}

/// A space, or a tab if a label holds a space or the like. Labels that would need quotes are refused.
fn gap(labels: Option<&Labels>) -> Result<char> {
    let each = || labels.into_iter().flat_map(Labels::iter);
    let is_unfit = |label: &&str| {
        label.is_empty()
            || trimmed(label) != *label
            || is_marked(label)
            || label.starts_with(['"', '#', '`'])
            || label.starts_with(['(', '[']) && !label.contains([')', ']'])
            || label.contains(char::is_control)
    };
    if let Some(label) = each().find(is_unfit) {
        refuse!("an edge list cannot hold the label {label:?}; write CSV, GraphML or GML instead");
    }
    Ok(if each().any(|label| label.contains([',', ';', '|']) || label.contains(char::is_whitespace)) {
        '\t'
    } else {
        ' '
    })
}
