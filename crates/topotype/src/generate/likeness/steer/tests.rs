use rand::RngExt;

use super::*;
use crate::algo::assortativity::assortativity;
use crate::algo::{distances, squares, triangles};
use crate::generate::Spec;

fn network(nodes: f64) -> Adjacency {
    let spec = Spec::new("holme-kim").with("nodes", nodes).with("links", 2.5).with("p", 0.7);
    spec.sample(1, &Context::default()).unwrap().adjacency().clone()
}

fn measured(adjacency: &Adjacency) -> Targets {
    targets_of(adjacency, None, usize::MAX, 1, &Context::default()).unwrap()
}

#[test]
fn targets_agree_with_the_plain_kernels() {
    // In the larger, only hubs have rows of bits.
    for nodes in [200.0, 3000.0] {
        let (adjacency, context) = (network(nodes), Context::default());
        let (targets, triangles) = (measured(&adjacency), triangles::count(&adjacency, &context).unwrap());
        let corners: u64 = squares::per_node(&adjacency, &context).unwrap().iter().sum();
        let counts = distances::distance_counts(&adjacency, &Vec::from_iter(adjacency.nodes()), &context).unwrap();
        let distance = (0..).zip(counts).map(|(d, count)| d * count).sum::<u64>() as f64 / (nodes * (nodes - 1.0));
        for (name, expected, tolerance) in [
            ("clustering", triangles.mean_clustering(), 1e-5),
            ("transitivity", triangles.transitivity(), 1e-5),
            ("assortativity", assortativity(&adjacency), 1e-5),
            ("squares", corners as f64 / 4.0 / adjacency.edge_count() as f64, 1e-5),
            ("distance", distance, if nodes < 256.0 { 1e-5 } else { 0.02 }),
        ] {
            assert!((targets[name] - expected).abs() < tolerance, "{name}: {} and {expected}", targets[name]);
        }
    }
}

#[test]
fn two_triangles_and_a_bridge_measure_as_by_hand() {
    let pairs = [[0, 1], [1, 2], [0, 2], [3, 4], [4, 5], [3, 5], [2, 3]];
    let targets = measured(&Adjacency::undirected(6, &pairs, &Context::default()).unwrap());
    for (name, expected) in [
        ("bridges", 1.0 / 7.0),
        ("edges_in_triangles", 6.0 / 7.0),
        ("overlap", (2.0 * 0.5 + 4.0 * 0.4) / 7.0),
        ("eccentricity", 16.0 / 6.0),
        ("degree_two", 4.0 / 6.0),
        ("clustering_by_degree", -1.0),
        ("inflow_root", (4.0 * (5f64 / 6.0).sqrt() + 2.0 * (4f64 / 3.0).sqrt()) / 6.0),
        ("degree_skew", 0.5f64.sqrt()),
        ("communities", 2.0),
        ("community_spread", 0.0),
        ("load_spread", 2f64.sqrt()),
        ("connector_degree", 1.0),
    ] {
        assert!((targets[name] - expected).abs() < 1e-5, "{name}: {}", targets[name]);
    }
}

#[test]
fn a_ledger_after_swaps_and_undoing_equals_a_fresh_one() {
    let (start, context, mut rng) = (network(1500.0), Context::default(), stream(1, 0));
    let mut ledger = Ledger::new(&start, &context).unwrap();
    for _ in 0..1000 {
        let ends = [0; 2].map(|_| rng.random_range(0..start.entry_count()));
        let ([[a, b], [c, d]], mark) = (ends.map(|end| ledger.ends.edge(end)), ledger.mark());
        if a != c && b != d && !ledger.ends.has(a, c) && !ledger.ends.has(b, d) {
            ledger.swap(ends);
            if rng.random() {
                ledger.go_back(mark);
            }
        }
    }
    let end = Adjacency::undirected(1500, &ledger.ends.pairs(), &context).unwrap();
    assert!(end != start && end.degrees().eq(start.degrees()));
    let fresh = Ledger::new(&end, &context).unwrap();
    for row in local::STATISTICS {
        assert!(((row.value)(&ledger.means) - (row.value)(&fresh.means)).abs() < 1e-8, "{}", row.about.name);
    }
}

#[test]
fn a_small_world_is_steered_to_hubs_and_stays_in_one_piece() {
    let (wanted, context) = (network(120.0), Context::default());
    let spec = Spec::new("mixture").with("nodes", 120.0).with("degree", wanted.entry_count() as f64 / 120.0);
    let spec = Spec { targets: measured(&wanted), ..spec.with("ring", 0.7) };
    let sample = spec.sample(1, &context).unwrap();
    assert_eq!((sample.edge_count(), Components::of(sample.adjacency()).count()), (wanted.edge_count(), 1));
    let found = measured(sample.adjacency());
    for name in ["degree_spread", "clustering", "transitivity", "distance", "modularity"] {
        assert!(
            (found[name] / spec.targets[name] - 1.0).abs() < 0.06,
            "{name}: {} for {}",
            found[name],
            spec.targets[name]
        );
    }
    assert!(sample.adjacency() == spec.sample(1, &Context::new(Some(3))).unwrap().adjacency());
}

#[test]
fn a_sample_with_shortcuts_is_steered_to_longer_distances() {
    let (context, ring) =
        (Context::default(), Spec::new("small-world-rewire").with("nodes", 700.0).with("neighbors", 8.0));
    let wanted = measured(ring.clone().with("p", 0.03).sample(1, &context).unwrap().adjacency());
    let plain = ring.with("p", 0.12);
    let steered = Spec { targets: wanted.clone(), ..plain.clone() };
    let [before, after] = [plain, steered]
        .map(|spec| measured(spec.sample(2, &context).unwrap().adjacency())["distance"] / wanted["distance"]);
    assert!(before < 0.75 && (after - 1.0).abs() < 0.05, "{before} and then {after}");
}

#[test]
fn a_large_network_is_steered_toward_unequal_communities_and_a_backbone() {
    let context = Context::default();
    let plain = Spec::new("mixture").with("nodes", 1300.0).with("degree", 4.0).with("spread", 0.6).with("plane", 0.7);
    let start = plain.sample(1, &context).unwrap().adjacency().clone();
    let before = measured(&start);
    for (name, factor) in [("community_spread", 2.5), ("load_spread", 1.4)] {
        let mut targets = before.clone();
        targets.retain(|kept, _| [name, "communities", "modularity", "distance"].contains(&kept.as_str()));
        targets.insert(name.to_owned(), factor * before[name]);
        let pairs = steer(&start, None, &targets, 1, &context).unwrap();
        let after = measured(&Adjacency::undirected(1300, &pairs, &context).unwrap())[name];
        let progress = (after - before[name]) / (targets[name] - before[name]);
        assert!((0.2..1.2).contains(&progress), "{name}: {} and then {after}", before[name]);
    }
}
