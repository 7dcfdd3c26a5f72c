//! METIS: a line of counts, and then a line of neighbours for each node.

use crate::Result;
use crate::base::text::grouped;
use crate::graph::Node;
use crate::io::builder::Builder;
use crate::io::malformed;
use crate::io::source::Source;

struct Header {
    nodes: usize,
    edges: usize,
    /// How many numbers about the node itself start each line.
    leading: usize,
    weighted: bool,
}

impl Header {
    fn of(line: &str) -> Option<Self> {
        let numbers: Vec<usize> =
            line.split_ascii_whitespace().take(5).map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let [nodes, edges, ref rest @ ..] = numbers[..] else { return None };
        let (flags, node_weights) =
            (rest.first().copied().unwrap_or(0), rest.get(1).copied().unwrap_or(1).clamp(1, 1 << 20));
        let valid = [0, 1, 10, 11, 100, 101, 110, 111].contains(&flags) && rest.len() < 3;
        valid.then(|| Self {
            nodes,
            edges,
            leading: flags / 100 + flags / 10 % 10 * node_weights,
            weighted: flags % 10 == 1,
        })
    }
}

/// The first line, and those after it. Blank ones are nodes without neighbours.
fn lines(text: &str) -> (&str, impl Iterator<Item = &str> + Clone) {
    let mut lines = text.lines().filter(|line| !line.starts_with('%')).skip_while(|line| line.trim().is_empty());
    (lines.next().unwrap_or(text), lines)
}

/// A file that reads without fault, or has the extension and is no edge list.
pub fn recognise(source: &Source) -> bool {
    let (first, lines) = lines(source.text);
    let Some(header) = Header::of(first).filter(|header| header.nodes > 1) else { return false };
    let widths = || lines.clone().map(|line| line.split_ascii_whitespace().count());
    let mut filled = widths().take(300).filter(|&width| width > 0);
    let uneven = filled.next().is_some_and(|width| width > 4 || filled.any(|other| other != width));
    let named = ["graph", "metis"].contains(&source.extension);
    let may_fit = || (named || header.edges > 2) && lines.clone().skip(header.nodes).all(|line| line.trim().is_empty());
    (named && uneven) || (may_fit() && read(source).is_ok())
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let (first, mut lines) = lines(source.text);
    let Some(Header { nodes, edges, leading, weighted }) = Header::of(first) else {
        malformed!(source, source.place(first), "expected the numbers of nodes and edges, but found {first:?}")
    };
    let mut builder =
        Builder::counted(source.count(&nodes.to_string(), "nodes", source.place(first))?, 1, source.options);
    builder.symmetric = true;
    // Each edge is listed at both ends, so that a hash added at one and taken away at the other leaves nothing.
    let (mut entries, mut balance, mut listed) = (0, 0u64, 0);
    for (node, line) in lines.by_ref().take(nodes).enumerate() {
        source.check_now_and_then(node)?;
        listed += 1;
        let (place, mut words) = (source.place(line), line.split_ascii_whitespace().skip(leading));
        while let Some(word) = words.next() {
            let Some(other) =
                word.parse::<usize>().ok().and_then(|id| id.checked_sub(1)).filter(|&other| other < nodes)
            else {
                malformed!(source, place, "{word:?} is not a node from 1 to {nodes}")
            };
            let weight = weighted.then(|| source.number(words.next().unwrap_or_default(), place)).transpose()?;
            let hash = ((node.min(other) as u64) << 32 | node.max(other) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let hash = (hash ^ hash >> 29).wrapping_mul(hash | 1);
            entries += 1;
            if node <= other {
                builder.edge([node as Node, other as Node], weight);
            }
            balance = balance.wrapping_add_signed((hash as i64).wrapping_mul(node.cmp(&other) as i64));
        }
    }
    if let Some(line) = lines.find(|line| !line.trim().is_empty()) {
        malformed!(source, source.place(line), "there are more lines than the {nodes} nodes that are declared");
    }
    if builder.edge_count() != edges && entries != edges.saturating_mul(2) || (balance != 0 && listed < nodes) {
        let (found, edges) = (grouped(entries / 2), grouped(edges));
        malformed!(source, usize::MAX, "the file lists {found} edges, but declares {edges}; it may be cut short");
    }
    if balance != 0 {
        malformed!(source, source.place(first), "some edge is listed at only one of its ends");
    }
    Ok(vec![builder])
}
