//! Which mark parts a table's cells.

use super::numbers::is_whole;
use super::rows::{BLANKS, Row};
use super::usual_width;
use crate::{Result, option, refuse};

/// The delimiter that the user named.
pub fn named(name: &str) -> Result<u8> {
    Ok(match name.as_bytes() {
        b"tab" | b"\\t" => b'\t',
        b"space" => BLANKS,
        &[delimiter] if !b"\"\r\n".contains(&delimiter) => delimiter,
        _ => refuse!("{} must be tab, space, or one character such as a comma, not {name:?}", option("delimiter")),
    })
}

/// The mark that parts most rows, and most evenly; blanks if none does. `split` gives the first rows under a mark.
pub fn likeliest<'a>(split: impl Fn(u8) -> Vec<Row<'a>>) -> u8 {
    let blanks_part_some = split(BLANKS).iter().any(is_parted);
    let evenness = |delimiter| {
        let rows = split(delimiter);
        let parted = rows.iter().filter(|row| is_parted(row)).count();
        let only_titles_left = rows.last().is_some_and(is_parted) && rows.len() - parted <= 3;
        let parts_enough = parted > 0 && (2 * parted >= rows.len() || only_titles_left || !blanks_part_some);
        // A mark that only ends rows, as the `;` of EPANET does, parts nothing.
        let only_ends_rows = blanks_part_some && rows.iter().all(|row| row.words().nth(1).is_none());
        (parts_enough && !only_ends_rows && !yields_to_blanks(delimiter, &rows))
            .then(|| usual_width(&rows).1 * 1000 / rows.len())
    };
    // The last wins a draw: a semicolon beats the decimal commas beside it.
    let scored = b",|;\t".iter().filter_map(|&delimiter| Some((evenness(delimiter)?, delimiter)));
    scored.max_by_key(|scored| scored.0).map_or(BLANKS, |best| best.1)
}

fn is_parted(row: &Row) -> bool {
    row.cells.len() > 1
}

/// Whether blanks part the ends, although this mark is in the rows too.
fn yields_to_blanks(delimiter: u8, rows: &[Row]) -> bool {
    // As in `1 2<tab>0.5` or `1 2 0,5`.
    let starts_with_two_numbers = |row: &Row| {
        let halves = row.cell(0).split_once([' ', '\t']);
        !row.is_quoted(0)
            && halves.is_some_and(|(first, rest)| is_whole(first) && rest.split_ascii_whitespace().all(is_whole))
    };
    // Among numbers alone, a tab is as good as a space, and a later row may have either.
    let only_numbers = || rows.iter().all(|row| row.cells.iter().all(|cell| cell.parse::<f64>().is_ok()));
    // As in `a b {'weight': 1, 'year': 2}`.
    let within_attributes = rows.iter().any(|row| row.cell(0).contains(" {'") || row.cell(0).contains(" {\""));
    // As in `(0, 0) (0, 1)`.
    let has_tuples = |row: &Row| row.cell(0).starts_with('(') && row.words().any(|cell| cell.contains(") ("));
    within_attributes
        || delimiter == b',' && rows.iter().any(has_tuples)
        || b",\t".contains(&delimiter) && rows.iter().any(starts_with_two_numbers)
        || delimiter == b'\t' && only_numbers()
}
