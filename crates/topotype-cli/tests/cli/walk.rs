//! `topotype walk` on files. The Python tests crawl programs.

use crate::{example, json, printed, refusal, topotype};

#[test]
fn a_component_seen_whole_gets_exact_values() {
    let walk = json(&mut topotype(&["walk", &example("karate.txt")]));
    assert_eq!((&walk["stopped"], &walk["queries"]), (&"exhausted".into(), &34.into()));
    let exact = 156.0 / 34.0;
    assert_eq!(walk["estimates"]["mean_degree"], serde_json::json!({"value": exact, "interval": [exact, exact]}));
    assert!((walk["estimates"]["clustering"]["value"].as_f64().unwrap() - 0.570_638).abs() < 1e-6);
}

#[test]
fn the_table_has_a_verdict_after_every_query() {
    let file = example("les-miserables.csv");
    let arguments = ["walk", &file, "--start", "Valjean", "--budget", "7", "--among", "scale-free,random", "--csv"];
    let table = printed(&mut topotype(&arguments));
    assert!(table.starts_with("query,node,degree,closest,random,scale-free\n1,Valjean,36,"), "{table}");
    assert_eq!(table.lines().count(), 8);
}

#[test]
fn refusals_name_the_option() {
    let file = example("karate.txt");
    for [option, value] in [
        ["--budget", "0"],
        ["--confidence", "95"],
        ["--among", "random"],
        ["--start", "nobody"],
        ["--rate", "0"],
        ["--nodes", "34"],
    ] {
        assert!(refusal(&mut topotype(&["walk", &file, option, value])).contains(option));
    }
    assert!(refusal(&mut topotype(&["walk", "--start", "a", "--command", "no such program"])).contains("no shell"));
}

#[test]
fn a_report_never_replaces_the_log() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let message = refusal(topotype(&["walk", &example("karate.txt")]).arg("--log").arg(&log).arg("--report").arg(&log));
    assert!(message.contains("--report"));
    assert!(!log.exists());
}
