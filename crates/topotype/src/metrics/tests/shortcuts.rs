//! The kernels for small graphs, directed graphs, twins and long, thin graphs, against plainer ones.

use super::*;
use crate::algo::eigenvector;
use crate::algo::layout::Layout;

/// The graph with each node made one to `most` twins, which are joined to each other for every third node.
fn with_twins(base: &Graph, most: usize, seed: u64) -> Graph {
    let (mut rng, mut starts) = (random::stream(seed, 1), vec![0]);
    (0..base.node_count()).for_each(|node| starts.push(starts[node] + rng.random_range(1..=most)));
    let class = |node: Node| starts[node as usize]..starts[node as usize + 1];
    let joined = base.adjacency().nodes().step_by(3).map(|node| [node, node]);
    let between = |[u, v]: [Node; 2]| class(u).flat_map(move |u| class(v).map(move |v| [u, v]));
    graph(starts[base.node_count()], base.edges().chain(joined).flat_map(between), base.is_directed())
}

/// Holds betweenness and distances against one plain search from each node.
fn assert_matches_searches(graph: &Graph, what: &str) {
    let context = &Context::new(Some(2));
    let (layout, nodes) = (Layout::of(graph, context).unwrap(), graph.node_count() as f64);
    let all: Vec<Node> = layout.adjacency.nodes().collect();
    let [scores, _] = betweenness::from_some(&layout, [&all, &[]], u32::MAX, &|_| (), context).unwrap();
    let want: Vec<f64> = layout.restore(scores).iter().map(|score| score / (nodes - 1.0) / (nodes - 2.0)).collect();
    for (name, level) in simd::available() {
        let got = betweenness::centrality(graph, &context.clone().with_simd(level)).unwrap();
        assert_close(&got, &want, &format!("{what} on {name}"));
    }
    assert_reach_matches_searches(graph, 1, what);
}

fn assert_reach_matches_searches(graph: &Graph, stride: usize, what: &str) {
    let context = &Context::new(Some(2));
    let layout = Layout::of(graph, context).unwrap();
    let sources: Vec<Node> = layout.adjacency.nodes().step_by(stride).collect();
    let all = distances::from_all(&layout, &|_| (), context).unwrap();
    let parts = |r: &distances::Reach| [r.nodes.into(), r.farthest.into(), r.total, r.squares, r.inverses];
    for (source, want) in sources.iter().zip(distances::from_some(layout.steps(), &sources, &|_| (), context).unwrap())
    {
        assert_close(&parts(&all[*source as usize]), &parts(&want), what);
    }
}

#[test]
fn directed_graphs_of_any_depth_match_plain_searches() {
    let mut eliminated = 0;
    for seed in 0..36 {
        let (nodes, case) = (150 + 20 * seed as usize, seed as usize);
        let (span, backward) = ([5, 40, nodes][case % 3], [0.0, 0.1, 0.5][case / 3 % 3]);
        let graph = scattered(seed, nodes, nodes * [3, 4, 6, 12][case / 9] / 2, span, Some(backward));
        eliminated += usize::from(betweenness::eliminates_arcs(&graph));
        assert_matches_searches(&graph, &format!("case {case}"));
    }
    assert!((12..36).contains(&eliminated), "{eliminated}");
}

#[test]
fn small_graphs_of_any_density_and_depth_match_plain_searches() {
    for seed in 0..48 {
        let case = seed as usize;
        let (nodes, degree) = ([9, 33, 130, 255, 256, 257][case % 6], [5, 12, 40, 400][case / 6 % 4]);
        let graph = scattered(seed, nodes, nodes * degree / 2, if case < 24 { nodes } else { degree.min(nodes) }, None);
        assert_matches_searches(&graph, &format!("case {case}"));
        // Two copies and a lone node, side by side.
        let both = graph.edges().flat_map(|ends| [0, nodes].map(|shift| ends.map(|end| end as usize + shift)));
        assert_matches_searches(&super::graph(2 * nodes + 1, both, false), &format!("case {case}, twice"));
    }
}

#[test]
fn twins_match_plain_searches() {
    for seed in 0..12 {
        let backward = [None, None, Some(0.0), Some(0.4)][seed as usize % 4];
        let base = scattered(seed, 200, 300 + 20 * seed as usize, [200, 200, 12][seed as usize % 3], backward);
        assert_matches_searches(&with_twins(&base, 4, seed), &format!("seed {seed}"));
    }
    // Distances look for twins only in large graphs.
    for backward in [None, Some(0.3)] {
        assert_reach_matches_searches(&with_twins(&scattered(1, 2200, 4400, 2200, backward), 6, 1), 37, "large");
    }
}

#[test]
fn stars_and_their_kin_have_their_closed_forms() {
    let (leaves, context) = (30_000, Context::default());
    for hubs in [1, 3] {
        let (nodes, pairs) = (hubs + leaves, (0..hubs).flat_map(|hub| (0..leaves).map(move |leaf| [hub, hubs + leaf])));
        let [hubs, leaves, all] = [hubs, leaves, nodes].map(|count| count as f64);
        let get = |found: &Metrics, names: [&str; 2]| names.map(|name| found.get(name).unwrap());
        let found = metrics(&graph(nodes, pairs.clone(), false), &Options::default(), &context).unwrap();
        let between = leaves * (leaves - 1.0) / hubs / (all - 1.0) / (all - 2.0);
        let distance = 2.0 - 2.0 * hubs * leaves / all / (all - 1.0);
        assert_close(&get(&found, ["betweenness_max", "average_distance"]), &[between, distance], "undirected");
        // With several hubs above them, only a leaf and a hub have a least upper bound.
        let found = metrics(&graph(nodes, pairs, true), &Options::default(), &context).unwrap();
        let unbounded = if hubs == 1.0 { 0.0 } else { all * (all - 1.0) - 2.0 * hubs * leaves };
        let bounded = 1.0 - unbounded / (all - 1.0) / (all - 2.0);
        assert_close(&get(&found, ["betweenness_max", "upper_boundedness"]), &[0.0, bounded], "directed");
    }
}

#[test]
fn burts_measures_count_returned_arcs_in_lists_and_in_bit_rows() {
    let hub = (1..450).flat_map(|node| [[0, node], [node * (node % 2), 0]]);
    let sparse = scattered(1, 450, 1500, 6, Some(0.5));
    assert_matches_plain(&graph(450, sparse.edges().map(|ends| ends.map(|end| end as usize)).chain(hub), true));
    assert_matches_plain(&scattered(2, 110, 6000, 110, Some(0.3)));
}

#[test]
fn long_thin_graphs_have_their_eigenvectors() {
    let (length, context) = (20_000, Context::default());
    let rail = |start: usize| (1..length).map(move |place| [start + place - 1, start + place]);
    let rungs = || (0..length).map(|place| [place, length + place]);
    let angle = std::f64::consts::PI / (length + 1) as f64;
    // A tooth's entry is its base's over the eigenvalue λ, where λ - 1/λ is the path's.
    let tooth = 1.0 / (angle.cos() + angle.cos().hypot(1.0));
    let ladder = graph(2 * length, rail(0).chain(rail(length)).chain(rungs()), false);
    for (graph, second) in [(ladder, 1.0), (graph(2 * length, rail(0).chain(rungs()), false), tooth)] {
        let scale = (2.0 / (length + 1) as f64 / (1.0 + second * second)).sqrt();
        let want = |node: usize| scale * ((node % length + 1) as f64 * angle).sin() * [1.0, second][node / length];
        let got = eigenvector::centrality(graph.adjacency(), &context).unwrap();
        assert!(got.iter().enumerate().all(|(node, got)| (got - want(node)).abs() < 1e-9));
    }
    // Without a closed form: only the top eigenvector is nowhere negative.
    for seed in 0..12 {
        let mut rng = random::stream(seed, 0);
        let kept: Vec<_> = rungs().take(3000).filter(|_| rng.random_bool(1.0 - 0.002 * seed as f64)).collect();
        let graph = graph(2 * length, rail(0).take(2999).chain(rail(length).take(2999)).chain(kept), false);
        let (adjacency, vector) = (graph.adjacency(), eigenvector::centrality(graph.adjacency(), &context).unwrap());
        let raised: Vec<f64> =
            adjacency.nodes().map(|u| adjacency.neighbors(u).iter().map(|&v| vector[v as usize]).sum()).collect();
        let value: f64 = raised.iter().zip(&vector).map(|(raised, entry)| raised * entry).sum();
        assert!(
            value > 2.9 && raised.iter().zip(&vector).all(|(raised, entry)| (raised - value * entry).abs() < 1e-10)
        );
    }
}

#[test]
fn a_path_is_measured_exactly_even_with_a_sample() {
    let (path, context) = (graph(500, (1..500).map(|node| [node - 1, node]), false), Context::default());
    assert_eq!(measured(&path, &[], Some(10), 1, &context).metrics, measured(&path, &[], None, 1, &context).metrics);
}
