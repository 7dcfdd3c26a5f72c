//! The shell that every report shares: one HTML file that works offline.
//!
//! Every text given here is escaped, so it may be a user's.
//!
//! ```
//! use topotype_report::figure::{Axis, Style, Plot};
//! use topotype_report::page::{Page, Section};
//!
//! let plot = Plot::new(Axis::linear("steps"), Axis::percent("right"))
//!     .line(Style::series(0, "agent"), [[5.0, 0.7], [15.0, 0.9]]);
//! let html = Page::new("The study of walks", "Fifteen steps are enough.")
//!     .fact("Walks", "3,000")
//!     .section(Section::new("Accuracy").figure("The share of right answers.", plot))
//!     .methods("The seed was 1.")
//!     .to_string();
//! assert!(html.contains("<h1>Fifteen steps are enough.</h1>"));
//! ```

use std::path::Path;

use askama::Template;
use topotype::graph::Summary;
use topotype::internal::file::write_whole;
use topotype::internal::text::{counted, grouped, sentence};
use topotype::{Cell, Table};
use topotype::{Result, row};

use crate::figure::Figure;

/// The stylesheet of every page.
pub const STYLE: &str = include_str!("../assets/page.css");
/// The one script of every page: it saves figures as SVG.
pub const SCRIPT: &str = include_str!("../assets/save.js");

/// A report. `to_string` gives its HTML.
#[derive(Template)]
#[template(path = "page.html")]
pub struct Page {
    subject: String,
    verdict: String,
    leads: Vec<String>,
    facts: Vec<(String, String)>,
    sections: Vec<Section>,
    methods: Vec<String>,
}

impl Page {
    /// A page about `subject` that opens with the `verdict` in words.
    pub fn new(subject: impl Into<String>, verdict: impl Into<String>) -> Self {
        let (subject, verdict) = (subject.into(), verdict.into());
        Self { subject, verdict, leads: vec![], facts: vec![], sections: vec![], methods: vec![] }
    }

    /// A page that opens with the first sentence of a `headline`, and has the rest beneath.
    pub(crate) fn headed(subject: String, headline: &str) -> Self {
        let (verdict, rest) = headline.split_once(". ").unwrap_or((headline, ""));
        Self::new(subject, sentence(verdict)).lead(rest)
    }

    /// Several named pages as one: a table of their verdicts, and then the sections of the first few.
    pub(crate) fn bound<'a>(pages: impl ExactSizeIterator<Item = (&'a str, Self)>) -> Self {
        const IN_FULL: usize = 12;
        let (count, mut verdicts) = (pages.len(), Table::new(["network", "verdict"], []));
        let mut all = Self::new("", format!("{}, side by side.", counted(count, "network")));
        for (name, page) in pages {
            verdicts.rows.push(row![name, page.verdict]);
            all.subject = page.subject;
            if verdicts.rows.len() <= IN_FULL {
                let blocks = page
                    .sections
                    .into_iter()
                    .flat_map(|section| std::iter::once(Block::Heading(section.heading)).chain(section.blocks));
                all.sections.push(Section { heading: name.into(), blocks: blocks.collect() });
                all.methods.push(format!("{name}: {}", page.methods.join(" ")));
            }
        }
        all.sections.insert(0, Section::new("Verdicts").table("Each network's verdict.", verdicts));
        if count > IN_FULL { all.lead(format!("The first {IN_FULL} are shown in full.")) } else { all }
    }

    /// Adds a paragraph under the verdict, unless it is empty.
    pub fn lead(mut self, text: impl Into<String>) -> Self {
        self.leads.extend(Some(text.into()).filter(|text| !text.is_empty()));
        self
    }

    /// Adds a headline figure.
    pub fn fact(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.facts.push((name.into(), value.into()));
        self
    }

    /// Adds a section, unless it is empty.
    pub fn section(mut self, section: Section) -> Self {
        self.sections.extend((!section.blocks.is_empty()).then_some(section));
        self
    }

    /// Adds a paragraph to the methods, which end the page. Give the seed and options; the version is added.
    pub fn methods(mut self, text: impl Into<String>) -> Self {
        self.methods.push(text.into());
        self
    }

    /// Adds a network's size as headline figures.
    pub(crate) fn size_of(self, graph: &Summary) -> Self {
        let heading = if graph.directed { "Arcs" } else { "Edges" };
        self.fact("Nodes", grouped(graph.nodes)).fact(heading, grouped(graph.edges))
    }

    /// Adds to the methods how the network's file was understood, and what was used of it.
    pub(crate) fn how_read(self, graph: &Summary) -> Self {
        let used = graph.used.map(|used| used.phrases()).unwrap_or_default();
        let lines = [("The input", &graph.notes), ("In this analysis", &used)];
        let said = lines.into_iter().filter(|(_, phrases)| !phrases.is_empty());
        said.fold(self, |page, (subject, phrases)| page.methods(format!("{subject}: {}.", phrases.join("; "))))
    }

    /// Writes the page, whole or not at all.
    pub fn write(&self, path: &Path) -> Result<()> {
        write_whole(path, |out| write!(out, "{self}"))
    }
}

/// A heading with its paragraphs, figures and tables. Figures sit side by side where they fit.
pub struct Section {
    heading: String,
    blocks: Vec<Block>,
}

enum Block {
    Heading(String),
    Text(String),
    Caution(String),
    Figure { caption: String, figure: Figure, folded: bool },
    Table(Shown),
}

/// A table with its caption.
#[derive(Template)]
#[template(path = "table.html")]
struct Shown {
    caption: String,
    table: Table,
    numeric: Vec<bool>,
    folded: bool,
}

impl Section {
    /// An empty section.
    pub fn new(heading: impl Into<String>) -> Self {
        Self { heading: heading.into(), blocks: Vec::new() }
    }

    /// Adds a paragraph. Text between backticks is set as code.
    pub fn text(self, text: impl Into<String>) -> Self {
        self.with(Block::Text(text.into()))
    }

    /// Adds a paragraph that the reader must not miss.
    pub fn caution(self, text: impl Into<String>) -> Self {
        self.with(Block::Caution(text.into()))
    }

    /// Adds a figure, unless it has no panels. The caption is also what a screen reader says of it.
    pub fn figure(self, caption: impl Into<String>, figure: impl Into<Figure>) -> Self {
        self.with_figure(caption.into(), figure.into(), false)
    }

    /// Adds a figure that is closed until the reader opens it.
    pub fn folded_figure(self, caption: impl Into<String>, figure: impl Into<Figure>) -> Self {
        self.with_figure(caption.into(), figure.into(), true)
    }

    fn with_figure(self, caption: String, figure: Figure, folded: bool) -> Self {
        if figure.panels.is_empty() { self } else { self.with(Block::Figure { caption, figure, folded }) }
    }

    /// Adds a table, unless it has no rows. The first column names the rows.
    pub fn table(self, caption: impl Into<String>, table: Table) -> Self {
        self.with_table(caption.into(), table, false)
    }

    /// Adds a table that is closed until the reader opens it.
    pub fn folded_table(self, caption: impl Into<String>, table: Table) -> Self {
        self.with_table(caption.into(), table, true)
    }

    fn with_table(self, caption: String, table: Table, folded: bool) -> Self {
        if table.rows.is_empty() {
            return self;
        }
        let is_figure = |cell: &Cell| match cell {
            Cell::Text(text) => text.len() < 24 && text.starts_with(|c: char| c.is_ascii_digit() || "<+-".contains(c)),
            other => !matches!(other, Cell::Flag(_)),
        };
        let numeric = (0..table.columns.len()).map(|at| at > 0 && table.rows.iter().all(|row| is_figure(&row[at])));
        let numeric = numeric.collect();
        self.with(Block::Table(Shown { caption, table, numeric, folded }))
    }

    fn with(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }
}

/// A file's name without its folders, which a report's readers need not learn.
pub(crate) fn file_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figure::{Axis, Drawing, Heat, Plot, Style};

    #[test]
    fn users_text_stays_text_everywhere() {
        let text = "<img src=x>\"&";
        let plot = Plot::new(Axis::linear(text), Axis::categories([text])).bars(Style::series(0, text), [(0, 1.0)]);
        let section = Section::new(text)
            .text(text)
            .caution(text)
            .table(text, Table::new([text], [row![text]]))
            .figure(text, plot.title(text).mark_x(0.5, text))
            .figure(text, Heat::new(1, vec![1.0]).labelled([text], [text], |_| text.into()).title(text))
            .figure(text, Drawing::new(vec![[0.0, 0.0]], vec![]).label(0, text).title(text));
        let html = Page::new(text, text).lead(text).fact(text, text).section(section).methods(text).to_string();
        assert!(html.contains("&#60;img") && !html.contains("<img") && !html.contains("\"&#38;"));
    }
}
