//! What a page says of several networks, or of one at several thresholds, without saying anything twice.

use std::collections::HashMap;

use topotype::graph::Summary;
use topotype::internal::notes::summarise;
use topotype::internal::text::{counted, listed, listed_briefly};
use topotype::sweep::Swept;
use topotype::{Table, row};

use super::section::Block;
use super::{Page, Section};

/// How many pages are bound in full, and how many networks a paragraph of the methods names.
const IN_FULL: usize = 12;
const NAMED: usize = 5;

impl Page {
    /// Several named pages as one: a table of their verdicts, and then the sections of the first few.
    pub(crate) fn bound<'a>(pages: impl ExactSizeIterator<Item = (&'a str, Self)>) -> Self {
        let (count, mut verdicts, mut methods) = (pages.len(), Table::new(["network", "verdict"], []), Vec::new());
        let shown = if count > IN_FULL { format!("the first {IN_FULL} follow") } else { "each follows".to_owned() };
        let mut all = Self::new("", format!("{}, side by side.", counted(count, "network"))).meaning(format!(
            "Each network was analysed by itself, and none was tested against another. The first table gives every \
             result in a line, and {shown} in full."
        ));
        for (name, page) in pages {
            verdicts.rows.push(row![name, page.verdict]);
            all.subject = page.subject;
            methods.push((name.to_owned(), page.methods));
            all.inputs
                .extend(page.inputs.into_iter().map(|(step, notes)| (format!("{name} {step}").trim().into(), notes)));
            if verdicts.rows.len() <= IN_FULL {
                let opening = [page.meaning].into_iter().chain(page.leads).filter(|text| !text.is_empty());
                let blocks = page
                    .sections
                    .into_iter()
                    .flat_map(|section| std::iter::once(Block::Heading(section.heading)).chain(section.blocks));
                all.sections
                    .push(Section { heading: name.into(), blocks: opening.map(Block::Text).chain(blocks).collect() });
            }
        }
        all.sections.insert(0, Section::new("Verdicts").table("Each network's verdict.", verdicts));
        all.methods_of_each(&methods)
    }

    /// Adds the methods of several named analyses: first the sentences that all share, and then the others by name.
    pub(crate) fn methods_of_each(mut self, analyses: &[(String, Vec<String>)]) -> Self {
        let (mut users, mut order) = (HashMap::<&str, Vec<&str>>::new(), Vec::new());
        for (name, paragraphs) in analyses {
            for sentence in paragraphs.iter().flat_map(|paragraph| sentences(paragraph)) {
                order.extend((!users.contains_key(sentence)).then_some(sentence));
                users.entry(sentence).or_default().push(name);
            }
        }
        let is_shared = |sentence: &&str| users[sentence].len() >= analyses.len();
        let first = analyses.iter().take(1).flat_map(|(_, paragraphs)| paragraphs);
        let shared = first.map(|paragraph| Vec::from_iter(sentences(paragraph).filter(is_shared)).join(" "));
        self.methods.extend(shared.filter(|paragraph| !paragraph.is_empty()));
        order.retain(|sentence| !is_shared(sentence));
        for run in order.chunk_by(|a, b| users[a] == users[b]) {
            self.methods.push(format!("For {}: {}", listed_briefly(&users[run[0]], NAMED), run.join(" ")));
        }
        self
    }

    /// Adds the thresholds of a sweep, and the methods and the reading of the network at each.
    pub(crate) fn swept<T>(self, swept: &Swept<T>, graph: fn(&T) -> &Summary, methods: fn(&T) -> Vec<String>) -> Self {
        let option = swept.option.replace('_', " ");
        let levels = listed(swept.steps.iter().map(|(level, _)| level));
        let threshold = swept.steps.first().and_then(|(_, first)| graph(first).used?.threshold).unwrap_or_default();
        let ranking = if threshold.absolute { "the absolute value of their weight" } else { "weight" };
        let tree = if threshold.spanning_tree { " The strongest spanning tree was always kept." } else { "" };
        let cuts = format!("Edges were ranked by {ranking}, and the network was cut at a {option} of {levels}.{tree}");
        let steps = || swept.steps.iter().map(|(level, found)| (format!("{option} {level}"), found));
        self.lead(&cuts)
            .methods(cuts)
            .methods_of_each(&Vec::from_iter(steps().map(|(name, found)| (name, methods(found)))))
            .how_each_was_read(steps().map(|(name, found)| (format!("at {name}"), graph(found))))
    }

    /// How the inputs were read: first what they share, and then the rest by name.
    pub(super) fn readings(&self) -> Vec<String> {
        let is_shared = |note: &String| self.inputs.iter().all(|(_, notes)| notes.contains(note));
        let first = self.inputs.iter().take(1).flat_map(|(_, notes)| notes);
        let shared: Vec<_> = first.filter(|note| is_shared(note)).map(String::as_str).collect();
        let own = |notes: &[String]| notes.iter().filter(|note| !shared.contains(&note.as_str())).cloned().collect();
        let others: Vec<_> = self.inputs.iter().map(|(name, notes)| (name.clone(), own(notes))).collect();
        let subject = if self.inputs.len() > 1 { "Throughout" } else { "The input" };
        let shared = (!shared.is_empty()).then(|| format!("{subject}: {}", shared.join("; ")));
        shared.into_iter().chain(summarise(&others)).map(|line| line + ".").collect()
    }
}

/// A paragraph's sentences. The stop in `et al. 2004` ends none, since no capital follows it.
fn sentences(paragraph: &str) -> impl Iterator<Item = &str> {
    let stops = paragraph.match_indices(". ").map(|(at, stop)| at + stop.len());
    let ends = stops.filter(|&end| paragraph[end..].starts_with(char::is_uppercase)).chain([paragraph.len()]);
    ends.scan(0, |start, end| Some(paragraph[std::mem::replace(start, end)..end].trim_end()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_methods_are_said_once() {
        let methods =
            |name: &str, samples| (name.to_owned(), vec![format!("See Milo et al. 2004. We drew {samples}.")]);
        let page = Page::new("", "").methods_of_each(&[methods("a", 5), methods("b", 9), methods("c", 5)]);
        assert_eq!(page.methods, ["See Milo et al. 2004.", "For a and c: We drew 5.", "For b: We drew 9."]);
    }
}
