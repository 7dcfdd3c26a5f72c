//! The one builder that every reader feeds.

use std::collections::BTreeMap;

use super::ids::{Ids, plain_number, spelt};
use super::source::{Source, listed};
use super::{ReadOptions, malformed};
use crate::base::text::{counted, grouped};
use crate::graph::{Direction, Labels, Network, Node, Parts};
use crate::{Context, Result, refuse};

/// How a file refers to its nodes.
enum Nodes {
    /// By ids, which are text.
    Named(Ids),
    /// By position, counting from `first`.
    Counted { count: usize, first: u64 },
    /// By these ascending numbers.
    Numbered(Vec<u32>),
}

/// One network, as a reader finds its parts.
pub struct Builder {
    nodes: Nodes,
    /// Nodes that ties refer to and that are yet to be declared, with the place of the first such tie.
    awaited: BTreeMap<Node, usize>,
    labels: Vec<(Node, Box<str>)>,
    second_mode: Vec<Node>,
    pairs: Vec<[Node; 2]>,
    weights: Option<Vec<f64>>,
    /// Where each run of ties starts that has a direction of its own, or the network's.
    runs: Vec<(usize, Option<bool>)>,
    relations: Ids,
    wanted_relation: Option<String>,
    found_relation: bool,
    skipping: bool,
    notes: Vec<String>,
    /// Whether the file declares its ties to be arcs.
    pub directed: bool,
    /// Whether each edge stands for arcs both ways, as in a symmetric matrix, should the user ask for arcs.
    pub symmetric: bool,
    /// The network's name in the file.
    pub name: Option<String>,
}

impl Builder {
    /// A network whose nodes go by ids.
    pub fn new(options: &ReadOptions) -> Self {
        Self {
            nodes: Nodes::Named(Ids::default()),
            awaited: BTreeMap::new(),
            labels: Vec::new(),
            second_mode: Vec::new(),
            pairs: Vec::new(),
            weights: None,
            runs: Vec::new(),
            relations: Ids::default(),
            wanted_relation: options.relation.clone(),
            found_relation: false,
            skipping: false,
            notes: Vec::new(),
            directed: false,
            symmetric: false,
            name: None,
        }
    }

    /// A network of `count` nodes, which the file numbers from `first`.
    pub fn counted(count: usize, first: u64, options: &ReadOptions) -> Self {
        Self { nodes: Nodes::Counted { count, first }, ..Self::new(options) }
    }

    /// A whole network: ties between positions in an ascending list of ids.
    pub fn numbered(ids: Vec<u32>, pairs: Vec<[Node; 2]>, weights: Option<Vec<f64>>, options: &ReadOptions) -> Self {
        Self { nodes: Nodes::Numbered(ids), pairs, weights, ..Self::new(options) }
    }

    /// How many nodes there are so far.
    pub fn node_count(&self) -> usize {
        match &self.nodes {
            Nodes::Named(ids) => ids.len(),
            Nodes::Counted { count, .. } => *count,
            Nodes::Numbered(ids) => ids.len(),
        }
    }

    /// The node with this id, which is added if new.
    #[inline]
    pub fn node(&mut self, id: &str) -> Node {
        loop {
            if let Nodes::Named(ids) = &mut self.nodes {
                return ids.number(id);
            }
            let mut ids = Ids::default();
            self.take_ids().iter().for_each(|id| _ = ids.number(id));
            self.nodes = Nodes::Named(ids);
        }
    }

    fn take_ids(&mut self) -> Labels {
        match std::mem::replace(&mut self.nodes, Nodes::Numbered(Vec::new())) {
            Nodes::Named(ids) => ids.into_labels(),
            Nodes::Counted { count, first } => spelt((first..).take(count)),
            Nodes::Numbered(ids) => spelt(ids.into_iter().map(u64::from)),
        }
    }

    /// Declares a node, in a format where each is declared once.
    pub fn declare(&mut self, id: &str, source: &Source, place: usize) -> Result<Node> {
        let (known, node) = (self.node_count(), self.node(id));
        if (node as usize) < known && self.awaited.remove(&node).is_none() {
            malformed!(source, place, "the node {id:?} is declared twice");
        }
        Ok(node)
    }

    /// A tie's end, in a format where it must be declared, before or after.
    #[inline]
    pub fn refer(&mut self, id: &str, place: usize) -> Node {
        let (known, node) = (self.node_count(), self.node(id));
        if node as usize == known {
            self.awaited.insert(node, place);
        }
        node
    }

    /// Refuses a tie to a node that was never declared.
    pub fn check_declared(&self, source: &Source) -> Result<()> {
        if let (Some((&node, &place)), Nodes::Named(ids)) = (self.awaited.first_key_value(), &self.nodes) {
            malformed!(source, place, "an edge ends at {:?}, which is not a declared node", ids.labels().get(node));
        }
        Ok(())
    }

    /// Gives a node a name to show in place of its id.
    pub fn label(&mut self, node: Node, label: &str) {
        if !label.trim().is_empty() {
            self.labels.push((node, label.into()));
        }
    }

    /// Puts nodes on the second side of a two-mode network.
    pub fn second_mode(&mut self, nodes: impl IntoIterator<Item = Node>) {
        self.second_mode.extend(nodes);
    }

    /// Says which relation the next ties belong to. They are skipped if another was chosen.
    pub fn relation(&mut self, name: &str) {
        let number = self.relations.number(name) as usize + 1;
        self.skipping = self.wanted_relation.as_deref().is_some_and(|wanted| {
            let by_position = name.parse::<usize>().is_err() && wanted.parse() == Ok(number);
            !wanted.eq_ignore_ascii_case(name) && !by_position
        });
        self.found_relation |= !self.skipping;
    }

    /// Adds a tie that has the network's direction.
    #[inline]
    pub fn tie(&mut self, ends: [Node; 2], weight: Option<f64>) {
        self.tie_with(ends, weight, None);
    }

    /// Adds a tie that may say for itself whether it is an arc. Among weighted ties, one without a weight weighs 1.
    #[inline]
    pub fn tie_with(&mut self, ends: [Node; 2], weight: Option<f64>, directed: Option<bool>) {
        if self.skipping {
            return;
        }
        if directed != self.runs.last().and_then(|run| run.1) {
            self.runs.push((self.pairs.len(), directed));
        }
        if weight.is_some() || self.weights.is_some() {
            self.weights.get_or_insert_with(|| vec![1.0; self.pairs.len()]).push(weight.unwrap_or(1.0));
        }
        self.pairs.push(ends);
    }

    /// Remarks on how the file was understood, once however often it is said.
    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Renumbers the nodes in the order of their ids if all are numbers, so that the order of rows does not matter.
    pub fn order_by_number(&mut self) {
        let Nodes::Named(ids) = &self.nodes else { return };
        let numbers =
            ids.labels().iter().zip(0..).map(|(id, node)| Some((u32::try_from(plain_number(id)?).ok()?, node)));
        let Some(mut order) = numbers.collect::<Option<Vec<(u32, usize)>>>() else { return };
        order.sort_unstable();
        let mut places = vec![0; order.len()];
        (0..).zip(&order).for_each(|(place, &(_, node))| places[node] = place);
        self.pairs.as_flattened_mut().iter_mut().for_each(|node| *node = places[*node as usize]);
        self.nodes = Nodes::Numbered(order.into_iter().map(|(id, _)| id).collect());
    }

    /// The network, with `notes` ahead of the reader's own.
    pub fn finish(mut self, mut notes: Vec<String>, options: &ReadOptions, context: &Context) -> Result<Network> {
        notes.append(&mut self.notes);
        self.account_for_relations(&mut notes)?;
        match options.chosen_weight() {
            Some(name) if self.weights.is_none() && !self.pairs.is_empty() => {
                refuse!("no edge has a number called {name:?} for `--weight`")
            }
            None if options.weight.is_some() => self.weights = None,
            _ => {}
        }
        let direction = self.settle_direction(options.directed, &mut notes);
        let (nodes, labels) = self.settle_labels(&options.node_list, &mut notes);
        let sides = (!self.second_mode.is_empty()).then(|| {
            let mut sides = vec![false; nodes];
            self.second_mode.iter().for_each(|&node| sides[node as usize] = true);
            sides
        });
        // Modes that are tied within themselves are kinds of node, and the network is not two-mode.
        let sides = sides.filter(|sides| self.pairs.iter().all(|&[u, v]| sides[u as usize] != sides[v as usize]));
        if let Some(sides) = &sides {
            let second = sides.iter().filter(|&&side| side).count();
            notes.push(format!("two-mode, {} by {}", grouped(nodes - second), grouped(second)));
        }
        let Self { pairs, weights, name, .. } = self;
        Network::new(Parts { nodes, pairs, weights, labels, sides, name, notes }, direction, context)
    }

    fn account_for_relations(&self, notes: &mut Vec<String>) -> Result<()> {
        let (count, names) = (self.relations.len(), listed(self.relations.labels().iter()));
        match &self.wanted_relation {
            Some(wanted) if count == 0 => refuse!("`--relation` asks for {wanted:?}, but the file names no relations"),
            Some(wanted) if !self.found_relation => refuse!("there is no relation {wanted:?}; choose from {names}"),
            Some(wanted) => notes.push(format!("relation {wanted:?} of {count}")),
            None if count > 1 => notes.push(format!("united {count} relations ({names}); `--relation` picks one")),
            None => {}
        }
        Ok(())
    }

    /// Among arcs, an edge becomes an arc each way.
    fn settle_direction(&mut self, asked: Option<bool>, notes: &mut Vec<String>) -> Direction {
        let starts: Vec<_> = [(0, None)].into_iter().chain(self.runs.drain(..)).collect();
        let ends = starts.iter().skip(1).map(|run| run.0).chain([self.pairs.len()]);
        let edges = starts.iter().zip(ends).filter(|(run, _)| !run.1.unwrap_or(self.directed));
        let edges: Vec<_> = edges.map(|(run, end)| run.0..end).collect();
        let edge_count: usize = edges.iter().map(ExactSizeIterator::len).sum();
        let arc_count = self.pairs.len() - edge_count;
        let direction = if arc_count > 0 { Direction::Declared } else { Direction::Undirected }.overridden(asked);
        if direction != Direction::Undirected && edge_count > 0 && (arc_count > 0 || self.symmetric) {
            notes.push(format!("{} read as arcs both ways", counted(edge_count, "undirected edge")));
            for index in edges.into_iter().flatten() {
                let [u, v] = self.pairs[index];
                if u != v {
                    self.pairs.push([v, u]);
                    self.weights.iter_mut().for_each(|weights| weights.push(weights[index]));
                }
            }
        }
        direction
    }

    /// How many nodes there are with those of the node list, and a distinct name for each.
    fn settle_labels(&mut self, node_list: &[String], notes: &mut Vec<String>) -> (usize, Option<Labels>) {
        let before = self.node_count();
        let mut shown = Ids::default();
        if !node_list.is_empty() {
            self.labels.iter().for_each(|(_, label)| _ = shown.number(label));
            node_list.iter().filter(|id| shown.find(id).is_none()).for_each(|id| _ = self.node(id));
            notes.push(format!("the node list adds {}", counted(self.node_count() - before, "isolated node")));
        }
        let count = self.node_count();
        let positional = match &self.nodes {
            Nodes::Named(ids) => ids.labels().iter().zip(0..).all(|(id, place)| plain_number(id) == Some(place)),
            Nodes::Counted { first, .. } => *first == 0,
            Nodes::Numbered(ids) => ids.last().is_none_or(|&last| last as usize + 1 == count),
        };
        if self.labels.is_empty() {
            return (count, (!positional).then(|| self.take_ids()));
        }
        let ids = self.take_ids();
        let mut names: Vec<&str> = ids.iter().collect();
        self.labels.iter().for_each(|(node, label)| names[*node as usize] = label);
        (count, Some(distinct(&names, &ids, notes)))
    }
}

/// The names, with its id after each that several nodes share.
fn distinct(names: &[&str], ids: &Labels, notes: &mut Vec<String>) -> Labels {
    let mut seen = Ids::default();
    let numbers: Vec<Node> = names.iter().map(|name| seen.number(name)).collect();
    if seen.len() == names.len() {
        return seen.into_labels();
    }
    let mut uses = vec![0usize; seen.len()];
    numbers.iter().for_each(|&number| uses[number as usize] += 1);
    let sharing = uses.iter().filter(|&&count| count > 1).sum();
    notes.push(format!("{} that share labels are told apart by their ids", counted(sharing, "node")));
    let mut labels = Labels::default();
    for ((name, id), number) in names.iter().zip(ids.iter()).zip(numbers) {
        let mut label = (*name).to_owned();
        if uses[number as usize] > 1 {
            while seen.find(&label).is_some() {
                label += &format!(" ({id})");
            }
            seen.number(&label);
        }
        labels.push(&label);
    }
    labels
}
