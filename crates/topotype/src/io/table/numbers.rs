//! Numbers and dates as spreadsheets spell them.

use crate::io::source::is_among;

/// Whether a cell says that its value is missing.
pub fn is_missing(cell: &str) -> bool {
    is_among(cell, &["", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", ".", "?"])
}

/// Whether a cell is a whole number in digits alone.
pub fn is_whole(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// An id with each run of digits as one zero: `n12` and `n7` are alike.
pub fn pattern(id: &str) -> Vec<u8> {
    let mut bytes: Vec<u8> = id.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }).collect();
    bytes.dedup_by(|a, b| *a == b'0' && *b == b'0');
    bytes
}

/// Whether a cell starts as `2020-03-01`, `1/3/20`, `01.03.2020` or `12:30` do.
pub fn is_date(cell: &str) -> bool {
    let (shape, mut groups) = (pattern(cell), cell.split(|letter: char| !letter.is_ascii_digit()).map(str::len));
    let starts = |start: &str| shape.strip_prefix(start.as_bytes()).is_some_and(|rest| !rest.starts_with(b"."));
    ["0-0-0", "0/0/0", "0.0.0", "0:0"].into_iter().any(starts)
        && matches!([groups.next(), groups.next()], [Some(1 | 2 | 4), Some(1 | 2)])
}

/// How a table writes fractions.
#[derive(Clone, Copy, PartialEq)]
pub enum Decimal {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
    /// No cell tells, so that either mark is taken to start a fraction.
    Unknown,
}

impl Decimal {
    /// The mark that some cell can only be using for a fraction.
    pub fn of<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Self {
        let shown = |mark: char| {
            cells.clone().filter_map(|cell| cell.trim_start_matches('-').rsplit_once(mark)).any(|(whole, fraction)| {
                let digits = whole.replace(if mark == ',' { '.' } else { ',' }, "");
                is_whole(&digits) && is_whole(fraction) && (fraction.len() != 3 || whole == "0" || whole.len() > 3)
            })
        };
        match (shown('.'), shown(',')) {
            (true, false) => Self::Point,
            (false, true) => Self::Comma,
            _ => Self::Unknown,
        }
    }

    /// Whether a cell such as `1,234` could be either a thousand or one and a bit.
    pub fn leaves_open(self, cell: &str) -> bool {
        let grouped = |(whole, rest): (&str, &str)| whole.len() <= 3 && whole != "0" && rest.len() == 3;
        self == Self::Unknown && cell.trim_start_matches('-').split_once(',').is_some_and(grouped)
    }

    /// The number in a cell.
    #[inline]
    pub fn number(self, cell: &str) -> Option<f64> {
        let plain = cell.parse().ok().filter(|number: &f64| !number.is_nan());
        if plain.is_some() && !(self == Self::Comma && is_grouped(cell, '.')) {
            return plain;
        }
        let (cell, scale) = cell.strip_suffix('%').map_or((cell, 1.0), |share| (share.trim_end(), 100.0));
        let cell = cell.replace('−', "-");
        if !cell.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let marks = [' ', '\u{a0}', '\u{202f}', '\'', '’', ',', '.'];
        let groups = marks.into_iter().find(|&mark| {
            let own = if mark == ',' { Self::Point } else { Self::Comma };
            is_grouped(&cell, mark)
                && (!matches!(mark, ',' | '.') || self == own || cell.matches([',', '.']).count() > 1)
        });
        let digits = groups.map_or_else(|| cell.clone(), |mark| cell.replace(mark, ""));
        digits.replace(',', ".").parse::<f64>().ok().map(|number| number / scale)
    }
}

/// Whether `mark` parts the digits in threes.
fn is_grouped(cell: &str, mark: char) -> bool {
    let whole = cell.trim_start_matches('-').split(|letter| letter != mark && matches!(letter, ',' | '.')).next();
    whole.and_then(|whole| whole.split_once(mark)).is_some_and(|(first, rest)| {
        let leads = is_whole(first) && first.len() <= 3 && !first.starts_with('0');
        leads && rest.split(mark).all(|group| group.len() == 3 && is_whole(group))
    })
}

#[cfg(test)]
mod tests {
    use super::Decimal::{self, Comma, Point, Unknown};

    #[test]
    fn other_cells_settle_what_a_mark_means() {
        let styles = [["1,234", "0,5"], ["1,234", "2.5"], ["1,234", "7"]].map(|cells| Decimal::of(cells.into_iter()));
        assert!(styles == [Comma, Point, Unknown]);
        assert_eq!(styles.map(|style| style.number("1,234")), [Some(1.234), Some(1234.0), Some(1.234)]);
        let cells = ["1.234,5", "1.234", "−2,5", "1 000", "50%", "1 2", "a"].map(|cell| Comma.number(cell));
        assert_eq!(cells, [Some(1234.5), Some(1234.0), Some(-2.5), Some(1000.0), Some(0.5), None, None]);
    }
}
