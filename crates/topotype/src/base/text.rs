//! Numbers and names as people read them.

use std::borrow::Cow;

use super::error::Result;
use crate::refuse;

/// A count with thousands separators: `12,345`.
pub fn grouped(count: usize) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A count with its regular noun: `1 node`, `12,345 nodes`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A number to `digits` significant digits; whole numbers stay whole, and NaN is `undefined`.
pub fn significant(value: f64, digits: usize) -> String {
    if value.is_nan() {
        return "undefined".to_owned();
    }
    if !value.is_finite() || (value.fract() == 0.0 && value.abs() < 1e15) {
        return format!("{}", value + 0.0);
    }
    let magnitude = value.abs().log10().floor() as i32;
    if (-4..15).contains(&magnitude) {
        format!("{value:.*}", (digits as i32 - 1 - magnitude).max(0) as usize)
    } else {
        format!("{value:.*e}", digits.max(1) - 1)
    }
}

/// A share as a percentage with this many decimals: `12.5%`.
pub fn percent(share: f64, decimals: usize) -> String {
    format!("{:.decimals$}%", 100.0 * share)
}

/// A probability as a whole percentage, which never claims certainty.
pub fn probability(share: f64) -> String {
    match percent(share, 0).as_str() {
        "100%" => "over 99%".into(),
        "0%" => "under 1%".into(),
        whole => whole.into(),
    }
}

/// `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    match items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        items => items.concat(),
    }
}

/// The first few items, and a count of the rest: `a, b and 7 more`.
pub fn listed_briefly(items: impl IntoIterator<Item = impl ToString>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    shown.extend(Some(items.count()).filter(|&more| more > 0).map(|more| format!("{} more", grouped(more))));
    listed(shown)
}

/// The text with a capital and a full stop.
pub fn sentence(text: &str) -> String {
    let mut letters = text.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// A paragraph in lines that fit a terminal. Those after the first are indented by this many spaces.
pub fn wrapped(text: &str, indent: usize) -> String {
    const COLUMNS: usize = 118;
    let (mut lines, mut column) = (String::new(), 0);
    for word in text.split_inclusive(' ') {
        let length = word.chars().count();
        if column > indent && column + length > COLUMNS {
            lines = format!("{}\n{:indent$}", lines.trim_end(), "");
            column = indent;
        }
        lines += word;
        column += length;
    }
    lines
}

/// A user's text with its control characters escaped, so that it cannot drive a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Lets an enum with `ALL` and `name()` be shown, parsed and serialised by name. `$kind` is what errors call it.
#[doc(hidden)]
#[macro_export]
macro_rules! known_by_name {
    ($choice:ty, $kind:literal) => {
        impl std::fmt::Display for $choice {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $choice {
            type Err = $crate::Error;

            fn from_str(name: &str) -> $crate::Result<Self> {
                $crate::internal::text::choose($kind, name, Self::ALL, |choice| choice.name())
            }
        }

        impl serde::Serialize for $choice {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl schemars::JsonSchema for $choice {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($choice).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "enum": Self::ALL })
            }
        }

        impl<'de> serde::Deserialize<'de> for $choice {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub use known_by_name;

/// The choice that goes by `name`, or an error that lists them all. `-` and `_` count as the same.
pub fn choose<T>(
    kind: &str,
    name: &str,
    choices: impl IntoIterator<Item = T>,
    name_of: impl Fn(&T) -> &str,
) -> Result<T> {
    let wanted = name.trim().replace('_', "-");
    let mut known = Vec::new();
    for choice in choices {
        if name_of(&choice).replace('_', "-").eq_ignore_ascii_case(&wanted) {
            return Ok(choice);
        }
        known.push(name_of(&choice).to_owned());
    }
    refuse!("there is no {kind} {name:?}; choose from {}", known.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!([counted(1, "node"), counted(1_234_567, "edge")], ["1 node", "1,234,567 edges"]);
        let shown = [0.123456, 1234.56, 12.0, -0.0, 1.5e-7].map(|value| significant(value, 3));
        assert_eq!(shown, ["0.123", "1235", "12", "0", "1.50e-7"]);
        assert_eq!([0.004, 0.79, 0.996].map(probability), ["under 1%", "79%", "over 99%"]);
    }

    #[test]
    fn lists_read_as_prose() {
        let lists = [0, 1, 2, 5].map(|count| listed_briefly(1..=count, 2));
        assert_eq!(lists, ["", "1", "1 and 2", "1, 2 and 3 more"]);
    }
}
