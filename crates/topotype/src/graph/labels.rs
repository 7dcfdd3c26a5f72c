//! Nodes' names, in one allocation.

use super::Node;

/// A name for each node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels {
    text: String,
    ends: Vec<usize>,
}

impl Labels {
    /// Names the next node.
    pub fn push(&mut self, label: &str) {
        self.text.push_str(label);
        self.ends.push(self.text.len());
    }

    /// A node's name.
    pub fn get(&self, node: Node) -> &str {
        let start = node.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start..self.ends[node as usize]]
    }

    /// How many nodes are named.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether no node is named.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The names, in the nodes' order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len() as Node).map(|node| self.get(node))
    }
}

impl<S: AsRef<str>> FromIterator<S> for Labels {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        let mut labels = Self::default();
        names.into_iter().for_each(|name| labels.push(name.as_ref()));
        labels
    }
}
