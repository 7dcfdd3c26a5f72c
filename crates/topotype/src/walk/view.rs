//! All that the answers so far have shown. Agents see nothing else.

use std::hash::Hash;

use foldhash::{HashMap, HashMapExt};

use crate::base::random::mix;
use crate::graph::{Adjacency, Node};
use crate::{Context, Result};

/// What a source calls a node.
pub(super) trait Id: Clone + Eq + Hash {
    /// A place in the random order that `seed` gives to all ids.
    fn rank(&self, seed: u64) -> u64;
}

impl Id for Node {
    fn rank(&self, seed: u64) -> u64 {
        mix(mix(seed) ^ u64::from(*self))
    }
}

impl Id for String {
    fn rank(&self, seed: u64) -> u64 {
        self.bytes().fold(mix(seed), |rank, byte| mix(rank ^ u64::from(byte)))
    }
}

/// Numbers nodes as they are first named, and each answer's newcomers in a random order.
///
/// So neither an id nor its place in an answer reaches an agent.
pub(super) struct Numbering<K> {
    seed: u64,
    numbers: HashMap<K, Node>,
    ids: Vec<K>,
}

impl<K: Id> Numbering<K> {
    /// A numbering in which `start` is 0.
    pub fn new(start: K, seed: u64) -> Self {
        let mut numbers = HashMap::with_capacity(128);
        numbers.insert(start.clone(), 0);
        Self { seed, numbers, ids: vec![start] }
    }

    pub fn ids(&self) -> &[K] {
        &self.ids
    }

    /// The distinct numbers of an answer's nodes, ascending.
    pub fn number(&mut self, answer: &[K]) -> Vec<Node> {
        let (mut nodes, mut newcomers) = (Vec::with_capacity(answer.len()), Vec::new());
        for id in answer {
            match self.numbers.get(id) {
                Some(&node) => nodes.push(node),
                None => newcomers.push((id.rank(self.seed), id)),
            }
        }
        nodes.sort_unstable();
        nodes.dedup();
        newcomers.sort_unstable_by_key(|&(rank, _)| rank);
        for (_, id) in newcomers {
            self.numbers.entry(id.clone()).or_insert_with(|| {
                nodes.push(self.ids.len() as Node);
                self.ids.push(id.clone());
                self.ids.len() as Node - 1
            });
        }
        nodes
    }
}

/// The undirected graph that the answers have shown, with the start as node 0.
#[derive(Clone, Debug)]
pub(super) struct View {
    /// Ascending for a node that was asked about; for any other, the nodes that named it.
    adjacency: Vec<Vec<Node>>,
    asked: Vec<bool>,
    queries: usize,
    one_way: usize,
}

impl View {
    pub fn new() -> Self {
        Self { adjacency: vec![Vec::new()], asked: vec![false], queries: 0, one_way: 0 }
    }

    /// Takes in the ascending answer about `node`. A link that only one end lists is an edge too.
    pub fn record(&mut self, node: Node, mut answer: Vec<Node>) {
        answer.retain(|&other| other != node);
        let named = answer.last().map_or(0, |&last| last as usize + 1).max(self.named());
        self.adjacency.resize_with(named, Vec::new);
        self.asked.resize(named, false);
        for &other in &answer {
            let adjacency = &mut self.adjacency[other as usize];
            if !self.asked[other as usize] {
                adjacency.push(node);
            } else if let Err(place) = adjacency.binary_search(&node) {
                adjacency.insert(place, node);
                self.one_way += 1;
            }
        }
        for &namer in &self.adjacency[node as usize] {
            if let Err(place) = answer.binary_search(&namer) {
                answer.insert(place, namer);
                self.one_way += 1;
            }
        }
        self.adjacency[node as usize] = answer;
        self.asked[node as usize] = true;
        self.queries += 1;
    }

    /// How many nodes were asked about.
    pub fn queries(&self) -> usize {
        self.queries
    }

    /// How many nodes are known to exist.
    pub fn named(&self) -> usize {
        self.adjacency.len()
    }

    /// How many links were listed at one end and missing at the other.
    pub fn one_way(&self) -> usize {
        self.one_way
    }

    /// Whether no node is left to ask about.
    pub fn is_complete(&self) -> bool {
        self.queries == self.named()
    }

    pub fn is_asked(&self, node: Node) -> bool {
        self.asked[node as usize]
    }

    /// A node's known neighbours: all of them, if it was asked about.
    pub fn neighbors(&self, node: Node) -> &[Node] {
        &self.adjacency[node as usize]
    }

    pub fn degree(&self, node: Node) -> usize {
        self.adjacency[node as usize].len()
    }

    /// How many neighbours two nodes that were asked about have in common.
    pub fn shared(&self, u: Node, v: Node) -> usize {
        let (few, many) = if self.degree(u) < self.degree(v) { (u, v) } else { (v, u) };
        self.neighbors(few).iter().filter(|node| self.neighbors(many).binary_search(node).is_ok()).count()
    }

    pub fn adjacency(&self, context: &Context) -> Result<Adjacency> {
        let pairs = (0..).zip(&self.adjacency).flat_map(|(u, adjacency)| adjacency.iter().map(move |&v| [u, v]));
        Adjacency::undirected(self.named(), &pairs.filter(|[u, v]| u < v).collect::<Vec<_>>(), context)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids(names: &[&str]) -> Vec<String> {
        names.iter().map(ToString::to_string).collect()
    }

    #[test]
    fn numbers_ignore_the_order_and_repeats_of_an_answer() {
        let numbered = |answer: &[&str]| {
            let mut numbering = Numbering::new("a".to_owned(), 7);
            (numbering.number(&ids(answer)), numbering.ids)
        };
        assert_eq!(numbered(&["b", "c", "d", "a"]), numbered(&["d", "a", "b", "d", "c", "a"]));
        assert_eq!(numbered(&["b", "c", "d", "a"]).0, [0, 1, 2, 3]);
    }

    #[test]
    fn one_way_links_become_edges() {
        let mut view = View::new();
        view.record(0, vec![0, 1]);
        view.record(1, vec![2]);
        view.record(2, vec![0, 1]);
        assert_eq!([0, 1, 2].map(|node| view.neighbors(node)), [[1, 2], [0, 2], [0, 1]]);
        assert_eq!((view.one_way(), view.is_complete(), view.shared(0, 1)), (2, true, 1));
    }
}
