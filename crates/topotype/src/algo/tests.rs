//! The public entry points, against their definitions. `metrics/tests` does the same for every kernel behind the 51.

use rand::RngExt;

use super::*;
use crate::base::random::stream;
use crate::graph::{Adjacency, Node};
use crate::{Context, Graph};

/// Graphs of up to 24 nodes, from the empty one up; many fall apart, and so are renumbered inside the kernels.
fn small_graphs() -> impl Iterator<Item = Graph> {
    (0..100).map(|case: u32| {
        let (mut rng, nodes) = (stream(1, case.into()), case / 4);
        let edges = nodes * rng.random_range(0..8) / 2;
        let pairs: Vec<_> = (0..edges).map(|_| [(); 2].map(|()| rng.random_range(0..nodes))).collect();
        Graph::from_edges(nodes as usize, &pairs, case % 2 == 1, &Context::default()).unwrap()
    })
}

/// Floyd and Warshall's table.
fn all_distances(graph: &Graph) -> Vec<Vec<f64>> {
    let n = graph.node_count();
    let mut table = vec![vec![f64::INFINITY; n]; n];
    (0..n).for_each(|u| table[u][u] = 0.0);
    let rows = graph.arcs().map_or(graph.adjacency().rows(), |arcs| &arcs.outward);
    rows.entries().for_each(|[u, v]| table[u as usize][v as usize] = 1.0);
    for (via, u, v) in (0..n * n * n).map(|step| (step / (n * n), step / n % n, step % n)) {
        table[u][v] = table[u][v].min(table[u][via] + table[via][v]);
    }
    table
}

#[test]
fn distances_betweenness_and_strong_components_agree_with_a_table_of_distances() {
    let context = Context::default();
    for graph in small_graphs() {
        let (table, n) = (all_distances(&graph), graph.node_count());
        let (reach, strong) =
            (distances::reach(&graph, &context).unwrap(), components::strong(&graph, &context).unwrap());
        for u in 0..n {
            assert_eq!(reach[u].total, table[u].iter().filter(|length| length.is_finite()).sum::<f64>());
            for v in 0..n {
                assert_eq!(strong.of_node[u] == strong.of_node[v], (table[u][v] + table[v][u]).is_finite());
                assert!(table[u][v].is_infinite() || strong.of_node[u] <= strong.of_node[v]);
            }
        }
        // A path of d steps passes d - 1 nodes.
        let passed: f64 = reach.iter().map(|reach| reach.total - f64::from(reach.nodes)).sum();
        let total: f64 = betweenness::centrality(&graph, &context).unwrap().iter().sum();
        assert!((total * (n as f64 - 1.0) * (n as f64 - 2.0) - passed).abs() < 1e-9);
        assert_eq!(eigenvector::centrality(graph.adjacency(), &context).unwrap().len(), n);
        assert_eq!(triangles::count(graph.adjacency(), &context).unwrap().per_node().len(), n);
    }
}

#[test]
fn triangles_along_short_and_long_upward_lists_are_those_of_the_definition() {
    let (mut rng, context) = (stream(3, 0), Context::default());
    // Fourth powers crowd the low nodes into a dense core, in a graph too sparse for rows of bits.
    let pairs: Vec<_> = (0..30_000).map(|_| [(); 2].map(|()| (rng.random::<f64>().powi(4) * 3000.0) as Node)).collect();
    let adjacency = Adjacency::undirected(3000, &pairs, &context).unwrap();
    let upward = triangles::Upward::of(&adjacency);
    assert!(!triangles::suits_bit_rows(&adjacency) && adjacency.nodes().any(|node| upward.above(node).len() > 16));
    let shared = |u: Node, v: Node| adjacency.neighbors(v).iter().filter(|&&w| adjacency.contains(u, w)).count() as u64;
    let at = |u: Node| adjacency.neighbors(u).iter().map(|&v| shared(u, v)).sum::<u64>() / 2;
    let expected = Vec::from_iter(adjacency.nodes().map(at));
    for (name, level) in crate::base::simd::available() {
        assert_eq!(
            triangles::count(&adjacency, &context.clone().with_simd(level)).unwrap().per_node(),
            expected,
            "{name}"
        );
    }
}

fn k_core(adjacency: &Adjacency, k: usize) -> Vec<Node> {
    let mut kept: Vec<Node> = adjacency.nodes().collect();
    while let Some(weak) = adjacency.induced(&kept).degrees().collect::<Vec<_>>().iter().position(|&degree| degree < k)
    {
        kept.remove(weak);
    }
    kept
}

#[test]
fn a_core_number_is_the_deepest_core_that_holds_the_node() {
    for graph in small_graphs() {
        let (adjacency, numbers) = (graph.adjacency(), k_core::core_numbers(graph.adjacency()));
        for k in 0..7 {
            let deep = adjacency.nodes().filter(|&node| numbers[node as usize] as usize >= k);
            assert_eq!(deep.collect::<Vec<_>>(), k_core(adjacency, k));
        }
    }
}

#[test]
fn sets_of_sources_that_share_a_search_are_counted_apart() {
    let (context, mut rng) = (Context::default(), stream(2, 0));
    let pairs: Vec<_> = (0..90).map(|_| [(); 2].map(|()| rng.random_range(0..80))).collect();
    let graph = Graph::from_edges(80, &pairs, false, &context).unwrap();
    let (table, sets) = (all_distances(&graph), [3, 64, 0, 70, 1, 130].map(|size| vec![0; size]));
    let sets = sets.map(|set| Vec::from_iter(set.iter().map(|_| rng.random_range(0..80))));
    let found = distances::distance_counts_of_each(graph.adjacency(), &sets.each_ref().map(Vec::as_slice), &context);
    for (sources, counts) in sets.iter().zip(found.unwrap()) {
        let lengths = sources.iter().flat_map(|&source| &table[source as usize]).filter(|length| length.is_finite());
        let tally = crate::base::stats::tally(lengths.map(|&length| length as usize));
        assert!(counts.iter().map(|&count| count as usize).eq(tally.into_iter().filter(|&count| count > 0)));
    }
}

#[test]
fn a_source_beyond_the_graph_is_refused() {
    let context = Context::default();
    let pair = Adjacency::undirected(2, &[[0, 1]], &context).unwrap();
    assert!(distances::distance_counts(&pair, &[2], &context).unwrap_err().to_string().contains("source 2"));
    assert!(dimension::Balls::around(&pair, &[2], &context).is_err());
}
