//! One job on a folder of files.

use std::fs;

use tempfile::TempDir;

use crate::topotype;

fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// What `metrics` prints for the folder, and its exit status.
fn measured(folder: &TempDir, options: &[&str]) -> (String, Option<i32>) {
    let done = topotype(&["metrics", "."]).args(options).current_dir(folder).output().unwrap();
    (String::from_utf8(done.stdout).unwrap(), done.status.code())
}

#[test]
fn a_refused_file_has_a_row_in_every_output() {
    let folder = folder_of(&[("a.gml", "graph [ node ["), ("b.txt", "1 2\n2 3\n")]);
    let (lines, status) = measured(&folder, &["--json", "--report", "report.html"]);
    let first: serde_json::Value = serde_json::from_str(lines.lines().next().unwrap()).unwrap();
    assert_eq!((lines.lines().count(), status), (2, Some(2)));
    assert!(first["file"].as_str().unwrap().ends_with("a.gml"));
    let error = first["error"].as_str().unwrap().split(['"', '\'']).next().unwrap();
    let (table, report) = (measured(&folder, &["--csv"]).0, fs::read_to_string(folder.path().join("report.html")));
    assert!(table.lines().next().unwrap().ends_with(",error"), "{table}");
    for output in [measured(&folder, &[]).0, table, report.unwrap()] {
        assert!(output.contains("a.gml") && output.contains(error) && output.contains("b.txt"), "{output}");
    }
}

#[test]
fn a_rectangular_matrix_can_be_two_mode_alone() {
    let square = "0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0\n";
    let folder = folder_of(&[("a.txt", square), ("b.txt", "0 1 1 0 1\n1 0 1 0 0\n1 1 0 1 0\n")]);
    let (table, status) = measured(&folder, &["--only", "triads_max", "--csv", "--two-mode-if-rectangular"]);
    assert!(status == Some(0) && table.contains("a.txt,4,4,1.0") && table.contains("b.txt,8,8,0.0"), "{table}");
}

#[test]
fn a_metric_keeps_its_column_whether_or_not_it_was_estimated() {
    let tree: String = (1..50).map(|node| format!("{node} {}\n", node / 2)).collect();
    let folder = folder_of(&[("a.txt", "1 2\n2 3\n"), ("b.txt", &tree)]);
    let (table, _) = measured(&folder, &["--only", "levels_max,levels_mean", "--sample", "5", "--csv"]);
    let [header, small, large] = table.lines().collect::<Vec<_>>()[..] else { panic!("{table}") };
    assert!(header.ends_with("levels_max,levels_max_kind,levels_mean,levels_mean_kind,levels_mean_standard_error"));
    assert!(small.ends_with(",exact,") && large.contains(",lower bound,") && large.contains(",estimate,"), "{table}");
}
