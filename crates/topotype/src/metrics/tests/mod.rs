mod maps;
mod plain;
mod shortcuts;

use rand::RngExt;

use super::*;
use crate::algo::distances::{self, distance_counts};
use crate::algo::{betweenness, triangles};
use crate::base::{random, simd, stats};
use crate::graph::Node;
use crate::measure::Uncertainty;

fn graph(nodes: usize, pairs: impl IntoIterator<Item = [usize; 2]>, directed: bool) -> Graph {
    let pairs: Vec<_> = pairs.into_iter().map(|ends| ends.map(|end| end as Node)).collect();
    Graph::from_edges(nodes, &pairs, directed, &Context::default()).unwrap()
}

/// Random pairs at most `span` apart; `backward` is the share of arcs that descend, if directed.
fn scattered(seed: u64, nodes: usize, edges: usize, span: usize, backward: Option<f64>) -> Graph {
    let mut rng = random::stream(seed, 0);
    let pairs = (0..edges).map(|_| {
        let low = rng.random_range(0..nodes);
        let high = rng.random_range(low..nodes.min(low + span + 1));
        if rng.random_bool(backward.unwrap_or(0.0)) { [high, low] } else { [low, high] }
    });
    graph(nodes, pairs, backward.is_some())
}

fn grid(side: usize) -> Graph {
    let right = (0..side * side).filter(|node| (node + 1) % side != 0).map(|node| [node, node + 1]);
    graph(side * side, right.chain((side..side * side).map(|node| [node - side, node])), false)
}

/// A chain of `length` diamonds, whose ends 2^length shortest paths join.
fn diamonds(length: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..length).flat_map(|i| [[0, 1], [0, 2], [1, 3], [2, 3]].map(|ends| ends.map(|end| 3 * i + end)))
}

fn measured(graph: &Graph, only: &[&str], sample: Option<usize>, seed: u64, context: &Context) -> Metrics {
    let options = Options { only: only.iter().map(|&name| name.into()).collect(), per_node: false, sample, seed };
    let per_node = only.is_empty() || only.contains(&"betweenness") || only.contains(&"eigenvector");
    metrics(graph, &Options { per_node, ..options }, context).unwrap()
}

fn column(result: &Metrics, name: &str) -> Vec<f64> {
    let table = result.per_node.as_ref().unwrap();
    let place = table.columns.iter().position(|column| column.trim_end_matches("_estimate") == name).unwrap();
    let number = |cell: &Cell| match *cell {
        Cell::Count(count) => count as f64,
        Cell::Number(number) => number,
        _ => f64::NAN,
    };
    table.rows.iter().map(|row| number(&row[place])).collect()
}

#[track_caller]
fn assert_close(got: &[f64], want: &[f64], what: &str) {
    assert_eq!(got.len(), want.len(), "{what}");
    for (index, (got, want)) in got.iter().zip(want).enumerate() {
        assert!((got - want).abs() <= 1e-9 * want.abs() + 1e-13, "{what}[{index}] is {got}, not {want}");
    }
}

fn assert_matches_plain(graph: &Graph) {
    let (per_node, [hierarchy, boundedness]) = (plain::per_node(graph), plain::krackhardt(graph));
    let whole = [plain::local_efficiency(graph.adjacency()), hierarchy, boundedness];
    for (name, level) in simd::available() {
        let context = Context::new(Some(2)).with_simd(level);
        let (result, what) = (measured(graph, &[], None, 1, &context), format!("{} on {name}", graph.summary()));
        for (family, want) in &per_node {
            assert_close(&column(&result, family), want, &format!("{what}: {family}"));
        }
        let got = ["local_efficiency", "hierarchy", "upper_boundedness"].map(|name| result.get(name).unwrap());
        assert_close(&got, &whole, &what);
        let alone: Vec<f64> = triangles::count(graph.adjacency(), &context)
            .unwrap()
            .per_node()
            .iter()
            .map(|&count| count as f64)
            .collect();
        assert_eq!(alone, per_node["triads"], "{what}");
        assert!(result.metrics.iter().all(|metric| metric.value.is_finite()), "{what}");
    }
}

#[test]
fn small_graphs_match_the_definitions_on_every_instruction_set() {
    let mut rng = random::stream(1, 0);
    for seed in 0..300 {
        let nodes = rng.random_range(1..45);
        let edges = (nodes as f64 * rng.random_range(0.0..2.5f64).powi(2)) as usize;
        let backward = [None, None, Some(0.0), Some(0.05), Some(0.5)][seed as usize % 5];
        assert_matches_plain(&scattered(seed, nodes, edges, rng.random_range(1..=nodes), backward));
    }
}

#[test]
fn each_kernel_for_larger_graphs_matches_the_definitions() {
    let hub = |rest: Graph| {
        let (nodes, pairs) = (rest.node_count(), rest.edges().map(|ends| ends.map(|end| end as usize)));
        graph(nodes, pairs.chain((1..nodes).map(|node| [0, node])), false)
    };
    let graphs = [
        scattered(1, 130, 9000, 130, None),
        scattered(2, 400, 900, 400, None),
        scattered(3, 530, 1100, 9, None),
        scattered(4, 140, 330, 40, Some(0.0)),
        hub(scattered(5, 420, 700, 12, None)),
        hub(graph(400, (2..400).map(|node| [node - 1, node]), false)),
        graph(70, (0..70).map(|node| [node, (node + 1) % 70]), false),
        grid(13),
    ];
    graphs.iter().for_each(assert_matches_plain);
}

#[test]
fn path_counts_beyond_f64_give_exact_betweenness() {
    // Alone, the chain is cut into blocks; directed, its counts are rescaled; beside a plain path of the same
    // length, counts at one level differ by 2^1100, and the search falls back to exponents.
    let (length, context) = (1100, Context::default());
    let (end, pairs) = (3 * length, |nodes: usize| ((nodes - 1) * (nodes - 2)) as f64);
    let middle = |graph: &Graph| column(&measured(graph, &["betweenness"], None, 1, &context), "betweenness")[end / 2];
    let parted = (end * end / 4) as f64;
    assert_close(&[middle(&graph(end + 1, diamonds(length), false))], &[2.0 * (parted + 1.0) / pairs(end + 1)], "cut");
    assert_close(&[middle(&graph(end + 1, diamonds(length), true))], &[parted / pairs(end + 1)], "rescaled");
    let tail = (0..2 * length).map(|step| [if step == 0 { 0 } else { end + step }, end + step + 1]);
    let forked = graph(end + 2 * length + 1, diamonds(length).chain(tail), true);
    assert_close(&[middle(&forked)], &[parted / pairs(forked.node_count())], "exponents");
}

#[test]
fn eigenvectors_match_closed_forms() {
    let context = Context::default();
    let centrality = |graph: &Graph| column(&measured(graph, &["eigenvector"], None, 1, &context), "eigenvector");
    let wave = |place: usize, length: usize| {
        ((place + 1) as f64 * std::f64::consts::PI / (length + 1) as f64).sin() * (2.0 / (length + 1) as f64).sqrt()
    };
    // The larger grid's basis is too large to keep.
    for side in [9, 190] {
        let (got, want) = (centrality(&grid(side)), |node| wave(node / side, side) * wave(node % side, side));
        assert!((0..side * side).all(|node| (got[node] - want(node)).abs() < 1e-9), "a grid of side {side}");
    }
    let path = centrality(&graph(50, (1..50).map(|node| [node - 1, node]), false));
    assert_close(&path, &(0..50).map(|node| wave(node, 50)).collect::<Vec<_>>(), "a path");
    // A triangle and a star of four leaves share the eigenvalue 2; the lone edge does not.
    let equal = graph(10, [[0, 1], [1, 2], [0, 2], [3, 4], [3, 5], [3, 6], [3, 7], [8, 9]], false);
    let projection = [1.0, 1.0, 1.0, 1.5, 0.75, 0.75, 0.75, 0.75, 0.0, 0.0].map(|entry| entry / 7.5f64.sqrt());
    assert_close(&centrality(&equal), &projection, "components with one eigenvalue");
}

#[test]
fn threads_and_selection_change_nothing() {
    for backward in [None, Some(0.1)] {
        let graph = scattered(7, 3700, 12_000, 3700, backward);
        let all = measured(&graph, &[], None, 1, &Context::new(Some(1)));
        assert_eq!(all, measured(&graph, &[], None, 1, &Context::new(Some(3))));
        for family in Selection::paper().measures().iter().map(|measure| measure.name) {
            for metric in measured(&graph, &[family], None, 1, &Context::default()).metrics {
                assert_eq!(Some(metric.value), all.get(metric.name), "{}", metric.name);
            }
        }
    }
}

#[test]
fn estimates_are_unbiased_with_honest_errors_and_bounds() {
    let context = Context::default();
    for backward in [None, Some(0.15)] {
        let graph = scattered(9, 500, 1200, 500, backward);
        let exact = measured(&graph, &[], None, 1, &context);
        let runs: Vec<_> = (0..150).map(|seed| measured(&graph, &[], Some(100), seed, &context)).collect();
        for (place, &Metric { name, value: truth, .. }) in exact.metrics.iter().enumerate() {
            let (values, errors): (Vec<f64>, Vec<f64>) = (runs.iter().map(|run| &run.metrics[place]))
                .map(|metric| (metric.value, metric.uncertainty.and_then(Uncertainty::standard_error).unwrap_or(0.0)))
                .unzip();
            let (bias, spread) = ((stats::mean(&values) - truth).abs(), stats::sample_std(&values));
            match runs[0].metrics[place].uncertainty {
                None => assert!(values.iter().all(|&value| value == truth), "{name}"),
                Some(Uncertainty::LowerBound) => assert!(values.iter().all(|&value| value <= truth + 1e-12), "{name}"),
                Some(Uncertainty::UpperBound) => assert!(values.iter().all(|&value| value >= truth - 1e-12), "{name}"),
                Some(Uncertainty::Estimate { standard_error: Some(_) }) => {
                    assert!(bias < 0.4 * spread, "{name} is off by {bias}");
                    assert!((0.7..1.3).contains(&(stats::mean(&errors) / spread)), "{name}'s error is not {spread}");
                }
                Some(_) if name == "betweenness_std" => assert!(bias < 0.02 * truth, "{name} is off by {bias}"),
                Some(_) => {}
            }
        }
    }
}

#[test]
fn a_huge_neighbourhood_is_sampled_too() {
    let ladder = (3..6000).map(|node| [node - 2, node]).chain((2..6000).step_by(2).map(|node| [node - 1, node]));
    let (graph, context) = (graph(6000, ladder.chain((1..6000).map(|node| [0, node])), false), Context::default());
    let [exact, sampled] = [None, Some(200)].map(|sample| measured(&graph, &["local_efficiency"], sample, 1, &context));
    let error = sampled.metrics[0].uncertainty.and_then(Uncertainty::standard_error).unwrap();
    assert!((sampled.metrics[0].value - exact.metrics[0].value).abs() < 4.0 * error);
}

#[test]
fn a_graph_beyond_the_cache_has_the_metrics_of_its_parts() {
    let (part, copies, context) = (scattered(3, 1000, 2000, 12, None), 140, Context::default());
    // The copies are interleaved, so that they have to be renumbered.
    let pairs = (0..copies).flat_map(|copy| part.edges().map(move |ends| ends.map(|end| end as usize * copies + copy)));
    let only = ["triads_mean", "constraint_mean", "local_efficiency", "levels_mean", "efficiency"];
    let whole = graph(1000 * copies, pairs, false);
    for only in [&only[..], &only[..1]] {
        let [part, whole] =
            [&part, &whole].map(|graph| Selection::parse(only).unwrap().values(graph, 1, &context).unwrap());
        assert_close(&whole, &part, "copies");
    }
}

#[test]
fn distance_counts_on_a_grid() {
    let counts = distance_counts(grid(3).adjacency(), &[0, 4], &Context::default()).unwrap();
    assert_eq!(counts, [2, 6, 7, 2, 1]);
}

#[test]
fn bad_options_and_empty_graphs_are_refused() {
    let refusal = |graph: &Graph, options| metrics(graph, &options, &Context::default()).unwrap_err().to_string();
    assert!(refusal(&graph(0, [], false), Options::default()).contains("no nodes"));
    assert!(refusal(&grid(2), Options { only: vec!["degre".into()], ..Options::default() }).contains("\"degre\""));
    assert!(refusal(&grid(2), Options { sample: Some(1), ..Options::default() }).contains("at least 2"));
}
