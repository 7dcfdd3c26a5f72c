//! JSON's lists of lists, which may be a matrix, or edges with a third value.

use std::collections::HashMap;

use crate::io::ReadOptions;
use crate::io::grid::Grid;
use crate::io::json::Json;

/// The rows as a matrix, if they are numbers and cannot well be edges.
pub fn matrix(rows: &[Json], options: &ReadOptions) -> Option<Grid> {
    let (height, width, mut cells) = (rows.len(), rows.first()?.items()?.len(), Vec::new());
    if width < 3 {
        return None;
    }
    for row in rows {
        for cell in row.items().filter(|row| row.len() == width)? {
            cells.push(match cell.0 {
                "null" => f64::NAN,
                "true" => 1.0,
                "false" => 0.0,
                number => number.parse().ok()?,
            });
        }
    }
    let ends = || cells.chunks(width).flat_map(|row| [row[0], row[1]]);
    let are_ids = ends().all(|id| id.fract() == 0.0) && (height < 3 || ends().any(|id| id > 1.0));
    let is_adjacency = match cells[..] {
        [a, b, c, d, e, f, g, h, i] => [a, e, i] == [0.0; 3] || [b, c, f] == [d, g, h],
        _ => false,
    };
    let is_matrix = width > 3 || options.two_mode || (!are_ids || is_adjacency) && options.chosen_weight().is_none();
    is_matrix.then(|| Grid { cells, height, width, ..Grid::default() })
}

/// Whether each third value only counts its pair's earlier edges, as the keys of a networkx multigraph do.
pub fn are_keys<'a>(rows: impl Iterator<Item = Json<'a>>) -> bool {
    let mut repeats = HashMap::new();
    rows.into_iter().all(|row| {
        let Some(&[from, to, key]) = row.items().as_deref() else { return false };
        let seen = repeats.entry([from.0.min(to.0), from.0.max(to.0)]).or_insert(0usize);
        *seen += 1;
        key.0.parse().is_ok_and(|key: usize| key < *seen)
    })
}
