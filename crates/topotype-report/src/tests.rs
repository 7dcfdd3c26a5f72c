use topotype::generate::Spec;
use topotype::graph::Node;
use topotype::identify::{self, Place, identify};
use topotype::significance::{self, significance};
use topotype::sweep::Swept;
use topotype::{Context, Graph, metrics};

use crate::figure::Figure;
use crate::network::{Focus, Portrait};
use crate::{Report, Subject};

fn graph(nodes: usize, edges: impl IntoIterator<Item = [Node; 2]>) -> Graph {
    Graph::from_edges(nodes, &Vec::from_iter(edges), false, &Context::default()).unwrap()
}

fn sound(result: &(impl Report + ?Sized), graph: Option<&Graph>) -> String {
    let html = result.page(Subject { name: "<name>", graph }).to_string();
    assert!(!html.contains("NaN") && !html.contains("<name>"));
    assert!(!html.split(|c: char| !c.is_alphabetic()).any(|word| word == "inf"));
    html
}

#[test]
fn odd_networks_get_sound_pages() {
    let complete = graph(12, (0..12).flat_map(|u| (0..u).map(move |v| [u, v])));
    let (star, pairs) = (graph(30, (1..30).map(|leaf| [0, leaf])), graph(41, (0..20).map(|u| [2 * u, 2 * u + 1])));
    let (context, mut verdicts) = (Context::default(), Vec::new());
    for graph in [graph(2, [[0, 1]]), complete, star, pairs] {
        let options = identify::Options { robustness: true, repeats: 1, ..Default::default() };
        let verdict = identify(&graph, &options, &context).unwrap();
        let html = sound(&verdict, Some(&graph));
        assert!(html.contains("The adjacency matrix") && html.contains("damaged copies"));
        verdicts.push(("<name>".to_owned(), verdict));
        let options = significance::Options { samples: Some(19), ..Default::default() };
        let tests = significance(&graph, &options, &context).unwrap();
        sound(&tests, Some(&graph));
        assert!(
            sound(&[("a".into(), tests.clone()), ("b".into(), tests)][..], None).contains("2 networks, side by side")
        );
    }
    assert!(sound(&verdicts[..], None).contains("4 networks"));
    let lone = graph(1, []);
    sound(&metrics::metrics(&lone, &Default::default(), &context).unwrap(), Some(&lone));
}

#[test]
fn a_sweep_says_whether_the_type_holds() {
    let context = Context::default();
    let ring = |p| Spec::new("small-world-rewire").with("nodes", 200.0).with("neighbors", 8.0).with("p", p);
    let page = |rewired: Vec<f64>| {
        let step = |p| (p, identify(&ring(p).sample(1, &context).unwrap(), &Default::default(), &context).unwrap());
        sound(&Swept { option: "density", steps: rewired.into_iter().map(step).collect() }, None)
    };
    assert!(page(vec![0.08, 0.1]).contains("Closest to small world at every threshold"));
    assert!(page(vec![0.1, 1.0]).contains("changes with the threshold"));
}

#[test]
fn a_large_network_is_summarised_in_little_space() {
    let hubs = Spec::new("barabasi-albert").with("nodes", 50_000.0).with("links", 6.0);
    let graph = hubs.sample(1, &Context::default()).unwrap();
    let place = |node: Node| Place { community: Some(node % 500), membership_stability: 1.0, core: node < 50 };
    let places: Vec<_> = graph.adjacency().nodes().map(place).collect();
    for focus in [Focus::Communities, Focus::Core] {
        let portrait = Portrait { graph: &graph, places: &places, sides: None, focus };
        let ((caption, drawing), (_, matrix)) = (portrait.drawing(), portrait.matrix());
        assert!(caption.starts_with("A summary"));
        assert!(Figure::from(drawing).to_string().len() + Figure::from(matrix).to_string().len() < 500_000);
    }
}
