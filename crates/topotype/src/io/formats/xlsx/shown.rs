//! A cell as its sheet shows it, where that is how people know a node: dates, and ids with zeros in front.

use calamine::{Data, DataRef, ExcelDateTime, NumberFormat};

/// Excel's own limit on the length of a number format.
const MAX_FORMAT: usize = 255;
/// The first day after the year 9999, which Excel cannot show.
const END_OF_DAYS: f64 = 2_958_466.0;
/// The built-in date format that follows the reader's country, and so has no one spelling.
const LOCAL_DATE: u32 = 14;
const MONTHS: &str = "January February March April May June July August September October November December";

/// Other numbers keep all their digits, since a weight must not be rounded.
pub fn text(value: &DataRef, format: Option<&NumberFormat>) -> String {
    let format = format.filter(|format| format.format_code.len() <= MAX_FORMAT && format.format_id != Some(LOCAL_DATE));
    let code = format.map_or("", |format| &format.format_code);
    let shown = match value {
        DataRef::DateTime(day) if day.is_datetime() && (0.0..END_OF_DAYS).contains(&day.as_f64()) => {
            Some(date(day, code))
        }
        &DataRef::Float(number) if (0.0..1e15).contains(&number) && number.fract() == 0.0 => {
            padded(number as u64, code)
        }
        _ => None,
    };
    shown.unwrap_or_else(|| Data::from(value.clone()).to_string())
}

/// A whole number under a format such as `000` or `"P"0000`.
fn padded(number: u64, code: &str) -> Option<String> {
    let prefix = code.trim_end_matches('0');
    let digits = code.len() - prefix.len();
    let is_literal = prefix.is_empty() || prefix.starts_with(['"', '\\']) && !prefix.contains(['0', '#', ';']);
    (digits > 1 && is_literal).then(|| format!("{}{number:0digits$}", prefix.replace(['"', '\\'], "")))
}

/// A date under a format of days, months and years. Under any other it is spelt as ISO 8601 has it.
fn date(value: &ExcelDateTime, code: &str) -> String {
    let (year, month, day, hour, minute, second, _) = value.to_ymd_hms_milli();
    let name = MONTHS.split(' ').nth(usize::from(month).saturating_sub(1)).unwrap_or_default();
    // A format may start with a locale in brackets, and go on after a semicolon with one for text.
    let code = code.rsplit(']').next().and_then(|code| code.split(';').next()).unwrap_or_default().to_lowercase();
    let letters: Vec<char> = code.chars().filter(|letter| !"\\\"".contains(*letter)).collect();
    let part = |run: &[char]| match (run[0], run.len()) {
        ('y', ..=2) => Some(format!("{:02}", year % 100)),
        ('y', _) => Some(year.to_string()),
        ('m', digits @ ..=2) => Some(format!("{month:0digits$}")),
        ('m', 3) => name.get(..3).map(String::from),
        ('m', 4) => Some(name.to_owned()),
        ('d', digits @ ..=2) => Some(format!("{day:0digits$}")),
        (mark, _) => (!mark.is_ascii_alphanumeric()).then(|| run.iter().collect()),
    };
    let shown: Option<String> = letters.chunk_by(|a, b| a == b).map(part).collect();
    shown.filter(|shown| !shown.is_empty()).unwrap_or_else(|| {
        let has_time = code.contains('h') || value.as_f64().fract() > 0.0;
        let time = if has_time { format!(" {hour:02}:{minute:02}:{second:02}") } else { String::new() };
        format!("{year}-{month:02}-{day:02}{time}")
    })
}
