//! The kernels that work by elimination. Each test first makes sure that its graphs take that way.

use super::*;
use crate::generate::Spec;
use crate::graph::Components;

/// Whether betweenness and distances would eliminate a connected graph as a whole.
fn is_eliminated(graph: &Graph) -> [bool; 2] {
    let (adjacency, context) = (graph.adjacency(), &Context::default());
    let scores = betweenness::eliminated::scores(
        adjacency,
        &adjacency.nodes(),
        &vec![1.0; adjacency.node_count()],
        &|_| (),
        context,
    );
    let reach = distances::eliminated::reach(adjacency, &adjacency.nodes(), &|_| (), context);
    [scores.unwrap().is_some(), reach.unwrap().is_some()]
}

fn largest_component(spec: Spec, seed: u64) -> Graph {
    let graph = spec.sample_shuffled(seed, &Context::default()).unwrap();
    graph.adjacency().induced(Components::of(graph.adjacency()).largest()).into()
}

/// A ring of `length` pairs of nodes, each joined to both of the next pair.
fn braid(length: usize) -> Graph {
    let crossings = |pair: usize| [0, 1, 2, 3].map(|way| [2 * pair + way / 2, (2 * pair + 2 + way % 2) % (2 * length)]);
    graph(2 * length, (0..length).flat_map(crossings), false)
}

#[test]
fn maps_and_lattices_match_the_definitions_on_every_instruction_set() {
    let mut taken = [0; 2];
    for seed in 0..12 {
        let spec = match seed % 4 {
            0 => Spec::new("grid").with("p", 0.8).with("columns", 3.0 + seed as f64),
            1 => Spec::new("grid").with("columns", 2.0 + seed as f64 % 3.0),
            2 => Spec::new("geometric").with("radius", 0.085),
            _ => Spec::new("small-world-rewire").with("neighbors", 4.0).with("p", 0.002),
        };
        let map = largest_component(spec.with("nodes", 256.0 + 13.0 * seed as f64), seed);
        (0..2).zip(is_eliminated(&map)).for_each(|(kernel, is)| taken[kernel] += usize::from(is));
        assert_matches_plain(&map);
    }
    assert!(taken.iter().all(|&count| count >= 6), "{taken:?}");
}

#[test]
fn a_large_map_has_the_values_that_searches_give_on_any_number_of_threads() {
    // So many nodes that a task takes several batches.
    let map = largest_component(Spec::new("grid").with("nodes", 18_000.0).with("p", 0.6), 1);
    assert!(map.node_count() > 16_384 && is_eliminated(&map) == [true; 2]);
    let only = ["betweenness", "closeness", "inverse_closeness", "levels", "distance"];
    let [alone, shared] = [1, 3].map(|threads| measured(&map, &only, None, 1, &Context::new(Some(threads))));
    assert_eq!(alone, shared);
    // Arcs both ways leave the paths as they are, and are always searched.
    let both_ways = graph(map.node_count(), map.adjacency().entries().map(|ends| ends.map(|end| end as usize)), true);
    let searched = measured(&both_ways, &only, None, 1, &Context::default());
    only[..4].iter().for_each(|family| assert_close(&column(&alone, family), &column(&searched, family), family));
    assert_close(&[alone.get("distance_std").unwrap()], &[searched.get("distance_std").unwrap()], "spread");
}

#[test]
fn a_lattice_whose_path_counts_outrun_f64_is_searched_instead() {
    for (length, is_taken) in [(1000, true), (2200, false)] {
        let braid = braid(length);
        assert_eq!(is_eliminated(&braid), [is_taken, true]);
        // All nodes are alike, and a path of d steps passes d - 1 of them.
        let found = measured(&braid, &["betweenness", "average_distance"], None, 1, &Context::default());
        let each = (found.get("average_distance").unwrap() - 1.0) / (2 * length - 2) as f64;
        assert_close(&column(&found, "betweenness"), &vec![each; 2 * length], "a braid");
    }
}
