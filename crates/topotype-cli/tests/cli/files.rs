//! Reading files through the command line.

use assert_cmd::Command;
use serde_json::json;

use super::{example, json, refusal, topotype};

/// A command that reads this text from standard input.
fn reading(text: &str, options: &[&str]) -> Command {
    let mut command = topotype(&["metrics", "-", "--only", "triads"]);
    command.args(options).write_stdin(text);
    command
}

fn counts(command: &mut Command) -> serde_json::Value {
    let graph = &json(command)["graph"];
    json!([graph["nodes"], graph["edges"], graph["directed"]])
}

#[test]
fn the_examples_read_with_no_options() {
    for (name, nodes, edges) in
        [("karate.txt", 34, 78), ("les-miserables.csv", 77, 254), ("florentine-families.gml", 15, 20)]
    {
        assert_eq!(
            counts(&mut topotype(&["metrics", &example(name), "--only", "triads"])),
            json!([nodes, edges, false])
        );
    }
}

#[test]
fn a_note_says_how_the_file_was_understood() {
    let output = reading("Ties\nfrom;to;weight;year\na;b;1,5;1\nb;a;2;1\nb;b;1;1\n", &[]).assert().success();
    let note = String::from_utf8_lossy(&output.get_output().stderr).into_owned();
    for part in [
        "semicolon",
        "1 title row",
        "ends in \"from\" and \"to\"",
        "ignored \"year\"",
        "weights in \"weight\"",
        "undirected",
        "1 loop",
        "1 repeated edge",
    ] {
        assert!(note.contains(part), "{part} is not in {note}");
    }
}

#[test]
fn options_settle_what_a_file_leaves_open() {
    let table = "year,role,id,contact,calls\n1990,,1,2,5\n1990,,2,3,-1\n";
    assert!(refusal(&mut reading(table, &[])).contains("`--source` and `--target`"));
    let chosen = ["--source", "id", "--target", "contact", "--weight", "calls"];
    assert_eq!(counts(reading(table, &chosen).args(["--min-weight", "-1", "--directed"])), json!([3, 2, true]));
    assert_eq!(counts(reading(table, &chosen).args(["--density", "0.3"])), json!([3, 1, false]));
    assert!(refusal(&mut reading(table, &["--format", "word"])).contains("choose from"));
}

#[test]
fn a_node_list_adds_isolated_nodes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("nodes.csv");
    for list in ["Ann Lee\nBo\nCy Dee\n", "name\nAnn Lee\nCy Dee\n", "Label,Id\nx,Bo\ny,Cy Dee\n"] {
        std::fs::write(&path, list).unwrap();
        assert_eq!(
            counts(reading("from,to\nAnn Lee,Bo\n", &["--node-list"]).arg(&path)),
            json!([3, 1, false]),
            "{list}"
        );
    }
}
