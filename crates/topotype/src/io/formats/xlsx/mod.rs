//! Excel workbooks. A sheet is read as the table of text that it shows, so that its rows are a message's lines.

mod nodexl;
mod shown;

use std::io::{Cursor, Read};

use calamine::{DataRef, Reader, SheetType, Xlsx};

use super::{adjacency_list, csv, edge_list, matrix};
use crate::base::text::grouped;
use crate::io::builder::Builder;
use crate::io::source::{Source, quoted};
use crate::io::table::Table;
use crate::io::table::heading::Heading;
use crate::io::table::layout::Layout;
use crate::io::{ReadOptions, limits, pick};
use crate::{Context, Error, Result, message, option, refuse};

pub const MAGIC: &[u8] = b"PK\x03\x04";

fn damaged(failure: impl std::fmt::Display) -> Error {
    Error::Input(message!("this is not a whole .xlsx workbook ({failure}); unpack any other zip file first"))
}

/// A sheet that holds something, as tab-separated text.
pub struct Sheet {
    name: String,
    text: String,
}

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

/// The workbook, and the names of its sheets of cells.
fn open<'a>(bytes: &'a [u8], context: &Context) -> Result<(Book<'a>, Vec<String>)> {
    check_expansion(bytes, limits::unpacked(bytes.len()), context)?;
    let book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let worksheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names = worksheets.map(|sheet| sheet.name.clone()).collect();
    Ok((book, names))
}

pub fn sheet_names(bytes: &[u8], context: &Context) -> Result<Vec<String>> {
    Ok(open(bytes, context)?.1)
}

/// The sheet that is wanted, or else all; at least one.
fn sheets(bytes: &[u8], wanted: Option<&str>, context: &Context) -> Result<Vec<Sheet>> {
    let ((mut book, mut names), mut budget) = (open(bytes, context)?, limits::unpacked(bytes.len()));
    if let Some(wanted) = wanted {
        names = vec![names.swap_remove(pick("sheet", wanted, &names)?)];
    }
    let mut sheets = Vec::new();
    for name in names {
        let text = sheet_text(&mut book, &name, &mut budget)?;
        sheets.extend((!text.trim().is_empty()).then_some(Sheet { name, text }));
    }
    if sheets.is_empty() {
        refuse!("it holds no cells");
    }
    Ok(sheets)
}

/// The first sheet that holds something, as tab-separated text.
pub fn first_sheet(bytes: &[u8], context: &Context) -> Result<String> {
    Ok(sheets(bytes, None, context)?.swap_remove(0).text)
}

/// The sheet that [`read`] takes, as tab-separated text. The options must name that delimiter.
pub fn chosen_sheet(bytes: &[u8], options: &ReadOptions, context: &Context) -> Result<String> {
    let sheets = sheets(bytes, options.sheet.as_deref(), context)?;
    let sources = sources(&sheets, &Source { text: "", bytes, extension: "", options, context });
    let tables = sources.iter().map(Table::new).collect::<Result<Vec<_>>>()?;
    Ok(with_the_network(&sheets, &tables)?.0.text.clone())
}

fn sources<'a>(sheets: &'a [Sheet], book: &Source<'a>) -> Vec<Source<'a>> {
    sheets.iter().map(|Sheet { text, .. }| Source { text, extension: "xlsx", ..*book }).collect()
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let sheets = sheets(source.bytes, source.options.sheet.as_deref(), source.context)?;
    let options = &ReadOptions { delimiter: Some("tab".to_owned()), ..source.options.clone() };
    let sources = sources(&sheets, &Source { options, ..*source });
    let tables = sources.iter().map(Table::new).collect::<Result<Vec<_>>>()?;
    let (Sheet { name, .. }, table) = with_the_network(&sheets, &tables)?;
    let builder = match options.format.as_deref() {
        Some("matrix") => matrix::read(table.source).map(|mut builders| builders.remove(0)),
        Some("adjlist") => adjacency_list::from_table(table),
        Some("edgelist") => edge_list::from_table(table),
        _ => csv::from_table(table),
    };
    let mut builder = builder.map_err(|error| error.within(format!("sheet {name:?}")))?;
    builder.note_first(format!("sheet {name:?}"));
    if sheets.iter().any(nodexl::holds_edges) {
        let all = options.sheet.as_ref().map(|_| self::sheets(source.bytes, None, source.context)).transpose()?;
        nodexl::complete(&mut builder, all.as_deref().unwrap_or(&sheets), options.two_mode);
    }
    Ok(vec![builder])
}

/// The one sheet that seems to hold a network, and its table.
fn with_the_network<'s, 't>(sheets: &'s [Sheet], tables: &'s [Table<'t>]) -> Result<(&'s Sheet, &'s Table<'t>)> {
    let holds_network = |table: &Table| Heading::named(table).is_some() || Layout::square(table).is_some();
    let by_nodexl = sheets.iter().any(nodexl::holds_edges);
    let is_candidate = |(sheet, table): &(&Sheet, &Table)| {
        if by_nodexl { nodexl::holds_edges(sheet) } else { tables.len() == 1 || holds_network(table) }
    };
    let candidates: Vec<_> = sheets.iter().zip(tables).filter(is_candidate).collect();
    let [only] = candidates[..] else {
        let message = message!(
            "it has the sheets {}; choose one with {}",
            quoted(sheets.iter().map(|sheet| &sheet.name)),
            option("sheet")
        );
        return Err(Error::Ambiguous { message, options: vec!["sheet"] });
    };
    Ok(only)
}

fn too_large(limit: usize) -> Error {
    Error::Input(message!(
        "the workbook unpacks to over {} bytes, more than real data does; save it as CSV",
        grouped(limit)
    ))
}

/// Unpacks every part into nothing, since the sizes that a zip file states may be false.
fn check_expansion(bytes: &[u8], limit: usize, context: &Context) -> Result<()> {
    let (mut archive, mut left) = (zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?, limit as u64);
    for index in 0..archive.len() {
        context.check()?;
        let part = archive.by_index(index).map_err(damaged)?;
        let size = std::io::copy(&mut part.take(left + 1), &mut std::io::sink()).map_err(damaged)?;
        left = left.checked_sub(size).ok_or_else(|| too_large(limit))?;
    }
    Ok(())
}

/// A sheet as tab-separated text, with rows of equal length.
fn sheet_text(book: &mut Book, name: &str, budget: &mut usize) -> Result<String> {
    let limit = *budget;
    let mut spend = |bytes: usize| budget.checked_sub(bytes).map(|left| *budget = left).ok_or_else(|| too_large(limit));
    let (mut cells, mut reader) = (Vec::new(), book.worksheet_cells_reader(name).map_err(damaged)?);
    while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
        let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
        let text = match cell.get_value() {
            DataRef::Empty => continue,
            value => shown::text(value, format).replace(['\t', '\r', '\n'], " "),
        };
        spend(text.len() + 3)?;
        cells.push((
            cell.get_position(),
            if text.contains('"') { format!("\"{}\"", text.replace('"', "\"\"")) } else { text },
        ));
    }
    cells.sort_by_key(|cell| cell.0);
    let width = cells.iter().map(|((_, column), _)| *column as usize).max().unwrap_or(0);
    let (mut text, mut line) = (String::new(), 0);
    for row in cells.chunk_by(|a, b| a.0.0 == b.0.0) {
        let (number, mut at) = (row[0].0.0 as usize, 0);
        spend(width + number - line)?;
        text.extend(std::iter::repeat_n('\n', number - std::mem::replace(&mut line, number)));
        for ((_, column), cell) in row {
            text.extend(std::iter::repeat_n('\t', *column as usize - std::mem::replace(&mut at, *column as usize)));
            text.push_str(cell);
        }
        text.extend(std::iter::repeat_n('\t', width - at));
    }
    Ok(text + "\n")
}
