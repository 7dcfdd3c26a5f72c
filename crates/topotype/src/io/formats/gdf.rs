//! GDF, from GUESS and Gephi: a table of nodes and a table of edges, each under a line that defines its columns.

use std::borrow::Cow;

use crate::Result;
use crate::graph::ValueType;
use crate::io::attributes::type_named;
use crate::io::builder::Builder;
use crate::io::malformed;
use crate::io::options::RELATION_KEYS;
use crate::io::source::{Source, is_among, is_true};

const TYPES: &[&str] = &[
    "varchar", "char", "text", "string", "bool", "boolean", "int", "integer", "tinyint", "smallint", "bigint", "long",
    "float", "double", "real", "decimal", "date",
];

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// Whether a line starts the table of edges or that of nodes, and its definitions.
fn section(line: &str) -> Option<(bool, &str)> {
    let (word, rest) = line.split_at_checked("nodedef".len())?;
    let definitions = rest.trim_start().strip_prefix('>').filter(|_| is_among(word, &["nodedef", "edgedef"]))?;
    Some((word.eq_ignore_ascii_case("edgedef"), definitions))
}

pub fn recognise(source: &Source) -> bool {
    lines(source.text).take(100).find(|line| !line.starts_with('#')).and_then(section).is_some()
}

/// A column, defined as in `weight DOUBLE default 1.0`.
struct Column<'a> {
    name: &'a str,
    value_type: Option<ValueType>,
    default: &'a str,
}

fn columns(definitions: &str) -> Vec<Column<'_>> {
    // `DECIMAL(8,2)` holds a comma.
    let is_stray = |part: &&str| part.contains(')') && !part.contains('(');
    let column = |definition| {
        let definition = str::trim(definition);
        let after = |word: &str| word.as_ptr().addr() - definition.as_ptr().addr();
        let mut words = definition.split([' ', '\t', '(']).skip(1);
        let end = words.clone().find(|word| is_among(word, TYPES) || is_among(word, &["default"])).map(after);
        let value_type = words.clone().find(|word| is_among(word, TYPES)).map(type_named);
        let default = words.find(|word| word.eq_ignore_ascii_case("default")).map(|word| after(word) + word.len());
        let bare = |text| str::trim(text).trim_matches(['\'', '"']);
        Column {
            name: bare(&definition[..end.unwrap_or(definition.len())]),
            value_type,
            default: default.map_or("", |start| bare(&definition[start..])),
        }
    };
    definitions.split(',').filter(|part| !is_stray(part)).map(column).collect()
}

/// A row's cells, which may stand in single or double quotes. A quote that is never closed is part of its cell.
fn cells(mut line: &str) -> Vec<Cow<'_, str>> {
    let (mut cells, mut quotes) = (Vec::new(), vec!['"', '\'']);
    loop {
        line = line.trim_start();
        let quote = line.chars().next().filter(|first| quotes.contains(first));
        let rest = match quote.map(|quote| (quote, quoted_cell(&line[1..], quote))) {
            Some((_, Some((cell, rest)))) => {
                cells.push(cell);
                rest
            }
            unclosed => {
                // No later one can be closed either, and looking again for each would take quadratic time.
                quotes.retain(|&known| unclosed.as_ref().is_none_or(|(quote, _)| known != *quote));
                let (cell, rest) = line.split_at(line.find(',').unwrap_or(line.len()));
                cells.push(cell.trim_end().into());
                rest
            }
        };
        match rest.strip_prefix(',') {
            Some(rest) => line = rest,
            None => return cells,
        }
    }
}

/// The text up to the quote that ends a cell, and what follows.
fn quoted_cell(text: &str, quote: char) -> Option<(Cow<'_, str>, &str)> {
    let mut from = 0;
    loop {
        let at = from + text[from..].find(quote)?;
        let rest = text[at + 1..].trim_start();
        if rest.is_empty() || rest.starts_with(',') {
            let (cell, single) = (&text[..at], quote.to_string());
            let unescaped = || cell.replace(&single.repeat(2), &single).replace(&format!("\\{quote}"), &single);
            return Some((if cell.contains(quote) { unescaped().into() } else { cell.into() }, rest));
        }
        from = at + 1 + usize::from(text[at + 1..].starts_with(quote));
    }
}

/// The table that is being read, and where its columns of interest are.
struct Section<'a> {
    of_edges: bool,
    columns: Vec<Column<'a>>,
    /// A node's id, or an edge's first end.
    first: usize,
    second: usize,
    label: Option<usize>,
    weight: Option<usize>,
    directed: Option<usize>,
    relation: Option<usize>,
}

impl<'a> Section<'a> {
    fn new(of_edges: bool, definitions: &'a str, source: &Source) -> Self {
        let (columns, options) = (columns(definitions), source.options);
        let find = |names: &[&str]| columns.iter().position(|column| is_among(column.name, names));
        let weight = find(&["weight"]).filter(|_| options.is_weight("weight"));
        Self {
            of_edges,
            first: find(&["node1"]).filter(|_| of_edges).unwrap_or(0),
            second: find(&["node2"]).unwrap_or(1),
            label: find(&["label"]),
            weight: weight.or_else(|| columns.iter().position(|column| options.is_weight(column.name))),
            directed: find(&["directed"]),
            relation: find(RELATION_KEYS).filter(|_| options.relation.is_some()),
            columns,
        }
    }

    fn add(&self, line: &str, source: &Source, builder: &mut Builder) -> Result<()> {
        let (place, cells) = (source.place(line), cells(line));
        let given = |column: usize| cells.get(column).map(|cell| &**cell).filter(|cell| !cell.is_empty());
        let value = |column: Option<usize>| {
            column.and_then(|at| given(at).or(Some(self.columns[at].default))).filter(|cell| !cell.is_empty())
        };
        match (self.of_edges, given(self.first), given(self.second)) {
            _ if cells.iter().all(|cell| cell.is_empty()) => {}
            (false, Some(id), _) => {
                let node = builder.node(id);
                builder.label(node, self.label.and_then(given).unwrap_or_default());
                for (column, cell) in self.columns.iter().zip(&cells).skip(1) {
                    builder.attributes.set(node, column.name, cell, column.value_type);
                }
            }
            (true, Some(from), Some(to)) => {
                let ends = [builder.node(from), builder.node(to)];
                let weight = value(self.weight).map_or(Ok(None), |text| source.attribute_weight(text, place))?;
                if self.relation.is_some() {
                    builder.relation(value(self.relation).unwrap_or_default(), None);
                }
                builder.edge_with(ends, weight, value(self.directed).map(is_true));
            }
            (false, ..) => malformed!(source, place, "the node {line:?} has no name"),
            (true, ..) => malformed!(source, place, "the edge {line:?} lacks an end"),
        }
        Ok(())
    }
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let (mut builder, mut current) = (Builder::new(source.options), None);
    for (index, line) in lines(source.text).enumerate() {
        source.check_now_and_then(index)?;
        match (section(line), &current) {
            (Some((of_edges, definitions)), _) => {
                let section = Section::new(of_edges, definitions, source);
                for column in section.columns.iter().skip(1).filter(|_| !of_edges) {
                    builder.attributes.set_default(column.name, column.default, column.value_type);
                }
                current = Some(section);
            }
            (None, None) if line.starts_with('#') => {}
            (None, None) => malformed!(source, source.place(line), "expected `nodedef>`, but found {line:?}"),
            (None, Some(section)) => section.add(line, source, &mut builder)?,
        }
    }
    if builder.edge_count() == 0 && !current.is_some_and(|section| section.of_edges) {
        malformed!(source, usize::MAX, "the file ends before `edgedef>`; it may be cut short");
    }
    Ok(vec![builder])
}
