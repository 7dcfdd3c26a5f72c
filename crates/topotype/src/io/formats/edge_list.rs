//! Edge lists: a tie on each line.

use crate::io::builder::Builder;
use crate::io::malformed;
use crate::io::sink::{Sink, push_node};
use crate::io::source::Source;
use crate::{Result, refuse};

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let (mut builder, mut first) = (Builder::new(source.options), true);
    builder.note("edge list");
    for line in source.text.lines().filter(|line| !line.trim().is_empty()) {
        if line.starts_with(['#', '%']) {
            builder.directed |= ["# Directed", "% asym"].iter().any(|start| line.starts_with(start));
            continue;
        }
        let separators: &[char] = if line.contains(',') { &[','] } else { &[' ', '\t'] };
        let mut cells = line.split(separators).filter(|cell| !cell.is_empty());
        let (Some(from), Some(to)) = (cells.next(), cells.next()) else {
            malformed!(source, source.place(line), "an edge needs two ends")
        };
        if !(std::mem::take(&mut first) && ["source", "from"].contains(&&*from.to_lowercase())) {
            let ends = [builder.node(from), builder.node(to)];
            builder.tie(ends, None);
        }
    }
    builder.order_by_number();
    Ok(vec![builder])
}

/// Bare pairs, since some readers take no comments. Tabs part them if a label holds a space or the like.
pub fn write(sink: &mut Sink) -> Result<()> {
    let labels = sink.graph.labels();
    let each = || labels.into_iter().flat_map(|labels| labels.iter());
    let unfit = |label: &&str| {
        label.is_empty()
            || label.trim() != *label
            || label.starts_with(['#', '%', '"', '\''])
            || label.contains(char::is_control)
    };
    if let Some(label) = each().find(unfit) {
        refuse!("an edge list cannot hold the label {label:?}; write GraphML or GML instead");
    }
    let gap = if each().any(|label| label.contains([' ', ',', ';', '|'])) { '\t' } else { ' ' };
    sink.loses_isolated = true;
    if sink.graph.is_directed() {
        sink.notes.push("an edge list does not record direction; read it with `--directed`".to_owned());
    }
    sink.edges(|out, [u, v]| {
        push_node(out, labels, u);
        out.push(gap);
        push_node(out, labels, v);
        out.push('\n');
    })
}
