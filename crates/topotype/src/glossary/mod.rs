//! What topotype's words mean. The terminal, the reports and the manual all take their glosses from this one table.
//!
//! ```
//! let terms = topotype::glossary::terms_in("Modularity is 0.56, against 0.29 when rewired.");
//! assert!(terms.iter().map(|term| term.name).eq(["modularity", "rewiring"]));
//! ```

mod table;

use serde::Serialize;

use crate::base::text::{sentence, wrapped};
pub use table::TERMS;

/// The column at which a terminal's glosses begin.
const GLOSS_COLUMN: usize = 20;

/// A word or phrase, and what it means.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Term {
    /// What a glossary lists it as.
    pub name: &'static str,
    /// What it means, in sentences; the first stands alone. A trait's is a clause that is true of a network with it.
    pub gloss: &'static str,
    /// For a type or a trait, what a network must show in order to have it.
    pub rule: Option<&'static str>,
    /// Its other spellings, apart from plurals in -s.
    #[serde(skip)]
    forms: &'static [&'static str],
    /// Whether anyone who has a network file knows it, so that the terminal can spare the room.
    #[serde(skip)]
    is_basic: bool,
}

impl Term {
    /// The term with this name or spelling.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.trim().to_lowercase();
        TERMS.iter().find(|term| term.length_at(&name) == Some(name.len()))
    }

    /// Its gloss, as whole sentences.
    pub fn definition(&self) -> String {
        match self.rule {
            Some(_) => format!("A network in which {}.", self.gloss),
            None => self.gloss.to_owned(),
        }
    }

    /// How much of the start of a lower-case text spells this term, as whole words.
    fn length_at(&self, text: &str) -> Option<usize> {
        let length = |form: &&str| {
            let rest = text.get(form.len()..).filter(|_| text[..form.len()].eq_ignore_ascii_case(form))?;
            let rest = rest.strip_prefix('s').unwrap_or(rest);
            (!rest.starts_with(is_in_word)).then_some(text.len() - rest.len())
        };
        std::iter::once(&self.name).chain(self.forms).filter_map(length).max()
    }
}

/// A name such as `degree_max` or `random-gnm` is one word.
fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '-'
}

/// The terms that a text uses, in order and each once. Of two that begin alike the longer counts: `core fit`.
pub fn terms_in(text: &str) -> Vec<&'static Term> {
    let (text, mut terms) = (text.to_lowercase(), Vec::<&Term>::new());
    let mut rest = text.trim_start_matches(|letter| !is_in_word(letter));
    while !rest.is_empty() {
        let longest = TERMS.iter().filter_map(|term| Some((term, term.length_at(rest)?))).max_by_key(|found| found.1);
        rest = longest.map_or(rest.trim_start_matches(is_in_word), |(_, length)| &rest[length..]);
        rest = rest.trim_start_matches(|letter| !is_in_word(letter));
        if let Some((term, _)) = longest.filter(|(term, _)| terms.iter().all(|known| known.name != term.name)) {
            terms.push(term);
        }
    }
    terms
}

/// What is true of a network with this type or trait, as a clause; empty for any other name.
pub fn meaning_of(name: &str) -> &'static str {
    Term::named(name).map_or("", |term| term.gloss)
}

/// A line for each term of art in a result's text, to print beneath it. Unless empty, it begins with a blank line.
pub(crate) fn footnotes(text: &str) -> String {
    let line = |term: &&Term| {
        let first = term.gloss.split(". ").next().unwrap_or_default();
        let head = format!("  {:<width$} ", term.name, width = GLOSS_COLUMN - 3);
        format!("\n{}", wrapped(&format!("{head}{}", sentence(first)), GLOSS_COLUMN))
    };
    let lines: String = terms_in(text).iter().filter(|term| !term.is_basic && term.rule.is_none()).map(line).collect();
    if lines.is_empty() { lines } else { format!("\n\nTerms:{lines}") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Topology;

    #[test]
    fn every_spelling_leads_to_its_own_term() {
        for term in TERMS {
            for form in std::iter::once(&term.name).chain(term.forms) {
                assert_eq!(Term::named(form).map(|found| found.name), Some(term.name), "{form}");
            }
        }
        for topology in Topology::ALL {
            assert!([topology.name(), topology.words()].iter().all(|name| Term::named(name).unwrap().rule.is_some()));
        }
    }

    #[test]
    fn only_whole_words_are_terms() {
        let names = |text| terms_in(text).iter().map(|term| term.name).collect::<Vec<_>>();
        assert_eq!(names("Random graphs, é; degree_max, zebras and z"), ["random graph", "z"]);
    }
}
