//! graph6, and its kin sparse6 and digraph6: a graph on each line, six bits to a character.

use crate::Result;
use crate::graph::Node;
use crate::io::builder::Builder;
use crate::io::malformed;
use crate::io::source::Source;

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let bare = |line| {
        [">>graph6<<", ">>sparse6<<", ">>digraph6<<"]
            .iter()
            .find_map(|header| str::strip_prefix(line, header))
            .unwrap_or(line)
    };
    text.lines().map(str::trim).map(bare).filter(|line| !line.is_empty())
}

/// A line's kind (`:`, `&` or none), its number of nodes, and the characters that hold its edges.
fn parts(line: &str) -> Option<(Option<u8>, u64, &[u8])> {
    let kind = line.bytes().next().filter(|kind| b":&".contains(kind));
    let bytes = &line.as_bytes()[usize::from(kind.is_some())..];
    let (size, body) = match bytes {
        _ if !bytes.iter().all(|byte| (63..=126).contains(byte)) => return None,
        [126, 126, rest @ ..] => rest.split_at_checked(6)?,
        [126, rest @ ..] => rest.split_at_checked(3)?,
        _ => bytes.split_at_checked(1)?,
    };
    let nodes = size.iter().fold(0, |nodes, byte| nodes << 6 | u128::from(byte - 63));
    let bits = if kind.is_some() { nodes * nodes } else { nodes * nodes.saturating_sub(1) / 2 };
    (kind == Some(b':') || bits.div_ceil(6) == body.len() as u128).then_some((kind, nodes as u64, body))
}

pub fn recognise(source: &Source) -> bool {
    let is_word = |line: &str| !line.contains([' ', '\t', ',']);
    let named = ["g6", "s6", "d6"].contains(&source.extension) || source.text.starts_with(">>");
    lines(source.text).next().is_some()
        && lines(source.text).take(20).all(|line| parts(line).is_some() || named && is_word(line))
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let mut graphs = Vec::new();
    for line in lines(source.text) {
        let place = source.place(line);
        let Some((kind, nodes, body)) = parts(line) else {
            malformed!(source, place, "this is not a whole graph6 graph; it may be cut short")
        };
        source.check_room(graphs.len(), place)?;
        source.context.check()?;
        let nodes = source.count(&nodes.to_string(), "nodes", place)? as Node;
        let mut builder = Builder::counted(nodes as usize, 0, source.options);
        let bits = body.iter().flat_map(|byte| (0..6).rev().map(move |bit| (byte - 63) >> bit & 1 == 1));
        builder.directed = kind == Some(b'&');
        let is_set = |(ends, set): ([Node; 2], bool)| set.then_some(ends);
        let add = |ends| builder.edge(ends, None);
        match kind {
            None => (0..nodes).flat_map(|v| (0..v).map(move |u| [u, v])).zip(bits).filter_map(is_set).for_each(add),
            Some(b'&') => {
                (0..nodes).flat_map(|u| (0..nodes).map(move |v| [u, v])).zip(bits).filter_map(is_set).for_each(add)
            }
            Some(_) => sparse_edges(nodes, bits).for_each(add),
        }
        graphs.push(builder);
    }
    Ok(graphs)
}

/// Each step is a bit that moves on to the next node, and a number: a later node to jump to, or a neighbour.
fn sparse_edges(nodes: Node, mut bits: impl Iterator<Item = bool>) -> impl Iterator<Item = [Node; 2]> {
    let (width, mut current) = (nodes.max(2).next_power_of_two().ilog2(), 0);
    std::iter::from_fn(move || {
        loop {
            current += Node::from(bits.next()?);
            let other = (0..width).try_fold(0, |number, _| Some(number << 1 | Node::from(bits.next()?)))?;
            if other.max(current) >= nodes {
                return None;
            } else if other <= current {
                return Some([other, current]);
            }
            current = other;
        }
    })
}
