//! The shell that every report shares: one HTML file that works offline.
//!
//! Every text given here is escaped, so it may be a user's. The page glosses each term of the glossary beneath its
//! first use, and lists the works that its methods cite.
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

mod glosses;
mod references;
mod section;
mod several;
mod table;

use std::fmt::Display;
use std::path::Path;

use askama::Template;
use topotype::Result;
use topotype::graph::Summary;
use topotype::internal::file::write_whole;
use topotype::internal::text::{grouped, sentence};

use glosses::{Glosses, Terms};
use section::Block;
pub use section::Section;

/// The stylesheet of every page.
pub const STYLE: &str = include_str!("../../assets/page.css");
/// The one script of every page: it saves figures as SVG, and marks the tables that scroll.
pub const SCRIPT: &str = concat!(include_str!("../../assets/save.js"), include_str!("../../assets/scroll.js"));

/// A longer verdict than this is set in smaller type.
const LONG_VERDICT: usize = 80;

/// A report. `to_string` gives its HTML.
#[derive(Default, Template)]
#[template(path = "page.html")]
pub struct Page {
    subject: String,
    verdict: String,
    meaning: String,
    leads: Vec<String>,
    facts: Vec<(String, String)>,
    sections: Vec<Section>,
    methods: Vec<String>,
    /// Each input's name, if there are several, and the notes on how it was read and what was used of it.
    inputs: Vec<(String, Vec<String>)>,
}

/// A section's heading, and each of its blocks with the terms to gloss beneath it.
type Glossed<'a> = (&'a str, Vec<(&'a Block, Terms)>);

impl Page {
    /// A page about `subject` that opens with the `verdict` in words.
    pub fn new(subject: impl Into<String>, verdict: impl Into<String>) -> Self {
        Self { subject: subject.into(), verdict: verdict.into(), ..Self::default() }
    }

    /// A page that opens with the first sentence of a `headline`, and has the rest beneath.
    pub(crate) fn headed(subject: String, headline: &str) -> Self {
        let (verdict, rest) = headline.split_once(". ").unwrap_or((headline, ""));
        Self::new(subject, sentence(verdict)).lead(rest)
    }

    /// Says what the verdict means, in two plain sentences, directly beneath it.
    pub fn meaning(self, text: impl Into<String>) -> Self {
        Self { meaning: text.into(), ..self }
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

    /// Adds a paragraph to the methods, which end the page. Give the seed, options and cut-offs; the version is added.
    pub fn methods(mut self, text: impl Into<String>) -> Self {
        self.methods.push(text.into());
        self
    }

    /// Adds a network's size as headline figures.
    pub(crate) fn size_of(self, graph: &Summary) -> Self {
        let heading = if graph.directed { "Arcs" } else { "Edges" };
        self.fact("Nodes", grouped(graph.nodes)).fact(heading, grouped(graph.edges))
    }

    /// Says under the verdict what was used of the network, and in the methods how its file was understood.
    pub(crate) fn how_read(self, graph: &Summary) -> Self {
        let used = graph.used.map(|used| used.phrases().join("; ")).filter(|phrases| !phrases.is_empty());
        let page = used.into_iter().fold(self, |page, used| page.lead(format!("In this analysis: {used}.")));
        page.how_each_was_read([(String::new(), graph)])
    }

    /// Says in the methods how each of several named networks was read, and what was used of it.
    pub(crate) fn how_each_was_read<'a>(mut self, graphs: impl IntoIterator<Item = (String, &'a Summary)>) -> Self {
        for (name, graph) in graphs {
            let used = graph.used.map(|used| used.phrases()).unwrap_or_default();
            self.inputs.push((name, [graph.notes.clone(), used].concat()));
        }
        self
    }

    /// Writes the page, whole or not at all.
    pub fn write(&self, path: &Path) -> Result<()> {
        write_whole(path, |out| write!(out, "{self}"))
    }

    /// The terms to gloss beneath the header, and then the sections.
    fn glossed(&self) -> (Terms, Vec<Glossed<'_>>) {
        let (mut glosses, facts) = (Glosses::default(), self.facts.iter().map(|(name, _)| name));
        let header = facts.chain([&self.verdict, &self.meaning]).chain(&self.leads);
        let terms = glosses.new_in(&Vec::from_iter(header.map(String::as_str)).join("\n"));
        (terms, self.sections.iter().map(|section| (section.heading.as_str(), section.glossed(&mut glosses))).collect())
    }

    fn references(&self) -> Vec<&'static str> {
        references::cited_in(&self.methods.join(" "))
    }
}

/// A text in which whatever stands between backticks is set as code.
#[derive(Template)]
#[template(
    ext = "html",
    source = "{% for part in parts %}{% if loop.index0 % 2 == 1 %}<code>{{ part }}</code>{% else %}{{ part }}{% endif %}{% endfor %}"
)]
struct Prose {
    parts: Vec<String>,
}

impl Prose {
    fn of(text: impl Display) -> Self {
        let text = text.to_string();
        let parts: Vec<_> = text.split('`').map(str::to_owned).collect();
        // A backtick with no partner is a user's own.
        Self { parts: if parts.len() % 2 == 1 { parts } else { vec![text] } }
    }
}

/// A file's name without its folders, which a report's readers need not learn.
pub(crate) fn file_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use topotype::{Table, row};

    use super::*;
    use crate::figure::{Axis, Drawing, Heat, Plot, Style};

    #[test]
    fn users_text_stays_text_everywhere() {
        let text = "<img src=x>\"&";
        let plot = Plot::new(Axis::linear(text), Axis::categories([text])).bars(Style::series(0, text), [(0, 1.0)]);
        let section = Section::new(text)
            .text(text)
            .caution(text)
            .table(text, Table::new([text; 3], [row![text, text, text.repeat(9)]]))
            .figure(text, plot.title(text).mark_x(0.5, text))
            .figure(text, Heat::new(1, vec![1.0]).labelled([text], [text], |_| text.into()).title(text))
            .figure(text, Drawing::new(vec![[0.0, 0.0]], vec![]).label(0, text).title(text));
        let html =
            Page::new(text, text).meaning(text).lead(text).fact(text, text).section(section).methods(text).to_string();
        assert!(html.contains("&#60;img") && !html.contains("<img") && !html.contains("\"&#38;"));
    }
}
