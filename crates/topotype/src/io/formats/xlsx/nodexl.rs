//! NodeXL's workbooks, which keep a network's nodes and its direction on sheets beside its edges.

use super::Sheet;
use crate::io::builder::Builder;
use crate::io::table::rows::{Row, Rows};

/// The header comes below a row that groups the columns.
const HEADER_ROWS: usize = 2;

fn rows<'a>(sheets: &'a [Sheet], name: &'a str) -> impl Iterator<Item = Row<'a>> {
    sheets.iter().filter(move |sheet| sheet.name == name).flat_map(|sheet| Rows::new(&sheet.text, 0, b'\t'))
}

/// Whether this is NodeXL's sheet of edges.
pub fn holds_edges(sheet: &Sheet) -> bool {
    let mut top = rows(std::slice::from_ref(sheet), "Edges").take(HEADER_ROWS);
    top.any(|row| [row.cell(0), row.cell(1)] == ["Vertex 1", "Vertex 2"])
}

/// Adds the direction and, unless the edges were read as two modes, the nodes that have no edge and all attributes.
pub fn complete(builder: &mut Builder, sheets: &[Sheet], two_mode: bool) {
    let setting = |sheet, key: &str| {
        rows(sheets, sheet)
            .find_map(|row| Some(row.cell(row.cells.iter().position(|cell| cell == key)? + 1).to_owned()))
    };
    // The workbook's own setting is current, and its metrics may be stale.
    let direction = setting("Misc", "Graph Directedness").or_else(|| setting("Overall Metrics", "Graph Type"));
    builder.directed = direction.is_some_and(|direction| direction == "Directed");
    builder.note_first("NodeXL".to_owned());
    if !two_mode {
        let mut table = rows(sheets, "Vertices").skip_while(|row| row.cell(0) != "Vertex");
        let (header, vertices) = (table.next(), Vec::from_iter(table.filter(|row| !row.cell(0).is_empty())));
        vertices.iter().for_each(|row| _ = builder.node(row.cell(0)));
        builder.order_by_number();
        for row in &vertices {
            let node = builder.node(row.cell(0));
            for (name, cell) in header.iter().flat_map(|header| &header.cells).zip(&row.cells).skip(1) {
                builder.attributes.set(node, name, cell, None);
            }
        }
    }
}
