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

/// A number to `digits` significant digits; whole numbers stay whole.
pub fn significant(value: f64, digits: usize) -> String {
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

/// A user's text with its control characters escaped, so that it cannot drive a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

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
    }
}
