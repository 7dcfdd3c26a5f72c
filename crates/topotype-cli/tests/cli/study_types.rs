//! `topotype study types`, and `identify` by a classifier.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use super::{example, json, printed, refusal, topotype};

const DESIGN: &str = r#"
nodes = 30
repeats = 1100
[[model]]
name = "random-gnm"
edges = 60
[[model]]
name = "small-world-rewire"
label = "=<b>rewired</b>"
neighbors = 4
p = 0.1
"#;

fn study<'a>(folder: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["study", "types", "--design", "design.toml", "--output", folder], more].concat()
}

fn scratch() -> tempfile::TempDir {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("design.toml"), DESIGN).unwrap();
    scratch
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn a_killed_study_resumes_to_the_same_tables() {
    let scratch = scratch();
    let here = scratch.path();
    let whole = json(topotype(&study("whole", &[])).current_dir(here));
    assert_eq!(whole["networks"], 2200);
    assert_eq!(whole["separability"][0]["types"], serde_json::json!(["random", "small-world"]));
    assert!(whole["separability"][0]["balanced_error"].as_f64().unwrap() < 0.02);

    let mut command = Command::new(env!("CARGO_BIN_EXE_topotype"));
    let mut child =
        command.args(study("killed", &["--threads", "1"])).current_dir(here).stdout(Stdio::null()).spawn().unwrap();
    while !here.join("killed/chunks/000000.bin").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(json(topotype(&study("killed", &[])).current_dir(here)), whole);
    for name in ["networks.csv", "errors.csv", "gain.csv", "report.html"] {
        assert!(read(&here.join("killed"), name) == read(&here.join("whole"), name), "{name}");
    }
    assert!(
        read(here, "whole/networks.csv").contains(",'=<b>") && !read(here, "whole/report.html").contains("<b>rewired")
    );
    assert!(refusal(topotype(&study("whole", &["--seed", "2"])).current_dir(here)).contains("holds another study"));
}

#[test]
fn a_row_of_the_table_can_be_drawn_again() {
    let scratch = scratch();
    let text = printed(topotype(&study("quick", &["--quick", "--classifier", "all"])).current_dir(scratch.path()));
    assert!(text.starts_with("10 networks") && text.contains("voted-perceptron"), "{text}");
    let table = read(scratch.path(), "quick/networks.csv");
    let [header, row] = [0, 8].map(|line| table.lines().nth(line).unwrap().split(',').collect::<Vec<_>>());
    let field = |name| row[header.iter().position(|known| *known == name).unwrap()];
    let edges = printed(topotype(&["generate", "--seed", field("seed")]).args(field("generate").split(' ')));
    let again = json(topotype(&["metrics", "-"]).write_stdin(edges))["metrics"]["betweenness_max"].as_f64().unwrap();
    assert!((again - field("betweenness_max").parse::<f64>().unwrap()).abs() < 1e-6);
}

#[test]
fn bad_options_are_refused_before_any_folder_is_made() {
    let scratch = scratch();
    let refused = |arguments: &[&str]| refusal(topotype(arguments).current_dir(scratch.path()));
    assert!(refused(&study("out", &["--cap", "0"])).contains("`--cap` is 0"));
    assert!(refused(&study("out", &["--classifier", "oracle"])).contains("poisson-bayes"));
    assert!(refused(&["study", "types", "-o", "out", "--design", "nowhere"]).contains("paper, matched or a TOML file"));
    assert!(refused(&study("design.toml", &[])).contains("takes a folder"));
    assert!(!scratch.path().join("out").exists());
}

#[test]
fn identify_asks_a_classifier_trained_on_samples_or_on_a_study() {
    let (scratch, karate) = (scratch(), example("karate.txt"));
    let sampled = json(&mut topotype(&["identify", &karate, "--classifier", "poisson-bayes"]));
    let posteriors = sampled["probabilities"].as_object().unwrap().values().map(|p| p.as_f64().unwrap());
    assert!((posteriors.sum::<f64>() - 1.0).abs() < 1e-9 && sampled["classifier"] == "poisson-bayes");

    // Neither of the design's types has hubs like the club's.
    printed(topotype(&study("study", &["--classifier", "tree"])).current_dir(scratch.path()));
    let arguments = ["identify", &karate, "--training", "study", "--report", "club.html"];
    assert_eq!(json(topotype(&arguments).current_dir(scratch.path()))["answer"], "none of these");
    assert!(read(scratch.path(), "club.html").contains("degree_max"));
}
