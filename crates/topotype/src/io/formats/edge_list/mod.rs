//! Edge lists and edge tables: an edge on each row. SNAP's and KONECT's declare more in their comments.

mod declared;
mod gaps;
mod write;

pub use declared::{SNAP_COLUMNS, is_snap};
pub use write::{write, write_pairs};

use crate::base::table::without_inert_mark;
use crate::base::text::counted;
use crate::graph::Node;
use crate::io::builder::Builder;
use crate::io::ids::Ids;
use crate::io::malformed;
use crate::io::source::{Source, quoted};
use crate::io::table::columns::{Columns, direction, has_attributes, may_be_correlations, numbers_in};
use crate::io::table::heading::Heading;
use crate::io::table::names::is_total;
use crate::io::table::numbers::is_whole;
use crate::io::table::rows::{BLANKS, Row, starts_with_error};
use crate::io::table::{Table, plain};
use crate::{Result, message, option, refuse};
use declared::{Declared, is_count_line};
use gaps::Gaps;

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    Ok(vec![from_table(&Table::new(source)?)?])
}

pub fn from_table(table: &Table) -> Result<Builder> {
    let (options, declared) = (table.source.options, Declared::of(table));
    let headless = is_snap(table) && options.header.is_none() && options.source.is_none();
    let mut heading = if headless { Heading::bare(0) } else { Heading::find(table)? };
    let count_line = !headless && heading.names.is_empty() && is_count_line(table, heading.body)?;
    heading.body += usize::from(count_line);
    if heading.body == table.sample.len() && options.node_list.is_empty() {
        refuse!("it holds no edges");
    }
    let mut columns = Columns::find(table, &heading, headless || declared.ends_first)?;
    if declared.weighted && table.width > 2 && options.weight.is_none() {
        columns.weight = columns.weight.or(Some(2));
    }
    let gaps = Gaps::of(table, &heading, columns.ends);
    let mut reader = Reader { table, heading: &heading, columns, gaps };
    let two_mode = declared.two_mode || options.two_mode;
    let (mut rows, mut builder) = reader.read(two_mode)?;
    if !two_mode
        && options.weight.is_none()
        && builder.is_complete_without_weights()
        && let Some(column) = reader.signed_column()
    {
        reader.columns.weight = Some(column);
        (rows, builder) = reader.read(two_mode)?;
    }
    declared.check_rows(rows, table.source)?;
    builder.directed = declared.directed;
    builder.note_first(table.described(if heading.names.is_empty() { "edge list" } else { "edge table" }));
    if count_line {
        builder.note("the first row counts the nodes and edges");
    }
    reader.explain(&mut builder);
    Ok(builder)
}

struct Reader<'a> {
    table: &'a Table<'a>,
    heading: &'a Heading,
    columns: Columns,
    gaps: Gaps,
}

impl Reader<'_> {
    /// Whether each row is just two ends and then cells that, but for a weight, do not matter.
    fn is_simple(&self) -> bool {
        let Self { table, heading, ref columns, .. } = *self;
        columns.ends == [0, 1]
            && columns.direction.or(columns.relation).is_none()
            && !has_attributes(table)
            && (heading.names.is_empty() || heading.names.len() == table.width)
    }

    /// The end that spells `7` as `7.0` where the other does not, as pandas does once a column has had a gap.
    fn end_with_points(&self) -> Option<usize> {
        let body = &self.table.sample[self.heading.body..];
        let all_end_in = |end: usize, suffix: &str| {
            let mut given = body.iter().filter(|row| !self.gaps.is_gap(row, end));
            given.all(|row| row.cell(self.columns.ends[end]).strip_suffix(suffix).is_some_and(is_whole))
        };
        (0..2).find(|&end| body.len() > 2 && !is_snap(self.table) && all_end_in(end, ".0") && all_end_in(1 - end, ""))
    }

    /// The only column that holds fractions of both signs within 1, as correlations are under any name or none.
    fn signed_column(&self) -> Option<usize> {
        let (table, body) = (self.table, &self.table.sample[self.heading.body..]);
        let is_signed = |&column: &usize| {
            let numbers = numbers_in(table, body, column);
            may_be_correlations(&numbers) && numbers.iter().any(|&r| r < 0.0) && numbers.iter().any(|&r| r > 0.0)
        };
        let mut found = (0..table.width).filter(|column| !self.columns.ends.contains(column)).filter(is_signed);
        found.next().filter(|_| found.next().is_none())
    }

    /// How many rows there are, and their edges.
    fn read(&self, two_mode: bool) -> Result<(usize, Builder)> {
        let is_plain = self.is_simple() && !two_mode;
        let plain = if is_plain { plain::read(self.table, self.heading.body, self.columns.weight)? } else { None };
        plain.map_or_else(|| self.read_rows(two_mode), |builder| Ok((builder.edge_count(), builder)))
    }

    fn read_rows(&self, two_mode: bool) -> Result<(usize, Builder)> {
        let Self { table, ref columns, .. } = *self;
        let mut sides = [Ids::default(), Ids::default()];
        let mut builder = Builder::new(table.source.options);
        if two_mode {
            self.visit(|_, ends| {
                sides.iter_mut().zip(ends).filter(|(_, id)| !id.is_empty()).for_each(|(side, id)| _ = side.number(id));
                Ok(())
            })?;
            builder = Builder::two_mode(sides[0].labels(), sides[1].labels(), table.source.options);
        }
        let (mut rows, mut lone, attributes) = (0, 0, has_attributes(table));
        let repeats = self.visit(|row, [from, to]| {
            rows += 1;
            if from.is_empty() || to.is_empty() {
                lone += 1;
                [from, to].into_iter().filter(|id| !id.is_empty() && !two_mode).for_each(|id| _ = builder.node(id));
                return Ok(());
            }
            let ends = match two_mode {
                true => [sides[0].number(from), sides[0].len() as Node + sides[1].number(to)],
                false => [builder.node(from), builder.node(to)],
            };
            let weight = match columns.weight {
                Some(column) => Some(table.weight(row.cell(column), row)?),
                None if attributes => table.attribute_weight(row.cell(2), row)?,
                None => None,
            };
            if row.marked {
                builder.note("rows that start with # or % are read as names");
            }
            columns.relation.into_iter().for_each(|column| builder.relation(row.cell(column), None));
            builder.edge_with(ends, weight, columns.direction.and_then(|column| direction(row.cell(column), true)));
            Ok(())
        })?;
        if lone > 0 {
            builder.note(format!("{} with a missing end read as no edge", counted(lone, "row")));
        }
        if builder.find("NA").is_some() {
            builder.note("\"NA\" is read as a node");
        }
        if self.end_with_points().is_some() {
            builder.note("ids such as 7.0 are read as 7");
        }
        if repeats > 0 {
            self.settle_repeated_header(&mut builder);
        }
        if !two_mode {
            builder.order_by_number();
            builder.note_lookalikes();
        }
        Ok((rows, builder))
    }

    /// In a flow network, a row that repeats the header may well join two nodes called `source` and `target`.
    fn settle_repeated_header(&self, builder: &mut Builder) {
        let names = &self.heading.names;
        if names.len() == 2 && names.iter().any(|name| builder.find(name).is_some()) {
            let ends = self.columns.ends.map(|column| builder.node(&names[column]));
            builder.edge(ends, None);
        } else {
            builder.note("skipped rows that repeat the header");
        }
    }

    /// Visits each row with its two ends, of which a missing one is empty, and refuses a row that does not fit.
    ///
    /// Says how many only repeat the header.
    fn visit(&self, mut visit: impl FnMut(&Row, [&str; 2]) -> Result<()>) -> Result<usize> {
        let Self { table, heading, ref columns, .. } = *self;
        let (source, names, width) = (table.source, &heading.names, table.width);
        let (as_we_write, with_points) = (names.iter().take(2).eq(["source", "target"]), self.end_with_points());
        let (mut all_full, mut repeats) = (true, 0);
        let last_line = source.text.trim_end().rfind('\n').unwrap_or(0);
        table.visit(heading.body, |row| {
            let (mut ends, count) = (columns.ends.map(|column| row.cell(column)), row.cells.len());
            let is_odd = ends.iter().any(|end| end.is_empty()) || !columns.ends.contains(&0) && row.place >= last_line;
            if is_odd && row.words().next().is_some_and(is_total) && table.is_last(row) {
                return Ok(());
            }
            self.check(row, ends)?;
            if row.unfinished && all_full && count < width {
                malformed!(source, row.place, "the last row has {count} of {width} cells; the file may be cut short");
            }
            all_full &= count >= width;
            if !names.is_empty() && row.cells.iter().eq(names) {
                repeats += 1;
                return Ok(());
            }
            (0..2).filter(|&end| self.gaps.is_gap(row, end)).for_each(|end| ends[end] = "");
            if let Some(end) = with_points {
                ends[end] = ends[end].strip_suffix(".0").unwrap_or(ends[end]);
            }
            visit(row, if as_we_write { ends.map(without_inert_mark) } else { ends })
        })?;
        Ok(repeats)
    }

    /// Refuses a row that lacks an end, or in which a name seems to have been split.
    #[inline]
    fn check(&self, row: &Row, ends: [&str; 2]) -> Result<()> {
        let (table, source, names) = (self.table, self.table.source, &self.heading.names);
        let cells = || quoted(row.words());
        if (0..2).any(|end| ends[end].is_empty() && !self.gaps.is_gap(row, end)) {
            let advice = message!("nodes without edges go in a {}, and remarks after a #", option("node_list"));
            malformed!(source, row.place, "an edge needs two ends, but the row holds {}; {advice}", cells());
        }
        if let Some(error) = ends.iter().find(|end| starts_with_error(end)) {
            malformed!(source, row.place, "an end is {error:?}, a spreadsheet's error; mend or delete the row");
        }
        let (count, width) = (row.filled().len(), names.len().max(table.width));
        if count > width && !(names.is_empty() && source.options.source.is_some()) {
            // A surplus number is a weight or a time. A surplus word is more likely part of a name.
            let has_header = !names.is_empty() && table.delimiter != BLANKS;
            if has_header || row.filled()[width..].iter().any(|cell| table.is_text(cell)) {
                let advice = "quote any name that holds the delimiter";
                malformed!(source, row.place, "the row has {count} cells ({}), not {width}; {advice}", cells());
            }
        }
        Ok(())
    }

    fn explain(&self, builder: &mut Builder) {
        let Self { table, heading, ref columns, .. } = *self;
        let name = |column| heading.column_name(column);
        builder.note_titles(heading.titles);
        if !heading.names.is_empty() || columns.ends != [0, 1] {
            builder.note(format!("ends in {} and {}", name(columns.ends[0]), name(columns.ends[1])));
        }
        columns.note.iter().for_each(|note| builder.note(note));
        if let [first, below @ ..] = &table.sample[heading.body..]
            && heading.names.is_empty()
            && table.delimiter == b','
            && table.source.options.header.is_none()
            && first.cells == ["0", "1"]
            && !below.iter().any(|row| row.words().any(|id| id == "0"))
        {
            builder.note(format!(
                "the first row is read as an edge; give {} if it is pandas' header",
                option("header").set_to(true)
            ));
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
        if !ignored.is_empty() && table.source.options.weight.is_none() && builder.is_complete_without_weights() {
            builder
                .note(format!("there is a row for nearly every pair, so name any weights with {}", option("weight")));
        }
    }
}
