//! `topotype schema`: the JSON Schema of every job's options and result, by the names that Python gives them.
//!
//! `scripts/generate_python.py` makes Python's signatures and typed results from it.

use serde_json::{Value, json};
use topotype::{compare, fit, graph, identify, io, metrics, randomize, significance, sweep, walk};
use topotype_study::{classify, types, walks};

use crate::declared::schema as options;

pub fn schemas() -> Value {
    json!({
        "options": {
            "ClassifyOptions": options::<classify::Options>(),
            "CompareOptions": options::<compare::Options>(),
            "FitOptions": options::<fit::Options>(),
            "IdentifyOptions": options::<identify::Options>(),
            "MetricsOptions": options::<metrics::Options>(),
            "RandomizeOptions": options::<randomize::Options>(),
            "ReadOptions": options::<io::ReadOptions>(),
            "SignificanceOptions": options::<significance::Options>(),
            "Threshold": options::<graph::Threshold>(),
            "Thresholds": options::<sweep::Thresholds>(),
            "TypesOptions": options::<types::Options>(),
            "WalkOptions": options::<walk::Options>(),
            "WalksOptions": options::<walks::Options>(),
        },
        "results": {},
    })
}
