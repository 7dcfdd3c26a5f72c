//! Small files, each with the graph that it means spelt out.

mod exports;
mod formats;
mod round_trips;
mod specifications;
mod tables;
mod weights;

use serde_json::{Value, json};

use super::{ReadOptions, read_bytes};
use crate::{Context, Error, Graph, Result};

fn read_with(name: &str, content: impl AsRef<[u8]>, options: Value) -> Result<Graph> {
    let options: ReadOptions = serde_json::from_value(options).unwrap();
    read_bytes(content.as_ref().to_vec(), name, &options, &Context::new(Some(2)))
}

/// Edges as `a-b`, arcs as `a>b`, and isolated nodes alone, sorted and parted by spaces.
fn spelt(graph: &Graph) -> String {
    let edge = |ends: [u32; 2]| match ends.map(|node| graph.label(node)) {
        [u, v] if graph.is_directed() => format!("{u}>{v}"),
        [u, v] => format!("{}-{}", (&u).min(&v), (&u).max(&v)),
    };
    let isolated = graph.adjacency().nodes().filter(|&node| graph.adjacency().degree(node) == 0);
    let mut parts: Vec<_> =
        graph.edges().map(edge).chain(isolated.map(|node| graph.label(node).into_owned())).collect();
    parts.sort();
    parts.join(" ")
}

/// What a file comes to: its graph, the options that it asks for after `?`, or its error after `!`.
fn meaning(name: &str, content: impl AsRef<[u8]>, options: Value) -> String {
    match read_with(name, content, options) {
        Ok(graph) => spelt(&graph),
        Err(Error::Ambiguous { options, .. }) => format!("?{}", options.join(",")),
        Err(error) => format!("!{}", error.to_string().trim_start_matches(name).trim_start_matches(": ")),
    }
}

/// Checks every case, and reports all that fail. An expected error need only start the message.
#[track_caller]
fn check_with(name: &str, options: Value, cases: &[(&str, &str)]) {
    let faults = cases.iter().filter_map(|&(content, expected)| {
        let found = meaning(name, content, options.clone());
        let agrees = found == expected || (expected.starts_with('!') && found.starts_with(expected));
        (!agrees).then(|| format!("\n{content:?}\n   means {found}\n   not   {expected}"))
    });
    let faults: String = faults.collect();
    assert!(faults.is_empty(), "{faults}");
}

#[track_caller]
fn check(name: &str, cases: &[(&str, &str)]) {
    check_with(name, json!({}), cases);
}
