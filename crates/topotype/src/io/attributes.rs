//! Nodes' attributes as a file spells them, and the types that they turn out to have.

use super::ids::Ids;
use super::source::is_among;
use super::table::numbers::{Decimal, is_missing, is_whole};
use crate::base::text::grouped;
use crate::graph::{Attribute, Node, Value, ValueType};

/// The most attributes that are kept of one file's nodes.
const MAX_ATTRIBUTES: usize = 10_000;
/// The most bytes that defaults may fill, since a short file can give a long one to every node.
const MAX_DEFAULT_BYTES: usize = 1 << 30;

/// The type that XML's formats, CX and GDF mean by a name. Any other, such as a date or a list, is kept as text.
pub fn type_named(name: &str) -> ValueType {
    if is_among(name, &["boolean", "bool"]) {
        ValueType::Boolean
    } else if is_among(name, &["int", "integer", "long", "short", "byte", "tinyint", "smallint", "bigint"]) {
        ValueType::Integer
    } else if is_among(name, &["double", "float", "real", "decimal"]) {
        ValueType::Number
    } else {
        ValueType::Text
    }
}

#[derive(Default)]
struct Column {
    declared: Option<ValueType>,
    default: Option<Box<str>>,
    cells: Vec<(Node, Box<str>)>,
}

/// The attributes of a network's nodes, as a reader finds them.
#[derive(Default)]
pub struct NodeColumns {
    names: Ids,
    columns: Vec<Column>,
    overflowed: bool,
}

impl NodeColumns {
    fn column(&mut self, name: &str, declared: Option<ValueType>) -> Option<&mut Column> {
        if self.columns.len() == MAX_ATTRIBUTES && self.names.find(name).is_none() {
            self.overflowed = true;
            return None;
        }
        let place = self.names.number(name) as usize;
        self.columns.resize_with(self.names.len(), Column::default);
        let column = &mut self.columns[place];
        column.declared = column.declared.into_iter().chain(declared).reduce(ValueType::widened);
        Some(column)
    }

    /// Gives a node a value, of the type that the file declares or else that the whole column has. Empty is missing.
    pub fn set(&mut self, node: Node, name: &str, text: &str, declared: Option<ValueType>) {
        if !text.is_empty()
            && !name.is_empty()
            && let Some(column) = self.column(name, declared)
        {
            column.cells.push((node, text.into()));
        }
    }

    /// Gives a value to every node that has none of its own.
    pub fn set_default(&mut self, name: &str, text: &str, declared: Option<ValueType>) {
        if !text.is_empty()
            && let Some(column) = self.column(name, declared)
        {
            column.default = Some(text.into());
        }
    }

    /// Adds an attribute of a table whose rows stand for these nodes.
    pub fn add(&mut self, attribute: &Attribute, nodes: &[Node]) {
        for (row, value) in attribute.values() {
            self.set(nodes[row as usize], attribute.name(), &value.to_string(), Some(attribute.value_type()));
        }
    }

    /// Forgets the columns of these names whose every cell `repeats` what the graph holds in another way.
    pub fn forget(&mut self, names: &[&str], repeats: impl Fn(Node, &str) -> bool) {
        for (name, column) in self.names.labels().iter().zip(&mut self.columns) {
            if is_among(name, names) && column.cells.iter().all(|(node, text)| repeats(*node, text)) {
                *column = Column::default();
            }
        }
    }

    /// The typed attributes of so many nodes. A table's `decimal` says how it writes fractions.
    pub fn finish(self, nodes: usize, decimal: Decimal, notes: &mut Vec<String>) -> Vec<Attribute> {
        notes.extend(
            self.overflowed.then(|| format!("dropped the attributes after the first {}", grouped(MAX_ATTRIBUTES))),
        );
        let (mut attributes, mut room) = (Vec::new(), MAX_DEFAULT_BYTES);
        for (name, Column { declared, mut default, cells }) in self.names.labels().iter().zip(self.columns) {
            let bytes =
                default.as_ref().map_or(0, |text| nodes.saturating_mul(text.len() + size_of::<(Node, Value)>()));
            if bytes > room {
                notes.push(format!("dropped the default of {name:?}, which is too large to give to every node"));
                default = None;
            } else {
                room -= bytes;
            }
            let defaults = default.iter().flat_map(|text| (0..nodes as Node).map(move |node| (node, &**text)));
            let cells = defaults.chain(cells.iter().map(|(node, text)| (*node, &**text)));
            attributes.push(Attribute::new(name, typed(cells, declared, decimal)));
        }
        attributes.retain(|attribute| attribute.values().len() > 0);
        attributes
    }
}

/// The cells as the first type that fits them all. Among numbers or booleans, a word such as `NA` is a missing value.
fn typed<'a>(
    cells: impl Iterator<Item = (Node, &'a str)> + Clone,
    declared: Option<ValueType>,
    decimal: Decimal,
) -> Vec<(Node, Value)> {
    let candidates: &[ValueType] = match declared {
        None => &[ValueType::Boolean, ValueType::Integer, ValueType::Number],
        Some(ValueType::Boolean) => &[ValueType::Boolean],
        Some(ValueType::Integer) => &[ValueType::Integer, ValueType::Number],
        Some(ValueType::Number) => &[ValueType::Number],
        Some(ValueType::Text) => &[],
    };
    let as_type = |&value_type: &ValueType| {
        let known = cells.clone().map(|(node, text)| (node, text.trim())).filter(|(_, text)| !is_missing(text));
        known.map(|(node, text)| Some((node, parsed(text, value_type, declared.is_some(), decimal)?))).collect()
    };
    let text = || cells.clone().map(|(node, text)| (node, Value::Text(text.into()))).collect();
    candidates.iter().find_map(as_type).unwrap_or_else(text)
}

fn parsed(text: &str, value_type: ValueType, is_declared: bool, decimal: Decimal) -> Option<Value> {
    // Unless a type is declared, `007`, `+4412` and more digits than a number holds are codes.
    let is_code = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])
        || text.strip_prefix('+').is_some_and(is_whole)
        || is_whole(text) && text.parse::<i64>().is_err();
    match value_type {
        ValueType::Boolean if is_among(text, &["true"]) || is_declared && text == "1" => Some(Value::Boolean(true)),
        ValueType::Boolean if is_among(text, &["false"]) || is_declared && text == "0" => Some(Value::Boolean(false)),
        ValueType::Boolean | ValueType::Text => None,
        _ if is_code && !is_declared => None,
        ValueType::Integer => text.parse().ok().map(Value::Integer),
        ValueType::Number if decimal == Decimal::Comma => decimal.number(text).map(Value::Number),
        ValueType::Number => text.parse().ok().map(Value::Number),
    }
}
