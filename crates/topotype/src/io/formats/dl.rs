//! UCINET's DL: a header of keywords, and then matrices, edge lists or node lists. Labels ignore case.

use crate::Result;
use crate::graph::Node;
use crate::io::builder::Builder;
use crate::io::ids::Ids;
use crate::io::malformed;
use crate::io::source::Source;
use crate::io::table::numbers::is_missing;

/// `DL`, and then a keyword.
pub fn recognise(source: &Source) -> bool {
    let mut words = Words(source.text);
    let keywords = ["n", "nr", "nc", "nm", "format", "labels"];
    words.keyword().is_some_and(|word| word == "dl")
        && words.keyword().is_some_and(|word| keywords.contains(&word.as_str()))
}

/// Words parted by blanks or commas, or held in quotes.
#[derive(Clone)]
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    fn until(&mut self, marks: &[char]) -> Option<&'a str> {
        let parts = |letter: char| letter.is_whitespace() || marks.contains(&letter);
        let text = self.0.trim_start_matches(parts);
        let quoted = text.strip_prefix('"').and_then(|inner| Some(inner.split_at(inner.find(['"', '\n'])?)));
        let (word, rest) = quoted
            .map_or_else(|| text.split_at(text.find(parts).unwrap_or(text.len())), |(word, rest)| (word, &rest[1..]));
        self.0 = rest;
        (!text.is_empty()).then_some(word)
    }

    fn keyword(&mut self) -> Option<String> {
        self.until(&[',', '=', ':']).map(str::to_lowercase)
    }

    /// Passes the next keyword if it is this one.
    fn accept(&mut self, wanted: &str) -> bool {
        let mut ahead = self.clone();
        let found = ahead.keyword().is_some_and(|word| word == wanted);
        self.0 = if found { ahead.0 } else { self.0 };
        found
    }

    /// Whether a keyword comes next, and not a label that is spelt like one.
    fn at_keyword(&self) -> bool {
        let mut ahead = self.clone();
        let Some(word) = ahead.keyword() else { return true };
        match word.as_str() {
            "data" | "labels" | "format" | "diagonal" | "n" | "nr" | "nc" | "nm" => {
                ahead.0.trim_start().starts_with([':', '=']) || (word == "labels" && ahead.accept("embedded"))
            }
            "row" | "col" | "column" | "level" | "matrix" => ahead.accept("labels"),
            _ => false,
        }
    }

    /// The labels up to the next keyword: one on each line, if that gives the count that is due.
    fn labels(&mut self, due: usize) -> Vec<&'a str> {
        self.0 = self.0.trim_start().trim_start_matches(':');
        let text = self.0;
        let words: Vec<_> = std::iter::from_fn(|| if self.at_keyword() { None } else { self.next() }).collect();
        let parts = text[..text.len() - self.0.len()].split([',', '\n']).map(|part| part.trim().trim_matches('"'));
        let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
        if words.len() != due && parts.len() == due { parts } else { words }
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.until(&[','])
    }
}

/// The rows, or the columns.
#[derive(Default)]
struct Side<'a> {
    count: Option<usize>,
    labels: Vec<&'a str>,
    embedded: bool,
}

#[derive(Default)]
struct Header<'a> {
    sides: [Side<'a>; 2],
    two_mode: bool,
    levels: Side<'a>,
    format: String,
    no_diagonal: bool,
}

impl<'a> Header<'a> {
    fn read(source: &Source, words: &mut Words<'a>) -> Result<Self> {
        let mut header = Self { format: "fullmatrix".to_owned(), ..Self::default() };
        let [rows, columns] = &mut header.sides;
        loop {
            let Some(keyword) = words.keyword() else { malformed!(source, usize::MAX, "the file ends before DATA:") };
            let place = source.place(words.0);
            let mut count = || source.count(&words.keyword().unwrap_or_default(), "nodes or matrices", place).map(Some);
            match keyword.as_str() {
                "dl" => {}
                "n" => (rows.count, columns.count) = count().map(|count| (count, count))?,
                "nr" => (rows.count, header.two_mode) = (count()?, true),
                "nc" => (columns.count, header.two_mode) = (count()?, true),
                "nm" => header.levels.count = count()?,
                "format" => header.format = words.keyword().unwrap_or_default(),
                "diagonal" => header.no_diagonal = words.keyword().is_some_and(|word| word == "absent" || word == "no"),
                "labels" | "embedded" if keyword == "embedded" || words.accept("embedded") => {
                    (rows.embedded, columns.embedded) = (true, true)
                }
                "labels" => rows.labels = words.labels(rows.count.unwrap_or(0)),
                "row" | "col" | "column" | "level" | "matrix" if words.accept("labels") => {
                    let side = match keyword.as_str() {
                        "row" => &mut *rows,
                        "col" | "column" => &mut *columns,
                        _ => &mut header.levels,
                    };
                    side.embedded = words.accept("embedded");
                    if !side.embedded {
                        side.labels = words.labels(side.count.unwrap_or(0));
                    }
                }
                "data" => break,
                _ => malformed!(source, place, "{keyword:?} is not a DL keyword"),
            }
        }
        words.0 = words.0.trim_start_matches([' ', '\t']).trim_start_matches(':');
        Ok(header)
    }
}

/// The nodes of one mode.
struct Mode {
    first: Node,
    count: usize,
    names: Ids,
}

struct Reader<'a> {
    source: &'a Source<'a>,
    header: Header<'a>,
    modes: Vec<Mode>,
    builder: Builder,
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let mut words = Words(source.text);
    let header = Header::read(source, &mut words)?;
    let (place, levels) = (source.place(words.0), header.levels.count.unwrap_or(1));
    let [Some(height), Some(width)] = header.sides.each_ref().map(|side| side.count) else {
        malformed!(source, place, "the header gives neither N nor both NR and NC")
    };
    source.check_room(levels.saturating_sub(1), place)?;
    let [rows, columns] = header.sides.each_ref().map(|side| side.labels.iter().map(|label| label.to_lowercase()));
    let same_labels = height == width && rows.len() > 0 && rows.eq(columns);
    let two_mode = header.format.ends_with('2') || (header.two_mode && !same_labels) || source.options.two_mode;
    let mode = |first: usize, count| Mode { first: first as Node, count, names: Ids::default() };
    let modes = if two_mode { vec![mode(0, height), mode(height, width)] } else { vec![mode(0, height)] };
    let mut builder = Builder::counted(modes.iter().map(|mode| mode.count).sum(), 1, source.options);
    (builder.directed, builder.symmetric) = (!two_mode, !two_mode);
    if two_mode {
        builder.second_mode_from(height);
    }
    let mut reader = Reader { source, header, modes, builder };
    reader.declare_labels()?;
    match reader.header.format.as_str() {
        "fullmatrix" | "fm" | "full" => reader.matrices(words, levels, |_| 0..width)?,
        half @ ("upperhalf" | "uh" | "lowerhalf" | "lh") => {
            let upper = half.starts_with('u');
            reader.builder.directed = false;
            reader.matrices(words, levels, |row| if upper { row..width } else { 0..width.min(row + 1) })?;
        }
        "edgelist1" | "el1" | "edgelist" | "edgelist2" | "el2" => reader.lists(words.0, levels, Reader::edge)?,
        "nodelist1" | "nl1" | "nodelist" | "nodelist2" | "nl2" => reader.lists(words.0, levels, Reader::neighbors)?,
        "nodelist1b" | "nl1b" => reader.counted_lists(words, levels)?,
        other => malformed!(source, place, "the DL format {other:?} is not read; export a full matrix or an edge list"),
    }
    Ok(vec![reader.builder])
}

impl<'a> Reader<'a> {
    fn declare_labels(&mut self) -> Result<()> {
        for side in 0..2 {
            let (labels, mode) = (std::mem::take(&mut self.header.sides[side].labels), side.min(self.modes.len() - 1));
            let Mode { first, count, names } = &mut self.modes[mode];
            if let Some(extra) = labels.get(*count) {
                malformed!(
                    self.source,
                    self.source.place(extra),
                    "there are {} labels for {count} nodes",
                    labels.len()
                );
            }
            for (node, label) in (*first..).zip(labels).skip(names.len()) {
                // A repeated label still takes up its place.
                let key = label.to_lowercase();
                names.number(&if names.find(&key).is_some() { format!("\n{node}") } else { key });
                self.builder.label(node, label);
            }
        }
        Ok(())
    }

    /// The row or column with this number or label. New labels take the free places in turn.
    fn node(&mut self, side: usize, word: &str) -> Result<Node> {
        let mode = side.min(self.modes.len() - 1);
        let Mode { first, count, names } = &mut self.modes[mode];
        let (known, number) = (names.len(), word.parse::<usize>().ok().filter(|_| !self.header.sides[side].embedded));
        let index = number.map_or_else(|| names.number(&word.to_lowercase()) as usize, |number| number.wrapping_sub(1));
        if index >= *count {
            malformed!(
                self.source,
                self.source.place(word),
                "{word:?} is not one of the {count} nodes that are declared"
            );
        }
        if names.len() > known {
            self.builder.label(*first + index as Node, word);
        }
        Ok(*first + index as Node)
    }

    fn level(&mut self, level: usize, levels: usize) {
        if levels > 1 {
            let name =
                self.header.levels.labels.get(level).map_or_else(|| (level + 1).to_string(), |&name| name.to_owned());
            self.builder.relation(&name, Some(level + 1));
        }
    }

    fn value(&self, word: &str) -> Result<f64> {
        // UCINET stores a missing value as 1e38.
        let value = if is_missing(word) { f64::NAN } else { self.source.number(word, self.source.place(word))? };
        Ok(if value >= 1e37 { f64::NAN } else { value })
    }

    fn due(&self, words: &mut Words<'a>) -> Result<&'a str> {
        let word = words.find(|&word| word != "!");
        word.ok_or_else(|| {
            self.source.fault(usize::MAX, "the data ends before all that the header declares; it may be cut short")
        })
    }

    fn finished(&self, mut words: Words) -> Result<()> {
        let Some(word) = words.find(|&word| word != "!") else { return Ok(()) };
        malformed!(self.source, self.source.place(word), "{word:?} follows all the data that the header declares")
    }

    fn matrices(
        &mut self,
        mut words: Words<'a>,
        levels: usize,
        span: impl Fn(usize) -> std::ops::Range<usize>,
    ) -> Result<()> {
        let (height, last) = (self.modes[0].count, &self.modes[self.modes.len() - 1]);
        let (first_column, width, diagonal) = (last.first, last.count, !self.header.no_diagonal);
        if height == 0 || width == 0 {
            return self.finished(words);
        }
        for level in 0..levels {
            self.level(level, levels);
            let mut columns = Vec::new();
            while self.header.sides[1].embedded && columns.len() < width {
                columns.push(self.node(1, self.due(&mut words)?)?);
            }
            for row in 0..height {
                let from =
                    if self.header.sides[0].embedded { self.node(0, self.due(&mut words)?)? } else { row as Node };
                for column in span(row).filter(|&column| column != row || diagonal) {
                    let to = columns.get(column).copied().unwrap_or(first_column + column as Node);
                    self.builder.cell([from, to], self.value(self.due(&mut words)?)?);
                }
            }
        }
        self.finished(words)
    }

    /// Reads a line at a time. A `!` ends one relation.
    fn lists(
        &mut self,
        data: &'a str,
        levels: usize,
        read: fn(&mut Self, &'a str, Words<'a>) -> Result<()>,
    ) -> Result<()> {
        let mut level = 0;
        self.level(level, levels);
        for (index, line) in data.lines().enumerate() {
            self.source.check_now_and_then(index)?;
            let mut words = Words(line);
            match words.next() {
                Some("!") => {
                    level += 1;
                    self.level(level.min(levels.saturating_sub(1)), levels);
                }
                Some(first) => read(self, first, words)?,
                None => {}
            }
        }
        if level + 1 < levels {
            malformed!(
                self.source,
                usize::MAX,
                "the data ends after {} of {levels} relations; it may be cut short",
                level + 1
            );
        }
        Ok(())
    }

    fn edge(&mut self, first: &'a str, mut words: Words<'a>) -> Result<()> {
        let from = self.node(0, first)?;
        match words.next() {
            Some(to) => {
                let ends = [from, self.node(1, to)?];
                let weight = words.next().map(|word| self.value(word)).transpose()?;
                self.builder.edge(ends, weight);
            }
            // A lone label declares a node, but a lone number is half an edge.
            None if self.header.sides[0].embedded => {}
            None => malformed!(self.source, self.source.place(first), "the edge {first:?} has one end"),
        }
        Ok(())
    }

    fn neighbors(&mut self, first: &'a str, mut words: Words<'a>) -> Result<()> {
        let from = self.node(0, first)?;
        words.try_for_each(|word| self.node(1, word).map(|to| self.builder.edge([from, to], None)))
    }

    /// Each node in turn gives how many neighbours it has, and then those.
    fn counted_lists(&mut self, mut words: Words<'a>, levels: usize) -> Result<()> {
        for level in 0..levels {
            self.level(level, levels);
            for from in 0..self.modes[0].count as Node {
                let degree = self.due(&mut words)?;
                for _ in 0..self.source.count(degree, "neighbours", self.source.place(degree))? {
                    let to = self.node(1, self.due(&mut words)?)?;
                    self.builder.edge([from, to], None);
                }
            }
        }
        self.finished(words)
    }
}
