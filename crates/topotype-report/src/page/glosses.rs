//! The glosses that stand beneath the first use of each term on a page.

use askama::Template;
use topotype::glossary::{Term, terms_in};

/// Terms with their meanings.
#[derive(Default, Template)]
#[template(path = "terms.html")]
pub(super) struct Terms {
    pub terms: Vec<&'static Term>,
}

/// The terms that a page has glossed so far.
#[derive(Clone, Default)]
pub(super) struct Glosses {
    known: Vec<&'static str>,
}

impl Glosses {
    /// The terms of a text that are not yet known, and those that their glosses use. They are known from now on.
    pub fn new_in(&mut self, text: &str) -> Terms {
        let mut terms = self.learn(text);
        let mut explained = 0;
        while let Some(term) = terms.get(explained) {
            terms.extend(self.learn(term.gloss));
            explained += 1;
        }
        Terms { terms }
    }

    fn learn(&mut self, text: &str) -> Vec<&'static Term> {
        let mut terms = terms_in(text);
        terms.retain(|term| term.rule.is_none() && !self.known.contains(&term.name));
        self.known.extend(terms.iter().map(|term| term.name));
        terms
    }
}
