use std::io::Write;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::{meaning, read_with, spelt};
use crate::io::{WriteOptions, write_to};
use crate::{Context, Graph};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

fn written(graph: &Graph, format: &str) -> Vec<u8> {
    let (mut bytes, options) = (Vec::new(), WriteOptions { format: Some(format.to_owned()), node_list: None });
    write_to(graph, &mut bytes, &options, &Context::default()).unwrap();
    bytes
}

/// Graphs on twelve nodes, some of them isolated. A directed one has an arc that is not returned.
fn graphs() -> impl Strategy<Value = Graph> {
    (prop::collection::vec([1..12u32, 1..12u32], 0..30), any::<bool>()).prop_map(|(mut pairs, directed)| {
        pairs.push([0, 1]);
        Graph::from_edges(12, &pairs, directed, &Context::default()).unwrap()
    })
}

/// Labels that could be taken for a header, a keyword, a number or a formula.
fn awkward_labels() -> impl Strategy<Value = Vec<String>> {
    let label = prop_oneof![
        "source|target|from|to|id|name|weight|dl|n|graph|V1|V2|NA|Total|x",
        "[0-9]{1,2}(\\.0)?",
        "[a-c=@+:*<{\\[-][a-c1 ,;|:#%'\"{()-]{0,2}[a-c)\\]:]",
    ];
    prop::collection::btree_set(label, 12).prop_map(Vec::from_iter).prop_shuffle()
}

fn without_isolated(graph: &Graph) -> String {
    let ends: Vec<_> = graph.edges().map(|ends| ends.map(|node| graph.label(node))).collect();
    let mut ends: Vec<_> =
        ends.iter().map(|[u, v]| if graph.is_directed() || u < v { [u, v] } else { [v, u] }).collect();
    ends.sort();
    format!("{ends:?}")
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn labels_and_isolated_nodes_survive(
        graph in graphs(),
        labels in prop::collection::btree_set("[a-c#%&é][ -~é東\n]{0,5}[a-c\"\\\\;]", 12),
    ) {
        let graph = graph.with_labels(labels.iter().collect()).unwrap();
        for format in ["gml", "graphml", "pajek"] {
            prop_assert_eq!(meaning("t", written(&graph, format), json!({})), spelt(&graph), "{}", format);
        }
        for format in ["csv", "tsv"] {
            let read = read_with("t", written(&graph, format), json!({})).unwrap();
            prop_assert_eq!(without_isolated(&read), without_isolated(&graph), "{}", format);
        }
    }

    #[test]
    fn a_list_reads_back_the_same_or_is_refused(graph in graphs(), labels in awkward_labels()) {
        let graph = graph.with_labels(labels.iter().collect()).unwrap();
        for format in ["edgelist", "csv", "tsv"] {
            let (mut bytes, options) = (Vec::new(), WriteOptions { format: Some(format.to_owned()), node_list: None });
            if write_to(&graph, &mut bytes, &options, &Context::default()).is_ok() {
                let read = read_with("t", &bytes, json!({})).map(|read| without_isolated(&read));
                prop_assert_eq!(read.ok(), Some(without_isolated(&graph)), "{}", String::from_utf8_lossy(&bytes));
            }
        }
    }

    #[test]
    fn numbers_survive(graph in graphs()) {
        let read = read_with("t", written(&graph, "mtx"), json!({})).unwrap();
        prop_assert!(read.edges().eq(graph.edges()));
        prop_assert_eq!((read.node_count(), read.is_directed()), (12, graph.is_directed()));
        let read = read_with("t", written(&graph, "edgelist"), json!({})).unwrap();
        prop_assert_eq!(without_isolated(&read), without_isolated(&graph));
    }

    #[test]
    fn a_file_cut_short_is_never_a_smaller_graph(graph in graphs(), share in 0.3..0.97) {
        for format in ["gml", "graphml"] {
            let bytes = written(&graph, format);
            let cut = &bytes[..(bytes.len() as f64 * share) as usize];
            prop_assert!(meaning("t", cut, json!({})).starts_with("!line"), "{}", format);
        }
    }

    /// A quoted id sends the same table down the general path.
    #[test]
    fn the_fast_path_agrees_with_the_general_one(
        pairs in prop::collection::vec(
            [prop_oneof![30 => 0..2000u32, 1 => any::<u32>()].boxed(), (0..40u32).boxed()],
            6..40,
        ),
        gap in "[ \t,;]",
        end in "(\r| )?\n\n?",
    ) {
        let rows: String = pairs.iter().map(|[u, v]| format!("{u}{gap}{v}{gap}{}{end}", u % 3)).collect();
        let text = |last: &str| format!("from{gap}to{gap}weight\n{rows}{last}{gap}2{gap}1");
        let read = |last| read_with("t", text(last), json!({})).unwrap();
        let (fast, general) = (read("1"), read("\"1\""));
        prop_assert_eq!((fast.adjacency(), fast.labels()), (general.adjacency(), general.labels()));
        prop_assert_eq!(fast.notes(), general.notes());
    }
}

#[test]
fn gzip_is_unpacked_unless_cut_short() {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(b"a b\n").unwrap();
    let packed = packer.finish().unwrap();
    assert_eq!(meaning("t", &packed, json!({})), "a-b");
    assert!(meaning("t", &packed[..packed.len() - 3], json!({})).starts_with("!the gzip data is damaged"));
}

#[test]
fn labels_like_a_header_or_a_keyword_are_written_as_edges() {
    for labels in [["from", "to", "x"], ["Mentor", "Pupil", "Ann Lee"], ["*Vertices", "3", "graph"]] {
        let graph = Graph::from_edges(3, &[[0, 1], [1, 2]], false, &Context::default()).unwrap();
        let graph = graph.with_labels(labels.iter().collect()).unwrap();
        for format in ["edgelist", "csv"] {
            assert_eq!(meaning("t", written(&graph, format), json!({})), spelt(&graph), "{format}");
        }
    }
}

#[test]
fn csv_labels_cannot_run_as_formulas() {
    let graph = read_with("t", "from,to\n=1+1,@x\n", json!({})).unwrap();
    assert_eq!(written(&graph, "csv"), b"source,target\n'=1+1,'@x\n");
    assert_eq!(meaning("t", written(&graph, "csv"), json!({})), "=1+1-@x");
}

/// Files of many blocks, with a remark that holds what a block would start with.
#[test]
fn long_files_read_the_same_in_parallel() {
    let pairs: Vec<_> = (0..100_000u32).map(|step| [step % 997, step.wrapping_mul(2_654_435_761) % 1009]).collect();
    let graph = Graph::from_edges(1009, &pairs, false, &Context::default()).unwrap();
    let remark = format!("<!-- {} -->", "<edge source=\"0\" target=\"1008\"/>".repeat(20_000));
    let text = |format| String::from_utf8(written(&graph, format)).unwrap();
    let remarked = text("graphml").replacen("<edge source=\"500\"", &format!("{remark}<edge source=\"500\""), 1);
    for text in [text("edgelist"), text("pajek"), text("mtx"), text("graphml"), remarked] {
        assert!(read_with("t", &text, json!({})).unwrap().adjacency() == graph.adjacency(), "{}", &text[..50]);
    }
}
