//! What the nodes' attributes have to do with the edges, and results as attributes.

use std::fmt;
use std::hash::Hash;

use foldhash::HashMap;
use rand::seq::SliceRandom;
use schemars::JsonSchema;
use serde::Serialize;

use crate::algo::assortativity::{end_correlation, of_categories};
use crate::algo::mutual_information::adjusted_mutual_information;
use crate::base::random::stream;
use crate::base::stats::{mean, ratio, sample_std};
use crate::base::text::{printable, significant};
use crate::graph::{Attribute, Node, Value, ValueType};
use crate::{Cell, Context, Graph, Result, Table, refuse, row};

/// Shuffles of an attribute visit about this many edges between them, within these bounds.
const STEPS: usize = 2_000_000;
const SHUFFLES: [usize; 2] = [39, 999];
/// Whole numbers with more values than this are quantities. Those are cut into this many equal parts to be matched.
const MOST_CODES: usize = 30;
const PARTS: usize = 5;
/// Text with fewer nodes than this for each value names nodes, and does not group them.
const NODES_PER_VALUE: usize = 2;
const LEVEL: f64 = 0.05;

/// How one attribute of the nodes bears on the network.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AttributeMatch {
    /// The attribute's name.
    pub name: String,
    /// How many categories it has; `None` for a quantity.
    pub categories: Option<usize>,
    /// How many nodes have both a value and an edge.
    pub nodes: usize,
    /// Its adjusted mutual information with the groups that were found: 1 if they are the same, and about 0 if they are
    /// unrelated. A quantity is cut into fifths, and of a hierarchy the level that matches best counts.
    pub mutual_information: f64,
    /// Newman's assortativity: 1 if edges join only like to like, and below 0 if they avoid that.
    pub assortativity: f64,
    /// How many standard deviations that lies above the assortativity with the values shuffled among the nodes.
    pub z: f64,
    /// The two-sided p-value from those shuffles.
    pub p: f64,
}

impl AttributeMatch {
    /// Whether like links to like, in words.
    pub fn reading(&self) -> &'static str {
        match (self.p <= LEVEL, self.z > 0.0) {
            (false, _) => "no sign that like links to like",
            (true, true) => "like links to like",
            (true, false) => "like avoids like",
        }
    }

    /// A row for each.
    pub fn table(matches: &[Self]) -> Table {
        let row = |one: &Self| row![one.name.as_str(), one.mutual_information, one.assortativity, one.p, one.reading()];
        Table::new(["attribute", "mutual information", "assortativity", "p", "reading"], matches.iter().map(row))
    }
}

impl fmt::Display for AttributeMatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = self.categories.map_or("a quantity".to_owned(), |count| format!("{count} categories"));
        write!(f, "\"{}\" ({kind}) matches the groups {:.2} of 1; ", printable(&self.name), self.mutual_information)?;
        write!(f, "{} (assortativity {:.2}, p = {})", self.reading(), self.assortativity, significant(self.p, 2))
    }
}

/// Each attribute that groups or ranks the nodes, the best match first. `groupings` give a group for every node.
pub(crate) fn matches(
    graph: &Graph,
    groupings: &[Vec<u32>],
    seed: u64,
    context: &Context,
) -> Result<Vec<AttributeMatch>> {
    let found = context.map(graph.attributes(), |attribute| match_of(attribute, graph, groupings, seed, context))?;
    let mut found: Vec<_> = found.into_iter().flatten().collect();
    found.sort_by(|a, b| b.mutual_information.total_cmp(&a.mutual_information));
    Ok(found)
}

fn match_of(
    attribute: &Attribute,
    graph: &Graph,
    groupings: &[Vec<u32>],
    seed: u64,
    context: &Context,
) -> Result<Option<AttributeMatch>> {
    let adjacency = graph.adjacency();
    let usable =
        |&(node, value): &(Node, &Value)| adjacency.degree(node) > 0 && value.number().is_none_or(f64::is_finite);
    let (nodes, values): (Vec<Node>, Vec<&Value>) = attribute.values().filter(usable).unzip();
    let mut numbers: Vec<f64> = values.iter().filter_map(|value| value.number()).collect();
    let is_text = attribute.value_type() == ValueType::Text;
    let (mut codes, distinct) = match numbers.len() == values.len() && !is_text {
        true => coded(numbers.iter().map(|number| (number + 0.0).to_bits())),
        false => coded(values.iter().map(|value| value.to_string())),
    };
    let names_nodes = distinct * NODES_PER_VALUE > nodes.len();
    let is_quantity = !is_text && (names_nodes || distinct > MOST_CODES || attribute.value_type() == ValueType::Number);
    if distinct < 2 || (is_text && names_nodes) {
        return Ok(None);
    }
    let among = adjacency.induced(&nodes);
    let edges = among.edge_list();
    if edges.is_empty() {
        return Ok(None);
    }
    if is_quantity {
        let mut sorted = numbers.clone();
        sorted.sort_unstable_by(f64::total_cmp);
        let part = |number: &f64| sorted.partition_point(|other| other < number) * PARTS / sorted.len();
        codes = numbers.iter().map(|number| part(number) as u32).collect();
    }
    let within = |groups: &Vec<u32>| nodes.iter().map(|&node| groups[node as usize]).collect::<Vec<_>>();
    let information = groupings.iter().map(|groups| adjusted_mutual_information(&within(groups), &codes));
    let mutual_information = information.reduce(f64::max).unwrap_or(0.0);

    let (shuffles, rng) = ((STEPS / (edges.len() + nodes.len())).clamp(SHUFFLES[0], SHUFFLES[1]), &mut stream(seed, 0));
    let mut measured = Vec::new();
    for _ in 0..=shuffles {
        context.check()?;
        if is_quantity {
            measured.push(end_correlation(&among, |node| numbers[node as usize]));
            numbers.shuffle(rng);
        } else {
            measured.push(of_categories(&edges, &codes));
            codes.shuffle(rng);
        }
    }
    let (observed, shuffled) = (measured[0], &measured[1..]);
    let centre = mean(shuffled);
    let as_far = shuffled.iter().filter(|value| (*value - centre).abs() >= (observed - centre).abs() - 1e-12).count();
    Ok(Some(AttributeMatch {
        name: attribute.name().to_owned(),
        categories: (!is_quantity).then_some(distinct),
        nodes: nodes.len(),
        mutual_information,
        assortativity: observed,
        z: ratio(observed - centre, sample_std(shuffled)),
        p: (as_far + 1) as f64 / (shuffled.len() + 1) as f64,
    }))
}

/// A number for each value, from 0 in the order in which they are first met, and how many differ.
fn coded<T: Hash + Eq>(values: impl Iterator<Item = T>) -> (Vec<u32>, usize) {
    let mut known = HashMap::default();
    let code = |value| {
        let next = known.len() as u32;
        *known.entry(value).or_insert(next)
    };
    (values.map(code).collect(), known.len())
}

/// The graph with the columns of a result's table for each node as further attributes.
///
/// A column that is named like one of the graph's own attributes gets `topotype_` before its name.
pub fn annotated(graph: &Graph, table: &Table) -> Result<Graph> {
    if !table.columns.iter().any(|name| name == "node") || table.rows.len() != graph.node_count() {
        refuse!("the result has no row for each node; ask for one with {}", crate::option("per_node"));
    }
    let columns = table.columns.iter().enumerate().filter(|(_, name)| *name != "node").map(|(column, name)| {
        let mut name = name.to_string();
        while graph.attributes().iter().any(|own| own.name() == name) {
            name.insert_str(0, "topotype_");
        }
        let values = (0..).zip(&table.rows).filter_map(|(node, row)| match &row[column] {
            Cell::Empty => None,
            Cell::Flag(flag) => Some((node, Value::Boolean(*flag))),
            Cell::Count(count) => Some((node, Value::Integer(*count as i64))),
            Cell::Number(number) => Some((node, Value::Number(*number))),
            Cell::Text(text) => Some((node, Value::Text(text.as_str().into()))),
        });
        Attribute::new(name, values)
    });
    graph.clone().with_attributes(columns.collect::<Vec<_>>())
}
