//! Numbering nodes by their ids, which are text.

use std::collections::HashMap;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::graph::{Labels, Node};

/// Distinct ids, numbered in the order of their first use.
///
/// Spellings that differ only in Unicode normal form (`é`, or `e` and an accent) are one id. The first is kept.
#[derive(Default)]
pub struct Ids {
    labels: Labels,
    /// The first id without its last digits. Ids such as `n0`, `n1` and `n2` need no hashing.
    stem: String,
    /// The node for each number after the stem, or `Node::MAX`.
    serials: Vec<Node>,
    /// Each entry holds the end of its id, so that most look-ups touch nothing else.
    table: HashTable<(u64, Node)>,
    hasher: foldhash::fast::RandomState,
    /// The ids that were first spelt in another form than the composed one (NFC), by that form.
    by_composed: HashMap<String, Node>,
}

/// An id's last seven bytes and its length: the whole id, if it is that short.
#[inline]
fn digest(id: &str) -> u64 {
    id.as_bytes()[id.len().saturating_sub(7)..]
        .iter()
        .fold(id.len().min(8) as u64, |sum, &byte| sum << 8 | u64::from(byte))
}

/// An id's composed form, unless it is in that form.
fn composed(id: &str) -> Option<String> {
    (!id.is_ascii() && !is_nfc(id)).then(|| id.nfc().collect())
}

/// What is left of an id without the differences that are usually slips: case, blanks, width, the style of a mark.
pub fn likeness(id: &str) -> String {
    let plain = |letter| match letter {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '‐'..='—' => '-',
        _ => letter,
    };
    let letters = id.trim_end_matches('.').nfkc().filter(|letter| !letter.is_whitespace());
    letters.map(plain).flat_map(char::to_lowercase).collect()
}

impl<S: AsRef<str>> FromIterator<S> for Ids {
    fn from_iter<I: IntoIterator<Item = S>>(given: I) -> Self {
        let mut ids = Self::default();
        given.into_iter().for_each(|id| _ = ids.number(id.as_ref()));
        ids
    }
}

impl Ids {
    /// The number of this id, which is the next one if the id is new.
    #[inline]
    pub fn number(&mut self, id: &str) -> Node {
        let serial = self.serial(id);
        self.by_serial(serial).unwrap_or_else(|| self.hashed_or_new(id, serial))
    }

    /// The number of this id, if it has one.
    #[inline]
    pub fn find(&self, id: &str) -> Option<Node> {
        self.as_spelt(id).or_else(|| self.in_other_form(id))
    }

    #[inline]
    fn as_spelt(&self, id: &str) -> Option<Node> {
        self.by_serial(self.serial(id)).or_else(|| self.by_hash(id))
    }

    /// Only an id that is not known as it is spelt comes here.
    fn in_other_form(&self, id: &str) -> Option<Node> {
        let Some(composed) = composed(id) else { return self.by_composed.get(id).copied() };
        self.by_composed.get(&composed).copied().or_else(|| self.as_spelt(&composed))
    }

    /// The plain number after the stem.
    #[inline]
    fn serial(&self, id: &str) -> Option<usize> {
        let (stem, digits) = id.as_bytes().split_at_checked(self.stem.len())?;
        let plain =
            matches!(digits, [_] | [b'1'..=b'9', ..]) && digits.len() < 10 && stem.iter().eq(self.stem.as_bytes());
        let add = |sum: usize, digit: &u8| digit.is_ascii_digit().then(|| 10 * sum + usize::from(digit - b'0'));
        if plain { digits.iter().try_fold(0, add) } else { None }
    }

    #[inline]
    fn by_serial(&self, serial: Option<usize>) -> Option<Node> {
        self.serials.get(serial?).copied().filter(|&node| node != Node::MAX)
    }

    #[inline]
    fn by_hash(&self, id: &str) -> Option<Node> {
        let wanted = digest(id);
        let matches = |&(known, node): &(u64, Node)| known == wanted && (id.len() < 8 || self.labels.get(node) == id);
        self.table.find(self.hasher.hash_one(id), matches).map(|entry| entry.1)
    }

    fn hashed_or_new(&mut self, id: &str, serial: Option<usize>) -> Node {
        let known = self.by_hash(id).or_else(|| self.in_other_form(id));
        let Self { labels, table, hasher, stem, serials, by_composed } = self;
        let node = known.unwrap_or(labels.len() as Node);
        // A serial that is too large for now is hashed, and moves here once there are enough ids.
        let serial = serial.filter(|&serial| serial < 16 * labels.len());
        if let Some(serial) = serial {
            serials.resize(serials.len().max(serial + 1), Node::MAX);
            serials[serial] = node;
        }
        if known.is_none() {
            if labels.is_empty() {
                *stem = id.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_owned();
            }
            labels.push(id);
            by_composed.extend(composed(id).map(|form| (form, node)));
            if serial.is_none() {
                table.insert_unique(hasher.hash_one(id), (digest(id), node), |entry| {
                    hasher.hash_one(labels.get(entry.1))
                });
            }
        }
        node
    }

    /// How many ids there are.
    pub fn len(&self) -> usize {
        self.labels.len()
    }

    /// The ids, in order.
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// The ids, without the table that finds them.
    pub fn into_labels(self) -> Labels {
        self.labels
    }
}

/// The number that an id spells in the one usual way: `7`, but neither `007` nor `+7`.
pub fn plain_number(id: &str) -> Option<u64> {
    id.parse().ok().filter(|_| id == "0" || !id.starts_with(['0', '+']))
}

/// Labels that spell these numbers.
pub fn spelt(numbers: impl IntoIterator<Item = u64>) -> Labels {
    let (mut labels, mut digits) = (Labels::default(), itoa::Buffer::new());
    numbers.into_iter().for_each(|number| labels.push(digits.format(number)));
    labels
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn ids_are_numbered_as_a_list_would_number_them(
            given in prop::collection::vec("(n|long-stem)?[0-3]{0,3}", 0..200),
        ) {
            let (mut ids, mut list) = (super::Ids::default(), Vec::new());
            for id in &given {
                let known = list.iter().position(|other| *other == id);
                prop_assert_eq!(ids.find(id).map(|node| node as usize), known);
                prop_assert_eq!(ids.number(id) as usize, known.unwrap_or(list.len()));
                list.extend(known.is_none().then_some(id));
            }
        }
    }
}
