//! The one builder that every reader feeds.

mod finish;

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use super::attributes::NodeColumns;
use super::ids::{Ids, likeness, plain_number, spelt};
use super::source::{Source, quoted};
use super::table::numbers::Decimal;
use super::{ReadOptions, malformed};
use crate::Result;
use crate::base::text::counted;
use crate::graph::{Labels, NEARLY_COMPLETE, Node, Series, WeightKind, places};

/// A network of more nodes than this was not typed by hand, so its ids hold no slips.
const MOST_TYPED_NODES: usize = 20_000;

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
    /// Nodes that edges refer to and that are yet to be declared, with the place of the first such edge.
    awaited: BTreeMap<Node, usize>,
    labels: Vec<(Node, Box<str>)>,
    second_mode: Vec<Range<usize>>,
    pairs: Vec<[Node; 2]>,
    weights: Option<Vec<f64>>,
    /// Where each run of edges starts that has a direction of its own, or the network's.
    runs: Vec<(usize, Option<bool>)>,
    relations: Ids,
    wanted_relation: Option<String>,
    found_relation: bool,
    skipping: bool,
    missing: usize,
    notes: Vec<String>,
    /// Whether the file declares its edges to be arcs.
    pub directed: bool,
    /// Whether each edge stands for arcs both ways, as in a symmetric matrix, should the user ask for arcs.
    pub symmetric: bool,
    /// Whether the file says that its weights are strengths or lengths.
    pub weight_kind: WeightKind,
    /// The nodes' attributes. Give them once the nodes have their last numbers: after any `order_by_number`.
    pub attributes: NodeColumns,
    /// The network's name in the file.
    pub name: Option<String>,
    /// The time series whose correlations the weights are.
    pub series: Option<Arc<Series>>,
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
            missing: 0,
            notes: Vec::new(),
            directed: false,
            symmetric: false,
            weight_kind: WeightKind::Strength,
            attributes: NodeColumns::default(),
            name: None,
            series: None,
        }
    }

    /// A network of `count` nodes, which the file numbers from `first`.
    pub fn counted(count: usize, first: u64, options: &ReadOptions) -> Self {
        Self { nodes: Nodes::Counted { count, first }, ..Self::new(options) }
    }

    /// A two-mode network of these rows and then these columns. If any label is in both, each says which it is.
    pub fn two_mode(rows: &Labels, columns: &Labels, options: &ReadOptions) -> Self {
        let (mut builder, ids) = (Self::counted(rows.len() + columns.len(), 1, options), Ids::from_iter(rows.iter()));
        let [row, column] =
            if columns.iter().any(|label| ids.find(label).is_some()) { ["row ", "column "] } else { ["", ""] };
        let labels = rows.iter().map(|label| [row, label]).chain(columns.iter().map(|label| [column, label]));
        (0..).zip(labels).for_each(|(node, label)| builder.label(node, &label.concat()));
        builder.second_mode_from(rows.len());
        builder
    }

    /// A whole network: edges between positions in an ascending list of ids.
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
            self.nodes = Nodes::Named(self.take_ids().iter().collect());
        }
    }

    /// The node with this id, if it has been seen.
    #[inline]
    pub fn find(&self, id: &str) -> Option<Node> {
        if let Nodes::Named(ids) = &self.nodes { ids.find(id) } else { None }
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

    /// Declares a node, in a format where that may happen more than once.
    pub fn declare_again(&mut self, id: &str) -> Node {
        let node = self.node(id);
        self.awaited.remove(&node);
        node
    }

    /// Numbers the nodes from `number`, if they go by position.
    pub fn count_from(&mut self, number: u64) {
        if let Nodes::Counted { first, .. } = &mut self.nodes {
            *first = number;
        }
    }

    /// Adds the nodes of a table, and says so, if it lists all that an edge list gave.
    pub fn adopt_nodes(&mut self, table: &Ids) -> bool {
        if !self.labels.is_empty() || !self.second_mode.is_empty() {
            return false;
        }
        let known = self.take_ids();
        self.nodes = Nodes::Named(known.iter().collect());
        let lists_all = known.iter().all(|id| table.find(id).is_some());
        if lists_all {
            table.labels().iter().for_each(|id| _ = self.node(id));
            self.order_by_number();
        }
        lists_all
    }

    /// An edge's end, in a format where it must be declared, before or after.
    #[inline]
    pub fn refer(&mut self, id: &str, place: usize) -> Node {
        let (known, node) = (self.node_count(), self.node(id));
        if node as usize == known {
            self.awaited.insert(node, place);
        }
        node
    }

    /// Refuses an edge to a node that was never declared.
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

    /// Takes the attributes of a table whose rows stand for these nodes.
    pub fn add_table(&mut self, table: NodeColumns, nodes: &[Node], decimal: Decimal) {
        for attribute in table.finish(nodes.len(), decimal, &mut self.notes) {
            self.attributes.add(&attribute, nodes);
        }
    }

    /// Puts nodes on the second side of a two-mode network.
    pub fn second_mode(&mut self, nodes: impl IntoIterator<Item = Node>) {
        self.second_mode.extend(nodes.into_iter().map(|node| node as usize..node as usize + 1));
    }

    /// Puts all nodes from this one on on the second side.
    pub fn second_mode_from(&mut self, first: usize) {
        self.second_mode.push(first..self.node_count());
    }

    /// Says which relation the next edges belong to, and any number that the file gives it.
    ///
    /// They are skipped if another was chosen.
    pub fn relation(&mut self, name: &str, number: Option<usize>) {
        let position = self.relations.number(name) as usize + 1;
        let number = number.or_else(|| name.parse().ok()).unwrap_or(position);
        let is_other = |wanted: &str| !wanted.eq_ignore_ascii_case(name) && wanted.parse() != Ok(number);
        self.skipping = self.wanted_relation.as_deref().is_some_and(is_other);
        self.found_relation |= !self.skipping;
    }

    /// The relations so far.
    pub fn relation_names(&self) -> impl Iterator<Item = &str> {
        self.relations.labels().iter()
    }

    /// Says that the next edges belong to no relation, and so not to one that was chosen.
    pub fn outside_relations(&mut self) {
        self.skipping = self.wanted_relation.is_some();
    }

    /// Whether the current relation is left out.
    pub fn is_skipping(&self) -> bool {
        self.skipping
    }

    /// How many edges there are so far.
    pub fn edge_count(&self) -> usize {
        self.pairs.len()
    }

    /// Whether any edge so far has a weight.
    pub fn has_weights(&self) -> bool {
        self.weights.is_some()
    }

    /// Whether nearly every pair is joined and no edge has a weight, so that the network would say nothing.
    pub fn is_complete_without_weights(&self) -> bool {
        /// A smaller network may well be complete.
        const FEWEST_NODES: usize = 8;
        let nodes = self.node_count();
        let enough = NEARLY_COMPLETE * nodes as f64 * (nodes as f64 - 1.0) / 2.0;
        if self.has_weights() || nodes < FEWEST_NODES || (self.pairs.len() as f64) < enough {
            return false;
        }
        let mut joined = vec![false; nodes * nodes];
        for &[u, v] in &self.pairs {
            joined[u.min(v) as usize * nodes + u.max(v) as usize] = u != v;
        }
        joined.iter().filter(|&&pair| pair).count() as f64 >= enough
    }

    /// Adds a matrix's cell, unless it is zero or missing (NaN).
    #[inline]
    pub fn cell(&mut self, ends: [Node; 2], value: f64) {
        if value.is_nan() {
            self.missing += usize::from(ends[0] != ends[1] && !self.skipping);
        } else if value != 0.0 {
            self.edge(ends, Some(value));
        }
    }

    /// Adds an edge that has the network's direction.
    #[inline]
    pub fn edge(&mut self, ends: [Node; 2], weight: Option<f64>) {
        self.edge_with(ends, weight, None);
    }

    /// Adds an edge that may say for itself whether it is an arc. Among weighted edges, one without a weight weighs 1.
    #[inline]
    pub fn edge_with(&mut self, ends: [Node; 2], weight: Option<f64>, directed: Option<bool>) {
        if self.skipping {
            return;
        }
        self.begin_run(directed);
        if weight.is_some() || self.weights.is_some() {
            self.weights.get_or_insert_with(|| vec![1.0; self.pairs.len()]).push(weight.unwrap_or(1.0));
        }
        self.pairs.push(ends);
    }

    /// Adds many edges of one direction.
    pub fn append(&mut self, pairs: Vec<[Node; 2]>, weights: Option<Vec<f64>>, directed: Option<bool>) {
        if self.pairs.is_empty() && !self.skipping {
            self.begin_run(directed);
            (self.pairs, self.weights) = (pairs, weights);
        } else {
            let weight = |index: usize| weights.as_ref().map(|weights| weights[index]);
            pairs.into_iter().enumerate().for_each(|(index, ends)| self.edge_with(ends, weight(index), directed));
        }
    }

    #[inline]
    fn begin_run(&mut self, directed: Option<bool>) {
        if directed != self.runs.last().and_then(|run| run.1) {
            self.runs.push((self.pairs.len(), directed));
        }
    }

    /// Remarks on how the file was understood, once however often it is said.
    pub fn note(&mut self, note: impl AsRef<str>) {
        if !self.notes.iter().any(|said| said == note.as_ref()) {
            self.notes.push(note.as_ref().to_owned());
        }
    }

    /// A remark that goes ahead of the others.
    pub fn note_first(&mut self, note: String) {
        self.notes.insert(0, note);
    }

    /// Remarks on any rows above a table that were skipped.
    pub fn note_titles(&mut self, rows: usize) {
        self.notes.extend((rows > 0).then(|| format!("skipped {} at the top", counted(rows, "title row"))));
    }

    /// Remarks on rounded ids, and on any that may be slips of one another in a network small enough to be typed.
    pub fn note_lookalikes(&mut self) {
        let Nodes::Named(ids) = &self.nodes else { return };
        // Excel saves a number of over eleven digits as `1.23457E+17`.
        let is_rounded =
            |id: &&str| matches!(id.as_bytes(), [b'1'..=b'9', b'.' | b',', .., b'E', b'+', b'1'..=b'9', _]);
        let rounded = ids.labels().iter().find(is_rounded);
        self.notes.extend(
            rounded.map(|id| format!("a spreadsheet seems to have rounded ids such as {id}, which may merge nodes")),
        );
        let mut seen = HashMap::new();
        let mut each = ids.labels().iter().filter(|_| ids.len() <= MOST_TYPED_NODES);
        let alike = each.find_map(|id| Some([seen.insert(likeness(id), id)?, id]));
        self.notes.extend(alike.map(|ids| format!("ids as alike as {} are different nodes", quoted(ids))));
    }

    /// Renumbers the nodes in the order of their ids if all are numbers, so that the order of rows does not matter.
    pub fn order_by_number(&mut self) {
        let Nodes::Named(ids) = &self.nodes else { return };
        let numbers =
            ids.labels().iter().zip(0..).map(|(id, node)| Some((u32::try_from(plain_number(id)?).ok()?, node)));
        let Some(mut order) = numbers.collect::<Option<Vec<(u32, Node)>>>() else { return };
        order.sort_unstable();
        let (ids, nodes): (Vec<u32>, Vec<Node>) = order.into_iter().unzip();
        let places = places(&nodes, nodes.len());
        self.pairs.as_flattened_mut().iter_mut().for_each(|node| *node = places[*node as usize]);
        self.nodes = Nodes::Numbered(ids);
    }
}
