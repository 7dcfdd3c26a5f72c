//! `topotype fit`, and `generate --from`.

use std::fs;

use super::{example, json, printed, refusal, topotype};

#[test]
fn a_model_file_gives_look_alikes_at_any_size_on_any_threads() {
    let folder = tempfile::tempdir().unwrap();
    let (network, model) = (example("les-miserables.csv"), folder.path().join("model.json"));
    let fit = |threads| json(topotype(&["fit", &network, "--effort", "0.2", "--threads", threads, "-o"]).arg(&model));
    let fitted = fit("1");
    assert_eq!(fitted, fit("3"));
    assert!(fitted["headline"].as_str().unwrap().starts_with("No pure type fits"));
    let stored: serde_json::Value = serde_json::from_slice(&fs::read(&model).unwrap()).unwrap();
    assert_eq!((&stored["version"], &stored["parameters"]), (&2.into(), &fitted["best"]["parameters"]));

    for (size, edges) in [(&[][..], 254), (&["--nodes", "770"], 2540)] {
        let sample = printed(topotype(&["generate", "--seed", "1", "--from"]).arg(&model).args(size));
        let measured = json(topotype(&["metrics", "-", "--only", "clustering_mean"]).write_stdin(sample));
        assert_eq!(measured["graph"]["edges"], edges);
        assert!((measured["metrics"]["clustering_mean"].as_f64().unwrap() - 0.573).abs() < 0.15, "{measured}");
    }
}

#[test]
fn a_bad_model_file_is_refused() {
    let model = |version: u32, p: f64| {
        let (format, parameters) = ("topotype-model", serde_json::json!({"nodes": 9, "p": p}));
        serde_json::json!({"format": format, "version": version, "model": "random-gnp", "parameters": parameters})
    };
    for (text, expected) in [
        (model(3, 0.5).to_string(), "version 3"),
        (model(1, 7.0).to_string(), "`--p` is 7"),
        ("1 2\n".to_owned(), "not a model file"),
    ] {
        let message = refusal(topotype(&["generate", "--from", "-"]).write_stdin(text));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn the_model_never_replaces_its_network() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(example("karate.txt"), folder.path().join("net.txt")).unwrap();
    let message = refusal(topotype(&["fit", "net.txt", "-o", "./net.txt"]).current_dir(folder.path()));
    assert!(message.contains("a file of its own"), "{message}");
}
