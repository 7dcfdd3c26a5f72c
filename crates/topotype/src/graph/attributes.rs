//! What is known of each node besides its edges: an age, a party, a community.

use std::fmt;

use super::Node;

/// One node's value of an [`Attribute`].
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Yes or no.
    Boolean(bool),
    /// A whole number.
    Integer(i64),
    /// Any other number.
    Number(f64),
    /// Text.
    Text(Box<str>),
}

/// Which kind of [`Value`] an attribute holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    /// Yes or no.
    Boolean,
    /// Whole numbers.
    Integer,
    /// Numbers.
    Number,
    /// Text.
    Text,
}

impl ValueType {
    /// The narrowest type that holds the values of both.
    pub(crate) fn widened(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Integer, Self::Number) | (Self::Number, Self::Integer) => Self::Number,
            _ => Self::Text,
        }
    }
}

impl Value {
    /// Which kind of value it is.
    pub fn value_type(&self) -> ValueType {
        match self {
            Self::Boolean(_) => ValueType::Boolean,
            Self::Integer(_) => ValueType::Integer,
            Self::Number(_) => ValueType::Number,
            Self::Text(_) => ValueType::Text,
        }
    }

    /// The value as a number, with 1 for true; none for text.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Boolean(flag) => Some(f64::from(u8::from(flag))),
            Self::Integer(number) => Some(number as f64),
            Self::Number(number) => Some(number),
            Self::Text(_) => None,
        }
    }

    fn widen(&mut self, wider: ValueType) {
        match (&*self, wider) {
            (&Self::Integer(number), ValueType::Number) => *self = Self::Number(number as f64),
            (Self::Text(_), _) => {}
            (_, ValueType::Text) => *self = Self::Text(self.to_string().into()),
            _ => {}
        }
    }
}

/// A number has the fewest digits that read back the same, and a point or an exponent.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Boolean(flag) => flag.fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Number(number) => write!(f, "{number:?}"),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// A named column of values of one type, which any node may lack.
///
/// ```
/// use topotype::graph::{Attribute, Value};
///
/// let age = Attribute::new("age", [(0, Value::Integer(31)), (2, Value::Number(4.5))]);
/// assert_eq!([age.get(0), age.get(1)], [Some(&Value::Number(31.0)), None]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    name: String,
    value_type: ValueType,
    /// By ascending node. Gaps take no room, since a file may give each node keys of its own.
    values: Vec<(Node, Value)>,
}

impl Attribute {
    /// An attribute from its nodes' values, in any order. A node's last value counts, and NaN is a missing one.
    ///
    /// Whole numbers among fractions become numbers, and any other mixture becomes text.
    pub fn new(name: impl Into<String>, values: impl IntoIterator<Item = (Node, Value)>) -> Self {
        let is_known = |(_, value): &(Node, Value)| !value.number().is_some_and(f64::is_nan);
        let mut values: Vec<_> = values.into_iter().filter(is_known).collect();
        values.reverse();
        values.sort_by_key(|&(node, _)| node);
        values.dedup_by_key(|&mut (node, _)| node);
        let types = values.iter().map(|(_, value)| value.value_type());
        let value_type = types.reduce(ValueType::widened).unwrap_or(ValueType::Text);
        values.iter_mut().for_each(|(_, value)| value.widen(value_type));
        Self { name: name.into(), value_type, values }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The type of all its values.
    pub fn value_type(&self) -> ValueType {
        self.value_type
    }

    /// A node's value, unless it is missing.
    pub fn get(&self, node: Node) -> Option<&Value> {
        self.values.binary_search_by_key(&node, |&(owner, _)| owner).ok().map(|place| &self.values[place].1)
    }

    /// The nodes that have a value, ascending, each with that value.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = (Node, &Value)> + ExactSizeIterator {
        self.values.iter().map(|(node, value)| (*node, value))
    }
}
