//! TNTP, the format of the Transportation Networks collection: a road network's links, or trips between its zones.

use crate::Result;
use crate::base::text::grouped;
use crate::io::builder::Builder;
use crate::io::source::Source;
use crate::io::{malformed, pick};

/// A link's columns, unless a header names them otherwise.
const COLUMNS: &[&str] =
    &["init_node", "term_node", "capacity", "length", "free_flow_time", "b", "power", "speed", "toll", "link_type"];

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim_ascii).filter(|line| !line.is_empty())
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';', ':']).filter(|word| !word.is_empty())
}

pub fn recognise(source: &Source) -> bool {
    let is_count = |line: &str| line.get(..11).is_some_and(|start| start.eq_ignore_ascii_case("<NUMBER OF "));
    lines(source.text).take(100).take_while(|line| line.starts_with(['<', '~'])).any(is_count)
}

/// What stands above the links.
#[derive(Default)]
struct Metadata<'a> {
    zones: Option<usize>,
    nodes: Option<usize>,
    links: Option<usize>,
    header: &'a str,
}

impl<'a> Metadata<'a> {
    fn take(&mut self, line: &'a str, source: &Source) -> Result<()> {
        let Some((tag, value)) = line.strip_prefix('<').and_then(|rest| rest.split_once('>')) else {
            self.header = line.trim_start_matches('~');
            return Ok(());
        };
        let (field, what) = match tag.to_ascii_uppercase().as_str() {
            "NUMBER OF ZONES" => (&mut self.zones, "zones"),
            "NUMBER OF NODES" => (&mut self.nodes, "nodes"),
            "NUMBER OF LINKS" => (&mut self.links, "links"),
            _ => return Ok(()),
        };
        // Files of flows give -1.
        let value = words(value).next().filter(|value| *value != "-1");
        *field = value.map(|value| source.count(value, what, source.place(line))).transpose()?;
        Ok(())
    }

    /// Links have many numbers, and none is a weight unless the user says so.
    fn weight_column(&self, source: &Source) -> Result<Option<usize>> {
        let Some(wanted) = source.options.chosen_weight() else { return Ok(None) };
        let names: Vec<_> = match self.header.contains('\t') {
            true => self.header.split(['\t', ';']).map(str::trim).filter(|name| !name.is_empty()).collect(),
            false => words(self.header).collect(),
        };
        pick("column", wanted, &names).or_else(|_| pick("column", wanted, COLUMNS)).map(Some)
    }
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let (mut lines, mut metadata) = (lines(source.text).peekable(), Metadata::default());
    let is_origin = |line: &str| words(line).next().is_some_and(|word| word.eq_ignore_ascii_case("origin"));
    while let Some(line) = lines.next_if(|line| !line.starts_with(|c: char| c.is_ascii_digit()) && !is_origin(line)) {
        metadata.take(line, source)?;
    }
    let are_trips = lines.peek().is_some_and(|line| is_origin(line));
    let column = if are_trips { None } else { metadata.weight_column(source)? };
    let (mut origin, mut links) = (0, Vec::new());
    for (index, line) in lines.filter(|line| !line.starts_with('~')).enumerate() {
        source.check_now_and_then(index)?;
        let (place, mut cells) = (source.place(line), words(line));
        let node = |word: Option<&str>| {
            let number = word.and_then(|word| word.parse::<u32>().ok());
            number.ok_or_else(|| source.fault(place, format!("expected nodes' numbers, but found {line:?}")))
        };
        let number = |word: Option<&str>| source.number(word.unwrap_or_default(), place);
        if are_trips && is_origin(line) {
            origin = node(cells.nth(1))?;
        } else if are_trips {
            while let Some(zone) = cells.next() {
                links.push(([origin, node(Some(zone))?], Some(number(cells.next())?)));
            }
        } else if words(line).next().is_some() {
            let weight = column.map(|column| number(words(line).nth(column))).transpose()?;
            links.push(([node(cells.next())?, node(cells.next())?], weight));
        }
    }
    if let Some(declared) = metadata.links.filter(|&declared| links.len() < declared) {
        let share = format!("{} of {}", grouped(links.len()), grouped(declared));
        malformed!(source, usize::MAX, "the file ends after {share} links; it may be cut short");
    }
    if links.is_empty() {
        malformed!(source, usize::MAX, "the file ends before any link");
    }
    let mut builder = build(source, &links, if are_trips { metadata.zones } else { metadata.nodes });
    if are_trips {
        builder.note("trips between zones");
    }
    Ok(vec![builder])
}

/// The declared nodes count from 1, unless the links show that the file numbers them in some other way.
fn build(source: &Source, links: &[([u32; 2], Option<f64>)], declared: Option<usize>) -> Builder {
    let fits = |&count: &usize| links.iter().flat_map(|link| link.0).all(|id| (1..=count).contains(&(id as usize)));
    let count = declared.filter(fits);
    let mut builder =
        count.map_or_else(|| Builder::new(source.options), |all| Builder::counted(all, 1, source.options));
    builder.directed = true;
    for &(ids, weight) in links {
        let ends = ids.map(|id| if count.is_some() { id - 1 } else { builder.node(itoa::Buffer::new().format(id)) });
        builder.edge(ends, weight);
    }
    builder.order_by_number();
    builder
}
