//! `topotype schema`: the JSON Schema of every job's options and result, by the names that Python gives them.
//!
//! `scripts/generate_python.py` makes Python's signatures and typed results from it.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};
use topotype::internal::schema::of_options as options;
use topotype::{blocks, compare, convert, fit, graph, identify, io, metrics, randomize, significance, sweep, walk};
use topotype_study::{classify, types, walks};

pub fn schemas() -> Value {
    json!({
        "options": {
            "BlocksOptions": options::<blocks::Options>(),
            "ClassifyOptions": options::<classify::Options>(),
            "CompareOptions": options::<compare::Options>(),
            "ConvertOptions": options::<convert::Options>(),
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
        "results": {
            "Verdict": swept::<identify::Verdict>(),
            "Metrics": swept::<metrics::Metrics>(),
            "Significance": swept::<significance::Significance>(),
            "Fit": result::<fit::Fit>(),
            "Blocks": result::<blocks::Blocks>(),
            "Walk": result::<walk::Walk>(),
            "Comparison": result::<compare::Comparison>(),
            "Classification": result::<classify::Classification>(),
            "TypesStudy": result::<types::Study>(),
            "WalksStudy": result::<walks::Study>(),
        },
    })
}

fn result<T: JsonSchema>() -> Value {
    SchemaSettings::default().for_serialize().into_generator().into_root_schema_for::<T>().to_value()
}

/// A result that may also be a step of a sweep.
fn swept<T: JsonSchema>() -> Value {
    let mut schema = result::<T>();
    schema["sweeps"] = true.into();
    schema
}
