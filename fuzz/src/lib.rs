//! What every fuzz target checks: any bytes give an error, or a graph that holds together.

use std::collections::HashSet;

use topotype::Context;
use topotype::io::{ReadOptions, read_bytes};

/// Reads the bytes in this format, or by their content. Their length chooses the other options.
pub fn read(format: Option<&str>, bytes: &[u8]) {
    let mut options = ReadOptions { format: format.map(String::from), ..ReadOptions::default() };
    match bytes.len() % 12 {
        0 => options.density = Some(0.3),
        1 => options.two_mode = true,
        2 => options.directed = Some(true),
        3 => options.relation = Some("1".to_owned()),
        4 => options.header = Some(true),
        5 => options.node_list = vec!["1".to_owned(), "a".to_owned()],
        6 => options.weight = Some("3".to_owned()),
        7 => options.graph = Some("1".to_owned()),
        _ => {}
    }
    let Ok(graph) = read_bytes(bytes.to_vec(), "input", &options, &Context::new(Some(1))) else { return };
    if let Some(labels) = graph.labels().filter(|labels| labels.len() < 10_000) {
        assert_eq!(labels.iter().collect::<HashSet<_>>().len(), graph.node_count(), "each node has a label of its own");
    }
    if let Some(sides) = graph.sides() {
        assert!(graph.edges().all(|[u, v]| sides[u as usize] != sides[v as usize]), "ties go across the modes");
    }
}
