use std::fs;
use std::path::Path;

use super::design::{Design, text_of};
use super::plan::Plan;
use super::*;
use crate::classify;
use topotype::generate::Spec;

const SMALL: &str = r#"
nodes = 40
repeats = 130
[[model]]
name = "random-gnp"
p = [0.1, 0.2]
[[model]]
name = "random-gnm"
edges = [78, 156]
[[model]]
name = "random-gnm"
label = "the same again"
edges = [78, 156]
[[model]]
name = "small-world-rewire"
neighbors = { from = 4, to = 8, step = 4 }
p = 0.1
"#;

fn plan(text: &str) -> Result<Plan> {
    Plan::new(&Design::parse(text)?, false, 1)
}

fn small(scratch: &Path, folder: &str) -> Options {
    fs::write(scratch.join("small.toml"), SMALL).unwrap();
    let design = scratch.join("small.toml").display().to_string();
    Options { output: scratch.join(folder), design, ..Options::default() }
}

fn study(options: &Options, context: &Context) -> Result<Study> {
    Run::open(options)?.finish(|_, _| Ok(()), context)
}

fn tables(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let mut tables: Vec<_> = paths.map(|path| (format!("{:?}", path.file_name()), fs::read(&path).unwrap())).collect();
    tables.sort();
    tables
}

#[test]
fn the_papers_design_has_the_full_grids() {
    let plan = plan(&text_of("paper").unwrap()).unwrap();
    let settings: Vec<_> = plan.algorithms.iter().map(|algorithm| algorithm.settings).collect();
    assert_eq!(settings, [25, 17, 17, 425, 1250, 6125, 729, 45, 360, 360, 54, 54]);
    assert_eq!(plan.network_count(), 94_610);
    assert!(plan.is_papers(false).unwrap() && plan.settings.iter().any(|one| one.spec.get("p") == Some(0.3)));
}

#[test]
fn the_matched_design_gives_every_algorithm_the_same_densities() {
    let plan = plan(&text_of("matched").unwrap()).unwrap();
    for (number, algorithm) in plan.algorithms.iter().enumerate() {
        let own = plan.settings.iter().filter(|setting| setting.algorithm == number);
        let edges: f64 = own.map(|one| one.spec.expected_edges().unwrap() * one.repeats as f64).sum();
        assert!((edges / algorithm.networks as f64 / 1750.0 - 1.0).abs() < 0.03, "{}", algorithm.name);
    }
}

#[test]
fn a_bad_design_is_refused_with_its_fault() {
    for (from, to, fault) in [
        ("nodes = 40", "format = 2\nnew = 1", "format version 2"),
        ("nodes = 40", "", "give nodes"),
        ("nodes = 40", "nodes = 1e18", "`nodes` is"),
        ("nodes = 40", "node = 40", "unknown field `node`"),
        ("repeats = 130", "repeats = 0", "repeats is 0"),
        ("repeats = 130", "repeats = 2", "raise repeats"),
        ("repeats = 130", "repeats = 1000000000000000000", "at most 2,000,000"),
        ("step = 4", "step = 1e-18", "its step is"),
        ("step = 4", "step = 1", "model 4 (small-world-rewire)"),
        ("p = 0.1", "p_far = 0.1", "takes no `p_far`"),
        ("p = 0.1", "p = nan", "`p` is NaN"),
        ("p = 0.1", "p = []", "p has no values"),
        ("p = 0.1", "p = \"low\"", "expected a number"),
        ("label = \"the same again\"", "type = \"cellular\"", "already stands for random"),
    ] {
        let message = plan(&SMALL.replace(from, to)).err().map(|error| error.to_string()).unwrap_or_default();
        assert!(message.contains(fault), "{to}: {message}");
    }
}

#[test]
fn a_study_finds_what_differs_and_resumes_to_the_same_tables() {
    let scratch = tempfile::tempdir().unwrap();
    let (whole, broken) = (small(scratch.path(), "whole"), small(scratch.path(), "broken"));
    let found = study(&whole, &Context::new(Some(1))).unwrap();
    assert!(found.headline.separability[0].contrast.stratified.balanced_error < 0.01);
    let errors: Vec<_> = found.headline.stability.iter().map(|one| one.contrast.stratified.balanced_error).collect();
    assert!(errors[1] < 0.1 && (errors[3] - 0.5).abs() < 0.08, "{errors:?}");
    assert!(found.headline.separability[0].contrast.published.is_none());
    let null = &found.clustering_p[0].nulls[1];
    assert!(null.p[1] == 0.05 && (null.mean - null.density).abs() < 0.03, "{null:?}");

    // One chunk is done elsewhere, one is cut short, and a draft is left behind.
    let run = Run::open(&broken).unwrap();
    assert_eq!(run.pending().len(), 2);
    let travelled: Chunk = serde_json::from_str(&serde_json::to_string(run.pending()[1].1).unwrap()).unwrap();
    let records = travelled.measure(&Context::default()).unwrap();
    assert!(run.store(0, &records).is_err());
    run.store(1, &records).unwrap();
    let first = fs::read(whole.output.join("chunks/000000.bin")).unwrap();
    fs::write(broken.output.join("chunks/000000.bin"), &first[..first.len() / 2]).unwrap();
    fs::write(broken.output.join(".topotype-draft"), "half").unwrap();
    assert_eq!(run.pending().iter().map(|(number, _)| *number).collect::<Vec<_>>(), [0]);
    study(&broken, &Context::new(Some(3))).unwrap();
    assert!(tables(&whole.output) == tables(&broken.output));
}

#[test]
fn a_folder_that_holds_anything_else_is_left_alone() {
    let scratch = tempfile::tempdir().unwrap();
    let options = small(scratch.path(), "study");
    Run::open(&options).unwrap();
    let before = tables(&options.output);
    let refusal = |options: Options| Run::open(&options).err().unwrap().to_string();
    assert!(refusal(Options { seed: 2, ..options.clone() }).contains("holds another study"));
    assert!(refusal(Options { quick: true, ..options.clone() }).contains("holds another study"));
    assert!(refusal(Options { output: scratch.path().into(), ..options.clone() }).contains("and no study"));
    assert!(tables(&options.output) == before);
    fs::write(options.output.join("study.json"), r#"{"format": 2}"#).unwrap();
    assert!(refusal(options).contains("upgrade topotype"));
}

#[test]
fn a_second_run_is_kept_out_until_the_report_is_written() {
    let (scratch, context) = (tempfile::tempdir().unwrap(), Context::default());
    let options = Options { quick: true, ..small(scratch.path(), "study") };
    let (first, second) = (Run::open(&options).unwrap(), Run::open(&options).unwrap());
    let meanwhile = |_: &Study, _: &Path| {
        for refusal in [Run::open(&options).err(), second.finish(|_, _| Ok(()), &context).err()] {
            assert!(refusal.unwrap().to_string().contains("another run is using"));
        }
        Ok(())
    };
    first.finish(meanwhile, &context).unwrap();
    assert!(Run::open(&options).unwrap().pending().is_empty());
}

#[test]
fn a_classifier_knows_its_own_kind_and_disowns_a_stranger() {
    let context = Context::default();
    let answer = |graph: &topotype::Graph| classify::classify(graph, &classify::Options::default(), &context).unwrap();
    let hubs = Spec::new("barabasi-albert").with("nodes", 120.0).with("links", 3.0);
    assert_eq!(answer(&hubs.sample(5, &context).unwrap()).answer, "scale-free");
    // A clique on the end of a long path.
    let clique = (0..20).flat_map(|u| (0..u).map(move |v| [u, v]));
    let edges: Vec<_> = clique.chain((20..80).map(|u| [u - 1, u])).collect();
    let stranger = answer(&topotype::Graph::from_edges(80, &edges, false, &context).unwrap());
    assert_eq!(stranger.answer, "none of these");
    assert!(stranger.typicality < 0.01 && !stranger.out_of_range.is_empty());
    assert!(!stranger.to_string().contains('%'));
    assert!(stranger.out_of_range.iter().all(|found| found.value < found.range[0] || found.value > found.range[1]));
}

#[test]
fn a_large_network_is_typed_without_betweenness_and_says_so() {
    let (context, options) = (Context::default(), classify::Options { training_samples: 10, ..Default::default() });
    let hubs = Spec::new("barabasi-albert").with("nodes", 2001.0).with("links", 3.0).sample(5, &context).unwrap();
    let found = classify::classify(&hubs, &options, &context).unwrap();
    assert_eq!((found.closest.as_str(), found.metrics_left_out.len()), ("scale-free", 4));
    assert!(found.to_string().contains("Betweenness was left out"));
}
