//! GML: nested lists of keys and values.

use std::borrow::Cow;
use std::fmt::Write;

use crate::Result;
use crate::graph::{Value, ValueType, WeightKind};
use crate::io::builder::Builder;
use crate::io::limits::MAX_DEPTH;
use crate::io::malformed;
use crate::io::sink::{Holds, Sink, push_escaped, push_pair, push_real, push_weight};
use crate::io::source::{Source, is_true, unescaped};

/// A `graph [` among the first few keys.
pub fn recognise(source: &Source) -> bool {
    let mut parser = Parser { source, at: 0 };
    let mut last = "";
    for _ in 0..40 {
        match parser.token() {
            Ok("[") if last.eq_ignore_ascii_case("graph") => return true,
            Ok("{" | "") | Err(_) => break,
            Ok(token) if token.contains('{') && !token.starts_with('"') => break,
            Ok(token) => last = token,
        }
    }
    false
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let (mut parser, mut graphs) = (Parser { source, at: 0 }, Vec::new());
    while let Some((key, value)) = parser.entry(false)? {
        if value == "[" && is(key, "graph") {
            source.check_room(graphs.len(), parser.at)?;
            graphs.push(parser.graph()?);
        } else {
            parser.skip(value)?;
        }
    }
    Ok(graphs)
}

struct Parser<'a> {
    source: &'a Source<'a>,
    at: usize,
}

impl<'a> Parser<'a> {
    /// A bracket, a word, or a string with its quotes; empty at the end.
    #[inline(always)]
    fn token(&mut self) -> Result<&'a str> {
        let (text, bytes, mut at) = (self.source.text, self.source.text.as_bytes(), self.at);
        let first = loop {
            match bytes.get(at) {
                Some(..=b' ') => at += 1,
                Some(b'#') => at += memchr::memchr(b'\n', &bytes[at..]).unwrap_or(bytes.len() - at),
                Some(&first) => break first,
                None => return Ok(&text[at..]),
            }
        };
        let start = at;
        at += 1;
        if first == b'"' {
            at = self.string_end(start)?;
        } else if first != b'[' && first != b']' {
            while bytes.get(at).is_some_and(|&byte| byte > b' ' && byte != b'[' && byte != b']' && byte != b'"') {
                at += 1;
            }
        }
        self.at = at;
        Ok(&text[start..at])
    }

    /// GML has no backslash escapes, but some tools write `\"`: such a quote ends no string that goes on in its line.
    fn string_end(&self, start: usize) -> Result<usize> {
        let rest = &self.source.text.as_bytes()[start + 1..];
        let escaped = |at: usize| {
            let goes_on =
                || memchr::memchr3(b'"', b'\n', b']', &rest[at + 1..]).is_some_and(|next| rest[at + 1 + next] == b'"');
            rest[..at].ends_with(b"\\") && goes_on()
        };
        let end = memchr::memchr_iter(b'"', rest).find(|&at| !escaped(at));
        end.map(|end| start + end + 2).ok_or_else(|| self.source.fault(start, "a string is never closed"))
    }

    /// The next key and its value, until the list ends.
    #[inline(always)]
    fn entry(&mut self, nested: bool) -> Result<Option<(&'a str, &'a str)>> {
        let key = self.token()?;
        match key.as_bytes().first() {
            Some(b']') if nested => return Ok(None),
            None if !nested => return Ok(None),
            None => {
                malformed!(self.source, self.source.text.len(), "the file ends before its last ]; it may be cut short")
            }
            Some(b'[' | b']' | b'"') => malformed!(self.source, self.at, "expected a key, but found {key:?}"),
            Some(_) => {}
        }
        match self.token()? {
            "" | "]" => malformed!(self.source, self.source.place(key), "the key {key:?} has no value"),
            value => Ok(Some((key, value))),
        }
    }

    fn skip(&mut self, value: &str) -> Result<()> {
        let mut depth = usize::from(value == "[");
        while depth > 0 {
            match self.token()? {
                "[" if depth == MAX_DEPTH => malformed!(self.source, self.at, "lists nest over {MAX_DEPTH} deep"),
                "[" => depth += 1,
                "]" => depth -= 1,
                "" => {
                    malformed!(self.source, self.source.text.len(), "the file ends inside a list; it may be cut short")
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn graph(&mut self) -> Result<Builder> {
        let (mut builder, mut entries) = (Builder::new(self.source.options), 0usize);
        while let Some((key, value)) = self.entry(true)? {
            entries += 1;
            self.source.check_now_and_then(entries)?;
            match value {
                "[" if is(key, "edge") => self.edge(&mut builder)?,
                "[" if is(key, "node") => self.node(&mut builder)?,
                "[" => self.skip(value)?,
                _ if is(key, "directed") => builder.directed = is_true(value),
                "\"length\"" if key == "weight_kind" => builder.weight_kind = WeightKind::Length,
                _ if is(key, "name") || is(key, "label") => builder.name = Some(unquoted(value).into_owned()),
                _ => {}
            }
        }
        builder.check_declared(self.source)?;
        Ok(builder)
    }

    fn node(&mut self, builder: &mut Builder) -> Result<()> {
        let (start, mut id, mut label, mut name, mut second) = (self.at, None, None, None, false);
        let mut others = Vec::new();
        while let Some((key, value)) = self.entry(true)? {
            match value {
                "[" => self.skip(value)?,
                _ if is(key, "id") => id = id.or(Some(value)),
                _ if is(key, "label") => label = Some(value),
                _ if is(key, "name") => name = Some(value),
                _ if is(key, "bipartite") => second = is_true(value),
                "1" if key == "type" && self.source.text.starts_with("Creator \"igraph") => second = true,
                _ => {}
            }
            others.extend((value != "[" && !is(key, "id") && !is(key, "label")).then_some((key, value)));
        }
        let Some(id) = id.or(label) else { malformed!(self.source, start, "a node has no id") };
        let node = builder.declare(&unquoted(id), self.source, start)?;
        label.or(name).into_iter().for_each(|label| builder.label(node, &unquoted(label)));
        for (key, value) in others {
            builder.attributes.set(node, key, &unquoted(value), value.starts_with('"').then_some(ValueType::Text));
        }
        builder.second_mode(second.then_some(node));
        Ok(())
    }

    fn edge(&mut self, builder: &mut Builder) -> Result<()> {
        let (start, mut from, mut to, mut weight, mut directed) = (self.at, None, None, None, None);
        while let Some((key, value)) = self.entry(true)? {
            match value {
                "[" => self.skip(value)?,
                _ if is(key, "source") => from = from.or(Some(value)),
                _ if is(key, "target") => to = to.or(Some(value)),
                _ if is(key, "directed") => directed = Some(is_true(value)),
                _ if self.source.options.is_weight(key) && (weight.is_none() || is(key, "weight")) => {
                    weight = self.source.attribute_weight(&unquoted(value), self.at)?;
                }
                _ => {}
            }
        }
        let (Some(from), Some(to)) = (from, to) else {
            malformed!(self.source, start, "an edge lacks its source or target")
        };
        let ends = [builder.refer(&unquoted(from), start), builder.refer(&unquoted(to), start)];
        builder.edge_with(ends, weight, directed);
        Ok(())
    }
}

#[inline(always)]
fn is(key: &str, name: &str) -> bool {
    key == name || key.eq_ignore_ascii_case(name)
}

#[inline]
fn unquoted(value: &str) -> Cow<'_, str> {
    if value.starts_with('"') { unescaped(&value[1..value.len() - 1]) } else { value.into() }
}

/// GML is ASCII, and networkx reads nothing else; but igraph resolves only XML's five named entities.
fn is_numbered(letter: char) -> bool {
    !matches!(letter, ' '..='~' | '\t')
}

fn push_string(out: &mut String, text: &str) {
    out.push('"');
    push_escaped(out, text, |letter| is_numbered(letter) || matches!(letter, '"' | '&'));
    out.push('"');
}

/// A key starts with a letter, and goes on with letters, digits and underscores.
fn key(name: &str) -> String {
    let key = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    if key.starts_with(|letter: char| letter.is_ascii_alphabetic()) { key } else { format!("x{key}") }
}

pub fn write(sink: &mut Sink) -> Result<()> {
    let graph = sink.graph;
    sink.holds = Holds::ALL;
    let is_name = |text: &str| graph.attributes().iter().any(|attribute| attribute.name() == text);
    if let Some(text) = graph.texts().find(|text| text.contains(is_numbered) && !is_name(text)) {
        sink.notes
            .push(format!("GML escapes letters in text such as {text:?}, and igraph leaves them so; GraphML does not"));
    }
    if let Some(flags) = graph.attributes().iter().find(|attribute| attribute.value_type() == ValueType::Boolean) {
        sink.notes.push(format!("GML has no booleans, so those such as {:?} are 0 and 1; GraphML has", flags.name()));
    }
    let reserved = if graph.sides().is_some() { &["id", "label", "bipartite"][..] } else { &["id", "label"] };
    let keys = sink.attribute_names(reserved, key);
    // Modes are `bipartite` to networkx and `type` to igraph.
    let mode_keys = if keys.iter().any(|key| key == "type") { &["bipartite"][..] } else { &["bipartite", "type"] };
    let lengths = if graph.weight_kind() == WeightKind::Length { "  weight_kind \"length\"\n" } else { "" };
    sink.text(&format!("graph [\n  directed {}\n{lengths}", u8::from(graph.is_directed())))?;
    sink.nodes(|out, node| {
        let _ = write!(out, "  node [ id {node} label ");
        push_string(out, &graph.label(node));
        if let Some(sides) = graph.sides() {
            mode_keys.iter().for_each(|key| _ = write!(out, " {key} {}", u8::from(sides[node as usize])));
        }
        for (key, attribute) in keys.iter().zip(graph.attributes()) {
            let Some(value) = attribute.get(node) else { continue };
            out.extend([" ", key, " "]);
            match value {
                &Value::Boolean(flag) => out.push(if flag { '1' } else { '0' }),
                Value::Integer(number) => out.push_str(&number.to_string()),
                &Value::Number(number) => push_real(out, number),
                Value::Text(text) => push_string(out, text),
            }
        }
        out.push_str(" ]\n");
    })?;
    sink.edges(|out, ends, weight| {
        push_pair(out, ["  edge [ source ", " target ", ""], ends);
        match weight {
            // networkx reads no other spelling.
            Some(weight) if weight.is_nan() => out.push_str(" weight NAN"),
            _ => push_weight(out, [" weight ", ""], weight),
        }
        out.push_str(" ]\n");
    })?;
    sink.text("]\n")
}
