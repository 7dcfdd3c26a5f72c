use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::input::{Input, Shared};
use super::*;
use crate::generate::Spec;
use crate::graph::{Need, Needs};
use crate::{Context, Graph, Result, Topology};

fn graph(nodes: usize, pairs: &[[u32; 2]], directed: bool) -> Graph {
    Graph::from_edges(nodes, pairs, directed, &Context::default()).unwrap()
}

#[test]
fn the_table_begins_with_the_papers_list_and_each_name_means_one_thing() {
    let every = Selection::parse(&Vec::from_iter(measures().map(|measure| measure.name))).unwrap();
    assert_eq!(every.names()[..51], PAPER);
    assert_eq!(Selection::paper().names(), PAPER);
    assert_eq!(every.names().len(), measures().map(|measure| measure.metric_names().len()).sum::<usize>());
    for &name in every.names() {
        assert_eq!(Selection::parse(&[name.to_uppercase().replace('_', "-")]).unwrap().names(), [name]);
    }
    assert!(Topology::ALL.iter().all(|topology| every.names().contains(&topology.name())));
}

#[test]
fn a_selection_keeps_the_order_asked_for_without_repeats() {
    let selection = Selection::parse(&["modularity, levels_max", "levels", "modularity"]).unwrap();
    assert_eq!(selection.names(), ["modularity", "levels_max", "levels_min", "levels_mean", "levels_std"]);
    assert_eq!(selection.in_table_order().names()[3..], ["levels_std", "modularity"]);
    assert_eq!(Selection::parse(&["traits"]).unwrap().names().len(), 5);
    assert!(!Selection::parse(&["all"]).unwrap().names().contains(&"cellular"));
}

#[test]
fn every_measure_keeps_its_rows_promises_alone_or_with_others() {
    let context = Context::default();
    let clustered = Spec::new("holme-kim").with("nodes", 60.0).with("links", 2.0).with("p", 0.5);
    let graphs = [
        graph(1, &[], false),
        graph(4, &[], true),
        graph(2, &[[0, 1]], false),
        graph(3, &[[0, 1], [1, 2], [2, 0]], true),
        graph(5, &[[0, 1], [0, 2], [0, 3]], false).with_sides(vec![true, false, false, false, false]).unwrap(),
        clustered.sample(1, &context).unwrap(),
    ];
    let settings = Settings { per_node: true, ..Settings::seeded(3) };
    for graph in &graphs {
        let suited: Vec<_> = measures().filter(|measure| measure.check(graph).is_ok()).collect();
        let find = |names: &[&str]| Selection::parse(names).unwrap().find(graph, &settings, &context).unwrap();
        let together = find(&Vec::from_iter(suited.iter().map(|measure| measure.name)));
        for (measure, together) in suited.iter().zip(together) {
            let (alone, what) = (find(&[measure.name]).remove(0), format!("{} of {}", measure.name, graph.summary()));
            assert_eq!(alone.per_node.len(), graph.node_count() * usize::from(measure.scope.is_per_node()), "{what}");
            for (alone, together) in alone.values.iter().zip(together.values).take(measure.metric_names().len()) {
                assert_eq!(alone.number.to_bits(), together.number.to_bits(), "{what}");
                assert!(alone.number.is_finite() || (alone.number.is_nan() && measure.undefined.is_some()), "{what}");
            }
        }
    }
}

#[test]
fn a_need_that_is_not_met_is_named() {
    let needing = |needs| Measure { name: "novel", needs, ..*measures().next().unwrap() };
    let (plain, arcs) = (graph(2, &[[0, 1]], false), graph(2, &[[0, 1]], true));
    let refusal = |needs, graph| needing(needs).check(graph).unwrap_err().to_string();
    let directed = Needs { direction: Need::Required, ..Needs::EDGES };
    let two_mode = Needs { modes: Need::Required, ..directed };
    for (message, cause) in [
        (refusal(directed, &plain), "no direction"),
        (refusal(Needs { weights: Need::Required, ..directed }, &arcs), "no weights"),
        (refusal(two_mode, &arcs), "no second mode"),
    ] {
        assert!(message.starts_with("novel: ") && message.contains(cause), "{message}");
    }
    assert!(needing(two_mode).check(&arcs.clone().with_sides(vec![false, true]).unwrap()).is_ok());
}

#[test]
fn just_the_measures_that_say_so_use_direction() {
    let context = Context::default();
    let arcs = graph(7, &[[0, 1], [1, 0], [1, 2], [0, 2], [3, 2], [3, 4], [5, 4], [1, 6], [2, 6]], true);
    for measure in measures().filter(|measure| measure.suits_any_network()) {
        let selection = Selection::parse(&[measure.name]).unwrap();
        let [with, without] = [&arcs, &arcs.undirected()].map(|graph| selection.values(graph, 1, &context).unwrap());
        let differs = with.iter().zip(&without).any(|(with, without)| (with - without).abs() > 1e-12);
        assert_eq!(differs, measure.needs.direction != Need::Ignored, "{}", measure.name);
    }
}

#[test]
fn shared_work_is_done_once() {
    static RUNS: AtomicUsize = AtomicUsize::new(0);
    struct Run(usize);
    impl Shared for Run {
        fn compute(_: &Input<'_>) -> Result<Self> {
            Ok(Self(RUNS.fetch_add(1, Relaxed)))
        }
    }
    let (graph, settings, context) = (graph(1, &[], false), Settings::seeded(1), Context::default());
    let input = Input::new(&graph, &[], &settings, &context);
    assert_eq!([(); 2].map(|()| input.shared::<Run>().unwrap().0), [0, 0]);
}

#[test]
fn statistics_over_nodes_allow_negative_and_undefined_values() {
    let numbers = |values: &[f64]| Findings::of_nodes(values.to_vec()).values.map(|value| value.number);
    assert_eq!(numbers(&[-3.0, f64::NAN, -1.0]), [-3.0, -1.0, -2.0, 1.0]);
    assert!(numbers(&[f64::NAN]).iter().all(|number| number.is_nan()));
}
