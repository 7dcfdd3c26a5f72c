//! Notes on how inputs were read: which deserve a warning, and those of many inputs in a few lines.

use super::text::{listed_briefly, printable};

/// The words by which a note says that data was dropped or guessed at.
const WARNING_WORDS: [&str; 14] = [
    "alike",
    "applies only",
    "closed a quote",
    "dropped",
    "guess",
    "ignored",
    "merged",
    "read as",
    "seems",
    "skipped",
    "taken",
    "told apart",
    "united",
    "without a numeric",
];
/// Inputs that were read in more ways than this are summarised note by note.
const MOST_READINGS: usize = 8;
/// How many inputs a line names.
const NAMED: usize = 3;

/// Whether a note says that data was dropped or guessed at, and does not just describe the input.
pub fn is_warning(note: &str) -> bool {
    let wording = wording(note);
    // Only Unicode declares itself; any other encoding is a guess.
    let is_encoding = wording.ends_with(" text") && wording.split(' ').count() == 2 && !wording.starts_with("UTF");
    is_encoding || WARNING_WORDS.iter().any(|word| wording.contains(word))
}

/// A note without its numbers and quoted names.
fn wording(note: &str) -> String {
    let unescaped = note.replace(r"\\", "").replace(r#"\""#, "");
    unescaped.split('"').step_by(2).flat_map(str::chars).filter(|&c| !c.is_ascii_digit() && !",.".contains(c)).collect()
}

/// What notes have in common that differ only in their numbers, quoted names and plurals.
fn kind(note: &str) -> String {
    wording(note).split_whitespace().map(|word| word.trim_end_matches('s')).collect()
}

/// Inputs that share a note, or notes of one kind.
struct Group<'a> {
    first: &'a str,
    varies: bool,
    names: Vec<&'a str>,
}

/// Lines that give the notes of these named inputs. Their number does not grow with that of the inputs.
pub fn summarise(inputs: &[(String, Vec<String>)]) -> Vec<String> {
    let whole: Vec<_> = inputs.iter().map(|(name, notes)| (name.as_str(), notes.join("; "))).collect();
    let whole = whole.iter().filter(|(_, notes)| !notes.is_empty()).map(|(name, notes)| (*name, notes.as_str()));
    let mut groups = grouped(whole, str::to_owned);
    if groups.len() > MOST_READINGS {
        let each = inputs.iter().flat_map(|(name, notes)| notes.iter().map(|note| (name.as_str(), note.as_str())));
        groups = grouped(each, kind);
    }
    let line = |Group { first, varies, names, .. }: Group| {
        let names = listed_briefly(names.into_iter().map(printable), NAMED);
        format!("{names}: {first}{}", if varies { ", or the like" } else { "" })
    };
    groups.into_iter().map(line).collect()
}

fn grouped<'a>(notes: impl Iterator<Item = (&'a str, &'a str)>, key: fn(&str) -> String) -> Vec<Group<'a>> {
    let (mut groups, mut places) = (Vec::new(), std::collections::HashMap::new());
    for (name, note) in notes {
        let place = *places.entry(key(note)).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Group { first: note, varies: false, names: Vec::new() });
        }
        let group = &mut groups[place];
        group.varies |= group.first != note;
        if group.names.last() != Some(&name) {
            group.names.push(name);
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::text::counted;

    #[test]
    fn hundreds_of_readings_take_a_line_for_each_kind_of_note() {
        let notes = |loops| vec!["edge list".to_owned(), format!("dropped {}", counted(loops, "loop"))];
        let inputs: Vec<_> = (1..=1200).map(|number| (format!("f{number}"), notes(number))).collect();
        let lines = ["f1, f2, f3 and 1,197 more: edge list", "f1, f2, f3 and 1,197 more: dropped 1 loop, or the like"];
        assert_eq!(summarise(&inputs), lines);
        assert_eq!(summarise(&inputs[..2]), ["f1: edge list; dropped 1 loop", "f2: edge list; dropped 2 loops"]);
    }

    #[test]
    fn a_warning_goes_by_our_words_and_not_the_users() {
        let notes = ["dropped 2 loops", "windows-1252 text", "UTF-16LE text", r#"sheet "a\"dropped""#, "undirected"];
        assert_eq!(notes.map(is_warning), [true, true, false, false, false]);
    }
}
