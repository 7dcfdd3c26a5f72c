//! `topotype compare`.

use std::fmt::Write;
use std::fs;

use tempfile::TempDir;

use crate::{json, printed, refusal, topotype};

/// Six subjects seen twice: first as rings, whose edges reach two places, and then as larger rings without triangles.
fn visits() -> TempDir {
    let (folder, mut roster) = (TempDir::new().unwrap(), "file,subject,group\n".to_owned());
    for (subject, (group, reach)) in (0..6).flat_map(|subject| [(subject, ("before", 2)), (subject, ("after", 3))]) {
        let nodes = 10 * reach + subject;
        let adjacency =
            (0..nodes).map(|node| format!("{node} {}\n{node} {}\n", (node + 1) % nodes, (node + reach) % nodes));
        fs::write(folder.path().join(format!("{group}{subject}.txt")), adjacency.collect::<String>()).unwrap();
        writeln!(roster, "{group}{subject},s{subject},{group}").unwrap();
    }
    fs::write(folder.path().join("subjects.csv"), roster).unwrap();
    folder
}

fn compare(folder: &TempDir, arguments: &[&str]) -> assert_cmd::Command {
    let mut command = topotype(&["compare", "--groups", "subjects.csv", "--metric", "transitivity"]);
    command.current_dir(folder.path()).args(arguments);
    command.args((0..6).flat_map(|subject| [format!("after{subject}.txt"), format!("before{subject}.txt")]));
    command
}

#[test]
fn small_groups_get_exact_tests_paired_or_not() {
    let folder = visits();
    for (arguments, arrangements) in [(&[][..], 924.0), (&["--paired"], 64.0)] {
        let test = &json(&mut compare(&folder, arguments))["tests"][0];
        assert_eq!([&test["difference"], &test["p"]], [0.5, 2.0 / arrangements]);
        assert_eq!(test["higher_in"], "before");
    }
}

#[test]
fn unequal_sizes_and_densities_are_pointed_out() {
    let text = printed(&mut compare(&visits(), &[]));
    assert!(
        text.contains("differ in number of nodes: 22.5 against 32.5") && text.contains("differ in density"),
        "{text}"
    );
}

#[test]
fn each_subject_gets_a_row() {
    let table = printed(&mut compare(&visits(), &["--per-subject", "--csv"]));
    assert_eq!(table.lines().count(), 13);
    assert!(table.lines().nth(1).unwrap().starts_with("before0.txt,before,s0,,20,"), "{table}");
}

#[test]
fn bad_options_name_the_way_out() {
    let folder = visits();
    for (option, value, hint) in [
        ("--permutations", "0", "from 1 to"),
        ("--density", "5:30:5", "at most 1"),
        ("--density", "0.1", "no weights"),
        ("--metric", "cells", "traits"),
        ("--covariates", "age", "names the column \"age\""),
    ] {
        let message = refusal(&mut compare(&folder, &[option, value]));
        assert!(message.contains(hint), "{message}");
    }
}
