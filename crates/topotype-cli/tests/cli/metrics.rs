use std::fs;

use crate::{example, json, printed, refusal, topotype};

#[test]
fn the_karate_club_has_its_published_figures() {
    let result = json(&mut topotype(&["metrics", &example("karate.txt")]));
    let metric = |name: &str| result["metrics"][name].as_f64().unwrap();
    assert_eq!(result["metrics"].as_object().unwrap().len(), 51);
    assert_eq!((metric("triads_mean") * 34.0 / 3.0).round(), 45.0);
    assert_eq!(metric("distance_max"), 5.0);
    assert!((metric("betweenness_max") - 0.4376).abs() < 1e-4);
}

#[test]
fn per_node_keeps_labels_and_keeps_them_text() {
    let mut command = topotype(&["metrics", "-", "--only", "degree", "--per-node", "--csv"]);
    let table = printed(command.write_stdin("source,target\n007,=1+1\n007,7\n"));
    assert_eq!(table, "node,degree\n007,1.0\n'=1+1,0.5\n7,0.5\n");
}

#[test]
fn several_files_give_one_table_and_a_bad_one_spares_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("path.txt"), "1 2\n2 3\n").unwrap();
    fs::write(folder.path().join("ring.txt"), "1 2\n2 3\n3 1\n").unwrap();
    let mut command = topotype(&["metrics", "path.txt", "absent.txt", "ring.txt", "--only", "triads_max", "--csv"]);
    let done = command.current_dir(&folder).assert().code(2);
    let done = done.stdout("file,nodes,edges,triads_max,error\npath.txt,3,2,0.0,\nabsent.txt,,,,No such file or directory (os error 2)\nring.txt,3,3,1.0,\n");
    assert!(String::from_utf8_lossy(&done.get_output().stderr).contains("absent.txt"));
}

#[test]
fn an_unknown_metric_is_refused_with_the_choices() {
    let message = refusal(&mut topotype(&["metrics", &example("karate.txt"), "--only", "pagerank"]));
    assert!(message.contains("pagerank") && message.contains("betweenness"), "{message}");
}
