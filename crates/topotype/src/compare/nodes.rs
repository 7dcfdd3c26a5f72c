//! The subjects' nodes: which are the same in all, and which have no data.

use foldhash::HashMap;

use super::Subject;
use crate::base::text::{counted, listed_briefly};
use crate::graph::{Network, Node};
use crate::{Result, option, refuse};

fn label(network: &Network, node: usize) -> String {
    network.labels().map_or_else(|| node.to_string(), |labels| labels.get(node as Node).to_owned())
}

/// The nodes of a full matrix that have no weight at all, such as regions whose signal is flat.
pub fn dead(network: &Network) -> Vec<usize> {
    if !network.needs_threshold() {
        return Vec::new();
    }
    let mut is_dead = vec![true; network.node_count()];
    for ([u, v], _) in network.edges().filter(|&([u, v], weight)| u != v && !weight.is_nan()) {
        (is_dead[u as usize], is_dead[v as usize]) = (false, false);
    }
    (0..is_dead.len()).filter(|&node| is_dead[node]).collect()
}

/// A warning that names the subjects with [`dead`] nodes, and those nodes.
pub fn on_dead(subjects: &[Subject], dead: &[Vec<usize>]) -> Option<String> {
    let described = |(subject, nodes): (&Subject, &Vec<usize>)| {
        let labels = listed_briefly(nodes.iter().map(|&node| label(&subject.network, node)), 3);
        format!("{} (node{} {labels})", subject.name, if nodes.len() > 1 { "s" } else { "" })
    };
    let found: Vec<_> = subjects.iter().zip(dead).filter(|(_, nodes)| !nodes.is_empty()).map(described).collect();
    (!found.is_empty()).then(|| {
        format!(
            "There are dead regions, without any weight, in {}: {}. They count as isolated nodes, which moves measures \
             of the whole network; drop those regions from every network, or leave those networks out.",
            counted(found.len(), "network"),
            listed_briefly(&found, 5)
        )
    })
}

/// The nodes that every subject has.
#[derive(Default)]
pub struct Atlas {
    /// Their names, in the first subject's order.
    pub labels: Vec<String>,
    /// For each subject, its own number for each of them.
    pub places: Vec<Vec<usize>>,
}

impl Atlas {
    /// Matches the nodes by name, or refuses subjects whose nodes differ.
    pub fn of(subjects: &[Subject]) -> Result<Self> {
        let labels_of = |network: &Network| (0..network.node_count()).map(|node| label(network, node)).collect();
        let (first, labels): (_, Vec<String>) = (&subjects[0].name, labels_of(&subjects[0].network));
        let places = |Subject { name, network, .. }: &Subject| {
            let own: Vec<String> = labels_of(network);
            if own == labels {
                return Ok((0..own.len()).collect());
            }
            let numbers: HashMap<&String, usize> = own.iter().zip(0..).collect();
            let fault = match labels.iter().find(|label| !numbers.contains_key(label)) {
                Some(label) => format!("{first} has the node {label:?} and {name} does not"),
                None if own.len() == labels.len() && numbers.len() == own.len() => {
                    return Ok(labels.iter().map(|label| numbers[label]).collect());
                }
                None => format!("{first} has {} and {name} has {}", counted(labels.len(), "node"), own.len()),
            };
            refuse!(
                "{} needs the same nodes in every network, but {fault}; {} adds isolated ones to a file",
                option("per_node"),
                option("node_list")
            )
        };
        Ok(Self { places: subjects.iter().map(places).collect::<Result<_>>()?, labels })
    }
}
