//! Graphviz's DOT language.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::Result;
use crate::base::text::grouped;
use crate::graph::Node;
use crate::io::builder::Builder;
use crate::io::limits::{self, MAX_DEPTH};
use crate::io::malformed;
use crate::io::source::Source;

#[derive(Clone, Debug, PartialEq)]
enum Token<'a> {
    /// A bare name, which may be a keyword.
    Word(&'a str),
    Quoted(Cow<'a, str>),
    /// `--` or `->`.
    Link,
    Mark(u8),
    End,
}

struct Lexer<'a> {
    source: &'a Source<'a>,
    rest: &'a str,
    /// The next token, and its place.
    token: Token<'a>,
    place: usize,
}

impl<'a> Lexer<'a> {
    fn new(source: &'a Source<'a>) -> Result<Self> {
        let mut lexer = Self { source, rest: source.text, token: Token::End, place: 0 };
        lexer.advance().map(|_| lexer)
    }

    fn skip_comments(&mut self) {
        loop {
            self.rest = self.rest.trim_start();
            let close = match self.rest.as_bytes() {
                [b'/', b'*', ..] => "*/",
                [b'/', b'/', ..] | [b'#', ..] => "\n",
                _ => return,
            };
            self.rest = &self.rest[self.rest[1..].find(close).map_or(self.rest.len(), |at| 1 + at + close.len())..];
        }
    }

    /// Returns the next token, and reads the one after.
    fn advance(&mut self) -> Result<Token<'a>> {
        self.skip_comments();
        self.place = self.source.place(self.rest);
        let in_word = |letter: char| letter.is_ascii_alphanumeric() || "_.".contains(letter) || !letter.is_ascii();
        let (token, length) = match self.rest.as_bytes() {
            [] => (Token::End, 0),
            [b'-', b'-' | b'>', ..] => (Token::Link, 2),
            [b'"', ..] => (Token::Quoted(self.string()?), 0),
            [b'<', ..] => self.html().map(|end| (Token::Quoted(self.rest[1..end].into()), end + 1))?,
            [first, ..] if *first == b'-' || in_word(char::from(*first)) => {
                let sign = usize::from(*first == b'-');
                let end = self.rest[sign..].find(|letter| !in_word(letter)).map_or(self.rest.len(), |at| sign + at);
                (Token::Word(&self.rest[..end]), end)
            }
            [first, ..] => (Token::Mark(*first), 1),
        };
        self.rest = &self.rest[length..];
        Ok(std::mem::replace(&mut self.token, token))
    }

    /// A quoted string, with any that `+` joins to it.
    fn string(&mut self) -> Result<Cow<'a, str>> {
        let mut text = Cow::from("");
        while let Some(inner) = self.rest.strip_prefix('"') {
            let mut escaped = false;
            let end = inner.bytes().position(|byte| {
                let closes = byte == b'"' && !escaped;
                escaped = byte == b'\\' && !escaped;
                closes
            });
            let Some(part) = end.map(|end| &inner[..end]) else {
                malformed!(self.source, self.place, "a string is never closed")
            };
            text += if part.contains('\\') {
                part.replace("\\\"", "\"").replace("\\\r\n", "").replace("\\\n", "").into()
            } else {
                Cow::from(part)
            };
            self.rest = &inner[part.len() + 1..];
            self.skip_comments();
            let Some(rest) = self.rest.strip_prefix('+') else { break };
            self.rest = rest;
            self.skip_comments();
        }
        Ok(text)
    }

    fn html(&self) -> Result<usize> {
        let mut depth = 0i64;
        let end = self.rest.bytes().position(|byte| {
            depth += i64::from(byte == b'<') - i64::from(byte == b'>');
            depth == 0
        });
        end.ok_or_else(|| self.source.fault(self.place, "a < is never closed"))
    }

    fn is_keyword(&self, keyword: &str) -> bool {
        matches!(self.token, Token::Word(word) if word.eq_ignore_ascii_case(keyword))
    }

    fn keyword(&mut self, keyword: &str) -> Result<bool> {
        if self.is_keyword(keyword) { self.advance().map(|_| true) } else { Ok(false) }
    }

    fn mark(&mut self, mark: u8) -> Result<bool> {
        if self.token == Token::Mark(mark) { self.advance().map(|_| true) } else { Ok(false) }
    }

    fn optional_id(&mut self) -> Result<Option<Cow<'a, str>>> {
        if matches!(self.token, Token::Word(_) | Token::Quoted(_)) { self.id().map(Some) } else { Ok(None) }
    }

    fn id(&mut self) -> Result<Cow<'a, str>> {
        let place = self.place;
        match self.advance()? {
            Token::Word(word) => Ok(word.into()),
            Token::Quoted(text) => Ok(text),
            Token::End => malformed!(self.source, place, "the file ends inside a graph; it may be cut short"),
            Token::Link => malformed!(self.source, place, "an edge lacks an end"),
            Token::Mark(mark) => malformed!(self.source, place, "expected a name, but found {:?}", char::from(mark)),
        }
    }

    /// A graph's first words, up to its brace: whether it is directed, and its name.
    fn opening(&mut self) -> Result<(bool, Option<Cow<'a, str>>)> {
        self.keyword("strict")?;
        let directed = self.keyword("digraph")?;
        let named = if directed || self.keyword("graph")? { Some(self.optional_id()?) } else { None };
        match named {
            Some(name) if self.token == Token::Mark(b'{') => Ok((directed, name)),
            _ => malformed!(self.source, self.place, "expected `graph {{` or `digraph {{`"),
        }
    }
}

pub fn recognise(source: &Source) -> bool {
    Lexer::new(source).and_then(|mut lexer| lexer.opening()).is_ok()
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let (mut lexer, mut graphs, mut budget) = (Lexer::new(source)?, Vec::new(), limits::implied(source.text.len()));
    while lexer.token != Token::End {
        source.check_room(graphs.len(), lexer.place)?;
        let mut builder = Builder::new(source.options);
        (builder.directed, builder.name) =
            lexer.opening().map(|(directed, name)| (directed, name.map(String::from)))?;
        let mut parser = Parser {
            lexer: &mut lexer,
            builder,
            subgraphs: HashMap::new(),
            node_defaults: Vec::new(),
            budget: &mut budget,
        };
        parser.block(Attributes::default(), 0)?;
        graphs.push(parser.builder);
        lexer.mark(b';')?;
    }
    Ok(graphs)
}

/// What matters of a list of attributes.
#[derive(Clone, Copy, Default)]
struct Attributes {
    weight: Option<f64>,
    /// Whether the edge has no arrow, or one at each end.
    mutual: bool,
}

/// The keys and values in a list of attributes, but for HTML.
type Pairs<'a> = Vec<(Cow<'a, str>, Cow<'a, str>)>;

/// How many bytes of a default that is copied to a node count as one implied edge.
const BYTES_PER_EDGE: usize = 32;

struct Parser<'p, 'a> {
    lexer: &'p mut Lexer<'a>,
    builder: Builder,
    /// The nodes of each named subgraph, which may be opened again.
    subgraphs: HashMap<Cow<'a, str>, Vec<Node>>,
    /// What `node [...]` has set for the nodes that are yet to come.
    node_defaults: Pairs<'a>,
    /// How many more edges and members the file may imply: `{a b} -- {c d}` is four edges.
    budget: &'p mut usize,
}

impl<'a> Parser<'_, 'a> {
    fn spend(&mut self, count: usize) -> Result<()> {
        let (source, place) = (self.lexer.source, self.lexer.place);
        let most = || grouped(limits::implied(source.text.len()));
        *self.budget = self
            .budget
            .checked_sub(count)
            .ok_or_else(|| source.fault(place, format!("subgraphs expand to over {} edges", most())))?;
        source.check_now_and_then(*self.budget)
    }

    /// The statements between braces. Returns the nodes that they name, unless this is the whole graph.
    fn block(&mut self, mut defaults: Attributes, depth: usize) -> Result<Vec<Node>> {
        if depth > MAX_DEPTH {
            malformed!(self.lexer.source, self.lexer.place, "subgraphs nest over {MAX_DEPTH} deep");
        }
        let (mut members, outer_defaults) = (Vec::new(), self.node_defaults.clone());
        self.spend(outer_defaults.len())?;
        let opened = self.lexer.mark(b'{')?;
        while opened && !self.lexer.mark(b'}')? {
            if self.lexer.keyword("edge")? {
                self.attributes(&mut defaults)?;
            } else if self.lexer.keyword("node")? {
                for (key, value) in self.attributes(&mut Attributes::default())? {
                    self.spend(self.node_defaults.len())?;
                    self.node_defaults.retain(|(known, _)| *known != key);
                    self.node_defaults.extend((!is_label(&key)).then_some((key, value)));
                }
            } else if self.lexer.keyword("graph")? {
                self.attributes(&mut Attributes::default())?;
            } else if !(self.lexer.mark(b';')? || self.lexer.mark(b',')?) {
                let named = self.statement(defaults, depth)?;
                members.extend(named.into_iter().flatten().filter(|_| depth > 0));
            }
        }
        self.node_defaults = outer_defaults;
        Ok(members)
    }

    fn statement(&mut self, mut attributes: Attributes, depth: usize) -> Result<Vec<Vec<Node>>> {
        let mut groups = vec![self.group(attributes, depth)?];
        while self.lexer.token == Token::Link {
            self.lexer.advance()?;
            groups.push(self.group(attributes, depth)?);
        }
        let pairs = self.attributes(&mut attributes)?;
        if let [group] = &groups[..] {
            self.spend(cost(&pairs).saturating_mul(group.len().saturating_sub(1)))?;
            for (key, value) in &pairs {
                if let (&[node], true) = (&group[..], is_label(key)) {
                    self.builder.label(node, value);
                }
                group.iter().for_each(|&node| self.builder.attributes.set(node, key, value, None));
            }
        }
        for pair in groups.windows(2) {
            self.spend(pair[0].len().saturating_mul(pair[1].len()))?;
            for ends in pair[0].iter().flat_map(|&from| pair[1].iter().map(move |&to| [from, to])) {
                self.builder.edge_with(ends, attributes.weight, attributes.mutual.then_some(false));
            }
        }
        Ok(groups)
    }

    /// A subgraph or a list of nodes. An assignment such as `rankdir=LR` names none.
    fn group(&mut self, defaults: Attributes, depth: usize) -> Result<Vec<Node>> {
        if self.lexer.keyword("subgraph")? || self.lexer.token == Token::Mark(b'{') {
            let name = self.lexer.optional_id()?;
            let mut members = self.block(defaults, depth + 1)?;
            members.extend(name.as_ref().and_then(|name| self.subgraphs.get(name)).into_iter().flatten());
            self.spend(members.len())?;
            members.sort_unstable();
            members.dedup();
            self.subgraphs.extend(name.map(|name| (name, members.clone())));
            return Ok(members);
        }
        let mut nodes = Vec::new();
        loop {
            let id = self.lexer.id()?;
            if self.lexer.mark(b'=')? {
                return self.lexer.id().map(|_| nodes);
            }
            nodes.push(self.node(&id)?);
            while self.lexer.mark(b':')? {
                self.lexer.id()?;
            }
            if !self.lexer.mark(b',')? {
                return Ok(nodes);
            }
        }
    }

    /// The node with this id. A new one takes the defaults.
    fn node(&mut self, id: &str) -> Result<Node> {
        let (known, node) = (self.builder.node_count(), self.builder.node(id));
        if node as usize == known && !self.node_defaults.is_empty() {
            self.spend(cost(&self.node_defaults))?;
            self.node_defaults.iter().for_each(|(key, value)| self.builder.attributes.set(node, key, value, None));
        }
        Ok(node)
    }

    /// Reads any lists of attributes, and returns those that a node could have.
    fn attributes(&mut self, attributes: &mut Attributes) -> Result<Pairs<'a>> {
        let (source, mut pairs) = (self.lexer.source, Vec::new());
        while self.lexer.mark(b'[')? {
            while !self.lexer.mark(b']')? {
                let key = self.lexer.id()?;
                let given = self.lexer.mark(b'=')?;
                let plain = !source.text[self.lexer.place..].starts_with('<');
                let value = if given { self.lexer.id()? } else { Cow::from("") };
                match &*key {
                    // DOT's own weight guides the layout, and an edge of weight 0 is still drawn.
                    _ if source.options.is_weight(&key) => {
                        let weight = source.attribute_weight(&value, self.lexer.place)?;
                        attributes.weight = weight.map(|weight| {
                            if weight == 0.0 && source.options.weight.is_none() { f64::NAN } else { weight }
                        });
                    }
                    "dir" => attributes.mutual = value == "none" || value == "both",
                    _ => {}
                }
                pairs.extend((plain && !value.contains("\\N")).then_some((key, value)));
                _ = self.lexer.mark(b',')? || self.lexer.mark(b';')?;
            }
        }
        Ok(pairs)
    }
}

fn is_label(key: &str) -> bool {
    key == "label" || key == "name"
}

/// What a copy of these attributes takes from the budget.
fn cost(pairs: &Pairs) -> usize {
    pairs.iter().map(|(_, value)| 1 + value.len() / BYTES_PER_EDGE).sum()
}
