use std::collections::BTreeSet;
use std::fs;

use super::*;
use crate::generate::{MODELS, Spec};
use crate::graph::Node;
use crate::{Error, Topology};

fn sample(spec: Spec, seed: u64) -> Graph {
    spec.sample(seed, &Context::default()).unwrap()
}

fn random(nodes: f64, seed: u64) -> Graph {
    sample(Spec::new("random-gnm").with("nodes", nodes).with("edges", 4.0 * nodes), seed)
}

fn budget(budget: usize) -> Options {
    Options { budget, retries: 0, ..Options::default() }
}

fn answer(graph: &Graph, id: &str) -> Vec<String> {
    graph.adjacency().neighbors(id.parse().unwrap()).iter().map(Node::to_string).collect()
}

fn crawled(mut source: impl FnMut(&str) -> Result<Vec<String>>, options: &Options) -> Result<Walk> {
    crawl(&mut source, "0", options, &Context::default())
}

fn json(walk: &Walk) -> serde_json::Value {
    serde_json::to_value(walk).unwrap()
}

#[test]
fn asks_only_about_named_nodes_and_none_twice() {
    let graph = random(200.0, 1);
    for (agent, nodes, mean_degree) in [(Agent::Ours, None, None), (Agent::Paper, Some(200), Some(8.0))] {
        let (mut named, mut asked) = (BTreeSet::from(["0".to_owned()]), BTreeSet::new());
        let source = |id: &str| {
            assert!(named.contains(id) && asked.insert(id.to_owned()));
            named.extend(answer(&graph, id));
            Ok(answer(&graph, id))
        };
        let walk = crawled(source, &Options { agent, nodes, mean_degree, ..budget(usize::MAX) }).unwrap();
        assert_eq!((walk.stopped, walk.queries, walk.closest), (Stop::Exhausted, named.len(), Topology::Random));
    }
}

#[test]
fn the_order_of_an_answer_changes_nothing() {
    let graph = random(500.0, 2);
    let forward = crawled(|id| Ok(answer(&graph, id)), &budget(80)).unwrap();
    let backward = crawled(|id| Ok(answer(&graph, id).into_iter().rev().collect()), &budget(80)).unwrap();
    assert_eq!(json(&forward), json(&backward));
}

#[test]
fn ids_give_no_hint_of_age() {
    // In a growing network the oldest neighbour has the smallest id, and the walk must not favour it.
    let chosen = |seed| {
        let star = |id: &str| Ok(if id == "0" { (1..=4).map(|leaf| leaf.to_string()).collect() } else { vec![] });
        crawled(star, &Options { seed, ..budget(2) }).unwrap().history[1].node.clone()
    };
    let oldest = (0..400).filter(|&seed| chosen(seed) == "1").count();
    assert!((70..130).contains(&oldest), "{oldest}");
}

#[test]
fn is_right_as_often_as_it_is_sure_and_its_intervals_cover() {
    let context = Context::default();
    let (mut walks, mut right, mut sure, mut covered) = (0.0, 0.0, 0.0, [0.0; 3]);
    for (seed, model) in (1000..).zip(MODELS.iter().cycle().take(8 * MODELS.len())) {
        let Some(spec) = model.matched(1500, 6000, &mut stream(seed, 9)) else { continue };
        let graph = sample(spec, seed);
        let found = walk(&graph, None, &Options { seed, ..budget(200) }, &context).unwrap();
        let truth = Estimates::exact(&graph.adjacency().induced(Components::of(graph.adjacency()).largest()), &context)
            .unwrap();
        let pairs = found.estimates.as_ref().unwrap().named().into_iter().zip(truth.named());
        for (count, ((_, Estimate { interval: (low, high), .. }), (_, truth))) in covered.iter_mut().zip(pairs) {
            *count += f64::from((low..=high.unwrap_or(f64::MAX)).contains(&truth.value));
        }
        walks += 1.0;
        right += f64::from(Some(found.closest) == model.topology);
        sure += found.probabilities.closest().1;
    }
    assert!(right / walks > 0.8 && (right - sure).abs() / walks < 0.08, "{right} right and {sure} sure of {walks}");
    assert!(covered.iter().all(|count| count / walks > 0.85), "{covered:?} of {walks}");
}

#[test]
fn judges_the_paths_of_others() {
    let right = (0..200).filter(|&seed| {
        let class = seed as usize % 2;
        let graph = sample(paper::models(100, 8.0)[class].clone(), seed);
        let path = paper::path(graph.adjacency(), 16, &mut stream(seed, 1));
        in_memory::judge(graph.adjacency(), &path, &paper::TYPES).closest().0 == paper::TYPES[class]
    });
    assert!(right.count() >= 190);
}

#[test]
fn stops_at_the_first_confident_verdict() {
    let options = Options { confidence: Some(0.9), ..budget(500) };
    let found = walk(&random(2000.0, 3), None, &options, &Context::default()).unwrap();
    let confident = found.history.iter().position(|query| query.probabilities.closest().1 >= 0.9);
    assert_eq!((found.stopped, confident), (Stop::Confidence, Some(found.queries - 1)));
}

#[test]
fn says_when_the_confidence_asked_for_is_out_of_reach() {
    let warns = |confidence| {
        let options = Options { confidence: Some(confidence), ..budget(3) };
        let found = walk(&random(200.0, 3), None, &options, &Context::default()).unwrap();
        found.caveats.iter().any(|caveat| caveat.contains("`confidence`"))
    };
    assert_eq!([0.99, 0.995].map(warns), [false, true]);
}

#[test]
fn every_small_graph_and_budget_gets_a_defined_result() {
    let context = Context::default();
    let pairs: Vec<[Node; 2]> = (0..4).flat_map(|u| (0..u).map(move |v| [u, v])).collect();
    for (mask, queries) in (0..1 << pairs.len()).flat_map(|mask| (1..=4).map(move |queries| (mask, queries))) {
        let edges: Vec<_> = crate::graph::ones(mask).map(|edge| pairs[edge]).collect();
        let graph = Graph::from_edges(4, &edges, false, &context).unwrap();
        let found = walk(&graph, Some("0"), &budget(queries), &context).unwrap();
        assert!((found.probabilities.iter().map(|(_, probability)| probability).sum::<f64>() - 1.0).abs() < 1e-9);
        for (_, Estimate { value, interval: (low, high) }) in found.estimates.unwrap().named() {
            assert!(low <= value && value <= high.unwrap_or(f64::MAX), "{edges:?}: {low} {value} {high:?}");
        }
    }
}

#[test]
fn follows_one_way_links_back_out_of_dead_ends() {
    let tree = |id: &str| Ok(if id.len() < 4 { vec![format!("{id}a"), format!("{id}b")] } else { vec![] });
    let found = crawled(tree, &budget(100)).unwrap();
    assert_eq!((found.stopped, found.seen.node_count(), found.seen.edge_count()), (Stop::Exhausted, 15, 14));
    assert!(found.caveats.iter().any(|caveat| caveat.contains("Only one end listed 14 links")));
}

#[test]
fn a_failed_crawl_keeps_its_verdict_and_resumes_from_a_torn_log() {
    let (graph, folder) = (random(500.0, 4), tempfile::tempdir().unwrap());
    let log = folder.path().join("crawl.log");
    let options = Options { log: Some(log.clone()), ..budget(40) };
    let mut paid = Vec::new();
    let mut source = |id: &str, most: usize| {
        if paid.len() == most {
            return Err(Error::Failed("down".into()));
        }
        paid.push(id.to_owned());
        Ok(answer(&graph, id))
    };
    let broken = crawled(|id| source(id, 25), &options).unwrap();
    assert_eq!((broken.stopped, broken.queries), (Stop::Failed, 25));
    assert!(broken.error().unwrap().to_string().contains("down. The verdict so far"));
    fs::write(&log, fs::read_to_string(&log).unwrap() + r#"{"node":"7","neigh"#).unwrap();
    let resumed = crawled(|id| source(id, 40), &options).unwrap();
    let unbroken = crawled(|id| Ok(answer(&graph, id)), &budget(40)).unwrap();
    assert_eq!((resumed.replayed, &json(&resumed)["history"]), (25, &json(&unbroken)["history"]));
    assert_eq!(crawled(|id| source(id, 40), &options).unwrap().replayed, 40);
}

#[test]
fn the_walk_of_a_graph_goes_on_from_its_own_log_and_no_other() {
    let (graph, folder) = (random(500.0, 4), tempfile::tempdir().unwrap());
    let log = folder.path().join("crawl.log");
    let walked = |graph, queries, log| walk(graph, Some("0"), &Options { log, ..budget(queries) }, &Context::default());
    // A kill cut the header short.
    fs::write(&log, r#"{"format":"topo"#).unwrap();
    walked(&graph, 10, Some(log.clone())).unwrap();
    let (resumed, unbroken) = (walked(&graph, 40, Some(log.clone())).unwrap(), walked(&graph, 40, None).unwrap());
    assert_eq!((resumed.replayed, &json(&resumed)["history"]), (10, &json(&unbroken)["history"]));
    assert!(walked(&random(500.0, 5), 40, Some(log)).unwrap_err().to_string().contains("other neighbours"));
}

#[test]
fn a_log_serves_one_crawl_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let options = Options { log: Some(folder.path().join("crawl.log")), ..budget(1) };
    let second = |_: &str| crawled(|_| Ok(vec![]), &options).map(|_| vec![]);
    assert!(crawled(second, &options).unwrap_err().to_string().contains("another crawl is writing"));
}

#[test]
fn a_log_that_is_not_this_crawls_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("file");
    for (text, complaint) in [
        ("1 2\n2 3", "not the log of a walk"),
        (r#"{"format":"topotype-walk-log","version":2}"#, "version 2"),
        (r#"{"format":"topotype-walk-log","version":1,"start":"x"}"#, "started at \"x\""),
        ("{\"format\":\"topotype-walk-log\",\"version\":1,\"start\":\"0\"}\n{\n", "line 2"),
    ] {
        fs::write(&log, text).unwrap();
        let error = crawled(|_| Ok(vec![]), &Options { log: Some(log.clone()), ..budget(5) }).unwrap_err();
        assert!(error.is_input() && error.to_string().contains(complaint), "{error}");
        assert_eq!(fs::read_to_string(&log).unwrap(), text);
    }
}

#[test]
fn chooses_better_queries_than_the_papers_walk() {
    let (mut ours, mut plain) = (0, 0);
    for seed in 0..4000 {
        let truth = paper::TYPES[seed as usize % 2];
        let graph = sample(paper::models(100, 12.0)[seed as usize % 2].clone(), seed);
        let path = paper::path(graph.adjacency(), 6, &mut stream(seed, 1));
        let mut walk = in_memory::InMemoryWalk::new(graph.adjacency(), path[0], seed);
        ours += usize::from(walk.go_on(6).probabilities(&paper::TYPES).closest().0 != truth);
        plain += usize::from(in_memory::judge(graph.adjacency(), &path, &paper::TYPES).closest().0 != truth);
    }
    assert!(ours < plain, "{ours} errors against {plain}");
}

#[test]
fn the_size_covers_hidden_communities_and_is_narrow_if_there_are_none() {
    let (context, one) = (Context::default(), random(1000.0, 6));
    let copies = (0..4).flat_map(|copy| one.edges().map(move |edge| edge.map(|node| node + 1000 * copy)));
    let edges: Vec<_> = copies.chain((0..9).map(|bridge| [300 * bridge, 300 * bridge + 1000])).collect();
    let four = Graph::from_edges(4000, &edges, false, &context).unwrap();
    let estimates =
        |graph, seed| walk(graph, None, &Options { seed, ..budget(250) }, &context).unwrap().estimates.unwrap();
    let mut narrow = 0;
    for seed in 0..20 {
        let (low, high) = estimates(&four, seed).size.interval;
        assert!(low <= 4000.0 && high.is_none());
        let (low, high) = estimates(&one, seed).size_if_well_mixed.interval;
        narrow += usize::from(high.is_some_and(|high| (low..high).contains(&1000.0) && high < 3.0 * low));
    }
    assert!(narrow >= 16, "{narrow}");
}

#[test]
fn a_cancelled_crawl_gives_the_verdict_so_far() {
    let (graph, context, mut queries) = (random(500.0, 4), Context::default(), 0);
    let mut source = |id: &str| {
        queries += 1;
        (queries == 12).then(|| context.cancel());
        Ok(answer(&graph, id))
    };
    let found = crawl(&mut source, "0", &budget(40), &context).unwrap();
    assert_eq!((found.stopped, found.queries), (Stop::Interrupted, 12));
    assert!(matches!(found.error(), Some(Error::Cancelled)));
}
