//! What every fuzz target checks: any bytes give an error, or a graph that holds together.

use std::collections::HashSet;
use std::io::{Cursor, Write};

use topotype::Context;
use topotype::io::{ReadOptions, read_bytes};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// A zip file with right checksums, which a fuzzer could not keep. Byte 0x1e parts the files, and each starts with a
/// line that names it.
pub fn zipped(bytes: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for file in bytes.split(|&byte| byte == 0x1e) {
        let (name, rest) = file.split_at(file.iter().take(200).take_while(|&&byte| byte != b'\n').count());
        if zip.start_file(String::from_utf8_lossy(name), stored).is_ok() {
            zip.write_all(rest.get(1..).unwrap_or_default()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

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
        assert!(graph.edges().all(|[u, v]| sides[u as usize] != sides[v as usize]), "edges go across the modes");
    }
}
