//! Pajek networks (`.net`) and projects (`.paj`).

use std::collections::HashMap;
use std::fmt::Write;

use crate::Result;
use crate::graph::{Node, ValueType};
use crate::io::builder::Builder;
use crate::io::malformed;
use crate::io::sink::{Holds, Sink, push_escaped, push_pair, push_weight};
use crate::io::source::{Source, unescaped};
use crate::io::table::plain::read_positions;

/// What Pajek's versions write for a missing value.
const MISSING: [&str; 2] = ["9999998", "999999998"];

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with(['%', '#']) && !line.starts_with("/*"))
}

/// A section's keyword in lower case, and the rest of its line.
fn section(line: &str) -> Option<(String, &str)> {
    let line = line.strip_prefix('*')?.trim_start();
    let (keyword, rest) = line.split_at(line.find(|letter: char| !letter.is_alphabetic()).unwrap_or(line.len()));
    Some((keyword.to_lowercase(), rest.trim()))
}

/// The text from each line that starts with `*` to the next.
fn parts(text: &str) -> impl Iterator<Item = &str> {
    let starts_line = |&at: &usize| matches!(text[..at].trim_end_matches([' ', '\t']).as_bytes(), [] | [.., b'\n']);
    let mut starts = memchr::memchr_iter(b'*', text.as_bytes()).filter(starts_line).peekable();
    std::iter::from_fn(move || Some(&text[starts.next()?..starts.peek().copied().unwrap_or(text.len())]))
}

pub fn recognise(source: &Source) -> bool {
    let starts = ["vertices", "network", "partition", "vector", "description"];
    lines(source.text).take(5).filter_map(section).any(|(keyword, _)| starts.contains(&keyword.as_str()))
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let (mut networks, mut name, mut aside) = (Vec::<Network>::new(), None, None);
    let mut columns = Vec::new();
    let mut parts = parts(source.text).peekable();
    while let Some(part) = parts.next() {
        let (line, body) = part.split_once('\n').map_or((part.trim(), ""), |(line, body)| (line.trim(), body));
        let Some((keyword, rest)) = section(line) else { continue };
        let place = source.place(line);
        match (keyword.as_str(), networks.last_mut()) {
            ("network", _) => (name, aside) = (Some(rest.to_owned()), None),
            ("partition" | "vector" | "permutation" | "cluster" | "hierarchy", _) => aside = Some((keyword, rest)),
            ("vertices", _) if aside.is_some() => {
                let after = networks.len();
                columns.extend(aside.take().and_then(|(keyword, name)| Column::new(&keyword, name, body, after)));
            }
            ("description", _) => {}
            ("vertices", _) => {
                source.check_room(networks.len(), place)?;
                let mut network = Network::new(source, rest, place)?;
                network.builder.name = name.take();
                let listed = network.vertices(lines(body))?;
                if parts.peek().is_none() && 0 < listed && listed < network.count {
                    malformed!(
                        source,
                        usize::MAX,
                        "the file ends after {listed} of {} vertices; it may be cut short",
                        network.count
                    );
                }
                networks.push(network);
            }
            ("arcs" | "edges" | "arcslist" | "edgeslist" | "matrix", Some(network)) => {
                network.edges(&keyword, rest, body)?
            }
            (_, None) => malformed!(source, place, "{line:?} comes before any *Vertices"),
            _ => malformed!(source, place, "{line:?} is not a Pajek section"),
        }
    }
    attach(&columns, &mut networks);
    Ok(networks.into_iter().map(|network| network.builder).collect())
}

/// A project's partition or vector: a value for each vertex of some network.
struct Column<'a> {
    name: &'a str,
    value_type: ValueType,
    values: Vec<&'a str>,
    /// How many networks come before it.
    after: usize,
}

impl<'a> Column<'a> {
    fn new(keyword: &str, name: &'a str, body: &'a str, after: usize) -> Option<Self> {
        let (value_type, unnamed, extension) = match keyword {
            "partition" => (ValueType::Integer, "partition", ".clu"),
            "vector" => (ValueType::Number, "vector", ".vec"),
            _ => return None,
        };
        let name = Some(name.trim_matches('"').trim_end_matches(extension)).filter(|name| !name.is_empty());
        let values = lines(body).flat_map(str::split_ascii_whitespace).collect();
        Some(Self { name: name.unwrap_or(unnamed), value_type, values, after })
    }
}

/// Gives each column to the last network of its size before it, or else the first after it.
fn attach(columns: &[Column], networks: &mut [Network]) {
    let (mut by_size, mut uses) = (HashMap::<usize, Vec<usize>>::new(), HashMap::new());
    networks.iter().enumerate().for_each(|(place, network)| by_size.entry(network.count).or_default().push(place));
    for column in columns {
        let Some(places) = by_size.get(&column.values.len()) else { continue };
        let place = places[places.partition_point(|&place| place < column.after).saturating_sub(1)];
        let name = match *uses.entry((place, column.name)).and_modify(|count| *count += 1).or_insert(1usize) {
            1 => column.name.to_owned(),
            copy => format!("{} {copy}", column.name),
        };
        for (node, value) in (0..).zip(&column.values).filter(|(_, value)| !MISSING.contains(value)) {
            networks[place].builder.attributes.set(node, &name, value, Some(column.value_type));
        }
    }
}

struct Network<'a> {
    source: &'a Source<'a>,
    builder: Builder,
    count: usize,
    /// How many vertices the first mode has, if there are two.
    first_mode: Option<usize>,
    /// The first vertex's number: 1, or 0 in some tools' files.
    base: usize,
    labels: HashMap<&'a str, Node>,
    relations: HashMap<usize, &'a str>,
}

impl<'a> Network<'a> {
    fn new(source: &'a Source<'a>, sizes: &str, place: usize) -> Result<Self> {
        let mut sizes = sizes.trim_start_matches(':').split_ascii_whitespace();
        let count = source.count(sizes.next().unwrap_or_default(), "vertices", place)?;
        let first_mode = sizes.next().and_then(|size| size.parse().ok()).filter(|&size| size != 0 && size != count);
        let mut builder = Builder::counted(count, 1, source.options);
        if let Some(size) = first_mode {
            if size > count {
                malformed!(source, place, "the first mode has {size} of only {count} vertices");
            }
            builder.second_mode_from(size);
        }
        Ok(Self { source, builder, count, first_mode, base: 1, labels: HashMap::new(), relations: HashMap::new() })
    }

    fn vertices(&mut self, lines: impl Iterator<Item = &'a str>) -> Result<usize> {
        let mut listed = 0;
        for line in lines {
            let (number, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            if listed == 0 && number == "0" {
                self.base = 0;
                self.builder.note("vertices are numbered from 0");
            }
            let (node, (label, closed)) = (self.node(number)?, label(rest.trim_start()));
            if !closed {
                self.builder.note("closed a quote that was left open");
            }
            self.builder.label(node, &unescaped(label));
            self.labels.insert(label, node);
            listed += 1;
        }
        Ok(listed)
    }

    fn node(&self, word: &str) -> Result<Node> {
        let numbered =
            word.parse::<usize>().map(|number| number.checked_sub(self.base).filter(|&node| node < self.count));
        let node = numbered
            .map_or_else(|_| self.labels.get(word.trim_matches('"')).copied(), |node| node.map(|node| node as Node));
        node.ok_or_else(|| {
            self.source.fault(self.source.place(word), format!("{word:?} is not one of the {} vertices", self.count))
        })
    }

    fn enter(&mut self, relation: Option<usize>) {
        let name = relation
            .map(|number| self.relations.get(&number).map_or_else(|| number.to_string(), |&name| name.to_owned()));
        match name {
            Some(name) => self.builder.relation(&name, relation),
            None => self.builder.outside_relations(),
        }
    }

    /// Reads a section such as `*Arcs :2 "advice"`.
    fn edges(&mut self, keyword: &str, rest: &'a str, body: &'a str) -> Result<()> {
        let rest = rest.strip_prefix(':').unwrap_or_default().trim_start();
        let (number, name) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let (relation, name) = (number.parse().ok(), label(name.trim_start()).0);
        self.relations.extend(relation.zip(Some(name)).filter(|_| !name.is_empty()));
        self.enter(relation);
        if keyword == "matrix" {
            return self.matrix(lines(body).flat_map(str::split_ascii_whitespace));
        }
        let (directed, mut prefixed) = (Some(keyword.starts_with("arcs")), false);
        if self.base == 1 && !keyword.ends_with("list") {
            let ranges = [0..self.count, 0..self.count];
            if read_positions(body, ranges, directed, &mut self.builder, self.source.context)?.is_some() {
                return Ok(());
            }
        }
        for (index, line) in lines(body).enumerate() {
            self.source.check_now_and_then(index)?;
            let own = line.split_once(':').and_then(|(number, rest)| Some((number.trim_end().parse().ok()?, rest)));
            if own.is_some() || prefixed {
                self.enter(own.map(|own| own.0).or(relation));
                prefixed = own.is_some();
            }
            let mut words = own.map_or(line, |own| own.1).split_ascii_whitespace();
            let from = self.node(words.next().unwrap_or(line))?;
            if keyword.ends_with("list") {
                for word in words {
                    self.builder.edge_with([from, self.node(word.trim_start_matches('-'))?], None, directed);
                }
            } else {
                let Some(to) = words.next() else {
                    malformed!(self.source, self.source.place(line), "the edge {line:?} has one end")
                };
                // An edge's other attributes start with a letter, as do INF and NaN.
                let weight =
                    words.next().filter(|word| !word.starts_with(char::is_alphabetic) || word.parse::<f64>().is_ok());
                let weight =
                    weight.map_or(Ok(None), |word| self.source.attribute_weight(word, self.source.place(word)))?;
                self.builder.edge_with([from, self.node(to)?], weight, directed);
            }
        }
        Ok(())
    }

    fn matrix(&mut self, words: impl Iterator<Item = &'a str>) -> Result<()> {
        let (height, width) = self.first_mode.map_or((self.count, self.count), |first| (first, self.count - first));
        self.builder.directed = self.first_mode.is_none();
        let (mut seen, mut place) = (0, usize::MAX);
        for word in words {
            place = self.source.place(word);
            if seen == height * width {
                malformed!(self.source, place, "the matrix has more than {height} by {width} cells");
            }
            let ends = [seen / width, self.count - width + seen % width];
            self.builder.cell(ends.map(|end| end as Node), self.source.number(word, place)?);
            seen += 1;
        }
        if seen < height * width {
            malformed!(
                self.source,
                place,
                "the matrix ends after {seen} of {height} by {width} cells; it may be cut short"
            );
        }
        Ok(())
    }
}

/// The label at the start of some text, and whether any quote around it was closed. It may hold quotes itself.
fn label(text: &str) -> (&str, bool) {
    let Some(inner) = text.strip_prefix('"') else { return (text.split_whitespace().next().unwrap_or_default(), true) };
    let ends = |&at: &usize| inner[at + 1..].chars().next().is_none_or(char::is_whitespace);
    // Any later quotes come in pairs, around the values of attributes.
    let close =
        inner.rmatch_indices('"').map(|quote| quote.0).step_by(2).filter(ends).last().or_else(|| inner.rfind('"'));
    (&inner[..close.unwrap_or(inner.len())], close.is_some())
}

/// Whether a label reads back as it stands between quotes, here and in networkx, for which a backslash escapes.
fn is_plain(label: &str) -> bool {
    !label.contains(|letter: char| letter == '"' || letter.is_ascii_control() && letter != '\t')
        && !label.contains("\\\\")
        && !label.ends_with('\\')
        && unescaped(label) == label
}

pub fn write(sink: &mut Sink) -> Result<()> {
    let graph = sink.graph;
    if let Some(label) = graph.labels().and_then(|labels| labels.iter().find(|label| !is_plain(label))) {
        sink.notes.push(format!(
            "Pajek escapes letters in labels such as {label:?}, and networkx and igraph leave them so; GraphML does not"
        ));
    }
    // networkx takes no size of a first mode on this line.
    sink.text(&format!("*Vertices {}\n", graph.node_count()))?;
    sink.nodes(|out, node| {
        let _ = write!(out, "{} \"", node + 1);
        match graph.label(node) {
            label if is_plain(&label) => out.push_str(&label),
            label => push_escaped(out, &label, |letter| matches!(letter, '"' | '&' | '\\' | '\0'..='\u{1f}')),
        }
        out.push_str("\"\n");
    })?;
    sink.text(if graph.is_directed() { "*Arcs\n" } else { "*Edges\n" })?;
    sink.holds = Holds::NODES_AND_WEIGHTS;
    sink.edges(|out, [u, v], weight| {
        push_pair(out, ["", " ", ""], [u + 1, v + 1]);
        push_weight(out, [" ", ""], weight);
        out.push('\n');
    })
}
