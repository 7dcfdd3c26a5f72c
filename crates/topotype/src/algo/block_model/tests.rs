use rand::RngExt;

use super::*;

fn random_graph(directed: bool, seed: u64) -> Graph {
    let rng = &mut stream(seed, 0);
    let pairs: Vec<_> = (0..150).map(|_| [0; 2].map(|_| rng.random_range(0..40))).collect();
    Graph::from_edges(40, &pairs, directed, &Context::default()).unwrap()
}

#[test]
fn the_cost_of_a_move_is_the_change_in_the_length() {
    for (seed, directed) in [(1, false), (2, true)] {
        let network = multigraph(&random_graph(directed, seed));
        let above = network.collapsed(&Vec::from_iter((0..40).map(|node| node % 20)));
        for (graph, code) in [(&network, Code::DegreeCorrected), (&network, Code::Plain), (&above, Code::Multigraph)] {
            let mut state = State::new(graph, code, (0..graph.node_count() as u32).map(|node| node % 3).collect(), 3);
            for node in 0..5 {
                let (before, own) = (state.length(), state.blocks[node]);
                state.lift(node);
                let change = state.cost((own + 1) % 3) - state.cost(own);
                state.put_down((own + 1) % 3);
                state.blocks[node] = (own + 1) % 3;
                let afresh = State::new(graph, code, state.blocks.clone(), 3).length();
                assert!((afresh - before - change).abs() < 1e-6 && (afresh - state.length()).abs() < 1e-6, "{code:?}");
            }
        }
    }
}

#[test]
fn threads_change_nothing() {
    let graph = random_graph(true, 3);
    assert_eq!(fit(&graph, 2, 1, &Context::new(Some(1))).unwrap(), fit(&graph, 2, 1, &Context::new(Some(3))).unwrap());
}

#[test]
fn a_shuffle_keeps_degrees_and_the_edges_between_blocks() {
    for directed in [false, true] {
        let (graph, blocks) = (random_graph(directed, 4), Vec::from_iter((0..40).map(|node| node % 3)));
        let mut edges: Vec<_> = graph.edges().collect();
        shuffle(&mut edges, &blocks, directed, &mut stream(1, 0), &Context::default()).unwrap();
        let sample = Graph::from_edges(40, &edges, directed, &Context::default()).unwrap();
        let length = |graph| State::new(&multigraph(graph), Code::DegreeCorrected, blocks.clone(), 3).length();
        assert!(sample.edge_count() == graph.edge_count() && (length(&sample) - length(&graph)).abs() < 1e-9);
        assert!(sample.edges().filter(|&[u, v]| graph.adjacency().contains(u, v)).count() < graph.edge_count() / 2);
    }
}
