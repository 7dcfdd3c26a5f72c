//! From what a reader found to a network: its direction, labels, modes and notes.

use super::{Builder, Nodes};
use crate::base::text::{counted, grouped};
use crate::graph::{Direction, Labels, Network, Node, Parts, ValueType, WeightKind};
use crate::io::ReadOptions;
use crate::io::ids::{Ids, plain_number};
use crate::io::source::{is_true, quoted};
use crate::io::table::numbers::Decimal;
use crate::{Context, Result, option, refuse};

impl Builder {
    /// The network, with `notes` ahead of the reader's own.
    pub fn finish(mut self, mut notes: Vec<String>, options: &ReadOptions, context: &Context) -> Result<Network> {
        options.check_series()?;
        if options.series && self.series.is_none() {
            refuse!("{} needs a table or a dense array, with a column for each series", option("series"));
        }
        let series = self.series.take();
        notes.append(&mut self.notes);
        notes.extend((self.missing > 0).then(|| format!("{} read as no edge", counted(self.missing, "missing value"))));
        self.account_for_relations(&mut notes)?;
        match options.chosen_weight() {
            Some(name) if self.weights.is_none() && !self.pairs.is_empty() => {
                refuse!("no edge has a number called {name:?} for {}", option("weight"))
            }
            None if options.weight.is_some() => self.weights = None,
            _ => {}
        }
        let direction = self.settle_direction(options.directed, &mut notes);
        self.add_node_list(options, &mut notes)?;
        let (nodes, labels) = (self.node_count(), self.settle_labels(&mut notes));
        let sides = (!self.second_mode.is_empty()).then(|| {
            let mut sides = vec![false; nodes];
            self.second_mode.iter().for_each(|nodes| sides[nodes.clone()].fill(true));
            sides
        });
        // Modes that are joined within themselves are kinds of node, and the network is not two-mode.
        let sides = sides.filter(|sides| self.pairs.iter().all(|&[u, v]| sides[u as usize] != sides[v as usize]));
        if let Some(sides) = &sides {
            self.attributes.forget(&["bipartite", "type"], |node, text| is_true(text) == sides[node as usize]);
            let second = sides.iter().filter(|&&side| side).count();
            notes.push(format!("two-mode, {} by {}", grouped(nodes - second), grouped(second)));
        } else if options.two_mode {
            notes.push(format!("{} applies only to edge tables and matrices", option("two_mode")));
        }
        let Self { pairs, weights, weight_kind, attributes, name, .. } = self;
        let weight_kind = if options.lengths { WeightKind::Length } else { weight_kind };
        notes.extend(
            (weights.is_some() && weight_kind == WeightKind::Length).then(|| "the weights are lengths".to_owned()),
        );
        let attributes = attributes.finish(nodes, Decimal::Point, &mut notes);
        let parts = Parts { nodes, pairs, weights, weight_kind, attributes, labels, sides, name, notes };
        Network::declared(
            if options.sum_repeats { parts.with_repeats_summed(direction)? } else { parts },
            direction,
            options.correlation.or(options.series.then_some(true)),
            context,
        )?
        .with_series(series)
    }

    fn account_for_relations(&self, notes: &mut Vec<String>) -> Result<()> {
        let (count, names) = (self.relations.len(), quoted(self.relations.labels().iter()));
        match &self.wanted_relation {
            Some(wanted) if count == 0 => {
                refuse!("{} asks for {wanted:?}, but the file names no relations", option("relation"))
            }
            Some(wanted) if !self.found_relation => refuse!("there is no relation {wanted:?}; choose from {names}"),
            Some(wanted) => notes.push(format!("relation {wanted:?} of {count}")),
            None if count > 1 => {
                notes.push(format!("united {count} relations ({names}); {} picks one", option("relation")))
            }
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

    /// Adds the listed nodes that the file lacks, and the list's attributes. A node is listed by its label or its id.
    fn add_node_list(&mut self, options: &ReadOptions, notes: &mut Vec<String>) -> Result<()> {
        let (before, listed) = (self.node_count(), &options.node_list);
        crate::graph::check_attributes(&options.node_attributes, listed.len())?;
        if listed.is_empty() {
            return Ok(());
        }
        let (mut shown, mut owners) = (Ids::default(), Vec::new());
        for (node, label) in &self.labels {
            if shown.number(label) as usize == owners.len() {
                owners.push(*node);
            }
        }
        let node = |id: &String| shown.find(id).map_or_else(|| self.node(id), |label| owners[label as usize]);
        let nodes: Vec<Node> = listed.iter().map(node).collect();
        options.node_attributes.iter().for_each(|attribute| self.attributes.add(attribute, &nodes));
        notes.push(format!("the node list adds {}", counted(self.node_count() - before, "isolated node")));
        Ok(())
    }

    /// A distinct name for each node, unless they go by their numbers.
    fn settle_labels(&mut self, notes: &mut Vec<String>) -> Option<Labels> {
        let count = self.node_count();
        let positional = match &self.nodes {
            Nodes::Named(ids) => ids.labels().iter().zip(0..).all(|(id, place)| plain_number(id) == Some(place)),
            Nodes::Counted { first, .. } => *first == 0,
            Nodes::Numbered(ids) => ids.last().is_none_or(|&last| last as usize + 1 == count),
        };
        if self.labels.is_empty() {
            return (!positional).then(|| self.take_ids());
        }
        let ids = self.take_ids();
        let mut names: Vec<&str> = ids.iter().collect();
        self.labels.iter().for_each(|(node, label)| names[*node as usize] = label);
        self.attributes.forget(&["label", "name"], |node, text| text == names[node as usize]);
        if !ids.iter().eq(names.iter().copied()) && !only_count(&ids) {
            for (node, id) in (0..).zip(ids.iter()) {
                self.attributes.set(node, "original_id", id, Some(ValueType::Text));
            }
        }
        Some(distinct(&names, &ids, notes))
    }
}

/// Whether the ids say no more than the nodes' order, as `n0`, `n1`, `n2` do.
fn only_count(ids: &Labels) -> bool {
    let serial =
        |id: &str| id[id.trim_end_matches(|letter: char| letter.is_ascii_digit()).len()..].parse::<usize>().ok();
    [0, 1].into_iter().any(|first| ids.iter().zip(first..).all(|(id, place)| serial(id) == Some(place)))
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
