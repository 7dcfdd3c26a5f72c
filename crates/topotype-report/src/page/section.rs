//! The body of a page: headings, paragraphs, figures and tables.

use topotype::Table;
use topotype::glossary::Term;

use super::glosses::{Glosses, Terms};
use super::table::Shown;
use crate::figure::Figure;

/// A heading with its paragraphs, figures and tables. Figures sit side by side where they fit.
pub struct Section {
    pub(super) heading: String,
    pub(super) blocks: Vec<Block>,
}

pub(super) enum Block {
    Heading(String),
    Text(String),
    Caution(String),
    Figure { caption: String, figure: Figure, folded: bool },
    Table { table: Shown, folded: bool },
    Types(Terms),
}

impl Block {
    /// All that it says in words.
    fn words(&self) -> String {
        match self {
            Self::Heading(text) | Self::Text(text) | Self::Caution(text) => text.clone(),
            Self::Figure { caption, figure, .. } => format!("{caption}\n{}", figure.words()),
            Self::Table { table, .. } => table.words(),
            Self::Types(_) => String::new(),
        }
    }

    /// Its caption, if it is closed until the reader opens it.
    pub fn folded_under(&self) -> Option<&str> {
        match self {
            Self::Figure { caption, folded: true, .. } => Some(caption),
            Self::Table { table, folded: true } => Some(&table.caption),
            _ => None,
        }
    }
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
        if table.rows.is_empty() { self } else { self.with(Block::Table { table: Shown::new(caption, table), folded }) }
    }

    /// Says what the types and traits among these names mean.
    ///
    /// A page glosses every other term by itself, but "random" and "nested" are everyday words too.
    pub fn types<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        let terms: Vec<_> = names.into_iter().filter_map(Term::named).filter(|term| term.rule.is_some()).collect();
        if terms.is_empty() { self } else { self.with(Block::Types(Terms { terms })) }
    }

    fn with(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }

    /// Each block, with the terms to gloss beneath it. A run of paragraphs and figures shares one list, at its end.
    pub(super) fn glossed(&self, glosses: &mut Glosses) -> Vec<(&Block, Terms)> {
        let (mut glossed, mut words) = (Vec::new(), String::new());
        for (place, block) in self.blocks.iter().enumerate() {
            if block.folded_under().is_some() {
                // What is folded may never be read, so its terms are still new to the rest of the page.
                glossed.push((block, glosses.clone().new_in(&block.words())));
                continue;
            }
            words += &(block.words() + "\n");
            let run_goes_on = self.blocks.get(place + 1).is_some_and(|next| next.folded_under().is_none());
            let terms = match block {
                Block::Table { .. } => glosses.new_in(&std::mem::take(&mut words)),
                _ if run_goes_on && !self.table_follows_figure(place) => Terms::default(),
                _ => glosses.new_in(&std::mem::take(&mut words)),
            };
            glossed.push((block, terms));
        }
        glossed
    }

    fn table_follows_figure(&self, place: usize) -> bool {
        matches!(self.blocks[place..], [Block::Figure { .. }, Block::Table { .. }, ..])
    }
}
