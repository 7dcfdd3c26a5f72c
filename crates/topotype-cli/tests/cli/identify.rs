//! `topotype identify`.

use std::fs;

use super::{example, json, printed, refusal, topotype};

#[test]
fn the_first_screen_gives_the_verdict_and_every_trait() {
    let screen = printed(&mut topotype(&["identify", &example("les-miserables.csv")]));
    assert!(screen.starts_with("77 nodes, 254 edges (weights used), connected\n\nA mixture"), "{screen}");
    assert!(screen.contains("cellular        yes") && screen.contains("spatial         no"), "{screen}");
}

#[test]
fn json_has_the_public_fields() {
    let verdict = json(&mut topotype(&["identify", &example("les-miserables.csv"), "--full"]));
    assert_eq!(verdict["closest"], "cellular");
    assert_eq!(verdict["traits"]["random"]["present"], false);
    let total: f64 = verdict["probabilities"].as_object().unwrap().values().filter_map(|p| p.as_f64()).sum();
    assert!((total - 1.0).abs() < 1e-9 && verdict["omega"].is_f64() && verdict["power_law"]["reading"].is_string());
}

#[test]
fn tables_have_a_row_for_each_network_or_node() {
    let (karate, families) = (example("karate.txt"), example("florentine-families.gml"));
    let networks = printed(&mut topotype(&["identify", &karate, &families, "--csv"]));
    assert!(networks.starts_with("file,nodes,edges,closest,") && networks.contains(",too-small "), "{networks}");
    assert_eq!(networks.lines().count(), 3);
    let nodes = printed(&mut topotype(&["identify", &families, "--per-node", "--csv"]));
    assert!(nodes.starts_with("node,cell,firmness,core\n") && nodes.contains("\nMedici,"), "{nodes}");
}

#[test]
fn bad_options_and_masks_are_refused_by_name() {
    let karate = example("karate.txt");
    assert!(refusal(&mut topotype(&["identify", &karate, "--samples", "0"])).contains("not 0"));
    assert!(refusal(&mut topotype(&["identify", &karate, "--robustness", "--rates", "10"])).contains("not 10"));
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("observed.txt");
    for (names, complaint) in [("1\nnobody\n", "\"nobody\""), ("1\n2\n", "names neither")] {
        fs::write(&list, names).unwrap();
        assert!(refusal(topotype(&["identify", &karate, "--observed"]).arg(&list)).contains(complaint));
    }
}
