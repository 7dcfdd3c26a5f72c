//! `topotype study walks`.

use std::fs;

use crate::{json, refusal, topotype};

#[test]
fn writes_each_figures_table_and_a_report() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("walks");
    let design = ["study", "walks", "--networks", "40", "--nodes", "50", "--degrees", "6,4", "--budget", "10"];
    let study = json(topotype(&design).arg("--output").arg(&output));
    assert_eq!((&study["networks"], &study["settings"][0]["mean_degree"]), (&320.into(), &4.0.into()));
    let read = |name: &str| fs::read_to_string(output.join(name)).unwrap();
    assert_eq!(read("figure-7-accuracy-by-steps.csv").lines().count(), 1 + 2 * 50);
    assert_eq!(read("figure-3-histograms.csv").lines().count(), 1 + 2 * 2 * 100);
    let report = read("report.html");
    for figure in [1, 2, 3, 6, 7, 9] {
        assert!(report.contains(&format!("Figure {figure}.")));
    }
    assert!(!report.contains("NaN"));
}

#[test]
fn refuses_an_impossible_design_by_name() {
    for (option, value) in [("--networks", "0"), ("--nodes", "1000000000000"), ("--degrees", "80"), ("--steps", "0")] {
        let message = refusal(&mut topotype(&["study", "walks", option, value]));
        assert!(message.contains(option) && message.contains(value), "{message}");
    }
}
