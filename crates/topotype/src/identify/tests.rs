use rand::RngExt;
use rand::seq::SliceRandom;

use super::*;
use crate::Topology::{self, Cellular, CorePeriphery, Random, RingLattice, ScaleFree, SmallWorld, Spatial};
use crate::base::random::stream;
use crate::generate::Spec;
use crate::graph::Node;
use crate::null::Pairs;

type Values = [(&'static str, f64)];

fn sample(model: &str, values: &Values, seed: u64) -> Graph {
    let spec = values.iter().fold(Spec::new(model), |spec, &(name, value)| spec.with(name, value));
    spec.sample_shuffled(seed, &Context::default()).unwrap()
}

fn graph(nodes: usize, pairs: impl IntoIterator<Item = [Node; 2]>) -> Graph {
    Graph::from_edges(nodes, &Vec::from_iter(pairs), false, &Context::default()).unwrap()
}

fn verdict_with(graph: &Graph, options: Options) -> Verdict {
    identify(graph, &options, &Context::default()).unwrap()
}

fn verdict(graph: &Graph) -> Verdict {
    verdict_with(graph, Options::default())
}

fn four_communities(seed: u64) -> Graph {
    sample("planted-partition", &[("nodes", 80.0), ("cells", 4.0), ("p_within", 0.4), ("p_between", 0.02)], seed)
}

/// The edges of the first twelve nodes.
fn watched(whole: &Graph) -> (Graph, Options) {
    let observed = Some((0..12).map(|node| node.to_string()).collect());
    (graph(whole.node_count(), whole.edges().filter(|&[u, _]| u < 12)), Options { observed, ..Options::default() })
}

#[test]
fn each_pure_type_is_recognised() {
    let cases: [(Topology, &str, &Values); 8] = [
        (RingLattice, "ring-lattice", &[("neighbors", 6.0)]),
        (SmallWorld, "small-world-rewire", &[("neighbors", 6.0), ("p", 0.1)]),
        (Random, "random-gnm", &[("edges", 1200.0)]),
        (ScaleFree, "barabasi-albert", &[("links", 3.0)]),
        (CorePeriphery, "core-periphery-uniform", &[("core_share", 0.1), ("p", 0.6)]),
        (Cellular, "planted-partition", &[("cells", 5.0), ("p_within", 0.09), ("p_between", 0.003)]),
        (Spatial, "geometric", &[("radius", 0.09)]),
        (Spatial, "grid", &[("p", 0.7)]),
    ];
    for (topology, model, values) in cases {
        let found = verdict(&sample(model, &[values, &[("nodes", 400.0)]].concat(), 1));
        assert!(found.closest == topology && found.has(topology), "{model}: {found}");
    }
}

#[test]
fn a_few_shortcuts_make_a_ring_a_small_world() {
    for seed in 0..5 {
        let found =
            verdict(&sample("small-world-rewire", &[("nodes", 1000.0), ("neighbors", 10.0), ("p", 0.01)], seed));
        assert!(found.closest == SmallWorld && found.has(SmallWorld) && !found.has(Spatial), "{found}");
    }
}

fn torus(side: Node, dimensions: u32) -> Vec<[Node; 2]> {
    let next = move |u: Node, step: Node| u - u / step % side * step + (u / step + 1) % side * step;
    (0..side.pow(dimensions)).flat_map(|u| (0..dimensions).map(move |axis| [u, next(u, side.pow(axis))])).collect()
}

#[test]
fn a_lattice_is_spatial_until_it_has_shortcuts() {
    let found = verdict(&graph(1296, torus(6, 4)));
    assert!(found.closest == Spatial && !found.has(SmallWorld), "{found}");
    let rng = &mut stream(1, 0);
    let shortcuts = (0..60).map(|_| [0; 2].map(|_| rng.random_range(0..900)));
    let found = verdict(&graph(900, torus(30, 2).into_iter().chain(shortcuts)));
    assert!(found.closest == SmallWorld && !found.has(Spatial), "{found}");
}

#[test]
fn communities_are_found_below_and_above_the_scale_of_modularity() {
    let rng = &mut stream(1, 0);
    let cliques = (0..1500).flat_map(|u| (u / 10 * 10..u).map(move |v| [u, v]));
    let rewired = cliques.map(|[u, v]| [u, if rng.random_bool(0.1) { rng.random_range(0..1500) } else { v }]);
    let found = verdict(&graph(1500, rewired));
    assert!(found.closest == Cellular && found.evidence.communities == 150, "{found}");

    let half = |seed| sample("random-gnm", &[("nodes", 400.0), ("edges", 800.0)], seed).edges().collect::<Vec<_>>();
    let second = half(2).into_iter().map(|edge| edge.map(|end| end + 400));
    let found = verdict(&graph(800, half(1).into_iter().chain(second).chain([[0, 400], [1, 401]])));
    assert!(found.closest == Cellular && found.evidence.communities == 2 && !found.has(Spatial), "{found}");
}

#[test]
fn a_network_with_nearly_two_sides_is_no_small_world() {
    let rng = &mut stream(1, 0);
    let across = (0..330).map(|_| [rng.random_range(0..40), rng.random_range(40..80)]);
    let found = verdict(&graph(80, across.chain([[0, 1], [2, 3]])));
    assert!(!found.evidence.two_mode && !found.has(SmallWorld), "{found}");
}

#[test]
fn separate_triangles_are_no_small_world() {
    let found = verdict(&graph(3000, (0..3000).map(|u| [u, u / 3 * 3 + (u + 1) % 3])));
    assert!(found.traits[&SmallWorld].sentence.starts_with("in pieces") && !found.has(Spatial), "{found}");
}

#[test]
fn a_line_with_a_few_loops_is_not_shown_to_be_random() {
    let found = verdict(&graph(90, (0..89).map(|u| [u, u + 1]).chain([[3, 50], [20, 71], [33, 85]])));
    assert!(found.caveats.contains(&Caveat::FewCycles) && found.headline.starts_with("No type is shown"), "{found}");
    assert!(found.probabilities.values().all(|&probability| probability < 0.5), "{found}");
}

#[test]
fn the_largest_component_of_a_sparse_random_graph_is_not_spatial() {
    for seed in 0..20 {
        let whole = sample("random-gnm", &[("nodes", 600.0), ("edges", 480.0)], seed);
        let largest = whole.adjacency().induced(crate::graph::Components::of(whole.adjacency()).largest());
        let found = verdict(&largest.into());
        assert!(!found.has(Spatial) && !found.has(Cellular), "{found}");
    }
}

#[test]
fn a_star_has_no_core_to_fit_or_list() {
    let found = verdict(&graph(60, (1..60).map(|leaf| [0, leaf])));
    assert_eq!((&found.evidence.core_fit, found.traits[&CorePeriphery].effect.observed), (&None, None));
    assert!(verdict(&four_communities(1)).places.iter().all(|place| !place.core));
}

#[test]
fn random_graphs_seldom_get_a_trait() {
    let random = |seed| sample("random-gnm", &[("nodes", 40.0 + seed as f64), ("edges", 200.0)], seed);
    let verdicts: Vec<_> = (0..100).map(|seed| verdict(&random(seed))).collect();
    let unshown = verdicts.iter().filter(|found| found.caveats.contains(&Caveat::NoTrait)).count();
    let random = verdicts.iter().filter(|found| found.has(Random)).count();
    assert!(100 - random - unshown <= 3 && unshown <= 5, "{random} {unshown}");
}

#[test]
fn node_order_and_threads_change_nothing() {
    let original = four_communities(1);
    let mut numbers: Vec<Node> = original.adjacency().nodes().collect();
    numbers.shuffle(&mut stream(1, 0));
    let relabelled = graph(80, original.edges().map(|ends| ends.map(|end| numbers[end as usize])));
    let first = identify(&original, &Options::default(), &Context::new(Some(1))).unwrap();
    let second = identify(&relabelled, &Options::default(), &Context::new(Some(3))).unwrap();
    assert_eq!(first.evidence, second.evidence);
    assert!(first.places.iter().zip(numbers).all(|(place, number)| *place == second.places[number as usize]));
}

#[test]
fn the_seed_moves_only_close_calls() {
    for (network, p) in [0.1, 0.3, 0.4, 0.5, 0.6].into_iter().enumerate() {
        let graph = sample("small-world-rewire", &[("nodes", 60.0), ("neighbors", 6.0), ("p", p)], network as u64);
        let verdicts: Vec<_> =
            (0..6).map(|seed| verdict_with(&graph, Options { seed, ..Options::default() })).collect();
        for [a, b] in verdicts.array_windows() {
            assert!(a.closest == b.closest || [a, b].iter().any(|v| v.caveats.contains(&Caveat::CloseCall)));
            let steady = |t| a.has(t) == b.has(t) || a.traits[&t].close_call || b.traits[&t].close_call;
            assert!(Topology::ALL.into_iter().all(steady), "{a}\n{b}");
        }
    }
}

#[test]
fn odd_graphs_get_finite_verdicts_that_own_to_doubt() {
    let complete = |nodes: Node| graph(nodes as usize, (0..nodes).flat_map(|u| (0..u).map(move |v| [u, v])));
    let cases = [
        (complete(2), Caveat::TooSmall),
        (complete(3), Caveat::TooSmall),
        (complete(30), Caveat::TooDense),
        (graph(1000, [[0, 1], [1, 2]]), Caveat::TooSmall),
        (graph(60, (1..60).map(|leaf| [0, leaf])), Caveat::Tree),
        (graph(60, (0..30).map(|pair| [pair, pair + 30])), Caveat::Tree),
    ];
    for (graph, caveat) in cases {
        let options = Options { full: true, robustness: true, rates: vec![0.9], repeats: 1, ..Options::default() };
        let found = verdict_with(&graph, options);
        assert!(found.caveats.contains(&caveat) && !found.has(Spatial) && !found.has(RingLattice), "{found}");
        let numbers = format!("{:?}", (&found.evidence, &found.traits, &found.probabilities));
        assert!(!numbers.contains("NaN") && !numbers.contains("inf"), "{numbers}");
    }
    assert!(identify(&graph(5, []), &Options::default(), &Context::default()).unwrap_err().is_input());
}

#[test]
fn separate_cliques_are_communities() {
    let found = verdict(&graph(50, (0..48).flat_map(|u| (u / 8 * 8..u).map(move |v| [u, v]))));
    assert_eq!((found.closest, found.evidence.communities, found.analysis.isolated), (Cellular, 6, 2));
    assert!(found.places[..48].iter().all(|place| place.membership_stability == 1.0));
    assert_eq!(found.places[49].community, None);
}

#[test]
fn unequal_sides_are_no_core() {
    let sides: Vec<bool> = (0..200).map(|node| node < 20).collect();
    let found = verdict(&graph(200, Pairs::TwoMode(sides).draw(200, 600, &mut stream(1, 0))));
    assert_eq!((found.analysis.null, found.analysis.marked), (NullKind::TwoMode, Some(20)));
    assert!(found.closest == Random && found.has(Random), "{found}");
}

#[test]
fn a_mask_explains_the_core_that_watching_makes() {
    let (mut misled, mut warned, mut false_alarms) = (0, 0, 0);
    for seed in 0..40 {
        let (seen, masked) = watched(&sample("random-gnp", &[("nodes", 60.0), ("p", 0.2)], seed));
        let naive = verdict(&seen);
        misled += usize::from(naive.closest != Random);
        warned += usize::from(naive.caveats.contains(&Caveat::PartlyObserved));
        false_alarms += usize::from(!verdict_with(&seen, masked).has(Random));
    }
    assert!(misled >= 38 && warned == 40 && false_alarms <= 2, "{misled} {warned} {false_alarms}");
}

#[test]
fn hubs_alone_get_no_second_reading() {
    // Each newcomer joins two of the first 300 nodes, the earliest by far the most often.
    let rng = &mut stream(1, 0);
    let mut provider = || (300f64.powf(rng.random()) - 1.0) as Node;
    let found = verdict(&graph(3000, (300..3000).flat_map(|node| [[node, provider()], [node, provider()]])));
    assert!(found.evidence.cover.observed <= 300.0 && !found.caveats.contains(&Caveat::PartlyObserved), "{found}");
}

#[test]
fn distances_are_found_among_a_crowd_of_isolated_nodes() {
    let observed = Some((0..3).map(|node| node.to_string()).collect());
    let path = graph(5000, [[0, 1], [1, 2]]);
    let found = verdict_with(&path, Options { observed, samples: Some(2), ..Options::default() });
    assert!((found.evidence.distance.observed - 4.0 / 3.0).abs() < 1e-12 && !found.evidence.distance_estimated);
}

#[test]
fn a_true_core_shows_through_a_mask() {
    let found = (0..20).filter(|&seed| {
        let others = sample("random-gnp", &[("nodes", 60.0), ("p", 0.08)], seed);
        let core = (0..12).flat_map(|u| (0..u).map(move |v| [u, v])).filter(|[u, v]| (u + v) % 5 != 0);
        let (seen, masked) = watched(&graph(60, others.edges().chain(core)));
        verdict_with(&seen, masked).has(CorePeriphery)
    });
    assert!(found.count() >= 18);
}

#[test]
fn communities_survive_slight_damage_and_not_heavy() {
    let options = Options { robustness: true, rates: vec![0.85, 0.05], repeats: 3, ..Options::default() };
    let Robustness { steps, flips, .. } = verdict_with(&four_communities(2), options).robustness.unwrap();
    assert!(steps.iter().filter(|step| step.rate == 0.05).all(|step| step.traits[&Cellular] == 1.0));
    assert!(flips.contains(&Flip { fault: Fault::DropEdges, rate: 0.85, change: Change::Lost, topology: Cellular }));
}
