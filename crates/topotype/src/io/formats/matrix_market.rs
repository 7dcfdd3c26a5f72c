//! Matrix Market, in coordinate or array form. A matrix that is not square is a two-mode network.

use crate::base::text::grouped;
use crate::graph::Node;
use crate::io::builder::Builder;
use crate::io::malformed;
use crate::io::sink::{Sink, push_pair};
use crate::io::source::Source;
use crate::io::table::plain::read_positions;
use crate::{Error, Result};

pub fn recognise(source: &Source) -> bool {
    let banner = source.text.trim_start().strip_prefix('%').map(|rest| rest.trim_start_matches(['%', ' ']));
    banner.and_then(|rest| rest.get(..12)).is_some_and(|word| word.eq_ignore_ascii_case("matrixmarket"))
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let banner =
        source.text.trim_start().lines().next().filter(|line| line.starts_with('%')).unwrap_or_default().to_lowercase();
    let says = |word: &str| banner.contains(word);
    let (symmetric, array) = (says("symmetric") || says("hermitian"), says("array"));
    let mut lines = source.text.lines().map(str::trim_ascii).filter(|line| !line.is_empty() && !line.starts_with('%'));
    let commented = commented_sizes(source.text, lines.clone()).filter(|_| !array);
    let Some(sizes) = commented.or_else(|| lines.next()) else {
        malformed!(source, usize::MAX, "the file ends before the matrix's size")
    };
    let (place, mut words) = (source.place(sizes), sizes.split_ascii_whitespace());
    let mut size = |what| source.count(words.next().unwrap_or_default(), what, place);
    let (height, width) = (size("rows")?, size("columns")?);
    let two_mode = height != width || source.options.two_mode;
    if symmetric && two_mode {
        malformed!(source, place, "a symmetric matrix cannot have two modes, of {height} and {width} nodes");
    }
    let first_column = if two_mode { height } else { 0 };
    let mut builder = Builder::counted(first_column + width, 1, source.options);
    (builder.directed, builder.symmetric) = (!symmetric && !two_mode, symmetric);
    if two_mode {
        builder.second_mode_from(height);
    }
    if commented.is_some() {
        builder.note("the size line is commented out");
    }
    // An array goes down each column, from the diagonal if it is symmetric.
    let top = |column: usize| if symmetric { column + usize::from(says("skew")) } else { 0 };
    let mut places = (0..width).flat_map(|column| (top(column)..height).map(move |row| [row, column]));
    let due = if array { (0..width).map(|column| height.saturating_sub(top(column))).sum() } else { size("entries")? };
    let (weighted, complex, mut seen) =
        (!says("pattern") || source.options.chosen_weight().is_some(), says("complex"), 0);
    let rest = lines.clone().next().map_or("", |line| &source.text[source.place(line)..]);
    let first_width = rest.lines().next().map_or(0, |line| line.split_ascii_whitespace().count());
    let ranges = [0..height, first_column..first_column + width];
    if !array
        && first_width == 2 + usize::from(weighted)
        && !complex
        && let Some(count) = read_positions(rest, ranges, None, &mut builder, source.context)?
    {
        if count != due {
            return Err(miscounted(source, count, due));
        }
        return Ok(vec![builder]);
    }
    for line in lines {
        let (place, mut words) = (source.place(line), line.split([' ', '\t', ',']).filter(|word| !word.is_empty()));
        source.check_now_and_then(seen)?;
        seen += 1;
        if seen > due {
            return Err(miscounted(source, seen, due));
        }
        let mut index = |count: usize| {
            let index =
                words.next().and_then(|word| word.parse::<usize>().ok()?.checked_sub(1)).filter(|&index| index < count);
            index.ok_or_else(|| {
                source
                    .fault(place, format!("{line:?} is not an entry of a {height} by {width} matrix, numbered from 1"))
            })
        };
        let [row, column] = if array { places.next().unwrap_or_default() } else { [index(height)?, index(width)?] };
        let mut number = || words.next().filter(|_| weighted).map(|word| source.number(word, place)).transpose();
        let (ends, real) = ([row as Node, (first_column + column) as Node], number()?);
        let value = if complex { real.zip(number()?).map(|(real, imaginary)| real.hypot(imaginary)) } else { real };
        match value {
            Some(value) if array => builder.cell(ends, value),
            None if weighted && builder.has_weights() => malformed!(source, place, "the entry {line:?} has no value"),
            _ => builder.tie(ends, value),
        }
    }
    if seen < due {
        return Err(miscounted(source, seen, due));
    }
    Ok(vec![builder])
}

fn miscounted(source: &Source, seen: usize, due: usize) -> Error {
    let message = match seen < due {
        true => format!("the file ends after {} of {} entries; it may be cut short", grouped(seen), grouped(due)),
        false => format!("there are more than the {} entries that the size line declares", grouped(due)),
    };
    source.fault(usize::MAX, message)
}

/// The last comment, if it is three numbers and the first line below cannot be the size line.
fn commented_sizes<'a>(text: &'a str, mut lines: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let entries =
        |line: &str| match line.split_ascii_whitespace().map(str::parse).collect::<Result<Vec<usize>, _>>().ok()?[..] {
            [_, _, entries] => Some(entries),
            _ => None,
        };
    let last = text.trim_start().lines().take_while(|line| line.starts_with('%')).last()?.trim_start_matches('%');
    entries(last)?;
    lines.next().and_then(entries).is_none_or(|entries| entries != lines.count()).then_some(last)
}

pub fn write(sink: &mut Sink) -> Result<()> {
    let (graph, directed) = (sink.graph, sink.graph.is_directed());
    let (nodes, edges, kind) = (graph.node_count(), graph.edge_count(), if directed { "general" } else { "symmetric" });
    sink.notes.extend(
        graph.labels().map(|_| "Matrix Market keeps no labels; `--node-list FILE` lists them in order".to_owned()),
    );
    sink.text(&format!("%%MatrixMarket matrix coordinate pattern {kind}\n{nodes} {nodes} {edges}\n"))?;
    sink.edges(|out, [u, v]| push_pair(out, ["", " ", "\n"], if directed { [u + 1, v + 1] } else { [v + 1, u + 1] }))
}
