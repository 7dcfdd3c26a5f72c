//! The DIMACS challenges' graphs (`.col`, `.clq`, `.gr`, flows), and PACE's, whose edges have no letter in front.

use crate::Result;
use crate::base::text::grouped;
use crate::graph::{Node, WeightKind};
use crate::io::builder::Builder;
use crate::io::malformed;
use crate::io::source::{Source, is_among};

pub const EXTENSIONS: &[&str] = &["col", "clq", "gr", "dimacs"];
/// The problems that a `p` line names.
const PROBLEMS: &[&str] = &[
    "edge", "edges", "col", "clq", "clique", "graph", "sp", "max", "min", "asn", "mat", "tw", "td", "tdp", "tww",
    "cep", "ds", "vc", "ocr", "cnf", "aux",
];
/// How many comments may come before the `p` line of a file that is known by its content.
const MOST_COMMENTS: usize = 10_000;

fn is_comment(line: &str) -> bool {
    line.is_empty() || line.starts_with(['c', 'C', '%', '#'])
}

pub fn recognise(source: &Source) -> bool {
    let first = source.text.lines().take(MOST_COMMENTS).map(str::trim_ascii).find(|line| !is_comment(line));
    let words: Vec<_> = first.unwrap_or_default().split_ascii_whitespace().take(6).collect();
    let ["p", problem, _, .., last] = words[..] else { return false };
    (is_among(problem, PROBLEMS) || EXTENSIONS.contains(&source.extension)) && last.parse::<u64>().is_ok()
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let mut lines = source.text.lines().map(str::trim_ascii).filter(|line| !is_comment(line));
    let first = lines.next().unwrap_or(source.text);
    let (place, words) = (source.place(first), first.split_ascii_whitespace().take(6).collect::<Vec<_>>());
    let count = |word, what| source.count(word, what, place);
    let (problem, nodes, first_mode, edges) = match words[..] {
        ["p", "cnf", ..] => malformed!(source, place, "this is a DIMACS formula, and not a graph"),
        ["p", "aux", ..] => malformed!(source, place, "this file only goes with a DIMACS graph; give the .gr file"),
        ["p", "ocr", a, b, edges, ..] => {
            let first_mode = count(a, "nodes")?;
            ("ocr", first_mode + count(b, "nodes")?, Some(first_mode), edges)
        }
        ["p", problem, nodes, edges, ..] => (problem, count(nodes, "nodes")?, None, edges),
        _ => malformed!(source, place, "expected a line such as `p edge 10 17`, but found {first:?}"),
    };
    let (edges, mut builder) = (count(edges, "edges")?, Builder::counted(nodes, 1, source.options));
    first_mode.into_iter().for_each(|size| builder.second_mode_from(size));
    for (index, line) in lines.enumerate() {
        source.check_now_and_then(index)?;
        let (place, mut words) = (source.place(line), line.split_ascii_whitespace().peekable());
        let directed = match words.next_if(|word| word.starts_with(char::is_alphabetic)) {
            None | Some("e") => false,
            Some("a") => true,
            // A node's weight, supply or coordinates, and how the graph was made.
            Some("n" | "v" | "d" | "x") => continue,
            Some(word) => malformed!(source, place, "no DIMACS line starts with {word:?}"),
        };
        let mut end = || words.next()?.parse::<usize>().ok()?.checked_sub(1).filter(|&node| node < nodes);
        let (Some(from), Some(to)) = (end(), end()) else {
            malformed!(source, place, "{line:?} does not join two nodes from 1 to {nodes}")
        };
        // An arc of a minimum-cost flow has a lower bound, a capacity and a cost.
        let weight = words.nth(usize::from(problem == "min")).map(|word| source.weight(word, place)).transpose()?;
        // An edge of no length or cost is still an edge.
        let weight = weight.map(|weight| if weight == 0.0 { f64::NAN } else { weight });
        builder.edge_with([from as Node, to as Node], weight, Some(directed));
    }
    // Some files count each edge at both ends, and list it once.
    let listed = builder.edge_count();
    if listed < edges && (2 * listed != edges || problem == "sp") {
        let share = format!("{} of {}", grouped(listed), grouped(edges));
        malformed!(source, usize::MAX, "the file ends after {share} edges; it may be cut short");
    }
    if problem == "sp" {
        builder.weight_kind = WeightKind::Length;
    }
    Ok(vec![builder])
}
