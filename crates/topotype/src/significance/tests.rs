use std::sync::LazyLock;

use rand::RngExt;

use super::*;
use crate::base::random::stream;
use crate::generate::Spec;
use crate::graph::Threshold;
use crate::null::correlation::tests::correlations;

fn options(metric: &str, nulls: &[&str], samples: usize) -> Options {
    let null = nulls.iter().map(|&name| name.into()).collect();
    Options { metric: vec![metric.to_owned()], null, samples: Some(samples), ..Options::default() }
}

fn random(nodes: f64, edges: f64, seed: u64) -> Graph {
    Spec::new("random-gnm").with("nodes", nodes).with("edges", edges).sample(seed, &Context::default()).unwrap()
}

#[test]
fn p_values_count_ties_and_the_network_itself() {
    let test = Test::of("metric", "null", 0.1 + 0.2, vec![0.0, 0.1, 0.1, 0.2, 0.2, 0.2, 0.3, 0.4, 0.3]);
    assert_eq!([test.p_greater, test.p_less, test.p], [0.4, 0.9, 0.8]);
    let beyond = Test::of("metric", "null", 5.0, vec![1.0; 99]);
    assert_eq!((beyond.p, beyond.z, beyond.reading), (0.02, None, Reading::Consistent));
}

#[test]
fn true_nulls_are_rejected_at_their_level() {
    let (context, mut rejected) = (Context::new(Some(1)), [0; 3]);
    for seed in 0..400 {
        let options = Options { seed, ..options("clustering_mean", &["degree", "random-gnm", "random"], 39) };
        let result = significance(&random(40.0, 120.0, seed), &options, &context).unwrap();
        (0..3).for_each(|null| rejected[null] += usize::from(result.tests[null].p <= 0.05));
    }
    assert!(rejected.iter().all(|count| (8..=34).contains(count)), "{rejected:?} of 400");
}

#[test]
fn many_tests_keep_their_joint_level_and_can_still_find_something() {
    let context = Context::new(Some(1));
    let findings = |graph: &Graph, options: &Options| {
        let tests = significance(graph, options, &context).unwrap().tests;
        tests.iter().filter(|test| matches!(test.reading, Reading::Higher | Reading::Lower)).count()
    };
    let asked = |seed| Options { seed, ..options("all", &["random-gnm"], 39) };
    let false_alarms = (0..200).filter(|&seed| findings(&random(20.0, 50.0, seed), &asked(seed)) > 0).count();
    assert!((2..=18).contains(&false_alarms), "{false_alarms} of 200");

    let spec = Spec::new("small-world-rewire").with("nodes", 60.0).with("neighbors", 6.0).with("p", 0.1);
    let (clustered, many) = (spec.sample(1, &context).unwrap(), options("all", &["degree", "random-gnm"], 99));
    assert!(findings(&clustered, &many) > 20);
    let holm = Options { correction: Correction::Holm, ..many };
    let too_few = significance(&clustered, &holm, &context).unwrap();
    let test = too_few.tests.iter().find(|test| test.metric == "clustering_mean").unwrap();
    assert!(test.reading == Reading::Unresolved && too_few.notes.contains(&test.warnings[0]), "{too_few}");
    let plan = Plan::new(&clustered, &Options { samples: None, ..holm }, &[], &context).unwrap();
    assert_eq!(plan.options().sample_count(), 40 * too_few.tests.len());
}

#[test]
fn undefined_values_are_not_tested() {
    let context = Context::default();
    let undefined = |nodes, pairs: &[[u32; 2]]| {
        let graph = Graph::from_edges(nodes, pairs, false, &context).unwrap();
        let tests = significance(&graph, &options("all", &["random-gnm"], 9), &context).unwrap().tests;
        let undefined = tests.iter().filter(|test| test.observed.is_nan());
        assert!(undefined.clone().all(|test| test.reading == Reading::Undefined && test.p.is_nan()));
        undefined.map(|test| test.metric.as_str()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(undefined(5, &[[0, 1], [1, 2], [2, 3], [3, 4], [4, 0]]), "assortativity core_fit rich_club");
    assert_eq!(undefined(5, &[[0, 1], [0, 2], [0, 3], [0, 4]]), "core_fit rich_club");
    assert_eq!(undefined(4, &[[0, 1], [2, 3]]), "transitivity assortativity core_fit small_worldness rich_club");
    assert_eq!(undefined(4, &[]), "transitivity assortativity modularity core_fit small_worldness rich_club");
}

#[test]
fn arcs_and_undeclared_modes_are_kept() {
    let (context, edges) = (Context::default(), random(60.0, 300.0, 1).edges().collect::<Vec<_>>());
    let acyclic = Graph::from_edges(60, &edges, true, &context).unwrap();
    let result = significance(&acyclic, &options("hierarchy,degree_mean", &["degree", "random-gnm"], 99), &context);
    let tests = result.unwrap().tests;
    assert_eq!((tests[0].observed, tests[1].reading, tests[3].reading), (1.0, Reading::Higher, Reading::Fixed));

    let across: Vec<_> = edges.into_iter().filter(|[u, v]| (u + v) % 2 == 1).collect();
    for directed in [false, true] {
        let two_mode = Graph::from_edges(60, &across, directed, &context).unwrap();
        let tests = significance(&two_mode, &options("triads_max", &[], 19), &context).unwrap().tests;
        assert_eq!((tests.len(), tests[0].reading), (1, Reading::Fixed));
    }
}

#[test]
fn chunks_threads_and_other_nulls_change_nothing() {
    let (graph, one, four) = (random(50.0, 200.0, 1), Context::new(Some(1)), Context::new(Some(4)));
    let asked = Options { samples: Some(60), ..Options::default() };
    let whole = significance(&graph, &asked, &one).unwrap();
    let plan = Plan::new(&graph, &asked, &[], &four).unwrap();
    let draw = |tasks: Vec<Task>| tasks.iter().map(|task| plan.draw(task, &four)).collect();
    // As text, since an undefined value does not equal itself.
    assert_eq!(format!("{:?}", plan.run_through(draw, &four).unwrap()), format!("{whole:?}"));
    assert!(plan.run_through(|tasks| draw(tasks.into_iter().rev().collect()), &four).is_err());
    let alone = significance(&graph, &options("modularity", &["small-world"], 60), &one).unwrap();
    assert!(whole.tests.iter().any(|test| test.values == alone.tests[0].values));
}

/// A default run on a network large enough to stop early, with `value(metric)` for each measurement in place of a graph's.
fn in_rounds(correction: Correction, observed: Vec<f64>, mut value: impl FnMut(usize) -> f64) -> Significance {
    static LARGE: LazyLock<Graph> =
        LazyLock::new(|| Graph::from_edges(61_000, &[[0, 1]], false, &Context::default()).unwrap());
    let function = |(place, &observed): (usize, &f64)| Function::new(&place.to_string(), move |_| Ok(observed));
    let (functions, context): (Vec<_>, _) =
        (observed.iter().enumerate().map(function).collect(), Context::new(Some(1)));
    let metric = (0..observed.len()).map(|place| place.to_string()).collect();
    let options = Options { metric, null: vec!["random-gnm".into()], correction, ..Options::default() };
    let mut draw = |Task { samples, open }: Task| {
        let values = samples.clone().flat_map(|_| &open[0]).map(|&metric| Some(value(metric))).collect();
        Draws { nulls: vec![draws::Sampled { models: vec![0; samples.len()], values }], samples }
    };
    let plan = Plan::new(&LARGE, &options, &functions, &context).unwrap();
    plan.run_through(|tasks| Ok(tasks.into_iter().map(&mut draw).collect()), &context).unwrap()
}

#[test]
fn tests_that_stop_early_keep_their_level() {
    let mut rng = stream(1, 0);
    // Each metric is skewed more than the last.
    let mut value = |metric: usize| rng.random::<f64>().powi(1 + metric as i32);
    for (metrics, correction) in [(1, Correction::Max), (8, Correction::Max), (4, Correction::Holm)] {
        let mut alarms = 0;
        for _ in 0..400 {
            let result = in_rounds(correction, (0..metrics).map(&mut value).collect(), &mut value);
            alarms += usize::from(result.tests.iter().any(|test| test.p_adjusted <= 0.05));
        }
        assert!((6..=30).contains(&alarms), "{metrics} metrics, {correction:?}: {alarms} of 400");
    }
}

#[test]
fn only_open_tests_go_on() {
    let mut rng = stream(1, 0);
    // Far out, in the middle, and barely beyond every sample.
    let observed = vec![9.0, 0.5, 1.0, 0.5, 0.5, 0.5, 0.5, 0.5];
    let result = in_rounds(Correction::Max, observed, |_| rng.random());
    let [far, middle, barely] = [0, 1, 2].map(|place| &result.tests[place]);
    assert_eq!((far.samples, far.p, far.reading), (99, 0.02, Reading::Higher));
    assert_eq!((middle.samples, middle.reading), (99, Reading::Consistent));
    assert!((100..999).contains(&barely.samples) && barely.reading == Reading::Higher, "{result}");
    assert!(result.to_string().contains("first round of 99 samples"), "{result}");
}

#[test]
fn a_null_that_fixes_a_metric_says_so_and_is_not_counted() {
    let options = options("degree_std", &["degree", "random-gnm"], 99);
    let result = significance(&random(50.0, 200.0, 1), &options, &Context::default()).unwrap();
    assert_eq!((result.tests[0].reading, result.tests[0].z, result.tests[0].p), (Reading::Fixed, None, 1.0));
    assert_eq!(result.tests[1].p_adjusted, result.tests[1].p);
    assert_eq!(result.notes, ["The degree samples have no variability in degree_std."]);
}

#[test]
fn degenerate_networks_give_finite_results() {
    for (nodes, edges) in [(1.0, 0.0), (2.0, 1.0), (9.0, 0.0), (9.0, 1.0), (9.0, 36.0), (30.0, 8.0)] {
        let result = significance(&random(nodes, edges, 1), &options("all", &[], 9), &Context::default()).unwrap();
        let finite = |test: &Test| (test.observed + test.null_mean + test.null_std + test.z.unwrap_or(0.0)).is_finite();
        let mut defined = result.tests.iter().filter(|test| test.reading != Reading::Undefined);
        assert!(defined.all(|test| finite(test) && test.p > 0.0 && test.p_adjusted >= test.p), "{result}");
    }
}

#[test]
fn the_chain_runs_longer_where_hubs_refuse_most_swaps() {
    // Nested neighbourhoods with a few stray edges: few graphs share these degrees, and swaps seldom find them.
    let pairs = (0..200).flat_map(|u| (0..u).map(move |v| [u, v]));
    let nested = pairs.filter(|[u, v]| (u + 1) * (v + 1) < 900 || (u / 10 == v / 10 && u - v < 2));
    let context = Context::default();
    let hubs = Graph::from_edges(200, &nested.collect::<Vec<_>>(), false, &context).unwrap();
    let test = |graph, swaps| {
        significance(graph, &Options { swaps, ..options("assortativity", &["degree"], 99) }, &context).unwrap()
    };
    let (short, chosen, long) = (test(&hubs, Some(3)), test(&hubs, None), test(&hubs, Some(300)));
    let bias =
        |result: &Significance| (result.tests[0].null_mean - long.tests[0].null_mean).abs() / long.tests[0].null_std;
    assert!(bias(&short) > 2.0 && bias(&chosen) < 0.4 && chosen.swaps > Some(10), "{short}\n{chosen}\n{long}");
    assert_eq!(test(&random(200.0, 2000.0, 1), None).swaps, Some(10));
}

/// The shares of clustering and modularity tests that reject `null`, on 60 correlation matrices.
fn rejections(null: &[&str], memory: f64, modules: usize, share: f64) -> f64 {
    let (context, threshold) = (Context::new(Some(1)), Threshold { density: Some(0.15), ..Threshold::default() });
    let tests = (0..60).flat_map(|seed| {
        let graph = correlations(memory, modules, share, seed).graph(&threshold, &context).unwrap();
        significance(&graph, &Options { seed, ..options("clustering_mean,modularity", null, 39) }, &context)
            .unwrap()
            .tests
    });
    tests.filter(|test| test.p <= 0.05 && (modules == 1 || test.observed > test.null_mean)).count() as f64 / 120.0
}

#[test]
fn thresholded_noise_fools_rewiring_but_not_the_default_null() {
    assert!(rejections(&["degree"], 0.8, 1, 0.0) > 0.9);
    let rates =
        [(0.0, 0.0), (0.8, 0.0), (0.97, 0.0), (0.6, 0.2)].map(|(memory, share)| rejections(&[], memory, 1, share));
    assert!(rates.iter().all(|&rate| rate <= 0.11) && rates.iter().sum::<f64>() / 4.0 < 0.07, "{rates:?}");
}

#[test]
fn planted_modules_beat_the_correlation_null() {
    let rates = [2, 4, 6].map(|modules| rejections(&[], 0.6, modules, 0.3));
    assert!(rates.iter().all(|&rate| rate > 0.9), "{rates:?}");
}
