//! Edge lists and edge tables: a tie on each row. SNAP's and KONECT's declare more in their comments.

use crate::base::text::{counted, grouped};
use crate::graph::Node;
use crate::io::builder::Builder;
use crate::io::ids::Ids;
use crate::io::malformed;
use crate::io::sink::{Sink, push_node};
use crate::io::source::{Source, listed};
use crate::io::table::columns::{Columns, direction, has_attributes};
use crate::io::table::heading::Heading;
use crate::io::table::names::is_total;
use crate::io::table::rows::{BLANKS, Row};
use crate::io::table::{Table, plain};
use crate::{Error, Result, refuse};

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let table = Table::new(source)?;
    Ok(vec![from_table(&table, Heading::find(&table)?)?])
}

pub fn from_table(table: &Table, mut heading: Heading) -> Result<Builder> {
    let (options, mut declared) = (table.source.options, Declared::of(table));
    let count_line = heading.names.is_empty() && is_count_line(table, heading.body)?;
    heading.body += usize::from(count_line);
    if heading.body == table.sample.len() && options.node_list.is_empty() {
        refuse!("it holds no ties");
    }
    let mut columns = Columns::find(table, &heading)?;
    if declared.weighted && table.width > 2 && options.weight.is_none() {
        columns.weight = columns.weight.or(Some(2));
    }
    declared.two_mode |= options.two_mode;
    let simple = columns.ends == [0, 1] && columns.direction.or(columns.relation).is_none() && !declared.two_mode;
    let simple = simple && !has_attributes(table) && (heading.names.is_empty() || heading.names.len() == table.width);
    let plain = if simple { plain::read(table, heading.body, columns.weight)? } else { None };
    let reader = Reader { table, heading: &heading, columns: &columns };
    let (rows, mut builder) = match plain {
        Some(builder) => (builder.tie_count(), builder),
        None => reader.read(declared.two_mode)?,
    };
    if let Some(&promised) =
        declared.rows.first().filter(|&&promised| rows < promised && !declared.rows.contains(&rows))
    {
        let (found, promised) = (grouped(rows), counted(promised, "edge"));
        malformed!(
            table.source,
            usize::MAX,
            "the file ends after {found} of the {promised} that its top comments declare; it may be cut short"
        );
    }
    builder.directed = declared.directed;
    builder.note(table.described(if heading.names.is_empty() { "edge list" } else { "edge table" }));
    if count_line {
        builder.note("the first row counts the nodes and edges");
    }
    reader.explain(&mut builder);
    Ok(builder)
}

/// What the comments above the data declare.
#[derive(Default)]
struct Declared {
    directed: bool,
    two_mode: bool,
    weighted: bool,
    /// How many rows there are: the first of these, unless the counts come in another order.
    rows: Vec<usize>,
}

impl Declared {
    fn of(table: &Table) -> Self {
        let (mut declared, mut konect) = (Self::default(), false);
        for line in &table.preamble {
            let line = line.to_lowercase();
            let words: Vec<_> = line.split([' ', '\t', ',', ':', '#', '%']).filter(|word| !word.is_empty()).collect();
            match words[..] {
                ["directed", "false" | "no" | "0", ..] => {}
                [kind @ ("sym" | "asym" | "bip" | "directed" | "undirected" | "bipartite"), ref rest @ ..] => {
                    konect = line.starts_with('%');
                    declared.directed |= matches!(kind, "asym" | "directed");
                    declared.two_mode |= konect && kind.starts_with("bip");
                    let weights = [
                        "weighted",
                        "posweighted",
                        "signed",
                        "multisigned",
                        "multiweighted",
                        "multiposweighted",
                        "positive",
                    ];
                    declared.weighted |= konect && rest.first().is_some_and(|word| weights.contains(word));
                }
                ["nodes", _, "edges", rows, ..] if !line.contains(',') => {
                    declared.rows = rows.parse().into_iter().collect()
                }
                [_, _, _] if konect => declared.rows = words.iter().map_while(|word| word.parse().ok()).collect(),
                _ => {}
            }
        }
        declared
    }
}

/// Whether the first row only counts the nodes and the rows below, as in `379 914` or `379 379 914`.
fn is_count_line(table: &Table, body: usize) -> Result<bool> {
    let Some(first) = table.sample.get(body).filter(|_| table.source.options.header.is_none()) else {
        return Ok(false);
    };
    let numbers: Option<Vec<usize>> = first.words().map(|cell| cell.parse().ok()).collect();
    let (nodes, rows) = match numbers.as_deref() {
        Some(&[nodes, rows]) => (nodes, rows),
        Some(&[nodes, columns, rows]) if nodes == columns => (nodes, rows),
        _ => return Ok(false),
    };
    let fits = |row: &Row| (0..2).all(|end| row.cell(end).parse().is_ok_and(|id: usize| id <= nodes));
    if !table.sample[body + 1..].iter().all(fits) || table.count_rows(body + 1, rows.saturating_add(1)) != rows {
        return Ok(false);
    }
    let mut all_fit = true;
    table.visit_while(body + 1, |row| {
        all_fit = fits(row);
        Ok(all_fit)
    })?;
    let sure = first.cells.len() != table.width || (rows >= 20 && rows > nodes);
    if all_fit && !sure && (rows >= 20 || rows > nodes) {
        let (line, cells) = (table.source.line(first.place), listed(first.words()));
        let message = format!(
            "line {line} ({cells}) may count the nodes and edges, or be a tie; skip it with `--header yes`, or keep it with `--header no`"
        );
        return Err(Error::Ambiguous { message, options: vec!["header"] });
    }
    Ok(all_fit && sure && rows > 0)
}

struct Reader<'a> {
    table: &'a Table<'a>,
    heading: &'a Heading,
    columns: &'a Columns,
}

impl Reader<'_> {
    /// How many rows there are, and their ties.
    fn read(&self, two_mode: bool) -> Result<(usize, Builder)> {
        let Self { table, columns, .. } = *self;
        let mut sides = [Ids::default(), Ids::default()];
        let mut builder = Builder::new(table.source.options);
        if two_mode {
            self.visit(|_, ends| {
                sides.iter_mut().zip(ends).for_each(|(side, id)| _ = side.number(id));
                Ok(())
            })?;
            builder = Builder::two_mode(sides[0].labels(), sides[1].labels(), table.source.options);
        }
        let (mut rows, attributes) = (0, has_attributes(table));
        self.visit(|row, [from, to]| {
            rows += 1;
            let ends = match two_mode {
                true => [sides[0].number(from), sides[0].len() as Node + sides[1].number(to)],
                false => [builder.node(from), builder.node(to)],
            };
            let weight = match columns.weight {
                Some(column) => Some(table.weight(row.cell(column), row)?),
                None if attributes => self.attribute_weight(row)?,
                None => None,
            };
            if row.marked {
                builder.note("rows that start with # or % are read as names");
            }
            columns.relation.into_iter().for_each(|column| builder.relation(row.cell(column), None));
            builder.tie_with(ends, weight, columns.direction.and_then(|column| direction(row.cell(column), true)));
            Ok(())
        })?;
        if !two_mode {
            builder.order_by_number();
            builder.note_lookalikes();
        }
        Ok((rows, builder))
    }

    /// Visits each row with its two ends, and refuses one that does not fit the table.
    fn visit(&self, mut visit: impl FnMut(&Row, [&str; 2]) -> Result<()>) -> Result<()> {
        let Self { table, heading, columns } = *self;
        let (names, source) = (&heading.names, table.source);
        let (width, chosen) = (names.len().max(table.width), source.options.source.is_some());
        let mut all_full = true;
        table.visit(heading.body, |row| {
            let ends = columns.ends.map(|column| row.cell(column));
            if ends.contains(&"") && row.words().next().is_some_and(is_total) && table.is_last(row) {
                return Ok(());
            }
            if ends.contains(&"") {
                let cells = listed(row.words());
                malformed!(
                    source,
                    row.place,
                    "a tie needs two ends, but the row holds {cells}; nodes without ties go in a `--node-list`"
                );
            }
            if row.unfinished && all_full && row.cells.len() < table.width {
                malformed!(
                    source,
                    row.place,
                    "the last row has {} of {} cells; the file may be cut short",
                    row.cells.len(),
                    table.width
                );
            }
            all_full &= row.cells.len() >= table.width;
            // A surplus number is a weight or a time. A surplus word is more likely part of a name.
            let surplus = row.filled().get(width..).unwrap_or_default();
            let split_name =
                !names.is_empty() && table.delimiter != BLANKS || surplus.iter().any(|cell| table.is_text(cell));
            if !surplus.is_empty() && split_name && !(chosen && names.is_empty()) {
                let (count, cells) = (row.filled().len(), listed(row.words()));
                malformed!(
                    source,
                    row.place,
                    "the row has {count} cells ({cells}), not {width}; quote any name that holds the delimiter"
                );
            }
            let repeats_header = !names.is_empty() && row.cells.iter().eq(names);
            if repeats_header { Ok(()) } else { visit(row, ends) }
        })
    }

    /// The weight in a dictionary such as `{'weight': 4}`.
    fn attribute_weight(&self, row: &Row) -> Result<Option<f64>> {
        let (source, cell) = (self.table.source, row.cell(2));
        if !cell.is_empty() && !cell.ends_with('}') {
            malformed!(source, row.place, "the attributes {cell:?} are never closed");
        }
        let entries = cell.trim_matches(['{', '}']).split(',').filter_map(|entry| entry.split_once(':'));
        let mut weights = entries.filter(|(key, _)| source.options.is_weight(key.trim_matches([' ', '\'', '"'])));
        // NumPy spells its numbers as `np.float64(0.5)`.
        let bare = |value| str::rsplit(value, '(').next().unwrap_or(value).trim_end_matches(')');
        weights.next().map_or(Ok(None), |(_, value)| source.attribute_weight(bare(value), row.place))
    }

    fn explain(&self, builder: &mut Builder) {
        let Self { table, heading, columns } = *self;
        let name = |column: usize| match heading.names.get(column).filter(|name| !name.is_empty()) {
            Some(name) => listed([name]),
            None => format!("column {}", column + 1),
        };
        builder.note_titles(heading.titles);
        if !heading.names.is_empty() || columns.ends != [0, 1] {
            builder.note(format!("ends in {} and {}", name(columns.ends[0]), name(columns.ends[1])));
        }
        columns.weight.into_iter().for_each(|column| builder.note(format!("weights in {}", name(column))));
        let used = |column: &usize| {
            columns.ends.contains(column)
                || [columns.weight, columns.direction, columns.relation].contains(&Some(*column))
        };
        let holds_data = |&column: &usize| table.sample.iter().any(|row| !row.cell(column).is_empty());
        let ignored: Vec<_> = (0..table.width).filter(|column| !used(column)).filter(holds_data).collect();
        match ignored[..] {
            [] => {}
            _ if has_attributes(table) => {}
            [column] => builder.note(format!("ignored {}", name(column))),
            _ => builder.note(format!("ignored {} other columns", ignored.len())),
        }
    }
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
