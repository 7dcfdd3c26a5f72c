//! Matrix Market, in coordinate or array form. A matrix that is not square is a two-mode network.

use super::edge_list;
use crate::base::text::grouped;
use crate::graph::Node;
use crate::io::builder::Builder;
use crate::io::malformed;
use crate::io::sink::{Holds, Sink, push_pair, push_weight};
use crate::io::source::Source;
use crate::io::table::plain::read_positions;
use crate::io::table::{SAMPLE_ROWS, Table};
use crate::{Error, Result, option};

pub fn recognise(source: &Source) -> bool {
    let banner = source.text.trim_start().strip_prefix('%').map(|rest| rest.trim_start_matches(['%', ' ']));
    banner.and_then(|rest| rest.get(..12)).is_some_and(|word| word.eq_ignore_ascii_case("matrixmarket"))
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let banner = source.text.trim_start().lines().next().filter(|line| line.starts_with('%'));
    let banner = banner.unwrap_or_default().to_lowercase();
    let says = |word: &str| banner.contains(word);
    let mut lines = lines(source.text);
    let commented = commented_sizes(source.text).filter(|_| !says("array"));
    if commented.is_none() && !says("array") && lacks_sizes(source.text) {
        let mut builder = edge_list::from_table(&Table::new(source)?)?;
        builder.symmetric = !builder.directed;
        builder.note("no size line, so nodes without edges are unknown");
        return Ok(vec![builder]);
    }
    let Some(sizes) = commented.or_else(|| lines.next()) else {
        malformed!(source, usize::MAX, "the file ends before the matrix's size")
    };
    let (place, mut words) = (source.place(sizes), sizes.split_ascii_whitespace());
    let mut size = |what| source.count(words.next().unwrap_or_default(), what, place);
    let (height, width) = (size("rows")?, size("columns")?);
    let (symmetric, two_mode) = (says("symmetric") || says("hermitian"), height != width || source.options.two_mode);
    if symmetric && two_mode {
        malformed!(source, place, "a symmetric matrix cannot have two modes, of {height} and {width} nodes");
    }
    let first_column = if two_mode { height } else { 0 };
    let mut builder = Builder::counted(first_column + width, 1, source.options);
    let skew = says("skew");
    (builder.directed, builder.symmetric) = (skew || !symmetric && !two_mode, symmetric && !skew);
    if two_mode {
        builder.second_mode_from(height);
    }
    if commented.is_some() {
        builder.note("the size line is commented out");
    }
    let (weighted, complex) = (!says("pattern") || source.options.chosen_weight().is_some(), says("complex"));
    let body = lines.next().map_or("", |line| &source.text[source.place(line)..]);
    let matrix = Matrix { source, body, height, width, first_column, weighted, complex, skew };
    if says("array") {
        matrix.array(|column| if symmetric { column + usize::from(skew) } else { 0 }, &mut builder)?;
    } else {
        matrix.coordinates(size("entries")?, &mut builder)?;
    }
    Ok(vec![builder])
}

/// The lines that are neither blank nor comments.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim_ascii).filter(|line| !line.is_empty() && !line.starts_with('%'))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',']).filter(|word| !word.is_empty())
}

/// The lines below the sizes, and how to read them.
struct Matrix<'a> {
    source: &'a Source<'a>,
    body: &'a str,
    height: usize,
    width: usize,
    /// The first column's node.
    first_column: usize,
    weighted: bool,
    complex: bool,
    /// Whether each entry stands for its negative across the diagonal too.
    skew: bool,
}

impl<'a> Matrix<'a> {
    /// An array goes down each column from its `top` row.
    fn array(&self, top: impl Fn(usize) -> usize, builder: &mut Builder) -> Result<()> {
        let due = (0..self.width).map(|column| self.height.saturating_sub(top(column))).sum();
        let mut places = (0..self.width).flat_map(|column| (top(column)..self.height).map(move |row| [row, column]));
        self.each_line(due, |line| {
            let Some(value) = self.value(words(line))? else {
                malformed!(self.source, self.source.place(line), "the entry {line:?} has no value")
            };
            let [u, v] = self.ends(places.next().unwrap_or_default());
            builder.cell([u, v], value);
            if self.skew {
                builder.cell([v, u], self.mirrored(value));
            }
            Ok(())
        })
    }

    fn coordinates(&self, due: usize, builder: &mut Builder) -> Result<()> {
        let Self { source, body, height, width, first_column, .. } = *self;
        let first_width = body.lines().next().map_or(0, |line| line.split_ascii_whitespace().count());
        if first_width == 2 + usize::from(self.weighted) && !self.complex && !self.skew {
            let ranges = [0..height, first_column..first_column + width];
            if let Some(count) = read_positions(body, ranges, None, builder, source.context)? {
                return if count == due { Ok(()) } else { Err(miscounted(source, count, due)) };
            }
        }
        self.each_line(due, |line| {
            let (place, mut words) = (source.place(line), words(line));
            let mut index = |count| words.next()?.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < count);
            let (Some(row), Some(column)) = (index(height), index(width)) else {
                malformed!(source, place, "{line:?} is not an entry of a {height} by {width} matrix, numbered from 1")
            };
            let value = self.value(words)?;
            if value.is_none() && builder.has_weights() {
                malformed!(source, place, "the entry {line:?} has no value");
            }
            builder.edge(self.ends([row, column]), value);
            if self.skew {
                builder.edge(self.ends([column, row]), value.map(|value| self.mirrored(value)));
            }
            Ok(())
        })
    }

    /// Reads the lines, of which there must be as many as are due.
    fn each_line(&self, due: usize, mut read: impl FnMut(&'a str) -> Result<()>) -> Result<()> {
        let mut seen = 0;
        for line in lines(self.body) {
            self.source.check_now_and_then(seen)?;
            seen += 1;
            if seen > due {
                break;
            }
            read(line)?;
        }
        if seen == due { Ok(()) } else { Err(miscounted(self.source, seen, due)) }
    }

    /// The value across the diagonal of a skew-symmetric matrix. A complex one is known only by its size.
    fn mirrored(&self, value: f64) -> f64 {
        if self.complex { value } else { -value }
    }

    fn ends(&self, [row, column]: [usize; 2]) -> [Node; 2] {
        [row as Node, (self.first_column + column) as Node]
    }

    /// The value that these words spell, or its size if it is complex.
    fn value(&self, words: impl Iterator<Item = &'a str>) -> Result<Option<f64>> {
        let mut numbers = words.filter(|_| self.weighted).map(|word| self.source.number(word, self.source.place(word)));
        let real = numbers.next().transpose()?;
        if !self.complex {
            return Ok(real);
        }
        Ok(real.zip(numbers.next().transpose()?).map(|(real, imaginary)| real.hypot(imaginary)))
    }
}

fn miscounted(source: &Source, seen: usize, due: usize) -> Error {
    let message = match seen < due {
        true => format!("the file ends after {} of {} entries; it may be cut short", grouped(seen), grouped(due)),
        false => format!("there are more than the {} entries that the size line declares", grouped(due)),
    };
    source.fault(usize::MAX, message)
}

/// Whether the first line is an entry like those below, since it neither counts them nor bounds their positions.
fn lacks_sizes(text: &str) -> bool {
    let mut lines = lines(text).peekable();
    let first: Vec<&str> = lines.next().into_iter().flat_map(words).take(4).collect();
    if lines.peek().is_none_or(|next| words(next).count() != first.len()) {
        return false;
    }
    let Ok(&[height, width, entries]) =
        first.iter().map(|word| word.parse()).collect::<Result<Vec<usize>, _>>().as_deref()
    else {
        return true;
    };
    let is_beyond =
        |line: &str| words(line).zip([height, width]).any(|(word, most)| word.parse().is_ok_and(|at: usize| at > most));
    lines.take(SAMPLE_ROWS).any(is_beyond) && self::lines(text).count() - 1 != entries
}

/// The last comment, if it is three numbers and the first line below cannot be the size line.
fn commented_sizes(text: &str) -> Option<&str> {
    let entries =
        |line: &str| match line.split_ascii_whitespace().map(str::parse).collect::<Result<Vec<usize>, _>>().ok()?[..] {
            [_, _, entries] => Some(entries),
            _ => None,
        };
    let last = text.trim_start().lines().take_while(|line| line.starts_with('%')).last()?.trim_start_matches('%');
    entries(last)?;
    let mut lines = lines(text);
    lines.next().and_then(entries).is_none_or(|entries| entries != lines.count()).then_some(last)
}

pub fn write(sink: &mut Sink) -> Result<()> {
    let (graph, directed) = (sink.graph, sink.graph.is_directed());
    let (nodes, edges, kind) = (graph.node_count(), graph.edge_count(), if directed { "general" } else { "symmetric" });
    sink.notes.extend(
        graph.labels().map(|_| format!("Matrix Market keeps no labels; {} lists them in order", option("node_list"))),
    );
    sink.holds = Holds::NODES_AND_WEIGHTS;
    let field = if graph.is_weighted() { "real" } else { "pattern" };
    sink.text(&format!("%%MatrixMarket matrix coordinate {field} {kind}\n{nodes} {nodes} {edges}\n"))?;
    sink.edges(|out, [u, v], weight| {
        push_pair(out, ["", " ", ""], if directed { [u + 1, v + 1] } else { [v + 1, u + 1] });
        push_weight(out, [" ", ""], weight);
        out.push('\n');
    })
}
