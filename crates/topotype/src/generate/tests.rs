//! What must hold for every model. Laws that need a peer library are tested from Python.

use rand::RngExt;

use super::*;
use crate::algo::triangles;
use crate::base::random::stream;
use crate::base::stats::std;
use crate::graph::{Components, Node};
use crate::{Context, Graph, Topology};

fn spec(model: &str, values: &[(&str, f64)]) -> Spec {
    values.iter().fold(Spec::new(model), |spec, &(name, value)| spec.with(name, value))
}

fn sample(spec: &Spec, seed: u64) -> Graph {
    spec.sample(seed, &Context::default()).unwrap()
}

#[test]
fn any_parameters_give_a_refusal_or_a_graph() {
    for (index, model) in (0..).zip(MODELS) {
        let (mut rng, mut made) = (stream(1, index), 0);
        for seed in 0..600 {
            let nodes = [0.0, 1.0, 2.0, 3.0, 4.0, 9.0, 16.0, 25.0, 40.0][rng.random_range(0..9)];
            let mut spec = Spec::new(model.name).with("nodes", nodes).directed(model.directed && rng.random());
            for parameter in &model.parameters[1..] {
                let (low, high) = (parameter.least, parameter.most);
                let inner = rng.random_range(low..=high.min(nodes.max(low)));
                let value = [low, low, high, nodes - 1.0, inner, inner][rng.random_range(0..6)].clamp(low, high);
                if parameter.fallback == Fallback::Required || rng.random_bool(0.4) {
                    spec = spec.with(parameter.name, if parameter.whole { value.round() } else { value });
                }
            }
            match spec.sample(seed, &Context::new(Some(1))) {
                Ok(graph) => {
                    assert_eq!((graph.node_count() as f64, graph.is_directed()), (nodes, spec.directed), "{spec}");
                    made += 1;
                }
                Err(error) => assert!(error.is_input() && spec.check().is_err(), "{spec}: {error}"),
            }
        }
        assert!(made >= 50, "{} made {made}", model.name);
    }
}

#[test]
fn matched_samples_have_about_the_edges_asked_for() {
    // Among 30 nodes, hubs need a mean degree under 4.3 and a map needs more, so no one density has every type.
    for (nodes, edges) in [(30, &[60, 75][..]), (250, &[1000]), (250, &[3750]), (3000, &[12_000])] {
        let mut covered = Vec::new();
        for (model, &edges) in MODELS.iter().flat_map(|model| edges.iter().map(move |edges| (model, edges))) {
            let mut rng = stream(2, nodes as u64);
            let specs: Vec<_> = (0..12).filter_map(|_| model.matched(nodes, edges, &mut rng)).collect();
            let made = (0..).zip(&specs).map(|(seed, spec)| sample(spec, seed).edge_count()).sum::<usize>();
            let ratio = made as f64 / (edges * specs.len()) as f64;
            assert!(specs.is_empty() || (0.8..1.25).contains(&ratio), "{} at {nodes}: {ratio}", model.name);
            covered.extend(model.topology.filter(|_| !specs.is_empty()));
            assert!(model.sized(nodes, edges, &mut rng).is_ok(), "{} at {nodes}", model.name);
        }
        assert!(Topology::ALL.iter().all(|topology| covered.contains(topology)), "{nodes}: {covered:?}");
    }
    for name in ["scale-free-preferential", "scale-free-distance", "mixture"] {
        assert_eq!(Model::named(name).unwrap().matched(250, 1000, &mut stream(1, 0)), None);
    }
}

#[test]
fn duplication_gives_about_the_expected_edges() {
    for (nodes, p, count) in
        [(300.0, 0.1, 50), (300.0, 0.5, 100), (20_000.0, 0.01, 2), (20_000.0, 0.3, 10), (20_000.0, 0.45, 20)]
    {
        let spec = spec("duplication-divergence", &[("nodes", nodes), ("p", p)]);
        let mean = (0..count).map(|seed| sample(&spec, seed).edge_count()).sum::<usize>() as f64 / count as f64;
        assert!((mean / spec.expected_edges().unwrap() - 1.0).abs() < 0.08, "{spec}: {mean}");
    }
}

#[test]
fn the_prior_survives_absurd_sizes() {
    for model in MODELS {
        for (nodes, edges) in [(0, 0), (1, 0), (2, 1), (5, 0), (5, 10), (5, 99), (10_000_000, 50_000_000)] {
            let spec = model.sized(nodes, edges, &mut stream(1, 0));
            assert!(spec.is_ok_and(|spec| spec.expected_edges().is_ok()) || nodes < 10, "{}", model.name);
        }
    }
}

#[test]
fn threads_change_nothing_and_resizing_keeps_the_degree() {
    for model in MODELS {
        let spec = model.sized(3000, 12_000, &mut stream(3, 0)).unwrap().resized(20_000.0).unwrap();
        let [one, three] = [1, 3].map(|threads| spec.sample(7, &Context::new(Some(threads))).unwrap());
        assert!(one.adjacency() == three.adjacency(), "{spec}");
        let ratio = one.edge_count() as f64 / 80_000.0;
        assert!((0.75..1.3).contains(&ratio) || model.name == "duplication-divergence", "{spec}: {ratio}");
    }
}

#[test]
fn saturated_models_fill_every_pair() {
    let (nodes, edges) = (("nodes", 201.0), ("edges", 20_100.0));
    for spec in [
        spec("random-gnm", &[nodes, edges]),
        spec("small-world-rewire", &[nodes, ("neighbors", 200.0), ("p", 1.0)]),
        spec("small-world-kleinberg", &[nodes, ("neighbors", 2.0), ("contacts", 198.0), ("exponent", 20.0)]),
        spec("scale-free-preferential", &[nodes, ("initial_nodes", 1.0), ("p", 1.0), ("p_initial", 0.0)]),
        spec("scale-free-distance", &[nodes, edges, ("exponent", 20.0)]),
        spec("scale-free-static", &[nodes, edges, ("exponent", 2.0)]),
        spec("geometric", &[nodes, ("radius", 1.5)]),
        spec("girg", &[nodes, ("degree", 200.0), ("exponent", 2.5)]),
        spec("mixture", &[nodes, ("degree", 200.0), ("spread", 2.0), ("teams", 0.5), ("plane", 0.5)]),
    ] {
        assert_eq!(sample(&spec, 1).edge_count(), 20_100, "{spec}");
    }
}

#[test]
fn an_urn_with_next_to_no_holders_is_not_searched_for_each_node() {
    let nodes = ("nodes", 1e6);
    let empty = spec("scale-free-preferential", &[nodes, ("initial_nodes", 0.0), ("p", 0.0), ("p_initial", 0.0)]);
    assert_eq!(sample(&empty, 1).edge_count(), 0);
    let star = sample(&spec("core-periphery-preferential", &[nodes, ("core_share", 0.5), ("p", 0.0)]), 1);
    assert_eq!(star.adjacency().degrees().max(), Some(star.edge_count()));
}

#[test]
fn far_contacts_follow_their_power_across_wide_bands() {
    let spec = spec("small-world-kleinberg", &[("nodes", 60_000.0), ("neighbors", 4.0), ("contacts", 1.0)]);
    let graph = sample(&spec.with("exponent", 0.5).directed(true), 1);
    let distance = |[u, v]: [Node; 2]| u.abs_diff(v).min(60_000 - u.abs_diff(v));
    let weight = |last: u32| (3..=last).map(|d| f64::from(d).powf(-0.5)).sum::<f64>();
    for last in [100, 255, 1000, 10_000] {
        let share = graph.edges().filter(|&pair| (3..=last).contains(&distance(pair))).count() as f64 / 60_000.0;
        assert!((share - weight(last) / weight(30_000)).abs() < 0.006, "within {last}: {share}");
    }
}

#[test]
fn the_mixture_has_exact_corners_and_a_connected_main_component() {
    // The larger is wired in districts.
    for nodes in [("nodes", 5000.0), ("nodes", 65_537.0)] {
        let ring = spec("mixture", &[nodes, ("degree", 6.0), ("spread", 0.0), ("ring", 1.0)]);
        assert!(
            sample(&ring, 1).adjacency() == sample(&spec("ring-lattice", &[nodes, ("neighbors", 6.0)]), 1).adjacency()
        );
    }
    for part in ["ring", "plane", "cells", "core", "teams", "closure"] {
        let values =
            [("nodes", 1000.0), ("degree", 2.5), ("spread", 1.0), (part, 0.8), ("isolated", 0.1), ("islands", 0.3)];
        let graph = sample(&spec("mixture", &values), 1);
        let components = Components::of(graph.adjacency());
        // 100 small trees of 300 nodes, beside 750 edges among 600.
        assert_eq!((components.largest().len(), components.count(), graph.edge_count()), (600, 201, 950), "{part}");
    }
}

#[test]
fn nesting_keeps_its_share_of_the_edges_anywhere_within_families() {
    // Nine communities of a hundred make three families.
    let between_families = |nesting: f64| {
        let values =
            [("nodes", 900.0), ("degree", 10.0), ("cells", 0.5), ("cell_count", 9.0), ("cell_nesting", nesting)];
        sample(&spec("mixture", &values), 1).edges().filter(|[u, v]| u / 300 != v / 300).count() as f64 / 4500.0
    };
    for nesting in [0.0, 0.4, 1.0] {
        assert!((between_families(nesting) - 0.5 * (1.0 - nesting) * 2.0 / 3.0).abs() < 0.02, "{nesting}");
    }
}

#[test]
fn districts_leave_no_mark_on_a_large_mixture() {
    let context = Context::default();
    for part in ["ring", "plane", "cells", "teams"] {
        let spec = spec("mixture", &[("degree", 8.0), ("spread", 0.6), ("reach", 2.0), (part, 0.9)]);
        let [whole, cut] = [30_000.0, 100_000.0].map(|nodes| sample(&spec.clone().with("nodes", nodes), 1));
        assert!(
            cut.adjacency() == spec.with("nodes", 1e5).sample(1, &Context::new(Some(3))).unwrap().adjacency(),
            "{part}"
        );
        assert_eq!((cut.edge_count(), Components::of(cut.adjacency()).count()), (400_000, 1), "{part}");
        let [whole, cut] = [whole, cut].map(|graph| {
            let adjacency = graph.adjacency();
            let degrees: Vec<_> = adjacency.degrees().map(|degree| degree as f64).collect();
            [std(&degrees), triangles::count(adjacency, &context).unwrap().mean_clustering()]
        });
        assert!((0..2).all(|index| (cut[index] / whole[index] - 1.0).abs() < 0.03), "{part}: {whole:?}, {cut:?}");
    }
    // Edges cross a border in the plane as often as they cross another line of the same length.
    let map = sample(&spec("mixture", &[("nodes", 65_536.0), ("degree", 8.0), ("plane", 1.0)]), 1);
    let across = |border: Node| map.edges().filter(|&[u, v]| u < border && v >= border).count() as f64;
    assert!((0.7..1.4).contains(&(across(32_768) / across(16_384))), "{} and {}", across(32_768), across(16_384));
}

#[test]
fn refusals_name_the_value_and_the_range() {
    let nodes = ("nodes", 10.0);
    for (spec, expected) in [
        (spec("ring-lattice", &[nodes, ("neighbors", 3.0)]), "`neighbors` is 3, but must be even"),
        (spec("random-gnm", &[nodes, ("edges", 46.0)]), "is 46, but with 10 nodes it must be at most 45"),
        (spec("random-gnp", &[nodes, ("p", 1.5)]), "`p` is 1.5, but must be a number from 0 to 1"),
        (spec("random-gnp", &[nodes, ("p", f64::NAN)]), "`p` is NaN"),
        (spec("random-gnp", &[nodes]), "needs `p`"),
        (spec("random-gnp", &[nodes, ("q", 1.0)]), "takes no `q`; it takes `nodes`, `p`"),
        (spec("random-gnp", &[("nodes", 1e9), ("p", 0.5)]), "exceed the limit of 2,000,000,000 edges"),
        (spec("grid", &[nodes]).directed(true), "no directed form"),
        (spec("mixture", &[nodes, ("degree", 4.0), ("ring", 0.75), ("cells", 0.5)]), "add up to 1.25"),
    ] {
        let message = spec.check().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
