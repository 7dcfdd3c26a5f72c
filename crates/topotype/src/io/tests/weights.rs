use std::sync::Arc;

use proptest::prelude::*;
use serde_json::json;

use super::{check_with, read_with};
use crate::Context;
use crate::graph::{Direction, Network, Parts, Threshold};

const SIGNED: &str = "from,to,weight\na,b,3\nb,c,-4\nc,d,1\nb,a,1\na,d,0\n";

#[test]
fn thresholds_keep_the_strongest_edges() {
    for (options, expected) in [
        (json!({}), "a-b b-c c-d"),
        (json!({"weight": "none"}), "a-b a-d b-c c-d"),
        (json!({"min_weight": 3}), "a-b c d"),
        (json!({"min_weight": 3, "absolute": true}), "a-b b-c d"),
        (json!({"density": 0.33}), "a-b c-d"),
        (json!({"density": 0.17, "absolute": true}), "a b-c d"),
        (json!({"density": 1}), "a-b b-c c-d"),
        (json!({"density": 0}), "!`density` is a share"),
    ] {
        check_with("t.csv", options, &[(SIGNED, expected)]);
    }
    check_with("t", json!({"min_weight": 2}), &[("1 2 5\n2 3 1\n", "!there are no weights")]);
    check_with("t", json!({"min_weight": 2, "weight": "3"}), &[("1 2 5\n2 3 1\n", "1-2 3")]);
}

#[test]
fn a_misspelt_weight_does_not_pass_a_threshold_as_one() {
    let gml = "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 weight \"0,5\" ] ]";
    let cases = [("*Vertices 3\n*Edges\n1 2 0,5\n2 3 2\n", "!line 3: the weight"), (gml, "!line 1: the weight")];
    check_with("t", json!({"min_weight": 0.7}), &cases);
}

#[test]
fn correlation_matrices_are_told_from_other_full_ones() {
    let kind = |diagonal: &str, [a, b, c]: [f64; 3]| {
        let d = diagonal;
        let text = format!("{d} {a} {b} {c}\n{a} {d} {c} {b}\n{b} {c} {d} {a}\n{c} {b} {a} {d}\n");
        let graph = read_with("t", text, json!({"density": 0.33})).unwrap();
        assert_eq!((graph.edge_count(), graph.is_directed()), (2, false));
        graph.origin().map(|origin| (origin.network.is_correlation(), origin.threshold.density))
    };
    assert_eq!(kind("1", [0.5, 0.2, -0.1]), Some((true, Some(0.33))));
    assert_eq!(kind("nan", [0.5, 0.2, -0.1]), Some((true, Some(0.33))));
    assert_eq!(kind("0", [0.9, 0.8, -0.9]), Some((false, Some(0.33))));
    assert_eq!(kind("0", [5.5, 2.0, 1.0]), Some((false, Some(0.33))));
    assert_eq!(kind("0", [0.5, 0.2, 0.0]), None);
}

proptest! {
    #![proptest_config(super::round_trips::seeded(64))]

    #[test]
    fn a_density_comes_nearest_whatever_the_order_of_the_nodes(
        weights in prop::collection::vec(1u8..5, 28),
        order in Just((0..8).collect::<Vec<u32>>()).prop_shuffle(),
        density in 0.05..1.0,
    ) {
        let pairs: Vec<_> = (0..8).flat_map(|u| (0..u).map(move |v| [u, v])).collect();
        let cut = |pairs| {
            let weights = Some(weights.iter().map(|&weight| f64::from(weight)).collect());
            let parts = Parts { nodes: 8, pairs, weights, ..Parts::default() };
            let network = Arc::new(Network::new(parts, Direction::Undirected, &Context::default()).unwrap());
            network.graph(&Threshold { density: Some(density), ..Threshold::default() }, &Context::default()).unwrap()
        };
        let moved = |pair: [u32; 2]| pair.map(|node| order[node as usize]);
        let (plain, shuffled) = (cut(pairs.clone()), cut(pairs.iter().copied().map(moved).collect()));
        prop_assert_eq!(plain.edge_count(), shuffled.edge_count());
        prop_assert!(plain.edges().map(moved).all(|[u, v]| shuffled.adjacency().contains(u, v)));
        let miss = |count: usize| count.abs_diff((density * 28.0_f64).round() as usize);
        let counts = (1..5).map(|least| weights.iter().filter(|&&weight| weight >= least).count());
        prop_assert_eq!(Some(miss(plain.edge_count())), counts.filter(|&count| count > 0).map(miss).min());
    }
}
