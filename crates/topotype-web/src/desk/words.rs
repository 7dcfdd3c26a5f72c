//! What the page calls each option. One that is not listed here goes by its name, and is explained by its doc comment.

use serde_json::Value;
use topotype::OptionRef;
use topotype::generate::MODELS;
use topotype::io::FORMATS;
use topotype::measure::measures;
use topotype::null::Null;

use super::form::typed;

/// An option's name, its label, and help for where the doc comment speaks to programmers.
type Words = (&'static str, &'static str, &'static str);

/// Under each heading, its options.
#[rustfmt::skip]
const WORDS: &[(&str, &[Words])] = &[
    ("The file", &[
        ("format", "Format", "Usually the content shows it. A table may hold an edge on each row (edgelist), a matrix, \
            or a node and all its neighbours on each row (adjlist)."),
        ("sheet", "Sheet", "The sheet of the workbook that holds the network."),
        ("graph", "Graph", "Which one, if the file holds several networks."),
        ("relation", "Relation", "One kind of edge, if the file has several. Otherwise all are used."),
        ("header", "First row is a header", "Whether it names the columns, or is an edge like the rest."),
        ("delimiter", "Separator", "The character between a row's cells. You may write tab or space."),
        ("encoding", "Text encoding", "For names with garbled letters. An example is windows-1250."),
    ]),
    ("Nodes and edges", &[
        ("source", "First end", "The column of the node where each edge starts."),
        ("target", "Second end", "The column of the node where it ends."),
        ("weight", "Weights", "The column or attribute that says how strong each edge is."),
        ("directed", "Directed", "Whether an edge leads one way only: from its first end to its second, or from a row \
            to a column."),
        ("two_mode", "Two kinds of node", "Whether rows and columns, or first and second ends, are different things, \
            such as plants and bees."),
        ("two_mode_if_rectangular", "Two kinds unless square", "Take a matrix for two kinds of node only if it has \
            more rows than columns, or fewer."),
        ("lengths", "Weights are distances", "A larger weight then means further apart, not more strongly joined."),
        ("sum_repeats", "Add up repeated edges", "Sum their weights, or count their rows. Otherwise the strongest \
            stands."),
        ("node_list", "List of all nodes", "A second file, with a node on each row. It adds those without edges, and \
            its other columns describe the nodes."),
    ]),
    ("Correlations and time series", &[
        ("correlation", "Weights are correlations", "They are then compared with correlations of mere noise."),
        ("series", "Columns are time series", "Each column becomes a node, and the edges are their correlations."),
        ("partial", "Partial correlations", "Correlate each pair of series with all the others held fixed."),
        ("shrinkage", "Shrinkage", ""),
    ]),
    ("Keeping only the strong edges", &[
        ("density", "Share of pairs to keep", "0.1 keeps the strongest edges, enough to join a tenth of all pairs. \
            Give several, such as 0.05, 0.1, 0.2, to compare them."),
        ("min_weight", "Least weight to keep", "Weaker edges are dropped. Give several, such as 1, 2, 3, to compare \
            them."),
        ("absolute", "Ignore signs", "A strongly negative weight then counts as strong."),
        ("spanning_tree", "Keep it in one piece", "Also keep the strongest edges that hold the network together (its \
            spanning tree)."),
    ]),
    ("", &[
        ("full", "The full verdict", ""),
        ("metric", "Measures to test", "If none is ticked: clustering, distance, assortativity, modularity and core \
            fit."),
        ("only", "Measures", "If none is ticked: the 51 of Airoldi and Carley."),
        ("null", "Null models", "The kinds of random network to compare with. If none is ticked, several that suit \
            this network."),
        ("samples", "Random networks to draw", "More are slower, and more exact."),
        ("sample", "Nodes to sample", "For a large network: estimate distances from this many nodes, not from all."),
        ("swaps", "Swaps for each edge", "How thoroughly each random network is rewired."),
        ("project", "Test one kind of node", "With two kinds of node: join those of the first kind (rows), or of the \
            second (columns), that share a neighbour, and test that network."),
        ("correction", "Correction for many tests", "Max goes by the most extreme test of each random network, holm \
            is Holm's method, and fdr bounds the false discovery rate."),
        ("alpha", "Significance level", ""),
        ("per_node", "A row for each node", "Put each node's own results in the table that you can save."),
        ("model", "Only this model", "Otherwise all are tried."),
        ("effort", "Effort", "2 searches twice as long, and may find a better fit."),
        ("seed", "Seed", "The same seed gives the same result. Another shows how much is luck."),
    ]),
    ("Missing data", &[
        ("observed", "Observed nodes", "A file that lists the nodes whose edges were recorded, if not all were."),
        ("robustness", "Test robustness", ""),
        ("rates", "Shares to change", ""),
        ("repeats", "Damaged copies", ""),
    ]),
];

fn find(name: &str) -> Option<(&'static str, Words)> {
    let mut all = WORDS.iter().flat_map(|&(group, options)| options.iter().map(move |&words| (group, words)));
    all.find(|(_, words)| words.0 == name)
}

pub fn label(name: &str) -> String {
    find(name).map_or_else(|| name.replace('_', " "), |(_, (_, label, _))| label.to_owned())
}

pub fn help(name: &str, doc_comment: &str) -> String {
    let own = find(name).map(|(_, (_, _, help))| help).filter(|help| !help.is_empty());
    own.unwrap_or(doc_comment).replace('`', "")
}

pub fn group(name: &str) -> Option<&'static str> {
    find(name).map(|(group, _)| group)
}

/// The values of an option whose schema says only that it takes text.
pub fn choices(name: &str) -> Vec<&'static str> {
    match name {
        "format" => FORMATS.iter().map(|format| format.name).collect(),
        "metric" | "only" => measures().map(|measure| measure.name).collect(),
        "null" => Null::names().collect(),
        "model" => MODELS.iter().map(|model| model.name).collect(),
        _ => Vec::new(),
    }
}

/// An option in a message: its label, and any value to give it.
pub fn spelt(option: &OptionRef) -> String {
    let label = label(option.name());
    match option.value() {
        None => format!("“{label}”"),
        Some(&Value::Bool(yes)) => format!("“{label}: {}”", if yes { "yes" } else { "no" }),
        Some(value) => format!("“{label}: {}”", typed(value)),
    }
}
