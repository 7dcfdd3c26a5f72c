//! Numbering nodes by their ids, which are text.

use std::hash::BuildHasher;

use hashbrown::HashTable;

use crate::graph::{Labels, Node};

/// Distinct ids, numbered in the order of their first use.
#[derive(Default)]
pub struct Ids {
    labels: Labels,
    /// Each entry holds the start of its id, so that most look-ups touch nothing else.
    table: HashTable<(u64, Node)>,
    hasher: foldhash::fast::RandomState,
}

/// An id's last seven bytes and its length: the whole id, if it is that short.
#[inline]
fn digest(id: &str) -> u64 {
    id.as_bytes()[id.len().saturating_sub(7)..]
        .iter()
        .fold(id.len().min(8) as u64, |sum, &byte| sum << 8 | u64::from(byte))
}

impl Ids {
    /// The number of this id, which is the next one if the id is new.
    #[inline]
    pub fn number(&mut self, id: &str) -> Node {
        self.find(id).unwrap_or_else(|| self.add(id))
    }

    /// The number of this id, if it has one.
    #[inline]
    pub fn find(&self, id: &str) -> Option<Node> {
        let wanted = digest(id);
        let matches = |&(known, node): &(u64, Node)| known == wanted && (id.len() < 8 || self.labels.get(node) == id);
        self.table.find(self.hasher.hash_one(id), matches).map(|entry| entry.1)
    }

    fn add(&mut self, id: &str) -> Node {
        let Self { labels, table, hasher } = self;
        let node = labels.len() as Node;
        labels.push(id);
        table.insert_unique(hasher.hash_one(id), (digest(id), node), |entry| hasher.hash_one(labels.get(entry.1)));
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
