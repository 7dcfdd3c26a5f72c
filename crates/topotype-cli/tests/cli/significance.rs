//! `topotype significance`.

use crate::{example, json, printed, refusal, topotype};

fn karate(arguments: &[&str]) -> assert_cmd::Command {
    topotype(&[&["significance", &example("karate.txt")], arguments].concat())
}

#[test]
fn several_nulls_stand_side_by_side_and_their_disagreement_is_said() {
    let text = printed(&mut karate(&["--metric", "core_fit", "--samples", "199"]));
    assert!(text.contains("The nulls disagree on core_fit: higher than random-gnm"), "{text}");
    assert!(text.contains("consistent with degree"), "{text}");
}

#[test]
fn a_value_beyond_every_sample_gets_the_least_p_on_any_number_of_threads() {
    let run =
        |threads| json(&mut karate(&["--metric", "clustering_mean", "--null", "random-gnm", "--threads", threads]));
    let test = &run("1")["tests"][0];
    assert!((test["observed"].as_f64().unwrap() - 0.570_638_478).abs() < 1e-9);
    assert_eq!([&test["p_greater"], &test["p_less"], &test["p"]], [0.001, 1.0, 0.002]);
    assert_eq!(*test, run("3")["tests"][0]);
}

#[test]
fn bad_options_name_the_way_out() {
    for (option, value, hint) in [
        ("--samples", "0", "from 1 to"),
        ("--samples", "1000000000000000000", "from 1 to"),
        ("--swaps", "0", "from 1 to"),
        ("--alpha", "5", "between 0 and 1"),
        ("--metric", "clustring", "small_worldness"),
        ("--null", "erdos", "random-gnm"),
        ("--null", "correlation", "needs a correlation matrix"),
        ("--null", &example("karate.txt"), "not a model file"),
    ] {
        let message = refusal(&mut karate(&[option, value]));
        assert!(message.contains(hint), "{message}");
    }
}
